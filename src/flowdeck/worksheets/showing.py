"""Which of a program's charts a worksheet shows, and what a student must be told to make sense of them."""

import re
from collections.abc import Iterable, Sequence
from itertools import takewhile

from flowdeck.documents import one_page
from flowdeck.documents.handout import Exhibit
from flowdeck.flowchart.chart import SymbolKind
from flowdeck.flowchart.layout import PAGE_HEIGHT, PAGE_WIDTH
from flowdeck.languages.pseudocode.wording import KEYWORDS
from flowdeck.worksheets.subject import Subject

MOST_EXPLAINED = 8
LONGEST_PURPOSE = 400
FEWEST_SPOTS = 6


def is_shown_whole(subject: Subject) -> bool:
    """Whether all its charts might share a page."""
    charts = [subject.charts.chart(name) for name in subject.charts.names]
    area = sum((chart.bounds.right - chart.bounds.left) * chart.bounds.height for chart in charts)
    return not subject.chosen_names and one_page.may_fit(charts) and area <= PAGE_WIDTH * PAGE_HEIGHT


def names_to_choose_from(subject: Subject) -> list[str]:
    """Of a long program, the charts that make a decision, fit on a page, and are not too small to be a puzzle."""
    charts = subject.charts
    if subject.chosen_names or is_shown_whole(subject):
        return subject.chosen_names or charts.names

    def is_suitable(name: str) -> bool:
        spots = charts.spots(name)
        decides = any(spot.kind is SymbolKind.DECISION for spot in spots)
        return decides and len(spots) >= FEWEST_SPOTS and charts.chart(name).bounds.height <= PAGE_HEIGHT

    return list(filter(is_suitable, charts.names)) or charts.names


def names_shown_with(subject: Subject, name: str) -> list[str]:
    return subject.charts.names if is_shown_whole(subject) else [name]


def _comments(lines: Iterable[str]) -> list[str]:
    found = takewhile(lambda line: line.startswith(("//", "#")), map(str.strip, lines))
    return [re.sub(r"^(/+|#+) *", "", line) for line in found]


def _sentences(lines: list[str]) -> str:
    text = " ".join(filter(None, lines))
    text = text if len(text) <= LONGEST_PURPOSE else f"{text[:LONGEST_PURPOSE].rpartition(' ')[0]}…"
    return f"{text}." if text[-1:].isalnum() else text


def _comment_above(subject: Subject, name: str) -> str:
    routine = subject.charts.routines.get(name)
    above = subject.target.listing.lines[: routine.at.line - 1] if routine else []
    return _sentences(_comments(reversed(above))[::-1])


def purpose(subject: Subject, names: Sequence[str]) -> list[str]:
    """From the program's opening comment and, if one chart stands alone, from the comment above its function."""
    opening = _sentences(_comments(subject.target.listing.lines))
    paragraphs = [f"The program: {opening}"] if opening else []
    if len(names) < len(subject.charts.names):
        paragraphs.append(
            f"The chart shows one part of the program, {names[0]}. {_comment_above(subject, names[0])}".strip()
        )
    if subject.given.options:
        paragraphs.append(f"It is started with {' '.join(subject.given.options)}.")
    return paragraphs


def background(subject: Subject, names: Sequence[str]) -> list[Exhibit]:
    """The constants and functions that those charts use and don't show, and the files that the program reads."""
    charts = subject.charts
    labels = " ".join(spot.words for name in names for spot in charts.spots(name))
    used = {word for word in re.findall(r"\w+", labels) if word.lower() not in KEYWORDS}
    declarations = charts.declarations
    if len(names) < len(charts.names):
        declared = ((line, re.search(r"(\w+)[\w\[\]]* =", line)) for line in declarations)
        declarations = [line.strip() for line, found in declared if found and found[1] in used]
    called = [
        name
        for name, routine in charts.routines.items()
        if name not in names and f"{routine.name}(" in labels and routine.name in used
    ]
    explained = [f"{name}: {comment}" for name in called if (comment := _comment_above(subject, name))]
    exhibits = [
        Exhibit("Declared outside the chart", [line for line in declarations if line]),
        Exhibit("What it calls", explained[:MOST_EXPLAINED]),
        Exhibit("Shortened labels in full", charts.full_texts(list(names))),
    ]
    return [*(exhibit for exhibit in exhibits if exhibit.lines), *subject.files]
