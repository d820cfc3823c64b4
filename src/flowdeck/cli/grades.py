"""The command that fills marks into a course system's gradebook."""

from pathlib import Path

import click

from flowdeck.algorithm.errors import UsageError
from flowdeck.cli.console import tell_replaced, warn
from flowdeck.cli.marking import pairs_in, progress
from flowdeck.cli.options import PATH
from flowdeck.languages.pseudocode.wording import printable
from flowdeck.marking import whole_class
from flowdeck.marking.gradebooks.export import export
from flowdeck.marking.gradebooks.filling import Choices, Report
from flowdeck.marking.gradebooks.table import MOST_BYTES
from flowdeck.marking.pages import counted
from flowdeck.marking.store import DATABASE, Store
from flowdeck.saving import OutputFolder


@click.command()
@click.argument("folder", metavar="DIR", type=PATH)
@click.option("--gradebook", required=True, type=PATH, metavar="FILE", help="The file that your system exported.")
@click.option("--column", default="", metavar="NAME", help="The one to fill, if the assignment's title doesn't tell.")
@click.option("--accept-proposed", is_flag=True, help="Also give the proposed marks that need no eyes.")
@click.option("--out-of", type=float, metavar="POINTS", help="Scale the marks, so that the top one is this.")
@click.option("--overwrite", is_flag=True, help="Replace marks and comments that the gradebook has already.")
@click.option("--match", multiple=True, metavar="STUDENT=ROW", help="Say which row is a student's, by their two ids.")
@click.option("--out", required=True, type=PATH, metavar="FILE", help="The file to write, ready to upload.")
def grades(
    folder: Path,
    gradebook: Path,
    column: str,
    accept_proposed: bool,
    out_of: float | None,
    overwrite: bool,
    match: tuple[str, ...],
    out: Path,
) -> None:
    """Fill marks and comments into a gradebook from Blackboard, Canvas, Moodle or Brightspace.

    DIR is the folder that `flowdeck mark` wrote. The feedback goes in a zip beside the new file.
    """
    store = Store.open(folder)
    whole_class.update(store, progress=progress)  # if `mark` was stopped, or was another flowdeck's
    if out.resolve() in (store.folder / DATABASE, store.folder / whole_class.MARKS) or not out.name:
        raise UsageError(f"--out needs a file of its own, and not {out}", hint="Try a name such as upload.csv.")
    matches = pairs_in(match, "a student's id and their row's", "4471=alee2")
    with gradebook.open("rb") as file:
        made = export(store, file.read(MOST_BYTES + 1), Choices(column, accept_proposed, out_of, overwrite, matches))
    archive = f"{out.stem}-feedback.zip"
    with OutputFolder(out.parent, source=store.folder) as output:
        paths = output.write({out.name: made.gradebook} | ({archive: made.feedback} if made.feedback else {}))
        if not made.feedback and output.is_ours(archive):
            output.remove([archive])
    whole_class.write_pages(store)
    _tell(made.report, accept_proposed)
    tell_replaced(output.replaced)
    if out.suffix.lower() != gradebook.suffix.lower():
        warn(f"{out} is in the same format as {gradebook.name}, so may need to end in {gradebook.suffix} too")
    for path in paths:
        click.echo(path)


def _tell(report: Report, accept_proposed: bool) -> None:
    lines = [f"Filled in {counted(len(report.filled), 'mark')}, in {report.platform}'s column {report.column}."]
    for heading, students in report.problems.items():
        lines += [f"{heading} ({len(students)}):", *(f"  {student}" for student in students)]
    if report.unmatched:
        first, *others = report.unmatched
        rivals = [entry for other in others for entry in other.candidates]
        is_likely = len(first.candidates) == 1 and first.candidates[0] not in rivals  # an example gets copied
        row = first.candidates[0].key if is_likely else "USERNAME"
        lines.append(f'To say whose a row is, give both ids, as in --match "{first.student}={row}". It is remembered.')
    if report.undecided:
        also = "" if accept_proposed else " --accept-proposed takes the proposals that don't say “at most”."
        lines.append(f"Confirm marks with `flowdeck review`.{also}")
    if report.kept:
        lines.append("--overwrite replaces a mark that differs.")
    for line in (*lines, *(f"note: {note}" for note in report.notes)):
        click.echo(printable(line), err=True)
