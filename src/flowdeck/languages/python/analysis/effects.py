"""Tells the effect analysis which collections and methods a draft's values could be."""

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.values import SPECIAL_METHODS
from flowdeck.algorithm.walk import array_of
from flowdeck.languages.python.analysis.slots import collections_in
from flowdeck.languages.python.analysis.value_flow import ValueFlow
from flowdeck.semantics.effects import EffectAnalysis, Effects, Mutation
from flowdeck.semantics.resolver import Scope, Symbol


class DraftEffects(EffectAnalysis):
    def __init__(self, flow: ValueFlow) -> None:
        self.flow = flow
        self._specials = [r for r in flow.program.routines if r.owner and r.name in SPECIAL_METHODS.values()]
        super().__init__(flow)

    def holder(self, scope: Scope, place: t.Expr) -> Symbol | None:
        """In Python a record is shared, like any other object."""
        return scope.symbol_at(array_of(place))

    def unnamed_callees(self, scope: Scope, node: t.Expr) -> list[t.Routine]:
        if not self._specials:
            return []
        owners = self.flow.objects_in(self.flow.held_by(self.flow.of(scope.routine).values(node)))
        return [own for own in self._specials if any(scope.classes.extends(owner, own.owner) for owner in owners)]

    def note_mutation(self, effects: Effects, scope: Scope, mutation: Mutation) -> None:
        """A collection is known by the expression that made it. Only a list counts as an array."""
        wholes = collections_in(self.flow.of(scope.routine).values(mutation.whole))
        effects.changed.update(wholes)
        for whole in wholes:
            if mutation.resizes or (mutation.element and whole.kind == "Dictionary"):  # by a new key
                effects.resized.add(whole)
            if whole.kind == "List":
                effects.mutated.update(filter(None, [self.holder(scope, mutation.whole)]))
