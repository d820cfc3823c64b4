"""Right answers pass however they are worded, and wrong ones fail for the right reason."""

import csv
import re
from pathlib import Path

import pytest
from support.answers import CHOSEN_ACE, PART1, PART3

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.checking.examiner import Checklist, examine
from flowdeck.checking.results import Verdict
from flowdeck.checking.vocabulary import Check, Plays, Trial
from flowdeck.course.answers import check_answer
from flowdeck.course.catalog import find_program
from flowdeck.target import Target

ANSWERS = Path(__file__).parent / "answers"  # model-labelled


def labelled():
    for labels in sorted(ANSWERS.glob("*/labels.tsv")):
        for row in csv.DictReader(labels.read_text("utf-8").splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE):
            program = row.get("against") or re.search(r"part\d", row["file"])[0]
            yield pytest.param(labels.parent / row["file"], program, row["verdict"], id=row["file"])


def failures(report):
    return [result for result in report.results if result.verdict is Verdict.NOT_MET]


@pytest.mark.parametrize(("file", "program", "label"), list(labelled()))
def test_an_answer_is_judged_as_labelled(file, program, label):
    report = check_answer(Target(file), find_program(program))
    assert report.verdict is {"right": Verdict.MET, "wrong": Verdict.NOT_MET}[label], failures(report)


SPOILED = [
    ("part1", "total = first + second", "total = first - second", "shows the sum"),
    ("part1", '        print("Sum:", total)\n', "        pass\n", "shows the sum"),
    ("part1", "total == 21", "total >= 21", "asterisk"),
    ("part1", "total == 21", "total != 21", "asterisk"),
    ("part1", 'total, "*")', "total)", "asterisk"),
    ("part1", "first != 0 or second != 0", "first != 0 and second != 0", "Two zeros"),
    ("part1", "first != 0 or second != 0", "first != 0", "Two zeros"),
    ("part1", "first != 0 or second != 0", "True", "Two zeros"),
    ("part1", "while not is_valid", "if not is_valid", "refuses"),
    ("part1", 'entry == "11"', 'entry == "11" or entry == "12"', "refuses"),
    ("part1", '    print("Goodbye!")\n', "", "goodbye"),
    ("part1", '    print("Goodbye!")\n', '        print("Goodbye!")\n', "goodbye"),
    ("part1", "        if first == 0 or", '        print("Welcome to Card Sums!")\n        if first == 0 or', "greets"),
    ("part1", "total = first + second", "total = min(first + second, 21)", "shows the sum"),
    ("part1", '    print("Goodbye!")', '    show_sum(0, 0)\n    print("Goodbye!")', "no sum"),
    ("part2", "len(entry) == 1", "len(entry) <= 1", "empty"),
    ("part2", ' or entry == "Q"', "", "J, Q and K"),
    ("part2", "value = 11", "value = 1", "A as 11"),
    ("part3", "value = read_ace()", "value = 11", "1 or 11"),
    ("part3", "return int(answer)", "return 12 - int(answer)", "1 or 11"),
    ("part3", 'while answer != "1"', 'if answer != "1"', "nothing else"),
    ("part3", 'print("Enter 1 or 11.")', "print(anser)", "nothing else"),
    ("part3", 'print("Enter 1 or 11.")', 'prnt("Enter 1 or 11.")', "nothing else"),
]


@pytest.mark.parametrize(("name", "old", "new", "check"), SPOILED)
def test_a_spoiled_reference_fails_only_the_check_for_its_fault(name, old, new, check, target):
    program = find_program(name)
    source = program.target.script.read_text("utf-8")
    assert old in source
    [failure] = failures(check_answer(target(source.replace(old, new)), program))
    assert check in failure.text
    assert failure.expected and failure.happened and failure.hint


REWORDED = [
    ('print("Sum:", total, "*")', 'print("*", total)'),
    ('print("Sum:", total, "*")', 'print(f"{first} + {second} = {total}*")'),
    ('print("Sum:", total', 'print("***** Sum *****", total'),
    ('"Welcome to Card Sums!"', '"* * * 21 * * *  Twenty-one, 15 ways"'),
    ('"First card: "', '"Card 1 of 2 (1-11, as in 15 = 7 + 8): "'),
    (
        "            show_sum(first, second)\n",
        '            show_sum(first, second)\n            input("Press Enter")\n',
    ),
    ('print("Welcome to Card Sums!")', 'name = input("Name? ").title()\n    print(f"Hello, {name}")'),
    ('print("Enter a whole number from 1 to 11, or 0 to quit.")', 'print(entry, "is not from 1 to 11")'),
    ('"0123456789"', '"023456789"'),
    (' or entry == "11"', ""),
]


@pytest.mark.parametrize(("old", "new"), REWORDED)
def test_a_reworded_reference_passes(old, new, target):
    program = find_program("part1")
    source = program.target.script.read_text("utf-8")
    assert old in source
    report = check_answer(target(source.replace(old, new)), program)
    assert report.passed, failures(report)


@pytest.mark.parametrize(
    ("question", "worth_11", "verdict"),
    [
        ("1) eleven\\n2) one", "1", Verdict.MET),
        ("[1] 11 points, [2] 1 point", "1", Verdict.MET),
        ("Type 1 for high or 2 for low", "1", Verdict.MET),
        ("1 = one, 2 = eleven", "2", Verdict.MET),
        ("1 = one, 2 = eleven", "1", Verdict.NOT_MET),
        ("1. Low (1)  2. High (11)", "1", Verdict.NOT_MET),
        ("Card 1: A. Card 2: to come. Is it 1 or 11?", "1", Verdict.NOT_MET),
    ],
)
def test_an_ace_may_be_chosen_from_a_menu_that_tells_the_truth(question, worth_11, verdict, target):
    menu = f"""\
    if card == "A":
        while card != "1" and card != "2":
            card = input("{question} ")
        return 11 if card == "{worth_11}" else 1
"""
    report = check_answer(target(PART3.replace(CHOSEN_ACE, menu)), find_program("part3"))
    assert report.verdict is verdict, failures(report)


def marked(source, target):
    return check_answer(target(source), find_program("part1"), with_hidden=True)


def doubts(report):
    assert not failures(report)
    return [result.reason for result in report.results if result.verdict is Verdict.NOT_CHECKED]


def test_cards_that_stop_at_10_leave_the_asterisk_to_the_marker(target):
    report = marked(PART1.replace(", '11'", ""), target)
    [doubt] = doubts(report)
    assert doubt.startswith("with 4, 11, it printed “No good") and any("takes 11" in own for own in report.warnings)


def test_a_bad_card_with_no_message_is_doubted_only_if_others_have_one(target):
    drops_it = BOTH_ON_ONE_LINE.replace(
        "    if a < 1 or b < 1", "    if b < 0:\n        continue\n    if a < 1 or b < 1"
    )
    [doubt] = doubts(marked(drops_it, target))
    assert doubt.startswith("with “3,-5” it has no message") and "“Not valid”" in doubt
    assert marked(drops_it.replace('print("Not valid")', "pass"), target).passed


def test_a_bare_number_at_the_end_may_be_a_count_and_not_a_sum(target):
    source = PART1.replace('"Total", ', "").replace('print("Cheerio")', 'print("Cheerio. Slips:")\nprint(0)')
    assert "may be a result" in doubts(marked(source, target))[0]


def test_plain_english_is_neither_a_pass_nor_a_fail(target):
    text = (ANSWERS / "class/s43_part1.txt").read_text("utf-8")
    text, count = re.subn(r"(?m)^(\s*)Set \w+ = \w+ \+ \w+.*$", r"\1Work out what the two cards come to", text)
    assert count
    report = check_answer(target(text, "mine.txt"), find_program("part1"))
    assert report.verdict is Verdict.NOT_CHECKED and not report.passed
    assert "plain English" in report.results[0].reason


def test_a_game_with_no_record_or_that_breaks_on_a_word_fails(target):
    game = 'import random\nbet = int(input("Bet? "))\nprint("You drew", random.randint(2, 21), "for", bet * 2)\n'
    report = check_answer(target(game), find_program("blackjack"))
    assert [result.verdict for result in report.results] == [Verdict.NOT_MET, Verdict.MET, Verdict.NOT_MET]
    assert any(line.startswith("B7") for line in report.left_to_marker)


def test_dominoes_with_too_few_classes_fail(target):
    report = check_answer(target("class Bone:\n    pass\nprint(1)\n"), find_program("chicken-foot"))
    assert [result.verdict for result in report.results] == [Verdict.NOT_MET, Verdict.NOT_MET, Verdict.MET]


BOTH_ON_ONE_LINE = """\
print("Welcome")
while True:
    a, b = map(int, input("Two cards: ").split(","))
    if a == 0 and b == 0:
        break
    if a < 1 or b < 1 or a > 11 or b > 11:
        print("Not valid")
    else:
        print(a + b, "*" if a + b == 21 else "")
print("Goodbye")
"""


def test_a_program_that_reads_a_pair_on_one_line_is_not_blamed_for_half_a_pair(target):
    assert check_answer(target(BOTH_ON_ONE_LINE), find_program("part1")).passed
    report = check_answer(target(BOTH_ON_ONE_LINE.replace(" or b > 11", "")), find_program("part1"))
    assert "refuses" in failures(report)[0].text


@pytest.mark.parametrize(("high", "low"), [("h", "l"), ("high", "low"), ("eleven", "one")])
@pytest.mark.parametrize("is_right", [True, False])
def test_a_word_for_the_ace_must_mean_what_it_says(high, low, is_right, target):
    question = f"""\
    if card == "A":
        while card != "{high}" and card != "{low}":
            card = input("{"High or low" if high[0] == "h" else "One or eleven"}? ")
        return 11 if card == "{high if is_right else low}" else 1
"""
    report = check_answer(target(PART3.replace(CHOSEN_ACE, question)), find_program("part3"))
    assert report.verdict is (Verdict.MET if is_right else Verdict.NOT_MET), failures(report)


@pytest.mark.parametrize(
    ("texts", "printed", "verdict"),
    [
        (["Total: 51", "Average: 17"], ["The average is 17.0", "The total is 51"], Verdict.MET),
        (["Total: 51", "Average: 17"], ["Total: 17", "Average: 51"], Verdict.NOT_CHECKED),
        (["Total: 51", "Average: 17"], ["So far: 51", "Total: 52", "Average: 17"], Verdict.NOT_CHECKED),
        (["Total: 51", "Average: 17"], ["Total: 24", "In all 51", "Mean 17"], Verdict.MET),
        (["Total: 51", "Average: 17"], ["Total: 51", "Average: 16"], Verdict.NOT_MET),
        (["3", "2", "1"], ["1", "2", "3"], Verdict.NOT_MET),
    ],
)
def test_an_examples_results_in_other_words_and_orders(texts, printed, verdict, target):
    checklist = Checklist("", [Check("", runs=[Trial(prints=texts)])], [])
    assert examine(target("".join(f"print({line!r})\n" for line in printed)), checklist).verdict is verdict


@pytest.mark.parametrize(("step", "verdict"), [("+", Verdict.NOT_CHECKED), ("*", Verdict.NOT_MET)])
def test_a_running_total_is_not_failed_for_coming_early(step, verdict, target):
    source = f"total = 0\nn = int(input())\nwhile n:\n total {step}= n\n print(total)\n n = int(input())\nprint()\n"
    assert examine(target(source), Checklist("", [Check("", runs=[Trial("3 9 0", shows=12)])], [])).verdict is verdict


def test_a_run_that_stops_short_is_not_compared_with_itself(target):
    runs = [Trial("0", means="too small"), Trial("0 5", means="big"), Trial("5", means="big")]
    [result] = examine(target('n = int(input())\nprint("big")\n'), Checklist("", [Check("", runs=runs)], [])).results
    assert result.happened == "with 0 you print the same as with 5, but 0 calls for “too small”"


def test_a_mark_on_every_result_does_not_count_as_marking_one(target):
    decorated = PART1.replace(', "*"', "").replace('"Total"', '"* Total"')
    [failure] = failures(check_answer(target(decorated), find_program("part1")))
    assert "asterisk" in failure.text and "just as it printed" in failure.happened


@pytest.mark.parametrize(
    ("source", "verdict"),
    [
        ("n = 1\nwhile n:\n    pass\n", Verdict.NOT_MET),
        ("n = 1\nwhile n:\n    n += 1\n", Verdict.NOT_CHECKED),
        ("print(int(input()) + 1, int(input()) + 2, int(input()) + 3)\n", Verdict.MET),
    ],
    ids=["endless", "perhaps slow", "wants numbers"],
)
def test_rewording_our_messages_changes_no_verdict(source, verdict, target, monkeypatch):
    """A game is played on guessed entries, and judged by how it fails."""
    checklist, make = Checklist("", [Check("", plays=Plays.TO_AN_END)], []), FlowdeckError.__init__
    monkeypatch.setattr("flowdeck.checking.games.MOST_STEPS", 2000)
    assert examine(target(source), checklist).verdict is verdict
    monkeypatch.setattr(FlowdeckError, "__init__", lambda error, message, *rest: make(error, "it repeats", *rest))
    assert examine(target(source), checklist).verdict is verdict
    monkeypatch.setattr(FlowdeckError, "__init__", lambda error, message, *rest: make(error, "oh dear", *rest))
    assert examine(target(source), checklist).verdict is verdict


@pytest.mark.parametrize(
    ("question", "yes", "verdict"),
    [
        ("Count it as 11? (y/n)", "y", Verdict.MET),
        ("Count it as 1? (y/n)", "y", Verdict.NOT_MET),
        ("Go for it? (y/n)", "y", Verdict.NOT_CHECKED),
        ("Ace high? 1 for yes, 0 for no:", "1", Verdict.MET),
        ("Ace low? 1 for yes, 0 for no:", "1", Verdict.NOT_MET),
        ("Ready? 1 for yes, 0 for no:", "1", Verdict.NOT_CHECKED),
        ("1) eleven  0) one", "1", Verdict.MET),
    ],
)
def test_what_yes_means_for_an_ace_is_read_and_never_guessed(question, yes, verdict, target):
    asking = f"""\
    if card == "A":
        while card != "{yes}" and card != "{"n" if yes == "y" else "0"}":
            card = input("{question} ")
        return 11 if card == "{yes}" else 1
"""
    assert check_answer(target(PART3.replace(CHOSEN_ACE, asking)), find_program("part3")).verdict is verdict


def test_a_loop_on_the_sum_of_the_cards_is_caught(target):
    on_the_sum = BOTH_ON_ONE_LINE.replace("a == 0 and b == 0", "a + b == 0")
    [failure] = failures(check_answer(target(on_the_sum), find_program("part1")))
    assert "Two zeros" in failure.text and failure.entries == ("5,-5",)


def test_a_letter_or_a_fraction_in_part_1_is_advice_and_no_failure(target):
    report = check_answer(target(BOTH_ON_ONE_LINE.replace("int,", "float,")), find_program("part1"))
    assert report.passed and "whole number" in report.results[2].text
    letter, fraction = report.warnings[-2:]
    assert "J,4" in letter and "error" in letter and "9.5" in fraction


def test_a_prompt_that_is_worded_otherwise_the_first_time_is_no_greeting(target):
    source = PART1.replace('print("Hello there")\nfirst = read_card()', 'first = int(input("Enter a card: "))')
    greeting = next(own for own in check_answer(target(source), find_program("part1")).results if "greets" in own.text)
    assert greeting.verdict is Verdict.NOT_MET


def test_a_name_that_is_only_tidied_and_displayed_uses_up_no_entry(target):
    source = 'n = int(input())\nwho = input().upper()\nprint("Hi " + who, n * int(input()))\n'
    assert examine(target(source), Checklist("", [Check("", runs=[Trial("3 5", shows=15)])], [])).passed


@pytest.mark.parametrize(("count", "verdict"), [(150, Verdict.MET), (151, Verdict.NOT_CHECKED)])
def test_a_game_gets_150_entries(count, verdict, target):
    game = target(f"for turn in range({count}):\n    if input() == '?':\n        print('?')\n")
    assert examine(game, Checklist("", [Check("", plays=Plays.TO_AN_END)], [])).verdict is verdict
