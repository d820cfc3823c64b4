"""Reads an entry straight into the variable that it is for."""

from collections import Counter

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.node import replace
from flowdeck.algorithm.types import ANY, INTEGER, REAL, STRING, Type
from flowdeck.algorithm.walk import rewrite, statements_in, walk
from flowdeck.languages.python.analysis.facts import BodyFacts, Guards
from flowdeck.languages.python.tidying.traversal import each_block

CONVERSIONS = {INTEGER: "stringToInteger", REAL: "stringToReal"}
TIDYING = ("trim", "toUpper", "toLower", "toTitle", "capitalize")


def join_conversions(program: t.Program, guards: Guards) -> t.Program:
    """`n = input()` and then `n = int(n)` become one statement, so that `n` is only ever a number.

    Safe where no Try could notice the conversion fail, since nothing else could see `n` hold the text.
    """

    def join(block: t.Block) -> t.Block:
        joined: list[t.Statement] = []
        for statement in block:
            match joined[-2:], statement:
                case [t.Input(_, entry), t.Set(_, t.Name() as text, read)], t.Set(at, number, t.Call() as call):
                    is_conversion = call.name in ("toInteger", "toReal") and call.arguments == (text,)
                    if read == entry and number == text and is_conversion and not guards.is_guarded(at):
                        joined[-1] = t.Set(joined[-1].at, number, t.Call(call.name, (entry,)))
                        continue
            joined.append(statement)
        return tuple(joined)

    program = program.with_routines(lambda routine: replace(routine, body=each_block(routine.body, join)))
    return replace(program, top=each_block(program.top, join))


def read_directly(body: t.Block, here: BodyFacts) -> t.Block:
    """`Input entry` and `Set age = stringToInteger(entry)` become `Input age`.

    Safe if the entry is a temporary that nothing else reads, and the variable's type makes Input convert alike.
    """
    inputs = Counter(node.target for node in statements_in(body) if isinstance(node, t.Input))
    mentions = Counter(node for node in walk(*body) if isinstance(node, t.Temporary)) if inputs else Counter()

    def merge(block: t.Block) -> t.Block:
        merged: list[t.Statement] = []
        for statement in block:
            match merged[-1:], statement:
                case [t.Input(_, t.Temporary() as entry)], t.Set() as setting if mentions[entry] == 2 * inputs[entry]:
                    if shorter := _without_entry(entry, setting, here):
                        merged[-1:] = shorter
                        continue
            merged.append(statement)
        return tuple(merged)

    return each_block(body, merge) if inputs else body


def _declared_type(target: t.Expr, here: BodyFacts) -> Type | None:
    """Of a variable, or of an element of one."""
    if isinstance(target, t.Name):
        return here.declared_type(target)
    whole = _declared_type(target.base, here) if isinstance(target, t.Index) else None
    return whole.parts[-1] if whole and whole.name in ("List", "Dictionary") else None


def _without_entry(entry: t.Temporary, statement: t.Set, here: BodyFacts) -> list[t.Statement] | None:
    at, variable, value = statement.at, statement.target, statement.value
    kind = _declared_type(variable, here)
    if kind is None or entry in walk(variable):
        return None
    if value == (t.Call(CONVERSIONS[kind], (entry,)) if kind in CONVERSIONS else entry):
        return [t.Input(at, variable)] if kind in (*CONVERSIONS, STRING, ANY) else None
    inner = value
    while isinstance(inner, t.Call) and inner.name in TIDYING and len(inner.arguments) == 1:
        inner = inner.arguments[0]
    if inner == entry and kind == STRING and isinstance(variable, t.Name):
        # Tidying a text can't fail, so nothing sees it untidied.
        tidied = rewrite(value, lambda node: variable if node == entry else node)
        return [t.Input(at, variable), t.Set(at, variable, tidied)]
    return None
