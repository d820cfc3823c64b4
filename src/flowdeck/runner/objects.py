"""Routines and classes as a run uses them: binding arguments, calling, and making objects."""

from collections.abc import Callable
from typing import Any, NamedTuple

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.values import ERROR_KINDS, Halt, Instance, weighed
from flowdeck.runner.machine import MAX_CALL_DEPTH, Frame, Machine
from flowdeck.runner.scope import Outline

Evaluate = Callable[[Machine, Frame], Any]
NO_RESULT = object()


class Reference(NamedTuple):
    """What a Ref parameter holds: where the caller's variable is kept."""

    holder: Any
    key: Any


def mismatch(name: str, parameters: tuple[t.Variable, ...] | list[t.Variable], arguments: tuple[t.Expr, ...]) -> str:
    """Why the arguments don't fit the parameters, or nothing if they do."""
    names = [parameter.name for parameter in parameters]
    given = [a.name if isinstance(a, t.Named) else "".join(names[n : n + 1]) for n, a in enumerate(arguments)]
    missing = [p.name for p in parameters if p.name not in given and p.value is None]
    if len(arguments) > len(names) or (missing and set(given) <= set(names)):
        plural = "" if len(names) == 1 else "s"
        return f"`{name}` takes {len(names)} argument{plural} ({', '.join(names)}), but is given {len(arguments)}"
    wrong = [own for own in given if own not in names or given.count(own) > 1]
    return f"`{name}` has no parameter `{wrong[0]}` left to fill" if wrong else ""


class Callee:
    """A routine. Its `body` is filled in by whichever walker is running the program."""

    body: Evaluate

    def __init__(self, routine: t.Routine) -> None:
        self.routine = routine
        self.defaults: dict[str, Evaluate] = {}

    def call(self, machine: Machine, frame: Frame, this: Instance | None = None) -> Any:
        if this is not None:
            frame["this"] = this
        for name, default in self.defaults.items():
            if name not in frame:
                frame[name] = default(machine, {})
        if machine.depth >= MAX_CALL_DEPTH:
            hint = "Recursion needs a case that returns without calling again."
            raise Halt(f"`{self.routine.name}` is called inside {MAX_CALL_DEPTH:,} unfinished calls", hint)
        caller = machine.site
        machine.depth += 1
        if machine.watcher:
            machine.watcher.called()
        try:
            result = self.body(machine, frame)
        finally:
            machine.depth -= 1
            if machine.watcher:
                machine.watcher.returned(frame)
        if result is NO_RESULT:
            if self.routine.result is not None:
                raise Halt(f"the function `{self.routine.name}` ended without a value", "Give every path a Return.")
            result = None
        machine.site = caller
        return result


class Definitions:
    """The callees and classes of one program."""

    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        self.callees = {routine.full_name: Callee(routine) for routine in outline.program.routines}
        self.first_values: dict[str, list[tuple[str, Evaluate]]] = {}
        self.kinds: dict[str, Any] = dict(ERROR_KINDS)
        self.machine: Machine  # of the current run, for the toString that Python's own str() ends up calling
        for owner in outline.program.classes:
            for ancestor in outline.classes.lineage(owner.name)[::-1]:
                if ancestor.name not in self.kinds:
                    self.kinds[ancestor.name] = self._make_class(ancestor)

    def _make_class(self, owner: t.Class) -> type:
        parent = self.kinds.get(owner.parent, Instance)
        if issubclass(parent, BaseException):
            return type(owner.name, (parent,), {})
        methods = parent.methods | {method.name: self.callees[method.full_name] for method in owner.methods}
        members: dict[str, Any] = {"__slots__": (), "is_record": owner.is_record, "methods": methods}
        members["__repr__"] = _record_text if owner.is_record else lambda this: f"<{type(this).__name__} object>"
        if owner.is_record:
            members["__eq__"] = lambda this, other: type(this) is type(other) and this.fields == other.fields
            members["__hash__"] = lambda this: hash(tuple(weighed(this).fields.values()))
        for special, name in (("__str__", "toString"), ("__repr__", "toListedString")):
            if name in methods:
                members[special] = lambda this, callee=methods[name]: callee.call(self.machine, {}, this)
        return type(owner.name, (parent,), members)


def _record_text(record: Instance) -> str:
    return f"{type(record).__name__}({', '.join(f'{name}={value!r}' for name, value in record.fields.items())})"
