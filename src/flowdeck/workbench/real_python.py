"""Runs a program as the Python that it is, when the user asks. A browser has no child process to put it in.

The page gives this a worker of its own, which has no origin, and so none of the site's storage.
"""

import builtins
import io
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, chdir, contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from types import CodeType

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.course.answers import PythonRunner
from flowdeck.files import files_in
from flowdeck.intake.texts import Files
from flowdeck.languages.python import cpython
from flowdeck.runner.child_python import Limits
from flowdeck.runner.console import Console, Inputs, OutOfEntries, Run
from flowdeck.runner.machine import OUT_OF_TIME
from flowdeck.workbench.programs import Json, data_of
from flowdeck.workbench.running import run_result

LIMITS = Limits(seconds=30)  # for a run that the user is watching, and can stop
CHECK_LIMITS = Limits(seconds=4)
MONITOR = 4  # a number of sys.monitoring's that no standard tool has


class _GuardedConsole(Console):
    """Once it has an ending, every further line of the program raises, so that no bare `except:` can carry on."""

    def __init__(self, inputs: Inputs, limits: Limits) -> None:
        super().__init__(inputs.entries, inputs.input_ends)
        self.ending: Run | None = None
        self._limits = limits
        self._deadline = time.monotonic() + limits.seconds

    def write(self, text: str) -> int:
        if self.tell() + len(text) > self._limits.output:
            self._stop(f"it printed more than {self._limits.output:,} characters")
        return super().write(text)

    def next_entry(self) -> str:
        try:
            return super().next_entry()
        except OutOfEntries:
            self.ending = self.ending or self.so_far(is_waiting=True)
            raise

    def _stop(self, reason: str) -> None:
        self.ending = self.ending or self.so_far().stopped(reason)
        raise OutOfEntries

    def watch(self) -> None:
        if self.ending:
            raise OutOfEntries
        if time.monotonic() > self._deadline:
            self._stop(f"it was still running after {self._limits.seconds} s")


class _StandardInput(io.TextIOBase):
    """For a program that reads sys.stdin itself."""

    def __init__(self, console: Console) -> None:
        self._console = console

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]  # typeshed's base gives bytes
        return f"{self._console.next_entry()}\n"

    def read(self, size: int | None = -1, /) -> str:
        return "".join(iter(self.readline, ""))


@contextmanager
def _watching(console: _GuardedConsole, folder: Path) -> Iterator[None]:
    """Unlike a trace function, a monitor stays on after it has raised."""
    if sys.version_info < (3, 12):
        raise FlowdeckError("this needs the workbench's own Python")
    else:
        monitoring = sys.monitoring

        def on_event(code: CodeType, *where: int) -> object:
            if not code.co_filename.startswith(str(folder)):
                return monitoring.DISABLE
            console.watch()
            return None

        monitoring.use_tool_id(MONITOR, "flowdeck")
        for event in (monitoring.events.LINE, monitoring.events.JUMP):
            monitoring.register_callback(MONITOR, event, on_event)
        monitoring.set_events(MONITOR, monitoring.events.LINE | monitoring.events.JUMP)
        try:
            yield
        finally:
            monitoring.set_events(MONITOR, 0)
            monitoring.free_tool_id(MONITOR)


@contextmanager
def _replacing(owner: object, name: str, value: object) -> Iterator[None]:
    before = getattr(owner, name)
    setattr(owner, name, value)
    try:
        yield
    finally:
        setattr(owner, name, before)


def _carry_out(script: Path, folder: Path, inputs: Inputs, limits: Limits) -> tuple[Run, FlowdeckError | None]:
    console, failures = _GuardedConsole(inputs, limits), []
    real_sleep = time.sleep

    def start() -> int | str:
        try:
            status = cpython.run_python(script, inputs.options, inputs.seed)
        except FlowdeckError as error:
            failures.append(error)
            raise
        console.write(f"{status}\n" if isinstance(status, str) else "")
        return status

    with ExitStack() as stack:
        stack.enter_context(_replacing(builtins, "input", console.ask))
        stack.enter_context(_replacing(sys, "stdin", _StandardInput(console)))
        stack.enter_context(_replacing(time, "sleep", lambda seconds: real_sleep(min(seconds, 0))))
        stack.enter_context(redirect_stdout(console))
        stack.enter_context(redirect_stderr(console))
        stack.enter_context(_watching(console, folder))
        run = console.record(start)
    return (console.ending, None) if console.ending else (run, failures[0] if failures else None)


def run_python(program: Json, settings: Json) -> Json:
    given = data_of(program)
    inputs = Inputs(tuple(settings["entries"]), tuple(settings.get("options", ())), settings["seed"])
    started = time.monotonic()
    with Files(given).on_disk() as folder, chdir(folder):
        run, error = _carry_out(folder / program["main"], folder, inputs, LIMITS)
        contents = {name: path.read_bytes() for name, path in files_in(folder).items()}
        written = {name: data for name, data in contents.items() if data != given.get(name)}
        if run.hit_limit:
            is_late = time.monotonic() - started > LIMITS.seconds
            hint = OUT_OF_TIME if is_late else "Look for a loop that never ends."
            error = error or FlowdeckError(run.error, hint=hint)
            return run_result("stopped", run, error, written)
        state = "failed" if error else "waiting" if run.is_waiting else "finished"
        return run_result(state, run, error, written)


class WorkerRunner(PythonRunner):
    def carry_out(self, inputs: Inputs) -> Run:
        """As in a child process, each run starts in an empty folder."""
        with self.files.on_disk() as home, Files({}).on_disk() as empty, chdir(empty):
            return _carry_out(home / self.script, home, inputs, CHECK_LIMITS)[0]
