"""Runs that take a solution's loops round no times or many, for faults at no boundary of its own."""

from collections import Counter
from collections.abc import Iterator

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.walk import statements_in, walk
from flowdeck.checking.deriving.domains import Fairness, Numbers
from flowdeck.checking.deriving.exploring import Explorer
from flowdeck.checking.deriving.fairness import Probe, values_of
from flowdeck.checking.deriving.solution import ORDERINGS, Observation, Question
from flowdeck.runner.guessing import is_a_number

SEVERAL, MANY = 9, 25  # an assignment may well allow room for only 10 or 20
STEPS, MOST_REPEATED, FAR_ABOVE = 20_000, 4, 10


class Extremes:
    def __init__(self, explorer: Explorer) -> None:
        self.explorer, self.questions = explorer, explorer.questions
        self.example = min(self.questions.examples, key=lambda own: len(self.questions.probe(own).refusals))
        domains = {question: self.questions.domain(question) for question in self.example.plan}
        self._numbers = {question: own for question, own in domains.items() if isinstance(own, Numbers)}

    def with_no_passes(self, tried: list[Probe]) -> Iterator[Probe]:
        """A list that ends at once, or a count of 0. The assignment may not say what happens then."""
        empty = [own for own in tried if not own.refusals and self.questions.has_an_empty_list(own.seen, own.refusals)]
        if empty:
            yield min(empty, key=lambda own: own.cost)._replace(fairness=Fairness.DOUBTFUL)
        loops = [own for own in walk(self.questions.solution.program) if isinstance(own, t.Loop)]
        bodies = [{step.at.line for step in statements_in(loop.body)} & self.example.lines for loop in loops]
        for question in self._asked_once():
            probe = self._with(question, [0])
            if probe and any(body and body.isdisjoint(probe.seen.lines) for body in bodies):
                yield probe

    def with_many_passes(self, chosen: list[Probe]) -> Iterator[Probe]:
        for probe, start, end in self._rounds(chosen):
            entries = probe.seen.entries
            others = probe.seen.questions.count(probe.seen.questions[start]) - 2  # but for the one that ends it
            for passes, fairness in ((SEVERAL, probe.fairness), (MANY, Fairness.DOUBTFUL)):
                longer = (*entries[:start], *entries[start:end] * (passes - others), *entries[end:])
                seen = self.questions.solution.run_on(longer, STEPS)
                if passes > others and seen.run.is_finished and seen.entries == longer:
                    yield self.questions.probe(seen)._replace(fairness=fairness, passes=passes)
        for question in self._asked_once() if _length(self.example) < MANY else ():
            value = float(self.example.plan[question][0])
            probes = (self._with(question, [own]) for own in (MANY, *(value * 2**power for power in range(1, 5))))
            if long := next((own for own in probes if own and _length(own.seen) >= MANY), None):
                yield long._replace(passes=MANY)

    def with_large_entries(self) -> Iterator[Probe]:
        """For a lowest that starts at 100; but not where the entries may be percentages."""
        for question, domain in self._numbers.items():
            if domain.sentinels and not domain.span and not 50 < domain.high <= 100:
                values = values_of(self.example.plan[question])
                larger = [own if own in domain.sentinels else own + FAR_ABOVE * domain.high for own in values]
                yield from filter(None, [self._with(question, larger)])

    def with_all_below_zero(self) -> Iterator[Probe]:
        """For a largest that starts at 0, where entries are compared with each other and an example has a negative."""
        for seen in self.questions.examples:
            asked = {own: float(entry) for own, entry in seen.answers if own in self._numbers and is_a_number(entry)}
            pairs = [{own.left, own.right} for own in seen.events if own.operator in ORDERINGS and own.is_of_numbers]
            values = {value for pair in pairs if pair <= set(asked.values()) - {0} for value in pair}
            if min(values, default=0) < 0 and len(seen.plan) == len(seen.entries):
                compared = [own for own in asked if asked[own] in values]
                lowered = {own: [self._numbers[own].text(asked[own] - max(values) - 1)] for own in compared}
                if (found := self.explorer.run(seen.plan | lowered)) and not self.questions.probe(found).refusals:
                    yield Probe(found, Fairness.PLAIN, 0, frozenset())

    def _asked_once(self) -> list[Question]:
        plan = self.example.plan
        return [own for own in self._numbers if len(plan[own]) == 1 and is_a_number(plan[own][0])]

    def _with(self, question: Question, values: list[float]) -> Probe | None:
        """The example with other entries for one question, if its range and the solution allow them."""
        domain = self._numbers[question]
        if domain.span and not all(domain.low <= own <= domain.high for own in values):
            return None
        if not (seen := self.explorer.run(self.example.plan | {question: list(map(domain.text, values))})):
            return None
        probe = self.questions.probe(seen)
        return None if probe.refusals else probe._replace(fairness=Fairness.DOUBTFUL, may_refuse=True)

    def _rounds(self, chosen: list[Probe]) -> list[tuple[Probe, int, int]]:
        """The entries from a question until it comes again: for each, once where it is taken and once refused."""
        found: dict[tuple[Question, bool], tuple[Probe, int, int]] = {}
        for probe in sorted(chosen, key=lambda own: (own.fairness, len(own.refusals))):
            asked = probe.seen.questions
            for start, question in enumerate(asked):
                if question in asked[start + 1 :] and len(asked) not in probe.refusals:
                    end = asked.index(question, start + 1)
                    if set(asked[:start]).isdisjoint(asked[start + 1 : end]):  # or it is an outer loop's round again
                        found.setdefault((question, start + 1 in probe.refusals), (probe, start, end))
        return list(found.values())[:MOST_REPEATED]


def _length(seen: Observation) -> int:
    """The most entries for one question, or rows from one Display."""
    rows = Counter((at, line.site) for at, screen in enumerate(seen.screens) for line in screen)
    return max([0, *map(len, seen.plan.values()), *rows.values()])
