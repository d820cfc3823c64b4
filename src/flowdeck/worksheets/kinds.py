"""The kinds of worksheet, and their PDF files."""

from collections.abc import Callable

from flowdeck.course.assignment import CourseProgram
from flowdeck.documents.fonts import Warn
from flowdeck.documents.handout import Handout
from flowdeck.documents.handout_pdf import handout_pdf
from flowdeck.documents.heading import Heading
from flowdeck.runner.console import Inputs
from flowdeck.target import Target
from flowdeck.worksheets.blanks import blanks_sheet
from flowdeck.worksheets.mistake import mistake_sheet
from flowdeck.worksheets.subject import Subject, Worksheet
from flowdeck.worksheets.tracing import trace_sheet

MAKERS: dict[str, Callable[[Subject, int], Worksheet]] = {
    "trace": trace_sheet,
    "blanks": blanks_sheet,
    "mistake": mistake_sheet,
}
TITLES = {"trace": "trace table", "blanks": "fill in the blanks", "mistake": "find the mistake"}


def example_runs(program: CourseProgram) -> list[Inputs]:
    return [Inputs(tuple(example.input), tuple(example.options), example.seed) for example in program.examples]


def as_file(handout: Handout, target: Target, kind: str, seed: int, heading: Heading, warn: Warn) -> tuple[str, bytes]:
    """Its name and its bytes. The title has the seed, so that a sheet can be matched with its key."""
    title = heading.title or f"{target.title} — {TITLES[kind]}"
    title += f", version {seed}" if seed else ""
    made = handout_pdf(handout, heading.titled(f"Key: {title}" if handout.is_key else title), warn)
    return f"{target.name}-{kind}{'-key' if handout.is_key else ''}.pdf", made
