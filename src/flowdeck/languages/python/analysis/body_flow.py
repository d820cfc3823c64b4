"""The rules by which values move: one for each kind of statement and expression."""

from collections.abc import Callable
from functools import partial
from typing import Any

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.arguments import filled
from flowdeck.algorithm.node import children
from flowdeck.algorithm.operations import OPERATIONS, Operation
from flowdeck.algorithm.types import ANY, BOOLEAN, FILE, FILE_MODES, INTEGER, NOTHING, REAL, STRING, Type
from flowdeck.algorithm.walk import number_of
from flowdeck.languages.python.analysis.objects import ObjectValues
from flowdeck.languages.python.analysis.slots import (
    DETAILS,
    ERROR,
    NONE,
    RESULT,
    ClassItself,
    FieldSlot,
    Slot,
    Values,
    ValueShapes,
    collections_in,
    only,
)
from flowdeck.languages.python.draft import Getter, Setter
from flowdeck.languages.python.library import in_positions
from flowdeck.semantics.resolver import Scope, Storage
from flowdeck.semantics.type_rules import COMPARISONS, LITERAL_TYPES

SOME_TYPE = Type("some type")  # what typeOf gives for anything but an object
SEARCHES = ("contains", "indexOf", "countOf", "removeItem", "exclude", "include", "lookUp")
ORDERINGS = ("sort", "sorted", "largest", "smallest")


class BodyFlow(Scope):
    """The values of the expressions in one routine, or at the top level."""

    def __init__(self, whole: ObjectValues, routine: t.Routine | None) -> None:
        super().__init__(whole, routine)
        self.whole = whole
        self.slots = whole.slots
        self.locals = set(self.variables if routine else ())
        self._rules: dict[type, Callable[[Any], Values]] = {
            t.Literal: lambda node: only(LITERAL_TYPES[type(node.value)]),
            t.Name: self._variable,
            t.Temporary: self._variable,
            t.Named: lambda node: self.values(node.value),
            t.Unary: self._unary,
            t.Binary: self._binary,
            t.Index: self._element,
            t.Field: lambda node: whole.field(self.values(node.base), node.name),
            t.Items: self._collection,
            t.Call: self._call,
            t.MethodCall: self._method_call,
            Getter: self._property,
            Setter: self._property,
            t.New: self._new,
            t.Foreign: lambda node: only(ANY),
        }

    def storage(self, name: str) -> Storage:
        """A draft reaches its members only through `this`, and declares no temporary."""
        is_local = self.routine and (name in self.locals or name not in self.resolver.globals)
        return Storage.LOCAL if is_local else Storage.GLOBAL

    def callee(self, call: t.Call) -> t.Routine | Operation | None:
        if call.name == "super":
            return super().callee(call)
        return OPERATIONS.get(call.name) or self.resolver.functions.get(call.name)

    def slot(self, name: str) -> Slot:
        """A temporary's name is its own in the whole program, so it is kept with the globals."""
        return (self.name if name in self.locals else "", name)

    def values(self, node: t.Expr) -> Values:
        return self._rules[type(node)](node)

    def shapes(self, node: t.Expr) -> ValueShapes:
        self.whole.makers[id(node)] = node
        return ValueShapes(self.slots, id(node))

    def starts_as(self, slot: Slot, value: t.Expr | None) -> None:
        if value:
            self.slots.add_rule(lambda: self.slots.widen(slot, self.values(value)))

    def add_rules(self) -> None:
        for node in self.statements:
            self.slots.add_rule(partial(self._statement, node))

    def _statement(self, node: t.Node) -> None:
        match node:
            case t.Set(_, target, value):
                self._store(target, self.values(value))
            case t.Input(_, target):
                self._store(target, only(STRING))
            case t.ForEach(_, target, items):
                self._store(target, self.shapes(items).item(self.values(items)))
            case t.Catch(_, kinds, target):
                if target:
                    self._store(target, self.whole.caught_by(kinds))
            case t.Leave(_, "Return", value):
                self.slots.widen((self.name, RESULT), self.values(value) if value else only(NOTHING))
            case t.Select(_, subject, arms):
                for arm in arms:
                    self.whole.compare(self.values(subject), self.shapes(arm.test).item(self.values(arm.test)))
                self.values(subject)
            case _:
                for child in children(node):
                    if isinstance(child, t.Expr):
                        self.values(child)

    def _store(self, target: t.Expr, values: Values) -> None:
        match target:
            case t.Name(name):
                self.slots.widen(self.slot(name), values)
            case t.Field(base, name):
                self.whole.store_field(self.values(base), name, values)
            case t.Index(base, index):
                self.shapes(target).store(self.values(base), self.values(index), values)
            case t.Items(_, parts):
                shapes = self.shapes(target)
                for position, part in enumerate(parts):
                    self._store(part, shapes.at_position(values, position, shapes.item))

    def _variable(self, node: t.Name) -> Values:
        name = node.name
        if name == t.THIS.name:
            return frozenset(map(Type, self.classes.possible(Type(self.owner))))
        if name == t.SUPER.name:
            return only(Type(self.parent_class))
        if name in self.classes.by_name and name not in self.locals:
            return frozenset([ClassItself(name)])
        return self.slots.read(self.slot(name))

    def _unary(self, node: t.Unary) -> Values:
        operand = self.values(node.operand)
        return only(BOOLEAN) if node.operator == "NOT" else self.shapes(node).arithmetic("DIV", only(INTEGER), operand)

    def _binary(self, node: t.Binary) -> Values:
        left, right = self.values(node.left), self.values(node.right)
        if node.operator in COMPARISONS:
            return self.whole.compare(left, right)
        if node.operator in ("AND", "OR"):
            return left | right
        return only(STRING) if node.operator == "&" else self._arithmetic(node, node.operator, left, node.right, right)

    def _arithmetic(self, node: t.Expr, operator: str, left: Values, second: t.Expr, right: Values) -> Values:
        exponent = number_of(second)
        if operator == "^" and exponent is not None and exponent >= 0:
            operator = "DIV"  # which, like such a power, keeps whole numbers whole
        return self.shapes(node).arithmetic(operator, left, right)

    def _element(self, node: t.Index) -> Values:
        whole, shapes, position = self.values(node.base), self.shapes(node), number_of(node.index)
        self.values(node.index)
        return (
            shapes.at_position(whole, position, shapes.element) if isinstance(position, int) else shapes.element(whole)
        )

    def _collection(self, node: t.Items) -> Values:
        parts, shapes = [self.values(item) for item in node.items], self.shapes(node)
        if node.kind == "Dictionary":
            return shapes.mapping(shapes.either(*parts[::2]), shapes.either(*parts[1::2]))
        return shapes.row(*parts) if node.kind == "Tuple" else shapes.made("List", shapes.either(*parts))

    def callees(self, node: t.Node) -> list[t.Routine]:
        """A method's, going by the objects that its subject could be."""
        if not isinstance(node, t.MethodCall):
            return super().callees(node)
        subject = self.values(node.base)
        owners = [*self.whole.objects_in(subject), *self.whole.classes_in(subject)]
        found = [self.classes.method(owner, node.name) for owner in owners]
        return list({routine.full_name: routine for routine in found if routine}.values())

    def _run(self, node: t.Calling) -> Values:
        given = {id(a.value if isinstance(a, t.Named) else a): self.values(a) for a in node.arguments}
        results = NONE
        for routine in self.callees(node):
            for parameter, argument in filled(routine.parameters, node.arguments):
                self.slots.widen((routine.full_name, parameter.name), given[id(argument)])
            results |= self.slots.read((routine.full_name, RESULT))
        return results

    def _call(self, node: t.Call) -> Values:
        if node.name in OPERATIONS:
            return self._operation(node, OPERATIONS[node.name], node.arguments)
        if node.name == "super" and self.routine and self.whole.error_root(self.routine.owner):
            self.slots.widen(DETAILS, NONE.union(*map(self.values, node.arguments)))
        return self._run(node) | (only(NOTHING) if node.name == "super" else NONE)

    def _method_call(self, node: t.MethodCall) -> Values:
        subject, results = self.values(node.base), self._run(node)
        if node.plain_operation and self.whole.plain_in(subject) - {NOTHING}:
            operation = OPERATIONS[node.plain_operation]
            if arguments := in_positions(operation, (node.base, *node.arguments)):
                results |= self._operation(node, operation, arguments)
        return results | (subject & {ANY})

    def _property(self, node: Getter | Setter) -> Values:
        subject, name = self.values(node.base), node.field if isinstance(node, Setter) else node.name
        with_property = [owner for owner in self.whole.objects_in(subject) if self.whole.has_property(owner, name)]
        others = subject.difference(map(Type, with_property))
        if isinstance(node, Setter):
            self.whole.store_field(others, name, self.values(node.arguments[0]))
        return self._run(node) | self.whole.field(others, name)

    def _new(self, node: t.New) -> Values:
        self._run(node)
        owner = self.classes.by_name.get(node.name)
        if self.whole.error_root(node.name):
            self.slots.widen(DETAILS, NONE.union(*map(self.values, node.arguments)))
        elif owner and owner.is_record:
            for field, argument in filled(self.classes.fields(node.name), node.arguments):
                self.slots.widen(FieldSlot(node.name, field.name), self.values(argument))
        return only(Type(node.name) if owner else ERROR)

    def _operation(self, node: t.Expr, operation: Operation, arguments: tuple[t.Expr, ...]) -> Values:
        given, shapes = [self.values(argument) for argument in arguments], self.shapes(node)
        if self.whole.comparers and operation.name.startswith((*SEARCHES, *ORDERINGS)) and given:
            sought = given[1] if operation.name in SEARCHES else shapes.either(*given)
            self.whole.compare(shapes.made("List", shapes.item(given[0]) | sought), sought)
        match operation.name, arguments:
            case "combine", (_, t.Literal(str(operator)), second):
                return self._combined(node, operator, given[0], second, given[2])
            case "openFile", (_, *mode):
                return only(_file_type(mode[0] if mode else t.Literal("r")))
            case "typeOf", _:
                others = only(SOME_TYPE) if given[0].difference(map(Type, self.classes.by_name)) else NONE
                return others.union(map(ClassItself, self.whole.objects_in(given[0])))
            case "detailsOf", _:
                return shapes.made("Tuple", self.slots.read(DETAILS) | {STRING, INTEGER, REAL})
            case "notComparable", _:
                return NONE
        return operation.gives(shapes, given)

    def _combined(self, node: t.Expr, operator: str, old: Values, second: t.Expr, other: Values) -> Values:
        """`+=` and its kin change a list, set or dictionary in place, and make anything else anew."""
        changing = frozenset(whole for whole in collections_in(old) if whole.kind != "Tuple")
        shapes = self.shapes(node)
        if operator != "*":
            shapes.merge(changing, other)
        if operator in OPERATIONS:
            return OPERATIONS[operator].gives(shapes, [old, other])
        return changing | self._arithmetic(node, operator, old - changing, second, other)


def _file_type(mode: t.Expr) -> Type:
    named = {t.Literal(letter): name for name, letter in FILE_MODES.items()}
    return Type(named[mode]) if isinstance(mode, t.Literal) and mode in named else FILE
