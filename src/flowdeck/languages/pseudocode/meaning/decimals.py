"""School arithmetic, in which 0.1 + 0.2 equals 0.3.

A Real is a binary fraction, so a result can be a hair off. That matters once it is shown, compared or cut to a whole
number, and there it goes through `asDecimal`. Whatever can only be whole, or is as it was typed, is left alone.
"""

from collections.abc import Iterator
from typing import Any

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.behaviours import DECIMAL_PLACES
from flowdeck.algorithm.node import children, replace
from flowdeck.algorithm.types import BOOLEAN, INTEGER, REAL, STRING, Type, innermost
from flowdeck.algorithm.walk import (
    AS_DECIMAL,
    array_of,
    called_names,
    map_children,
    number_of,
    rewrite,
    targets_of,
    walk,
)
from flowdeck.semantics.resolver import Resolver, Scope, Symbol
from flowdeck.semantics.type_rules import COMPARISONS

# The most that a value may be. An entry of no stated type may have a fraction, though its program shows none.
# Such an entry plus a whole number is SHIFTED: it is mended where it is shown, but is compared as it stands.
WHOLE, ENTRY, SHIFTED, FRACTION, INEXACT = range(5)
EXACT_IN_BINARY = (0.125, 0.25, 0.5, 2, 4, 8)
READ_A_REAL = ("toreal", "stringtoreal")
READ_ANY_NUMBER = ("numberortext", "tonumber")
CUT = "toInteger wholeNumber floor ceil trunc roundHalfUp currencyFormat wholeQuotient wholeRemainder".split()
SOURCES = {*READ_A_REAL, *READ_ANY_NUMBER, "exactquotient", "sqrt", "pow", "sin", "cos", "tan", "log", "log10"}
Holder = Symbol | str | None  # a variable or field, or the name of the routine whose result it is


def with_school_arithmetic(program: t.Program) -> t.Program:
    """The very same program, if that makes no difference to it."""
    shows_fractions = has_sources = False
    for node in walk(program):
        if type(node) is t.Literal:
            shows_fractions |= type(node.value) is float
        elif type(node) is t.Binary:
            has_sources |= node.operator == "/"
        elif type(node) is t.Call:
            has_sources |= node.name.lower() in SOURCES
        elif isinstance(node, t.Variable):
            shows_fractions |= node.type == REAL or REAL in node.type.parts
    if not (shows_fractions or has_sources):
        return program
    resolver = Resolver(program)
    return resolver.rewritten(_Fractions(resolver, FRACTION if shows_fractions else ENTRY).changed)


def as_typed(program: t.Program) -> t.Program:
    """Without what reading it will add again."""

    def plain(node: Any) -> Any:
        is_added = isinstance(node, t.Call) and node.name == AS_DECIMAL and "floor" not in called_names(node)
        return node.arguments[0] if is_added and len(node.arguments) == 1 else node

    return rewrite(program, plain)


def _holder(scope: Scope, target: t.Expr) -> Holder:
    return scope.symbol_at(array_of(target))


def _lists_shown(scope: Scope) -> Iterator[Holder]:
    """Their items are mended as they go in."""
    items = [item for step in scope.statements if type(step) is t.Display for item in step.items]
    for item in items:
        if isinstance(item, t.Binary) and item.operator == "&":
            items += item.left, item.right
        elif type(item) is t.Name and scope.type_of(item).name == "List":
            yield _holder(scope, item)


class _Fractions:
    def __init__(self, resolver: Resolver, of_an_entry: int) -> None:
        self.resolver = resolver
        self.of_an_entry = of_an_entry
        self.held: dict[Holder, int] = {}
        self.shown_whole = {own for scope in resolver.scopes for own in _lists_shown(scope)}
        stores = [(scope, *store) for scope in resolver.scopes for store in self.stores(scope)]
        is_settled = False
        while not is_settled:
            is_settled = True
            for scope, holder, value in stores:
                if (grade := self.grade(scope, value)) > self.held.get(holder, WHOLE):
                    self.held[holder], is_settled = grade, False

    def stores(self, scope: Scope) -> Iterator[tuple[Holder, t.Expr]]:
        for node in walk(*(scope.routine.parameters if scope.routine else ()), *scope.body):
            if type(node) is t.Name or type(node) is t.Literal or type(node) is t.Binary:
                continue
            match node:
                case t.Set(_, _, value) | t.ForEach(_, _, value):
                    yield from ((_holder(scope, target), value) for target in targets_of(node))
                case t.Input() | t.Read():
                    reals = [target for target in targets_of(node) if scope.type_of(target) == REAL]
                    self.held |= dict.fromkeys((_holder(scope, target) for target in reals), FRACTION)
                case t.For(_, counter, first, _, step):
                    yield _holder(scope, counter), t.Binary("+", first, step)
                case t.Variable(name, _, t.Expr() as value):
                    yield scope.symbol(name), value
                case t.Leave(_, "Return", t.Expr() as value):
                    yield scope.name, value
                case t.Call(_, [whole, *_, item]) | t.MethodCall(whole, _, [*_, item]) if not scope.callees(node):
                    if getattr(scope.operation(node), "has_effect", True):  # as `append` has
                        yield _holder(scope, whole), item
            for routine, parameter, given in scope.passed(node):
                yield self.resolver.symbol_of(routine, parameter), given
                if parameter.by_reference or parameter.type.name == "List":
                    yield _holder(scope, given), _Held(self.resolver.symbol_of(routine, parameter))

    def grade(self, scope: Scope, node: t.Node) -> int:
        match node:
            case t.Literal(value):
                return FRACTION if type(value) is float and not value.is_integer() else WHOLE
            case _Held(holder):
                return self.held.get(holder, WHOLE)
            case t.Binary(operator, left, right):
                return self.of_operator(scope, operator, left, right)
            case t.Name() | t.Index() | t.Field() if holder := _holder(scope, node):
                kind = innermost(scope.type_of(node))
                is_a_field = isinstance(array_of(node), t.Field)  # which a New, or its class, may have filled
                grade = max(self.held.get(holder, WHOLE), INEXACT if is_a_field and kind == REAL else WHOLE)
                return WHOLE if kind in (INTEGER, STRING, BOOLEAN) else grade
            case t.Call() | t.MethodCall():
                return self.of_call(scope, node)
        return max((self.grade(scope, child) for child in children(node)), default=WHOLE)

    def of_operator(self, scope: Scope, operator: str, left: t.Expr, right: t.Expr) -> int:
        if operator not in ("+", "-", "*", "/", "^", "MOD"):
            return WHOLE
        lower, higher = sorted((self.grade(scope, left), self.grade(scope, right)))
        if higher == WHOLE:
            return FRACTION if operator == "/" else WHOLE
        if higher <= SHIFTED and (operator == "MOD" or (operator in "+-" and lower == WHOLE)):
            return WHOLE if operator == "MOD" else SHIFTED
        if _is_exact(operator, left, right) and higher != SHIFTED:
            return higher if operator == "*" and lower == WHOLE else max(higher, FRACTION)
        return WHOLE if operator == "+" and STRING in (scope.type_of(left), scope.type_of(right)) else INEXACT

    def of_call(self, scope: Scope, call: t.Call | t.MethodCall) -> int:
        if scope.type_of(call) in (INTEGER, STRING, BOOLEAN):
            return WHOLE
        if callees := scope.callees(call):
            return max(self.held.get(own.full_name, WHOLE) for own in callees)
        name, given = call.name.lower(), max((self.grade(scope, own) for own in children(call)), default=WHOLE)
        if name in READ_ANY_NUMBER:
            return self.of_an_entry
        if name in READ_A_REAL:
            return max(given, FRACTION)
        if name in (AS_DECIMAL.lower(), "roundhalfup"):
            return min(given, FRACTION)
        if name in ("wholequotient", "wholeremainder", "exactquotient") and len(call.arguments) == 2:
            sign = {"wholequotient": "DIV", "wholeremainder": "MOD"}.get(name, "/")
            return self.of_operator(scope, sign, *call.arguments)
        return INEXACT if name in SOURCES or (given and name in ("sum", "product")) else given

    def exact(self, scope: Scope, value: t.Expr, grades: tuple[int, ...] = (INEXACT,)) -> t.Expr:
        is_a_number = scope.type_of(value).name not in ("List", "Tuple", "Dictionary")
        return t.Call(AS_DECIMAL, (value,)) if self.grade(scope, value) in grades and is_a_number else value

    def shown(self, scope: Scope, value: t.Expr) -> t.Expr:
        if isinstance(value, t.Items):
            return map_children(value, lambda item: self.shown(scope, item))
        return self.exact(scope, value, (SHIFTED, INEXACT))

    def stored(self, scope: Scope, kind: Type | None, value: t.Expr) -> t.Expr:
        """An Integer drops the fraction."""
        return self.exact(scope, value) if kind == INTEGER and scope.type_of(value) == REAL else value

    def changed(self, scope: Scope, node: Any) -> Any:
        if type(node) is t.Name or type(node) is t.Literal:
            return node
        return self.where_decided(scope, self.where_shown(scope, node))

    def where_shown(self, scope: Scope, node: Any) -> Any:
        match node:
            case t.Display() | t.Write() | t.Binary("&"):
                return map_children(node, lambda part: self.shown(scope, part))
            case t.Set(_, target, value) if self.shown_whole and _holder(scope, target) in self.shown_whole:
                return _with(node, value=self.shown(scope, value))
            case t.Call(_, [*others, item]) if self.makes_text(scope, node):
                shown = self.shown(scope, item)
                return node if shown is item else replace(node, arguments=(*others, shown))
        return node

    def where_decided(self, scope: Scope, node: Any) -> Any:
        match node:
            case t.Binary("DIV" | "MOD", _, divisor) if self.is_a_decimal(scope, divisor) and not scope.has_effect(
                node
            ):
                times = t.Call("floor", (t.Call(AS_DECIMAL, (replace(node, operator="/"),)),))
                rest = t.Binary("-", node.left, t.Binary("*", divisor, times))
                return times if node.operator == "DIV" else t.Call(AS_DECIMAL, (rest,))
            case t.Binary(operator, left, right) if operator in (*COMPARISONS, "DIV", "MOD"):
                if not (_is_a_tolerance(scope, left) or _is_a_tolerance(scope, right)):
                    return _with(node, left=self.exact(scope, left), right=self.exact(scope, right))
            case t.Select(_, subject):
                return _with(node, subject=self.exact(scope, subject))
            case t.For(_, counter, _, last) if not scope.arguments_of(last, AS_DECIMAL):
                is_inexact = INEXACT in (self.grade(scope, counter), self.grade(scope, last))
                return replace(node, last=t.Call(AS_DECIMAL, (last,))) if is_inexact else node
            case t.Set(_, target, value):
                return _with(node, value=self.stored(scope, scope.declared_type(target), value))
            case t.Variable(_, kind, t.Expr() as value):
                return _with(node, value=self.stored(scope, kind, value))
            case t.Leave(_, "Return", t.Expr() as value) if scope.routine:
                return _with(node, value=self.stored(scope, scope.routine.result, value))
            case t.Call(_, arguments):
                if scope.arguments_of(node, *CUT, "contains"):
                    given = tuple(self.exact(scope, own) for own in arguments)
                else:
                    kinds = {id(value): own.type for _, own, value in scope.passed(node) if not own.by_reference}
                    given = tuple(self.stored(scope, kinds.get(id(own)), own) for own in arguments)
                return node if given == arguments else replace(node, arguments=given)
        return node

    def makes_text(self, scope: Scope, call: t.Call) -> bool:
        """Of its last argument, now or later."""
        added = self.shown_whole and scope.arguments_of(call, "append", "addLast", "insertAt")
        return _holder(scope, added[0]) in self.shown_whole if added else bool(scope.arguments_of(call, "toString"))

    def is_a_decimal(self, scope: Scope, divisor: t.Expr) -> bool:
        """Halves, quarters and eighths are exact in binary too."""
        fixed = scope.fixed_value(divisor)
        return fixed * 8 % 1 != 0 if isinstance(fixed, float) else self.grade(scope, divisor) >= FRACTION


class _Held(t.Expr):
    """What a parameter holds, as its caller sees it."""

    holder: Holder


def _is_exact(operator: str, left: t.Expr, right: t.Expr) -> bool:
    """Halving and doubling lose nothing."""
    sides = {"*": (left, right), "/": (right,), "^": (left,) if number_of(left) == 0.5 else ()}.get(operator, ())
    return any(number_of(side) in EXACT_IN_BINARY for side in sides)


def _is_a_tolerance(scope: Scope, side: t.Expr) -> bool:
    """Such as 0.000000001, whose author has allowed for the error."""
    fixed = scope.fixed_value(side)
    return isinstance(fixed, float) and round(fixed, DECIMAL_PLACES) != fixed


def _with(node: t.Node, **parts: t.Expr) -> t.Node:
    return node if all(getattr(node, name) is part for name, part in parts.items()) else replace(node, **parts)
