"""Turns where a document's lines start into levels of indentation."""

from itertools import pairwise
from statistics import median_low

from flowdeck.languages.finding.kinds import Entry, Kind

WIDEST_STEP, WIDE_ON_THE_PAGE = 4, 8  # columns


def evened(passage: list[Entry]) -> list[Entry]:
    """A comment goes to the level that it is in."""
    if any(entry.line.is_fenced for entry in passage):
        return passage
    starts = _as_seen([entry for entry in passage if entry.words and entry.kind is not Kind.COMMENT])
    levels = sorted(set(starts.values()))
    columns = dict.fromkeys(levels[:1], 0)
    for outer, inner in pairwise(levels):
        columns[inner] = columns[outer] + min(WIDEST_STEP, inner - outer)

    def moved(entry: Entry) -> Entry:
        start = starts.get(entry.number, entry.indent)
        column = max((column for level, column in columns.items() if level <= start), default=0)
        return entry._replace(line=entry.line._replace(text=" " * column + entry.line.text.lstrip()))

    return [moved(entry) if entry.words else entry for entry in passage]


def _as_seen(worded: list[Entry]) -> dict[int, int]:
    """Where each line starts, by its number. A document's spaces are so narrow that one more or less goes unseen.

    So a line is level with one above that it nearly matches, unless it starts a block and most blocks are indented.
    """
    steps = [
        body.indent - head.indent
        for head, body in pairwise(worded)
        if head.opens_a_block and (body.indent > head.indent or "," not in head.words)  # or its step is on its line
    ]
    are_indented = sum(step > 0 for step in steps) * 2 > len(steps)
    unseen = 2 if are_indented and median_low(step for step in steps if step > 0) >= WIDE_ON_THE_PAGE else 1
    starts: dict[int, int] = {}
    around: list[int] = []  # the levels of the blocks that are open
    for before, entry in pairwise([*worded[:1], *worded]):
        nearest = min(around, key=lambda level: abs(level - entry.indent), default=entry.indent)
        if are_indented and before.opens_a_block and entry.indent > before.indent:
            start = max(entry.indent, around[-1] + 1)
        elif around and entry.indent == before.indent:
            start = around[-1]
        elif abs(nearest - entry.indent) <= unseen:
            start = nearest
        else:
            start = around[-1] if abs(entry.indent - before.indent) <= unseen else entry.indent
        around = [level for level in around if level < start] + [start]
        starts[entry.number] = start
    return starts
