"""A keyboard and screen for a scripted run, and the record that it leaves."""

import io
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.algorithm.values import Halt

FAILED, WAITING = "(stopped with an error)", "(waiting for input)"


class Run(NamedTuple):
    entries: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    seed: int = 0
    expect: tuple[str, ...] | None = None
    files: Mapping[str, bytes] = {}  # that exist when it starts
    input_ends: bool = False  # whether the first read after the last entry gives an EOFError


class Transcript(NamedTuple):
    """`text` has each entry after its prompt, so that reading at the wrong moment shows too."""

    text: str
    output: str
    typed: list[tuple[int, str]]  # each entry, after how much of the output
    error: str = ""
    hit_limit: bool = False  # then `error` says which
    files: Mapping[str, bytes] | None = None  # that exist at the end, if that is known

    @property
    def entries_used(self) -> int:
        return len(self.typed)

    @property
    def is_waiting(self) -> bool:
        return self.text.endswith(WAITING)

    def matches(self, other: "Transcript") -> bool:
        """A program that is still waiting may not have finished its files, so there they don't count."""
        if self.files is None or other.files is None or self.is_waiting:
            return self.text == other.text
        return self.text == other.text and self.files == other.files


class OutOfEntries(BaseException):
    """Ends a run that wants more input. No Catch in pseudocode catches it."""


class Console(io.StringIO):
    def __init__(self, entries: Iterable[str], input_ends: bool = False) -> None:
        super().__init__()
        self._entries = iter(entries)
        self._input_ends = input_ends
        self._typed: list[tuple[int, str]] = []

    def next_entry(self) -> str:
        entry = next(self._entries, None)
        if entry is not None:
            self._typed.append((self.tell(), entry))
            return entry
        if self._input_ends:
            self._input_ends = False
            raise EOFError("EOF when reading a line")
        raise OutOfEntries

    def ask(self, *prompt: object) -> str:
        """Display ends its line, and that is the one difference allowed; so end the prompt's line here."""
        self.write("".join(f"{words}\n" for words in prompt))
        return self.next_entry()

    def record(self, run: Callable[[], int | str]) -> Transcript:
        try:
            status = run()
        except OutOfEntries:
            return self.transcript(WAITING)
        except FlowdeckError as failure:
            hit_limit = isinstance(failure.__context__, Halt | MemoryError)
            return self.transcript(FAILED)._replace(error=str(failure), hit_limit=hit_limit)
        return self.transcript(f"(stopped: {status})" if status else "")

    def transcript(self, ending: str) -> Transcript:
        output = self.getvalue()
        pieces, start = [], 0
        for position, entry in self._typed:
            pieces += [output[start:position], f"> {entry}\n"]
            start = position
        return Transcript("".join([*pieces, output[start:], ending]), output, self._typed)
