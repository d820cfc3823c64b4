"""Whether a program counts positions from 0 or from 1, where its notation is only a guess."""

from collections.abc import Iterator

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import Place
from flowdeck.algorithm.walk import array_of, number_of, targets_of, walk
from flowdeck.languages.pseudocode import parts as p
from flowdeck.languages.pseudocode.findings import Findings
from flowdeck.languages.pseudocode.notation import CAMBRIDGE, CLASSROOM
from flowdeck.languages.pseudocode.recognition import Recognised

LENGTH_WORDS = ("length", "len", "size")
LIST_COMMANDS = ("insert", "remove")


def settled(recognised: Recognised, lines: list[p.Line]) -> Recognised:
    """The program's own subscripts may tell a notation from its rival, or raise a doubt."""
    notation, rival, is_sure = recognised
    if is_sure or not any(token.key == "[" for line in lines for token in line.tokens):
        return recognised
    first = _evident_first(list(walk(*(line.part for line in lines))))
    if first is None:
        return recognised
    if first == notation.first_subscript:
        return recognised._replace(rival=None)
    return Recognised(rival, None, False) if rival else recognised._replace(rival=CAMBRIDGE)


def _evident_first(nodes: list[t.Node]) -> int | None:
    loops = [node for node in nodes if isinstance(node, t.For)]
    starts = [step for node in nodes if isinstance(node, p.Opening) for step in node.before]
    zeros: set[t.Expr] = {t.Literal(0), *(loop.counter for loop in loops if number_of(loop.first) == 0)}
    zeros |= {step.target for step in starts if isinstance(step, t.Set) and number_of(step.value) == 0}
    zeros |= {loop.counter for loop in loops if loop.first in zeros}
    elements = {(node.base, node.index) for node in nodes if isinstance(node, t.Index)}
    if any(index in zeros for _, index in elements):
        return 0
    ends = [(index, index) for _, index in elements]
    ends += [(loop.counter, loop.last) for loop in loops if number_of(loop.first) == 1]
    measured = {node.target: node.value for node in nodes if isinstance(node, t.Set) and _measured(node.value)}
    if any((_measured(measured.get(last, last)), index) in elements for index, last in ends):
        return 1
    sizes = {
        node.target: len(node.value.items)
        for node in nodes
        if isinstance(node, t.Set) and isinstance(node.value, t.Items)
    }
    lasts = {(index, number_of(last)) for index, last in ends}
    return 1 if any(sizes.get(base) and (index, sizes[base]) in lasts for base, index in elements) else None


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
        message = f"positions could be counted from 0, or from 1 as in {one.title}"
        hint = f"Add the line `// notation: {zero.key}` for 0, or `// notation: {one.key}` for 1."
        findings.ambiguous(message, at, hint, "counted from 0 or 1")
    own = {routine.name.lower() for routine in program.routines}
    for at, node in _placed(program) if notation is CLASSROOM and "substring" not in own else ():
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
