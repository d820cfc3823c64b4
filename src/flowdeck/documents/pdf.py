"""Typesets charts and pseudocode as a PDF."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import typst

from flowdeck.documents import fonts, sheets
from flowdeck.documents.heading import PAPER_SIZES, Heading
from flowdeck.flowchart.chart import Chart
from flowdeck.flowchart.labels import cells
from flowdeck.flowchart.render import Picture
from flowdeck.pseudocode import highlight

SIDE, TOP, BOTTOM = 36, 64, 42
CELL = 9 * 0.602  # listings are set at 9 pt


class Text(NamedTuple):
    """Lines of pseudocode in paragraphs that are kept on one page. Line number 0 is not shown."""

    title: str
    paragraphs: Iterable[list[tuple[int, str]]]


def typeset(source: bytes, data: dict[str, Any], **options: Any) -> bytes:
    text = json.dumps(data, ensure_ascii=False)
    # Looking through the machine's fonts takes time, and would make the output depend on them.
    own_font_will_do = not fonts.beyond_our_font(text)
    made = typst.compile(source, sys_inputs={"data": text}, ignore_system_fonts=own_font_will_do, **options)
    assert isinstance(made, bytes)
    return made


def wrapped(number: int, line: str, columns: int) -> list[tuple[str, int, list[tuple[str, str]]]]:
    """The line as rows of (number, indent, styled pieces). Later rows hang further in, with no number."""
    indent = min(len(line) - len(line.lstrip()), columns // 2)
    rest = [(style, character) for style, text in highlight.pieces(line.strip()) for character in text]
    rows: list[tuple[str, int, list[tuple[str, str]]]] = []
    start = 0
    while start < len(rest) or not rows:
        margin = indent + 8 * bool(rows)
        end, width, gap = start, margin, 0
        while end < len(rest) and (width := width + cells(rest[end][1])) <= columns:
            end += 1
            gap = end if rest[end - 1][1] == " " else gap
        end = gap if end < len(rest) and gap > (start + end) // 2 else end
        pieces: list[tuple[str, str]] = []
        for style, character in rest[start:end]:
            pieces.append((style, (pieces.pop()[1] if pieces and pieces[-1][0] == style else "") + character))
        rows.append(("" if rows or not number else str(number), margin, pieces))
        start = end
    return rows


def document(heading: Heading, figures: Sequence[Chart | Picture], texts: Sequence[Text], warn: fonts.Warn) -> bytes:
    width, height = PAPER_SIZES[heading.paper]
    room = (width - 2 * SIDE, height - TOP - BOTTOM)
    data: dict[str, Any] = {"title": heading.title, "byline": heading.byline, "author": heading.byline, "sheets": []}
    data |= {"width": width, "height": height, "side": SIDE, "top": TOP, "bottom": BOTTOM, "listings": []}
    for number, sheet in enumerate(sheets.pack(figures, *room), 1):
        if (sheet.width, sheet.height) != room:
            warn(f"page {number} is larger than {heading.paper.title()} paper, to keep its text at 8 pt")
        placed = [
            {"svg": p.picture.svg, "caption": p.picture.name, "alt": f"Diagram: {p.picture.name}", "x": p.x, "y": p.y}
            | {"width": p.picture.width * p.scale, "column": p.width}
            for p in sheet.placed()
        ]
        data["sheets"].append(
            {"width": sheet.width + 2 * SIDE, "height": sheet.height + TOP + BOTTOM, "figures": placed}
        )
    for text in texts:
        paragraphs = list(text.paragraphs)
        gutter = CELL * len(str(max((paragraph[-1][0] for paragraph in paragraphs), default=0)))
        columns = int((room[0] - gutter - 10) / CELL)
        rows = [[row for line in paragraph for row in wrapped(*line, columns)] for paragraph in paragraphs]
        data["listings"].append({"title": text.title, "gutter": gutter + 1, "paragraphs": rows})
    return typeset(Path(__file__).with_name("document.typ").read_bytes(), data, format="pdf")
