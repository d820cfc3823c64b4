"""The command that marks a class."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import click

from flowdeck.algorithm.errors import UsageError
from flowdeck.cli.console import tell_replaced, warn
from flowdeck.cli.options import PATH
from flowdeck.course.assignment import Assignment
from flowdeck.course.catalog import find_assignment
from flowdeck.course.rubric import DEFAULT_IS_USED
from flowdeck.languages.pseudocode.wording import printable
from flowdeck.marking import whole_class
from flowdeck.marking.copies import contents_id
from flowdeck.marking.grade import grades_of
from flowdeck.marking.identities import Identities
from flowdeck.marking.merging import FEEDBACK
from flowdeck.marking.pages import counted
from flowdeck.marking.records import Record
from flowdeck.marking.rows import MarkRow, Trouble
from flowdeck.marking.settlements import QuestionKind
from flowdeck.marking.versions import is_superseded

MOST_LISTED = 20
TO_SETTLE = {
    QuestionKind.ORDER: "which download has their latest files, since nothing shows it",
    QuestionKind.DROPPED: "whether an earlier download's files still count",
}
NOTES = "Students with a note to read"


@click.command()
@click.argument("assignment")
@click.argument("source", metavar="FOLDER_OR_ZIP", type=PATH)
@click.option("--out", required=True, type=PATH, metavar="DIR", help="The folder to write to.")
@click.option("--run-python", is_flag=True, help="Run Python that can't be translated. It can do whatever you can.")
@click.option(
    "--same-students/--other-students",
    default=None,
    help="Whether a name that DIR has already is the same student's, as with late work, or a namesake's.",
)
@click.option("--match", multiple=True, metavar="NEW=OLD", help="Say which student in DIR one is; NEW= says none.")
def mark(
    assignment: str, source: Path, out: Path, run_python: bool, same_students: bool | None, match: tuple[str, ...]
) -> None:
    """Check a class's work, and write marks, feedback and a summary.

    It takes a folder for each student, or a download from Blackboard, Canvas, Moodle or Brightspace.
    """
    said = Identities(same_students, pairs_in(match, "an id in the download and one in the folder", "ann=s07"))
    chosen = find_assignment(assignment)
    roster = whole_class.find_students(chosen, source, out)
    click.echo(f"Found {counted(len(roster.students), 'student')}, by {roster.layout}.", err=True)
    results = whole_class.mark_class(chosen, roster, source, out, run_python, progress, said)
    rows, here = [record.row for record in results.records], {student.id for student in results.arrived}
    _list_troubles([row for row in rows if row.student in here], results.strays)
    tell_replaced(results.replaced)
    _say_what_changed(results, here)
    _say_what_is_left(chosen, results.records, out)
    click.echo(f"To give the marks, run: flowdeck review {out}", err=True)
    for name in (whole_class.MARKS, whole_class.SUMMARY, FEEDBACK):
        click.echo(out / name)


def pairs_in(match: tuple[str, ...], what: str, example: str) -> dict[str, str]:
    if not all("=" in pair for pair in match):
        raise UsageError(f"--match needs {what}, as in --match {example}")
    return {first.strip(): second.strip() for first, _, second in (pair.rpartition("=") for pair in match)}


@contextmanager
def progress(total: int) -> Iterator[Callable[[], None]]:
    """A bar on a terminal, and elsewhere a line for each tenth of the class."""
    if sys.stderr.isatty():
        with click.progressbar(range(total), label="Marking", show_pos=True, file=sys.stderr) as bar:
            yield lambda: bar.update(1)
        return
    marked = count(1)

    def tell() -> None:
        done = next(marked)
        if done == total or done % max(10, total // 10) == 0:
            click.echo(f"Marked {done} of {total}", err=True)

    yield tell


def _list_troubles(rows: list[MarkRow], strays: list[str]) -> None:
    lines = [f"{stray}: it is no student's" for stray in strays]
    for row in rows:
        troubled = [file for file in row.result.unchecked if file.trouble is not Trouble.NOT_SEEN]
        lines += [f"{row.who}: {file.file}: {file.trouble}: {file.reason}" for file in troubled]
    for line in lines[:MOST_LISTED]:
        warn(printable(line))
    if len(lines) > MOST_LISTED:
        warn(f"the summary lists {len(lines) - MOST_LISTED:,} more")


def _say_what_changed(results: whole_class.ClassResults, here: set[str]) -> None:
    if unchanged := len(here - set(results.marked)):
        click.echo(f"Unchanged since the last run: {counted(unchanged, 'student')}.", err=True)
    if others := len(results.records) - len(here):
        click.echo(f"Kept from an earlier download: {counted(others, 'student')}.", err=True)
    known = {record.student.id: record.student for record in results.records}
    for student in [own for own in results.arrived if own.given_id][:MOST_LISTED]:
        click.echo(printable(f"{student.given_id} is {known[student.id].who} in this folder."), err=True)
    older = [own for own in results.arrived if is_superseded(own, known[own.id])]
    if older:
        warn(f"this download is older than what was marked before, for {counted(len(older), 'student')}")
    for student in older[:MOST_LISTED]:
        warn(printable(f"{known[student.id].who}: their later files, which are not in this download, still count"))
    mixed = [
        own
        for own in results.arrived
        if own not in older and {*map(contents_id, known[own.id].current_files)} - {*map(contents_id, own.files)}
    ]
    for student in mixed[:MOST_LISTED]:
        warn(printable(f"{known[student.id].who}: files that are not in this download count for them"))
    for kind, what in TO_SETTLE.items():
        for record in [record for record in results.records if _is_open(record, kind)][:MOST_LISTED]:
            warn(printable(f"{record.row.who}: say in `flowdeck review` {what}"))
    for record in [record for record in results.records if record.doubt][:MOST_LISTED]:
        warn(printable(f"{record.row.who}: {record.doubt}, so confirm it in `flowdeck review`"))


def _is_open(record: Record, kind: QuestionKind) -> bool:
    questions = record.row.result.questions
    return record.mark is None and any(own.kind is kind and not own.answer for own in questions)


def _say_what_is_left(assignment: Assignment, records: list[Record], out: Path) -> None:
    if assignment.rubric is None:
        click.echo(f"note: {DEFAULT_IS_USED}", err=True)
    rows = [record.row for record in records]
    proposals = [own.proposal for own in grades_of(assignment, records) if own.mark is None]
    unseen = sum(file.trouble is Trouble.NOT_SEEN for row in rows for file in row.result.unchecked)
    counts = {
        "Clear-cut proposals to confirm": sum(not proposal.needs_eyes for proposal in proposals),
        "Proposals that need your eyes": sum(proposal.needs_eyes for proposal in proposals),
        NOTES: sum(bool(row.result.notes) for row in rows),
        "Files that only you can judge, such as photos": unseen,
    }
    for what, number in counts.items():
        where = f" (in {out / whole_class.SUMMARY}, and beside their checks in review)"
        click.echo(f"{what}: {number:,}{where if what == NOTES and number else ''}", err=True)
