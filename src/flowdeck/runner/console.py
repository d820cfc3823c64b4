"""A keyboard and screen for a scripted run, and the record that it leaves."""

import io
import re
from collections.abc import Callable, Iterable, Mapping
from enum import IntEnum, auto
from typing import NamedTuple

from flowdeck.algorithm.errors import FlowdeckError, Place
from flowdeck.algorithm.values import Halt, Undecided
from flowdeck.runner.coverage import Coverage
from flowdeck.runner.failures import ReachedEnglish
from flowdeck.runner.machine import OutOfSteps
from flowdeck.runner.repetition import EndlessLoop

FAILED, WAITING = "(stopped with an error)", "(waiting for input)"
LONGEST_SCREEN = 20_000  # characters; of more, only the start is kept
NOT_A_NUMBER = re.compile("invalid literal for int|could not convert string")  # Python's own words


class Inputs(NamedTuple):
    """All that a run is given."""

    entries: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    seed: int = 0
    expect: tuple[str, ...] | None = None
    files: Mapping[str, bytes] = {}  # that exist when it starts
    input_ends: bool = False  # whether the first read after the last entry gives an EOFError


class Failure(IntEnum):
    ERROR = auto()
    NOT_A_NUMBER = auto()
    INPUT_ENDED = auto()
    PLAIN_ENGLISH = auto()  # from here on, it was we who stopped it
    TWO_READINGS = auto()
    ENDLESS_LOOP = auto()
    OUT_OF_STEPS = auto()
    LIMIT_REACHED = auto()


CAUSES = {
    EOFError: Failure.INPUT_ENDED,
    ReachedEnglish: Failure.PLAIN_ENGLISH,
    Undecided: Failure.TWO_READINGS,
    EndlessLoop: Failure.ENDLESS_LOOP,
    OutOfSteps: Failure.OUT_OF_STEPS,
    Halt: Failure.LIMIT_REACHED,
    MemoryError: Failure.LIMIT_REACHED,
}


class Run(NamedTuple):
    """What a program did."""

    output: str = ""
    typed: list[tuple[int, str]] = []  # each entry, after how much of the output
    status: int | str = 0  # that it ended with
    is_waiting: bool = False
    failure: Failure | None = None
    message: str = ""  # of the failure
    at: Place | None = None
    files: Mapping[str, bytes] | None = None  # that exist at the end, if that is known
    inputs: Inputs = Inputs()  # that make it happen again, if our own runner ran it
    coverage: Coverage = Coverage()
    unread: int = 0  # how many of a check's entries it never asked for

    @property
    def entries(self) -> tuple[str, ...]:
        return tuple([entry for _, entry in self.typed])

    @property
    def screens(self) -> list[str]:
        """What was printed before the first entry, and after each."""
        screens = self._whole_screens()
        return screens if len(self.output) <= LONGEST_SCREEN else [screen[:LONGEST_SCREEN] for screen in screens]

    @property
    def last_screen(self) -> str:
        start = self.typed[-1][0] if self.typed else 0
        return self.output[start : start + LONGEST_SCREEN]

    def _whole_screens(self) -> list[str]:
        output, screens, start = self.output, [], 0
        for end, _ in self.typed:
            screens.append(output[start:end])
            start = end
        screens.append(output[start:])
        return screens

    @property
    def turns(self) -> tuple[list[tuple[str, str]], str]:
        """What was printed before each entry, with the entry; and what was printed after them all."""
        *screens, rest = self._whole_screens()
        return list(zip(screens, self.entries, strict=True)), rest

    @property
    def text(self) -> str:
        """With each entry after its prompt, so that reading at the wrong moment shows too."""
        ending = FAILED if self.failure else WAITING if self.is_waiting else self.status and f"(stopped: {self.status})"
        after = [*(f"> {entry}\n" for entry in self.entries), ending or ""]
        return "".join(screen + words for screen, words in zip(self._whole_screens(), after, strict=True))

    @property
    def error(self) -> str:
        return f"{self.at}: {self.message}" if self.at else self.message

    @property
    def hit_limit(self) -> bool:
        return self.failure is not None and self.failure >= Failure.PLAIN_ENGLISH

    @property
    def is_finished(self) -> bool:
        return not self.failure and not self.is_waiting

    def matches(self, other: "Run") -> bool:
        """A program that is still waiting may not have finished its files, so there they don't count."""
        if self.files is None or other.files is None or self.is_waiting:
            return self.text == other.text
        return self.text == other.text and self.files == other.files

    def stopped(self, reason: str) -> "Run":
        return self._replace(failure=Failure.LIMIT_REACHED, message=reason, at=None)


class OutOfEntries(BaseException):
    """Ends a run that wants more input. No Catch in pseudocode catches it."""


class Console(io.StringIO):
    def __init__(self, entries: Iterable[str], input_ends: bool = False) -> None:
        super().__init__()
        self._entries = iter(entries)
        self._input_ends = input_ends
        self._typed: list[tuple[int, str]] = []
        self.all_typed: list[str] = []  # with any that a subclass gives unasked

    def next_entry(self) -> str:
        return self.take(next(self._entries, None))

    def take(self, entry: str | None) -> str:
        """None stands for the end of the entries."""
        if entry is not None:
            self._typed.append((self.tell(), entry))
            self.all_typed.append(entry)
            return entry
        if self._input_ends:
            self._input_ends = False
            raise EOFError("EOF when reading a line")
        raise OutOfEntries

    def ask(self, *prompt: object) -> str:
        """Display ends its line, and that is the one difference allowed; so end the prompt's line here."""
        self.write("".join(f"{words}\n" for words in prompt))
        return self.next_entry()

    def record(self, carry_out: Callable[[], int | str]) -> Run:
        try:
            status = carry_out()
        except OutOfEntries as stop:
            stop.__traceback__ = None  # whose frames hold it in turn, and would keep every caller's values alive
            return self.so_far(is_waiting=True)
        except FlowdeckError as error:
            if error.__context__:
                error.__context__.__traceback__ = None
            return self.so_far()._replace(failure=_failure_of(error.__context__), message=error.message, at=error.place)
        return Run(self.getvalue(), self._typed, status)

    def so_far(self, is_waiting: bool = False) -> Run:
        return Run(self.getvalue(), self._typed, is_waiting=is_waiting)


def _failure_of(cause: BaseException | None) -> Failure:
    if type(cause) is ValueError and NOT_A_NUMBER.match(str(cause)):
        return Failure.NOT_A_NUMBER
    return next((failure for kind, failure in CAUSES.items() if isinstance(cause, kind)), Failure.ERROR)
