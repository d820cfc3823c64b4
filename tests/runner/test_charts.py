"""A folder of charts runs by what a reader sees, and nothing else."""

import re
import shutil

import pytest
from support.running import PROGRAMS, ROOT, flowdeck, outputs

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.files import write_all
from flowdeck.runner.console import Inputs
from flowdeck.runner.runs import of_runnable
from flowdeck.target import Target


@pytest.fixture
def charts(tmp_path):
    return shutil.copytree(ROOT / "diagrams" / "part3", tmp_path / "charts")


def edit(path, change):
    before = path.read_text("utf-8")
    path.write_text(change(before), "utf-8")
    assert path.read_text("utf-8") != before


def sums(charts):
    output = of_runnable(Target(charts).as_charts(), Inputs(("K", "Q", "K", "A", "11", "0", "0"))).output
    return re.findall("Sum: .*", output)


def test_the_committed_charts_run_from_the_command_line(charts):
    result = flowdeck("run", charts, stdin="K\nA\n11\n0\n0\n")
    assert (result.returncode, result.stderr) == (0, "")
    assert "Sum: 21 *\n" in result.stdout


def test_changing_a_label_changes_the_run(charts):
    edit(charts / "show_sum.dot", lambda text: text.replace("== 21", "== 20"))
    assert sums(charts) == ["Sum: 20 *", "Sum: 21"]


def test_swapping_yes_and_no_changes_the_run(charts):
    edit(
        charts / "show_sum.dot", lambda text: re.sub('"(Yes|No)"', lambda m: '"No"' if m[1] == "Yes" else '"Yes"', text)
    )
    assert sums(charts) == ["Sum: 20 *", "Sum: 21"]


def test_names_numbers_positions_and_order_mean_nothing(charts):
    for path in charts.glob("*.dot"):
        lines = re.sub(r' (xlabel=\d+|(xlp|lp|pos)="[^"]*")', "", path.read_text("utf-8")).splitlines()
        text = "\n".join([*lines[:4], *lines[-2:3:-1], "}"])
        for count, name in enumerate(re.findall(r"(?m)^    (\w+) \[label", text)):
            text = re.sub(rf"(?m)(^    |-> ){name}(?= \[| ->)", rf"\1n{count}", text)
        path.unlink()
        path.with_stem(path.stem[::-1]).write_text(text, "utf-8")
    assert sums(charts) == ["Sum: 20", "Sum: 21 *"]


@pytest.mark.parametrize(
    ("pattern", "replacement", "message"),
    [
        ('label="No"', 'label="Yes"', "one marked Yes and one No"),
        (r"(?m)^    set_total -> .*\n", "", "needs exactly one arrow out"),
        ("shape=polygon", "shape=box", "belongs in a parallelogram"),
        ("shape=diamond", "shape=star", "not a flowchart symbol"),
        ("Set total", "Set totl", "did you mean `total`"),
        (r"}\n$", "", "not a chart that Graphviz can read"),
    ],
)
def test_a_broken_chart_is_refused(pattern, replacement, message, charts):
    edit(charts / "show_sum.dot", lambda text: re.sub(pattern, replacement, text))
    with pytest.raises(FlowdeckError, match=rf"show_sum.dot:\d+: .*{message}"):
        Target(charts).as_charts()


def test_a_shortened_label_runs_from_its_full_text_and_not_without(tmp_path):
    files = Target(PROGRAMS / "long_string.py").charts.files()
    write_all(tmp_path, {name: text.encode() for name, text in files.items()})
    assert len(files["main.dot"]) < 6000
    assert "On day 180 " in of_runnable(Target(tmp_path).as_charts(), Inputs(("yes",))).output
    edit(tmp_path / "main.dot", lambda text: text.replace("walkers", "runners"))
    with pytest.raises(FlowdeckError, match="doesn't match"):
        Target(tmp_path).as_charts()


def test_a_select_calls_once_even_a_function_with_an_operations_name(target):
    function = 'Function Integer factorial(Integer n)\nDisplay "called"\nReturn n\nEnd Function\n'
    select = 'Select factorial(2)\nCase 1:\nDisplay "one"\nCase 2:\nDisplay "two"\nEnd Select\n'
    assert outputs(target(function + select, "p.pseudo")).output == "called\ntwo\n"
