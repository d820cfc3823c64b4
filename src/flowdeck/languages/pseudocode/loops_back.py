"""Makes loops of the steps that send the reader back: `Go to step 2`, and `Repeat steps 2 to 4 until…`."""

import re
from collections.abc import Iterator
from itertools import takewhile

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import Ambiguity, Place
from flowdeck.algorithm.node import replace
from flowdeck.algorithm.walk import jumps, rewrite
from flowdeck.languages.pseudocode import english
from flowdeck.languages.pseudocode.findings import UNSURE, Findings
from flowdeck.languages.pseudocode.frames.conditions import worded_test
from flowdeck.languages.pseudocode.nesting import reworded
from flowdeck.languages.pseudocode.references import GOES_TO, STEPS, THE_SAME_AGAIN, References, said
from flowdeck.languages.pseudocode.scanner import ScannedLine
from flowdeck.languages.pseudocode.spellings import SETS_OUT

REPEATS = re.compile(
    rf"(?:{THE_SAME_AGAIN.pattern},? (?:{STEPS},? )?|(?=until ))"
    r"(?P<word>until|till|while|as long as|(?=for |(?:\w+ ){1,6}times)|(?<=loop )(?:only )?if)\b ?(?P<test>.+?)[.!:]?",
    re.IGNORECASE,
)
ITS_STEPS = re.compile(rf"(?:(?:repeat|do|perform|execute) )?{STEPS}\W*", re.IGNORECASE)
ENTERS_AGAIN = re.compile(
    r"(?:loop|looping|repeat) (?:the )?(?:input|enter|entry|prompt)\b(?P<first>)[\w ]*? "
    r"(?P<word>if|when|while|until) (?P<test>.+?)\.?",
    re.IGNORECASE,
)
WINDS_UP = ("print", "display", "output", "show", "return", "stop", "finally", "close")


def _last_steps(step: t.Statement) -> Iterator[t.Statement]:
    """Those that end a branch within it, with no loop between."""
    if isinstance(step, t.If):
        for branch in (*(arm.body for arm in step.arms), step.otherwise):
            for inner in branch:
                yield from _last_steps(inner)
            yield from branch[-1:]


def _position_of(line: int, block: t.Block) -> int | None:
    return next((position for position, step in enumerate(block) if step.at.line == line), None)


def _is_until(found: re.Match[str]) -> bool:
    return found["word"].lower() in ("until", "till") or _is_a_count(found)


def _is_a_count(found: re.Match[str]) -> bool:
    return not found["word"] and found["test"].lower().endswith(" times")


def _question(found: re.Match[str]) -> str:
    return f"done {found['test']}" if _is_a_count(found) else found["test"]


def _has_jumps(block: t.Block) -> bool:
    return jumps(block, "Exit") or jumps(block, "Continue")


def _words(step: t.Statement) -> list[str]:
    return re.findall(r"\w+", step.at.excerpt.words.lower()) if step.at.excerpt else []


def _starts_with(step: t.Statement, verbs: tuple[str, ...]) -> bool:
    return any(word in verbs for word in _words(step)[:1])


def _with_test(before: t.Block, step: t.Statement) -> t.Block:
    """`Main loop` says nothing of when it ends, so a `Repeat until…` below it is its own."""
    found, loop = said(REPEATS, step), before[-1] if before else None
    if not found or found["first"] or not isinstance(loop, t.While) or _words(loop)[-1:] != ["loop"]:
        return ()
    return (*before[:-1], _do_loop(loop.at, loop.body, found, step.at))


def _do_loop(at: Place, body: t.Block, found: re.Match[str], foot: Place) -> t.DoLoop:
    question = _question(found)
    return t.DoLoop(at, body, worded_test(question, foot), _is_until(found), reworded(foot, question))


class Looper:
    def __init__(self, scanned: list[ScannedLine], references: References, findings: Findings) -> None:
        self.references = references
        self.findings = findings
        self.blank = {line.number for line in scanned if not (line.tokens or line.comment)}

    def looped(self, block: t.Block) -> t.Block:
        done: t.Block = ()
        for position in reversed(range(len(block))):
            block = self.with_head(block, position) or block
        for position, step in enumerate(block):
            after = block[position + 1 : position + 2]
            is_last = all(own.at.line - 1 in self.blank or _starts_with(own, WINDS_UP) for own in after)
            done = _with_test(done, step) or self.with_foot(done, step, is_last) or (*done, step)
        ways_back = [(position, way) for position, step in enumerate(done) for way in (*_last_steps(step), step)]
        starts: dict[int, list[t.Statement]] = {}
        for position, way in ways_back:
            if (start := _position_of(self.references.goal(way), done[: position + 1])) is not None:
                starts.setdefault(start, []).append(way)
        for start in sorted(starts, reverse=True):
            done = self.with_ways_back(done, start, starts[start])
        return done

    def with_head(self, block: t.Block, position: int) -> t.Block:
        """Where the steps to be repeated come next."""
        step, after = block[position], block[position + 1 :]
        head = step.arms[0] if isinstance(step, t.If) and not (step.arms[1:] or step.otherwise) else step
        if isinstance(head, (t.Arm, t.While, t.For, t.ForEach)) and len(head.body) == 1:
            found = said(ITS_STEPS, head.body[0])  # as in `While it is wet, repeat steps 3 and 4`
            may_jump = found and isinstance(head, t.Arm) and said(GOES_TO, head.body[0])
            if found and (found["last"] or not may_jump) and (body := self.named_steps(found, step, after)):
                filled = replace(head, body=self.looped(body))
                whole = filled if head is step else replace(step, arms=(filled,))
                return (*block[:position], whole, *after[len(body) :])
            if found and not (may_jump and self.references.goal(head.body[0])):
                message = "the steps that this names are not drawn inside it; put them under it, indented"
                self.findings.warn(message, step.at, "its steps are not inside")
        found = said(REPEATS, step)
        if not found or not found["first"] or not (body := self.named_steps(found, step, after)):
            return ()
        test, words = worded_test(_question(found), step.at), _question(found)
        if _is_until(found):
            words = f"NOT ({words})"
            test = t.EnglishTest(words) if isinstance(test, t.EnglishTest) else t.Unary("NOT", test)
        return (*block[:position], t.While(reworded(step.at, words), test, self.looped(body)), *after[len(body) :])

    def named_steps(self, found: re.Match[str], head: t.Statement, after: t.Block) -> t.Block:
        """Nothing, unless they come next."""
        last = self.references.line_named(found["last"] or found["first"], head.at.line)
        beyond = [line for line in self.references.numbered_lines if line > last][:1]
        body = tuple(own for own in after if not beyond or own.at.line < beyond[0])
        first = self.references.first_step(found["first"], head.at.line)
        is_next = body and last > head.at.line and first in (head.at.line, body[0].at.line)
        return body if is_next and not _has_jumps(body) else ()

    def with_foot(self, before: t.Block, step: t.Statement, is_last: bool) -> t.Block:
        found = said(REPEATS, step) or said(ENTERS_AGAIN, step)
        if not found or not before:
            return ()
        if found["first"]:
            start = _position_of(self.references.first_step(found["first"], step.at.line), before)
            start = start if self.references.reaches(found, step.at.line) else None
        elif found.re is ENTERS_AGAIN:
            start = len(before) - 1 if english.asks(" ".join(_words(before[-1]))) else None
        elif english.VALIDATES.search(found["test"]) and english.asks(" ".join(_words(before[-1]))):
            start = len(before) - len(list(takewhile(lambda own: english.asks(" ".join(_words(own))), before[::-1])))
        else:  # with steps straight after it, it could head those
            gaps = [at for at, own in enumerate(before) if own.at.line - 1 in self.blank]
            steps = range(max(gaps, default=0), len(before))
            start = next((at for at in steps if not _starts_with(before[at], SETS_OUT)), None) if is_last else None
        if start is None or not before[start:] or _has_jumps(before[start:]):
            return ()
        first = before[start].at
        if not found["first"] and len(before) > 1:
            message = f"this is drawn as repeating from line {first.line}, but the loop could start elsewhere"
            hint = "Put `Repeat` above the first step, and start this line with its `Until` or `While`."
            self.findings.ambiguous(message, step.at, hint, "where this loop starts")
        return (*before[:start], _do_loop(Place(first.file, first.line), before[start:], found, step.at))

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
        if is_a_way(last) and (found := said(GOES_TO, last)) and found["repeat"]:
            message = "these steps could be repeated once, or again and again"
            self.findings.problems.append(Ambiguity(message, last.at, "Add `until`, and when to stop."))
            self.findings.marks[at.line] = f"{UNSURE} may be repeated only once"
        loop = t.While(at, t.Literal(True), body if is_a_way(last) else (*body, t.Jump(at, "Exit")))
        loop = rewrite(loop, lambda own: t.Jump(own.at, "Continue") if is_a_way(own) and own.at in reached else own)
        return (*block[:start], loop, *block[ends[-1] + 1 :])
