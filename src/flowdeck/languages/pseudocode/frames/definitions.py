"""The headings of routines, classes and records."""

import re
from itertools import takewhile

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.types import UNSEEN
from flowdeck.languages.pseudocode import declarations, english, steps
from flowdeck.languages.pseudocode import parts as p
from flowdeck.languages.pseudocode import spellings as s
from flowdeck.languages.pseudocode.cursor import Cursor
from flowdeck.languages.pseudocode.scanner import Token, TokenKind, words_of
from flowdeck.languages.pseudocode.spellings import BlockKind

DEFINING_VERBS = ("define", "create", "declare", "make", "write", "implement", "begin", "start")
NOT_IN_A_NAME = ("the", "a", "an", "new", "called", "named", "definition")
AFTER_A_NAME = ("that", "which", "with", "taking", "takes", "parameters", "import")
MOST_WORDS_IN_A_NAME = 5
JOINED_WORDS = re.compile(r"[a-z][A-Z]|[^\W_]_[^\W_]")
MAIN = re.compile(r"(?i)main (module|program)( start)?|in (the )?main( (method|function|program))?|int main")


def heading_line(cursor: Cursor) -> p.Part:
    words = [token.key for token in cursor.tokens if token.key not in (*s.ACCESS_WORDS, "static")] or [""]
    has_brackets = "(" in words
    has_keyword = words[0] in (*s.MODULE_WORDS, *s.FUNCTION_WORDS) or (has_brackets and words[1:2] == ["function"])
    if not has_keyword and not (has_brackets and cursor.surroundings.leads_a_block):
        raise cursor.misfit()
    if words[0] == "algorithm" and not has_brackets:
        raise cursor.misfit()
    return _routine(declarations.heading(cursor), "function" in words[:2])


def worded_heading_line(cursor: Cursor) -> p.Part:
    """`function show ships:`, whose first word is no type."""
    word, named, last = cursor.tokens[0], cursor.tokens[1:-1], cursor.tokens[-1]
    is_worded = 1 < len(named) <= MOST_WORDS_IN_A_NAME and all(own.kind is TokenKind.WORD for own in named)
    if not is_worded or last.key != ":" or named[0].key not in s.VERBS | s.VERBS_OR_NOUNS | {"exit"}:
        raise cursor.misfit()
    cursor.allow("a heading has a name of one word")
    cursor.position = len(cursor.tokens)
    routine = t.Routine(cursor.place(), "_".join(own.text for own in named), (), UNSEEN, (), cursor.place())
    return _routine(routine, word.key == "function")


def typed_heading_line(cursor: Cursor) -> p.Part:
    """`int function size:`, with no brackets."""
    if cursor.key not in declarations.TYPE_WORDS or cursor.peek(1).key != "function":
        raise cursor.misfit()
    return _routine(declarations.heading(cursor), is_function=True)


def _routine(routine: t.Routine, is_function: bool = False) -> p.Part:
    return p.Opening(routine.at, BlockKind.FUNCTION if is_function else BlockKind.MODULE, routine)


def bare_heading_line(cursor: Cursor) -> p.Part:
    """`getInput()` or `int square(int n)` at the margin, with lines indented under it."""
    keys = [token.key for token in cursor.tokens if token.key != ":"]
    if not keys:
        raise cursor.misfit()
    is_call = "(" in keys[1:] and ")" in keys and keys[0] not in (*s.BLOCK_WORDS, "with", "using")
    if is_call and keys[1] != "(" and keys[0] not in s.VERBS and not cursor.tokens[keys.index("(")].is_spaced:
        return _routine(declarations.heading(cursor))  # with a type in front, it can be no call
    is_call = is_call and "(" in keys[1:3] and (keys[1] == "(" or keys[0] in declarations.TYPE_WORDS)
    words = cursor.tokens[: len(keys) - 2 * (keys[-2:] == ["(", ")"])]
    is_main = MAIN.fullmatch(words_of(words)) or keys == ["main"]
    name = "main" if is_main else cursor.surroundings.is_at_margin and steps.spaced_name(words)
    if name:
        cursor.allow("a heading starts with `Module` or `Function`")
        cursor.position = len(cursor.tokens)
        return _routine(t.Routine(cursor.place(), name, (), None, (), cursor.place()))
    stands_out = cursor.surroundings.is_at_margin or cursor.surroundings.next_word == "{"
    has_types = english.is_prose(cursor.tokens[2:]) and not cursor.surroundings.follows_a_head  # as no call has
    is_a_step = keys[0] in steps.FORMS and keys[0] not in s.LIST_COMMANDS
    if not is_call or is_a_step or not (stands_out or has_types or cursor.tokens[-1].key == ":"):
        raise cursor.misfit()
    return _routine(declarations.heading(cursor))


def english_heading_line(cursor: Cursor) -> p.Part:
    """`Define the watering function`, `Function to add two numbers`, or `Create a method called deal(hand)`."""
    if cursor.key not in (*DEFINING_VERBS, *s.ROUTINE_NOUNS) and not cursor.surroundings.leads_a_block:
        raise cursor.misfit()
    end = cursor.find(("(",)) or len(cursor.tokens)
    after = cursor.tokens[end + 2 : end + 3] if cursor.key in DEFINING_VERBS else []
    noun = [own for own in after if own.key in s.ROUTINE_NOUNS]  # as in `Create a main() function`
    words = [token for token in cursor.tokens[:end] + noun if token.key not in (":", ".", "-")]
    cut = next((position for position, word in enumerate(words) if word.key in AFTER_A_NAME), len(words))
    words, details = words[:cut], words[cut:]
    keys = [word.key for word in words]
    if keys[:1] == ["function"] and len(keys) == 3 and keys[1] in declarations.OUR_TYPES and end < len(cursor.tokens):
        raise cursor.misfit()  # the textbook's heading, with a mistake in it
    has_orders = cursor.surroundings.next_word in (*s.VERBS, *s.BLOCK_WORDS)
    is_a_name = len(keys) == 2 and (end < len(cursor.tokens) or (has_orders and JOINED_WORDS.search(words[1].text)))
    is_named = is_a_name and keys[0] == "define" and cursor.surroundings.leads_a_block
    if not (is_named or any(key in s.ROUTINE_NOUNS for key in keys)) or any(
        word.kind is TokenKind.SIGN for word in words
    ):
        raise cursor.misfit()
    is_defined = keys[0] in (DEFINING_VERBS if cursor.surroundings.leads_a_block else ("define",))
    has_steps = cursor.surroundings.leads_a_block or (keys[0] in s.ROUTINE_NOUNS and end < len(cursor.tokens))
    is_a_label = (
        cursor.tokens[-1].key in (":", ")") and cursor.surroundings.is_at_margin and keys[0] not in ("run", "invoke")
    )
    is_labelled = has_steps and (is_a_label or keys[0] not in s.VERBS) and keys[0] not in s.BLOCK_WORDS
    ends_in_its_kind = keys[-1] in s.ROUTINE_NOUNS and "the" not in keys[1:] and "a" not in keys and len(keys) <= 4
    if "call" in keys or not (is_defined or (is_labelled and (keys[0] in s.ROUTINE_NOUNS or ends_in_its_kind))):
        raise cursor.misfit()
    named = [word for word in words[is_defined:] if word.key not in (*s.ROUTINE_NOUNS, *NOT_IN_A_NAME)]
    named = named[1:] if named and named[0].key in ("to", "for") else named or details[1:]
    name = "_".join(re.sub(r"\W", "", word.text) for word in named[:MOST_WORDS_IN_A_NAME]) or keys[-1]
    cursor.allow("a heading has a name of one word, after `Module` or `Function`")
    cursor.position = end
    coded = cursor.attempt(declarations.parameters)
    worded = worded_parameters(cursor.rest) if coded is None else ()
    parameters = coded or worded or _listed_parameters(details)
    cursor.position = len(cursor.tokens)
    name = name if name.isidentifier() else f"_{name}"
    at = cursor.place(*(("Function", f"{name}({', '.join(own.name for own in worded)})") if worded else ()))
    return _routine(t.Routine(at, name, parameters, UNSEEN, (), at), "function" in keys)


def worded_parameters(tokens: list[Token]) -> tuple[t.Variable, ...]:
    """Those of `(hours worked, hourly wage)`. A name has no spaces, so its words are joined."""
    inside = words_of(list(takewhile(lambda token: token.key != ")", tokens[1:])))
    names = ["_".join(re.findall(r"\w+", words)) for words in re.sub(r"<[^<>]*>", " ", inside).split(",")]
    names = [name if name.isidentifier() else f"_{name}" for name in names if name]
    return tuple(t.Variable(name, UNSEEN) for name in dict.fromkeys(names))


def _listed_parameters(words: list[Token]) -> tuple[t.Variable, ...]:
    """Those of `with parameters width and height`, of `with width, height`, and of `IMPORT width EXPORT area`."""
    labels = [at for at, word in enumerate(words[:2]) if word.key.startswith(("parameter", "argument", "import"))]
    is_bare = len(words) % 2 == 0 and all(word.key in (",", "and") for word in words[2::2])
    if not labels and words and words[0].key in ("with", "takes", "taking") and is_bare:
        labels = [0]
    listed = takewhile(lambda word: word.key != "export", words[labels[0] + 1 :] if labels else ())
    names = [word.text for word in listed if word.kind is TokenKind.WORD and word.key not in ("and", "are")]
    return tuple(t.Variable(name, UNSEEN) for name in dict.fromkeys(names))


def class_line(cursor: Cursor) -> p.Part:
    cursor.tolerate("public", "abstract", *DEFINING_VERBS)
    cursor.expect("class", "record", "type", "structure", "struct")
    cursor.position -= 1
    is_record = cursor.key != "class"
    cursor.keyword("Record" if is_record else "Class")
    name = cursor.name()
    if is_record and cursor.peek(1).key in ("structure", "record", "struct") and cursor.tolerate("is", "=", "as"):
        cursor.take()
    parent = _parent(cursor)
    has_shown_name = cursor.key == "called" and cursor.peek(1).kind is TokenKind.TEXT and cursor.accept("called")
    called = cursor.take().text[1:-1] if has_shown_name else ""
    cursor.tolerate(":")
    cursor.expect_end()
    at = cursor.place()
    owner = t.Class(at, name, parent, is_record, (), (), (), called)
    return p.Opening(at, BlockKind.RECORD if is_record else BlockKind.CLASS, owner, as_step=english.as_step(cursor))


def _parent(cursor: Cursor) -> str:
    if cursor.peek(2).key == ")" and cursor.tolerate("("):
        parent = cursor.name()
        cursor.take()
        return parent
    if cursor.peek(1).kind is not TokenKind.WORD or not (cursor.accept("extends") or cursor.tolerate(*s.PARENT_WORDS)):
        return ""
    if cursor.peek(1).kind is TokenKind.WORD:
        cursor.tolerate("from", "public")
    return cursor.name()
