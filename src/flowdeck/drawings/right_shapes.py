"""Which shapes a symbol may have, given what it says and what it is for."""

import re
from collections import Counter
from typing import NamedTuple

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.walk import called_names, names_in
from flowdeck.drawings import words
from flowdeck.drawings.chart import Role, Symbol
from flowdeck.intake.drawing import Outline

FOR_STEPS = (Outline.RECTANGLE, Outline.ROUNDED, Outline.DOUBLE_SIDED)
FOR_INPUT_AND_OUTPUT = (Outline.PARALLELOGRAM, Outline.KEYBOARD, Outline.PRINTOUT)
WORD = re.compile(r"\w+")
EVERYDAY_ACT = re.compile(r"(?i)(?:enter|get|read|write|accept|take|show|say) ([a-z]+)")
SIGN = re.compile(r"[=←<>+*/%]")
MAY_ASK_OR_SHOW = re.compile(r"\w+ ?,")  # as `n, total = 0` may
NAMED_LIKE_A_VERB = re.compile(r"(?i)(in|out)put ?(\[\w*\] ?)?=")  # as in `output[i] = 0`


class Mentions(NamedTuple):
    counts: Counter[str]  # of the symbols that each word is in
    variables: set[str]  # the words that are worked with, or plainly read or shown

    @classmethod
    def in_texts(cls, texts: list[str]) -> "Mentions":
        working = (text for text in texts if SIGN.search(text) or words.INPUT_OR_OUTPUT.match(text))
        counts = Counter(word for text in texts for word in set(WORD.findall(text)))
        return cls(counts, set(WORD.findall(" ".join(working))))


def shape_for(symbol: Symbol, mentions: Mentions) -> tuple[str, tuple[Outline, ...]] | None:
    """Its name, and the outlines that will do. Where the words leave it open, the author's choice stands."""
    if symbol.names_a_chart or symbol.role is Role.CONNECTOR:
        return None
    if symbol.role is Role.END and not words.END.fullmatch(symbol.shape.words):
        return None
    if symbol.role is Role.START and symbol.shape.outline is Outline.DOUBLE_SIDED:  # as some head a routine
        return None
    if symbol.role in (Role.START, Role.END):
        return "a symbol with rounded ends", (Outline.OVAL, Outline.ROUNDED)
    if symbol.role is Role.DECISION:
        return "a diamond", (Outline.DIAMOND, Outline.HEXAGON)
    if words.ENDING.match(symbol.shape.words) and symbol.shape.outline is Outline.OVAL:  # a Return before an End
        return None
    kinds = {_is_input_or_output(text, mentions) for text in words.statements_of(symbol.shape)}
    if kinds == {True}:
        return "a parallelogram", (*FOR_INPUT_AND_OUTPUT, Outline.DOUBLE_SIDED)  # `Print board` may name a routine
    if kinds == {False}:
        return "a rectangle", (*FOR_STEPS, Outline.HEXAGON, Outline.PRINTOUT)
    return "a rectangle or a parallelogram", (*FOR_STEPS, *FOR_INPUT_AND_OUTPUT, Outline.HEXAGON)


def _is_input_or_output(text: str, mentions: Mentions) -> bool | None:
    """None if it could be either."""
    if NAMED_LIKE_A_VERB.match(text):
        return None
    if not words.is_code(text):
        return True if words.INPUT_OR_OUTPUT.match(text) else None
    first = words.meaning_of(text)[0]
    if everyday := EVERYDAY_ACT.fullmatch(text):  # `Get dressed` is input only if the chart goes on to use `dressed`
        return True if everyday[1].casefold() in mentions.variables else None
    if isinstance(first, (t.Input, t.Display)):
        return True
    if not isinstance(first, t.Set) or called_names(first) or isinstance(first.value, (t.Name, t.Field)):
        return None
    name = first.target.name if isinstance(first.target, t.Name) else ""
    may_show = mentions.counts[name.casefold()] == 1 and name not in names_in(first.value)  # as `x = -b / a` may
    return None if may_show or MAY_ASK_OR_SHOW.match(text) else False
