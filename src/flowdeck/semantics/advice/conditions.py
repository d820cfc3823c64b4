"""Conditions that don't ask what they seem to, and loops that can't end once they have begun."""

from collections.abc import Iterator

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import FlowdeckError, Place
from flowdeck.algorithm.node import children
from flowdeck.algorithm.types import INTEGER, REAL, SCALARS, STRING
from flowdeck.algorithm.walk import jumps, names_in, number_of, statements_in, walk
from flowdeck.semantics.advice.logic import fixed_outcome, is_possible
from flowdeck.semantics.effects import EffectAnalysis, Effects
from flowdeck.semantics.flow import has_endless_test
from flowdeck.semantics.resolver import Scope
from flowdeck.semantics.type_rules import COMPARISONS

LONGEST_LADDER = 30  # the work grows with the square of its length


def doubtful_conditions(scope: Scope) -> Iterator[FlowdeckError]:
    for node in scope.statements:
        at = node.end if isinstance(node, t.DoLoop) else node.at
        for part in walk(*(child for child in children(node) if isinstance(child, t.Expr))):
            if isinstance(part, t.Binary):
                yield from _bare_value(part, at) if part.operator in ("AND", "OR") else _mixed_types(part, at, scope)
        match node:
            case t.If(_, arms):
                yield from _settled_arms(arms[:LONGEST_LADDER], scope)
            case t.While(_, test) | t.DoLoop(_, _, test) if names_in(test):  # `While True` is meant
                yield from _settled(test, at, scope)
            case t.Select():
                yield from _cases(node, scope)


def _written_value(node: t.Expr) -> str:
    if isinstance(node, t.Literal) and isinstance(node.value, str):
        return f'"{node.value[:30]}"' if node.value.isprintable() else "this text"
    return "" if number_of(node) is None else str(number_of(node))


def _bare_value(node: t.Binary, at: Place) -> Iterator[FlowdeckError]:
    """`c == "J" OR "Q"`. Without a comparison beside it, as in `name OR "nobody"`, a bare value is a fallback."""
    for bare, other in ((node.right, node.left), (node.left, node.right)):
        while isinstance(other, t.Binary) and other.operator == node.operator:
            other = other.left
        if _written_value(bare) and isinstance(other, t.Binary) and other.operator in COMPARISONS:
            message = f"`{_written_value(bare)}` stands alone beside `{node.operator}`, so it is compared with nothing"
            yield FlowdeckError(message, at, "Give each side a whole comparison of its own.")


def _mixed_types(node: t.Binary, at: Place, scope: Scope) -> Iterator[FlowdeckError]:
    if node.operator not in COMPARISONS:
        return
    kinds = {scope.type_of(node.left), scope.type_of(node.right)}
    if STRING in kinds and kinds & {INTEGER, REAL}:
        outcome = "they are never equal" if node.operator in ("==", "!=") else "a run stops here"
        hint = "Convert the text to a number, or put the number in quotes."
        yield FlowdeckError(f"a text is compared with a number, so {outcome}", at, hint)


def _settled(test: t.Expr, at: Place, scope: Scope) -> list[FlowdeckError]:
    if isinstance(test, t.Literal) or (always := fixed_outcome(scope, test)) is None:  # a literal is set on purpose
        return []
    joins = {node.operator for node in walk(test) if isinstance(node, t.Binary)}
    if always:
        return [FlowdeckError("this condition is always true", at, "Should `OR` be `AND`?" * ("OR" in joins))]
    return [FlowdeckError("this condition is always false", at, "Should `AND` be `OR`?" * ("AND" in joins))]


def _settled_arms(arms: tuple[t.Arm, ...], scope: Scope) -> Iterator[FlowdeckError]:
    earlier: list[t.Expr] = []
    for arm in arms:
        if warnings := _settled(arm.test, arm.at, scope):
            yield from warnings
            continue
        if scope.has_effect(arm.test):
            earlier = []  # it may have changed what they asked about
        elif earlier and not is_possible(scope, [arm.test], earlier):
            message = "this condition is always false here, since an earlier one takes every value that meets it"
            yield FlowdeckError(message, arm.at, "Put the narrower condition first.")
        if not isinstance(arm.test, t.Literal):
            earlier.append(arm.test)


def _cases(node: t.Select, scope: Scope) -> Iterator[FlowdeckError]:
    seen = set()
    for arm in node.arms:
        for value in getattr(arm.test, "items", ()):
            yield from _mixed_types(t.Binary("==", node.subject, value), arm.at, scope)
            if _written_value(value) and value in seen:
                yield FlowdeckError(f"an earlier case takes {_written_value(value)}, so this one never does", arm.at)
            seen.add(value)


# Loops


def stuck_loops(scope: Scope, analysis: EffectAnalysis) -> Iterator[FlowdeckError]:
    for node in scope.statements:
        if isinstance(node, t.For):
            yield from _fractional_step(node, scope)
        elif isinstance(node, (t.While, t.DoLoop)) and not _has_other_way_out(node, scope):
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
