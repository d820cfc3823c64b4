"""The type that an expression evidently has.

The Python reader declares variables by these rules, and the runner uses them to see where a Real
goes into an Integer. Since they share the rules, a translated program never loses a fraction.
"""

from typing import Protocol

from flowdeck.algorithm import tree as t
from flowdeck.algorithm import types as ty
from flowdeck.algorithm.types import ANY, BOOLEAN, INTEGER, NUMBER, REAL, STRING, UNSEEN, Type
from flowdeck.algorithm.walk import number_of
from flowdeck.pseudocode.builtins import Builtin

LITERAL_TYPES = {int: INTEGER, float: REAL, str: STRING, bool: BOOLEAN, type(None): ty.NOTHING}
COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")


class Known(Protocol):
    """What the surroundings of an expression say about its names."""

    def variable_type(self, name: str) -> Type: ...
    def field_type(self, owner: Type, name: str) -> Type: ...
    def call_type(self, call: t.Call | t.MethodCall) -> Type: ...


def type_of(expression: t.Expr, known: Known) -> Type:
    match expression:
        case t.Literal(value):
            return LITERAL_TYPES[type(value)]
        case t.Name(name):
            return known.variable_type(name)
        case t.Binary(operator, left, right):
            return operator_type(operator, type_of(left, known), type_of(right, known))
        case t.Unary("NOT"):
            return BOOLEAN
        case t.Unary(_, operand):
            return operator_type("-", INTEGER, type_of(operand, known))
        case t.Named(_, inner):
            return type_of(inner, known)
        case t.Index(base, index):
            whole, position = type_of(base, known), number_of(index)
            if whole.name == "Tuple" and isinstance(position, int) and 0 <= position < len(whole.parts):
                return whole.parts[position]
            return ty.element_of(whole)
        case t.Field(base, name):
            return known.field_type(type_of(base, known), name)
        case t.Call() | t.MethodCall():
            return known.call_type(expression)
        case t.New(name):
            return Type(name)
        case t.Items(kind, items):
            kinds = [type_of(item, known) for item in items]
            if kind == "Dictionary":
                return Type(kind, (ty.join_all(kinds[::2]), ty.join_all(kinds[1::2])))
            return Type(kind, tuple(kinds) if kind == "Tuple" else (ty.join_all(kinds),))
    return ANY


def builtin_type(builtin: Builtin, arguments: tuple[t.Expr, ...], known: Known) -> Type:
    if not builtin.accepts(len(arguments)):
        return ANY
    match builtin.name, arguments:
        case "combine", (left, t.Literal(str(operator)), right):
            return type_of(t.Binary(operator, left, right), known)
    return builtin.result_type([type_of(argument, known) for argument in arguments])


def operator_type(operator: str, left: Type, right: Type) -> Type:
    if operator in COMPARISONS:
        return BOOLEAN
    if operator == "&":
        return STRING
    if operator == "/":
        return REAL
    if operator not in ("+", "-", "*", "DIV", "MOD", "^"):
        return ty.join(left, right)
    sides = [INTEGER if side == BOOLEAN else side for side in (left, right)]
    if UNSEEN in sides:
        return UNSEEN
    if all(side in ty.NUMERIC for side in sides):
        return ty.join_all(sides)
    if (operator in ("+", "*") and STRING in sides) or (operator == "MOD" and left == STRING):
        return STRING
    if operator == "*" and "List" in (left.name, right.name):
        return left if left.name == "List" else right
    if operator != "MOD" and REAL in sides:
        return REAL
    if operator not in ("*", "MOD") and any(side in ty.NUMERIC for side in sides):
        return NUMBER
    return ty.join(left, right) if left.name == right.name != "Tuple" else ANY
