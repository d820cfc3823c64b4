"""Turns each expression into a function of the running machine, checking its names on the way."""

import operator
from collections.abc import Callable
from typing import Any

from flowdeck.algorithm import tree as t
from flowdeck.algorithm import values
from flowdeck.algorithm.behaviours import as_decimal
from flowdeck.algorithm.errors import FlowdeckError, Place, Undeclared, did_you_mean
from flowdeck.algorithm.types import INTEGER, REAL, STRING, Type
from flowdeck.algorithm.values import UNWEIGHED, Array, checked, to_text, weighed
from flowdeck.algorithm.walk import AS_DECIMAL
from flowdeck.languages.pseudocode.notation import TEXTBOOK
from flowdeck.runner.failures import no_value, refusal, stopping_at_english
from flowdeck.runner.machine import Frame, Machine
from flowdeck.runner.objects import Evaluate, Locate, RunningDefinitions
from flowdeck.semantics.resolver import Scope, Storage
from flowdeck.semantics.type_rules import COMPARISONS

UNARY_OPERATORS: dict[str, Callable[[Any], Any]] = {"NOT": operator.not_, "-": operator.neg, "+": operator.pos}
COLLECTION_MAKERS: dict[str, Callable[[list[Any]], Any]] = {
    "List": lambda made: made,
    "Tuple": lambda made: weighed(tuple(made)) if tuple in map(type, made) else tuple(made),
    "Dictionary": lambda made: dict(zip(made[::2], made[1::2], strict=True)),
}


def _outside(key: Any, first: int, array: Any) -> Exception:
    last = first + len(array) - 1
    return values.plain(IndexError(f"subscript {key} is outside the array, which runs from {first} to {last}"))


class ExpressionCompiler:
    """All but calls, which CallCompiler adds."""

    def __init__(self, definitions: RunningDefinitions, scope: Scope) -> None:
        self.definitions = definitions
        self.scope = scope
        self.at = Place("", 0)  # of the statement in hand

    def error(self, message: str, hint: str = "") -> FlowdeckError:
        return FlowdeckError(message, self.at, hint)

    def _storage(self, name: str) -> Storage:
        if not self.scope.is_declared(name):
            guess = did_you_mean(name, self.scope.visible_names())
            hint = "" if guess else f"Declare it and give it a value first, like: Declare Integer {name} = 0"
            raise Undeclared(name, guess, self.at, hint)
        return self.scope.storage(name)

    def value(self, node: t.Expr) -> Evaluate:
        match node:
            case t.Literal(constant):
                return lambda machine, frame: constant
            case t.Name(name):
                return self._variable(name)
            case t.Binary():
                return self._binary(node)
            case t.Unary(sign, operand):
                apply, inner = UNARY_OPERATORS[sign], self.value(operand)
                return lambda machine, frame: apply(inner(machine, frame))
            case t.Index():
                return self._element(node)
            case t.Field(base, name):
                self._require_field(name)
                return self._field(self.value(base), name)
            case t.Items(kind, items):
                make, parts = COLLECTION_MAKERS[kind], [self.value(item) for item in items]
                return lambda machine, frame: make([part(machine, frame) for part in parts])
        return self._not_code(node)

    def _not_code(self, node: t.Expr) -> Evaluate:
        if isinstance(node, t.EnglishTest):
            return stopping_at_english(node.text)
        if isinstance(node, t.Foreign):
            raise refusal(node, self.at)
        raise self.error(f"`{TEXTBOOK.expression(node)}` can only be an argument of your own module or function")

    def stored(self, kind: Type, node: t.Expr, what: str) -> Evaluate:
        """The value as a variable of that type takes it: an Integer drops a Real's fraction."""
        evaluate = self.value(node)
        given = self.scope.type_of(node) if kind in (INTEGER, REAL, STRING) else kind
        if STRING in (kind, given) and {kind, given} & {INTEGER, REAL}:
            hint = f"Convert it with {'toString' if kind == STRING else 'stringTo' + kind.name}(…)."
            raise self.error(f"{what} is of type {kind.name}, but the value is of type {given.name}", hint)
        if (kind, given) == (INTEGER, REAL):
            return lambda machine, frame: int(evaluate(machine, frame))
        return evaluate

    def _variable(self, name: str) -> Evaluate:
        storage = self._storage(name)
        if storage in (Storage.FIELD, Storage.STATIC_FIELD):
            return self._field(self._owner(storage), name)
        if storage is Storage.CLASS:
            kind = self.definitions.kinds[name]
            return lambda machine, frame: kind
        is_local, is_global = storage is Storage.LOCAL and not self.scope.is_reference(name), storage is Storage.GLOBAL

        def read(machine: Machine, frame: Frame) -> Any:
            try:
                if is_local:
                    return frame[name]
                return machine.globals[name] if is_global else frame[name].holder[frame[name].key]
            except KeyError:
                raise no_value(name, not is_global) from None

        return read

    def _owner(self, storage: Storage) -> Evaluate:
        """What a field's bare name belongs to."""
        if storage is Storage.FIELD:
            return lambda machine, frame: frame["this"]
        kind = self.definitions.kinds[self.scope.owner]
        return lambda machine, frame: kind

    def _element(self, node: t.Index) -> Evaluate:
        locate = self.location(node)

        def read(machine: Machine, frame: Frame) -> Any:
            holder, key = locate(machine, frame)
            return holder[key]

        return read

    def _field(self, owner: Evaluate, name: str) -> Evaluate:
        read_field = self.definitions.read_field
        return lambda machine, frame: read_field(machine, owner(machine, frame), name)

    def _require_field(self, name: str) -> None:
        known = self.scope.resolver.field_names
        if name not in known:
            raise self.error(f"no class or record has a field `{name}`{did_you_mean(name, known)}")

    def _binary(self, node: t.Binary) -> Evaluate:
        inexact = self.scope.arguments_of(node.left, AS_DECIMAL)
        if len(inexact) == 1 and node.operator in COMPARISONS:
            return self._decimal_comparison(node, inexact[0])
        left, right = self.value(node.left), self.value(node.right)
        if node.operator == "AND":
            return lambda machine, frame: left(machine, frame) and right(machine, frame)
        if node.operator == "OR":
            return lambda machine, frame: left(machine, frame) or right(machine, frame)
        if node.operator == "&":
            return lambda machine, frame: checked(to_text(left(machine, frame)) + to_text(right(machine, frame)))
        apply = self.definitions.operators(node)
        if type(node.right) is t.Literal:  # as most are
            constant, apply = node.right.value, UNWEIGHED.get(apply, apply)
            return lambda machine, frame: apply(left(machine, frame), constant)
        return lambda machine, frame: apply(left(machine, frame), right(machine, frame))

    def _decimal_comparison(self, node: t.Binary, inexact: t.Expr) -> Evaluate:
        """The value is most often whole, and then it costs no call."""
        left, right, apply = self.value(inexact), self.value(node.right), self.definitions.operators(node)
        if type(node.right) is t.Literal:
            limit, apply = node.right.value, UNWEIGHED.get(apply, apply)
            return lambda machine, frame: apply(
                as_decimal(own) if type(own := left(machine, frame)) is float else own, limit
            )
        return lambda machine, frame: apply(
            as_decimal(own) if type(own := left(machine, frame)) is float else own, right(machine, frame)
        )

    def location(self, node: t.Expr) -> Locate:
        """Where a variable, element or field is kept: a holder, and a key into it."""
        match node:
            case t.Name(name):
                if self.scope.constant(node) or name == "this":
                    raise self.error(f"`{name}` is a constant, so it cannot be changed")
                return self.variable_location(name)
            case t.Field(base, name):
                self._require_field(name)
                return self._field_location(self._record_to_fill(base), name)
            case t.Index():
                return self._element_location(node)
            case t.Foreign():
                raise refusal(node, self.at)
        raise self.error(f"`{TEXTBOOK.expression(node)}` is not a variable, so nothing can be stored in it")

    def _element_location(self, node: t.Index) -> Locate:
        whole = self._record_to_fill(node.base) if isinstance(node.base, t.Field) else self.value(node.base)
        subscript, lowest = self.value(node.index), node.first and self.value(node.first)

        def locate(machine: Machine, frame: Frame) -> tuple[Any, Any]:
            holder, key = whole(machine, frame), subscript(machine, frame)
            if lowest:  # the array was declared with a lower bound
                start = lowest(machine, frame)
                if not start <= key < start + len(holder):
                    raise _outside(key, start, holder)
                return holder, key - start
            if type(holder) is Array and type(key) is int and not 0 <= key < len(holder):
                raise _outside(key, 0, holder)
            return holder, key

        return locate

    def _record_to_fill(self, node: t.Expr) -> Evaluate:
        """An array of records starts empty, and each is made when one of its fields is first set."""
        if isinstance(node, t.Field) and isinstance(node.base, (t.Index, t.Field)):
            self._require_field(node.name)
            return self._field(self._record_to_fill(node.base), node.name)
        kind = self.scope.type_of(node)
        is_placed = isinstance(node, t.Index) or (isinstance(node, t.Name) and self.scope.is_reference(node.name))
        if not (is_placed and self.scope.classes.is_plain_record(kind.name)):
            return self.value(node)
        locate, make = self.location(node), self.value(t.New(kind.name))
        read = self._variable(node.name) if isinstance(node, t.Name) else None

        def record(machine: Machine, frame: Frame) -> Any:
            holder, key = locate(machine, frame)
            if type(holder) is Array and holder[key] is None:
                holder[key] = make(machine, frame)
            return read(machine, frame) if read else holder[key]

        return record

    def _field_location(self, owner: Evaluate, name: str) -> Locate:
        locate = self.definitions.field_location
        return lambda machine, frame: locate(machine, owner(machine, frame), name)

    def variable_location(self, name: str) -> Locate:
        match storage := self._storage(name):
            case Storage.LOCAL if self.scope.is_reference(name):
                return lambda machine, frame: frame[name]
            case Storage.LOCAL:
                return lambda machine, frame: (frame, name)
            case Storage.GLOBAL:
                return lambda machine, frame: (machine.globals, name)
            case Storage.CLASS:
                raise self.error(f"`{name}` is a class, so nothing can be stored in it")
        return self._field_location(self._owner(storage), name)
