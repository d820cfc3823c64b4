"""Derived checks on programs that go round: no passes, many, and results that come late."""

import pytest
from support.derived import SAMPLES, sample, with_solution

from flowdeck.course.answers import check_answer

WATER = (SAMPLES / "water/solution.py").read_text("utf-8")
BILL, TOTAL = 'print(f"Bill: ${bill:.2f}")', 'print(f"Total'
LISTING = {BILL: "bills.append(bill)", TOTAL: f"for bill in bills:\n    {BILL}\n{TOTAL}"}


def changed(source, changes):
    for old, new in changes.items():
        assert old in source
        source = source.replace(old, new)
    return source


def unmet(source, program, target):
    return [result for result in check_answer(target(source), program).results if result.verdict != "met"]


@pytest.fixture
def water(target):
    return lambda changes: unmet("bills = []\n" + changed(WATER, changes), sample("water"), target)


def test_an_error_when_the_sentinel_comes_first_is_left_to_the_marker(water):
    [result] = water({TOTAL: f"print(bill)\n{TOTAL}"})
    assert (result.verdict, result.entries) == ("not checked", ("-1",)) and "error" in result.reason


@pytest.mark.parametrize(("limit", "verdicts"), [(6, {"not met"}), (20, {"not checked"}), (100, set())])
def test_an_answer_is_taken_past_its_own_limit(limit, verdicts, water):
    results = water({"!= -1": f"!= -1 and len(bills) < {limit}", BILL: f"{BILL}; bills.append(bill)"})
    assert {own.verdict for own in results if "goes on" in own.text} == verdicts


def test_a_message_is_quoted_with_its_numbers(water):
    [result] = water({'print("Units must be from 0 to 500.")': "pass"})
    assert result.happened.endswith("600 calls for “Units must be from 0 to 500.”")


def test_two_slips_are_both_shown(water):
    bill, _, message = water({">= 100": "> 100", "> 500": ">= 500"})
    assert bill.entries == ("100",) and bill.happened.endswith("; it also goes wrong with 500")
    assert (message.verdict, message.failed_runs) == ("not met", {"500"})


def test_results_may_be_listed_at_the_end_but_not_left_out(water):
    assert [own.verdict for own in water(LISTING)] == ["not checked"]
    assert [own.verdict for own in water({BILL: "pass"})] == ["not met"]


def test_a_count_is_tried_at_zero_and_past_an_array(tmp_path, target):
    source = 'n = int(input("Days"))\nt = 0\nfor i in range(n):\n    t += int(input("Steps"))\nprint("Total", t)\n'
    program = with_solution(tmp_path, source, ("3 40 90 65", ["195"]))
    [empty] = unmet(source + "mean = t / n\n", program, target)
    assert (empty.verdict, empty.entries) == ("not checked", ("0",))
    stored = "days = [0] * 12\n" + changed(source, {"    t +=": "    days[i] = t\n    t +="})
    assert {(own.verdict, own.entries[0]) for own in unmet(stored, program, target)} == {("not checked", "25")}


def test_a_lowest_that_starts_too_low_is_left_to_the_marker(tmp_path, target):
    source = "n = int(input())\nlow = n\nwhile n != 0:\n    low = min(low, n)\n    n = int(input())\nprint(low)\n"
    program = with_solution(tmp_path, source, ("12 4 20 0", ["4"]))
    [result] = unmet(changed(source, {"low = n": "low = 100"}), program, target)
    assert result.verdict == "not checked" and "“100”" in result.reason


def test_a_number_is_no_choice_for_being_on_the_menu_too(tmp_path, target):
    source = """\
kind = input("1 or 2? ")
count = int(input("Tickets? "))
print("Refused" if count < 1 else count * 12 if kind == "1" else count * 7)
"""
    program = with_solution(tmp_path, source, ("1 1", ["12"]), ("2 5", ["35"]))
    assert ("not met", "0") in [
        (own.verdict, own.entries[1]) for own in unmet(source.replace("< 1", "< 0"), program, target)
    ]


FLOYD = """\
k = 0
for row in range(int(input())):
    for _ in range(row + 1):
        k += 1
        print(k, end=' ')
    print()
"""


@pytest.mark.parametrize(
    ("changes", "verdicts"),
    [({"' '": "'\\t'"}, []), ({"    print()\n": ""}, ["not checked"]), ({"k = 0": "k = 1"}, ["not met"])],
)
def test_a_triangle_of_numbers_has_a_shape(changes, verdicts, tmp_path, target):
    program = with_solution(tmp_path, FLOYD, ("3", ["1", "2 3", "4 5 6"]))
    assert [own.verdict for own in unmet(changed(FLOYD, changes), program, target)] == verdicts


def test_messages_may_wait_until_a_counted_loop_has_ended(tmp_path, target):
    start, size = "count = int(input('Eggs?'))\n", "'Large' if egg > 60 else 'Small'"
    solution = f"{start}for _ in range(count):\n    egg = int(input('Weight?'))\n    print({size})\n"
    program = with_solution(tmp_path, solution, ("2 48 70", ["Small", "Large"]))
    answer = f"{start}for egg in [int(input('Weight?')) for _ in range(count)]:\n    print(egg, {size})\n"
    assert [own.verdict for own in unmet(answer, program, target)] == ["not checked"]
