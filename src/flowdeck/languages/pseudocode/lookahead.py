"""Tells, from the tokens round it, what a sign or a word with several uses stands for in an expression."""

from itertools import accumulate

from flowdeck.languages.pseudocode.cursor import Cursor
from flowdeck.languages.pseudocode.scanner import TokenKind
from flowdeck.languages.pseudocode.spellings import ARROW, BLOCK_WORDS, CASTS, OPERATORS, VERBS, WORDED_FUNCTIONS


def is_one_group(cursor: Cursor, start: int) -> bool:
    """Whether the bracket at `start` is closed by the last token that was taken."""
    steps = ((token.key == "(") - (token.key == ")") for token in cursor.tokens[start : cursor.position - 1])
    return all(accumulate(steps))


def is_doubled(cursor: Cursor) -> bool:
    return cursor.peek(1).key == cursor.key and not cursor.peek(1).is_spaced


def is_a_lone_character(cursor: Cursor) -> bool:
    """The `'0'` of `c - '0'`. With another text, as in `c - 'a' + 'A'`, the result may be meant as a character."""
    return len(cursor.peek().text) == 3 and sum(token.kind is TokenKind.TEXT for token in cursor.tokens) == 1


def follows_a_factor(cursor: Cursor) -> bool:
    """The last bracket that opens in `n(n + 1)` or `(a + b)(a - b)`."""
    before = cursor.peek(-1)
    is_a_factor = before.key == ")" or (len(before.key) == 1 and before.text == cursor.peek(1).text)
    return is_a_factor and cursor.peek(2).key in ("+", "-") and not cursor.peek().is_spaced and is_in_a_formula(cursor)


def follows_a_fraction(cursor: Cursor) -> bool:
    """The bracket of `5/9 (f - 32)`."""
    is_a_fraction = cursor.position > 3 and [cursor.peek(back).key for back in (-3, -2, -1)] == ["", "/", ""]
    is_a_sum = cursor.peek(2).key in ("+", "-") and cursor.peek(4).key == ")"
    return is_a_fraction and is_a_sum and is_in_a_formula(cursor)


def accept_cast(cursor: Cursor) -> str:
    """C's `(double) total`, as the function that it stands for."""
    is_before_a_value = cursor.peek(3).kind in (TokenKind.WORD, TokenKind.NUMBER) or cursor.peek(3).key == "("
    kind = cursor.peek(1).text if is_before_a_value and cursor.peek(3).key not in (*OPERATORS, "then", "do") else ""
    return CASTS[kind] if kind in CASTS and cursor.accept_all("(", kind, ")") else ""


def accept_worded_function(cursor: Cursor) -> str:
    return next((function for words, function in WORDED_FUNCTIONS.items() if cursor.accept_all(*words)), "")


def is_in_a_formula(cursor: Cursor) -> bool:
    first = cursor.tokens[0].key
    signs = ("=", ARROW, "to") if first == "set" else ("=", ARROW)
    return first not in BLOCK_WORDS and any(token.key in signs for token in cursor.tokens[1:3])


def is_times(cursor: Cursor) -> bool:
    """The `x` or `times` of `area = length x width`: alone between two values, in a formula."""
    before, after = cursor.peek(-1), cursor.peek(1)
    is_a_value = after.kind in (TokenKind.WORD, TokenKind.NUMBER) or after.key == "("
    return is_in_a_formula(cursor) and is_a_value and after.is_spaced and before.kind is not TokenKind.TEXT


def has_a_round_subscript(cursor: Cursor, start: int) -> bool:
    """`marks(i) = 0` and `Read marks(i)`, but not `Read mark(s)` or `Print(a) = 1`."""
    name, opening, first = cursor.tokens[start : start + 3]
    is_stored_in = cursor.key in ("=", ARROW) or cursor.tokens[0].key in ("read", "input")
    return is_stored_in and not opening.is_spaced and name.key not in VERBS and first.key != "s"
