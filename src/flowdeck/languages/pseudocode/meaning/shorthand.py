"""What a person means by words that Python would take otherwise."""

from typing import Any

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import Place
from flowdeck.algorithm.node import replace
from flowdeck.algorithm.operations import has_effect
from flowdeck.algorithm.walk import map_children, number_of, walk
from flowdeck.languages.language import follows_cpp
from flowdeck.languages.pseudocode.findings import Findings
from flowdeck.languages.pseudocode.meaning.decimals import with_school_arithmetic
from flowdeck.languages.pseudocode.notation import FROM_PYTHON
from flowdeck.languages.pseudocode.wording import COMPARE, STRENGTH, expression


def with_its_notation(translated: t.Program) -> t.Program:
    """A program made from Python says so, if it would otherwise be read back with another meaning."""
    if follows_cpp(translated):
        return translated
    if not _differs_if_typed(translated) and with_school_arithmetic(translated) is translated:
        return translated
    return replace(translated, notes=(*translated.notes, f"notation: {FROM_PYTHON}"))


def _differs_if_typed(program: t.Program) -> bool:
    own = {routine.name.lower() for routine in program.routines}
    nodes = (node for node in walk(program) if type(node) in (t.Call, t.MethodCall, t.Binary))
    return any(_is_round(node, own) or _shared_comparison(node) or _without_brackets(node) for node in nodes)


def spelt_out(program: t.Program, findings: Findings) -> t.Program:
    """`round` takes a half upwards, and `day = 6 OR 7` compares twice."""
    if not _differs_if_typed(program):
        return program
    own = {routine.name.lower() for routine in program.routines}

    def changed(node: Any, at: Place) -> Any:
        at = node.end if isinstance(node, t.DoLoop) else getattr(node, "at", at)
        node = map_children(_without_brackets(node) or node, lambda child: changed(child, at))
        if _is_round(node, own):
            return t.Call("roundHalfUp", node.arguments)
        if comparison := _shared_comparison(node):
            return _compared_again(node, comparison, at, findings)
        return node

    result: t.Program = changed(program, Place("", 0))
    return result


def _is_round(node: t.Node, own: set[str]) -> bool:
    match node:
        case t.Call(name) | t.MethodCall(t.Name("Math" | "math"), name):
            return name.lower() == "round" and "round" not in own
    return False


def _without_brackets(node: t.Node) -> t.Binary | None:
    """`day = 6 OR 7`, for `day = (6 OR 7)`."""
    match node:
        case t.Binary("==" | "!=", _, t.Binary("AND" | "OR", first, t.Literal(last)) as choices) if (
            type(last) is not bool
        ):
            if isinstance(getattr(first, "right", first), t.Literal):
                shorter = replace(node, right=first)
                return replace(choices, left=_without_brackets(shorter) or shorter)
    return None


def _shared_comparison(node: t.Node) -> t.Binary | None:
    """The comparison before an AND or OR that has only a number or a text after it."""
    if not (isinstance(node, t.Binary) and node.operator in ("AND", "OR")):
        return None
    if number_of(node.right) is None and not (isinstance(node.right, t.Literal) and isinstance(node.right.value, str)):
        return None
    last = node.left
    while isinstance(last, t.Binary) and last.operator in ("AND", "OR"):
        last = last.right
    last = last.operand if isinstance(last, t.Unary) else last
    return last if isinstance(last, t.Binary) and STRENGTH[last.operator] == COMPARE else None


def _compared_again(node: t.Binary, first: t.Binary, at: Place, findings: Findings) -> t.Expr:
    second = replace(first, right=node.right)
    is_plain = (first.operator, node.operator) in (("==", "OR"), ("!=", "AND"))
    is_alone = node.left is first or getattr(node.left, "operator", "") == node.operator
    is_denied = any(isinstance(part, t.Unary) and part.operand is first for part in walk(node.left))
    if not (is_plain and is_alone) or is_denied or has_effect(first.left) or isinstance(first.left, t.Literal):
        joining = {"==": "OR", "!=": "AND"}.get(first.operator, node.operator)
        meant = expression(t.Binary(joining, first, second))
        message = f"`{expression(node.right)}` could be compared as in `{meant}`, or with nothing"
        findings.ambiguous(message, at, "Write each comparison in full.")
    return replace(node, right=second)
