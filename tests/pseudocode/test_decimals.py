"""Typed pseudocode decides as exact arithmetic does."""

import math
from fractions import Fraction
from random import Random

from support.typed import typed

from flowdeck.runner.console import Inputs
from flowdeck.runner.runs import of_runnable

SOURCE = """Declare Real a, b, c, d
Input a, b, c, d
Print a + b = c, c - a - b > 0, a * b >= d, Int(a * 100), c DIV b, round(a * b, 3)"""


def test_amounts_of_money_compare_and_divide_exactly(tmp_path):
    runnable, chance = typed(tmp_path, SOURCE).runnable("pseudocode"), Random(0)
    for _ in range(300):
        a, b = (Fraction(chance.randrange(1, 10 ** chance.randint(1, 6)), 100) for _ in range(2))
        c, d = a + b + Fraction(chance.choice((0, 0, 1, -1)), 100), a * b + Fraction(chance.randrange(2), 10_000)
        exact = a + b == c, c > a + b, a * b >= d, a * 100, c // b, math.floor(a * b * 1000 + Fraction(1, 2)) / 1000
        run = of_runnable(runnable, Inputs(tuple(f"{float(value):.4f}" for value in (a, b, c, d))))
        assert run.output.split() == list(map(str, exact)), (a, b, c, d)


def test_whole_numbers_and_plain_entries_are_left_as_they_are(tmp_path):
    source = (
        "Declare Integer n\nDeclare Real x\nInput n\nInput x\nIf n * 3 > 5 AND x < 0.1 Then\nDisplay x * 0.1\nEnd If"
    )
    assert "asDecimal" not in repr(typed(tmp_path, source).listing.program)
