"""Loops that, once begun, can't end."""

from collections.abc import Iterator

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.algorithm.types import INTEGER, SCALARS
from flowdeck.algorithm.walk import jumps, names_in, statements_in, walk
from flowdeck.semantics.effects import EffectAnalysis, Effects
from flowdeck.semantics.flow import has_endless_test
from flowdeck.semantics.resolver import Scope


def stuck_loops(scope: Scope, analysis: EffectAnalysis) -> Iterator[FlowdeckError]:
    for node in scope.statements:
        if isinstance(node, t.For):
            yield from _fractional_step(node, scope)
        elif isinstance(node, t.While | t.DoLoop) and not _has_other_way_out(node, scope):
            yield from _unchanging_test(node, scope, analysis)


def _fractional_step(loop: t.For, scope: Scope) -> Iterator[FlowdeckError]:
    step, name = scope.fixed_value(loop.step), loop.counter.name
    if isinstance(step, float) and not step.is_integer() and scope.type_of(loop.counter) == INTEGER:
        message = f"`{name}` is an Integer, so it loses the fraction of each step of {step}"
        yield FlowdeckError(message, loop.at, f"Declare `{name}` as a Real.")
    elif step == 0:
        yield FlowdeckError(f"a step of 0 never changes `{name}`, so the loop can't end", loop.at)


def _has_other_way_out(loop: t.While | t.DoLoop, scope: Scope) -> bool:
    """By a jump, by something that we can't see into, or by an error that the program expects."""
    if jumps(loop.body, "Exit") or any(isinstance(node, (t.Leave, *t.OPAQUE)) for node in walk(loop)):
        return True
    if scope.calls_routine(*loop.body):
        everything = statements_in(scope.resolver.program.routines)
        if any(isinstance(node, t.Leave) and node.keyword != "Return" for node in everything):
            return True
    tries = scope.resolver.tries
    is_inside = any(inner is loop for inner in statements_in(tries))
    return is_inside or (scope.routine is not None and any(scope.calls_routine(*node.body) for node in tries))


def _unchanging_test(loop: t.While | t.DoLoop, scope: Scope, analysis: EffectAnalysis) -> Iterator[FlowdeckError]:
    at = loop.end if isinstance(loop, t.DoLoop) else loop.at
    if has_endless_test(loop):
        yield FlowdeckError("this loop has no way out", at, "Give it a test that can fail.")
    names = [name for name in names_in(loop.test) if not scope.constant(t.Name(name))]
    if not names or scope.has_effect(loop.test):
        return
    effects = analysis.of(scope, loop.body)
    if not any(_may_change(name, scope, effects) for name in names):
        listed = " or ".join(f"`{name}`" for name in names)
        message = f"nothing in this loop changes {listed}, so once it repeats it never ends"
        yield FlowdeckError(message, at, f"Read or change {listed} inside the loop.")


def _may_change(name: str, scope: Scope, effects: Effects) -> bool:
    variable, symbol = scope.variable(name), scope.symbol(name)
    if variable is None or variable.by_reference or effects.is_opaque or symbol in effects.stored | effects.mutated:
        return True
    # A collection or an object can be changed through any other name for it.
    return variable.type not in SCALARS and bool(effects.changed or effects.mutated or effects.stores_a_field)
