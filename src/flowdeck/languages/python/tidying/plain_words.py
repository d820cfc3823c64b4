"""Says each expression and simple statement in the plainest words that its types allow."""

import re
from typing import Any

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.behaviours import IN_PLACE
from flowdeck.algorithm.errors import Place
from flowdeck.algorithm.node import replace
from flowdeck.algorithm.results import SEQUENCE
from flowdeck.algorithm.types import COLLECTIONS
from flowdeck.algorithm.values import COMPARING_METHODS, TEXT_METHODS
from flowdeck.algorithm.walk import map_children, negate, rewrite, walk
from flowdeck.languages.python.analysis.facts import BodyFacts
from flowdeck.languages.python.analysis.slots import NONE
from flowdeck.languages.python.drafting.expressions import operation
from flowdeck.languages.python.drafting.steps import NOTHING
from flowdeck.languages.python.drafting.texts import as_text, joined, merged_texts, without_conversion

FROM_TEXT = {"toInteger": "stringToInteger", "toReal": "stringToReal"}
NUMBERS = ("Integer", "Real")
CHANGEABLE = {"List", "Set", "Dictionary", SEQUENCE}
PERCENT_BLANK = r"(%%|%s|%-?[1-9]\d*s|%\d*d|%\d*\.\d+f|%)"


def say_plainly(body: t.Block, here: BodyFacts) -> t.Block:
    return tuple(map(_Wording(here).statement, body))


def _is_joined(text: t.Expr) -> bool:
    return isinstance(text, t.Binary) and text.operator == "&"


def _joined_onto(start: t.Expr, more: t.Expr) -> t.Expr:
    """`line + (" " & item)` is `line & " " & item`."""
    if isinstance(more, t.Binary) and _is_joined(more):
        return replace(more, left=_joined_onto(start, more.left))
    return t.Binary("&", start, more)


class _Wording:
    def __init__(self, here: BodyFacts) -> None:
        self.here = here
        self.at = Place("", 0)

    def statement(self, node: t.Statement) -> t.Statement:
        def inside(child: Any) -> Any:
            self.at = node.end if isinstance(node, t.DoLoop) else node.at
            return self.statement(child) if isinstance(child, t.Statement) else rewrite(child, self.expression)

        worded = map_children(node, inside)
        match worded:
            case t.Arm(_, test) | t.While(_, test) | t.DoLoop(_, _, test) if not isinstance(test, t.Items):
                return replace(worded, test=self.condition(test))
            case t.Display():
                return with_commas(worded, self.here)
            case t.Set(at, target, t.Call("combine", (old, t.Literal("+"), more))) if old == target:
                if self.here.is_surely(target, "List") and self._is_stored_back_unchanged(target, more):
                    return t.Perform(at, t.Call("appendAll", (target, more)))
        return worded

    def _is_stored_back_unchanged(self, target: t.Expr, more: t.Expr) -> bool:
        """`+=` on a list extends it and stores it again. Safe to skip that if it neither fails nor changes anything."""
        effect = self.here.effect(more)
        if isinstance(target, t.Index):
            return effect.is_quiet and self.here.is_surely(target.base, "List", "Dictionary")
        if isinstance(target, t.Field):
            classes = self.here.whole.classes
            return effect.is_quiet and not any(classes.static_homes(owner, target.name) for owner in classes.by_name)
        return isinstance(target, t.Name) and self.here.flow.symbol(target.name) not in effect.stored

    def expression(self, node: Any) -> Any:
        here = self.here
        match node:
            case t.Name() | t.Literal():
                pass
            case t.Call("toInteger" | "toReal" as name, (text, *_)) if here.is_surely(text, "String"):
                return t.Call(FROM_TEXT[name], node.arguments)  # the same operation, by the textbook's name
            case t.Call("combine", (old, t.Literal(str(sign)), other)) if not self._needs_combine(old, sign, other):
                if sign == "+" and _is_joined(other) and here.is_surely(old, "String"):
                    return _joined_onto(old, other)
                return self.expression(operation(sign, old, other))
            case t.Call("append", (subject, _)) if "String" in here.kinds(subject):
                return t.Call("addLast", node.arguments)  # append would join two texts, where Python fails
            case t.Call("isSame", (left, right)) if NOTHING in (left, right) and not self._compares_itself(left, right):
                return t.Binary("==", left, right)
            case t.Binary("*", left, right) if here.is_surely(left, "String", "List"):
                return t.Call("repeat", (left, right))  # the same operation
            case t.Binary("MOD", left, right) if here.is_surely(left, "String"):
                return self._percent_format(left, right) or t.Call("fillInPercents", (left, right))
            case t.Unary("NOT", operand):
                return self._denial(node, operand)
        return node

    def _needs_combine(self, old: t.Expr, operator: str, other: t.Expr) -> bool:
        """`x += y` is `x = x + y` unless x could be changed in place, or an error that names `+=` be shown."""
        if operator not in IN_PLACE:
            return False
        kinds, others = self.here.kinds(old), self.here.kinds(other)
        if CHANGEABLE & kinds and (operator == "*" or not others <= set(NUMBERS)):
            return True
        cannot_fail = kinds | others <= {*NUMBERS, "Boolean"} or (kinds == {"String"} and operator == "+")
        return not cannot_fail and self.here.guards.may_show(self.at, TypeError)

    def _compares_itself(self, *operands: t.Expr) -> bool:
        """Whether `==` could run one of the program's own methods."""
        whole = self.here.whole
        owners = whole.objects_in(NONE.union(*map(self.here.values, operands)))
        return any(whole.classes.methods(owner).keys() & COMPARING_METHODS.values() for owner in owners)

    def _denial(self, node: t.Unary, operand: t.Expr) -> t.Expr:
        """`NOT a == Nothing` is `a != Nothing`, and `NOT NOT isEmpty(a)` is `isEmpty(a)`: each is a Boolean already."""
        if isinstance(operand, t.Binary) and operand.right == NOTHING and not self._compares_itself(operand.left):
            return negate(operand) if operand.operator == "==" else node
        test = self.condition(operand)
        return node if test == operand else negate(test)

    def condition(self, test: t.Expr) -> t.Expr:
        """Spells out Python's habit of testing a number or a collection. Safe where only its truth is used."""
        if isinstance(test, t.Binary) and test.operator in ("AND", "OR"):
            return map_children(test, self.condition)
        if isinstance(test, t.Literal):
            return test  # as in `c == "J" or "Q"`, which is best shown as it was written
        if self.here.is_surely(test, "String", *COLLECTIONS):
            return t.Unary("NOT", t.Call("isEmpty", (test,)))
        return t.Binary("!=", test, t.Literal(0)) if self.here.is_surely(test, *NUMBERS) else test

    def _percent_format(self, template: t.Expr, given: t.Expr) -> t.Expr | None:
        """`"%.2f" % x` is `format(x, ".2f")`. Safe if each value surely suits its blank, and nothing has an effect."""
        is_listed = isinstance(given, t.Items) and given.kind == "Tuple"
        values = list(getattr(given, "items", ())) if is_listed else [given]
        is_plain = is_listed or self.here.is_surely(given, "String", *NUMBERS)
        if not isinstance(template, t.Literal) or not is_plain or not self.here.effect(given).is_quiet:
            return None
        pieces: list[t.Expr] = []
        for position, text in enumerate(re.split(PERCENT_BLANK, str(template.value))):
            if position % 2 == 0 or text == "%%":
                pieces.append(t.Literal(text.replace("%%", "%")))
            elif values and (piece := self._percent_piece(text[1:], values.pop(0))):
                pieces.append(piece)
            else:
                return None
        return None if values else joined(pieces)

    def _percent_piece(self, pattern: str, value: t.Expr) -> t.Expr | None:
        suits = {"s": ("String", "Boolean", *NUMBERS), "d": ("Integer",), "f": NUMBERS}.get(pattern[-1:], ())
        if not self.here.is_surely(value, *suits):
            return None
        if pattern.endswith("s") and pattern != "s":
            width = t.Literal(abs(int(pattern[:-1])))
            text = value if self.here.is_surely(value, "String") else as_text(value)
            return t.Call("padRight" if pattern.startswith("-") else "padLeft", (text, width))
        return as_text(value) if pattern in ("s", "d") else t.Call("format", (value, t.Literal(pattern)))


# What a Display shows


def pieces_of(value: t.Expr) -> list[t.Expr]:
    if isinstance(value, t.Binary) and value.operator == "&":
        return pieces_of(value.left) + pieces_of(value.right)
    return [without_conversion(value)]


def with_commas(node: t.Display, here: BodyFacts) -> t.Display:
    """`Display "a" & x` becomes `Display "a", x`.

    Display works out every item, and then shows each as text, where `&` makes each a text at once and shows none.
    Safe if no later piece can change an earlier one, and making a piece a text can neither fail nor do anything.
    """
    pieces = [piece for item in node.items for piece in pieces_of(item)]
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
            if not isinstance(step, (t.Set, t.Comment)) or (isinstance(step, t.Set) and t.THIS in walk(step.value)):
                break
            first_steps.append(getattr(step, "target", None))
        if part not in first_steps and not (classes.by_name[owner].is_record and classes.has_field(owner, part.name)):
            return False
    return True
