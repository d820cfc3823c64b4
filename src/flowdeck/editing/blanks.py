"""The words of a statement that a form lets one change, and where in the text each stands."""

from typing import NamedTuple

from flowdeck.algorithm import tree as t
from flowdeck.editing.habits import is_in_brackets
from flowdeck.editing.outline import FOOT, STEP, TypedPhrase
from flowdeck.editing.revision import PhraseMeaning, Revision
from flowdeck.languages.pseudocode import parts as p
from flowdeck.languages.pseudocode.parts import SectionKind
from flowdeck.languages.pseudocode.scanner import Token, words_of
from flowdeck.languages.pseudocode.spellings import BlockKind

COMPARING = ("==", "!=", "<", ">", "<=", ">=", "AND", "OR")
WORKING_OUT = ("=", "+", "-", "*", "/", '"', ",")
COUNTING = {"counter": "Count with", "first": "From", "last": "To", "step": "In steps of"}


class FormBlank(NamedTuple):
    """One box of a form."""

    name: str
    label: str
    value: str = ""
    example: str = ""
    is_optional: bool = False
    signs: tuple[str, ...] = ()  # those worth a key of their own on a phone
    choices: tuple[str, ...] = ()  # if it takes only one of these


class BlankInText(NamedTuple):
    """A blank, and the tokens that it stands for."""

    blank: FormBlank
    phrase: TypedPhrase
    tokens: list[Token]


def blanks_in_text(phrases: list[TypedPhrase]) -> list[BlankInText]:
    """Several phrases are declarations that share a symbol."""
    if len(phrases) > 1:
        return [_whole(own, f"words{count}", f"Declaration {count}") for count, own in enumerate(phrases, 1)]
    (phrase,) = phrases
    if phrase.role is SectionKind.CASE:
        return [_whole(phrase.entry.head, "subject", "What is compared"), _whole(phrase, "words", "This case")]
    return _condition(phrase) or _counting(phrase) or [_whole(phrase, "words", "Words")]


def _blank_for(
    phrase: TypedPhrase, tokens: list[Token], name: str, label: str, signs: tuple[str, ...] = ()
) -> BlankInText:
    return BlankInText(FormBlank(name, label, words_of(tokens), signs=signs), phrase, tokens)


def _whole(phrase: TypedPhrase, name: str, label: str) -> BlankInText:
    return _blank_for(phrase, list(phrase.line.tokens), name, label, WORKING_OUT if phrase.role is STEP else ())


def _find(tokens: list[Token], words: str, start: int) -> range | None:
    for first in range(start, len(tokens)):
        for stop in range(first + 1, len(tokens) + 1):
            found = words_of(tokens[first:stop])
            if found == words:
                return range(first, stop)
            if not words.startswith(found):
                break
    return None


def _condition(phrase: TypedPhrase) -> list[BlankInText]:
    if phrase.role not in (BlockKind.IF, SectionKind.ELSE_IF, BlockKind.WHILE, FOOT):
        return []
    tokens, words = list(phrase.line.tokens), phrase.line.words
    wordings = [words, words.removeprefix("NOT "), words.removeprefix("NOT (")[:-1]]  # an Until is drawn turned round
    span = next((found for own in wordings if (found := _find(tokens, own, 1))), None)
    if not span:
        return []
    keywords, condition = words_of(tokens[: span.start]), tokens[span.start : span.stop]
    inner = condition[1:-1] if is_in_brackets(condition) else condition
    return [_blank_for(phrase, inner, "condition", keywords, COMPARING)] if inner else []


def _counting(phrase: TypedPhrase) -> list[BlankInText]:
    part = phrase.line.part
    if not (isinstance(part, p.Opening) and isinstance(part.statement, t.For) and part.at.excerpt):
        return []
    tokens, start = list(phrase.line.tokens), 1
    found: list[BlankInText] = []
    for (name, label), words in zip(COUNTING.items(), part.at.excerpt.parts, strict=False):
        span = _find(tokens, words, start)
        if not span:
            has_plain_step = name == "step" and words == "1" and start == len(tokens)
            return [*found, BlankInText(FormBlank(name, label, "1"), phrase, [])] if has_plain_step else []
        found.append(_blank_for(phrase, tokens[span.start : span.stop], name, label))
        start = span.stop
    return found


class Replacement(NamedTuple):
    """New words for what is from one column of a row up to a column of the same or a later row."""

    row: int
    column: int
    last_row: int
    end: int
    words: str

    @staticmethod
    def of(tokens: list[Token], words: str) -> "Replacement":
        return Replacement(tokens[0].line - 1, tokens[0].column, tokens[-1].line - 1, tokens[-1].end, words)

    @staticmethod
    def after(token: Token, words: str) -> "Replacement":
        return Replacement(token.line - 1, token.end, token.line - 1, token.end, words)


def replace_words(revision: Revision, replacements: list[Replacement]) -> None:
    """A statement that ran over several rows is left on one, below any comments that were inside it."""
    old = revision.rows.all
    texts: dict[int, str] = {}
    stops: dict[int, int] = {}
    for row, column, last_row, end, words in sorted(replacements, reverse=True):
        rest = texts.pop(last_row, old[last_row].text)[end:]
        texts[row], stops[row] = old[row].text[:column] + words + rest, stops.pop(last_row, last_row + 1)
    for row, text in texts.items():
        stop = stops[row]
        reworded = old[row]._replace(body=text[len(old[row].margin) :], ending=old[stop - 1].ending)
        comments = revision.rows.comments_in(range(row, stop - 1))
        revision.put_rows(range(row, stop), [*comments, reworded])


def expect_reworded(revision: Revision, phrase: TypedPhrase) -> PhraseMeaning:
    meaning = PhraseMeaning(phrase.role)
    revision.expect(range(phrase.position, phrase.position + 1), [meaning])
    return meaning
