"""All that analysis knows, as the tidying passes ask for it."""

from functools import cached_property

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.types import ANY, UNSEEN, Type
from flowdeck.algorithm.walk import names_in
from flowdeck.languages.python.analysis.declared_types import declared_type
from flowdeck.languages.python.analysis.effects import DraftEffects
from flowdeck.languages.python.analysis.guards import Guards
from flowdeck.languages.python.analysis.slots import Values, kind_of
from flowdeck.languages.python.analysis.value_flow import ValueFlow
from flowdeck.languages.python.draft import Draft
from flowdeck.semantics.effects import Effects
from flowdeck.semantics.flow import FlowWalker


class Facts:
    """About the draft as it was given. They still hold of it once tidied, since tidying keeps its meaning."""

    def __init__(self, program: t.Program, draft: Draft, guards: Guards) -> None:
        self.draft = draft
        self.guards = guards
        self.flow = ValueFlow(program, draft.properties)
        mentioned = (set(names_in(*scope.body)) - scope.variables.keys() for scope in self.flow.scopes[1:])
        self.globals_used_by_routines = set[str]().union(*mentioned) & self.flow.globals.keys()

    @cached_property
    def effects(self) -> DraftEffects:
        return DraftEffects(self.flow)


class BodyFacts:
    """The facts as they look from one routine, or from the top level."""

    def __init__(self, facts: Facts, routine: t.Routine | None) -> None:
        self.facts = facts
        self.routine = routine
        self.guards = facts.guards
        self.whole = facts.flow
        self.flow = facts.flow.of(routine)

    def values(self, node: t.Expr) -> Values:
        return self.flow.values(node)

    def kinds(self, node: t.Expr) -> set[str]:
        """The names of the types that it could have in a run."""
        return {kind_of(value) for value in self.values(node)} - {ANY.name}

    def is_surely(self, node: t.Expr, *kinds: str) -> bool:
        values = self.values(node)
        return bool(values) and all(kind_of(value) in kinds for value in values)

    def effect(self, *nodes: t.Node) -> Effects:
        return self.facts.effects.of(self.flow, nodes)

    def declared_type(self, variable: t.Name) -> Type:
        annotated = self.flow.variables.get(variable.name) or self.whole.globals.get(variable.name)
        return declared_type(self.whole, self.values(variable), annotated.type if annotated else UNSEEN)

    def temporary(self, stem: str, values: Values) -> t.Temporary:
        variable = self.facts.draft.temporary(stem)
        self.whole.slots.widen(self.flow.slot(variable.name), values)
        return variable

    def is_wanted_after(self, loop: t.ForEach, flow: FlowWalker) -> bool:
        """Whether anything could read its variable once it is over."""
        return flow.is_read_after(loop) or not (isinstance(loop.target, t.Name) and self.is_private(loop.target))

    def is_private(self, variable: t.Name) -> bool:
        """Whether only this body can see it."""
        if isinstance(variable, t.Temporary) or variable.name in self.flow.locals:
            return True
        return self.routine is None and variable.name not in self.facts.globals_used_by_routines
