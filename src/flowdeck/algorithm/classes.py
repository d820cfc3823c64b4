"""Looks members up through a program's inheritance."""

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.types import Type


class Classes:
    def __init__(self, program: t.Program) -> None:
        self.by_name = {owner.name: owner for owner in program.classes}
        self._lineages: dict[str, list[t.Class]] = {}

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
        return [name for name in self.by_name if any(owner.name == kind.name for owner in self.lineage(name))]

    def fields(self, name: str) -> list[t.Variable]:
        """Every field, the inherited ones first."""
        owners = self.lineage(name)[::-1]
        return list({v.name: v for owner in owners for line in owner.fields for v in line.variables}.values())

    def field_home(self, name: str, field: str) -> str:
        """The most general class that declares the field."""
        for owner in self.lineage(name)[::-1]:
            if any(variable.name == field for line in owner.fields for variable in line.variables):
                return owner.name
        return ""

    def method(self, name: str, method: str) -> t.Routine | None:
        return next((m for owner in self.lineage(name) for m in owner.methods if m.name == method), None)

    def constructor(self, name: str) -> t.Routine | None:
        return next((m for owner in self.lineage(name) for m in owner.methods if m.name == owner.name), None)
