"""Judges a chart by the standards of drawing, whatever it is meant to do."""

import math
from collections.abc import Iterator
from dataclasses import replace
from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple

from flowdeck.drawings import words
from flowdeck.drawings.chart import Arrow, DrawnChart, Role, Symbol, downstream
from flowdeck.drawings.geometry import Grid, grid_of
from flowdeck.drawings.loop_words import is_a_loop
from flowdeck.drawings.right_shapes import shape_for
from flowdeck.intake.drawing import Line, Outline, Point, crossing

CLEAR_OF_AN_END = 14  # pixels; nearer than this, lines meet and don't cross
NOT_JUDGED = (Outline.OTHER, Outline.LOOP_LIMIT, Outline.STORE, Outline.ARROW)


class Kind(StrEnum):
    WRONG_SHAPE = "wrong-shape"
    NO_ARROWHEAD = "no-arrowhead"
    MISSING_BRANCH = "missing-branch"
    UNLABELLED_BRANCH = "unlabelled-branch"
    DEAD_END = "dead-end"
    NO_START = "no-start"
    NO_END = "no-end"
    UNREACHABLE = "unreachable"
    FORK = "fork-without-decision"
    CROSSING_LINES = "crossing-lines"
    AMBIGUOUS_ARROW = "ambiguous-arrow"
    LOOSE_ARROW = "loose-arrow"
    EMPTY_SYMBOL = "empty-symbol"
    UNCLEAR = "unclear"  # no fault of its author's: it could not be read
    BAD_INDENTATION = "bad-indentation"  # this and the next are of pseudocode
    BAD_LINE = "bad-line"


class Fault(NamedTuple):
    kind: Kind
    message: str
    symbol: Symbol | None = None
    arrow: Arrow | None = None
    stops_a_run: bool = False  # because it leaves the flow in doubt
    at: Point | None = None  # if it is at one point of an arrow
    line: int = 0  # of pseudocode

    @property
    def nearest_symbol(self) -> Symbol | None:
        return self.symbol or (self.arrow.source or self.arrow.target if self.arrow else None)


def faults_of(chart: DrawnChart) -> list[Fault]:
    """Each once: what only follows from another fault is not reported."""
    reached = set(downstream([chart.first]))
    found = list(_of_the_ends(chart))
    excused = {fault.symbol for fault in found if fault.symbol and not fault.symbol.exits}
    excused |= {rival for arrow in chart.arrows for rival in arrow.rivals}
    for symbol in chart.symbols:
        own = [*_of_the_shape(symbol), *(() if symbol in excused else _of_the_exits(symbol))]
        found += [fault._replace(stops_a_run=fault.stops_a_run and symbol in reached) for fault in own]
    found += [fault for arrow in chart.arrows for fault in _of_an_arrow(arrow)]
    return [*found, *_unreachable(chart), *_crossings(chart)]


def _of_the_ends(chart: DrawnChart) -> Iterator[Fault]:
    first = chart.first
    if first.role is not Role.START:
        is_unclear = bool(first.entries) or sum(not own.sources for own in chart.symbols) > 1
        yield Fault(Kind.NO_START, f"there is no Start before {first}", first, stops_a_run=is_unclear)
    if all(symbol.role is not Role.END for symbol in chart.symbols):
        lasts = [own for own in chart.symbols if not own.exits and own.role in (Role.STEP, Role.START) and own.entries]
        last = lasts[-1] if lasts else None
        yield Fault(Kind.NO_END, f"there is no End after {last}" if last else "there is no End", last)


def _of_the_shape(symbol: Symbol) -> Iterator[Fault]:
    outline = symbol.shape.outline
    if not symbol.shape.lines and symbol.role in (Role.STEP, Role.DECISION) and not symbol.has_guards:
        yield Fault(Kind.EMPTY_SYMBOL, "a symbol has no words", symbol)
    elif (wanted := shape_for(symbol)) and outline not in (*wanted[1], *NOT_JUDGED):
        yield Fault(Kind.WRONG_SHAPE, f"{symbol} belongs in {wanted[0]}", symbol)


def _of_the_exits(symbol: Symbol) -> Iterator[Fault]:
    exits = [arrow for arrow in symbol.exits if arrow is not symbol.error_exit]
    joined = [arrow for arrow in exits if arrow.target]
    if symbol.role is Role.END or not (symbol.entries or exits or symbol.role is Role.START):
        return
    if not exits and not symbol.partner:
        how = "has no partner with an arrow out" if symbol.role is Role.CONNECTOR else "has no arrow out"
        yield Fault(Kind.DEAD_END, f"{symbol} {how}", symbol, stops_a_run=True)
    elif symbol.role is Role.DECISION:
        yield from _of_a_decision(symbol, joined if joined[1:] else exits)
    elif len(joined) > 1:
        what = f"{len(joined)} arrows leave {symbol}"
        if symbol.shape.outline is Outline.DOT:
            first, *others = symbol.entries
            line = f"the line that {len(others) + 1} arrows join" if others else replace(first, target=None)
            what = f"{line} forks {len(joined)} ways"
        elif len({own.lines[0] for own in joined}) == 1:
            what = f"the arrow from {symbol} forks {len(joined)} ways"
        do_part = len({arrow.target for arrow in joined}) > 1
        yield Fault(Kind.FORK, f"{what}, and no decision says which to take", symbol, stops_a_run=do_part)


def _of_a_decision(symbol: Symbol, exits: list[Arrow]) -> Iterator[Fault]:
    answers = [words.answer_of(arrow.words) for arrow in exits]
    unlabelled = [arrow for arrow in exits if not arrow.words]
    if len(exits) == 1:
        lacking = {words.YES: "arrow for No", words.NO: "arrow for Yes"}.get(answers[0], "second arrow out")
        yield Fault(Kind.MISSING_BRANCH, f"{symbol} has no {lacking}", symbol, stops_a_run=True)
    elif twice := next((own for own in answers if own and answers.count(own) > 1), None):
        yield Fault(Kind.UNLABELLED_BRANCH, f"two arrows from {symbol} are marked {twice}", symbol, stops_a_run=True)
    elif symbol.has_guards and not unlabelled[1:]:
        return  # the way with no guard is taken otherwise
    elif len(exits) == 2 and _heads_a_loop(symbol):
        return  # the way that comes back is the loop's body
    elif len(unlabelled) == 1:
        is_implied = len(exits) == 2 and any(answers)
        yield Fault(Kind.UNLABELLED_BRANCH, f"{unlabelled[0]} has no label", symbol, unlabelled[0], not is_implied)
    elif unlabelled:
        message = f"the arrows from {symbol} are not marked {'with their cases' if exits[2:] else 'Yes and No'}"
        yield Fault(Kind.UNLABELLED_BRANCH, message, symbol, stops_a_run=True)


def _heads_a_loop(symbol: Symbol) -> bool:
    return is_a_loop(symbol.shape.words) or (symbol.is_a_hexagon and symbol in downstream(symbol.onward))


def _of_an_arrow(arrow: Arrow) -> Iterator[Fault]:
    if arrow.rivals:
        message = f"{arrow} could {'go to' if arrow.source else 'come from'} {' or '.join(map(str, arrow.rivals))}"
        yield Fault(Kind.AMBIGUOUS_ARROW, message, None, arrow, True, arrow.loose_end)
    elif not (arrow.source and arrow.target):
        message = f"{arrow} {'leads to' if arrow.source else 'comes from'} nothing"
        is_needed = bool(arrow.source and arrow.source.lacks_an_exit)
        yield Fault(Kind.LOOSE_ARROW, message, None, arrow, is_needed, arrow.loose_end)
    elif not arrow.points_one_way and (arrow.target.role is not Role.CONNECTOR or arrow.target.shape.lines):
        how = "a head at both ends" if any(all(line.heads) for line in arrow.lines) else "no arrowhead"
        message = f"the line between {arrow.source} and {arrow.target} has {how}"
        yield Fault(Kind.NO_ARROWHEAD, message, None, arrow, arrow.is_a_guess)


def _unreachable(chart: DrawnChart) -> Iterator[Fault]:
    """The first symbol of each part that the flow can't get to."""
    loose = (arrow for arrow in chart.arrows if not arrow.source or arrow.rivals)
    reached = set(downstream([chart.first, *(own for arrow in loose for own in (arrow.target, *arrow.rivals) if own)]))
    for symbol in sorted(chart.symbols, key=lambda own: bool(own.sources)):
        if list(downstream([symbol], seen=reached)):
            is_a_start = symbol.role is Role.START
            how = f"{symbol} is a second start" if is_a_start else f"no path from the start reaches {symbol}"
            yield Fault(Kind.UNREACHABLE, how, symbol, stops_a_run=is_a_start)


def _crossings(chart: DrawnChart) -> Iterator[Fault]:
    """Only of lines whose routes are sure. Two that go to the same symbol may as well have met."""
    owners: dict[Line, Arrow] = {line: arrow for arrow in chart.arrows for line in arrow.lines}
    lines = [line for line in owners if line.is_exact and not line.hops]
    parts = [(number, part) for number, line in enumerate(lines) for part in pairwise(line.points)]
    grid, seen = Grid((own, own[1]) for own in parts), set()
    found: dict[Point, tuple[Arrow, Arrow]] = {}  # arrows that lie along one line cross another once
    for number, part in parts:
        for other, other_part in grid.near(part):
            one, another = owners[lines[number]], owners[lines[other]]
            if other <= number or one.target is another.target or (one, another) in seen:
                continue
            point = crossing(*part, *other_part)
            if point and min(math.dist(point, end) for end in (*part, *other_part)) > CLEAR_OF_AN_END:
                seen.add((one, another))
                found.setdefault((round(point[0]), round(point[1])), (one, another))
    shapes = grid_of(own.shape for own in chart.symbols if found)
    for point, (one, another) in found.items():
        if not any(own.holds(point) for own in shapes.near([point])):
            yield Fault(Kind.CROSSING_LINES, f"{one} crosses {another}", None, one, at=point)
