"""Typed pseudocode decides as exact arithmetic does."""

import math
from decimal import Decimal
from fractions import Fraction
from random import Random

from support.typed import every_way, typed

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


def test_amounts_are_shown_as_exact_arithmetic_gives_them(tmp_path):
    source = "Input a, b\nPrint a - b, a * 0.07, 20 - a, toString(b * 3.14159), '=' & a + b"
    runnable, chance = typed(tmp_path, source).runnable("pseudocode"), Random(0)
    for _ in range(300):
        a, b = (Decimal(chance.randrange(1, 10 ** chance.randint(1, 6))) / 100 for _ in range(2))
        exact = a - b, a * Decimal("0.07"), 20 - a, b * Decimal("3.14159"), a + b
        shown = of_runnable(runnable, Inputs((str(a), str(b)))).output.replace("=", " ").split()
        assert tuple(map(Decimal, shown)) == exact


def test_what_is_tiny_or_long_keeps_its_value_and_a_list_is_mended_too(tmp_path):
    source = """x = 1.0
For i = 1 To 40
    x = x / 2
tenths = [0.1 * 3]
append(tenths, 0.1 * 7)
Print x, 0.00000000000000000016 * 3, 0.1 + 0.2 - 0.3, 0.1 * 10 / 3, tenths"""
    assert every_way(typed(tmp_path, source), tmp_path).output == f"{2**-40} 4.8e-19 0.0 {1 / 3} [0.3, 0.7]\n"


def test_whole_numbers_and_plain_entries_are_left_as_they_are(tmp_path):
    source = "Declare Integer n\nDeclare Real x\nInput n\nInput x\nIf n * 3 > 5 AND x < 0.1 Then\nDisplay x / 2\nEnd If"
    assert "asDecimal" not in repr(typed(tmp_path, source).listing.program)


def test_an_entry_may_have_a_fraction_though_its_program_shows_none(tmp_path):
    assert every_way(typed(tmp_path, "Input cost\nPrint 20 - cost"), tmp_path, ["13.99"]).output == "6.01\n"
