"""Which lines of a hand-in are the program."""

import re
from pathlib import Path

import pytest
from click.testing import CliRunner
from support.answers import PART2, PART3, PSEUDOCODE
from support.running import outputs

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.cli import assignments, checking, running
from flowdeck.course import catalog
from flowdeck.course.answers import check_answer
from flowdeck.intake.texts import DISK, Files
from flowdeck.languages.finding.contents import contents_of
from flowdeck.languages.registry import PSEUDOCODE as PSEUDOCODE_LANGUAGE
from flowdeck.languages.registry import PYTHON
from flowdeck.target import Target

STEPS = "n = 2\nIf n > 1 Then\n    Display n\nEnd If\n"
PARTS = f"Ada Byron\n\nPart 1: Sums\n{STEPS}\nPart Two\nn = 5\nDisplay n\n\nPart 3\nSee my drawing.\n"
PROSE = "The task was hard at first. In the end it took me two hours, and then it all worked well.\n"


@pytest.mark.parametrize(
    "text",
    [
        f"Name: Ada\nCS 101\nMarch 3, 2026\nWrite a program that shows a number.\n{STEPS}{PROSE}",
        f"Instructions\nInput nothing at all\n\nPseudocode\n{STEPS}\nFlowchart\nInput n\nDisplay n + 1\n",
        f"Algorithm:\nStep 1: Read n\nStep 2: Print n\nPseudocode:\n{STEPS}Python code:\nn = 9\nprint(n)\n",
        "Calculate Gross Pay\nName: Ada\nn = 2\nThis program then shows the number that it was given.\nDisplay n\n",
        f"Ada Byron\nStart\n{STEPS}End\nShow was the hard word\n",
        f"{STEPS}Output:\nEnter a number: 2\nGitHub link\nhttps://example.org\n",
        f"Name: Ada\nStart\n{STEPS}End\n\nimport math\nprint(math.pi)\n",
        "Pseudo code-\n1. Set n to 1\n2. Add 1 to n\n3. Print n\nSource code-\nimport math\nprint(math.pi)\n",
        f"Name: Ada\n```\n{STEPS}```\n```\nimport math\nif __name__ == '__main__':\n    print(math.pi)\n```\n",
        f"Pseudocode\nKeep it short\nWork out an example\n\nAlgorithm:\nStart\n{STEPS}End\n",
        "Task 1: Is it even?\nIf so, say which half is odd.\n\n1. Set n to 2\n2. Print n\nTask 2: Not done\n",
        f"Introduction\nStart\n{STEPS}End\nExplanation of the Pseudocode\n- Show the number to the user\n",
        f"Name: Ada\n{STEPS}\nTest cases\nInput 5\nOutput 5\n",
    ],
)
def test_the_pseudocode_is_found_among_the_rest(text, target):
    program = target(text, "work.txt")
    assert outputs(program).output == "2\n" and " are taken as the pseudocode, from `" in program.warnings[0].message


def test_lines_keep_their_numbers_and_english_steps_at_either_end_are_kept(target):
    program = target(f"Name: Ada\n\nRoll two dice\nAdd them up\nDisplay the sum\nGo home\n\n{PROSE}", "work.txt")
    assert program.warnings[0].message.startswith("lines 3 to 6 are taken")
    assert program.draft.lines[2] == "Roll two dice"


def test_code_that_is_left_out_is_warned_of(target):
    program = target(f"Pseudocode\n{STEPS}Notes\nn = 7\n", "work.txt")
    assert [own.place.line for own in program.warnings if "left out" in own.message] == [7]
    assert not program.extract.is_sure


@pytest.mark.parametrize(
    "text",
    [
        PARTS,
        f"{STEPS}Part 2\nn = 5\nDisplay n\n",
        f"Pseudocode\nPart 1\n{STEPS}Part 2\nn = 5\nDisplay n\nCode\nPart 1\nn = 8\nprint(n)\nPart 2\nprint(9)\n",
        f"Pseudocode for one\n{STEPS}Pseudocode for another\nDisplay 5\n",
        f"Start\n{STEPS}End\nPseudocode for another\nDisplay 5\n",
        f"Question 1\n{STEPS}Question 2\nn = 5\nDisplay n\n",
        f"ALGORITHM-1\n{STEPS}ALGORITHM-2\nDisplay 5\n",
        f"Example 1: A way to show a small number\n{STEPS}Example 2: Algorithm for the flowchart\nDisplay 5\n",
        f"Small\n-----\n{STEPS}\n----Large----\nm = 3\nm = 4\nm = 5\nDisplay m\n",
        f"Name: Ada\nStart\n{STEPS}End\nStart\nDisplay 5\nEnd\n",
        f"To find a number\n{STEPS}To find another\nn = 5\nDisplay n\n",
    ],
)
def test_several_programs_are_never_run_together_unless_asked(text, target):
    program = target(text, "work.txt")
    with pytest.raises(FlowdeckError, match="holds 2 programs: 1 .* and 2 "):
        _ = program.listing
    assert [outputs(program.read_with(part=part)).output for part in "12"] == ["2\n", "5\n"]


def test_routines_under_headings_are_one_program_and_plain_steps_are_joined_with_a_warning(target):
    routines = target("# Twice\nFunction twice(n)\n  Return n * 2\n# Main\nDisplay twice(4)\n", "a.md")
    assert outputs(routines).output == "8\n" and routines.extract.is_sure
    stages = target("# Setting up\nn = 1\n# Finishing\nDisplay n\n", "b.md")
    assert "carrying on" in str(stages.extract.remarks[-1]) and not stages.extract.is_sure


def test_parts_that_are_missing_or_are_one_program(target):
    program = target(PARTS, "work.txt")
    assert outputs(program.read_with(part="all")).output == "2\n5\n"
    for part, message in (("3", "part 3 of .* has no lines that look like"), ("4", "has no part 4")):
        with pytest.raises(FlowdeckError, match=message):
            _ = program.read_with(part=part).listing


def test_comments_head_parts_only_if_each_stands_alone(target):
    stages = target("// Part 1\nn = 2\n// Part 2\nDisplay n\n", "a.pseudo")
    assert (outputs(stages.as_part(2)).output, stages.warnings) == ("2\n", [])
    parts = target("// Part 1\nDisplay 1\n// Part 2\nDisplay 2\n", "b.pseudo")
    assert outputs(parts.as_part(2)).output == "2\n" and "read as one program" in parts.warnings[0].message


def test_a_check_fails_nobody_for_lines_that_may_have_been_left_out(target):
    wrong, part1 = PSEUDOCODE.replace(', " *"', ""), catalog.find_program("part1")
    verdicts = [
        check_answer(target(f"Pseudocode\n{wrong}{more}", "a.txt"), part1).verdict for more in ("", "Notes\nn = 1")
    ]
    assert verdicts == ["not met", "not checked"]


@pytest.mark.parametrize(
    "text",
    [
        "Pseudocode\nn = 2\nWhile n < 3\n    Display n\n    .// So the pseudocode applies:\n    n = n + 1\n",
        "Core Algorithm: Doubling\n\nFunction twice(n)\n  Return n * 2\n\nShowing Off\nCost: O(1)\n\n"
        "Module main()\n  Display twice(1)\n",
        f"Write sub-routines:\n\n{PROSE}\nSolution:\n{STEPS}",
        f"Case\n{PROSE}Pseudocode\n{STEPS}Notes\n- Input == Target: end the loop at once.\n",
    ],
)
def test_titles_and_prose_are_neither_steps_nor_warned_of(text, target):
    program = target(text, "work.txt")
    assert len(program.extract.remarks) == 1 and program.extract.is_sure
    assert not re.search("Core|Showing|Cost|Write|Solution|Case", program.extract.text)
    assert outputs(program).output == "2\n"


@pytest.mark.parametrize(
    "text",
    [
        "Pseudocode\nWhile n < 3\n    Add 1 to n\n    From here on the usual pseudocode applies:\n    n = n + 1\n",
        "Name: Ada\n\nSort (vector list, int start):\n    o    if start > 1\n        Display start\n",
    ],
)
def test_what_only_looks_like_prose_is_kept(text, target):
    assert target(text, "work.txt").extract.text.split() == text.split("\n", 1)[1].split()


def test_a_second_section_is_a_part_or_is_warned_of(target):
    first = f"Pseudocode for moving\n{STEPS}"
    asked = "1. Is it here?\n    a. Yes\n        1. Display 1\n    b. No\n        1. Display 2\n"
    assert "Is it here?" in target(f"{first}Pseudocode for finding\n{asked}", "a.txt").read_with(part="2").extract.text
    titled = target(f"{first}TREE Pseudocode – Search {'the whole tree and ' * 5}so on.\nDisplay 5\n", "b.txt")
    assert outputs(titled.read_with(part="2")).output == "5\n"
    vague = target(f"{first}Pseudocode for finding\n1. the room\n2. its item\n3. the bag\n", "c.txt")
    assert vague.extract.remarks[1].place.line == 6


def test_a_short_section_that_is_left_out_is_warned_of_and_a_heading_is_no_step(target):
    program = target(f"# Pseudocode\n## Setting\nbig board\n\nsmall board\n## End Screen\n{STEPS}", "a.md")
    assert program.extract.text.split() == STEPS.split() and program.extract.remarks[1].place.line == 2


def test_a_word_that_may_name_a_function_is_warned_of(target):
    assert target(f"Name: Ada\n{STEPS}\ngetInput\n\nInput n\n", "a.txt").draft.marks.keys() == {7}


def test_a_part_that_is_not_there_is_refused(target):
    second = f"Part 2\n{STEPS}"
    for text, part in ((STEPS, "1"), (second, "2")):
        assert outputs(target(text, "a.txt").read_with(part=part)).output == "2\n"
    for text, part in ((STEPS, "2"), (second, "1"), ("// Part 1\nn = 2\n// Part 2\nDisplay n\n", "2")):
        with pytest.raises(FlowdeckError, match="has no part|are one program"):
            _ = target(text, "a.txt").read_with(part=part).listing


def test_comments_that_may_head_parts_give_no_false_verdict(target):
    def verdicts(text, name):
        return {own.verdict for own in check_answer(target(text, "a.txt"), catalog.find_program(name)).results}

    assert verdicts(f"// Part 1\n{PSEUDOCODE}// Part 2\n{PART2}", "part1") == {"met"}
    assert verdicts(f"limit = 21\n// Part 1\n{PSEUDOCODE}// Part 2\n{PART2}", "part2") == {"not checked"}
    assert "not met" not in verdicts(f'// Part 1\nDisplay "Hello"\n// Part 2\n{PSEUDOCODE}', "part1")


def test_the_editors_text_is_checked_by_its_part():
    files = Files({"a.pseudo": f'// Part 1\n{PSEUDOCODE}// Part 2\nDisplay 21, " *"\nInput more\n'})
    assert check_answer(Target(Path("a.pseudo"), files), catalog.find_program("part1")).verdict == "met"


def test_pasted_python_is_not_sent_to_an_option_that_refuses_it(target):
    program = target("import fractions\nprint(fractions.Fraction(1, 2))\n", "odd.txt")
    for run_python in (False, True):
        reasons = [own.reason for own in check_answer(program, catalog.find_program("part1"), run_python).results]
        assert any("Save the code as a .py" in own for own in reasons) and "--run-python" not in "".join(reasons)


def test_check_run_and_submit_take_the_part(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "work").write_text(f"Ada Byron\n\n\n\nPart 1\n{PSEUDOCODE}\nPart 2\n{PART2}\nPart 3\n{PART3}")
    invoke = CliRunner().invoke
    assert [invoke(checking.check, ["work", "--against", f"part{n}"]).exit_code for n in (1, 2)] == [0, 0]
    assert invoke(checking.check, ["work", "--against", "part2", "--part", "1"]).exit_code == 1
    assert "Total 21 *" in invoke(running.run, ["work", "--part", "2"], input="A\nK\n0\n0\n").stdout
    plain = ["--flowchart-format", "svg", "--pseudocode-format", "txt", "--out", "out"]
    assert invoke(assignments.submit, ["card-sums", "--from", "work", *plain]).stderr.count("meets every check") == 3
    assert ["Is it 1 or 11" in path.read_text() for path in sorted(tmp_path.glob("out/*.txt"))] == [False, False, True]
    assert "\n\n\n" not in (tmp_path / "out/part1-pseudocode.txt").read_text()


@pytest.mark.parametrize(
    "text",
    [
        "Set total to 0\nFor i = 1 to 3\n\tTotal = total + i\nEnd for\nDisplay total\n",
        "Total = 0\nFor I = 1 to 3\n\tTotal = total + i\nEnd for\nDisplay “”, Total\n",
        "Set total to 0\nFor i = 1 to 3\n\tTotal = Total + i\nEnd for\nDisplay “”, total\n",
        "1. n = 0\n2. For k = 1 to 3\n    a. If k > 5\n        1. n = n + 9\n    b. n = n + k\n3. Display n\n",
        "•\tSet n to 0\n•\tFor i = 1 to 3\no\tIf i > 1\n§\tSet n to n + 2\no\tSet n to n + 1\n•\tDisplay n - 1\n",
    ],
)
def test_words_capitals_and_bullets_when_pasted(text, target):
    assert outputs(target(text, "work.txt")).output == "6\n"


def test_python_in_a_text_is_read_as_python(target):
    program = target("Name: Ada\n\nimport math\n\nprint(math.sqrt(49) // 2)\n\nThanks for reading.\n", "work.txt")
    assert program.language is PYTHON and outputs(program).output == "3.0\n"
    with pytest.raises(FlowdeckError) as refusal:
        target("import fractions\nprint(fractions.Fraction(1, 2))\n", "odd.txt").as_pseudocode()
    assert refusal.value.hint == "It can still be charted."


@pytest.mark.parametrize("text", ["n = 1\nprint(n)\n", "if n > 1:\n    print(n)\nendif\n", "if n:\n  display(n)\n"])
def test_pseudocode_that_python_could_compile_stays_pseudocode(text, target):
    assert target(text, "work.txt").language is PSEUDOCODE_LANGUAGE


@pytest.mark.parametrize("name", ["a.py", "a.txt"])
@pytest.mark.parametrize(("line", "words"), [("print(‘a’)", "curly quotes"), ("x =\u00a01", "a no-break space")])
def test_a_word_processors_marks_in_python_are_named(line, words, name, target):
    with pytest.raises(FlowdeckError, match=f":2: this line has {words}"):
        _ = target(f"import math\n{line}\n", name).listing


LONG_STEP = "STEP 2:Ask the user to enter the very first number. Store it as n."


@pytest.mark.parametrize(
    ("text", "programs"),
    [
        ("Start\nPrint 1\nEnd\n\nStart\nPrint 2\nEnd\n", {"1": [1, 2, 3], "2": [5, 6, 7]}),
        ("1. Write a program\nPrint 1\n2. Write a program\nPrint 2\n", {"1": [2], "2": [4]}),
        (f"Name: Ada\nRead n\n{LONG_STEP}\n", {"1": [2, 3]}),
        ("1. Start\n2. Print 1\n\n1. Start\n2. Print 2\n", {"1": [1, 2], "2": [4, 5]}),
        (f"Name: Ada\nSTEP 1:Start\n{LONG_STEP}\nSTEP 3:Print n\nSTEP 4:End\n", {"1": [2, 3, 4, 5]}),
    ],
)
def test_each_start_begins_a_program_and_no_step_is_lost(text, programs, tmp_path):
    (tmp_path / "work.txt").write_text(text)
    found = contents_of(tmp_path / "work.txt", DISK).programs
    assert {key: [entry.number for entry in own if entry.words] for key, own in found.items()} == programs


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("Name: Ada\nRead n\nBelow zero, it is doubled\nPrint n\n", 3),
        ("Name: Ada\n\nAdd up the cards\nStart\nPrint 1\nEnd\n", 3),
        ("Pseudocode\n- Get n\n- Show it off\n\nLast Screen\n- The winner is then named.\n- No state.\n", 6),
        (f"Name: Ada\n1. The player sees a new game.\n{PROSE}2. Print n\n", 2),
        ("total = the first card\nStart\nPrint 1\nEnd\n", 1),
        ("Start\nPrint 1\n  Print 3\nStart\nPrint 2\nModule show()\nPrint 4\nEnd Module\n", 4),
    ],
)
def test_a_line_that_may_have_been_lost_is_named(text, line, target):
    assert [own.place.line for own in target(text, "work.txt").warnings if own.place] == [line]


def test_a_sentence_that_is_dropped_at_the_edge_of_english_steps_is_warned_of(target):
    program = target("Name: Ada\nRoll two dice\nAdd them up\nAfter that the program shows the sum.\n", "work.txt")
    assert [own.place.line for own in program.warnings if "left out" in own.message] == [4]


def test_headings_with_no_before_their_numbers_part_programs(target):
    program = target(f"Problem No.1\n{STEPS}\nProblem No. 2\nm = 5\nDisplay m\n", "work.txt")
    assert contents_of(program.path, DISK).parts == [1, 2]


def test_steps_with_an_end_of_their_own_are_a_program(target):
    text = "start\nread a\nend\n\nrequest the name\nprint the name\nend\n\nstart\nread b\nend\n"
    path = target(text, "a.txt").path
    programs = contents_of(path, DISK).programs.values()
    assert [(own[0].number, own[-1].number) for own in programs] == [(1, 3), (5, 7), (9, 11)]


def test_a_title_in_capitals_ends_the_instructions(target):
    text = "INSTRUCTIONS\nIf the cards match, play again.\n\nTURNS\nShuffle the cards\nDeal the cards\n"
    assert target(text, "a.txt").extract.text.split("\n")[:5] == ["", "", "", "", "Shuffle the cards"]
