"""Says which of a page's symbols make up each chart, and which loose ones are only a title, a note or a key."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from statistics import median
from typing import NamedTuple

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.algorithm.walk import reached_from
from flowdeck.drawings import words
from flowdeck.drawings.chart import DrawnChart, Role, Symbol
from flowdeck.drawings.geometry import CLOSE, Grid, corners, gap, grid_of, is_touched
from flowdeck.intake.drawing import Outline, Shape

ASKEW, BESIDE, COLUMN = 25, 120, 300  # pixels
THIN = 0.45  # of the height of a chart's usual symbol
FEWEST_WITH_NO_START = 4  # symbols, for a chart that is not the only one
MOST_CHARTS, MOST_NEIGHBOURS = 200, 3  # on a page, and round a loose part
LONGEST_CARDINALITY = len("(1, n)")
FORKS = (Outline.DIAMOND, Outline.HEXAGON, Outline.LOOP_LIMIT)
YES_OR_NO = re.compile(r"(?i)\by(es)? ?/ ?no?\b")

Group = list[Symbol]


class Sheet(NamedTuple):
    """One page, with its symbols joined."""

    name: str
    symbols: list[Symbol]
    texts: list[Shape]  # that are no labels
    unread: list[Shape]
    key: list[Symbol]  # those that were taken for a key, and are not among its symbols


def key_among(symbols: list[Symbol], frames: list[Shape]) -> set[Symbol]:
    """A frame beside a whole chart is a key to the symbols if it holds only scraps."""
    groups = _groups_in(symbols, set()) if frames else []
    if not any(map(_is_whole, groups)):
        return set()
    in_a_key: set[Symbol] = set()
    for frame in frames[:MOST_CHARTS]:
        held = [group for group in groups if any(frame.box_holds(own.shape.middle) for own in group)]
        if len(held) > 2 and all(len(group) < FEWEST_WITH_NO_START and not _is_whole(group) for group in held):
            in_a_key.update(*held)
    return in_a_key


def charts_on(sheet: Sheet, seen: set[Symbol]) -> Iterator[DrawnChart]:
    """A chart is what arrows join to a Start. Loose parts go with the nearest one."""
    groups = _groups_in(sheet.symbols, seen)
    largest = sorted(groups, key=lambda own: (len(own), own[0].role is Role.START))[-1:]
    charts = list(filter(_has_a_start, groups)) or largest
    boxes = list(map(_box_round, charts))
    apart: Group = []
    texts = list(sheet.texts)
    headings = (own.shape.words for own in sheet.symbols if own.role is Role.START)
    is_one_routine = sheet.name == "main" or any(f" {sheet.name}(" in own for own in headings)  # as our pages are named
    in_doubt = {rival for own in sheet.symbols for arrow in (*own.exits, *own.entries) for rival in arrow.rivals}
    in_doubt |= {own for own in sheet.symbols if is_touched(own.shape, sheet.unread)}
    for group in sorted((own for own in groups if own not in charts), key=len, reverse=True):
        if len(charts) > MOST_CHARTS:
            raise FlowdeckError(f"a page of the drawing has over {MOST_CHARTS} charts")
        box = _box_round(group)
        by_distance = sorted(range(len(charts)), key=lambda number: gap(box, boxes[number]))
        broken = [own for own in by_distance[:MOST_NEIGHBOURS] if _carries_on(group, charts[own])]
        nearest = (broken or by_distance)[0]
        is_in_doubt = not in_doubt.isdisjoint(group)
        if is_a_chart(group) and not (is_in_doubt or is_one_routine or broken):
            charts.append(group)
            boxes.append(box)
        elif not is_in_doubt and _is_a_caption(group, charts[nearest]):
            texts += [own.shape for own in group if own.shape.lines]
        elif is_in_doubt or is_a_chart(group) or _belongs(group, charts[nearest], boxes[nearest]):
            charts[nearest] += group
            boxes[nearest] = _box_round(charts[nearest])
        else:
            apart += [symbol for symbol in group if symbol.shape.lines]
    for chart in charts if apart else ():
        chart += _in_line_with(chart, apart)
    boxes = list(map(_box_round, charts))
    texts += [symbol.shape for symbol in apart]
    for box, group in sorted(zip(boxes, charts, strict=True), key=lambda own: (own[0].middle[0] // COLUMN, own[0].top)):
        arrows = dict.fromkeys(arrow for symbol in group for arrow in (*symbol.exits, *symbol.entries))
        near = [own for own in texts if gap(own, box) <= BESIDE and min(boxes, key=partial(gap, own)) is box]
        yield DrawnChart(sheet.name, sorted(group, key=lambda symbol: symbol.number), list(arrows), near, sheet.unread)


def _groups_in(symbols: list[Symbol], seen: set[Symbol]) -> list[Group]:
    """Of those that arrows join."""
    return [group for first in symbols if (group := list(reached_from([first], lambda own: own.neighbours, seen)))]


def _has_a_start(group: Group) -> bool:
    return len(group) > 1 and any(symbol.role is Role.START for symbol in group)


def _carries_on(group: Group, chart: Group) -> bool:
    """Whether one begins beside where the other breaks off, so that only an arrow is missing."""

    def follows(later: Group, earlier: Group) -> bool:
        top = min(later, key=lambda own: own.number)
        heads = [own for own in later if (own is top or not own.sources) and own.role is not Role.START]
        broken = grid_of(own.shape for own in earlier if own.lacks_an_exit)
        return any(gap(own.shape, its) <= BESIDE for own in heads for its in broken.near(corners(own.shape), BESIDE))

    return follows(group, chart) or follows(chart, group)


def _is_whole(group: Group) -> bool:
    """It goes from a Start to an End, or to a connector for the rest."""
    lasts = (own.role is Role.END or (own.role is Role.CONNECTOR and not own.exits) for own in group)
    return _has_a_start(group) and any(lasts)


def is_a_chart(group: Group) -> bool:
    marks = (own.role in (Role.END, Role.DECISION) or own.shape.outline is Outline.PARALLELOGRAM for own in group)
    is_a_chain = all(own.shape.lines and own.role is Role.STEP and _is_a_link(own) for own in group)
    return _has_a_start(group) or (len(group) >= FEWEST_WITH_NO_START and (any(marks) or is_a_chain))


def _is_a_link(step: Symbol) -> bool:
    """Of a chain: one arrow in at most, and one out."""
    is_joined_once = not (step.is_alone or step.entries[1:] or step.exits[1:])
    return is_joined_once and all(own.target and own.points_one_way for own in step.exits)


def is_a_flowchart(chart: DrawnChart) -> bool:
    """Class, use-case, structure and ER charts fan out or in, and have none of a flowchart's own marks."""

    def marks_one(symbol: Symbol) -> bool:
        text, outline, labels = symbol.shape.words, symbol.shape.outline, [own.words for own in symbol.exits]
        if symbol.role is not Role.DECISION:
            begins = words.START.fullmatch(text) and outline is not Outline.RECTANGLE
            asks = symbol.onward[1:] and YES_OR_NO.search(text)
            is_slanted = outline in (Outline.PARALLELOGRAM, Outline.KEYBOARD)
            return bool(begins or asks or is_slanted or words.END.fullmatch(text))
        has_cases = sum(len(own) > LONGEST_CARDINALITY for own in labels) > 1 or any(map(words.ASKING.search, labels))
        branches = has_cases or (bool(symbol.entries) and sum(own.points_one_way for own in symbol.exits) > 1)
        return (
            bool(words.ASKING.search(text))
            or words.YES in map(words.answer_of, labels)
            or (branches and outline in FORKS)
        )

    forks = any(own.onward[1:] for own in chart.symbols if own.shape.outline not in FORKS)
    beginnings = sum(not own.sources for own in chart.symbols if not own.is_alone)
    ends = sum(not own.onward for own in chart.symbols if not own.is_alone)
    heads = [own.points_one_way for own in chart.arrows]
    flows = (beginnings == ends == 1 and any(heads)) or (not beginnings and all(heads))
    return any(map(marks_one, chart.symbols)) or flows or not (forks or beginnings > 2)


def _is_a_caption(group: Group, chart: Group) -> bool:
    """A box by itself that is much thinner than the chart's symbols only says something about them."""
    box, *others = (own.shape for own in group)
    joined = [own.shape.height for own in chart if not own.is_alone]
    return not others and box.outline is Outline.RECTANGLE and box.height < THIN * median(joined or [0])


def _belongs(group: Group, chart: Group, box: Shape) -> bool:
    """Whether shapes that no arrow joins to the chart were left unjoined, and are not a title or a key."""
    first, is_beside = group[0], gap(_box_round(group), box) <= BESIDE
    text = first.shape.words
    is_called = (own.shape.words.startswith(f"{text}(") for own in chart)
    if first.is_alone and first.shape.outline is Outline.OVAL and any(is_called):
        return True  # the heading of a routine that was never drawn
    if first.is_alone and first.shape.bottom < box.top and first.role is not Role.START:
        return False
    if any(words.begins_with_code(symbol.shape) and " " in symbol.shape.words for symbol in group):
        return True
    if any(symbol.role is Role.DECISION and symbol.has_an_answer for symbol in group):
        return True  # no title or remark has a Yes on its arrow
    said = {own.role for own in group if words.START.fullmatch(own.shape.words) or words.END.fullmatch(own.shape.words)}
    if said - {symbol.role for symbol in chart}:
        return True  # it has the Start or the End that the chart lacks
    looks_like_a_step = first.role is Role.DECISION or first.shape.outline is Outline.PARALLELOGRAM
    is_lacked = bool(text) and any(own.lacks_an_exit and gap(own.shape, first.shape) <= CLOSE for own in chart)
    is_no_key = len(text.split()) > 2 or box.box_holds(first.shape.middle) or is_lacked
    return is_beside and (not first.is_alone or (looks_like_a_step and is_no_key))


def _in_line_with(chart: Group, apart: Group) -> Group:
    """Takes from those `apart` each that stands where an arrow is lacking, and then each that stands next to that."""
    has_no_arrows = chart[0].role is Role.START and all(own.is_alone for own in chart)  # then any neighbour may be next
    left = Grid((own, corners(own.shape)) for own in apart if own.is_alone)
    taken: dict[Symbol, None] = {}
    pending = list(chart)
    for symbol in pending:
        shape, lacks_an_exit = symbol.shape, symbol.lacks_an_exit
        lacks_an_entry = symbol.role is not Role.START and not symbol.sources
        for other in left.near(corners(shape), BESIDE) if lacks_an_exit or lacks_an_entry else ():
            across, down = (own - its for own, its in zip(other.shape.middle, shape.middle, strict=True))
            is_next = abs(across) < ASKEW and (lacks_an_exit if down > 0 else lacks_an_entry)
            is_alike = (shape.outline, shape.width) == (other.shape.outline, other.shape.width)
            is_next &= down > 0 or symbol is not pending[0] or is_alike  # or else it is a title
            is_a_branch = abs(down) < ASKEW and lacks_an_exit and symbol.role is Role.DECISION
            if (is_next or is_a_branch or has_no_arrows) and other not in taken and gap(shape, other.shape) <= BESIDE:
                taken[other] = None
                pending.append(other)
    apart[:] = [own for own in apart if own not in taken]
    return list(taken)


def _box_round(group: Iterable[Symbol]) -> Shape:
    xs, ys = zip(*(corner for symbol in group for corner in corners(symbol.shape)), strict=True)
    return Shape("", Outline.NONE, (), min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
