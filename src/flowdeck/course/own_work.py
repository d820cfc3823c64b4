"""A student's own files, as the parts of a hand-in."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import FlowdeckError, UsageError
from flowdeck.algorithm.walk import walk
from flowdeck.course.answers import as_an_answer
from flowdeck.course.assignment import Assignment, CourseProgram
from flowdeck.course.hand_ins import Work
from flowdeck.course.part_names import PartNames, own_part
from flowdeck.documents.fonts import Warn
from flowdeck.intake.texts import MAX_ANY_BYTES
from flowdeck.languages.registry import CHARTS, PSEUDOCODE
from flowdeck.target import Target

NOT_SOURCE = ("venv", "site-packages")


def own_work(assignment: Assignment, targets: Sequence[Target], warn: Warn, in_cpp: bool = False) -> dict[str, Work]:
    """Every part comes from `targets`, so that no part can fall back on the reference solution."""
    names = [program.name for program in assignment.programs]
    if len(targets) == 1 and targets[0].parts:
        targets = [*targets] * len(names)
    if len(targets) != len(names):
        wanted = "one file" if len(names) == 1 else f"{len(names)} files, for {', '.join(names)} in that order"
        hint = (
            "Give --from once for each part, or one file with the headings Part 1, Part 2 and so on. "
            "For one program alone, use `flowdeck chart` and `flowdeck pseudocode`."
        )
        raise UsageError(f"{assignment.name} needs {wanted}, and you gave {len(targets)}", hint=hint)
    _warn_of_the_order(assignment, targets, warn)
    pairs = zip(assignment.programs, targets, strict=True)
    return {program.name: _work(program, own, in_cpp) for program, own in pairs}


def _warn_of_the_order(assignment: Assignment, targets: Sequence[Target], warn: Warn) -> None:
    names, given = PartNames(assignment), [target.files.resolved(target.path) for target in targets]
    for number, (program, target) in enumerate(zip(assignment.programs, targets, strict=True), 1):
        if target.parts:
            continue
        if given[number - 1] in given[: number - 1]:
            warn(f"{target.path} is given for more than one part")
        elif (named := names.part_in(target.path.name)) not in (None, number):
            warn(f"{target.path} is handed in as {program.name}, though its name says part {named}; check the order")


def _work(program: CourseProgram, given: Target, in_cpp: bool) -> Work:
    # Read as it is checked, so that a misspelt name is a fault in the hand-in too. A copy, as it is renamed below.
    target = as_an_answer(own_part(given, program), program.assignment).read_with()
    target.name, target.title = program.name, program.full_title
    if target.language is CHARTS:
        hint = "Give the Python or pseudocode that they were made from."
        raise FlowdeckError(f"{target.path} holds charts", hint=hint)
    is_code = target.language.is_translated or target.is_pasted_python
    as_source = program.may_be_handed_in_as_source if is_code else program.is_handed_in_as_source
    if not as_source or (in_cpp and (target.is_pasted_python or target.language is PSEUDOCODE)):
        with suppress(FlowdeckError):  # charting it will say so
            if target.language is PSEUDOCODE and target.extract.remarks and not target.extract.doubts:
                target.extract = target.extract._replace(text=target.extract.text.lstrip("\n"))  # to start at line 1
        return Work(target, {})
    if target.is_pasted_python:
        raise FlowdeckError(f"{program.name} is handed in as source, so save the code in {target.path} as a .py file")
    if not target.language.is_translated:
        message = f"{program.name} is handed in as Python or C++, and {target.path} is pseudocode"
        raise FlowdeckError(message, hint="Give your .py or .cpp file, or have it written as C++ with --language cpp.")
    return Work(target, _source_files(target))


def _source_files(target: Target) -> dict[str, bytes]:
    """A folder or a package goes whole. A lone script takes only the files that it imports. Both take their data."""
    files = target.files
    path, sources = files.absolute(target.path), set(map(files.absolute, target.translated_texts))
    folder = root = path if files.is_folder(path) else path.parent
    if files.is_folder(path) or files.is_file(folder / "__init__.py"):
        sources |= {file for file in files.matching(folder, "*.py", True) if _is_source(file.relative_to(folder))}
        root = folder.parent
    sources |= set(filter(files.is_file, (place / name for place in (root, folder) for name in _quoted_names(target))))
    root = Path(os.path.commonpath([root, *(file.parent for file in sources)]))
    return {file.relative_to(root).as_posix(): files.data(file, MAX_ANY_BYTES) for file in sorted(sources)}


def _quoted_names(target: Target) -> list[Path]:
    """Its texts that could name a data file beside it."""
    texts = {node.value for node in walk(target.translation.program) if isinstance(node, t.Literal)}
    return [Path(text) for text in texts if isinstance(text, str) and not Path(text).anchor and _is_source(Path(text))]


def _is_source(path: Path) -> bool:
    return not any(part.startswith(".") or part in NOT_SOURCE for part in path.parts)
