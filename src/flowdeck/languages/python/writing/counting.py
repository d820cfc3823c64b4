"""Decides whether a For does the same as Python's `for … in range`."""

from collections.abc import Iterator

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.types import ANY, INTEGER, REAL, SCALARS, STRING, Type, element_of
from flowdeck.algorithm.walk import array_of, number_of, targets_of, walk
from flowdeck.languages.python.writing.references import ReferenceAnalysis, until_settled
from flowdeck.semantics.effects import Effects
from flowdeck.semantics.flow import ASSIGNED
from flowdeck.semantics.resolver import Scope, Symbol

Holder = Symbol | str | None  # a variable or field, or the name of the function whose result it is
Store = tuple[Holder, Type, t.Expr]  # with the type that a fraction is dropped for, and the value


class RangeAnalysis:
    def __init__(self, references: ReferenceAnalysis) -> None:
        self.references = references
        self.effects = references.effects
        self.resolver = references.resolver
        self._doubtful: set[Holder] = set()  # what is declared an Integer, and yet may be given a fraction
        self._stores_in = {scope: list(self._stores(scope)) for scope in self.resolver.scopes}
        until_settled(self._doubtful, self._note_doubts, self.resolver.scopes)

    def _stores(self, scope: Scope) -> Iterator[Store]:
        for node in walk(*scope.body):
            match node:
                case t.Set(_, target, value) | t.For(_, target, value) | t.ForEach(_, target, value):
                    if isinstance(node, t.ForEach) or isinstance(target, t.Items):
                        value = t.Index(value, t.Name(""))
                    kind = scope.declared_type(target) if not isinstance(node, t.ForEach) else ANY
                    yield from ((scope.symbol_at(array_of(own)), kind, value) for own in targets_of(node))
                case t.Variable(name, kind, t.Expr() as value):
                    yield scope.symbol(name), kind, value
                case t.Leave(_, "Return", t.Expr() as value) if scope.routine and scope.routine.result:
                    yield scope.name, scope.routine.result, value
                case t.Call() | t.MethodCall() | t.New():
                    yield from self._arguments(scope, node)

    def _arguments(self, scope: Scope, call: t.Calling) -> Iterator[Store]:
        for routine, parameter, given in scope.passed(call):
            is_converted = not (parameter.by_reference or routine.owner)
            yield self.resolver.symbol_of(routine, parameter), parameter.type if is_converted else ANY, given
            if parameter.by_reference and parameter.type in (REAL, ANY):
                yield scope.symbol_at(array_of(given)), ANY, t.Literal(0.5)

    def _note_doubts(self, scope: Scope) -> None:
        for symbol, kind, value in self._stores_in[scope]:
            given = scope.type_of(value)
            if (kind, given) == (INTEGER, REAL):
                continue
            while given.name == "List":
                given = element_of(given)
            if given in (REAL, ANY) or given.name == "some number" or self._rests_on_doubt(scope, value):
                self._doubtful.add(symbol)

    def _rests_on_doubt(self, scope: Scope, value: t.Expr) -> bool:
        match value:
            case t.Binary("^", base, exponent):
                return (number_of(exponent) or -1) < 0 or self._rests_on_doubt(scope, base)
            case t.Binary(_, left, right):
                return self._rests_on_doubt(scope, left) or self._rests_on_doubt(scope, right)
            case t.Unary(_, inner) | t.Index(inner):
                return self._rests_on_doubt(scope, inner)
            case t.Name() | t.Field():
                return scope.symbol_at(array_of(value)) in self._doubtful
            case t.Call(name, parts) | t.Items(name, parts):
                operation = scope.operation(value)
                if isinstance(value, t.Call) and not operation:
                    return name in self._doubtful
                is_sure = operation and operation.result == INTEGER
                return not is_sure and any(self._rests_on_doubt(scope, part) for part in parts)
        return False

    def is_whole(self, scope: Scope, value: t.Expr) -> bool:
        return scope.type_of(value) == INTEGER and not self._rests_on_doubt(scope, value)

    def is_a_range(self, scope: Scope, loop: t.For) -> bool:
        is_cut = (scope.type_of(loop.counter), scope.type_of(loop.first)) == (INTEGER, REAL)
        if not scope.whole_number(loop.step) or not (is_cut or self.is_whole(scope, loop.first)):
            return False
        body = self.effects.of(scope, loop.body)
        return self._is_only_counted(scope, loop, body) and self._has_fixed_limit(scope, loop, body)

    def _is_only_counted(self, scope: Scope, loop: t.For, body: Effects) -> bool:
        """Whether nothing else changes the counter, and nothing wants it once the loop is over."""
        name, symbol = loop.counter.name, scope.symbol(loop.counter.name)
        if symbol in body.stored or symbol in self.references.boxed or not scope.is_plain_variable(name):
            return False
        flow = self.references.flow(scope)
        if flow.is_read_after(loop):
            return False
        if symbol.is_local:
            return not scope.is_reference(name)
        if scope.routine and scope.name in body.calls:
            return False
        is_kept_between_calls = scope.routine and flow.origins(name, flow.reads) - {ASSIGNED}
        return not self.effects.is_mentioned_elsewhere(scope, name) and not is_kept_between_calls

    def _has_fixed_limit(self, scope: Scope, loop: t.For, body: Effects) -> bool:
        symbols = scope.symbols_in([loop.last])
        if scope.has_effect(loop.last) or symbols & {*body.stored, scope.symbol(loop.counter.name)}:
            return False
        boxes = {scope.symbol(name) for name in scope.parameters if scope.is_reference(name)} & self.references.boxed
        if symbols & boxes or (boxes & body.stored and not all(symbol.is_local for symbol in symbols)):
            return False
        return not _looks_inside(scope, loop.last, body)


def _looks_inside(scope: Scope, limit: t.Expr, body: Effects) -> bool:
    """Whether the limit depends on a collection's length or items that the body may change."""
    match limit:
        case t.Binary(_, left, right):
            return _looks_inside(scope, left, body) or _looks_inside(scope, right, body)
        case t.Name() | t.Literal() if scope.type_of(limit) in (*SCALARS, ANY):
            return False
        case t.Field(t.Name()) if scope.type_of(limit) in SCALARS:
            return False
        case t.Call(_, (t.Name() | t.Field(t.Name()) as whole,)) if scope.arguments_of(limit, "length"):
            kind = scope.type_of(whole)
            return kind != STRING and (bool(body.resized) or (kind.name != "List" and ANY in body.changed))
        case t.Call(_, (t.Index() as row,)) if scope.arguments_of(limit, "length"):
            return bool(body.resized) or any(kind not in SCALARS or kind == scope.type_of(row) for kind in body.changed)
        case t.Call(_, arguments) if all(scope.type_of(own) in SCALARS for own in arguments):
            return any(_looks_inside(scope, own, body) for own in arguments)
    return bool(body.changed)
