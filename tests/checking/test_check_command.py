import json
import re
from html import unescape

import pytest
from support.running import ROOT, flowdeck

CLASS = ROOT / "tests/checking/answers/class"
PART1 = (ROOT / "src/flowdeck/solutions/card_sums/part1.py").read_text("utf-8")
UNTRANSLATABLE = PART1.replace("def main", "import operator\n\n\ndef main").replace(
    "first + second", "operator.add(first, second)"
)


def check(tmp_path, text, *options, name="mine.py"):
    (tmp_path / name).write_text(text, "utf-8")
    result = flowdeck("check", name, "--against", "part1", "--format", "json", *options, cwd=tmp_path)
    assert "Traceback" not in result.stderr
    return result.returncode, json.loads(result.stdout)


def test_a_right_answer_exits_with_0():
    result = flowdeck("check", CLASS / "s43_part1.txt", "--against", "part1")
    assert result.returncode == 0 and "NOT MET" not in result.stdout


def test_with_no_assignment_it_still_warns_of_a_mistake(target):
    misspelt = "total = 0\nFor i = 1 To 3\n    Input mark\n    totl = total + mark\nEnd For\nDisplay total\n"
    result = flowdeck("check", target(f"Part 1\nInput n\nDisplay n\n\nPart 2\n{misspelt}", "mine.txt").path)
    assert result.returncode == 0 and re.search(r"mine.txt:9: warning: .*`totl`", result.stderr)


def test_a_failure_gives_the_shortest_entries():
    result = flowdeck("check", CLASS / "s30_part1.py", "--against", "part1", "--format", "json")
    report = json.loads(result.stdout)
    [failure] = [row for row in report["checks"] if row["passed"] is False]
    assert (result.returncode, report["passed"], failure["entries"]) == (1, False, ["11", "11"])
    assert "22" in failure["expected"] and "*" in failure["happened"]


def test_the_page_marks_the_failing_path_and_keeps_text_as_text(tmp_path):
    spoiled = PART1.replace('"Sum:", total, "*"', '"<script>Sum", total')
    spoiled = spoiled.replace("    total = first", '    if first == 77:\n        print("never")\n    total = first')
    _, report = check(tmp_path, spoiled, "--out", "report")
    page = (tmp_path / "report/mine-check.html").read_text("utf-8")
    assert "<script>" not in page and "<script>Sum" in unescape(page)
    on_path = re.findall(r'class="edge path" data-name="(\w+)-&gt;\w+" data-way="(yes|no)"', page)
    assert ("test_total", "yes") in on_path and ("test_total", "no") not in on_path
    assert any("Yes from `first == 77?`" in line for line in report["arrows_not_taken"])
    assert 'class="edge untaken"' in page


@pytest.mark.some(0)
def test_python_that_cannot_be_translated_runs_only_when_asked(tmp_path):
    marks_a_file = UNTRANSLATABLE.replace("import operator", f"import operator\nopen({str(tmp_path / 'ran')!r}, 'w')")
    status, report = check(tmp_path, marks_a_file)
    assert (status, {row["verdict"] for row in report["checks"]}) == (1, {"not checked"})
    assert "--run-python" in report["checks"][0]["reason"] and not (tmp_path / "ran").exists()
    assert check(tmp_path, UNTRANSLATABLE, "--run-python")[0] == 0
    assert check(tmp_path, UNTRANSLATABLE.replace(".add(", ".mul("), "--run-python")[1]["verdict"] == "not met"


@pytest.mark.parametrize(
    ("text", "options", "said"),
    [
        ("n = 0\nwhile True:\n    n += 1\n", (), "had to be stopped"),
        ("import operator\nwhile operator.truth(1):\n    pass\n", ("--run-python",), "had to be stopped"),
        ("print('hi'\n", (), "never closed"),
    ],
)
@pytest.mark.some(1)
def test_an_endless_or_invalid_program_fails(text, options, said, tmp_path):
    status, report = check(tmp_path, text, *options)
    assert (status, report["verdict"]) == (1, "not met") and said in report["checks"][0]["happened"]


def test_an_empty_file_is_not_checked(tmp_path):
    status, report = check(tmp_path, "", name="mine.txt")
    assert (status, report["verdict"]) == (1, "not checked") and "empty" in report["checks"][0]["reason"]


def test_max_steps_is_said_not_to_apply_to_python(tmp_path):
    (tmp_path / "mine.py").write_text("for n in range(50):\n    pass\nprint(n)\n")
    result = flowdeck("run", tmp_path / "mine.py", "--max-steps", 3)
    assert result.stdout == "49\n" and "doesn't apply to Python" in result.stderr
