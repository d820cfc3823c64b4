"""Turns where a document's lines start into levels of indentation."""

from collections import Counter
from itertools import pairwise

from flowdeck.languages.finding.kinds import Entry, Kind

WIDEST_STEP = 4  # columns


def evened(passage: list[Entry]) -> list[Entry]:
    """A document's spaces are so narrow that one more goes unseen. It means nothing unless blocks start with it."""
    if any(entry.line.is_fenced for entry in passage):
        return passage
    worded = [entry for entry in passage if entry.words and entry.kind is not Kind.COMMENT]
    blocks = Counter((head.indent, body.indent) for head, body in pairwise(worded) if head.opens_a_block)
    columns: dict[int, int] = {}
    level = column = 0  # where the last level starts, on the page and in the result
    for indent in sorted({entry.indent for entry in worded}):
        flat = blocks[level, level] + blocks[indent, indent] + blocks[indent, level]
        if not columns:
            level = indent
        elif indent > level + 1 or blocks[level, indent] >= max(1, flat):
            level, column = indent, column + min(WIDEST_STEP, indent - level)
        columns[indent] = column
    return [_moved(entry, columns) for entry in passage]


def _moved(entry: Entry, columns: dict[int, int]) -> Entry:
    """A comment between two levels goes to the outer."""
    indent = columns.get(entry.indent)
    if indent is None:
        indent = max((column for start, column in columns.items() if start < entry.indent), default=0)
    text = entry.words and " " * indent + entry.line.text.lstrip()
    return entry._replace(line=entry.line._replace(text=text or entry.line.text))
