"""The lines of an If and of a Select."""

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import Place
from flowdeck.languages.pseudocode import english, grammar, steps
from flowdeck.languages.pseudocode import parts as p
from flowdeck.languages.pseudocode import spellings as s
from flowdeck.languages.pseudocode.cursor import Cursor
from flowdeck.languages.pseudocode.expressions import (
    LONGEST_FIRST,
    alternative,
    bracketed,
    is_test,
    operand,
    value,
)
from flowdeck.languages.pseudocode.frames.conditions import accept_body, test, whole_place
from flowdeck.languages.pseudocode.numbers import SPANNING, is_a_span
from flowdeck.languages.pseudocode.scanner import TokenKind, words_of
from flowdeck.languages.pseudocode.spellings import OPERATORS, STARTS_COMPARING, BlockKind
from flowdeck.languages.pseudocode.wording import COMPARE, STRENGTH

LONGEST_ANSWER = 3  # words
ELSE_WORDS = ("else", "elseif", "elif", "elsif", "otherwise", "false")
OTHER_ELSES = (
    *("or else", "on the other hand", "in any other case", "in all other cases", "if none of the above"),
    *(f"{link} anything else" for link in ("", "if", "for")),
)
FIRST_OF_AN_ELSE, SECOND_OF_AN_ELSE = ({words.split()[at] for words in OTHER_ELSES} for at in (0, 1))
SELECTING = ("case", "of", "based on", "on")
OTHER_IFS = (
    *(f"{verb} {link}" for verb in grammar.CHECKING for link in ("if", "whether", "to see if")),
    *("when", "whenever", "once", "in case", "in the case that", "in the event that"),
)


def _if_test(cursor: Cursor) -> tuple[t.Expr, Place]:
    node, at = test(cursor)
    if not accept_body(cursor, "then"):
        cursor.allow("the `If` needs `Then` after its condition")
    return node, whole_place(cursor, at)


def if_line(cursor: Cursor) -> p.Part:
    cursor.take()
    if len(cursor.tokens) == 2 and cursor.key in ("end", "ends") and not cursor.surroundings.leads_a_block:
        cursor.tolerate(cursor.key)
        return p.Closing(cursor.place(), (BlockKind.IF,))
    cursor.tolerate(":")
    node, at = cursor.attempt(_answer) or _if_test(cursor)
    return p.Opening(at, BlockKind.IF, t.If(at, (t.Arm(at, node, ()),)))


def _answer(cursor: Cursor) -> tuple[t.Expr, Place]:
    """`If so` or `If not`. The lines above say what that means."""
    start = cursor.position
    for _ in range(LONGEST_ANSWER):
        cursor.take()
        words = cursor.words_since(start)
        if english.ANSWER.fullmatch(words) and _ends_an_answer(cursor):
            cursor.allow(english.DEVIATION)
            cursor.accept(".")
            accept_body(cursor)
            return t.EnglishTest(words), cursor.place(words=words)
    raise cursor.misfit()


def _ends_an_answer(cursor: Cursor) -> bool:
    """A variable may be called `yes`, and `NOT` may have one after it that is named like a verb."""
    if cursor.key == "." and cursor.peek(1).is_spaced:
        return True
    if cursor.position == 2 and cursor.tokens[1].key in ("true", "false"):  # which are code too
        return cursor.key in grammar.ORDERS and cursor.key not in steps.FORMS
    if cursor.key in ("then", "the end"):
        return cursor.position > 2 or cursor.tokens[1].key == "not"
    if cursor.key in (",", ":", "-", "→"):
        return cursor.peek(1).kind is not TokenKind.NUMBER and (cursor.key != "-" or cursor.peek(1).is_spaced)
    is_last = cursor.tokens[1].key != "not" and cursor.peek(1).key in (".", "the end")
    heads_steps = cursor.surroundings.leads_a_block or cursor.tokens[-1].key == "then"
    is_an_order = cursor.key in s.VERBS or cursor.key in grammar.ONLY_VERBS
    is_an_order |= cursor.tokens[1].key != "not" and grammar.starts_an_order(cursor.tokens, cursor.position)
    return is_an_order and (cursor.peek(1).kind is not TokenKind.SIGN or is_last) and not heads_steps


def english_if_line(cursor: Cursor) -> p.Part:
    """`Check if it rains` and `When it rains`, with steps under them, or an Else."""
    around = cursor.surroundings
    then = cursor.find(("then",)) or (cursor.key in grammar.CHECKING and _comma_before_a_result(cursor))
    has_a_step = then and (cursor.find(("else",)) or english.is_an_order(words_of(cursor.tokens[then + 1 :])))
    is_inline = cursor.key not in ("in", "once") and (has_a_step or around.next_word == "else")
    if cursor.key == "once" and not grammar.AFTERWARDS.isdisjoint(token.key for token in cursor.tokens):
        raise cursor.misfit()
    leads = around.leads_a_block and (around.next_word != "if" or cursor.key == "when")
    if not (leads or is_inline) or around.is_in_select:
        raise cursor.misfit()
    if not any(cursor.accept_all(*words.split()) for words in OTHER_IFS):
        raise cursor.misfit()
    cursor.allow("the textbook starts a decision with `If`")
    node, at = _if_test(cursor)
    if not is_inline:
        cursor.expect_end()
    return p.Opening(at, BlockKind.IF, t.If(at, (t.Arm(at, node, ()),)))


def _comma_before_a_result(cursor: Cursor) -> int:
    """In `Check if age < 0, display an error`, or else 0."""
    comma = cursor.find((",",))
    compares = comma and any(token.key in grammar.COMPARING for token in cursor.tokens[:comma])
    return comma if comma and compares and cursor.peek(comma + 1 - cursor.position).key in s.DISPLAY_WORDS else 0


def bare_test_line(cursor: Cursor) -> p.Part:
    """`age >= 18`, with steps under it. It can be no step itself."""
    alone = Cursor(cursor.tokens, cursor.at, cursor.surroundings)  # so that its misfits explain no other line
    alone.accept(*grammar.CHECKING)
    node, at = alone.attempt(_if_test) or (None, cursor.at)
    may_store = any(token.key in ("=", "is") for token in cursor.tokens[:3])
    if not (isinstance(node, t.Binary) and is_test(node) and alone.is_done) or may_store:
        raise cursor.misfit()
    cursor.position = alone.position
    cursor.allow("the textbook starts a decision with `If`")
    return p.Opening(at, BlockKind.IF, t.If(at, (t.Arm(at, node, ()),)))


def question_line(cursor: Cursor) -> p.Part:
    """`Is it raining?`, with `Yes:` and `No:` under it."""
    if cursor.tokens[-1].key != "?" or cursor.surroundings.next_word != "yes":
        raise cursor.misfit()
    cursor.allow("the textbook starts a decision with `If`")
    node, at = _if_test(cursor)
    return p.Opening(at, BlockKind.IF, t.If(at, (t.Arm(at, node, ()),)))


def answer_line(cursor: Cursor) -> p.Part:
    if not cursor.surroundings.has_questions or cursor.surroundings.is_in_select:
        raise cursor.misfit()
    cursor.allow("the textbook has `Then` and `Else`")
    is_yes = cursor.take().key == "yes"
    if not cursor.is_done:
        cursor.expect(":", "-", "→", ",")
    return p.Filler(cursor.place()) if is_yes else p.Section(cursor.place(), p.SectionKind.ELSE)


def else_line(cursor: Cursor) -> p.Part:
    may_be_one = cursor.key not in ELSE_WORDS and cursor.peek(1).key in SECOND_OF_AN_ELSE
    is_a_phrase = may_be_one and any(cursor.accept_all(*words.split()) for words in OTHER_ELSES)
    word = "else" if is_a_phrase else cursor.take().key
    if (word, cursor.key) in (("or", "if"), ("if", "else")) and len(cursor.rest) > 3 and cursor.accept("if", "else"):
        word = "elif"
    if word not in ELSE_WORDS:
        raise cursor.misfit()
    if cursor.tokens[0].key not in ("else", "elseif"):
        cursor.allow(f"the textbook has no `{cursor.tokens[0].text}`")
    if word in ("else", "otherwise"):
        cursor.tolerate(*["else"] * (word == "otherwise"))
        cursor.tolerate(",", *["-"] * (cursor.peek(1).key == "if"))
    if word in ("elseif", "elif", "elsif") or cursor.accept("if") or cursor.tolerate("when"):
        node, at = _if_test(cursor)
        return p.Section(at, p.SectionKind.ELSE_IF, node)
    if word == "false" and (cursor.key != ":" or cursor.surroundings.is_in_select):
        raise cursor.misfit()
    accept_body(cursor)
    if cursor.is_done:
        return p.Section(cursor.place(), p.SectionKind.ELSE)
    if cursor.key == "(" and cursor.tokens[-1].key in (")", ":", ",") and cursor.surroundings.leads_a_block:
        cursor.allow("the textbook has nothing after `Else`")
        if english.is_prose(cursor.rest):  # a reminder of what is left
            cursor.position = len(cursor.tokens)
    is_in_brackets = cursor.key == "(" and any(token.key in grammar.COMPARING - {"="} for token in cursor.rest)
    is_a_phrase = english.is_prose(cursor.rest) and not english.is_an_order(words_of(cursor.rest))
    is_a_phrase &= cursor.peek(2).key != "the" or grammar.is_a_statement(cursor.rest)  # as after an unknown verb
    is_a_case = is_in_brackets or cursor.find(("is", "equals", "does")) or (is_a_phrase and cursor.find(("=",)) is None)
    if cursor.surroundings.leads_a_block and cursor.key not in (*s.VERBS, *s.BLOCK_WORDS) and is_a_case:
        node, at = _if_test(cursor)  # what is left, spelt out
        return p.Section(at, p.SectionKind.ELSE_IF, node)
    has_a_test = cursor.surroundings.leads_a_block and cursor.find(("<", ">", "<=", ">=", "==", "!=")) is not None
    if not cursor.is_done and (cursor.tokens[-1].key == "then" or has_a_test and cursor.key not in s.VERBS):
        raise cursor.misfit("`Else` takes no condition", "Write `Else If` before a condition.")
    return p.Section(cursor.place(), p.SectionKind.ELSE)


def _is_no_value(cursor: Cursor, word: str) -> bool:
    """What is in the brackets of `Switch (the choice)` or `Select (x -> y())`, which head no routine."""
    if english.is_prose(cursor.rest):
        return word == "switch"
    is_above_cases = word == "switch" or (word == "select" and cursor.surroundings.has_cases)
    return is_above_cases and Cursor(cursor.rest, cursor.at, cursor.surroundings).attempt(value) is None


def select_line(cursor: Cursor) -> p.Part:
    word = cursor.keyword("Select")
    if word == "do" and cursor.key != "case":
        raise cursor.misfit()
    is_marked = word != "case"
    for words in map(str.split, SELECTING):
        if cursor.peek(len(words)).kind is not TokenKind.SIGN or cursor.peek(len(words)).key == "(":
            if cursor.accept_all(*words):
                is_marked = True
                cursor.allow("the textbook has only a value after `Select`" * (words != ["case"]))
    start = cursor.position
    is_worded = cursor.key == "(" and _is_no_value(cursor, word)
    subject = t.EnglishTest("") if is_worded else value(cursor)
    if is_worded or (
        word in ("switch", "casewhere")
        and cursor.peek().kind is TokenKind.WORD
        and cursor.key not in ("of", "is", "do", "evaluates")
    ):
        cursor.position = len(cursor.tokens) - (cursor.tokens[-1].key in ("of", "is", ":"))
        cursor.allow(english.DEVIATION)
        subject = t.EnglishTest(cursor.words_since(start)) if is_worded else english.test(cursor, start)
    at = cursor.place(cursor.words_since(start), bracketed(cursor.words_since(start), subject))
    is_marked = cursor.tolerate("of", "is", "do") or cursor.accept_all("evaluates", "to") or is_marked
    cursor.tolerate(":")
    cursor.expect_end()
    if not is_marked and (cursor.surroundings.is_in_select or isinstance(subject, t.Literal)):
        raise cursor.misfit()
    return p.Opening(at, BlockKind.SELECT, t.Select(at, subject, ()), as_step=english.as_step(cursor))


def case_line(cursor: Cursor) -> p.Part:
    cursor.keyword("Case")
    if not cursor.surroundings.is_in_select and cursor.tokens[0].key != "case":
        raise cursor.misfit()
    if cursor.key in ("else", "default") and cursor.peek(1).key in (":", "the end") and cursor.tolerate(cursor.key):
        cursor.accept(":")
        return p.Section(cursor.place(), p.SectionKind.DEFAULT)
    _dash_as_colon(cursor)
    start, choices = cursor.position, cursor.attempt(_choices)
    if cursor.tokens[-1].key == ":" and cursor.find((":",)) == len(cursor.tokens) - 1 != cursor.position:
        if choices is None or cursor.key not in ("then", *steps.FORMS) or len(cursor.rest) == 2:
            cursor.position = len(cursor.tokens) - 1
            words = english.test(cursor, start)
            choices = (p.Choice((("==", words, words.text),)),)
    if choices is None:
        raise cursor.furthest
    if not cursor.accept(":") and not cursor.tolerate("then") and cursor.key not in steps.FORMS:
        cursor.expect_end()
    return p.Section(cursor.place(), p.SectionKind.CASE, choices=choices)


def bare_case_line(cursor: Cursor) -> p.Part:
    cursor.allow("the textbook starts each case with `Case`")
    if cursor.key in steps.FORMS and cursor.peek(1).key != ":":
        raise cursor.misfit()
    if cursor.accept_all("others", ":") or cursor.accept_all("other", ":"):
        return p.Section(cursor.place(), p.SectionKind.DEFAULT)
    if cursor.surroundings.has_cases and cursor.peek().kind is TokenKind.WORD:
        raise cursor.misfit()
    if cursor.peek(1).kind is not TokenKind.SIGN:
        cursor.accept("condition")
    _dash_as_colon(cursor)
    choices = _choices(cursor)
    cursor.expect(":")
    return p.Section(cursor.place(), p.SectionKind.CASE, choices=choices)


def _dash_as_colon(cursor: Cursor) -> None:
    """As in `1 - Print the list`."""
    label, dash, verb = (cursor.peek(ahead) for ahead in range(3))
    if label.kind in (TokenKind.NUMBER, TokenKind.TEXT) and dash.key in ("-", "→") and verb.key in s.VERBS:
        cursor.allow("a case has a colon after its value")
        cursor.tokens = [own._replace(key=":") if own is dash else own for own in cursor.tokens]


def _choices(cursor: Cursor) -> tuple[p.Choice, ...]:
    choices = [_choice(cursor)]
    while cursor.accept(",") or cursor.tolerate("or"):
        choices.append(_choice(cursor))
    return tuple(choices)


def _choice(cursor: Cursor) -> p.Choice:
    def compared(operator: str) -> tuple[str, t.Expr, str]:
        start = cursor.position
        node = alternative(cursor)
        return operator, node, bracketed(cursor.words_since(start), node)

    if cursor.peek(1).kind is TokenKind.SIGN and cursor.peek(1).key not in (":", ",", "the end"):
        cursor.tolerate("is")
    operator = OPERATORS.get("==" if cursor.key == "=" else cursor.key, "")
    if STRENGTH.get(operator) == COMPARE:
        cursor.tolerate(cursor.key)
        return p.Choice((compared(operator),))
    for phrase in LONGEST_FIRST if cursor.key in STARTS_COMPARING else ():
        if cursor.peek(len(phrase)).key not in (":", ",", "the end") and cursor.accept_all(*phrase):
            cursor.allow("a `Case` has values, not comparisons")
            return p.Choice((compared(s.COMPARING_WORDS[phrase]),))
    if is_a_span(cursor):
        words, low = cursor.peek().text, operand(cursor)
    else:
        _, low, words = compared("==")
    if cursor.tolerate(*SPANNING):
        return p.Choice(((">=", low, words), compared("<=")))
    return p.Choice((("" if isinstance(low, t.Binary) and is_test(low) else "==", low, words),))


def default_line(cursor: Cursor) -> p.Part:
    cursor.take()
    if not cursor.accept(":"):
        cursor.expect_end()
    return p.Section(cursor.place(), p.SectionKind.DEFAULT)
