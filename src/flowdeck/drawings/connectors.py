"""Says where the flow goes on from each lettered circle, on any page."""

import math
from functools import partial

from flowdeck.drawings.chart import Role, Symbol, downstream
from flowdeck.drawings.grouping import Sheet
from flowdeck.intake.drawing import Outline

# Of Start and End: in English, in Spanish and its kin, and in Russian and Ukrainian, in either alphabet.
INITIALS = {"S": ("E",), "I": ("F",), **dict.fromkeys("НHП", ("К", "K"))}


def pair_connectors(sheets: list[Sheet]) -> None:
    """One with no arrow out leads to one with the same letter that has: of its own shape, on its page, and nearest."""
    pages = {own: at for at, sheet in enumerate(sheets) for own in sheet.symbols if own.role is Role.CONNECTOR}
    letters = {own: "".join(own.shape.lines[-1:]).casefold() for own in pages if own.shape.outline is not Outline.DOT}

    def unlikeness(one: Symbol, other: Symbol) -> tuple[bool, bool, bool, float]:
        away = math.dist(one.shape.middle, other.shape.middle)
        return one.shape.outline is not other.shape.outline, bool(other.entries), pages[one] != pages[other], away

    landings: dict[str, list[Symbol]] = {}
    for symbol, letter in letters.items():
        landings.setdefault(letter, []).extend([symbol] * bool(symbol.exits))
    for symbol, letter in letters.items():
        if not (symbol.exits or symbol.partner) and landings[letter]:
            symbol.partner = min(landings[letter], key=partial(unlikeness, symbol))
            symbol.partner.partners.append(symbol)


def find_initials(symbols: list[Symbol]) -> None:
    """A circle `S` that nothing leads to, and an `E` after it that leads nowhere, are the Start and the End."""
    seen: set[Symbol] = set()
    for first in (own for own in symbols if own.shape.outline is Outline.OVAL and not own.sources):
        if ends := INITIALS.get(first.shape.words.upper()):
            for last in downstream([first], seen):
                if last.shape.outline is Outline.OVAL and not last.onward and last.shape.words.upper() in ends:
                    first.role, last.role = Role.START, Role.END
