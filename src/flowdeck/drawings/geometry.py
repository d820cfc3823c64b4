"""How far things on a page are from each other, and which are near."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise, product
from typing import Generic, TypeVar

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.intake.drawing import Point, Shape, along, between

T = TypeVar("T")
SQUARE, ON_A_LINE, NEAR, CLOSE = 128, 12, 25, 60  # pixels
MOST_WORK = 1_000_000  # squares filled, and things found in them


class Grid(Generic[T]):
    """Keeps things by the squares that they cover, so that finding a neighbour takes no longer on a large page."""

    def __init__(self, things: Iterable[tuple[T, Sequence[Point]]]) -> None:
        self._squares: dict[tuple[int, int], list[T]] = {}
        self._work = 0
        for thing, points in things:
            for square in self._covered(points, 0):
                self._squares.setdefault(square, []).append(thing)

    def near(self, points: Sequence[Point], reach: float = 0) -> list[T]:
        """All that are within reach of the box round the points, and some that are not."""
        found = [thing for square in self._covered(points, reach) for thing in self._squares.get(square, ())]
        self._spend(len(found))
        return list(dict.fromkeys(found))

    def _covered(self, points: Sequence[Point], reach: float) -> Iterable[tuple[int, int]]:
        columns, rows = (
            range(int((min(own) - reach) // SQUARE), int((max(own) + reach) // SQUARE) + 1)
            for own in zip(*points, strict=True)
        )
        self._spend(len(columns) * len(rows))
        return product(columns, rows)

    def _spend(self, work: int) -> None:
        self._work += work
        if self._work > MOST_WORK:
            raise FlowdeckError("the drawing is too large or too crowded to read")


def grid_of(shapes: Iterable[Shape]) -> Grid[Shape]:
    return Grid((shape, corners(shape)) for shape in shapes)


def corners(shape: Shape) -> tuple[Point, Point]:
    return (shape.left, shape.top), (shape.right, shape.bottom)


def nearest_on(points: Sequence[Point], point: Point) -> tuple[float, float]:
    """How far the point is from a bent line, and how far along that line it comes closest."""
    best, travelled = (math.dist(points[0], point), 0.0), 0.0
    for start, end in pairwise(points):
        if piece := math.dist(start, end):
            ahead = (point[0] - start[0]) * (end[0] - start[0]) + (point[1] - start[1]) * (end[1] - start[1])
            share = min(1, max(0, ahead / piece**2))
            best = min(best, (math.dist(between(start, end, share), point), travelled + share * piece))
            travelled += piece
    return best


def part_of(points: tuple[Point, ...], start: float, end: float) -> tuple[Point, ...]:
    """Of a bent line, between two distances along it."""
    bends, travelled = [], 0.0
    for before, point in pairwise(points):
        travelled += math.dist(before, point)
        bends += [point] * (start + 0.5 < travelled < end - 0.5)
    return (along(points, start), *bends, along(points, end))


def reach_of(points: Sequence[Point], text: Shape) -> float:
    """How near the words come to a bent line."""
    return min(nearest_on(points, text.at(share / 4, 0.5))[0] for share in range(5))


def distance_to(shape: Shape, point: Point) -> float:
    return 0 if shape.holds(point) else nearest_on(shape.border, point)[0]


def is_touched(shape: Shape, others: Iterable[Shape]) -> bool:
    """Or nearly, by one of them."""
    return any(gap(shape, other) <= CLOSE for other in others)


def gap(one: Shape, other: Shape) -> float:
    """Between their boxes."""
    across = max(one.left - other.right, other.left - one.right, 0)
    return math.hypot(across, max(one.top - other.bottom, other.top - one.bottom, 0))
