"""What marking finds for one student.

A StudentResult, a Student and Settlements are plain data: `schema.as_plain(result)` is ready for JSON, and
`schema.build(StudentResult, plain)` gives it back. Parts count from 1.
"""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from flowdeck.checking.results import CheckResult, Verdict
from flowdeck.course.assignment import CourseProgram, HandInKind
from flowdeck.course.rubric import as_number, rounded
from flowdeck.marking.fingerprint import Fingerprint
from flowdeck.marking.settlements import Question
from flowdeck.runner.console import Inputs


class Form(StrEnum):
    FLOWCHART = "flowchart"
    PSEUDOCODE = "pseudocode"
    SOURCE = "source"


def required_forms(program: CourseProgram) -> list[Form]:
    """A zip is required for the source in it."""
    kinds = program.hand_in_kinds - {HandInKind.PROGRAM}
    wanted = {Form.SOURCE if kind is HandInKind.ZIP else Form(kind) for kind in kinds}
    return [form for form in Form if form in wanted]


def alternative_forms(program: CourseProgram) -> list[Form]:
    """Those of which any one is required, besides the `required_forms`."""
    forms = [Form.SOURCE, Form.PSEUDOCODE]
    is_open = HandInKind.PROGRAM in program.hand_in_kinds and set(forms).isdisjoint(required_forms(program))
    return forms if is_open else []


class Presence(StrEnum):
    """Of one form of one part."""

    PRESENT = "present"  # it was read and put to the checks, though some may have come out as not checked
    NEEDS_EYES = "needs eyes"  # it is, or may be, in something that only a person can judge
    MISSING = "missing"  # nothing that was handed in could be it


class PartStatus(StrEnum):
    """Of one part."""

    MET = "met"
    NOT_MET = "not met"
    NOT_CHECKED = "not checked"
    NOT_SEEN = "not seen"  # no program was found, but it may be in something that only a person can read
    MISSING = "missing"


class Trouble(StrEnum):
    """Why a file was not checked."""

    NOT_SEEN = "not seen"
    NOT_READ = "not read"
    NOT_PLACED = "not placed"


class Holds(StrEnum):
    """What a file was taken to be."""

    PYTHON = "Python"
    CPP = "C++"
    PSEUDOCODE = "pseudocode"  # a text or a document, which may have pictures too
    FLOWCHART = "flowchart"  # that can be run
    PICTURE = "picture"  # or a drawing, which only a person can mark
    PROSE = "notes"
    UNREAD = "unread"


@dataclass
class HandedFile:
    """One of a student's files, with zips opened. `unpacking.data_of` gives its bytes."""

    key: str  # the same in every run, and no other file's of this student
    name: str  # to show: its folders and its own name
    holds: Holds
    digest: str = ""  # SHA-256; nothing if it is damaged, or beyond a limit
    attempt: str = ""  # its date, where there can be several
    sent: int = 0  # the position in Student.files of itself, or of the zip that it is in
    inside: list[int] = field(default_factory=list)  # its place in that zip, and in any zip within it


@dataclass
class Unchecked:
    file: str  # its name
    trouble: Trouble
    reason: str
    parts: list[int] = field(default_factory=list)  # that it could hold
    forms: list[Form] = field(default_factory=lambda: list(Form))  # in which it could hold them
    key: str = ""  # nothing if it is none of StudentResult.files


@dataclass
class CheckOutcome:
    """A CheckResult without its run. Two students' outcomes with the same requirement and text are of one check."""

    requirement: str
    text: str
    verdict: Verdict
    expected: str = ""
    happened: str = ""
    reason: str = ""  # why it was not checked
    hint: str = ""
    is_skipped: bool = False  # not checked only because another check, which it needs, was not met
    entries: list[str] = field(default_factory=list)  # of the run that shows it
    all_entries: list[str] = field(default_factory=list)  # with those typed at pauses
    seed: int = 0
    failed_runs: int = 0
    run_count: int = 0  # of a check that is not met, if its runs were counted

    @classmethod
    def of(cls, result: CheckResult) -> "CheckOutcome":
        inputs = result.run.inputs if result.run else Inputs()
        found = result.verdict, result.expected, result.happened, result.reason, result.hint, result.is_skipped
        shown_by = list(result.entries), list(inputs.entries), inputs.seed
        return cls(result.requirement, result.text, *found, *shown_by, len(result.failed_runs), result.run_count)

    @property
    def inputs(self) -> Inputs:
        """Given to the program that `unpacking.target_of` opens, these take the same path again."""
        return Inputs(tuple(self.all_entries), seed=self.seed)


class Standard(StrEnum):
    INDENTATION = "indentation"
    DRAWING = "drawing"


@dataclass
class StandardFault:
    """A fault of presentation, and not of logic."""

    standard: Standard
    text: str  # such as "line 7 is inside the While on line 6, but is not indented further"
    needs_eyes: bool = False  # it is evidence for a person to confirm


@dataclass
class FormResult:
    form: Form
    presence: Presence
    is_required: bool = True
    file: str = ""  # its name; nothing if it is missing, or no one file is known to be it
    key: str = ""
    heading: int = 0  # the part of the file that was taken, if it has headings for several
    reason: str = ""  # why it needs eyes, as a clause: "part1.jpg is a drawing or a picture"
    results: list[CheckOutcome] = field(default_factory=list)  # one that needs eyes may have some, which are in doubt
    standard_faults: list[StandardFault] = field(default_factory=list)
    fingerprint: Fingerprint | None = None  # if its steps could be read

    def name_in(self, program: CourseProgram) -> str:
        """Where the student has the choice, one that was not found may be either."""
        return "program" if not self.results and self.form in alternative_forms(program) else self.form

    @property
    def faults(self) -> list[CheckOutcome]:
        return [result for result in self.results if result.verdict is Verdict.NOT_MET]


@dataclass
class PartResult:
    """The first four are of the form that gives its logic %: the worst of those required, or else any other."""

    status: PartStatus
    file: str = ""
    results: list[CheckOutcome] = field(default_factory=list)
    is_in_doubt: bool = False  # another file for the part came out differently
    forms: list[FormResult] = field(default_factory=list)  # each that is required, and any other that was checked
    disagreement: str = ""  # a sentence on how its forms differ, if they do

    def count(self, verdict: Verdict) -> int:
        return sum(result.verdict is verdict for result in self.results)

    @property
    def faults(self) -> list[CheckOutcome]:
        return [result for result in self.results if result.verdict is Verdict.NOT_MET]

    @property
    def why_not_checked(self) -> str:
        return next((result.reason for result in self.results if result.verdict is Verdict.NOT_CHECKED), "")

    @property
    def mark(self) -> float | None:
        """The percentage of its checks that it meets, if every one could be made."""
        if self.status is PartStatus.MISSING:
            return 0
        if self.is_in_doubt or not self.results or self.count(Verdict.NOT_CHECKED):
            return None
        return 100 * self.count(Verdict.MET) / len(self.results)


@dataclass
class StudentResult:
    parts: list[PartResult]
    unchecked: list[Unchecked] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # the student reads them too, and after the mark is given
    files: list[HandedFile] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    doubted_sections: list[int] = field(default_factory=list)  # reports of faults that may be none, by position

    @property
    def is_whole(self) -> bool:
        """Every form of every part was found, and checked."""
        return all(part.results and all(form.results for form in part.forms) for part in self.parts)

    @property
    def mark(self) -> float | None:
        marks = [part.mark for part in self.parts if part.mark is not None]
        return sum(marks) / len(marks) if len(marks) == len(self.parts) else None


class MarkRow(NamedTuple):
    student: str
    name: str
    is_late: bool
    attempts: int
    comments: list[str]
    page: str  # the feedback page, from the folder of results
    result: StudentResult

    @property
    def who(self) -> str:
        return f"{self.name} ({self.student})" if self.name and self.name != self.student else self.student


def shown_mark(mark: float | None) -> str:
    return "" if mark is None else as_number(rounded(mark, 0))
