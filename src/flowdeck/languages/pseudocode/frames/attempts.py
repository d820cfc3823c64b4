"""The lines of a Try, and a With."""

import re

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import Place
from flowdeck.languages.pseudocode import english
from flowdeck.languages.pseudocode import parts as p
from flowdeck.languages.pseudocode.cursor import Cursor
from flowdeck.languages.pseudocode.expressions import (
    operand,
    several,
)
from flowdeck.languages.pseudocode.scanner import words_of
from flowdeck.languages.pseudocode.spellings import CATCH_WORDS, BlockKind

ERROR_WORDS = tuple(map(t.Name, ("error", "ERROR", "errors", "exception", "Exception", "EXCEPTION")))
BARE_TRY = re.compile(r"try( to)?( do)?( the following( \w+)?| this| block.*)?\W*", re.IGNORECASE)
ANY_ERROR = re.compile(
    r"(there is )?(an?y? |all )?(other )?(error|exception)s?( occurs?| happens?| is (raised|thrown))?"
    r"|(any|some)thing goes wrong|(it )?fail(s|ed)",
    re.IGNORECASE,
)


def try_line(cursor: Cursor) -> p.Part:
    """In `Try to open it`, what follows is the first step. Only a Catch tells that from English."""
    cursor.take()
    around = cursor.surroundings
    if around.has_catches and len(cursor.rest) > 1 and BARE_TRY.fullmatch(words_of(cursor.tokens)):
        cursor.allow("the textbook has nothing after `Try`")
        cursor.position = len(cursor.tokens)
    has_steps = around.leads_a_block or around.next_word in CATCH_WORDS
    is_worded = around.has_catches and has_steps and (cursor.tolerate("to") or english.is_prose(cursor.rest))
    cursor.tolerate(":")
    if not is_worded:
        cursor.expect_end()
    return p.Opening(cursor.place(), BlockKind.TRY, t.Try(cursor.place(), (), ()))


def catch_line(cursor: Cursor) -> p.Part:
    cursor.keyword("Catch")
    kinds = () if cursor.key in ("as", ":", "the end") else several(cursor)
    if cursor.tokens[0].text != "Catch":  # with the textbook's word, it may be a class of the program's own
        kinds = tuple(t.Name("Error") if own in ERROR_WORDS else own for own in kinds)
    target = t.Name(cursor.name()) if cursor.accept("as") else None
    cursor.tolerate(":")
    cursor.expect_end()
    return p.Section(cursor.place(), p.SectionKind.CATCH, catch=t.Catch(cursor.place(), kinds, target, ()))


def english_catch_line(cursor: Cursor) -> p.Part:
    """`Except if the file is missing`, with steps under it."""
    if not (cursor.surroundings.has_tries and cursor.surroundings.leads_a_block):
        raise cursor.misfit()
    cursor.allow(english.DEVIATION)
    cursor.take()
    cursor.accept("if", "when", "for", "on")
    words, cursor.position = words_of(cursor.rest), len(cursor.tokens)
    return english_catch(cursor.place(), words.rstrip(":, "))


def english_catch(at: Place, words: str) -> p.Part:
    kind = t.Name("Error") if ANY_ERROR.fullmatch(words) else t.EnglishTest(words)
    return p.Section(at, p.SectionKind.CATCH, catch=t.Catch(at, (kind,), None, ()))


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
