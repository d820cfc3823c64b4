"""The way that a line goes. A draw.io file has only its ends and any bends that were dragged, so the rest is worked
out here by the rules that draw.io draws with."""

import math
from functools import partial
from itertools import pairwise, product
from typing import NamedTuple

from flowdeck.intake.drawing import Outline, Point, Shape, between, length

LEAD = 20  # how far a line goes from a shape before it turns
ALONG_A_CURVE = (0.1, 0.3, 0.5, 0.7, 0.9, 1)
AXES = ACROSS, DOWN = 0, 1  # which of a point's coordinates changes


class End(NamedTuple):
    shape: Shape | None
    point: Point | None  # if it doesn't slide round the outline

    @property
    def aim(self) -> Point:
        return self.point or (self.shape.middle if self.shape else (0, 0))

    def span(self, axis: int) -> tuple[float, float]:
        if not self.shape:
            return self.aim[axis], self.aim[axis]
        return (self.shape.top, self.shape.bottom) if axis else (self.shape.left, self.shape.right)

    def faces(self, point: Point, axis: int) -> bool:
        """Whether a line along that axis can join it to the point with no bend."""
        low, high = (self.point[1 - axis],) * 2 if self.point else self.span(1 - axis)
        return low - 1 <= point[1 - axis] <= high + 1


def route(start: End, bends: list[Point], end: End, style: str, is_upright: bool) -> tuple[tuple[Point, ...], bool]:
    """Its points, and whether they are sure. `style` is draw.io's edgeStyle."""
    is_exact = True
    if style in ("", "none"):
        middle = bends
    elif style in ("elbowEdgeStyle", "sideToSideEdgeStyle", "topToBottomEdgeStyle", "entityRelationEdgeStyle"):
        middle, is_exact = _elbow(start, bends, end, DOWN if is_upright else ACROSS), bool(bends)
    elif bends:
        middle = _through(start, bends, end)
        is_exact = any(map(partial(start.faces, bends[0]), AXES)) or sum(map(partial(end.faces, bends[-1]), AXES)) < 2
    elif start.shape and not end.shape and start.shape.holds(end.aim):  # it goes out and comes back, if at all
        (x, y), way = _port(start, _ways_out(start, end)[0])
        lead = LEAD if math.dist((x, y), end.aim) > 1 else 0
        return _without_repeats([(x, y), (x + lead * way[0], y + lead * way[1]), end.aim]), False
    elif start.point and end.point and math.dist(start.point, end.point) < 2 * LEAD:  # no room to go round
        middle = [_moved(start.point, end.point, ACROSS)]
    else:
        middle = _shortest(start, end)
        is_exact = (
            not middle or len(middle) < 3 and _leaves_plainly(start, middle[0]) and _leaves_plainly(end, middle[-1])
        )
    for own, side in ((start, 0), (end, -1)):
        while middle and not own.point and own.shape and own.shape.holds(middle[side]):
            middle = middle[1:] if side == 0 else middle[:-1]
    is_square = style not in ("", "none")
    first = _on_outline(start, middle[0] if middle else end.aim, is_square)
    last = _on_outline(end, middle[-1] if middle else first, is_square)
    points = _without_repeats([first, *middle, last])
    points = points if start.shape else _from_its_tip(points)
    return points if end.shape else _from_its_tip(points[::-1])[::-1], is_exact


def curved(points: tuple[Point, ...]) -> tuple[Point, ...]:
    """A curve is only drawn towards each bend, and passes midway between one and the next."""
    bends = points[1:-1]
    stops = [points[0], *(between(*pair, 0.5) for pair in pairwise(bends)), points[-1]]
    found = [points[0]]
    for (start, end), bend in zip(pairwise(stops), bends, strict=False):
        found += [between(between(start, bend, own), between(bend, end, own), own) for own in ALONG_A_CURVE]
    return tuple(found) if bends else points


def _leaves_plainly(end: End, bend: Point) -> bool:
    """From the middle part of a side, with room to turn. From elsewhere, draw.io may go another way."""
    if not (end.shape and end.point) or math.dist(end.point, bend) < LEAD - 1:
        return False
    sides = (end.shape.width, end.shape.height)
    least, most = sorted(
        abs(own - middle) / (side or 1) for own, middle, side in zip(end.point, end.shape.middle, sides, strict=True)
    )
    return least < 0.3 < most


def _from_its_tip(points: tuple[Point, ...]) -> tuple[Point, ...]:
    """A loose line that doubles back over itself seems to begin where it turns."""
    for start, end in pairwise(points[1:4]):
        is_over_it = math.dist(start, points[0]) + math.dist(points[0], end) < math.dist(start, end) + 0.5
        if is_over_it and math.dist(start, points[1]) < LEAD / 4:
            return points[1:]
    return points


def _on_outline(end: End, neighbour: Point, is_square: bool) -> Point:
    if end.point or not end.shape:
        return end.aim
    axes = [axis for axis in AXES if is_square and end.faces(neighbour, axis)]
    inside = _moved(neighbour, end.aim, axes[0]) if axes else end.aim
    return end.shape.entered_at(neighbour, inside) or end.shape.entered_at(neighbour, end.aim) or end.aim


def _moved(point: Point, goal: Point, axis: int) -> Point:
    return (point[0], goal[1]) if axis == DOWN else (goal[0], point[1])


def _without_repeats(points: list[Point]) -> tuple[Point, ...]:
    kept = [points[0], *(point for before, point in pairwise(points) if math.dist(before, point) > 0.5)]
    return tuple(kept) if kept[1:] else (points[0], points[-1])


def _gap(start: End, end: End, axis: int) -> tuple[float, float]:
    """The room between the two along an axis, which is below zero if they overlap, and the middle of it."""
    (low, high), (other_low, other_high) = start.span(axis), end.span(axis)
    return max(low, other_low) - min(high, other_high), (max(low, other_low) + min(high, other_high)) / 2


def _elbow(start: End, bends: list[Point], end: End, axis: int) -> list[Point]:
    if not bends and _gap(start, end, axis)[0] < 0:
        axis = 1 - axis
    bend = bends[0] if bends else (_gap(start, end, ACROSS)[1], _gap(start, end, DOWN)[1])
    slid = [bend if bends and not own.point and own.faces(bend, axis) else own.aim for own in (start, end)]
    return [_moved(point, bend, axis) for point in slid]


def _through(start: End, bends: list[Point], end: End) -> list[Point]:
    """Each bend sets one coordinate, across and down by turns."""
    from_start = [axis for axis in AXES if start.faces(bends[0], axis)]
    from_end = [(axis + len(bends)) % 2 for axis in AXES if end.faces(bends[-1], axis)]
    axis = from_start[0] if len(from_start) == 1 else from_end[0] if from_end else ACROSS
    point = _moved(start.aim, bends[0], 1 - axis)
    points = [] if start.faces(bends[0], axis) else [point]
    for bend in bends:
        point = _moved(point, bend, axis)
        points.append(point)
        axis = 1 - axis
    return points if end.faces(point, axis) else [*points, _moved(point, end.aim, axis)]


def _shortest(start: End, end: End) -> list[Point]:
    """Of the level and upright routes that leave each end squarely, and go round both shapes."""
    ways = _ways_out(start, end)
    (first, leaves), (last, arrives) = (_port(own, way) for own, way in zip((start, end), ways, strict=True))
    shapes = [own.shape for own in (start, end) if own.shape]
    lanes = []
    for axis in AXES:
        reach = [*start.span(axis), *end.span(axis)]
        near = [point[axis] + LEAD * way[axis] for point, way in ((first, leaves), (last, arrives))]
        lanes.append([_gap(start, end, axis)[1], *near, min(reach) - LEAD, max(reach) + LEAD])
    xs, ys = lanes
    fewest_bends_first = (
        [[(last[0], first[1])], [(first[0], last[1])]],
        [*([(x, first[1]), (x, last[1])] for x in xs), *([(first[0], y), (last[0], y)] for y in ys)],
        ([(x, first[1]), (x, y), (last[0], y)] for x, y in product(xs, ys)),
        ([(first[0], y), (x, y), (x, last[1])] for x, y in product(xs, ys)),
        ([(xs[1], first[1]), (xs[1], y), (xs[2], y), (xs[2], last[1])] for y in ys),
        ([(first[0], ys[1]), (x, ys[1]), (x, ys[2]), (last[0], ys[2])] for x in xs),
    )
    for choices in fewest_bends_first:
        routes = [_without_repeats([first, *bends, last]) for bends in choices]
        if fitting := [own for own in routes if _fits(own, leaves, arrives, shapes)]:
            return list(min(fitting, key=lambda own: round(length(own)))[1:-1])
    return [(first[0], ys[0]), (last[0], ys[0])]


def _ways_out(start: End, end: End) -> tuple[int, int]:
    """For each end, the side that the line meets: 0 for the left, and then clockwise."""
    fixed = [_side_of(start), _side_of(end)]
    (across, _), (down, _) = _gap(start, end, ACROSS), _gap(start, end, DOWN)
    axes = (ACROSS if across > 0 else DOWN, ACROSS if across > 0 >= down else DOWN)
    free = [
        axis + 2 * (other.aim[axis] > own.aim[axis])
        for own, other, axis in zip((start, end), (end, start), axes, strict=True)
    ]
    return free[0] if fixed[0] is None else fixed[0], free[1] if fixed[1] is None else fixed[1]


def _side_of(end: End) -> int | None:
    if not (end.shape and end.point):
        return None
    shape, (x, y) = end.shape, end.point
    distances = [x - shape.left, y - shape.top, shape.right - x, shape.bottom - y]
    if min(distances) > 1 and shape.outline in (Outline.DIAMOND, Outline.OVAL):
        return None  # from a slanting side, a line may go either way
    shares = [round(own / (size or 1), 2) for own, size in zip(distances, (shape.width, shape.height) * 2, strict=True)]
    return min((0, 2, 1, 3), key=shares.__getitem__)


def _port(end: End, side: int) -> tuple[Point, Point]:
    """Where the line meets that side, and its direction away from there."""
    way = ((-1, 0), (0, -1), (1, 0), (0, 1))[side]
    return end.point or (end.shape.at(0.5 + way[0] / 2, 0.5 + way[1] / 2) if end.shape else end.aim), way


def _fits(points: tuple[Point, ...], leaves: Point, arrives: Point, shapes: list[Shape]) -> bool:
    for way, (x, y), (next_x, next_y) in ((leaves, *points[:2]), (arrives, *points[:-3:-1])):
        if way[0] * (next_x - x) + way[1] * (next_y - y) < 0.9 * math.dist((x, y), (next_x, next_y)):
            return False
    return not any(_passes_through(shape, *piece) for shape in shapes for piece in pairwise(points[1:-1]))


def _passes_through(shape: Shape, start: Point, end: Point) -> bool:
    (left, right), (top, bottom) = sorted((start[0], end[0])), sorted((start[1], end[1]))
    return left < shape.right and right > shape.left and top < shape.bottom and bottom > shape.top
