"""What each one-line statement does. A line of pseudocode and a chart's symbol share this."""

import math
import sys
from collections.abc import Callable
from itertools import islice
from operator import setitem
from typing import Any

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import did_you_mean
from flowdeck.algorithm.text_files import opened
from flowdeck.algorithm.types import BLANKS, BOOLEAN, FILE_MODES, INTEGER, REAL, Type, item_of
from flowdeck.algorithm.values import Array, plain, require_room, to_text
from flowdeck.languages.pseudocode.notation import TEXTBOOK
from flowdeck.runner.calls import CallCompiler
from flowdeck.runner.failures import EVERYTHING_CATCHABLE, refusal, stopping_at_english
from flowdeck.runner.machine import Frame, Machine
from flowdeck.runner.objects import NO_RESULT, Evaluate, RunningDefinitions, unshared_reference
from flowdeck.semantics.resolver import Scope, Storage

Store = Callable[[Machine, Frame, Any], None]


def to_boolean(text: str) -> bool:
    if text.strip().lower() not in ("true", "false"):
        raise plain(ValueError(f"{text!r} is neither True nor False"))
    return text.strip().lower() == "true"


READERS: dict[Type, Callable[[str], Any]] = {INTEGER: int, REAL: float, BOOLEAN: to_boolean}


def filled_array(sizes: list[Any], given: list[Any], blank: Any) -> Array:
    """An array of those sizes that starts with the given values, row by row."""
    if any(type(size) is not int or size < 0 for size in sizes):
        raise plain(ValueError("an array's size must be a whole number, 0 or more"))
    require_room(math.prod(max(1, size) for size in sizes))
    rows = given
    if len(sizes) > 1 and not (given and isinstance(given[0], list)):
        width = max(1, math.prod(sizes[1:]))
        rows = [given[start : start + width] for start in range(0, len(given), width)]
    if len(rows) > sizes[0]:
        raise plain(ValueError(f"an array of size {sizes[0]} is given too many values"))
    if len(sizes) == 1:
        return Array(rows + [blank] * (sizes[0] - len(rows)))
    return Array(filled_array(sizes[1:], rows[row] if row < len(rows) else [], blank) for row in range(sizes[0]))


def unpacked(value: Any, count: int) -> list[Any]:
    """The value's items, if there are so many. The errors are worded as this version of Python words them."""
    if not hasattr(value, "__iter__"):
        raise TypeError(f"cannot unpack non-iterable {type(value).__name__} object")
    items = list(islice(value, count + 1))
    if len(items) > count:
        is_counted = sys.version_info >= (3, 14) and isinstance(value, (list, tuple, dict))
        raise ValueError(f"too many values to unpack (expected {count}{f', got {len(value)}' if is_counted else ''})")
    if len(items) < count:
        raise ValueError(f"not enough values to unpack (expected {count}, got {len(items)})")
    return items


class Actions:
    """Turns a statement into a function of the running machine."""

    def __init__(self, definitions: RunningDefinitions, scope: Scope) -> None:
        self.definitions = definitions
        self.scope = scope
        self.expressions = CallCompiler(definitions, scope)

    def action(self, node: t.Statement) -> Evaluate:
        """For a Return, what the function gives is the routine's result."""
        self.expressions.at = node.at
        if isinstance(node, t.INPUT_AND_OUTPUT):
            return self._input_or_output(node)
        match node:
            case t.Set():
                return self._set(node)
            case t.Declare():
                return self._declare(node)
            case t.Perform(_, t.Call() as call):
                return self.expressions.call(call, wants_value=False)
            case t.Perform(_, call):
                return self.expressions.value(call)
            case t.Leave(_, keyword, value):
                return self._result(value) if keyword == "Return" else self._raising(keyword, value)
            case t.With(_, resource):
                raise refusal(resource, node.at)
            case t.EnglishStep(_, text):
                return stopping_at_english(text)
        assert isinstance(node, t.Pass)
        return lambda machine, frame: None

    def _set(self, node: t.Set) -> Evaluate:
        store, what = self.store(node.target), f"`{TEXTBOOK.expression(node.target)}`"
        evaluate = self.expressions.stored(self.scope.declared_type(node.target), node.value, what)
        return lambda machine, frame: store(machine, frame, evaluate(machine, frame))

    def _display(self, node: t.Display) -> Evaluate:
        parts, ending = [self.expressions.value(item) for item in node.items], "\n" if node.ends_line else ""

        def display(machine: Machine, frame: Frame) -> None:
            *earlier, last = [part(machine, frame) for part in parts] or [""]
            for value in earlier:
                machine.write(to_text(value))
            machine.write(to_text(last) + ending)

        return display

    def _declare(self, node: t.Declare) -> Evaluate:
        starts = [(self.expressions.variable_location(v.name), self.first_value(v)) for v in node.variables]

        def declare(machine: Machine, frame: Frame) -> None:
            for locate, first_value in starts:
                holder, key = locate(machine, frame)
                if first_value:
                    holder[key] = first_value(machine, frame)
                else:
                    holder.pop(key, None)

        return declare

    def _input_or_output(self, node: t.Input | t.Display | t.Open | t.Close | t.Read | t.Write) -> Evaluate:
        if isinstance(node, t.Input):
            store = self._store_typed(node.target)
            return lambda machine, frame: store(machine, frame, machine.read())
        if isinstance(node, t.Display):
            return self._display(node)
        if isinstance(node, t.Open):
            return self._open(node)
        file = self.expressions.value(node.file)
        if isinstance(node, t.Close):
            return lambda machine, frame: opened(file(machine, frame), "close").close()
        return self._read(file, node.targets) if isinstance(node, t.Read) else self._write(file, node)

    def _open(self, node: t.Open) -> Evaluate:
        store, name = self.store(node.file), self.expressions.value(node.name)
        mode = node.mode or FILE_MODES.get(self.scope.declared_type(node.file).name)
        if not mode:
            hint = "Declare it as one of those, or end the line with For Reading, For Writing or For Appending."
            file = TEXTBOOK.expression(node.file)
            raise self.expressions.error(f"`{file}` is not an InputFile or an OutputFile", hint)
        return lambda machine, frame: store(machine, frame, machine.disk.open(name(machine, frame), mode))

    def _read(self, file: Evaluate, targets: tuple[t.Expr, ...]) -> Evaluate:
        stores = [self._store_typed(target) for target in targets]

        def read(machine: Machine, frame: Frame) -> None:
            source = opened(file(machine, frame), "readline")
            for store in stores:
                line = source.readline()
                if not line:
                    raise plain(EOFError(f"{source.name} has no more to read; test eof(…) before each Read"))
                store(machine, frame, line.removesuffix("\n"))

        return read

    def _write(self, file: Evaluate, node: t.Write) -> Evaluate:
        parts = [self.expressions.value(item) for item in node.items]

        def write(machine: Machine, frame: Frame) -> None:
            sink = opened(file(machine, frame), "write")
            *earlier, last = [part(machine, frame) for part in parts]
            for value in earlier:
                sink.write(f"{to_text(value)}\n")
            sink.write(f"{to_text(last)}\n" if node.ends_line else last)

        return write

    def _store_typed(self, target: t.Expr) -> Store:
        """Stores a line of text as the target's type."""
        store, convert = self.store(target), READERS.get(self.scope.declared_type(target), str)
        return lambda machine, frame, text: store(machine, frame, convert(text))

    def _result(self, value: t.Expr | None) -> Evaluate:
        routine = self.scope.routine
        if value is None:
            return lambda machine, frame: NO_RESULT
        if not routine or routine.result is None:
            hint = "Make this a Function, with the value's type."
            raise self.expressions.error("only a Function can return a value", hint)
        return self.expressions.stored(routine.result, value, f"the result of `{routine.name}`")

    def _raising(self, keyword: str, node: t.Expr | None) -> Evaluate:
        evaluate = self.expressions.value(node or t.Literal(None))

        def throw(machine: Machine, frame: Frame) -> None:
            value = evaluate(machine, frame)
            if keyword == "Stop":
                raise SystemExit(value if isinstance(value, int | None) else to_text(value))
            if not isinstance(value, BaseException):
                raise TypeError("exceptions must derive from BaseException")
            machine.raised = value
            raise value

        return throw

    def default(self, parameter: t.Variable) -> Evaluate:
        evaluate = self.expressions.value(parameter.value or t.Literal(None))
        if parameter.by_reference:
            return lambda machine, frame: unshared_reference(evaluate(machine, frame))
        return evaluate

    def first_value(self, variable: t.Variable) -> Evaluate | None:
        if not variable.sizes:
            what = f"`{variable.name}`"
            return self.expressions.stored(variable.type, variable.value, what) if variable.value else None
        sizes = self.expressions.value(t.Items("List", variable.sizes))
        given = self.expressions.value(variable.value or t.Items("List"))
        blank = BLANKS.get(item_of(variable.type, len(variable.sizes)))
        return lambda machine, frame: filled_array(sizes(machine, frame), given(machine, frame), blank)

    def store(self, target: t.Expr) -> Store:
        if not isinstance(target, t.Items):
            locate = self.expressions.location(target)
            name = target.name if isinstance(target, t.Name) and not self.scope.is_reference(target.name) else ""
            if name and self.scope.storage(name) is Storage.LOCAL:
                return lambda machine, frame, value: setitem(frame, name, value)
            if name and self.scope.storage(name) is Storage.GLOBAL:
                return lambda machine, frame, value: setitem(machine.globals, name, value)

            def put(machine: Machine, frame: Frame, value: Any) -> None:
                holder, key = locate(machine, frame)
                holder[key] = value

            return put
        parts = [self.store(part) for part in target.items]

        def unpack(machine: Machine, frame: Frame, value: Any) -> None:
            for part, item in zip(parts, unpacked(value, len(parts)), strict=True):
                part(machine, frame, item)

        return unpack

    def error_kinds(self, kinds: tuple[t.Expr, ...]) -> tuple[type[BaseException], ...]:
        known = {name: kind for name, kind in self.definitions.kinds.items() if issubclass(kind, BaseException)}
        for kind in kinds:
            if isinstance(kind, t.Foreign):
                raise refusal(kind, self.expressions.at)
            if (name := TEXTBOOK.expression(kind)) not in known:
                raise self.expressions.error(f"`{name}` is not a kind of error{did_you_mean(name, known)}")
        return tuple(known[TEXTBOOK.expression(kind)] for kind in kinds) or EVERYTHING_CATCHABLE
