"""Says which way the flow goes along lines that have no head, or two.

Each first goes as it looks: down the page, out of a symbol's foot and into the next one's top. Runs of them are then
turned round wherever that leaves the symbols nearer to the exits and entries that they should have.
"""

import heapq
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import count

from flowdeck.drawings.chart import Role, Symbol
from flowdeck.drawings.network import SHORTEST_LOOSE_LINE, Joint, Network, Piece
from flowdeck.drawings.roles import asks
from flowdeck.drawings.words import ENDING
from flowdeck.intake.drawing import Line, Outline, Point, along

FAULT, ODDITY = 10, 3  # what each costs, in the units of `_looks`
PLAIN = 3  # looks that leave no doubt, unless they make a fault
LABELLED = 6  # those of a line with words on it, beside a decision
FARTHEST = 40  # joints that are looked at from one


def give_directions(network: Network) -> None:
    unknown = list(dict.fromkeys(own for pieces in network.at.values() for own in pieces if not own.is_directed))
    if unknown:
        _Directions(network.at, network.symbols, unknown).settle()


class _Directions:
    def __init__(self, at: Mapping[Joint, list[Piece]], symbols: Mapping[Joint, Symbol], unknown: list[Piece]) -> None:
        self.at, self.symbols = at, symbols
        self.weights: dict[Piece, float] = {}  # how much each that may be turned looks to go as it now does
        for piece in unknown:
            if not self._drops_onto_a_symbol(piece):
                looks = self._looks(piece)
                self.weights[piece] = abs(looks)
                if looks < 0:
                    piece.turn()
        self.cost = cache(self._cost)
        self.exits = {joint: sum(own.start == joint for own in pieces) for joint, pieces in at.items()}

    def settle(self) -> None:
        joints = list(dict.fromkeys(joint for piece in self.weights for joint in (piece.start, piece.end)))
        for most in (ODDITY, FAULT, 2 * FAULT):  # the likeliest repairs first
            for joint in joints:
                while self._repair(joint, -1, most) or self._repair(joint, 1, most):
                    pass
        for piece in (own for own, weight in self.weights.items() if weight < PLAIN):
            piece.is_a_guess = self._could_be_turned(piece)

    def _drops_onto_a_symbol(self, piece: Piece) -> bool:
        """It was dragged out of one symbol, and down onto the top of another, as a flow goes."""
        if piece.start not in self.symbols or piece.end not in self.symbols or piece.line.glued[0] != piece.start:
            return False
        upper, lower, (_, y) = self.symbols[piece.start].shape, self.symbols[piece.end].shape, piece.points[-1]
        return upper.middle[1] < lower.top and y < lower.top + lower.height / 4

    def _looks(self, piece: Piece) -> float:
        """Above zero if it seems to go the way that it was drawn."""
        (x, y), (last_x, last_y) = piece.points[0], piece.points[-1]
        is_level = abs(last_y - y) <= min(SHORTEST_LOOSE_LINE, abs(last_x - x))
        course = (0.5 if last_x > x else -0.5) if is_level else (1 if last_y > y else -1)
        leaves = self._looks_to_leave(piece.start, piece.points, piece.line)
        arrives = self._looks_to_leave(piece.end, piece.points[::-1], piece.line)
        return course + leaves - arrives + 1.25 * bool(piece.line.glued[0])  # lines are dragged out of a symbol

    def _looks_to_leave(self, joint: Joint, points: tuple[Point, ...], line: Line) -> float:
        if not (symbol := self.symbols.get(joint)):
            return 0
        across, down = (own - its for own, its in zip(along(points, SHORTEST_LOOSE_LINE / 2), points[0], strict=True))
        decides = symbol.role is Role.DECISION
        by_side = (2 if down > 0 else -2) if abs(down) > abs(across) else decides
        return by_side + LABELLED * (decides and bool(line.labels))

    def _cost(self, joint: Joint, exits: int) -> float:
        """Of what is amiss there, if that many of its pieces leave it."""
        symbol, entries = self.symbols.get(joint), len(self.at[joint]) - exits
        if not symbol:
            is_an_end = len(self.at[joint]) == 1
            return ODDITY * entries if is_an_end else FAULT * (not (exits and entries)) + 2 * ODDITY * max(0, exits - 1)
        role, outline = symbol.role, symbol.shape.outline
        if role is Role.END or (outline is Outline.OVAL and ENDING.match(symbol.shape.words)):
            return 2 * FAULT * exits
        if role is Role.START:
            return FAULT * (abs(exits - 1) + entries / 2)
        if role is Role.CONNECTOR or outline is Outline.OVAL:  # the flow may begin or end there
            is_odd = not exits if entries > 1 else role is Role.STEP and not entries
            return FAULT * max(0, exits - 1) + ODDITY * is_odd
        may_fork = role is Role.DECISION or symbol.is_a_hexagon or outline is Outline.DIAMOND or asks(symbol.shape)
        spare = ODDITY * max(0, exits - 2) if may_fork else FAULT * max(0, exits - 1)
        return spare + FAULT * max(0, 1 + (role is Role.DECISION) - exits) + 1.5 * FAULT * (not entries)

    def _change(self, joint: Joint, more_exits: int) -> float:
        return self.cost(joint, self.exits[joint] + more_exits) - self.cost(joint, self.exits[joint])

    def _runs(self, first: Joint, more_exits: int, limit: float) -> Iterator[tuple[float, Joint, list[Piece]]]:
        """The lightest to each joint, of those that would give it an exit more, or one fewer, if they were turned."""
        order = count(1)
        seen: set[Joint] = set()
        pending: list[tuple[float, int, Joint, list[Piece]]] = [(0, 0, first, [])]
        while pending and len(seen) < FARTHEST:
            weight, _, joint, run = heapq.heappop(pending)
            if joint not in seen:
                seen.add(joint)
                yield weight, joint, run
                for piece in self.at[joint][:FARTHEST]:
                    if self.weights.get(piece, limit) < limit and (piece.start == joint) == (more_exits < 0):
                        step = weight + max(0, self.weights[piece])
                        heapq.heappush(pending, (step, next(order), piece.other(joint), [*run, piece]))

    def _repair(self, joint: Joint, more_exits: int, most: float) -> bool:
        """Turns the run that does most good, if one does any."""
        if (gain := -self._change(joint, more_exits)) <= 0:
            return False
        _, *runs = self._runs(joint, more_exits, most)
        costs = ((weight + self._change(end, -more_exits), run) for weight, end, run in runs if weight <= most)
        cost, run = min(costs, key=lambda own: own[0], default=(gain, []))
        for piece in run if cost < gain else ():
            piece.turn()
            self.weights[piece] *= -1
            self.exits[piece.start] += 1
            self.exits[piece.end] -= 1
        return cost < gain

    def _could_be_turned(self, piece: Piece) -> bool:
        """With others, and make no more than an oddity. A loop reads alike both ways, unless a label tells."""
        fewer = min(self._change(joint, -1) for _, joint, _ in self._runs(piece.start, 1, PLAIN))
        more = min(self._change(joint, 1) for _, joint, _ in self._runs(piece.end, -1, PLAIN))
        return fewer + more <= ODDITY or any(own == piece.start for _, own, _ in self._runs(piece.end, -1, LABELLED))
