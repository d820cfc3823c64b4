"""Steps whose result depends on which programming language their author has in mind."""

import re
from collections.abc import Iterable, Iterator

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import Place
from flowdeck.algorithm.node import children
from flowdeck.algorithm.types import ANY, INTEGER, UNSEEN, Type, innermost
from flowdeck.algorithm.walk import array_of, names_in, statements_in, targets_of, walk
from flowdeck.languages.pseudocode import parts as p
from flowdeck.languages.pseudocode.findings import Findings
from flowdeck.languages.pseudocode.meaning.variables import with_output_parameters
from flowdeck.languages.pseudocode.notation import Notation
from flowdeck.languages.pseudocode.spellings import ARROW
from flowdeck.languages.pseudocode.wording import expression
from flowdeck.semantics.resolver import Resolver, Scope

BY_A_HUNDRED = re.compile(r"[/÷] ?100\b|\.01\b")
C_INTEGERS = ("int", "long", "short")
DROP_A_FRACTION = ("int", "tointeger", "floor", "trunc")


def report(written: t.Program, notation: Notation, findings: Findings) -> None:
    nodes = walk(written)
    divides = any(type(node) is t.Binary and node.operator == "/" for node in nodes)
    copies = not notation.copies_on_storing and any(
        type(node) is t.Set and type(node.value) is t.Name for node in nodes
    )
    for scope in Resolver(written).scopes if divides or copies else ():
        of_ints = (found for step in scope.body for found in _between_ints(step, step.at, scope))
        for at, division in dict([*of_ints, *_of_digits(scope)] if divides else []).items():
            whole = expression(t.Binary("DIV", division.left, division.right))
            real = expression(t.Binary("/", t.Call("real", (division.left,)), division.right))
            message = f"`{expression(division)}` could keep its fraction, or drop it as C and Java do"
            findings.ambiguous(message, at, f"To drop it, write `{whole}`. To keep it, write `{real}`.")
        if copies:
            _on_second_names(scope, findings)
    if not any(parameter.by_reference for routine in written.routines for parameter in routine.parameters):
        for function in with_output_parameters(written).functions:
            _on_parameters(function, nodes, findings)


def on_per_cents(lines: list[p.Line], written: t.Program, findings: Findings) -> None:
    """`rate = 15%` is 0.15 where it is only ever a factor, and nothing divides by 100."""
    for line in lines:
        if isinstance(line.part, p.SimpleSteps) and line.tokens[2:] and line.tokens[-1].text == "%":
            sign, digits, _ = line.tokens[-3:]
            step = line.part.statements[-1]
            if sign.key in ("=", ARROW) and isinstance(step, (t.Set, t.Declare)):
                is_scaled = any(BY_A_HUNDRED.search(own.words) for own in lines)
                if is_scaled or not all(_is_only_a_factor(rate, walk(written)) for rate in targets_of(step)[-1:]):
                    message = f"`{digits.text}%` could be {digits.text}, or {float(digits.text) / 100:g}"
                    findings.ambiguous(message, line.at, "Store a plain number, and multiply by it to take a part.")


def _is_only_a_factor(rate: t.Expr, nodes: list[t.Node]) -> bool:
    """As in `price * rate` and `price * (1 + rate)`."""
    products = [node for node in nodes if isinstance(node, t.Binary) and node.operator == "*"]
    factors = [side for product in products for side in (product.left, product.right)]
    factors += [side.right for side in factors if isinstance(side, t.Binary) and side.left == t.Literal(1)]
    stores = [node.target for node in nodes if isinstance(node, t.Set)]
    return nodes.count(rate) == stores.count(rate) + factors.count(rate)


def _between_ints(node: t.Node, at: Place, scope: Scope) -> Iterator[tuple[Place, t.Binary]]:
    """Unless the result goes straight into something whose type says whether a fraction is wanted."""
    at = node.end if isinstance(node, t.DoLoop) else getattr(node, "at", at)
    if isinstance(node, t.Binary) and node.operator == "/" and _is_int(node, scope) and names_in(node):
        yield at, node
    kind, value = _stored(node, scope)
    if kind.name.lower() not in ("real", "float", "double"):
        is_whole = kind == INTEGER or kind.name in C_INTEGERS
        for child in children(value if is_whole and isinstance(value, t.Binary) else node):
            yield from _between_ints(child, at, scope)


def _is_int(node: t.Expr, scope: Scope) -> bool:
    match node:
        case t.Binary("+" | "-" | "*" | "/" | "MOD" | "DIV", left, right):
            return _is_int(left, scope) and _is_int(right, scope)
        case t.Unary(_, operand):
            return _is_int(operand, scope)
        case t.Literal(constant):
            return type(constant) is int
    return scope.type_of(node).name in C_INTEGERS


def _stored(node: t.Node, scope: Scope) -> tuple[Type, t.Expr | None]:
    """The type that it gives to a value, and that value."""
    match node:
        case t.Set():
            return scope.type_of(node.target), node.value
        case t.Variable():
            return innermost(node.type), node.value
        case t.Leave(_, "Return") if scope.routine:
            return scope.routine.result or ANY, node.value
        case t.Call(name, [value]) if name.lower() in DROP_A_FRACTION:
            return INTEGER, value
    return ANY, None


def _of_digits(scope: Scope) -> Iterator[tuple[Place, t.Binary]]:
    """`n = n / 10` on every pass, or in a routine's call of itself, where `n` has no type."""
    for loop in walk(*scope.body):
        if isinstance(loop, t.Loop):
            for step in loop.body:
                if isinstance(step, t.Set) and (division := _dividing(step.value, step.target, scope)):
                    if _wants_whole_numbers(division, getattr(loop, "test", None), walk(loop)):
                        yield step.at, division
    for step in statements_in(scope.body) if scope.routine else ():
        for call in walk(step) if isinstance(step, (t.Set, t.Leave, t.Perform)) else ():
            if scope.routine and isinstance(call, t.Call) and call.name == scope.routine.name:
                for own, argument in zip(scope.routine.parameters, call.arguments, strict=False):
                    division = _dividing(argument, t.Name(own.name), scope)
                    if division and division.right == t.Literal(10):
                        yield step.at, division


def _dividing(value: t.Expr, variable: t.Expr, scope: Scope) -> t.Binary | None:
    if not (isinstance(value, t.Binary) and value.operator == "/" and value.left == variable):
        return None
    is_real = isinstance(value.right, t.Literal) and type(value.right.value) is float
    return value if scope.type_of(variable) in (ANY, UNSEEN) and not is_real else None


def _wants_whole_numbers(division: t.Binary, test: t.Expr | None, nodes: Iterable[t.Node]) -> bool:
    """The loop takes a remainder, waits for 0, or counts tens. One that tests the remainder leaves no fraction."""
    remainder, tested = t.Binary("MOD", division.left, division.right), walk(test) if test else []
    if remainder in tested:
        return False
    return remainder in nodes or (
        division.left in tested and (t.Literal(0) in tested or division.right == t.Literal(10))
    )


def _on_second_names(scope: Scope, findings: Findings) -> None:
    """`backup = marks`, where one of them is then changed and the other is used."""
    steps = [step for step in statements_in(scope.body) if not hasattr(step, "body") and not hasattr(step, "arms")]
    lists = {step.target for step in steps if isinstance(step, t.Set) and isinstance(step.value, t.Items)}
    for position, step in enumerate(steps):
        if not (isinstance(step, t.Set) and isinstance(step.target, t.Name) and isinstance(step.value, t.Name)):
            continue
        if step.value not in lists and scope.type_of(step.value).name != "List":
            continue
        pair, later = {step.target, step.value}, steps[position + 1 :]
        stored = {own.target for own in later if isinstance(own, (t.Set, t.Input))}
        changed = {array_of(target) for target in stored}
        changed |= {own.call.base for own in later if isinstance(own, t.Perform) and isinstance(own.call, t.MethodCall)}
        if pair.isdisjoint(stored) and pair & changed and pair <= {*walk(*later)}:
            message = f"`{step.target.name}` could be a copy of `{step.value.name}`, or another name for the same array"
            hint = f"For a copy, write `copyOf({step.value.name})`. To share it, add the line `// notation: classroom`."
            findings.ambiguous(message, step.at, hint)


def _on_parameters(function: t.Routine, nodes: list[t.Node], findings: Findings) -> None:
    """`swap(a, b)`, which stores in a parameter and does no more with it, where nothing is marked `Ref`."""
    calls = [node for node in nodes if type(node) is t.Call and node.name == function.name]
    steps = statements_in(function.body, into_loops=False)
    for place, parameter in enumerate(function.parameters):
        name, given = t.Name(parameter.name), [own for call in calls for own in call.arguments[place : place + 1]]
        if t.Name in map(type, given) and not parameter.by_reference:
            last = next((step for step in reversed(steps) if name in walk(step)), None)
            if isinstance(last, (t.Set, t.Input)) and name in targets_of(last):
                message = f"storing in `{name.name}` could change the caller's variable, or only a copy of it"
                hint = "To change it, put `Ref` before it in the heading. For a copy, add `// notation: classroom`."
                findings.ambiguous(message, last.at, hint)
                return
