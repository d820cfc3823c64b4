"""What each one-line statement does. A line of pseudocode and a chart's symbol share this."""

import math
from collections.abc import Callable
from itertools import islice
from typing import Any

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import did_you_mean
from flowdeck.algorithm.types import ANY, BOOLEAN, INTEGER, REAL, STRING, Type, item_of
from flowdeck.algorithm.values import Array, require_room, to_text
from flowdeck.pseudocode import wording
from flowdeck.pseudocode.evident import type_of
from flowdeck.runner.expressions import Expressions, refusal
from flowdeck.runner.machine import Frame, Machine
from flowdeck.runner.objects import NO_RESULT, Evaluate

Store = Callable[[Machine, Frame, Any], None]
BLANKS = {INTEGER: 0, REAL: 0, STRING: "", BOOLEAN: False}


def to_boolean(text: str) -> bool:
    if text.strip().lower() not in ("true", "false"):
        raise ValueError(f"{text!r} is neither True nor False")
    return text.strip().lower() == "true"


READERS: dict[Type, Callable[[str], Any]] = {INTEGER: int, REAL: float, BOOLEAN: to_boolean}


def filled(sizes: list[Any], given: list[Any], blank: Any) -> Array:
    """An array of those sizes that starts with the given values, row by row."""
    if any(type(size) is not int or size < 0 for size in sizes):
        raise ValueError("an array's size must be a whole number, 0 or more")
    require_room(math.prod(max(1, size) for size in sizes))
    if len(sizes) > 1 and given and isinstance(given[0], list):
        rows = given
    elif len(sizes) > 1:
        width = max(1, math.prod(sizes[1:]))
        rows = [given[start : start + width] for start in range(0, len(given), width)]
    else:
        rows = given
    if len(rows) > sizes[0]:
        raise ValueError(f"an array of size {sizes[0]} is given too many values")
    if len(sizes) == 1:
        return Array(rows + [blank] * (sizes[0] - len(rows)))
    return Array(filled(sizes[1:], rows[row] if row < len(rows) else [], blank) for row in range(sizes[0]))


class Actions(Expressions):
    def action(self, node: t.Statement) -> Evaluate:
        """For a Return, what the function gives is the routine's result."""
        self.at = node.at
        match node:
            case t.Set(_, target, value):
                store = self.store(target)
                evaluate = self.stored(self.declared_type(target), value, f"`{wording.expression(target)}`")
                return lambda machine, frame: store(machine, frame, evaluate(machine, frame))
            case t.Input(_, target):
                store, convert = self.store(target), READERS.get(self.declared_type(target), str)
                return lambda machine, frame: store(machine, frame, convert(machine.read()))
            case t.Display(_, items, ends_line):
                parts = [self.value(item) for item in items]

                def display(machine: Machine, frame: Frame) -> None:
                    for value in [part(machine, frame) for part in parts]:
                        machine.write(to_text(value))
                    machine.write("\n" if ends_line else "")

                return display
            case t.Declare(_, variables):
                starts = [(self.variable_location(v.name), self.first_value(v)) for v in variables]

                def declare(machine: Machine, frame: Frame) -> None:
                    for locate, first_value in starts:
                        holder, key = locate(machine, frame)
                        if first_value:
                            holder[key] = first_value(machine, frame)
                        else:
                            holder.pop(key, None)

                return declare
            case t.Perform(_, call):
                return self.call(call, wants_value=False) if isinstance(call, t.Call) else self.value(call)
            case t.Leave(_, "Return", value):
                return self.result(value)
            case t.Leave(_, keyword, value):
                return self.raising(keyword, self.value(value or t.Literal(None)))
            case t.Pass():
                return lambda machine, frame: None
            case t.With(_, resource):
                raise refusal(resource.text, self.at)
        raise AssertionError(f"no action for {node}")

    def declared_type(self, target: t.Expr) -> Type:
        """No declaration speaks for an element of what a call gives."""
        root = target
        while isinstance(root, t.Index):
            root = root.base
        return type_of(target, self.scope) if isinstance(root, t.Name | t.Field) else ANY

    def result(self, value: t.Expr | None) -> Evaluate:
        routine = self.scope.routine
        if value is None:
            return lambda machine, frame: NO_RESULT
        if not routine or routine.result is None:
            raise self.error("only a Function can return a value", "Make this a Function, with the value's type.")
        return self.stored(routine.result, value, f"the result of `{routine.name}`")

    def raising(self, keyword: str, evaluate: Evaluate) -> Evaluate:
        def throw(machine: Machine, frame: Frame) -> None:
            value = evaluate(machine, frame)
            if keyword == "Stop":
                raise SystemExit(value if isinstance(value, int | None) else to_text(value))
            raise (
                value if isinstance(value, BaseException) else TypeError("exceptions must derive from BaseException")
            )

        return throw

    def first_value(self, variable: t.Variable) -> Evaluate | None:
        if not variable.sizes:
            return self.stored(variable.type, variable.value, f"`{variable.name}`") if variable.value else None
        sizes, given = ([self.value(size) for size in variable.sizes], self.value(variable.value or t.Items("List")))
        kind = variable.type
        for _ in sizes:
            kind = item_of(kind)
        blank = BLANKS.get(kind)
        return lambda machine, frame: filled([size(machine, frame) for size in sizes], given(machine, frame), blank)

    def store(self, target: t.Expr) -> Store:
        if not isinstance(target, t.Items):
            locate = self.location(target)

            def put(machine: Machine, frame: Frame, value: Any) -> None:
                holder, key = locate(machine, frame)
                holder[key] = value

            return put
        parts = [self.store(part) for part in target.items]

        def unpack(machine: Machine, frame: Frame, value: Any) -> None:
            if not hasattr(value, "__iter__"):
                raise TypeError(f"cannot unpack non-iterable {type(value).__name__} object")
            items = list(islice(value, len(parts) + 1))
            if len(items) > len(parts):
                raise ValueError(f"too many values to unpack (expected {len(parts)})")
            if len(items) < len(parts):
                raise ValueError(f"not enough values to unpack (expected {len(parts)}, got {len(items)})")
            for part, item in zip(parts, items, strict=True):
                part(machine, frame, item)

        return unpack

    def error_kinds(self, kinds: tuple[t.Expr, ...]) -> tuple[type[BaseException], ...]:
        known = [name for name, kind in self.definitions.kinds.items() if issubclass(kind, BaseException)]
        for kind in kinds:
            if isinstance(kind, t.Foreign):
                raise refusal(kind.text, self.at)
            if (name := wording.expression(kind)) not in known:
                raise self.error(f"`{name}` is not a kind of error{did_you_mean(name, known)}")
        return tuple(self.definitions.kinds[wording.expression(kind)] for kind in kinds) or (Exception, SystemExit)
