"""Parses types, declarations and headings, with the type before the name or after it."""

from typing import NamedTuple

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.node import replace
from flowdeck.algorithm.types import FILE_MODES, TYPE_NAMES, UNSEEN, Type, list_of
from flowdeck.algorithm.walk import MAX_BLOCK_DEPTH, number_of, offset
from flowdeck.languages.pseudocode import expressions
from flowdeck.languages.pseudocode import spellings as s
from flowdeck.languages.pseudocode.cursor import Cursor
from flowdeck.languages.pseudocode.scanner import TokenKind, words_of

OUR_TYPES = {name.lower(): name for name in (*TYPE_NAMES, *FILE_MODES)} | {"character": "String"}
TYPE_WORDS = frozenset({*OUR_TYPES, *s.TYPE_WORDS}) - {"set", "any"}
NOT_TYPES = frozenset("the an all some two three four five our your my each".split())
TYPE_FIRST = "the textbook puts a type before each name"


class Dimension(NamedTuple):
    size: t.Expr | None = None
    first: t.Expr | None = None


class Typed(NamedTuple):
    """A type, and the dimensions that were written with it."""

    item: Type
    dimensions: tuple[Dimension, ...] = ()

    def variable(self, name: str, own: tuple[Dimension, ...] = (), value: t.Expr | None = None) -> t.Variable:
        dimensions = own or self.dimensions
        kind = self.item
        for _ in dimensions:
            kind = list_of(kind)
        sizes = tuple(size for size, _ in dimensions if size is not None)
        has_bounds = any(first is not None for _, first in dimensions)
        firsts = tuple(first or t.Literal(0) for _, first in dimensions) if has_bounds else ()
        if sizes and value is not None and not isinstance(value, t.Items):
            value = t.Items("List", (value,))
        return t.Variable(name, kind, value, sizes, firsts=firsts)


UNTYPED = Typed(UNSEEN)


def accept_assignment(cursor: Cursor) -> bool:
    """Takes `=` or an arrow. `<-` is found here, since in a condition it is a comparison with a negative number."""
    if cursor.key == "<" and cursor.peek(1).key == "-" and not cursor.peek(1).is_spaced:
        is_long = cursor.peek(2).key == "-" and not cursor.peek(2).is_spaced
        cursor.position += 3 if is_long else 2
    elif not cursor.accept(s.ARROW):
        return cursor.accept("=")
    cursor.allow("the textbook stores a value with `=`")
    return True


def typed(cursor: Cursor, depth: int = 0) -> Typed:
    if depth > MAX_BLOCK_DEPTH:
        raise cursor.misfit("this type is nested too deeply")
    if cursor.key == "array" and (cursor.peek(1).key == "of" or cursor.peek(2).key != "]" != cursor.peek(1).key == "["):
        return _array_of(cursor, depth)
    if cursor.key == "outputfile" and cursor.peek(1).key == "appendmode" and cursor.peek(2).kind is TokenKind.WORD:
        cursor.position += 2
        return Typed(Type("OutputFile AppendMode"))
    name = cursor.name()
    if name == "std" and cursor.tolerate("."):
        name = cursor.name()
    kind = Type(OUR_TYPES.get(name.lower(), name))
    if cursor.key == "of" and cursor.peek(1).kind is TokenKind.WORD:
        cursor.take()
        parts = [_whole_type(cursor, depth + 1)]
        if cursor.key == "to" and cursor.peek(1).kind is TokenKind.WORD:
            cursor.take()
            parts.append(_whole_type(cursor, depth + 1))
        kind = Type(kind.name, tuple(parts))
    elif cursor.key == "<" and cursor.peek(1).kind is TokenKind.WORD:
        cursor.tolerate("<")
        parts = [_whole_type(cursor, depth + 1)]
        while cursor.accept(","):
            parts.append(_whole_type(cursor, depth + 1))
        cursor.expect(">")
        kind = Type("List" if s.TYPE_WORDS.get(name.lower()) == "List" else kind.name, tuple(parts))
    if cursor.key == "*" and not cursor.peek().is_spaced and cursor.peek(1).kind is TokenKind.WORD:
        cursor.tolerate("*")  # an object is always reached through a reference
    for _ in range(MAX_BLOCK_DEPTH):
        if not cursor.accept_all("[", "]"):
            break
        kind = list_of(kind)
    return Typed(kind)


def _whole_type(cursor: Cursor, depth: int = 0) -> Type:
    return typed(cursor, depth).variable("").type


def _array_of(cursor: Cursor, depth: int) -> Typed:
    cursor.allow("the textbook puts an array's size after its name")
    cursor.take()
    own = _dimensions(cursor) or (Dimension(),)
    inner = typed(cursor, depth + 1) if cursor.accept("of") else UNTYPED
    return Typed(inner.item, own + inner.dimensions)


def _dimensions(cursor: Cursor) -> tuple[Dimension, ...]:
    found = []
    while cursor.accept("["):
        found.append(Dimension() if cursor.key == "]" else _dimension(cursor))
        while cursor.tolerate(","):
            found.append(_dimension(cursor))
        cursor.expect("]")
        if len(found) > MAX_BLOCK_DEPTH:
            raise cursor.misfit("this array has too many dimensions")
    return tuple(found)


def _dimension(cursor: Cursor) -> Dimension:
    first = expressions.value(cursor)
    if not cursor.tolerate(":", "..", "to"):
        return Dimension(first)
    last, low = expressions.value(cursor), number_of(first)
    size = offset(t.Binary("-", last, first), 1) if low is None else offset(last, 1 - low)
    return Dimension(size, first)


def _basic_dimension(cursor: Cursor) -> Dimension:
    """`Dim marks(9)` gives the last subscript, and `Dim marks(1 To 9)` both ends."""
    cursor.take()
    dimension = _dimension(cursor)
    cursor.expect(")")
    return dimension if dimension.first or not dimension.size else Dimension(offset(dimension.size, 1), t.Literal(0))


def declaration(cursor: Cursor) -> t.Block:
    keyword = _declaring_word(cursor)
    is_static = (
        cursor.key == "static" and cursor.peek(1).kind is TokenKind.WORD and cursor.peek(2).key not in ("=", ",")
    )
    is_static = is_static and len(cursor.rest) > 2 and cursor.accept("static")
    is_an_article = cursor.peek().text == "a" and len(cursor.rest) == 2 and cursor.peek(1).key not in TYPE_WORDS
    if is_an_article or (cursor.key in NOT_TYPES and cursor.peek().text.islower()):
        raise cursor.misfit()
    if cursor.key in ("variable", "variables", "var") and cursor.peek(1).kind is TokenKind.WORD:
        cursor.tolerate(cursor.key)
    groups = cursor.attempt(_type_then_names) or cursor.attempt(_names_then_type)
    if groups is None:
        raise cursor.furthest
    at = cursor.place()
    return tuple(t.Declare(at, tuple(variables), keyword, is_static) for variables in groups)


def typed_names(cursor: Cursor) -> t.Block:
    """A declaration with no word in front: `Integer count`, or `count : Integer`."""
    cursor.allow("a declaration starts with `Declare`")
    has_type_first = cursor.key in TYPE_WORDS and cursor.peek(1).key not in (":", "as", ",")
    groups = _type_then_names(cursor) if has_type_first else _names_then_type(cursor)
    if not has_type_first and not any(token.key in TYPE_WORDS for token in cursor.tokens[2:]):
        raise cursor.misfit()
    return tuple(t.Declare(cursor.place(), tuple(variables)) for variables in groups)


def _declaring_word(cursor: Cursor) -> str:
    if cursor.key in s.ACCESS_WORDS:
        access = cursor.take().key.title()
        cursor.tolerate("declare")
        return access
    if cursor.key in ("constant", "const"):
        cursor.keyword("Constant")
        return "Constant"
    cursor.keyword("Declare")
    cursor.tolerate(":")
    if cursor.peek(1).kind is TokenKind.WORD:
        cursor.tolerate("global", "local")
    return "Constant" if cursor.peek(1).kind is TokenKind.WORD and cursor.tolerate("constant", "const") else "Declare"


def _type_then_names(cursor: Cursor) -> list[list[t.Variable]]:
    kind = typed(cursor)
    if kind.item.name.lower() == "array" and cursor.peek(1).key == "[":  # array names[5]
        kind = UNTYPED
    if cursor.key == "array" and cursor.peek(1).kind is TokenKind.WORD:
        cursor.tolerate("array")
    if (cursor.key in ("as", "and") and cursor.peek(1).kind is TokenKind.WORD) or cursor.key == "initially":
        raise cursor.misfit()
    groups = [_names(cursor, kind)]
    while cursor.tolerate(","):  # another type follows
        groups.append(_names(cursor, typed(cursor)))
    if not cursor.is_done and cursor.peek().kind is TokenKind.WORD and cursor.tokens[1].key in OUR_TYPES:
        if cursor.position == 3 and len(cursor.rest) == 1:
            raise cursor.misfit("a name cannot have a space in it", "Join its words, like: salesTax")
    cursor.expect_end()
    return groups


def _names(cursor: Cursor, kind: Typed) -> list[t.Variable]:
    variables = [_declarator(cursor, kind)]
    while cursor.key in (",", "and") and not _has_type_first(cursor, ahead=1):
        cursor.accept(",")
        if cursor.peek(1).kind is TokenKind.WORD or cursor.tokens[cursor.position - 1].key != ",":
            cursor.tolerate("and")
        is_a_name = cursor.peek().kind is TokenKind.WORD and cursor.key not in s.WORD_VALUES
        given = [variable.name for variable in variables if variable.value is not None]
        if given and (not is_a_name or cursor.peek(1).key not in (",", "=", "[", ":", "as", "the end")):
            message = f"`{given[-1]}` takes one value, but commas give it several"
            raise cursor.misfit(message, 'Join the pieces of a text with &, like: "Up to " & limit')
        variables.append(_declarator(cursor, kind))
    return variables


def _has_type_first(cursor: Cursor, ahead: int) -> bool:
    second = cursor.peek(ahead + 1)
    return cursor.peek(ahead).key in TYPE_WORDS and second.kind is TokenKind.WORD and second.key not in ("as", "and")


def _accept_first_value(cursor: Cursor) -> bool:
    return cursor.tolerate("initially") or accept_assignment(cursor)


def _declarator(cursor: Cursor, kind: Typed) -> t.Variable:
    name, dimensions = cursor.name(), _dimensions(cursor)
    if cursor.key == "(" and cursor.tokens[0].key == "dim":
        dimensions = (_basic_dimension(cursor),)
    if not _accept_first_value(cursor):
        return kind.variable(name, dimensions)
    return kind.variable(name, dimensions, _values(cursor) if dimensions else expressions.value(cursor))


def _values(cursor: Cursor) -> t.Expr:
    """An array's values, which run up to the next variable that is given a value or has empty brackets."""
    values = [expressions.value(cursor)]
    while cursor.key == "," and (another := cursor.attempt(_another_value)):
        values.append(another)
    return values[0] if len(values) == 1 else t.Items("List", tuple(values))


def _another_value(cursor: Cursor) -> t.Expr:
    cursor.take()
    value = expressions.value(cursor)
    if cursor.key == "=":
        raise cursor.misfit()
    return value


def _names_then_type(cursor: Cursor) -> list[list[t.Variable]]:
    cursor.allow(TYPE_FIRST)
    groups = [_typed_last(cursor)]
    while cursor.accept(","):
        groups.append(_typed_last(cursor))
    cursor.expect_end()
    return groups


def _typed_last(cursor: Cursor) -> list[t.Variable]:
    names = _names(cursor, UNTYPED)
    if not cursor.accept(":", "as"):
        return names
    if cursor.peek(1).kind is TokenKind.WORD:
        cursor.accept("a", "an")
    kind = typed(cursor)
    kind = Typed(kind.item, kind.dimensions + _dimensions(cursor))
    variables = [_with_type(variable, kind) for variable in names]
    if _accept_first_value(cursor):
        value = _values(cursor) if variables[-1].sizes else expressions.value(cursor)
        variables[-1] = replace(variables[-1], value=value)
    return variables


def _with_type(variable: t.Variable, kind: Typed) -> t.Variable:
    if variable.type == UNSEEN:
        return kind.variable(variable.name, value=variable.value)
    whole, shape = kind.item, variable.type
    while shape.parts:
        whole, shape = list_of(whole), shape.parts[0]
    return replace(variable, type=whole)


def heading(cursor: Cursor) -> t.Routine:
    """A routine's result is left UNSEEN where only its Returns can tell whether it has one."""
    access = cursor.take().key.title() if cursor.key in s.ACCESS_WORDS else ""
    start = cursor.position
    is_static = cursor.accept("static")
    result = _kind_of_routine(cursor)
    name_position = cursor.position
    owner, name = "", cursor.name()
    if cursor.accept("."):
        owner, name = name, cursor.name()
    has_brackets = cursor.key == "("
    given = parameters(cursor) if has_brackets else ()
    if result is not None and not has_brackets:
        cursor.allow("a function's name has brackets after it")
    if cursor.peek(1).kind is TokenKind.WORD and cursor.tolerate("returns", "return", "as", ":", "→"):
        result = None if cursor.accept("void", "none", "nothing") else _whole_type(cursor)
    if cursor.peek().kind is TokenKind.WORD and not has_brackets and cursor.key not in ("do", "begin", "is"):
        is_a_heading = cursor.tokens[0].key in ("module", "function", "procedure")
        raise cursor.misfit("a name cannot have a space in it" * is_a_heading, "Join its words, like: showTotal")
    before, after = words_of(cursor.tokens[start:name_position]), cursor.words_since(name_position)
    at = cursor.place(before, after)
    cursor.tolerate(":", "do", "begin", "is")
    cursor.expect_end()
    return t.Routine(at, name, given, result, (), at, (), owner, access, is_static)


def _kind_of_routine(cursor: Cursor) -> Type | None:
    if cursor.key in s.MODULE_WORDS:
        is_ours = cursor.keyword("Module") in ("module", "void")
        if cursor.peek(1).kind is TokenKind.WORD and cursor.tokens[cursor.position - 1].key == "void":
            cursor.tolerate(*s.ROUTINE_NOUNS)
        cursor.tolerate(":")
        return None if is_ours else UNSEEN
    if cursor.peek(1).key == "function" and cursor.key != "define" and cursor.peek(2).kind is TokenKind.WORD:
        if cursor.key not in s.START_WORDS:
            cursor.allow("the textbook puts `Function` before the type of its result")
            result = _whole_type(cursor)
            cursor.take()
            return result
    if cursor.key in s.FUNCTION_WORDS or cursor.key == "define":
        cursor.keyword("Function")
        cursor.tolerate(":")
        if cursor.peek(1).kind is TokenKind.WORD:
            cursor.tolerate("function", "module", "procedure")
    else:
        cursor.allow("a heading starts with `Module` or `Function`")
        if cursor.accept(*s.START_WORDS) and cursor.peek(1).kind is TokenKind.WORD:
            cursor.accept(*s.ROUTINE_NOUNS)
    if cursor.peek(1).kind is TokenKind.WORD and cursor.tolerate("void"):
        return None
    has_result_last = cursor.peek(1).key in ("returns", "as") and cursor.peek(2).kind is TokenKind.WORD
    if (cursor.peek(1).kind is TokenKind.WORD and not has_result_last) or cursor.peek(1).key in ("[", "<", "*"):
        return _whole_type(cursor)
    cursor.allow("the textbook puts the type of a function's result before its name")
    return UNSEEN


def parameters(cursor: Cursor) -> tuple[t.Variable, ...]:
    cursor.expect("(")
    is_typed_last = cursor.peek(2).key in TYPE_WORDS and cursor.peek(3).key in (",", ")", "[", "of")
    if cursor.peek(1).key == ":" and not is_typed_last and cursor.tolerate(*s.PARAMETER_LABELS):
        cursor.take()
    parameters: list[t.Variable] = []
    by_reference = False  # BYREF holds for the parameters after it too, up to a BYVAL
    end_of_var = 0  # Pascal's holds for all the names that share a type
    while not cursor.accept(")"):
        if parameters:
            cursor.expect(",", ";")
        if cursor.key in ("byref", "byval", "byvalue") and cursor.peek(1).key not in (",", ")"):
            by_reference = s.REFERENCE_WORDS[cursor.key]
            cursor.tolerate(cursor.key)
        if cursor.key == "var" and (colon := cursor.find((":", ";", ")"))) and cursor.tokens[colon].key == ":":
            end_of_var = colon
        is_shared = by_reference or cursor.position < end_of_var
        parameter = _parameter(cursor)
        parameters.append(replace(parameter, sizes=(), by_reference=is_shared or parameter.by_reference))
    return tuple(parameters)


def _accept_reference(cursor: Cursor) -> bool:
    if cursor.key == "ref" and cursor.peek(1).key == ":":
        return False
    return cursor.peek(1).kind is TokenKind.WORD and (cursor.accept("ref") or cursor.tolerate("var", "&"))


def _parameter(cursor: Cursor) -> t.Variable:
    if cursor.peek(1).kind is TokenKind.WORD and cursor.peek(2).key not in (",", ")", "="):
        cursor.tolerate("constant", "const")
    by_reference = _accept_reference(cursor)
    parameter = cursor.attempt(_typed_parameter)
    if parameter is None:
        cursor.allow(TYPE_FIRST)
        parameter = _one_typed_last(cursor)
    return replace(parameter, by_reference=by_reference or parameter.by_reference or cursor.tolerate("byref"))


def _typed_parameter(cursor: Cursor) -> t.Variable:
    kind = typed(cursor)
    by_reference = _accept_reference(cursor)
    if cursor.key == "as" and cursor.peek(1).kind is TokenKind.WORD:
        raise cursor.misfit()
    if cursor.key == "array" and cursor.peek(1).kind is TokenKind.WORD and cursor.tolerate("array"):
        kind = Typed(kind.item, (Dimension(),))
    name, dimensions = cursor.name(), _dimensions(cursor)
    default = expressions.value(cursor) if cursor.accept("=") else None
    return replace(kind.variable(name, dimensions), value=default, by_reference=by_reference)


def _one_typed_last(cursor: Cursor) -> t.Variable:
    variable = UNTYPED.variable(cursor.name(), _dimensions(cursor))
    by_reference = False
    if cursor.accept(":", "as"):
        by_reference = cursor.accept("byref") or _accept_reference(cursor)
        if cursor.key not in (",", ")") and not cursor.accept("byval"):
            variable = _with_type(variable, typed(cursor))
    default = expressions.value(cursor) if cursor.accept("=") else None
    return replace(variable, value=default, by_reference=by_reference)
