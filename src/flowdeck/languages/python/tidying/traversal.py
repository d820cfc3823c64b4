"""Ways to apply a rewrite all over a draft."""

from collections.abc import Callable
from typing import Any

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.node import replace
from flowdeck.algorithm.walk import map_blocks, map_children, rewrite, spliced
from flowdeck.languages.python.analysis.facts import BodyFacts, Facts

BodyPass = Callable[[t.Block, BodyFacts], t.Block]


def each_body(program: t.Program, facts: Facts, *passes: BodyPass) -> t.Program:
    def changed(block: t.Block, routine: t.Routine | None) -> t.Block:
        here = BodyFacts(facts, routine)
        for one_pass in passes:
            block = one_pass(block, here)
        return block

    program = program.with_routines(lambda routine: replace(routine, body=changed(routine.body, routine)))
    return replace(program, top=changed(program.top, None))


def each_node(block: t.Block, change: Callable[[Any], Any]) -> t.Block:
    """Children first."""
    return tuple(rewrite(statement, change) for statement in block)


def each_block(block: t.Block, change: Callable[[t.Block], t.Block]) -> t.Block:
    """Inner blocks first."""
    return change(tuple(map_blocks(node, lambda inner: each_block(inner, change)) for node in block))


def each_statement(block: t.Block, change: Callable[[t.Statement], list[t.Statement] | None]) -> t.Block:
    """Outer statements first, as they are in the block given. `change` gives what replaces one, or None."""

    def visit(node: t.Node) -> Any:
        if not isinstance(node, t.Statement):
            return node
        changed = change(node)
        return map_children(node, visit) if changed is None else [map_children(new, visit) for new in changed]

    return spliced(map(visit, block))
