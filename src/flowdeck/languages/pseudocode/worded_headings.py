"""Finds the routines that are headed in English, by the lines that belong to each: `Choose a language:`."""

import re
from itertools import dropwhile, takewhile

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.types import UNSEEN
from flowdeck.languages.pseudocode import english, grammar
from flowdeck.languages.pseudocode import parts as p
from flowdeck.languages.pseudocode import spellings as s
from flowdeck.languages.pseudocode.findings import Findings
from flowdeck.languages.pseudocode.frames.definitions import DEFINING_VERBS, JOINED_WORDS, worded_parameters
from flowdeck.languages.pseudocode.scanner import words_of
from flowdeck.languages.pseudocode.tidying import is_english

LONGEST_ROUTINE = 200  # lines that are looked at
LONGEST_NAME = 5  # words
WORD = re.compile(r"[^\W\d]\w*")
WITH_PARAMETERS = re.compile(r"(?:\w+ )?(?:\w+::)?([^\W\d]\w*)\(")
A_FEW_WORDS = re.compile(r"([^\W\d][\w/<>-]*(?: [\w-]+){0,4})( ?\(.*\))?:?")
KINDS = (*s.ROUTINE_NOUNS, "fn", "func")
KIND = f"(?:{'|'.join(KINDS)})"
DEFINES = re.compile(
    rf"""(?:({"|".join(DEFINING_VERBS)})(\ of)?\ ((?!(of|to|for|in|and)\ )\w+\ ){{0,5}}?)?{KIND}\b
         (?!\ (calls?|will|should|is|must)\b|\W*s\b)
       | (?!main|call|run|invoke|use|end|exit|close)(\w+\ ){{1,2}}{KIND}(\ ?\(.*)?\W*$ | (algorithm:|void)\ \w
       | (the\ )?(?-i:[a-z]+[A-Z_])\w*\ {KIND}\b""",
    re.IGNORECASE | re.VERBOSE,
)
NOT_IN_A_NAME = {*KINDS, *DEFINING_VERBS, *"of the a an new called named that which to for algorithm void".split()}
MEMBERS = re.compile(r"attribute|field|variable|declaration|propert|member|private|public|methods", re.IGNORECASE)
COULD_BE_A_STEP = "this is taken to head the steps below it; if it is a step, start it with Call"


def with_worded_headings(lines: list[p.Line], listed: set[int], findings: Findings) -> list[p.Line]:
    """`listed` are the lines with a number or a bullet."""
    settled = list(lines)
    around: list[p.Line] = []
    for position in range(len(lines)):
        line = settled[position]
        while around and around[-1].indent >= line.indent:
            around.pop()
        if _is_only_words(settled, position):
            if not around and DEFINES.match(line.words) and line.at.line not in listed:
                _indent_paragraph(settled, position)
            settled[position] = _heading_at(settled, position, around, findings) or line
        if not isinstance(line.part, p.Starting):
            around.append(line)
    return settled


def _gap(line: p.Line, after: p.Line) -> int:
    return after.at.line - line.tokens[-1].line


def _is_only_words(lines: list[p.Line], position: int) -> bool:
    """So is `Select a language` with no cases, and `Start the main function` below the top."""
    line, after = lines[position], lines[position + 1 : position + 2]
    if line.is_inline or line.tokens[0].key in (*s.BLOCK_WORDS, "with", "using"):
        return False
    if line.block is s.BlockKind.SELECT:
        return not any(isinstance(own.part, (p.Section, p.OpeningBrace)) for own in after)
    if isinstance(line.part, p.Starting):  # Edexcel's BEGIN FUNCTION comes under the heading
        return position > 0 and lines[position - 1].block not in s.ROUTINES and bool(DEFINES.match(line.words))
    return is_english(line)


def _indent_paragraph(lines: list[p.Line], position: int) -> None:
    """`Create a function that…` has the rest of the paragraph that it starts, indented or not."""
    head, near = lines[position], lines[max(0, position - LONGEST_ROUTINE) : position + LONGEST_ROUTINE]
    spacing = min(filter(None, map(_gap, near, near[1:])), default=1)  # all its lines may be double-spaced
    if position and _gap(lines[position - 1], head) <= spacing:
        return
    for at in range(position + 1, min(len(lines), position + LONGEST_ROUTINE)):
        line = lines[at]
        is_level = line.indent == head.indent
        is_next = DEFINES.match(line.words) or line.block in s.DEFINITIONS
        is_next = is_next or line.words.lower() == "end"
        if line.indent < head.indent or (is_level and (is_next or _gap(lines[at - 1], line) > spacing)):
            return
        lines[at] = line._replace(indent=line.indent + 1)


def _heading_at(lines: list[p.Line], position: int, around: list[p.Line], findings: Findings) -> p.Line | None:
    line, after = lines[position], lines[position + 1 : position + LONGEST_ROUTINE]
    words = words_of(list(line.tokens))
    is_braced = len(after) > 1 and isinstance(after[0].part, p.OpeningBrace) and _gap(after[0], after[1]) > 0
    inside = list(takewhile(lambda own: own.indent > line.indent, after[is_braced:]))
    if not inside and (around or not is_braced):
        return None
    if around:  # no step can stand alone in a class
        is_a_member = around[-1].block is s.BlockKind.CLASS and not MEMBERS.search(words)
        name = "_".join(WORD.findall(words)[:LONGEST_NAME])
        gives_orders = inside[0].tokens[0].key in grammar.ORDERS | s.BLOCK_WORDS
        return as_heading(line, name, has_parameters=False) if is_a_member and gives_orders else None
    is_an_order = english.is_an_order(words)
    if not is_an_order and (found := WITH_PARAMETERS.match(words)) and found[1].lower() not in KINDS:
        return as_heading(line, found[1])
    phrase = A_FEW_WORDS.fullmatch(words)
    is_braced &= not grammar.is_a_statement(list(line.tokens))
    gives_a_result = not is_an_order and any(english.RETURNS.match(own.words) for own in inside)
    if DEFINES.match(words):
        name = name_in(words.partition("(")[0])
    elif phrase and (is_braced or gives_a_result or _is_called(lines, position, phrase[1])):
        name = "_".join(WORD.findall(phrase[1].rpartition(">")[2])) or "unnamed"
    else:
        return None
    findings.warn(COULD_BE_A_STEP, line.at, "taken as a heading")
    return as_heading(line, name, has_parameters=bool(phrase))


def name_in(words: str) -> str:
    found = [word for word in WORD.findall(words) if word.lower() not in NOT_IN_A_NAME][:LONGEST_NAME]
    return next((word for word in found if JOINED_WORDS.search(word) or word == "main"), "_".join(found) or "unnamed")


def _is_called(lines: list[p.Line], position: int, name: str) -> bool:
    """It ends in a colon, and a step that is further in, and not its own, has its words."""
    head = lines[position]
    near = lines[max(0, position - LONGEST_ROUTINE) : position]
    near += dropwhile(lambda own: own.indent > head.indent, lines[position + 1 : position + LONGEST_ROUTINE])
    near = [own for own in near if isinstance(own.part, p.SimpleSteps) or getattr(own.part, "as_step", None)]
    steps = (words_of(list(own.tokens)) for own in near if own.indent > head.indent)
    call = re.compile(rf"(.* )?{re.escape(name)}( ?\(.*)?\W*", re.IGNORECASE)
    return head.tokens[-1].key == ":" and " " in name and any(map(call.fullmatch, steps))


def as_heading(line: p.Line, name: str, has_parameters: bool = True) -> p.Line:
    bracketed = list(dropwhile(lambda own: own.key != "(", line.tokens))
    routine = t.Routine(line.at, name, worded_parameters(bracketed) if has_parameters else (), UNSEEN, (), line.at)
    return line._replace(part=p.Opening(line.at, s.BlockKind.MODULE, routine))
