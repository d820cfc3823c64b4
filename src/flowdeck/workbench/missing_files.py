"""Imports that lead neither to a file of the program nor to Python's own library, which is all a browser has."""

import ast
import sys
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from flowdeck.algorithm.errors import FlowdeckError, Place
from flowdeck.python.source import read_text
from flowdeck.target import Target
from flowdeck.workbench.programs import Json

HINT = (
    "If it is yours, choose Add a file, or open all of the program's files together. "
    "Of other people's modules, the workbench has only those that come with Python."
)


def missing_files(program: Json, target: Target) -> list[FlowdeckError]:
    if target.form != "python" or not any("import" in text for text in program["files"].values()):
        return []
    paths = [PurePosixPath(name) for name in program["files"]]
    own = {part for path in paths for part in (*path.parent.parts, path.name.removesuffix(".py"))}
    try:
        files = target.translation.files
    except FlowdeckError:  # which is reported in its own right
        return []
    return [
        FlowdeckError(f"this imports `{name}`, but the program has no file `{name}.py`", Place(str(path), line), HINT)
        for path in files
        for name, line in _imports(ast.parse(read_text(Path(path))))
        if name not in own and name not in sys.stdlib_module_names
    ]


def _imports(parent: ast.AST) -> Iterator[tuple[str, int]]:
    """The first name of each module, and its line. A `try` may be there to do without one."""
    for node in ast.iter_child_nodes(parent):
        if isinstance(node, ast.Import):
            yield from ((alias.name.partition(".")[0], node.lineno) for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module.partition(".")[0], node.lineno
        elif not isinstance(node, ast.Try | ast.expr):
            yield from _imports(node)
