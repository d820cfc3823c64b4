"""One-line steps that students bring with them from C, C++ and Java."""

import re

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.walk import chain
from flowdeck.languages.pseudocode import spellings as s
from flowdeck.languages.pseudocode.cursor import Cursor
from flowdeck.languages.pseudocode.expressions import amount, condition, one_target, value
from flowdeck.languages.pseudocode.findings import Readings
from flowdeck.languages.pseudocode.scanner import TokenKind, words_of

STORES_OR_COMPARES = Readings(
    "a second `=` could store a value or compare two", "Give each variable a line of its own; to compare, use ==."
)
C_BLANK = re.compile(r"%(\d{0,2}(?:\.\d(?=l?f))?)l{0,2}([dfis])")


def stored_and_stepped(cursor: Cursor) -> t.Block:
    """`b = a++` and `b = ++a`."""
    if len(cursor.tokens) != cursor.position + 5 or cursor.peek(1).key != "=":
        return ()
    target, _, *rest = cursor.rest
    is_before = rest[2].kind is TokenKind.WORD
    name, signs = (rest[2], rest[:2]) if is_before else (rest[0], rest[1:])
    if words_of(signs) not in ("++", "--") or {name.kind, target.kind} != {TokenKind.WORD} or name.key == target.key:
        return ()
    cursor.allow(f"the textbook has no `{words_of(signs)}`")
    cursor.position = len(cursor.tokens)
    at, variable = cursor.finish(), t.Name(name.text)
    copying = t.Set(at, t.Name(target.text), variable)
    stepping = t.Set(at, variable, t.Binary(signs[0].key, variable, t.Literal(1)))
    return (stepping, copying) if is_before else (copying, stepping)


def chained_stores(cursor: Cursor) -> t.Block:
    """`a = b = 0`. The doubt goes if `b` has no value to compare."""
    if cursor.peek(3).key != "=" or cursor.peek(1).key != "=" or cursor.peek(2).kind is not TokenKind.WORD:
        return ()
    names = []
    while cursor.peek(1).key == "=":
        names.append(t.Name(cursor.name()))
        cursor.take()
    stored, at = value(cursor), cursor.finish()
    cursor.allow("the textbook stores in one variable at a time")
    cursor.doubt = STORES_OR_COMPARES
    return t.Set(at, names[-1], stored), *(t.Set(at, name, names[-1]) for name in names[:-1])


def stream(cursor: Cursor) -> t.Block:
    """C++'s `cout << a << endl` and `cin >> a`."""
    cursor.allow("the textbook has `Display` and `Input`")
    sign, items = "<" if cursor.take().key == "cout" else ">", []
    while cursor.accept_all(sign, sign):
        items.append(amount(cursor) if sign == "<" else one_target(cursor))
    at = cursor.finish()
    if sign == ">":
        return tuple(t.Input(at, item) for item in items)
    ends_line = items[-1:] == [t.Name("endl")]
    shown = (t.Literal("\n") if own == t.Name("endl") else own for own in items[: len(items) - ends_line])
    return (t.Display(at, tuple(shown), ends_line),) if items else ()


def with_a_pattern(cursor: Cursor) -> t.Block:
    """C's `printf("%d\\n", a)` and `scanf("%d", &a)`."""
    cursor.allow("the textbook has `Display` and `Input`")
    is_input = cursor.take().key == "scanf"
    cursor.expect("(")
    pattern = cursor.take()
    pieces = C_BLANK.split(pattern.text[1:-1])
    words = [own.replace("%%", "%").replace("\\n", "\n").replace("\\t", "\t") for own in pieces[::3]]
    is_known = not any(own.strip() if is_input else "%" in own.replace("%%", "") for own in pieces[::3])
    if pattern.kind is not TokenKind.TEXT or not is_known:
        raise cursor.misfit()
    items: list[t.Expr] = [t.Literal(words[0])]
    for layout, kind, after in zip(pieces[1::3], pieces[2::3], words[1:], strict=True):
        cursor.expect(",")
        cursor.accept(*["&"] * is_input)
        item = one_target(cursor) if is_input else value(cursor)
        if (layout or kind == "f") and not is_input:
            layout = {"f": f"{layout}{'.6' * ('.' not in layout)}f", "s": f">{layout}"}.get(kind, layout)
            item = t.Call("format", (item, t.Literal(layout)))
        items += item, t.Literal(after)
    cursor.expect(")")
    at = cursor.finish()
    if is_input:
        return tuple(t.Input(at, target) for target in items[1::2])
    return (t.Display(at, (chain("&", items),), ends_line=False),)


def library_display(cursor: Cursor) -> t.Block:
    """Such as Java's `System.out.println(a)`."""
    cursor.allow("the textbook's word for this is `Display`")
    for words, ends_line in s.LIBRARY_DISPLAYS.items():
        if cursor.accept_all(*words.replace(".", " . ").split(), "("):
            items = () if cursor.key == ")" else (condition(cursor),)
            cursor.expect(")")
            return (t.Display(cursor.finish(), items, ends_line),)
    raise cursor.misfit()
