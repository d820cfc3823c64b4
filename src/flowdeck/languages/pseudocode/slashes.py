"""Tells the `//` that divides, as in Python, from the one that starts a comment."""

import re
from enum import Enum, auto
from itertools import pairwise

from flowdeck.algorithm.errors import Place
from flowdeck.languages.pseudocode import expressions
from flowdeck.languages.pseudocode import spellings as s
from flowdeck.languages.pseudocode.cursor import Cursor, Surroundings
from flowdeck.languages.pseudocode.findings import Findings
from flowdeck.languages.pseudocode.scanner import ScannedLine, Token, TokenKind, scan_label, split_lines, with_division
from flowdeck.semantics.slips import is_a_slip

STORES = ("=", s.ARROW, "<", *s.UPDATING_SIGNS)
WORDED_STORES = ("to", "as", "be", "by")
TESTS = ("if", "elif", "elseif", "else", "while", "until", "for")
NOT_VALUES = frozenset("then do else true false return".split())
IN_A_SUM = frozenset("mod div and or not then do to step".split())
TAGS = ("todo", "fixme", "note", "ok")
TEXTBOOK_DECLARATION = re.compile(r"(declare|constant) (integer|real|string|boolean) ", re.IGNORECASE)


class Slashes(Enum):
    COMMENT = auto()
    EITHER = auto()
    ONE_NAME = auto()  # either, but for the textbook's rule
    LIKELY_DIVISION = auto()  # unless the file has comments like it
    DIVISION = auto()


def with_divisions(scanned: list[ScannedLine], text: str, file: str, findings: Findings) -> list[ScannedLine]:
    doubtful = [line for line in scanned if line.comment.startswith("//") and _ends_in_a_sum(line.tokens)]
    if not doubtful:
        return scanned
    names = {token.key for line in scanned for token in line.tokens}
    lines, texts = list(scanned), split_lines(text)
    kinds = {line.number: _kind(line, names) for line in doubtful}
    slashed = [line.number for line in scanned if line.comment.startswith("//")]
    has_comments = any(kinds.get(number, Slashes.COMMENT) is Slashes.COMMENT for number in slashed)
    has_prose = any(len(scanned[number - 1].comment[2:].split()) > 1 for number in slashed)
    is_textbook = any(TEXTBOOK_DECLARATION.match(line.code) for line in scanned)
    for line in doubtful:
        kind = kinds[line.number]
        if kind is Slashes.COMMENT and _may_lack_its_divisor(line, names) and not has_prose:
            kind = Slashes.ONE_NAME
        if kind is Slashes.DIVISION or (kind is Slashes.LIKELY_DIVISION and not has_comments):
            while kind is not Slashes.COMMENT:
                lines[line.number - 1] = line = with_division(line, texts[line.number - 1])
                kind = _kind(line, names) if line.comment.startswith("//") else Slashes.COMMENT
        elif kind is Slashes.ONE_NAME and is_textbook and line.tokens[0].key in ("set", "declare", "constant"):
            findings.warn(f"`{line.comment[:20]}` is a comment; to divide, write DIV", Place(file, line.number))
        elif kind is not Slashes.COMMENT:
            hint = "To divide, write DIV. For a comment, move it to a line of its own."
            findings.ambiguous(f"`{line.comment[:20]}` could divide, or be a comment", Place(file, line.number), hint)
    return lines


def _ends_in_a_sum(tokens: list[Token]) -> bool:
    if len(tokens) < 2:
        return False
    first, last = tokens[0].key, tokens[-1]
    is_a_value = last.kind in (TokenKind.WORD, TokenKind.NUMBER) or last.key in (")", "]")
    has_a_value = first in (*TESTS, *s.DISPLAY_WORDS, "return") or any(token.key in STORES for token in tokens)
    has_a_value |= first in s.VERBS - s.ASKING_WORDS - {"declare"} and any(
        token.key in WORDED_STORES for token in tokens
    )
    return is_a_value and last.key not in NOT_VALUES and (has_a_value or _depth(tokens) > 0)


def _depth(tokens: list[Token]) -> int:
    return sum((token.key in ("(", "[")) - (token.key in (")", "]")) for token in tokens)


def _kind(line: ScannedLine, names: set[str]) -> Slashes:
    tokens, after = line.tokens, scan_label(line.comment[2:].partition("#")[0].partition("//")[0])
    last = tokens[-1]
    if not after or not _could_be_a_divisor(after, names):
        return Slashes.COMMENT
    if (_depth(tokens) > 0 and _depth(scan_label(line.comment)) < 0) or after[-1].key in ("then", "do"):
        return Slashes.DIVISION
    is_shown = tokens[0].key in s.DISPLAY_WORDS
    is_a_first_value = last.kind is TokenKind.NUMBER and tokens[-2].key in (*STORES, *WORDED_STORES, "-", "return")
    repeats_a_name = len(after) == 1 and after[0].key and after[0].key in (last.key, *_stored_in(tokens))
    is_never_divided = is_a_first_value and (last.text in ("0", "1") or "." in last.text)
    if repeats_a_name or is_never_divided or after[0].text == "0":
        return Slashes.COMMENT
    if is_shown and last.key == ")" and all(_depth(tokens[:end]) for end in range(2, len(tokens))):
        return Slashes.COMMENT  # print(x) // 5
    if is_a_first_value and len(after) == 1 and after[0].kind is TokenKind.WORD:
        return Slashes.ONE_NAME  # hours = 4 // rate
    gives_the_answer = is_shown or (last.kind is TokenKind.NUMBER and not is_a_first_value)  # x = 2 + 3 // 5
    return Slashes.EITHER if gives_the_answer and len(after) == 1 else Slashes.LIKELY_DIVISION


def _may_lack_its_divisor(line: ScannedLine, names: set[str]) -> bool:
    """`hours = minutes // PER_HOUR`, where that name is misspelt or never set."""
    word = line.comment[2:].strip()
    if not word.isidentifier() or word.lower() in (*names, *TAGS) or line.tokens[-1].kind is TokenKind.NUMBER:
        return False
    is_like_a_name = "_" in word or word[1:] != word[1:].lower()
    return is_like_a_name or line.tokens[-2].key in STORES or any(is_a_slip(word.lower(), name) for name in names)


def _stored_in(tokens: list[Token]) -> list[str]:
    return [name.key for name, sign in pairwise(tokens) if sign.key in STORES][:1] if tokens[0].key not in TESTS else []


def _could_be_a_divisor(tokens: list[Token], names: set[str]) -> bool:
    """Whether they start with a value, and have only the program's own names."""
    if any(token.kind is TokenKind.WORD and token.key not in names and token.key not in IN_A_SUM for token in tokens):
        return False
    cursor = Cursor(tokens, Place("", 0), Surroundings())
    if tokens[0].kind is TokenKind.TEXT or tokens[0].key in (*NOT_VALUES, "[", "{"):
        return False
    if cursor.attempt(expressions.value) is None:
        return False
    goes_on = cursor.key in ("then", "do", "step", "to") or _depth(tokens) < 0
    compares = cursor.key == "=" and tokens[0].kind is TokenKind.NUMBER
    return goes_on or compares or cursor.is_done or (cursor.key in (":", ";") and len(cursor.rest) == 1)
