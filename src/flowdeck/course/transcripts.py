"""Runs a program in any of its three forms on scripted entries, and gives what it printed."""

import builtins
import io
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout
from pathlib import Path
from typing import NamedTuple

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.runner.cpython import run_python
from flowdeck.runner.machine import MAX_STEPS, Machine, Watcher
from flowdeck.runner.runnable import Runnable

FAILED, WAITING = "(stopped with an error)", "(waiting for input)"


class Run(NamedTuple):
    entries: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    seed: int = 0
    expect: tuple[str, ...] | None = None


class Transcript(NamedTuple):
    """`text` has each entry after its prompt, so that reading at the wrong moment shows too."""

    text: str
    output: str
    typed: list[tuple[int, str]]  # each entry, after how much of the output
    error: str = ""

    @property
    def entries_used(self) -> int:
        return len(self.typed)


class OutOfEntries(BaseException):
    """Ends a run in the same way in every form, since no program can catch it."""


class _Console(io.StringIO):
    def __init__(self, entries: Iterable[str]) -> None:
        super().__init__()
        self.entries = iter(entries)
        self.typed: list[tuple[int, str]] = []

    def next_entry(self) -> str:
        entry = next(self.entries, None)
        if entry is None:
            raise OutOfEntries
        self.typed.append((self.tell(), entry))
        return entry

    def ask(self, *prompt: object) -> str:
        """Display ends its line, and that is the one difference allowed; so end the prompt's line here."""
        self.write("".join(f"{words}\n" for words in prompt))
        return self.next_entry()

    def record(self, run: Callable[[], int | str]) -> Transcript:
        ending = error = ""
        try:
            status = run()
            ending = f"(stopped: {status})" if status else ""
        except OutOfEntries:
            ending = WAITING
        except FlowdeckError as failure:
            ending, error = FAILED, str(failure)
        text = output = self.getvalue()
        for position, entry in reversed(self.typed):
            text = f"{text[:position]}> {entry}\n{text[position:]}"
        return Transcript(text + ending, output, self.typed, error)


def of_python(script: Path, run: Run) -> Transcript:
    console, original = _Console(run.entries), builtins.input
    builtins.input = console.ask
    try:
        with redirect_stdout(console):
            return console.record(lambda: run_python(script, run.options, run.seed))
    finally:
        builtins.input = original


def of_runnable(runnable: Runnable, run: Run, watcher: Watcher | None = None, max_steps: int = MAX_STEPS) -> Transcript:
    console = _Console(run.entries)
    machine = Machine(console.next_entry, console.write, run.seed, max_steps)
    machine.watcher = watcher
    return console.record(lambda: runnable.run(machine, run.options))
