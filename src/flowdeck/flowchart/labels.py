"""Wraps labels so that they can be unwrapped again, and sizes the symbols round them.

Sizes come from the font's fixed pitch, never from the machine, so .dot files are the same everywhere.
"""

import math
import re
import unicodedata
from functools import lru_cache

from flowdeck.flowchart.chart import CELL, LINE, SLANT, Figure

RUNS_ON = "↩"  # ends a line that was cut where there is no space
LONGEST_WORD = 40
DECLARATION = re.compile(r"(Declare|Constant)( |$)")
QUOTED = re.compile(r""""[^"]*"|'[^']*'|`[^`]*`""")


def cells(text: str) -> int:
    """The text's width in characters. Those that other fonts must supply are given room to spare."""
    if text.isascii():
        return len(text)
    widths = (0 if unicodedata.combining(c) else 1 if c < "\u0590" or "\u2000" <= c < "\u2600" else 2 for c in text)
    return sum(widths) + sum(c >= "\U0001f000" for c in text)


def unwrap(lines: list[str] | tuple[str, ...]) -> list[str]:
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


def _breaks(text: str, width: int) -> dict[int, float]:
    """Where the next line could start, and how much it would jar."""
    quoted = {position for match in QUOTED.finditer(text) for position in range(match.start() + 1, match.end())}
    found: dict[int, float] = {}
    compound = 25 * bool(text.endswith("?") and re.search(" (AND|OR) ", text))  # better broken between its parts
    depth = since = 0
    for position in range(1, len(text)):
        before, here = text[position - 1], text[position]
        since += cells(before)
        if position not in quoted:
            depth += (before in "([{") - (before in ")]}")
        is_gap = before == " " != here and text[position - 2] not in (" ", "(", RUNS_ON)
        if is_gap and not DECLARATION.match(text, position):
            if position in quoted:
                found[position] = 14 if text[position - 2] in ",.:;?!" else 22
            elif text.startswith(("AND ", "OR "), position) or text.endswith(", ", 0, position):
                found[position] = 5 * depth
            elif text.endswith(" = ", 0, position) or text.startswith(("+ ", "& "), position):
                found[position] = 4 + 5 * depth + compound
            else:
                found[position] = (
                    18 + compound + 5 * depth + 14 * bool(re.match(r"\S{1,3}\?$|[=!<>]?= ", text[position:]))
                )
            since = 0
        elif before == "(" and here not in " )" and position not in quoted:
            found[position] = (6 if text.startswith(("Function ", "Module ")) else 45) + 5 * depth
            since = 0
        elif since >= LONGEST_WORD or (cells(here) > 1 and position in quoted and since >= width // 3):
            found[position] = -1
            since = 0
    return found


def wrap(text: str, width: int) -> tuple[tuple[str, ...], float]:
    """The lines that look best, and how far they are from ideal."""
    if cells(text) <= width:
        return (text,), 0
    breaks = _breaks(text, width)
    best: dict[int, tuple[float, tuple[str, ...]]] = {0: (0, ())}
    for end in [*breaks, len(text)]:
        options: list[tuple[float, tuple[str, ...]]] = []
        for start in reversed(best):
            cost = breaks.get(end, 0)
            line = text[start:end] + RUNS_ON if cost < 0 else text[start:end].removesuffix(" ")
            length = cells(line)
            if options and length > width:
                break
            ragged = (width - length) ** 2 / 40 if length <= width else 8 * (length - width)
            options.append((best[start][0] + (30 if cost < 0 else cost) + 12 + ragged, (*best[start][1], line)))
        best[end] = min(options)
    cost, lines = best[len(text)]
    return lines, cost


def _diamond(lines: tuple[str, ...]) -> tuple[float, float]:
    half_height = len(lines) * LINE / 2 + 9 + 4.5 * len(lines)
    half_width = max(
        (cells(line) * CELL / 2 + 4) / (1 - (abs(row - (len(lines) - 1) / 2) * LINE + 6.5) / half_height)
        for row, line in enumerate(lines)
    )
    return max(104, 2 * math.ceil(half_width)), 2 * math.ceil(half_height)


def figure(kind: str, statements: tuple[str, ...], line: int, width: int) -> Figure:
    return Figure(kind, *_fitted(kind, statements, width), line)


@lru_cache(maxsize=4096)
def _fitted(kind: str, statements: tuple[str, ...], width: int) -> tuple[tuple[str, ...], float, float]:
    if kind == "decision":
        text = statements[0]
        limits = [width] if cells(text) <= 20 else [width * share // 10 for share in (9, 7, 6, 5, 4)]
        options = [(lines, *_diamond(lines), cost) for lines, cost in (wrap(text, limit) for limit in limits)]
        lines, across, down, _ = min(
            options, key=lambda o: o[1] + 1.5 * o[2] + 2.5 * o[3] + 3 * max(0, o[1] - 7 * width)
        )
        return lines, across, down
    lines = tuple(row for statement in statements for row in wrap(statement, width)[0])
    margin = {"io": 14 + 2 * SLANT, "call": 30, "terminal": 26}.get(kind, 18)
    across = max(72, 2 * math.ceil((max(map(cells, lines)) * CELL + margin) / 2))
    return lines, across, 2 * math.ceil((len(lines) * LINE + 11) / 2)
