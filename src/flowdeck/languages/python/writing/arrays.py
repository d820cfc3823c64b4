"""Writes the value that a variable or field starts with."""

import math

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.types import BLANKS, Type, item_of
from flowdeck.algorithm.walk import offset
from flowdeck.languages.python.writing import code
from flowdeck.languages.python.writing.code import Code, call, literal
from flowdeck.languages.python.writing.expressions import ExpressionWriter


def first_value(writer: ExpressionWriter, variable: t.Variable) -> Code | None:
    if not variable.sizes:
        return writer.value(writer.stored(variable.type, variable.value)) if variable.value else None
    kind, context = item_of(variable.type, len(variable.sizes)), writer.context
    if _has_plain_sizes(writer, variable) and (len(variable.sizes) == 1 or not context.checks_bounds):
        plain = _given(writer, variable, kind) if variable.value else _blank(writer, variable.sizes, kind)
        if plain:
            return call(context.using("Array"), [plain]) if context.checks_bounds else plain
    arguments = [t.Items("List", variable.sizes), variable.value or t.Items("List"), t.Literal(BLANKS.get(kind))]
    strict = [context.using("Array")] if context.checks_bounds else []
    return call(context.using("filled_array"), [*map(writer.value, arguments), *strict])


def _has_plain_sizes(writer: ExpressionWriter, array: t.Variable) -> bool:
    """Whether each size can be worked out again for every row, and none could cause an error that is caught."""
    if writer.context.resolver.tries:
        return all((writer.scope.whole_number(size) or 0) > 0 for size in array.sizes)
    return not writer.scope.has_effect(*array.sizes)


def _blank(writer: ExpressionWriter, sizes: tuple[t.Expr, ...], kind: Type) -> Code:
    size = writer.value(sizes[0])
    if len(sizes) > 1:
        return Code(f"[{_blank(writer, sizes[1:], kind)} for _ in range({size})]")
    if kind.name in writer.context.records_made_at_once:
        return Code(f"[{writer.names.kind(kind.name)}() for _ in range({size})]")
    return Code(f"[{literal(BLANKS.get(kind))}] * {size:-}", code.PRODUCT)


def _given(writer: ExpressionWriter, variable: t.Variable, kind: Type) -> Code | None:
    """An array whose values are written out."""
    if not (isinstance(variable.value, t.Items) and variable.value.kind == "List"):
        return None
    items, sizes = variable.value.items, [writer.scope.whole_number(size) or 0 for size in variable.sizes]
    if len(sizes) == 1 and len(items) < sizes[0]:
        rest = _blank(writer, (offset(variable.sizes[0], -len(items)),), kind)
        return Code(f"{writer.value(variable.value)} + {rest}", code.SUM)
    if _has_shape(variable.value, sizes):
        return writer.value(variable.value)
    if items and len(items) == math.prod(sizes) and all(writer.scope.type_of(item) in BLANKS for item in items):
        for width in sizes[:0:-1]:
            items = tuple(t.Items("List", items[start : start + width]) for start in range(0, len(items), width))
        return writer.value(t.Items("List", items))
    return None


def _has_shape(value: t.Expr, sizes: list[int]) -> bool:
    if not sizes:
        return True
    if not (isinstance(value, t.Items) and value.kind == "List" and 0 < len(value.items) == sizes[0]):
        return False
    return all(_has_shape(item, sizes[1:]) for item in value.items)
