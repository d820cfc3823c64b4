"""Works out every value that each variable, field, parameter and result of a draft could have.

The answer may be too wide, since the order of the statements is ignored, but it is never too narrow. So whatever is
said to be surely of one type is of that type in every run.
"""

from itertools import chain

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.classes import own_fields
from flowdeck.algorithm.types import ANY, NOTHING, Type
from flowdeck.algorithm.walk import called_names, falls_through, walk
from flowdeck.languages.python.analysis.body_flow import BodyFlow
from flowdeck.languages.python.analysis.objects import ObjectValues
from flowdeck.languages.python.analysis.slots import (
    ALL_HAVE_ARRIVED,
    KEY,
    NONE,
    RESULT,
    FieldSlot,
    Slot,
    Values,
    ValueShapes,
    collections_in,
    only,
)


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
        called = set(called_names(self.program))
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
