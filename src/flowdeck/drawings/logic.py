"""What a chart does: a graph with one statement or question in each node. A symbol may be several nodes."""

import re
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.walk import reached_from
from flowdeck.drawings import words
from flowdeck.drawings.cases import cases_of
from flowdeck.drawings.chart import Arrow, DrawnChart, Role, Symbol, downstream
from flowdeck.drawings.loop_words import counting_up, is_a_loop, loop_of, three_parts_of
from flowdeck.drawings.words import NO, YES
from flowdeck.flowchart import phrases
from flowdeck.intake.drawing import Outline
from flowdeck.languages.pseudocode import wording
from flowdeck.languages.pseudocode.notation import CLASSROOM

ERROR = "error"  # the way of a Try's dashed arrow
GAP = "(the drawing does not say what comes next)"
NO_CASE = 'Raise New ValueError("no arrow is marked for this case")'
NAMES_AN_END = re.compile(r"(?i)end (of )?\w+( ?\(.*\))?")
ONE_WORD = re.compile(r"(?i)\W*(?!return|stop|goodbye|bye)\w+\W*")
MAINS_RETURN = re.compile(r"(?i)return 0;?")  # as C ends a program
UNMARKED = "(the drawing does not say which way is Yes)"


class NodeKind(Enum):
    START = auto()
    STEP = auto()
    TEST = auto()
    END = auto()
    PASSAGE = auto()


@dataclass(eq=False)
class Node:
    symbol: Symbol
    kind: NodeKind
    words: str
    exits: dict[str, "Node"] = field(default_factory=dict)  # by Yes, No, ERROR, or nothing
    arrows: dict[str, Arrow] = field(default_factory=dict)  # for those exits that were drawn
    heading: str = ""  # of the For loop that it tests
    implied_by: "Node | None" = None  # the test whose heading says all that this step does
    is_ours: bool = False  # it tells of the drawing, and is not in it
    lead_in: str = ""  # goes before its words, where only its shape says that it is input or output
    remarks: list[str] = field(default_factory=list)  # its author's words that no statement has
    labels: dict[str, str] = field(default_factory=dict)  # likewise, of its Yes and No arrows

    def lacks(self, text: str) -> bool:
        said = " ".join([self.words, self.heading, *self.remarks, *self.labels.values()])
        return bool(words.content_of(text) - words.content_of(said))

    def keep(self, text: str, lead_in: str = "") -> None:
        """As a remark, unless its own words say as much."""
        if self.lacks(text):
            self.remarks.append(lead_in + text)


class Graph(NamedTuple):
    """Each list of nodes begins with a start. Where the drawing leaves a gap, a step in English says so."""

    nodes: list[Node]  # all that can be reached
    strays: list[list[Node]]  # each part that can't


def graph_of(chart: DrawnChart, heading: str) -> Graph:
    builder = _Builder(chart, heading)
    nodes = builder.from_the_start(heading)
    worded = {own for own in chart.symbols if own.role is not Role.CONNECTOR and not builder.only_bounds(own)}
    firsts = sorted((own for own in chart.symbols if own in worded), key=lambda own: not worded.isdisjoint(own.sources))
    strays = [builder.astray_from(own) for own in firsts if own not in builder.entrances]
    for symbol in chart.symbols:
        is_an_unreached_end = symbol.role is Role.END and symbol not in builder.entrances
        if is_an_unreached_end or (symbol.shape.outline is Outline.PENTAGON and len(symbol.shape.words.split()) > 1):
            nodes[0].keep(symbol.shape.words)
    return Graph(nodes, strays)


class _Builder:
    def __init__(self, chart: DrawnChart, heading: str) -> None:
        self.ending = (phrases.RETURN if heading else phrases.END).write()
        self.is_main = not heading
        self.first = chart.first
        ends = [own for own in chart.symbols if own.role is Role.END]
        self.has_no_end = not ends
        self.has_outcomes = len({own.shape.words.casefold() for own in ends}) > 1
        self.nodes: list[Node] = []
        self.entrances: dict[Symbol, Node] = {}
        self.earlier: set[Symbol] = set()  # those of the parts that are done
        self.loops: dict[Symbol, tuple[set[Symbol], Node]] = {}  # each counted loop's body, and where that returns to
        self.unlinked: list[tuple[Node, str, Arrow | None, Symbol]] = []
        self.order: dict[Symbol, int] = {}

    def from_the_start(self, heading: str) -> list[Node]:
        first, own = self.first, words.joined(self.first.shape.lines)
        opening = own if phrases.START_WITH.read(own) else phrases.START.write()
        start = self._node(first, NodeKind.START, heading or opening)
        if first.role is Role.START:
            self.entrances[first] = passage = self._node(first, NodeKind.PASSAGE, "")
            start.exits[""] = last = passage
            if steps := [] if heading or opening == own else words.steps_after_start(first.shape):
                passage.exits[""], last = self._steps(first, steps)
            else:
                start.keep(own)
            self._go_on(last, first.exits)
        else:
            self.unlinked.append((start, "", None, first))
        return self._linked(first)

    def astray_from(self, first: Symbol) -> list[Node]:
        self.nodes, self.earlier = [], set(self.entrances)
        self.unlinked.append((self._node(first, NodeKind.START, ""), "", None, first))
        return self._linked(first)

    def _linked(self, first: Symbol) -> list[Node]:
        self.order = {symbol: number for number, symbol in enumerate(downstream([first], set(self.earlier)))}
        while self.unlinked:
            self._link(*self.unlinked.pop())
        for node in self.nodes:
            _fold_for_each(node)
        return self.nodes

    def only_bounds(self, symbol: Symbol) -> bool:
        """Whether it says no more than Start or End. So may any one word, if the chart's ends all have that."""
        text = symbol.shape.words
        if symbol.role is not Role.END:
            return not text or (symbol.role is Role.START and bool(words.START.fullmatch(text)))
        is_known = words.is_an_end(text) or NAMES_AN_END.fullmatch(text)
        return bool(is_known or not text or (ONE_WORD.fullmatch(text) and not self.has_outcomes))

    def _node(self, symbol: Symbol, kind: NodeKind, text: str) -> Node:
        self.nodes.append(Node(symbol, kind, text))
        return self.nodes[-1]

    def _link(self, node: Node, way: str, arrow: Arrow | None, target: Symbol) -> None:
        if target in self.earlier:
            node.exits[way] = self._last_step(node.symbol, f"(the flow goes on at {target})")
            return
        if target not in self.entrances:
            self.entrances[target] = self._expanded(target)
        body, advance = self.loops.get(target, ((), None))
        node.exits[way] = advance if advance and node.symbol in body else self.entrances[target]
        node.arrows |= {way: arrow} if arrow else {}

    def _lead(self, node: Node, way: str, arrow: Arrow | None) -> None:
        if arrow and way in (YES, NO) and not words.answer_of(arrow.words) and node.lacks(arrow.words):
            node.labels[way] = arrow.words
        if arrow and arrow.target:
            self.unlinked.append((node, way, arrow, arrow.target))
        else:
            node.exits[way] = self._last_step(node.symbol, GAP)

    def _last_step(self, symbol: Symbol, text: str) -> Node:
        step = self._node(symbol, NodeKind.STEP, text)
        step.exits[""], step.is_ours = self._node(symbol, NodeKind.END, self.ending), True
        return step

    def _expanded(self, symbol: Symbol) -> Node:
        if symbol.role is Role.DECISION:
            return self._decision(symbol)
        if symbol.role is Role.END:
            return self._end(symbol)
        if symbol.names_a_chart:
            first, last = self._steps(symbol, [f"({symbol.shape.words})"])
        elif symbol.role is Role.STEP or (symbol.role is Role.START and not self.only_bounds(symbol)):
            first, last = self._steps(symbol, words.statements_of(symbol.shape) or ["(an empty symbol)"])
        else:
            first = last = self._node(symbol, NodeKind.PASSAGE, "")
        if symbol.partner:
            self.unlinked.append((last, "", None, symbol.partner))
        elif last.kind is NodeKind.END:
            pass
        elif self.has_no_end and not symbol.exits:
            last.exits[""] = self._node(symbol, NodeKind.END, self.ending)
        else:
            dashed = symbol.error_exit
            self._go_on(last, [arrow for arrow in symbol.exits if arrow is not dashed])
            if dashed:
                self._lead(last, ERROR, dashed)
        return first

    def _steps(self, symbol: Symbol, texts: list[str]) -> tuple[Node, Node]:
        """The first and the last."""
        nodes: list[Node] = []
        for text in texts:
            text = "Stop" if self.is_main and MAINS_RETURN.fullmatch(text) else text
            leaves = words.is_code(text) and isinstance(words.meaning_of(text)[0], t.Leave)
            nodes.append(self._node(symbol, NodeKind.END if leaves else NodeKind.STEP, text))
            if nodes[1:]:
                nodes[-2].exits[""] = nodes[-1]
            if leaves:
                nodes[-1].keep(" ".join(texts[len(nodes) :]), "never reached: ")
                break
        return nodes[0], nodes[-1]

    def _end(self, symbol: Symbol) -> Node:
        """Any words in it that say more than End are steps."""
        text = symbol.shape.words
        is_a_stop = text == "Stop" and self.ending != phrases.END.write()  # which ends more than its routine
        if self.only_bounds(symbol) and not is_a_stop:
            end = self._node(symbol, NodeKind.END, self.ending)
            end.keep(text)
            return end
        first, last = self._steps(symbol, words.statements_of(symbol.shape))
        if last.kind is not NodeKind.END:
            last.exits[""] = self._node(symbol, NodeKind.END, self.ending)
        return first

    def _go_on(self, node: Node, exits: list[Arrow]) -> None:
        joined = [arrow for arrow in exits if arrow.target]
        if len({arrow.target for arrow in joined}) > 1:
            node.exits[""] = self._ladder(node.symbol, [(f"this is the way to take {UNMARKED}", own) for own in joined])
        else:
            self._lead(node, "", joined[0] if joined else None)

    def _decision(self, symbol: Symbol) -> Node:
        text = symbol.question or "an empty symbol is here"
        exits = [arrow for arrow in symbol.exits if arrow.target]
        answers = {words.answer_of(arrow.words): arrow for arrow in exits}
        if len(exits) == 2 and (is_a_loop(text) or symbol.is_a_hexagon and (counting_up(text) or not any(answers))):
            if loop := self._loop(symbol, text, exits, answers):
                return loop
        has_cases = symbol.has_guards or (not any(answers) and any(arrow.words for arrow in exits))
        if exits[2:] or (exits[1:] and has_cases):
            first = self._ladder(symbol, cases_of(text, exits, symbol.has_guards))
            first.keep(symbol.question)
            return first
        yes, no = answers.get(YES), answers.get(NO)
        others = [arrow for arrow in exits if arrow not in (yes, no)]
        is_unmarked = bool(others) and (not (yes or no) or bool(words.answer_of(others[0].words)))
        test = self._node(symbol, NodeKind.TEST, words.condition_of(text) + f" {UNMARKED}" * is_unmarked)
        test.keep(symbol.loop_name)
        for way, arrow in ((YES, yes), (NO, no)):
            self._lead(test, way, arrow or (others.pop(0) if others else None))
        return test

    def _ladder(self, symbol: Symbol, cases: list[tuple[str, Arrow]]) -> Node:
        """The last case needs no test if it has none, or if it is in English."""
        asked = cases if words.test_of(cases[-1][0]) else cases[:-1]
        tests = [self._node(symbol, NodeKind.TEST, text) for text, _ in asked]
        for test, following, (_, arrow) in zip(tests, [*tests[1:], None], asked, strict=True):
            self._lead(test, YES, arrow)
            test.exits |= {NO: following} if following else {}
        if asked is cases:
            tests[-1].exits[NO] = self._node(symbol, NodeKind.END, NO_CASE)
        else:
            self._lead(tests[-1], NO, cases[-1][1])
        return tests[0]

    def _loop(self, symbol: Symbol, text: str, exits: list[Arrow], answers: dict[str, Arrow]) -> Node | None:
        """As Flowgorithm draws one: the arrow that comes back moves the counter on."""
        body = self._body_of(symbol)
        inward = [arrow for arrow in exits if arrow.target in body]
        if YES in answers or NO in answers:
            inward = [answers[YES]] if YES in answers else [own for own in exits if own is not answers[NO]]
        if len(inward) != 1:
            return None
        steps = "\n".join(line for own in body if own.role is Role.STEP for line in own.shape.lines)
        parts = three_parts_of(text) or counting_up(text, steps)
        start, question, advance = parts or ("", words.condition_of(text), "")
        heading, loop = (None if start and not advance else loop_of(text)) or ("", None)
        if re.match(r"(?i)until\b", text):
            question = f"NOT ({question})"
        take = ""
        if isinstance(loop, t.For):
            start, question, advance = CLASSROOM.counting(loop)
        elif loop:
            target, items = wording.bare(loop.target), wording.expression(loop.items)
            start, question = phrases.BEGIN_EACH.write(first=target, items=items), phrases.MORE_ITEMS.write()
            take = phrases.NEXT_ITEM.write(target=target)
        test = self._node(symbol, NodeKind.TEST, question)
        test.heading = heading
        test.keep(symbol.loop_name)
        first, back, inner = (self._around(test, own) for own in (start, advance, take))
        if take:
            test.exits[YES] = inner
        self._lead(inner, "" if take else YES, inward[0])
        self._lead(test, NO, next(arrow for arrow in exits if arrow is not inward[0]))
        assert inward[0].target
        inside = reached_from([inward[0].target], lambda own: body.intersection(own.onward))
        self.loops[symbol] = body & set(inside), back
        return first

    def _around(self, test: Node, text: str) -> Node:
        if not text:
            return test
        step = self._node(test.symbol, NodeKind.STEP, text)
        step.exits[""], step.implied_by = test, test if test.heading else None
        return step

    def _body_of(self, head: Symbol) -> set[Symbol]:
        """What leads back to it, and can be reached only through it."""

        def later_sources(symbol: Symbol) -> list[Symbol]:
            return [own for own in symbol.sources if self.order.get(own, 0) > self.order[head]]

        body = set(reached_from([head], later_sources))
        doors = [own for own in body - {head} if any(its in self.order and its not in body for its in own.sources)]
        return body - {head, *reached_from(doors, lambda own: body.intersection(own.onward), {head})}


def past_passages(node: Node) -> Node:
    seen = set()
    while node.kind is NodeKind.PASSAGE and node not in seen:
        seen.add(node)
        node = node.exits[""]
    return node


def _fold_for_each(begin: Node) -> None:
    """Our own charts draw a For Each as three symbols."""
    if begin.kind is NodeKind.STEP and not begin.implied_by and phrases.BEGIN_EACH.read(begin.words):
        test = past_passages(begin.exits[""])
        if test.kind is NodeKind.TEST and re.match("More items", test.words):
            test.heading = begin.words.removeprefix("Begin ")
            begin.implied_by = past_passages(test.exits[YES]).implied_by = test
