"""Puts the end of a block that nothing marks where it most likely is, so that a chart can be drawn."""

import re
from itertools import takewhile

from flowdeck.algorithm.errors import Ambiguity, Place
from flowdeck.languages.pseudocode import parts as p
from flowdeck.languages.pseudocode import spellings as s
from flowdeck.languages.pseudocode.findings import UNSURE, Findings
from flowdeck.languages.pseudocode.matching.guesses import Remark
from flowdeck.languages.pseudocode.matching.textbook import opens
from flowdeck.languages.pseudocode.spellings import BlockKind

MOST_ASSUMED = 200
AFTERWARDS = re.compile(r"(after|once|when|outside( of)?|at the end of) (the |all |both )?(\w+ )?loop", re.IGNORECASE)
COMMON_WORDS = frozenset("the a an is are not of to than and or for each in".split())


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
    stops = [*starts[1:], end]
    if lines[starts[0]].indent > lines[head].indent:
        return next((start for start in starts if lines[start].indent <= lines[head].indent), end)
    spacing = lines[starts[0]].at.line - lines[starts[0] - 1].at.line  # all its lines may be double-spaced
    gaps = [stop for stop in starts[1:] if lines[stop].at.line > lines[stop - 1].at.line + max(1, spacing)]
    if found := [stop for stop in starts[1:] if AFTERWARDS.match(lines[stop].words)] or gaps:
        return found[0]
    if opens(lines[head].part) in (BlockKind.IF, BlockKind.SELECT):
        verbs = {line.tokens[0].key for line in lines[head + 1 : starts[0] - 1] if line.tokens}  # of its other branches
        is_alike = [bool(lines[own].tokens) and lines[own].tokens[0].key in verbs for own in starts[1:]]
        is_shorter = [count + 1 < starts[0] - head - 2 for count in range(len(is_alike))]
        return stops[len(list(takewhile(all, zip(is_alike, is_shorter, strict=True))))]
    tested = _words(lines[head]) - COMMON_WORDS
    steps = [(lines[start:stop], stop) for start, stop in zip(starts, stops, strict=True)]
    moving_on = [stop for own, stop in steps if any(_words(line) & tested and not _shows(line) for line in own)]
    above = {line.words.lower() for line in lines[max(0, head - 3) : head]}
    again = [stop for own, stop in steps if own[0].words.lower() in above and not _shows(own[0])]
    if again and opens(lines[head].part) is BlockKind.WHILE:  # the entry that it tests is asked for afresh
        return again[-1]
    working = [stop for own, stop in steps if not _shows(own[0]) and own[0].words.lower() != "stop"]
    return (moving_on or working or stops[:1])[-1]


def _words(line: p.Line) -> set[str]:
    return set(re.findall(r"[^\W\d]\w*", line.words.lower()))


def _shows(line: p.Line) -> bool:
    return bool(line.tokens) and line.tokens[0].key in (*s.DISPLAY_WORDS, "return")
