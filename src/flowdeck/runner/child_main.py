"""What the process that `child_python` starts does: it reads a request, runs the program, and writes an answer."""

import builtins
import json
import os
import signal
import sys
import time
from contextlib import redirect_stdout, suppress
from pathlib import Path
from typing import NoReturn

from flowdeck.languages.python.cpython import run_python
from flowdeck.runner.child_python import Limits
from flowdeck.runner.console import Console, Inputs, OutOfEntries, Run


class _LimitedConsole(Console):
    """Ends the process where another console would raise an error, which a bare `except:` could catch."""

    def __init__(self, inputs: Inputs, most_output: int, answer: Path) -> None:
        super().__init__(inputs.entries, inputs.input_ends)
        self._most_output = most_output
        self._answer = answer

    def write(self, text: str) -> int:
        if self.tell() + len(text) > self._most_output:
            self._end_now(self.so_far().stopped(f"it printed more than {self._most_output:,} characters"))
        return super().write(text)

    def next_entry(self) -> str:
        try:
            return super().next_entry()
        except OutOfEntries:
            self._end_now(self.so_far(is_waiting=True))

    def send(self, run: Run) -> None:
        self._answer.write_text(json.dumps(run[: Run._fields.index("files")]), "utf-8")

    def _end_now(self, run: Run) -> NoReturn:
        self.send(run)
        os._exit(0)


def _impose(limits: Limits) -> None:
    if sys.platform == "win32":
        return
    import resource

    signal.signal(signal.SIGXFSZ, signal.SIG_DFL)  # Python would make it an error that the program can catch
    wanted = {
        resource.RLIMIT_CPU: limits.seconds,
        resource.RLIMIT_AS: limits.memory,
        resource.RLIMIT_FSIZE: limits.file_bytes,
        resource.RLIMIT_CORE: 0,
    }
    for kind, most in wanted.items():
        with suppress(ValueError, OSError):  # the system has a lower limit already, or doesn't have this kind
            resource.setrlimit(kind, (most, resource.getrlimit(kind)[1]))


def main(request: Path, answer: Path) -> None:
    wanted = json.loads(request.read_text("utf-8"))
    inputs, limits = Inputs(*wanted["inputs"]), Limits(*wanted["limits"])
    console = _LimitedConsole(inputs, limits.output, answer)
    builtins.input = console.ask
    real_sleep = time.sleep
    time.sleep = lambda seconds: real_sleep(min(seconds, 0))  # type: ignore[type-var]  # no pause, but its errors
    _impose(limits)
    with redirect_stdout(console):
        run = console.record(lambda: run_python(Path(wanted["script"]), inputs.options, inputs.seed))
    if run.hit_limit:
        run = run.stopped(f"it needed more than {limits.memory // 1_000_000:,} MB of memory")
    console.send(run)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
