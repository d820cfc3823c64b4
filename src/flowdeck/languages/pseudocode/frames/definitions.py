"""The headings of routines, classes and records."""

from flowdeck.algorithm import tree as t
from flowdeck.languages.pseudocode import declarations, english, steps
from flowdeck.languages.pseudocode import parts as p
from flowdeck.languages.pseudocode import spellings as s
from flowdeck.languages.pseudocode.cursor import Cursor
from flowdeck.languages.pseudocode.scanner import TokenKind
from flowdeck.languages.pseudocode.spellings import BlockKind


def heading_line(cursor: Cursor) -> p.Part:
    words = [token.key for token in cursor.tokens if token.key not in (*s.ACCESS_WORDS, "static")] or [""]
    has_brackets = "(" in words
    if words[0] not in (*s.MODULE_WORDS, *s.FUNCTION_WORDS) and not (
        has_brackets and cursor.surroundings.leads_a_block
    ):
        raise cursor.misfit()
    if words[0] == "algorithm" and not has_brackets:
        raise cursor.misfit()
    return _routine(declarations.heading(cursor), "function" in words[:1])


def _routine(routine: t.Routine, is_function: bool = False) -> p.Part:
    return p.Opening(routine.at, BlockKind.FUNCTION if is_function else BlockKind.MODULE, routine)


def bare_heading_line(cursor: Cursor) -> p.Part:
    """`getInput()` or `int square(int n)` at the margin, with lines indented under it."""
    keys = [token.key for token in cursor.tokens if token.key != ":"]
    is_call = "(" in keys[1:3] and keys[-1] == ")" and (keys[1] == "(" or keys[0] in declarations.TYPE_WORDS)
    words = cursor.tokens[: len(keys) - 2 * (keys[-2:] == ["(", ")"])]
    is_main = [token.key for token in words] in (["main", "module"], ["main", "program"]) or keys == ["main"]
    name = "main" if is_main else cursor.surroundings.is_at_margin and steps.spaced_name(words)
    if name:
        cursor.allow("a heading starts with `Module` or `Function`")
        cursor.position = len(cursor.tokens)
        return _routine(t.Routine(cursor.place(), name, (), None, (), cursor.place()))
    if not (is_call and cursor.surroundings.is_at_margin) or keys[0] in steps.FORMS:
        raise cursor.misfit()
    return _routine(declarations.heading(cursor))


def class_line(cursor: Cursor) -> p.Part:
    cursor.tolerate("public")
    cursor.expect("class", "record", "type", "structure", "struct")
    cursor.position -= 1
    is_record = cursor.key != "class"
    cursor.keyword("Record" if is_record else "Class")
    name = cursor.name()
    parent = cursor.name() if cursor.accept("extends") or cursor.tolerate("inherits") else ""
    has_shown_name = cursor.key == "called" and cursor.peek(1).kind is TokenKind.TEXT and cursor.accept("called")
    called = cursor.take().text[1:-1] if has_shown_name else ""
    cursor.tolerate(":")
    cursor.expect_end()
    at = cursor.place()
    owner = t.Class(at, name, parent, is_record, (), (), (), called)
    return p.Opening(at, BlockKind.RECORD if is_record else BlockKind.CLASS, owner, as_step=english.as_step(cursor))
