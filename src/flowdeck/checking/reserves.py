"""Picks those of a check's reserve runs that an answer's own tests call for. A plain answer calls for none."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.walk import names_in, number_of, walk
from flowdeck.checking.vocabulary import Check, Trial, as_enter, scripts_of

FEWEST_COUNTED, MOST_COUNTED = 2, 20
PAIR = t.Literal(2)
MOST_LISTED = 4  # in a list that singles values out; a longer one says what is valid
Values = frozenset[tuple[str, int]]  # each with how many like it came before, so that 8 and 8 are two


def with_reserves(checks: list[Check], program: t.Program) -> list[Check]:
    if not any(check.reserve for check in checks):
        return checks
    tests = _Tests(program)
    return [replace(own, runs=[*own.runs, *_called_for(own, tests)]) if own.reserve else own for own in checks]


def _called_for(check: Check, tests: "_Tests") -> Iterator[Trial]:
    usual = list(map(_values_in, check.runs))
    untried = [values for values in tests.singled_out if not any(map(values.issubset, usual))]
    for trial in check.reserve:
        if trial.passes:
            yield from [trial] * any(FEWEST_COUNTED <= own <= trial.passes for own in tests.limits)
        elif trial.repeats and tests.highest_count:
            yield _repeated(trial, tests.highest_count + 1)
        elif not trial.repeats and (tried := [values for values in untried if values <= _values_in(trial)]):
            yield trial
            untried = [values for values in untried if values not in tried or len(values) > 1]  # in either order


def _repeated(trial: Trial, times: int) -> Trial:
    ways = ([*script[:1] * times, *script[1:]] for script in scripts_of(trial.enter))
    return replace(trial, enter=" | ".join(", ".join(map(as_enter, way)) for way in ways))


def _values_in(trial: Trial) -> Values:
    return _spelt(trial.enter, str(trial.shows))


@cache
def _spelt(enter: str, shows: str) -> Values:
    return _as_values([shows, *(entry.strip("{}") for entry in chain(*scripts_of(enter)[0]))])


def _as_values(spelt: Sequence[str]) -> Values:
    return frozenset((value, spelt[:place].count(value)) for place, value in enumerate(spelt))


class _Tests:
    """What a program compares with. Values are spelt as they would be typed."""

    def __init__(self, program: t.Program) -> None:
        self._given: dict[str, list[t.Expr]] = defaultdict(list)
        counters, tests, limits = set(), [], []
        sizes: list[t.Expr] = []  # of its arrays and For loops
        for node in walk(program):
            if isinstance(node, t.Binary):
                tests.append(node)
            elif isinstance(node, t.Set) and isinstance(node.target, t.Name):
                self._given[node.target.name].append(node.value)
                if isinstance(step := node.value, t.Binary) and step.left == node.target and number_of(step.right) == 1:
                    counters.add(node.target.name)
            elif isinstance(node, t.Variable):
                self._given[node.name] += filter(None, [node.value])
                sizes += node.sizes
            elif isinstance(node, t.For):
                limits += [own for own in walk(node.first, node.last) if own != PAIR]  # a pair is no limit
                sizes.append(node.last)
            elif isinstance(node, t.Select):
                tests += [t.Binary("==", node.subject, arm.test) for arm in node.arms]
            elif isinstance(node, t.Call) and node.name == "append":
                counters.update(names_in(*node.arguments[:1]))
            elif isinstance(node, t.Call) and node.name == "repeat":
                sizes += node.arguments[1:]
            elif isinstance(node, t.Call) and node.name == "contains":
                tests += _as_equalities(node)
        self.singled_out = set(map(_as_values, filter(None, set(map(self._equal_in, tests)))))
        limits += [
            own
            for test in tests
            if counters and test.operator in ("==", "!=", "<", "<=", ">", ">=") and counters & {*names_in(test)}
            for own in walk(test)
        ]
        counts = [number_of(value) or 0 for own in limits for value in self._as_given(own)]
        self.highest_count = int(max((own for own in counts if FEWEST_COUNTED <= own <= MOST_COUNTED), default=0))
        self.limits = {*counts, *(number_of(value) or 0 for own in walk(*sizes) for value in self._as_given(own))}

    def _as_given(self, node: t.Node) -> list[t.Expr]:
        return self._given[node.name] if isinstance(node, t.Name) else [node] if isinstance(node, t.Expr) else []

    def _equal_in(self, test: t.Expr, sign: str = "") -> tuple[str, ...]:
        """Those that must all come up for the test to go its rare way: 1 and 10, in `a == 1 AND b == 10`."""
        if not isinstance(test, t.Binary):
            return ()
        if test.operator in ("AND", "OR"):
            sign = "==" if test.operator == "AND" else "!="
            return self._equal_in(test.left, sign) + self._equal_in(test.right, sign)
        sides = (test.left, test.right) if test.operator in ([sign] if sign else ["==", "!="]) else ()
        fixed = [given[0] for given in map(self._as_given, sides) if len(given) == 1]
        return tuple(str(own.value) for own in fixed if isinstance(own, t.Literal))


def _as_equalities(call: t.Call) -> list[t.Binary]:
    match call.arguments:
        case (t.Items(_, items), sought) if len(items) <= MOST_LISTED:
            return [t.Binary("==", sought, item) for item in items]
    return []
