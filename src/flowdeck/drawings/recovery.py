"""Recovers the flowcharts on a drawing's pages. Titles, notes, frames and a template's other pages are left out.

shapes (shapes.py) -> arrows (joining.py) -> what each symbol is for (roles.py) -> Yes and No (answers.py)
-> charts (grouping.py)
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from flowdeck.drawings.answers import label_exits
from flowdeck.drawings.asides import cut_off_asides, tied_on, without_ties_to_frames
from flowdeck.drawings.chart import DrawnChart, Role, Symbol
from flowdeck.drawings.connectors import find_initials, pair_connectors
from flowdeck.drawings.geometry import CLOSE, corners, grid_of
from flowdeck.drawings.grouping import Sheet, charts_on, is_a_chart, is_a_flowchart, key_among
from flowdeck.drawings.joining import join
from flowdeck.drawings.junctions import junctions_among
from flowdeck.drawings.loop_words import is_a_loop
from flowdeck.drawings.questions import give_questions
from flowdeck.drawings.roles import find_named_charts, role_by_looks, settle_roles
from flowdeck.drawings.shapes import sorted_shapes, with_boxes_as_branches
from flowdeck.intake.drawing import Line, Outline, Page, Shape

REFERENCE = re.compile(r"(?i)\W*(read ?me|symbols?|snippets?|references?|legend|key|instructions?|help|shapes)\W*")
OUR_NOTE = re.compile(r"\s\[note:\s[^\[\]]*\]$")
BETWEEN_PAGES = 400  # pixels
MOST_UNREAD = 200  # on a page


class Recovered(NamedTuple):
    charts: list[DrawnChart]  # in the order of their pages, and then down each column in turn
    notes: list[str]  # on whatever has arrows, and is in none of them


def recover(pages: list[Page]) -> Recovered:
    drawn = [page for page in pages if not REFERENCE.fullmatch(page.name)]
    references = [page for page in pages if drawn and REFERENCE.fullmatch(page.name)]
    sheets = list(map(_sheet, _one_under_another(drawn or pages)))
    charts = _charts_of(sheets)
    flowcharts = list(filter(is_a_flowchart, charts))
    others = (own for own in charts if own not in flowcharts)
    notes = [f"the diagram with {own.first} in it was left out, since it is no flowchart" for own in others]
    notes += [f"the page `{own.name}` was left out, because of its name" for own in references if own.lines]
    charted = {symbol for chart in charts for symbol in chart.symbols}
    for sheet in sheets:
        notes += _note_on([own for own in sheet.symbols if own not in charted], "since no arrow joins it to a chart")
        notes += _note_on(sheet.key, "as a key to the symbols")
    return Recovered(flowcharts, notes)


def _note_on(left_out: list[Symbol], why: str) -> list[str]:
    """If any of them has an arrow."""
    joined = sorted((own for own in left_out if not own.is_alone), key=lambda own: not own.shape.lines)
    more = f" (with {len(joined) - 1} more)" if joined[1:] else ""
    return [f"{first}{more} was left out, {why}" for first in joined[:1]]


def _charts_of(sheets: list[Sheet]) -> list[DrawnChart]:
    """Some may be no flowcharts."""
    symbols = [symbol for sheet in sheets for symbol in sheet.symbols]
    for number, symbol in enumerate(symbols, 1):
        symbol.number = number
    pair_connectors(sheets)
    find_initials(symbols)
    find_named_charts(symbols)
    seen: set[Symbol] = set()
    charts = [chart for sheet in sheets for chart in charts_on(sheet, seen)]
    largest = max(charts, key=lambda chart: len(chart.symbols), default=None)
    found = [chart for chart in charts if is_a_chart(chart.symbols)]
    return found or ([largest] if largest and (largest.arrows or largest.first.role is Role.START) else [])


def _one_under_another(pages: list[Page]) -> Iterator[Page]:
    """Since a chart may run on from one to the next."""

    def shape(own: Shape) -> Shape:
        return own._replace(top=own.top + down)

    def line(own: Line) -> Line:
        return own._replace(points=tuple((x, y + down) for x, y in own.points), labels=tuple(map(shape, own.labels)))

    top = 0.0
    for page in filter(lambda page: page.shapes, pages):
        down = top - min(own.top for own in page.shapes)
        top = max(own.bottom for own in page.shapes) + down + BETWEEN_PAGES
        yield Page(page.name, list(map(shape, page.shapes)), list(map(line, page.lines)))


def _without_our_note(shape: Shape) -> Shape:
    """A chart that flowdeck drew may end a symbol's words with `[note: …]`, which is no part of its step."""
    text = "\n".join(shape.lines)
    bare = OUR_NOTE.sub("", text)
    return shape if bare == text else shape._replace(lines=tuple(bare.split("\n")))


def _sheet(page: Page) -> Sheet:
    page = with_boxes_as_branches(page)
    shapes = sorted_shapes(page._replace(shapes=list(map(_without_our_note, page.shapes))))
    symbols = [Symbol(shape, role_by_looks(shape)) for shape in shapes.symbols]
    symbols += join(without_ties_to_frames(page, symbols), symbols, shapes)
    asides = cut_off_asides(symbols)
    questions = give_questions(symbols, shapes.texts)
    settle_roles(symbols)
    alone = (own for own in symbols if own.is_alone and own.role not in (Role.START, Role.END))
    boxed = [own.shape for own in alone if own.shape.lines]
    used = questions | label_exits(symbols, [own for own in (*shapes.texts, *boxed) if own not in questions])
    symbols = sorted([*symbols, *junctions_among(symbols)], key=lambda own: own.shape.middle[1])
    remarks = tied_on([own for own in boxed if own not in used], page.lines) | dict.fromkeys(asides)
    kept = [symbol for symbol in symbols if symbol.shape not in used and symbol.shape not in remarks]
    block_arrows = (shape for shape in page.shapes if shape.outline is Outline.ARROW)
    unread = [*block_arrows, *_loops_among(shapes.frames[:MOST_UNREAD], page.shapes)][:MOST_UNREAD]
    labels = (label for own in kept for arrow in own.exits for line in arrow.lines for label in line.labels)
    texts = [text for text in dict.fromkeys((*shapes.texts, *remarks, *labels)) if text not in used]
    key = key_among(kept, shapes.frames)
    return Sheet(page.name, [own for own in kept if own not in key], texts, unread, [own for own in kept if own in key])


def _loops_among(frames: list[Shape], shapes: list[Shape]) -> Iterator[Shape]:
    """Those with a heading such as `i = 1 to 10`, of their own or in loose words at their top."""
    texts = grid_of(own for own in shapes if frames and own.outline is Outline.NONE)
    for frame in frames:
        top = frame._replace(height=CLOSE)
        headings = [frame, *(own for own in texts.near(corners(top)) if top.box_holds(own.middle))]
        if any(is_a_loop(own.words) for own in headings):
            yield frame
