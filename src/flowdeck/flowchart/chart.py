"""A laid-out chart. Lengths are in points, and y grows downward."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from flowdeck.algorithm.errors import Place

FONT = "DejaVu Sans Mono,monospace"
FONT_SIZE = 10
CELL = 6.03  # the width of one character of the font at that size
LINE = 13
SLANT = 9  # of a parallelogram's sides
CALL_BAR = 7  # between the doubled sides of a call
PENTAGON_TOP = 0.404  # how far above its middle a pentagon reaches, as a share of its height
ARROWHEAD = 7

Point = tuple[float, float]
Label = tuple[str, ...]  # its lines
Origins = Mapping[int, Place]  # by the line of pseudocode


class SymbolKind(StrEnum):
    TERMINAL = "terminal"  # rounded ends
    IO = "io"  # a parallelogram
    STEP = "step"  # a rectangle
    CALL = "call"  # a rectangle with doubled sides
    DECISION = "decision"  # a diamond
    JUNCTION = "junction"  # a dot
    CONNECTOR = "connector"  # a lettered circle
    OFFPAGE = "offpage"  # a lettered pentagon
    NOTE = "note"  # words with no outline


FILLS = {
    SymbolKind.TERMINAL: "#e3f1e3",
    SymbolKind.IO: "#e4eefa",
    SymbolKind.DECISION: "#fdf3d5",
    SymbolKind.JUNCTION: "black",
}


class Figure(NamedTuple):
    """A symbol before it has a position."""

    kind: SymbolKind
    lines: Label
    width: float
    height: float
    line: int = 0  # of the pseudocode
    places: tuple[Place, ...] = ()  # of the statements that it shows; the dot at the top of a loop has the loop's


class Symbol(NamedTuple):
    name: str  # unique in its chart; small letters, digits and _, but for the letter of a pentagon
    figure: Figure
    x: float  # of its middle
    y: float

    @property
    def number_position(self) -> Point:
        """The middle of the line number, which stands at the top left, outside the outline."""
        kind, _, width, height, line, _ = self.figure
        half_number = len(str(line)) * CELL / 2
        if kind is SymbolKind.DECISION:
            return self.x - width / 4 - 3 - half_number, self.y - height / 4 - 8
        inset = SLANT if kind is SymbolKind.IO else 1
        return self.x - width / 2 + half_number + inset, self.y - height / 2 - 7

    def on_outline(self, neighbour: Point) -> Point:
        """Where a level or upright line from the middle to `neighbour` crosses the outline."""
        kind, _, width, height, *_ = self.figure
        if neighbour[1] == self.y:
            distance = (width - SLANT) / 2 if kind is SymbolKind.IO else width / 2
        elif kind is SymbolKind.OFFPAGE and neighbour[1] < self.y:
            distance = height * PENTAGON_TOP
        else:
            distance = height / 2
        return towards((self.x, self.y), neighbour, distance)


class Arrow(NamedTuple):
    source: Symbol
    target: Symbol
    points: tuple[Point, ...]  # from the middle of one symbol to the middle of the other
    label: Label = ()
    label_position: Point = (0, 0)
    dashed: bool = False
    comes_out_of: Place | None = None  # the first decision or loop whose ways have all met by the time it ends
    jump: Place | None = None  # the Exit or Continue that it stands for

    def shaft_and_tip(self) -> tuple[list[Point], Point]:
        """What shows: the line from the source's outline to the back of the head, and the head's point."""
        start = self.source.on_outline(self.points[1])
        tip = self.target.on_outline(self.points[-2])
        return [start, *self.points[1:-1], towards(tip, self.points[-2], ARROWHEAD)], tip


class Bounds(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, points: list[Point]) -> "Bounds":
        xs, ys = zip(*points, strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @property
    def height(self) -> float:
        return self.bottom - self.top


class Chart(NamedTuple):
    name: str
    symbols: list[Symbol]
    arrows: list[Arrow]

    @property
    def bounds(self) -> Bounds:
        """Of the symbols and lines, with room for the line numbers."""
        points = [point for arrow in self.arrows for point in arrow.points]
        for _, figure, x, y in self.symbols:
            number_room = LINE if figure.line else 0
            points.append((x - figure.width / 2, y - figure.height / 2 - number_room))
            points.append((x + figure.width / 2, y + figure.height / 2))
        return Bounds.around(points)


def towards(start: Point, goal: Point, distance: float) -> Point:
    """The point at that distance along a level or upright line."""
    across = (goal[0] > start[0]) - (goal[0] < start[0])
    down = (goal[1] > start[1]) - (goal[1] < start[1])
    return start[0] + distance * across, start[1] + distance * down


def letter(count: int) -> str:
    """A, B … Z, AA, AB and so on, from 0."""
    last = chr(ord("A") + count % 26)
    return last if count < 26 else letter(count // 26 - 1) + last


def symbol_by_source(symbol: Symbol, origins: Origins) -> Symbol:
    at = origins.get(symbol.figure.line)
    return symbol._replace(figure=symbol.figure._replace(line=at.line if at else 0))


def chart_by_source(chart: Chart, origins: Origins) -> Chart:
    """Numbered for the author of its source. A symbol's own number is a line of pseudocode, which may be ours."""
    symbols = {symbol.name: symbol_by_source(symbol, origins) for symbol in chart.symbols}
    arrows = [own._replace(source=symbols[own.source.name], target=symbols[own.target.name]) for own in chart.arrows]
    return Chart(chart.name, list(symbols.values()), arrows)
