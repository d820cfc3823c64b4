"""Finds a function's first line in a document where it has no keyword, and no indented steps to show what it is."""

import re
from itertools import pairwise

from flowdeck.languages.finding.kinds import BLOCK_WORD, DEFINITION, MAIN, Entry, Kind
from flowdeck.languages.finding.programs import Passage
from flowdeck.languages.pseudocode.spellings import ROUTINE_NOUNS, VERBS

TYPED = r"(?:int|bool|string|float|double|char|[A-Z]\w*|\w+<[\w, ]+>)[*&]? [*&]?\w+(?:\[\])?"
WITH_TYPES = re.compile(
    rf"(?![Vv]oid\b)(?=.* [*&]?[a-z]\w*[,)\[])(?:[\w<>]+ [*&]?)?[\w.]+ ?\({TYPED}(?:, ?{TYPED})*\):? ?(?://.*)?"
)
BRACED = re.compile(r"(?i)(?!define|declare|create|void|struct)[\w/]+( \w+)? ?\{")
LIKE_A_CALL = re.compile(r"~?(\w+) ?\([\w ,]*\) ?(?://.*)?")


def with_typed_signatures(program: Passage) -> Passage:
    """No call gives its arguments' types, so `search(String name)` is taken as `Function search(String name)`."""
    typed = {entry.number for entry, after in _at_the_margin(program) if _has_types(entry, after)}
    return [as_function(own, own.words, own.indent) if own.number in typed else own for own in program]


def as_function(entry: Entry, name: str, indent: int) -> Entry:
    words = f"Function {name}"
    line = entry.line._replace(text=" " * indent + words)
    return entry._replace(line=line, kind=Kind.CODE, words=words, indent=indent)


def lone_signatures(program: Passage) -> list[Entry]:
    """Lines such as `printList()` that call nothing, and stand where a function could start.

    The reader marks them itself, unless they are listed or there are other functions.
    """
    heads = " ".join(entry.words for entry in program if DEFINITION.match(entry.words))
    pairs = pairwise(_worded(program))
    carry_on = {own.number for before, own in pairs if _leads_to(before, own)}
    return [
        entry
        for entry, after in _at_the_margin(program)
        if entry.line.margin and (heads or entry.is_listed) and entry.number not in carry_on
        if not (entry.opens_a_block or MAIN.search(entry.words))
        if BRACED.fullmatch(entry.words) or (after.indent <= entry.indent and _calls_nothing(entry, heads))
    ]


def _worded(program: Passage) -> list[Entry]:
    return [entry for entry in program if entry.words and entry.kind is not Kind.COMMENT]


def _at_the_margin(program: Passage) -> list[tuple[Entry, Entry]]:
    """Each with the line after it."""
    worded = _worded(program)
    margin = min((entry.indent for entry in worded), default=0)
    return [(entry, after) for entry, after in pairwise(worded) if entry.indent <= margin]


def _has_types(entry: Entry, after: Entry) -> bool:
    """Over indented steps or a brace, the reader needs no telling."""
    first = re.split(r"\W", entry.words.lower())[0]
    if after.indent > entry.indent or after.words.startswith("{") or first in (*VERBS, *ROUTINE_NOUNS, "def"):
        return False
    return bool(WITH_TYPES.fullmatch(entry.words)) and not BLOCK_WORD.match(entry.words)


def _leads_to(before: Entry, entry: Entry) -> bool:
    is_next = before.indent <= entry.indent and before.number == entry.number - 1
    return is_next and not before.words.lower().startswith("return")


def _calls_nothing(entry: Entry, heads: str) -> bool:
    found = LIKE_A_CALL.fullmatch(entry.words)
    return bool(found and found[1] not in heads and (entry.is_listed or found[1].lower() not in VERBS))
