"""Tells plain English from code that has a mistake in it."""

import re
from itertools import pairwise

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import Place
from flowdeck.languages.pseudocode import grammar
from flowdeck.languages.pseudocode import spellings as s
from flowdeck.languages.pseudocode.cursor import Cursor
from flowdeck.languages.pseudocode.scanner import Token, TokenKind, words_of
from flowdeck.semantics.slips import is_near

DEVIATION = "the textbook notation has no plain English"
GOES_ON, GOES_ON_MARK = "the chart goes on after this step; to end here, write `Stop`", "the flow goes on"
BETWEEN_VALUES = frozenset("and or not mod div then".split())
BEFORE_A_NOUN = frozenset("the a an is are not to of no been be and or".split())
PREPOSITIONS = ("on", "in", "at", "after", "before", "during")
WORDS = (TokenKind.WORD, TokenKind.PROSE)
QUOTES = ('"', "“", "”", "„")
RETURNS = re.compile(
    r"return\b(?!.*\bto (?!the (caller|user|main(?! menu))))"  # not a card to the deck
    rf"|(stop|exit|leave|quit|end)( from| out of)?( the| this)? ({s.ROUTINE})\W*$",
    re.IGNORECASE,
)
RETURNS_A_RESULT = re.compile(r"\b(error|message|results?|values?|list|array|true|false|total|sum)\b", re.IGNORECASE)
ENDS_THE_PROGRAM = re.compile(
    r"(end|exit|quit|stop|terminate|close|shut ?down) (the )?((program|app|application|script)\b|game\W*$)"
    r"|(the )?(program|game) (ends|exits|stops|terminates|(is )?over)\W*$",
    re.IGNORECASE,
)
VALIDATES = re.compile(r"\b(valid|invalid|acceptable|positive|negative|range|between)\b", re.IGNORECASE)
SHOWS = re.compile(rf"({s.SHOW}|{s.ASK}|tell)\b", re.IGNORECASE)
SPEAKS_TO_THE_USER = re.compile(r"\b(you|your|please|sorry)\b|[?!](?!=)", re.IGNORECASE)
RAISES = re.compile(r"(throw|raise)s? (\"|.*(exception|error))", re.IGNORECASE)
LEAVES_A_LOOP = re.compile(
    r"(break|exit|leave|stop|quit|terminate|end)( out)?( of| from)?( the| this)?"
    r"( inner| current| (?P<kind>while|for|outer)|(?P<name>( [\w-]+){1,2}))? loop(ing)?( early)?\W*(\([^()]*\))?"
    r"|break \([^()]*\)",
    re.IGNORECASE,
)
GOES_ROUND = re.compile(
    r"(?:(?:continue|skip|move|go|proceed)(?: on)? (?:to|with) (?:the )?next (?:loop )?"
    r"(?:iteration|pass|(?P<item>\w+)(?:['’]s turn)?)"
    r"(?: (?:of|in) (?:the |this )?(?:inner |current |(?P<kind>while|for|outer)[ -])?loop)?"
    r"|[\w ]*\bloop \(continue\)|next iteration|skip(?: (?:this|the current) (?:iteration|pass))?"
    r"|repeat|(?:continue|restart|repeat) (?:with )?(?:the )?"
    r"(?:(?P<outer>outer) |(?P<name>(?:[\w-]+ ){1,2}))?loop(?:ing)?"
    r"|(?:go back|return|loop back) to (?:the )?(?:top|start|beginning) of (?:the )?(?:\w+ )?loop)\W*",
    re.IGNORECASE,
)


ANSWER = re.compile(
    r"(?P<yes>yes|so|((this|that|it) is )?true|it (is|does|was|has)|they (are|do))"
    r"|(?P<no>no|not|((this|that|it) is )?false|it (is|does|was|has)( not|n['’]t)|they (are|do)( not|n['’]t))",
    re.IGNORECASE,
)


def is_an_order(words: str) -> bool:
    """It starts with a verb that we know, or with any word that has `the` or `a` after it."""
    first, second, *_ = [*words.lower().split(), "", ""]
    has_an_object = second in ("the", "a", "an", "it", "them", "user", "player") and first not in PREPOSITIONS
    return first in grammar.ORDERS or has_an_object


def is_a_message(words: str) -> bool:
    """It has no quotes, but speaks to the user, as in `Print you cannot pass until you pay!` All of it is shown."""
    return bool(SHOWS.match(words) and '"' not in words and SPEAKS_TO_THE_USER.search(words))


def asks(words: str) -> bool:
    return not s.ASKING_WORDS.isdisjoint(re.findall(r"\w+", words.lower())[:3])


def tells_what_happens(at: Place) -> bool:
    """As `User picks a size` does, or an order with a slip in its verb."""
    words = at.excerpt.words if at.excerpt else ""
    first, second, *_ = [*words.lower().removeprefix("the ").split(), "", ""]
    if first in ("user", "player", "computer"):
        return second in grammar.ORDERS or grammar.is_a_verb_form(second)
    return len(first) > 4 and words[1:].islower() and any(is_near(first, verb) for verb in s.INPUT_OR_OUTPUT_VERBS)


def is_surely_a_step(at: Place) -> bool:
    """And neither a title, such as `Calculate Gross Pay`, nor something that a program only sets out with."""
    first, *others = at.excerpt.words.split() if at.excerpt and at.excerpt.words else [""]
    is_a_sentence = any(word.islower() and len(word) > 3 for word in others)
    is_a_verb = first.lower() in grammar.ORDERS or any(is_near(first.lower(), own) for own in s.VERBS if len(own) > 7)
    return is_a_sentence and is_a_verb and first.lower() not in ("import", "define", "declare")


def has_open_quote(tokens: list[Token]) -> bool:
    return any(token.kind is TokenKind.SIGN and token.text in QUOTES for token in tokens)


def is_prose(tokens: list[Token]) -> bool:
    """Code has an operator between its values. Prose has words side by side."""
    if has_open_quote(tokens):
        return False
    for first, second in pairwise(tokens):
        has_word = first.kind in WORDS or second.kind in WORDS
        if has_word and _is_value(first) and _is_value(second):
            return True
        if first.kind in WORDS and second.key in (".", "?", "not") and second is tokens[-1]:
            return True
        if first.key in ("is", "are", "does") or first.kind is TokenKind.PROSE:
            return True
    threes = zip(tokens, tokens[1:], tokens[2:], strict=False)
    return any(_is_value(first) and second.key == "not" and _is_a_word(third) for first, second, third in threes)


def _is_a_word(token: Token) -> bool:
    return token.kind in WORDS and token.key not in ("in", *BETWEEN_VALUES)


def _is_value(token: Token) -> bool:
    return token.kind is not TokenKind.SIGN and token.key not in BETWEEN_VALUES


def test(cursor: Cursor, start: int) -> t.EnglishTest:
    """The tokens from there to the cursor, which are not a condition in code."""
    tokens = cursor.tokens[start : cursor.position]
    if not is_prose(tokens):
        raise cursor.furthest if cursor.furthest.position >= start else cursor.misfit()
    cursor.allow(DEVIATION)
    return t.EnglishTest(words_of(tokens))


def is_input_or_output(tokens: list[Token]) -> bool:
    keys = [token.key for token in tokens]
    while keys[1:] and keys[0] in ("then", "and", "now", "next", "first", "finally", ",", "user", "the", "program"):
        keys = keys[1:]
    is_about_a_file = keys[0] in ("open", "close") and "file" in keys
    return is_about_a_file or keys[0] in s.INPUT_OR_OUTPUT_VERBS or keys[0].removesuffix("s") in s.INPUT_OR_OUTPUT_VERBS


def as_step(cursor: Cursor) -> t.Block:
    """All the tokens as one step in English."""
    position, cursor.position = cursor.position, len(cursor.tokens)
    step = t.EnglishStep(cursor.place(), words_of(cursor.tokens), is_input_or_output(cursor.tokens))
    cursor.position = position
    return (step,)
