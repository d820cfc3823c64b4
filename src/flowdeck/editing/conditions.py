"""The condition that is typed into a form. A `while` or an `until` in front of it says which way a loop goes."""

import re
from typing import NamedTuple

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.editing.habits import Habits, is_in_brackets
from flowdeck.languages.pseudocode.scanner import scan_label

WHILE, UNTIL = "While", "Until"
# Before an operator, the word is a variable.
FIRST_WORDS = re.compile(
    r"""(?: (?:(?:repeat|do|loop)\s*)? (?:(?P<While>while|whilst|as\s+long\s+as)|(?P<Until>until)) | (?:else\s*)?if )
        \b (?!\s*(?:[=<>+*/,&]|!=|-\s)) \s*""",
    re.IGNORECASE | re.VERBOSE,
)


class Condition(NamedTuple):
    keyword: str  # WHILE or UNTIL; for a decision, nothing
    words: str

    def under(self, keyword: str, habits: Habits) -> str:
        """The words that make the same loop after that keyword."""
        if keyword == self.keyword:
            return self.words
        is_bracketed = is_in_brackets(scan_label(self.words))
        return f"{habits.word('NOT')} {self.words if is_bracketed else f'({self.words})'}"


def loop_condition(typed: str, usual_keyword: str) -> Condition:
    first = FIRST_WORDS.match(typed)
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
