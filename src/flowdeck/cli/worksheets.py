"""The command that makes a worksheet and its key."""

import sys
from pathlib import Path
from typing import Any

import click

from flowdeck.algorithm.text_files import Disk
from flowdeck.cli import given_input, options
from flowdeck.cli.console import read_line, save_and_list, warn
from flowdeck.cli.running import PASSES_OPTIONS_ON
from flowdeck.course import catalog
from flowdeck.documents.handout_pdf import page_count
from flowdeck.documents.heading import Heading
from flowdeck.intake.texts import copies_of
from flowdeck.runner.console import Inputs
from flowdeck.runner.machine import Machine
from flowdeck.worksheets import kinds
from flowdeck.worksheets.subject import Subject


@click.command(context_settings=PASSES_OPTIONS_ON)
@click.argument("target")
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED, metavar="[PROGRAM'S OPTIONS]")
@options.choice(
    "--kind", "kind", "trace blanks mistake", "A table to fill in, a chart to complete, or a chart to correct."
)
@click.option("--seed", type=click.IntRange(min=0), default=0, help="Another number gives another version.")
@click.option("--function", metavar="NAME", default="", help="For blanks or mistake, use only this function's chart.")
@options.out_option
@options.with_file_option
@options.reading_options
@options.title_option
@options.heading_options
def worksheet(target: str, arguments: tuple[str, ...], kind: str, seed: int, function: str, **more: Any) -> None:
    """Write a worksheet and its key, as NAME-KIND.pdf and NAME-KIND-key.pdf.

    The entries of its run are read from standard input. If there are none, they are made up.
    """
    if function and kind == "trace":
        raise click.UsageError("A trace follows the whole program, so leave --function out.")
    program = options.find_to_run(target, arguments, more.pop("notation"), more.pop("strict"), more.pop("part"))
    out, run = more.pop("out") or Path(), Inputs(options=arguments, seed=seed, files=copies_of(more.pop("handed_in")))
    of_course = None if program.path == Path(target) else catalog.find_program(target)
    examples = kinds.example_runs(of_course) if of_course else []
    subject = Subject(program, run, examples, function)
    subject.given = run._replace(entries=_entries(subject, kind))
    _remark_on_entries(subject, kind)
    made = kinds.MAKERS[kind](subject, seed)
    files = dict(kinds.as_file(handout, program, kind, seed, Heading(**more), warn) for handout in made)
    if of_course and "/" in catalog.current().short_name(of_course):  # another assignment's would have the same name
        files = {f"{of_course.assignment.name}-{name}": data for name, data in files.items()}
    save_and_list(out, files, (program.path.resolve(), subject.given, function))
    if kind == "trace" and (pages := page_count(next(iter(files.values())))) > 1:
        warn(f"the worksheet takes {pages} pages; a shorter run or program would fit on one")


def _entries(subject: Subject, kind: str) -> tuple[str, ...]:
    """At a terminal, the run to be traced is played, so that its prompts can be seen."""
    if not (kind == "trace" and sys.stdin and sys.stdin.isatty()):
        return given_input.from_pipe(warn)
    typed: list[str] = []

    def read() -> str:
        typed.append(read_line())
        return typed[-1]

    run = subject.given
    subject.program.run(Machine(read, sys.stderr.write, run.seed, disk=Disk(run.files)), run.options)
    return tuple(typed)


def _remark_on_entries(subject: Subject, kind: str) -> None:
    if not subject.given.entries:
        return
    run = subject.given_run()
    given, used = len(subject.given.entries), len(run.entries)
    if used < given:
        warn(f"the program reads only {used} of the {given} entries")
    if kind == "trace" and subject.given.seed and not run.coverage.draws:
        warn("these entries always give the same table; give others, or none, for another version")
