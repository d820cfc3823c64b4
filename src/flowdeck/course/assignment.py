"""An assignment: a folder with an assignment.toml."""

import importlib
import re
import sys
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Any
from zlib import crc32

from flowdeck.algorithm.errors import FlowdeckError, UsageError
from flowdeck.checking.vocabulary import Check
from flowdeck.course.rubric import DEFAULT_RUBRIC, Rubric, validate_rubric
from flowdeck.course.schema import Mistake, read_toml, require_among
from flowdeck.intake.texts import DISK
from flowdeck.languages.registry import CPP, PSEUDOCODE, PYTHON, by_suffix, text_of
from flowdeck.target import Target

ASSIGNMENT_FILE = "assignment.toml"
RESERVED_NAMES = {"index", "samples"}  # the site has pages of its own with these names
NAME = re.compile(r"\w[\w-]*")


@dataclass
class Example:
    title: str
    expect: list[str]
    input: list[str] = field(default_factory=list)
    options: list[str] = field(default_factory=list)
    seed: int = 0


@dataclass
class CourseProgram:
    name: str
    source: str = ""  # only a withheld program may have none
    language: str = ""  # of the source, if that is withheld
    title: str = ""
    examples: list[Example] = field(default_factory=list)
    changes_from: str = ""
    only_reachable: bool = False
    results: str = ""
    entries: list[str] = field(default_factory=list)
    options: dict[str, list[int]] = field(default_factory=dict)
    ranges: dict[str, list[int | float]] = field(default_factory=dict)
    random_runs: int = 0
    all_paths: bool = False
    assignment: "Assignment" = field(init=False, repr=False, compare=False)
    derived: list[Check] | None = field(default=None, init=False, repr=False, compare=False)  # once worked out
    checks: list[Check] | None = field(default=None, init=False, repr=False, compare=False)  # those and the written

    @property
    def full_name(self) -> str:
        """Unlike its own name, this is no other program's in the course."""
        return f"{self.assignment.name}/{self.name}"

    @property
    def heading(self) -> str:
        """What tells it from the assignment's other programs, if there are any."""
        return self.title or (self.name if len(self.assignment.programs) > 1 else "")

    @property
    def full_title(self) -> str:
        return f"{self.assignment.title}, {self.heading}" if self.heading else self.assignment.title

    @property
    def hand_in_kinds(self) -> set["HandInKind"]:
        return {hand_in.kind for hand_in in self.assignment.hand_in if self.name in hand_in.programs}

    @property
    def is_handed_in_as_source(self) -> bool:
        return bool(self.hand_in_kinds & {HandInKind.SOURCE, HandInKind.ZIP})

    @property
    def may_be_handed_in_as_source(self) -> bool:
        return self.is_handed_in_as_source or HandInKind.PROGRAM in self.hand_in_kinds

    @property
    def starting_language(self) -> str:
        """That a student's new draft is in."""
        if not self.is_handed_in_as_source:
            return PSEUDOCODE.name
        is_cpp = self.language == CPP.name if self.assignment.is_withheld else self.target.language is CPP
        return (CPP if is_cpp else PYTHON).name

    def __getstate__(self) -> dict[str, object]:
        """For a worker, which reads the solution itself if it needs it."""
        return {name: value for name, value in vars(self).items() if name != "target"}

    @cached_property
    def target(self) -> Target:
        """The reference solution, in Python, C++ or pseudocode."""
        if self.assignment.is_withheld:
            hint = f"To try your own, run `flowdeck check FILE --against {self.full_name}`."
            raise FlowdeckError(f"the solution to {self.full_name} has not been released", hint=hint)
        options = {"only_reachable": self.only_reachable, "is_solution": self.assignment.is_solution}
        options |= {"class_notation": self.assignment.class_notation}
        target = Target(self.assignment.folder / self.source, DISK, self.name, self.full_title, **options)
        target.check_options = self.check_options
        return target

    def check_options(self, words: Sequence[str]) -> None:
        """The launch code's check of ranges, for the forms that have no launch code."""
        for name, value in re.findall(r"--(\w+)[ =](-?\d+)", " ".join(words)):
            low, high = self.options.get(name, (int(value), int(value)))
            if not low <= int(value) <= high:
                raise UsageError(f"--{name} must be from {low} to {high}")


class HandInKind(StrEnum):
    FLOWCHART = "flowchart"
    PSEUDOCODE = "pseudocode"
    SOURCE = "source"
    ZIP = "zip"
    PROGRAM = "program"  # source or pseudocode, as the student chooses


@dataclass
class HandIn:
    kind: HandInKind
    programs: list[str]
    text: str = ""


@dataclass
class Requirement:
    id: str
    text: str
    where: str = ""


@dataclass
class Assignment:
    title: str
    programs: list[CourseProgram]
    hand_in: list[HandIn]
    summary: str = ""
    order: int = 1000
    requirements: list[Requirement] = field(default_factory=list)
    rubric: Rubric | None = None
    cases: str = ""
    figures: str = ""
    pages: list[str] = field(default_factory=list)
    public_pages: list[str] = field(default_factory=list)
    shows_cpp: bool = False  # whether the site has its solutions written as C++ too
    is_withheld: bool = False  # as in a student's copy of flowdeck, which has the checks and no solution
    folder: Path = field(init=False)
    notation: str = field(init=False, default="")  # its course's

    @property
    def zipped_programs(self) -> list[CourseProgram]:
        names = {name for hand_in in self.hand_in if hand_in.kind is HandInKind.ZIP for name in hand_in.programs}
        return [program for program in self.programs if program.name in names]

    @property
    def name(self) -> str:
        return name_of(self.folder.name)

    @property
    def scale(self) -> Rubric:
        """Its own rubric, or else the default."""
        return self.rubric or DEFAULT_RUBRIC

    def program(self, name: str) -> CourseProgram:
        return next(program for program in self.programs if program.name == name)

    def class_notation(self) -> str:
        return self.notation

    def is_solution(self, text: str) -> bool:
        """Whether it is one of the assignment's own Python files, word for word."""
        return any(text_of(path, DISK) == text for path in self.folder.rglob("*.py"))

    def helper(self, file: str) -> Any:
        """The assignment's own module of cases or figures."""
        return _import_from(self.folder, file)

    def call(self, file: str, function: str, *arguments: str) -> Any:
        """What a function of a helper gives, with a generator run out."""
        try:
            result = getattr(self.helper(file), function)(*arguments)
            return list(result) if isinstance(result, Iterator) else result
        except Exception as error:
            raise FlowdeckError(f"{self.folder / file}: {function}() failed: {type(error).__name__}: {error}") from None


def name_of(folder_name: str) -> str:
    return re.sub("[_ ]", "-", folder_name)


def _import_from(folder: Path, file: str) -> ModuleType:
    """As part of a package, so that it can import the solution beside it with `from .`."""
    package = f"flowdeck_assignment_{crc32(bytes(folder.resolve())):x}"
    if package not in sys.modules:
        sys.modules[package] = ModuleType(package)
        sys.modules[package].__path__ = [str(folder.resolve())]
    return importlib.import_module(".".join([package, *Path(file).with_suffix("").parts]))


def _check(assignment: Assignment, forbidden: Set[str]) -> None:
    """Raises the first mistake that the types alone don't show."""
    _require(assignment.programs, "programs", "needs at least one program")
    names = [program.name for program in assignment.programs]
    taken = {*RESERVED_NAMES, *forbidden}
    for count, program in enumerate(assignment.programs, 1):
        _check_program(assignment, program, f"programs[{count}]", taken)
        taken.add(program.name)
    for count, hand_in in enumerate(assignment.hand_in, 1):
        key = f"hand_in[{count}].programs"
        _require(hand_in.programs, key, "needs at least one program")
        require_among(hand_in.programs, names, key, "one of the programs")
    if assignment.rubric:
        validate_rubric(assignment.rubric, names, [row.id for row in assignment.requirements])
    _require_file(assignment, assignment.cases, "cases")
    _require_file(assignment, assignment.figures, "figures")
    for page in assignment.pages:
        _require_file(assignment, f"pages/{page}", "pages")
    for page in assignment.public_pages:
        _require_file(assignment, f"pages/{page}", "public_pages")


def _check_program(assignment: Assignment, program: CourseProgram, key: str, taken: set[str]) -> None:
    _require(NAME.fullmatch(program.name), f"{key}.name", "may have only letters, digits, - and _")
    _require(program.name not in taken, f"{key}.name", f"is `{program.name}`, which is taken")
    if not assignment.is_withheld:
        _check_source(assignment, program.source, key)
    if program.changes_from:
        names = [other.name for other in assignment.programs]
        require_among([program.changes_from], names, f"{key}.changes_from", "one of the programs")
    for option, span in program.options.items():
        _require(len(span) == 2 and span[0] <= span[1], f"{key}.options.{option}", "should be [lowest, highest]")
    for name, ends in program.ranges.items():
        is_a_range = len(ends) == 2 and -1e15 < ends[0] <= ends[1] < 1e15
        _require(is_a_range, f"{key}.ranges.{name}", "should be [lowest, highest]")
    try:
        re.compile(program.results)
    except re.error as error:
        raise Mistake(f"{key}.results", f"is not a regular expression: {error}") from None


def _check_source(assignment: Assignment, source: str, program_key: str) -> None:
    key = f"{program_key}.source"
    if not source:
        raise Mistake(key, "is missing", look_at=program_key)
    _require_file(assignment, source, key)
    is_program = (Path(source).suffix and by_suffix(source)) or (assignment.folder / source).is_dir()
    _require(
        is_program,
        key,
        "should be a .py or .cpp file, a folder of them, or pseudocode in a .pseudo, .txt or .docx file",
    )


def _require(holds: object, key: str, problem: str) -> None:
    if not holds:
        raise Mistake(key, problem)


def _require_file(assignment: Assignment, path: str, key: str) -> None:
    _require((assignment.folder / path).exists(), key, f"names {path}, which is not in the assignment's folder")


def read_assignment(file: Path, taken: Set[str] = frozenset()) -> Assignment:
    """Its programs may not have a name in `taken`."""

    def validate(read: Assignment) -> None:
        read.folder = file.parent
        _check(read, taken)

    assignment = read_toml(file, Assignment, validate)
    for program in assignment.programs:
        program.assignment = assignment
    return assignment
