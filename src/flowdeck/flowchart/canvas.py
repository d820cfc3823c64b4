"""The surface that the layout draws on: places symbols, and threads arrows between them."""

import re
from collections.abc import Iterable

from flowdeck.flowchart.chart import CELL, LINE, Arrow, Figure, Point, Symbol, letter
from flowdeck.flowchart.labels import cells

JUNCTION = Figure("junction", (), 5, 5)
CONNECTOR_SIZE = 22


def label_width(label: tuple[str, ...]) -> float:
    return max(map(cells, label), default=0) * CELL


class Wire:
    """An arrow that has left its symbol and not yet arrived."""

    def __init__(self, source: Symbol, label: tuple[str, ...] = (), side: int = 0) -> None:
        self.source = source
        self.points: list[Point] = [(source.x, source.y)]
        self.label = label
        self.label_position: Point = (0, 0)
        half = label_width(label) / 2
        if label and side:
            x = source.x + side * (source.figure.width / 2 + 5 + half)
            self.label_position = (x, source.y - 2 - len(label) * LINE / 2)
        elif label:
            self.label_position = (source.x + 7 + half, source.y + source.figure.height / 2 + 6)

    def to(self, x: float | None = None, y: float | None = None) -> "Wire":
        """Goes across to x, then up or down to y."""
        if x is not None:
            self.points.append((x, self.points[-1][1]))
        if y is not None:
            self.points.append((self.points[-1][0], y))
        return self


class Canvas:
    def __init__(self) -> None:
        self.symbols: list[Symbol] = []
        self.arrows: list[Arrow] = []
        self._name_counts: dict[str, int] = {}
        self._letters = 0

    def place(self, figure: Figure, x: float, y: float, arriving: Iterable[Wire | None] = ()) -> Symbol:
        words = re.findall(r"[A-Za-z]+", " ".join(figure.lines[:1]).lower())[:2]
        prefix = {"decision": ["test"], "junction": ["meet"], "connector": ["jump"], "offpage": ["page"]}
        stem = "_".join(prefix.get(figure.kind, []) + words)[:40]
        stem = f"{stem}_step" if stem in ("", "node", "edge", "graph", "digraph", "subgraph", "strict") else stem
        count = self._name_counts[stem] = self._name_counts.get(stem, 0) + 1
        symbol = Symbol(stem if count == 1 else f"{stem}_{count}", figure, x, y)
        self.symbols.append(symbol)
        for wire in arriving:
            self.connect(wire, symbol)
        return symbol

    def connect(self, wire: Wire | None, target: Symbol) -> None:
        if wire:
            points = corners([*wire.points, (target.x, target.y)])
            dashed = bool(wire.label) and wire.source.figure.kind != "decision"
            self.arrows.append(Arrow(wire.source, target, points, wire.label, wire.label_position, dashed))

    def meet(self, wires: Iterable[Wire | None], x: float, y: float) -> Wire | None:
        """One wire on from the point: through a dot if several arrive, else round the corner."""
        arriving = [wire for wire in wires if wire]
        if len(arriving) > 1:
            return Wire(self.place(JUNCTION, x, y, arriving))
        if arriving:
            arriving[0].points.append((x, y))
        return arriving[0] if arriving else None

    def new_connector(self) -> Figure:
        self._letters += 1
        return Figure("connector", (letter(self._letters - 1),), CONNECTOR_SIZE, CONNECTOR_SIZE)


def corners(points: list[Point]) -> tuple[Point, ...]:
    kept = points[:1]
    for point in points[1:]:
        if len(kept) > 1 and any(kept[-2][axis] == kept[-1][axis] == point[axis] for axis in (0, 1)):
            kept.pop()
        if point != kept[-1]:
            kept.append(point)
    return tuple(kept)
