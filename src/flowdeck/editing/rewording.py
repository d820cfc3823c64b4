"""Puts the answers of a symbol's form in place of its words."""

from flowdeck.algorithm import tree as t
from flowdeck.editing import palette
from flowdeck.editing.blanks import BlankInText, Replacement, blanks_in_text, expect_reworded, replace_words
from flowdeck.editing.habits import Habits
from flowdeck.editing.outline import FOOT, STEP, TypedPhrase
from flowdeck.editing.revision import Revision
from flowdeck.editing.typed_words import (
    UNTIL,
    WHILE,
    as_step,
    as_variable,
    decision_condition,
    has_loop,
    is_code,
    loop_condition,
)
from flowdeck.languages.pseudocode import parts as p
from flowdeck.languages.pseudocode import spellings as s
from flowdeck.languages.pseudocode.scanner import scan_label
from flowdeck.languages.pseudocode.spellings import BlockKind
from flowdeck.languages.pseudocode.steps import FORMS


def reword(revision: Revision, phrases: list[TypedPhrase], answers: palette.Answers) -> None:
    changed = [own for own in blanks_in_text(phrases) if answers[own.blank.name] != own.blank.value]
    replacements = []
    for in_text in changed:
        replacements += _replacements(revision.habits, in_text, answers[in_text.blank.name])
    replace_words(revision, replacements)
    for phrase in {own.phrase for own in changed}:
        expect_reworded(revision, phrase)


def _replacements(habits: Habits, in_text: BlankInText, words: str) -> list[Replacement]:
    blank, phrase, tokens = in_text
    if not tokens:
        return [Replacement.after(phrase.line.tokens[-1], palette.step_clause(habits, words))]
    if blank.name == "condition" and phrase.role in (BlockKind.WHILE, FOOT):
        return _of_loop_test(habits, in_text, words)
    if blank.name == "condition":
        return [Replacement.of(tokens, decision_condition(words))]
    if blank.name == "counter":
        end = phrase.entry.end.line
        is_named_again = isinstance(end.part, p.Closing) and end.part.name  # as in Next i
        mentions = [tokens, list(end.tokens[1:])] if is_named_again else [tokens]
        return [Replacement.of(mention, as_variable(words)) for mention in mentions]
    return [Replacement.of(tokens, _whole_step(habits, phrase, words) if phrase.role is STEP else words)]


def _of_loop_test(habits: Habits, in_text: BlankInText, typed: str) -> list[Replacement]:
    """The keyword becomes the typed one or, if the notation has no such loop, the condition is turned round."""
    _, phrase, tokens = in_text
    keywords = phrase.line.tokens[: phrase.line.tokens.index(tokens[0])]
    old = UNTIL if any(token.key.endswith("until") for token in keywords) else WHILE
    condition = loop_condition(typed, old)
    swappable = [token for token in keywords if token.text.title() == old]
    has_such_a_loop = has_loop(habits, condition.keyword, is_tested_last=phrase.role is FOOT)
    if condition.keyword != old and swappable and has_such_a_loop:
        return [Replacement.of(swappable, habits.word(condition.keyword)), Replacement.of(tokens, condition.words)]
    return [Replacement.of(tokens, condition.under(old, habits))]


def _whole_step(habits: Habits, phrase: TypedPhrase, words: str) -> str:
    """An Output, Input or Return stays one if it is given only what the form for a new one would ask for."""
    first = next((token.key for token in scan_label(words)), "")
    keyword, _, rest = words.partition(" ")
    if isinstance(phrase.statement, t.Input) and keyword.lower() == phrase.keys[0] and first in s.INPUT_WORDS and rest:
        as_variable(rest)
    if is_code(words) and (first in FORMS or not is_code(words, t.Perform)):
        return words  # `sqrt(n)` could be a step too, but here it is a value
    match phrase.statement:
        case t.Display() if is_code(f"Display {words}"):
            return habits.showing(words)
        case t.Input() if is_code(f"Input {words}", t.Input):
            return habits.asking(words)
        case t.Leave(keyword="Return") if is_code(f"Return {words}"):
            return habits.returning(words)
    return as_step(words)
