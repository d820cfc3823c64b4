"""Puts the end of a block that nothing marks where it most likely is, so that a chart can be drawn."""

import re
from itertools import takewhile
from typing import NamedTuple

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import Ambiguity, Place
from flowdeck.languages.pseudocode import english
from flowdeck.languages.pseudocode import parts as p
from flowdeck.languages.pseudocode import spellings as s
from flowdeck.languages.pseudocode.findings import UNSURE, Findings
from flowdeck.languages.pseudocode.matching.guesses import Remark
from flowdeck.languages.pseudocode.matching.textbook import opens
from flowdeck.languages.pseudocode.references import GOES_TO
from flowdeck.languages.pseudocode.spellings import BlockKind

MOST_ASSUMED = 200
AFTERWARDS = re.compile(r"(after|once|when|outside( of)?|at the end of) (the |all |both )?(\w+ )?loop", re.IGNORECASE)
LASTLY = re.compile(r"(after that|afterwards|finally|lastly|at the end)\b", re.IGNORECASE)
COMMON_WORDS = frozenset("the a an is are not of to than and or for each in".split())


class Step(NamedTuple):
    lines: list[p.Line]  # several, for a block
    stop: int  # the position of the line after it


def with_ends_assumed(
    matched: list[p.Line], unended: list[Remark], findings: Findings
) -> tuple[list[p.Line], list[Remark]]:
    """Each such block comes reaching as far as it could. Also gives those that could end nowhere else."""
    lines, clear, unsure = list(matched), [], []
    for remark in unended[:MOST_ASSUMED]:
        head = next(
            position for position, line in enumerate(lines) if line.at.line == remark.at.line and opens(line.part)
        )
        starts, end = _last_part(lines, head)
        kind = opens(lines[head].part)
        is_unwritten = end + 1 >= len(lines) or not lines[end].tokens  # its end is, or is the program's
        if end == len(lines) or (kind is BlockKind.DO and not starts):
            findings.unclear(remark.message, remark.at, remark.hint)
        elif kind is BlockKind.DO and (stop := _end_of_endless_loop(lines, head, starts, end)):
            lines.insert(stop, lines.pop(end))
            clear.append(remark)
        elif not starts:
            message = f"{remark.message}, and no step inside it; its step could be missing, or be part of this line"
            findings.ambiguous(message, remark.at, "Put its step on the next line, indented.", "no step is inside")
        elif len(starts) == 1 and kind is not BlockKind.DO and (end == starts[0] + 1 or is_unwritten):
            findings.warn(f"{remark.message}; it is taken to end on line {lines[end - 1].at.line}", remark.at)
            clear.append(remark)
        else:
            assert kind
            stop, furthest = _likely_end(lines, head, starts, end), lines[end - 1].at.line
            last = Place(remark.at.file, lines[stop - 1].at.line)
            if not lines[end].at.excerpt:
                lines.insert(stop, lines.pop(end)._replace(part=p.Closing(last, (kind,))))
            else:  # the program's own End was taken for it
                lines[end : end + 1] = []
                lines.insert(stop, p.Line(p.Closing(last, (kind,)), lines[head].indent))
            first = lines[starts[0]].at.line
            taken = f"line {first}" if first == last.line else f"lines {first} to {last.line}"
            other = f"go on to line {furthest}" if furthest > last.line else "end sooner"
            is_do = kind is BlockKind.DO
            other, hint = (
                ("lack its test", remark.hint) if is_do else (other, f"Indent its lines, or a{remark.hint[1:]}")
            )
            message = f"{remark.message}; it is drawn with {taken} inside it, but it could {other}"
            unsure.append(Ambiguity(message, remark.at, hint))
            step = next(line for line in reversed(lines[:stop]) if not isinstance(line.part, (p.Closing, p.Jumping)))
            findings.marks[step.at.line] = f"{UNSURE} {kind.value} may end here"
            findings.blocks_are_clear = False
    for remark in unended[MOST_ASSUMED : MOST_ASSUMED + 1]:
        findings.unclear(remark.message, remark.at, remark.hint)
    findings.problems += unsure
    return lines, clear


def _last_part(lines: list[p.Line], head: int) -> tuple[list[int], int]:
    """Where each statement of the block's last section starts, and where the block ends."""
    starts: list[int] = []
    depth = 0
    for position in range(head + 1, len(lines)):
        part = lines[position].part
        if isinstance(part, (p.Closing, p.Testing)):
            if depth == 0:
                return starts, position
            depth -= 1
        elif depth == 0:
            starts = [] if isinstance(part, p.Section) else [*starts, position]
        depth += bool(opens(part)) and not isinstance(part, p.Testing)
    return [], len(lines)


def _end_of_endless_loop(lines: list[p.Line], head: int, starts: list[int], end: int) -> int:
    """A Repeat needs no test if its steps are indented, and one of them leaves it. Otherwise this gives 0."""
    stop = _likely_end(lines, head, starts, end) if lines[starts[0]].indent > lines[head].indent else head
    return stop if any(getattr(line.part, "keyword", "") == "Exit" for line in lines[head:stop]) else 0


def _likely_end(lines: list[p.Line], head: int, starts: list[int], end: int) -> int:
    """The position of the first line that is not inside."""
    if lines[starts[0]].indent > lines[head].indent:
        return next((start for start in starts if lines[start].indent <= lines[head].indent), end)
    steps = [Step(lines[start:stop], stop) for start, stop in zip(starts, [*starts[1:], end], strict=True)]
    if told := [at for at in starts[1:] if AFTERWARDS.match(lines[at].words) or LASTLY.match(lines[at].words)]:
        return told[0]
    spacing = lines[starts[0]].at.line - lines[starts[0] - 1].at.line  # all its lines may be double-spaced
    gaps = [stop for stop in starts[1:] if lines[stop].at.line > lines[stop - 1].at.line + max(1, spacing)]
    if opens(lines[head].part) in (BlockKind.IF, BlockKind.SELECT):
        return _end_of_branch(lines[head : starts[0]], steps, gaps)
    return _end_of_loop(lines[max(0, head - 3) : head], lines[head], steps, gaps)


def _end_of_branch(above: list[p.Line], steps: list[Step], gaps: list[int]) -> int:
    """`above` are its If and the branches before it."""
    plain = list(takewhile(lambda step: len(step.lines) == 1 and step.stop <= min(gaps, default=step.stop), steps))
    if jumps := [step.stop for step in plain if _jumps(step.lines[0]) and step is not steps[-1]]:
        return jumps[0]  # or nothing would lead to the steps after it
    if gaps:
        return gaps[0]
    following = steps[len(plain)].lines[0] if 0 < len(plain) < len(steps) else None
    if following and len(above) == 1 and following.block is BlockKind.IF and _subject(following) == _subject(above[0]):
        return plain[-1].stop  # at the next case of the same thing
    verbs = {line.tokens[0].key for line in above[1:-1] if line.tokens}
    alike = takewhile(lambda step: step.lines[0].tokens and step.lines[0].tokens[0].key in verbs, steps[1:])
    return steps[min(len(list(alike)), max(0, len(above) - 3))].stop


def _end_of_loop(above: list[p.Line], head: p.Line, steps: list[Step], gaps: list[int]) -> int:
    """It has every step that leaves it, and the first that could change what it tests."""
    tested, is_a_while = _words(head) - COMMON_WORDS, opens(head.part) is BlockKind.WHILE
    using = [stop for own, stop in steps if any(_words(line) & tested and not _shows(line) for line in own)]
    leaving = [stop for own, stop in steps if opens(own[0].part) not in s.LOOPS and any(map(_leaves_a_loop, own))]
    changing = [stop for own, stop in steps if is_a_while and any(_changes(line, tested) for line in own)]
    least = max(leaving + changing[:1], default=0)
    if later := [gap for gap in gaps if gap >= least]:
        return later[0]
    asked = {line.words.lower() for line in above}
    again = [stop for own, stop in steps if is_a_while and own[0].words.lower() in asked and not _shows(own[0])]
    working = [stop for own, stop in steps if not _shows(own[0]) and own[0].words.lower() != "stop"]
    return max(least, (again or using or working or [steps[0].stop])[-1])


def _leaves_a_loop(line: p.Line) -> bool:
    return isinstance(line.part, p.Jumping) or bool(english.LEAVES_A_LOOP.fullmatch(line.words))


def _jumps(line: p.Line) -> bool:
    is_a_way_out = isinstance(line.part, p.SimpleSteps) and isinstance(line.part.statements[0], t.Leave)
    return is_a_way_out or _leaves_a_loop(line) or bool(GOES_TO.fullmatch(line.words))


def _changes(line: p.Line, names: set[str]) -> bool:
    if not isinstance(line.part, p.SimpleSteps) or _shows(line):
        return False
    return not names.isdisjoint(re.findall(r"\w+", re.split("[=←]", line.words.lower())[0]))


def _subject(line: p.Line) -> list[str]:
    return [word for word in re.findall(r"\w+", line.words.lower()) if word not in COMMON_WORDS][:1]


def _words(line: p.Line) -> set[str]:
    return set(re.findall(r"[^\W\d]\w*", line.words.lower()))


def _shows(line: p.Line) -> bool:
    return bool(line.tokens) and line.tokens[0].key in (*s.DISPLAY_WORDS, "return")
