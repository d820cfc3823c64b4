"""Checks that are worked out from a solution and its examples."""

import shutil

import pytest
from support.courses import edit
from support.derived import SAMPLES, program_in, sample, with_solution
from support.running import flowdeck

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.checking.results import Verdict
from flowdeck.course import checks_file
from flowdeck.course.answers import check_answer
from flowdeck.target import Target
from flowdeck.verification.reference import Verification

ANSWERS = sorted([*SAMPLES.glob("*/right_*"), *SAMPLES.glob("*/wrong_*")])


def copy_of(name, tmp_path):
    return shutil.copytree(SAMPLES / name, tmp_path / "assignments" / name, ignore=shutil.ignore_patterns("__*"))


@pytest.mark.parametrize("file", ANSWERS, ids=lambda file: f"{file.parent.name}/{file.stem}")
@pytest.mark.some(9)
def test_an_answer_is_judged_as_labelled(file):
    report = check_answer(Target(file), sample(file.parent.name))
    assert report.verdict is (Verdict.MET if file.stem.startswith("right") else Verdict.NOT_MET), report.results


def test_the_run_that_is_shown_is_one_with_a_wrong_result(tmp_path, target):
    source = 'kg = int(input())\nprint("Charge:", 5 if kg <= 2 else 5 + (kg - 2) * 3)\n'
    program = with_solution(tmp_path, source, ("1", ["5"]), ("6", ["17"]))
    [result] = check_answer(target(source.replace("(kg - 2)", "kg"), "a.py"), program).results
    assert (result.verdict, int(result.entries[0]) > 2) == ("not met", True)


@pytest.mark.parametrize(
    ("name", "shown", "verdict"),
    [
        ("a.txt", "int(n) * 2", "met"),
        ("a.txt", "int(n) * 3", "not met"),
        ("a.txt", "n + n", "not checked"),  # Python joins the two texts
        ("a.pseudo", "n + n", "met"),
    ],
)
def test_a_text_that_is_python_too_has_a_verdict_only_if_both_agree(name, shown, verdict, tmp_path, target):
    program = with_solution(tmp_path, "print(int(input()) * 2)\n", ("4", ["8"]))
    assert check_answer(target(f"n = input()\nprint({shown})\n", name), program).verdict == verdict


def test_a_failure_at_a_boundary_names_both_sides_and_has_its_path():
    [result] = check_answer(Target(SAMPLES / "grade/wrong_04.txt"), sample("grade")).results
    assert result.happened == "with 90 you print the same as with 89, but 90 calls for “Your grade is A”"
    assert result.entries == ("90",) and result.run.coverage.arrows


@pytest.mark.parametrize(
    ("printed", "verdict"),
    [
        ('"You owe", fee', Verdict.MET),
        ('"Fee -", fee', Verdict.MET),
        ('"You owe", -fee', Verdict.NOT_MET),
        ('"You owe", hours', Verdict.NOT_MET),
        ('"Fee:", fee + 1, "\\nOr is it", fee', Verdict.NOT_CHECKED),
    ],
)
def test_a_number_counts_with_its_sign_and_where_it_is_given_as_the_result(printed, verdict, target):
    answer = target(f"hours = int(input())\nfee = min(hours * 3, 20)\nprint({printed})\n")
    assert check_answer(answer, sample("fee")).verdict is verdict


def shipping_with(old, new, target):
    source = (SAMPLES / "shipping/solution.py").read_text("utf-8")
    assert old in source
    return check_answer(target(source.replace(old, new)), sample("shipping")).results


def test_a_slip_in_asking_again_fails_only_the_check_for_that(target):
    charge, words, asking = shipping_with("<= 0", "< 0", target)
    assert (charge.verdict, words.verdict, asking.verdict) == ("met", "met", "not met") and "left to" in charge.reason
    assert (asking.entries, asking.expected) == (("0",), "it waits for another entry")


def test_with_no_validation_at_all_the_error_message_is_missed_too(target):
    _, words, _ = shipping_with("weight <= 0", "False", target)
    assert words.happened.startswith("with 0 you print the same as with 0.1, but 0 calls for “Weight must be positive”")


def test_what_is_expected_of_a_run_that_stops_short_names_all_its_entries(target):
    charge, _, _ = shipping_with('print("Weight must be positive")', "print(wieght)", target)
    assert (charge.entries, charge.expected) == (("-1",), "with -1, 6, it runs with no error")


def test_words_that_we_cannot_read_are_not_checked_and_the_run_is_given(target):
    answer = "y = int(input())\nprint('Schaltjahr' if y % 4 == 0 and y % 100 or y % 400 == 0 else 'Gemeinjahr')\n"
    [result] = check_answer(target(answer), sample("leap")).results
    assert result.verdict is Verdict.NOT_CHECKED and "jahr" in result.reason and result.entries


def test_a_question_that_the_checks_have_no_entry_for_is_not_checked(target):
    answer = "hours = int(input('Hours? '))\nrate = int(input('Rate? '))\nprint(min(hours * rate, 20))\n"
    [result] = check_answer(target(answer), sample("fee")).results
    assert result.verdict is Verdict.NOT_CHECKED and "Rate?" in result.reason


def test_an_answer_may_ask_to_go_round_again_and_for_a_name_that_it_uses(target):
    answer = """\
while True:
    hours = int(input("Hours? "))
    print("Fee:", min(hours * 3, 20))
    if input("Another car? (Y/N) ") != "Y":
        break
"""
    assert check_answer(target(answer), sample("fee")).passed
    asks_first = 'if input("Number plate? ") == "":\n    print("None")\n' + answer
    assert check_answer(target(asks_first), sample("fee")).passed


@pytest.mark.parametrize(
    ("ranges", "verdict"),
    [("", Verdict.NOT_CHECKED), ("{ hours = [0, 80.0] }", Verdict.NOT_MET), ("{ worked = [0, 80] }", Verdict.MET)],
)
def test_a_range_settles_whether_a_fraction_is_fair(ranges, verdict, tmp_path, target):
    folder = copy_of("paycheck", tmp_path)
    edit(folder / "assignment.toml", "examples", f"ranges = {ranges}\nexamples" if ranges else "examples")
    whole_hours = (folder / "solution.py").read_text().replace("hours = float", "hours = int")
    assert check_answer(target(whole_hours), program_in(folder)).verdict is verdict


@pytest.mark.parametrize(
    ("ranges", "message"), [("days = [1, 7]", ":7: .* names `days`"), ("hours = [9, 1]", r"\[lowest, highest\]")]
)
def test_a_mistaken_range_is_reported(ranges, message, tmp_path):
    folder = copy_of("fee", tmp_path)
    edit(folder / "assignment.toml", "examples", f"ranges = {{ {ranges} }}\nexamples")
    with pytest.raises(FlowdeckError, match=message):
        checks_file.derived_checks(program_in(folder))


@pytest.mark.parametrize(
    ("shown", "verdict"), [("n * i", "met"), ("i - 1, n * i", "not met"), ("n + i", "not met"), ("i", "not met")]
)
def test_a_table_need_not_number_its_rows_but_may_not_misnumber_them(shown, verdict, tmp_path, target):
    table = "n = int(input())\nfor i in range(1, 4):\n    print({})\n"
    program = with_solution(tmp_path, table.format("i, 'x', n, '=', n * i"), ("7", ["1 x 7 = 7", "3 x 7 = 21"]))
    assert check_answer(target(table.format(shown)), program).verdict == verdict


def test_a_tie_that_the_solution_breaks_by_chance_fails_nobody(tmp_path, target):
    source = 'a = int(input())\nb = int(input())\nprint("First wins" if a > b else "Second wins")\n'
    program = with_solution(tmp_path, source, ("8 3", ["First wins"]), ("2 9", ["Second wins"]))
    assert check_answer(target(source.replace(">", ">=")), program).verdict is Verdict.NOT_CHECKED
    assert check_answer(target(source.replace(">", "<")), program).verdict is Verdict.NOT_MET


def test_a_boundary_that_floating_point_can_tip_is_not_tried(tmp_path, target):
    source = 'n = int(input())\nprint("Cheap" if n * 0.07 <= 7 else "Dear")\n'  # 100 * 0.07 is just over 7
    program = with_solution(tmp_path, source, ("60", ["Cheap"]), ("140", ["Dear"]))
    assert check_answer(target(source.replace("n * 0.07", "n * 7 / 100")), program).passed
    assert check_answer(target(source.replace("<= 7", "<= 7.1")), program).verdict is Verdict.NOT_MET


def test_a_program_with_no_entries_is_checked_by_what_it_prints(tmp_path, target):
    source = "for n in range(1, 6):\n    print(n, n * n)\n"
    program = with_solution(tmp_path, source, ("", ["2 4", "5 25"]))
    assert check_answer(target(source.replace("n, n", 'n, "squared is", n')), program).passed
    assert check_answer(target(source.replace("6", "7")), program).verdict is Verdict.NOT_MET


def test_the_printed_checks_can_be_kept_and_then_need_no_solution(tmp_path):
    folder = copy_of("temps", tmp_path)
    (tmp_path / "course.toml").write_text('name = "Mine"\n')
    derived = checks_file.derived_checks(program_in(folder))
    (folder / "checks.toml").write_text(flowdeck("checks", "temps", cwd=tmp_path).stdout, "utf-8")
    (folder / "solution.py").write_text("print('gone')\n")
    kept = checks_file.checklist_for(program_in(folder)).checks
    assert [check.runs for check in kept] == [check.runs for check in derived]
    assert check_answer(Target(folder / "right_06.py"), program_in(folder)).passed
    assert check_answer(Target(folder / "wrong_07.py"), program_in(folder)).verdict is Verdict.NOT_MET


def test_they_are_derived_once_until_the_solution_changes(tmp_path, monkeypatch):
    folder = copy_of("fee", tmp_path)
    first = checks_file.derived_checks(program_in(folder))
    with monkeypatch.context() as patch:
        patch.delattr(checks_file, "derive")
        assert checks_file.derived_checks(program_in(folder)) == first
    edit(folder / "solution.py", "* 3", "* 4")
    assert checks_file.derived_checks(program_in(folder))[0].runs[0].shows == 16
    next(folder.glob("__pycache__/*.json")).write_text("{")
    assert checks_file.derived_checks(program_in(folder))[0].runs[0].shows == 16


def test_verify_lists_the_faults_that_would_pass(tmp_path):
    folder = copy_of("grade", tmp_path)
    assert not [note for note in Verification(program_in(folder)).report().notes if "would pass" in note]
    weak = copy_of("grade", tmp_path / "weak")
    (weak / "checks.toml").write_text('[[checks]]\ntext = "B"\nruns = [{ enter = "85", shows = "B" }]\n')
    report = Verification(program_in(weak)).report()
    assert not report.failures
    assert "  `score > 90?` for `score >= 90?` on line 5 would pass; it shows with 90" in report.notes


def test_a_failed_example_shows_what_was_printed(tmp_path):
    folder = copy_of("fee", tmp_path)
    edit(folder / "assignment.toml", "Fee: 12", "Fee: 13")
    [failure] = Verification(program_in(folder)).report().failures
    assert failure.endswith("it printed:\n    How many hours? \n    > 4\n    Fee: 12")
