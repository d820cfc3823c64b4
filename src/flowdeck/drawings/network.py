"""Lines that are known to meet: follows their pieces from symbol to symbol."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.drawings.chart import Arrow, Symbol
from flowdeck.drawings.junctions import junction_at
from flowdeck.intake.drawing import Line, Point, length

SHORTEST_LOOSE_LINE = 20  # pixels; a shorter one is a slip of the mouse
SHORTEST_SURE_LINE = 3  # draw.io shows a shorter one going out and coming back
MOST_PIECES_FOLLOWED = 200_000


class Spot(NamedTuple):
    """A place on a line."""

    line: int
    distance: float


Joint = str | Spot  # a shape's id, or where lines meet


@dataclass(eq=False)
class Piece:
    """A line, or the part of one between two joints."""

    line: Line
    start: Joint
    end: Joint
    points: tuple[Point, ...]
    is_directed: bool
    is_a_guess: bool = False

    def turn(self) -> None:
        self.start, self.end, self.points = self.end, self.start, self.points[::-1]

    def other(self, joint: Joint) -> Joint:
        return self.end if joint == self.start else self.start


class Network:
    def __init__(self, pieces: list[Piece], symbols: list[Symbol]) -> None:
        self.symbols: dict[Joint, Symbol] = {symbol.shape.id: symbol for symbol in symbols}
        self.at: dict[Joint, list[Piece]] = {}
        for piece in pieces:
            for joint in dict.fromkeys((piece.start, piece.end)):
                self.at.setdefault(joint, []).append(piece)
        self.followed: set[Piece] = set()
        self.steps = 0

    def add_junctions(self) -> list[Symbol]:
        """Where the arrows of several symbols have met and then fork, so that the fault is had once."""
        ways = [way for joint in self.symbols for way in self._ways_from(joint) if way[-1].end in self.symbols]
        ends: dict[Joint, tuple[set[Joint], set[Joint]]] = {}  # of the ways that fork at each joint
        for way in ways:
            for piece in (own for own in way[1:] if self._leaving(own.start)[1:]):
                sources, targets = ends.setdefault(piece.start, (set(), set()))
                sources.add(way[0].start)
                targets.add(way[-1].end)
        shared = {joint for joint, own in ends.items() if min(map(len, own)) > 1}
        firsts = filter(None, (next((own for own in way if own.start in shared), None) for way in ways))
        junctions = {own.start: junction_at(own.points[0], f"fork at {own.start}") for own in firsts}
        self.symbols |= junctions
        return list(junctions.values())

    def arrows(self, rivals: Mapping[Joint, tuple[Symbol, ...]]) -> list[Arrow]:
        found = []
        tails = [joint for joint, pieces in self.at.items() if all(piece.start == joint for piece in pieces)]
        for joint in dict.fromkeys([*self.symbols, *tails]):
            for way in self._ways_from(joint):
                source, target = self.symbols.get(joint), self.symbols.get(way[-1].end)
                if not source:  # only as far as the arrow that it joins
                    way = [piece for piece in way if piece not in self.followed] or way
                points = tuple(point for piece in way for point in piece.points)
                lines = tuple(dict.fromkeys(piece.line for piece in way))
                doubt = rivals.get(joint) or rivals.get(way[-1].end, ())
                is_plain = length(points) > SHORTEST_LOOSE_LINE and any(any(line.heads) for line in lines)
                if (source and target) or ((source or target) and (doubt or is_plain)):
                    is_a_stub = length(points) < SHORTEST_SURE_LINE and not all(lines[0].glued)
                    is_a_guess = is_a_stub or any(piece.is_a_guess for piece in way)
                    found.append(Arrow(source, target, points, lines, rivals=doubt, is_a_guess=is_a_guess))
                    self.followed.update(way if source else ())
        return found

    def _ways_from(self, start: Joint) -> Iterator[list[Piece]]:
        for first in self._leaving(start):
            came_by: dict[Piece, Piece | None] = {first: None}
            pending = [first]
            while pending:
                self.steps += 1
                if self.steps > MOST_PIECES_FOLLOWED:
                    raise FlowdeckError("the drawing's lines are too tangled to follow")
                last = pending.pop()
                onward = [] if last.end in self.symbols else self._leaving(last.end)
                pending += [piece for piece in onward if piece not in came_by]
                came_by |= {piece: last for piece in onward if piece not in came_by}
                if not onward:
                    way = [last]
                    while before := came_by[way[-1]]:
                        way.append(before)
                    yield way[::-1]

    def _leaving(self, joint: Joint) -> list[Piece]:
        return [piece for piece in self.at.get(joint, ()) if piece.start == joint]
