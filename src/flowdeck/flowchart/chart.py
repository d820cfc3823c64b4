"""A laid-out chart. Lengths are in points, and y grows downward."""

from typing import NamedTuple

FONT_SIZE = 10
CELL = 6.03  # the width of one character of the font at that size
LINE = 13
SLANT = 9  # of a parallelogram's sides

Point = tuple[float, float]


class Figure(NamedTuple):
    """A symbol before it has a position."""

    kind: str  # terminal, io, step, call, decision, junction, connector, offpage or note
    lines: tuple[str, ...]
    width: float
    height: float
    line: int = 0  # of the pseudocode


class Symbol(NamedTuple):
    name: str
    figure: Figure
    x: float
    y: float

    @property
    def number_position(self) -> Point:
        """The middle of the line number, which stands at the top left, outside the outline."""
        half = len(str(self.figure.line)) * CELL / 2
        width, height = self.figure.width, self.figure.height
        if self.figure.kind == "decision":
            return self.x - width / 4 - 3 - half, self.y - height / 4 - 8
        return self.x - width / 2 + half + (SLANT if self.figure.kind == "io" else 1), self.y - height / 2 - 7


class Arrow(NamedTuple):
    source: Symbol
    target: Symbol
    points: tuple[Point, ...]  # from the middle of one symbol to the middle of the other
    label: tuple[str, ...] = ()
    label_position: Point = (0, 0)
    dashed: bool = False


class Chart(NamedTuple):
    name: str
    symbols: list[Symbol]
    arrows: list[Arrow]

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        """Left, top, right and bottom, with room for the line numbers."""
        points = [point for arrow in self.arrows for point in arrow.points]
        for _, figure, x, y in self.symbols:
            points.append((x - figure.width / 2, y - figure.height / 2 - LINE * bool(figure.line)))
            points.append((x + figure.width / 2, y + figure.height / 2))
        xs, ys = zip(*points, strict=True)
        return min(xs), min(ys), max(xs), max(ys)


def letter(count: int) -> str:
    """A, B … Z, AA, AB and so on, from 0."""
    return (letter(count // 26 - 1) if count >= 26 else "") + chr(ord("A") + count % 26)
