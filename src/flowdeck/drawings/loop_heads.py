"""Finds the hexagons and loop limits that head loops, and gives each the way out that its loop has."""

import re

from flowdeck.algorithm.walk import reached_from
from flowdeck.drawings import words
from flowdeck.drawings.chart import Role, Symbol
from flowdeck.drawings.loop_words import says_how_to_loop
from flowdeck.intake.drawing import Outline

CLOSING = re.compile(r"(?i)|(end|next|loop|конец цикла|кінець циклу|кц) ?\w*")
PREPARES = re.compile(r"(?i)ini[tczs]ial|de[ck]lar|(re)?set\b|[иі]н[иі]ц[иі]ал")
MOST_LOOP_LIMITS = 200  # on a page


def settle_loop_heads(symbols: list[Symbol]) -> None:
    """Of one page."""
    _pair_loop_limits(symbols)
    for symbol in symbols:
        if symbol.role is Role.STEP and _heads_a_loop(symbol):
            symbol.role = Role.DECISION
        if symbol.is_a_hexagon and symbol.role is Role.DECISION and len(symbol.exits) == 1:
            _take_exit_from_its_foot(symbol)


def _heads_a_loop(symbol: Symbol) -> bool:
    """A hexagon may also only prepare, as `total = 0` does. Its words tell which, or else its arrows."""
    text = symbol.question
    if not (symbol.is_a_hexagon and text):
        return False
    if _has_a_cut_off_body(symbol):
        return True
    if symbol.shape.outline is Outline.LOOP_LIMIT:
        return False
    if says_how_to_loop(text) or symbol.has_an_answer:
        return True
    feet = [own.source for own in symbol.entries if own.source and own.comes_back]
    if words.compares(text):
        return bool(feet)
    prepares = words.begins_with_code(symbol.shape) or PREPARES.match(text)
    return not prepares and any(own.role is not Role.DECISION for own in feet)


def _has_a_cut_off_body(head: Symbol) -> bool:
    """A second way in, from a symbol that nothing leads to, is a loop whose first arrow is lacking or turned round."""
    sources = set(head.sources)
    return len(sources) > 1 and any(own.role is not Role.START and not own.sources for own in sources)


def _pair_loop_limits(symbols: list[Symbol]) -> None:
    """The lower leads back to the upper, from which the flow leaves. It says nothing more, or the loop's name."""
    limits = [own for own in symbols if own.shape.outline is Outline.LOOP_LIMIT]
    for head in reversed(limits[:MOST_LOOP_LIMITS]):  # the inner loops first
        if not (head.shape.lines and len(head.exits) == 1 and (foot := _foot_of(head))):
            continue
        name = foot.shape.words
        is_named = bool(name and re.match(rf"{re.escape(name)}[ :,]+\w", head.shape.words))
        if is_named or (CLOSING.fullmatch(name) and says_how_to_loop(head.shape.words)):
            head.loop_name = "" if says_how_to_loop(head.shape.words) else name
            head.role, foot.role, foot.partner = Role.DECISION, Role.CONNECTOR, head
            head.partners.append(foot)
            head.exits.append(foot.exits.pop())
            head.exits[-1].source = head


def _foot_of(head: Symbol) -> Symbol | None:
    """The one loop limit that the flow comes to next, if it leads on."""

    def is_free(symbol: Symbol) -> bool:
        return symbol.shape.outline is Outline.LOOP_LIMIT and not (symbol.partner or symbol.partners)

    feet = list(filter(is_free, reached_from(head.onward, lambda own: [] if is_free(own) else own.onward, {head})))
    return feet[0] if len(feet) == 1 and len(feet[0].exits) == 1 and feet[0].onward != [head] else None


def _take_exit_from_its_foot(head: Symbol) -> None:
    """Some books end a counted loop with a circle, from which one arrow goes back and the other goes on."""
    feet = (own for own in dict.fromkeys(head.sources) if own.role is not Role.DECISION)
    feet = (own for own in feet if own.shape.top >= head.shape.top)
    onward = [(foot, arrow) for foot in feet for arrow in foot.exits if arrow.target is not head]
    if len(onward) == 1:
        foot, arrow = onward[0]
        foot.exits.remove(arrow)
        head.exits.append(arrow)
        arrow.source = head
