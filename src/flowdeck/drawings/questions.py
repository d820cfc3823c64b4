"""Gives an empty diamond the test that is written beside it."""

from functools import partial

from flowdeck.drawings.chart import Role, Symbol
from flowdeck.drawings.geometry import CLOSE, NEAR, ON_A_LINE, corners, gap, grid_of, reach_of
from flowdeck.drawings.words import ASKING, answer_of
from flowdeck.intake.drawing import Outline, Shape


def give_questions(symbols: list[Symbol], texts: list[Shape]) -> set[Shape]:
    """Gives the texts that were used. With no Yes or No there, words beside a diamond are its arrows' own tests."""
    empty = {own.shape: own for own in symbols if own.shape.outline is Outline.DIAMOND and not own.shape.lines}
    diamonds = grid_of(empty)
    beside: dict[Shape, list[Shape]] = {}
    for text in texts if empty else ():
        nearest = min(diamonds.near(corners(text), CLOSE), key=partial(gap, text), default=None)
        if nearest and gap(text, nearest) <= CLOSE:
            beside.setdefault(nearest, []).append(text)
    used = set()
    for diamond, near in beside.items():
        symbol = empty[diamond]
        others = [own for own in near if not answer_of(own.words)]
        tests = [own for own in others if ASKING.search(own.words) or (gap(own, diamond) <= NEAR and not others[1:])]
        tests = [own for own in tests if all(reach_of(arrow.points, own) > ON_A_LINE for arrow in symbol.exits)]
        is_answered = symbol.has_an_answer or others != near or any(answer_of(own.shape.words) for own in symbol.onward)
        if is_answered and len(tests) == 1:
            symbol.shape, symbol.role = diamond._replace(lines=tests[0].lines), Role.DECISION
            used.add(tests[0])
    return used
