"""Indents a document's lines as they stand on its page, where a tab is as wide as a dozen spaces."""

import re
from collections import Counter

from flowdeck.intake.document import MOST_COLUMNS, Font, Line

POINTS_PER_COLUMN = 9  # so that the usual half inch is four spaces
BLANKS = " \t\xa0\u2002\u2003"
WIDE_SPACES = {"\u2002": 2, "\u2003": 4}
# The width of a space, as a share of the size of the type. A font with no name is the theme's, which is narrow.
SPACE_WIDTHS = {
    "courier|mono|consol|menlo|monaco|code": 0.6,
    "verdana|tahoma|dejavu|comic": 0.32,
    "arial|helvetica|segoe|liberation sans": 0.278,
    "calibri|carlito|cambria|aptos|^$": 0.22,
    "": 0.25,
}


def indented(lines: list[Line]) -> list[Line]:
    """Each starts with spaces alone. Where nothing but spaces was typed, there are as many as were typed."""
    placed = {number: line for number, line in enumerate(lines) if line.margin and line.text.strip()}
    spaced = Counter(line.font for line in placed.values() if _lead(line).lstrip("\t"))
    space = _space_width(spaced.most_common(1)[0][0] if spaced else Font())
    column = space if spaced else POINTS_PER_COLUMN
    starts = {number: _start(line, space) for number, line in placed.items()}
    edge = min([0, *starts.values()])
    margins = {number: " " * min(MOST_COLUMNS, round((start - edge) / column)) for number, start in starts.items()}
    return [
        line._replace(text=margins[number] + line.text.lstrip(BLANKS)) if number in margins else line
        for number, line in enumerate(lines)
    ]


def _lead(line: Line) -> str:
    return line.text[: len(line.text) - len(line.text.lstrip(BLANKS))][:MOST_COLUMNS]


def _space_width(font: Font) -> float:
    share = next(width for names, width in SPACE_WIDTHS.items() if re.search(names, font.name.lower()))
    return share * max(font.size, 1)


def _start(line: Line, space: float) -> float:
    """In points. A tab goes to the paragraph's next stop, and beyond those to the next of the even ones."""
    assert line.margin
    points, stops, tab = line.margin
    for blank in _lead(line):
        if blank == "\t":
            even = ((points + 0.1) // tab + 1) * tab
            points = min((stop for stop in stops if stop > points + 0.1), default=even)
        else:
            points += space * WIDE_SPACES.get(blank, 1)
    return points
