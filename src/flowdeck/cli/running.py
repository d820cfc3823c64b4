"""The commands that run a program."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from flowdeck.cli.console import read_line, say_how_it_was_read, warn
from flowdeck.cli.options import choice, find, options, reading_options, with_file_option
from flowdeck.cli.saving import save
from flowdeck.languages.registry import CHARTS, PYTHON

if TYPE_CHECKING:
    from flowdeck.algorithm.text_files import Disk
    from flowdeck.runner.trace import Row
    from flowdeck.target import Target


PASSES_OPTIONS_ON = {"ignore_unknown_options": True}
running_options = options(
    click.argument("target"),
    click.argument("arguments", nargs=-1, type=click.UNPROCESSED, metavar="[PROGRAM'S OPTIONS]"),
    click.option("--seed", type=int, help="The same seed gives the same random numbers."),
    click.option("--max-steps", type=click.IntRange(min=1), help="Let pseudocode or charts run for this many steps."),
    reading_options,
    with_file_option,
    click.option(
        "--save-files",
        type=click.Path(path_type=Path),
        metavar="DIR",
        help="Save there the files that pseudocode or charts wrote.",
    ),
)


@contextmanager
def files_in_memory(program: Target, handed_in: tuple[Path, ...], save_files: Path | None) -> Iterator[Disk]:
    """The files of a run. What it wrote is saved even if it then failed."""
    from flowdeck.algorithm.text_files import Disk
    from flowdeck.intake.texts import copies_of

    disk = Disk(copies_of(handed_in))
    try:
        yield disk
    finally:
        sys.stdout.flush()
        for name in sorted(filter(os.path.isfile, disk.missed - disk.contents().keys())):
            warn(f"the program looked for {name}, and has only the files given with --with-file")
        if save_files:
            save(save_files, disk.written(), program.path.resolve())
        elif disk.written() and sys.stderr.isatty():
            click.echo(f"To keep what it wrote to {min(disk.written())!r}, add --save-files DIR.", err=True)


@click.command(context_settings=PASSES_OPTIONS_ON)
@running_options
@click.option("--as", "form", type=click.Choice(["python", "pseudocode", "flowchart"]), help="The form to run.")
def run(
    target: str, arguments: tuple[str, ...], seed: int | None, max_steps: int | None, form: str | None, **files: Any
) -> None:
    """Run a program as Python, as pseudocode or as flowcharts."""
    from flowdeck.runner.machine import MAX_STEPS, Machine

    program = find(target, files.pop("notation"), files.pop("strict"))
    program.check_options(arguments)
    say_how_it_was_read(program)
    form = form or program.language.name
    if form == PYTHON.name:
        from flowdeck.languages.python.cpython import run_python

        if any(files.values()):
            warn("Python uses the real files, so --with-file and --save-files apply only with --as")
        if max_steps:
            warn("--max-steps doesn't apply to Python, which runs with no limit; add --as pseudocode to have one")
        status = run_python(program.script, arguments, seed)
    else:
        runnable = program.runnable(form)
        with files_in_memory(program, **files) as disk:
            machine = Machine(read_line, sys.stdout.write, seed, max_steps or MAX_STEPS, disk=disk)
            status = runnable.run(machine, arguments)
    sys.stdout.flush()
    sys.exit(status)


@click.command(context_settings=PASSES_OPTIONS_ON)
@running_options
@choice("--format", "kind", "table csv json", "How to show the table.")
@click.option("--student", is_flag=True, help="The table that a student would write, with a column per variable.")
def trace(
    target: str,
    arguments: tuple[str, ...],
    seed: int | None,
    max_steps: int | None,
    kind: str,
    student: bool,
    **files: Any,
) -> None:
    """Run a program and show its trace table."""
    from flowdeck.runner.trace import MAX_TRACE_STEPS, Tracer

    program = find(target, files.pop("notation"), files.pop("strict"))
    program.check_options(arguments)
    say_how_it_was_read(program)
    charts = program.as_laid_out_charts()
    charts.options(arguments)
    with files_in_memory(program, **files) as disk:
        tracer = Tracer(read_line, seed, max_steps or MAX_TRACE_STEPS, disk, charts.counts_from_zero)
        if sys.stdin and sys.stdin.isatty():
            tracer.echo = sys.stderr.write
        try:
            charts.run(tracer.machine, arguments)
        finally:  # the steps that led to an error are the ones most worth seeing
            (_show_student_table if student else _show_steps)(tracer.rows, program, kind)


def _show_student_table(steps: list[Row], program: Target, kind: str) -> None:
    from flowdeck.runner.source_trace import table_by_source
    from flowdeck.runner.student_table import student_table
    from flowdeck.runner.trace_table import print_student_table

    if program.language is CHARTS:
        print_student_table(student_table(steps), kind)
    else:
        print_student_table(table_by_source(steps, program.charts, program.listing.origins), kind)


def _show_steps(steps: list[Row], program: Target, kind: str) -> None:
    from flowdeck.runner import trace_table
    from flowdeck.runner.source_trace import line_names, without_added_variables
    from flowdeck.runner.trace import as_records

    python_lines = program.counterparts
    if kind == "table":
        shown = without_added_variables(steps, program.charts) if program.language.is_translated else steps
        trace_table.print_table(as_records(shown, python_lines), line_names(python_lines))
    else:
        records = as_records(steps, python_lines)
        sys.stdout.write(trace_table.as_csv(records) if kind == "csv" else trace_table.as_json(records))
