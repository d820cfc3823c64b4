"""Makes loops of the steps that send the reader back: `Go to step 2`, and `Repeat until…` under its steps.

Any other jump stays a step in English, and is marked as having no arrow.
"""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from typing import Any

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import Ambiguity, Place
from flowdeck.algorithm.node import replace
from flowdeck.algorithm.walk import jumps, rewrite
from flowdeck.languages.pseudocode import parts as p
from flowdeck.languages.pseudocode.cursor import Cursor, Surroundings
from flowdeck.languages.pseudocode.findings import UNSURE, Findings
from flowdeck.languages.pseudocode.frames.conditions import whole_test
from flowdeck.languages.pseudocode.nesting import reworded
from flowdeck.languages.pseudocode.scanner import ScannedLine, scan_label

NUMBER = r"\d+(?:\.\d+)*"
STEPS = rf"(?:from )?(?:the )?steps? ?(?P<first>{NUMBER})(?: ?(?:to|through|and|-) ?(?:step )?(?P<last>{NUMBER}))?"
GOES_BACK = re.compile(
    r"(?:then )?(?:(?:go|jump|loop|return)(?: back)? ?to|back to|start again (?:at|from)|(?P<repeat>repeat))"
    rf" {STEPS}\W*",
    re.IGNORECASE,
)
REPEATS = re.compile(
    rf"repeat (?:{STEPS},? |(?:this|these|the above|the)(?: steps?| process)? )?"
    r"(?P<word>until|while) (?P<test>.+?)[.!]?",
    re.IGNORECASE,
)
MOST_LOOPS = 30  # so that they can't nest too deeply


def with_loops_back(
    program: t.Program, scanned: list[ScannedLine], lines: list[p.Line], findings: Findings
) -> t.Program:
    steps = [own for line in lines if isinstance(line.part, p.SimpleSteps) for own in line.part.statements]
    if not 0 < sum(bool(_said(GOES_BACK, step) or _said(REPEATS, step)) for step in steps) <= MOST_LOOPS:
        return program
    return rewrite(program, _Looper(scanned, lines, findings).changed)


def _said(pattern: re.Pattern[str], step: t.Statement) -> re.Match[str] | None:
    return pattern.fullmatch(step.text) if isinstance(step, t.EnglishStep) else None


def _last_steps(step: t.Statement) -> Iterator[t.Statement]:
    """Those that end a branch within it, with no loop between."""
    if isinstance(step, t.If):
        for branch in (*(arm.body for arm in step.arms), step.otherwise):
            for inner in branch:
                yield from _last_steps(inner)
            yield from branch[-1:]


def _has_jumps(block: t.Block) -> bool:
    return jumps(block, "Exit") or jumps(block, "Continue")


class _Looper:
    def __init__(self, scanned: list[ScannedLine], lines: list[p.Line], findings: Findings) -> None:
        self.findings = findings
        self.blank = {line.number for line in scanned if not (line.tokens or line.comment)}
        self.starts = [line.at.line for line in lines if line.tokens and not isinstance(line.part, p.Starting)]
        numbered = [(found[0], line.number) for line in scanned if (found := re.search(NUMBER, line.marker))]
        times = Counter(number for number, _ in numbered)
        self.numbered = {number: line for number, line in numbered if times[number] == 1}

    def changed(self, node: Any) -> Any:
        blocks = [name for name in ("top", "body", "otherwise") if getattr(node, name, ())]
        return replace(node, **{name: self.looped(getattr(node, name)) for name in blocks}) if blocks else node

    def looped(self, block: t.Block) -> t.Block:
        done: t.Block = ()
        for position, step in enumerate(block):
            is_last = position + 1 == len(block) or block[position + 1].at.line - 1 in self.blank
            done = self.with_foot(done, step, is_last) or (*done, step)
        ways_back = [(position, way) for position, step in enumerate(done) for way in _last_steps(step)]
        ways_back += [(len(done) - 1, done[-1])]
        starts: dict[int, list[t.Statement]] = {}
        for position, way in ways_back:
            if (found := _said(GOES_BACK, way)) and (start := self.start(found, done, position)) is not None:
                starts.setdefault(start, []).append(way)
        for start in sorted(starts, reverse=True):
            done = self.with_ways_back(done, start, starts[start])
        return done

    def position_of(self, number: str, block: t.Block) -> int | None:
        """Of the statement that has the number, or that follows it."""
        after = bisect_left(self.starts, self.numbered[number]) if number in self.numbered else len(self.starts)
        return next((at for at, step in enumerate(block) if [step.at.line] == self.starts[after : after + 1]), None)

    def start(self, found: re.Match[str], block: t.Block, end: int) -> int | None:
        """The first step named, if those named reach as far as the one at `end`."""
        start = self.position_of(found["first"], block)
        if start is None or start > end:
            return None
        if found["repeat" if found.re is GOES_BACK else "word"] and (found["last"] or "from" not in found[0].lower()):
            last = self.numbered.get(found["last"] or found["first"], 0)
            later = [line for line in self.numbered.values() if last < line < block[end].at.line]
            return None if not last or later or last > block[end].at.line else start
        return None if found["last"] else start

    def with_foot(self, before: t.Block, step: t.Statement, is_last: bool) -> t.Block:
        found = _said(REPEATS, step)
        if not found or not before:
            return ()
        if found["first"]:
            start = self.start(found, (*before, step), len(before))
        else:  # with steps straight after it, it could head those
            gaps = [at for at, own in enumerate(before) if own.at.line - 1 in self.blank]
            start = max(gaps, default=0) if is_last else None
        test = Cursor(scan_label(found["test"]), step.at, Surroundings()).attempt(whole_test)
        if start is None or test is None or not before[start:] or _has_jumps(before[start:]):
            return ()
        first = before[start].at
        if not found["first"] and len(before) > 1:
            message = f"this is drawn as repeating from line {first.line}, but the loop could start elsewhere"
            hint = "Put `Repeat` above the first step, and start this line with its `Until` or `While`."
            self.findings.ambiguous(message, step.at, hint, "where this loop starts")
        is_until, foot = found["word"].lower() == "until", reworded(step.at, found["test"])
        return (*before[:start], t.DoLoop(Place(first.file, first.line), before[start:], test, is_until, foot))

    def with_ways_back(self, block: t.Block, start: int, ways: list[t.Statement]) -> t.Block:
        def is_a_way(node: t.Node) -> bool:
            return isinstance(node, t.EnglishStep) and any(node.at == way.at for way in ways)

        ends = [at for at, step in enumerate(block) if any(map(is_a_way, (step, *_last_steps(step))))]
        body = block[start : ends[-1] + 1] if ends else ()
        if not body or _has_jumps(body) or is_a_way(body[0]):
            return block
        reached = [way.at for step in body for way in (step, *_last_steps(step)) if is_a_way(way)]
        at, last = Place(body[0].at.file, body[0].at.line), body[-1]
        match last:
            case t.If(_, [t.Arm(foot, test, [way])], []) if reached == [way.at] and body[1:]:
                return (*block[:start], t.DoLoop(at, body[:-1], test, False, foot), *block[ends[-1] + 1 :])
        if is_a_way(last) and (found := _said(GOES_BACK, last)) and found["repeat"]:
            message = "these steps could be repeated once, or again and again"
            self.findings.problems.append(Ambiguity(message, last.at, "Add `until`, and when to stop."))
            self.findings.marks[at.line] = f"{UNSURE} may be repeated only once"
        loop = t.While(at, t.Literal(True), body if is_a_way(last) else (*body, t.Jump(at, "Exit")))
        loop = rewrite(loop, lambda own: t.Jump(own.at, "Continue") if is_a_way(own) and own.at in reached else own)
        return (*block[:start], loop, *block[ends[-1] + 1 :])
