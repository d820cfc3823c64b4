"""A page that someone drew: shapes and lines, with nothing yet known of what they mean. Lengths are in pixels."""

import math
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

Point = tuple[float, float]


class Outline(Enum):
    NONE = auto()  # loose words
    RECTANGLE = auto()
    ROUNDED = auto()  # at the corners, which people use both for a step and for Start
    OVAL = auto()  # or with half circles for ends
    PARALLELOGRAM = auto()
    DIAMOND = auto()
    HEXAGON = auto()
    DOUBLE_SIDED = auto()
    KEYBOARD = auto()  # manual input
    PRINTOUT = auto()  # a document, or a display
    PENTAGON = auto()
    DOT = auto()
    NOTE = auto()  # or a bubble or a picture
    LOOP_LIMIT = auto()  # one of a pair, with a loop's steps between them and no arrow back
    STORE = auto()  # a database or a file
    ARROW = auto()  # a block arrow whose course is not known
    OTHER = auto()


# Each corner, as shares of the width and the height. Any other outline is near enough to its box.
CORNERS: dict[Outline, list[Point]] = {
    Outline.DIAMOND: [(0.5, 0), (1, 0.5), (0.5, 1), (0, 0.5)],
    Outline.KEYBOARD: [(0, 0.3), (1, 0), (1, 1), (0, 1)],
    Outline.PENTAGON: [(0, 0), (1, 0), (1, 0.6), (0.5, 1), (0, 0.6)],
    Outline.LOOP_LIMIT: [(0.1, 0), (0.9, 0), (1, 0.3), (1, 1), (0, 1), (0, 0.3)],
    Outline.OVAL: [(0.5 + math.cos(n * math.pi / 8) / 2, 0.5 + math.sin(n * math.pi / 8) / 2) for n in range(16)],
}


class Shape(NamedTuple):
    id: str
    outline: Outline
    lines: tuple[str, ...]  # of its words
    left: float
    top: float
    width: float
    height: float
    slant: float = 0  # of a parallelogram's or a hexagon's sides
    is_filled: bool = False  # then it hides what is under it
    layer: int = 0  # the higher is in front

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def area(self) -> float:
        return self.width * self.height

    @property
    def middle(self) -> Point:
        return self.at(0.5, 0.5)

    @property
    def words(self) -> str:
        return " ".join(self.lines)

    def at(self, across: float, down: float) -> Point:
        return self.left + across * self.width, self.top + down * self.height

    @property
    def border(self) -> list[Point]:
        """Clockwise, and back to the first corner."""
        slant = min(0.5, self.slant / (self.width or 1))
        if self.outline is Outline.PARALLELOGRAM:
            shares: list[Point] = [(slant, 0), (1, 0), (1 - slant, 1), (0, 1)]
        elif self.outline is Outline.HEXAGON:
            shares = [(slant, 0), (1 - slant, 0), (1, 0.5), (1 - slant, 1), (slant, 1), (0, 0.5)]
        else:
            shares = CORNERS.get(self.outline, [(0, 0), (1, 0), (1, 1), (0, 1)])
        return [self.at(*share) for share in (*shares, shares[0])]

    def holds(self, point: Point) -> bool:
        return self.box_holds(point) and all(turn(one, other, point) >= 0 for one, other in pairwise(self.border))

    def box_holds(self, point: Point) -> bool:
        return self.left <= point[0] <= self.right and self.top <= point[1] <= self.bottom

    def entered_at(self, outside: Point, inside: Point) -> Point | None:
        """Where a straight line from one point to the other first meets the outline."""
        met = filter(None, (crossing(outside, inside, *side) for side in pairwise(self.border)))
        return min(met, key=lambda point: math.dist(point, outside), default=None)


class Line(NamedTuple):
    id: str
    points: tuple[Point, ...]
    glued: tuple[str, str]  # the id of what each end is glued to, if anything
    heads: tuple[bool, bool]  # whether each end has an arrowhead
    labels: tuple[Shape, ...] = ()
    is_dashed: bool = False
    is_exact: bool = True  # or its bends are only a likely route, since the file doesn't record them
    hops: bool = False  # over the lines that it crosses
    layer: int = 0

    @property
    def points_one_way(self) -> bool:
        return self.heads[0] != self.heads[1]


class Page(NamedTuple):
    name: str
    shapes: list[Shape]
    lines: list[Line]


def turn(start: Point, end: Point, point: Point) -> float:
    """Above zero if the point is to the right of someone who walks from start to end."""
    return (end[0] - start[0]) * (point[1] - start[1]) - (end[1] - start[1]) * (point[0] - start[0])


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])


def crossing(start: Point, end: Point, one: Point, other: Point) -> Point | None:
    """Where two straight lines meet, if they do."""
    before, after = turn(one, other, start), turn(one, other, end)
    if abs(before - after) < 1e-6 or before * after > 1e-6 or turn(start, end, one) * turn(start, end, other) > 1e-6:
        return None
    return between(start, end, before / (before - after))


def length(points: tuple[Point, ...]) -> float:
    return sum(math.dist(*piece) for piece in pairwise(points))


def along(points: tuple[Point, ...], distance: float) -> Point:
    """The point that far from the start of a bent line."""
    for start, end in pairwise(points):
        if 0 < (piece := math.dist(start, end)) >= distance:
            return between(start, end, max(0, distance) / piece)
        distance -= piece
    return points[-1]
