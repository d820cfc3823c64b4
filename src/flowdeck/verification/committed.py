"""The generated files that a course keeps in git: each program's charts and pseudocode."""

from pathlib import Path

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.course import catalog
from flowdeck.course.assignment import CourseProgram
from flowdeck.files import KEPT, files_in
from flowdeck.intake.texts import read_text
from flowdeck.saving import RECORD, OutputFolder, read_record

DIAGRAMS, PSEUDOCODE = "diagrams", "docs/pseudocode"
SUFFIXES = (".dot", ".pseudo")


def stem(program: CourseProgram) -> str:
    """ASSIGNMENT/PROGRAM, but in the built-in course the first program to have a name goes by that alone."""
    course = catalog.current()
    is_first = course.assignments_with(program.name)[:1] == [program.assignment.name]
    return program.name if course.is_built_in and is_first else program.full_name


def charts_folder(program: CourseProgram) -> str:
    return f"{DIAGRAMS}/{stem(program)}"


def pseudocode_file(program: CourseProgram) -> str:
    return f"{PSEUDOCODE}/{stem(program)}.pseudo"


def generated(program: CourseProgram) -> dict[str, str]:
    charts = {f"{charts_folder(program)}/{name}": text for name, text in program.target.charts.files().items()}
    return charts | {pseudocode_file(program): program.target.listing.text}


def _on_disk(root: Path) -> list[str]:
    """A file at the top of diagrams/ is no program's, and nor is one of another kind, such as a picture."""
    charts = [f"{DIAGRAMS}/{name}" for name in files_in(root / DIAGRAMS) if "/" in name]
    listings = [f"{PSEUDOCODE}/{name}" for name in files_in(root / PSEUDOCODE)]
    return [path for path in charts + listings if path.endswith(SUFFIXES) and KEPT not in path]


def _owned_by(program: CourseProgram, paths: list[str]) -> list[str]:
    folder, listing = charts_folder(program), pseudocode_file(program)
    return [path for path in paths if path == listing or path.rpartition("/")[0] == folder]


def problems(root: Path, program: CourseProgram) -> list[str]:
    wanted, present = generated(program), _owned_by(program, _on_disk(root))
    found = [f"{path} belongs to no function" for path in present if path not in wanted]
    for path, text in wanted.items():
        if path not in present:
            found.append(f"{path} is missing")
        elif read_text(root / path).replace("\r\n", "\n") != text:
            found.append(f"{path} is stale")
    return found


def orphans(root: Path) -> list[str]:
    """What flowdeck wrote for programs that are gone. Other files in those folders are the instructor's own."""
    course, recorded = catalog.current(), [path for path in read_record(root / RECORD) if (root / path).exists()]
    return [f"{path} belongs to no program" for path in _unowned(recorded)] if not course.unreadable else []


def _unowned(paths: list[str]) -> list[str]:
    owned = {path for program in catalog.current().programs for path in _owned_by(program, paths)}
    return [path for path in paths if path not in owned]


def update(root: Path) -> list[FlowdeckError]:
    """Gives the mistakes that kept a program's files from being written. Those files stay as they were."""
    course, mistakes, on_disk = catalog.current(), [], _on_disk(root)
    outdated = (path for program in course.programs for path in _outdated(root, program, on_disk))
    with OutputFolder(root, root / RECORD, earlier=outdated) as output:
        ours = [*output.entries, *output.earlier]
        unwanted = [] if course.unreadable else _unowned(ours)
        for program in course.programs:
            try:
                wanted = generated(program)
            except FlowdeckError as error:
                mistakes.append(error)
                continue
            output.write({path: text.encode() for path, text in wanted.items()})
            unwanted += [path for path in _owned_by(program, ours) if path not in wanted]
        output.remove(unwanted)
    return mistakes


def _outdated(root: Path, program: CourseProgram, paths: list[str]) -> list[str]:
    """Its files that look generated, and are older than the solution's last change."""
    changed = max(file.stat().st_mtime for file in files_in(program.assignment.folder).values())
    older = [path for path in _owned_by(program, paths) if (root / path).stat().st_mtime <= changed]
    return [path for path in older if not path.endswith(".dot") or b"layout=nop2" in (root / path).read_bytes()]
