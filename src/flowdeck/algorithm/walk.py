"""Ways to visit and rebuild a tree, and the questions that several walkers ask of one."""

import re
import sys
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import partial, reduce
from itertools import islice
from operator import is_not
from typing import Any, TypeVar, cast

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import FlowdeckError, Place
from flowdeck.algorithm.node import N, children, replace

MAX_BLOCK_DEPTH = 100
MAX_EXPRESSION_DEPTH = 500
MAX_STATEMENTS = 100_000
MAX_FINALLY_STEPS = 5_000  # counting each once for every way out of its Try
AS_DECIMAL = "asDecimal"
COMMONEST_STEPS = {t.Set, t.Display, t.Input, t.Perform, t.Declare}  # they hold no blocks, so need no search
WITH_BLOCKS = {"body", "otherwise", "success", "cleanup", "arms", "catches"}  # fields of statements

# The walkers recurse. The limits above and the runner's limit on calls keep them under this.
sys.setrecursionlimit(max(sys.getrecursionlimit(), 30_000))


H = TypeVar("H", bound=Hashable)


def reached_from(starts: Iterable[H], onward: Callable[[H], Iterable[H]], seen: set[H] | None = None) -> Iterator[H]:
    """The starts, and then all that they lead to, nearest first. It adds to `seen`, and goes no further at one."""
    seen, queue = set() if seen is None else seen, list(starts)
    for item in queue:
        if item not in seen:
            seen.add(item)
            yield item
            queue += onward(item)


def reachable(starts: Iterable[H], onward: Callable[[H], Iterable[H]]) -> set[H]:
    return set(reached_from(starts, onward))


def too_much_finally(at: Place) -> FlowdeckError:
    message = f"a Finally's steps count once for each way out of its Try, and come to over {MAX_FINALLY_STEPS:,}"
    return FlowdeckError(message, at, "Move the inner Try into a function.")


def walk(*roots: t.Node) -> list[t.Node]:
    """Every node under the roots, parents first. A statement keeps its list, since most outlast many passes."""
    found: list[t.Node] = []
    for node in roots:
        found.append(node)
        if type(node) is t.Name or type(node) is t.Literal:
            continue
        inside = node._descendants
        if inside is None:
            inside = walk(*children(node))
            if isinstance(node, t.Statement):
                node._descendants = inside
        found += inside
    return found


def spliced(results: Iterable[Any]) -> tuple[Any, ...]:
    nodes: list[Any] = []
    for result in results:
        nodes += result if type(result) is list else [result]
    return tuple(nodes)


def map_children(node: N, change: Callable[[Any], Any]) -> N:
    """The node with each child changed. In a sequence, a child that becomes a list is spliced in."""
    after, is_changed = [], False
    for child in children(node):
        after.append(result := change(child))
        if result is not child:
            is_changed = True
    if not is_changed:
        return node
    changes: dict[str, Any] = {}
    results = iter(after)
    for name, value in vars(node).items():
        if isinstance(value, t.Node):
            changes[name] = next(results)
        elif type(value) is tuple and value and isinstance(value[0], t.Node):
            changes[name] = spliced(islice(results, len(value)))
    return replace(node, **changes)


def rewrite(node: N, change: Callable[[Any], Any]) -> N:
    """The tree with `change` applied to every node, children first."""

    def visit(inner: Any) -> Any:
        is_leaf = type(inner) is t.Name or type(inner) is t.Literal
        return change(inner if is_leaf else map_children(inner, visit))

    changed: N = visit(node)
    return changed


def map_blocks(node: N, change: Callable[[t.Block], t.Block]) -> N:
    """The statement with each of its blocks changed, in order, counting those of its arms and its Catches."""
    if type(node) in COMMONEST_STEPS:
        return node
    changes: dict[str, Any] = {}
    for name, block in vars(node).items():
        if name in WITH_BLOCKS and block:
            new = tuple(map_blocks(part, change) for part in block) if name in ("arms", "catches") else change(block)
            if len(new) != len(block) or any(map(is_not, new, block)):
                changes[name] = new
    return replace(node, **changes) if changes else node


def variables_of(lines: Iterable[t.Statement]) -> list[t.Variable]:
    """The variables that the declarations among these lines declare."""
    return [variable for line in lines if isinstance(line, t.Declare) for variable in line.variables]


def statements_in(block: Iterable[t.Node], into_loops: bool = True) -> list[t.Statement]:
    """Every statement, however deep, in the order written."""
    found = []
    for node in block:
        if isinstance(node, t.Statement):
            found.append(node)
            if type(node) not in COMMONEST_STEPS and (into_loops or not isinstance(node, t.Loop)):
                found += statements_in(children(node), into_loops)
    return found


def names_in(*roots: t.Node) -> list[str]:
    """The variables that are mentioned, in order, counting the words of Python that is shown as written."""
    names = []
    for node in walk(*roots):
        if isinstance(node, t.Name):
            names.append(node.name)
        elif isinstance(node, t.Foreign):
            names += re.findall(r"[\w#]+", node.text)
    return list(dict.fromkeys(names))


def is_opaque(*roots: t.Node) -> bool:
    """Whether some part is English, or Python shown as written, and so could do anything."""
    return any(isinstance(node, t.OPAQUE) for node in walk(*roots))


def array_of(node: t.Expr) -> t.Expr:
    """What is left without its subscripts: `grid`, of `grid[row][column]`."""
    while isinstance(node, t.Index):
        node = node.base
    return node


def target_parts(target: t.Expr) -> list[t.Expr]:
    """Each place in a target that may take a value apart, like `a, (b, c)`."""
    return [part for item in target.items for part in target_parts(item)] if isinstance(target, t.Items) else [target]


def target_names(target: t.Expr) -> list[str]:
    return [part.name for part in target_parts(target) if isinstance(part, t.Name)]


def targets_of(node: t.Node) -> list[t.Expr]:
    """The variables, elements and fields that the statement itself stores in."""
    if isinstance(node, (t.Set, t.Input, t.ForEach, t.Catch)):
        return target_parts(node.target) if node.target else []
    if isinstance(node, (t.For, t.Open)):
        return [node.counter if isinstance(node, t.For) else node.file]
    if isinstance(node, t.Declare):
        return [t.Name(own.name) for own in node.variables if own.value or own.sizes]
    return target_parts(t.Items("Tuple", node.targets)) if isinstance(node, t.Read) else []


def assigned_names(block: Iterable[t.Statement]) -> list[str]:
    """The variables that the statements store in, declarations aside, in order of first mention."""
    steps = (node for node in statements_in(block) if not isinstance(node, t.Declare))
    return list(dict.fromkeys(own.name for step in steps for own in targets_of(step) if isinstance(own, t.Name)))


def jumps(block: Iterable[t.Statement], keyword: str) -> bool:
    """Whether an Exit or Continue in this loop body belongs to the loop itself."""
    return any(isinstance(node, t.Jump) and node.keyword == keyword for node in statements_in(block, into_loops=False))


def is_forever(loop: t.While) -> bool:
    return isinstance(loop.test, t.Literal) and loop.test.value is True


def falls_through(block: t.Block) -> bool:
    """Whether the flow can come out at the bottom of the block."""
    for statement in block:
        match statement:
            case t.Leave() | t.Jump():
                return False
            case t.If() | t.Select():
                if not any(map(falls_through, [statement.otherwise, *(arm.body for arm in statement.arms)])):
                    return False
            case t.While() if is_forever(statement) and not jumps(statement.body, "Exit"):
                return False
            case t.Try():
                ways = [statement.body + statement.success, *(catch.body for catch in statement.catches)]
                if not any(map(falls_through, ways)) or not falls_through(statement.cleanup):
                    return False
    return True


def called_names(*roots: t.Node) -> list[str]:
    return list({node.name: None for node in walk(*roots) if isinstance(node, t.Calling)})


def entry_routine(program: t.Program) -> t.Routine | None:
    """`main`, if it is to start by itself: nothing else in the program calls it."""
    main = next((function for function in program.functions if function.name == "main"), None)
    if main is None:
        return None
    others = [routine for routine in program.routines if routine is not main]
    called = any(isinstance(node, t.Call) and node.name == "main" for node in walk(*program.top, *others))
    return None if called else main


OPPOSITES = {"==": "!=", "!=": "=="}


def negate(test: t.Expr) -> t.Expr:
    """The opposite condition. `<` doesn't become `>=`: with sets and NaN they are not opposites."""
    if isinstance(test, t.Unary) and test.operator == "NOT":
        return test.operand
    if isinstance(test, t.Binary) and test.operator in OPPOSITES:
        return replace(test, operator=OPPOSITES[test.operator])
    return t.Unary("NOT", test)


def chain(operator: str, operands: Iterable[t.Expr]) -> t.Expr:
    return reduce(partial(t.Binary, operator), operands)


def number_of(expression: t.Expr) -> int | float | None:
    """The value of a number written out, with or without a minus sign."""
    match expression:
        case t.Literal(int() | float() as value) if not isinstance(value, bool):
            return value
        case t.Unary("-", t.Literal(int() | float() as value)):
            return -value
    return None


def number(value: int | float) -> t.Expr:
    return t.Unary("-", t.Literal(-value)) if value < 0 else t.Literal(value)


def offset(expression: t.Expr, amount: int | float) -> t.Expr:
    """The expression plus the amount, as simply as it can be written."""
    if (own := number_of(expression)) is not None:
        return number(own + amount)
    if isinstance(expression, t.Binary) and expression.operator in ("+", "-"):
        if type(own := number_of(expression.right)) is int:
            return offset(expression.left, amount + (own if expression.operator == "+" else -own))
    return t.Binary("+" if amount > 0 else "-", expression, t.Literal(abs(amount))) if amount else expression


def counted_from_zero(element: t.Index) -> t.Expr:
    """Its subscript, as it would be in an array that starts at 0."""
    if element.first is None:
        return element.index
    first = number_of(element.first)
    return t.Binary("-", element.index, element.first) if first is None else offset(element.index, -first)


def counting_parts(loop: t.For) -> tuple[t.Set, t.Expr, t.Set]:
    """A counted loop as its chart shows it: set, test and step."""
    counter, step = loop.counter, number_of(loop.step)
    tested, last = cast(t.Expr, counter), loop.last
    if isinstance(last, t.Call) and last.name == AS_DECIMAL and last.arguments:  # it holds for the counter too
        tested = t.Call(AS_DECIMAL, (counter,))
        last = last if number_of(last.arguments[0]) is None else last.arguments[0]
    upward, downward = t.Binary("<=", tested, last), t.Binary(">=", tested, last)
    advance = t.Binary("+", counter, loop.step)
    if step is None:
        rising = t.Binary("AND", t.Binary(">=", loop.step, t.Literal(0)), upward)
        falling = t.Binary("AND", t.Binary("<", loop.step, t.Literal(0)), downward)
        test = t.Binary("OR", rising, falling)
    elif step < 0:
        test, advance = downward, t.Binary("-", counter, t.Literal(-step))
    else:
        test = upward
    return t.Set(loop.at, counter, loop.first), test, t.Set(loop.at, counter, advance)


def foreign_parts(program: t.Program) -> dict[Place, list[t.Foreign]]:
    """The Python that is only shown as written, line by line."""
    found: dict[Place, list[t.Foreign]] = {}
    has_any = any(isinstance(node, t.Foreign) for node in walk(program))
    pending: list[tuple[t.Node, Place]] = [(program, Place("", 0))] if has_any else []
    while pending:
        node, at = pending.pop()
        if isinstance(node, t.Foreign) and node not in found.setdefault(at, []):
            found[at].insert(0, node)
        at = node.end if isinstance(node, t.DoLoop) else getattr(node, "at", at)
        pending += [(child, at) for child in children(node)]
    return dict(sorted(found.items()))
