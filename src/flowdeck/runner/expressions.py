"""Turns each expression into a function of the running machine, checking its names on the way."""

from collections.abc import Callable
from typing import Any

from flowdeck.algorithm import tree as t
from flowdeck.algorithm import values
from flowdeck.algorithm.errors import FlowdeckError, Place, did_you_mean
from flowdeck.algorithm.types import INTEGER, REAL, STRING, Type
from flowdeck.algorithm.values import Array, Instance, checked, to_text, weighed
from flowdeck.pseudocode import wording
from flowdeck.pseudocode.builtins import BUILTINS, BY_PYTHON, CHANCE, Builtin
from flowdeck.pseudocode.evident import type_of
from flowdeck.runner.machine import Frame, Machine
from flowdeck.runner.objects import Callee, Definitions, Evaluate, Reference, mismatch
from flowdeck.runner.scope import Scope

Locate = Callable[[Machine, Frame], tuple[Any, Any]]


def refusal(text: str, at: Place) -> FlowdeckError:
    hint = "It can still be charted, and run with --as python."
    return FlowdeckError(f"`{text[:70]}` has no pseudocode form, so this cannot be run faithfully", at, hint)


def fields_of(value: Any, name: str) -> dict[str, Any]:
    if not isinstance(value, Instance):
        raise AttributeError(f"'{type(value).__name__}' object has no attribute '{name}'")
    return value.fields


def subscripted(holder: Any, key: Any) -> Any:
    if type(holder) is Array and type(key) is int and not 0 <= key < len(holder):
        raise IndexError(f"subscript {key} is outside the array, which runs from 0 to {len(holder) - 1}")
    return holder


class Expressions:
    def __init__(self, definitions: Definitions, scope: Scope) -> None:
        self.definitions = definitions
        self.scope = scope
        self.classes = scope.outline.classes
        self.at = Place("", 0)

    def error(self, message: str, hint: str = "") -> FlowdeckError:
        return FlowdeckError(message, self.at, hint)

    def value(self, node: t.Expr) -> Evaluate:
        match node:
            case t.Literal(constant):
                return lambda machine, frame: constant
            case t.Name(name):
                return self.variable(name)
            case t.Binary(operator, left, right):
                return self.binary(operator, self.value(left), self.value(right))
            case t.Unary(operator, operand):
                inner = self.value(operand)
                if operator == "NOT":
                    return lambda machine, frame: not inner(machine, frame)
                if operator == "-":
                    return lambda machine, frame: -inner(machine, frame)
                return lambda machine, frame: +inner(machine, frame)
            case t.Index():
                locate = self.location(node)

                def element(machine: Machine, frame: Frame) -> Any:
                    holder, key = locate(machine, frame)
                    return holder[key]

                return element
            case t.Field(base, name):
                self.require_field(name)
                return self.field(self.value(base), name)
            case t.Items(kind, items):
                parts = [self.value(item) for item in items]
                makers: dict[str, Callable[[list[Any]], Any]] = {
                    "List": lambda made: made,
                    "Tuple": lambda made: weighed(tuple(made)) if tuple in map(type, made) else tuple(made),
                    "Dictionary": lambda made: dict(zip(made[::2], made[1::2], strict=True)),
                }
                make = makers[kind]
                return lambda machine, frame: make([part(machine, frame) for part in parts])
            case t.Call():
                return self.call(node, wants_value=True)
            case t.MethodCall():
                return self.method_call(node)
            case t.New():
                return self.new(node)
            case t.Foreign(text):
                raise refusal(text, self.at)
        raise self.error(f"`{wording.expression(node)}` can only be an argument of your own module or function")

    def stored(self, kind: Type, node: t.Expr, what: str) -> Evaluate:
        """The value as a variable of that type takes it: an Integer drops a Real's fraction."""
        evaluate = self.value(node)
        given = type_of(node, self.scope) if kind in (INTEGER, REAL, STRING) else kind
        if STRING in (kind, given) and {kind, given} & {INTEGER, REAL}:
            hint = f"Convert it with {'toString' if kind == STRING else 'stringTo' + kind.name}(…)."
            raise self.error(f"{what} is of type {kind.name}, but the value is of type {given.name}", hint)
        if (kind, given) == (INTEGER, REAL):
            return lambda machine, frame: int(evaluate(machine, frame))
        return evaluate

    def variable(self, name: str) -> Evaluate:
        home = self.scope.home(name, self.at)
        if home == "field":
            return self.field(self.variable("this"), name)

        def read(machine: Machine, frame: Frame) -> Any:
            try:
                if home == "local":
                    return frame[name]
                return machine.globals[name] if home == "global" else frame[name].holder[frame[name].key]
            except KeyError:
                raise NameError(f"`{name}` is used before it has been given a value") from None

        return read

    def require_field(self, name: str) -> None:
        if name not in self.scope.outline.field_names:
            raise self.error(
                f"no class or record has a field `{name}`{did_you_mean(name, self.scope.outline.field_names)}"
            )

    def field(self, base: Evaluate, name: str) -> Evaluate:
        def read(machine: Machine, frame: Frame) -> Any:
            owner = base(machine, frame)
            try:
                return fields_of(owner, name)[name]
            except KeyError:
                raise AttributeError(f"'{type(owner).__name__}' object has no attribute '{name}'") from None

        return read

    def location(self, node: t.Expr) -> Locate:
        """Where a variable, element or field is kept: a holder, and a key into it."""
        match node:
            case t.Name(name):
                if self.scope.is_constant(name) or name == "this":
                    raise self.error(f"`{name}` is a constant, so it cannot be changed")
                return self.variable_location(name)
            case t.Field(base, name):
                self.require_field(name)
                owner = self.value(base)
                return lambda machine, frame: (fields_of(owner(machine, frame), name), name)
            case t.Index(base, index):
                whole, subscript = self.value(base), self.value(index)

                def locate(machine: Machine, frame: Frame) -> tuple[Any, Any]:
                    holder, key = whole(machine, frame), subscript(machine, frame)
                    return subscripted(holder, key), key

                return locate
            case t.Foreign(text):
                raise refusal(text, self.at)
        raise self.error(f"`{wording.expression(node)}` is not a variable, so nothing can be stored in it")

    def variable_location(self, name: str) -> Locate:
        homes: dict[str, Locate] = {
            "local": lambda machine, frame: (frame, name),
            "global": lambda machine, frame: (machine.globals, name),
            "field": lambda machine, frame: (frame["this"].fields, name),
            "reference": lambda machine, frame: frame[name],
        }
        return homes[self.scope.home(name, self.at)]

    def binary(self, operator: str, left: Evaluate, right: Evaluate) -> Evaluate:
        if operator == "AND":
            return lambda machine, frame: left(machine, frame) and right(machine, frame)
        if operator == "OR":
            return lambda machine, frame: left(machine, frame) or right(machine, frame)
        if operator == "&":
            return lambda machine, frame: checked(to_text(left(machine, frame)) + to_text(right(machine, frame)))
        apply = values.OPERATORS[operator]
        return lambda machine, frame: apply(left(machine, frame), right(machine, frame))

    def arguments(self, name: str, parameters: Any, nodes: tuple[t.Expr, ...], typed: bool = True) -> Evaluate:
        """Works the arguments out from left to right, into a new frame."""
        if problem := mismatch(name, parameters, nodes):
            raise self.error(problem)
        by_name = {parameter.name: parameter for parameter in parameters}
        parts = []
        for position, node in enumerate(nodes):
            parameter = by_name[node.name] if isinstance(node, t.Named) else parameters[position]
            node = node.value if isinstance(node, t.Named) else node
            if parameter.by_reference:
                parts.append((parameter.name, self.reference(node)))
            else:
                evaluate = self.stored(parameter.type, node, f"`{parameter.name}`") if typed else self.value(node)
                parts.append((parameter.name, evaluate))
        return lambda machine, frame: {own: evaluate(machine, frame) for own, evaluate in parts}

    def reference(self, node: t.Expr) -> Evaluate:
        locate = self.location(node)
        return lambda machine, frame: Reference(*locate(machine, frame))

    def call(self, node: t.Call, wants_value: bool) -> Evaluate:
        if node.name == "super":
            return self.parent_call(node.name, node.arguments)
        callee = self.scope.callee(node.name, len(node.arguments))
        if callee is None:
            known = [*self.scope.outline.functions, *BUILTINS]
            raise self.error(f"there is no module or function `{node.name}`{did_you_mean(node.name, known)}")
        if isinstance(callee, Builtin):
            return self.builtin(callee, node.arguments)
        if callee.owner:
            return self.method_call(t.MethodCall(t.THIS, node.name, node.arguments))
        if wants_value and callee.result is None:
            raise self.error(f"`{node.name}` is a module, so it gives no value", "Use Call, or make it a Function.")
        target, arguments = (
            self.definitions.callees[node.name],
            self.arguments(node.name, callee.parameters, node.arguments),
        )
        return lambda machine, frame: target.call(machine, arguments(machine, frame))

    def builtin(self, builtin: Builtin, nodes: tuple[t.Expr, ...]) -> Evaluate:
        if not builtin.accepts(len(nodes)):
            usage = f"{builtin.name}({', '.join(builtin.parameters.split())})"
            raise self.error(f"`{builtin.name}` is given {len(nodes)} arguments, which doesn't fit {usage}")
        parts, behaviour = [self.value(node) for node in nodes], builtin.behaviour
        if CHANCE in builtin.effect:
            parts.insert(0, lambda machine, frame: machine.chance)
        return lambda machine, frame: checked(behaviour(*[part(machine, frame) for part in parts]))

    def parent_call(self, name: str, nodes: tuple[t.Expr, ...]) -> Evaluate:
        if not self.scope.owner:
            raise self.error("`super` belongs inside a class")
        parent = self.classes.by_name[self.scope.owner].parent
        routine = self.classes.constructor(parent) if name == "super" else self.classes.method(parent, name)
        if not routine and name != "super":
            raise self.error(f"the parent class has no method `{name}`")
        arguments = self.arguments(name, routine.parameters if routine else (), nodes)
        if not routine:
            return lambda machine, frame: None
        target = self.definitions.callees[routine.full_name]
        return lambda machine, frame: target.call(machine, arguments(machine, frame), frame["this"])

    def method_call(self, node: t.MethodCall) -> Evaluate:
        name, known = node.name, self.scope.outline.method_names
        if node.base == t.SUPER:
            return self.parent_call(name, node.arguments)
        if name not in known:
            raise self.error(f"no class has a method `{name}`{did_you_mean(name, known)}")
        subject = self.value(node.base)
        bound: dict[Callee, Evaluate] = {}
        problem = ""
        for callee in self.definitions.callees.values():
            if callee.routine.name == name and callee.routine.owner:
                parameters = callee.routine.parameters
                problem = mismatch(name, parameters, node.arguments) or problem
                if not mismatch(name, parameters, node.arguments):
                    bound[callee] = self.arguments(name, parameters, node.arguments, typed=False)
        # Translated Python may not show whether the subject is one of its objects or a plain collection.
        builtin = BY_PYTHON.get(f".{name.rstrip('_')}")
        plain = [] if any(isinstance(n, t.Named) for n in node.arguments) else [self.value(n) for n in node.arguments]
        if not bound and not builtin:
            raise self.error(problem)

        def call(machine: Machine, frame: Frame) -> Any:
            this = subject(machine, frame)
            if not isinstance(this, Instance) and builtin and len(plain) == len(node.arguments):
                return checked(builtin.behaviour(this, *[part(machine, frame) for part in plain]))
            target = this.methods.get(name) if isinstance(this, Instance) else None
            if target is None:
                raise AttributeError(f"'{type(this).__name__}' object has no attribute '{name}'")
            if target not in bound:
                raise TypeError(problem)
            return target.call(machine, bound[target](machine, frame), this)

        return call

    def new(self, node: t.New) -> Evaluate:
        name, definitions = node.name, self.definitions
        if name not in definitions.kinds:
            raise self.error(f"there is no class or record `{name}`{did_you_mean(name, self.classes.by_name)}")
        kind = definitions.kinds[name]
        if issubclass(kind, BaseException):
            parts = [self.value(argument) for argument in node.arguments]
            return lambda machine, frame: kind(*[weighed(part(machine, frame)) for part in parts])
        abstract = [own for own, callee in kind.methods.items() if callee.routine.access == "Abstract"]
        if abstract:
            raise self.error(f"`{name}` leaves `{abstract[0]}` to its subclasses, so none can be made")
        constructor, fields = self.classes.constructor(name), self.classes.fields(name)
        fills_fields = kind.is_record and not constructor and bool(node.arguments)
        parameters = constructor.parameters if constructor else fields if fills_fields else ()
        arguments = self.arguments(name, parameters, node.arguments)

        def make(machine: Machine, frame: Frame) -> Any:
            given, made = arguments(machine, frame), kind()
            for field, first_value in definitions.first_values[name]:
                made.fields[field] = first_value(machine, {})
            if constructor:
                definitions.callees[constructor.full_name].call(machine, given, made)
            elif fills_fields:
                made.fields = {field.name: given.get(field.name, made.fields.get(field.name)) for field in fields}
                if any(isinstance(value, Instance | tuple) for value in given.values()):
                    weighed(made)
            return made

        return make
