"""Gives each `Go to step 7` its arrow: as a loop, a branch or a way out if it can be one, or else by a connector."""

from collections.abc import Callable, Iterator
from typing import Any

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import Ambiguity, Place
from flowdeck.algorithm.node import replace
from flowdeck.algorithm.walk import falls_through, rewrite, statements_in, walk
from flowdeck.languages.pseudocode import parts as p
from flowdeck.languages.pseudocode.findings import UNSURE, Findings
from flowdeck.languages.pseudocode.loops_back import ENTERS_AGAIN, ITS_STEPS, REPEATS, Looper
from flowdeck.languages.pseudocode.nesting import reworded
from flowdeck.languages.pseudocode.references import GOES_BACK, GOES_TO, References, said
from flowdeck.languages.pseudocode.scanner import ScannedLine

JUMPS = (GOES_TO, GOES_BACK, REPEATS, ITS_STEPS, ENTERS_AGAIN)
MOST_JUMPS = 30  # so that they can't nest too deeply


def with_arrows(program: t.Program, scanned: list[ScannedLine], lines: list[p.Line], findings: Findings) -> t.Program:
    steps = [own for line in lines if isinstance(line.part, p.SimpleSteps) for own in line.part.statements]
    steps = [step for step in steps if isinstance(step, t.EnglishStep)]
    if not 0 < sum(any(said(own, step) for own in JUMPS) for step in steps) <= MOST_JUMPS:
        return program
    references = References(scanned, lines)
    program = _with_blocks(program, Looper(scanned, references, findings).looped)
    end = None if program.routines else _line_of_end(lines)

    def resolved(block: t.Block) -> t.Block:
        lines_here = {own.at.line for own in statements_in(block) if not isinstance(own, t.Arm)}
        lines_here |= {own.end.line for own in statements_in(block) if isinstance(own, t.DoLoop)}

        def changed(node: Any) -> Any:
            goal = references.goal(node) if type(node) is t.EnglishStep else 0
            if goal == end and goal not in lines_here:
                return t.Leave(reworded(node.at, "Stop"), "Stop")
            return t.GoTo(node.at, node.text, goal=goal) if goal in lines_here else node

        return tuple(rewrite(step, changed) for step in block)

    program = replace(program, top=resolved(program.top))
    program = program.with_routines(lambda routine: replace(routine, body=resolved(routine.body)))
    unresolved = {node.at for node in walk(program) if type(node) is t.EnglishStep}
    for at, goal in references.guesses.items():
        if at not in unresolved:
            message = f"this is drawn as leading to line {goal}, but it could lead elsewhere"
            findings.problems.append(Ambiguity(message, at, "Number the steps, and write it like: Go to step 2"))
            findings.marks.setdefault(goal, f"{UNSURE} line {at.line} may not lead here")
    return _with_landings(_with_blocks(_with_blocks(program, _with_exits), _with_branches))


def _line_of_end(lines: list[p.Line]) -> int | None:
    """Of the End that closes no block, but the program."""
    heads = sum(isinstance(line.part, (p.Opening, p.Repeating)) for line in lines)
    ends = sum(isinstance(line.part, (p.Closing, p.Testing)) for line in lines)
    return lines[-1].at.line if ends > heads and isinstance(lines[-1].part, p.Closing) and lines[-1].tokens else None


def _with_blocks(program: t.Program, change: Callable[[t.Block], t.Block]) -> t.Program:
    def changed(node: Any) -> Any:
        blocks = [name for name in ("top", "body", "otherwise") if getattr(node, name, ())]
        return replace(node, **{name: change(getattr(node, name)) for name in blocks}) if blocks else node

    return rewrite(program, changed)


def _with_exits(block: t.Block) -> t.Block:
    """A jump to the step after its loop leaves that loop."""

    def left(loop: t.Statement, after: t.Statement) -> t.Statement:
        inside = statements_in(loop.body, into_loops=False) if isinstance(loop, t.Loop) else ()
        exits = [own for own in inside if isinstance(own, t.GoTo) and own.goal == after.at.line]
        return rewrite(loop, lambda own: t.Jump(own.at, "Exit") if own in exits else own) if exits else loop

    return (*map(left, block, block[1:]), block[-1])


def _ends(block: t.Block) -> Iterator[t.Statement | None]:
    """The last step of each way through the block, or None for a way with no steps."""
    last = block[-1] if block else None
    if isinstance(last, t.If):
        for branch in (*(arm.body for arm in last.arms), last.otherwise):
            yield from _ends(branch)
    else:
        yield last


def _goes_on(end: t.Statement | None) -> bool:
    return end is None or (not isinstance(end, t.GoTo) and falls_through((end,)))


def _with_ends(block: t.Block, change: Callable[[t.Block], t.Block]) -> t.Block:
    last = block[-1] if block else None
    if not isinstance(last, t.If):
        return change(block)
    arms = tuple(replace(arm, body=_with_ends(arm.body, change)) for arm in last.arms)
    return (*block[:-1], replace(last, arms=arms, otherwise=_with_ends(last.otherwise, change)))


def _with_branches(block: t.Block) -> t.Block:
    """The steps that one way through an If jumps over belong to its other way."""
    done: t.Block = ()
    while block:
        first, block = block[:1], block[1:]
        while block and isinstance(first[0], t.If):
            first = _with_ends(first, lambda way, line=block[0].at.line: _without_jump(way, line))  # type: ignore[misc]
            ends = list(_ends(first))
            goals = {end.goal for end in ends if isinstance(end, t.GoTo)}
            count = next((position for position, step in enumerate(block) if step.at.line in goals), 0)
            if not count or sum(map(_goes_on, ends)) != 1:
                break
            skipped, block = _with_branches(block[:count]), block[count:]
            first = _with_ends(first, lambda way, more=skipped: _carried_on(way, more))  # type: ignore[misc]
        done += first
    return done


def _without_jump(way: t.Block, line: int) -> t.Block:
    is_needless = way and isinstance(way[-1], t.GoTo) and way[-1].goal == line
    return (*way[:-1], t.Pass(way[-1].at.unwritten())) if is_needless else way


def _carried_on(way: t.Block, more: t.Block) -> t.Block:
    return way + more if _goes_on(way[-1] if way else None) else way


def _with_landings(program: t.Program) -> t.Program:
    """Each goes before the outermost statement that starts on its line, or before the test at the foot of a loop."""
    goals = {node.goal for node in walk(program) if isinstance(node, t.GoTo)}
    firsts: dict[int, t.Statement] = {}
    for step in statements_in((*program.top, *(own for routine in program.routines for own in routine.body))):
        if step.at.line in goals and not isinstance(step, t.Arm):
            firsts.setdefault(step.at.line, step)

    def landed(block: t.Block) -> t.Block:
        done: list[t.Statement] = []
        for step in block:
            first = firsts.get(step.at.line)
            if first and (type(first), first.at) == (type(step), step.at) and not (done and done[-1].at == step.at):
                done.append(t.Landing(Place(step.at.file, step.at.line), step.at.line))
            if isinstance(step, t.DoLoop) and step.end.line in goals - firsts.keys():
                step = replace(step, body=(*step.body, t.Landing(Place(step.at.file, step.end.line), step.end.line)))
            done.append(step)
        return tuple(done)

    return _with_blocks(program, landed) if goals else program
