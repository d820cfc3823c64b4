"""Draws a recovered chart as SVG, at its author's own positions, so that a misreading is plain to see.

It has the groups and classes that flowchart/svg.py describes, so a report or the player lights it as it does ours.
"""

import math
import textwrap
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from flowdeck.drawings.chart import Arrow, DrawnChart, Role, Symbol
from flowdeck.drawings.faults import Fault
from flowdeck.drawings.geometry import CLOSE, corners, distance_to
from flowdeck.drawings.words import answer_of
from flowdeck.flowchart.chart import CALL_BAR, FILLS, FONT, SymbolKind
from flowdeck.flowchart.labels import cells
from flowdeck.flowchart.svg import PITCH, escaped, text
from flowdeck.intake.drawing import Outline, Page, Point, Shape, along, between, length
from flowdeck.languages.pseudocode.wording import printable

MARGIN, BADGE, ARROWHEAD, LEADING = 32, 10, 9, 1.25
SIZES = (12, 11, 10, 9, 8)  # of words; the first that fits is used
WIDEST_LABEL = 16  # characters, of an arrow's
SCALE = 0.75  # points to a pixel, as our own charts are measured
TORN_OFF = ((0, 0), (1, 0), (1, 0.85), (0.5, 1), (0.25, 1), (0, 0.9))  # a printout's corners, as shares of its box
RED, GREY = "#b3261e", "#6b7280"
KINDS = {
    Outline.OVAL: SymbolKind.TERMINAL,
    Outline.PARALLELOGRAM: SymbolKind.IO,
    Outline.KEYBOARD: SymbolKind.IO,
    Outline.PRINTOUT: SymbolKind.IO,
    Outline.DIAMOND: SymbolKind.DECISION,
    Outline.HEXAGON: SymbolKind.DECISION,
    Outline.LOOP_LIMIT: SymbolKind.DECISION,
}


class Picture(NamedTuple):
    name: str
    chart: DrawnChart
    numbers: Mapping[str, int] = {}  # for each symbol that has one, its first line of pseudocode
    faults: Sequence[tuple[int, Fault]] = ()  # with the number that each is listed under

    @property
    def ways(self) -> set[tuple[str, str]]:
        return {(own.source.name, own.target.name) for own in self.chart.arrows if own.source and own.target}

    @property
    def lines(self) -> list[int]:
        """Of its pseudocode."""
        return [self.numbers[own.name] for own in self.chart.symbols if own.name in self.numbers] or [1]

    def in_words(self) -> list[str]:
        """For someone who can't see it."""
        sentences = []
        for symbol in self.chart.symbols:
            ways = [f"{arrow.words} to {arrow.target or 'nothing'}".strip() for arrow in symbol.exits]
            sentences.append(f"{symbol}: {'; '.join(ways) or 'no arrow out'}.")
        return sentences

    def svg(self, symbols: Mapping[str, str] = {}, arrows: Mapping[tuple[str, str], str] = {}) -> str:
        """For a web page, with a further class on some symbols, by name, and some arrows, by their ends' names."""
        faulty = {own for _, fault in self.faults for own in (fault.symbol, fault.arrow)}
        grey = f'fill="{GREY}" font-style="italic"'
        parts = [f'<g class="node left-out">{_words(own, grey, "aside")}</g>' for own in self.chart.left_out]
        for symbol in self.chart.symbols:
            line = self.numbers.get(symbol.name, 0)
            parts.append(_symbol(symbol, line, symbols.get(symbol.name, ""), symbol in faulty))
        for arrow in sorted(self.chart.arrows, key=lambda own: own in faulty):
            ends = (arrow.source.name if arrow.source else "", arrow.target.name if arrow.target else "")
            parts.append(_arrow(arrow, ends, arrows.get(ends, ""), arrow in faulty))
        parts += self._badges()
        shapes = [*(symbol.shape for symbol in self.chart.symbols), *self.chart.left_out]
        points = [corner for shape in shapes for corner in corners(shape)]
        points += [point for arrow in self.chart.arrows for point in (*arrow.points, *_label_ends(arrow))]
        xs, ys = zip(*points, strict=True)
        left, top = round(min(xs)) - MARGIN, round(min(ys)) - MARGIN
        width, height = round(max(xs)) + MARGIN - left, round(max(ys)) + MARGIN - top
        name = escaped(printable(self.name))
        about = f'class="flowchart" role="img" aria-label="The drawing of {name}, as it was read" data-chart="{name}"'
        size = f'style="--width:{round(width * SCALE)}px" viewBox="{left} {top} {width} {height}"'
        return f'<svg {about} {size} font-family="{FONT}">{"".join(parts)}</svg>'

    def _badges(self) -> list[str]:
        badges, taken = [], set()
        for number, fault in self.faults:
            if fault.arrow:
                x, y = fault.at or along(fault.arrow.points, length(fault.arrow.points) / 2)
                x, y = x + BADGE + 2, y - (BADGE + 2) * bool(fault.at)
            else:
                shape = (fault.symbol or self.chart.symbols[-1]).shape
                x, y = shape.at(0.8, 0.2) if shape.outline is Outline.DIAMOND else shape.at(1, 0)
            while (x, y) in taken:
                x += 2 * BADGE
            taken.add((x, y))
            circle = f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{BADGE}" fill="{RED}"/>'
            digits = text(str(number), x, y + 4, 'fill="white" font-weight="bold" text-anchor="middle"', 12)
            title = f"<title>{escaped(printable(fault.message))}</title>"
            badges.append(f'<g class="node fault">{title}{circle}{digits}</g>')
        return badges


def whole_page(page: Page) -> Picture:
    """All its shapes and lines, with nothing joined or judged."""
    symbols = [Symbol(own, Role.STEP) for own in page.shapes if own.outline is not Outline.NONE]
    arrows = []
    for line in page.lines:
        points = line.points[::-1] if line.heads == (True, False) else line.points
        arrows.append(Arrow(None, None, points, (line,), next(iter(line.labels), None)))
    texts = [own for own in page.shapes if own.outline is Outline.NONE]
    return Picture(page.name, DrawnChart(page.name, symbols, arrows, texts, []))


def _paint(is_faulty: bool) -> str:
    return f'stroke="{RED}" stroke-width="2.5"' if is_faulty else 'stroke="black"'


def _symbol(symbol: Symbol, line: int, css_class: str, is_faulty: bool) -> str:
    shape = symbol.shape
    kind = KINDS.get(shape.outline, SymbolKind.STEP)
    kind = SymbolKind.TERMINAL if shape.outline is Outline.ROUNDED and symbol.role in (Role.START, Role.END) else kind
    paint = f'class="outline" fill="{FILLS.get(kind, "white")}" {_paint(is_faulty)}'
    if shape.outline in (Outline.OVAL, Outline.ROUNDED, Outline.NONE):
        radius = {Outline.OVAL: shape.height / 2, Outline.ROUNDED: 8}.get(shape.outline, 0)
        box = f'x="{shape.left:.1f}" y="{shape.top:.1f}" width="{shape.width:.1f}" height="{shape.height:.1f}"'
        outline = f'<rect {paint} {box} rx="{radius:.1f}"' + ' stroke-dasharray="2,4"' * (not radius) + "/>"
    else:
        border = [shape.at(*own) for own in TORN_OFF] if shape.outline is Outline.PRINTOUT else shape.border
        outline = f'<polygon {paint} points="{_points(border)}"/>'
    if shape.outline is Outline.DOUBLE_SIDED:
        inner = shape._replace(left=shape.left + CALL_BAR, width=shape.width - 2 * CALL_BAR)
        outline += f'<polygon {paint} points="{_points(inner.border)}"/>'
    x, y = shape.at(0.22, 0.22) if shape.outline is Outline.DIAMOND else (shape.left + 12, shape.top - 1)
    number = text(str(line), x, y - 3, f'class="number" fill="{GREY}" text-anchor="end"') if line else ""
    data = f'data-name="{symbol.name}" data-kind="{kind}"' + f' data-line="{line}"' * bool(line)
    return f'<g class="{f"node {css_class}".strip()}" {data}>{outline}{_words(shape)}{number}</g>'


def _words(shape: Shape, paint: str = "", css_class: str = "label") -> str:
    room = shape.width * (0.75 if shape.outline in (Outline.DIAMOND, Outline.PARALLELOGRAM) else 0.95)
    for size in SIZES:
        across = max(12, int(room / (PITCH * size))) if shape.width else WIDEST_LABEL
        lines = [row for line in shape.lines for row in textwrap.wrap(printable(line), across, break_long_words=False)]
        is_narrow = max(map(cells, lines), default=0) * PITCH * size <= shape.width
        if not shape.width or (is_narrow and len(lines) * size * LEADING <= shape.height * 0.9):
            break
    x, y = shape.middle
    first = y - (len(lines) - 1) * size * LEADING / 2 + size / 3
    details = f'class="{css_class}" text-anchor="middle" {paint}'
    return "".join(text(line, x, first + row * size * LEADING, details, size) for row, line in enumerate(lines))


def _label_at(arrow: Arrow) -> Point:
    """Beside the start of the arrow that it was given to, wherever its author left it."""
    points = arrow.own_part
    distance = min(max(22, _half_width(arrow) + 8), length(points) / 2)
    (x, y), ahead = along(points, distance), along(points, distance + 1)
    return (x + _half_width(arrow) + 5, y) if abs(ahead[1] - y) > abs(ahead[0] - x) else (x, y - 10)


def _half_width(arrow: Arrow) -> float:
    return min(WIDEST_LABEL, max(map(cells, arrow.label.lines))) * PITCH * SIZES[0] / 2 if arrow.label else 0


def _label_ends(arrow: Arrow) -> list[Point]:
    x, y = _label_at(arrow)
    return [(x - _half_width(arrow), y), (x + _half_width(arrow), y)]


def _arrow(arrow: Arrow, ends: tuple[str, str], css_class: str, is_faulty: bool) -> str:
    points, head = list(arrow.points), ""
    for symbol, end, inner in ((arrow.source, 0, 1), (arrow.target, -1, -2)):
        if symbol and symbol.shape.holds(points[end]) and not symbol.shape.holds(points[inner]):  # not over its words
            points[end] = symbol.shape.entered_at(points[inner], points[end]) or points[end]
    if arrow.target and distance_to(arrow.target.shape, points[-1]) > 0.5:  # on to what it was taken to join
        points.append(_nearest_on_outline(arrow.target.shape, points[-2], points[-1]))
    if arrow.source and 0.5 < distance_to(arrow.source.shape, points[0]) <= CLOSE:  # a loop's exit may leave its foot
        points.insert(0, _nearest_on_outline(arrow.source.shape, points[1], points[0]))
    if any(any(line.heads) for line in arrow.lines):
        tip = points[-1]
        before = next((point for point in reversed(points) if math.dist(point, tip) > 3), points[0])
        x, y = between(tip, before, ARROWHEAD / (math.dist(tip, before) or 1))
        across, down = (tip[1] - y) * 0.4, (x - tip[0]) * 0.4
        corners = _points([tip, (x + across, y + down), (x - across, y - down)])
        head = f'<polygon class="head" fill="{RED if is_faulty else "black"}" points="{corners}"/>'
    dashes = ' stroke-dasharray="5,2"' * arrow.lines[0].is_dashed
    shaft = f'<path class="shaft" fill="none" {_paint(is_faulty)}{dashes} d="M{_points(points)}"/>'
    label = _words(Shape("", Outline.NONE, arrow.label.lines, *_label_at(arrow), 0, 0)) if arrow.label else ""
    data = f'data-name="{ends[0]}-&gt;{ends[1]}" data-way="{answer_of(arrow.words).lower() or "next"}"'
    return f'<g class="{f"edge {css_class}".strip()}" {data}>{shaft}{head}{label}</g>'


def _nearest_on_outline(shape: Shape, before: Point, end: Point) -> Point:
    ahead = between(before, end, 1 + 60 / (math.dist(before, end) or 1))
    return shape.entered_at(end, ahead) or shape.entered_at(end, shape.middle) or end


def _points(points: Sequence[Point]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
