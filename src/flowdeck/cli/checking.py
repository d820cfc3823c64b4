"""The command that checks a student's own answer."""

import json
import sys
from dataclasses import replace
from pathlib import Path

import click

from flowdeck.checking import html_report, text_report
from flowdeck.checking.vocabulary import ChecksFile
from flowdeck.cli.console import save
from flowdeck.cli.options import choice, find, out_option, reading_options
from flowdeck.course.answers import check_answer
from flowdeck.course.catalog import find_program
from flowdeck.course.checks_file import checklist_for
from flowdeck.course.schema import as_toml


@click.command()
@click.argument("file")
@click.option("--against", required=True, metavar="PROGRAM", help="The program from `flowdeck list` that it answers.")
@choice("--format", "kind", "text json", "How to print the results.")
@out_option
@click.option("--run-python", is_flag=True, help="Run Python that can't be translated. It can do whatever you can.")
@reading_options
def check(
    file: str, against: str, kind: str, out: Path | None, run_python: bool, notation: str, strict: bool, part: str
) -> None:
    """Check your own Python or pseudocode against an assignment.

    With --out, it also writes a page that shows each fault on your chart.
    """
    program, target = find_program(against), find(file, notation, strict, part)
    report = check_answer(target, program, run_python)
    as_json = json.dumps(report.as_data(), ensure_ascii=False, indent=2) + "\n"
    sys.stdout.write(as_json if kind == "json" else text_report.as_text(report))
    if out:
        page = html_report.page(f"Check of {target.path.name}", [html_report.section(report)])
        name = f"{target.name}-check.html"  # which no one but flowdeck would give a file
        [path] = save(out, {name: page.encode(errors="replace")}, target.path.resolve(), earlier=[name])
        click.echo(f"The report is {path}", err=kind == "json")
    sys.stdout.flush()
    sys.exit(0 if report.passed else 1)


@click.command()
@click.argument("program")
def checks(program: str) -> None:
    """Print the checks that PROGRAM's answers get, as a checks.toml that you can keep and edit."""
    chosen = find_program(program)
    found = [replace(check, programs=[chosen.name]) for check in checklist_for(chosen, with_hidden=True).checks]
    ids = {check.id for check in found}
    for check in found:
        check.needs = [needed for needed in check.needs if needed in ids]
        check.runs = [replace(trial, programs=[]) for trial in check.runs]
    sys.stdout.write(as_toml(ChecksFile(checks=found)).decode())
