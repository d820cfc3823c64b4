"""Reals as someone with a calculator writes them, without the noise of binary fractions."""

import re
from collections.abc import Container

NUMBER = re.compile(r"(?<![\w.])\d+(?:\.\d+)?")
LONG_DECIMAL = re.compile(r"(?<![\w.])(?=[\d.]{16})\d+\.\d{5,}(?!\w)")
FIRST_PLACES = re.compile(r"0\.0*\d{4}|\d+\.\d{4}")
TRUSTED_DIGITS, MOST_EXACT_DIGITS = 13, 10


def numbers_in(text: str) -> set[float]:
    return set(map(float, NUMBER.findall(text)))


def by_hand(text: str, limits: Container[float] = ()) -> str:
    """3.0240000000000005 is 3.024, and 0.3333333333333333 is 0.3333…

    One that only just misses one of the `limits` stays as it is, since a decision may turn on that.
    """

    def shortened(found: re.Match[str]) -> str:
        number = float(f"{float(found[0]):.{TRUSTED_DIGITS}g}")
        if number in limits:
            return found[0]
        if number == float(f"{number:.{MOST_EXACT_DIGITS}g}"):
            return repr(number)
        start = FIRST_PLACES.match(found[0])
        return f"{start[0]}…" if start else found[0]

    return LONG_DECIMAL.sub(shortened, text)
