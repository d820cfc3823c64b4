"""Finds the numbers in what a program printed, each with its label and its slot: the words beside it."""

import re
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from flowdeck.checking.screens import NUMBER, lines_of, places_in, shape_of, value_of
from flowdeck.checking.words import WORD, label_words, singular
from flowdeck.runner.console import Run

CLAUSE = re.compile(r"[;|]|,(?!\d{3})|[.!?] | and ")
OUT_OF = re.compile(r" (out )?of (the |your )?", re.I)  # in `2 of 5 days`, it is the 2 that has the label
MOST_LINES = 300


class Figure(NamedTuple):
    """A number as it was printed."""

    value: float
    places: int
    label: frozenset[str]
    line: str
    slot: tuple[object, ...] = ()
    is_early: bool = False  # it came before the last entry
    is_money: bool = False

    def is_close_to(self, value: float, places: int) -> bool:
        """`value` is rounded to `places`. Rounding on the way may move its last digit, but cents may not be lost."""
        error, unit = abs(self.value - value) - 1e-9 * abs(value), 10.0**-places
        if not places:
            return error <= 0
        may_be_coarser = 0 < self.places < places and not (places == 2 and self.is_money)
        return error <= (unit + 0.5 * 10.0**-self.places if may_be_coarser else 1.01 * unit)


@lru_cache(maxsize=4096)
def figures_in(line: str, above: str = "") -> list[Figure]:
    """A label may be before its number, after it, or on the line above."""
    found = [figure for clause in CLAUSE.split(line) for figure in _figures_in_clause(clause, line)]
    if found and not WORD.search(line) and not NUMBER.search(above):
        ways = [[above], re.split(r"\s*(?:\||\t|  )\s*", above.strip("| ")), above.split()]
        headings = next((way for way in ways if len(way) == len(found)), [""] * len(found))
        return [own._replace(label=label_words(word), slot=(word,)) for own, word in zip(found, headings, strict=True)]
    return found


def _figures_in_clause(clause: str, line: str) -> list[Figure]:
    """`Low 3 high 9` has its labels before, and `3 dimes 9 cents` after. Where it may be either, both count."""
    gaps, figures = NUMBER.sub("\0", clause).split("\0"), list[Figure]()
    for number, before, after in zip(NUMBER.finditer(clause), gaps, gaps[1:], strict=False):
        words = [*WORD.findall(before)[-1:], "#", *WORD.findall(after)[:1]]
        slot = tuple(singular(word.casefold()) for word in words)
        if re.search(r"[:=]\W*$" if gaps[0].strip() else r":\W*$", before) or not label_words(gaps[-1]):
            label = label_words(before)
            slot += tuple(sorted(label))
        else:
            label = label_words(f"{before} {after}" if label_words(gaps[0]) else after)
        if figures and OUT_OF.fullmatch(before):
            figures[-1], label = figures[-1]._replace(label=figures[-1].label | label), frozenset()
        is_money = bool(re.search(r"[$£€]\W*$", before + (number["minus"] or "")))
        figures.append(Figure(value_of(number), places_in(number["digits"]), label, line, slot, is_money=is_money))
    return figures


def figures_of(run: Run) -> list[Figure]:
    """Numbers with the same words beside them are told apart by counting from the end."""
    figures, screens = [], run.screens
    for is_early, part in ((True, screens[1:-1]), (False, screens[-1:])):
        lines = [line for line in lines_of(*part)[-MOST_LINES:] if re.search(r"\w", line)]
        found = [own for above, line in zip(["", *lines], lines, strict=False) for own in figures_in(line, above)]
        counts = Counter(own.slot for own in found)
        for own in found:
            counts[own.slot] -= 1
            figures.append(own._replace(slot=(is_early, counts[own.slot], *own.slot), is_early=is_early))
    return figures


def rows_among(figures: list[Figure]) -> set[Figure]:
    """Those after the last entry whose lines differ from another only in their numbers."""
    shapes = Counter(map(shape_of, {own.line for own in figures if not own.is_early}))
    return {own for own in figures if shapes[shape_of(own.line)] > 1}
