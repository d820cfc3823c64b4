"""Draws a laid-out chart as SVG. It is the picture that Graphviz draws from the chart's .dot file.

Each symbol and each arrow is a group that a page can find, style and listen to:

    <g id="main-test_total" class="node" data-name="test_total" data-kind="decision" data-line="12">
        .outline   .label, for each line of words   .number
    <g id="main-test_total-yes" class="edge" data-name="test_total->meet" data-way="yes">
        .shaft   .head   .label

Names are those of the .dot file. An arrow's way is `yes`, `no`, `error` or `next`, and a symbol has at most
one arrow of each. Ids start with the chart's name, so that one file can hold all of a program's charts.
"""

import math
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from typing import NamedTuple

from flowdeck.algorithm.node import Node
from flowdeck.flowchart.chart import (
    CALL_BAR,
    CELL,
    FILLS,
    FONT,
    FONT_SIZE,
    LINE,
    PENTAGON_TOP,
    SLANT,
    Arrow,
    Bounds,
    Chart,
    Label,
    Origins,
    Point,
    Symbol,
    SymbolKind,
    symbol_by_source,
    towards,
)
from flowdeck.flowchart.labels import cells, label_width

PADDING = 4
PITCH = 0.602  # the font's own width of a character, as a share of its size
BASELINE = 3.2  # below the middle of a line of text
LEADING = 12.75  # between lines of text, as Graphviz sets them
CORNER = 12  # the radius of rounded ends
PENTAGON_SHOULDER = 0.155  # how far below its middle a pentagon starts to narrow, as a share of its height
HEAD_HALF_WIDTH = 2.45
HEAD_SETBACK = 1.5  # the stroke round a head sticks out this far past its point
MOST_KEPT = 2048  # pieces of markup; the workbench draws much the same chart after every key


class TextLine(NamedTuple):
    words: str
    x: float  # of its middle
    baseline: float
    css_class: str


class SymbolMark(Node):
    """How a symbol is to stand out: a class for its group, and a sign before its number."""

    css_class: str
    sign: str


class ChartDrawing:
    def __init__(self, chart: Chart) -> None:
        self.chart, self.name = chart, chart.name
        bounds = _bounds_with_text(chart)
        self.left = math.floor(bounds.left) - PADDING
        self.top = math.floor(bounds.top) - PADDING
        self.width = math.ceil(bounds.right) + PADDING - self.left
        self.height = math.ceil(bounds.bottom) + PADDING - self.top

    @property
    def ways(self) -> set[tuple[str, str]]:
        """The names of each arrow's ends."""
        return {(own.source.name, own.target.name) for own in self.chart.arrows}

    def as_file(self) -> str:
        return document(self.chart.name, self.width, self.height, [self.placed_at(0, 0)])

    def placed_at(self, x: float, y: float) -> str:
        """One group, with the drawing's top left corner at the point."""
        lines = [f'<g class="flowchart" transform="translate({_points([(x - self.left, y - self.top)])})">']
        chart_id = escaped(self.chart.name)
        for symbol in self.chart.symbols:
            details = f'id="{chart_id}-{symbol.name}" class="node" {_symbol_data(symbol)}'
            lines.append(f"<g {details}><title>{symbol.name}</title>{_symbol(symbol)}</g>")
        for arrow in self.chart.arrows:
            details = f'id="{chart_id}-{arrow.source.name}-{_way(arrow)}" class="edge" {_arrow_data(arrow)}'
            lines.append(f"<g {details}><title>{_arrow_name(arrow)}</title>{_arrow(arrow)}</g>")
        return "\n".join([*lines, "</g>"])

    def for_web_page(
        self, label: str, marks: Mapping[int, SymbolMark] | None = None, origins: Origins | None = None
    ) -> str:
        """On one line, and with no ids, since a page may show a chart twice. `marks` goes by line number.

        With `origins`, the numbers that show are the source's, while `data-line` is still the pseudocode's.
        """
        groups = []
        for symbol in self.chart.symbols:
            mark = marks.get(symbol.figure.line) if marks else None
            classes, sign = (f"node {mark.css_class}", mark.sign) if mark else ("node", "")
            shown = symbol_by_source(symbol, origins) if origins else symbol
            groups.append(f'<g class="{classes}" {_symbol_data(symbol)}>{_symbol(shown, sign)}</g>')
        groups += [f'<g class="edge" {_arrow_data(arrow)}>{_arrow(arrow)}</g>' for arrow in self.chart.arrows]
        return self._inline(label, groups)

    def with_classes(self, label: str, symbols: Mapping[str, str], arrows: Mapping[tuple[str, str], str]) -> str:
        """For a web page, with a further class on some symbols, by name, and some arrows, by their ends' names."""
        groups = [f'<g class="node {symbols.get(name, "")}">{inside}</g>' for name, inside in self._drawn_symbols]
        for ends, data, inside in self._drawn_arrows:
            groups.append(f'<g class="edge {arrows.get(ends, "")}" {data}>{inside}</g>')
        return self._inline(label, groups)

    @cached_property
    def _drawn_symbols(self) -> list[tuple[str, str]]:
        """Kept, since a report shows a chart several times."""
        return [(own.name, _symbol(own)) for own in self.chart.symbols]

    @cached_property
    def _drawn_arrows(self) -> list[tuple[tuple[str, str], str, str]]:
        return [((own.source.name, own.target.name), _arrow_data(own), _arrow(own)) for own in self.chart.arrows]

    def _inline(self, label: str, groups: list[str]) -> str:
        about = f'class="flowchart" role="img" aria-label="{escaped(label)}" data-chart="{escaped(self.chart.name)}"'
        size = f'style="--width:{self.width}px" viewBox="{self.left} {self.top} {self.width} {self.height}"'
        return f'<svg {about} {size} font-family="{FONT}">{"".join(groups)}</svg>'

    def without_text(self) -> str:
        shapes = [*map(_outline, self.chart.symbols), *map(_shaft_and_head, self.chart.arrows)]
        group = f'<g transform="translate({-self.left},{-self.top})">{"".join(shapes)}</g>'
        return document(self.chart.name, self.width, self.height, [group])

    def text_lines(self) -> list[TextLine]:
        """What `without_text` leaves out, measured from the drawing's top left corner."""
        lines = [line for symbol in self.chart.symbols for line in _symbol_text(symbol)]
        lines += [line for arrow in self.chart.arrows for line in _label_text(arrow.label, arrow.label_position)]
        return [line._replace(x=line.x - self.left, baseline=line.baseline - self.top) for line in lines]


def document(title: str, width: int, height: int, parts: Iterable[str]) -> str:
    """A whole SVG file, on white."""
    size = f'width="{width}pt" height="{height}pt" viewBox="0 0 {width} {height}"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="{FONT}">'
    paper = f'<rect width="{width}" height="{height}" fill="white"/>'
    return "\n".join([opening, f"<title>{escaped(title)}</title>", paper, *parts, "</svg>\n"])


def text(words: str, x: float, baseline: float, attributes: str = "", size: int = FONT_SIZE) -> str:
    """It is held to our font's width, so that it fits its symbol whatever font the viewer has."""
    if words and cells(words) == len(words):  # the others have room to spare, and would be stretched
        attributes += f' textLength="{_length(len(words) * PITCH * size)}" lengthAdjust="spacingAndGlyphs"'
    if words != " ".join(words.split()):
        attributes += ' xml:space="preserve"'
    position = f'x="{_length(x)}" y="{_length(baseline)}"'
    return f'<text {position} font-size="{size}" {attributes.strip()}>{escaped(words)}</text>'


def escaped(words: str) -> str:
    return words.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")


def _bounds_with_text(chart: Chart) -> Bounds:
    """An arrow's label can stand beyond the symbols and lines, at the edge of a page."""
    left, top, right, bottom = chart.bounds
    points = [(left, top), (right, bottom)]
    for arrow in chart.arrows:
        if arrow.label:
            x, y = arrow.label_position
            half_width, half_height = label_width(arrow.label) / 2, len(arrow.label) * LINE / 2
            points += [(x - half_width, y - half_height), (x + half_width, y + half_height)]
    return Bounds.around(points)


def _symbol_data(symbol: Symbol) -> str:
    line = f' data-line="{symbol.figure.line}"' if symbol.figure.line else ""
    return f'data-name="{symbol.name}" data-kind="{symbol.figure.kind}"{line}'


def _arrow_data(arrow: Arrow) -> str:
    return f'data-name="{_arrow_name(arrow)}" data-way="{_way(arrow)}"'


def _arrow_name(arrow: Arrow) -> str:
    return f"{arrow.source.name}-&gt;{arrow.target.name}"


def _way(arrow: Arrow) -> str:
    if arrow.dashed:
        return "error"
    return arrow.label[0].lower() if arrow.label else "next"


@lru_cache(MOST_KEPT)
def _symbol(symbol: Symbol, sign: str = "") -> str:
    return _outline(symbol) + _centred(_symbol_text(symbol, sign))


def _symbol_text(symbol: Symbol, sign: str = "") -> list[TextLine]:
    lines = _label_text(symbol.figure.lines, (symbol.x, symbol.y))
    if symbol.figure.line:
        x, y = symbol.number_position
        x -= len(sign) * CELL / 2  # so that the digits stay where they were
        lines.append(TextLine(f"{sign}{symbol.figure.line}", x, y + BASELINE, "number"))
    return lines


def _label_text(label: Label, middle: Point) -> list[TextLine]:
    x, y = middle
    first_baseline = y - (len(label) - 1) * LEADING / 2 + BASELINE
    return [TextLine(words, x, first_baseline + row * LEADING, "label") for row, words in enumerate(label)]


def _centred(lines: list[TextLine]) -> str:
    return "".join(text(words, x, y, f'class="{role}" text-anchor="middle"') for words, x, y, role in lines)


def _outline(symbol: Symbol) -> str:
    kind, _, width, height, *_ = symbol.figure
    x, y = symbol.x, symbol.y
    left, top, right, bottom = box = Bounds(x - width / 2, y - height / 2, x + width / 2, y + height / 2)
    paint = f'class="outline" fill="{FILLS.get(kind, "white")}" stroke="black"'
    match kind:
        case SymbolKind.TERMINAL:
            return f'<path {paint} d="{_rounded(box)}"/>'
        case SymbolKind.IO:
            return _polygon(paint, [(left + SLANT, top), (right, top), (right - SLANT, bottom), (left, bottom)])
        case SymbolKind.STEP:
            return _polygon(paint, _rectangle(box))
        case SymbolKind.CALL:
            inner = Bounds(left + CALL_BAR, top, right - CALL_BAR, bottom)
            return _polygon(paint, _rectangle(box)) + _polygon(paint, _rectangle(inner))
        case SymbolKind.DECISION:
            return _polygon(paint, [(x, top), (right, y), (x, bottom), (left, y)])
        case SymbolKind.JUNCTION | SymbolKind.CONNECTOR:
            radius = _length(width / 2)
            return f'<ellipse {paint} cx="{_length(x)}" cy="{_length(y)}" rx="{radius}" ry="{radius}"/>'
        case SymbolKind.OFFPAGE:
            top, shoulder = y - height * PENTAGON_TOP, y + height * PENTAGON_SHOULDER
            return _polygon(paint, [(left, top), (right, top), (right, shoulder), (x, bottom), (left, shoulder)])
        case SymbolKind.NOTE:
            return ""


def _rectangle(box: Bounds) -> list[Point]:
    return [(box.left, box.top), (box.right, box.top), (box.right, box.bottom), (box.left, box.bottom)]


def _rounded(box: Bounds) -> str:
    """A path that goes along each side, and curves round each corner."""
    corners = _rectangle(box)
    control = 0.45 * CORNER  # this far from the corner, the curve is all but a quarter circle
    steps = []
    for count, corner in enumerate(corners):
        before, after = corners[count - 1], corners[(count + 1) % 4]
        curve = [towards(corner, before, control), towards(corner, after, control), towards(corner, after, CORNER)]
        steps.append(f"{_points([towards(corner, before, CORNER)])}C{_points(curve)}")
    return f"M{'L'.join(steps)}Z"


@lru_cache(MOST_KEPT)
def _arrow(arrow: Arrow) -> str:
    return _shaft_and_head(arrow) + _centred(_label_text(arrow.label, arrow.label_position))


def _shaft_and_head(arrow: Arrow) -> str:
    shaft, tip = arrow.shaft_and_tip()
    dashes = ' stroke-dasharray="5,2"' if arrow.dashed else ""
    line = f'<path class="shaft" fill="none" stroke="black"{dashes} d="M{_points(shaft)}"/>'
    return line + _polygon('class="head" fill="black" stroke="black"', _head(shaft[-1], tip))


def _head(base: Point, tip: Point) -> list[Point]:
    point = towards(tip, base, HEAD_SETBACK)
    x, y = towards(base, tip, -HEAD_SETBACK)
    if base[1] == tip[1]:
        return [(x, y - HEAD_HALF_WIDTH), point, (x, y + HEAD_HALF_WIDTH)]
    return [(x - HEAD_HALF_WIDTH, y), point, (x + HEAD_HALF_WIDTH, y)]


def _polygon(paint: str, corners: list[Point]) -> str:
    return f'<polygon {paint} points="{_points([*corners, corners[0]])}"/>'


def _points(points: list[Point]) -> str:
    return " ".join([f"{_length(x)},{_length(y)}" for x, y in points])


@lru_cache(MOST_KEPT)
def _length(length: float) -> str:
    return f"{length:z.2f}".rstrip("0").removesuffix(".")
