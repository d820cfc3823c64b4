"""Runs a program in any of its three forms on scripted entries, and gives what it printed."""

import builtins
from contextlib import redirect_stdout
from pathlib import Path

from flowdeck.algorithm.text_files import Disk
from flowdeck.languages.python.cpython import run_python
from flowdeck.runner.console import Console
from flowdeck.runner.console import Run as Run
from flowdeck.runner.console import Transcript as Transcript
from flowdeck.runner.machine import MAX_STEPS, Machine, Watcher
from flowdeck.runner.runnable import Runnable


def of_python(script: Path, run: Run) -> Transcript:
    """In this process and with no limits, so only for the course's own programs. Others go to `child_python`."""
    console, original = Console(run.entries, run.input_ends), builtins.input
    builtins.input = console.ask
    try:
        with redirect_stdout(console):
            return console.record(lambda: run_python(script, run.options, run.seed))
    finally:
        builtins.input = original


def of_runnable(runnable: Runnable, run: Run, watcher: Watcher | None = None, max_steps: int = MAX_STEPS) -> Transcript:
    console = Console(run.entries, run.input_ends)
    machine = Machine(console.next_entry, console.write, run.seed, max_steps, disk=Disk(run.files))
    machine.watcher = watcher
    transcript = console.record(lambda: runnable.run(machine, run.options))
    return transcript._replace(files=machine.disk.contents())
