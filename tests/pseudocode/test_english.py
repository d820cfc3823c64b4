"""Plain English gets the arrows that a reader would draw. Each case in english.txt gives them by line."""

import random
from pathlib import Path

import pytest
from support.running import outputs
from support.typed import every_way, typed

from flowdeck.flowchart.chart import SymbolKind
from flowdeck.flowchart.in_words import ChartInWords

CASES = {
    title: rest.split(">>>")
    for title, _, rest in (
        case.partition("\n") for case in Path(__file__).with_name("english.txt").read_text("utf-8").split("=== ")[1:]
    )
}


def arrows(target, name):
    """`2>3,5` is line 2's symbol, with Yes or an error first. A line's second symbol is `2b`, and each End is `end`."""
    chart = ChartInWords(target.charts.chart(name))
    names, seen = {}, []
    for step in chart.steps[1:]:
        is_an_end = step.figure.kind is SymbolKind.TERMINAL
        seen += [step.figure.line] * (not is_an_end)
        names[step] = "end" if is_an_end else f"{step.figure.line}{' bcd'[seen.count(step.figure.line) - 1]}".strip()
    found = []
    for step in (step for step in names if names[step] != "end" and step.figure.line):
        ways = sorted(chart.arrows_from[step.name], key=lambda arrow: (not arrow.dashed, arrow.label != ("Yes",)))
        found.append(f"{names[step]}>{','.join(names[chart._step_reached(way)] for way in ways)}")
    return found


@pytest.mark.parametrize("title", CASES)
def test_english_gets_its_arrows(title, tmp_path):
    source, expected = CASES[title]
    target = typed(tmp_path, source, "plan.txt")
    drawn = [own for name in target.charts.names for own in [f"{name}:", *arrows(target, name)]]
    marks = [f"?{line}" for line in target.draft.marks]
    assert sorted(drawn + marks) == sorted(expected.split())


@pytest.mark.some(10)
@pytest.mark.parametrize("seed", range(150))
def test_every_go_to_leads_to_its_step(seed, tmp_path):
    """Wherever it points, and whether it is drawn as a loop, a branch or a connector."""
    chance, last = random.Random(seed), 8
    goals = {line: chance.choice([own for own in range(1, last + 1) if own != line]) for line in range(2, last)}
    goals = dict(chance.sample(sorted(goals.items()), chance.randint(1, 4)))
    lines = [f"If it is {n}, go to step {goals[n]}" if n in goals else f"Add part {n}" for n in range(1, last + 1)]
    target = typed(tmp_path, "".join(f"{number}. {line}\n" for number, line in enumerate(lines, 1)))
    drawn = dict(arrow.split(">") for arrow in arrows(target, "main"))
    for line in range(1, last):
        ways = [drawn[way] if way == f"{line}b" else way for way in drawn[str(line)].split(",")]
        assert ways == [str(goal) for goal in (goals.get(line), line + 1) if goal], lines
    assert not target.draft.marks


SUM = "1. Read n\n2. s = 0\n3. If n < 1 go to step 7\n4. s = s + n\n5. n = n - 1\n6. Go to step 3\n7. Print s"
LARGER = "1. Read a, b\n2. If a > b go to step 5\n3. Print b\n4. Go to step 6\n5. Print a\n6. Print 0"
COUNT = "1. i = 1\n2. Repeat steps 3 and 4 until i > 3\n3. Print i\n4. i = i + 1\n5. Print 0"
NAMED = "1. For i = 1 to 2 do steps 2 and 3\n2. Print i\n3. Print 0\n4. Print 9"
ODD = "Read n\nCheck if n MOD 2 = 1\nIf yes, Print 1\nIf not, Print 2"


@pytest.mark.parametrize(
    ("source", "entries", "printed"),
    [
        (SUM, "4", "10"),
        (LARGER, "3 8", "8 0"),
        (LARGER, "9 2", "9 0"),
        (COUNT, "", "1 2 3 0"),
        (ODD, "4", "2"),
        (NAMED, "", "1 0 2 0 9"),
    ],
)
def test_jumps_and_answers_that_are_blocks_can_be_run(source, entries, printed, tmp_path):
    assert every_way(typed(tmp_path, source), tmp_path, entries.split()).output.split() == printed.split()


def test_a_run_stops_at_a_connector_and_takes_no_step_that_it_skips(tmp_path):
    source = "1. Print 1\n2. Go to step 4\n3. Print 2\n4. Print 3"
    run = every_way(typed(tmp_path, source), tmp_path)
    assert (run.output, "`Go to step 4` is plain English" in run.error) == ("1\n", True)


def test_a_menu_is_one_symbol_that_keeps_its_numbers(tmp_path):
    charts = typed(tmp_path, "Show the menu\n    1. Add a jar\n    2. Exit\nRead choice", "plan.txt").charts
    labels = [" ".join(step.figure.lines) for step in ChartInWords(charts.chart("main")).steps]
    assert labels == ["Start", "Show the menu: 1. Add a jar, 2. Exit", "Read choice", "End"]


def test_a_name_may_head_the_program_and_a_prompt_may_name_the_next_entries(tmp_path):
    source = "Add_two\n    Prompt operator for a, b\n    Get a, b\n    Print a + b\nEND"
    assert every_way(typed(tmp_path, source), tmp_path, ["2", "3"]).output.split() == ["Enter", "a,", "b", "5"]


def test_a_variable_may_be_named_like_an_answer(tmp_path):
    source = "yes = 1 > 2\nIf 2 > 1 Then Print 1\nIf yes Then Print 2\nIf NOT yes Then Print 3"
    assert outputs(typed(tmp_path, source)).output.split() == ["1", "3"]


@pytest.mark.parametrize(
    ("source", "label"),
    [
        ("Create a function to post it\n    Add a stamp", "Module post_it() [note: taken as a heading]"),
        ("Start a do-while loop\n    Stir it\nWhile it is lumpy", "Stir it [note: line 1 is taken as a loop]"),
    ],
)
def test_a_guess_shows_on_the_chart_though_its_line_has_no_step(source, label, tmp_path):
    charts = typed(tmp_path, source, "plan.txt").charts
    assert label in [" ".join(step.figure.lines) for step in ChartInWords(charts.chart(charts.names[0])).steps]


def test_a_declaration_under_a_case_is_no_label_and_else_if_may_have_a_hyphen(tmp_path):
    source = """\
Switch 3
    Case 3:
        n : INTEGER
        n = 2
End Switch
If n > 5
    Print "many"
Else-If n > 1
    Print "some"
"""
    assert every_way(typed(tmp_path, source), tmp_path).text.split() == ["some"]
