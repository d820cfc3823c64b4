"""Rewrites a function with only the statements that Flowgorithm has shapes for."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import Place
from flowdeck.algorithm.node import replace
from flowdeck.algorithm.types import BLANKS, BOOLEAN, INTEGER, REAL, STRING, Type, item_of
from flowdeck.algorithm.walk import (
    assigned_names,
    chain,
    counting_parts,
    falls_through,
    jumps,
    map_blocks,
    negate,
    offset,
    rewrite,
    statements_in,
    walk,
)
from flowdeck.languages.flowgorithm.declarations import MAIN, NoForm, converted_to
from flowdeck.semantics.resolver import Scope, built_in

ZERO, ONE, ALWAYS = t.Literal(0), t.Literal(1), t.Literal(True)
DONE_BY_INPUT = ((INTEGER, INTEGER), (REAL, INTEGER), (REAL, REAL))  # a conversion, and its variable's type
Flags = dict[str, t.Name]  # for Return, and the innermost loop's Exit and Continue: what says that it has happened


class Flag(t.Name):
    pass


class Lowered(NamedTuple):
    declarations: t.Block  # of all but the arrays, which are declared where they are made
    body: t.Block
    result: t.Name | None


def lowered(scope: Scope) -> Lowered:
    assert scope.routine
    return _Lowering(scope, scope.routine).lowered()


class _Lowering:
    def __init__(self, scope: Scope, routine: t.Routine) -> None:
        self.scope, self.routine = scope, routine
        self.variables = [own for own in scope.variables.values() if own.name not in scope.parameters]
        self.made_arrays = set(scope.parameters)
        self.result: t.Name | None = None

    def lowered(self) -> Lowered:
        routine, scope = self.routine, self.scope
        body = self.plain(routine.body)
        given = {node.value for node in statements_in(body) if isinstance(node, t.Leave)}
        if routine.result:
            only = given.pop() if len(given) == 1 else None
            is_same_type = only and scope.type_of(only) == routine.result
            self.result = only if is_same_type and isinstance(only, t.Name) else self.added("result", routine.result)
        finished = self.flag("finished")
        body = _without_idle_flags((_set(routine.at, finished, False), *self.structured(body, {"Return": finished})))
        used = {node.name for node in walk(*body, *filter(None, [self.result])) if isinstance(node, t.Name)}
        scalars = [t.Variable(own.name, own.type) for own in self.variables if own.name in used - self.made_arrays]
        by_type = (tuple(own for own in scalars if own.type == kind) for kind in {own.type: 0 for own in scalars})
        declarations = (t.Declare(routine.at, variables) for variables in by_type)
        return Lowered(tuple(declarations), body, self.result)

    def added(self, stem: str, kind: Type) -> t.Name:
        name = t.Name(f"{stem}#{len(self.variables)}")
        self.variables.append(t.Variable(name.name, kind))
        return name

    def flag(self, stem: str) -> Flag:
        return Flag(self.added(stem, BOOLEAN).name)

    def kept(self, at: Place, value: t.Expr) -> t.Set:
        return t.Set(at, self.added("value", self.scope.type_of(value)), value)

    # Statements that stand for plainer ones

    def plain(self, block: t.Block) -> t.Block:
        return tuple(step for node in block for step in self.plain_steps(map_blocks(node, self.plain)))

    def plain_steps(self, node: t.Statement) -> Iterator[t.Statement]:
        match node:
            case t.Declare(at, variables):
                for variable in variables:
                    yield from self.first_value(at, variable)
            case t.Set(at, t.Name(name), t.Items("List") as items):
                yield from self.array(at, t.Variable(name, self.scope.variable_type(name), items))
            case t.Set(at, t.Items(_, targets), t.Items(_, values)) if len(targets) == len(values):
                kept = [self.kept(at, value) for value in values]
                yield from (*kept, *(t.Set(at, own, step.target) for own, step in zip(targets, kept, strict=True)))
            case t.Select():
                yield from self.selection(node)
            case t.ForEach():
                yield self.each(node)
            case t.DoLoop(until=True):
                yield replace(node, test=negate(node.test), until=False)
            case t.Leave(at, "Stop", None | t.Literal(0)) if self.routine.name == MAIN:
                yield t.Leave(at, "Return")
            case t.Set(_, target) if (converted_to(self.scope, node), self.scope.type_of(target)) in DONE_BY_INPUT:
                pass
            case _ if not isinstance(node, t.Pass):
                yield node

    def first_value(self, at: Place, variable: t.Variable) -> Iterator[t.Statement]:
        if variable.sizes or isinstance(variable.value, t.Items):
            yield from self.array(at, variable)
        elif variable.value:
            yield t.Set(at, t.Name(variable.name), variable.value)

    def array(self, at: Place, variable: t.Variable) -> Iterator[t.Statement]:
        """Flowgorithm's elements start with no value, and ours with a blank."""
        array, kind = t.Name(variable.name), item_of(variable.type)
        loops = (loop for loop in self.scope.statements if isinstance(loop, t.Loop))
        if variable.name in self.made_arrays or any(own.at == at for loop in loops for own in statements_in(loop.body)):
            raise NoForm(f"making the array `{variable.name}` a second time", at)
        if variable.type.name != "List" or kind not in BLANKS or not isinstance(variable.value, t.Items | None):
            raise NoForm(f"`{variable.name}`, since an array is one fixed row of one type", at)
        self.made_arrays.add(variable.name)
        values = variable.value.items if variable.value else ()
        sizes = variable.sizes or (t.Literal(len(values)),)
        yield t.Declare(at, (t.Variable(variable.name, variable.type, sizes=sizes),))
        yield from (t.Set(at, t.Index(array, t.Literal(place)), value) for place, value in enumerate(values))
        if self.scope.whole_number(sizes[0]) != len(values):
            counter = self.added("index", INTEGER)
            blank = t.Set(at, t.Index(array, counter), t.Literal(BLANKS[kind]))
            yield t.For(at, counter, t.Literal(len(values)), offset(built_in("length", array), -1), ONE, (blank,))

    def selection(self, node: t.Select) -> Iterator[t.Statement]:
        subject = node.subject
        if self.scope.has_effect(subject):
            yield (kept := self.kept(node.at, subject))
            subject = kept.target
        tests = ((t.Binary("==", subject, case) for case in getattr(arm.test, "items", ())) for arm in node.arms)
        arms = tuple(replace(arm, test=chain("OR", own)) for arm, own in zip(node.arms, tests, strict=True))
        yield from (t.If(node.at, arms, node.otherwise),) if arms else node.otherwise

    def each(self, loop: t.ForEach) -> t.For:
        at, items = loop.at, loop.items
        is_a_variable = isinstance(items, t.Name) and items.name not in assigned_names([loop])
        if not (is_a_variable or (isinstance(items, t.Literal) and self.scope.type_of(items) == STRING)):
            raise NoForm("a For Each through anything but a text or an array that stays in its variable", at)
        counter = self.added("index", INTEGER)
        body = (t.Set(at, loop.target, t.Index(items, counter)), *loop.body)
        return t.For(at, counter, ZERO, offset(built_in("length", items), -1), ONE, body)

    # Return, Exit and Continue, which set a flag that what follows them tests

    def structured(self, block: t.Block, flags: Flags) -> t.Block:
        steps: list[t.Statement] = []
        for position, node in enumerate(block):
            rest = block[position + 1 :]
            if isinstance(node, (t.Jump, t.Leave)) and node.keyword in flags:
                value = node.value if isinstance(node, t.Leave) else None
                steps += (
                    [t.Set(node.at, self.result, value)] if self.result and value not in (None, self.result) else []
                )
                return (*steps, _set(node.at, flags[node.keyword], True))
            raised = _raised((node,), flags)
            if isinstance(node, t.If) and raised and rest and (joined := _with_rest(node, rest)):
                return (*steps, *self.structured((joined,), flags))
            if isinstance(node, t.Loop):
                steps += self.loop(node, flags["Return"])
            else:
                steps.append(map_blocks(node, lambda inner: self.structured(inner, flags)))
            if raised:
                return (*steps, *_unless(node.at, raised, self.structured(rest, flags)))
        return tuple(steps)

    def loop(self, loop: t.Loop, finished: t.Name) -> Iterator[t.Statement]:
        at, done, skip = loop.at, self.flag("done"), self.flag("skip")
        body = (
            _set(at, skip, False),
            *self.structured(loop.body, {"Return": finished, "Exit": done, "Continue": skip}),
        )
        ending = _raised(loop.body, {"Return": finished, "Exit": done})
        yield _set(at, done, False)
        if isinstance(loop, (t.While, t.DoLoop)):
            yield replace(loop, test=_going_on(ending, loop.test), body=body)
        elif isinstance(loop, t.For) and (ending or not self.is_plainly_counted(loop)):
            first, test, advance = counting_parts(loop)
            yield from (first, t.While(at, _going_on(ending, test), (*body, *_unless(at, ending, (advance,)))))
        else:
            yield replace(loop, body=body)

    def is_plainly_counted(self, loop: t.For) -> bool:
        has_fixed_step = isinstance(self.scope.fixed_value(loop.step), (int, float))
        is_inexact = self.scope.type_of(loop.counter) != INTEGER and self.scope.arguments_of(loop.last, "asDecimal")
        return has_fixed_step and not is_inexact


def _set(at: Place, flag: t.Name, value: bool) -> t.Set:
    return t.Set(at, flag, t.Literal(value))


def _raised(block: t.Block, flags: Flags) -> list[t.Name]:
    """The flags that the block may set."""
    returns = any(isinstance(node, t.Leave) for node in statements_in(block))
    return [flag for keyword, flag in flags.items() if (returns if keyword == "Return" else jumps(block, keyword))]


def _going_on(flags: list[t.Name], test: t.Expr = ALWAYS) -> t.Expr:
    tests = [t.Unary("NOT", flag) for flag in flags]
    return chain("AND", tests if tests and test == ALWAYS else [*tests, test])


def _unless(at: Place, flags: list[t.Name], block: t.Block) -> t.Block:
    return (t.If(at, (t.Arm(at, _going_on(flags), block),)),) if flags and block else block


def _with_rest(node: t.If, rest: t.Block) -> t.If | None:
    """If only one way through it goes on, what follows belongs to that way, and needs no flag."""
    ways = [*(arm.body for arm in node.arms), node.otherwise]
    if sum(map(falls_through, ways)) > 1:
        return None
    ways = [way + rest if falls_through(way) else way for way in ways]
    return t.If(node.at, tuple(replace(arm, body=way) for arm, way in zip(node.arms, ways, strict=False)), ways[-1])


def _without_idle_flags(block: t.Block) -> t.Block:
    """Those that nothing tests."""
    tested = {node.operand for node in walk(*block) if isinstance(node, t.Unary)}

    def kept(node: Any) -> Any:
        return [] if isinstance(node, t.Set) and isinstance(node.target, Flag) and node.target not in tested else node

    return rewrite(t.Program(block), kept).top
