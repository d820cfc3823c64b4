"""Reads what a program printed, without regard to its wording."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache

from flowdeck.runner.console import Failure, Run

# A dash is a minus only if it touches the number and nothing else: not in `1-11`, `Sum - 15` or `--15--`.
# A row of dots may lead up to a number, but after one dot come only decimals.
NUMBER = re.compile(
    r"(?P<minus>(?<![\w)-])-[$£€]?)?(?<!\d)(?<!(?<!\.)\.)(?P<digits>(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?(?:e-\d+)?)"
)
STRONG_REFUSAL = re.compile(r"invalid|error|not (an? )?valid|try again|re-?enter|out of range|must|oops", re.I)
REFUSAL = re.compile(
    rf"{STRONG_REFUSAL.pattern}|sorry|can ?not|can't|unknown|unrecogni|illegal|insufficient|not enough|no such|\bbad\b"
    r"|(not|n't) (an? )?(allowed|accepted|option|choice|possible|in range)|please|between|\bonly\b|impossible|outside",
    re.I,
)
LONGEST_QUOTATION, MOST_ENTRIES = 70, 30
Sought = int | float | str


def lines_of(*screens: str) -> list[str]:
    return list(filter(None, map(str.strip, "\n".join(screens).split("\n"))))


@lru_cache(maxsize=1024)
def prompt_of(screen: str) -> str:
    return screen.strip().rpartition("\n")[2].strip()


def value_of(number: re.Match[str]) -> float:
    return float(number["digits"].replace(",", "")[:300]) * (-1 if number["minus"] else 1)


@lru_cache(maxsize=4096)
def numbers_in(line: str) -> list[float]:
    return [value_of(number) for number in NUMBER.finditer(line)]


def places_in(digits: str) -> int:
    return len(digits.partition(".")[2])


def has(line: str, sought: Sought | list[Sought]) -> bool:
    """Any one of a list will do. `1,250` counts as one number and as two."""
    if isinstance(sought, list):
        return any(has(line, one) for one in sought)
    return _has_words(line, sought) if isinstance(sought, str) else _has_number(line, sought)


@lru_cache(maxsize=4096)
def _has_number(line: str, sought: float) -> bool:
    places = places_in(repr(float(sought)).rstrip("0"))
    numbers = [*numbers_in(line), *numbers_in(line.replace(",", " "))]
    return any(math.isclose(round(number, places) if places else number, sought) for number in numbers)


@lru_cache(maxsize=4096)
def _has_words(line: str, text: str) -> bool:
    """Whole words, whatever their case and spacing. But a capital by itself is a letter, and never the word `a`."""
    if re.fullmatch("[A-Z]", text):
        return text in re.findall(r"[\w']+", re.sub(r"(^|[.!?] )A (?=[a-z])", "", line))
    letters = r"\s*".join(map(re.escape, "".join(text.split())))
    pattern = r"(?<![^\W_])" * text[:1].isalnum() + letters + r"(?![^\W_])" * text[-1:].isalnum()
    return any(re.search(pattern, form, re.I) for form in (line, re.sub("n['’]t", " not", line)))


@lru_cache(maxsize=4096)
def shape_of(line: str) -> str:
    """The line with its numbers left out, so that `Hand 1` and `Hand 2` are alike."""
    return " ".join(re.sub(r"#(st|nd|rd|th)\b", "#", NUMBER.sub("#", line.casefold())).split())


def quoted(lines: list[str]) -> str:
    shown = [line if len(line) <= LONGEST_QUOTATION else f"{line[: LONGEST_QUOTATION - 1]}…" for line in lines[:3]]
    return " and ".join(f"“{line}”" for line in shown) + " and more" * (len(lines) > 3)


def joined_entries(entries: Sequence[str]) -> str:
    """`7, “”, “Ann Lee”`: one is quoted if it would otherwise look like none, or like two."""
    shown = [f"“{entry}”" if not entry or " " in entry or "," in entry else entry for entry in entries[:MOST_ENTRIES]]
    return ", ".join(shown) + " …" * (len(entries) > MOST_ENTRIES) or "no entries"


def last_lines(run: Run) -> list[str]:
    """What it printed after the last entry, if it read them all."""
    return [] if run.unread else lines_of(run.last_screen)


def in_words(run: Run) -> str:
    """What happened after the last entry."""
    where = f" on line {run.at.line}" if run.at and run.at.line else ""
    if run.failure is Failure.PLAIN_ENGLISH:
        ending = f"came to plain English{where}"
    elif run.hit_limit:
        ending = f"had to be stopped{where}: {run.message.removeprefix('stopped here, since ')}"
    elif run.failure:
        ending = f"stopped with an error{where}: {run.message}"
    else:
        ending = "waited for another entry" if run.is_waiting else "ended"
    return f"it printed {quoted(lines_of(run.last_screen)) or 'nothing'}, and {ending}"
