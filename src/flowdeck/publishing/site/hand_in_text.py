"""What an assignment's pages say about its files: which to hand in, and how to unzip and run them."""

from collections.abc import Collection
from pathlib import PurePosixPath

from flowdeck.course.assignment import Assignment, CourseProgram, HandIn, HandInKind
from flowdeck.course.hand_ins import source_files
from flowdeck.languages.python.cpython import is_in_package
from flowdeck.languages.registry import PYTHON
from flowdeck.publishing.site import workbench_links
from flowdeck.publishing.site.edition_snippets import as_markdown

WANTED = {
    HandInKind.FLOWCHART: "A flowchart of {programs}.",
    HandInKind.PSEUDOCODE: "The pseudocode of {programs}.",
    HandInKind.SOURCE: "The source files of {programs}.",
    HandInKind.ZIP: "One zip, with the source files of {programs} and a PDF of the design.",
}
ON_WINDOWS = "On Windows, write `py` for `python3`."


def what_to_hand_in(assignment: Assignment) -> str:
    if not assignment.hand_in:
        return "No files are asked for."
    items = [f"- {hand_in.text or _wanted(assignment, hand_in)}" for hand_in in assignment.hand_in]
    making = f"[The workbench]({workbench_links.of_assignment(assignment)}) makes the files from your own work."
    parts = ["\n".join(items), f"{making} [Handing in](../../guides/handing-in.md) says what to check first."]
    if any(hand_in.kind is HandInKind.ZIP for hand_in in assignment.hand_in):
        commands = [*_unzipping(f"{assignment.name}.zip", "trial"), "python3 main.py"]
        parts.append("Before you upload, unzip your zip into a new folder and run it there, as your marker will:")
        parts.append(_shell(commands))
        parts.append(f"Put your own first file for `main.py`, or `-m` and its name for a package. {ON_WINDOWS}")
    return "\n\n".join(parts)


def _wanted(assignment: Assignment, hand_in: HandIn) -> str:
    *others, last = [as_markdown(assignment.program(name).heading) or "your program" for name in hand_in.programs]
    return WANTED[hand_in.kind].format(programs=f"{', of '.join(others)} and of {last}" if others else last)


def solutions_files(assignment: Assignment, files: Collection[str]) -> str:
    """The whole hand-in of the reference solution, with each program's files on a line."""
    rows: dict[str, list[str]] = {program.heading: [] for program in assignment.programs}
    for file in files:
        owner = owner_of(file, assignment)
        rows.setdefault(owner.heading if owner else "", []).append(download(file))
    items = []
    for title, links in rows.items():
        if links:
            items.append(f"- {as_markdown(title)}{' — ' if title else ''}{', '.join(links)}")
    parts = ["### The solution's files", "\n".join(items)]
    zipped = [program for program in assignment.programs if is_zipped(program)]
    if zipped:
        parts.append(how_to_run(zipped, f"{assignment.name}.zip"))
    return "\n\n".join(parts)


def owner_of(file: str, assignment: Assignment) -> CourseProgram | None:
    """The one program that a hand-in file is from."""
    for program in assignment.programs:
        if PurePosixPath(file).stem in (f"{program.name}-flowchart", f"{program.name}-pseudocode"):
            return program
    users = [program for program in assignment.programs if file in source_files(program)]
    return users[0] if len(users) == 1 else None


def is_zipped(program: CourseProgram) -> bool:
    hand_ins = program.assignment.hand_in
    return any(hand_in.kind is HandInKind.ZIP and program.name in hand_in.programs for hand_in in hand_ins)


def download(file: str) -> str:
    return f"[`{file}`](<files/{file}>){{ download }}"


def how_to_run(programs: list[CourseProgram], archive: str = "") -> str:
    commands = _unzipping(archive, "solution") if archive else []
    commands += map(_starting, programs)
    opening = f"To {'unzip and run' if archive else 'run'} it, open a terminal in the folder that you saved it in."
    needs_python = any(command.startswith("python3") for command in commands)
    return f"{opening} {ON_WINDOWS if needs_python else ''}\n\n{_shell(commands)}"


def _unzipping(archive: str, folder: str) -> list[str]:
    return [f"python3 -m zipfile -e {archive} {folder}", f"cd {folder}"]


def _starting(program: CourseProgram) -> str:
    target = program.target
    if target.language is not PYTHON:
        return f"flowdeck run {_quoted(program.source)}"
    script = target.script.resolve().relative_to(program.assignment.folder.resolve())
    if len(script.parts) > 1 and is_in_package(PYTHON.text_of(target.script, target.files), target.script.parent):
        return f"python3 -m {'.'.join(script.with_suffix('').parts).removesuffix('.__main__')}"
    return f"python3 {_quoted(script.as_posix())}"


def _quoted(path: str) -> str:
    """In the one way that every system's terminal takes."""
    return f'"{path}"' if " " in path else path


def _shell(commands: list[str]) -> str:
    return "\n".join(["```text", *commands, "```"])
