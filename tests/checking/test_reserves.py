"""Runs that are tried only on an answer whose own tests call for them."""

import pytest

from flowdeck.checking.reserves import with_reserves
from flowdeck.checking.vocabulary import Check, Trial

RESERVE = [Trial("9 8", 17), Trial("8 9", 17), Trial("8 8", 16), Trial("1 2, {yes} | 3, 4", repeats=True)]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("print(a == 7, a + b == 15, a == 0 and b == 0, a > 9)", []),
        ("print(a + b == 17)", ["9 8"]),
        ("STAND = 17\nprint(a + b != STAND)", ["9 8"]),
        ("print(a + b in (15, 16))", ["8 8"]),
        ("print(a == 8 and b == 9)", ["9 8", "8 9"]),
        ("print(a != 8 or b != 8)", ["8 8"]),
        ("a += 1\nprint(a)", []),
        ("a += 1\nprint(a >= 2)", ["1 2, 1 2, 1 2, '{yes}' | 3, 3, 3, 4"]),
        ("for i in (1, 2):\n    b -= 1\nprint(b > 500)", []),
    ],
)
def test_what_an_answer_singles_out_or_counts_to_is_tried(target, source, expected):
    program = target(f"a = int(input())\nb = int(input())\n{source}\n").draft.program
    [check] = with_reserves([Check("It adds", runs=[Trial("7 8", 15)], reserve=RESERVE)], program)
    assert [trial.enter for trial in check.runs] == ["7 8", *expected]
