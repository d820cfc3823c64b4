"""Makes one step of a line and the things that are listed under it, such as a menu's options."""

import re
from itertools import takewhile

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import Excerpt
from flowdeck.languages.pseudocode import english, grammar, tidying
from flowdeck.languages.pseudocode import parts as p
from flowdeck.languages.pseudocode import spellings as s
from flowdeck.languages.pseudocode.scanner import Token, TokenKind, words_of

MOST_ITEMS, LONGEST_OPTION = 40, 14  # lines; tokens
OFFERING = s.INPUT_OR_OUTPUT_VERBS - {*s.INPUT_WORDS} | {"present", "offer", "provide", "give", "list", "prompt"}
EXITS = ("exit", "stop", *s.STOP_WORDS)
MENU = re.compile(rf"\b(menue?|options|choices)\b|^({s.SHOW}|{s.ASK})\b.*\b(choose|select|pick)\b", re.IGNORECASE)
ANNOUNCES = re.compile(r"\b(following|variables?|fields|members|attributes|details|menu|options)\b", re.IGNORECASE)
SELECTS = re.compile(r"\b(based|depending|according) (on|to)\b", re.IGNORECASE)
# Any of these may make a line a block, a jump or a call.
CONTROL_WORDS = s.BLOCK_WORDS - {"for"} | {
    "each",
    "every",
    "then",
    "goto",
    "step",
    "call",
    "case",
    "function",
    "method",
}


def with_lists(lines: list[p.Line], markers: dict[int, str]) -> list[p.Line]:
    """`markers` are the numbers and bullets, by line."""
    joined, position = [], 0
    while position < len(lines):
        lead, items = lines[position], []
        if isinstance(lead.part, p.SimpleSteps) and not lead.is_inline:
            after = lines[position + 1 : position + 1 + MOST_ITEMS]
            items = _options(lead, after, markers) or _things(lead, after, markers)
        joined.append(_as_one_step(lead, items, markers) if items else lead)
        position += 1 + len(items)
    return joined


def _options(lead: p.Line, after: list[p.Line], markers: dict[int, str]) -> list[p.Line]:
    """They may read as orders, so they must have numbers, bullets or capitals, or else end with a way out."""
    has_a_colon, is_shown = lead.tokens[-1].key == ":", lead.tokens[0].key in OFFERING
    under = list(takewhile(lambda line: line.indent > lead.indent, after))
    if not (under or has_a_colon or lead.at.line in markers):
        return []
    is_a_menu = bool(MENU.search(lead.words))
    if not (is_a_menu or (is_shown and has_a_colon and under)):
        return []
    if not under:
        under = list(takewhile(lambda line: _style(line, markers) != _style(lead, markers) or has_a_colon, after))
    options = list(takewhile(_could_be_an_option, under))
    exits = [count for count, line in enumerate(options, 1) if line.tokens[0].key in EXITS]
    is_set_out = all(line.at.line in markers or line.words.istitle() for line in options)
    if is_a_menu and is_shown and is_set_out and options == under:
        return options if len(options) > 1 else []
    return options[: exits[-1]] if exits and exits[-1] > 1 else []


def _things(lead: p.Line, after: list[p.Line], markers: dict[int, str]) -> list[p.Line]:
    has_a_colon, under = lead.tokens[-1].key == ":", list(takewhile(lambda line: line.indent > lead.indent, after))
    if lead.tokens[0].key not in grammar.ORDERS or not (has_a_colon or under[1:]) or SELECTS.search(lead.words):
        return []
    if lead.tokens[0].key in s.DECLARE_WORDS and len(under) == 1:  # its type is on the next line
        return []
    if not under:
        return _level_items(lead, after, markers)
    return under if (has_a_colon or ANNOUNCES.search(lead.words)) and all(map(_is_a_thing, under)) else []


def _level_items(lead: p.Line, after: list[p.Line], markers: dict[int, str]) -> list[p.Line]:
    """They end at a gap, at the next step, or where they are no longer marked as the first is."""
    items: list[p.Line] = []
    for line in after:
        last = (items or [lead])[-1].tokens[-1].line
        is_alike = _style(line, markers) == _style((items or [line])[0], markers)
        is_numbered_on = _style(line, markers) == _style(lead, markers) and "1" in _style(lead, markers)
        is_apart = line.at.line > last + 1 + (not items) or is_numbered_on
        if is_apart or not is_alike or line.indent != lead.indent or not _is_a_thing(line):
            break
        items.append(line)
    return items if len(items) > 1 else []


def _style(line: p.Line, markers: dict[int, str]) -> str:
    return re.sub(r"\d+|\b[a-z]\b", lambda own: "1" if own[0].isdigit() else "a", markers.get(line.at.line, "").strip())


def _is_plain(line: p.Line) -> bool:
    return not line.is_inline and CONTROL_WORDS.isdisjoint(token.key for token in line.tokens)


def _is_a_thing(line: p.Line) -> bool:
    """It neither orders nor stores anything, and says nothing of what happens."""
    if not (tidying.is_english(line) and _is_plain(line)):
        return False
    first, last = line.tokens[0], line.tokens[-1]
    if tidying.is_a_step(line):
        return first.key in grammar.ORDERS - s.VERBS and last.key in ("number", "no", "name", "type", "date", "id")
    is_named = first.kind is not TokenKind.WORD or any(token.key in (":", "→", "-", "(") for token in line.tokens[:4])
    acts = first.key in grammar.DETERMINERS | grammar.PRONOUNS or grammar.is_a_verb_form(first.key)
    return is_named or not (acts or grammar.is_a_statement(list(line.tokens)))


def _could_be_an_option(line: p.Line) -> bool:
    if _is_a_thing(line):
        return True
    is_short = len(line.tokens) <= LONGEST_OPTION and all(token.key not in ("=", s.ARROW) for token in line.tokens)
    has_a_text = any(token.kind is TokenKind.TEXT for token in line.tokens[1:])
    takes_the_choice = english.asks(line.words) and re.search(r"(?i)choice|option|selection|input|user", line.words)
    is_a_step = isinstance(line.part, (p.SimpleSteps, p.Jumping)) and _is_plain(line)
    is_a_menu = line.tokens[0].key in OFFERING and MENU.search(line.words)
    return is_a_step and is_short and not (has_a_text or takes_the_choice or is_a_menu)


def _as_one_step(lead: p.Line, items: list[p.Line], markers: dict[int, str]) -> p.Line:
    """An option keeps its number, since the steps below may go by it."""
    tokens: list[Token] = [*lead.tokens, *(token for item in items for token in item.tokens)]
    numbers = [
        marker.strip() + " " if re.search(r"\d", marker := markers.get(own.at.line, "")) else "" for own in items
    ]
    listed = (number + words_of(list(item.tokens)).rstrip(".,") for number, item in zip(numbers, items, strict=True))
    words = f"{words_of(list(lead.tokens)).rstrip(':.- ')}: {', '.join(listed)}"
    at = lead.at._replace(excerpt=Excerpt(words, tokens[0].column, tokens[-1].line, tokens[-1].end))
    step = t.EnglishStep(at, words, english.is_input_or_output(tokens))
    return tidying.as_step(lead._replace(tokens=tuple(tokens)), (step,))
