"""Finds the branches that only the lines round them show: `If yes` and `If not`, `If it fails`, and `Option 2`."""

import re
from collections import Counter
from typing import TypeGuard

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import Place
from flowdeck.languages.pseudocode import english, grammar, tidying
from flowdeck.languages.pseudocode import parts as p
from flowdeck.languages.pseudocode.frames.attempts import BARE_TRY, english_catch
from flowdeck.languages.pseudocode.frames.conditions import worded_test
from flowdeck.languages.pseudocode.matching.textbook import opens
from flowdeck.languages.pseudocode.nesting import reworded
from flowdeck.languages.pseudocode.scanner import words_of
from flowdeck.languages.pseudocode.spellings import (
    ACCESS_WORDS,
    ASK,
    LOOPS,
    ROUTINES,
    SHOW,
    BlockKind,
)
from flowdeck.languages.pseudocode.worded_headings import as_heading, name_in

QUESTION = re.compile(
    r"(?:(?:check|test|see|determine|verify|decide)(?: to see| to make sure| to ensure)?:? (?:if|whether|that)"
    r"|decision ?:|(?:check|compare)(?= .*[<>=])) (.+?)[.:?]?"
    rf"|(?!(?:{ASK}|{SHOW})\b)(.+?(?= ?\?| ?\(decision)|(?:is|are|does|do|did|has) .+) ?(?:\?|\(decision\))?",
    re.IGNORECASE,
)
FAILURE = re.compile(r"\b(\w*errors?|\w*exceptions?|fail\w*|goes wrong|not found|invalid)\b", re.IGNORECASE)
OPTION = re.compile(r"(menu |for )?(option|choice|case) ?[#(]?(\d+|[a-z]|[\"'].{1,20}[\"'])(?!\w).*", re.IGNORECASE)
PROMPTS = re.compile(r"prompt (?:(?:the )?(?:user|operator) )?for (.+)", re.IGNORECASE)
ACCESS, MEMBERS = (
    "|".join(ACCESS_WORDS),
    "attributes|declarations|fields|functions|members|methods|properties|variables",
)
OVER_MEMBERS = re.compile(rf"(({ACCESS})( ({MEMBERS}))?|{MEMBERS}):?", re.IGNORECASE)
ENDS_A_LOOP = re.compile(r"end( [\w-]+){0,4} loop(ing)?\W*", re.IGNORECASE)
FURTHEST = 200  # lines from one branch to the next


def with_branches(lines: list[p.Line]) -> list[p.Line]:
    settled = list(lines)
    blocks = {line.block for line in lines}
    has_a_select, has_a_class = BlockKind.SELECT in blocks, BlockKind.CLASS in blocks
    unmatched = _unmatched_ends(lines)
    answers: dict[int, bool] = {}  # by the position of each If that answered a question
    for position in range(len(settled)):
        _as_answer(settled, position, answers)
        _with_its_if(settled, position)
        if unmatched:
            _with_its_head(settled, position, unmatched)
        _after_its_loop(settled, position)
        _as_end_of_loop(settled, position)
        if has_a_class:
            _without_access(settled, position)
        _as_foot(settled, position)
        _as_try(settled, position)
        _as_prompt(settled, position)
        if not has_a_select:
            _as_options(settled, position)
    return settled


def _leads(lines: list[p.Line], position: int) -> bool:
    return position + 1 < len(lines) and lines[position + 1].indent > lines[position].indent


def _level_with(lines: list[p.Line], position: int, direction: int) -> int | None:
    """The nearest line that is as far in, with only deeper ones between."""
    for other in range(position + direction, position + direction * FURTHEST, direction):
        if not 0 <= other < len(lines) or lines[other].indent < lines[position].indent:
            break
        if lines[other].indent == lines[position].indent:
            return other
    return None


def _as_answer(lines: list[p.Line], position: int, answers: dict[int, bool]) -> None:
    line = lines[position]
    found = english.ANSWER.fullmatch(line.words) if position and line.block is BlockKind.IF else None
    if not found:
        return
    is_yes, before = bool(found["yes"]), lines[position - 1]
    asked = QUESTION.fullmatch(before.words) if tidying.is_english(before) else None
    if asked and before.indent <= line.indent and not before.is_inline:
        _answer(lines, position, asked[1] or asked[2], is_yes)
        answers[position] = is_yes
        return
    if asked and is_yes and before.is_inline and getattr(lines[position - 2].part, "kind", None) is p.SectionKind.ELSE:
        at = reworded(before.at, words := asked[1] or asked[2])
        lines[position - 2] = lines[position - 2]._replace(
            part=p.Section(at, p.SectionKind.ELSE_IF, worded_test(words, at))
        )
        lines[position - 1] = before._replace(part=p.Filler(before.at))
        lines[position] = line._replace(part=p.Filler(line.at))
        return
    if before.at.line == line.at.line and not before.is_inline:
        return  # it answers the sentence before it
    other = _level_with(lines, position, -1)
    while other is not None and answers and isinstance(lines[other].part, p.SimpleSteps) and other > max(answers):
        other = _level_with(lines, other, -1)  # the first answer's steps are not indented
    if other is not None and (lines[other].block is BlockKind.IF or getattr(lines[other].part, "test", None)):
        is_english = isinstance(_test_of(line), t.EnglishTest) or other in answers or found["no"] == "no"
        if is_english and answers.get(other, True) != is_yes and not isinstance(lines[other].part, p.Testing):
            lines[position] = line._replace(part=p.Section(line.at, p.SectionKind.ELSE), deviation=english.DEVIATION)


def _test_of(line: p.Line) -> t.Expr:
    assert isinstance(line.statement, t.If)
    return line.statement.arms[0].test


def _answer(lines: list[p.Line], position: int, words: str, is_yes: bool) -> None:
    """The question goes in the diamond, and what is indented under it moves out to its level."""
    question, line = lines[position - 1], lines[position]
    test = worded_test(words, question.at)
    if not is_yes:
        words = f"NOT ({words})"
        test = t.EnglishTest(words) if isinstance(test, t.EnglishTest) else t.Unary("NOT", test)
    at = reworded(question.at, words)
    lines[position - 1] = question._replace(part=p.Filler(question.at))
    lines[position] = line._replace(part=_decision(at, test), deviation=english.DEVIATION)
    _outdent(lines, position, question.indent, line.indent - question.indent)


def _outdent(lines: list[p.Line], position: int, margin: int, shift: int) -> None:
    while shift and position < len(lines) and lines[position].indent > margin:
        lines[position] = lines[position]._replace(indent=max(margin, lines[position].indent - shift))
        position += 1


def _as_foot(lines: list[p.Line], position: int) -> None:
    """`Loop until it is valid` heads nothing if it follows an entry, or comes last."""
    line, before = lines[position], lines[position - 1]
    if not (position and isinstance(line.part, (p.Testing, p.Repeating)) and line.tokens[0].key in ("loop", "repeat")):
        return
    is_last = all(own.indent < line.indent for own in lines[position + 1 : position + 2])
    validates = english.VALIDATES.search(line.words) and english.asks(before.words) and not _leads(lines, position)
    if validates or (is_last and tidying.is_english(before)):
        above, below = lines[max(0, position - FURTHEST) : position], lines[position : position + FURTHEST]
        has_a_do = any(own.block is BlockKind.DO for own in above)
        if not has_a_do and not any(isinstance(own.part, p.Closing) and own.part.blocks[0] in LOOPS for own in below):
            lines[position] = tidying.as_step(line, (t.EnglishStep(line.at, words_of(list(line.tokens))),))


def _decision(at: Place, test: t.Expr) -> p.Opening:
    return p.Opening(at, BlockKind.IF, t.If(at, (t.Arm(at, test, ()),)))


def _with_its_if(lines: list[p.Line], position: int) -> None:
    """An Else that follows no If shows that the lines above it are one, or belong to one."""
    if getattr(lines[position].part, "kind", None) not in (p.SectionKind.ELSE, p.SectionKind.ELSE_IF):
        return
    above = head = _level_with(lines, position, -1)
    while head is not None and isinstance(lines[head].part, p.SimpleSteps) and not _leads(lines, head):
        head = _level_with(lines, head, -1)
    if head is None or lines[position].is_inline:
        return
    line = lines[head]
    is_a_test = grammar.is_a_statement(list(line.tokens)) or line.words.lower().endswith(("then", "?"))
    if head == above and tidying.is_english(line) and is_a_test and not _follows_an_if(lines, head):
        words = re.sub(r"(?i)\W*(\bthen\W*)?$", "", line.words)
        lines[head] = line._replace(
            part=_decision(reworded(line.at, words), worded_test(words, line.at)), deviation=english.DEVIATION
        )
    elif head != above and line.block is BlockKind.IF and lines[head + 1].is_inline and not _follows_an_if(lines, head):
        for at in (head + 1, position + 1):  # their steps go on below, and nothing shows how far
            while at < len(lines) and lines[at].is_inline and isinstance(lines[at].part, p.SimpleSteps):
                lines[at] = lines[at]._replace(indent=line.indent, is_inline=False)
                at += 1


def _unmatched_ends(lines: list[p.Line]) -> set[BlockKind]:
    """The kinds of block that are ended more often than they are begun."""
    ends = Counter(_family(line.part.blocks[0]) for line in lines if _is_an_end_word(line.part))
    return set(ends - Counter(_family(kind) for line in lines if (kind := opens(line.part))))


def _is_an_end_word(part: p.Part) -> TypeGuard[p.Closing]:
    return isinstance(part, p.Closing) and BlockKind.PROGRAM not in part.blocks


def _family(kind: BlockKind) -> BlockKind:
    return BlockKind.WHILE if kind in LOOPS else BlockKind.MODULE if kind in ROUTINES else kind


def _with_its_head(lines: list[p.Line], position: int, unmatched: set[BlockKind]) -> None:
    """An end word says what the line above its steps is, however that is worded."""
    end = lines[position].part
    if not _is_an_end_word(end) or (kind := _family(end.blocks[0])) not in unmatched:
        return
    head = _level_with(lines, position, -1)
    if head is None or not isinstance(lines[head].part, p.SimpleSteps) or not _leads(lines, head):
        return
    line = lines[head]
    words = words_of(list(line.tokens)).rstrip(":")
    at, test = reworded(line.at, words), t.EnglishTest(words)
    if kind is BlockKind.MODULE:
        called = re.search(r"(\w+)\(", words)
        lines[head] = as_heading(line, called[1] if called else name_in(words))._replace(deviation=english.DEVIATION)
    elif kind in (BlockKind.IF, BlockKind.WHILE) and tidying.is_english(line):
        loop = p.Opening(at, end.blocks[0] if end.blocks[0] in LOOPS else kind, t.While(at, test, ()))
        lines[head] = line._replace(part=_decision(at, test) if kind is BlockKind.IF else loop)


def _without_access(lines: list[p.Line], position: int) -> None:
    """`Private:` or `Methods:` over some of a class's members is no member itself."""
    line = lines[position]
    if OVER_MEMBERS.fullmatch(line.words) and any(own.block is BlockKind.CLASS for own in lines[:position]):
        owner = next(own for own in reversed(lines[:position]) if own.block is BlockKind.CLASS)
        _outdent(lines, position + 1, line.indent, _step_in(lines, position) * (line.indent > owner.indent))
        lines[position] = line._replace(part=p.Filler(line.at))


def _step_in(lines: list[p.Line], position: int) -> int:
    return lines[position + 1].indent - lines[position].indent if _leads(lines, position) else 0


def _after_its_loop(lines: list[p.Line], position: int) -> None:
    """The steps under the Else of a While come once its test fails. A way out of the loop would skip them."""
    if getattr(lines[position].part, "kind", None) is not p.SectionKind.ELSE or lines[position].is_inline:
        return
    head = _level_with(lines, position, -1)
    if head is None or not (getattr(lines[head].part, "may_head", False) and _leads(lines, head)):
        return
    kinds = {getattr(line.part, "keyword", "") for line in lines[head:position]}
    if "Exit" not in kinds and not _follows_an_if(lines, position):
        line = lines[position]
        _outdent(lines, position + 1, line.indent, _step_in(lines, position))
        lines[position] = line._replace(part=p.Filler(line.at), deviation="a `While` has no `Else`")


def _as_end_of_loop(lines: list[p.Line], position: int) -> None:
    """`End the month loop` leaves no loop if it is level with the heading of one, and in no If."""
    line = lines[position]
    if not (tidying.is_english(line) and ENDS_A_LOOP.fullmatch(line.words)) or line.is_inline:
        return
    head = _level_with(lines, position, -1)
    while head is not None and isinstance(lines[head].part, p.SimpleSteps):
        head = _level_with(lines, head, -1)
    if head is not None and (kind := opens(lines[head].part)) in (BlockKind.FOR, BlockKind.WHILE):
        lines[position] = line._replace(part=p.Closing(line.at, (kind,)))


def _follows_an_if(lines: list[p.Line], position: int) -> bool:
    """One that has nothing indented under it, or an End still to come, and so may be open."""
    for other in range(position - 1, max(-1, position - FURTHEST), -1):
        if lines[other].block is BlockKind.IF and not _leads(lines, other):
            return True
    return any(getattr(line.part, "blocks", ()) == (BlockKind.IF,) for line in lines[position : position + FURTHEST])


def _as_try(lines: list[p.Line], position: int) -> None:
    """`Try the following`, and then `If anything goes wrong`."""
    line = lines[position]
    if not (line.tokens and line.tokens[0].key == "try" and _leads(lines, position)):
        return
    after = _level_with(lines, position, 1)
    while after is not None and lines[after].block is BlockKind.IF and FAILURE.search(lines[after].words):
        if not (isinstance(_test_of(lines[after]), t.EnglishTest) or tidying.is_english(line)):
            break
        lines[after] = lines[after]._replace(part=english_catch(lines[after].at, lines[after].words))
        after = _level_with(lines, after, 1)
        if isinstance(line.part, p.SimpleSteps):
            first = () if BARE_TRY.fullmatch(line.words) else line.part.statements
            lines[position] = line._replace(part=p.Opening(line.at, BlockKind.TRY, t.Try(line.at, first, ())))


def _as_prompt(lines: list[p.Line], position: int) -> None:
    """`Prompt the operator for width` takes no entry itself, if the next line does."""
    line, after = lines[position], lines[position + 1 : position + 2]
    found = PROMPTS.fullmatch(line.words) if after and tidying.is_english(line) else None
    entries = getattr(after[0].part, "statements", ()) if found else ()
    names = [own.target.name for own in entries if isinstance(own, t.Input) and isinstance(own.target, t.Name)]
    if found and names == re.split(r",? and |, ?", found[1]):
        text = f"Enter {found[1]}"
        shown = t.Display(reworded(line.at, f'Prompt "{text}"'), (t.Literal(text),))
        lines[position] = tidying.as_step(line, (shown,))._replace(deviation="the textbook prompts with `Display`")


def _as_options(lines: list[p.Line], position: int) -> None:
    """Two or more, each with its steps under it, are the ways through one decision."""
    found: list[int] = []
    own: int | None = position
    while own is not None and _leads(lines, own) and OPTION.fullmatch(lines[own].words):
        is_english = tidying.is_english(lines[own]) or bool(getattr(lines[own].part, "as_step", ()))
        if not (is_english or getattr(lines[own].part, "kind", None) is p.SectionKind.CASE):
            break
        found.append(own)
        own = _level_with(lines, own, 1)
    for option in found if len(found) > 1 else ():
        line = lines[option]
        test = t.EnglishTest(line.words.rstrip(":. "))
        at = reworded(line.at, test.text)
        part = _decision(at, test) if option == position else p.Section(at, p.SectionKind.ELSE_IF, test)
        lines[option] = line._replace(part=part, deviation=english.DEVIATION)
    if len(found) > 1 and own is not None and getattr(lines[own].part, "kind", None) is p.SectionKind.DEFAULT:
        lines[own] = lines[own]._replace(part=p.Section(lines[own].at, p.SectionKind.ELSE))
