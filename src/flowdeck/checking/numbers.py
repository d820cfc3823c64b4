"""Judges numbers that have labels.

A number's *slot* is where it stands: the words beside it. A slot is trusted if it has the right value in every run that
prints it, which no echo, prompt or fixed text does for long. A result counts only in a trusted slot.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import chain, pairwise

from flowdeck.checking.figures import Figure, figures_in, figures_of, rows_among
from flowdeck.checking.results import Finding, Verdict, unknown
from flowdeck.checking.screens import in_words, places_in, quoted
from flowdeck.checking.session import Case, Session
from flowdeck.checking.vocabulary import Check, Trial
from flowdeck.checking.words import label_words
from flowdeck.runner.console import Run

DEDUCTIONS = label_words("tax discount deduction deducted withheld withdrawal withdrew fee saving saved loss lost off")
BELOW_ZERO = re.compile(r"below|los[st]|minus|short|owe|overdra|\(", re.I)
CENTS = {"cent", "pence"}
OPPOSITES = {"winner": label_words("loses loser lost"), "highest": {"lowest"}, "lowest": {"highest"}}
SOME_LIKENESS = False, 2
FEWEST_RUNS = 4  # that show a result to be one out as a rule


class Result:
    """One labelled number, through all its runs."""

    def __init__(self, label: str, places: int | None, cases: list[Case], has_rivals: bool) -> None:
        self.has_rivals = has_rivals  # a result that stands alone is no deduction from another
        self.name, self.label, self.places = label, label_words(label), places
        self.cases = [(trial, run, figures_of(run)) for trial, run in cases]
        self.hits: dict[object, list[Figure]] = defaultdict(list)
        self.misses: set[object] = set()
        for trial, _, figures in self.cases:
            for figure in figures:
                if self.is_right(figure, trial):
                    self.hits[figure.slot].append(figure)
                elif not trial.doubtful:
                    self.misses.add(figure.slot)
        self.trusted = [found[0] for slot, found in self.hits.items() if slot not in self.misses]

    def is_right(self, figure: Figure, trial: Trial) -> bool:
        """A deduction may have a minus, and a word such as `below` may stand for one."""
        for value in trial.shows if isinstance(trial.shows, list) else [trial.shows]:
            if isinstance(value, (int, float)):
                places = places_in(repr(float(value)).rstrip("0")) if self.places is None else self.places
                if figure.is_close_to(value, places) or (CENTS & {*figure.slot} and figure.value == round(value * 100)):
                    return True
                if figure.value * value < 0 and figure.is_close_to(-value, places):
                    is_a_deduction = self.has_rivals and DEDUCTIONS & (self.label | figure.label)
                    return bool(is_a_deduction if value > 0 else BELOW_ZERO.search(figure.line))
        return False

    def findings(self) -> Iterator[tuple[Trial, Finding]]:
        for trial, run, figures in self.cases:
            right = [own for own in figures if self.is_right(own, trial)]
            trusted = [own for own in right if own.slot not in self.misses]
            attempt = self._attempt(figures, right, trusted)
            is_usual = attempt is not None and self._is_usual(attempt)
            is_its_line = attempt and (attempt.label & self.label or self._is_often_right(attempt))
            happened = f"it printed {quoted([attempt.line])}" if attempt and is_its_line else in_words(run)
            failure = self._failure(trial, run, happened)
            if trusted:
                if doubt := self._doubt(trusted, attempt, figures):
                    is_sure = attempt and attempt.label & self.label and self._are_fixed(trusted)
                    yield trial, failure if is_sure else unknown(doubt, run)
            elif not figures and self._may_be_named:
                yield trial, unknown(f"{happened}, which may be its way to say {self._in_words(trial)}", run)
            elif trial.shows == 0 and not is_usual:
                continue  # a zero may be left out
            elif right and not is_usual and self._is_ever_absent:
                continue  # that other run is the one to show
            elif not right or is_usual or self._is_by_chance:
                yield trial, failure
            else:
                yield (
                    trial,
                    unknown(f"it prints {self._in_words(trial)}, but other runs have another number there", run),
                )

    def often_one_out(self) -> Iterator[tuple[Trial, Finding]]:
        """Rounding on the way moves the last digit now and then. In most runs, it is more likely a cent too many."""
        places, out = self.places or 0, []
        for trial, run, figures in self.cases:
            right = [own for own in figures if self.is_right(own, trial) and own.slot not in self.misses]
            if right and isinstance(value := trial.shows, (int, float)):
                if all(own.places >= places and abs(abs(own.value) - abs(value)) > 0.99 / 10**places for own in right):
                    out.append((trial, run, right[0].line))
        for trial, run, line in out[:1] if len(out) >= max(FEWEST_RUNS, len(self.cases) * 2 / 3) else ():
            happened = f"it prints {quoted([line])} for {self._in_words(trial)}, and is one out in most runs"
            yield trial, unknown(f"{happened}, which is more than rounding would explain", run)

    def _failure(self, trial: Trial, run: Run, happened: str) -> Finding:
        return Finding(Verdict.NOT_MET, f"it shows {self._in_words(trial)}", happened, run)

    def _attempt(self, figures: list[Figure], right: list[Figure], trusted: list[Figure]) -> Figure | None:
        """The wrong number that looks most like the program's try at this result, unless a right one does more."""
        rows = rows_among(figures)
        has_its_own_line = any(own.label & self.label for own in figures if own not in rows)
        wrong = [own for own in figures if own not in right and not (has_its_own_line and own in rows)]
        late = [own for own in wrong if not own.is_early and all(own.line != other.line for other in trusted)]
        least = max([SOME_LIKENESS, *map(self._likeness, [] if trusted else right)])
        return max((own for own in late if self._likeness(own) >= least), key=self._likeness, default=None)

    def _likeness(self, figure: Figure) -> tuple[bool, int]:
        """To this result: whether it has the very label, and then its record and the words that they share."""
        record = len({own.value for own in self.hits.get(figure.slot, ())})
        return self.fit(figure) == 1, record + 2 * len(self.label & figure.label)

    @cached_property
    def _is_ever_absent(self) -> bool:
        needed = [(trial, figures) for trial, _, figures in self.cases if trial.shows != 0 and not trial.doubtful]
        return any(not any(self.is_right(own, trial) for own in figures) for trial, figures in needed)

    @cached_property
    def _may_be_named(self) -> bool:
        """As player 1 or 2 may be, if no run prints a number."""
        values = [trial.shows for trial, _, _ in self.cases]
        return 1 in values and 2 in values and all(own in (1, 2, 3, 4) for own in values) and not self.hits

    @cached_property
    def _is_by_chance(self) -> bool:
        """Whether no slot has the result for long, as when a program prints every number."""
        return not self.trusted and all(len({own.value for own in found}) == 1 for found in self.hits.values())

    def _is_usual(self, figure: Figure) -> bool:
        """Whether it has the result's very label, or stands where the result usually does."""
        return self.fit(figure) == 1 or (self._is_often_right(figure) and self._are_fixed(self.trusted))

    def _is_often_right(self, figure: Figure) -> bool:
        return len(self.hits.get(figure.slot, ())) * 3 >= len(self.cases)

    def _are_fixed(self, figures: list[Figure]) -> bool:
        """Whether they may all be mere text, like the 20 of `The daily limit is 20`."""
        return not any(len({own.value for own in self.hits[one.slot]}) > 1 or one.label & self.label for one in figures)

    def _doubt(self, trusted: list[Figure], attempt: Figure | None, figures: list[Figure]) -> str:
        """Why a number in a trusted slot may still not be what the program gives as this result."""
        is_labelled = any(own.label & self.label for own in trusted if not own.is_early)
        if (
            attempt
            and self._is_usual(attempt)
            and not is_labelled
            and all(own.label != self.label for own in trusted if own.label)
        ):
            return f"it prints {quoted([trusted[0].line])}, but also {quoted([attempt.line])}"
        if (rows := rows_among(figures)).issuperset(trusted):
            others = [own.line for own in figures if own.label & self.label and own not in rows]
            first, *rest = figures_in(trusted[0].line)
            only_numbers_the_row = rest and trusted[0].value == first.value == len({own.line for own in rows})
            if others or only_numbers_the_row:
                instead = f"but prints {quoted(others[-1:])}" if others else "and nowhere else"
                return f"it has that number in a row, {quoted([trusted[0].line])}, {instead}"
        opposites = {word for own in self.label for word in OPPOSITES.get(own, ())} - self.label
        if all(own.label & opposites and not own.label & self.label & OPPOSITES.keys() for own in trusted):
            return f"it prints {quoted([trusted[0].line])}, which reads as the opposite of “{self.name}”"
        is_running = any(own.slot == (True, 1, *trusted[-1].slot[2:]) for own in figures)
        if all(own.is_early for own in trusted) and is_running:
            return f"it prints {quoted([trusted[0].line])} before the last entry and not after, which may be allowed"
        return ""

    def _in_words(self, trial: Trial) -> str:
        value = trial.shows[0] if isinstance(trial.shows, list) else trial.shows
        shown = f"{value:.{self.places}f}" if self.places else f"{value:.15g}"
        return f"{shown} as “{self.name}”" if self.name else shown

    def fit(self, figure: Figure) -> float:
        """The share of their words that the two labels have in common."""
        return len(self.label & figure.label) / max(1, len(self.label | figure.label))

    def mislabelled(self, other: "Result") -> Iterator[tuple[Trial, Finding]]:
        """If its number's label fits the other result better, and the other's number's label does not."""
        mine = self.label - other.label
        slots = {own.slot for own in self.trusted if other.fit(own) > self.fit(own)}
        rivals = [own for own in other.trusted if own.slot not in {figure.slot for figure in self.trusted}]
        if not rivals or any(other.fit(own) > 0 and other.fit(own) >= self.fit(own) for own in other.trusted):
            return
        for trial, run, figures in self.cases:
            right = [own for own in figures if self.is_right(own, trial)]
            right = [own for own in right if own.slot not in self.misses or self.fit(own) > other.fit(own)]
            if right and all(own.slot in slots for own in right):
                happened = f"it printed {quoted([right[0].line])}, which reads as “{other.name}”"
                if any(own.label & (mine or self.label) for own in rivals):
                    yield trial, self._failure(trial, run, happened)
                elif right[0].label <= other.label and right[0].label - self.label:
                    yield trial, unknown(f"for {self._in_words(trial)}, {happened}", run)

    def out_of_order(self, later: "Result") -> Iterator[tuple[Trial, Finding]]:
        """Numbers that share a line and have no labels, as in `02:03:04`, are told apart only by their order."""
        mine, theirs = ({own.slot for own in result.trusted} for result in (self, later))
        if mine & theirs or any(own.label for own in (*self.trusted, *later.trusted)):
            return
        for trial, run, figures in self.cases:
            found = [own for own in figures if own.slot in mine | theirs]
            for first, second in pairwise(found):
                is_reversed = first.slot in theirs and second.slot in mine and first.value != second.value
                if is_reversed and first.line == second.line:
                    order = f"“{later.name}” before “{self.name}”, and no labels"
                    yield trial, unknown(f"it prints {quoted([first.line])}, which has {order}", run)


def _results(session: Session, check: Check) -> list[Result]:
    by_label: dict[str, list[Case]] = defaultdict(list)
    for trial, run in session.usable_runs(check):
        if (label := check.label_of(trial)) is not None and not isinstance(trial.shows, str):
            by_label[label].append((trial, run))
    labels = {own.label_of(trial) for own in session.checks for trial in own.runs} - {None}
    return [Result(label, check.places, cases, len(labels) > 1) for label, cases in by_label.items()]


class NumberJudge:
    """All the results of one answer, since each one's label is judged against the others'."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._results: dict[int, list[Result]] = {}

    def judge(self, check: Check) -> Iterator[tuple[Trial, Finding]]:
        if any(check.label_of(trial) is not None for trial in check.runs):
            self._results = self._results or {id(own): _results(self._session, own) for own in self._session.checks}
        every = list(chain(*self._results.values()))
        for result in self._results.get(id(check), ()):
            yield from result.findings()
            yield from result.often_one_out()
            for other in every:
                yield from result.mislabelled(other)
            for later in every[every.index(result) + 1 :]:
                yield from result.out_of_order(later)
