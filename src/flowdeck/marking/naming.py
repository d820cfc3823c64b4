"""Finds a student's full name in a comment, in either order, and with or without its spaces and accents."""

import re
import unicodedata
from collections.abc import Collection, Iterator

from flowdeck.marking.platforms import Platform, Student

MOST_WORDS = 6  # in a name
WORD = re.compile(r"[^\W_]+")


def spellings_of(student: Student) -> set[str]:
    """Canvas runs a name together, as in `diazdana`. A student's own folder may be named for them."""
    if student.platform is Platform.CANVAS and student.name:
        return {_folded(student.name), *spellings(student.name)}
    return spellings(student.name or student.download_id)


def spellings(name: str) -> set[str]:
    """Run together: the whole name, and the first given name with each other word. One word is no full name."""
    family, _, given = unicodedata.normalize("NFC", name).rpartition(",")
    words = [_folded(word) for word in re.split(r"[\s_.-]+", f"{given} {family}") if _folded(word)]
    return {"".join(words), *(words[0] + word for word in words[1:] if len(word) > 1)} if words[1:] else set()


def other_name_in(comment: str, own: Collection[str], everyone: Collection[str]) -> str:
    """As the comment has it. The last two are `spellings`."""
    comment = unicodedata.normalize("NFC", comment)
    phrases = list(_phrases(comment))
    theirs = [span for span, orders in phrases if any(order in own for order in orders)]
    for (start, end), orders in phrases:
        is_a_name = any(order in everyone for order in orders)
        if is_a_name and not any(first <= start and end <= last for first, last in theirs):
            return " ".join(comment[start:end].split())
    return ""


def _phrases(text: str) -> Iterator[tuple[tuple[int, int], list[str]]]:
    """Where each run of a few words is, and those words run together, starting from each in turn."""
    found = list(WORD.finditer(text))
    words = [_folded(word[0]) for word in found]
    for first in range(len(words)):
        for last in reversed(range(first, min(first + MOST_WORDS, len(words)))):
            run = words[first : last + 1]
            yield (found[first].start(), found[last].end()), ["".join(run[n:] + run[:n]) for n in range(len(run))]


def _folded(text: str) -> str:
    return "".join(WORD.findall(unicodedata.normalize("NFKD", text.casefold())))
