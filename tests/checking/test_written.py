"""What a written checks.toml can say."""

import re
import tomllib

import pytest
from support.answers import written
from support.courses import follow_the_manual
from support.leaks import leaks
from support.running import ROOT, flowdeck
from support.small_class import mark

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.checking.examiner import Checklist, examine
from flowdeck.checking.results import Verdict
from flowdeck.checking.vocabulary import Check, ChecksFile, Then, Trial
from flowdeck.course.answers import check_answer
from flowdeck.course.assignment import read_assignment
from flowdeck.course.catalog import Course
from flowdeck.course.checks_file import checklist_for
from flowdeck.course.schema import build
from flowdeck.publishing.edition import Edition
from flowdeck.publishing.package import package_files

MANUAL = (ROOT / "docs/manual/checks.md").read_text("utf-8")
HIDDEN = '[[checks]]\ntext = "Unannounced"\nhidden = true\nruns = [{ enter = "7340917", shows = 22022751 }]\n'


def verdict(target, **keys):
    return examine(target, Checklist("", [Check("", **keys)], [])).verdict


def course_with(tmp_path, checks):
    (tmp_path / "course.toml").write_text('name = "Mine"\nreleased = ["times-table"]\n')
    (follow_the_manual(tmp_path) / "checks.toml").write_text(checks)
    return Course(tmp_path / "course.toml")


@pytest.mark.parametrize(
    ("printed", "wanted", "is_met"),
    [
        ("Your grade is B", {"shows": "A"}, False),
        ("A score of 85 earns a B", {"shows": "A"}, False),
        ("You get an A!", {"shows": "A"}, True),
        ("Your score gets a B", {"never": "C"}, True),
        ("UNDER WEIGHT", {"shows": "underweight"}, True),
        ("It isn't one", {"shows": "not"}, True),
        ("It is a knot", {"shows": "not"}, False),
        ("Healthy", {"shows": ["normal", "healthy"]}, True),
        ("Obese", {"shows": ["normal", "healthy"]}, False),
        ("Error!", {"never": ["invalid", "error"]}, False),
        ("Sum -15", {"shows": 15}, False),
        ("Sum - 15", {"shows": 15}, True),
        ("--15--", {"shows": 15}, True),
        ("Sum.....15", {"shows": 15}, True),
        ("Sum .15", {"shows": 15}, False),
        ("You have -$5", {"shows": -5}, True),
    ],
)
def test_texts_are_whole_words_and_numbers_have_signs(printed, wanted, is_met, target):
    answer = target(f"n = int(input())\nprint({printed!r})\n")
    assert verdict(answer, runs=[Trial("1", **wanted)]) is (Verdict.MET if is_met else Verdict.NOT_MET)


@pytest.mark.parametrize(
    ("labels", "printed", "found"),
    [
        (("tip", "tax"), ("Tip", "Tax"), Verdict.MET),
        (("tip", "tax"), ("Tax", "Tip"), Verdict.NOT_MET),
        (("average", "days above"), ("Average", "Days above average"), Verdict.MET),
        (("average", "days above"), ("Days above average", "Average"), Verdict.NOT_MET),
        (("pay", "gross pay"), ("Gross pay", "Pay"), Verdict.NOT_MET),
        (("pay", "gross pay"), ("Net pay", "Pay"), Verdict.MET),
    ],
)
def test_a_number_may_not_have_another_results_label(labels, printed, found, target):
    answer = target("n = int(input())\nprint('{}', n * 2)\nprint('{}', n * 3)\n".format(*printed))
    runs = [Trial("7", shows=14, label=labels[0]), Trial("7", shows=21, label=labels[1])]
    assert verdict(answer, runs=runs) is found


@pytest.mark.parametrize(
    ("printed", "line"),
    [
        ("'Day 1\\n', max(2, n // 10), 'of 5 days above'", "2 of 5 days above"),
        ("'Tens:', n // 10 + (n == 10), '\\nDays above:', n // 10 * (n != 10)", "Days above: 0"),
    ],
)
def test_the_run_and_the_line_that_are_shown_are_ones_that_go_wrong(printed, line, target):
    runs = [Trial("20", shows=2), Trial("40", shows=4), Trial("50", shows=5), Trial("10", shows=1)]
    checklist = Checklist("", [Check("", label="days above", runs=runs)], [])
    [result] = examine(target(f"n = int(input())\nprint({printed})\n"), checklist).results
    assert (result.entries, result.happened) == (("10",), f"it printed “{line}”")


@pytest.mark.parametrize(
    ("prompt", "test", "entries", "found"),
    [
        ("Large? (y/n)", "word == 'y'", ["Y"], Verdict.MET),
        ("Large? (y/n)", "word == 'y'", ["Y", "y"], Verdict.NOT_MET),
        ("Large?", "word == 'yes'", ["Yes"], Verdict.NOT_CHECKED),
        ("Enter a letter", "word in 'aeiou'", ["A"], Verdict.NOT_CHECKED),
        ("Text", "word[0] in 'aeiou'", ["IOU"], Verdict.NOT_MET),
    ],
)
def test_capitals_are_forgiven_only_where_they_are_beside_the_point(prompt, test, entries, found, target):
    answer = target(f"word = input({prompt!r})\nprint(8 if {test} else 5)\n")
    assert verdict(answer, runs=[Trial(entry, shows=8) for entry in entries]) is found


@pytest.mark.parametrize(
    ("zero", "found"),
    [("No vowels", Verdict.MET), ("", Verdict.NOT_CHECKED), ("Error: no", Verdict.NOT_CHECKED), ("1", Verdict.NOT_MET)],
)
def test_a_zero_may_be_in_words(zero, found, target):
    answer = target(f"n = input().count('a')\nprint(n or {zero!r})\ninput('Again, yes or no?')\n")
    assert verdict(answer, runs=[Trial("banana", shows=3), Trial("fig", shows=0)]) is found


def test_entries_go_on_one_line_for_an_answer_that_ends_without_reading_more(target):
    answer = target("print(sum(int(word) for word in input().split()) / 2)\n")
    assert verdict(answer, runs=[Trial("3 4", shows=3.5), Trial("1 8", shows=4.5)]) is Verdict.MET


@pytest.mark.parametrize(
    ("last", "verdicts"),
    [("print('Thrice ' + n * 3)", ["not checked", "not met"]), ("print(n * 3)\nprint('Bye ' + n)", ["not met"] * 2)],
)
def test_an_error_fails_the_check_whose_result_it_cut_off(last, verdicts, target):
    checks = [Check("twice", runs=[Trial("7", shows=14)]), Check("thrice", runs=[Trial("7", shows=21)])]
    report = examine(target(f"n = int(input())\nprint(n * 2)\n{last}\n"), Checklist("", checks, []))
    assert [result.verdict for result in report.results] == verdicts


@pytest.mark.parametrize(
    ("printed", "found"),
    [("{h}:{m}", Verdict.MET), ("{m}:{h}", Verdict.NOT_CHECKED), ("{m} minutes, {h} hours", Verdict.MET)],
)
def test_numbers_with_no_labels_keep_their_order_on_a_line(printed, found, target):
    answer = target(f"h, m = divmod(int(input()), 60)\nprint(f'{printed}')\n")
    runs = [Trial("125", shows=2, label="hours"), Trial("125", shows=5, label="minutes")]
    assert verdict(answer, runs=runs) is found


@pytest.mark.parametrize(
    ("answer", "found"),
    [
        ("print('Found' if n < 4 else 'Not found')", Verdict.MET),
        ("for k in 1, 2, 3:\n    print('Found' if k == n else 'Not found')", Verdict.NOT_MET),
        ("print(0)\nprint(n if n < 4 else 'Not found')", Verdict.NOT_CHECKED),
    ],
)
def test_a_search_gives_one_answer(answer, found, target):
    runs = [Trial("1", means="found"), Trial("3", means="found"), Trial("9", means="not found")]
    assert verdict(target(f"n = int(input())\n{answer}\n"), runs=runs) is found


@pytest.mark.parametrize(("highest", "found"), [(30, Verdict.MET), (29, Verdict.NOT_MET)])
def test_a_refusal_does_not_stand_for_a_message(highest, found, target):
    asking = f"while (n := int(input('Kilos?'))) > {highest}:\n    print('Invalid')\n"
    runs = [Trial("1", means="Small"), Trial("11", means="Large"), Trial("30", means="Large")]
    assert verdict(target(f"{asking}print('Small' if n < 10 else 'Large')\n"), runs=runs) is found


@pytest.mark.parametrize(
    ("rest", "found"),
    [
        ("k = int(input())\nprint(n, n + 1)\nprint('Place', k)", Verdict.MET),
        ("print(n, n + 1)\nprint('Place', int(input()))", Verdict.NOT_CHECKED),
        ("k = int(input())\nprint(n, n + 1)\nprint(k)", Verdict.NOT_CHECKED),
        ("k = int(input())\nprint(n, n + 1, k)", Verdict.NOT_MET),
    ],
)
def test_rows_beside_another_result(rest, found, target):
    assert verdict(target(f"n = int(input())\n{rest}\n"), runs=[Trial("7 3", rows=["7", "8"])]) is found


def test_an_entry_that_goes_to_a_question_of_the_answers_own_fails_nothing(target):
    code = "code = input('Code:') if input('Got a code? Y or N') == 'Y' else ''"
    answer = target(f"n = int(input())\n{code}\nprint(n - (code == 'ONE'))\n")
    assert verdict(answer, runs=[Trial("8 NONE", shows=8), Trial("8 ONE", shows=7)]) is Verdict.NOT_CHECKED


def test_a_name_that_is_only_shown_takes_its_entry_if_the_check_has_one(target):
    answer = target("input('Press Enter')\nname = input('Who?')\nprint(name, int(input()) * 2)\n")
    assert [verdict(answer, runs=[Trial(enter, shows=14)]) for enter in ("7", "Ann 7")] == [Verdict.MET] * 2


@pytest.mark.parametrize(
    ("menu", "add", "found"),
    [("1. Add stock  2. Quit", "1", Verdict.MET), ("(A)dd or (Q)uit", "A", Verdict.MET), ("?", "+", "not checked")],
)
def test_several_choices_are_found_in_a_menu(menu, add, found, target):
    answer = target(f"n = 20\nwhile input({menu!r}) == {add!r}:\n    n += int(input())\nprint(n)\n")
    assert verdict(answer, runs=[Trial("{add} 15 {quit}", shows=35)]) == found


@pytest.mark.parametrize(
    ("printed", "found"),
    [("a", "met"), ("a.lower()", "not checked"), ("'.'.join(a)", "not checked"), ("a[1:]", "not met")],
)
def test_a_text_that_is_worked_out_is_spelt_as_the_check_has_it(printed, found, target):
    answer = target(f"a = ''.join(word[0] for word in input().upper().split())\nprint({printed})\n")
    assert verdict(answer, runs=[Trial("'central processing unit'", shows="CPU")]) == found


@pytest.mark.parametrize(("words", "found"), [("Right first time!", "not checked"), ("Done", "not met")])
def test_a_count_may_be_in_words(words, found, target):
    answer = target(f"n = 1\nwhile input() != '7':\n    n += 1\nprint(n if n > 1 else {words!r})\n")
    assert verdict(answer, label="guesses", runs=[Trial("1 2 7", shows=3), Trial("7", shows=1)]) == found


def test_an_answer_that_starts_again_may_be_right(target):
    answer = target("while n := input('Number?'):\n    print(int(n) * 2)\n")
    assert verdict(answer, runs=[Trial("7", shows=14, then=Then.ENDS)]) is Verdict.NOT_CHECKED


def test_prompts_that_half_suggest_another_order_fail_nothing(target):
    answer = target("wage = int(input('Wage:'))\nhours = int(input('Hours:'))\nprint(wage * min(hours, 40))\n")
    runs = [Trial("20 14", shows=280), Trial("50 10", shows=400)]
    assert verdict(answer, asks=["hours worked", "hourly rate"], runs=runs) is Verdict.NOT_CHECKED


def test_a_pair_that_is_asked_the_other_way_round_each_time_fails_nothing(target):
    pair = "int(input('Quantity?')) * float(input('Price?'))"
    answer, runs = target(f"print({pair} + {pair})\n"), [Trial("1.5 2 2.5 4", shows=13)]
    assert verdict(answer, asks=["price", "quantity"], runs=runs) is Verdict.NOT_CHECKED


def test_an_error_after_a_name_is_the_answers_own(target):
    answer = target("name = input('Item?')\nprint(name, int(input('Price?')) * 2)\n")
    [result] = examine(answer, Checklist("", [Check("", runs=[Trial("milk 3.5", shows=7)])], [])).results
    assert result.verdict is Verdict.NOT_MET and "'3.5' is not a whole number" in result.happened


@pytest.mark.parametrize(
    ("printed", "found"), [("14.2 gallons for $9.00", "met"), ("$14.2 for gallons", "not met"), ("1423 cents", "met")]
)
def test_only_money_must_keep_its_cents(printed, found, target):
    answer = target(f"n = int(input())\nprint({printed!r})\n")
    assert verdict(answer, label="gallons", places=2, runs=[Trial("1", shows=14.23)]) == found


DOUBTFUL = {
    "a cent out": ("print(f'{(n + 1) / 100:.2f}')", {"places": 2, "label": "pay"}, {n: n / 100 for n in (4, 7, 9, 15)}),
    "a row's number": (
        "for k in range(n):\n    print('Month', k + 1, ':', 50)\nprint('It took', n + 1, 'months')",
        {"label": "months"},
        {2: 2, 3: 3, 5: 5},
    ),
    "only a row's number": ("for k in range(n):\n    print('Day', k + 1, ':', 50)", {"label": "days"}, {2: 2, 3: 3}),
    "the opposite label": ("print('Lowest', n * 2)", {"label": "highest"}, {4: 8, 7: 14}),
    "a player by name": ("print('Ann wins' if n > 5 else 'Bo wins')", {"label": "player wins"}, {9: 1, 3: 2}),
    "a number in words": ("print('Give', ['two', 'three'][n - 4], 'dimes')", {"label": "dimes"}, {4: 2, 5: 3}),
    "a number in an error": ("print(n or 'Cannot divide by 0')", {}, {4: 4, 0: 0}),
}


@pytest.mark.parametrize(("steps", "keys", "results"), DOUBTFUL.values(), ids=DOUBTFUL)
def test_a_number_that_may_or_may_not_be_the_result(steps, keys, results, target):
    runs = [Trial(str(entry), shows=result) for entry, result in results.items()]
    assert verdict(target(f"n = int(input())\n{steps}\n"), runs=runs, **keys) is Verdict.NOT_CHECKED


@pytest.mark.parametrize(
    ("more", "found"),
    [
        ("", "met"),
        ("if n == 2:\n    colours[2] = 'brown'\n", "not checked"),
        ("if n == 3:\n    print('red')\n", "not met"),
    ],
)
def test_one_of_several_answers_must_be_named_and_alone(more, found, target):
    answer = target(f"n = int(input())\ncolours = ['red', 'blue', 'green', 'blue']\n{more}print(colours[n])\n")
    runs = [Trial(str(n), means=colour) for n, colour in enumerate(["red", "blue", "green", "blue"])]
    assert verdict(answer, runs=runs) == found


def test_a_line_that_ends_another_answer_too_is_doubted(target):
    steps = "if n > 1:\n    print('Sorry')\nprint('Granted' if n <= 3 else 'Locked')\nif n >= 3:\n    print('Go away')"
    runs = [Trial("2", means="granted"), Trial("3", means="granted"), Trial("4", means="locked")]
    assert verdict(target(f"n = int(input())\n{steps}\n"), runs=runs) is Verdict.NOT_CHECKED


def test_mark_stops_at_a_check_that_the_solution_fails(tmp_path):
    course = course_with(tmp_path, '[[checks]]\ntext = "Mine"\nhidden = true\nruns = [{ enter = "7", shows = 15 }]')
    source = written(tmp_path / "in", {"ann/part1.py": "print(int(input()) * 2)\n"})
    with pytest.raises(FlowdeckError, match="fails the check “Mine”"):
        mark(course.programs[0].assignment, source, tmp_path / "marks")
    assert not (tmp_path / "marks").exists()


def test_python_that_never_converts_its_entry_fails(target):
    answer = target("n = input()\nif n < 10:\n    bill = n * 1.2\nelse:\n    bill = (n - 10) * 1.75\nprint(bill)\n")
    assert verdict(answer, runs=[Trial("5", shows=6)]) is Verdict.NOT_MET


@pytest.mark.parametrize(
    ("keys", "meets", "fails"),
    [
        (
            {"functions": 2},
            "def a(): pass\ndef b(): a()\nb()",
            "def a(): pass\ndef unused(): pass\ndef main(): a()\nmain()",
        ),
        ({"loop": True}, "for n in range(2): print(n)", "print(0)\nprint(1)"),
        ({"array": True}, "a = []\na.append(1)\nprint(a)", "a = 2\nprint(a in [1, 2])"),
        ({"never_calls": ["max"]}, "print('max(1, 2)')  # max(3)", "print(f'{max(1, 2)}')"),
        ({"never_calls": ["sort"]}, "def sort(a): return a\nprint(sort(1))", "a = [2, 1]\na.sort()"),
    ],
)
def test_structure(keys, meets, fails, target):
    assert verdict(target(meets), **keys) is Verdict.MET
    assert verdict(target(fails), **keys) is Verdict.NOT_MET


@pytest.mark.parametrize(
    ("checks", "is_derived"),
    [
        ('[[checks]]\ntext = "Mine"\nruns = [{ enter = "7", shows = 14 }]', False),
        ('derived = true\n[[checks]]\ntext = "Mine"\nruns = [{ enter = "7", shows = 14 }]', True),
        ('derived = ["part2"]\n[[checks]]\ntext = "Mine"\nruns = [{ enter = "7", shows = 14 }]', False),
        ('[[checks]]\ntext = "Mine"\nloop = true', True),
    ],
)
def test_written_and_derived_checks_are_combined(checks, is_derived, tmp_path):
    texts = [check.text for check in checklist_for(course_with(tmp_path, checks).programs[0]).checks]
    assert texts == ["It shows the right rows, in order"] * is_derived + ["Mine"]


def test_a_hidden_check_is_used_by_mark_and_is_in_nothing_that_students_get(tmp_path, target):
    course = course_with(tmp_path, HIDDEN + 'programs = ["part1"]\n')
    small_only = "n = int(input()) % 1000\nfor row in 1, 2, 3:\n    print(row, row * n)\n"
    assert check_answer(target(small_only), course.programs[0]).passed
    (tmp_path / "in").mkdir()
    (tmp_path / "in/ann_part1.py").write_text(small_only)
    flowdeck("mark", "times-table", "in", "--out", "marks", cwd=tmp_path)
    assert "did not meet: Unannounced" in (tmp_path / "marks/summary.html").read_text("utf-8")

    secrets = {"Unannounced", "7340917", "22022751"}
    assert flowdeck("site", "--pages-only", "--student", cwd=tmp_path).returncode == 0
    for file in (tmp_path / "build/student/docs/workbench").glob("*.*"):
        if file.stat().st_size > 500_000 and not file.name.startswith("flowdeck"):  # other people's software
            file.unlink()
    assert leaks(tmp_path / "build/student", secrets) == {}
    for student in (True, False):  # the wheel and the workbench are both made of these
        text = b"".join(package_files(Edition(course, student)).values())
        assert {secret for secret in secrets if secret.encode() in text} == (set() if student else secrets)


def test_a_check_that_students_have_cannot_need_a_hidden_one(tmp_path):
    course = course_with(tmp_path, HIDDEN + 'id = "a"\n[[checks]]\ntext = "B"\nloop = true\nneeds = ["a"]\n')
    with pytest.raises(FlowdeckError, match="since it is hidden"):
        checklist_for(course.programs[0])


def test_the_students_copy_has_derived_checks_that_work_without_the_solution(tmp_path, target):
    course = course_with(tmp_path, "")
    (tmp_path / "course.toml").write_text('name = "Mine"\n')
    files = package_files(Edition(Course(course.file), True))
    own = {name.rpartition("/")[2]: data for name, data in files.items() if "solutions/times_table/" in name}
    assert own.keys() == {"assignment.toml", "checks.toml"} and b"lastRow" not in b"".join(own.values())
    program = read_assignment(written(tmp_path / "copy", own) / "assignment.toml").programs[1]
    answer = "n = int(input())\nfor row in range(1, int(input()) + 1):\n    print(row, row * n)\n"
    assert program.assignment.is_withheld and check_answer(target(answer), program).passed
    assert check_answer(target(answer.replace(" + 1", "")), program).verdict is Verdict.NOT_MET


def test_the_manual_has_an_example_of_every_key_and_each_can_be_read():
    examples = [tomllib.loads(text) for text in re.findall(r"```toml.*?\n(.*?)```", MANUAL, re.DOTALL)]
    examples = [own for own in examples if "programs" not in own]
    used = {key for own in examples for key in own}
    for example in examples:
        build(ChecksFile, example)
        for check in example.get("checks", ()):
            used |= {*check, *(key for run in check.get("runs", []) + check.get("reserve", []) for key in run)}
    assert used == {*ChecksFile.__annotations__, *Check.__annotations__, *Trial.__annotations__}


def test_a_second_result_of_the_first_run_is_not_taken_for_fixed_text(target):
    answer = target("a = int(input())\nb = int(input())\nprint('Gap', a - b)\nprint('Sum', a + b)\n")
    assert verdict(answer, runs=[Trial("9 2", shows=7), Trial("9 2", shows=11), Trial("8 3", shows=11)]) is Verdict.MET
