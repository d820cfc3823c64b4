"""`make test` takes a few of a test's many like cases. With SWEEP=1, as in CI, it takes them all."""

import os

IS_SWEEP = bool(os.environ.get("SWEEP"))


def some(cases, count):
    """Evenly spread, and starting with the first."""
    cases = list(cases)
    if IS_SWEEP or len(cases) <= count:
        return cases
    return [cases[number * len(cases) // count] for number in range(count)]


def many(usually, in_a_sweep):
    return in_a_sweep if IS_SWEEP else usually
