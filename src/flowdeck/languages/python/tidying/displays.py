"""Lists what a Display shows with commas, where the draft joined it into one text."""

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.node import replace
from flowdeck.algorithm.values import TEXT_METHODS
from flowdeck.algorithm.walk import walk
from flowdeck.languages.python.analysis.facts import BodyFacts
from flowdeck.languages.python.drafting.texts import merged_texts, without_conversion


def pieces_of(value: t.Expr) -> list[t.Expr]:
    if isinstance(value, t.Binary) and value.operator == "&":
        return pieces_of(value.left) + pieces_of(value.right)
    return [without_conversion(value)]


def with_commas(node: t.Display, here: BodyFacts) -> t.Display:
    """`Display "a" & x` becomes `Display "a", x`.

    Display works out every item, and then shows each as text, where `&` makes each a text at once and shows none.
    Safe if no later piece can change an earlier one, and making a piece a text can neither fail nor do anything.
    """
    pieces: list[t.Expr] = []
    for item in node.items:
        pieces += pieces_of(item)
    worked_out = [piece for piece in pieces if not isinstance(piece, t.Literal)]
    if len(pieces) > 1 and not all(_shows_harmlessly(piece, here, set()) for piece in worked_out):
        return node
    for position, piece in enumerate(worked_out[1:], 1):
        can_change = any(not here.is_surely(earlier, "String", "Integer", "Real") for earlier in worked_out[:position])
        if can_change and not here.effect(piece).is_quiet:
            return node
    return replace(node, items=merged_texts(pieces))


def _shows_harmlessly(piece: t.Expr, here: BodyFacts, seen: set[str]) -> bool:
    """Only if each toString that it could run just joins texts and fields that surely have values."""
    for method in here.facts.effects.unnamed_callees(here.flow, piece) if here.whole.methods else ():
        if method.name not in TEXT_METHODS.values() or method.full_name in seen:
            continue
        inside = BodyFacts(here.facts, method)
        match [step for step in method.body[1:] if not isinstance(step, t.Comment)]:
            case [t.Leave(_, "Return", t.Expr() as text)] if inside.is_surely(text, "String") and not method.parameters:
                parts = [part for part in pieces_of(text) if not isinstance(part, t.Literal)]
            case _:
                return False
        for part in parts:
            if not _is_always_set(part, inside) or not _shows_harmlessly(part, inside, {*seen, method.full_name}):
                return False
    return True


def _is_always_set(part: t.Expr, here: BodyFacts) -> bool:
    """Whether it is a field of `this` that every object has from the first steps of its constructor."""
    if not isinstance(part, t.Field) or part.base != t.THIS:
        return False
    classes = here.whole.classes
    for owner in here.whole.objects_in(here.values(t.THIS)):
        constructor = classes.constructor(owner)
        first_steps = []
        for step in constructor.body[1:] if constructor else ():
            if not isinstance(step, t.Set | t.Comment) or (isinstance(step, t.Set) and t.THIS in walk(step.value)):
                break
            first_steps.append(getattr(step, "target", None))
        if part not in first_steps and not (classes.by_name[owner].is_record and classes.has_field(owner, part.name)):
            return False
    return True
