"""The worksheet whose chart has one planted fault. Both charts are run, to find entries that tell them apart."""

from collections.abc import Iterator
from itertools import islice, zip_longest
from random import Random
from typing import NamedTuple

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.checking.faults import WRONG_SIGN, WRONG_VARIABLE, PlantedFault, faults_in_turn, runnable
from flowdeck.documents.handout import Drawings, Handout, Question, ScreenLine
from flowdeck.runner.console import Run
from flowdeck.worksheets import showing
from flowdeck.worksheets.subject import (
    Subject,
    Worksheet,
    again_with,
    entries_in_words,
    look_alike,
    sample,
    screen_of,
    squeezed,
)

VERSIONS = 20
ENDS = ScreenLine("(It ends too soon.)")
MOST_STEPS_PER_FAULT, MOST_STEPS = 60_000, 3_000_000


class ExposedFault(NamedTuple):
    fault: PlantedFault
    right: Run
    wrong: Run
    harmless: Run | None  # a run in which the fault doesn't show


def mistake_sheet(subject: Subject, seed: int) -> Worksheet:
    wanted = seed % VERSIONS
    found = list(islice(_exposed_faults(subject), wanted + 1))
    if not found:
        hint = "The chart needs a comparison, a sum or a number that affects what the program displays."
        raise FlowdeckError("no mistake could be planted that shows in a run", hint=hint)
    return _worded(subject, found[wanted % len(found)], Random(seed))


def _exposed_faults(subject: Subject) -> Iterator[ExposedFault]:
    runs = subject.finished_runs()
    steps = 0
    for fault in faults_in_turn(subject.charts, showing.names_to_choose_from(subject)):
        try:
            faulty = runnable(subject.charts.relabelled({fault.spot: fault.words}))
        except FlowdeckError:
            continue  # it makes no sense even before it is run
        pairs: list[tuple[Run, Run]] = []
        limit = steps + MOST_STEPS_PER_FAULT
        for right in (run for run in runs if fault.spot.line in run.coverage.lines):
            pairs.append((right, again_with(right, faulty)))
            steps += pairs[-1][1].coverage.steps
            if steps > limit:
                break
        exposing = [(right, wrong) for right, wrong in pairs if _exposes(fault, right, wrong)]
        if exposing:
            right, wrong = min(exposing, key=lambda pair: not pair[1].is_finished)
            harmless = [own for own, other in pairs if own.text == other.text]
            yield ExposedFault(fault, right, wrong, harmless[0] if harmless else None)
        if steps > MOST_STEPS:
            return


def _exposes(fault: PlantedFault, right: Run, wrong: Run) -> bool:
    """A run that was cut off proves nothing, and nor does one that differs by luck."""
    has_same_luck = all(
        a == b for a, b in zip(right.coverage.draws, wrong.coverage.draws, strict=False) if type(a) is not list
    )
    is_nonsense = fault.reason in (WRONG_VARIABLE, WRONG_SIGN) and bool(wrong.error)
    return has_same_luck and not (wrong.hit_limit or is_nonsense or look_alike(wrong, right))


def _worded(subject: Subject, exposed: ExposedFault, chance: Random) -> Worksheet:
    (spot, wrong_words, reason), right, wrong, harmless = exposed
    names = showing.names_shown_with(subject, spot.chart)
    faulty = subject.charts.relabelled({spot: wrong_words})
    shown = chance.sample([right, harmless], 2) if harmless else [right]
    titles = ["Run 1", "Run 2"] if harmless else ["A correct run"]
    task = "One symbol of the flowchart has a mistake. "
    task += "These runs show what should happen." if harmless else "This run shows what should happen."
    task += " What the user types is underlined." if right.entries else ""
    third = "Which run does the chart get wrong, and what does it" if harmless else "In that run, what does the chart"
    questions = [
        "1. Circle the symbol with the mistake. What is its number?",
        "2. What should it say?",
        f"3. {third} first do differently?",
    ]
    sheet = Handout(
        [task, *showing.purpose(subject, names)],
        showing.background(subject, names),
        [sample(run, title) for run, title in zip(shown, titles, strict=True)],
        [Question(question) for question in questions],
        drawings=Drawings(faulty, names),
    )
    which = f"{titles[shown.index(right)]}. " if harmless else ""
    answers = [f"{spot.line}, which says: {wrong_words}", spot.words, which + _first_difference(right, wrong)]
    key = Handout(
        [f"{reason} Another repair may be just as good.", _exposing_input(right)],
        runs=[sample(right, "It should give"), sample(wrong, "With the mistake")],
        questions=list(map(Question, questions, answers)),
        drawings=Drawings(faulty, names, [spot._replace(words=wrong_words)]),
        is_key=True,
    )
    return Worksheet(sheet, key)


def _exposing_input(right: Run) -> str:
    luck = f", with --seed {right.inputs.seed}" if right.coverage.draws else ""
    if right.entries:
        return f"Input that exposes it{luck}: {entries_in_words(right.entries)}"
    return f"It takes no input. A run exposes it{luck}."


def _first_difference(right: Run, wrong: Run) -> str:
    pairs = zip_longest(filter(squeezed, screen_of(right)), filter(squeezed, screen_of(wrong)), fillvalue=ENDS)
    line = next(other for own, other in pairs if squeezed(own) != squeezed(other))
    if line.typed is not None:
        return f"{line.shown.strip()} (It asks for an entry.)".strip()
    return line.shown.strip()
