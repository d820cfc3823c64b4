"""Gives each way out of a decision its label. Half of real Yeses and Nos are loose text near the line."""

from itertools import chain, pairwise, permutations
from typing import NamedTuple

from flowdeck.drawings.chart import Arrow, Role, Symbol
from flowdeck.drawings.geometry import CLOSE, NEAR, Grid, corners, distance_to, gap, grid_of, nearest_on, reach_of
from flowdeck.drawings.shapes import LABEL_BOXES, SMALLEST_SYMBOL
from flowdeck.drawings.words import NO, YES, answer_of, begins_with_code, comparison_in
from flowdeck.intake.drawing import Outline, Shape

REACH, REACH_OF_OTHER_WORDS, FARTHEST = 80, 60, 160  # pixels from the line
COST_OF_DISTANCE_ALONG = 0.15  # a label is usually near its diamond
LONGEST_LABEL, LONGEST_ON_A_LINE, MOST_EXITS = 30, 100, 30
YA_AND_TIDAK = {"Y", "T"}  # in Indonesian
SIGNED_ANSWERS = ({"+", "-"}, {"1", "0"})


class Offer(NamedTuple):
    """Of a text, as an arrow's label."""

    cost: float
    arrow: Arrow
    text: Shape


def label_exits(symbols: list[Symbol], texts: list[Shape]) -> set[Shape]:
    """Gives the shapes that were used. A symbol with several exits becomes a decision if they have labels."""
    texts = _without_a_margin(texts, symbols)
    forks = [own for own in symbols if own.role is Role.DECISION or 1 < len(own.exits) <= MOST_EXITS]
    decisions = [own for own in forks if own.role is Role.DECISION]
    exits = [arrow for fork in forks for arrow in fork.exits]
    own_labels = {arrow: label for arrow in exits if (label := _own_label(arrow))}
    for arrow, label in own_labels.items():
        is_dragged_off = answer_of(label.words) and nearest_on(arrow.points, label.middle)[0] > REACH_OF_OTHER_WORDS
        arrow.label = None if is_dragged_off else label
    used = {arrow.label for arrow in exits if arrow.label}
    strays = [label for own in symbols for arrow in own.exits for line in arrow.lines for label in line.labels]
    all_answers = [text for text in dict.fromkeys([*texts, *strays]) if answer_of(text.words)]
    answers = _without_those_on_a_way_in(all_answers, decisions)
    others = [text for text in texts if not answer_of(text.words)]

    _match(decisions, answers, REACH, used)
    _hand_on(decisions, answers, used)
    steps = [own for own in forks if own.role is not Role.DECISION]
    _match(steps, answers, REACH_OF_OTHER_WORDS, used)
    for arrow, label in own_labels.items():
        _give([(arrow, label)], used)
    for arrow in exits:
        if arrow.target and answer_of(arrow.target.shape.words):
            _take_box_as_label(arrow, used)
    _match(forks, [text for text in others if len(text.words) <= LONGEST_LABEL], REACH_OF_OTHER_WORDS, used)
    _match(steps, answers, REACH_OF_OTHER_WORDS, used)  # a lone No counts beside other labels
    for tagged in [own for own in decisions if own.exits[1:] and all(map(_leads_to_a_tag, own.exits))]:
        for arrow in tagged.exits:
            _take_box_as_label(arrow, used)
    _match(decisions, [text for text in others if len(text.words) <= LONGEST_ON_A_LINE], NEAR, used)
    spare = _nearest_to_a_lack([text for text in answers if text not in used], symbols)
    _match(decisions, spare, FARTHEST, used)
    _give_twice(decisions, spare, used)
    _give_from_beyond(decisions, all_answers, used)
    for fork in forks:
        _spell_out_a_pair(fork)
        has_cases = len({arrow.words for arrow in fork.exits} - {""}) == len(fork.exits)
        if fork.role is Role.STEP and (has_cases or {YES, NO} <= {answer_of(arrow.words) for arrow in fork.exits}):
            fork.role = Role.DECISION
    return used


def _spell_out_a_pair(fork: Symbol) -> None:
    """Some marks mean Yes and No only together. Signs and digits may be cases, unless the symbol has a test."""
    marks = {arrow.words.upper() for arrow in fork.exits}
    if len(fork.exits) == 2 and (marks == YA_AND_TIDAK or (marks in SIGNED_ANSWERS and comparison_in(fork.question))):
        for arrow in fork.exits:
            assert arrow.label
            arrow.label = arrow.label._replace(lines=(YES if arrow.words.upper() in "Y+1" else NO,))


def _without_a_margin(texts: list[Shape], symbols: list[Symbol]) -> list[Shape]:
    """Some letter a chart's rows, from an A beside its top symbol. Such an F does not mean False."""
    margins = {own.left for own in texts if own.words == "A" and symbols and own.middle[1] < symbols[0].shape.bottom}
    return [own for own in texts if own.words[1:] or own.left not in margins]


def _without_those_on_a_way_in(answers: list[Shape], decisions: list[Symbol]) -> list[Shape]:
    """One that stands on a step's arrow into a decision, and away from any decision's exit, marks no branch."""
    exits = Grid((own, part) for symbol in decisions for own in symbol.exits for part in pairwise(own.points))
    ways_in = (own for symbol in decisions for own in symbol.entries if own.source and not own.source.exits[1:])
    grid, astray = grid_of(answers), set()
    for arrow, part in ((own, part) for own in ways_in for part in pairwise(own.points)):
        for text in (own for own in grid.near(part, NEAR) if reach_of(arrow.points, own) <= NEAR):
            if all(reach_of(own.points, text) > 2 * NEAR for own in exits.near([text.middle], FARTHEST)):
                astray.add(text)
    return [own for own in answers if own not in astray]


def _own_label(arrow: Arrow) -> Shape | None:
    """On a line of its own, and not one that it only runs into."""
    for line in arrow.lines:
        is_own = line is arrow.lines[0] or nearest_on(arrow.points, line.points[0])[0] < 1
        if line.labels and is_own:
            answers = [own for own in reversed(line.labels) if answer_of(own.words)]
            return min(answers, key=lambda own: nearest_on(arrow.points, own.middle)[0] > NEAR, default=line.labels[0])
    return None


def _leads_to_a_tag(arrow: Arrow) -> bool:
    """A box with no statement in it, which is much smaller than the symbols before and after it."""
    box = arrow.target
    if arrow.label or not (box and box.shape.lines and len(box.entries) == len(box.onward) == 1):
        return False
    is_small = all(box.shape.area < min(SMALLEST_SYMBOL, own.shape.area / 2) for own in box.neighbours)
    return is_small and box.role is Role.STEP and not begins_with_code(box.shape)


def _take_box_as_label(arrow: Arrow, used: set[Shape]) -> None:
    """The one that it goes through, if it has no other."""
    box = arrow.target
    if not (box and box.shape.outline in (*LABEL_BOXES, Outline.DIAMOND)):
        return
    if len(box.entries) == len(box.exits) == 1 and _give([(arrow, box.shape)], used):
        onward = box.exits.pop()
        box.entries.clear()
        arrow.target, arrow.rivals = onward.target, onward.rivals
        arrow.points, arrow.lines = arrow.points + onward.points, arrow.lines + onward.lines
        if onward.target:
            onward.target.entries[onward.target.entries.index(onward)] = arrow


def _nearest_to_a_lack(answers: list[Shape], symbols: list[Symbol]) -> list[Shape]:
    """Those that are nearer to an unlabelled way out of a decision, or to that decision, than to any other arrow."""
    if not answers:
        return []
    arrows = Grid((own, part) for symbol in symbols for own in symbol.exits for part in pairwise(own.points))

    def is_lacked(text: Shape) -> bool:
        ranked = []
        for arrow in arrows.near([text.middle], FARTHEST):
            away = nearest_on(arrow.points, text.middle)[0]
            if arrow.source and arrow.source.role is Role.DECISION and not arrow.label:
                ranked.append((min(away, distance_to(arrow.source.shape, text.middle)), True))
            else:
                ranked.append((away, False))
        return min(ranked, default=(0, False))[1]

    return list(filter(is_lacked, answers))


def _give_twice(decisions: list[Symbol], answers: list[Shape], used: set[Shape]) -> None:
    """A second Yes that plainly stands on an arrow is its author's mistake, and doesn't mean No."""
    grid = grid_of(answers)
    for decision, arrow in ((own, arrow) for own in decisions for arrow in own.exits if not arrow.label):
        reach = REACH if decision.exits[2:] else NEAR  # of three ways, none can go without a label
        near = (own for own in grid.near(arrow.points, reach) if reach_of(arrow.own_part, own) <= reach)
        if label := next((own for own in near if own not in used), None):
            arrow.label = label
            used.add(label)


def _give_from_beyond(decisions: list[Symbol], answers: list[Shape], used: set[Shape]) -> None:
    """The one answer that a decision lacks may stand by the decision, by the next step, or on the arrow after."""
    grid = grid_of(own for own in answers if own not in used)
    for decision in (own for own in decisions if len(own.exits) == 2):
        bare, marked = sorted(decision.exits, key=lambda own: bool(own.label))
        step = bare.target
        if step and answer_of(marked.words) and len(step.entries) == 1 and not step.exits[1:]:
            near = [own for own in grid.near(corners(step.shape), NEAR) if gap(own, step.shape) <= NEAR]
            for onward in (own for own in step.exits if not own.comes_back):
                near += [own for own in grid.near(onward.points, NEAR) if reach_of(onward.points, own) <= NEAR]
            for text in near if step.role is not Role.DECISION else ():
                _give([(bare, text)], used)
        for text in grid.near(corners(decision.shape), CLOSE) if answer_of(marked.words) else ():
            if gap(text, decision.shape) <= CLOSE:
                _give([(bare, text)], used)


def _match(forks: list[Symbol], texts: list[Shape], reach: float, used: set[Shape]) -> None:
    grid = grid_of(text for text in texts if text not in used)
    offers = {fork: _offers(fork, grid, reach) for fork in forks}
    best = {own.text: own for own in sorted(chain(*offers.values()), key=lambda own: -own.cost)}
    matches = []
    for fork in forks:  # none takes what is plainly another's
        ranked = ((own, best[own.text]) for own in offers[fork])
        fair = [own for own, top in ranked if own.cost <= 2 * top.cost + (CLOSE if top.arrow.source is fork else NEAR)]
        matches += _matches(fork, fair)

    def rank(match: list[Offer]) -> tuple[float, ...]:
        """Of two that want one text, the one that it is nearer to has it, however near their other labels are."""
        return -len(match), sum(own.cost - best[own.text].cost for own in match), sum(own.cost for own in match)

    for match in sorted(matches, key=rank):
        _give([(own.arrow, own.text) for own in match], used)


def _hand_on(decisions: list[Symbol], answers: list[Shape], used: set[Shape]) -> None:
    """A long arrow may pass by another's No. It gives that up if a spare No is near it."""
    holders = {arrow.label: arrow for own in decisions for arrow in own.exits if arrow.label}
    spare = grid_of(own for own in answers if own not in used)
    held = grid_of(own for own in answers if own in holders)
    for offer in (own for decision in decisions for own in _offers(decision, held, REACH_OF_OTHER_WORDS)):
        holder, answer = holders[offer.text], answer_of(offer.text.words)
        if holder.label is offer.text and holder.source is not offer.arrow.source and _is_free(offer.arrow, offer.text):
            alike = (
                own for own in spare.near(holder.points, REACH) if own not in used and answer_of(own.words) == answer
            )
            if other := next((own for own in alike if reach_of(holder.own_part, own) <= REACH_OF_OTHER_WORDS), None):
                holder.label, offer.arrow.label = other, offer.text
                used.add(other)


def _give(pairs: list[tuple[Arrow, Shape]], used: set[Shape]) -> bool:
    are_free = all(_is_free(arrow, text) and text not in used for arrow, text in pairs)
    for arrow, text in pairs if are_free else ():
        arrow.label = text
        used.add(text)
    return are_free


def _is_free(arrow: Arrow, text: Shape) -> bool:
    """No decision has two Yeses."""
    assert arrow.source
    answer = answer_of(text.words)
    return not arrow.label and not (answer and any(answer_of(own.words) == answer for own in arrow.source.exits))


def _offers(fork: Symbol, texts: Grid[Shape], reach: float) -> list[Offer]:
    """The likeliest few for each exit that has no label."""
    offers: list[Offer] = []
    for arrow in (own for own in fork.exits[:MOST_EXITS] if not own.label):
        near = []
        for text in (own for own in texts.near(arrow.points, reach) if _is_free(arrow, own)):
            if reach_of(arrow.points, text) <= reach or distance_to(fork.shape, text.middle) < reach / 2:
                away, distance = nearest_on(arrow.own_part, text.middle)
                away = min(away, reach_of(arrow.own_part, text) + NEAR)  # wide words may only begin at their line
                near.append(Offer(away + COST_OF_DISTANCE_ALONG * min(distance, FARTHEST), arrow, text))
        offers += sorted(near, key=lambda own: own.cost)[:4]
    return offers


def _matches(fork: Symbol, offers: list[Offer]) -> list[list[Offer]]:
    """A Yes and a No are matched together, since the nearest to one exit may be the only one near the other."""
    pairs = [
        [one, other]
        for one, other in permutations(offers if len(fork.exits) == 2 else (), 2)
        if one.arrow is not other.arrow and answer_of(one.text.words) > answer_of(other.text.words)
    ]
    is_enough = fork.role is Role.DECISION or any(arrow.label for arrow in fork.exits)  # one Yes makes no decision
    return [[own] for own in offers if is_enough or not answer_of(own.text.words)] + pairs
