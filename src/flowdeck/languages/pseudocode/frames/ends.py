"""The lines that only begin or end something: Start, End, a brace, or a label such as `Declarations`."""

from flowdeck.languages.pseudocode import parts as p
from flowdeck.languages.pseudocode import spellings as s
from flowdeck.languages.pseudocode.cursor import Cursor
from flowdeck.languages.pseudocode.scanner import TokenKind, words_of
from flowdeck.languages.pseudocode.spellings import BlockKind

PROGRAM_WORDS = (*s.PROGRAM.split("|"), "mainprogram", "of", "the")
FILLERS = ("declarations", "declaration", "variables", "var", "true", "processing", "process", "steps", "declare")


def start_line(cursor: Cursor) -> p.Part:
    word = cursor.take().key
    if word not in s.START_WORDS or not cursor.is_done:
        cursor.allow("the textbook gives a program no name")
    cursor.accept(":")
    if cursor.surroundings.follows_a_head and len(cursor.rest) == 1:
        cursor.accept(*s.ROUTINE_NOUNS)
    while cursor.accept(*PROGRAM_WORDS):
        cursor.accept(":")
    name = words_of([token for token in cursor.rest if token.key not in (":", ".")])
    if cursor.surroundings.leads_a_block and cursor.tokens[-1].key == "loop":
        raise cursor.misfit()
    is_prose = len(cursor.rest) > 2 or (name and cursor.tokens[cursor.position - 1].key == "the")
    if (is_prose and word in s.START_WORDS) or (word == "program" and not name):
        raise cursor.misfit()
    cursor.position = len(cursor.tokens)
    return p.Starting(cursor.place(), name)


def end_line(cursor: Cursor) -> p.Part:
    first = cursor.take().key
    word = s.ENDING_WORDS.get(first) or first.removeprefix("end").strip("_")
    if first in ("end", "close"):
        word = _word_after_end(cursor)
    if first == "close" and (cursor.tokens[-1].key != "loop" or word not in ("while", "for")):
        raise cursor.misfit()
    name = (
        cursor.name() if word in s.ENDINGS and not cursor.is_done and cursor.key not in ("else", "end", "endif") else ""
    )
    if word in s.OUR_ENDINGS and (first in s.ENDING_WORDS or "_" in first or name):
        cursor.allow(f"the textbook ends this block with `End {word.title()}`")
    elif word and word not in s.OUR_ENDINGS:
        cursor.allow("the textbook ends a block with `End` and the word that began it")
    if name:
        _after_a_name(cursor, name, first, word)
    if cursor.key not in ("else", "end", "endif"):
        if not cursor.accept_all("(", ")") and (cursor.key, cursor.tokens[-1].key) == ("(", ")") and first != "next":
            cursor.allow("the textbook has no parameters after `End`")
            cursor.position = len(cursor.tokens)
        cursor.expect_end()
    if word in s.ENDINGS:
        return p.Closing(cursor.place(), s.ENDINGS[word], name if first == "next" else "")
    if not word:
        return p.Closing(cursor.place(), tuple(BlockKind), is_bare=True)
    if first != "end":
        raise cursor.misfit()
    return p.Closing(cursor.place(), (*s.ROUTINES, BlockKind.PROGRAM), word)


def _word_after_end(cursor: Cursor) -> str:
    cursor.tolerate("-", "of")
    if cursor.peek(1).kind is TokenKind.WORD:
        cursor.tolerate("the")
    if len(cursor.rest) == 2 and cursor.tokens[-1].key in (*s.ROUTINE_NOUNS, "loop") and cursor.key not in s.ENDINGS:
        cursor.tolerate(cursor.key)  # its name comes first
    word = "" if cursor.is_done else cursor.key
    if word:
        cursor.name()
    return word


def _after_a_name(cursor: Cursor, name: str, first: str, word: str) -> None:
    if first != "next":
        if "loop" in (word, name.lower()) and "of" in (name.lower(), cursor.key):  # the rest says which loop
            cursor.position = len(cursor.tokens)
        return
    if name.lower() == "iteration":  # a Continue
        raise cursor.misfit()
    if cursor.key == "[":
        cursor.position = len(cursor.tokens)
    if cursor.key == ",":
        raise cursor.misfit("each loop needs a `Next` of its own")


def brace_line(cursor: Cursor) -> p.Part:
    cursor.allow("the textbook marks a block with words, not braces")
    if cursor.take().key == "{":
        return p.OpeningBrace(cursor.place())
    return p.Closing(cursor.place(), tuple(BlockKind), is_brace=True)


def bracketed_end_line(cursor: Cursor) -> p.Part:
    """`[End of loop]` only remarks on an end that the numbers or the indentation show."""
    cursor.allow("the textbook has no remarks in brackets")
    if not cursor.accept_all("[", "end") or cursor.tokens[-1].key != "]":
        raise cursor.misfit()
    cursor.position = len(cursor.tokens)
    return p.Filler(cursor.place())


def filler_line(cursor: Cursor) -> p.Part:
    word = cursor.key
    cursor.tolerate(word)
    if word == "declare":
        cursor.expect("variables", "constants")
    if not cursor.accept(":") and word in ("processing", "process", "steps", "true", "declare"):
        raise cursor.misfit()
    may_have_a_step = word in ("process", "processing") or (
        word in ("then", "true") and cursor.surroundings.follows_a_head
    )
    if not may_have_a_step:
        cursor.expect_end()
    if word == "true" and cursor.surroundings.is_in_select:
        raise cursor.misfit()
    return p.Filler(cursor.place())
