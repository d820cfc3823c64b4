"""A flowchart as it was recovered from a drawing, with its author's own shapes and lines."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property

from flowdeck.algorithm.walk import reached_from
from flowdeck.drawings.geometry import nearest_on, part_of
from flowdeck.drawings.words import START, answer_of, joined
from flowdeck.flowchart import phrases
from flowdeck.intake.drawing import Line, Outline, Point, Shape, along, length

LONGEST_QUOTE = 40
MOST_COMPARED = 10  # of a symbol's exits
STRIDE, LONGEST_SHARED = 10, 400  # pixels


class Role(Enum):
    """What a symbol is for, by its words and its arrows as well as by its shape."""

    START = auto()  # or a routine's heading
    END = auto()  # or a Return
    STEP = auto()
    DECISION = auto()
    CONNECTOR = auto()


@dataclass(eq=False)
class Symbol:
    shape: Shape
    role: Role
    number: int = 0  # in its drawing, from the top down
    exits: list["Arrow"] = field(default_factory=list)
    entries: list["Arrow"] = field(default_factory=list)
    partner: "Symbol | None" = None  # of a connector: where the flow goes on
    partners: list["Symbol"] = field(default_factory=list)  # the connectors that lead to this one
    names_a_chart: bool = False  # in words that are no call
    loop_name: str = ""  # of a loop limit, which its words begin with and its partner repeats

    @property
    def name(self) -> str:
        return f"s{self.number}"

    @property
    def is_alone(self) -> bool:
        return not (self.exits or self.entries)

    @property
    def lacks_an_exit(self) -> bool:
        return self.role is not Role.END and len(self.onward) <= (self.role is Role.DECISION)

    @property
    def sources(self) -> list["Symbol"]:
        return [*self.partners, *(arrow.source for arrow in self.entries if arrow.source)]

    @property
    def onward(self) -> list["Symbol"]:
        return [symbol for symbol in (self.partner, *(arrow.target for arrow in self.exits)) if symbol]

    @property
    def neighbours(self) -> list["Symbol"]:
        return [*self.onward, *self.sources]

    @property
    def is_a_hexagon(self) -> bool:
        """Or the other shape that heads a loop."""
        return self.shape.outline in (Outline.HEXAGON, Outline.LOOP_LIMIT)

    @property
    def question(self) -> str:
        """Of a decision."""
        return joined(self.shape.lines).removeprefix(self.loop_name).lstrip(" :,")

    @property
    def has_an_answer(self) -> bool:
        """A Yes or a No that is fixed to one of its exits."""
        return any(answer_of(label.words) for own in self.exits for label in own.lines[0].labels)

    @property
    def has_guards(self) -> bool:
        """An empty diamond may have its tests on its arrows, as in UML."""
        is_empty = self.role is Role.DECISION and not self.shape.lines
        return is_empty and any(own.words and not answer_of(own.words) for own in self.exits)

    @property
    def error_exit(self) -> "Arrow | None":
        """The dashed arrow from a Try."""
        dashed = (arrow for arrow in self.exits if arrow.lines[0].is_dashed)
        return next(dashed, None) if phrases.TRY.read(self.shape.words) else None

    def __str__(self) -> str:
        words = self.shape.words
        if not words:
            return "a junction" if self.shape.outline is Outline.DOT else "an empty symbol"
        return f"`{words if len(words) <= LONGEST_QUOTE else words[: LONGEST_QUOTE - 1] + '…'}`"


def downstream(firsts: Iterable[Symbol], seen: set[Symbol] | None = None) -> Iterator[Symbol]:
    """They, and wherever the flow can go from them."""
    return reached_from(firsts, lambda own: own.onward, seen)


@dataclass(eq=False)
class Arrow:
    """The whole way from one symbol to the next, which may be several lines. An end that joins nothing is None."""

    source: Symbol | None
    target: Symbol | None
    points: tuple[Point, ...]
    lines: tuple[Line, ...]
    label: Shape | None = None
    rivals: tuple[Symbol, ...] = ()  # what its loose end could join
    is_a_guess: bool = False  # in the direction of some part

    @property
    def words(self) -> str:
        return self.label.words if self.label else ""

    @property
    def points_one_way(self) -> bool:
        return any(line.points_one_way for line in self.lines)

    @property
    def comes_back(self) -> bool:
        """Up the page."""
        return bool(self.source and self.target and self.source.shape.top > self.target.shape.bottom)

    @property
    def loose_end(self) -> Point:
        return self.points[-1 if self.source else 0]

    def passes_through(self, symbol: Symbol) -> bool:
        shape = symbol.shape
        is_an_end = symbol in (self.source, self.target)
        return not is_an_end and nearest_on(self.points, shape.middle)[0] < min(shape.width, shape.height) / 3

    @property
    def shown(self) -> tuple[Point, ...]:
        """Its points, from where it comes out of its symbol."""
        first, second, *rest = self.points
        is_inside = self.source and self.source.shape.holds(first)
        return (self.source and is_inside and self.source.shape.entered_at(second, first) or first, second, *rest)

    def lies_along(self, other: "Arrow") -> bool:
        return all(nearest_on(other.points, point)[0] <= STRIDE for point in self.shown)

    def shared_with(self, other: "Arrow") -> float:
        """How far the two go along one line, from where they set out."""
        most, shared = min(length(self.points), LONGEST_SHARED), 0.0
        while (ahead := shared + STRIDE) < most:
            if math.dist(along(self.points, ahead), along(other.points, ahead)) > STRIDE / 2:
                break
            shared = ahead
        return shared

    @cached_property
    def own_part(self) -> tuple[Point, ...]:
        """From where it parts from any other that sets out along the same line."""
        others = [own for own in (self.source.exits[:MOST_COMPARED] if self.source else ()) if own is not self]
        shared = max(map(self.shared_with, others), default=0)
        return part_of(self.points, shared, length(self.points)) if shared else self.points

    def __str__(self) -> str:
        ends = [f"{word} {symbol}" for word, symbol in (("from", self.source), ("to", self.target)) if symbol]
        return " ".join(filter(None, ["the", self.words[:LONGEST_QUOTE], "arrow", *ends]))


@dataclass(eq=False)
class DrawnChart:
    page: str  # its name
    symbols: list[Symbol]  # from the top down
    arrows: list[Arrow]
    left_out: list[Shape]  # titles and notes among its symbols
    unread: list[Shape]  # block arrows that could not be followed, and frames that stand for loops

    @property
    def titles(self) -> list[str]:
        """Whatever may say what it is a chart of."""
        return [self.page, self.first.shape.words, *(shape.words for shape in self.left_out)]

    @property
    def asides(self) -> list[Shape]:
        """Whatever has words that say nothing of what it does: titles, notes, and the names of places in it."""
        labels = (own for arrow in self.arrows for line in arrow.lines for own in (arrow.label, *line.labels) if own)
        places = (own.shape for own in self.symbols if own.role is Role.CONNECTOR and not (own.partner or own.partners))
        taken = {arrow.label.id for arrow in self.arrows if arrow.label and arrow.source and arrow.source.onward[1:]}
        found = (*self.left_out, *labels, *places)
        return [own for own in found if own.lines and own.id not in taken and not answer_of(own.words)]

    @cached_property
    def first(self) -> Symbol:
        """Its Start, or failing that the symbol that looks most like its first."""

        def unlikeness(own: Symbol) -> tuple[bool, ...]:
            return own.role is not Role.START, not own.exits, bool(own.entries), not START.fullmatch(own.shape.words)

        return min(self.symbols, key=unlikeness)
