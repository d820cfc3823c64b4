"""A marking folder's own copies of the work and the assignment, so that it needs neither the download nor the course.

A copy is named for its contents, and so is never changed.
"""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.course.assignment import Assignment
from flowdeck.files import files_in, write_all
from flowdeck.intake.uploads import ZIP_BYTES
from flowdeck.languages.registry import CPP
from flowdeck.marking.platforms import SentFile, Student
from flowdeck.marking.unpacking import ALL_BYTES, MOST_FILES

COPIES = "copies"
MOST_REFUSED = 20  # of one student's files, each of which may have been unpacked as far as the limit


def digest_of(files: Mapping[str, bytes]) -> str:
    return sha256(ascii([(name, sha256(files[name]).digest()) for name in sorted(files)]).encode()).hexdigest()


def copy_assignment(assignment: Assignment, out: Path, leave_out: Iterable[Path]) -> str:
    """Gives the copy's path from `out`. The download and the results may be in the assignment's own folder."""
    folder = assignment.folder.resolve()
    others = [path.resolve() for path in leave_out if folder in path.resolve().parents]
    sources = [(folder / program.source).resolve() for program in assignment.programs if program.source]
    for source in sources:
        if not source.is_relative_to(folder):
            raise FlowdeckError(f"the solution {source} is outside the assignment's folder", hint="Move it in.")
    wanted = [*sources, folder / "pages"]
    files = {
        name: path.read_bytes()
        for name, path in files_in(folder).items()
        if (path.suffix in (".py", ".toml", *CPP.suffixes) or any(map(path.is_relative_to, wanted)))
        and not any(map(path.is_relative_to, others))
        and COPIES not in Path(name).parts
    }
    place = f"{COPIES}/assignment-{digest_of(files)[:16]}/{assignment.folder.name}"
    write_all(out / place, files)
    return place


def copy_files(files: Iterable[SentFile], out: Path) -> list[SentFile]:
    """One student's. A file that can't be read, or is beyond their limits, has the reason instead of a home."""
    copies: list[SentFile] = []
    bytes_left = ALL_BYTES
    for file in files:
        try:
            if bytes_left <= 0 or len(copies) > MOST_FILES or sum(bool(own.refusal) for own in copies) > MOST_REFUSED:
                raise FlowdeckError("the student's files are too many or too large")
            data = file.upload.read(ZIP_BYTES)
        except FlowdeckError as error:
            copies.append(replace(file, home="", members=[], refusal=error.message))
        else:
            bytes_left -= len(data)
            [path] = write_all(out / COPIES / "work", {sha256(data).hexdigest(): data})
            copies.append(replace(file, home=str(path), members=[]))
    return copies


def require_copies(student: Student, files: Iterable[SentFile]) -> None:
    """Or a student would be marked down for a file that was lost from this folder."""
    for file in files:
        if file.home and not os.path.isfile(file.home):
            words = f"{Path(file.home).parent} has lost its copy of {file.path[-1]}, from {student.who or 'no student'}"
            raise FlowdeckError(words, hint="Run `flowdeck mark` again, on the download that has it.")


def contents_id(file: SentFile) -> str:
    """Of a copy."""
    return "" if file.refusal else os.path.basename(file.home)


def work_digest(student: Student) -> str:
    """Of their files' names and contents. Decisions record it, so it must be the same in every release."""
    files = sorted((file.path[-1], contents_id(file)) for file in student.current_files)
    return sha256(ascii(files).encode()).hexdigest()
