"""Runs charts by following their arrows."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import FlowdeckError, Place
from flowdeck.flowchart import dot_reader, phrases
from flowdeck.flowchart.charts import DECLARATIONS_FILE
from flowdeck.flowchart.dot_reader import Exit, ReadSymbol
from flowdeck.flowchart.flow import DECISION
from flowdeck.runner import chart_meaning as m
from flowdeck.runner.actions import Actions
from flowdeck.runner.chart_program import ReadChart, Symbols, assemble, read_chart, require_one_start, spelt_out
from flowdeck.runner.failures import EVERYTHING_CATCHABLE, note_if_catchable
from flowdeck.runner.machine import ArrowKey, Frame, Machine, Site
from flowdeck.runner.objects import Evaluate
from flowdeck.runner.repetition import ITEMS, LoopWatch
from flowdeck.runner.runnable import Runnable

# A frame's keys for the walk's own state. No variable can have these names.
CAUGHT, NEXT, TAKEN = "#caught", "#next ", "#taken "
DONE = object()
MOST_PASSAGES = 10_000
QUESTIONS = {m.Decision, m.MoreItemsTest, m.ErrorKindTest}


class _Handler(NamedTuple):
    """A Try's dashed arrow."""

    kinds: tuple[type[BaseException], ...]
    label: str
    source: "_Node"
    target: "_Node"


_Way = tuple["_Node", ArrowKey]


class _Node:
    """A symbol, ready to run. `exits` maps an arrow's label to the node that it points at."""

    def __init__(self, site: Site, meaning: m.Meaning) -> None:
        self.site = site
        self.meaning = meaning
        self.role = type(meaning)
        self.is_question = self.role in QUESTIONS
        self.act: Evaluate = lambda machine, frame: None
        self.exits: dict[str, _Node] = {}
        self.ways: tuple[_Way, ...] = ()  # the one way out, or those for No and for Yes
        self.handler: _Handler | None = None
        self.loops_back_from: dict[_Node, Site] = {}  # with the test that is blamed if it is endless

    def way_to(self, target: "_Node", label: str) -> _Way:
        return target, (self.site.chart, self.site.symbol, label, target.site.symbol)


class ChartProgram(Runnable):
    """`files` maps each path to its text or, for a chart, to its symbols.

    `origins` blames the user's source, by the number beside a symbol.
    """

    def __init__(self, files: Mapping[str, str | Symbols], origins: Mapping[int, Place] | None = None) -> None:
        beside = next((path for path in files if path.endswith(DECLARATIONS_FILE)), DECLARATIONS_FILE)
        beside_text = str(files.get(beside, ""))
        drawn = {path: _symbols(chart, path, origins or {}) for path, chart in files.items() if path != beside}
        labels = m.LabelReader(beside_text, [symbol for symbols in drawn.values() for symbol in symbols.values()])
        declared = labels.parser.outline(beside_text, beside)
        charts = [read_chart(path, symbols, labels) for path, symbols in drawn.items()]
        require_one_start(charts)
        declared, charts = spelt_out(declared, charts, labels)
        program, routines = assemble(declared, charts)
        super().__init__(program)
        self.counts_from_zero = labels.parser.counts_from_zero
        self.arrows: list[ArrowKey] = []
        outside = self.actions(None)
        self.start = [_located(line, outside.action(line)) for line in declared.top]
        for chart, routine in zip(charts, routines, strict=True):
            for symbol in chart.symbols.values():
                self.arrows += [
                    (chart.name, symbol.name, own.label, chart.symbols[own.target].name) for own in symbol.exits
                ]
            callee = self.definitions.callees[routine.full_name]
            callee.body = _walk(_connect(chart, self.actions(routine), labels))
            if chart.is_start:
                self.main = callee


def _symbols(chart: str | Symbols, path: str, origins: Mapping[int, Place]) -> Symbols:
    symbols = dot_reader.read(chart, path) if isinstance(chart, str) else chart
    return {name: symbol._replace(at=origins.get(symbol.line, symbol.at)) for name, symbol in symbols.items()}


def _located(line: t.Statement, act: Evaluate) -> Evaluate:
    def run(machine: Machine, frame: Frame) -> None:
        machine.site = Site(line.at, 0)
        act(machine, frame)

    return run


def _connect(chart: ReadChart, actions: Actions, labels: m.LabelReader) -> _Node:
    """Joins the symbols by their arrows, and gives the first."""
    symbols, meanings = chart.symbols, chart.meanings
    nodes, markers = {}, _markers(symbols, meanings)
    for name, symbol in symbols.items():
        site = Site(symbol.at, symbol.line, chart.name, symbol.name, name in markers)
        nodes[name] = _Node(site, meanings[name])
    landings = {s.lines[-1]: name for name, s in symbols.items() if s.kind in m.CONNECTORS and s.exits}
    for name, symbol in symbols.items():
        node, actions.expressions.at = nodes[name], symbol.at
        solid = _solid_exits(symbol, landings)
        _require_exits(symbol, node.meaning, solid)
        node.exits = {way.label.title() if symbol.kind == DECISION else "": nodes[way.target] for way in solid}
        node.ways = tuple(node.way_to(node.exits[label], label) for label in sorted(node.exits))
        for way in symbol.exits:
            if way.dashed:
                kinds = actions.error_kinds(labels.error_kinds(way.label, symbol.at))
                node.handler = _Handler(kinds, way.label, node, nodes[way.target])
    loops = _pair_loops(nodes)
    for node in nodes.values():
        actions.expressions.at = node.site.at
        node.act = _loop_act(node.meaning, actions, loops[node]) if node in loops else _act(node.meaning, actions)
    _mark_loops(nodes[chart.first])
    return nodes[chart.first]


def _markers(symbols: Mapping[str, ReadSymbol], meanings: Mapping[str, m.Meaning]) -> set[str]:
    """The symbols that only borrow their numbers.

    They are End, End Try, a Start with no heading, and those that hold an error and raise it again round a Finally.
    """
    uses = Counter(symbol.line for symbol in symbols.values())
    try_lines = {symbols[name].line for name, meaning in meanings.items() if isinstance(meaning, m.TryStart)}

    def is_marker(symbol: ReadSymbol, meaning: m.Meaning) -> bool:
        if isinstance(meaning, m.Beginning):
            return meaning.is_start and uses[symbol.line] > 1
        if isinstance(meaning, (m.Ending, m.CaughtError)):
            return symbol.line in try_lines or bool(phrases.END.read(symbol.lines[0]))
        return isinstance(meaning, m.TryEnd)

    return {name for name, symbol in symbols.items() if is_marker(symbol, meanings[name])}


def _mark_loops(first: _Node) -> None:
    """An arrow loops back if it points at a node on the way by which we came to it."""
    way, on_way, seen = [(first, _onward(first))], {first}, {first}
    while way:
        node, untried = way[-1]
        onward = untried.pop() if untried else None
        if onward is None:
            on_way.remove(way.pop()[0])
        elif onward in on_way:
            onward.loops_back_from[node] = _blamed_for_loop(onward, node)
        elif onward not in seen:
            way.append((onward, _onward(onward)))
            on_way.add(onward)
            seen.add(onward)


def _onward(node: _Node) -> list[_Node]:
    return [*node.exits.values(), *([node.handler.target] if node.handler else [])]


def _watch(head: _Node, came_from: _Node, watches: dict[_Node, LoopWatch], machine: Machine, frame: Frame) -> None:
    """A loop is watched from its second pass, since most never come to one."""
    if came_from not in head.loops_back_from:
        watches.pop(head, None)
        return
    if head not in watches:
        watches[head] = LoopWatch(machine, frame)
        watches[head].passes = 1
    blamed = head.loops_back_from[came_from]
    watches[head].begin_pass(blamed if blamed.line else machine.site)


def _blamed_for_loop(head: _Node, came_from: _Node) -> Site:
    """The loop's test: at its top, or else at its foot."""
    first = _past_passages(head)
    return came_from.site if first.role is not m.Decision and came_from.role is m.Decision else first.site


def _solid_exits(symbol: ReadSymbol, landings: dict[str, str]) -> list[Exit]:
    """A connector with no arrow out leads to the one with the same letter."""
    solid = [way for way in symbol.exits if not way.dashed]
    if solid or symbol.kind not in m.CONNECTORS:
        return solid
    if symbol.lines[-1] not in landings:
        raise FlowdeckError(f"connector {symbol.lines[-1]} has no partner with an arrow out", symbol.at)
    return [Exit(landings[symbol.lines[-1]], "", False)]


def _require_exits(symbol: ReadSymbol, meaning: m.Meaning, solid: list[Exit]) -> None:
    if sum(way.dashed for way in symbol.exits) != isinstance(meaning, m.TryStart):
        raise FlowdeckError("a dashed arrow leaves a Try, and each Try has one", symbol.at)
    if symbol.kind == DECISION:
        if sorted(way.label.title() for way in solid) != ["No", "Yes"]:
            raise FlowdeckError("a decision needs two arrows out, one marked Yes and one No", symbol.at)
    elif len(solid) != (0 if isinstance(meaning, m.Ending) else 1):
        needs = "no arrow" if isinstance(meaning, m.Ending) else "exactly one arrow"
        raise FlowdeckError(f"this symbol needs {needs} out, but has {len(solid)}", symbol.at)


def _past_passages(node: _Node) -> _Node:
    seen = set()
    while node.role is m.Passage and node not in seen:
        seen.add(node)
        node = node.exits[""]
    return node


def _pair_loops(nodes: dict[str, _Node]) -> dict[_Node, str]:
    """Gives the three symbols of each For Each one name. They belong together because arrows join them."""
    loops: dict[_Node, str] = {}
    for name, begin in nodes.items():
        if isinstance(begin.meaning, m.EachStart):
            more, take = _rest_of_loop(begin, begin.meaning.loop)
            loops |= dict.fromkeys((begin, more, take), name)
    for node in nodes.values():
        if node.role in (m.MoreItemsTest, m.NextItem) and node not in loops:
            raise FlowdeckError("no `Begin For Each` leads here", node.site.at)
    return loops


def _rest_of_loop(begin: _Node, loop: t.ForEach) -> tuple[_Node, _Node]:
    more = _past_passages(begin.exits[""])
    if not isinstance(more.meaning, m.MoreItemsTest) or more.meaning.items not in (None, loop.items):
        raise FlowdeckError("this must lead to a test for more items in the same collection", begin.site.at)
    take = _past_passages(more.exits["Yes"])
    meaning = take.meaning
    if not isinstance(meaning, m.NextItem) or meaning.target != loop.target or meaning.items not in (None, loop.items):
        raise FlowdeckError("Yes must lead to the step that takes the loop's next item", more.site.at)
    return more, take


def _act(meaning: m.Meaning, actions: Actions) -> Evaluate:
    match meaning:
        case m.Action(_, statements):
            parts = [actions.action(statement) for statement in statements]
            return parts[0] if len(parts) == 1 else lambda machine, frame: [part(machine, frame) for part in parts]
        case m.Decision(_, test):
            return actions.expressions.value(test)
        case m.CaughtError(_, t.Catch(target=t.Name() as target)):
            store = actions.store(target)
            return lambda machine, frame: store(machine, frame, frame.get(CAUGHT))
        case m.ErrorKindTest():
            kinds = actions.error_kinds(meaning.kinds)
            return lambda machine, frame: isinstance(frame.get(CAUGHT), kinds)
    return lambda machine, frame: None


def _loop_act(meaning: m.Meaning, actions: Actions, loop: str) -> Evaluate:
    if isinstance(meaning, m.EachStart):
        items = actions.expressions.value(meaning.loop.items)
        return lambda machine, frame: frame.update({ITEMS + loop: iter(items(machine, frame)), TAKEN + loop: 0})
    if isinstance(meaning, m.NextItem):
        store = actions.store(meaning.target)
        return lambda machine, frame: store(machine, frame, frame[NEXT + loop])

    def has_more(machine: Machine, frame: Frame) -> bool:
        item = frame[NEXT + loop] = next(frame[ITEMS + loop], DONE)
        frame[TAKEN + loop] += 1
        return item is not DONE

    return has_more


def _handler_for(error: BaseException, handlers: list[_Handler]) -> _Handler:
    """Leaves each open Try in turn, up to one that takes the error. If none does, it goes on."""
    while handlers:
        handler = handlers.pop()
        if isinstance(error, handler.kinds):
            return handler
    raise error


def _walk(first: _Node) -> Evaluate:
    passage, ending, end_of_try = m.Passage, m.Ending, m.TryEnd

    def run(machine: Machine, frame: Frame) -> Any:
        node, passed = first, 0
        handlers: list[_Handler] = []
        watches: dict[_Node, LoopWatch] = {}
        step, watcher, take = machine.step, machine.watcher, machine.arrows.add
        while True:
            role, outcome = node.role, None
            try:
                if role is not passage:
                    passed = 0
                    step(node.site, frame)
                    outcome = node.act(machine, frame)
                elif (passed := passed + 1) >= MOST_PASSAGES:  # a loop has nothing in it but dots and connectors
                    step(machine.site, frame)
            except EVERYTHING_CATCHABLE as error:
                note_if_catchable(error, machine)
                handler = _handler_for(error, handlers)
                frame[CAUGHT] = error.with_traceback(None)
                node = handler.source
                onward, arrow = node.way_to(handler.target, handler.label)
            else:
                if role is ending:
                    return outcome
                if node.handler:
                    handlers.append(node.handler)
                elif role is end_of_try:
                    del handlers[-1:]
                onward, arrow = node.ways[1 if node.is_question and outcome else 0]
            take(arrow)
            if watcher:
                watcher.left(arrow)
            if onward.loops_back_from and (watches or node in onward.loops_back_from):
                _watch(onward, node, watches, machine, frame)
            node = onward

    return run
