"""Runs a student's program for the checks, asking a typist for each entry."""

import io
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Protocol

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.node import children
from flowdeck.algorithm.types import STRING
from flowdeck.algorithm.walk import walk
from flowdeck.checking.screens import prompt_of
from flowdeck.languages.language import follows_cpp
from flowdeck.runner.console import Console, Inputs, Run
from flowdeck.runner.coverage import Coverage
from flowdeck.runner.machine import ArrowKey
from flowdeck.runner.runnable import Runnable
from flowdeck.runner.runs import of_runnable

Typist = Callable[[int], str | None]  # given the line that asks (0 if unknown), the next entry, if there is one
ANY_ENTRY = "Sam"  # for a pause, or a name
MOST_PAUSES_IN_A_ROW = 20
WAITS = re.compile(r"\b(press|hit)\b|\bto (continue|start|begin|exit)", re.IGNORECASE)
ONLY_TIDY = ("trim", "toUpper", "toLower", "toTitle", "capitalize", "toString", "format")


class Runner(Protocol):
    def run(self, typist: Typist, seed: int, max_steps: int, has_names: bool = False) -> Run:
        """With `has_names`, the typist is asked even for a name that is only shown."""


class ChartRunner:
    """Runs the charts in our own runner. At the program's pauses any entry will do, so none is asked for."""

    def __init__(self, charts: Runnable, program: t.Program) -> None:
        self.charts = charts
        self.pauses = pause_lines(program)
        self.arrows_taken: set[ArrowKey] = set()

    def run(self, typist: Typist, seed: int, max_steps: int, has_names: bool = False) -> Run:
        console = PatientConsole(typist, self.pauses, has_names)
        run = of_runnable(self.charts, Inputs(seed=seed), console.coverage, max_steps, console)
        self.arrows_taken |= run.coverage.arrows
        return run._replace(output=f"{run.output}{run.status}\n") if isinstance(run.status, str) else run


class PatientConsole(Console):
    def __init__(self, typist: Typist, pauses: Mapping[int, str], has_names: bool = False) -> None:
        super().__init__(())
        self.coverage = Coverage()
        self._typist, self._pauses, self._has_names = typist, pauses, has_names
        self._pauses_in_a_row = 0
        self._after_a_digit = False

    def next_entry(self) -> str:
        line = self.coverage.machine.site.line
        is_a_name = self._has_names and self._pauses.get(line) and not WAITS.search(prompt_of(self.getvalue()))
        if line not in self._pauses or is_a_name or self._pauses_in_a_row >= MOST_PAUSES_IN_A_ROW:
            self._pauses_in_a_row = 0
            return self.take(self._typist(line))
        self._pauses_in_a_row += 1
        self.all_typed.append(self._pauses[line])
        return self._pauses[line]

    def write(self, text: str) -> int:
        """Two numbers that Display put side by side are still two."""
        if not text:
            return 0
        is_joined, self._after_a_digit = self._after_a_digit and text[0].isdigit(), text[-1].isdigit()
        return io.StringIO.write(self, f" {text}" if is_joined else text)


def pause_lines(program: t.Program) -> dict[int, str]:
    """What to type at each Input that can't affect the run, such as "Press Enter", or a name that is only shown."""
    inputs = [node for node in walk(program) if isinstance(node, t.Input)]
    mattering = set(_names_that_matter(program))
    for node in walk(program):
        if isinstance(node, t.Variable) and (node.by_reference or node.type != STRING):
            mattering.add(node.name)
    sets = [node for node in walk(program) if isinstance(node, t.Set)]
    copies = [(own.target.name, _names_shown(own.value) or []) for own in sets if isinstance(own.target, t.Name)]
    in_loops = walk(*(loop for loop in walk(program) if isinstance(loop, t.Loop)))
    for own in walk(*(choice for choice in in_loops if isinstance(choice, t.If))):
        if isinstance(own, t.Set) and isinstance(own.value, t.Name):  # one of several is picked, such as a winner
            mattering.add(own.value.name)
    while more := {name for target, names in copies if target in mattering for name in names} - mattering:
        mattering |= more
    pauses = [node for node in inputs if isinstance(node.target, t.Name) and node.target.name not in mattering]
    return {node.at.line: ANY_ENTRY for node in pauses} | dict.fromkeys(_waits_for_enter(program), "")


def _waits_for_enter(program: t.Program) -> Iterator[int]:
    """C++'s `cin.get();`, with any `cin.ignore();` just before it."""
    steps = [node for node in walk(program) if isinstance(node, t.Statement) and not isinstance(node, t.Comment)]
    is_waiting = False
    for step in reversed(steps) if follows_cpp(program) else ():
        name = step.call.name if isinstance(step, t.Perform) and isinstance(step.call, t.Call) else ""
        is_waiting = name == "inputCode" or (is_waiting and name in ("ignore", "ignoreLine"))
        yield from [step.at.line] * is_waiting


def _names_that_matter(node: t.Node) -> list[str]:
    match node:
        case t.Name(name):
            return [name]
        case t.Input(_, t.Name()):
            return []
        case t.Set(_, t.Name(), value) if _names_shown(value):
            return []
        case t.Display(_, items):
            parts: list[t.Node] = [item for item in items if _names_shown(item) is None]
        case _:
            parts = children(node)
    names = []
    for part in parts:
        names += _names_that_matter(part)
    return names


def _names_shown(node: t.Expr) -> list[str] | None:
    """The variables in it, if it only joins and tidies texts."""
    for part in walk(node):
        is_text_work = (isinstance(part, t.Call) and part.name in ONLY_TIDY) or (
            isinstance(part, t.Binary) and part.operator in ("&", "+") and t.Literal in map(type, walk(part))
        )
        if not is_text_work and not isinstance(part, (t.Name, t.Literal)):
            return None
    return [part.name for part in walk(node) if isinstance(part, t.Name)]
