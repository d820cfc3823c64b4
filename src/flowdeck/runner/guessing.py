"""Makes up entries for a program from its constants, and runs it on them. The same program gets the same runs."""

import math
import re
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.node import children
from flowdeck.algorithm.walk import array_of, called_names, number_of, walk
from flowdeck.runner.chart_walker import ChartProgram
from flowdeck.runner.console import Console, Inputs, Run
from flowdeck.runner.coverage import Coverage
from flowdeck.runner.machine import ArrowKey, Site
from flowdeck.runner.runs import of_runnable

SMALL_NUMBERS = ("2", "3", "4", "5", "6", "7", "8", "9", "12", "15", "20")
NAMES = ("Ann", "Ben", "Chen", "Dara")
WORDS = ("level", "apple", "Tea", "banana", "noon", "Secret42")
AWKWARD = ("1", "2", "0", "5", "-1", "50", "1000", "2.5", "", "abc", "Ann", "y", "n", "3 4", "Abc123!xyz")
READS_A_NUMBER = set("toInteger toReal toNumber stringToInteger stringToReal isInteger isReal isDigit".split())
LONGEST_ENTRY, LONGEST_WORD = 40, 12
OUTSIDE_THE_FOLDER = re.compile(r"^[/\\~].|\.\.|^\w:")  # the program might open its entry as a file
Plan = Sequence[str | None]  # the first entries of a run; one is made up for each None, and after the last


def constants(node: t.Node, in_sums: bool = True) -> Iterator[int | float | str]:
    """The numbers and texts that an entry might be compared with, so none that is only displayed."""
    if isinstance(node, t.Expr) and (number := number_of(node)) is not None:
        yield number
    elif isinstance(node, t.Literal) and isinstance(node.value, str):
        yield node.value
    elif not isinstance(node, t.Display) and (in_sums or not (isinstance(node, t.Binary) and node.operator in "+-*/&")):
        for child in children(node):
            yield from constants(child, in_sums)


def words_it_knows(program: t.Program) -> list[str]:
    found = (str(value).removeprefix("-") for value in constants(program))
    return [word for word in dict.fromkeys(found) if len(word) <= LONGEST_WORD and word.isalnum()]


def is_a_number(entry: str) -> bool:
    return bool(re.fullmatch(r"-?\d+(\.\d+)?", entry))


def entries_near(value: object) -> list[str]:
    near: list[object] = []
    if isinstance(value, str):
        near = [value, value.lower(), value.upper(), *(value if len(value) <= 10 else [])]
    elif type(value) is float and math.isfinite(value):
        near = [value, round(value - 0.01, 6), round(value + 0.01, 6), math.floor(value), math.floor(value) + 1]
    elif type(value) is int and abs(value) < 10**LONGEST_ENTRY:
        near = [value, value - 1, value + 1, *(["x" * value] if 1 < value < LONGEST_ENTRY else [])]
    fit = (text for text in map(str, near) if len(text) <= LONGEST_ENTRY and text.isprintable())
    return [text for text in fit if not OUTSIDE_THE_FOLDER.search(text)]


class Guesser:
    """Tries new runs, and earlier ones with an entry changed. Its entries are those that a teacher might choose."""

    most_trials, most_steps, steps_per_trial, most_entries = 400, 400_000, 200_000, 14

    def __init__(self, charts: ChartProgram, program: t.Program, start: Inputs, known: Sequence[Run] = ()) -> None:
        """`start` is what every run has in common. `known` are runs on entries that a person gave."""
        self.charts, self.start, self.chance = charts, start, Random(0)
        self.kept = list({(run.entries, run.output): run for run in known}.values())
        values = list(constants(program, in_sums=False))[::-1]
        numbers = [value for value in values if not isinstance(value, str) and abs(value) < 1e9]
        self._limits = [str(near) for number in numbers for near in _round_about(number)]
        self._texts = [own for own in values if isinstance(own, str) and len(own) <= LONGEST_WORD and own.isprintable()]
        self._converts = not READS_A_NUMBER.isdisjoint(called_names(program))
        self._types = {node.name: node.type.name for node in walk(program) if isinstance(node, t.Variable)}
        self._variables = {node.at.line: variable_of(node) for node in walk(program) if isinstance(node, t.Input)}
        self._typed_at: dict[int, list[str]] = defaultdict(list)
        for run in known:
            for site, entry in zip(run.coverage.reads, run.entries, strict=False):
                self._typed_at[site.line].append(entry)

    def trials(self) -> Iterator[Run]:
        """Each is varied further if `learn_from` keeps it."""
        steps = 0
        for count in range(self.most_trials):
            (plan, seed), coverage = self.plan(count), Coverage()
            console = Console(self.entries(plan, coverage), self.start.input_ends)
            run = of_runnable(self.charts, self.start._replace(seed=seed), coverage, self.steps_per_trial, console)
            self.learn_from(run)
            yield run
            steps += coverage.steps
            if steps > self.most_steps or not (coverage.reads or coverage.draws):
                return

    def plan(self, count: int) -> tuple[Plan, int]:
        if not self.kept or not count % 2:
            return (), self.start.seed + count
        earlier = self.chance.choice(self.kept).inputs
        plan = list[str | None](earlier.entries)
        if plan:
            plan[self.chance.randrange(len(plan))] = None
        return plan, earlier.seed

    def entries(self, plan: Plan, coverage: Coverage) -> Iterator[str]:
        for entry in [*plan, *[None] * (self.most_entries - len(plan))]:
            yield self.guess(coverage) if entry is None else entry

    def guess(self, coverage: Coverage) -> str:
        """By the type of the Input's variable, and by what a person typed there."""
        line = coverage.machine.site.line
        name, typed = self._variables.get(line, "").lower(), self._typed_at[line]
        kind = self._types.get(self._variables.get(line, ""))
        numbers = [SMALL_NUMBERS, self._limits, [str(value) for value in coverage.draws[-2:] if type(value) is int]]
        if kind in ("Integer", "Real") or (typed and all(map(is_a_number, typed))):
            sources = [typed, *numbers]
        elif "name" in name:
            sources = [typed or NAMES, self._texts]
        elif kind == "String" and not self._converts:
            sources = [typed, WORDS, self._texts]
        else:
            sources = [typed, self._texts, *numbers, WORDS if re.search("word|text|item", name) else []]
        return self.chance.choice(self.chance.choice([source for source in sources if source]))

    def learn_from(self, run: Run) -> None:
        if run.is_finished and not any((run.typed, run.output) == (own.typed, own.output) for own in self.kept):
            self.kept.append(run)


def _round_about(number: float) -> list[float]:
    if number > 2:
        return [number, number, number - 1, number + 1, number * 2]
    return [number, number + 1, min(number, 1) - 1]


def variable_of(node: t.Input) -> str:
    target = array_of(node.target)
    return target.name if isinstance(target, (t.Name, t.Field)) else ""


class ArrowSeeker(Guesser):
    """Its entries are awkward ones too, and it varies the runs that took a new arrow, in the hope of more."""

    most_trials, most_steps, steps_per_trial, most_entries = 3000, 1_000_000, 50_000, 40
    fewest_trials = 200  # go on this far even with every arrow taken, to find the entries that cause errors
    most_seconds, most_errors = 10, 5

    def __init__(self, charts: ChartProgram, program: t.Program, start: Inputs, seed_is_fixed: bool) -> None:
        super().__init__(charts, program, start)
        near = [entry for value in constants(program) for entry in entries_near(value)]
        self.taken: set[ArrowKey] = set()
        self._words = list(dict.fromkeys([*AWKWARD, *near, *start.files]))
        self._seed_is_fixed = seed_is_fixed
        self._fatal: dict[Site, set[str]] = defaultdict(set)  # at each Input, the entries that an error followed
        self._tried: dict[Site, set[str]] = defaultdict(set)
        self._progress: dict[Coverage, int] = {}  # how many entries each run had read when it last took a new arrow
        self._failing: dict[Site, Run] = {}  # the shortest for each place of an error
        self._unfinished: list[Run] = []

    def search(self, already_taken: set[ArrowKey]) -> list[Inputs]:
        """Those that took a new arrow, a few that ended in an error, and one that went on too long to follow."""
        self.taken, deadline = set(already_taken), time.process_time() + self.most_seconds
        for count, run in enumerate(self.trials()):
            is_enough = count >= self.fewest_trials and self.taken.issuperset(self.charts.arrows)
            if is_enough or (self._seed_is_fixed and not run.typed) or time.process_time() > deadline:
                break
        unfinished = sorted(self._unfinished, key=lambda run: len(run.typed))[:1]
        runs = [*list(self._failing.values())[: self.most_errors], *self.kept, *unfinished]
        return [run.inputs if run.coverage.draws else run.inputs._replace(seed=self.start.seed) for run in runs]

    def plan(self, count: int) -> tuple[Plan, int]:
        if not self.kept or self.chance.random() < 0.3:
            return (), self.start.seed if self._seed_is_fixed else count
        run = self.chance.choice(self.kept[-2:] if self.chance.random() < 0.5 else self.kept)
        near_progress = max(0, self._progress.get(run.coverage, 0) - self.chance.randint(0, 2))
        at = near_progress if self.chance.random() < 0.7 else self.chance.randint(0, len(run.typed))
        rest = () if self.chance.random() < 0.5 else (self.chance.choice(self._words), *run.entries[at + 1 :])
        return (*run.entries[:at], *rest), run.inputs.seed

    def entries(self, plan: Plan, coverage: Coverage) -> Iterator[str]:
        entry, new_arrows, repeats = "", 0, self.chance.choice((0, 0, 0.3, 0.8))
        for position in range(max(len(plan), self.most_entries)):
            if len(coverage.arrows - self.taken) > new_arrows:
                new_arrows, self._progress[coverage] = len(coverage.arrows - self.taken), position
            if position < len(plan):
                entry = plan[position] or ""
            elif not position or self.chance.random() >= repeats:
                entry = self.guess(coverage)
            yield entry

    def guess(self, coverage: Coverage) -> str:
        """Now and then from a variable, which is how to hit on a secret number."""
        site, variables = coverage.machine.site, [*coverage.machine.globals.values(), *coverage.machine.frame.values()]
        if variables and self.chance.random() < 0.15 and (near := entries_near(self.chance.choice(variables))):
            return self.chance.choice(near)
        if untried := [word for word in self._words if word not in self._tried[site]]:
            self._tried[site].add(word := self.chance.choice(untried))
            return word
        harmless = [word for word in self._words if word not in self._fatal[site]]
        return self.chance.choice(harmless if harmless and self.chance.random() < 0.9 else self._words)

    def learn_from(self, run: Run) -> None:
        if run.hit_limit:
            self._unfinished.append(run)
            return
        if not run.coverage.arrows <= self.taken:
            self.taken |= run.coverage.arrows
            self.kept.append(run)
        if run.failure and (failure := run.coverage.machine.failure):
            if failure[1] not in self._failing or len(run.typed) < len(self._failing[failure[1]].typed):
                self._failing[failure[1]] = run
            if run.typed:
                self._fatal[run.coverage.reads[len(run.typed) - 1]].add(run.entries[-1])
