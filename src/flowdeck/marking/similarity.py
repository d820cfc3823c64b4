"""Students whose programs are the same but for names and layout. It is something to look at, and never a mark."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.course.assignment import Assignment
from flowdeck.intake.texts import Files, read_text
from flowdeck.marking.fingerprint import fingerprint_of
from flowdeck.marking.rows import FormResult, MarkRow
from flowdeck.target import Target

FEWEST_STEPS = 12  # any two students may write a shorter program alike
MOST_IN_A_RING, SHARE_IN_A_RING = 4, 0.2  # a text that more students have than both was probably handed out
MANY_WORDINGS, SHARE_OF_WORDINGS = 3, 0.03  # a shape that comes in so many wordings is the obvious one
FENCED = re.compile(r"^```.*\n((?s:.*?))^```", re.MULTILINE)


class Ring(NamedTuple):
    students: tuple[str, ...]  # their ids
    forms: dict[int, list[FormResult]]  # for each part that they all have alike, each one's program


def look_alikes(assignment: Assignment, rows: Sequence[MarkRow]) -> list[Ring]:
    """Those with the most parts alike come first."""
    rings: dict[tuple[str, ...], dict[int, list[FormResult]]] = defaultdict(dict)
    given = cache(lambda: _given_shapes(assignment))
    for number in range(1, len(assignment.programs) + 1):
        shared = [holders for shape, holders in _shared_by_a_few(rows, number) if shape not in given()]
        for holders in shared:
            if not any(holders.keys() < others.keys() for others in shared):  # as another form of the part may be
                rings[tuple(holders)].setdefault(number, list(holders.values()))
    return sorted(map(Ring._make, rings.items()), key=lambda ring: -len(ring.forms))


def _shared_by_a_few(rows: Sequence[MarkRow], part: int) -> Iterator[tuple[str, dict[str, FormResult]]]:
    """Each such program's shape, and each student's form of it."""
    shapes: dict[str, dict[str, dict[str, FormResult]]] = defaultdict(lambda: defaultdict(dict))
    for row in rows:
        for form in reversed(row.result.parts[part - 1].forms):  # texts are easier to compare than charts
            if form.fingerprint and form.fingerprint.steps >= FEWEST_STEPS:
                shapes[form.fingerprint.shape][form.fingerprint.whole].setdefault(row.student, form)
    for shape, wordings in shapes.items():
        if len(wordings) < max(MANY_WORDINGS, SHARE_OF_WORDINGS * len(rows)):
            for holders in wordings.values():
                if 1 < len(holders) <= max(MOST_IN_A_RING, SHARE_IN_A_RING * len(rows)):
                    yield shape, holders


def _given_shapes(assignment: Assignment) -> set[str]:
    """Of the solutions in both their forms, and of any code on the assignment's pages."""
    pages = (assignment.folder / "pages").glob("*.md")
    texts = [code for page in pages for code in FENCED.findall(read_text(page))]
    shapes = set()
    for program in assignment.programs:
        with suppress(FlowdeckError):  # it may be withheld
            shapes.add(fingerprint_of(program.target.draft.program).shape)
            texts += [program.target.draft.text, *program.target.translated_texts.values()]
    return shapes | {_shape_of(name, text) for text in texts for name in ("given.py", "given.pseudo")}


@lru_cache(maxsize=256)
def _shape_of(name: str, text: str) -> str:
    with suppress(FlowdeckError):
        return fingerprint_of(Target(Path(name), Files({name: text})).draft.program).shape
    return ""
