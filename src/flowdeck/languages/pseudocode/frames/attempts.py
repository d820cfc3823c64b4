"""The lines of a Try, and a With."""

from flowdeck.algorithm import tree as t
from flowdeck.languages.pseudocode import parts as p
from flowdeck.languages.pseudocode.cursor import Cursor
from flowdeck.languages.pseudocode.expressions import (
    operand,
    several,
)
from flowdeck.languages.pseudocode.spellings import CATCH_WORDS, BlockKind


def try_line(cursor: Cursor) -> p.Part:
    """In `Try to open it`, what follows is the first step. Only a Catch tells that from English."""
    cursor.take()
    around = cursor.surroundings
    has_steps = around.leads_a_block or around.next_word in CATCH_WORDS
    is_worded = around.has_catches and has_steps and cursor.tolerate("to")
    cursor.tolerate(":")
    if not is_worded:
        cursor.expect_end()
    return p.Opening(cursor.place(), BlockKind.TRY, t.Try(cursor.place(), (), ()))


def catch_line(cursor: Cursor) -> p.Part:
    cursor.keyword("Catch")
    kinds = () if cursor.key in ("as", ":", "the end") else several(cursor)
    target = t.Name(cursor.name()) if cursor.accept("as") else None
    cursor.tolerate(":")
    cursor.expect_end()
    return p.Section(cursor.place(), p.SectionKind.CATCH, catch=t.Catch(cursor.place(), kinds, target, ()))


def after_try_line(cursor: Cursor) -> p.Part:
    is_success = cursor.accept_all("on", "success")
    if not is_success:
        cursor.expect("finally")
    cursor.tolerate(":")
    cursor.expect_end()
    return p.Section(cursor.place(), p.SectionKind.SUCCESS if is_success else p.SectionKind.FINALLY)


def with_line(cursor: Cursor) -> p.Part:
    cursor.take()
    resource = operand(cursor)
    cursor.expect_end()
    if not isinstance(resource, t.Foreign):
        raise cursor.misfit()
    return p.Opening(cursor.place(), BlockKind.WITH, t.With(cursor.place(), resource, ()))
