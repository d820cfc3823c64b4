"""The files that an assignment asks for."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.conversions import to_cpp, to_editable_chart
from flowdeck.course.assignment import Assignment, CourseProgram, HandInKind
from flowdeck.documents import formats
from flowdeck.documents.chart_files import EDITABLE
from flowdeck.documents.fonts import Warn
from flowdeck.documents.heading import Heading
from flowdeck.files import zipped
from flowdeck.languages.registry import CPP, PYTHON
from flowdeck.target import Target


class Work(NamedTuple):
    """One program of a hand-in."""

    target: Target
    sources: dict[str, bytes]  # by their names in the hand-in


def source_files(program: CourseProgram) -> dict[str, Path]:
    """The files that the program needs, by their paths from the assignment's folder. A package goes whole."""
    path, folder = program.target.path, program.assignment.folder
    package = path if path.is_dir() else path.parent
    if not program.target.language.is_translated:
        files = [path]
    elif package == folder:
        files = list(program.target.translated_texts)
    else:
        files = sorted({*package.rglob("*.py"), *program.target.translated_texts})
    for file in files:
        if not file.resolve().is_relative_to(folder.resolve()):
            raise FlowdeckError(f"{program.full_name} uses {file}, which is outside its assignment's folder")
    return {file.resolve().relative_to(folder.resolve()).as_posix(): file for file in files}


def source_data(program: CourseProgram) -> dict[str, bytes]:
    return {name: path.read_bytes() for name, path in source_files(program).items()}


def hand_in_files(
    assignment: Assignment,
    heading: Heading,
    warn: Warn,
    flowchart_format: str = "pdf",
    pseudocode_format: str = "pdf",
    work: Mapping[str, Work] | None = None,
    in_cpp: bool = False,
) -> dict[str, bytes]:
    """From `work`, which has each program by name, or else from the reference solutions."""
    if work is None and assignment.is_withheld:
        hint = f"Give --from FILE once for each of {', '.join(program.name for program in assignment.programs)}."
        raise FlowdeckError(f"the hand-in for {assignment.name} is made from your own work", hint=hint)
    if work is None:
        work = {program.name: Work(program.target, source_data(program)) for program in assignment.programs}
    files: dict[str, bytes] = {}
    for hand_in in assignment.hand_in:
        parts = [work[name] for name in hand_in.programs]
        match hand_in.kind:
            case HandInKind.SOURCE:
                files |= _sources([as_cpp(part, is_split=False) for part in parts] if in_cpp else parts)
            case HandInKind.PROGRAM:
                files |= _as_written(parts, in_cpp, pseudocode_format, heading, warn)
            case HandInKind.ZIP:
                sources = _sources([as_cpp(part, is_split=True) for part in parts] if in_cpp else parts)
                name = cpp_zip_name(assignment) if in_cpp else f"{assignment.name}.zip"
                files[name] = zipped(sources | _design(assignment, parts, heading, warn))
            case HandInKind.FLOWCHART:
                for part in parts:
                    files |= _flowchart(part.target, flowchart_format, heading, warn)
            case HandInKind.PSEUDOCODE:
                for part in parts:
                    files |= _pseudocode(part.target, pseudocode_format, heading, warn)
    return files


def cpp_zip_name(assignment: Assignment) -> str:
    return f"{assignment.name}-cpp.zip"


def as_cpp(work: Work, is_split: bool) -> Work:
    """With C++ in place of its Python, and its data files as they are. If it `is_split`, it has a header."""
    target = work.target
    if target.language is CPP:
        return work
    texts = to_cpp(target).as_files(target.name) if is_split else {f"{target.name}.cpp": to_cpp(target).as_one_file()}
    data = {name: own for name, own in work.sources.items() if not name.endswith((*PYTHON.suffixes, target.path.name))}
    return Work(target, {name: text.encode() for name, text in texts.items()} | data)


def _sources(parts: list[Work]) -> dict[str, bytes]:
    """If two parts have different files of one name, such as main.py, each part gets a folder."""
    together: dict[str, bytes] = {}
    apart: dict[str, bytes] = {}
    names_clash = False
    for part in parts:
        for name, data in part.sources.items():
            apart[f"{part.target.name}/{name}"] = data
            names_clash |= together.setdefault(name, data) != data
    return apart if names_clash else together


def _as_written(parts: list[Work], in_cpp: bool, kind: str, heading: Heading, warn: Warn) -> dict[str, bytes]:
    """Each part in its own language, unless all are to be `in_cpp`."""
    if in_cpp:
        return _sources([as_cpp(part, is_split=False) for part in parts])
    files = _sources([part for part in parts if part.target.language.is_translated])
    for target, _ in parts:
        if not target.language.is_translated:
            files |= _pseudocode(target, kind, heading, warn)
    return files


def _design(assignment: Assignment, work: list[Work], heading: Heading, warn: Warn) -> dict[str, bytes]:
    parts = [formats.DesignPart(target.name, target.draft, target.charts) for target, _ in work]
    titled = heading.titled(f"{assignment.title}: design")
    return {f"{assignment.name}-design.pdf": formats.design(parts, titled, warn)}


def _flowchart(target: Target, kind: str, heading: Heading, warn: Warn) -> dict[str, bytes]:
    titled = heading.titled(f"{target.title} — flowchart")
    if kind in EDITABLE:
        return to_editable_chart(target, kind, titled, warn)
    made = formats.flowchart(target.charts, target.charts.names, kind, titled, warn)
    return {f"{target.name}-flowchart.{kind}": made}


def _pseudocode(target: Target, kind: str, heading: Heading, warn: Warn) -> dict[str, bytes]:
    titled = heading.titled(f"{target.title} — pseudocode")
    return {f"{target.name}-pseudocode.{kind}": formats.pseudocode(target.draft, kind, titled, warn)}
