"""Runs a program in any of its three forms on scripted entries, and gives what it did."""

import builtins
from contextlib import redirect_stdout
from pathlib import Path

from flowdeck.algorithm.text_files import Disk
from flowdeck.languages.python.cpython import run_python
from flowdeck.runner.console import Console, Inputs, Run
from flowdeck.runner.coverage import Coverage
from flowdeck.runner.machine import MAX_STEPS, Machine
from flowdeck.runner.runnable import Runnable


def of_python(script: Path, inputs: Inputs) -> Run:
    """In this process and with no limits, so only for the course's own programs. Others go to `child_python`."""
    console, original = Console(inputs.entries, inputs.input_ends), builtins.input
    builtins.input = console.ask
    try:
        with redirect_stdout(console):
            return console.record(lambda: run_python(script, inputs.options, inputs.seed))
    finally:
        builtins.input = original


def of_runnable(
    runnable: Runnable,
    inputs: Inputs,
    coverage: Coverage | None = None,
    max_steps: int = MAX_STEPS,
    console: Console | None = None,
) -> Run:
    """A `console` of the caller's own may choose each entry as it is asked for."""
    keyboard = console or Console(inputs.entries, inputs.input_ends)
    disk = Disk(inputs.files) if inputs.files else None
    machine = Machine(keyboard.next_entry, keyboard.write, inputs.seed, max_steps, disk=disk)
    if coverage:
        coverage.watch(machine)
    run = keyboard.record(lambda: runnable.run(machine, inputs.options))
    machine.disconnect()
    again = inputs._replace(entries=tuple(keyboard.all_typed))
    return run._replace(files=machine.files(), inputs=again, coverage=coverage or Coverage())
