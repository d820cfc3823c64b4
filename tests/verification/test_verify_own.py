"""`flowdeck verify mine.py` compares a user's own program in its three forms."""

import re
import subprocess
import sys

import pytest
from support.running import flowdeck

from flowdeck.languages.pseudocode import reader
from flowdeck.runner import tree_walker
from flowdeck.runner.child_python import Limits
from flowdeck.verification.own_program import Given, OwnVerification

GRADES = """\
def grade(score):
    if score >= 90:
        return "A"
    if score > 95:
        return "never"
    return "B"
def unused():
    print("x")
print(grade(int(input("Score? "))))
"""
MENU = """\
import random
secret = random.randint(1, 5000)
while True:
    choice = input("Command? ")
    if choice == "quit":
        break
    if choice == "guess" and input("Number? ") == str(secret):
        if float(input("Stake? ")) == 12.75 and len(input("Code? ")) == 17:
            print("won")
"""
HARD_TO_GUESS = "if input()[::-1] == 'emases nepo':\n    print('in')"


@pytest.fixture
def verify(tmp_path):
    def run(source, *arguments, stdin=""):
        (tmp_path / "mine.py").write_text(source)
        return flowdeck("verify", "mine.py", *arguments, stdin=stdin, cwd=tmp_path)

    return run


def takes_every_arrow(text):
    return bool(re.search(r" (\d+) of \1 arrows taken", text))


def test_it_says_that_it_runs_python_and_lists_the_arrows_not_taken(verify):
    result = verify(GRADES)
    assert (result.returncode, result.stderr) == (0, "")
    assert "runs mine.py as Python" in result.stdout
    missed = re.findall(r"(?m)^    (\w+), line \d+ \(mine.py:(\d+)\): (.*)", result.stdout)
    assert missed == [
        ("grade", "4", "Yes from `score > 95?`"),
        ("unused", "7", "every arrow, since no run got into this chart"),
    ]


def test_an_error_that_all_forms_share_is_agreement_with_a_note(verify):
    result = verify("print(10 // int(input()))")
    assert result.returncode == 0
    assert re.search(r"stop with an error on input .*\n +mine.py:1: (ValueError|ZeroDivisionError)", result.stdout)


def test_guesses_get_through_a_menu_a_secret_number_and_exact_values(target):
    report = OwnVerification(target(MENU), Given()).report()
    assert takes_every_arrow(report.summary), report


def test_the_end_of_input_is_tried_where_it_is_caught(target):
    source = "try:\n    while True:\n        print(input())\nexcept EOFError:\n    print('done')"
    report = OwnVerification(target(source), Given([("a",)])).report()
    assert not report.failures
    assert not any("EOFError" in note for note in report.notes)


def test_piped_input_and_each_input_file_are_a_run(verify, tmp_path):
    assert not takes_every_arrow(verify(HARD_TO_GUESS).stdout)
    assert takes_every_arrow(verify(HARD_TO_GUESS, stdin="open sesame\n").stdout)
    (tmp_path / "a.txt").write_bytes("open sesame\r\n".encode("utf-16"))
    (tmp_path / "b.txt").write_text("no")
    result = verify(HARD_TO_GUESS, "--input", "a.txt", "--input", "b.txt", stdin="nor this\n")
    assert "(3 given, 0 guessed)" in result.stdout
    assert takes_every_arrow(result.stdout)


def test_a_pipe_left_open_does_not_hang_it(tmp_path):
    (tmp_path / "mine.py").write_text(HARD_TO_GUESS)
    command = [sys.executable, "-m", "flowdeck", "verify", "mine.py"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, cwd=tmp_path, text=True, **pipes) as process:
        process.stdin.write("open sesame\n")
        process.stdin.flush()
        assert process.wait(120) == 0
        assert takes_every_arrow(process.stdout.read())
        assert "standard input has not ended" in process.stderr.read()


def test_a_seed_is_used_for_every_run(target):
    program = target("import random\nif random.random() < 0.5:\n    print('heads')")
    assert takes_every_arrow(OwnVerification(program, Given()).report().summary)
    # CPython's first number is 0.13 with seed 1, and 0.96 with seed 2.
    assert "No from" in OwnVerification(program, Given(seed=1)).report().notes[-1]
    assert "Yes from" in OwnVerification(program, Given(seed=2)).report().notes[-1]


def test_a_program_that_cannot_be_translated_is_not_run(verify, tmp_path):
    result = verify(f"import shutil\nshutil.copy(__file__, {str(tmp_path / 'ran')!r})")
    assert result.returncode == 1
    assert re.match(r"mine.py: FAILED, not run\n  mine.py:\d: .*shutil", result.stdout)
    assert not (tmp_path / "ran").exists()


def test_names_files_and_packages_can_be_mixed(verify, tmp_path):
    (tmp_path / "game").mkdir()
    (tmp_path / "game/main.py").write_text("from rules import twice\nprint(twice(2))")
    (tmp_path / "game/rules.py").write_text("def twice(n):\n    return 2 * n")
    result = verify("print(1)", "part1", "missing.py", "game")
    assert re.findall(r"(?m)^(\S+): (\w+),", result.stdout) == [
        *(("mine.py", "ok"), ("part1", "ok"), ("missing.py", "FAILED"), ("game", "ok"))
    ]
    assert result.returncode == 1


def test_the_options_need_a_program_of_ones_own():
    result = flowdeck("verify", "part1", "--seed", "3")
    assert result.returncode == 2
    assert "name its .py file" in result.stderr


def test_an_endless_run_fails_on_given_input_and_is_a_note_on_a_guess(target):
    program = target("n = int(input())\nwhile n != 0:\n    print(n)\n    n -= 1")
    limits = Limits(output=20_000)
    (failure,) = OwnVerification(program, Given([("-1",)]), limits).report().failures
    assert re.search(r"on input '-1'.*\n  it printed more than 20,000 .*\n.*never ends, near .*py:[234]", failure)
    guessed = OwnVerification(program, Given(), limits).report()
    assert not guessed.failures
    assert any("printed more than" in note for note in guessed.notes)
    assert OwnVerification(target("while True:\n    print(1)"), Given(), limits).report().failures


def test_output_that_varies_in_python_is_not_called_a_disagreement(target):
    report = OwnVerification(target("print(set('abcdefghijklmnopqrstuvwxyz'))"), Given()).report()
    assert report.summary == "no run could be compared"
    assert "output varies" in report.failures[0]


def spoiled(program, old, new, given):
    verification = OwnVerification(program, given)
    assert old in program.listing.text
    wrong = reader.read(program.listing.text.replace(old, new), "spoiled.pseudo").program
    verification.forms["pseudocode"] = tree_walker.prepare(wrong)
    return verification.report()


def test_a_disagreement_is_shown_on_a_short_input(target):
    (failure,) = spoiled(target(GRADES), ">= 90", "> 90", Given([("90", "unread")])).failures
    assert re.search(r"shortest input: '90'  with.*\n.*\n +Python: +A\n +pseudocode: +B", failure)


COPIER = """\
with open("in.txt") as source, open("out.txt", "w") as sink:
    for line in source:
        sink.write("# " + line)
"""


def test_data_files_are_handed_in_as_copies(verify, tmp_path):
    (tmp_path / "in.txt").write_text("a\nb\n")
    assert "add --with-file" in verify(COPIER).stdout
    result = verify(COPIER, "--with-file", "in.txt")
    assert result.returncode == 0
    assert takes_every_arrow(result.stdout)
    assert not (tmp_path / "out.txt").exists()


def test_files_that_differ_are_a_disagreement(target):
    (failure,) = spoiled(target(COPIER), '"# "', '"* "', Given(files={"in.txt": b"a\n"})).failures
    assert re.search(r"line 1 of the file 'out.txt':\n +Python: +# a\n +pseudocode: +\* a", failure)
