"""Whatever a Python student reads goes by the lines and the variables of their own file."""

import json
import re

from support.running import flowdeck
from support.workbench import program_of

from flowdeck.workbench import reading, running

SOURCE = """\
def double(n):
    return int(input("How many? ")) * n
def log(entry):
    print(entry)
squares = [x * x for x in (3,)]
while input("Again? ") == "y":
    log(double(4))
"""
ENTRIES = ["y", "3", "n"]
HEADINGS = ["Line", "squares", "x", "n", "entry", "Decision", "Output"]
ROWS = [
    ["5", "[]", "3", "", "", "Yes", ""],
    ["5", "[9]", "", "", "", "No", ""],
    ["6", "", "", "", "", "Yes", "Again? "],
    ["1", "", "", "4", "", "", ""],
    ["2", "", "", "", "", "", "How many? "],
    ["3", "", "", "", "12", "", ""],  # the student's own `entry`, and neither of the two that the translation adds
    ["4", "", "", "", "", "", "12"],
    ["6", "", "", "", "", "No", "Again? "],
]


def traced(tmp_path, *options):
    (tmp_path / "p.py").write_text(SOURCE)
    return flowdeck("trace", tmp_path / "p.py", *options, stdin="\n".join(ENTRIES)).stdout


def numbers_in(svg):
    return re.findall(r'class="number"[^>]*>(\d+)<', svg)


def test_the_students_table(tmp_path):
    assert json.loads(traced(tmp_path, "--student", "--format", "json")) == {"headings": HEADINGS, "rows": ROWS}


def test_the_table_of_steps(tmp_path):
    rows = [row.split()[1:] for row in traced(tmp_path).splitlines()[2:]]
    assert [row for row in rows if row[0] != "5"] == [
        *(["6", "Again?"], ["6", "y"], ["6", "Yes"], ["1", "n", "=", "4"], ["2", "How", "many?"], ["2", "3"]),
        *(["3", "entry", "=", "12"], ["4", "12"], ["6", "Again?"], ["6", "n"], ["6", "No"]),
    ]


def test_the_player_and_its_table():
    trace = running.trace(program_of(SOURCE, "p.py"), {"entries": ENTRIES, "seed": 1})
    assert (trace["table"]["columns"], trace["table"]["rows"]) == (HEADINGS, ROWS)
    svgs = {chart["name"]: chart["svg"] for chart in trace["program"]["charts"]}
    assert numbers_in(svgs["log"]) == ["3", "4", "4"]
    assert [stop["lineInWords"] for stop in trace["run"]["stops"] if stop["chart"] == "log"] == ["Line 3", "Line 4", ""]


def test_in_words():
    charts = {chart["name"]: chart for chart in reading.analyse(program_of(SOURCE, "p.py"))["charts"]}
    assert [sentence.partition(":")[0] for sentence in charts["log"]["words"]] == ["3", "4", "4"]
    test = next(sentence for sentence in charts["main"]["words"] if '== "y"?' in sentence)
    assert test.startswith('6: entry == "y"? If Yes, go to 7.')


def test_a_line_of_one_of_several_files_is_given_with_its_file():
    files = {"main.py": "from dice import roll\n\nprint(roll(4))\n", "dice.py": "\ndef roll(n):\n    return n\n"}
    trace = running.trace({"main": "main.py", "files": files}, {"entries": [], "seed": 1})
    assert [row[0] for row in trace["table"]["rows"]] == ["dice.py:2", "main.py:3"]
    assert "Line 3 of dice.py" in [stop["lineInWords"] for stop in trace["run"]["stops"]]


def test_a_checks_report(tmp_path):
    source = "a = int(input())\nb = int(input())\nif a == 77:\n    print('Odd')\nprint('Sum', a + b)\n"
    (tmp_path / "p.py").write_text(source)
    flowdeck("check", "p.py", "--against", "part1", "--out", ".", cwd=tmp_path)
    report = (tmp_path / "p-check.html").read_text("utf-8")
    assert set(numbers_in(report)) == {"1", "2", "3", "4", "5"}
    assert "main, line 3 (p.py:3): Yes from" in report
