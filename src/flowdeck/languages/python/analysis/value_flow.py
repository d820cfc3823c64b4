"""Works out every value that each variable, field, parameter and result of a draft could have.

The answer may be too wide, since the order of the statements is ignored, but it is never too narrow. So whatever is
said to be surely of one type is of that type in every run.
"""

from itertools import chain

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.classes import own_fields
from flowdeck.algorithm.results import SEQUENCE
from flowdeck.algorithm.types import ANY, FILE, FILE_TYPES, INTEGER, NOTHING, REAL, UNSEEN, Type
from flowdeck.algorithm.walk import called_names, falls_through, walk
from flowdeck.languages.python.analysis.body_flow import BodyFlow
from flowdeck.languages.python.analysis.objects import ObjectValues
from flowdeck.languages.python.analysis.slots import (
    ALL_HAVE_ARRIVED,
    ERROR,
    KEY,
    NONE,
    RESULT,
    Collection,
    FieldSlot,
    Slot,
    Values,
    ValueShapes,
    collections_in,
    kind_of,
    only,
)

DEEPEST = 4  # of a declared type, or a list that holds itself would go on for ever


class ValueFlow(ObjectValues):
    def __init__(self, program: t.Program, properties: set[str]) -> None:
        super().__init__(program, properties)
        self._add_rules()
        self.slots.settle()
        self._fill_unreached()
        self.slots.widen(ALL_HAVE_ARRIVED, only(ANY))
        self.slots.settle()

    def new_scope(self, routine: t.Routine | None) -> BodyFlow:
        return BodyFlow(self, routine)

    def of(self, routine: t.Routine | None) -> BodyFlow:
        scope = self.scope_of(routine)
        assert isinstance(scope, BodyFlow)
        return scope

    def _add_rules(self) -> None:
        outside = self.of(None)
        for owner in self.program.classes:
            for is_static in (False, True):
                for field in own_fields(owner, is_static):
                    heirs = [owner.name] if is_static else self.classes.possible(Type(owner.name))
                    for heir in heirs:
                        outside.starts_as(FieldSlot(heir, field.name, is_static), field.value)
        for routine in self.program.routines:
            for parameter in routine.parameters:
                outside.starts_as((routine.full_name, parameter.name), parameter.value)
            if routine.access != "Abstract" and falls_through(routine.body):
                self.slots.widen((routine.full_name, RESULT), only(NOTHING))
        for scope in self.scopes:
            self.of(scope.routine).add_rules()

    def _fill_unreached(self) -> None:
        """A parameter that no call fills goes by its annotation. Callers go first, since they may then fill others."""
        self._close_fields_in_use()
        called = set(called_names(self.program)) if self.program.routines else set()
        for routine in sorted(self.program.routines, key=lambda routine: routine.name in called):
            for parameter in routine.parameters:
                slot = (routine.full_name, parameter.name)
                if not self.slots.read(slot):
                    annotated = ValueShapes(self.slots, id(parameter)).plain(parameter.type)
                    self.slots.widen(slot, self._field_set_from(parameter, routine) or annotated)
            self.slots.settle()

    def _close_fields_in_use(self) -> None:
        """A method that is never called says nothing about the fields of objects that are made."""
        made = {node.name for node in walk(self.program) if isinstance(node, t.New)} if self.stored_fields else set()
        in_use = {owner.name for owner in chain.from_iterable(map(self.classes.lineage, made))}
        for field in (field for field in self.stored_fields if field.owner in in_use):
            slots: list[Slot] = [field]
            for whole in collections_in(self.slots.within(self.slots.read(field))):
                slots += [(whole, KEY), *self.slots.part_slots(whole)]
            self.slots.closed.update(filter(self.slots.read, slots))

    def _field_set_from(self, parameter: t.Variable, routine: t.Routine) -> Values:
        """The values of the field that a setter puts its parameter in."""
        for node in walk(*routine.body) if routine.owner else ():
            match node:
                case t.Set(_, t.Field(t.THIS, field), t.Name(parameter.name)):
                    return self.field(self.of(routine).values(t.THIS), field)
        return NONE


def declared_type(flow: ValueFlow, values: Values, annotation: Type = UNSEEN, depth: int = DEEPEST) -> Type:
    """The narrowest that holds them all. The annotation speaks only where they don't, or to name a wider class."""
    if not values - {ANY}:
        return _declarable(annotation)
    found = _narrowest(flow, values - {ANY}, annotation, depth)
    return ANY if ANY in values and found != annotation else found


def _declarable(kind: Type) -> Type:
    return ANY if kind == UNSEEN else Type(kind.name, tuple(map(_declarable, kind.parts)))


def _narrowest(flow: ValueFlow, values: Values, annotation: Type, depth: int) -> Type:
    kinds = {kind_of(value) for value in values}
    something = values - {NOTHING}  # an object or a file may be missing, and keep its type
    objects = flow.objects_in(values)
    if objects and len(objects) == len(something):
        return _common_class(flow, objects, annotation)
    if something and kinds - {NOTHING.name} <= set(FILE_TYPES):
        return FILE if len(something) > 1 else Type(min(map(kind_of, something)))
    if ERROR in values and all(map(flow.error_root, kinds - {NOTHING.name})):
        return ERROR
    if kinds <= {INTEGER.name, REAL.name}:
        return REAL if REAL in values else INTEGER
    if len(collections_in(values)) == len(values):
        return _collection_type(flow, collections_in(values), annotation, depth)
    return Type(min(kinds)) if kinds in ({"String"}, {"Boolean"}) else ANY


def _common_class(flow: ValueFlow, names: list[str], annotation: Type) -> Type:
    for candidate in (annotation.name, *(owner.name for owner in flow.classes.lineage(names[0]))):
        if all(flow.classes.extends(name, candidate) for name in names):
            return Type(candidate)
    return ANY


def _collection_type(flow: ValueFlow, wholes: list[Collection], annotation: Type, depth: int) -> Type:
    kinds = {"List" if whole.kind == SEQUENCE else whole.kind for whole in wholes}
    kind = min(kinds)
    if len(kinds) > 1 or depth == 0:
        return ANY
    if kind == "Tuple":
        return Type(kind)
    parts = [NONE.union(*map(flow.slots.parts, wholes))]
    if kind == "Dictionary":
        parts.insert(0, flow.slots.read_all((whole, KEY) for whole in wholes))
    hints = annotation.parts if annotation.name == kind else (UNSEEN,) * len(parts)
    return Type(kind, tuple(declared_type(flow, *pair, depth - 1) for pair in zip(parts, hints, strict=True)))
