"""The lines that head, end and leave a loop."""

import re
from itertools import pairwise, takewhile

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.node import replace
from flowdeck.algorithm.walk import number_of
from flowdeck.languages.pseudocode import declarations, english, grammar, steps
from flowdeck.languages.pseudocode import parts as p
from flowdeck.languages.pseudocode import spellings as s
from flowdeck.languages.pseudocode.cursor import Cursor
from flowdeck.languages.pseudocode.declarations import accept_assignment
from flowdeck.languages.pseudocode.expressions import (
    NOT_A_TARGET,
    bare,
    bracketed,
    condition,
    is_target,
    is_test,
    operand,
    value,
)
from flowdeck.languages.pseudocode.findings import Readings
from flowdeck.languages.pseudocode.frames.conditions import (
    BEFORE_A_BODY,
    accept_body,
    end_of_english,
    test,
    whole_place,
    whole_test,
)
from flowdeck.languages.pseudocode.scanner import TokenKind
from flowdeck.languages.pseudocode.spellings import BlockKind
from flowdeck.languages.pseudocode.wording import COMPARE, MULTIPLY, STRENGTH

THE_STEPS = ("the", "these", "this", "following", "step", "steps", "below", "to", "through", "-")
BEFORE_OR_AFTER = Readings(
    "this loop could be tested before its first pass, or after it",
    "For before, write `While NOT`. For after, move the `Until` to the foot of the loop.",
)
UP_OR_DOWN = Readings(
    "this loop could count down, or count up and so make no passes",
    "To count down, add `Step -1`.",
    "this loop counts up, so it makes no passes; to count down, add `Step -1`",
)
STEP_WORDS = re.compile(
    r"(, )?((with|in) )?(an? )?((steps?|increments?|incrementing|increasing|counting) (size )?((by|of|=) )?|by )(?=.)"
)
LOOP_WORDS = ("repeat", "loop", "do", "iterate")
# With lines under it, a sentence that has one of these anywhere is a loop.
ENGLISH_LOOP = re.compile(
    r"""(?!(define|declare|end|exit|after|outside|example)\b|.*\b(if|options)\b)
        (\w+\ (through|over)\ |(keep|continue)\ \w+ing\b
          |.*\b(loop(s|ing)?|iterat(es?|ing)|repeat(s|edly)?|continuously
                |for\ (each|every|\w+\ in)|one\ by\ one|one\ at\ a\ time)\b)""",
    re.VERBOSE,
)
# These make it one only if the lines under it are steps, and not a list of things.
MAY_BE_A_LOOP = re.compile(
    r"(?!define|declare|.*\b(if|and)\b)(\w+ (\w+ )?(each|every) |.* (times( :)?|number of \w+s :|(rounds|turns)( :)?)$)"
)
# `For` also says what a step is about, as in `For the price, round it`.
ABOUT = re.compile(r"for ((the|this|that|any|an?) )?(?!each|every|all)[a-z]+(?<!s) ,|for (example|instance)\b")
MAKING_VERBS = (
    "create",
    "start",
    "begin",
    "use",
    "make",
    "enter",
    "run",
    "initiate",
    "initialize",
    "initialise",
    "open",
)
MADE_LOOP = re.compile(
    r"""\w+\ (an?\ |the\ )?(
          (\w+\ )?loop\ ([,:]\ )?((that|which|to)\ (will\ )?(run|continue|repeat|loop|go)e?s?\ )?
          (?P<word>while|until)\ (?P<after>.+?)
        | while\ (?P<within>.+?)\ loop)(\ [:.])?""",
    re.VERBOSE,
)
# With no step of its own on the line, it must head the lines below, even if they are not indented.
COUNTS_PASSES = re.compile(r"(iterate|loop|repeat) from (?!step|line)(?!.*(\band\b|,|\bthen\b)).* (to|through) ")
GOES_THROUGH = re.compile(
    r"(for (each|every|all|\(|\w+ in)|foreach|(loop|iterate) (\w+ )?(through|over|for each)"
    rf"|({'|'.join(MAKING_VERBS)}|nested) (an? )?(nested |inner |outer )?(for|while|infinite|inner|outer) loop"
    r"|(outer|inner) loop (through|over|for)|.* (following|below) for (each|every))( |$)"
)


def _testing(cursor: Cursor, is_until: bool, may_head: bool, may_end: bool) -> p.Part:
    node, at = test(cursor)
    accept_body(cursor, "" if is_until else "do")
    is_english = isinstance(node, t.EnglishTest) and cursor.tokens[0].key not in ("while", "until", "loop")
    as_step = english.as_step(cursor) if is_english and cursor.is_done and not _points_down(cursor) else ()
    return p.Testing(whole_place(cursor, at), node, is_until, may_head, may_end and cursor.is_done, as_step)


def _points_down(cursor: Cursor) -> bool:
    """Whether its words say that its steps come next, though they aren't indented."""
    return cursor.tokens[-1].key == ":" or any(own.key in ("following", "below") for own in cursor.tokens[1:4])


def while_line(cursor: Cursor) -> p.Part:
    word = cursor.keyword("While")
    if word == "as" and not cursor.accept_all("long", "as"):
        raise cursor.misfit()
    if cursor.key == "loop" and cursor.peek(1).key in (":", "(", "-") and cursor.peek(2).key != "the end":
        if cursor.peek(1).key == ":" or cursor.peek(1).is_spaced:
            cursor.tolerate("loop")
            cursor.accept(":", "-")
    return _testing(cursor, is_until=False, may_head=True, may_end=word != "as")


def until_line(cursor: Cursor) -> p.Part:
    word = cursor.keyword("Until")
    if word == "dountil":
        cursor.doubt = BEFORE_OR_AFTER
    return _testing(cursor, is_until=True, may_head=cursor.surroundings.leads_a_block, may_end=word == "until")


def do_line(cursor: Cursor) -> p.Part:
    word = cursor.keyword("Do")
    if word == "loop" and len(cursor.rest) == 1 and cursor.accept("end", "ends"):
        return p.Closing(cursor.place(), s.LOOPS)
    filling = list(takewhile(lambda token: token.key in THE_STEPS or token.kind is TokenKind.NUMBER, cursor.rest))
    has_steps = cursor.surroundings.leads_a_block or (_points_down(cursor) and all(own.key for own in filling))
    if has_steps and cursor.peek(len(filling)).key in ("while", "until"):
        cursor.position += len(filling)
    if cursor.key in ("while", "until"):
        cursor.allow("the textbook puts `While` at the head of a loop, or `While` or `Until` at the foot of a `Do`")
        is_until = cursor.take().key == "until"
        if word == "do" and is_until:
            cursor.doubt = BEFORE_OR_AFTER
        may_head = word != "loop" or has_steps or not cursor.surroundings.has_dos
        return _testing(cursor, is_until, may_head, may_end=True)
    is_endless = cursor.tolerate("forever") or word == "loop"
    if cursor.accept_all("the", "following"):
        cursor.accept("steps")
    cursor.tolerate(":")
    is_inline = word != "loop" and cursor.find(("until",)) is not None and cursor.key in steps.FORMS
    if not is_inline or cursor.surroundings.leads_a_block:
        cursor.expect_end()
    at = cursor.place()
    if word == "loop" and not cursor.surroundings.may_head_a_loop:
        return p.Closing(at, s.LOOPS)
    return p.Opening(at, BlockKind.DO, t.DoLoop(at, (), t.Literal(True), False, at), is_endless=is_endless)


def end_with_test_line(cursor: Cursor) -> p.Part:
    """`End Do While n < 9`, or `End Loop When n = 9`."""
    cursor.allow("the textbook ends a `Do` with only `While` or `Until`")
    cursor.take()
    cursor.expect("do", "loop", "repeat")
    word = cursor.key
    cursor.expect("while", "until", "when")
    if not cursor.surroundings.has_dos or cursor.key in ("loop", "the end"):
        raise cursor.misfit()
    return _testing(cursor, is_until=word != "while", may_head=False, may_end=True)


def do_foot_line(cursor: Cursor) -> p.Part:
    """Flowgorithm ends a `Loop` with `Do` and its condition."""
    cursor.allow("the textbook's word here is `While`")
    cursor.take()
    start, node = cursor.position, condition(cursor)
    cursor.expect_end()
    if not (isinstance(node, t.Binary) and is_test(node)) or cursor.surroundings.leads_a_block:
        raise cursor.misfit()
    return p.Testing(cursor.place(words=cursor.words_since(start)), node, False, may_head=False, may_end=True)


def times_line(cursor: Cursor) -> p.Part:
    cursor.allow("the textbook counts passes with `For`")
    cursor.take()
    while cursor.accept("the", "following", "these", "this", "steps", "for"):
        pass
    start = cursor.position
    times = value(cursor)
    words = bracketed(cursor.words_since(start), times)
    cursor.expect("times")
    accept_body(cursor)
    return p.Repeating(cursor.place(words), times)


def for_line(cursor: Cursor) -> p.Part:
    if cursor.keyword("For") != "for" and cursor.peek(1).kind is TokenKind.WORD:
        cursor.accept("for", "from", "with")
    if cursor.peek(1).kind is TokenKind.WORD and cursor.peek(1).key not in ("from", "in"):
        cursor.tolerate("each", "every", "loop")
    is_in_brackets = cursor.tokens[-1].key == ")" and cursor.tolerate("(")
    if cursor.peek(1).key in declarations.TYPE_WORDS or cursor.key in declarations.TYPE_WORDS:
        if cursor.peek(1).kind is TokenKind.WORD and cursor.peek(1).key != "from":
            cursor.tolerate(*declarations.TYPE_WORDS)
    start = cursor.position
    counter = operand(cursor)
    words = [cursor.words_since(start)]
    start = cursor.position
    if not is_target(counter) or not (accept_assignment(cursor) or _accept_from(cursor)):
        raise cursor.misfit()
    sign = "=" if cursor.tokens[start].kind is TokenKind.WORD else cursor.words_since(start)
    first = _noted(cursor, words)
    is_down = cursor.tolerate("downto") or cursor.tolerate("down") and cursor.accept("to")
    if not is_down and not cursor.tolerate("..", "through"):
        cursor.expect("to")
    last, step = _limit(cursor, words), _step(cursor, words, is_down)
    if cursor.tolerate("decreasing", "decrement", "decrementing"):
        step = _step(cursor, words, is_down=False) if len(words) == 3 else step
        words[3:], step = [f"-{words[3]}" if words[3:] else "-1"], t.Unary("-", step)
    cursor.tolerate("inclusive")
    if [token.text for token in cursor.rest if token.key not in (",", ";", ")")] == [words[0], "+", "+"]:
        cursor.allow("a `For` counts by itself")
        cursor.position = len(cursor.tokens) - is_in_brackets
    if is_in_brackets:
        cursor.expect(")")
    accept_body(cursor)
    _require_statement(cursor)
    counts_up_by_one = len(words) == 3 and not is_down
    limit = number_of(last)
    if counts_up_by_one and limit is not None and (number_of(first) or 0) > limit:
        cursor.doubt = UP_OR_DOWN
    if not isinstance(counter, t.Name):
        cursor.allow("a `For` counts with a plain variable")
    at = cursor.place(*words[:3], words[3] if words[3:] else "-1" if is_down else "1", sign)
    # A counter that is an element or a field is dealt with once the loop's body is known.
    return p.Opening(at, BlockKind.FOR, t.For(at, counter, first, last, step, ()))  # type: ignore[arg-type]


def _accept_from(cursor: Cursor) -> bool:
    has_a_link = cursor.tolerate("from", "in")
    if has_a_link and cursor.peek(1).key in ("", "from", "of") and cursor.accept("range"):
        cursor.accept("from", "of")
    return has_a_link


def _require_statement(cursor: Cursor) -> None:
    """What is left must be the loop's body, not more of its heading in English."""
    if not cursor.is_done and cursor.key not in s.VERBS and cursor.tokens[cursor.position - 1].key not in BEFORE_A_BODY:
        raise cursor.misfit()


def _noted(cursor: Cursor, words: list[str], at_least: int = COMPARE + 1) -> t.Expr:
    start = cursor.position
    node = value(cursor)
    words.append(bracketed(cursor.words_since(start), node, at_least))
    return node


def _limit(cursor: Cursor, words: list[str]) -> t.Expr:
    """It may be written as a test, as in `For i = 0 To i < n`."""
    has_counter = cursor.peek().text == words[0]
    sign = cursor.peek(has_counter).key
    if sign in ("<", "<=", "=", "=="):
        cursor.allow("a `For` has only its last value after `To`")
        cursor.position += 1 + has_counter
    last = _noted(cursor, words)
    if isinstance(last, t.Binary) and STRENGTH[last.operator] <= COMPARE:
        raise cursor.misfit()
    words[-1] += " - 1" * (sign == "<")
    return t.Binary("-", last, t.Literal(1)) if sign == "<" else last


def _step(cursor: Cursor, words: list[str], is_down: bool) -> t.Expr:
    if is_down and cursor.key == "by" and cursor.peek(1).kind is TokenKind.NUMBER and cursor.tolerate("by"):
        step = t.Unary("-", _noted(cursor, words, MULTIPLY))
        words[-1] = f"-{words[-1]}"
        return step
    if is_down:
        return t.Unary("-", t.Literal(1))
    found = STEP_WORDS.match("".join(f"{token.key} " for token in cursor.rest[:6]))
    if not found:
        return t.Literal(1)
    if found[0] != "step ":
        cursor.allow("the textbook's word here is `Step`")
    cursor.position += found[0].count(" ")
    return _noted(cursor, words, MULTIPLY)


def three_part_for_line(cursor: Cursor) -> p.Part:
    """`for (i = 0; i < n; i++)`"""
    cursor.allow("the textbook counts with `For`, `To` and `Step`")
    cursor.take()
    is_in_brackets = cursor.accept("(")
    if cursor.peek(1).kind is TokenKind.WORD:
        cursor.accept(*declarations.TYPE_WORDS, "let")
    separator = ";" if cursor.find((";",)) is not None else ","

    def stored() -> t.Block:
        end = cursor.find((separator, ")", "do", ":")) or len(cursor.tokens)
        alone = Cursor(cursor.tokens[cursor.position : end], cursor.at, cursor.surroundings)
        made = steps.step(alone) if alone.tokens else None
        if not made or not all(isinstance(own, t.Set) for own in made):
            raise cursor.misfit()
        cursor.position = end
        return tuple(replace(own, at=cursor.place(words=alone.words_since(0))) for own in made)

    before = stored()
    cursor.expect(separator)
    start = cursor.position
    node, words = condition(cursor), cursor.words_since(start)
    cursor.expect(separator)
    advance = stored()
    if is_in_brackets:
        cursor.expect(")")
    accept_body(cursor)
    at = cursor.place(words=words)
    return p.Opening(at, BlockKind.FOR, t.While(at, node, ()), before, advance)


def for_each_line(cursor: Cursor) -> p.Part:
    if cursor.keyword("For") != "foreach" and not cursor.accept("each") and not cursor.tolerate("every"):
        cursor.allow("the textbook goes through a list with `For Each`")
    start = cursor.position
    target = bare(cursor)
    words = cursor.words_since(start)
    if not cursor.tolerate("from"):
        cursor.expect("in")
    start = cursor.position
    items = value(cursor)
    at = cursor.place(words, cursor.words_since(start))
    accept_body(cursor)
    _require_statement(cursor)
    if not is_target(target):
        raise cursor.misfit(NOT_A_TARGET)
    return p.Opening(at, BlockKind.FOR, t.ForEach(at, target, items, ()))


def english_until_line(cursor: Cursor) -> p.Part:
    """`Keep rolling until it is a six`. The diamond has the condition, so that its Yes and No can't be mistaken."""
    position = cursor.find(("until", "while", "till"))
    has_steps = cursor.surroundings.may_head_a_loop if cursor.key in LOOP_WORDS else cursor.surroundings.leads_a_block
    if not has_steps or position is None or position + 1 == len(cursor.tokens):
        raise cursor.misfit()
    if cursor.tokens[position + 1].key == "loop" or cursor.key in s.BLOCK_WORDS - {*LOOP_WORDS}:
        raise cursor.misfit()
    if cursor.tokens[position + 1].key.endswith("ing") and cursor.key not in (*LOOP_WORDS, "keep", "continue"):
        raise cursor.misfit()
    cursor.allow(english.DEVIATION)
    cursor.position = position + 1
    return _testing(cursor, is_until=cursor.tokens[position].key != "while", may_head=True, may_end=False)


def made_do_line(cursor: Cursor) -> p.Part:
    """`Start a do-while loop`"""
    if not re.fullmatch(r"\w+ (an? |the )?do (- )?(while|until) loop( :)?", " ".join(own.key for own in cursor.tokens)):
        raise cursor.misfit()
    cursor.allow(english.DEVIATION)
    as_step, cursor.position = english.as_step(cursor), len(cursor.tokens)
    at = cursor.place()
    return p.Opening(at, BlockKind.DO, t.DoLoop(at, (), t.Literal(True), False, at), as_step=as_step)


def made_loop_line(cursor: Cursor) -> p.Part:
    """`Create a loop that runs while guessing`, or `Start a while true loop`. Its steps need not be indented."""
    words = " ".join(token.key or "_" for token in cursor.tokens)
    found = MADE_LOOP.fullmatch(words)
    if not found:
        raise cursor.misfit()
    cursor.allow(english.DEVIATION)
    part = "after" if found["after"] else "within"
    start = words[: found.start(part)].count(" ")
    alone = Cursor(cursor.tokens[start : start + found[part].count(" ") + 1], cursor.at, cursor.surroundings)
    node = whole_test(alone)
    cursor.position = len(cursor.tokens)
    return p.Testing(cursor.place(words=alone.words_since(0)), node, found["word"] == "until", True, False)


def english_loop_line(cursor: Cursor) -> p.Part:
    """`For each card in the hand`. All its words go in the diamond."""
    keys = " ".join(own.key for own in cursor.tokens)
    counts = bool(COUNTS_PASSES.match(keys))
    is_for = counts or (
        cursor.key in ("for", "foreach") and (cursor.surroundings.leads_a_block or not ABOUT.match(keys))
    )
    only_announces = not is_for and cursor.surroundings.next_word in ("for", "while")
    below = cursor.surroundings.next_word
    may_list_things = cursor.key in s.INPUT_OR_OUTPUT_VERBS or cursor.key in s.SETS_OUT or below in grammar.DETERMINERS
    has_steps = not may_list_things or below in grammar.ORDERS or below in (*s.BLOCK_WORDS, "in")
    says_so = ENGLISH_LOOP.match(keys) or (
        has_steps and cursor.surroundings.leads_a_block and MAY_BE_A_LOOP.match(keys)
    )
    is_like_one = cursor.key in LOOP_WORDS or (cursor.key not in s.BLOCK_WORDS and says_so)
    has_a_colon = (is_like_one or is_for) and keys.endswith(":") and not re.search(r"\bsteps? ( |$)", keys)
    is_sure = counts or (bool(GOES_THROUGH.match(keys) or has_a_colon) and not only_announces)
    may_head = cursor.surroundings.leads_a_block if only_announces else cursor.surroundings.may_head_a_loop
    if not (is_for or is_sure or (is_like_one and may_head)):
        raise cursor.misfit()
    cursor.position = end_of_english(cursor)
    link = _link_to_a_step(cursor) if is_sure and not (counts or cursor.surroundings.leads_a_block) else None
    cursor.position = link or cursor.position
    is_code = is_for and cursor.peek(2).key in ("=", s.ARROW) and not english.is_prose(cursor.tokens[3:])
    if is_code or english.has_open_quote(cursor.tokens) or _is_an_expression(cursor):
        raise cursor.misfit()
    cursor.allow(english.DEVIATION)
    node, at = t.EnglishTest(cursor.words_since(0)), cursor.place()
    cursor.position += bool(link)
    accept_body(cursor)
    as_step = english.as_step(cursor) if cursor.is_done and not is_sure else ()
    return p.Opening(at, BlockKind.FOR if is_for else BlockKind.WHILE, t.While(at, node, ()), as_step=as_step)


def _link_to_a_step(cursor: Cursor) -> int | None:
    """The position of `and` in `Loop through the cards and add each one`."""
    for position, (link, verb) in enumerate(pairwise(cursor.tokens[: cursor.position - 1])):
        is_a_step = verb.key in (*grammar.ORDERS, "if") and verb.key not in (*LOOP_WORDS, "go", "run", "keep")
        if position > 2 and link.key in ("and", "to", ",") and is_a_step:
            return position
    return None


def _is_an_expression(cursor: Cursor) -> bool:
    """Whether the words taken so far would be read as code if they stood in a diamond."""
    alone = Cursor(cursor.tokens[: cursor.position], cursor.at, cursor.surroundings)
    return alone.attempt(condition) is not None and alone.is_done


def jump_line(cursor: Cursor) -> p.Part:
    keyword = "Continue" if cursor.key == "continue" else "Exit"
    cursor.keyword(keyword)
    if cursor.accept_all("out", "of") or cursor.peek(1).kind is TokenKind.WORD:
        cursor.allow(f"`{keyword}` has only the loop's keyword after it")
        cursor.accept("the")
    loop = cursor.take().key.title() if cursor.key in ("while", "do", "for", "loop", "repeat") else ""
    if loop and cursor.tolerate("loop") and loop in ("While", "For"):
        raise cursor.misfit()  # English, which may name an outer loop
    cursor.expect_end()
    return p.Jumping(cursor.place(), keyword, loop)
