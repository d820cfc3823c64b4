"""Conditions that don't ask what they seem to."""

from collections.abc import Iterator

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import FlowdeckError, Place
from flowdeck.algorithm.node import children
from flowdeck.algorithm.types import INTEGER, REAL, STRING
from flowdeck.algorithm.walk import names_in, number_of, walk
from flowdeck.semantics.advice.logic import is_possible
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
    joins = {node.operator for node in walk(test) if isinstance(node, t.Binary)}
    if isinstance(test, t.Literal):
        return []  # a switch, set on purpose
    if not is_possible(scope, [test], []):
        return [FlowdeckError("this condition is always false", at, "Should `AND` be `OR`?" * ("AND" in joins))]
    if not is_possible(scope, [], [test]):
        return [FlowdeckError("this condition is always true", at, "Should `OR` be `AND`?" * ("OR" in joins))]
    return []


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
