"""Names and conditions, as they are typed into a form.

With a space in a name, its line would be taken as English, and could not be run. A `while` or an `until` in front of
a condition says which way a loop goes.
"""

import re
from typing import NamedTuple

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import FlowdeckError, Place
from flowdeck.editing.habits import Habits, is_in_brackets
from flowdeck.languages.pseudocode import lines
from flowdeck.languages.pseudocode import parts as p
from flowdeck.languages.pseudocode import spellings as s
from flowdeck.languages.pseudocode.cursor import Surroundings
from flowdeck.languages.pseudocode.declarations import TYPE_WORDS
from flowdeck.languages.pseudocode.pieces import pieces
from flowdeck.languages.pseudocode.scanner import scan, scan_label

NAME = r"[^\W\d]\w*"
SPACED_NAME = rf"{NAME}(?: +{NAME})+"
SPACED_TARGET = re.compile(rf"(?i:set |let )?({SPACED_NAME})\s*(?:=|←|<-|:=)(?!=).+")
BEFORE_A_PARAMETER = {*TYPE_WORDS, *s.REFERENCE_WORDS, "const", "constant"}
WHILE, UNTIL = "While", "Until"
NO_OPERATOR = r"\b(?!\s*(?:[=<>+*/,&]|!=|-\s))"  # before one, the word is a variable
LOOP_WORD = r"(?:(?P<While>(?<!\ba\s)while|whilst|(?:as|so)\s+long\s+as)|(?P<Until>until|till))"
STOPPING = "stop|exit|quit|end|break|finish|leave"
# As in `keep asking for the pin until`. None of its words may turn the meaning round, or be part of a condition.
LEAD_IN = rf"""(?:keep|repeat|do|loop|continue|carry|go|run|try|ask|iterate|wait)
    (?:,?\s+(?!(?:not|no|never|nothing|unless|except|and|or|if|when|{STOPPING})\b)[^\W\d]+)*? [,:]? \s*"""
FIRST_WORDS = re.compile(
    rf"(?: (?:{LEAD_IN})?? (?:(?<=repeat)|(?<=do)|(?<=loop)|\b) {LOOP_WORD} | (?:else\s*)?if ) {NO_OPERATOR} \s*",
    re.IGNORECASE | re.VERBOSE,
)
# What says which way a loop goes, but not in a way that FIRST_WORDS can be sure of.
OTHER_DIRECTION = re.compile(
    rf"""[\w)"],?\s+ (?<!\band\s)(?<!\bor\s) (?:{LOOP_WORD}|unless) {NO_OPERATOR} \s*[\w("]
      | ^(?:(?:{STOPPING})\b[\w\s]*?\b(?:when|if|once)|unless) {NO_OPERATOR} \s*[\w("]""",
    re.IGNORECASE | re.VERBOSE,
)


def is_code(words: str, kind: type[t.Statement] = t.Statement) -> bool:
    """Whether, on a line of their own, they are a step of that kind that could be run."""
    found = pieces(scan(words))
    part = lines.parse(found[0].tokens, Place("", 1), Surroundings(), has_blocks=False).part if found else None
    statements = part.statements if isinstance(part, p.SimpleSteps) else ()
    return any(isinstance(own, kind) and not isinstance(own, t.EnglishStep) for own in statements)


def not_a_name(words: str) -> FlowdeckError:
    first, *others = re.findall(NAME, words.partition("(")[0]) or [""]
    joined = first + "".join(word[0].upper() + word[1:] for word in others)
    return FlowdeckError("a name is one word of letters and digits", hint=f"Try `{joined}`." if others else "")


def as_variable(words: str) -> str:
    if not is_code(f"Input {words}", t.Input):
        raise not_a_name(words)
    return words


def as_call(words: str) -> str:
    if re.match(SPACED_NAME, words) and not is_code(f"Call {words}"):
        raise not_a_name(words)
    return f"{words}()" if re.fullmatch(NAME, words) else words


def as_parameters(words: str) -> str:
    """In `first card`, the reader would take `first` for a type."""
    for parameter in re.findall(rf"(?:^|,)\s*({SPACED_NAME})", words):
        first, second, *_ = parameter.split()
        if first.islower() and first not in BEFORE_A_PARAMETER and second.lower() != "as":
            raise not_a_name(parameter)
    return words


def as_step(words: str) -> str:
    """`Work out the cost = price + tax` is a plan in English, but `first card = 5` is meant to be run."""
    found = SPACED_TARGET.fullmatch(words)
    if found and found[1].split()[0].lower() not in s.VERBS and not is_code(words):
        raise not_a_name(found[1])
    return words


class Condition(NamedTuple):
    keyword: str  # WHILE or UNTIL; for a decision, nothing
    words: str

    def under(self, keyword: str, habits: Habits) -> str:
        """The words that make the same loop after that keyword."""
        if keyword == self.keyword:
            return self.words
        is_bracketed = is_in_brackets(scan_label(self.words))
        return f"{habits.word('NOT')} {self.words if is_bracketed else f'({self.words})'}"


def has_loop(habits: Habits, keyword: str, is_tested_last: bool) -> bool:
    """Whether the notation has a loop with that keyword. No exam's has a While at the foot."""
    if is_tested_last:
        return keyword == UNTIL or not habits.is_for_an_exam
    return keyword == (UNTIL if habits.is_ap else WHILE)


def loop_condition(typed: str, usual_keyword: str) -> Condition:
    first = FIRST_WORDS.match(typed)
    if usual_keyword and not first and OTHER_DIRECTION.search(re.sub(r'"[^"]*"|“[^”]*”', '""', typed)):
        hint = "Start with `while` or `until`, as in `until pin = 6`."
        raise FlowdeckError("these words could say when the loop goes on, or when it stops", hint=hint)
    words = typed[first.end() :] if first else typed
    words = re.sub(r"(?i)(\s+then|\s*\?)$", "", words)
    if not words:
        raise FlowdeckError(f"something should come {'after' if first else 'before'} `{typed}`")
    if unfinished := re.search(r"(?i)([-+*/<>=]+|\b(and|or|mod|div))$", words):  # it would take Then for a variable
        raise FlowdeckError(f"something should come after `{unfinished[0]}`")
    return Condition((first and first.lastgroup) or usual_keyword, words)


def decision_condition(typed: str) -> str:
    keyword, words = loop_condition(typed, "")
    if keyword:
        hint = "To repeat steps, add a While loop or a Do loop."
        raise FlowdeckError(f"a decision is made only once, so it can't have `{keyword.lower()}`", hint=hint)
    return words
