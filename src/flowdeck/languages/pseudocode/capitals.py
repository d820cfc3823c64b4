"""Word gives a capital to the first word of each line, and to a lone i. That must not make a second variable."""

from collections.abc import Sequence

ASSIGNING = ("=", "←", "<", ":=", "+=", "-=", "*=", "/=", "[", "+", "-")  # or its start, as of <- and ++


def as_typed(lines: Sequence[Sequence[str]], is_from_word: bool) -> dict[str, str]:
    """From the tokens of each line: each name that was given its capital, and that name without it."""
    inner = {word for line in lines for word in line[1:]}
    typed = {"I": "i"} if is_from_word and {"I", "i"} <= inner else {}
    for first, sign, *_ in (line for line in lines if len(line) > 1):
        small = first[0].lower() + first[1:]
        # A second variable that only ever starts a line would never be used.
        is_automatic = first not in inner or (is_from_word and len(first) > 1)
        if small != first and sign in ASSIGNING and small in inner and is_automatic:
            typed[first] = small
    return typed
