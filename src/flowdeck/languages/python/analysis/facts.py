"""All that analysis knows, as the tidying passes ask for it."""

from functools import cached_property

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import Place
from flowdeck.algorithm.types import ANY, UNSEEN, Type
from flowdeck.algorithm.values import ERROR_KINDS, SPECIAL_METHODS
from flowdeck.algorithm.walk import array_of, called_names, names_in, reachable, statements_in, walk
from flowdeck.languages.python.analysis.slots import Values, collections_in, kind_of
from flowdeck.languages.python.analysis.value_flow import ValueFlow, declared_type
from flowdeck.languages.python.draft import ClosingTry, Draft
from flowdeck.semantics.effects import EffectAnalysis, Effects, Mutation
from flowdeck.semantics.flow import FlowWalker
from flowdeck.semantics.resolver import Scope, Symbol


class Guards:
    """Where the program could notice an error. Anywhere else one ends the run, and nothing that it left matters."""

    def __init__(self, program: t.Program) -> None:
        self._shown: set[type[BaseException]] = set()
        inside: list[t.Statement] = []
        for node in statements_in((*program.top, *program.routines)):
            if isinstance(node, t.Try) and not isinstance(node, ClosingTry):
                inside += [*node.body, *node.success, *node.catches] if node.cleanup else node.body
                for catch in node.catches:
                    self._note_what_it_shows(catch)
        inside += _reached(program, inside) if inside else ()
        self._guarded = {node.at for node in statements_in(inside)}

    def _note_what_it_shows(self, catch: t.Catch) -> None:
        if type(catch.target) is t.Name and catch.target in walk(*catch.body):
            names = [getattr(kind, "name", "") for kind in catch.kinds]
            self._shown.update(ERROR_KINDS[name] for name in names if name in ERROR_KINDS)

    def is_guarded(self, at: Place) -> bool:
        """Whether a Catch or a Finally could run after an error there."""
        return at in self._guarded

    def may_show(self, at: Place, kind: type[BaseException]) -> bool:
        """Whether the program could read the message of such an error from there."""
        return at in self._guarded and issubclass(kind, tuple(self._shown))


def _reached(program: t.Program, roots: list[t.Statement]) -> list[t.Routine]:
    """Going by names alone. Constructors and special methods run without being named, so they always count."""
    calls: dict[str, list[str]] = {}
    for routine in program.routines:
        calls.setdefault(routine.name, []).extend(called_names(routine))
    named = [*called_names(*roots), *SPECIAL_METHODS.values(), *(owner.name for owner in program.classes)]
    names = reachable(named, lambda name: calls.get(name, ()))
    return [routine for routine in program.routines if routine.name in names]


class DraftEffects(EffectAnalysis):
    """Tells the effect analysis which collections and methods a draft's values could be."""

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
                effects.mutated.update(self.holders(scope, mutation.whole))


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
