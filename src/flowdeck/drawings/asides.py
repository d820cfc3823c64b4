"""Finds the shapes that lines tie to a chart, but that are only its title, its frame or remarks on it."""

import re

from flowdeck.algorithm.walk import reachable
from flowdeck.drawings import words
from flowdeck.drawings.chart import Role, Symbol
from flowdeck.drawings.geometry import NEAR, corners, distance_to, grid_of
from flowdeck.drawings.shapes import SLACK
from flowdeck.intake.drawing import Line, Outline, Page, Shape


def cut_off_asides(symbols: list[Symbol]) -> list[Shape]:
    """Shapes are remarks if no arrow joins them, but only lines to one step that has its own arrows in and out.

    So is a title that points down at a Start.
    """
    left = {own for own in symbols if any(arrow.points_one_way for arrow in own.exits)}
    entered = {own for own in symbols if any(arrow.points_one_way for arrow in own.entries)}
    in_the_flow = left | entered | {own for own in symbols if own.role is not Role.STEP}
    asides: list[Shape] = []
    seen = set(in_the_flow)
    for first in (own for own in symbols if own not in seen):
        group = reachable([first], lambda own: [] if own in in_the_flow else own.neighbours)
        seen |= group
        step, *others = [*(group & in_the_flow)] or [first]
        only_loops_back = all(own.comes_back for own in step.entries if own.points_one_way)
        is_first = only_loops_back and first.shape.bottom < step.shape.top
        if step in left and step in entered and _needs_no_more_exits(step) and not (others or is_first):
            for arrows in (step.exits, step.entries):
                arrows[:] = [own for own in arrows if not {own.source, own.target} <= group]
            asides += [own.shape for own in sorted(group - {step}, key=lambda own: own.shape.id)]
    for start in (own for own in symbols if own.role is Role.START or words.has_a_start_line(own.shape)):
        for title in (own for own in start.sources if own.role is Role.STEP and own.neighbours == [start]):
            if title.shape.bottom <= start.shape.top and not words.begins_with_code(title.shape):
                start.entries[:] = [own for own in start.entries if own.source is not title]
                asides.append(title.shape)
    return asides


def _needs_no_more_exits(symbol: Symbol) -> bool:
    """A diamond with cases may have any number."""
    if symbol.role is not Role.DECISION:
        return symbol.role is Role.STEP
    is_a_test = words.comparison_in(symbol.question) or re.match(r"(?i)(is|are|does|has) ", symbol.question)
    is_labelled = any(own.lines[0].labels for own in symbol.exits if not own.points_one_way)
    return bool(is_a_test) and sum(own.points_one_way for own in symbol.exits) > 1 and not is_labelled


def tied_on(unjoined: list[Shape], lines: list[Line]) -> dict[Shape, None]:
    """Those at the end of a dashed line with no head are remarks, whatever they say."""
    grid = grid_of(unjoined)
    ends = (line.points[at] for line in lines if line.is_dashed and not any(line.heads) for at in (0, -1))
    return {own: None for end in ends for own in grid.near([end], SLACK) if distance_to(own, end) <= SLACK}


def without_ties_to_frames(page: Page, symbols: list[Symbol]) -> list[Line]:
    """An arrow from the frame round a chart, to a call outside it that has its own way in, shows what is called."""
    by_id = {own.shape.id: own.shape for own in symbols}
    entered = (by_id.get(own.glued[1]) for own in page.lines if own.glued[0] in by_id)
    calls = {own.id: own for own in entered if own and own.outline is Outline.DOUBLE_SIDED}
    if not calls:
        return page.lines
    shapes, starts = grid_of(page.shapes), grid_of(own.shape for own in symbols if own.role is Role.START)

    def is_a_tie(line: Line) -> bool:
        call, tail = calls[line.glued[1]], line.points[0]
        touched = [own for own in shapes.near([tail], NEAR) if distance_to(own, tail) <= NEAR]
        frames = (own for own in touched if not own.box_holds(call.middle))
        is_from_a_symbol = line.glued[0] in by_id or any(own.id in by_id for own in touched)
        return not is_from_a_symbol and any(
            frame.box_holds(start.middle) for frame in frames for start in starts.near(corners(frame))
        )

    return [own for own in page.lines if not (own.glued[1] in calls and is_a_tie(own))]
