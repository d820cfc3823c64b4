"""Word gives a capital to the first word of each line, and to a lone i. That must not make a second variable."""

from collections.abc import Sequence
from itertools import pairwise

ASSIGNING = ("=", "←", "<", ":=", "+=", "-=", "*=", "/=", "[", "+", "-")  # or its start, as of <- and ++


def as_typed(lines: Sequence[Sequence[str]], is_from_word: bool) -> dict[str, str]:
    """From the tokens of each line: each name that was given its capital, and that name without it."""
    inner = {word for line in lines for word in line[1:]}
    typed = {"I": "i"} if {"I", "i"} <= inner and (is_from_word or _counts_with_a_capital(lines)) else {}
    for first, sign, *_ in (line for line in lines if len(line) > 1):
        small = first[0].lower() + first[1:]
        # A second variable that only ever starts a line would never be used.
        is_automatic = first not in inner or (is_from_word and len(first) > 1)
        if small != first and sign in ASSIGNING and small in inner and is_automatic:
            typed[first] = small
    return typed


def _counts_with_a_capital(lines: Sequence[Sequence[str]]) -> bool:
    """`For I`, where `i` is only ever a subscript or a part of a sum, and so has no value of its own."""
    before = {one for line in lines for one, word in pairwise(["", *line]) if word == "i"}
    is_only_read = before <= {*"[+-*/<>=←"} and not any(line[0] == "I" for line in lines if line)
    return is_only_read and any(tuple(line[:2]) == ("For", "I") for line in lines)
