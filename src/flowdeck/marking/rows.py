"""What marking finds for one student."""

from collections.abc import Set
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from flowdeck.checking.results import CheckResult, Verdict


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


class Unchecked(NamedTuple):
    file: str
    trouble: Trouble
    reason: str
    parts: Set[int] = frozenset()  # that it could hold


@dataclass
class PartResult:
    status: PartStatus
    file: str = ""
    results: list[CheckResult] = field(default_factory=list)
    is_in_doubt: bool = False  # another file for the part came out differently

    def count(self, verdict: Verdict) -> int:
        return sum(result.verdict is verdict for result in self.results)

    @property
    def faults(self) -> list[CheckResult]:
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
    notes: list[str] = field(default_factory=list)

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
    return "" if mark is None else f"{mark:.0f}"
