"""Reduces the tree's statements to the four things that a chart is made of: steps, escapes, forks and loops."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import FlowdeckError, Place
from flowdeck.algorithm.node import Node, replace
from flowdeck.algorithm.operations import BY_LOWER_CASE, has_effect
from flowdeck.algorithm.types import ANY
from flowdeck.algorithm.walk import MAX_FINALLY_STEPS, MAX_STATEMENTS, called_names, is_forever, too_much_finally, walk
from flowdeck.flowchart import phrases
from flowdeck.flowchart.chart import SymbolKind
from flowdeck.flowchart.labels import DECLARATION
from flowdeck.flowchart.phrases import ANYTHING, NEVER_REACHED
from flowdeck.languages.pseudocode.notation import Notation

LEFT, RIGHT = -1, 1
TERMINAL, IO, STEP = SymbolKind.TERMINAL, SymbolKind.IO, SymbolKind.STEP
CALL, DECISION, NOTE = SymbolKind.CALL, SymbolKind.DECISION, SymbolKind.NOTE
LONGEST_DECISION = 200
LONGEST_OTHER_LABEL = 400
MOST_DECLARATIONS_TOGETHER = 6
MAX_SYMBOLS = 5 * MAX_STATEMENTS


class Step(Node):
    kind: SymbolKind
    statements: tuple[str, ...]
    line: int
    falls: bool = True  # whether the flow comes out at the bottom
    places: tuple[Place, ...] = ()  # one for each statement


class Escape(Node):
    """A way out of a loop's body."""

    side: int  # Exit leaves to the right, Continue to the left
    at: Place
    falls: bool = False


class Connector(Node):
    """One of the circles that join a go-to to the step that it names."""

    goal: int  # those with the same one have the same letter
    falls: bool
    at: Place | None = None


class Way(Node):
    """One way through a fork: a symbol, the words on its arrow, and what that leads to."""

    head: Step
    label: tuple[str, ...]
    body: Parts


class Fork(Node):
    branches: tuple[Way, ...]
    rest: Parts
    falls: bool
    at: Place | None  # of the statement


class Loop(Node):
    head: Step | None
    body: Parts
    advance: Step | None
    foot: Step | None
    foot_repeats_on: str
    falls: bool
    at: Place | None = None


Part = Step | Escape | Connector | Fork | Loop
Parts = tuple[Part, ...]
Flow = list[Part]


def falls(flow: Sequence[Part]) -> bool:
    return not flow or flow[-1].falls


def fork(branches: list[Way], rest: Sequence[Part]) -> Fork:
    return Fork(tuple(branches), tuple(rest), falls(rest) or any(falls(branch.body) for branch in branches), None)


def follow(flow: Flow, more: Flow) -> None:
    if more and not falls(flow) and not isinstance(more[0], Connector):
        flow.append(Step(NOTE, (NEVER_REACHED,), 0))
    flow += more


def _together(first: Step, second: Step) -> Step | None:
    """Two rectangles of declarations as one, if that is not too large."""
    statements = first.statements + second.statements
    if len(statements) > MOST_DECLARATIONS_TOGETHER or sum(map(len, statements)) > LONGEST_OTHER_LABEL:
        return None
    return replace(first, statements=statements, places=first.places + second.places)


def _is_a_declaration(step: Step) -> bool:
    """One that may share its rectangle, since its first word shows where it begins."""
    return step.kind == STEP and bool(DECLARATION.match(step.statements[0]))


def is_input_or_output(statement: t.Statement) -> bool:
    if isinstance(statement, t.EnglishStep):
        return statement.is_input_or_output
    return isinstance(statement, t.INPUT_AND_OUTPUT) or "nextEntry" in called_names(statement)


class FlowBuilder:
    def __init__(self, program: t.Program, notation: Notation, marks: Mapping[int, str]) -> None:
        self.marks = dict(marks)  # each goes on the first symbol of its line
        self.notation = notation
        self.charted = {"super", *(routine.name for routine in program.routines)}
        self.program = program
        self.full_texts: list[str] = []
        self.open: list[t.Statement] = []  # the loops, Trys and Withs round the current statement
        self.exited: set[int] = set()
        self.result_type = ANY
        self.steps = 0
        self.open_cleanups = self.cleanup_steps = 0

    @cached_property
    def names(self) -> set[str]:
        return {node.name for node in walk(self.program) if isinstance(node, (t.Variable, t.Name))}

    def routine(self, heading: str, line: int, body: t.Block, ending: Step) -> Flow:
        flow: Flow = [self.step(TERMINAL, heading, Place("", line)), *self.block(body)]
        return [*flow, ending] if falls(flow) else flow

    # Symbols

    def step(self, kind: SymbolKind, text: str, at: Place, falls: bool = True) -> Step:
        self.steps += 1
        if self.steps > MAX_SYMBOLS:
            raise FlowdeckError(f"the charts would be too large (over {MAX_SYMBOLS:,} symbols)", at)
        self.cleanup_steps += bool(self.open_cleanups)
        if self.cleanup_steps > MAX_FINALLY_STEPS:
            raise too_much_finally(at)
        if len(text) > (LONGEST_DECISION if kind == DECISION else LONGEST_OTHER_LABEL):
            self.full_texts.append(text)
            text = phrases.shortened(text, len(self.full_texts))
        return Step(kind, (self.marked(text, at.line) if at.excerpt else text,), at.line, falls, (at,))

    def marked(self, text: str, line: int) -> str:
        return f"{text} [{self.marks.pop(line)}]" if line in self.marks else text

    def action(self, text: str, at: Place, *nodes: t.Node) -> Step:
        """A rectangle, with doubled sides if the nodes call something that has a chart of its own."""
        return self.step(STEP if self.charted.isdisjoint(called_names(*nodes)) else CALL, text, at)

    def decision(self, words: str, at: Place) -> Step:
        return self.step(DECISION, f"{words}?", at)

    def spare_name(self, name: str) -> t.Name:
        while name in self.names:
            name += "_"
        return t.Name(name)

    # Statements

    def block(self, block: t.Block) -> Flow:
        flow: Flow = []
        declarations: Step | None = None  # the last symbol, if it has only those
        for statement in self.notation.shown(block):
            made = self.statement(statement)
            if isinstance(made[-1], (Fork, Loop)) and not made[-1].at:
                made[-1] = replace(made[-1], at=statement.at)
            first = made[0]
            if not (isinstance(statement, t.Declare) and isinstance(first, Step) and _is_a_declaration(first)):
                declarations = None
            elif declarations and (both := _together(declarations, first)):
                flow[-1] = declarations = both
                continue
            else:
                declarations = first
            follow(flow, made)
        return flow

    def inside(self, statement: t.Statement, block: t.Block) -> Flow:
        self.open.append(statement)
        flow = self.block(block)
        self.open.pop()
        return flow

    def statement(self, node: t.Statement) -> Flow:
        match node:
            case t.Leave():
                return self.leave(node)
            case t.Jump():
                return self.jump(node)
            case t.GoTo():
                return [self.simple(node), Connector(node.goal, falls=False)]
            case t.Landing():
                return [Connector(node.goal, falls=True)]
            case t.If():
                return self.choice(node)
            case t.Select():
                return self.selection(node)
            case t.While() | t.DoLoop():
                return [self.tested_loop(node)]
            case t.For():
                return self.counted_loop(node)
            case t.ForEach():
                return self.each(node)
            case t.With():
                return self.with_resource(node)
            case t.Try():
                return self.with_cleanup(node) if node.cleanup else self.attempt(node)
        return [self.simple(node)]

    def simple(self, node: t.Statement) -> Step:
        words = self.notation.step(node)
        if isinstance(node, t.EnglishStep) and (found := phrases.GO_TO.read(words) or phrases.LANDING.read(words)):
            return Step(SymbolKind.CONNECTOR, (found["name"],), 0, falls=bool(phrases.LANDING.read(words)))
        if is_input_or_output(node):
            return self.step(IO, words, node.at)
        call = node.call if isinstance(node, t.Perform) else None
        if isinstance(call, t.Call) and call.name.lower() not in BY_LOWER_CASE:
            return self.step(CALL, words, node.at)  # even of a module that has yet to be written
        return self.action(words, node.at, node)

    # Decisions

    def choice(self, node: t.If) -> Flow:
        ways = [self.way(self.notation.test(arm.test, arm.at), arm) for arm in node.arms]
        return [fork(ways, self.block(node.otherwise))]

    def selection(self, node: t.Select) -> Flow:
        """A ladder of tests. Each names the subject, so one that must be worked out just once is kept first."""
        flow: Flow = []
        subject = self.notation.subject(node)
        asked = (node.subject, *(arm.test for arm in node.arms))
        calls_own = not self.charted.isdisjoint(called_names(*asked))  # which may have an operation's name
        if calls_own or has_effect(*asked):
            subject = self.spare_name("selected").name
            keep = self.notation.keeping(subject, ANY, node.subject, node.at)
            flow.append(self.action(keep, node.at, node.subject))
        ways = [self.way(self.notation.case(subject, arm), arm) for arm in node.arms]
        return [*flow, fork(ways, self.block(node.otherwise))]

    def way(self, test: str, arm: t.Arm) -> Way:
        return Way(self.decision(test, arm.at), ("Yes",), tuple(self.block(arm.body)))

    # Loops

    def tested_loop(self, node: t.While | t.DoLoop) -> Loop:
        if isinstance(node, t.While):
            head = None if is_forever(node) else self.decision(self.notation.test(node.test, node.at), node.at)
            return self.loop(node, head, self.inside(node, node.body))
        body = self.inside(node, node.body)
        foot = self.decision(self.notation.test(node.test, node.end), node.end)
        return Loop(None, tuple(body), None, foot, "No" if node.until else "Yes", True)

    def counted_loop(self, node: t.For) -> Flow:
        start, test, advance = self.notation.counting(node)
        loop = self.loop(node, self.decision(test, node.at), self.inside(node, node.body))
        first = self.action(start, node.at, node.first)
        return [first, replace(loop, advance=self.action(advance, node.at, node.step))]

    def each(self, node: t.ForEach) -> Flow:
        target, items = self.notation.each(node)
        is_named = isinstance(node.items, (t.Name, t.Field))
        take = phrases.NEXT_ITEM_IN if is_named else phrases.NEXT_ITEM
        more = phrases.MORE_ITEMS_IN if is_named else phrases.MORE_ITEMS
        begin = self.action(phrases.BEGIN_EACH.write(first=target, items=items), node.at, node.items)
        taking = self.step(STEP, take.write(target=target, items=items), node.at)
        head = self.decision(more.write(items=items), node.at)
        return [begin, self.loop(node, head, [taking, *self.inside(node, node.body)])]

    def loop(self, node: t.Statement, head: Step | None, body: Flow) -> Loop:
        has_exit = id(node) in self.exited
        self.exited.discard(id(node))
        return Loop(head, tuple(body), None, None, "", head is not None or has_exit)

    # Ways out

    def jump(self, node: t.Jump) -> Flow:
        depth = max(position for position, outer in enumerate(self.open) if isinstance(outer, t.Loop))
        flow = self.unwind(depth + 1)
        if not falls(flow):
            return flow
        if node.keyword == "Exit":
            self.exited.add(id(self.open[depth]))
        return [*flow, Escape(RIGHT if node.keyword == "Exit" else LEFT, node.at)]

    def leave(self, node: t.Leave) -> Flow:
        """A Return works out its value first, and then passes through each Finally."""
        cleanups = [depth for depth, outer in enumerate(self.open) if isinstance(outer, t.Try) and outer.cleanup]
        flow: Flow = []
        if node.keyword == "Return" and cleanups:
            if node.value and not isinstance(node.value, t.Literal):
                kept = self.spare_name(f"result{len(cleanups)}" if len(cleanups) > 1 else "result")
                keep = self.notation.keeping(kept.name, self.result_type, node.value, node.at)
                flow.append(self.action(keep, node.at, node))
                node = t.Leave(Place(node.at.file, node.at.line), "Return", kept)
            flow += self.unwind(cleanups[0])
        if falls(flow):
            flow.append(self.step(TERMINAL, self.notation.step(node), node.at, falls=False))
        return flow

    def unwind(self, depth: int) -> Flow:
        """What a jump passes on its way out: the end of each Try or With, and each Finally's steps."""
        flow: Flow = []
        everything = self.open
        for position in reversed(range(depth, len(everything))):
            outer = everything[position]
            self.open = everything[:position]
            if isinstance(outer, t.Try) and falls(flow):
                flow += [self.step(STEP, phrases.END_TRY.write(), outer.at), *self.cleanup(outer)]
            elif isinstance(outer, t.With) and falls(flow):
                flow.append(self.step(STEP, phrases.END_WITH.write(), outer.at))
        self.open = everything
        return flow

    # Errors

    def with_resource(self, node: t.With) -> Flow:
        words = phrases.WITH.write(resource=self.notation.expression(node.resource))
        flow = [self.step(STEP, words, node.at), *self.inside(node, node.body)]
        return [*flow, self.step(STEP, phrases.END_WITH.write(), node.at)] if falls(flow) else flow

    def guarded(self, node: t.Try, kinds: list[str], handler: Flow, body: Flow) -> Flow:
        """A Try symbol, whose dashed exit is taken on an error anywhere before End Try."""
        if falls(body):
            body.append(self.step(STEP, phrases.END_TRY.write(), node.at))
            body += self.cleanup(node) if node.cleanup else self.block(node.success)
        elif not node.cleanup:
            follow(body, self.block(node.success))
        label = (ANYTHING,) if ANYTHING in kinds else (*(f"{kind}," for kind in kinds[:-1]), kinds[-1])
        return [fork([Way(self.step(STEP, phrases.TRY.write(), node.at), label, tuple(handler))], body)]

    def attempt(self, node: t.Try) -> Flow:
        if not node.catches:
            return self.block(node.body + node.success) or [self.simple(t.Pass(Place(node.at.file, node.at.line)))]
        body = self.inside(node, node.body)
        ways, kinds = [], []
        for catch in node.catches:
            names = [self.notation.expression(kind) for kind in catch.kinds] or [ANYTHING]
            kinds += names
            ways.append(self.handler(catch, names))
        last = ways.pop().body  # it needs no test, as the dashed arrow has let only these kinds through
        return self.guarded(node, kinds, [fork(ways, last)] if ways else list(last), body)

    def handler(self, catch: t.Catch, kinds: list[str]) -> Way:
        target = catch.target
        naming = [self.step(STEP, phrases.SET_TO_ERROR.write(name=target.name), catch.at)] if target else []
        test = self.decision(phrases.ERROR_IS.write(kinds=", ".join(kinds)), catch.at)
        return Way(test, ("Yes",), (*naming, *self.block(catch.body)))

    def with_cleanup(self, node: t.Try) -> Flow:
        """The Finally steps are drawn once for each way out, so that every arrow is a real path."""
        at = Place(node.at.file, node.at.line)  # what comes out of the inner Try has not left the statement
        inner = (t.Try(at, node.body, node.catches, node.success),) if node.catches else node.body + node.success
        body = self.inside(node, inner)
        error = self.spare_name(f"error{node.at.line}")
        keep = self.step(STEP, phrases.DECLARE_AS_ERROR.write(name=error.name), node.at)
        handler = [keep, *self.cleanup(node)]
        if falls(handler):
            again = t.Leave(Place(node.at.file, node.at.line), "Raise", error)
            handler.append(self.step(TERMINAL, self.notation.step(again), node.at, falls=False))
        return self.guarded(node, [ANYTHING], handler, body)

    def cleanup(self, node: t.Try) -> Flow:
        self.open_cleanups += 1
        flow = self.block(node.cleanup)
        self.open_cleanups -= 1
        return flow
