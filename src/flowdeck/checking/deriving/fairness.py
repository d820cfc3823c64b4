"""Judges whether a run of the solution would be a fair one to put to an answer."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.walk import called_names, walk
from flowdeck.checking.deriving.domains import JUNK, Fairness, Numbers, Texts
from flowdeck.checking.deriving.solution import DIVISIONS, ORDERINGS, Event, Observation, Question, Solution
from flowdeck.checking.screens import REFUSAL, STRONG_REFUSAL, has, numbers_in, shape_of
from flowdeck.checking.words import WORD
from flowdeck.runner.guessing import constants, is_a_number

MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
STATED_RANGE = re.compile(r"(?<![\w.-])(\d+) ?(?:-|to|and) ?(\d+)\b")  # in a prompt
Ranges = Mapping[str, Sequence[float]]


class Probe(NamedTuple):
    seen: Observation
    fairness: Fairness
    cost: float  # how far its entries are from the plain ones; below 0 for an example
    refusals: frozenset[int]  # the screens that refuse an entry
    passes: int = 0  # of a loop, if it is a long run that is kept in reserve
    may_refuse: bool = False  # though it is doubtful too


def values_of(entries: Iterable[str]) -> list[float]:
    return [float(entry) for entry in entries if is_a_number(entry)]


def _is_exact_in_binary(number: float) -> bool:
    return (number * 1024).is_integer()


class Questions:
    """What the examples, and the runs so far, show about each thing that the solution asks for."""

    def __init__(self, solution: Solution, examples: list[Observation], ranges: Ranges) -> None:
        self.solution, self.examples, self.ranges = solution, examples, ranges
        self.domains: dict[Question, Numbers | Texts] = {}
        self.divisors: set[float] = set()
        self._constants = list(dict.fromkeys(constants(solution.program)))
        literals = [node.value for node in walk(solution.program) if isinstance(node, t.Literal)]
        self._is_exact = all(_is_exact_in_binary(own) for own in literals if isinstance(own, float))
        # For each side of each comparison: the questions whose entry it has always been, and the other side's values.
        self._operands: dict[tuple[object, str, int], tuple[set[Question], set[float]]] = {}
        self._prompts = {shape_of(line.text) for own in examples for line in own.screens[0]}
        for own in examples:
            first_asked = [own.screens[own.questions.index(question)] for question in own.plan]
            self._prompts |= {shape_of(line.text) for screen in first_asked for line in screen[-1:]}

    def domain(self, question: Question) -> Numbers | Texts:
        if question not in self.domains:
            self.domains[question] = self._new_domain(question)
        return self.domains[question]

    def in_examples(self, question: Question) -> list[list[str]]:
        return [own.plan[question] for own in self.examples if question in own.plan]

    def is_called(self, question: Question, name: str) -> bool:
        return name == question.variable or has(self.solution.prompts[question], name.replace("_", " "))

    def _new_domain(self, question: Question) -> Numbers | Texts:
        lists, prompt = self.in_examples(question), self.solution.prompts[question]
        typed, kind = sum(lists, []), self.solution.types.get(question.variable)
        numbers = list(filter(is_a_number, typed))
        is_a_choice = kind not in ("Integer", "Real") and set(numbers) & set(self._constants)  # as the "1" of a menu is
        if (kind == "String" and not typed) or len(numbers) * 2 < len(typed) or is_a_choice:
            folds_case = not {"toLower", "toUpper"}.isdisjoint(called_names(self.solution.program))
            return Texts(typed, self._constants, prompt, folds_case)
        span = next((ends for name, ends in self.ranges.items() if self.is_called(question, name)), ())
        if not span and (stated := STATED_RANGE.search(prompt)):
            span = sorted(map(int, stated.groups()))
        if not typed:  # no example gets here, but one may fill the same variable
            pairs = (pair for own in self.examples for pair in own.answers)
            numbers = [entry for other, entry in pairs if other.variable == question.variable and is_a_number(entry)]
        endings = values_of(own[-1] for own in lists) if any(own[1:] for own in lists) else []
        return Numbers(numbers, set(endings), kind == "Real", span)

    def learn_from(self, runs: Iterable[Observation]) -> None:
        """Finds the comparisons of an entry itself with a constant, and the constants that things are divided by."""
        for seen in runs:
            holders: dict[float, set[Question]] = defaultdict(set)
            for question, entry in seen.answers:
                holders[float(entry) if is_a_number(entry) else math.inf].add(question)
            for event in seen.events:
                mirror = MIRRORED.get(event.operator, event.operator), event.right, event.left
                sides = [(event.operator, event.left, event.right), mirror][: 1 if event.operator in DIVISIONS else 2]
                for side, (sign, own, other) in enumerate(sides if event.is_of_numbers else ()):
                    questions, values = self._operands.setdefault((event.key, sign, side), (set(holders[own]), set()))
                    questions &= holders[own]
                    values.add(other)
        operands = [(sign, questions, values) for (_, sign, _), (questions, values) in self._operands.items()]
        fixed = [(sign, questions, min(values)) for sign, questions, values in operands if len(values) == 1]
        self.divisors = {value for sign, _, value in fixed if sign in DIVISIONS and value > 0}
        for question, domain in self.domains.items():
            if isinstance(domain, Numbers):
                limits = {(sign, value) for sign, own, value in fixed if question in own and sign not in DIVISIONS}
                domain.is_factored = any(
                    sign == "MOD" and question in own and len(by) > 1 for sign, own, by in operands
                )
                domain.learn(limits, set(values_of(self._refused_in_examples(question))))

    def _refused_in_examples(self, question: Question) -> list[str]:
        answers = [(seen, *pair) for seen in self.examples for pair in enumerate(seen.answers, 1)]
        return [entry for seen, at, (own, entry) in answers if own == question and self._has_an_error(seen, at)]

    def _has_an_error(self, seen: Observation, screen: int) -> bool:
        lines, goes_on = seen.screens[screen], screen < len(seen.entries)
        for count, line in enumerate(lines, 1):
            pattern = STRONG_REFUSAL if goes_on and count == len(lines) else REFUSAL  # a prompt may say `please`
            if shape_of(line.text) not in self._prompts and pattern.search(line.text):
                return True
        return False

    def refuses(self, seen: Observation, screen: int) -> bool:
        """Whether the screen after that many entries has an error message, or just asks again."""
        if self._has_an_error(seen, screen):
            return True
        question, entry = seen.answers[screen - 1]
        if seen.questions[screen : screen + 1] != [question]:
            return False
        domain, above_the_prompt = self.domain(question), " ".join(line.text for line in seen.screens[screen][:-1])
        if isinstance(domain, Texts):
            return domain.is_a_choice and entry == domain.junk and not numbers_in(above_the_prompt)
        if not domain.orderings or not is_a_number(entry) or float(entry) in domain.sentinels:
            return False
        is_outside = not min(domain.orderings) <= float(entry) <= max(domain.orderings)
        if any(own[2:] for own in self.in_examples(question)):  # a list asks again anyway
            return is_outside and len(domain.orderings) > 1 and bool(WORD.search(above_the_prompt))
        return is_outside or float(entry) == 0

    def probe(self, seen: Observation) -> Probe:
        refusals = frozenset(screen for screen in range(1, len(seen.screens)) if self.refuses(seen, screen))
        if seen in self.examples:
            return Probe(seen, Fairness.PLAIN, -1, refusals)
        all_refused = len(seen.entries) in refusals and len(seen.plan) == len(seen.entries)
        grades = [(Fairness.PLAIN, len(seen.entries) / 1000)]
        for screen, (question, entry) in enumerate(seen.answers, 1):
            grades.append(self.domain(question).fairness(entry, all_refused or screen in refusals))
        if self._has_a_tie(seen) and not any(map(self._has_a_tie, self.examples)):
            grades.append((Fairness.DOUBTFUL, 0))
        if self._repeats_a_name(seen) and not any(map(self._repeats_a_name, self.examples)):
            grades.append((Fairness.ODD, 0))
        if self.has_an_empty_list(seen, refusals) or (not refusals and self._goes_below_zero(seen)):
            grades.append((Fairness.ODD, 0))
        return Probe(seen, max(grades)[0], sum(cost for _, cost in grades), refusals)

    def _has_a_tie(self, seen: Observation) -> bool:
        """Two equal entries, of which the solution just takes one. The assignment may not say which."""
        values = values_of(seen.entries)
        twice = [value for value in values if values.count(value) > 1 and value not in self._constants]
        return {own.operator in ORDERINGS for own in seen.events if twice and own.left == own.right in twice} == {True}

    def _repeats_a_name(self, seen: Observation) -> bool:
        """Or any other free text. An answer may keep them in a dictionary."""
        lists = [(self.domain(question), entries) for question, entries in seen.plan.items()]
        free = [entries for domain, entries in lists if isinstance(domain, Texts) and not domain.is_a_choice]
        return any(len(set(map(str.casefold, entries))) < len(entries) for entries in free)

    def is_a_list(self, question: Question) -> bool:
        """Whether it is asked over and over, until some entry ends that."""
        domain = self.domain(question)
        has_an_end = isinstance(domain, Texts) or bool(domain.sentinels or domain.orderings)
        for seen in self.examples if has_an_end else ():
            screens = [at for at, own in enumerate(seen.questions, 1) if own == question]
            if len(screens) > 1 and sum(not self.refuses(seen, screen) for screen in screens) > 1:
                return True
        return False

    def has_an_empty_list(self, seen: Observation, refusals: frozenset[int]) -> bool:
        taken = [own for screen, own in enumerate(seen.questions, 1) if screen not in refusals]
        lone = [own for own in taken if taken.count(own) == 1 and all(other[1:] for other in self.in_examples(own))]
        return any(map(self.is_a_list, lone))

    def _goes_below_zero(self, seen: Observation) -> bool:
        """Where no example does: as when too little is paid, and the change is negative."""

        def is_below(own: Observation) -> bool:
            return any(min(numbers_in(line.text), default=0) < 0 for line in own.screens[-1])

        has_none_itself = min(values_of(seen.entries[:-1] or seen.entries), default=0) >= 0
        return has_none_itself and is_below(seen) and not any(map(is_below, self.examples))

    def is_a_guess(self, probe: Probe) -> bool:
        """Junk where a number belongs, or junk that reaches an Else which is meant for some choice."""
        for question, entry in probe.seen.answers:
            domain = self.domain(question)
            if isinstance(domain, Texts) and entry == domain.junk and not probe.refusals:
                return True
            if isinstance(domain, Numbers) and entry == JUNK:
                return all(map(is_a_number, sum(self.in_examples(question), [])))
        return False

    def is_usual(self, probe: Probe) -> bool:
        """Whether no entry is far from the plain ones."""
        for question, entry in probe.seen.answers:
            domain = self.domain(question)
            if isinstance(domain, Numbers) and domain.fairness(entry, bool(probe.refusals))[0] is Fairness.UNUSUAL:
                if not domain.is_usual(float(entry)):
                    return False
        return True

    def is_fragile(self, seen: Observation) -> bool:
        """Whether floating point could put it on the other side of a boundary, in a program that is just as right."""
        entries = values_of(seen.entries)
        is_exact = self._is_exact and all(map(_is_exact_in_binary, entries))

        def could_tip(event: Event) -> bool:
            if event.operator in DIVISIONS:
                return not is_exact and math.isclose(event.left / event.right, round(event.left / event.right))
            is_as_typed = event.left in entries or (event.right in entries and event.right not in self._constants)
            is_safe = event.left == event.right and (is_exact or is_as_typed or not event.left)
            return math.isclose(event.left, event.right) and not is_safe

        return any(
            own.is_of_numbers and float in map(type, (own.left, own.right)) and could_tip(own) for own in seen.events
        )
