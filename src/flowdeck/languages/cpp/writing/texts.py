"""Turns values into text as a run does: to display them, to join them, or by a pattern."""

import re
from collections.abc import Sequence

from flowdeck.algorithm import tree as t
from flowdeck.algorithm import types as ty
from flowdeck.algorithm.types import INTEGER, NUMBER, REAL, STRING, Type
from flowdeck.languages.cpp.writing import code
from flowdeck.languages.cpp.writing.code import Code, Unwritable, call, literal
from flowdeck.languages.cpp.writing.context import Context, NeedsNumbers, Writer
from flowdeck.languages.joins import taken_apart, words_of

OVERLOADS = {
    "Integer": "Integer",
    "Real": "double",
    "Boolean": "bool",
    "String": "string",
    "List": "vector",
    "Tuple": "tuple",
}
PATTERN = re.compile(
    r"(?:(?P<fill>[ -&(-Z^-z])?(?P<side>[<>^]))?(?P<width>[1-9][0-9]*)?"
    r"(?P<commas>,)?(?:[.](?P<places>[0-9]+))?(?P<style>[dfs%]?)"
)


def described(kind: Type) -> str:
    names = {
        NUMBER: "a number",
        ty.NOTHING: "Nothing",
        ty.ANY: "a value of no one type",
        ty.UNSEEN: "a value of no known type",
    }
    return names.get(kind, f"{'an' if kind.name[0] in 'AEIOU' else 'a'} {kind.name}")


def pieces(writer: Writer, items: Sequence[t.Expr]) -> list[t.Expr]:
    def parts_of(item: t.Expr) -> Sequence[t.Expr]:
        if isinstance(item, t.Binary) and _is_join(writer, item) and not writer.is_held(item):
            return item.left, item.right
        return () if writer.scope.has_effect(*items) else writer.scope.arguments_of(item, "toString")

    return [own for own in taken_apart(items, parts_of) if words_of(own) != ""]


def _is_join(writer: Writer, node: t.Binary) -> bool:
    return node.operator == "&" or (
        node.operator == "+" and writer.type_of(node.left) == writer.type_of(node.right) == STRING
    )


def joined(writer: Writer, items: Sequence[t.Expr]) -> Code:
    parts = pieces(writer, items)
    writer.put_in_order(parts, are_shown=True)
    terms = [text_of(writer, part) for part in parts] or [literal("")]
    return Code(" + ".join(term.within(code.PRODUCT) for term in terms), code.SUM) if terms[1:] else terms[0]


def streamed(writer: Writer, node: t.Expr) -> str:
    """As what follows a <<."""
    if writer.type_of(node) == INTEGER:
        return writer.value(node).within(code.SUM)
    given = writer.scope.arguments_of(node, "format")
    found = re.fullmatch(r"\.(\d+)f", words_of(given[1]) or "") if given and not writer.is_held(node) else None
    if found and writer.type_of(given[0]) in (REAL, NUMBER):
        return f"std::fixed << std::setprecision({int(found[1])}) << {writer.real(given[0]):+}"
    return text_of(writer, node).within(code.SUM)


def text_of(writer: Writer, node: t.Expr) -> Code:
    kind = writer.type_of(node)
    method = writer.context.classes.method(kind.name, "toString")
    if method and method.accepts(0) and writer.context.effects.of_call(method).is_quiet:
        return writer.value(t.MethodCall(node, "toString"))
    made = writer.value(node)
    if kind == STRING:
        return made
    return call("std::to_string" if kind == INTEGER else to_text(writer.context, kind), made)


def to_text(context: Context, kind: Type) -> str:
    """The helper that shows a value of this type as a list does."""
    for part in kind.parts:
        to_text(context, INTEGER if part == ty.UNSEEN else part)
    if kind == NUMBER:
        if not context.has_numbers:
            raise NeedsNumbers
        to_text(context, REAL)
        return context.helper("to_text/Number")
    if kind.name not in OVERLOADS:
        raise Unwritable(f"it shows {described(kind)} as a whole", "Display its parts, one by one.")
    return context.helper(f"to_text/{OVERLOADS[kind.name]}", kind if kind.name == "List" else ty.ANY)


def formatted(writer: Writer, value: t.Expr, pattern: t.Expr) -> Code:
    context, kind, words = writer.context, writer.type_of(value), words_of(pattern)
    if words and kind == INTEGER and re.fullmatch(r"0\d+d?", words) and context.ranges.is_natural(writer.scope, value):
        words = f"0>{words[1:]}"
    found = PATTERN.fullmatch(words) if words is not None else None
    style, places = (found["style"], found["places"]) if found else ("", None)
    fits = {"": kind in (STRING, *ty.NUMERIC), "d": kind == INTEGER, "s": kind == STRING}.get(style, kind in ty.NUMERIC)
    if (
        not found
        or not fits
        or (places and style not in ("f", "%"))
        or (found["commas"] and kind != INTEGER and not places)
    ):
        raise Unwritable(f"there is no form for this pattern with {described(kind)}")
    if style == "%":
        made = Code(f"{context.helper('fixed_text')}({writer.real(value):*} * 100.0, {int(places or 6)})")
    else:
        made = (
            call(context.helper("fixed_text"), writer.real(value), str(int(places or 6)))
            if style == "f"
            else text_of(writer, value)
        )
    made = call(context.helper("with_commas"), made) if found["commas"] else made
    made = Code(f'{made} + "%"', code.SUM) if style == "%" else made
    if not found["width"]:
        return call("std::string", made) if words_of(value) is not None else made
    if kind == STRING:
        context.count_letters()
    side = found["side"] or ("<" if kind == STRING else ">")
    return call(context.helper("padded"), made, found["width"], f"'{side}'", f"'{found['fill'] or ' '}'")
