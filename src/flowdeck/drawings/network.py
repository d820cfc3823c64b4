"""Lines that are known to meet: gives each piece a direction, and then follows them from symbol to symbol."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.drawings.chart import Arrow, Role, Symbol
from flowdeck.drawings.junctions import junction_at
from flowdeck.intake.drawing import Line, Outline, Point, length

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

    def direct(self, away_from: Joint) -> None:
        if self.start != away_from:
            self.start, self.end, self.points = self.end, self.start, self.points[::-1]
        self.is_directed = True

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
        for piece in pieces:
            piece.is_directed |= self._drops_onto_a_symbol(piece)
        starts = {symbol.shape.id for symbol in symbols if symbol.role is Role.START}
        self._settle(sorted(self.at, key=starts.__contains__))  # the last is taken first
        for piece in pieces:
            if not piece.is_directed:  # as it was dragged out of a symbol, or else down the page
                goes_up = piece.points[-1][1] < piece.points[0][1] - SHORTEST_LOOSE_LINE
                piece.direct(piece.end if goes_up and not piece.line.glued[0] else piece.start)
                piece.is_a_guess = True
                self._settle([piece.start, piece.end], from_a_guess=True)

    def _drops_onto_a_symbol(self, piece: Piece) -> bool:
        """It was dragged out of one symbol, and down onto the top of another, as a flow goes."""
        if piece.start not in self.symbols or piece.end not in self.symbols or piece.line.glued[0] != piece.start:
            return False
        upper, lower, (_, y) = self.symbols[piece.start].shape, self.symbols[piece.end].shape, piece.points[-1]
        return upper.middle[1] < lower.top and y < lower.top + lower.height / 4

    def _settle(self, joints: list[Joint], from_a_guess: bool = False) -> None:
        """A piece with no head takes its direction from what its neighbours lack. What is sure is settled first."""
        likely: list[Joint] = []
        while joints or likely:
            is_sure = bool(joints)
            joint = (joints or likely).pop()
            unknown = [piece for piece in self.at[joint] if not piece.is_directed]
            leaves = self._lacks_an_exit(joint, len(unknown), is_sure) if unknown else None
            if leaves is None:
                likely += [joint] * (is_sure and bool(unknown))
                continue
            for piece in unknown:
                piece.direct(joint if leaves else piece.other(joint))
                piece.is_a_guess = from_a_guess
                joints.append(piece.other(joint))

    def _lacks_an_exit(self, joint: Joint, unknown: int, is_sure: bool) -> bool | None:
        """Whether all its pieces of unknown direction leave it, or all arrive; or None if that can't be told."""
        exits = sum(piece.is_directed and piece.start == joint for piece in self.at[joint])
        entries = len(self.at[joint]) - unknown - exits
        role = self.symbols[joint].role if joint in self.symbols else None
        wanted = {Role.END: 0, Role.DECISION: 2}.get(role or Role.STEP, 1)
        if len(self.at[joint]) == 1 and role not in (Role.START, Role.END):
            return None
        if role is Role.CONNECTOR or (role is Role.STEP and self.symbols[joint].shape.outline is Outline.OVAL):
            return None  # the flow may end there
        if role is Role.DECISION and not is_sure and exits >= wanted and entries:
            return None  # it may have a third case
        if exits >= wanted and (role is Role.END or not is_sure or (unknown == 1 and not entries)):
            return None if role is Role.START and is_sure else False
        return True if (entries or role is Role.START) and exits + unknown <= wanted else None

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
