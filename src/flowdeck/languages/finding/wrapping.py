"""Undoes a press of Enter that means nothing: at the right margin, or a second one after every line."""

import re
from itertools import groupby, pairwise

from flowdeck.intake.document import QUOTES, Line
from flowdeck.languages.finding.kinds import BLOCK_WORD, Entry, Kind, pattern, sorted_by_kind

SHORTEST_FULL, LONGEST_FULL = 70, 130  # characters
FEWEST_SPACED = 6  # lines in a row
UNFINISHED = pattern(r"\b(the|an?|of|in|on|to|for|from|with|by|that|which|and|or|is|are|than|should|will|must)$")
# No step ends or starts so, however short its line is.
CUT, CARRIES_ON = pattern(r"\b(the|of|from|with|than)$"), pattern(r"(to|of|than|into)\ ")


def unwrapped(lines: list[Line]) -> list[Line]:
    """The rest of a sentence leaves a blank line, so that the others keep their numbers."""
    found, joined, start = list(sorted_by_kind(lines)), list(lines), 0
    for position, entry in enumerate(found):
        if position and (
            _closes_a_quote(joined[start], entry) or _carries_on(found[start], found[position - 1], entry)
        ):
            text = f"{joined[start].text.rstrip()} {entry.line.text.strip()}"
            joined[start] = joined[start]._replace(text=text, doubt=joined[start].doubt or entry.line.doubt)
            joined[position] = Line("")
        else:
            start = position
    return joined


def _closes_a_quote(line: Line, entry: Entry) -> bool:
    is_open = len(QUOTES.findall(line.text)) % 2 and not re.search(r'//|#|"""', line.text)
    is_apart = entry.is_listed or entry.kind is Kind.CODE or entry.line.is_fenced or entry.line.cell != line.cell
    return bool(is_open and not is_apart and re.fullmatch(r'[^A-Z"“”][^"“”]*["”]\W?', entry.words))


def _carries_on(first: Entry, last: Entry, entry: Entry) -> bool:
    is_cut = bool(CUT.search(last.words) or (CARRIES_ON.match(entry.words) and len(last.words) >= SHORTEST_FULL / 2))
    is_cut &= bool(last.line.margin)  # only a word processor has a right margin
    is_cut &= entry.kind is Kind.OTHER and entry.indent == last.indent and not entry.words[:1].isupper()
    if (
        (len(last.words) < SHORTEST_FULL and not is_cut)
        or re.search(r"//|#|[.:;?!]$", last.words)
        or first.line.is_heading
    ):
        return False
    if not entry.words or entry.is_listed or entry.line.is_fenced or entry.line.cell != last.line.cell:
        return False
    if BLOCK_WORD.match(entry.words) or "=" in entry.words or entry.line.is_heading:
        return False
    if is_cut:
        return True
    is_unfinished = bool(UNFINISHED.search(last.words)) and entry.words[0].islower()
    if first.kind is Kind.PROSE:
        is_more = entry.kind is Kind.SENTENCE or (entry.words[0].islower() and not entry.is_step)
        return is_more or (is_unfinished and entry.kind is not Kind.CODE)
    if len(last.words) > LONGEST_FULL or not (first.words[:1].isupper() and entry.words[0].islower()):
        return False
    ends_a_sentence = not entry.is_step and entry.words.endswith(".") and entry.indent <= first.indent
    return ends_a_sentence or (is_unfinished and first.kind is not Kind.CODE)


def single_spaced(lines: list[Line]) -> list[Line]:
    """Where a word processor's file has an empty paragraph after every line, one alone sets nothing apart."""
    worded = [position for position, line in enumerate(lines) if line.text.strip()]
    spacers: set[int] = set()
    for is_spaced, gaps in groupby(pairwise(worded), key=lambda pair: pair[1] > pair[0] + 1):
        blanks = [before + 1 for before, _ in gaps if lines[before].margin and not lines[before].cell]
        spacers.update(blanks if is_spaced and len(blanks) >= FEWEST_SPACED else ())
    return [line for position, line in enumerate(lines) if position not in spacers]
