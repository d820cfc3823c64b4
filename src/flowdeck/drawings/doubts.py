"""Finds the places that could not be read. They are `unclear`, and a fault that rests on one is not reported."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from flowdeck.drawings import words
from flowdeck.drawings.chart import DrawnChart, Role, Symbol, downstream
from flowdeck.drawings.faults import Fault, Kind
from flowdeck.drawings.geometry import NEAR, Grid, corners, grid_of, is_touched, reach_of
from flowdeck.drawings.loop_words import says_how_to_loop
from flowdeck.intake.drawing import Outline, Shape

UNJOINED = (Kind.DEAD_END, Kind.UNREACHABLE)
OF_THE_FLOW = (*UNJOINED, Kind.MISSING_BRANCH, Kind.NO_START, Kind.NO_END, Kind.FORK)


def with_doubts(chart: DrawnChart, found: list[Fault]) -> list[Fault]:
    doubts = dict(_doubts(chart, [own for own in found if own.kind in OF_THE_FLOW])) | dict(_doubtful_loops(chart))
    rings = {own.source: own for own in chart.arrows if own.source and own.source is own.target and own.is_a_guess}
    doubts |= {own: f"where the line that rings {own} leads" for own in rings}
    frames = [own for own in chart.unread if own.outline is not Outline.ARROW]

    def is_sure(fault: Fault) -> bool:
        symbol = fault.nearest_symbol
        if symbol and is_touched(symbol.shape, frames):  # lines may end on the frame, and its heading has no outline
            return fault.kind is Kind.WRONG_SHAPE and symbol.shape.outline is not Outline.NONE
        if symbol in rings and (fault.kind is Kind.UNLABELLED_BRANCH or fault.arrow is rings[symbol]):
            return False
        return symbol not in doubts or fault.kind not in OF_THE_FLOW

    unclear = (Fault(Kind.UNCLEAR, f"{what} could not be read", own, stops_a_run=True) for own, what in doubts.items())
    return [*filter(is_sure, found), *unclear, *_steps_on_arrows(chart)]


def _doubts(chart: DrawnChart, seeming: list[Fault]) -> Iterator[tuple[Symbol, str]]:
    """Each symbol where something could not be read, and what."""
    arrows = Grid((own, part) for own in chart.arrows if seeming for part in pairwise(own.points))
    faulty = grid_of(dict.fromkeys(own.symbol.shape for own in seeming if own.symbol and own.kind in UNJOINED))
    block_arrows = [own for own in chart.unread if own.outline is Outline.ARROW]
    for symbol, kind in ((own.symbol, own.kind) for own in seeming if own.symbol):
        if kind is not Kind.FORK and is_touched(symbol.shape, block_arrows):
            yield symbol, f"where the block arrow beside {symbol} leads"
        if kind in UNJOINED and any(_are_stacked(symbol.shape, own) for own in faulty.near(corners(symbol.shape), 1)):
            yield symbol, f"whether the flow goes between {symbol} and the box that it touches"
        if any(own.is_a_guess for own in (*symbol.exits, *symbol.entries)):
            yield symbol, f"the direction of the lines at {symbol}"
        if kind is Kind.NO_START and symbol.role is Role.CONNECTOR and symbol.shape.lines:
            yield symbol, f"what leads to the connector {symbol}"
        feet = (own for own in downstream(symbol.onward) if own.is_a_hexagon and own.role is not Role.DECISION)
        if kind is Kind.MISSING_BRANCH and symbol.is_a_hexagon and any(feet):  # some draw loop limits as hexagons
            yield symbol, f"where the loop {symbol} ends"
        if kind in (Kind.DEAD_END, Kind.MISSING_BRANCH):
            for arrow in (own for own in arrows.near(corners(symbol.shape)) if own.passes_through(symbol)):
                yield symbol, f"whether {arrow} also leads on from {symbol}, which it runs through,"


def _are_stacked(one: Shape, other: Shape) -> bool:
    """As the rows of a table of cases are."""
    touch = min(abs(one.bottom - other.top), abs(other.bottom - one.top)) <= 1
    return touch and (one.left, one.width) == (other.left, other.width)


def _doubtful_loops(chart: DrawnChart) -> Iterator[tuple[Symbol, str]]:
    for limit in (own for own in chart.symbols if own.shape.outline is Outline.LOOP_LIMIT):
        if limit.shape.lines and not (limit.partner or limit.exits[1:]):
            yield limit, f"what the loop limit {limit} repeats, and when,"
        elif limit.partners and not says_how_to_loop(limit.question):
            yield limit, f"whether the loop limit {limit} means While or Until"
    for frame in (own for own in chart.unread if own.outline is not Outline.ARROW):
        if first := next((own for own in chart.symbols if frame.box_holds(own.shape.middle)), None):
            yield first, f"the loop that is drawn as a frame round {first}"


def _steps_on_arrows(chart: DrawnChart) -> Iterator[Fault]:
    """Words such as `i = i + 1` on an arrow may be a step or a remark. A run can neither take them nor skip them."""
    loose = grid_of(own for own in chart.left_out if own.outline is Outline.NONE and words.states_a_step(own.words))
    seen = {arrow.label for arrow in chart.arrows}
    for arrow in chart.arrows:
        about = (own for part in pairwise(arrow.points) for own in loose.near(part, NEAR))
        near = [label for line in arrow.lines for label in line.labels]
        near += [own for own in about if reach_of(arrow.points, own) <= NEAR]
        forks = arrow.source and arrow.source.role is not Role.DECISION and arrow.source.onward[1:]  # into cases
        texts = [own.words for own in near if own not in seen and not (forks and words.test_of(own.words))]
        seen.update(near)
        rest = words.after_an_answer(arrow.words)
        is_a_case = rest == arrow.words and words.test_of(rest)
        if text := next(filter(words.states_a_step, texts if is_a_case else [*texts, rest]), None):
            message = f"whether `{text}` on {replace(arrow, label=None)} is a step could not be told"
            yield Fault(Kind.UNCLEAR, message, None, arrow, stops_a_run=True)
