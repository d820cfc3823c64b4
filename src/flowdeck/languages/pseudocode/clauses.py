"""Divides English that says two things on one line, where one is a decision, a loop or a jump."""

import re
from collections.abc import Callable

from flowdeck.languages.pseudocode import english, grammar
from flowdeck.languages.pseudocode.references import GOES_BACK, GOES_TO, THE_SAME_AGAIN
from flowdeck.languages.pseudocode.scanner import Token, TokenKind, words_of
from flowdeck.languages.pseudocode.spellings import BLOCK_WORDS, DISPLAY_WORDS, SETS_OUT, STOP_WORDS

STARTS_A_SENTENCE = ("if", "otherwise", "else")
SLIPS_FOR_IF = ("it", "is", "f", "id", "iff", "fi", "of")
JOINING = ("and", "then", ",", ".", "→")
STOPS = re.compile(
    r"(end|stop|quit|terminate|halt)\W*|(end|stop|exit|quit|terminate) (the )?(program|app|application)\W*",
    re.IGNORECASE,
)
JUMPS = re.compile(r"(exit|break|continue|return( (true|false|null|none|-?\d+))?)\W*", re.IGNORECASE)
LONGEST_JUMP, LONGEST_LINE = 14, 200  # tokens
LONGEST_SENTENCE = 30  # tokens; in a longer one, a jump may be only one of the things that it tells of
# After these, `if` means `whether`, or is only spoken of.
WONDERS = re.compile(
    r"\b(ask|prompt|check|determine|test|verify|validate|confirm|decide|see|know|tell|compare|or|function)\b"
    r"|^\w+$|\b(user|player|them|out|an|the|nested|as|even|using|with|and)$",
    re.IGNORECASE,
)
# These last a while, or have an extent, and are not done again and again.
DONE_ONCE = re.compile(r"\b(wait|pause|delay|sleep|substring|slice|ignore)\b|^take", re.IGNORECASE)
COUNTS = ("two", "three", "four", "five", "ten", "hundred")
LONGEST_RANGE = 8  # tokens, of a `for each` after its step


def sentences(tokens: list[Token]) -> list[list[Token]]:
    """As in `Ask for a number. If it is odd, double it.`"""
    starts, depth = [0], 0
    for position, token in enumerate(tokens[:-2]):
        depth += (token.key == "(") - (token.key == ")")
        after = tokens[position + 1]
        if token.key in (".", "?") and position and not depth and after.key in STARTS_A_SENTENCE and after.is_spaced:
            starts.append(position + 1)
    return [tokens[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)]


def divided(tokens: list[Token], has_steps: Callable[[list[Token]], bool]) -> list[list[Token]]:
    """The statements in a step, in the order that code has them; or nothing, if it is only one."""
    if _is_an_if_in_other_words(tokens):
        return [[tokens[0]._replace(key="if"), *tokens[1:]]]
    if english.is_a_message(words_of(tokens)):
        return []
    depth = 0
    for position, token in enumerate(tokens[:-1] if len(tokens) < LONGEST_LINE else ()):
        depth += (token.key in ("(", "[")) - (token.key in (")", "]"))
        if not position or depth:
            continue
        if token.key in ("if", "unless"):
            return _at_a_condition(tokens[:position], tokens[position:], has_steps)
        if loop := _at_a_loop(tokens[:position], tokens[position:]):
            return loop
    return _before_a_jump(tokens)


def _is_an_if_in_other_words(tokens: list[Token]) -> bool:
    """`When the user picks 2, show the list`, or a slip such as `it the tank is full then stop`."""
    keys = [token.key for token in tokens]
    is_a_slip = keys[0] in SLIPS_FOR_IF and len(keys) > 1 and keys[1] not in ("then", *grammar.AUXILIARIES)
    if not is_a_slip and (keys[0] not in ("when", "whenever") or not grammar.AFTERWARDS.isdisjoint(keys)):
        return False
    if keys[0] in ("iff", "fi") and keys[-1] == "then":
        return True
    links = (at for at, key in enumerate(keys[:-1]) if key == "then" or (key in (",", "→") and not is_a_slip))
    if link := next(links, None):
        is_a_test = keys[link] == "→" or grammar.is_a_statement(tokens[1:link])
        return is_a_test and english.is_an_order(words_of(tokens[link + 1 :]))
    return keys[0] != "it" and grammar.start_of_step(tokens, 1) is not None


def _at_a_condition(
    step: list[Token], test: list[Token], has_steps: Callable[[list[Token]], bool]
) -> list[list[Token]]:
    """As in `Add 1 if it is odd` and `Weigh it, and if it is heavy, add a stamp`."""
    word, is_joined = test[0], step[-1].key in (*JOINING, ":")
    words = words_of(step).rstrip(", ")
    while step and step[-1].key in (*JOINING, ":"):
        step = step[:-1]
    if not step or step[0].key in BLOCK_WORDS - {"repeat"} or test[1].key in ("statement", "else", "-", "/"):
        return []
    end = next((at for at, token in enumerate(test) if token.key in ("else", "otherwise")), len(test))
    if word.key == "if" and has_steps(test[:end]):
        return [step, test] if is_joined else []
    if not english.is_an_order(words) or WONDERS.search(words):
        return []
    test, otherwise = test[1 : end - (test[end - 1].key in (",", ".", "or"))], test[end:]
    if not test or english.ANSWER.fullmatch(words_of(test).rstrip(".:,")):
        return []
    if word.key == "unless":
        test = [_word(word, "NOT"), _word(word, "("), test[0]._replace(is_spaced=False), *test[1:], _word(word, ")")]
    return [_as_an_if(test), step, *[otherwise] * bool(otherwise)]


def _at_a_loop(step: list[Token], head: list[Token]) -> list[list[Token]]:
    """As in `Roll until it is a six`, `Bail while it leaks` and `Print a label for each parcel`."""
    word, keys = head[0], [token.key for token in head]
    if word.key not in ("until", "till", "while", "for", "as"):
        return []
    while step and step[-1].key in JOINING:
        step = step[:-1]
    words = words_of(step)
    is_an_order = english.is_an_order(words) and step[0].key not in BLOCK_WORDS - {"repeat"}
    if word.key in ("until", "till") and step and step[0].key in DISPLAY_WORDS and not english.asks(words):
        return []  # it tells how much is shown
    if not is_an_order or DONE_ONCE.search(words) or THE_SAME_AGAIN.fullmatch(words) or "step" in words.lower():
        return []
    if word.key == "until" or (word.key == "till" and grammar.is_a_statement(head[1:])):
        return [[_word(word, "Do")], step, [word._replace(key="until"), *head[1:]]]
    if word.key == "for":
        is_a_range = keys[1] in ("each", "every") and len(head) <= LONGEST_RANGE and {",", "and"}.isdisjoint(keys)
        is_a_range &= not (head[2:] and (head[2].kind is TokenKind.NUMBER or keys[2] in COUNTS))  # a rate
        return [head, step] if is_a_range and step[0].key not in (*SETS_OUT, "make", "use", "ensure") else []
    test = head[3:] if keys[:3] == ["as", "long", "as"] else head[1:] if word.key == "while" else []
    if not grammar.is_a_statement(test) or test[0].key == "loop" or test[0].key.endswith("ing"):
        return []
    head = [_word(word, "While"), *test]
    return [[_word(word, "Do")], step, head] if english.asks(words) else [head, step]  # an entry comes before its test


def _as_an_if(test: list[Token]) -> list[Token]:
    return [_word(test[0], "If"), *test, _word(test[-1], "Then")]


def _word(beside: Token, text: str) -> Token:
    """One that nobody typed."""
    kind = TokenKind.WORD if text.isalpha() else TokenKind.SIGN
    return beside._replace(kind=kind, text=text, key=text.lower(), is_spaced=text != ")")


def _before_a_jump(tokens: list[Token]) -> list[list[Token]]:
    """The two steps of `Show an error and go to step 2`, or the decision in `No answer - go to step 2`."""
    if len(tokens) > LONGEST_SENTENCE or any(
        token.key in ("if", "whether", "or", "until", "when", "unless") for token in tokens
    ):
        return []
    for start in range(max(2, len(tokens) - LONGEST_JUMP), len(tokens)):
        words, first = words_of(tokens[start:]), tokens[:start]
        if first[-1].kind is TokenKind.TEXT and tokens[start].key in ("go", "goto") and GOES_TO.fullmatch(words):
            return [first, tokens[start:]]
        if first[-1].key in ("-", "→") and GOES_TO.fullmatch(words) and not english.is_an_order(words_of(first)):
            return [_as_an_if(first[:-1]), tokens[start:]]
        if first[-1].key in JOINING and tokens[start].key not in JOINING:
            while first and first[-1].key in JOINING:
                first.pop()
            is_a_noun = (
                words.rstrip(".").isalpha() and words.lower() not in ("break", *STOP_WORDS) and not _reports(first)
            )
            patterns = (GOES_TO, GOES_BACK, STOPS, JUMPS, english.LEAVES_A_LOOP, english.GOES_ROUND)
            if first and not is_a_noun and any(pattern.fullmatch(words) for pattern in patterns):
                return [first, _as_stop(tokens[start:]) if STOPS.fullmatch(words) else tokens[start:]]
    return []


def _reports(tokens: list[Token]) -> bool:
    """After any other step, `and end` may finish a phrase such as `its start and end`."""
    keys = {token.key for token in tokens}
    is_a_report = bool(tokens) and (english.is_input_or_output(tokens) or tokens[0].key in ("break", "close", "save"))
    return is_a_report and keys.isdisjoint(("start", "begin", "beginning", "menu", "options"))


def _as_stop(tokens: list[Token]) -> list[Token]:
    """Here `end` closes no block."""
    return [tokens[0]._replace(key="halt"), *tokens[1:]]
