"""A checked program, ready to be run any number of times."""

from collections.abc import Sequence
from typing import Any

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.classes import own_fields
from flowdeck.algorithm.errors import FlowdeckError, UsageError, did_you_mean
from flowdeck.algorithm.values import OPERATORS, Halt
from flowdeck.runner.actions import READERS, Actions
from flowdeck.runner.cpp import thrown_kinds
from flowdeck.runner.explanations import explain
from flowdeck.runner.machine import ConsoleFailure, Machine, Site
from flowdeck.runner.objects import Callee, Evaluate, Operators, RunningDefinitions
from flowdeck.semantics.declarations import check_definitions, check_routine
from flowdeck.semantics.resolver import Resolver


class Runnable:
    """The walkers fill in each routine's body, and `start`."""

    def __init__(self, program: t.Program, operators: Operators | None = None) -> None:
        self.resolver = Resolver(program)
        check_definitions(self.resolver)
        self.definitions = RunningDefinitions(
            self.resolver, operators or (lambda node: OPERATORS[node.operator]), thrown_kinds(program)
        )
        self.sites: list[Site] = []
        self.start: list[Evaluate] = []
        self.main: Callee | None = None
        outside = self.actions(None)
        for owner in program.classes:
            outside.expressions.at = owner.at
            self._prepare_fields(owner, outside)
        for callee in self.definitions.callees.values():
            outside.expressions.at = callee.routine.at
            callee.defaults = {p.name: outside.default(p) for p in callee.routine.parameters if p.value}
            callee.body = lambda machine, frame: None  # all that an abstract method does

    def _prepare_fields(self, owner: t.Class, outside: Actions) -> None:
        first_values = self.definitions.first_values[owner.name] = []
        for field in self.resolver.classes.fields(owner.name):
            if first_value := outside.first_value(field):
                first_values.append((field.name, first_value))
        for field in own_fields(owner, is_static=True):
            if first_value := outside.first_value(field):
                self.definitions.first_static_values[f"{owner.name}.{field.name}"] = first_value

    def actions(self, routine: t.Routine | None) -> Actions:
        scope = self.resolver.scope_of(routine)
        if routine:
            check_routine(routine, scope)
        return Actions(self.definitions, scope)

    def options(self, words: Sequence[str]) -> dict[str, Any]:
        """`--players 3` gives main's parameter `players` the value 3."""
        if not words and not (self.main and self.main.routine.parameters):
            return {}
        parameters = {p.name: p for p in self.main.routine.parameters} if self.main else {}
        known = {f"--{name.replace('_', '-')}": name for name in parameters}
        pending: list[str] = []
        for word in words:
            pending += word.split("=", 1) if word.startswith("--") else [word]
        pending.reverse()
        given = {}
        while pending:
            option = pending.pop()
            if option not in known:
                raise UsageError(f"the program has no option `{option}`{did_you_mean(option, known)}")
            kind = parameters[known[option]].type
            try:
                given[known[option]] = READERS.get(kind, str)(pending.pop())
            except (IndexError, ValueError):
                raise UsageError(f"`{option}` needs a value of type {kind.name}") from None
        for option, name in known.items():
            if name not in given and parameters[name].value is None:
                raise UsageError(f"the program needs the option `{option}`")
        return given

    def run(self, machine: Machine, options: Sequence[str] = ()) -> int | str:
        """Gives the exit status, or the message that the program stopped with."""
        given = self.options(options)
        self.definitions.machine = machine
        try:
            self._carry_out(machine, given)
        except SystemExit as stop:
            return stop.code or 0
        except Halt as halt:
            raise FlowdeckError(halt.args[0], machine.site.at, "".join(halt.args[1:])) from halt
        except ConsoleFailure as failure:
            raise failure.__cause__ or failure from None
        except Exception as error:
            machine.note_failure(error)
            assert machine.failure
            raise FlowdeckError(explain(error, is_own=error is machine.raised), machine.failure[1].at) from None
        return 0

    def _carry_out(self, machine: Machine, options: dict[str, Any]) -> None:
        try:
            for part in self.start:
                part(machine, {})
            if self.main:
                self.main.call(machine, options)
        finally:
            machine.close_files()
