"""What reading a program has to tell its author."""

from typing import NamedTuple

from flowdeck.algorithm.errors import Ambiguity, FlowdeckError, Place

UNSURE, NOTE = "unsure:", "note:"  # how a mark starts; a chart that is unsure is not run
TWO_READINGS = "two readings"


class Readings(NamedTuple):
    """Two things that a line could mean, and the shortest way to choose."""

    message: str
    hint: str
    textbook_takes: str = ""  # a warning in its place, for a notation that has a rule


class Findings:
    def __init__(self) -> None:
        self.problems: list[FlowdeckError] = []  # with any of these, the program is not run
        self.warnings: list[FlowdeckError] = []
        self.marks: dict[int, str] = {}  # what the chart says beside a line's symbol, where it may be wrong
        self.blocks_are_clear = True
        self.can_be_charted = True
        self.has_every_step = True  # and none was left out, or is past the End

    def problem(self, message: str, at: Place | None, hint: str = "") -> None:
        self.problems.append(FlowdeckError(message, at, hint))

    def unclear(self, message: str, at: Place | None, hint: str = "") -> None:
        self.blocks_are_clear = self.can_be_charted = False
        self.problem(message, at, hint)

    def ambiguous(self, message: str, at: Place, hint: str, mark: str = TWO_READINGS) -> None:
        self.problems.append(Ambiguity(message, at, hint))
        self.marks[at.line] = f"{UNSURE} {mark}"

    def warn(self, message: str, at: Place | None, mark: str = "") -> None:
        self.warnings.append(FlowdeckError(message, at))
        if mark and at:
            self.marks.setdefault(at.line, f"{NOTE} {mark}")
