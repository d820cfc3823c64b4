"""Looks for entries that go into each branch of a solution, and to each side of each boundary.

It changes one entry of an example at a time, and goes on from any run that does something new.
"""

from collections import defaultdict
from itertools import pairwise
from random import Random

from flowdeck.checking.deriving.domains import Fairness, Numbers, Texts
from flowdeck.checking.deriving.fairness import Probe, Questions
from flowdeck.checking.deriving.solution import DIVISIONS, Observation, Plan, Question
from flowdeck.checking.screens import numbers_in
from flowdeck.runner.guessing import is_a_number

MOST_RUNS, MOST_ENTRIES, MOST_STEPS = 900, 3000, 80_000  # in all
STEPS_PER_RUN, LINES_PER_SCREEN = 5000, 45
MIXED_RUNS = 24
Tried = dict[str, Observation | None]  # by the entry that was changed


class Explorer:
    def __init__(self, questions: Questions) -> None:
        self.questions, self.examples, self.chance = questions, questions.examples, Random(0)
        self._seen = {own.entries: own for own in self.examples}
        self._tried: dict[object, Observation | None] = {}
        self._varied: set[object] = set()
        self._steps = self._entries = 0
        self._steps_each = max(STEPS_PER_RUN, 2 * max(own.run.coverage.steps for own in self.examples))

    def explore(self) -> list[Probe]:
        for seen in self.examples:
            for question in seen.plan:
                self._nudge(seen, question)
        self.questions.learn_from(self._seen.values())
        bases, found = list(self.examples), set().union(*(own.features for own in self.examples))
        for base in bases:
            before = len(self._seen)
            self._vary_each_entry(base)
            if base is self.examples[-1]:
                self._mix()
            new_runs = list(self._seen.values())[before:]
            self.questions.learn_from(new_runs)
            for probe in sorted(map(self.questions.probe, new_runs), key=lambda own: (own.fairness, own.cost)):
                if not (probe.seen.features if probe.fairness < Fairness.DOUBTFUL else probe.seen.lines) <= found:
                    found |= probe.seen.features
                    bases.append(probe.seen)
        return list(map(self.questions.probe, self._seen.values()))

    def run(self, plan: Plan) -> Observation | None:
        """Nothing, if it doesn't end well. Where the plan runs out, it tries the entries that end the examples."""

        def entry_for(question: Question, count: int) -> str:
            planned = plan.get(question, ())
            if count < len(planned):
                return planned[count]
            lists, turn = self.questions.in_examples(question), count - len(planned)
            if lists and turn % 2 == 0:
                return lists[turn // 2 % len(lists)][-1]
            return self.questions.domain(question).any(self.chance)

        seen = self.questions.solution.run(entry_for, self._steps_each)
        self._steps += seen.run.coverage.steps
        self._entries += len(seen.entries)
        is_usable = seen.run.is_finished and max(map(len, seen.screens)) <= LINES_PER_SCREEN
        return self._seen.setdefault(seen.entries, seen) if is_usable else None

    def _try(self, plan: Plan) -> Observation | None:
        key = tuple((question, *entries) for question, entries in plan.items())
        has_room = len(self._tried) < MOST_RUNS and self._steps < MOST_STEPS and self._entries < MOST_ENTRIES
        if key not in self._tried and has_room:
            self._tried[key] = self.run(plan)
        return self._tried.get(key)

    def _nudge(self, base: Observation, question: Question) -> None:
        """Shows which operands follow this entry, and which only happened to equal it."""
        domain, entries = self.questions.domain(question), base.plan[question]
        if isinstance(domain, Numbers) and is_a_number(entries[0]):
            for offset in (-2, 1):
                self._try(base.plan | {question: [domain.text(float(entries[0]) + offset), *entries]})

    def _vary_each_entry(self, base: Observation) -> None:
        """Of a list, the first and the last. Two runs that go the same way need not both be varied."""
        for question, entries in base.plan.items():
            for place in dict.fromkeys([len(entries) - 1, 0]):
                context = question, place > 0, base if base in self.examples else base.lines
                if context not in self._varied:
                    self._varied.add(context)
                    self._vary(base, question, place)

    def _vary(self, base: Observation, question: Question, place: int) -> None:
        """The new entry goes in before the old, which is then there for a loop that asks again."""
        domain, entries = self.questions.domain(question), base.plan[question]
        screen = [at for at, own in enumerate(base.questions, 1) if own == question][place]
        others = [entry for at, entry in enumerate(base.entries, 1) if at != screen]

        def attempt(*new: str) -> Observation | None:
            return self._try(base.plan | {question: [*entries[:place], *new, *entries[place:]]})

        candidates = domain.candidates(entries[place], others, self.questions.divisors, self.chance)
        tried = {entry: attempt(entry) for entry in candidates}
        if isinstance(domain, Numbers):
            for _ in range(3):
                tried |= {entry: attempt(entry) for entry in _crossings(domain, tried, screen) if entry not in tried}
        elif domain.is_a_choice:
            _note_choices(domain, tried)
        refused = [own for own, seen in tried.items() if seen and self.questions.refuses(seen, screen)]
        refused = [own for own in refused if domain.fairness(own, is_refused=True)[0] is Fairness.PLAIN]
        if refused:  # twice running, to tell a While from an If
            attempt(refused[0], refused[-1])
            attempt(refused[-1], refused[0])

    def _mix(self) -> None:
        """Changes every entry at once."""
        for count in range(MIXED_RUNS):
            base = self.examples[count % len(self.examples)]
            seen = self._try({question: self._mixed(question, count) for question in base.plan})
            if seen and count % 6 == 5 and 0 < len(seen.entries) <= 3:
                self._vary(seen, seen.questions[0], 0)

    def _mixed(self, question: Question, count: int) -> list[str]:
        """By turns they are anywhere, low or high; in no order, rising, falling or level; and few or several."""
        domain, longest = self.questions.domain(question), max(self.questions.in_examples(question), key=len)
        part = [(0, 1), (0, 0.15), (0.85, 1)][count // 2 % 3]
        entries = [domain.any(self.chance, part) for _ in range(len(longest) + 3)]
        if isinstance(domain, Texts) and not domain.is_a_choice and longest[1:]:
            entries = self.chance.sample(sorted(domain.known), len(domain.known))  # as names differ
        if isinstance(domain, Numbers):
            if count % 6 == 5:  # round numbers are the way to land exactly on a boundary
                entries = [domain.text(round(float(own) * 2) / 2 + count % 4 // 2 / 2) for own in entries]
            if longest[1:]:
                rising = sorted(entries, key=float)
                entries = [entries, rising, rising[::-1], entries[:1] * len(entries)][count * 4 // MIXED_RUNS]
        if self.questions.is_a_list(question):
            return [*entries[: [len(longest) - 1, 1, 2, 3][count % 4]], longest[-1]]
        return entries


def _note_choices(domain: Texts, tried: Tried) -> None:
    """A constant is one of the choices if the solution treats it otherwise than junk."""

    def outcome(entry: str) -> object:
        seen = tried[entry]
        return seen and (seen.lines, numbers_in(seen.run.output), len(seen.entries))

    domain.known |= {word for word in domain.words if tried[word] and outcome(word) != outcome(domain.junk)}


def _crossings(domain: Numbers, tried: Tried, screen: int) -> list[str]:
    """Where each comparison would come out level, if its two sides moved steadily with the entry."""
    gaps: dict[object, dict[float, float]] = defaultdict(dict)
    for entry, seen in tried.items():
        for event in reversed(seen.events if seen and is_a_number(entry) else ()):
            if event.entries_read >= screen and event.is_of_numbers and event.operator not in DIVISIONS:
                gaps[event.key][float(entry)] = event.left - event.right
    found = []
    for points in gaps.values():
        slopes = [
            (a * b > 0, abs(a) + abs(b), x, a, y, b) for (x, a), (y, b) in pairwise(sorted(points.items())) if a != b
        ]
        if slopes:
            *_, x, a, y, b = min(slopes)
            level = x - a * (y - x) / (b - a)
            if abs(level) <= 100 * max(abs(domain.high), abs(domain.low), 10):
                found += [domain.text(level + offset * domain.step) for offset in (0, -1, 1)]
    return found
