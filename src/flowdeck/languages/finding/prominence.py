"""Tells headings by how they differ from the steps. Few people use a heading's style, and some use it for a step."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from statistics import median_low

from flowdeck.languages.finding.kinds import BLOCK_WORD, DEFINITION, SIGNATURE, START, Entry, Kind, pattern
from flowdeck.languages.pseudocode.grammar import ORDERS
from flowdeck.languages.pseudocode.spellings import RULE

LONGEST_HEADING = 80  # characters
LARGER, MOST_STYLED = 1.25, 0.6  # times the size of the steps; the share of the lines
# Columns beyond the steps beside it, as when a title is centred with spaces. Among steps, a tab may be 16.
PUSHED_ASIDE, PUSHED_FAR = 16, 40
ENOUGH = 3  # signs that make a heading. A line with one fewer stays a step, and is warned of
# Words that are part of a program, or name a stage of it, however they look.
KEYWORD = pattern(
    r""".*\b(main|loop|end$|option\ \d+)\b | (algorithm|program)\ \w+$ | (function|method|module|procedure)\W*$
      | (end|enter|then|next|begin|start|stop|default|private|public|break|exit|finally|catch|when|class|construct
          |go\ ?to|inputs?\b|process|outputs?\b|variables|constants|declar|initiali|global|yes\b|no\b|option|choice)"""
)
SIGN = pattern(r""".*(["“”=←→<>{]|\w\(|\(\ ?\))""")
FILE_NAME = pattern(r"\w+\.(py|java|cpp|c|h|js):?")
JUMP = pattern(r"\b(to|from|repeat)\ (step|line)s?\ ?\d|\bgo\ ?to\ \d")
GO_TO = pattern(r"\b(?:go|jump)\ ?(?:back\ )?to\ (\w+)")
BETWEEN_RULES = pattern(rf"{RULE.pattern}[^-=]{{1,40}}{RULE.pattern}")
FEW_WORDS = pattern(r"[\w-]+(\ [\w-]+){0,5}:?")
PHRASES = (Kind.NAME, Kind.OTHER)
MINOR_WORDS = frozenset("a an and as by for from in into of on or the to with".split())


def with_ruled_titles(found: list[Entry]) -> list[Entry]:
    """Where there is no heading's style to use, a title is underlined with dashes, or set between them."""
    marked = list(found)
    for position, entry in enumerate(found):
        if entry.kind in PHRASES and not entry.indent and not (position and found[position - 1].words):
            below = found[position + 1].words if position + 1 < len(found) else ""
            if BETWEEN_RULES.fullmatch(entry.words) or (RULE.fullmatch(below) and FEW_WORDS.fullmatch(entry.words)):
                marked[position] = entry._replace(line=entry.line._replace(is_heading=not KEYWORD.match(entry.words)))
    return marked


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


def with_subheadings(found: list[Entry], is_plain: bool) -> list[Entry]:
    """A line that is one sign short is a heading too, if it is written as one that has enough."""
    worded = [entry for entry in found if entry.words and entry.kind is not Kind.COMMENT]
    if not (steps := [entry for entry in worded if entry.is_step]):
        return found
    usual, threes = _UsualStep(steps, found, is_plain), zip([None, *worded], worded, worded[1:], strict=False)
    kinds = PHRASES if is_plain else (*PHRASES, Kind.STEP, Kind.SENTENCE)
    counted = [
        (own, usual.signs_of_a_heading(before, own, after)) for before, own, after in threes if own.kind in kinds
    ]
    styles = {usual.style(entry) for entry, signs in counted if signs >= ENOUGH}
    marked = list(found)
    for entry, signs in counted:
        if signs >= ENOUGH or (signs == ENOUGH - 1 and sum(style := usual.style(entry)) > 1 and style in styles):
            marked[entry.number - 1] = entry._replace(kind=Kind.SUBHEADING)
        elif signs == ENOUGH - 1:
            marked[entry.number - 1] = entry._replace(may_be_a_heading=True)
    for entry in _numbered_as_steps(marked):
        marked[entry.number - 1] = found[entry.number - 1]
    return marked


def _numbered_as_steps(marked: list[Entry]) -> Iterator[Entry]:
    """Numbered lines that look alike are all steps if several plainly are."""
    alike = defaultdict(list)
    for entry in marked:
        if entry.is_listed and entry.ordinal:
            alike[entry.indent, entry.line.font].append(entry)
    for lines in alike.values():
        if sum(entry.is_step for entry in lines) >= max(2, len(lines) / 3):
            yield from lines


def _is_a_command(entry: Entry) -> bool:
    """As `DEFINE an inventory` is."""
    return entry.kind is Kind.STEP and bool(re.match(r"[A-Z]{3,} [a-z]", entry.words))


def _describes_a_routine(entry: Entry) -> bool:
    """As `Sorts the courses, sort(courses):` does. A block's first line and an assignment may end so too."""
    return bool(SIGNATURE.search(entry.words)) and not (BLOCK_WORD.match(entry.words) or "=" in entry.words)


def _has_capitals(entry: Entry) -> bool:
    """On each of several words, as a title has. A keyword in capitals is not that."""
    words = [word for word in re.findall(r"[^\W\d]\S*", entry.words) if word not in MINOR_WORDS]
    is_a_keyword = words[:1] and words[0].isupper() and words[0].lower() in ORDERS
    return len(words) > 1 and not is_a_keyword and all(word[0].isupper() for word in words)


class _UsualStep:
    """What most steps have is no sign of a heading."""

    def __init__(self, steps: list[Entry], found: list[Entry], is_plain: bool) -> None:
        self.steps, self.is_plain = steps, is_plain
        self.size = sorted(step.line.font.size for step in steps)[len(steps) * 3 // 4 - 1]
        self.is_stressed = median_low(step.line.font.is_stressed for step in steps)
        self.is_centred = median_low(step.line.is_centred for step in steps)
        self.is_spaced = median_low(step.number > 1 and not found[step.number - 2].words for step in steps)
        self.margin = sorted(step.indent for step in steps)[len(steps) // 10]

    @cached_property
    def has_capitals(self) -> bool:
        return median_low(map(_has_capitals, self.steps))

    @cached_property
    def has_jumps(self) -> bool:
        return any(JUMP.search(step.words) for step in self.steps)

    @cached_property
    def labels(self) -> set[str]:
        return {jump[1].lower() for step in self.steps if (jump := GO_TO.search(step.words))}

    def style(self, entry: Entry) -> tuple[int, bool, bool]:
        """How many signs its type, its capitals and its colon each are."""
        is_stressed = entry.line.font.is_stressed and not self.is_stressed
        return 2 * is_stressed, _has_capitals(entry) and not self.has_capitals, entry.words.endswith(":")

    def signs_of_a_heading(self, before: Entry | None, entry: Entry, after: Entry) -> int:
        is_at_the_margin = entry.indent <= self.margin
        if is_at_the_margin and FILE_NAME.fullmatch(entry.words) and (not self.is_plain or "(" in after.words):
            return ENOUGH
        if _is_a_command(entry):
            return 0
        is_among_bold = before and before.line.font.is_stressed and after.line.font.is_stressed
        is_stressed = entry.line.font.is_stressed and not (self.is_stressed or is_among_bold)
        if is_stressed and is_at_the_margin and _describes_a_routine(entry):
            return ENOUGH
        if len(entry.words) > LONGEST_HEADING or self._is_of_the_program(before, entry, after):
            return 0
        if self._is_out_in_the_page(before, entry, after):
            return ENOUGH if entry.kind in PHRASES or _has_capitals(entry) else (ENOUGH - 1) * entry.line.is_centred
        return self._signs_at_the_margin(before, entry, after, is_stressed) if is_at_the_margin else 0

    def _is_of_the_program(self, before: Entry | None, entry: Entry, after: Entry) -> bool:
        if any(own.match(entry.words) for own in (KEYWORD, BLOCK_WORD, SIGN)):
            return True
        if before and before.kind is Kind.CODE and before.number == entry.number - 1 and before.opens_a_block:
            return not entry.words.endswith(":")
        return entry.is_listed and ((after.is_listed and entry.indent == after.indent) or self.has_jumps)

    def _is_out_in_the_page(self, before: Entry | None, entry: Entry, after: Entry) -> bool:
        """Centred, by its paragraph or by spaces."""
        if entry.line.is_centred and not self.is_centred and not entry.line.cell:
            return True
        is_first, above = not before or before.is_a_heading, before.indent if before else 0
        is_pushed = entry.indent >= (after.indent + PUSHED_ASIDE if is_first else max(after.indent, above) + PUSHED_FAR)
        return is_pushed and entry.words.lstrip("-–")[:1].isupper() and not (before and before.opens_a_block)

    def _signs_at_the_margin(self, before: Entry | None, entry: Entry, after: Entry, is_stressed: bool) -> int:
        if entry.line.cell:
            return 0
        if entry.line.font.size >= LARGER * max(self.size, after.line.font.size):
            return ENOUGH
        is_a_phrase = entry.kind in PHRASES and not entry.is_listed and entry.words.istitle()
        if is_a_phrase and after.kind is Kind.PROSE and after.number == entry.number + 1:
            return ENOUGH
        is_set_apart = not before or (before.number < entry.number - 1 and not self.is_spaced)
        is_over_a_routine = bool(DEFINITION.match(after.words) or START.match(after.words))
        if entry.kind in PHRASES and is_set_apart and is_over_a_routine and entry.words.isupper():
            return ENOUGH
        if self.is_plain or entry.words.lower().rstrip(":") in self.labels:  # the reader judges those
            return 0
        _, has_capitals, has_a_colon = self.style(entry)
        is_over_a_block = after.indent > entry.indent  # then a colon is no sign, but its lack is
        looks = 2 * is_stressed + has_capitals + (has_a_colon and not is_over_a_block)
        gives_no_order = entry.words.split()[0].lower().strip(":") not in ORDERS
        hangs = has_capitals and is_over_a_block and not has_a_colon
        return looks + is_set_apart + is_over_a_routine + gives_no_order + hangs - entry.is_listed if looks else 0
