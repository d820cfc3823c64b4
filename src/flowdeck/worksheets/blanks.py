"""The worksheet whose chart has labels left out, to be chosen from a list.

Every way of putting those labels into symbols of their shape is run, and only one may give the sample runs.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice, permutations, product
from random import Random

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.checking.faults import WRONG_VARIABLE, authors_spots, faults_in, runnable
from flowdeck.documents.handout import Drawings, Exhibit, Handout
from flowdeck.flowchart.chart import SymbolKind, letter
from flowdeck.flowchart.charts import Spot
from flowdeck.flowchart.labels import DECLARATION
from flowdeck.runner.console import Run
from flowdeck.worksheets import showing
from flowdeck.worksheets.subject import (
    Subject,
    Worksheet,
    again_with,
    look_alike,
    oddness,
    sample,
    screen_of,
)

MOST_BLANKS, MOST_OF_ONE_SHAPE, MOST_DECOYS = 6, 2, 3
MOST_RUNS, MOST_FILLINGS, MOST_DECOYS_TRIED = 3, 110, 15
MOST_CHARTS, ENOUGH_WRONG_ANSWERS = 8, 5
LONGEST_LABEL = 60
RULE = {SymbolKind.DECISION: "_" * 14 + "?"}
USUAL_RULE = "_" * 20

Label = tuple[SymbolKind, str]


def _shape(spot: Spot) -> SymbolKind:
    """A student may well take a rectangle with doubled sides for any other."""
    return SymbolKind.STEP if spot.kind is SymbolKind.CALL else spot.kind


class _Puzzle:
    """Grows by a blank or a decoy at a time, so long as it keeps exactly one solution."""

    def __init__(self, subject: Subject, names: Sequence[str], runs: list[Run]) -> None:
        self.subject = subject
        self.names = names
        self.wrong_answers = 0
        self.runs = runs
        self.blanks: list[Spot] = []
        self.labels: list[Label] = []
        self._verdicts: dict[frozenset[tuple[Spot, str]], bool] = {}

    def add(self, label: Label, blank: Spot | None = None) -> bool:
        if any(words == label[1] for _, words in self.labels):
            return False
        blanks, labels = [*self.blanks, *([blank] if blank else [])], [*self.labels, label]
        fillings = list(islice(_wrong_fillings(blanks, labels), MOST_FILLINGS + 1))
        if len(fillings) > MOST_FILLINGS or any(map(self._gives_the_runs, fillings)):
            return False
        self.blanks, self.labels, self.wrong_answers = blanks, labels, len(fillings)
        return True

    def _gives_the_runs(self, filling: Mapping[Spot, str]) -> bool:
        key = frozenset(filling.items())
        if key not in self._verdicts:
            try:
                filled = runnable(self.subject.charts.relabelled(filling))
                self._verdicts[key] = all(look_alike(again_with(run, filled), run) for run in self.runs)
            except FlowdeckError:
                self._verdicts[key] = False
        return self._verdicts[key]


def _wrong_fillings(blanks: list[Spot], labels: list[Label]) -> Iterator[dict[Spot, str]]:
    """Each has only the blanks that it gets wrong."""
    by_shape = []
    for kind in dict.fromkeys(map(_shape, blanks)):
        spots = [blank for blank in blanks if _shape(blank) is kind]
        orders = permutations([words for own, words in labels if own is kind], len(spots))
        by_shape.append([list(zip(spots, order, strict=True)) for order in orders])
    for choice in product(*by_shape):
        if wrong := {spot: words for spot, words in chain(*choice) if words != spot.words}:
            yield wrong


def blanks_sheet(subject: Subject, seed: int) -> Worksheet:
    chance, runs = Random(seed), subject.finished_runs()
    choices = showing.names_to_choose_from(subject)
    start = seed % len(choices)
    puzzles = []
    for name in choices[:1] if showing.is_shown_whole(subject) else (choices[start:] + choices[:start])[:MOST_CHARTS]:
        names = showing.names_shown_with(subject, name)
        puzzles.append(_Puzzle(subject, names, _sample_runs(subject, runs, names)))
        _fill_out(puzzles[-1], chance)
        if puzzles[-1].wrong_answers >= ENOUGH_WRONG_ANSWERS:
            break
    hardest = max(puzzles, key=lambda puzzle: puzzle.wrong_answers)
    if not hardest.wrong_answers:
        hint = "The chart needs some steps or decisions that affect what the program displays."
        raise FlowdeckError("no labels could be left out that a student could work out from a run", hint=hint)
    return _worded(hardest, chance)


def _sample_runs(subject: Subject, runs: list[Run], names: Sequence[str]) -> list[Run]:
    """The teacher's, and a few short ones that between them take most of those charts' arrows."""

    def arrows(run: Run) -> set[object]:
        return {arrow for arrow in run.coverage.arrows if arrow[0] in names}

    def worth(run: Run) -> float:
        return len(arrows(run) - taken) / (10 + len(screen_of(run)) + 2 * oddness(run))

    chosen = runs[:1] if subject.given.entries else []
    while len(chosen) < MOST_RUNS:
        taken = set().union(*map(arrows, chosen))
        best = max(runs, key=worth)
        if chosen and (not worth(best) or sum(len(screen_of(run)) for run in chosen) > 30):
            break
        chosen.append(best)
    return chosen


def _fill_out(puzzle: _Puzzle, chance: Random) -> None:
    """Up to two fifths of the labels go, and the decisions and sums before the rest."""
    charts, names = puzzle.subject.charts, puzzle.names
    spots = [spot for name in names for spot in authors_spots(charts, name) if not DECLARATION.match(spot.words)]
    wanted = min(MOST_BLANKS, max(3, round(len(spots) * 0.4)))
    faults = [fault for name in names for fault in faults_in(charts, name) if fault.reason != WRONG_VARIABLE]
    thoughtful = {fault.spot for fault in faults}
    chance.shuffle(faults)
    candidates = [spot for spot in spots if len(spot.words) <= LONGEST_LABEL and _shows_in_a_run(puzzle, spot)]
    for spot in sorted(candidates, key=lambda spot: chance.random() - 0.5 * (spot in thoughtful)):
        if (
            len(puzzle.blanks) < wanted
            and sum(_shape(blank) is _shape(spot) for blank in puzzle.blanks) < MOST_OF_ONE_SHAPE
        ):
            puzzle.add((_shape(spot), spot.words), spot)
    imitated: set[Spot] = set()
    for spot, words, _ in [fault for fault in faults if fault.spot in puzzle.blanks][:MOST_DECOYS_TRIED]:
        if len(imitated) < MOST_DECOYS and spot not in imitated and puzzle.add((_shape(spot), words)):
            imitated.add(spot)


def _shows_in_a_run(puzzle: _Puzzle, spot: Spot) -> bool:
    return any(spot.line in run.coverage.lines for run in puzzle.runs)


def _worded(puzzle: _Puzzle, chance: Random) -> Worksheet:
    subject, charts, names = puzzle.subject, puzzle.subject.charts, puzzle.names
    letters = {
        words: letter(count) for count, (_, words) in enumerate(chance.sample(puzzle.labels, len(puzzle.labels)))
    }
    spare = [own for words, own in letters.items() if all(words != blank.words for blank in puzzle.blanks)]
    bank = Exhibit("Labels", [f"{own}  {words}" for words, own in letters.items()])
    several = len(puzzle.runs) > 1
    task = "Write a label from the list, or its letter, in each empty symbol, so that the program gives "
    task += "the runs shown." if several else "the run shown."
    task += " Each must suit its symbol’s shape. Use no label twice" + (
        f"; {len(spare)} will be left over." if spare else "."
    )
    task += " What the user types is underlined." if any(run.entries for run in puzzle.runs) else ""
    runs = [sample(run, f"Run {count}" if several else "A run") for count, run in enumerate(puzzle.runs, 1)]
    emptied = charts.relabelled({blank: RULE.get(blank.kind, USUAL_RULE) for blank in puzzle.blanks})
    exhibits = [bank, *showing.background(subject, names)]
    sheet = Handout([task, *showing.purpose(subject, names)], exhibits, runs, drawings=Drawings(emptied, names))

    answers = {blank: f"({letters[blank.words]}) {blank.words}" for blank in puzzle.blanks}
    in_order = [spot for name in names for spot in charts.spots(name) if spot in answers]
    summary = f"By the symbols' numbers: {', '.join(f'{spot.line} is {letters[spot.words]}' for spot in in_order)}."
    summary += f" Left over: {', '.join(spare)}." if spare else ""
    marked = [blank._replace(words=words) for blank, words in answers.items()]
    key = Handout([summary], [bank], runs, drawings=Drawings(charts.relabelled(answers), names, marked), is_key=True)
    return Worksheet(sheet, key)
