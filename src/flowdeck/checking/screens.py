"""Reads what a program printed, without regard to its wording."""

import math
import re

from flowdeck.runner.console import Failure, Run

NUMBER = re.compile(r"(?<![\d.])(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?")
LONGEST_QUOTATION = 70
Sought = int | float | str


def lines_of(*screens: str) -> list[str]:
    return [line.strip() for line in "\n".join(screens).split("\n") if line.strip()]


def numbers_in(line: str) -> list[float]:
    """Without their signs, since a dash is as often punctuation. `1,250` counts as one number and as two."""
    found = NUMBER.findall(line)
    parts = NUMBER.findall(line.replace(",", " ")) if "," in "".join(found) else []
    return [float(digits.replace(",", "")[:300]) for digits in (*found, *parts)]


def has(line: str, sought: Sought) -> bool:
    if isinstance(sought, str):
        return "".join(sought.casefold().split()) in "".join(line.casefold().split())
    if sought < 0 and "-" not in line:
        return False
    places = len(repr(float(sought)).partition(".")[2].rstrip("0"))
    return any(math.isclose(round(number, places) if places else number, abs(sought)) for number in numbers_in(line))


def shape_of(line: str) -> str:
    """The line with its numbers left out, so that `Hand 1` and `Hand 2` are alike."""
    return re.sub(r"\d+(?:st|nd|rd|th)?", "#", line.casefold())


def quoted(lines: list[str]) -> str:
    shown = [line if len(line) <= LONGEST_QUOTATION else f"{line[: LONGEST_QUOTATION - 1]}…" for line in lines[:3]]
    return " and ".join(f"“{line}”" for line in shown) + " and more" * (len(lines) > 3)


def last_lines(run: Run) -> list[str]:
    """What it printed after the last entry, if it read them all."""
    return [] if run.unread else lines_of(run.screens[-1])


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
    return f"it printed {quoted(lines_of(run.screens[-1])) or 'nothing'}, and {ending}"
