"""Runs a solution, and notes what it asks, compares and prints."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.node import children, replace
from flowdeck.algorithm.values import OPERATORS
from flowdeck.algorithm.walk import called_names, rewrite, walk
from flowdeck.checking.runners import PatientConsole, Typist, pause_lines
from flowdeck.checking.screens import prompt_of
from flowdeck.checking.words import LITTLE_WORDS, WORD, words_of_program
from flowdeck.runner import tree_walker
from flowdeck.runner.console import Inputs, Run
from flowdeck.runner.cpp import with_cpp_spelt_out
from flowdeck.runner.guessing import variable_of
from flowdeck.runner.runs import of_runnable

ORDERINGS, EQUALITIES, DIVISIONS = ("<", "<=", ">", ">="), ("==", "!="), ("DIV", "MOD", "/")
NUMERIC = (int, float)
MOST_ENTRIES, MOST_EVENTS, FEW_WORDS = 40, 400, 8


class Question(NamedTuple):
    variable: str  # that takes the entry
    words: str  # the telling ones of its first prompt


Plan = Mapping[Question, Sequence[str]]  # the entries for each, in order


class Event(NamedTuple):
    """A comparison or a division. One in a helper function counts afresh for each question that it follows."""

    key: tuple[int, Question | None]
    operator: str
    left: Any
    right: Any
    result: Any
    entries_read: int
    is_of_numbers: bool


class Line(NamedTuple):
    site: int  # the line of the Display that began it
    text: str


class Observation:
    """One run of the solution."""

    run: Run

    def __init__(self) -> None:
        self.questions: list[Question] = []  # for each entry
        self.events: list[Event] = []
        self.steps: list[frozenset[int]] = []  # the lines that were carried out before the first entry, and after each
        self.screens: list[list[Line]] = []
        self.sayings: set[tuple[str, ...]] = set()  # the solution's own words in each line

    @cached_property
    def entries(self) -> tuple[str, ...]:
        return self.run.entries

    @cached_property
    def answers(self) -> list[tuple[Question, str]]:
        return list(zip(self.questions, self.entries, strict=True))

    @cached_property
    def features(self) -> set[object]:
        """What it does that is worth a check: its lines, words and outcomes, and each step that follows another."""
        found: set[object] = {*self.lines, *self.sayings, *pairwise(self.steps)}
        for question in self.plan:
            found.update(
                pairwise(step for own, step in zip(self.questions, self.steps[1:], strict=True) if own == question)
            )
        for key, operator, left, right, result, _, is_of_numbers in self.events:
            if operator not in DIVISIONS:
                found.add((key, bool(result), operator in ORDERINGS and left == right))
            elif is_of_numbers and right >= 2:
                rest = left % right
                size = (
                    rest if rest in (0, 1) else "last" if rest == right - 1 else "high" if rest * 2 >= right else "low"
                )
                found |= {(key, "remainder", size), (key, "goes in", operator == "MOD" or left >= right)}
        return found

    @cached_property
    def lines(self) -> frozenset[int]:
        return frozenset().union(*self.steps)

    @cached_property
    def plan(self) -> dict[Question, list[str]]:
        plan: dict[Question, list[str]] = {}
        for question, entry in self.answers:
            plan.setdefault(question, []).append(entry)
        return plan


def _with_every_branch(node: t.Node) -> t.Node:
    """An Else that was left out gets a line, numbered below 0. `smallest(hours, 40)` has a boundary as an If does."""
    if isinstance(node, t.If) and not node.otherwise:
        return replace(node, otherwise=(t.Pass(node.at._replace(line=-node.at.line)),))
    if isinstance(node, t.Call) and node.name in ("smallest", "largest") and len(node.arguments) == 2:
        if not called_names(*node.arguments):
            test = t.Binary("<" if node.name == "largest" else ">", *node.arguments)
            return t.Index(t.Items("List", node.arguments), test)
    return node


class Solution:
    def __init__(self, program: t.Program) -> None:
        self.program = program
        self.words = words_of_program(program)
        self.pauses = pause_lines(program)
        self.prompts: dict[Question, str] = {}
        self.types: dict[str, str] = {
            node.name: node.type.name for node in walk(program) if isinstance(node, t.Variable)
        }
        self.sites: dict[Question, set[int]] = {}
        self._added = {node.name for node in walk(program) if isinstance(node, t.AddedVariable)}  # they take any entry
        self._inputs: dict[int, tuple[str, bool]] = {}  # each one's variable, and whether it is the first for it
        for block in (program.top, *(routine.body for routine in program.routines)):
            self._note_inputs(block, set(), False)
        self._watched = with_cpp_spelt_out(rewrite(program, _with_every_branch))
        rounds = not {"ceil", "floor"}.isdisjoint(called_names(program))
        signs = (*ORDERINGS, *EQUALITIES, *DIVISIONS[: 2 + rounds])
        nodes = [node for node in walk(self._watched) if isinstance(node, t.Binary) and node.operator in signs]
        self._numbers = {id(node): number for number, node in enumerate(nodes)}
        self._runnable = tree_walker.prepare(self._watched, operators=self._operator)
        self._now = Observation()

    def _note_inputs(self, block: Sequence[t.Node], read: set[str], in_a_loop: bool) -> None:
        """An Input asks again if it is in a loop, and its variable is read on the way there."""
        for node in block:
            if isinstance(node, t.Input):
                asks_again = in_a_loop and variable_of(node) in read - self._added
                self._inputs[node.at.line] = variable_of(node), not asks_again
                read.add(variable_of(node))
            elif isinstance(node, t.Statement):
                self._note_inputs(
                    children(node),
                    set(read) if isinstance(node, t.Arm) else read,
                    in_a_loop or isinstance(node, t.Loop),
                )

    def _operator(self, node: t.Binary) -> Callable[[Any, Any], Any]:
        apply, number = OPERATORS[node.operator], self._numbers.get(id(node))

        def watched(left: Any, right: Any) -> Any:
            result, now = apply(left, right), self._now
            if len(now.events) < MOST_EVENTS:
                key = number or 0, now.questions[-1] if now.questions else None
                is_of_numbers = type(left) in NUMERIC and type(right) in NUMERIC and abs(left) < 1e15 > abs(right)
                now.events.append(Event(key, node.operator, left, right, result, len(now.questions), is_of_numbers))
            return result

        return apply if number is None else watched

    def run(
        self,
        entry_for: Callable[[Question, int], str | None],
        max_steps: int,
        pauses: bool = True,
        most_entries: int = MOST_ENTRIES,
    ) -> Observation:
        """`entry_for` is given each question, and how often it has been asked before."""
        now = self._now = Observation()
        asked: Counter[Question] = Counter()
        starts = [0]  # of each screen

        def typist(line: int) -> str | None:
            question = self._question(line, prompt_of(console.getvalue()[starts[-1] :]), now)
            entry = entry_for(question, asked[question]) if len(now.questions) < most_entries else None
            if entry is not None:
                asked[question] += 1
                starts.append(console.tell())
                now.questions.append(question)
                now.steps.append(frozenset(console.coverage.lines))
                console.coverage.lines.clear()
            return entry

        console = _SiteNotingConsole(typist, self.pauses if pauses else {})
        now.run = of_runnable(self._runnable, Inputs(), console.coverage, max_steps, console)
        now.steps.append(frozenset(console.coverage.lines))
        now.screens = list(map(console.lines, starts, now.run.screens))
        lines = (WORD.findall(line.text.casefold()) for line in now.screens[-1])
        now.sayings = {tuple(words) for words in lines if self.words.issuperset(words) and len(words) <= FEW_WORDS}
        return now

    def run_on(self, entries: Sequence[str], max_steps: int, pauses: bool = True) -> Observation:
        waiting = iter(entries)
        return self.run(lambda question, count: next(waiting, None), max_steps, pauses, len(entries))

    def _question(self, line: int, prompt: str, now: Observation) -> Question:
        """A later Input to the same variable asks the same thing again, in whatever words."""
        variable, is_first = self._inputs.get(line, ("", True))
        earlier = [own for own in now.questions if own.variable == variable]
        if not is_first and earlier:
            question = earlier[-1]
        else:
            words = [word for word in WORD.findall(prompt.casefold()) if word in self.words and word[2:]]
            question = Question(variable, " ".join(word for word in words if word not in LITTLE_WORDS))
        self.prompts.setdefault(question, prompt)
        self.sites.setdefault(question, set()).add(line)
        return question


class _SiteNotingConsole(PatientConsole):
    def __init__(self, typist: Typist, pauses: Mapping[int, str]) -> None:
        super().__init__(typist, pauses)
        self.starts, self.sites = [0], [0]  # where each Display's text starts, and its line

    def write(self, text: str) -> int:
        if (site := self.coverage.machine.site.line) != self.sites[-1]:
            self.starts.append(self.tell())
            self.sites.append(site)
        return super().write(text)

    def lines(self, start: int, screen: str) -> list[Line]:
        found = re.finditer(r"(?m)^[ \t]*(\S.*)", screen)
        return [Line(self.sites[bisect(self.starts, start + own.start(1)) - 1], own[0].rstrip()) for own in found]
