"""Tells headings by how they look. Few people use a heading's style, and some use it for a step."""

import re
from statistics import median_low

from flowdeck.languages.finding.kinds import BLOCK_WORD, DEFINITION, START, Entry, Kind, pattern

LONGEST_HEADING = 80  # characters
LARGER, MOST_STYLED = 1.25, 0.6  # times the size of the steps; the share of the lines
# Columns beyond the steps beside it, as when a title is centred with spaces. Among steps, a tab may be 16.
PUSHED_ASIDE, PUSHED_FAR = 16, 40
# Bold words that are part of a program, or name a stage of it.
KEYWORD = pattern(
    r""".*\b(main|loop|function|method|module|procedure)\b
      | (end|then|next|begin|start|stop|default|private|public|break|exit|finally|catch|when|class|construct|go\ ?to
          |inputs?\b|process|outputs?\b|variables|constants|declar|initiali|global|yes\b|no\b|option|choice)"""
)
SIGN = pattern(r""".*(["“=←<>{]|\w\(|\(\ ?\))""")
FILE_NAME = pattern(r"\w+\.(py|java|cpp|c|h|js):?")
JUMP = pattern(r"\b(to|from|repeat)\ (step|line)s?\ ?\d|\bgo\ ?to\ \d")


def with_styles_as_meant(found: list[Entry]) -> list[Entry]:
    """A heading's style on most lines, or on a command, makes no heading."""
    worded = [entry for entry in found if entry.words]
    are_meant = sum(entry.line.is_heading for entry in worded) <= max(3, MOST_STYLED * len(worded))
    return [
        entry._replace(line=entry.line._replace(is_heading=False))
        if entry.line.is_heading and (not are_meant or _is_a_command(entry))
        else entry
        for entry in found
    ]


def with_subheadings(found: list[Entry]) -> list[Entry]:
    """They are larger than the steps, or bold, underlined or centred where those are not."""
    worded = [entry for entry in found if entry.words and entry.kind is not Kind.COMMENT]
    if not (steps := [entry for entry in worded if entry.is_step]):
        return found
    usual, threes = _UsualStep(steps), zip([None, *worded], worded, worded[1:], strict=False)
    numbers = {entry.number for before, entry, after in threes if usual.is_headed_by(before, entry, after)}
    return [entry._replace(kind=Kind.SUBHEADING) if entry.number in numbers else entry for entry in found]


def _is_a_command(entry: Entry) -> bool:
    """As `DEFINE an inventory` is."""
    return entry.kind is Kind.STEP and bool(re.match(r"[A-Z]{3,} [a-z]", entry.words))


class _UsualStep:
    def __init__(self, steps: list[Entry]) -> None:
        self.size = sorted(step.line.font.size for step in steps)[len(steps) * 3 // 4 - 1]
        self.is_stressed = median_low(step.line.font.is_stressed for step in steps)
        self.is_centred = median_low(step.line.is_centred for step in steps)
        self.margin = sorted(step.indent for step in steps)[len(steps) // 10]
        self.has_jumps = any(JUMP.search(step.words) for step in steps)

    def is_headed_by(self, before: Entry | None, entry: Entry, after: Entry) -> bool:
        if FILE_NAME.fullmatch(entry.words) and entry.indent <= self.margin and "(" in after.words:
            return True
        is_an_item = entry.is_listed and after.is_listed and entry.indent == after.indent
        if is_an_item or not self._may_be_a_heading(before, entry):
            return False
        line, is_a_phrase = entry.line, entry.kind in (Kind.NAME, Kind.OTHER)
        if line.is_centred and not self.is_centred and not line.cell:
            return is_a_phrase
        is_first, above = not before or before.is_a_heading, before.indent if before else 0
        if entry.indent >= (after.indent + PUSHED_ASIDE if is_first else max(after.indent, above) + PUSHED_FAR):
            return is_a_phrase and entry.words.lstrip("-–")[:1].isupper() and not (before and before.opens_a_block)
        if entry.indent > self.margin or line.cell:
            return False
        if line.font.size >= LARGER * max(self.size, after.line.font.size):
            return True
        is_set_apart = not before or before.number < entry.number - 1
        is_stressed = line.font.is_stressed and not self.is_stressed
        if DEFINITION.match(after.words) or START.match(after.words):
            return is_stressed or (is_a_phrase and is_set_apart and entry.words.isupper())
        if not is_stressed:
            return False
        if entry.is_listed:
            return is_a_phrase and is_set_apart and (entry.kind is Kind.NAME or entry.words.istitle())
        return is_a_phrase or (is_set_apart and entry.words.istitle() and not after.line.font.is_stressed)

    def _may_be_a_heading(self, before: Entry | None, entry: Entry) -> bool:
        if entry.kind in (Kind.CODE, Kind.HEADING, Kind.TITLE, Kind.PROSE, Kind.LABEL) or _is_a_command(entry):
            return False
        if len(entry.words) > LONGEST_HEADING or any(own.match(entry.words) for own in (KEYWORD, BLOCK_WORD, SIGN)):
            return False
        is_a_body = before and before.opens_a_block and before.kind is Kind.CODE and before.number == entry.number - 1
        return not (is_a_body or (entry.is_listed and self.has_jumps))
