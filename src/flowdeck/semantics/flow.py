"""Follows every path through a body, to find the *reaching definitions*: where each value that is read may come from.

A definition is a variable with an origin: UNSET, ASSIGNED, or the id of the loop that left its counter's last value.
A state is an integer with a bit for each definition that reaches a point, or None where the flow never comes. Each
statement is visited once: a loop's next pass, a Catch and a Finally start from all that could be defined before them.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from operator import or_
from typing import Self

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import Place
from flowdeck.algorithm.node import children
from flowdeck.algorithm.walk import names_in, statements_in, targets_of, walk

UNSET, ASSIGNED = 0, 1
State = int | None
Outputs = Callable[[t.Node], list[t.Expr]]  # the arguments that a call stores in without reading them


def join(states: Iterable[State]) -> State:
    arriving = [state for state in states if state is not None]
    return reduce(or_, arriving) if arriving else None


def has_endless_test(loop: t.Loop) -> bool:
    """Like `While True` or `Until False`."""
    test = getattr(loop, "test", None)
    return isinstance(test, t.Literal) and bool(test.value) != getattr(loop, "until", False)


class FlowWalker:
    def __init__(self, outputs: Outputs | None = None) -> None:
        self._outputs = outputs
        self._bits: dict[str, dict[int, int]] = {}  # by variable and origin
        self._count = 0
        self._jumps: dict[str, list[State]] = {"Exit": [], "Continue": []}  # of the nearest loop
        self.at_end: State = None
        self.reads = 0  # the definitions that reach a read of their variable
        self.returns = 0  # those that reach a Return, or the end

    def follow(self, body: t.Block, unset: Iterable[str] = ()) -> Self:
        """`unset` names the variables that have no value at its start."""
        self.at_end = self.block(body, self.define(0, unset, UNSET))
        self.returns |= self.at_end or 0
        return self

    def origins(self, name: str, state: int) -> set[int]:
        return {origin for origin, bit in self._bits.get(name, {}).items() if state & bit}

    def is_read_after(self, loop: t.For | t.ForEach) -> bool:
        """Whether the value that it leaves in its counter could be read."""
        return any(id(loop) in self.origins(name, self.reads) for name in names_in(*targets_of(loop)))

    # Definitions

    def define(self, state: int, names: Iterable[str], origin: int = ASSIGNED) -> int:
        """The state in which these definitions take the place of any others of those variables."""
        for name in names:
            bits = self._bits.setdefault(name, {})
            if origin not in bits:
                bits[origin], self._count = 1 << self._count, self._count + 1
            state = state & ~sum(bits.values()) | bits[origin]
        return state

    def _partway(self, statements: Iterable[t.Statement], state: int) -> int:
        """The state at any point in the statements, however often they are run."""
        for node in walk(*statements) if self._outputs else statements_in(statements):
            state |= self.define(0, self._stored_by(node))
            if isinstance(node, (t.For, t.ForEach)):
                state |= self.define(0, self._stored_by(node), id(node))
        return state

    def _stored_by(self, node: t.Node) -> list[str]:
        targets = self._outputs(node) if self._outputs and isinstance(node, t.Calling) else targets_of(node)
        return [target.name for target in targets if isinstance(target, t.Name)]

    # Expressions

    def use(self, name: str, state: int, at: Place) -> None:
        self.reads |= state & sum(self._bits.get(name, {}).values())

    def read(self, nodes: Sequence[t.Node], state: int, at: Place) -> int:
        for node in nodes:
            state = self._evaluate(node, state, at)
        return state

    def _evaluate(self, node: t.Node, state: int, at: Place) -> int:
        if type(node) is t.Literal:
            return state
        if isinstance(node, (t.Name, t.Foreign)):
            for name in [node.name] if isinstance(node, t.Name) else names_in(node):
                self.use(name, state, at)
            return state
        results = self._outputs(node) if self._outputs and isinstance(node, t.Calling) else []
        for child in children(node):
            argument = child.value if isinstance(child, t.Named) else child
            if not (isinstance(argument, t.Name) and any(argument is result for result in results)):
                state = self._evaluate(argument, state, at)
        return self.define(state, self._stored_by(node)) if results else state

    def test(self, test: t.Expr, state: int, at: Place) -> int:
        return self.read([test], state, at)

    # Statements

    def block(self, block: t.Block, state: State) -> State:
        for node in block:
            if state is not None:
                state = self.statement(node, state)
        return state

    def statement(self, node: t.Statement, state: int) -> State:
        match node:
            case t.If() | t.Select():
                return self._decision(node, state)
            case t.While() | t.DoLoop() | t.For() | t.ForEach():
                return self._loop(node, state)
            case t.Try():
                return self._attempt(node, state)
            case t.With(at, resource, body):
                return self.block(body, self.read([resource], state, at))
            case t.Jump(_, keyword):
                self._jumps[keyword].append(state)
                return None
            case t.Leave(at, keyword):
                state = self.read(children(node), state, at)
                self.returns |= state if keyword == "Return" else 0
                return None
            case t.Declare(at, variables):
                for own in variables:
                    origin = ASSIGNED if own.value or own.sizes else UNSET
                    state = self.define(self.read(children(own), state, at), [own.name], origin)
                return state
        return self.define(self.read(_read_by(node), state, node.at), self._stored_by(node))

    def _decision(self, node: t.If | t.Select, state: int) -> State:
        state = self.read([node.subject], state, node.at) if isinstance(node, t.Select) else state
        ends = []
        for arm in node.arms:
            state = self.test(arm.test, state, arm.at)
            ends.append(self.arm(arm, state))
        return join([*ends, self.otherwise(node, state, ends)])

    def arm(self, arm: t.Arm, state: int) -> State:
        return self.block(arm.body, state)

    def otherwise(self, node: t.If | t.Select, state: int, ends: list[State]) -> State:
        """`ends` are the states at the ends of its arms."""
        return self.block(node.otherwise, state)

    def _loop(self, loop: t.Loop, state: int) -> State:
        own = self._stored_by(loop)
        if isinstance(loop, t.For):
            state = self.define(self.read([loop.first], state, loop.at), own)
        elif isinstance(loop, t.ForEach):
            state = self.read([loop.items], state, loop.at)
        before = state if isinstance(loop, t.DoLoop) else self._loop_test(loop, state)
        outer, self._jumps = self._jumps, {"Exit": [], "Continue": []}
        end = self.block(loop.body, self.define(self._partway(loop.body, before), own))
        jumps, self._jumps = self._jumps, outer
        foot = join([end, *jumps["Continue"]])
        after = join([*jumps["Exit"], *self.past_test(loop, before, foot and self._loop_test(loop, foot))])
        return None if after is None else after | self.define(0, own, id(loop))

    def _loop_test(self, loop: t.Loop, state: int) -> int:
        if isinstance(loop, t.For):
            return self.read([loop.counter, loop.last, loop.step], state, loop.at)
        if isinstance(loop, t.ForEach):
            return state
        return self.test(loop.test, state, loop.end if isinstance(loop, t.DoLoop) else loop.at)

    def past_test(self, loop: t.Loop, before: int, after: State) -> list[State]:
        """The states in which its own test could end it: before any pass, and after one."""
        if has_endless_test(loop):
            return []
        return [after] if isinstance(loop, t.DoLoop) else [before, after]

    def _attempt(self, node: t.Try, state: int) -> State:
        jumps_before = {keyword: len(states) for keyword, states in self._jumps.items()}
        ends = [self.block(node.success, self.block(node.body, state))]
        failed = self._partway(node.body, state)
        ends += [self.block(catch.body, self.define(failed, self._stored_by(catch))) for catch in node.catches]
        if not node.cleanup:
            return join(ends)
        added = self._partway(node.cleanup, 0)
        for keyword, states in self._jumps.items():  # these go through the Finally too
            states[jumps_before[keyword] :] = [(own or 0) | added for own in states[jumps_before[keyword] :]]
        after = join(ends)
        tidied = self.block(node.cleanup, self._partway(node.success + node.catches, failed) | (after or 0))
        return None if after is None or tidied is None else (after | added) & tidied


def _read_by(step: t.Statement) -> list[t.Node]:
    """Storing in an element or a field reads what leads to it. Storing in a variable reads nothing."""
    places = [target for target in targets_of(step) if not isinstance(target, t.Name)]
    match step:
        case t.Set(_, _, source) | t.Open(_, _, source) | t.Read(_, source):
            return [source, *places]
        case t.Input():
            return [*places]
    return [step] if isinstance(step, t.EnglishStep) else children(step)
