"""What a worksheet or its key says, whether it is to be printed or shown on a page."""

from collections.abc import Sequence
from typing import NamedTuple

from flowdeck.flowchart.charts import Charts, Spot


class ScreenLine(NamedTuple):
    shown: str
    typed: str | None = None


class SampleRun(NamedTuple):
    title: str
    lines: Sequence[ScreenLine]
    remark: str = ""


class Exhibit(NamedTuple):
    """Lines that the student needs, such as the constants or what a file holds."""

    title: str
    lines: Sequence[str]


class Question(NamedTuple):
    question: str
    answer: str = ""  # none leaves room to write one


class Grid(NamedTuple):
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    widths: Sequence[int]  # in characters, of what each column is to hold
    has_output: bool  # in its last column


class Drawings(NamedTuple):
    charts: Charts
    names: Sequence[str]
    marked: Sequence[Spot] = ()


class Handout(NamedTuple):
    task: Sequence[str]  # paragraphs
    exhibits: Sequence[Exhibit] = ()
    runs: Sequence[SampleRun] = ()
    questions: Sequence[Question] = ()
    listing: Sequence[tuple[int, str]] = ()
    grid: Grid | None = None
    drawings: Drawings | None = None
    is_key: bool = False
