"""A student's own files, as the parts of a hand-in."""

import os
from collections.abc import Sequence
from pathlib import Path

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import FlowdeckError, UsageError
from flowdeck.algorithm.walk import walk
from flowdeck.course.catalog import Assignment, CourseProgram, HandInKind
from flowdeck.course.hand_ins import Work
from flowdeck.course.marking.part_names import PartNames
from flowdeck.documents.fonts import Warn
from flowdeck.target import Target

NOT_SOURCE = ("venv", "site-packages")


def own_work(assignment: Assignment, paths: Sequence[Path], warn: Warn) -> dict[str, Work]:
    """Every part comes from `paths`, so that no part can fall back on the reference solution."""
    names = [program.name for program in assignment.programs]
    if len(paths) != len(names):
        wanted = "one file" if len(names) == 1 else f"{len(names)} files, for {', '.join(names)} in that order"
        hint = "Give --from once for each part. For one program alone, use `flowdeck chart` and `flowdeck pseudocode`."
        raise UsageError(f"{assignment.name} needs {wanted}, and you gave {len(paths)}", hint=hint)
    _warn_of_the_order(assignment, paths, warn)
    return {program.name: _work(program, path) for program, path in zip(assignment.programs, paths, strict=True)}


def _warn_of_the_order(assignment: Assignment, paths: Sequence[Path], warn: Warn) -> None:
    names = PartNames(assignment)
    for number, (program, path) in enumerate(zip(assignment.programs, paths, strict=True), 1):
        if path.resolve() in [earlier.resolve() for earlier in paths[: number - 1]]:
            warn(f"{path} is given for more than one part")
        elif (named := names.part_in(path.name)) not in (None, number):
            warn(f"{path} is handed in as {program.name}, though its name says part {named}; check the order")


def _work(program: CourseProgram, path: Path) -> Work:
    target = Target(path, program.name, program.full_title)
    target.is_solution = program.assignment.is_solution
    if target.form == "flowchart":
        raise FlowdeckError(f"{path} holds charts", hint="Give the Python or pseudocode that they were made from.")
    kinds = {hand_in.kind for hand_in in program.assignment.hand_in if program.name in hand_in.programs}
    if not kinds & {HandInKind.SOURCE, HandInKind.ZIP}:
        return Work(target, {})
    if target.form != "python":
        raise FlowdeckError(f"{program.name} is handed in as Python, and {path} is pseudocode")
    return Work(target, _source_files(target))


def _source_files(target: Target) -> dict[str, Path]:
    """A folder or a package goes whole. A lone script takes only the files that it imports. Both take their data."""
    path = Path(os.path.abspath(target.path))
    files = {Path(os.path.abspath(file)) for file in target.translation.files}
    folder = root = path if path.is_dir() else path.parent
    if path.is_dir() or (folder / "__init__.py").is_file():
        files |= {file for file in folder.rglob("*.py") if _is_source(file.relative_to(folder))}
        root = folder.parent
    files |= _data_files(target, root, folder)
    root = Path(os.path.commonpath([root, *(file.parent for file in files)]))
    return {file.relative_to(root).as_posix(): file for file in sorted(files)}


def _data_files(target: Target, *folders: Path) -> set[Path]:
    """The files beside it that it names in quotes."""
    texts = {node.value for node in walk(target.translation.program) if isinstance(node, t.Literal)}
    names = [Path(text) for text in texts if isinstance(text, str) and not Path(text).anchor]
    return {folder / name for folder in folders for name in names if _is_source(name) and os.path.isfile(folder / name)}


def _is_source(path: Path) -> bool:
    return not any(part.startswith(".") or part in NOT_SOURCE for part in path.parts)
