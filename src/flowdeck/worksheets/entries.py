"""Makes up runs of a program, with entries that a teacher might have chosen."""

import re
from collections import defaultdict
from collections.abc import Iterator
from random import Random

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.algorithm.node import children
from flowdeck.algorithm.walk import called_names, number_of, walk
from flowdeck.worksheets.subject import Performance, Subject

SMALL_NUMBERS = ("2", "3", "4", "5", "6", "7", "8", "9", "12", "15", "20")
NAMES = ("Ann", "Ben", "Chen", "Dara")
WORDS = ("level", "apple", "Tea", "banana", "noon", "Secret42")
READS_A_NUMBER = {
    "toInteger",
    "toReal",
    "toNumber",
    "stringToInteger",
    "stringToReal",
    "isInteger",
    "isReal",
    "isDigit",
}
MOST_TRIALS, MOST_STEPS, MOST_ENTRIES = 400, 400_000, 14


def _tested_values(program: t.Program) -> Iterator[object]:
    """The constants that an entry might be compared with: all but those that are displayed or worked into sums."""
    pending: list[t.Node] = [program]
    while pending:
        node = pending.pop()
        if isinstance(node, t.Expr) and number_of(node) is not None:
            yield number_of(node)
        elif isinstance(node, t.Literal):
            yield node.value
        elif not isinstance(node, t.Display) and not (isinstance(node, t.Binary) and node.operator in "+-*/&"):
            pending += children(node)


def _is_a_number(entry: str) -> bool:
    return bool(re.fullmatch(r"-?\d+(\.\d+)?", entry))


class _Typist:
    """Chooses an entry for each Input, by the type of its variable and by what the teacher typed there."""

    def __init__(self, program: t.Program, known: list[Performance]) -> None:
        self.chance = Random(0)
        values = list(_tested_values(program))
        numbers = [value for value in values if isinstance(value, int | float) and not isinstance(value, bool)]
        self.limits = [str(near) for number in numbers if abs(number) < 1e9 for near in _near(number)]
        self.texts = [value for value in values if isinstance(value, str) and len(value) <= 12 and value.isprintable()]
        self.converts = not READS_A_NUMBER.isdisjoint(called_names(program))
        self.types = {node.name: node.type.name for node in walk(program) if isinstance(node, t.Variable)}
        self.variables = {node.at.line: _base_name(node.target) for node in walk(program) if isinstance(node, t.Input)}
        self.typed_at: dict[int, list[str]] = defaultdict(list)
        for performance in known:
            for line, entry in zip(performance.input_lines, performance.run.entries, strict=False):
                self.typed_at[line].append(entry)

    def entries(self, planned: list[str | None], performance: Performance) -> Iterator[str]:
        """One is made up for each None, and after the last."""
        for entry in [*planned, *[None] * MOST_ENTRIES][: max(len(planned), MOST_ENTRIES)]:
            sources = [source for source in self._sources(performance) if source]
            yield self.chance.choice(self.chance.choice(sources)) if entry is None else entry

    def _sources(self, performance: Performance) -> list[list[str]]:
        line = performance.machine.site.line
        name, typed = self.variables.get(line, ""), self.typed_at[line]
        secrets = [str(value) for value in performance.draws.values[-2:] if type(value) is int]
        numbers = [list(SMALL_NUMBERS), self.limits, secrets]
        if self.types.get(name) in ("Integer", "Real") or (typed and all(map(_is_a_number, typed))):
            return [typed, *numbers]
        if "name" in name.lower():
            return [typed or list(NAMES), self.texts]
        if self.types.get(name) == "String" and not self.converts:
            return [typed, list(WORDS), self.texts]
        return [typed, self.texts, *numbers, list(WORDS) if re.search("word|text|item", name.lower()) else []]


def _near(number: float) -> list[float]:
    return (
        [number, number, number - 1, number + 1, number * 2] if number > 2 else [number, number + 1, min(number, 1) - 1]
    )


def _base_name(target: t.Expr) -> str:
    while isinstance(target, t.Index):
        target = target.base
    return target.name if isinstance(target, t.Name | t.Field) else ""


def performances(subject: Subject) -> list[Performance]:
    """Runs that get to their end: the teacher's, the assignment's examples, and then made-up ones, plainest first."""
    given = [subject.given_performance()] if subject.given.entries else []
    runs = [run._replace(files=subject.given.files) for run in subject.examples]
    examples = [Performance(subject.program, run) for run in runs if run.options == subject.given.options]
    known = [*given, *(example for example in examples if example.is_finished)]
    typist = _Typist(subject.charts.program, known)
    found = {_what_varies(performance): performance for performance in known}
    steps = 0
    for count in range(MOST_TRIALS):
        trial = _trial(subject, typist, list(found.values()), count)
        steps += trial.coverage.steps
        if trial.is_finished:
            found.setdefault(_what_varies(trial), trial)
        if steps > MOST_STEPS or not (trial.input_lines or trial.draws.values):
            break
    if not found:
        hint = "Pipe in the entries of one whole run." if trial.input_lines else "A worksheet needs a run that ends."
        raise FlowdeckError(
            trial.transcript.error or "no entries were found that take the program to its end", hint=hint
        )
    made_up = [performance for performance in found.values() if performance not in known]
    return [*known, *sorted(made_up, key=lambda performance: len(performance.run.entries) + oddness(performance))]


def oddness(performance: Performance) -> int:
    """Repeated entries, and those that are easily mistaken for a counter, make a run harder to follow."""
    entries = performance.run.entries
    return len(entries) - len(set(entries)) + sum(entry in ("", "0", "1") or entry[0] == "-" for entry in entries)


def _trial(subject: Subject, typist: _Typist, earlier: list[Performance], count: int) -> Performance:
    """A new run, or an earlier one with an entry changed."""
    run, planned = subject.given._replace(seed=subject.given.seed + count), list[str | None]()
    if earlier and count % 2:
        run = typist.chance.choice(earlier).run
        planned += run.entries
        if planned:
            planned[typist.chance.randrange(len(planned))] = None
    return Performance(subject.program, run, entries=lambda performance: typist.entries(planned, performance))


def _what_varies(performance: Performance) -> tuple[object, ...]:
    return performance.run.entries, performance.transcript.output
