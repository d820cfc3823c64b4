"""The type of what an operator, a subscript or an operation gives, from the types that it is given."""

from flowdeck.algorithm import types as ty
from flowdeck.algorithm.results import SEQUENCE
from flowdeck.algorithm.types import ANY, BOOLEAN, INTEGER, NUMBER, REAL, STRING, UNSEEN, Type

LITERAL_TYPES = {int: INTEGER, float: REAL, str: STRING, bool: BOOLEAN, type(None): ty.NOTHING}
COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")


class DeclaredShapes:
    """Reads an operation's rule in terms of types."""

    def arithmetic(self, operator: str, left: Type, right: Type) -> Type:
        return operator_type(operator, left, right)

    def item(self, whole: Type) -> Type:
        return ty.item_of(whole)

    def element(self, whole: Type) -> Type:
        return ty.element_of(whole)

    def plain(self, kind: Type) -> Type:
        return kind

    def either(self, *options: Type) -> Type:
        return ty.join_all(options)

    def made(self, kind: str, item: Type) -> Type:
        return Type("Tuple") if kind == "Tuple" else Type("List" if kind == SEQUENCE else kind, (item,))

    def row(self, *parts: Type) -> Type:
        return Type("Tuple", parts)

    def copy(self, whole: Type) -> Type:
        return whole

    def dictionary(self, pairs: Type) -> Type:
        return ANY

    def store(self, whole: Type, key: Type, item: Type) -> None:
        """A declaration is not changed by what is stored."""

    def merge(self, whole: Type, other: Type) -> None:
        """Nor by what is merged."""


def element_type(whole: Type, position: float | None) -> Type:
    if whole.name == "Tuple" and isinstance(position, int) and 0 <= position < len(whole.parts):
        return whole.parts[position]
    return ty.element_of(whole)


def collection_type(kind: str, items: list[Type]) -> Type:
    if kind == "Dictionary":
        return Type(kind, (ty.join_all(items[::2]), ty.join_all(items[1::2])))
    return Type(kind, tuple(items) if kind == "Tuple" else (ty.join_all(items),))


def operator_type(operator: str, left: Type, right: Type) -> Type:
    if operator in COMPARISONS:
        return BOOLEAN
    if operator == "&":
        return STRING
    if operator == "/":
        return REAL
    if operator not in ("+", "-", "*", "DIV", "MOD", "^"):
        return ty.join(left, right)
    return _arithmetic_type(operator, INTEGER if left == BOOLEAN else left, INTEGER if right == BOOLEAN else right)


def _arithmetic_type(operator: str, left: Type, right: Type) -> Type:
    sides = [left, right]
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
