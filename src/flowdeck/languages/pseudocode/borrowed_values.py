"""Forms of a value that come from algebra, C, Python and Pascal: products with no sign, `?`, slices and widths."""

import re
from typing import Protocol

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.walk import number_of, walk
from flowdeck.languages.pseudocode import lookahead
from flowdeck.languages.pseudocode.cursor import Cursor
from flowdeck.languages.pseudocode.findings import Readings
from flowdeck.languages.pseudocode.scanner import words_of
from flowdeck.languages.pseudocode.spellings import ARROW
from flowdeck.languages.pseudocode.wording import MULTIPLY, OR, POWER, SIGN, expression

UNITS = "cdfghklmps"  # and the letters that C puts after a number
WIDTHS = re.compile(r":(\d\d?):(\d\d?)")
C_FLOAT = re.compile(r"\d*\.\d+[fF]")


class Parser(Protocol):
    cursor: Cursor

    def expression(self, at_least: int = OR) -> t.Expr: ...
    def inside(self) -> t.Expr: ...


def without_an_operator(parser: Parser, left: t.Expr, at_least: int) -> t.Expr | None:
    cursor = parser.cursor
    if cursor.key == "?":
        may_choose = at_least == OR and cursor.find((":",))
        return _chosen(parser, left) if may_choose else None
    is_a_factor = lookahead.follows_a_factor(cursor) and not isinstance(left, t.Call)
    if at_least > MULTIPLY or not (is_a_factor or lookahead.follows_a_fraction(cursor)):
        return None
    if is_a_factor and getattr(left, "operator", "") in ("/", "DIV", "MOD"):
        cursor.doubt = Readings(
            "these brackets could be part of the divisor, or not",
            "Put brackets round the whole divisor, and `*` between factors.",
        )
    cursor.allow("the textbook multiplies with `*`")
    return t.Binary("*", left, parser.expression(SIGN))


def with_coefficient(parser: Parser, number: t.Expr, start: int) -> t.Expr:
    """`2a` and `2(a + b)`. They hold together in `-b / 2a`, and not in `5/9(f - 32)`."""
    cursor = parser.cursor
    cursor.allow("the textbook multiplies with `*`")
    sign = cursor.tokens[start - 1]
    product = t.Binary("*", number, parser.expression(POWER))
    whole, first = cursor.words_since(start)[:40], expression(number)
    is_all = sign.key in ("=", ARROW, "to") and cursor.is_done
    if (is_all and whole[-1].lower() in UNITS and cursor.position == start + 2) or C_FLOAT.fullmatch(whole):
        message = f"`{whole[-1]}` could be a variable that `{first}` multiplies, or a unit"
        cursor.doubt = Readings(message, f"Write `{first} * {whole[-1]}`, or only `{first}`.")
    elif sign.key in ("^", "/"):
        message = f"`{sign.text}` could take all of `{whole}`, or only `{first}`"
        cursor.doubt = Readings(message, f"Write `({whole})`, or put `*` after the `{first}`.")
    return product


def _chosen(parser: Parser, test: t.Expr) -> t.Expr:
    """C's `a > b ? a : b`. Both values are worked out, so neither may be able to fail or do anything."""
    cursor = parser.cursor
    cursor.allow("the textbook chooses a value with `If`")
    cursor.take()
    first = parser.expression()
    cursor.expect(":")
    second = parser.expression()
    for part in walk(first, second):
        if not isinstance(part, (t.Name, t.Literal)) and getattr(part, "operator", "") not in ("+", "-", "*", "&"):
            raise cursor.misfit("`?` can choose only between plain values", "Write this with If and Else.")
    choices = t.Items("Dictionary", (t.Literal(True), first, t.Literal(False), second))
    return t.Index(choices, t.Call("toBoolean", (test,)))


def sliced(parser: Parser, whole: t.Expr, start: t.Expr | None) -> t.Expr:
    """As in Python. With both ends given, other languages take the last one in."""
    cursor = parser.cursor
    cursor.allow("the textbook takes a part of a text with `substring`")
    if start is None and cursor.accept_all(".", "-") and cursor.take().text == "1" and cursor.accept("]"):
        return t.Call("backwards", (whole,))
    cursor.expect(":")
    before = None if cursor.key == "]" else parser.inside()
    cursor.expect("]")
    part = t.Call("part", (whole, start or t.Literal(0), *([before] if before else [])))
    if cursor.surroundings.has_arrows or (start and before and number_of(start) != 0):
        hint = f"To count from 0 and stop before the end, as Python does, write `{expression(part)}`."
        cursor.doubt = Readings("this part could be counted from 0 or 1, and take its end in or leave it out", hint)
    return part


def with_widths(cursor: Cursor, number: t.Expr) -> t.Expr:
    """Pascal's `total:8:2`."""
    found = WIDTHS.fullmatch(words_of(cursor.rest[:4]))
    if not found:
        return number
    cursor.allow("the textbook lays a number out with `format`")
    cursor.position += 4
    width, places = (t.Literal(int(digits)) for digits in found.groups())
    return t.Call("padLeft", (t.Call("toFixed", (number, places)), width))
