"""What each symbol is for. Its words and arrows count for more than its shape, which may be the wrong one."""

import re

from flowdeck.algorithm import tree as t
from flowdeck.drawings import words
from flowdeck.drawings.chart import Role, Symbol
from flowdeck.drawings.loop_heads import settle_loop_heads
from flowdeck.drawings.loop_words import is_a_loop
from flowdeck.drawings.shapes import is_a_connector
from flowdeck.intake.drawing import Outline, Shape

ROUND = (Outline.OVAL, Outline.ROUNDED)
HEADINGS = (*ROUND, Outline.DOUBLE_SIDED)
MEETING = re.compile(
    r"(?i)merge|join|else|loop|bucle|boucle|ciclo|цикл|repeat|end ?(if|for|while|loop|switch|select|case)"
)
FUNCTION = re.compile(r"(?i)(fonction|funci[oó]n|fun[cç][aã]o|funzione|funktion|функция|функція|fungsi)\b")
TYPED_HEADING = re.compile(r"(?i)(?!call )[\w\[\]*&]+ [*&]?\w+ ?\(")
FIRST_STEP = re.compile(r"(?i)(enter|declare|initiali[sz]e) ")
QUESTION = re.compile(r"(?i)(if|is|while|for|switch|check if)\b|.*(\?$|[=<>!]=)")


def role_by_looks(shape: Shape) -> Role:
    """Before its arrows are known."""
    if is_a_connector(shape):
        return Role.CONNECTOR
    if shape.outline is Outline.DIAMOND and "?" in shape.words:  # even `Done?` or `Start?`
        return Role.DECISION
    if words.START.fullmatch(shape.words):
        return Role.START
    if words.is_an_end(shape.words) or (shape.outline in ROUND and shape.words.casefold() == "return"):
        return Role.END
    is_counted = shape.outline in (Outline.HEXAGON, Outline.LOOP_LIMIT) and is_a_loop(shape.words)
    return Role.DECISION if (shape.outline is Outline.DIAMOND and shape.lines) or is_counted else Role.STEP


def settle_roles(symbols: list[Symbol]) -> None:
    """Of one page. Rounded corners mark an end, in any language, unless steps have them, or ends are ovals."""
    inner = {own.shape.outline for own in symbols if own.entries and own.exits and own.role is not Role.START}
    has_oval_ends = any(own.shape.outline is Outline.OVAL and own.role in (Role.START, Role.END) for own in symbols)
    settle_loop_heads(symbols)
    terminals = {Outline.OVAL} if Outline.ROUNDED in inner or has_oval_ends else set(ROUND)
    if not any(own.role is Role.END for own in symbols):  # then whatever only Start has may mark an end
        terminals |= {own.shape.outline for own in symbols if own.role is Role.START} - inner
    lasts = [own for own in symbols if own.entries and not own.exits]
    if lasts and all(own.shape.outline is Outline.ROUNDED and _role(own, terminals) is Role.STEP for own in lasts):
        terminals.discard(Outline.ROUNDED)
    for symbol in symbols:
        _cut_link_to_a_routine(symbol)
    _find_a_misspelt_start(symbols)
    unsaid = {Role.START, Role.END} - {own.role for own in symbols}
    for symbol in symbols:
        symbol.role = _role(symbol, terminals)
        if symbol.role is Role.CONNECTOR and symbol.shape.outline is Outline.OVAL and not symbol.shape.lines:
            end = Role.END if symbol.entries else Role.START
            symbol.role = end if end in unsaid and bool(symbol.entries) != bool(symbol.exits) else symbol.role


def _find_a_misspelt_start(symbols: list[Symbol]) -> None:
    """Arrows may come back to it, so only its words and its place tell."""
    if all(own.role is not Role.START for own in symbols):
        for symbol in (own for own in symbols if own.shape.outline in (*ROUND, Outline.DIAMOND)):
            is_first = len(symbol.exits) == 1 and all(own.comes_back for own in symbol.entries)
            if is_first and words.is_like_start(symbol.shape.words):
                symbol.role = Role.START


def find_named_charts(symbols: list[Symbol]) -> None:
    """Of all pages. `Get numbers` is no input where one chart begins with those words, and a step repeats them."""
    likely = (own for own in symbols if own.shape.outline in HEADINGS and own.role is not Role.CONNECTOR)
    firsts = [own for own in likely if own.exits and not own.entries]
    named = {own.shape.words.casefold(): own for own in firsts if not words.START.fullmatch(own.shape.words)}
    for step in (own for own in symbols if own.role is Role.STEP and own.entries and own.shape.lines):
        first = named.get(step.shape.words.casefold())
        if first and (step.shape.outline is Outline.DOUBLE_SIDED or first.shape.outline is Outline.OVAL):
            first.role, step.names_a_chart = Role.START, "(" not in step.shape.words
    _find_invalid_headings(firsts)


def _find_invalid_headings(firsts: list[Symbol]) -> None:
    """Beside a chart with a Start, an oval such as `reverse(n, 0)` heads another, unless it calls one that is drawn."""
    starts = " ".join(own.shape.words for own in firsts if own.role is Role.START)
    for first in (own for own in firsts if starts and own.shape.outline is Outline.OVAL):
        call = re.fullmatch(r"(\w+) ?\(.*\)", first.shape.words)
        if call and not words.INPUT_OR_OUTPUT.match(call[1]) and not re.search(rf"\b{call[1]}\b", starts):
            first.role = Role.START


def _cut_link_to_a_routine(head: Symbol) -> None:
    """A second arrow from a call, to the heading of what it calls, only shows where that is drawn."""
    if len(head.entries) != 1 or not head.exits or not (call := head.entries[0].source):
        return
    if "(" in head.shape.words and call.role is Role.STEP and len(call.exits) == 2 and head.shape.outline in HEADINGS:
        heading = words.heading_of(head.shape.words)
        if heading and re.search(rf"\b{re.escape(heading[1].name)} ?\(", call.shape.words):
            call.exits.remove(head.entries.pop())
            head.role = Role.START


def _role(symbol: Symbol, terminals: set[Outline]) -> Role:
    shape, text = symbol.shape, words.joined(symbol.shape.lines)
    exits = [arrow for arrow in symbol.exits if arrow is not symbol.error_exit]
    if len(exits) == 1 and symbol.entries and MEETING.fullmatch(text):
        return Role.CONNECTOR
    if exits[1:] and symbol.entries and (shape.outline is Outline.DIAMOND or text.endswith("?")):
        return Role.DECISION
    if symbol.role is Role.DECISION:
        is_a_step = len(exits) == 1 and not symbol.is_a_hexagon and words.is_plainly_a_step(shape)
        return Role.STEP if is_a_step else Role.DECISION
    if symbol.role is not Role.STEP:
        goes_on = exits and (shape.outline not in ROUND or words.GAME_OVER.fullmatch(text))
        return Role.STEP if symbol.role is Role.END and goes_on else symbol.role
    if symbol.has_an_answer and text.endswith("?") and not words.INPUT_OR_OUTPUT.match(text):
        return Role.DECISION
    if exits[1:] and (asks(shape) or shape.outline is Outline.DIAMOND or symbol.is_a_hexagon):
        return Role.DECISION
    if shape.outline is Outline.DIAMOND and symbol.entries and not exits:
        return Role.DECISION
    if exits and symbol.entries:
        is_a_meeting = not text and (shape.outline in (Outline.DIAMOND, Outline.OVAL) or symbol.is_a_hexagon)
        return Role.CONNECTOR if is_a_meeting else Role.STEP
    if exits:
        return Role.START if _begins(shape, text, terminals) else Role.STEP
    return Role.END if _ends(shape, text, terminals) else Role.STEP


def asks(shape: Shape) -> bool:
    """Whether its words are those of a decision."""
    text = words.joined(shape.lines)
    return bool(QUESTION.match(text)) or is_a_loop(text) or words.compares(text)


def _begins(shape: Shape, text: str, terminals: set[Outline]) -> bool:
    if words.has_a_start_line(shape) or (words.heading_of(text) and words.ROUTINE_WORD.match(text)):
        return True
    is_a_heading = "(" in text and words.heading_of(text)
    if shape.outline is Outline.DOUBLE_SIDED:  # where `area(r)` would be a call
        return bool(FUNCTION.match(text) or (is_a_heading and TYPED_HEADING.match(text)))
    if shape.outline not in ROUND or words.INPUT_OR_OUTPUT.match(text) or FIRST_STEP.match(text):
        return False
    names_parameters = "=" not in text and any(isinstance(own, t.Declare) for own in words.meaning_of(text))
    is_a_step = words.begins_with_code(shape) and not names_parameters
    is_a_title = (shape.outline in terminals or text.isidentifier()) and not is_a_step
    says_so = words.STARTING.match(text) or FUNCTION.match(text) or any(map(words.START.fullmatch, shape.lines))
    return bool(is_a_heading or says_so or is_a_title)


def _ends(shape: Shape, text: str, terminals: set[Outline]) -> bool:
    last = words.meaning_of(words.statements_of(shape)[-1])[-1:] if text else ()
    closing = re.split(r"[.!;] +", shape.lines[-1])[-1] if text else ""
    says_so = words.ENDING.match(text) or words.is_an_end(closing)
    if (last and isinstance(last[0], t.Leave)) or (shape.outline in ROUND and says_so):
        return True
    hands_over = shape.outline is Outline.OVAL and bool(last) and isinstance(last[0], t.Perform)
    return hands_over or (shape.outline in terminals and not (words.is_code(text) or words.INPUT_OR_OUTPUT.match(text)))
