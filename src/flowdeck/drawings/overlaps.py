"""Arrows that lie over one another, or run through a symbol, count for what they look like."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from flowdeck.drawings.chart import MOST_COMPARED, Arrow, Role, Symbol
from flowdeck.drawings.geometry import NEAR, Grid, corners, distance_to, gap, grid_of, nearest_on, part_of, reach_of
from flowdeck.drawings.loop_words import is_a_loop
from flowdeck.drawings.shapes import SLACK
from flowdeck.drawings.words import answer_of
from flowdeck.intake.drawing import Shape, length


def as_they_look(arrows: list[Arrow], symbols: list[Symbol], texts: list[Shape]) -> list[Arrow]:
    arrows = list(_from_their_labels(arrows, symbols, texts))
    arrows = _distinct(list(_through_dropped_symbols(arrows, symbols)), texts)
    arrows = list(_from_behind_symbols(arrows, symbols))
    arrows += _from_their_tips(arrows, symbols)
    return _with_two_heads(_without_the_unseen(arrows), grid_of(own for own in texts if answer_of(own.words)))


def _from_their_labels(arrows: list[Arrow], symbols: list[Symbol], texts: list[Shape]) -> Iterator[Arrow]:
    """A branch may set out from its label, which stands beside a diamond that lacks one."""
    exits, labels = Counter(arrow.source for arrow in arrows), grid_of(texts)
    lacking = Grid((own, corners(own.shape)) for own in symbols if own.role is Role.DECISION and exits[own] < 2)
    for arrow in arrows:
        tail = arrow.points[0]
        near = [] if arrow.source or arrow.rivals else labels.near([tail], SLACK)
        near = [own for own in near if distance_to(own, tail) <= SLACK]
        beside = {own for text in near for own in lacking.near(corners(text), NEAR) if gap(text, own.shape) <= NEAR}
        sources = beside - {arrow.target}
        yield replace(arrow, source=sources.pop()) if len(sources) == 1 else arrow


def _distinct(arrows: list[Arrow], texts: list[Shape]) -> list[Arrow]:
    """Without those that lie over another, and those that only point from a remark or at one."""
    remarks = grid_of(text for text in texts if not answer_of(text.words))
    kept: dict[object, Arrow] = {}
    labelled = {_setting_out(arrow) for arrow in arrows if arrow.lines[0].labels}
    for arrow in sorted(arrows, key=lambda own: len(own.lines)):
        end = arrow.loose_end
        if arrow.source and arrow.target:
            ends, labels = (arrow.source, arrow.target), [own.words for own in arrow.lines[0].labels]
            if arrow.source.role is not Role.DECISION:
                first = kept.setdefault(ends, arrow)
                if all(math.dist(arrow.points[at], first.points[at]) > NEAR for at in (0, -1)):  # plainly a second
                    kept.setdefault(_setting_out(arrow), arrow)
            elif labels or _setting_out(arrow) not in labelled:  # both its ways may lead to one symbol
                kept.setdefault((*ends, *labels) if labels else _setting_out(arrow), arrow)
        elif arrow.rivals or all(distance_to(own, end) > NEAR for own in remarks.near([end], NEAR)):
            kept.setdefault((arrow.source, arrow.target, *map(round, (*arrow.points[0], *end))), arrow)
    return list(kept.values())


def _without_the_unseen(arrows: list[Arrow]) -> list[Arrow]:
    """A spare one may lie along another, and go on behind the symbol where that ends, as after a step is put in."""
    exits: dict[Symbol | None, list[Arrow]] = {}
    for arrow in arrows:
        exits.setdefault(arrow.source, []).append(arrow)
    uses = Counter(line for arrow in arrows for line in arrow.lines)

    def is_unseen(arrow: Arrow) -> bool:
        is_a_ring = arrow.target is arrow.source and arrow.points_one_way
        if is_a_ring and arrow.source and all(map(arrow.source.shape.holds, arrow.points)):
            return True
        others = [own for own in exits[arrow.source][:MOST_COMPARED] if own is not arrow and own.target]
        if not arrow.source or len(others) <= (arrow.source.role is Role.DECISION) or arrow.lines[0].labels:
            return False
        if arrow.target is arrow.source:  # it hardly leaves its symbol, or is only part of other arrows
            is_borrowed = any(uses[line] > 1 for line in arrow.lines)
            return is_borrowed or all(distance_to(arrow.source.shape, own) <= NEAR for own in arrow.points)
        return any(own.target and arrow.passes_through(own.target) and own.lies_along(arrow) for own in others)

    return [arrow for arrow in arrows if not is_unseen(arrow)]


def _with_two_heads(arrows: list[Arrow], answers: Grid[Shape]) -> list[Arrow]:
    """A spare arrow that goes back along the one that came looks like a second head on that."""
    by_ends = {(own.source, own.target): own for own in arrows if own.source and own.target}
    exits, entries = Counter(source for source, _ in by_ends), Counter(target for _, target in by_ends)

    def is_spare(back: Arrow, source: Symbol, target: Symbol) -> bool:
        """It is one of a diamond's branches if it is marked as one, or is the only way to its symbol."""
        labels = back.lines[0].labels
        if source.role is not Role.DECISION:
            return exits[source] > (source.role is not Role.END) and (target.role is Role.DECISION or not labels)
        if labels or (entries[target] == 1 and target.role is not Role.START):
            return False
        if exits[source] != 2:
            return exits[source] > 2
        is_answered = any(reach_of(back.points, own) <= NEAR for own in answers.near(back.points, NEAR))
        return not (is_answered or is_a_loop(source.shape.words))

    spare: set[Arrow] = set()
    for (source, target), back in by_ends.items():
        came = by_ends.get((target, source))
        if came and came is not back and came not in spare and back.lies_along(came) and is_spare(back, source, target):
            labels = back.lines[0].labels
            came.lines = tuple(line._replace(heads=(True, True), labels=line.labels + labels) for line in came.lines)
            spare.add(back)
    return [own for own in arrows if own not in spare]


def _setting_out(arrow: Arrow) -> object:
    return arrow.source, arrow.target, *(round(own / NEAR) for own in arrow.shown[0])


def _through_dropped_symbols(arrows: list[Arrow], symbols: list[Symbol]) -> Iterator[Arrow]:
    """A symbol looks joined by an arrow that it was dropped on, or that overshoots it and goes where its own does."""
    exits = {arrow.source: arrow for arrow in arrows}
    entries = {own.target: own for own in arrows if own.target in exits or not own.comes_back}
    looped_to = {own.target for own in arrows} - entries.keys()
    counts = Counter(arrow.source for arrow in arrows)
    unjoined = [own for own in symbols if own.role is Role.STEP and not (own in exits and own in entries)]
    for decision in (own for own in symbols if own.role is Role.DECISION and own not in entries and counts[own] < 2):
        unjoined.append(decision)
        exits.pop(decision, None)  # its one arrow is its other branch
    dropped = Grid((own, corners(own.shape)) for own in unjoined)
    for arrow in arrows:
        near = dict.fromkeys(own for part in pairwise(arrow.points) for own in dropped.near(part))
        likely = [own for own in near if own not in exits or _looks_like_its_exit(arrow, own, exits[own])]
        likely = [own for own in likely if own not in looped_to or own.is_a_hexagon or _hides(own, arrow)]
        on_it = [own for own in likely if _lies_on(arrow, own, entries.get(own), counts[arrow.source])]
        for symbol in sorted(on_it, key=lambda own: nearest_on(arrow.points, own.shape.middle)[1]):
            before, arrow = _cut(arrow, symbol)
            yield before
        yield arrow


def _from_behind_symbols(arrows: list[Arrow], symbols: list[Symbol]) -> Iterator[Arrow]:
    """One may run behind a symbol that lacks an exit, and under another arrow on one side. The rest is that exit."""
    exits = Counter(own.source for own in arrows)
    joining = {frozenset((own.source, own.target)): own for own in arrows}
    lacking = {own for own in symbols if own.role is not Role.END and exits[own] <= (own.role is Role.DECISION)}
    grid = Grid((own, corners(own.shape)) for own in symbols if own in lacking)
    for arrow in arrows:
        near = dict.fromkeys(own for part in pairwise(arrow.points) for own in grid.near(part))
        hiding = [own for own in near if own in lacking and _hides(own, arrow) and arrow.passes_through(own)]
        if len(hiding) == 1 and arrow.source and arrow.target and not arrow.lines[0].labels:
            symbol = hiding[0]
            covers = [joining.get(frozenset((symbol, end))) for end in (arrow.source, arrow.target)]
            before, after = (bool(own and own.lies_along(arrow)) for own in covers)
            if before != after:
                lacking.remove(symbol)
                arrow = _cut(arrow if before else _turned_and_headless(arrow), symbol)[1]
        yield arrow


def _from_their_tips(arrows: list[Arrow], symbols: list[Symbol]) -> list[Arrow]:
    """One may set out backwards, touch a symbol that has no exit, and double back. That looks like a line from it."""
    left = {own.source for own in arrows}
    stuck = Grid((own, corners(own.shape)) for own in symbols if own not in left and own.role is not Role.END)
    found = []
    for arrow in (own for own in arrows if own.source and own.points[2:]):
        start, tip, onward, *_ = arrow.points
        for symbol in stuck.near([tip], SLACK) if nearest_on((tip, onward), start)[0] < 1 else ():
            if symbol is not arrow.target and distance_to(symbol.shape, tip) <= SLACK:
                found.append(_turned_and_headless(replace(arrow, target=symbol, points=(start, tip))))
    return found


def _turned_and_headless(arrow: Arrow) -> Arrow:
    lines = tuple(own._replace(heads=(False, False), labels=()) for own in arrow.lines)
    return replace(arrow, source=arrow.target, target=arrow.source, points=arrow.points[::-1], lines=lines)


def _cut(arrow: Arrow, symbol: Symbol) -> tuple[Arrow, Arrow]:
    """Into the part that comes to a symbol on its way, and the part that leaves that."""
    shape, distance = symbol.shape, nearest_on(arrow.points, symbol.shape.middle)[1]
    before, after = part_of(arrow.points, 0, distance), part_of(arrow.points, distance, length(arrow.points))
    return (
        replace(arrow, target=symbol, points=(*before[:-1], shape.entered_at(*before[-2:]) or before[-1])),
        replace(arrow, source=symbol, points=(shape.entered_at(after[1], after[0]) or after[0], *after[1:])),
    )


def _looks_like_its_exit(arrow: Arrow, symbol: Symbol, own: Arrow) -> bool:
    """Once it is past the symbol, it lands on that one's `own`, or has come from behind to go the same way."""
    return own.lines[0] in arrow.lines[1:] or (arrow.target is own.target and _hides(symbol, arrow))


def _hides(symbol: Symbol, arrow: Arrow) -> bool:
    return symbol.shape.is_filled and all(line.layer < symbol.shape.layer for line in arrow.lines)


def _lies_on(arrow: Arrow, symbol: Symbol, entry: Arrow | None, exits: int) -> bool:
    """`entry` already leads to the symbol. From a decision it is another branch, unless that has one to spare."""
    source, is_along = (entry.source, entry.lies_along(arrow)) if entry else (None, False)
    is_a_twin = source is arrow.source and source and (source.role is not Role.DECISION or (exits > 2 and is_along))
    return bool((is_a_twin or not source) and symbol.shape.lines) and arrow.passes_through(symbol)
