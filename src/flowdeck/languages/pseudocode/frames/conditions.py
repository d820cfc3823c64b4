"""The condition in a heading, and the words between it and the body."""

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import Place
from flowdeck.languages.pseudocode import english, grammar, steps
from flowdeck.languages.pseudocode import spellings as s
from flowdeck.languages.pseudocode.cursor import Cursor, Surroundings
from flowdeck.languages.pseudocode.expressions import (
    condition,
    is_test,
)
from flowdeck.languages.pseudocode.grammar import AFTER_A_NOUN
from flowdeck.languages.pseudocode.scanner import Token, TokenKind, scan_label

BEFORE_A_BODY = ("then", "do", ":", "→")
POINTERS = ("-", "→", ".", "..", "…", "v")  # after a heading, they only point at its steps
WHOLE_STEPS = ("break", "continue", "exit", "end")
GOING = ("go", "goto", "jump", "perform", "proceed", "repeat", "skip")
CLEAR_VERBS = frozenset(
    ("print", "display", "output", "return", "set", "add", "increment", "call", "go", "goto", "perform", "throw")
)


def test(cursor: Cursor) -> tuple[t.Expr, Place]:
    """A condition in code or in English, up to the statement or the Then that follows it."""
    start = cursor.position
    node = cursor.attempt(_coded_test)
    if node is None:
        cursor.position = end_of_english(cursor)
        node = _before_english(cursor, start) or english.test(cursor, start)
    return node, cursor.place(words=cursor.words_since(start))


def _before_english(cursor: Cursor, start: int) -> t.Expr | None:
    """A condition in code may have its step in English: `If n > 9 we stop`."""
    if not english.is_prose(cursor.rest) or cursor.key in BEFORE_A_BODY:
        return None
    alone = Cursor(cursor.tokens[start : cursor.position], cursor.at, cursor.surroundings)
    node = alone.attempt(condition)
    if node is None or not alone.is_done or english.is_prose(alone.tokens):
        return None
    cursor.allow(english.DEVIATION)
    return node


def whole_test(cursor: Cursor) -> t.Expr:
    """The words in a diamond, which have nothing after them."""
    node = cursor.attempt(condition)
    if node is not None and cursor.is_done:
        return node
    cursor.position = len(cursor.tokens)
    return english.test(cursor, 0)


def worded_test(words: str, at: Place) -> t.Expr:
    return Cursor(scan_label(words), at, Surroundings()).attempt(whole_test) or t.EnglishTest(words)


def _coded_test(cursor: Cursor) -> t.Expr:
    node = condition(cursor)
    if cursor.key == ":" and cursor.peek(1).kind is TokenKind.NUMBER:  # 12:30
        raise cursor.misfit()
    if cursor.key == "do" and (cursor.peek(1).key == "not" or cursor.peek(1).key in ("match", "exist")):
        raise cursor.misfit()
    if cursor.key in (",", "-") and len(cursor.rest) == 1:
        return node
    if cursor.is_done or cursor.key in BEFORE_A_BODY or (cursor.key == "?" and len(cursor.rest) == 1):
        return node
    after = cursor.peek(cursor.key == ",").key
    is_in_brackets = cursor.tokens[cursor.position - 1].key == ")" and cursor.find(("=", s.ARROW)) is not None
    is_a_call = cursor.tokens[cursor.position - 1].key == ")" and cursor.peek(1).key == "(" and after.isidentifier()
    stores = cursor.key == "," and cursor.peek(2).key in ("=", s.ARROW) and is_test(node)
    starts_statement = after in s.VERBS or after in ("then", "begin") or is_in_brackets or is_a_call or stores
    if cursor.find(("then",)) not in (None, cursor.position + 1) or not starts_statement:
        raise cursor.misfit()
    if cursor.surroundings.leads_a_block and after not in ("then", "begin", "repeat", "do"):
        raise cursor.misfit()
    if cursor.key in s.VERBS and not _is_surely_a_step(cursor, is_test(node)):
        raise cursor.misfit()
    return node


def _is_surely_a_step(cursor: Cursor, follows_a_test: bool) -> bool:
    """Many verbs are nouns too, as in `If user input is "q"`."""
    if cursor.peek(1).key in AFTER_A_NOUN:
        return cursor.peek(1).key == "=" and cursor.tokens[cursor.position - 1].key == ")"
    if len(cursor.rest) == 1:
        return cursor.key in (*WHOLE_STEPS, *s.STOP_WORDS, "stop", "return") and (
            follows_a_test or cursor.key == "break"
        )
    if cursor.key in CLEAR_VERBS or cursor.key in WHOLE_STEPS:
        return follows_a_test or not english.is_prose(cursor.rest[1:])
    is_code = steps.step(Cursor(cursor.rest, cursor.at, cursor.surroundings)) is not None
    return follows_a_test and (is_code or cursor.peek(1).key in ("the", "a", "an", "for", "it"))


def end_of_english(cursor: Cursor) -> int:
    tokens = cursor.tokens
    thens = [at for at in range(cursor.position, len(tokens)) if tokens[at].key == "then"]
    if cursor.find(("then",)) is not None and (thens := [at for at in thens if not _is_than(tokens, at)]):
        return thens[0] - (tokens[thens[0] - 1].key == "," and thens[0] > cursor.position)
    is_a_decrement = [token.key for token in tokens[-2:]] == ["-", "-"] and not tokens[-2].is_spaced
    if tokens[-1].key in ("do", ":", "?", ",", "-", "→") and not is_a_decrement:
        step = _start_of_step(cursor) if tokens[-1].key == ":" and not cursor.surroundings.leads_a_block else -1
        if 0 < step < len(tokens) and tokens[step].key == ",":
            return step
        return max(cursor.position, len(tokens) - 1)
    return _start_of_step(cursor)


def _is_than(tokens: list[Token], position: int) -> bool:
    """As in `greater then 0`."""
    rest = tokens[position + 1 :]
    if not rest or rest[0].key in s.VERBS or not tokens[position - 1].key.endswith(("er", "less", "more")):
        return False
    return rest[0].kind is TokenKind.NUMBER or any(token.key == "then" for token in rest)


def _start_of_step(cursor: Cursor) -> int:
    """In `If the card is an ace, add 10`."""
    tokens = cursor.tokens
    inner = range(cursor.position + 2, len(tokens) - 1)
    plain = [at for at in inner if _plainly_starts_a_step(tokens, at)] + _start_of_jump(tokens, inner)
    marks = [
        at for at in range(cursor.position + 1, len(tokens) - 1)[: grammar.LONGEST_TEST] if _is_a_pause(tokens, at)
    ]
    starts = [at for at in marks if grammar.starts_an_order(tokens, at + 1) or tokens[at + 1].key in ("if", "for")]
    starts += [at for at in marks if tokens[at].key == "," and grammar.tells_what_follows(tokens[at + 1 : at + 5])]
    if cursor.surroundings.leads_a_block:
        plain += [at for at in starts if tokens[at + 2 :] and tokens[at + 2].key in grammar.OBJECTS]
        if tokens[0].key in ("if", "else"):
            plain += [at for at in starts if tokens[at].key == "," and tokens[at + 1].key in (*CLEAR_VERBS, "ask")]
        return min(plain, default=len(tokens))
    if not cursor.surroundings.has_end_ifs:
        verbs = [position for position in inner if tokens[position].key in CLEAR_VERBS]
        verbs += [at for at in inner if tokens[at].key in s.VERBS and tokens[at + 1].key in ("it", "them")]
        verbs = [position for position in verbs if tokens[position + 1].key not in (*AFTER_A_NOUN, ",")]
        starts += [position for position in verbs if tokens[position - 1].key not in english.BEFORE_A_NOUN]
        starts += filter(None, [grammar.start_of_step(tokens, cursor.position)])
        if not starts and tokens[cursor.position - 1].key == "if":
            starts = [at for at in marks if tokens[at].key != "-" and english.is_prose(tokens[cursor.position : at])]
        if not starts and cursor.surroundings.stands_alone and tokens[cursor.position - 1].key == "if":
            starts = [at for at in marks if tokens[at].key in (",", "→")]
            starts = starts or [*filter(None, [grammar.start_of_step(tokens, cursor.position, is_needed=True)])]
    return min(starts + plain, default=len(tokens))


def _start_of_jump(tokens: list[Token], places: range) -> list[int]:
    """No condition has `go to step 4` in it. The `the` before one is a slip for `then`."""
    keys = [token.key for token in tokens]
    found = (at for at in places if keys[at] in GOING and {"step", "steps"} & {*keys[at + 1 : at + 4]})
    return [at - (keys[at - 1] in (",", "the")) for at in found][:1]


def _is_a_pause(tokens: list[Token], position: int) -> bool:
    """A mark that could part a condition from its step."""
    if tokens[position].key not in (",", ":", "→", "-") or tokens[position + 1].key in ("and", "or"):
        return False
    keys = [token.key for token in tokens[:position]]
    is_a_minus = tokens[position].key == "-" and all(own.kind is TokenKind.SIGN for own in tokens[position + 2 :][:1])
    return keys.count("(") <= keys.count(")") and not is_a_minus


def _plainly_starts_a_step(tokens: list[Token], position: int) -> bool:
    """A verb in capitals among small letters, or one that shows `a message` or a text."""
    before, verb, after = tokens[position - 1 : position + 2]
    if (
        verb.key not in s.VERBS
        or before.key in (*english.BEFORE_A_NOUN, ",", "-", ":", "→")
        or after.key in AFTER_A_NOUN
    ):
        return False
    stands_out = verb.text.isupper() and not before.text.isupper() and verb.key not in s.INPUT_WORDS
    has_an_object = after.key in ("a", "an", "the", ":") or after.kind is TokenKind.TEXT
    return stands_out or (verb.key in s.DISPLAY_WORDS and has_an_object)


def accept_body(cursor: Cursor, ours: str = "") -> bool:
    """Takes the words between a heading and its body. It says whether they had the textbook's word."""
    cursor.tolerate("?", ",")
    has_ours = bool(ours) and cursor.accept(ours)
    if not has_ours and not cursor.tolerate("then") and cursor.peek(1).key in ("the end", ":", "the"):
        cursor.tolerate("repeat")
    if cursor.peek(1).key != "nothing":
        cursor.tolerate("do")
    if cursor.accept_all("the", "following"):
        cursor.accept("steps")
    elif len(cursor.rest) == 1 and cursor.peek(-1).key == "do":
        cursor.accept("below", "this")
    cursor.tolerate(":", ",", "→")
    if len(cursor.rest) == 1 or cursor.peek(1).is_spaced:
        cursor.tolerate("-")
    if len(cursor.rest) == 1:
        cursor.tolerate("begin", "execute")
    if cursor.peek(1).key in GOING:
        cursor.tolerate("the")
    while cursor.key in POINTERS and all(token.key in POINTERS for token in cursor.rest):
        cursor.tolerate(cursor.key)
    return has_ours


def whole_place(cursor: Cursor, at: Place) -> Place:
    """The place with the same words, but reaching over all that has been taken."""
    assert at.excerpt
    return cursor.place(*at.excerpt.parts, words=at.excerpt.words)
