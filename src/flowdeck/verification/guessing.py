"""Guesses entries from a program's constants, and searches for runs that take as many arrows as it can."""

import math
import re
import time
from collections import defaultdict
from collections.abc import Iterator
from random import Random

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.node import children
from flowdeck.algorithm.text_files import Disk
from flowdeck.algorithm.walk import number_of
from flowdeck.checking.coverage import Coverage
from flowdeck.runner.chart_walker import ArrowKey, ChartProgram
from flowdeck.runner.console import Console, Run, Transcript
from flowdeck.runner.machine import Machine, Site

STOCK_ENTRIES = ("1", "2", "0", "5", "-1", "50", "1000", "2.5", "", "abc", "Ann", "y", "n", "3 4", "Abc123!xyz")
LONGEST_ENTRY, MOST_ENTRIES = 40, 40
MOST_TRIALS, MOST_STEPS, MOST_SECONDS, STEPS_PER_TRIAL = 3000, 1_000_000, 10, 50_000
FEWEST_TRIALS = 200  # go on this far even with every arrow taken, to find the entries that cause errors
MOST_ERRORS_KEPT = 5
OUTSIDE_THE_FOLDER = re.compile(r"^[/\\~].|\.\.|^\w:")  # the program might open its entry as a file


def _is_fit_to_enter(text: str) -> bool:
    return len(text) <= LONGEST_ENTRY and text.isprintable() and not OUTSIDE_THE_FOLDER.search(text)


def _entries_near(value: object) -> list[str]:
    if isinstance(value, str):
        letters = list(value) if len(value) <= 10 else []
        return [value, value.lower(), value.upper(), *letters]
    if isinstance(value, bool) or not isinstance(value, int | float) or not abs(value) < 10**LONGEST_ENTRY:
        return []
    if isinstance(value, float):
        near = [value, round(value - 0.01, 6), round(value + 0.01, 6), math.floor(value), math.floor(value) + 1]
        return [str(number) for number in near]
    of_that_length = ["x" * value] if 1 < value < LONGEST_ENTRY else []
    return [str(value), str(value - 1), str(value + 1), *of_that_length]


def _constants(node: t.Node) -> Iterator[object]:
    """All but the texts that are only displayed."""
    if isinstance(node, t.Literal):
        yield node.value
    elif isinstance(node, t.Unary) and number_of(node) is not None:
        yield number_of(node)
    for child in children(node):
        if not (isinstance(node, t.Display) and isinstance(child, t.Literal)):
            yield from _constants(child)


def vocabulary(program: t.Program) -> list[str]:
    entries = list(STOCK_ENTRIES)
    for constant in _constants(program):
        entries += _entries_near(constant)
    return list(filter(_is_fit_to_enter, dict.fromkeys(entries)))


class _GuessedRun:
    """One run of the charts, whose entries are chosen as it asks for them."""

    def __init__(self, search: "Search", planned: tuple[str, ...], seed: int) -> None:
        self.coverage = Coverage()
        self.last_read: tuple[Site, str] | None = None
        self.entries_to_progress = 0  # how many had been read when it last took an arrow that is new to the search
        console = Console(self._entries(search, planned), search.start.input_ends)
        self.machine = Machine(console.next_entry, console.write, seed, STEPS_PER_TRIAL, disk=Disk(search.start.files))
        self.machine.watcher = self.coverage
        self.transcript: Transcript = console.record(lambda: search.charts.run(self.machine))
        self.uses_chance = self.machine.chance.getstate() != Random(seed).getstate()
        entries = tuple(entry for _, entry in self.transcript.typed)
        self.run = search.start._replace(entries=entries, seed=seed if self.uses_chance else search.start.seed)

    def _entries(self, search: "Search", planned: tuple[str, ...]) -> Iterator[str]:
        chance, entry, new_arrows = search.chance, "", 0
        repeats = chance.choice((0, 0, 0.3, 0.8))
        for position in range(max(len(planned), MOST_ENTRIES)):
            if len(self.coverage.arrows - search.taken) > new_arrows:
                new_arrows, self.entries_to_progress = len(self.coverage.arrows - search.taken), position
            if position < len(planned):
                entry = planned[position]
            elif not position or chance.random() >= repeats:
                entry = search.guess(self.machine.site, [*self.machine.globals.values(), *self.coverage.frame.values()])
            self.last_read = self.machine.site, entry
            yield entry


class Search:
    """Varies the runs that took a new arrow, in the hope of more. The same program gets the same runs."""

    def __init__(self, charts: ChartProgram, words: list[str], start: Run, seed_is_fixed: bool) -> None:
        self.charts = charts
        self.start = start  # what every run has in common
        self.chance = Random(0)
        self.taken: set[ArrowKey] = set()
        self._words = words
        self._seed_is_fixed = seed_is_fixed
        self._fatal: dict[Site, set[str]] = defaultdict(set)  # at each Input, the entries that an error followed
        self._tried: dict[Site, set[str]] = defaultdict(set)
        self._useful: list[_GuessedRun] = []
        self._failing: dict[Site, Run] = {}  # the shortest for each place of an error
        self._unfinished: list[Run] = []

    def guess(self, site: Site, variables: list[object]) -> str:
        """Now and then from a variable, which is how to hit on a secret number."""
        if variables and self.chance.random() < 0.15:
            if near := list(filter(_is_fit_to_enter, _entries_near(self.chance.choice(variables)))):
                return self.chance.choice(near)
        untried = [word for word in self._words if word not in self._tried[site]]
        if untried:
            word = self.chance.choice(untried)
            self._tried[site].add(word)
            return word
        harmless = [word for word in self._words if word not in self._fatal[site]]
        return self.chance.choice(harmless if harmless and self.chance.random() < 0.9 else self._words)

    def runs(self, already_taken: set[ArrowKey]) -> list[Run]:
        """Those that took a new arrow, a few that ended in an error, and one that went on too long to follow."""
        self.taken = set(already_taken)
        every_arrow, steps, deadline = set(self.charts.arrows), 0, time.process_time() + MOST_SECONDS
        for count in range(MOST_TRIALS):
            trial = _GuessedRun(self, *self._plan(count))
            self._learn_from(trial)
            steps += trial.coverage.steps
            can_vary = trial.run.entries or (trial.uses_chance and not self._seed_is_fixed)
            is_enough = count >= FEWEST_TRIALS and every_arrow <= self.taken
            if not can_vary or is_enough or steps > MOST_STEPS or time.process_time() > deadline:
                break
        failing = list(self._failing.values())[:MOST_ERRORS_KEPT]
        unfinished = sorted(self._unfinished, key=lambda run: len(run.entries))[:1]
        return [*failing, *(trial.run for trial in self._useful), *unfinished]

    def _plan(self, count: int) -> tuple[tuple[str, ...], int]:
        """The first entries of the next trial, and its seed."""
        if not self._useful or self.chance.random() < 0.3:
            return (), self.start.seed if self._seed_is_fixed else count
        trial = self.chance.choice(self._useful[-2:] if self.chance.random() < 0.5 else self._useful)
        earlier = trial.run
        near_progress = max(0, trial.entries_to_progress - self.chance.randint(0, 2))
        at = near_progress if self.chance.random() < 0.7 else self.chance.randint(0, len(earlier.entries))
        if self.chance.random() < 0.5:
            return earlier.entries[:at], earlier.seed
        return (*earlier.entries[:at], self.chance.choice(self._words), *earlier.entries[at + 1 :]), earlier.seed

    def _learn_from(self, trial: _GuessedRun) -> None:
        if trial.transcript.hit_limit:
            self._unfinished.append(trial.run)
            return
        if not trial.coverage.arrows <= self.taken:
            self.taken |= trial.coverage.arrows
            self._useful.append(trial)
        if trial.transcript.error and trial.machine.failure:
            place = trial.machine.failure[1]
            if place not in self._failing or len(trial.run.entries) < len(self._failing[place].entries):
                self._failing[place] = trial.run
            if trial.last_read:
                self._fatal[trial.last_read[0]].add(trial.last_read[1])
