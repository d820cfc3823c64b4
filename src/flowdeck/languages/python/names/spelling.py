"""What pseudocode calls each of Python's names: the same, unless that would mean something else there."""

import ast
from collections.abc import Collection

from flowdeck.algorithm.operations import OPERATIONS
from flowdeck.algorithm.types import FILE_TYPES, TYPE_NAMES
from flowdeck.algorithm.values import ERROR_KINDS, SPECIAL_METHODS
from flowdeck.languages.python.names.members import Members
from flowdeck.languages.python.source import Source
from flowdeck.languages.python.syntax import Definition, Function, all_nodes, is_special, names_bound_by

RESERVED_FOR_CLASSES = {name.lower() for name in (*TYPE_NAMES, *FILE_TYPES, *ERROR_KINDS, "Character", "Static")}


class Spelling:
    def __init__(self, sources: list[Source], members: Members, top_names: set[str], keywords: Collection[str]) -> None:
        self.keywords = keywords
        self.gave_way: dict[str, str] = {}  # from a function's spelling to its name, which is an operation's too
        self._members = members
        self._class_names = {owner.name for owner in members.classes}
        self._outside_classes = top_names | self._class_names
        self._taken = set(members.written)
        self._used_in_classes: set[str] = set()
        self._may_show_attribute_errors = False
        self._globals: set[str] = set()
        self._definitions: dict[ast.AST, str] = {}
        self._locals: dict[str, str] = {}
        self._member_spellings: dict[str, str] = {}
        self._setters: dict[str, str] = {}
        for source in sources:
            for node in source.nodes:
                self._survey(node)
        for name in members.written:
            self._member_spellings[name] = self._spell_member(name)

    def _survey(self, node: ast.AST) -> None:
        self._taken.update([node.id] if isinstance(node, ast.Name) else names_bound_by(node))
        if isinstance(node, ast.ClassDef):
            self._used_in_classes.update(inner.id for inner in all_nodes(node) if isinstance(inner, ast.Name))
        elif isinstance(node, Function) and node.name not in self._members.written.values():
            self._outside_classes.add(node.name)
        elif isinstance(node, ast.ExceptHandler) and node.name and node.type:
            kinds = {inner.id for inner in all_nodes(node.type) if isinstance(inner, ast.Name)}
            self._may_show_attribute_errors |= bool(kinds & {"AttributeError", "Exception"})

    def is_keyword(self, name: str) -> bool:
        return name.lower() in self.keywords

    def fresh(self, name: str) -> str:
        candidate, count = f"{name}_", 1
        while candidate in self._taken:
            count += 1
            candidate = f"{name}_{count}"
        self._taken.add(candidate)
        return candidate

    def of_local(self, name: str) -> str:
        if name not in self._locals:
            self._locals[name] = self.fresh(name) if self.is_keyword(name) or name in self._class_names else name
        return self._locals[name]

    def of_global(self, name: str, reserved: bool = False) -> str:
        # Inside a class a bare name means a member first, so a global used there can't share one's name.
        is_member = name in self._members.stored or name in self._members.methods
        is_hidden = is_member and name in self._used_in_classes
        if reserved or is_hidden or name in self._globals or self.is_keyword(name):
            return self.fresh(name)
        self._globals.add(name)
        return name

    def of_definition(self, node: Definition) -> str:
        if node not in self._definitions:
            is_type = isinstance(node, ast.ClassDef) and node.name.lower() in RESERVED_FOR_CLASSES
            is_reserved = is_type or node.name in OPERATIONS or node.name in SPECIAL_METHODS.values()
            self._definitions[node] = self.of_global(node.name, is_reserved)
            if isinstance(node, Function) and node.name in OPERATIONS and not self.is_keyword(node.name):
                self.gave_way[self._definitions[node]] = node.name
        return self._definitions[node]

    def of_member(self, name: str) -> str:
        return SPECIAL_METHODS.get(name) or self._member_spellings.get(name, name)

    def of_setter(self, name: str) -> str:
        if name not in self._setters:
            wanted = f"set_{self.of_member(name)}"
            self._setters[name] = self.fresh(wanted) if wanted in self._taken else wanted
        return self._setters[name]

    def _spell_member(self, name: str) -> str:
        """`Private` stands in for leading underscores, unless the run could display the name."""
        if name in self._members.methods and (name in self._class_names or name in SPECIAL_METHODS.values()):
            return self.fresh(name)
        written = self._members.written[name]
        plain = written.lstrip("_")
        is_shown = name in self._members.record_fields or self._may_show_attribute_errors
        if plain == name or is_special(name) or is_shown or not plain[:1].isalpha():
            return name
        options = [plain]
        if written != name:  # mangled
            options += [f"_{plain}", f"{name[1 : -len(written)]}_{plain}"]
        return next((option for option in options if self._is_free_for(name, option)), name)

    def _is_free_for(self, name: str, spelling: str) -> bool:
        reserved = spelling in self._outside_classes or spelling in SPECIAL_METHODS.values()
        if reserved or self.is_keyword(spelling) or spelling in self._members.written:
            return False
        rivals = [other for other, spelled in self._member_spellings.items() if spelled == spelling]
        return all(self._are_apart(name, rival) for rival in rivals)

    def _are_apart(self, first: str, second: str) -> bool:
        """Two members can share a name if each is only ever used through `self`, in unrelated classes."""
        users, others = self._members.users[first], self._members.users[second]
        if None in users | others:
            return False
        return not any(self._members.family(owner) & others for owner in users if owner)
