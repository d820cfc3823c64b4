"""What every kind of document is read into: lines of text, with what their formatting says about them."""

import re
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple

from flowdeck.algorithm.errors import FlowdeckError

MOST_LINES, MOST_COLUMNS, LONGEST_PARAGRAPH = 20_000, 400, 100_000
TWIPS_PER_POINT = 20  # Word and RTF measure in twips
USUAL_TAB, MOST_TAB_STOPS = 36, 64  # the first is in points
FEWEST_IN_A_BOX, FEWEST_BESIDE_A_CHART = 3, 8  # lines that make a text box a listing, and no symbol of a chart
PSEUDOCODE_ATTACHMENT, CHART_ATTACHMENT = "flowdeck-pseudocode.txt", "flowdeck-flowchart.txt"
UNREAD = "\ufffd"
PLAIN, RAISED = "0123456789+-()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿ"
# As Word's Symbol and Wingdings fonts store them.
SYMBOLS = str.maketrans("\uf0df\uf0ac\uf0e7\uf0e0\uf0ae\uf0a3\uf0b3\uf0b9\uf0b4\uf0b8", "←←←→→≤≥≠×÷")
IN_COLUMNS = "the text here is in two columns, so its lines may be run together or out of order"
COLUMN_INDENT = "the text is in columns, and how far this one is indented is a guess"
IN_A_BOX = "this line is in a small text box, so its place among the steps is a guess"
PLAINLY_A_STEP = re.compile(r"(?i)\s*((set )?[\w.\[\]]+ ?(=|←|<-)|(input|print|display|output) ?[(\"“]|input \w+\s*$)")
CAPTION = re.compile(r"(?<=[\w)])[ \t]{4,80}([A-Z][a-z]+(?: [A-Za-z]+){1,5}) ?$")  # beside a step, in its box
QUOTES = re.compile('["“”]')


class Cell(NamedTuple):
    table: int
    row: int
    column: int


class Font(NamedTuple):
    name: str = ""
    size: float = 11
    is_stressed: bool = False  # bold or underlined


class Margin(NamedTuple):
    """In points."""

    start: float  # of the line, before its own tabs and spaces
    tab_stops: tuple[float, ...] = ()
    tab: float = USUAL_TAB


class Layout(NamedTuple):
    """Of a paragraph, in points."""

    left: float = 0
    first: float = 0  # how much further in its first line starts
    tab_stops: tuple[float, ...] = ()
    tab: float = USUAL_TAB
    is_centred: bool = False

    def margin(self, is_first: bool) -> Margin:
        """A hanging indent is a tab stop too."""
        stops = (self.left, *self.tab_stops[:MOST_TAB_STOPS])
        return Margin(self.left + self.first * is_first, stops, self.tab if self.tab >= 1 else USUAL_TAB)


class Line(NamedTuple):
    text: str
    is_heading: bool = False
    is_fenced: bool = False  # the author marked it as code
    cell: Cell | None = None
    doubt: str = ""  # why it may not say what the page shows
    font: Font = Font()  # the plainest that its words have
    margin: Margin | None = None  # nothing, if its spaces are all its indentation
    is_centred: bool = False
    page_column: int = 0  # counting from 1, where the page has several


class PrintedText(NamedTuple):
    text: str
    left: float
    baseline: float  # from the foot of the page
    size: float


class PrintedPath(NamedTuple):
    points: list[tuple[float, float]]  # where each line or curve ends
    curves: int
    is_filled: bool
    is_stroked: bool
    is_dashed: bool


PrintedMark = PrintedText | PrintedPath
PrintedPage = list[PrintedMark]


class Document(NamedTuple):
    lines: list[Line]
    has_a_drawing: bool = False  # whose words are not among the lines
    has_a_picture: bool = False
    has_struck_text: bool = False  # which is not among them either
    boxed_steps: tuple[str, ...] = ()  # nor are these, from small text boxes
    attached: str = ""  # to a PDF of our own; it stands for the lines
    printed_chart: Sequence[PrintedPage] = ()  # its pages, which what is attached must be the program of
    warning: str = ""  # why what is attached is not used


class Look(Enum):
    PLAIN = auto()
    STRUCK = auto()
    SUPERSCRIPT = auto()
    SUBSCRIPT = auto()
    EQUATION = auto()  # that could not be read


class Run(NamedTuple):
    text: str
    look: Look = Look.PLAIN
    font: Font = Font()


def too_large(file: str, limit: str) -> FlowdeckError:
    return FlowdeckError(f"{file} is too large (over {limit})", hint="Save the program in a file of its own.")


class TextBoxes:
    """A small box with a step in it belongs to the program only where that is typed in boxes."""

    def __init__(self, is_beside_a_chart: bool) -> None:
        self.is_beside_a_chart = is_beside_a_chart
        self.has_a_listing = False

    def lines(self, box: list[Line]) -> list[Line]:
        """Nothing, of a symbol or a caption."""
        filled = [line for line in box if line.text.strip()]
        if len(filled) >= (FEWEST_BESIDE_A_CHART if self.is_beside_a_chart else FEWEST_IN_A_BOX):
            self.has_a_listing = True
            return box
        has_a_step = not self.is_beside_a_chart and any(PLAINLY_A_STEP.match(line.text) for line in filled)
        return [line._replace(text=CAPTION.sub(r"  // \1", line.text), doubt=IN_A_BOX) for line in filled if has_a_step]

    def settled(self, document: Document) -> Document:
        boxed = tuple(line.text.strip() for line in document.lines if line.doubt == IN_A_BOX)
        if self.has_a_listing or not boxed:
            return document
        lines = [line for line in document.lines if line.doubt != IN_A_BOX]
        return document._replace(lines=lines, has_a_drawing=True, boxed_steps=boxed)


def has_struck_text(runs: Iterable[Run]) -> bool:
    return any(run.look is Look.STRUCK and run.text.strip() for run in runs)


def bracketed(text: str) -> str:
    return text if re.fullmatch(r"[\w.]+|\([^()]*\)", text) else f"({text})"


def paragraph(
    runs: Iterable[Run], layout: Layout | None = None, marker: str = "", is_heading: bool = False
) -> list[Line]:
    """A line for each break in it. `marker` is its automatic number or bullet, which hangs outside the margin."""
    rows: list[list[Run]] = [[]]
    size = 0
    for text, look, font in runs:
        size += len(text)
        if size > LONGEST_PARAGRAPH:
            raise ValueError("no paragraph is so long")
        for position, piece in enumerate(text.split("\n")):
            rows += [[]] * bool(position)
            rows[-1] += _with_typed_powers(Run(piece.translate(SYMBOLS).replace("\u200b", ""), look, font))
    lines = []
    for position, row in enumerate(rows):
        text, doubt = _joined(row)
        text = (" " * len(marker) if position else marker) + text if text.strip() else ""
        line = Line(text, is_heading, doubt=doubt, font=_plainest_font(row))
        if layout:
            line = line._replace(margin=layout.margin(not (position or marker)), is_centred=layout.is_centred)
        lines.append(line)
    return lines


def _plainest_font(row: list[Run]) -> Font:
    fonts = {run.font for run in row if run.look is Look.PLAIN and any(map(str.isalpha, run.text))}
    return min(fonts, key=lambda font: (font.is_stressed, font.size, font.name), default=Font())


def _with_typed_powers(run: Run) -> list[Run]:
    if run.look is not Look.PLAIN or run.text.isascii():
        return [run]
    lowered = str.maketrans(RAISED, PLAIN)
    pieces = enumerate(re.split(f"([{RAISED}]+)", run.text))
    return [Run(text.translate(lowered), Look.SUPERSCRIPT) if n % 2 else run._replace(text=text) for n, text in pieces]


def _joined(row: list[Run]) -> tuple[str, str]:
    """The text, and any doubt about it."""
    text, doubt, quotes = "", "", 0
    for look, same in groupby((run for run in row if run.text), key=lambda run: run.look):
        piece = "".join(run.text for run in same)
        words, before = piece.strip(), text[-80:].rstrip()[-1:]
        if look is Look.STRUCK:
            piece = "" if before else piece[: len(piece) - len(piece.lstrip())]  # the indentation stands
        elif look is Look.EQUATION:
            doubt = "this line has an equation that can't be read"
        elif look is Look.SUPERSCRIPT and words and words.lower() not in ("st", "nd", "rd", "th"):
            if quotes % 2:
                piece = piece.translate(str.maketrans(PLAIN, RAISED))
            elif (before.isalnum() or before in (")", "]")) and re.fullmatch(r"[\w.+\-–−*/() ]+", words):
                piece = piece.replace(words, f"^{bracketed(words)}")
            else:
                doubt = f"the raised `{words[:20]}` may be a power or a footnote"
        elif look is Look.SUBSCRIPT and words and not quotes % 2 and not (before.isalpha() and words.isdecimal()):
            piece = piece.replace(words, f"_{words}")
            doubt = f"the lowered `{words[:20]}` may be part of a name or a position in a list"
        text += piece
        quotes += len(QUOTES.findall(piece))
    return text, doubt


def table(rows: list[list[list[Line]]], number: int) -> list[Line]:
    """From the lines of each cell of each row. Parts that stand side by side are put one after another."""
    cells = [(Cell(number, r, c), lines) for r, row in enumerate(rows) for c, lines in enumerate(row)]
    tops = [lines[0].text for cell, lines in cells if lines and not cell.row]
    if sum(bool(re.match(r"(?i)\s*part \w+\b", top)) for top in tops) > 1:
        return [line for _, lines in sorted(cells, key=lambda own: own[0].column) for line in lines]
    return [line._replace(cell=line.cell or cell) for cell, lines in cells for line in lines]
