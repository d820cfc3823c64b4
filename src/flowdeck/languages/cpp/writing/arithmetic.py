"""Writes arithmetic: with C++'s own operators wherever they give the same answer, and else with a helper."""

from collections.abc import Callable

from flowdeck.algorithm import tree as t
from flowdeck.algorithm import types as ty
from flowdeck.algorithm.types import INTEGER, NUMBER, REAL
from flowdeck.algorithm.walk import number_of
from flowdeck.languages.cpp.writing import code
from flowdeck.languages.cpp.writing.code import Code, Unwritable, call, infix, literal
from flowdeck.languages.cpp.writing.context import Writer
from flowdeck.languages.cpp.writing.ranges import ENTRY, INT, LONG_LONG
from flowdeck.languages.cpp.writing.texts import described

BINDINGS = {"+": code.SUM, "-": code.SUM, "*": code.PRODUCT}
ON_NUMBERS = {"+": "plus", "-": "minus", "*": "times"}


def signed(writer: Writer, sign: str, operand: t.Expr) -> Code:
    if writer.type_of(operand) == NUMBER and writer.context.has_numbers:
        return writer.value(t.Binary("*", t.Literal(int(f"{sign}1")), operand))
    return Code(f"{sign}{writer.real(operand):.}", code.UNARY)


def written(writer: Writer, node: t.Binary) -> Code:
    kinds = writer.type_of(node.left), writer.type_of(node.right)
    if not all(kind in ty.NUMERIC for kind in kinds):
        raise Unwritable(f"there is no form for {described(kinds[0])} {node.operator} {described(kinds[1])}")
    kind, operator = writer.type_of(node), node.operator
    if kind == INTEGER:
        return _of_integers(writer, node)
    if kind == NUMBER and writer.context.has_numbers and operator in BINDINGS:
        return call(writer.context.helper(ON_NUMBERS[operator]), writer.value(node.left), writer.value(node.right))
    if kind == NUMBER and writer.context.has_numbers:
        return as_number(writer, [node.left, node.right], lambda: _of_reals(writer, node))
    return _of_reals(writer, node)


def as_number(writer: Writer, operands: list[t.Expr], write: Callable[[], Code]) -> Code:
    """A result that is an Integer if all the operands are."""
    mixed = [own for own in operands if writer.type_of(own) == NUMBER]
    for own in mixed:
        if not isinstance(own, t.Name):
            writer.hold(own)
    return call(
        writer.context.helper("Number"), write(), " && ".join(f"{writer.value(own):.}.is_whole" for own in mixed)
    )


def _of_reals(writer: Writer, node: t.Binary) -> Code:
    operator, left = node.operator, writer.real(node.left)
    if operator == "/":
        if writer.type_of(node.left) == writer.type_of(node.right) == INTEGER:
            if (amount := number_of(node.right)) is not None and amount:
                return infix(left, "/", literal(float(amount)), code.PRODUCT)
            left = call("static_cast<double>", left)
        return infix(left, "/", _divisor(writer, node.right), code.PRODUCT)
    right = writer.real(node.right)
    if operator in BINDINGS:
        return infix(left, operator, right, BINDINGS[operator])
    if (
        operator == "^"
        and writer.type_of(node) != REAL
        and not writer.context.ranges.is_natural(writer.scope, node.right)
    ):
        raise Unwritable("this power may be an Integer or a Real", "Use pow(…), which always gives a Real.")
    function = (
        "std::pow"
        if operator == "^"
        else writer.context.helper("real_modulo" if operator == "MOD" else "real_floor_divide")
    )
    return call(function, left, right)


def _divisor(writer: Writer, node: t.Expr) -> Code:
    """C++ would go on from a division by zero, so it is checked unless it is a constant."""
    if writer.scope.fixed_value(node):
        return writer.real(node)
    return call(
        writer.context.helper("divisor" if writer.type_of(node) == INTEGER else "real_divisor"), writer.real(node)
    )


def towards_zero(writer: Writer, sign: str, left: t.Expr, right: t.Expr) -> Code:
    """C++'s own / or %, of two Integers."""
    return infix(writer.value(left), sign, _divisor(writer, right), code.PRODUCT)


def _of_integers(writer: Writer, node: t.Binary) -> Code:
    context, scope, operator = writer.context, writer.scope, node.operator
    if operator in ("DIV", "MOD") and all(context.ranges.is_natural(scope, own) for own in (node.left, node.right)):
        return towards_zero(writer, "/" if operator == "DIV" else "%", node.left, node.right)
    left, right = writer.value(node.left), writer.value(node.right)
    if operator not in BINDINGS:
        return call(context.helper({"DIV": "floor_divide", "MOD": "modulo", "^": "power"}[operator]), left, right)
    bound = context.ranges.unchecked_bound(scope, node)
    if bound > LONG_LONG + ENTRY:  # the margin above LONG_LONG has room for that much on every pass
        right = Code(f"-{right:.}") if operator == "-" else right
        return call(context.helper("multiply" if operator == "*" else "add"), left, right)
    if bound > INT and not (_is_long(writer, node.left) or _is_long(writer, node.right)):
        left = Code(f"{left}LL") if left.text.isdigit() else call("static_cast<long long>", left)
    return infix(left, operator, right, BINDINGS[operator])


def _is_long(writer: Writer, node: t.Expr) -> bool:
    """A number that is written out is only an `int`, and so may be what is made of such numbers."""
    if isinstance(node, t.Binary) and node.operator in BINDINGS:
        return _is_long(writer, node.left) or _is_long(writer, node.right)
    return writer.scope.slot(node) is not None
