"""The command that checks a student's own answer."""

import json
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path

import click

from flowdeck.checking import html_report, text_report
from flowdeck.checking.results import CheckReport
from flowdeck.checking.standards import Standards, of_dot_files, standards_of
from flowdeck.checking.vocabulary import ChecksFile
from flowdeck.cli.console import save, warn
from flowdeck.cli.options import choice, find, out_option, reading_options
from flowdeck.course.answers import check_answer
from flowdeck.course.catalog import find_program
from flowdeck.course.checks_file import checklist_for
from flowdeck.course.schema import as_toml
from flowdeck.intake.texts import DISK
from flowdeck.languages.registry import CHARTS


@click.command()
@click.argument("file")
@click.option("--against", metavar="PROGRAM", help="The program from `flowdeck list` that it answers.")
@choice("--format", "kind", "text json", "How to print the results.")
@out_option
@click.option("--run-python", is_flag=True, help="Run Python that can't be translated. It can do whatever you can.")
@reading_options
def check(
    file: str,
    against: str | None,
    kind: str,
    out: Path | None,
    run_python: bool,
    notation: str,
    strict: bool,
    part: str,
) -> None:
    """Check your own Python, pseudocode or flowchart against an assignment.

    With no --against, a flowchart or pseudocode is judged only by the standards: its shapes, arrows and indentation.
    With --out, it also writes a page that shows each fault on your chart.
    """
    report: CheckReport | Standards
    if against:
        program, target = find_program(against), find(file, notation, strict, part)
        report, source, stem = check_answer(target, program, run_python), target.path, target.name
        text, section = text_report.as_text(report), partial(html_report.section, report)
    else:
        report = _standards(file, notation, strict, part)
        source, stem = Path(report.file), Path(report.file).resolve().stem
        text, section = text_report.standards_as_text(report), partial(html_report.standards_section, report)
    as_json = json.dumps(report.as_data(), ensure_ascii=False, indent=2) + "\n"
    sys.stdout.write(as_json if kind == "json" else text)
    if out:
        page = html_report.page(f"Check of {source.name}", [section()])
        name = f"{stem}-check.html"  # which no one but flowdeck would give a file
        [path] = save(out, {name: page.encode(errors="replace")}, source.resolve(), earlier=[name])
        click.echo(f"The report is {path}", err=kind == "json")
    sys.stdout.flush()
    sys.exit(0 if report.passed else 1)


def _standards(file: str, notation: str, strict: bool, part: str) -> Standards:
    if Path(file).suffix.lower() in CHARTS.suffixes:  # one chart can be judged, though it can't be run
        return of_dot_files(Path(file), [Path(file)], DISK)
    target = find(file, notation, strict, part)
    if target.language.is_translated:
        raise click.UsageError(f"{target.language.title} is checked against an assignment, so add --against PROGRAM.")
    standards = standards_of(target)
    for program in () if target.is_drawn else dict.fromkeys(map(target.as_part, target.parts or [1])):
        for warning in program.advice:
            warn(warning)
    return standards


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
        check.reserve = [replace(trial, programs=[]) for trial in check.reserve]
    sys.stdout.write(as_toml(ChecksFile(checks=found)).decode())
