"""Recovers the flowcharts on a drawing's pages. Titles, notes, frames and a template's other pages are left out.

shapes (shapes.py) -> arrows (joining.py) -> what each symbol is for (roles.py) -> Yes and No (answers.py)
-> charts (grouping.py)
"""

import math
import re
from collections.abc import Iterator
from functools import partial

from flowdeck.drawings import words
from flowdeck.drawings.answers import label_exits
from flowdeck.drawings.chart import DrawnChart, Role, Symbol
from flowdeck.drawings.geometry import CLOSE, corners, distance_to, grid_of
from flowdeck.drawings.grouping import Sheet, charts_on, cut_off_asides, is_a_chart, without_keys
from flowdeck.drawings.joining import join
from flowdeck.drawings.junctions import junctions_among
from flowdeck.drawings.roles import find_named_charts, role_by_looks, settle_roles
from flowdeck.drawings.shapes import SLACK, sorted_shapes
from flowdeck.intake.drawing import Line, Outline, Page, Shape

REFERENCE = re.compile(r"(?i)\W*(read ?me|symbols?|snippets?|references?|legend|key|instructions?|help|shapes)\W*")
OUR_NOTE = re.compile(r"\s\[note:\s[^\[\]]*\]$")
BETWEEN_PAGES = 400  # pixels
MOST_UNREAD = 200  # on a page


def charts_of(pages: list[Page]) -> list[DrawnChart]:
    """In the order of their pages, and then down each column in turn. Some may be no flowcharts."""
    pages = [page for page in pages if not REFERENCE.fullmatch(page.name)] or pages
    sheets = list(map(_sheet, _one_under_another(pages)))
    symbols = [symbol for sheet in sheets for symbol in sheet.symbols]
    for number, symbol in enumerate(symbols, 1):
        symbol.number = number
    _pair_connectors(sheets)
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


def _with_boxes_as_branches(page: Page) -> Page:
    """Some draw both ways out of a diamond as one empty box behind it, whose top runs through the diamond."""
    diamonds = grid_of(own for own in page.shapes if own.outline is Outline.DIAMOND)
    boxes, lines = set(), list(page.lines)
    for box in (own for own in page.shapes if own.outline is Outline.RECTANGLE and not own.lines):
        for diamond in diamonds.near([box.at(0.5, 0)]):
            is_astride = (
                abs(diamond.middle[1] - box.top) <= SLACK and box.left < diamond.left < diamond.right < box.right
            )
            if is_astride and box.layer < diamond.layer and box not in boxes:
                boxes.add(box)
                for side in (0, 1):
                    points = (diamond.at(side, 0.5), box.at(side, 0), box.at(side, 1), box.at(0.5, 1))
                    lines.append(Line(f"{box.id} {side}", points, (diamond.id, ""), (False, False), layer=box.layer))
    return Page(page.name, [own for own in page.shapes if own not in boxes], lines)


def _sheet(page: Page) -> Sheet:
    page = _with_boxes_as_branches(page)
    shapes = sorted_shapes(page._replace(shapes=list(map(_without_our_note, page.shapes))))
    symbols = [Symbol(shape, role_by_looks(shape)) for shape in shapes.symbols]
    symbols += join(page.lines, symbols, shapes)
    asides = cut_off_asides(symbols)
    settle_roles(symbols)
    alone = (own for own in symbols if own.is_alone and own.role not in (Role.START, Role.END))
    boxed = [own.shape for own in alone if own.shape.lines]
    used = label_exits(symbols, [*shapes.texts, *boxed])
    symbols = sorted([*symbols, *junctions_among(symbols)], key=lambda own: own.shape.middle[1])
    remarks = _tied_on([own for own in boxed if own not in used], page.lines) | dict.fromkeys(asides)
    kept = [symbol for symbol in symbols if symbol.shape not in used and symbol.shape not in remarks]
    block_arrows = (shape for shape in page.shapes if shape.outline is Outline.ARROW)
    unread = [*block_arrows, *_loops_among(shapes.frames[:MOST_UNREAD], page.shapes)][:MOST_UNREAD]
    labels = (label for own in kept for arrow in own.exits for line in arrow.lines for label in line.labels)
    texts = [text for text in dict.fromkeys((*shapes.texts, *remarks, *labels)) if text not in used]
    return Sheet(page.name, without_keys(kept, shapes.frames), texts, unread)


def _tied_on(unjoined: list[Shape], lines: list[Line]) -> dict[Shape, None]:
    """Those at the end of a dashed line with no head are remarks, whatever they say."""
    grid = grid_of(unjoined)
    ends = (line.points[at] for line in lines if line.is_dashed and not any(line.heads) for at in (0, -1))
    return {own: None for end in ends for own in grid.near([end], SLACK) if distance_to(own, end) <= SLACK}


def _loops_among(frames: list[Shape], shapes: list[Shape]) -> Iterator[Shape]:
    """Those with a heading such as `i = 1 to 10`, of their own or in loose words at their top."""
    texts = grid_of(own for own in shapes if frames and own.outline is Outline.NONE)
    for frame in frames:
        top = frame._replace(height=CLOSE)
        headings = [frame, *(own for own in texts.near(corners(top)) if top.box_holds(own.middle))]
        if any(words.is_a_loop(own.words) for own in headings):
            yield frame


def _pair_connectors(sheets: list[Sheet]) -> None:
    """One with no arrow out leads to one with the same letter that has: of its own shape, on its page, and nearest."""
    pages = {own: at for at, sheet in enumerate(sheets) for own in sheet.symbols if own.role is Role.CONNECTOR}
    letters = {own: "".join(own.shape.lines[-1:]).casefold() for own in pages if own.shape.outline is not Outline.DOT}

    def unlikeness(one: Symbol, other: Symbol) -> tuple[bool, bool, bool, float]:
        away = math.dist(one.shape.middle, other.shape.middle)
        return one.shape.outline is not other.shape.outline, bool(other.entries), pages[one] != pages[other], away

    landings: dict[str, list[Symbol]] = {}
    for symbol, letter in letters.items():
        landings.setdefault(letter, []).extend([symbol] * bool(symbol.exits))
    for symbol, letter in letters.items():
        if not (symbol.exits or symbol.partner) and landings[letter]:
            symbol.partner = min(landings[letter], key=partial(unlikeness, symbol))
            symbol.partner.partners.append(symbol)
