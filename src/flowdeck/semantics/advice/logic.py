"""Whether some conditions can hold together, found by trying every value that could make a difference.

Only comparisons with a fixed number or text are understood. Anything else is taken to be free to go either way, so
"impossible" is always right, while "possible" may only mean that we can't tell.
"""

import math
from collections.abc import Callable, Iterator
from itertools import pairwise, product
from typing import Any

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.types import INTEGER
from flowdeck.algorithm.values import OPERATORS
from flowdeck.algorithm.walk import number_of
from flowdeck.semantics.resolver import Scope
from flowdeck.semantics.type_rules import COMPARISONS

MOST_TRIALS = 500
MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}
Trial = dict[object, Any]  # a value for each unknown
Test = Callable[[Trial], bool]


def is_possible(scope: Scope, holding: list[t.Expr], failing: list[t.Expr]) -> bool:
    unknowns = _Unknowns(scope)
    must_hold, must_fail = list(map(unknowns.test, holding)), list(map(unknowns.test, failing))
    trials = unknowns.trials()
    return trials is None or any(
        all(test(trial) for test in must_hold) and not any(test(trial) for test in must_fail) for trial in trials
    )


def fixed_outcome(scope: Scope, condition: t.Expr) -> bool | None:
    """What it always comes to, if it can't go both ways."""
    unknowns = _Unknowns(scope)
    test = unknowns.test(condition)
    outcomes = map(test, unknowns.trials() or ())
    first = next(outcomes, None)
    return None if first is None or (not first) in outcomes else first


class _Unknowns:
    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.numbers: dict[t.Expr, set[float]] = {}  # what each is compared with
        self.texts: dict[t.Expr, set[str]] = {}
        self.others: dict[object, tuple[Any, ...]] = {}

    def trials(self) -> Iterator[Trial] | None:
        """None if there are too many."""
        options = self.options()
        if math.prod(map(len, options.values())) > MOST_TRIALS:
            return None
        return (dict(zip(options, values, strict=True)) for values in product(*options.values()))

    def options(self) -> dict[object, tuple[Any, ...]]:
        found = dict(self.others)
        for subject, texts in self.texts.items():
            found["text", subject] = (*texts, "".join(texts) + "and none of those")
        for subject, numbers in self.numbers.items():
            marks = sorted({min(numbers) - 1, *numbers, max(numbers) + 1})
            values = {*marks, *((low + high) / 2 for low, high in pairwise(marks))}
            is_whole = isinstance(subject, t.Name) and self.scope.type_of(subject) == INTEGER
            found["number", subject] = tuple(
                {*map(math.floor, values), *map(math.ceil, values)} if is_whole else values
            )
        return found

    def test(self, node: t.Expr) -> Test:
        match node:
            case t.Literal(bool(value)):
                return lambda trial: value
            case t.Unary("NOT", operand):
                inner = self.test(operand)
                return lambda trial: not inner(trial)
            case t.Binary("AND" | "OR" as operator, left, right):
                join, sides = all if operator == "AND" else any, (self.test(left), self.test(right))
                return lambda trial: join(side(trial) for side in sides)
            case t.Binary(operator, left, right) if operator in COMPARISONS and not self.scope.has_effect(node):
                return self._comparison(operator, left, right) or self._free(node)
        return self._free(object() if self.scope.has_effect(node) else node)

    def _free(self, key: object) -> Test:
        self.others[key] = (False, True)
        return lambda trial: bool(trial[key])

    def _comparison(self, operator: str, left: t.Expr, right: t.Expr) -> Test | None:
        compare, fixed = OPERATORS[operator], self.scope.fixed_value(right)
        if _is_written_out(left) and _is_written_out(right):
            first = self.scope.fixed_value(left)
            return (lambda trial: compare(first, fixed)) if isinstance(first, str) == isinstance(fixed, str) else None
        if fixed is None and self.scope.fixed_value(left) is not None:
            return self._comparison(MIRRORED[operator], right, left)
        if isinstance(fixed, str) and operator in ("==", "!="):
            self.texts.setdefault(left, set()).add(fixed)
            return lambda trial: compare(trial["text", left], fixed)
        if isinstance(fixed, (int, float)) and abs(fixed) < 1e15:
            self.numbers.setdefault(left, set()).add(fixed)
            return lambda trial: compare(trial["number", left], fixed)
        return self._between_variables(operator, left, right) if fixed is None else None

    def _between_variables(self, operator: str, left: t.Expr, right: t.Expr) -> Test | None:
        """Of two numbers or texts, the first is less, the same or greater."""
        if not {self.scope.type_of(left).name, self.scope.type_of(right).name} <= {"Integer", "Real", "String"}:
            return None
        if (right, left) in self.others:
            operator, left, right = MIRRORED[operator], right, left
        self.others[left, right] = (0,) if left == right else (-1, 0, 1)
        return lambda trial: OPERATORS[operator](trial[left, right], 0)


def _is_written_out(node: t.Expr) -> bool:
    return number_of(node) is not None or (isinstance(node, t.Literal) and isinstance(node.value, str))
