"""Looks members up through a program's inheritance."""

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.types import ANY, Type
from flowdeck.algorithm.walk import variables_of


class Classes:
    def __init__(self, program: t.Program) -> None:
        self.by_name = {owner.name: owner for owner in program.classes}
        self._lineages: dict[str, list[t.Class]] = {}
        self._methods: dict[str, dict[str, t.Routine]] = {}

    def lineage(self, name: str) -> list[t.Class]:
        """The class, its parent, and so on up."""
        if name not in self._lineages:
            found: dict[str, t.Class] = {}
            current = name
            while current in self.by_name and current not in found:
                found[current] = self.by_name[current]
                current = found[current].parent
            self._lineages[name] = list(found.values())
        return self._lineages[name]

    def possible(self, kind: Type) -> list[str]:
        """The classes that a value of this type could have."""
        if kind.name not in self.by_name:
            return list(self.by_name)
        return [name for name in self.by_name if self.extends(name, kind.name)]

    def is_record(self, name: str) -> bool:
        return name in self.by_name and self.by_name[name].is_record

    def is_plain_record(self, name: str) -> bool:
        """One with no constructor, which can be made unasked."""
        return self.is_record(name) and not self.constructor(name)

    def extends(self, name: str, ancestor: str) -> bool:
        """Whether the class is the ancestor, or descends from it."""
        return any(owner.name == ancestor for owner in self.lineage(name))

    def fields(self, name: str, is_static: bool = False) -> list[t.Variable]:
        """Every field of its objects, or else of the class itself, the inherited ones first."""
        declared = (field for owner in reversed(self.lineage(name)) for field in own_fields(owner, is_static))
        return list({field.name: field for field in declared}.values())

    def static_homes(self, name: str, field: str) -> list[str]:
        """The classes that declare the static field, the nearest first."""
        return [owner.name for owner in self.lineage(name) if _is_among(field, own_fields(owner, is_static=True))]

    def has_field(self, name: str, field: str) -> bool:
        return _is_among(field, self.fields(name))

    def field_type(self, name: str, field: str) -> Type:
        fields = (*self.fields(name), *self.fields(name, is_static=True))
        return next((own.type for own in fields if own.name == field), ANY)

    def methods(self, name: str) -> dict[str, t.Routine]:
        """The methods that its objects answer to."""
        if name not in self._methods:
            self._methods[name] = {own.name: own for owner in reversed(self.lineage(name)) for own in owner.methods}
        return self._methods[name]

    def method(self, name: str, method: str) -> t.Routine | None:
        return self.methods(name).get(method)

    def constructor(self, name: str) -> t.Routine | None:
        return next((own for owner in self.lineage(name) for own in owner.methods if own.name == owner.name), None)


def own_fields(owner: t.Class, is_static: bool = False) -> list[t.Variable]:
    return variables_of(line for line in owner.fields if line.is_static == is_static)


def _is_among(name: str, fields: list[t.Variable]) -> bool:
    return any(field.name == name for field in fields)
