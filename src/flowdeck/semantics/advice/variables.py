"""Variables that seem to be misspelt, and arrays that a routine changes without saying so in its heading."""

import re
from collections import Counter
from collections.abc import Iterator

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.algorithm.walk import array_of, assigned_names, targets_of, variables_of, walk
from flowdeck.semantics.effects import mutation_by
from flowdeck.semantics.resolver import Resolver, Scope, Symbol
from flowdeck.semantics.slips import MOST_COMPARED, is_a_slip


def misspelt_targets(resolver: Resolver) -> Iterator[FlowdeckError]:
    """As in `totl = total + mark`: where nothing need be declared, a slip makes a variable that nothing reads."""
    suspects = [found for scope in resolver.scopes for found in _named_like_another(scope)]
    if not suspects:
        return
    reads: Counter[Symbol | None] = Counter()
    for scope in resolver.scopes:
        reads.update(map(scope.symbol_at, walk(*scope.body)))
        steps = (step for step in scope.statements if isinstance(step, t.Set | t.Input))
        reads.subtract(scope.symbol_at(target) for step in steps for target in targets_of(step))
    words = re.findall(r"\w+", " ".join(node.text for node in resolver.nodes if isinstance(node, t.OPAQUE)))
    for scope, step, name, meant in suspects:
        if not reads[scope.symbol(name)] and reads[scope.symbol(meant)] and name not in words:
            yield FlowdeckError(f"`{name}` is set but never used, did you mean `{meant}`?", step.at)


def _named_like_another(scope: Scope) -> Iterator[tuple[Scope, t.Statement, str, str]]:
    """The first step to set each variable that its author never declared, its name, and a like one set before it."""
    declarations = (line for line in scope.statements if not line.at.excerpt or line.at.is_unwritten)
    unset = {variable.name for variable in variables_of(declarations) if not variable.value}
    known = scope.visible_names()[:MOST_COMPARED]
    for step in scope.statements:
        for name in [own.name for own in targets_of(step) if isinstance(own, t.Name) and own.name in unset]:
            unset.discard(name)
            for meant in known if isinstance(step, t.Set | t.Input) else ():
                if (
                    meant not in unset
                    and meant.lower().strip("_") != name.lower().strip("_")
                    and is_a_slip(name, meant)
                ):
                    yield scope, step, name, meant


def arrays_without_ref(scope: Scope) -> Iterator[FlowdeckError]:
    arrays = [name for name, own in scope.parameters.items() if own.type.name == "List" and not own.by_reference]
    places = []
    for node in walk(*scope.body) if arrays else ():
        places += targets_of(node) + scope.passed_by_reference(node)
        places += [mutation.whole] if (mutation := mutation_by(scope, node)) else []
    for name in arrays:
        # One that the routine replaces may be a new array by then.
        if scope.routine and t.Name(name) in map(array_of, places) and name not in assigned_names(scope.body):
            message = f"`{scope.routine.name}` changes the array `{name}`, which is not marked `Ref`"
            hint = f"Put `Ref` before `{name}` in the heading. The caller's array is changed either way."
            yield FlowdeckError(message, scope.routine.at, hint)
