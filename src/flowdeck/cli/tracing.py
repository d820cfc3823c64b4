"""The command that shows a run's trace table."""

import sys
from typing import Any

import click

from flowdeck.cli.console import read_line
from flowdeck.cli.options import choice, find_to_run
from flowdeck.cli.running import PASSES_OPTIONS_ON, files_in_memory, running_options
from flowdeck.languages.registry import CHARTS
from flowdeck.runner import trace_table
from flowdeck.runner.source_trace import line_names, table_by_source, without_added_variables
from flowdeck.runner.student_table import student_table
from flowdeck.runner.trace import MAX_TRACE_STEPS, Row, Tracer, as_records
from flowdeck.target import Target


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
    program = find_to_run(target, arguments, files.pop("notation"), files.pop("strict"), files.pop("part"))
    charts = program.laid_out_charts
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
    if program.language is CHARTS:
        trace_table.print_student_table(student_table(steps), kind)
    else:
        trace_table.print_student_table(table_by_source(steps, program.charts, program.draft.origins), kind)


def _show_steps(steps: list[Row], program: Target, kind: str) -> None:
    python_lines = program.counterparts
    if kind == "table":
        shown = without_added_variables(steps, program.charts) if program.language.is_translated else steps
        trace_table.print_table(as_records(shown, python_lines), line_names(python_lines))
    else:
        records = as_records(steps, python_lines)
        sys.stdout.write(trace_table.as_csv(records) if kind == "csv" else trace_table.as_json(records))
