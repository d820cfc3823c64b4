"""Parses the statements that open, read, write and close files."""

from flowdeck.algorithm import tree as t
from flowdeck.languages.pseudocode import spellings as s
from flowdeck.languages.pseudocode.cursor import Cursor
from flowdeck.languages.pseudocode.expressions import one_target, operand, several, value
from flowdeck.languages.pseudocode.scanner import TokenKind

NAMED_FILES = t.Name("openFiles")  # for notations that know a file only by its name
MODES = {"reading": "r", "writing": "w", "appending": "a"}
NAMED_FILE_MODES = {"read": "r", "write": "w", "append": "a"}


def file_step(cursor: Cursor) -> t.Block:
    if not cursor.surroundings.has_files:
        raise cursor.misfit()
    word = cursor.take().key
    file: t.Expr = t.Name(cursor.name())
    while cursor.accept("."):
        file = t.Field(file, cursor.name())
    is_subscripted = cursor.key == "[" and not cursor.peek().is_spaced
    statement = cursor.attempt(lambda cursor: _on_file(cursor, word, file))
    if statement is None and is_subscripted:
        cursor.position = 1
        statement = _on_file(cursor, word, operand(cursor))
    if statement is None:
        raise cursor.furthest
    return (statement,)


def _on_file(cursor: Cursor, word: str, file: t.Expr) -> t.Statement:
    if word == "close":
        return t.Close(cursor.finish(), file)
    if word == "read":
        targets = several(cursor, one_target)
        return t.Read(cursor.finish(), file, targets)
    if word == "write":
        items, ends_line = several(cursor), not cursor.accept_all("without", "newline")
        return t.Write(cursor.finish(), file, items, ends_line)
    name, mode = value(cursor), ""
    if cursor.key == "for" and cursor.peek(1).key in MODES:
        cursor.take()
        mode = MODES[cursor.take().key]
    return t.Open(cursor.finish(), file, name, mode)


def file_last(cursor: Cursor) -> t.Block:
    """`input name, pay from staff` and `output name, pay to staff`."""
    if not cursor.surroundings.has_files:
        raise cursor.misfit()
    cursor.allow("the textbook puts the file first, after `Read` or `Write`")
    is_read = cursor.take().key in ("input", "read")
    items = several(cursor, one_target if is_read else value)
    cursor.expect("from" if is_read else "to")
    if cursor.key in ("screen", "console", "user", "keyboard", "printer"):
        raise cursor.misfit()
    file = t.Name(cursor.name())
    return ((t.Read if is_read else t.Write)(cursor.finish(), file, items),)


def file_command(cursor: Cursor) -> t.Block:
    """`Delete "old.dat"` and `Rename "new.dat", "old.dat"`."""
    word = cursor.take().key
    if not cursor.surroundings.has_files or cursor.peek().kind is not TokenKind.TEXT:
        raise cursor.misfit()
    cursor.allow(f"this is written `Call {s.FILE_COMMANDS[word]}(…)`")
    names = [value(cursor)]
    if word == "rename":
        cursor.expect(",", "to", "as")
        names.append(value(cursor))
    return (t.Perform(cursor.finish(), t.Call(s.FILE_COMMANDS[word], tuple(names))),)


def named_file_step(cursor: Cursor) -> t.Block:
    cursor.allow("the textbook reaches a file through a variable, with Open, Read, Write and Close")
    word, name = cursor.take().key, value(cursor)
    file = t.Index(NAMED_FILES, name)
    if word == "closefile":
        return (t.Close(cursor.finish(), file),)
    if word == "openfile":
        cursor.expect("for")
        if cursor.key not in NAMED_FILE_MODES:
            raise cursor.misfit()
        mode = NAMED_FILE_MODES[cursor.take().key]
        return (t.Open(cursor.finish(), file, name, mode),)
    cursor.expect(",")
    item = one_target(cursor) if word == "readfile" else value(cursor)
    return ((t.Read if word == "readfile" else t.Write)(cursor.finish(), file, (item,)),)
