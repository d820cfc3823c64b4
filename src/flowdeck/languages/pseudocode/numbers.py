"""Reads numbers as people write them: with thousands, a decimal comma or a per cent sign, or as a span."""

import re
from itertools import pairwise
from typing import NamedTuple

from flowdeck.algorithm import tree as t
from flowdeck.languages.pseudocode.cursor import Cursor
from flowdeck.languages.pseudocode.findings import Readings
from flowdeck.languages.pseudocode.scanner import TokenKind, words_of
from flowdeck.languages.pseudocode.spellings import (
    ARROW,
    BLOCK_WORDS,
    DECLARE_WORDS,
    EXTREMES,
    OPERATORS,
    STARTS_COMPARING,
    TYPE_WORDS,
    VERBS,
)

MOST_DIGITS = 4000
MOST_GROUPS = 8  # of thousands
THOUSANDS = re.compile(r"((\d{3},)*|(\d{2},)+)\d{3}(\.\d+)?")  # after the first comma; India has pairs
ENDS_A_VALUE = ("the end", "then", "and", "or", ")", ",", "+", "-")
SPANNING = ("-", "to", "..")
NUMERAL = r"\d+(?:,\d{3})*(?:\.\d+)?"
SPAN = re.compile(
    rf"(?P<low>{NUMERAL})(?P<sign> ?(-|–|to|\.\.\.?) ?)(?P<high>{NUMERAL})(?![.,]?\d| ?([-+*/^%]|mod|div))",
    re.IGNORECASE,
)


class Context(NamedTuple):
    """Where in an expression the number stands."""

    is_in_brackets: bool  # where a comma parts values
    is_in_a_group: bool  # the nearest brackets are those of no call and no list
    equals_compares: bool


def read(cursor: Cursor, context: Context) -> t.Expr:
    is_a_factor = cursor.position > 0 and cursor.peek(-1).key == "*"
    digits = cursor.take().text
    if cursor.key == "," and digits.isdigit():
        digits = _with_commas(cursor, digits, context)
    if len(digits) > MOST_DIGITS:
        raise cursor.misfit(f"this number has too many digits (over {MOST_DIGITS:,})")
    if cursor.key == "mod" and _is_per_cent(cursor):
        return _per_cent(cursor, digits, is_a_factor, cursor.tokens[0].key in BLOCK_WORDS)
    return t.Literal(int(digits) if digits.isdigit() else float(digits))


def is_a_span(cursor: Cursor, ahead: int = 0, may_be_spaced: bool = True) -> bool:
    """`90-100`, as the whole of what a value is matched with. Nobody writes -10 like that."""
    tokens = cursor.tokens[cursor.position + ahead : cursor.position + ahead + 4 * MOST_GROUPS]
    found = tokens[2:] and tokens[0].kind is TokenKind.NUMBER and SPAN.match(words_of(tokens))
    if not found or (found["sign"] == " - " and not may_be_spaced):
        return False
    return float(found["low"].replace(",", "")) < float(found["high"].replace(",", ""))


def _is_per_cent(cursor: Cursor) -> bool:
    """The sign of `7% + fee`, and not that of `7%n` or `7% 2`."""
    sign, after = cursor.peek(), cursor.peek(1)
    if sign.text != "%" or cursor.peek(-1).kind is not TokenKind.NUMBER:
        return False
    if sign.is_spaced:
        return after.key in ("*", "of") or (after.key in ("+", "-") and cursor.peek(2).is_spaced)
    return after.kind is not TokenKind.NUMBER and (after.is_spaced or after.kind is TokenKind.SIGN and after.key != "(")


def _per_cent(cursor: Cursor, digits: str, is_a_factor: bool, is_compared: bool) -> t.Expr:
    """Only in a product is it plain what it is a part of. For one that is stored alone, dialects.py looks further."""
    before, part = cursor.tokens[max(0, cursor.position - 3) : cursor.position - 1], float(digits) / 100
    is_alone = cursor.position + 1 == len(cursor.tokens) and bool(before) and before[-1].key in ("=", ARROW)
    if not (is_a_factor or cursor.peek(1).key in ("*", "of") or (is_alone and not is_compared)):
        if len(before) < 2 or before[1].key not in OPERATORS or cursor.peek(1).key not in ENDS_A_VALUE:
            raise cursor.misfit()
        if before[1].key in ("+", "-"):
            message = f"`{digits}%` could be that part of another value, or the number {part:g}"
            cursor.doubt = Readings(
                message, f"Say what it is a part of, as in `price {before[1].key} price * {digits}%`."
            )
        else:
            cursor.doubt = Readings(f"`{digits}%` could be {digits}, or {part:g}", "Write the number that is meant.")
    cursor.allow("a number is written without `%`")
    cursor.take()
    return t.Literal(part)


def _with_commas(cursor: Cursor, digits: str, context: Context) -> str:
    """`10,000` and `2,5` are each one number, where a list would make no sense."""
    groups: list[str] = []
    while len(groups) < MOST_GROUPS:
        comma, group = cursor.peek(2 * len(groups)), cursor.peek(2 * len(groups) + 1)
        if comma.key != "," or group.kind is not TokenKind.NUMBER or comma.is_spaced or group.is_spaced:
            break
        groups.append(group.text)
    if not groups:
        return digits
    before = [token.key for token in cursor.tokens[: cursor.position - 1]]
    has_operator = any(key in OPERATORS or key in STARTS_COMPARING or key in ("=", ARROW, "to") for key in before)
    is_one_value = has_operator and not context.is_in_brackets and "," not in before and not _declares_an_array(before)
    tail = ",".join(groups)
    is_grouped = len(digits) <= 3 and digits[0] != "0" and THOUSANDS.fullmatch(tail)
    takes_no_list = _takes_no_list(before, cursor.peek(2 * len(groups)).key, context)
    if is_grouped and (is_one_value or takes_no_list or any(group[0] == "0" for group in groups)):
        if context.is_in_brackets and not takes_no_list and (groups[0][0] != "0" or len(groups) > 2):
            raise cursor.misfit("these commas could part values, or thousands", "Write numbers like: 30000")
        digits += "".join(groups)
    elif is_one_value and re.fullmatch(r"\d{1,2}", tail) and not _may_list_choices(before, context):
        digits += f".{tail}"
    else:
        takes_any_number = context.is_in_brackets and not {*before}.isdisjoint((*EXTREMES, *EXTREMES.values()))
        spaced_commas = (own.key == "," and after.is_spaced for own, after in pairwise(cursor.tokens))
        if is_grouped and takes_any_number and any(spaced_commas):
            message = f"`{digits},{tail}` could be one number, or several"
            cursor.doubt = Readings(message, "Leave the comma out, or put a space after it.")
        return digits
    cursor.allow("the textbook writes a number with no comma")
    cursor.position += 2 * len(groups)
    return digits


def _declares_an_array(keys: list[str]) -> bool:
    return "array" in keys or (keys[0] in (*DECLARE_WORDS, *TYPE_WORDS, "real", "integer") and "[" in keys)


def _takes_no_list(before: list[str], after: str, context: Context) -> bool:
    """After a verb, as in `Return 12,500`, or in the brackets of a sum, as in `(pay + 12,500)`."""
    if not context.is_in_brackets:
        return bool(before) and before[0] in VERBS and before[0] not in DECLARE_WORDS and "=" not in before
    return context.is_in_a_group and any(key in OPERATORS or key == "=" for key in (before[-1], after))


def _may_list_choices(before: list[str], context: Context) -> bool:
    """As `If day = 6,7` does."""
    return before[0] == "for" or (context.equals_compares and before[-1] in ("=", "==", "!=", "is", "in", "equals"))
