"""Finds the headings that have no keyword, and perhaps no brackets or indented steps: `getInput`."""

import re
from collections import Counter

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.types import UNSEEN
from flowdeck.languages.pseudocode import declarations, tidying
from flowdeck.languages.pseudocode import parts as p
from flowdeck.languages.pseudocode import spellings as s
from flowdeck.languages.pseudocode.cursor import Cursor, Surroundings
from flowdeck.languages.pseudocode.findings import Findings
from flowdeck.languages.pseudocode.frames.definitions import JOINED_WORDS
from flowdeck.languages.pseudocode.scanner import ScannedLine
from flowdeck.languages.pseudocode.worded_headings import COULD_BE_A_STEP, as_heading, with_worded_headings

SHAPE = re.compile(r"([^\W\d]\w*)( ?\(.*\))?:?")
MAIN = re.compile(r"main (program|algorithm|function|routine|module|method)( ?\(\))?:?", re.IGNORECASE)
ANNOUNCED = re.compile(rf"\b(?:{s.ROUTINE}):? +(\w+)|\bcall +(\w+)|(\w+)\(", re.IGNORECASE)
CALL = re.compile(r"(?:[\w<>]+ [*&]?|~)?(?:\w+\.)?([^\W\d]\w*) ?\([\w ,<>*&\[\]]*\):?")
TYPED = r"(?:int|bool|string|float|double|char|[A-Z]\w*|\w+<[\w, ]+>)[*&]? [*&]?\w+(?:\[\])?"
TYPED_SIGNATURE = re.compile(rf"(?=.* [*&]?[a-z]\w*[,)\[])(?:[\w<>]+ [*&]?)?[\w.]+ ?\({TYPED}(, ?{TYPED})*\):?")
COULD_BE_A_HEADING = "this is drawn as one step; if it heads the steps below it, start it with Function"


def with_bare_headings(lines: list[p.Line], scanned: list[ScannedLine], findings: Findings) -> list[p.Line]:
    """Such a line could be a call too, so unless its steps are indented, either reading is marked."""
    margin = min((line.indent for line in lines), default=0)
    listed = {line.number for line in scanned if line.marker}
    lines = with_worded_headings(_after_ends(_above_their_starts(lines, findings)), listed, findings)
    return _with_signatures(_with_names(lines, scanned, margin, listed, findings), margin, listed, findings)


def _with_names(
    lines: list[p.Line], scanned: list[ScannedLine], margin: int, listed: set[int], findings: Findings
) -> list[p.Line]:
    shaped = {
        position: (routine, lines[position + 1].indent > margin)
        for position, line in enumerate(lines[:-1])
        if line.indent == margin and (routine := _as_routine(line))
    }
    if not shaped:
        return lines
    times = Counter(routine.name.lower() for routine, _ in shaped.values())
    defined = _defined(lines)
    numbers = {lines[position].at.line for position in shaped}
    elsewhere = "\n".join(f"{line.code} {line.comment}" for line in scanned if line.number not in numbers)
    named = {"".join(found).lower() for found in ANNOUNCED.findall(elsewhere)}
    is_a_habit = any(routine.parameters for routine, _ in shaped.values())
    settled = list(lines)
    for position, (routine, is_indented) in shaped.items():
        line, name = lines[position], routine.name.lower()
        is_a_name = bool(routine.parameters or JOINED_WORDS.search(routine.name))
        if name == "main" and name not in defined and (defined or is_indented):
            settled[position] = _opening(line, routine)
            continue
        if name in defined or not (is_a_name or name in named):
            continue
        if position == 0 and not routine.parameters and name not in named and times[name] == 1:
            if is_indented and _ends_at_the_margin(lines):
                settled[position] = line._replace(part=p.Starting(line.at, routine.name))
            continue  # the program's own name
        has_steps = position + 1 not in shaped and not isinstance(lines[position + 1].part, (p.Closing, p.Section))
        is_alone = times[name] == 1 and has_steps and line.at.line not in listed and not defined
        stands_apart = position == 0 or line.at.line > lines[position - 1].at.line + 1
        is_among_others = len(shaped) > 1 and (name in named or is_a_habit)
        if is_indented or (is_alone and (is_among_others or (stands_apart and routine.parameters))):
            settled[position] = _opening(line, routine)
            if not is_indented:
                findings.warn(COULD_BE_A_STEP, line.at, "taken as a heading")
        elif is_alone:
            findings.warn(COULD_BE_A_HEADING, line.at, "drawn as one step")
    return settled


def _ends_at_the_margin(lines: list[p.Line]) -> bool:
    """The next line that is level with the first is a bare End."""
    level = (line.part for line in lines[1:] if line.indent <= lines[0].indent)
    return getattr(next(level, None), "is_bare", False)


def _with_signatures(lines: list[p.Line], margin: int, listed: set[int], findings: Findings) -> list[p.Line]:
    """No call gives types, so `search(String name)` is a heading. `printList()` may be one, if it calls nothing."""
    defined, settled = _defined(lines), list(lines)
    for position, (before, line, after) in enumerate(zip([*lines[:1], *lines], lines, lines[1:], strict=False)):
        if not (found := isinstance(line.part, p.SimpleSteps) and not line.is_inline and CALL.fullmatch(line.words)):
            continue
        is_an_order, is_outside = line.tokens[0].key in s.VERBS, line.indent == margin
        if is_outside and not is_an_order and TYPED_SIGNATURE.fullmatch(line.words):
            routine = _coded(line)
            settled[position] = _opening(line, routine) if routine else as_heading(line, found[1])
        elif found[1].lower() not in defined and line.words.startswith((f"{found[1]}(", f"{found[1]} ()", "~")):
            is_apart = (
                before.at.line != line.at.line - 1
                or before.tokens[0].key == "return"
                or before.indent > margin == line.indent
            )
            could_start = is_apart and (line.at.line in listed or (defined and is_outside and not is_an_order))
            if could_start or (after.indent > line.indent and not is_an_order):
                findings.warn(COULD_BE_A_HEADING, line.at, "drawn as one step")
    return settled


def _defined(lines: list[p.Line]) -> set[str]:
    return {line.statement.name.lower() for line in lines if isinstance(line.statement, (t.Routine, t.Class))}


def _above_their_starts(lines: list[p.Line], findings: Findings) -> list[p.Line]:
    """Where there are several Starts, a name over one heads its steps, however they are indented."""
    starts = [at for at, line in enumerate(lines) if isinstance(line.part, p.Starting) and not line.part.name]
    above = (at - 1 for at in starts if at and isinstance(lines[at - 1].part, p.SimpleSteps))
    named = {at: found for at in above if (found := SHAPE.fullmatch(lines[at].words))}
    settled = list(lines)
    for position, found in named.items():
        line = lines[position]
        is_first = position == 0 and found[2] and found[2].strip(" ()") and found[1].lower() not in s.VERBS
        if len(named) == 1 and not is_first:
            if position and found[2]:
                findings.warn(COULD_BE_A_HEADING, line.at, "drawn as one step")
            continue
        routine = (
            _as_routine(line) or (found[2] and _coded(line)) or t.Routine(line.at, found[1], (), UNSEEN, (), line.at)
        )
        settled[position] = _opening(line, routine)._replace(indent=-1)
    return settled


def _after_ends(lines: list[p.Line]) -> list[p.Line]:
    """No call could be reached after an End or a Return that is in no block, so `saveContact()` there is a heading."""
    calls, headings, depth, has_ended, defined = [], [], 0, False, _defined(lines)
    for position, line in enumerate(lines[:-1]):
        found = SHAPE.fullmatch(line.words) if isinstance(line.part, p.SimpleSteps) and not line.is_inline else None
        if found and found[2] and found[1].lower() not in defined and found[1].lower() not in s.VERBS:
            calls.append(position)
            headings += [position] * has_ended
        is_an_end = getattr(line.part, "is_bare", False) or line.tokens[0].key == "return"
        has_ended = is_an_end and not depth
        depth += isinstance(line.part, (p.Opening, p.Repeating)) or getattr(line.part, "may_head", False)
        depth = max(0, depth - isinstance(line.part, p.Closing))
    settled = list(lines)
    for position in calls if headings else ():
        line = lines[position]
        is_first = all(isinstance(own.part, p.Starting) for own in lines[:position][:2])
        routine = _coded(line)
        if routine and (is_first or position in headings):
            settled[position] = _opening(line, routine)
    return settled


def _as_routine(line: p.Line) -> t.Routine | None:
    found = SHAPE.fullmatch(line.words) if tidying.is_english(line) and not line.is_inline else None
    if found is None and tidying.is_english(line) and MAIN.fullmatch(line.words):
        return t.Routine(line.at, "main", (), None, (), line.at)
    if not found or found[1].lower() in s.VERBS:
        return None
    return _coded(line) if found[2] else t.Routine(line.at, found[1], (), UNSEEN, (), line.at)


def _coded(line: p.Line) -> t.Routine | None:
    return Cursor(list(line.tokens), line.at, Surroundings()).attempt(declarations.heading)


def _opening(line: p.Line, routine: t.Routine) -> p.Line:
    return line._replace(part=p.Opening(routine.at, s.BlockKind.MODULE, routine))
