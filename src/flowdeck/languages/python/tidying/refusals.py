"""Shows as written whatever the draft would not do as Python does, now that the values are known."""

import ast
import io
from typing import Any

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.arguments import filled, mismatch
from flowdeck.algorithm.errors import Place
from flowdeck.algorithm.operations import OPERATIONS
from flowdeck.algorithm.types import ANY, FILE_TYPES, NOTHING, STRING
from flowdeck.algorithm.value_types import PLAIN_TYPES
from flowdeck.algorithm.walk import map_children
from flowdeck.languages.python.analysis.facts import BodyFacts
from flowdeck.languages.python.analysis.slots import KEY, Collection, Values, collections_in, kind_of
from flowdeck.languages.python.draft import Getter, Setter
from flowdeck.languages.python.library import in_positions

PYTHON_TYPES = PLAIN_TYPES | {"Error": OSError, "Sequence": range, "some type": type}
PYTHON_TYPES |= dict.fromkeys(FILE_TYPES, io.TextIOWrapper)
ONE_OF_A_KIND = ("List", "Set", "Dictionary", "Boolean", NOTHING.name, "a class", "some type", "Error", *FILE_TYPES)


def refuse_unfaithful(body: t.Block, here: BodyFacts) -> t.Block:
    return tuple(map(_Refusals(here).visit, body))


class _Refusals:
    """Each check gives its reason, or nothing."""

    def __init__(self, here: BodyFacts) -> None:
        self.here = here
        self.flow = here.whole
        self.classes = here.whole.classes
        self.draft = here.facts.draft
        self.at = Place("", 0)
        self.stored: set[int] = set()  # the ids of the fields that are stored into

    def visit(self, node: Any) -> Any:
        if type(node) is t.Literal and id(node) not in self.draft.assumptions:
            return node
        if isinstance(node, t.Statement):
            self.at = node.at
            if isinstance(node, t.Catch):
                return self._catch(node)
            if isinstance(node, t.Set):
                self.stored.update(map(id, getattr(node.target, "items", [node.target])))
        elif (origin := self.draft.origins.get(id(node))) and (reason := self._reason(node, origin.node)):
            return t.Foreign(origin.source.as_written(origin.node), reason)
        return map_children(node, self.visit)

    def _catch(self, node: t.Catch) -> t.Catch:
        kinds = []
        for kind in node.kinds:
            is_error = not isinstance(kind, t.Name) or self.flow.error_root(kind.name)
            kinds.append(kind if is_error else t.Foreign(getattr(kind, "name", ""), "it is not a kind of error"))
        return t.Catch(node.at, tuple(kinds), node.target, tuple(map(self.visit, node.body)))

    def _reason(self, node: t.Expr, written: ast.expr) -> str:
        assumption = self.draft.assumptions.get(id(node))
        if assumption and not self.here.kinds(node) <= set(assumption.type_names):
            return assumption.reason
        match node:
            case t.Name():
                return self._variable(node, written)
            case Getter() | Setter():
                return self._property(node, written)
            case t.Binary():
                return self._percent_format(node)
            case t.Field():
                return self._field(node, written)
            case t.MethodCall():
                return self._method_call(node, written) or self._arguments(node)
            case t.New():
                return self._new(node) or self._arguments(node)
            case t.Call(name) if name not in OPERATIONS:
                return self._arguments(node)
            case (t.Call() as call) | t.Unary("NOT", t.Call() as call):
                return self._operation(call) or self._hashing(node)
        return self._hashing(node) if isinstance(node, t.Items) else ""

    def _variable(self, node: t.Name, written: ast.expr) -> str:
        is_renamed = node.name != getattr(written, "id", node.name)
        if is_renamed and self.draft.may_be_unset(node) and self.here.guards.may_show(self.at, UnboundLocalError):
            return "if it has no value, the error that is shown would name it differently"
        return ""

    def _operation(self, node: t.Call) -> str:
        here, arguments = self.here, node.arguments
        if node.name == "isSame" and not any(map(self._has_identity, arguments)):
            return "whether two equal numbers or texts are one object is Python's own business"
        if node.name == "numbers" and any(here.is_surely(bound, "Real") for bound in arguments):
            return "range takes only whole numbers"
        if node.name == "append" and here.is_surely(arguments[0], "String"):
            return "a text has no append"
        if node.name == "sum" and not arguments[1:] and self._holds_only_texts(arguments[0]):
            return "sum adds numbers, and these are texts"
        if node.name == "typeOf" and self.draft.imported_classes & here.kinds(arguments[0]):
            return "Python shows which file a class is from"
        return ""

    def _holds_only_texts(self, node: t.Expr) -> bool:
        """Of a list that we made for a generator, which Python would not have finished."""
        items = self.here.flow.shapes(node).item(self.here.values(node))
        return isinstance(node, t.Temporary) and items == {STRING}

    def _percent_format(self, node: t.Binary) -> str:
        """For some templates CPython makes each value a text before it works out the next."""
        values = getattr(node.right, "items", ()) if node.operator == "MOD" and isinstance(node.left, t.Literal) else ()
        can_change = not all(self.here.is_surely(value, "String", "Integer", "Real") for value in values[:-1])
        is_changed = can_change and not self.here.effect(*values).is_quiet
        return "a value could change while the text is made" if is_changed else ""

    def _has_identity(self, node: t.Expr) -> bool:
        return self.here.kinds(node) <= {*ONE_OF_A_KIND, *self.classes.by_name}

    def _hashing(self, node: t.Expr) -> str:
        made = [whole for whole in collections_in(self.here.values(node)) if whole.made_by[0] == id(node)]
        for whole in made if self.classes.by_name else ():
            for owner in self.flow.objects_in(self.flow.held_by(self._hashed_by(whole))):
                if self.classes.is_record(owner) and owner not in self.draft.frozen_records:
                    return "only a frozen dataclass can be in a set, or be a key"
        return ""

    def _hashed_by(self, whole: Collection) -> Values:
        return self.flow.slots.parts(whole) if whole.kind == "Set" else self.flow.slots.read((whole, KEY))

    # Members

    def _owners(self, base: t.Expr) -> tuple[list[str], list[str]]:
        """The classes that the base could be an object of, and those that it could be."""
        values = self.here.values(base)
        return self.flow.objects_in(values), self.flow.classes_in(values)

    def _pythons_own(self, base: t.Expr, written: ast.expr) -> str:
        """Whether it could be an attribute of one of Python's own types, which pseudocode lacks."""
        name = getattr(getattr(written, "func", written), "attr", "")
        kinds = [PYTHON_TYPES.get(kind_of(value)) for value in self.flow.plain_in(self.here.values(base))]
        kinds += [self.flow.error_root(o) for o in self._owners(base)[0] if not self._has_member(o, name)]
        return f"`{name}` could be one of Python's own" if any(kind and hasattr(kind, name) for kind in kinds) else ""

    def _has_member(self, owner: str, name: str) -> bool:
        return self._has_field(owner, name) or self.classes.method(owner, name) is not None

    def _has_field(self, owner: str, name: str) -> bool:
        if self.classes.has_field(owner, name) or self.classes.static_homes(owner, name):
            return True
        return any(f.name == name and self.classes.extends(owner, f.owner) for f in self.flow.stored_fields)

    def _field(self, node: t.Field | Getter | Setter, written: ast.expr) -> str:
        objects, classes = self._owners(node.base)
        name = getattr(node, "field", node.name)
        if any(self.classes.method(owner, name) for owner in (*objects, *classes)):
            return f"`{name}` is also the name of a method"
        if any(self._has_first_value(owner, name) for owner in classes):
            return f"the class's own `{name}` is kept only as a first value for its objects"
        if id(node) in self.stored or isinstance(node, Setter):
            return self._record_change(objects, name) or self._pythons_own(node.base, written)
        if not any(self._has_field(owner, name) for owner in self.classes.by_name):
            return f"nothing is ever stored in `{name}`"
        return self._pythons_own(node.base, written)

    def _has_first_value(self, owner: str, name: str) -> bool:
        return any(field.name == name and field.value for field in self.classes.fields(owner))

    def _record_change(self, objects: list[str], name: str) -> str:
        for owner in objects:
            if owner in self.draft.frozen_records:
                return "a frozen dataclass cannot be changed"
            if self.classes.is_record(owner) and not self.classes.has_field(owner, name):
                return f"`{name}` is not one of the dataclass's fields"
        return "" if self.classes.by_name else "only an object of the program's own class has fields"

    def _property(self, node: Getter | Setter, written: ast.expr) -> str:
        objects, classes = self._owners(node.base)
        name = node.field if isinstance(node, Setter) else node.name
        with_property = [owner for owner in objects if self.flow.has_property(owner, name)]
        if not with_property:
            return self._field(node, written) if objects or classes else ""
        if classes or with_property != objects:
            return f"`{name}` is a property of some of these objects, and not of others"
        if not all(self.classes.method(owner, node.name) for owner in objects):
            return f"the property `{name}` has no setter"
        if isinstance(node, Setter) and self.draft.frozen_records.intersection(objects):
            return "a frozen dataclass cannot be changed"
        return self._pythons_own(node.base, written)

    def _method_call(self, node: t.MethodCall, written: ast.expr) -> str:
        objects, classes = self._owners(node.base)
        methods = [self.classes.method(owner, node.name) for owner in (*objects, *classes)]
        if any(self._has_field(owner, node.name) for owner in (*objects, *classes)):
            return f"`{node.name}` is also the name of a field, which would hide the method"
        if any(method and method.full_name in self.draft.properties for method in methods):
            return f"`{node.name}` is a property, not a method"
        if any(method and not method.is_static for method in methods[len(objects) :]):
            return f"`{node.name}` needs an object, not the class"
        is_special = getattr(getattr(written, "func", None), "attr", "").endswith("__")
        if (node.base == t.SUPER or is_special) and not (methods and all(methods)):
            return "the class has no such method of its own"
        return self._plain_method(node, written, bool(methods))

    def _plain_method(self, node: t.MethodCall, written: ast.expr, may_be_object: bool) -> str:
        """For a subject that could be a text, a collection or a file."""
        if not node.plain_operation:
            return self._pythons_own(node.base, written)
        plain = self.flow.plain_in(self.here.values(node.base)) - {ANY, NOTHING}
        placed = in_positions(OPERATIONS[node.plain_operation], (node.base, *node.arguments))
        has_names = any(isinstance(argument, t.Named) for argument in node.arguments)
        joins_text = node.plain_operation == "append" and "String" in map(kind_of, plain)
        if plain and (placed is None or (may_be_object and (has_names or joins_text))):
            return f"`{node.name}` could be one of Python's own"
        return ""

    # Calls

    def _new(self, node: t.New) -> str:
        methods = self.classes.methods(node.name).values()
        if abstract := [method.name for method in methods if method.full_name in self.draft.abstract_methods]:
            return f"`{abstract[0]}` is left to its subclasses"
        constructor = self.classes.constructor(node.name)
        if constructor and self.flow.slots.read((constructor.full_name, "")) - {NOTHING}:
            return "__init__ may not return a value"
        if constructor or (self.flow.error_root(node.name) and t.Named not in map(type, node.arguments)):
            return ""
        fields = self.classes.fields(node.name) if self.classes.is_record(node.name) else []
        return mismatch(node.name, fields, node.arguments)

    def _arguments(self, node: t.Calling) -> str:
        callees = self.here.flow.callees(node)
        if node.name == "super" and not callees and self.here.routine:
            takes_any = self.flow.error_root(self.here.routine.owner) and t.Named not in map(type, node.arguments)
            return "" if takes_any or not node.arguments else "the parent's __init__ takes no such arguments"
        for routine in callees:
            if not mismatch(routine.name, routine.parameters, node.arguments) and self._is_given_wrongly(routine, node):
                return f"`{routine.name}` takes an argument only by position, or only by name"
        problems = [mismatch(routine.name, routine.parameters, node.arguments) for routine in callees]
        # A method that fits some of the subjects can run. With the others it fails, though in other words.
        is_certain = all(problems) and not getattr(node, "plain_operation", "")
        return max(problems, default="") if is_certain or self.here.guards.may_show(self.at, TypeError) else ""

    def _is_given_wrongly(self, routine: t.Routine, node: t.Calling) -> bool:
        signature = self.draft.signatures[routine.full_name]
        by_name = {argument.name for argument in node.arguments if isinstance(argument, t.Named)}
        by_position = {parameter.name for parameter, _ in filled(routine.parameters, node.arguments)} - by_name
        return bool(by_name & signature.by_position_only or by_position & signature.by_name_only)
