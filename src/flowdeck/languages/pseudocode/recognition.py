"""Tells which notation a program is in, by the lines that only one notation would have."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import Place
from flowdeck.algorithm.walk import walk
from flowdeck.languages.pseudocode.notation import AP, CAMBRIDGE, CLASSROOM, Notation
from flowdeck.languages.pseudocode.scanner import Token, TokenKind

ARROW = re.compile(r"^[^=<]*(←|< ?-)")
CAMBRIDGE_CLUES = re.compile(
    r"""^(?i:declare)\ [\w, ]+:  |  \bARRAY\ \[[^\]]*:  |  \b(BYREF|BYVAL|BYVALUE)\b  |  ^CASE\ OF\b
      | ^(ENDTYPE|OPENFILE|READFILE|WRITEFILE|CLOSEFILE)\b
      | ^FUNCTION\ .*\ RETURNS\ (INTEGER|REAL|STRING|CHAR|BOOLEAN)
      | ^PROCEDURE\ .*:\ [A-Z]{4}  |  \b(NUM_TO_STR|STR_TO_NUM|UCASE|LCASE|MID)\ \(""",
    re.VERBOSE,
)
CAMBRIDGE_HINTS = re.compile(r"^(OUTPUT|NEXT|ENDCASE|ENDPROCEDURE)\b|^THEN$")
AP_CLUES = re.compile(
    r"""^DISPLAY\ \(  |  ^REPEAT\ UNTIL\ \(  |  ^REPEAT\ .*\ TIMES(\ \{)?$  |  ^(APPEND|INSERT|REMOVE|RETURN)\ \(
      | \bINPUT\ \(\ \)  |  ^FOR\ EACH\ \w+\ IN\ \w+(\ \{)?$  |  ^PROCEDURE\ \w+\ \([\w, ]*\)(\ \{)?$""",
    re.VERBOSE,
)
# These belong to notations whose subscripts start at 0.
OTHER_CLUES = re.compile(
    r"^(declare|constant) (integer|real|string|boolean) \w|^(end ?)?(module|subroutine)\b|^set \w+ ="
    r"|^(declare|dim) .* as \w|\buserinput\b",
    re.IGNORECASE,
)
NOT_IN_AP = re.compile(r"^(END ?(IF|WHILE|FOR|PROCEDURE)|OUTPUT|PRINT|WHILE|FOR \w+ (=|←))", re.IGNORECASE)
DIFFERING_FUNCTIONS = ("substring", "insert", "remove")


class Recognised(NamedTuple):
    notation: Notation
    rival: Notation | None = None  # one that it might be, in which subscripts start elsewhere


def recognise(lines: Iterable[list[Token]]) -> Recognised:
    """For a program that strays from the textbook's notation."""
    codes = [" ".join(map(_without_text, tokens)) for tokens in lines]

    def count(pattern: re.Pattern[str]) -> int:
        return sum(bool(pattern.search(code)) for code in codes)

    arrows, others, cambridge, ap = count(ARROW), count(OTHER_CLUES), count(CAMBRIDGE_CLUES), count(AP_CLUES)
    has_aps_own = any(code.startswith("DISPLAY (") for code in codes) or not count(NOT_IN_AP)
    is_like_ap = ap > cambridge and has_aps_own and (arrows > 0 or (ap > 1 and not count(NOT_IN_AP)))
    if is_like_ap and ap + arrows > others:
        return Recognised(AP, CLASSROOM if others or not arrows else None)
    if cambridge and cambridge + arrows >= others:
        return Recognised(CAMBRIDGE, CLASSROOM if others else None)
    if arrows and count(CAMBRIDGE_HINTS) and not others:
        return Recognised(CAMBRIDGE, CLASSROOM)
    return Recognised(CLASSROOM, AP if ap else CAMBRIDGE if cambridge or (arrows and not others) else None)


def _without_text(token: Token) -> str:
    if token.kind in (TokenKind.TEXT, TokenKind.PYTHON):
        return '""'
    return token.key if token.kind is TokenKind.SIGN and token.text != ":=" else token.text


def first_difference(program: t.Program) -> Place | None:
    """The first line whose meaning hangs on where subscripts start."""
    sized = {node.name for node in walk(program) if isinstance(node, t.Variable) and (node.sizes or node.firsts)}
    places, at = [], None
    for node in walk(program):
        if isinstance(node, t.Statement):
            at = node.at
        is_unsized = isinstance(node, t.Index) and isinstance(node.base, t.Name) and node.base.name not in sized
        if at and (is_unsized or (isinstance(node, t.Call) and node.name.lower() in DIFFERING_FUNCTIONS)):
            places.append(at)
    return min(places, key=lambda place: place.line, default=None)
