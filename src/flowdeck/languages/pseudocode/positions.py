"""Whether a program counts positions from 0 or from 1, where its notation is only a guess."""

from collections.abc import Iterator

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import Place
from flowdeck.algorithm.walk import array_of, number_of, targets_of, walk
from flowdeck.languages.pseudocode import parts as p
from flowdeck.languages.pseudocode.findings import Findings
from flowdeck.languages.pseudocode.notation import CLASSROOM, FROM_ONE
from flowdeck.languages.pseudocode.recognition import Recognised
from flowdeck.languages.pseudocode.spellings import ENTRY_FUNCTIONS

LENGTH_WORDS = ("length", "len", "size")
LIST_COMMANDS = ("insert", "remove")
GIVE_A_POSITION = ("find", "position", "index", "indexof")  # from 0
FIRST_BEYOND = {">=": 0, "<": 0, ">": 1, "<=": 1}  # `n > 0` and `n >= 1` both part the numbers just before 1


def settled(recognised: Recognised, lines: list[p.Line]) -> Recognised:
    """The program's own subscripts may tell a notation from its rival, or raise a doubt."""
    notation, rival, is_sure = recognised
    if is_sure or not any(token.key == "[" for line in lines for token in line.tokens):
        return recognised
    nodes = list(walk(*(line.part for line in lines)))
    first = _evident_first(nodes)
    if first == notation.first_subscript:
        return recognised._replace(rival=None)
    if first is not None and rival:
        return Recognised(rival, None, False)
    if first and notation is CLASSROOM and not _has_a_part_from_zero(nodes):
        return Recognised(FROM_ONE, None, False)
    is_open = first or (notation is CLASSROOM and not rival and _could_count_from_one(nodes))
    return recognised._replace(rival=FROM_ONE) if is_open else recognised


def _evident_first(nodes: list[t.Node]) -> int | None:
    """A subscript that starts at 0 shows 0. So does a blank first item. One from 1 to the very length shows 1."""
    loops = [node for node in nodes if isinstance(node, t.For)]
    stores = [node for node in nodes if isinstance(node, t.Set)]
    guards = [node for node in nodes if isinstance(node, t.Binary) and node.operator in FIRST_BEYOND]
    starts = [step for node in nodes if isinstance(node, p.Opening) for step in node.before]
    zeros: set[t.Expr] = {t.Literal(0), *(loop.counter for loop in loops if number_of(loop.first) == 0)}
    zeros |= {step.target for step in starts if isinstance(step, t.Set) and number_of(step.value) == 0}
    zeros |= {loop.counter for loop in loops if loop.first in zeros}
    zeros |= {own.left for own in guards if own.operator in (">=", "<") and own.right == t.Literal(0)}
    elements = {(node.base, node.index) for node in nodes if isinstance(node, t.Index)}
    if any(index in zeros for _, index in elements):
        return 0
    ones = {own.left for own in guards if own.right == t.Literal(1 - FIRST_BEYOND[own.operator])}
    ones |= {own.target for own in stores if own.value == t.Literal(1)}
    ones -= {own.target for own in stores if own.value == t.Literal(0)}
    ends = [(index, index) for _, index in elements]
    ends += [(loop.counter, loop.last) for loop in loops if number_of(loop.first) == 1]
    ends += [(loop.counter, loop.first) for loop in loops if number_of(loop.last) == 1]
    ends += [(own.left, own.right) for own in guards if own.left in ones and FIRST_BEYOND[own.operator]]
    measured = {own.target: own.value for own in stores if _measured(own.value)}
    if any((_measured(measured.get(last, last)), index) in elements for index, last in ends):
        return 1
    sizes = {own.target: len(own.value.items) for own in stores if isinstance(own.value, t.Items)}
    lasts = {(index, number_of(last)) for index, last in ends}
    if any(sizes.get(base) and (index, sizes[base]) in lasts for base, index in elements):
        return 1
    padded = {own.target for own in stores if getattr(own.value, "items", ())[:1] == (t.Literal(""),)}
    return 0 if any(base in padded and (index, sizes[base] - 1) in lasts for base, index in elements) else None


def _has_a_part_from_zero(nodes: list[t.Node]) -> bool:
    """Such as `days[n MOD 7]`, a list that has only `names[n - 1]`, or a position from `find`."""
    elements = [node for node in nodes if isinstance(node, t.Index)]
    plain = {own.base for own in elements if getattr(own.index, "operator", "") != "-"}
    calls = (node.name.lower() for node in nodes if isinstance(node, (t.Call, t.MethodCall)))
    return any(name in GIVE_A_POSITION for name in calls) or any(
        own.base not in plain or getattr(own.index, "operator", "") == "MOD" for own in elements
    )


def _could_count_from_one(nodes: list[t.Node]) -> bool:
    """Every subscript is an entry, a number or a count from 1, as in `days[n]` and `names[2]`."""
    given = {target for node in nodes if isinstance(node, t.Input) for target in targets_of(node)}
    lists = set()
    for node in nodes:
        if isinstance(node, t.For) and number_of(node.first) == 1 and not isinstance(node.last, t.Binary):
            given.add(node.counter)
        elif isinstance(node, t.Set) and getattr(node.value, "kind", "") == "List":
            lists.add(node.target)
        elif isinstance(node, t.Set):
            calls = (own.name.lower() for own in walk(node.value) if isinstance(own, t.Call))
            is_an_entry = not isinstance(node.value, t.Binary) and any(name in ENTRY_FUNCTIONS for name in calls)
            (given.add if is_an_entry else given.discard)(node.target)
    elements = [node for node in nodes if isinstance(node, t.Index)]
    is_seen = any(own.base in lists or own.base in given for own in elements)
    return is_seen and all(own.index in given or type(own.index) is t.Literal for own in elements)


def _measured(node: t.Expr) -> t.Expr | None:
    """What the node is the length of."""
    match node:
        case t.Call(name, (whole,)) | t.Field(whole, name) | t.MethodCall(whole, name, ()):
            return whole if name.lower() in LENGTH_WORDS else None
    return None


def report(recognised: Recognised, program: t.Program, findings: Findings) -> None:
    notation, rival, is_sure = recognised
    if is_sure:
        return
    if rival and (at := min(_counting_places(program), key=lambda place: place.line, default=None)):
        zero, one = sorted((notation, rival), key=lambda own: own.first_subscript)
        message = "positions could be counted from 0, or from 1" + f" as in {one.title}" * (one is not FROM_ONE)
        hint = f"Add the line `// notation: {zero.key}` for 0, or `// notation: {one.key}` for 1."
        findings.ambiguous(message, at, hint, "counted from 0 or 1")
    own = {routine.name.lower() for routine in program.routines}
    for at, node in _placed(program) if notation in (CLASSROOM, FROM_ONE) and "substring" not in own else ():
        if isinstance(node, t.Call) and node.name.lower() == "substring" and len(node.arguments) == 3:
            message = f"`{node.name}` could take a first and a last position from 0, or a position from 1 and a count"
            hint = "Add the line `// notation: textbook` for the first, or `// notation: cambridge` for the second."
            return findings.ambiguous(message, at, hint)
        if isinstance(node, t.MethodCall) and node.name.lower() == "substring" and len(node.arguments) == 2:
            if number_of(node.arguments[0]) != 0:
                message = f"the last number in `{node.name}` could be a count, or the position to stop before"
                hint = "For a count, add the line `// notation: ocr`. Otherwise write `part(text, start, before)`."
                return findings.ambiguous(message, at, hint)


def _placed(program: t.Program) -> Iterator[tuple[Place, t.Node]]:
    at = Place("", 0)
    for node in walk(program):
        at = node.at if isinstance(node, t.Statement) else at
        yield at, node


def _counting_places(program: t.Program) -> Iterator[Place]:
    """The lines whose meaning hangs on where subscripts start. An array that is only filled in has no start."""
    nodes = list(walk(program))
    variables = [node for node in nodes if isinstance(node, t.Variable)]
    whole: set[t.Expr] = {target for node in nodes for target in targets_of(node)}
    whole |= {t.Name(own.name) for own in variables}
    whole -= {t.Name(own.name) for own in variables if own.sizes or own.firsts}
    whole -= {
        node.target for node in nodes if isinstance(node, t.Set) and getattr(node.value, "kind", "") == "Dictionary"
    }
    for at, node in _placed(program):
        if isinstance(node, t.Index) and array_of(node) in whole:
            if not isinstance(getattr(node.index, "value", None), str):
                yield at
        elif isinstance(node, t.Call) and node.name.lower() in LIST_COMMANDS:
            yield at
