"""Which shapes a symbol may have, given what it says and what it is for."""

import re
from collections.abc import Callable
from itertools import islice

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.walk import called_names, names_in, reached_from
from flowdeck.drawings import words
from flowdeck.drawings.chart import Role, Symbol
from flowdeck.intake.drawing import Outline

FOR_STEPS = (Outline.RECTANGLE, Outline.ROUNDED, Outline.DOUBLE_SIDED)
FOR_INPUT_AND_OUTPUT = (Outline.PARALLELOGRAM, Outline.KEYBOARD, Outline.PRINTOUT)
FARTHEST_USE = 30  # symbols
WORD = re.compile(r"\w+")
EVERYDAY_ACT = re.compile(r"(?i)(?:enter|get|read|write|accept|take|show|say) ([a-z]+)")
SIGN = re.compile(r"[=←<>+*/%]")
MAY_ASK_OR_SHOW = re.compile(r"^\w+ ?,|, ?[^\W\d]\w*$")  # as `n, total = 0` may
GIVEN_DATA = re.compile(r"^\w+ ?= ?([\[{][^,]+|\([^,()]+),")  # a list of values may stand for the input
NAMED_LIKE_A_VERB = re.compile(r"(?i)(in|out)put ?(\[\w*\] ?)?=")  # as in `output[i] = 0`


def shape_for(symbol: Symbol) -> tuple[str, tuple[Outline, ...]] | None:
    """Its name, and the outlines that will do. Where the words leave it open, the author's choice stands."""
    if symbol.names_a_chart or symbol.role is Role.CONNECTOR:
        return None
    if symbol.role is Role.END and not words.is_an_end(symbol.shape.words):
        return None
    if symbol.role is Role.START and symbol.shape.outline is Outline.DOUBLE_SIDED:  # as some head a routine
        return None
    if symbol.role in (Role.START, Role.END):
        return "a symbol with rounded ends", (Outline.OVAL, Outline.ROUNDED)
    if symbol.role is Role.DECISION:
        return "a diamond", (Outline.DIAMOND, Outline.HEXAGON)
    outermost = (symbol.shape.words, *WORD.findall(symbol.shape.words)[-1:])
    bounds_a_part = any(words.STARTING.match(own) or words.ENDING.match(own) for own in outermost)
    if bounds_a_part and symbol.shape.outline is Outline.OVAL:  # as `Start loop` does, or a Return before an End
        return None
    kinds = {_is_input_or_output(text, symbol) for text in words.statements_of(symbol.shape)}
    if kinds == {True}:
        return "a parallelogram", (*FOR_INPUT_AND_OUTPUT, Outline.DOUBLE_SIDED)  # `Print board` may name a routine
    if kinds == {False}:
        return "a rectangle", (*FOR_STEPS, Outline.HEXAGON, Outline.PRINTOUT)
    return "a rectangle or a parallelogram", (*FOR_STEPS, *FOR_INPUT_AND_OUTPUT, Outline.HEXAGON)


def _is_input_or_output(text: str, symbol: Symbol) -> bool | None:
    """None if it could be either."""
    if NAMED_LIKE_A_VERB.match(text) or GIVEN_DATA.search(text):
        return None
    if not words.is_code(text):
        return True if words.INPUT_OR_OUTPUT.match(text) else None
    first = words.meaning_of(text)[0]
    if everyday := EVERYDAY_ACT.fullmatch(text):  # `Get dressed` is input only if the chart uses `dressed`
        return True if _is_used(everyday[1], symbol, lambda own: own.neighbours) else None
    if isinstance(first, (t.Input, t.Display)):
        return True
    if not isinstance(first, t.Set) or called_names(first) or isinstance(first.value, (t.Name, t.Field)):
        return None
    name = text.partition("=")[0].strip()  # `x = -b / a` may be a result that is shown, if nothing goes on to use it
    is_stored = not name.isidentifier() or name in names_in(first.value) or _is_used(name, symbol, lambda it: it.onward)
    return False if is_stored and not MAY_ASK_OR_SHOW.search(text) else None


def _is_used(name: str, symbol: Symbol, way: Callable[[Symbol], list[Symbol]]) -> bool:
    """Worked with, or plainly read or shown, by a symbol that lies that way from this one."""
    for other in islice(reached_from(way(symbol), way, {symbol}), FARTHEST_USE):
        text = other.shape.words.casefold()
        is_working = SIGN.search(text) or words.INPUT_OR_OUTPUT.match(text) or other.role is Role.DECISION
        if is_working and name.casefold() in WORD.findall(text):
            return True
    return False
