"""How an assignment is marked: as levels, or as points for checks."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from flowdeck.algorithm.behaviours import round_half_up
from flowdeck.course.schema import Mistake, require_among

ALL_CHECKS = "all"


class Fault(StrEnum):
    """The kinds that marking tells apart, as a rubric names them."""

    NOTHING = "nothing handed in"
    MISSING = "missing file"
    BROKEN = "broken program"
    OFF_STANDARD = "off standard"
    LOGIC = "logic error"


@dataclass
class Level:
    mark: int | float
    text: str
    when: list[Fault] = field(default_factory=list)


@dataclass
class Criterion:
    points: int | float
    text: str
    checks: list[str] = field(default_factory=list)  # ids of checks or of requirements
    programs: list[str] = field(default_factory=list)
    unless: list[Fault] = field(default_factory=list)


@dataclass
class Rubric:
    """It has either levels or points."""

    levels: list[Level] = field(default_factory=list)
    points: list[Criterion] = field(default_factory=list)
    by_eye: list[str] | None = None  # the requirements that a person must judge; by default, those with no check

    @property
    def top(self) -> float:
        return self.best_first[0].mark if self.levels else rounded(sum(row.points for row in self.points))

    @property
    def best_first(self) -> list[Level]:
        return sorted(self.levels, key=lambda level: -level.mark)

    def text_of(self, mark: float) -> str:
        """What the level with that mark says, if there is one."""
        return next((level.text for level in self.levels if level.mark == mark), "")


DEFAULT_RUBRIC = Rubric(
    [
        Level(5, "Complete and correct"),
        Level(4, "A logic error", [Fault.LOGIC]),
        Level(3, "Off standard, as with bad indentation or wrong shapes", [Fault.OFF_STANDARD]),
        Level(2, "A program that doesn't run, or gets nothing right", [Fault.BROKEN]),
        Level(1, "A part or a file missing", [Fault.MISSING]),
        Level(0, "Nothing handed in", [Fault.NOTHING]),
    ]
)
DEFAULT_IS_USED = "The assignment has no rubric, so marks are proposed on flowdeck's own scale of 0 to 5."


def rounded(mark: float, places: int = 2) -> float:
    """A half goes up, even if a sum of floats left it a hair short."""
    return float(round_half_up(round(mark, 9), places))


def as_number(mark: float) -> str:
    """4, 4.5 or 4.33."""
    return f"{rounded(mark):.2f}".rstrip("0").rstrip(".")


def validate_rubric(rubric: Rubric, programs: Sequence[str], requirements: Sequence[str]) -> None:
    """Raises the first mistake that the types alone don't show."""
    if bool(rubric.levels) == bool(rubric.points):
        raise Mistake("rubric", "needs either `levels` or `points`, and not both")
    require_among(rubric.by_eye or [], requirements, "rubric.by_eye", "one of the requirements")
    if len(rubric.levels) == 1:
        raise Mistake("rubric.levels", "needs at least two levels")
    for count, level in enumerate(rubric.levels, 1):
        key, earlier = f"rubric.levels[{count}]", rubric.levels[: count - 1]
        if not 0 <= level.mark < 1e6:
            raise Mistake(f"{key}.mark", "should be 0 or more")
        if any(other.mark == level.mark for other in earlier):
            raise Mistake(f"{key}.mark", f"is {level.mark}, as an earlier level's is")
        for fault in level.when:
            if any(fault in other.when for other in earlier):
                raise Mistake(f"{key}.when", f"has `{fault}`, as an earlier level does")
    for count, row in enumerate(rubric.points, 1):
        key = f"rubric.points[{count}]"
        if not 0 < row.points < 1e6:
            raise Mistake(f"{key}.points", "should be more than 0")
        require_among(row.programs, programs, f"{key}.programs", "one of the programs")
