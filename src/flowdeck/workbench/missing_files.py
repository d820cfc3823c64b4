"""Imports that lead neither to a file of the program nor to Python's own library, which is all a browser has."""

import sys
from pathlib import Path

from flowdeck.algorithm.errors import FlowdeckError, Place
from flowdeck.languages.python.source import imported_modules
from flowdeck.languages.registry import PYTHON
from flowdeck.target import Target

HINT = (
    "If it is yours, choose Add a file, or open all of the program's files together. "
    "Of other people's modules, the workbench has only those that come with Python."
)


def missing_files(target: Target) -> list[FlowdeckError]:
    if target.language is not PYTHON:
        return []
    paths = target.files.matching(Path(), "*", at_any_depth=True)
    own = {part for path in paths for part in (*path.parent.parts, path.name.removesuffix(".py"))}
    try:
        texts = target.translated_texts
    except FlowdeckError:  # which is reported in its own right
        return []
    return [
        FlowdeckError(f"this imports `{name}`, but the program has no file `{name}.py`", Place(str(path), line), HINT)
        for path, text in texts.items()
        for name, line in imported_modules(text)
        if name not in own and name not in sys.stdlib_module_names
    ]
