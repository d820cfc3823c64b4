"""A course, and its assignments and programs by name."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from flowdeck.algorithm.errors import FlowdeckError, did_you_mean
from flowdeck.course.assignment import ASSIGNMENT_FILE, Assignment, CourseProgram, name_of, read_assignment
from flowdeck.course.schema import Mistake, located
from flowdeck.course.settings import BUILT_IN_FILE, SOLUTIONS, find_course_file, read_settings
from flowdeck.intake.texts import read_text
from flowdeck.target import Target, is_path

ASSIGNMENTS = "assignments"  # the folder of a course that holds its own


class Unreadable(NamedTuple):
    """An assignment with a mistake. Its names stay taken, so that none comes to mean another assignment's program."""

    error: FlowdeckError
    program_names: list[str]


class Course:
    def __init__(self, file: Path) -> None:
        settings = read_settings(file)
        self.file = file
        self.is_built_in = file == BUILT_IN_FILE
        self.name, self.site_url, self.paper = settings.name, settings.site_url, settings.paper
        self.notation = settings.notation
        self.released = [name_of(name) for name in settings.released]
        self.assignments: list[Assignment] = []
        self.unreadable: dict[str, Unreadable] = {}
        own = _assignment_folders(SOLUTIONS if self.is_built_in else file.parent / ASSIGNMENTS)
        for folder in [*self._included(settings.include), *own]:
            self._add(folder)
        self.assignments.sort(key=lambda assignment: assignment.order)

    def _included(self, names: list[str]) -> list[Path]:
        ours = {name_of(folder.name): folder for folder in _assignment_folders(SOLUTIONS)}
        wanted = dict.fromkeys(map(name_of, names))
        for name in wanted:
            if name not in ours:
                mistake = Mistake("include", f"names `{name}`, which is not one of {', '.join(ours)}")
                self.unreadable[name] = Unreadable(located(mistake, self.file), [])
        return [ours[name] for name in wanted if name in ours]

    def _add(self, folder: Path) -> None:
        name, file = name_of(folder.name), folder / ASSIGNMENT_FILE
        try:
            if name in self.assignment_names:
                self.assignments = [other for other in self.assignments if other.name != name]
                raise FlowdeckError(f"two assignments are called `{name}`", hint=f"Rename the folder {folder}.")
            self.assignments.append(read_assignment(file))
            self.assignments[-1].notation = self.notation
        except FlowdeckError as error:
            self.unreadable[name] = Unreadable(error, _names_in(file))

    @property
    def folder(self) -> Path | None:
        """Where its generated files go. The built-in course has one only in a checkout."""
        return find_checkout() if self.is_built_in else self.file.parent

    @property
    def own_name(self) -> str:
        """To put on a hand-in. The built-in course has none."""
        return "" if self.name == "flowdeck" else self.name

    @property
    def assignment_names(self) -> list[str]:
        return [*(assignment.name for assignment in self.assignments), *self.unreadable]

    @property
    def programs(self) -> list[CourseProgram]:
        return [program for assignment in self.assignments for program in assignment.programs]

    @property
    def problems(self) -> list[FlowdeckError]:
        """The mistakes that leave the rest of the course usable."""
        found = [unreadable.error for unreadable in self.unreadable.values()]
        for name in self.released:
            if name not in self.assignment_names:
                words = f"names `{name}`, which is not an assignment{did_you_mean(name, self.assignment_names)}"
                found.append(located(Mistake("released", words), self.file))
        return found

    def find_assignment(self, word: str) -> Assignment:
        name = name_of(word.removesuffix("/"))
        if name in self.unreadable:
            raise self.unreadable[name].error
        for assignment in self.assignments:
            if assignment.name == name:
                return assignment
        raise self._unknown("assignment", word, self.assignment_names)

    def find_program(self, word: str) -> CourseProgram:
        """By its name, or by ASSIGNMENT/PROGRAM."""
        owner, _, name = word.rpartition("/")
        owners = [owner] if owner else self.assignments_with(name)
        if len(owners) > 1:
            choices = " or ".join(f"{owner}/{name}" for owner in owners)
            raise FlowdeckError(f"{len(owners)} assignments have a program `{name}`", hint=f"Write {choices}.")
        if not owners:
            raise self._unknown("program", word, map(self.short_name, self._likeliest_for(word)))
        programs = self.find_assignment(owners[0]).programs
        for program in programs:
            if program.name == name:
                return program
        names = ", ".join(program.name for program in programs)
        raise FlowdeckError(f"{owners[0]} has no program `{name}`; it has {names}")

    def find_target(self, word: str) -> Target:
        return Target(Path(word)) if self.means_a_file(word) else self.find_program(word).target

    def _likeliest_for(self, word: str) -> list[CourseProgram]:
        """Whoever gives an assignment's name for a program's means one of its own."""
        return self.find_assignment(word).programs if word in self.assignment_names else self.programs

    def assignments_with(self, program_name: str) -> list[str]:
        readable = [program.assignment.name for program in self.programs if program.name == program_name]
        return readable + [name for name, other in self.unreadable.items() if program_name in other.program_names]

    def short_name(self, program: CourseProgram) -> str:
        """The least that a command needs to find it."""
        return program.name if len(self.assignments_with(program.name)) == 1 else program.full_name

    def means_a_file(self, word: str) -> bool:
        """A program's name comes before a folder of the same name, and a path that exists before ASSIGNMENT/PROGRAM."""
        if self.assignments_with(word):
            return False
        if word and Path(word).exists():
            return True
        owner, _, name = word.partition("/")
        return is_path(word) and not (name_of(owner) in self.assignment_names and not is_path(name))

    def _unknown(self, what: str, word: str, names: Iterable[str]) -> FlowdeckError:
        known = list(names)
        guess = did_you_mean(word, known) or (f"; the {what}s are {', '.join(known)}" if known else "")
        hint = f"`flowdeck list` shows what is wrong with {', '.join(self.unreadable)}." if self.unreadable else ""
        return FlowdeckError(f"there is no {what} `{word}`{guess}", hint=hint)


def _assignment_folders(parent: Path) -> list[Path]:
    return [file.parent for file in sorted(parent.glob(f"*/{ASSIGNMENT_FILE}")) if not file.parent.name.startswith(".")]


def _names_in(file: Path) -> list[str]:
    """Those of its programs, as far as they can be made out of a file with a mistake."""
    try:
        return re.findall(r"""\bname\s*=\s*["']?([\w-]+)""", read_text(file))
    except FlowdeckError:
        return []


def find_checkout() -> Path | None:
    """The current folder, or the one that this code is running from, if either is a checkout."""
    for root in (Path(), *SOLUTIONS.parents[2:3]):
        if (root / "mkdocs.yml").exists() and (root / "src/flowdeck").exists():
            return root
    return None


def bundled_sources() -> Path:
    """The folder that has docs/, starter/ and mkdocs.yml: in the wheel, or else the checkout that is running."""
    in_wheel = SOLUTIONS.with_name("bundled")
    root = in_wheel if in_wheel.is_dir() else SOLUTIONS.parents[2]
    if not (root / "starter").is_dir() or not (root / "mkdocs.yml").is_file():
        hint = "An instructor installs flowdeck from its repository."
        raise FlowdeckError("this copy of flowdeck is for a course's students, and can't make a course", hint=hint)
    return root


@cache
def _course_of(file: Path) -> Course:
    return Course(file)


def built_in() -> Course:
    return _course_of(BUILT_IN_FILE)


def current() -> Course:
    """The course whose folder this is run in or below, or else the built-in one."""
    return _course_of(find_course_file())


def find_assignment(name: str) -> Assignment:
    return current().find_assignment(name)


def find_program(name: str) -> CourseProgram:
    return current().find_program(name)


def is_solution(text: str) -> bool:
    return any(assignment.is_solution(text) for assignment in current().assignments)
