"""What the objects among some possible values have: their fields, their properties, and their ways to compare."""

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.types import ANY, BOOLEAN, Type
from flowdeck.algorithm.values import COMPARING_METHODS, ERROR_KINDS
from flowdeck.algorithm.walk import reachable
from flowdeck.languages.python.analysis.slots import (
    ERROR,
    NONE,
    RESULT,
    ClassItself,
    FieldSlot,
    Slots,
    Value,
    Values,
    collections_in,
    only,
)
from flowdeck.semantics.resolver import Resolver


class ObjectValues(Resolver):
    def __init__(self, program: t.Program, properties: set[str]) -> None:
        self.properties = properties
        self.slots = Slots()
        self.stored_fields: set[FieldSlot] = set()
        self.makers: dict[int, t.Expr] = {}  # each expression that may make a collection, by its id
        self.comparers = [r for r in program.routines if r.owner and r.name in COMPARING_METHODS.values()]
        super().__init__(program)

    def objects_in(self, values: Values) -> list[str]:
        """The names of the program's classes that the values could be objects of."""
        return sorted(value.name for value in values if isinstance(value, Type) and value.name in self.classes.by_name)

    def classes_in(self, values: Values) -> list[str]:
        return sorted(value.name for value in values if isinstance(value, ClassItself))

    def plain_in(self, values: Values) -> Values:
        """Those that are neither one of the program's classes nor an object of one."""
        return values.difference(map(Type, self.objects_in(values)), map(ClassItself, self.classes_in(values)))

    def has_property(self, owner: str, name: str) -> bool:
        method = self.classes.method(owner, name)
        return method is not None and method.full_name in self.properties

    def field(self, owners: Values, name: str) -> Values:
        slots = [FieldSlot(owner, name) for owner in self.objects_in(owners)]
        for owner in (*self.objects_in(owners), *self.classes_in(owners)):
            slots += [FieldSlot(ancestor.name, name, True) for ancestor in self.classes.lineage(owner)]
        return self.slots.read_all(slots) | (owners & {ANY})

    def store_field(self, owners: Values, name: str, values: Values) -> None:
        fields = [FieldSlot(owner, name) for owner in self.objects_in(owners)]
        fields += [FieldSlot(owner, name, True) for owner in self.classes_in(owners)]
        for field in fields:
            self.stored_fields.add(field)
            self.slots.widen(field, values)

    def error_root(self, name: str) -> type[BaseException] | None:
        """The one of Python's kinds of error that the class is, or descends from."""
        lineage = self.classes.lineage(name)
        return ERROR_KINDS.get(lineage[-1].parent if lineage else name)

    def caught_by(self, kinds: tuple[t.Expr, ...]) -> Values:
        found: set[Type] = set()
        for name in [getattr(kind, "name", "Error") for kind in kinds] or ["Error"]:
            if name in self.classes.by_name:
                found.update(map(Type, self.classes.possible(Type(name))))
                continue
            found.add(ERROR)
            for own in self.classes.by_name:
                root = self.error_root(own)
                if root and issubclass(root, ERROR_KINDS.get(name, Exception)):
                    found.add(Type(own))
        return frozenset(found)

    def held_by(self, values: Values) -> Values:
        """All that comparing the values could come to compare: what is in their collections and records."""
        return frozenset(reachable(values, self._contents))

    def _contents(self, value: Value) -> Values:
        if not (isinstance(value, Type) and self.classes.is_record(value.name)):
            return self.slots.contents(value)
        return self.slots.read_all(FieldSlot(value.name, field.name) for field in self.classes.fields(value.name))

    def compare(self, left: Values, right: Values) -> Values:
        """Hands each side to the other's comparing methods, and gives what those could return."""
        results = only(BOOLEAN)
        for one, other in ((left, right), (right, left)) if self.comparers else ():
            inner = self.held_by(other).difference(collections_in(self.held_by(other)))
            is_nested = bool(collections_in(one)) or self.held_by(one) != one
            for owner in self.objects_in(self.held_by(one)):
                for method in self.comparers:
                    if self.classes.extends(owner, method.owner) and method.parameters:
                        given = (other if Type(owner) in one else NONE) | (inner if is_nested else NONE)
                        self.slots.widen((method.full_name, method.parameters[0].name), given)
                        results |= self.slots.read((method.full_name, RESULT))
        return results
