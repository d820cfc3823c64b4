"""Wraps labels so that they can be unwrapped again, and sizes the symbols round them.

Sizes come from the font's fixed pitch, never from the machine, so .dot files are the same everywhere.
A *cost* says how much a choice jars; only the differences between costs matter.
"""

import math
import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from flowdeck.flowchart.chart import CELL, LINE, SLANT, Figure, Label, SymbolKind

RUNS_ON = "↩"  # ends a line that was cut where there is no space
LONGEST_WORD = 40
DECLARATION = re.compile(r"(Declare|Constant)( |$)")
QUOTED = re.compile(r""""[^"]*"|'[^']*'|`[^`]*`""")
LINE_COST, BRACKET_COST = 12, 5
MARGINS = {SymbolKind.IO: 14 + 2 * SLANT, SymbolKind.CALL: 30, SymbolKind.TERMINAL: 26}  # both sides together
USUAL_MARGIN = 18
LEAST_WIDTH, LEAST_DIAMOND_WIDTH = 72, 104


def cells(text: str) -> int:
    """The text's width in characters. Those that other fonts must supply are given room to spare."""
    return len(text) if text.isascii() else sum(map(_character_cells, text))


def _character_cells(character: str) -> int:
    is_in_our_font = character < "\u0590" or "\u2000" <= character < "\u2600"
    emoji_room = 1 if character >= "\U0001f000" else 0
    if unicodedata.combining(character):
        return emoji_room
    return 1 if is_in_our_font else 2 + emoji_room


def masked(text: str) -> str:
    """With blanks in place of what is quoted, so that a search finds only code, and at its own position."""
    return QUOTED.sub(lambda quoted: "_" * len(quoted[0]), text)


def label_width(label: Label) -> float:
    return max(map(cells, label), default=0) * CELL


def unwrap(lines: Sequence[str]) -> list[str]:
    """The statements of a label: one, or several declarations."""
    statements = [""]
    for line in lines:
        before = statements[-1]
        if before.endswith(RUNS_ON):
            statements[-1] = before[:-1] + line
        elif before.endswith("("):
            statements[-1] = before + line
        elif before and DECLARATION.match(line):
            statements.append(line)
        else:
            statements[-1] = f"{before} {line}" if before else line
    return statements


class LineBreak(NamedTuple):
    cost: float
    cuts_a_word: bool = False


CUT = LineBreak(30, cuts_a_word=True)


class Wrapping(NamedTuple):
    lines: Label
    cost: float


def wrap(text: str, width: int) -> Wrapping:
    """The cheapest lines. For each break in turn, it finds the cheapest wrapping of the text up to there."""
    if cells(text) <= width:
        return Wrapping((text,), 0)
    breaks = _breaks(text, 0 if text.isascii() else width // 3) | {len(text): LineBreak(0)}
    best_up_to: list[tuple[int, float, Label]] = [(0, 0, ())]
    offsets = range(len(text)) if text.isascii() else [0, *accumulate(map(_character_cells, text))]
    for end, (break_cost, cuts_a_word) in breaks.items():
        before = text[:end] + RUNS_ON if cuts_a_word else text[:end].removesuffix(" ")
        best: tuple[float, Label] = math.inf, ()
        spare_from_first = width - cells(before)
        for start, cost, lines in reversed(best_up_to):
            spare = spare_from_first + offsets[start]
            if spare < 0 and best[1]:
                break
            cost = cost + break_cost + LINE_COST + (spare * spare / 40 if spare >= 0 else -8 * spare)
            if cost <= best[0]:
                best = min(best, (cost, (*lines, before[start:])))
        best_up_to.append((end, *best))
    _, cost, lines = best_up_to[-1]
    return Wrapping(lines, cost)


@lru_cache(maxsize=256)  # a label is tried at several widths
def _breaks(text: str, least_of_wide: int) -> dict[int, LineBreak]:
    """Each position where the next line could start. Wide characters may be parted after `least_of_wide` cells."""
    quoted = {position for match in QUOTED.finditer(text) for position in range(match.start() + 1, match.end())}
    found: dict[int, LineBreak] = {}
    widths = [1] * len(text) if text.isascii() else list(map(_character_cells, text))
    brackets = since_break = 0
    for position in range(1, len(text)):
        before, here, is_quoted = text[position - 1], text[position], position in quoted
        since_break += widths[position - 1]
        if not is_quoted:
            brackets += (before in "([{") - (before in ")]}")
        if before == " " and _is_a_gap(text, position):
            cost = _quoted_gap_cost(text, position) if is_quoted else _gap_cost(text, position, brackets)
            found[position] = _line_break(cost)
        elif before == "(" and here not in " )" and not is_quoted:
            is_heading = text.startswith(("Function ", "Module "))
            found[position] = _line_break((6 if is_heading else 45) + BRACKET_COST * brackets)
        elif since_break >= LONGEST_WORD or (is_quoted and widths[position] > 1 and since_break >= least_of_wide):
            found[position] = CUT
        if position in found:
            since_break = 0
    return found


def _line_break(cost: float) -> LineBreak:
    """A shortened label can close more brackets than it opens. That must not make a break better than none."""
    return LineBreak(cost) if cost >= 0 else CUT


def _is_a_gap(text: str, position: int) -> bool:
    """Whether the space before the position is a single one, which `unwrap` would put back."""
    if text[position] == " ":
        return False
    return text[position - 2] not in (" ", "(", RUNS_ON) and not DECLARATION.match(text, position)


def _quoted_gap_cost(text: str, position: int) -> float:
    follows_punctuation = text[position - 2] in ",.:;?!"
    return 14 if follows_punctuation else 22


def _gap_cost(text: str, position: int, brackets: int) -> float:
    """Least between the parts of a list or question, then at a sign, and most just before a comparison."""
    cost = BRACKET_COST * brackets
    if text.startswith(("AND ", "OR "), position) or text.endswith(", ", 0, position):
        return cost
    if text.endswith("?") and (" AND " in text or " OR " in text):  # better broken between its parts
        cost += 25
    if text.endswith(" = ", 0, position) or text.startswith(("+ ", "& "), position):
        return cost + 4
    strands_a_sign_or_scrap = re.match(r"\S{1,3}\?$|[=!<>]?= ", text[position:])
    return cost + (32 if strands_a_sign_or_scrap else 18)


def figure(kind: SymbolKind, statements: tuple[str, ...], width: int) -> Figure:
    """A symbol that fits the statements, wrapped to about `width` characters."""
    return _diamond(statements[0], width) if kind is SymbolKind.DECISION else _oblong(kind, statements, width)


@lru_cache(maxsize=4096)
def _oblong(kind: SymbolKind, statements: tuple[str, ...], width: int) -> Figure:
    lines = tuple(line for statement in statements for line in wrap(statement, width).lines)
    across = _even(label_width(lines) + MARGINS.get(kind, USUAL_MARGIN))
    return Figure(kind, lines, max(LEAST_WIDTH, across), _even(len(lines) * LINE + 11))


@lru_cache(maxsize=4096)
def _diamond(question: str, width: int) -> Figure:
    """A diamond is far wider than its text, so narrower wrappings are tried, and the most compact is kept."""

    def bulk(wrapping: Wrapping) -> float:
        diamond = _diamond_round(wrapping.lines)
        too_wide_by = max(0, diamond.width - 7 * width)
        return diamond.width + 1.5 * diamond.height + 2.5 * wrapping.cost + 3 * too_wide_by

    limits = [width] if cells(question) <= 20 else [width * tenths // 10 for tenths in (9, 7, 6, 5, 4)]
    wrappings = [wrap(question, limit) for limit in limits]
    return _diamond_round(min(wrappings, key=bulk).lines)


def _diamond_round(lines: Label) -> Figure:
    half_height = len(lines) * LINE / 2 + 9 + 4.5 * len(lines)
    half_width = 0.0
    for row, line in enumerate(lines):
        from_middle = abs(row - (len(lines) - 1) / 2) * LINE + LINE / 2  # to the line's farther edge
        share_of_width_there = 1 - from_middle / half_height
        half_width = max(half_width, (cells(line) * CELL / 2 + 4) / share_of_width_there)
    return Figure(SymbolKind.DECISION, lines, max(LEAST_DIAMOND_WIDTH, _even(2 * half_width)), _even(2 * half_height))


def _even(length: float) -> int:
    """Rounded up, so that half of it is whole."""
    return 2 * math.ceil(length / 2)
