"""The program's names as Python has them. Each is kept unless it would mean something else there."""

import builtins
import keyword
import unicodedata
from collections.abc import Callable, Collection

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.values import COMPARING_METHODS, ERROR_KINDS, SPECIAL_METHODS
from flowdeck.semantics.resolver import Resolver

INTERACTIVE = {"copyright", "credits", "exit", "help", "license", "quit"}
KEYWORDS = frozenset({*keyword.kwlist, "self"})
RESERVED = KEYWORDS | (set(dir(builtins)) - INTERACTIVE) | {"_"}
DUNDERS = {name: dunder for dunder, name in SPECIAL_METHODS.items()}


class Names:
    def __init__(self, resolver: Resolver, provided: Collection[str]) -> None:
        """`provided` names the modules and helpers that the program is given."""
        self.resolver = resolver
        self._taken = {node.name for node in resolver.nodes if hasattr(node, "name") and isinstance(node.name, str)}
        self._reserved = RESERVED | set(provided)
        self._given: dict[tuple[str, str], str] = {}
        self._error_fields = {"args"} if any(own.parent in ERROR_KINDS for own in resolver.program.classes) else set()

    def _spelt(self, kind: str, name: str, clashes: Callable[[str], bool]) -> str:
        if (kind, name) not in self._given:
            letters = (own if f"a{own}".isidentifier() else "_" for own in unicodedata.normalize("NFKC", name))
            plain = "".join(letters)
            plain = f"x{plain}" if plain.startswith("__") or not plain.isidentifier() else plain
            self._given[kind, name] = name if plain == name and not clashes(name) else self._unused(plain, "_")
        return self._given[kind, name]

    def _unused(self, stem: str, ending: str) -> str:
        name, number = stem + ending, 1
        while name in self._taken or name in self._reserved:
            number += 1
            name = f"{stem}_{number}"
        self._taken.add(name)
        return name

    def added(self, stem: str) -> str:
        """For a variable that the pseudocode doesn't have."""
        return self._unused(stem, "")

    def variable(self, name: str) -> str:
        definitions = self.resolver.functions, self.resolver.classes.by_name
        return self._spelt("variable", name, lambda own: any(own in known for known in (self._reserved, *definitions)))

    def function(self, name: str) -> str:
        return self._spelt("function", name, lambda own: own in self._reserved or own in self.resolver.classes.by_name)

    def kind(self, name: str) -> str:
        """Of a class, a record or an error."""
        if name not in self.resolver.classes.by_name and name in ERROR_KINDS:
            return ERROR_KINDS[name].__name__
        return self._spelt("class", name, lambda own: own in self._reserved)

    def field(self, name: str) -> str:
        words = KEYWORDS | {"field", "staticmethod"} | self._error_fields
        return self._spelt("field", name, lambda own: own in words or own in self.resolver.methods)

    def method(self, name: str) -> str:
        if dunder := DUNDERS.get(name):
            if all(own.accepts(int(dunder in COMPARING_METHODS)) for own in self.resolver.methods.get(name, ())):
                return dunder
        return self._spelt("method", name, lambda own: own in KEYWORDS or own == "staticmethod")

    def routine(self, routine: t.Routine) -> str:
        if not routine.owner:
            return self.function(routine.name)
        return "__init__" if routine.name == routine.owner else self.method(routine.name)
