"""Finds what each line joins, as an eye would: a third of real ones aren't glued, and some are drawn in pieces."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import pairwise

from flowdeck.drawings.chart import Arrow, Role, Symbol
from flowdeck.drawings.directions import give_directions
from flowdeck.drawings.geometry import NEAR, ON_A_LINE, Grid, corners, distance_to, gap, grid_of, nearest_on, part_of
from flowdeck.drawings.network import Joint, Network, Piece, Spot
from flowdeck.drawings.overlaps import as_they_look
from flowdeck.drawings.shapes import SortedShapes
from flowdeck.intake.drawing import Line, Outline, Point, Shape, along, between, crossing, length

TOUCHING, AHEAD, FARTHEST_AHEAD = 4, 60, 90  # pixels from a line's end
SHORTEST_LOOP = 100  # from a symbol back to itself; a shorter one is a slip of the mouse


def join(lines: list[Line], symbols: list[Symbol], shapes: SortedShapes) -> list[Symbol]:
    """Gives each symbol its arrows, and returns the junctions that some of them meet at.

    A line to a note, or a dashed one with no head, only ties a remark to a symbol.
    """
    notes = {shape.id for shape in shapes.texts if shape.outline is Outline.NOTE}
    lines = [own for own in lines if notes.isdisjoint(own.glued) and (any(own.heads) or not own.is_dashed)]
    lines = [own for own in lines if own not in shapes.outlines]
    by_id = {symbol.shape.id: symbol for symbol in symbols}
    by_id |= {name: by_id[whole] for name, whole in shapes.stand_ins.items() if whole in by_id}
    lines = [_head_last(_with_some_length(own, by_id)) for own in lines]
    stubs = {line.id: stub for line in lines if (stub := _stub(line, by_id))}
    ends = _Ends([stubs.get(own.id, own) for own in lines], by_id, shapes.dots, shapes.texts)
    network = Network(list(ends.pieces()), symbols)
    give_directions(network)
    junctions = network.add_junctions()
    arrows = _without_slips(network.arrows(ends.rivals), set(stubs))
    for arrow in _without_data(as_they_look(arrows, symbols, shapes.texts)):
        if arrow.source:
            arrow.source.exits.append(arrow)
        if arrow.target:
            arrow.target.entries.append(arrow)
    return junctions


def _stub(line: Line, symbols: Mapping[str, Symbol]) -> Line | None:
    """What shows of a short line that leaves a symbol, and doubles back to end inside it."""
    source = symbols.get(line.glued[0])
    if not source or line.glued[1] or not source.shape.holds(line.points[-1]) or length(line.points) > SHORTEST_LOOP:
        return None
    tip = max(line.points, key=partial(distance_to, source.shape))
    shown = line.points[: line.points.index(tip) + 1]
    return line._replace(points=shown) if distance_to(source.shape, tip) > TOUCHING else None


def _without_slips(arrows: list[Arrow], stubs: set[str]) -> list[Arrow]:
    """A stub is a slip of the mouse, unless its symbol lacks an exit, and it points somewhere new."""
    whole = [own for own in arrows if own.lines[0].id not in stubs]
    exits, ways_back = Counter(own.source for own in whole), {(own.target, own.source) for own in whole}

    def is_needed(stub: Arrow) -> bool:
        is_lacked = stub.source and exits[stub.source] <= (stub.source.role is Role.DECISION)
        is_new = stub.target not in (None, stub.source) and (stub.source, stub.target) not in ways_back
        return bool(is_lacked) and is_new

    return [own for own in arrows if own.lines[0].id not in stubs or is_needed(own)]


def _without_data(arrows: list[Arrow]) -> list[Arrow]:
    """An arrow from a step to a database carries data if the flow goes on by another. So does one that comes back."""

    def is_a_store(symbol: Symbol | None) -> bool:
        return bool(symbol and symbol.shape.outline is Outline.STORE)

    steps = {own.source for own in arrows if own.source and own.source.role is Role.STEP and not is_a_store(own.target)}
    arrows = [own for own in arrows if not (own.source in steps and is_a_store(own.target))]
    entered = {own.target for own in arrows}
    return [own for own in arrows if own.source in entered or not is_a_store(own.source)]


def _with_some_length(line: Line, symbols: Mapping[str, Symbol]) -> Line:
    """One that is glued to two symbols that touch has none."""
    if length(line.points) or not all(name in symbols for name in line.glued):
        return line
    ahead = symbols[line.glued[1]].shape.middle
    return line._replace(points=(line.points[0], along((line.points[0], ahead), 1)))


def _head_last(line: Line) -> Line:
    if line.heads != (True, False):
        return line
    return line._replace(points=line.points[::-1], glued=line.glued[::-1], heads=(False, True))


class _Ends:
    """Settles what each end of each line is joined to."""

    def __init__(self, lines: list[Line], symbols: Mapping[str, Symbol], dots: list[Shape], texts: list[Shape]) -> None:
        self.lines, self.symbols = lines, symbols
        self.lengths = [length(line.points) for line in lines]
        self.shapes = {name: symbol.shape for name, symbol in symbols.items()} | {dot.id: dot for dot in dots}
        self.near_shapes, self.near_texts = grid_of(dict.fromkeys(self.shapes.values())), grid_of(texts)
        self.near_lines = Grid((number, part) for number, line in enumerate(lines) for part in pairwise(line.points))
        self.texts_on_the_way = self._texts_on_the_way(texts)
        self.same_as: dict[Joint, Joint] = {}
        self.cuts = [{0.0, own} for own in self.lengths]
        self.rivals: dict[Joint, tuple[Symbol, ...]] = {}
        for number in range(len(lines)):
            for side in (0, -1):
                self._join(number, side)
        for dot in dots:
            self._join_what_passes(dot)
        for bar in self._idle_bars():
            self._join_what_crosses(bar)

    def _texts_on_the_way(self, texts: list[Shape]) -> dict[tuple[int, int], str]:
        """Words that were dropped on a line cut it in two. Gives them by the line and the side of each end there."""
        glued = {name for line in self.lines for name in line.glued}
        cutting = {text.id: text for text in texts if text.id in glued}
        near, ends = grid_of(cutting.values()), {}
        for number, line in enumerate(self.lines if cutting else ()):
            for side, point in ((0, line.points[0]), (-1, line.points[-1])):
                touched = (own.id for own in near.near([point], TOUCHING) if distance_to(own, point) <= TOUCHING)
                ends[number, side] = line.glued[side] or next(touched, "")
        uses = Counter(ends.values())
        return {end: name for end, name in ends.items() if name in cutting and uses[name] > 1}

    def pieces(self) -> Iterator[Piece]:
        for number, line in enumerate(self.lines):
            is_fed_midway = all(line.heads) and len(self.cuts[number]) > 2
            for start, end in pairwise(sorted(self.cuts[number])):
                joints = self._root(Spot(number, start)), self._root(Spot(number, end))
                if joints[0] != joints[1] or end - start > SHORTEST_LOOP:
                    to_a_head = is_fed_midway and sum(own in self.symbols for own in joints) == 1
                    piece = Piece(line, *joints, part_of(line.points, start, end), line.points_one_way or to_a_head)
                    if to_a_head and piece.start in self.symbols:
                        piece.turn()
                    yield piece

    def _root(self, joint: Joint) -> Joint:
        while joint in self.same_as:
            joint = self.same_as[joint]
        return joint

    def _join(self, number: int, side: int) -> None:
        spot = Spot(number, self.lengths[number] if side else 0.0)
        found = self._joined_to(number, side)
        if len(found) > 1:
            self.rivals[spot] = tuple(self.symbols[str(own)] for own in found if own in self.symbols)
        elif found:
            self._unite(spot, found[0])

    def _unite(self, *joints: Joint) -> None:
        for spot in (own for own in joints if isinstance(own, Spot)):
            self.cuts[spot.line].add(spot.distance)
        one, other = sorted(map(self._root, joints), key=lambda joint: isinstance(joint, str))
        if one != other and isinstance(one, Spot):
            self.same_as[one] = other

    def _join_what_passes(self, dot: Shape) -> None:
        """A dot may have been dropped on a line."""
        for number in self.near_lines.near(corners(dot)):
            points = self.lines[number].points
            away, distance = nearest_on(points, dot.middle)
            turns_back = math.dist(along(points, distance - NEAR), along(points, distance + NEAR)) <= TOUCHING
            if away < dot.width / 3 and self.lines[number].is_exact and not turns_back:
                self._unite(Spot(number, distance), dot.id)

    def _idle_bars(self) -> list[int]:
        """Plain lines that nothing touches but several arrows that all hang from them, or that all land on them."""
        spots = [{self._root(Spot(number, own)) for own in cuts} for number, cuts in enumerate(self.cuts)]
        uses = Counter(joint for own in spots for joint in own)
        tails, tips, feet = Counter[Joint](), Counter[Joint](), Counter[Joint]()
        for number, line in enumerate(self.lines):
            first, last = self._root(Spot(number, 0.0)), self._root(Spot(number, self.lengths[number]))
            if line.points_one_way:
                tails[first] += 1
                tips[last] += 1
            elif abs(drop := line.points[-1][1] - line.points[0][1]) > NEAR:  # one with no head goes down
                feet[last if drop > 0 else first] += 1
        return [
            number
            for arrows, ends in ((tails, tails), (tips, tips + feet))
            for number, joints in enumerate(spots)
            if not any(self.lines[number].heads) and sum(arrows[own] for own in joints) > 1
            if all(isinstance(own, Spot) and uses[own] == ends[own] + 1 for own in joints)
        ]

    def _join_what_crosses(self, bar: int) -> None:
        points = self.lines[bar].points
        for part, other in ((own, its) for own in pairwise(points) for its in self.near_lines.near(own) if its != bar):
            across = self.lines[other].points
            for point in filter(None, (crossing(*part, *own) for own in pairwise(across))):
                if min(math.dist(point, across[0]), math.dist(point, across[-1])) > TOUCHING:
                    self._unite(Spot(bar, nearest_on(points, point)[1]), Spot(other, nearest_on(across, point)[1]))

    def _joined_to(self, number: int, side: int) -> list[Joint]:
        """More than one, if it could be either."""
        line = self.lines[number]
        point, glued = line.points[side], line.glued[side]
        if glued in self.shapes:
            return [self.shapes[glued].id]
        if text := self.texts_on_the_way.get((number, side)):
            return [text]
        shapes = self._shapes_near(number, side)
        distance = shapes[0][0] if shapes else math.inf
        on_a_line = self._line_near(number, side, ON_A_LINE) if distance > TOUCHING else None
        ray = self._ray(line, side)
        if on_a_line and shapes and side and self._leaves(on_a_line[1], shapes[0][1]):
            if self._is_met_head_on(self.lines[on_a_line[1].line], point):
                return [shapes[0][1].id]
            if shapes[0][1].entered_at(*ray):
                on_a_line = None  # it points at the shape, and not at the line out
        may_merge = side or not shapes or not line.points_one_way
        if on_a_line and on_a_line[0] < distance and (may_merge or self._is_loose(on_a_line[1])):
            return [on_a_line[1]]
        ahead = self._ahead(number, ray) if distance > TOUCHING else None
        if side and ahead and ahead[0] <= NEAR and isinstance(ahead[1], Spot):
            return [ahead[1]]  # it points at a line, past any symbol beside it
        if shapes:
            close = [shape for own, shape in shapes if own <= 1.25 * distance + 2]
            faced = [shape for shape in close if shape.entered_at(*ray)]
            return [shape.id for shape in (faced if len(faced) == 1 else close)]
        ahead = ahead or self._line_near(number, side, NEAR)
        if not ahead and side and line.points_one_way and (captioned := self._behind_a_caption(ray)):
            return [captioned.id]
        texts = [(distance_to(text, point), text.id) for text in self.near_texts.near([point], NEAR)]
        if not ahead and side and line.points_one_way and all(own > NEAR for own, _ in texts):
            ahead = self._ahead(number, (point, between(*ray, FARTHEST_AHEAD / AHEAD)))
        return [ahead[1]] if ahead else [name for own, name in sorted(texts)[:1] if own <= NEAR]

    def _behind_a_caption(self, ray: tuple[Point, Point]) -> Shape | None:
        """An arrow may stop at the words that stand before its symbol."""
        for text in (own for own in self.near_texts.near(ray) if own.entered_at(*ray)):
            farther = between(*ray, 1 + max(text.width, text.height) / AHEAD)
            for shape in self.near_shapes.near(corners(text), NEAR):
                if gap(shape, text) <= NEAR and shape.entered_at(ray[0], farther):
                    return shape
        return None

    def _shapes_near(self, number: int, side: int) -> list[tuple[float, Shape]]:
        """Nearest first. The shape at a line's other end counts only if this end is back on it."""
        line = self.lines[number]
        point, other_end = line.points[side], line.points[-1 - side]
        found = []
        for shape in self.near_shapes.near([point], NEAR):
            distance = min(distance_to(shape, point), NEAR if shape.box_holds(point) else math.inf)
            if distance <= NEAR:
                is_own = self.shapes.get(line.glued[-1 - side]) is shape or distance_to(shape, other_end) < distance
                if not is_own or self.lengths[number] > SHORTEST_LOOP:
                    found.append((distance, shape))
        return sorted(found, key=lambda own: own[0])

    def _line_near(self, number: int, side: int, reach: float) -> tuple[float, Spot] | None:
        """One that the flow could follow: two arrowheads that meet lead nowhere, and nor do two tails."""
        line, found = self.lines[number], []
        for other in self.near_lines.near([line.points[side]], reach):
            away, distance = nearest_on(self.lines[other].points, line.points[side])
            if other == number or away > reach:
                continue
            for end in (0.0, self.lengths[other]):
                distance = end if abs(distance - end) <= ON_A_LINE and self._is_loose(Spot(other, end)) else distance
            are_directed = line.points_one_way and self.lines[other].points_one_way
            if not are_directed or distance != (self.lengths[other] if side else 0):
                found.append((away, Spot(other, distance)))
        arrows = [own for own in found if self.lines[own[1].line].points_one_way]
        if not any(line.heads) and any(away <= TOUCHING and not self._is_loose(spot) for away, spot in arrows):
            found = arrows  # two plain lines that meet on an arrow both run into it
        return min(found, default=None)

    def _is_met_head_on(self, line: Line, point: Point) -> bool:
        """By an arrow that comes all the way along it and ends there. Then the flow can't go on along it."""
        near = (self.lines[own] for own in self.near_lines.near([point], TOUCHING))
        return any(
            math.dist(own.points[-1], point) <= TOUCHING and math.dist(own.points[0], line.points[-1]) <= TOUCHING
            for own in near
            if own.points_one_way and all(nearest_on(line.points, its)[0] <= TOUCHING for its in own.points)
        )

    def _leaves(self, spot: Spot, shape: Shape) -> bool:
        return spot.distance <= NEAR and self.shapes.get(self.lines[spot.line].glued[0]) is shape

    def _is_loose(self, spot: Spot) -> bool:
        """Whether it is the end of a line, and neither glued to a symbol nor on one."""
        line, side = self.lines[spot.line], -(spot.distance > 0)
        if spot.distance not in (0, self.lengths[spot.line]) or line.glued[side] in self.shapes:
            return False
        return all(away > TOUCHING for away, _ in self._shapes_near(spot.line, side))

    def _ray(self, line: Line, side: int) -> tuple[Point, Point]:
        point, before = line.points[side], line.points[-2 if side else 1]
        return point, between(point, before, -AHEAD / (math.dist(point, before) or 1))

    def _ahead(self, number: int, ray: tuple[Point, Point]) -> tuple[float, Joint] | None:
        met: list[tuple[float, Joint]] = []
        for shape in self.near_shapes.near(ray):
            if point := shape.entered_at(*ray):
                met.append((math.dist(point, ray[0]), shape.id))
        for other in self.near_lines.near(ray):
            points = self.lines[other].points
            for point in filter(None, (crossing(*ray, *part) for part in pairwise(points))):
                if other != number:
                    met.append((math.dist(point, ray[0]), Spot(other, nearest_on(points, point)[1])))
        return min(met, key=lambda own: own[0], default=None)
