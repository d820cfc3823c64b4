"""A run works from left to right, but C++ may take operands and arguments in any order."""

from collections.abc import Sequence

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.types import STRING
from flowdeck.algorithm.walk import walk
from flowdeck.languages.cpp.writing.context import Context
from flowdeck.languages.cpp.writing.inference import TypedScope
from flowdeck.languages.cpp.writing.sharing import is_shared
from flowdeck.semantics.effects import Effects
from flowdeck.semantics.resolver import Symbol

TO_NUMBERS = ("toInteger", "toReal", "toNumber", "stringToInteger", "stringToReal")


def must_come_first(context: Context, scope: TypedScope, operands: Sequence[t.Expr]) -> list[bool]:
    """For each operand, whether it must be worked out before some later one."""
    if len(operands) < 2 or not scope.has_effect(*operands):
        return [False] * len(operands)
    effects = [context.effects_of(scope, own) for own in operands]
    mutates = [
        context.sharing.is_mutating(scope, own, effect.mentioned) for own, effect in zip(operands, effects, strict=True)
    ]

    def disturbs(one: int, other: int) -> bool:
        is_fixed = not (effects[other].mentioned or scope.has_effect(operands[other]))
        if is_fixed or not scope.has_effect(operands[one]):
            return False
        could_fail = bool(context.typed.tries) and not isinstance(operands[other], t.Name)
        if effects[one].is_observable and (effects[other].is_observable or could_fail):
            return True
        looks_inside = effects[other].calls or any(
            isinstance(node, t.Expr) and (is_shared(scope.type_of(node)) or _is_reference(scope, node))
            for node in walk(operands[other])
        )
        return bool(mutates[one] and looks_inside) or _overlap(scope, effects[one], effects[other])

    positions = range(len(operands))
    return [any(disturbs(one, later) or disturbs(later, one) for later in positions[one + 1 :]) for one in positions]


def may_stop(scope: TypedScope, operand: t.Expr) -> bool:
    """It makes a number of a text. Of two bad texts, C++ might complain of either."""
    texts = (scope.arguments_of(node, *TO_NUMBERS)[:1] for node in walk(operand) if isinstance(node, t.Call))
    return any(own and scope.type_of(own[0]) == STRING for own in texts)


def _is_reference(scope: TypedScope, node: t.Expr) -> bool:
    return isinstance(node, t.Name) and (scope.is_reference(node.name) or node.name in scope.fields)


def _overlap(scope: TypedScope, writer: Effects, reader: Effects) -> bool:
    """A Ref parameter may be another name for any variable that is not the routine's own."""

    def is_reference(symbol: Symbol) -> bool:
        return symbol.is_local and scope.is_reference(symbol.name)

    written = {own for own in writer.stored if is_reference(own) or not own.is_local}
    read = {own for own in reader.mentioned if is_reference(own) or not own.is_local}
    has_alias = any(map(is_reference, writer.stored | reader.mentioned))
    return bool(
        writer.stored & reader.mentioned
        or (has_alias and written and (read or reader.calls or _has_parameter(scope, reader)))
    )


def _has_parameter(scope: TypedScope, effects: Effects) -> bool:
    return any(own.name in scope.parameters and is_shared(scope.type_of(t.Name(own.name))) for own in effects.mentioned)
