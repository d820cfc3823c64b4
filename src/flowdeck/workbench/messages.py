"""flowdeck's errors and warnings, as the page shows them."""

import os

from flowdeck.algorithm.errors import FlowdeckError, Note, Problems
from flowdeck.workbench.programs import Json

MOST_PROBLEMS = 100


class OnlyPythonRunsIt(FlowdeckError):
    """It is valid Python, with parts that pseudocode can't say."""


def file_name(path: str) -> str:
    """As the program names it. An imported file may have been reached by way of `..`."""
    return path and os.path.relpath(path).replace(os.sep, "/")


def problem(error: FlowdeckError, severity: str = "error") -> Json:
    return {
        "severity": "note" if isinstance(error, Note) else severity,
        "file": file_name(error.place.file) if error.place else "",
        "line": error.place.line if error.place and error.place.line else None,
        "message": error.message,
        "hint": error.hint,
    }


def problems_of(error: FlowdeckError) -> list[Json]:
    errors = error.errors if isinstance(error, Problems) else [error]
    return [problem(own) for own in errors[:MOST_PROBLEMS]]
