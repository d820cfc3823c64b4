"""Untidy drawings, each with its counts and its fault in truth.tsv, put to the commands."""

import csv
import json
import re
from pathlib import Path

import pytest
from support.running import flowdeck

from flowdeck.checking.standards import standards_of
from flowdeck.runner.console import Inputs
from flowdeck.runner.runs import of_runnable
from flowdeck.target import Target

SAMPLES = Path(__file__).parent / "samples"
TRUTH = list(csv.DictReader((SAMPLES / "truth.tsv").read_text().splitlines(), delimiter="\t"))


@pytest.mark.parametrize("truth", TRUTH, ids=lambda row: row["file"])
def test_each_has_its_counts_and_its_one_fault_and_can_be_redrawn(truth):
    target = Target(SAMPLES / truth["file"])
    found = standards_of(target).as_data()
    assert found["chart"] == {key: int(truth[key]) for key in ("symbols", "decisions", "arrows")}
    assert [fault["kind"] for fault in found["faults"]] == [truth["fault"]] * (truth["fault"] != "none")
    kinds = [symbol.figure.kind for symbol in target.charts.chart("main").symbols]
    assert kinds.count("decision") == int(truth["decisions"])


@pytest.mark.parametrize("entries", sorted(SAMPLES.glob("*.in")), ids=lambda path: path.stem)
def test_the_drawing_and_its_pseudocode_run_rightly(entries):
    for form in ("flowchart", "pseudocode"):
        runnable = Target(entries.with_suffix(".drawio")).runnable(form)
        run = of_runnable(runnable, Inputs(tuple(entries.read_text().split())))
        assert re.findall(r"\d+|\*", run.output) == entries.with_suffix(".out").read_text().split()


def test_check_with_no_assignment_shows_each_fault_on_the_drawing(tmp_path):
    result = flowdeck("check", SAMPLES / "dead-end.drawio", "--format", "json", "--out", tmp_path)
    assert (result.returncode, [own["kind"] for own in json.loads(result.stdout)["faults"]]) == (1, ["dead-end"])
    page = (tmp_path / "dead-end-check.html").read_text("utf-8")
    assert "<li>`price = 9` has no arrow out</li>" in page
    assert re.search(r'stroke="#b3261e"[^>]*/><text[^>]*>price = 9<', page)
    assert flowdeck("check", SAMPLES / "notes.drawio").returncode == 0


def test_the_checks_run_the_drawing_itself(tmp_path):
    result = flowdeck("check", SAMPLES / "loose.drawio", "--against", "part1", "--format", "json", "--out", tmp_path)
    report = json.loads(result.stdout)
    assert (report["verdict"], report["faults"], report["chart"]["symbols"]) == ("met", [], 13)
    assert "Is total = 21?" in (tmp_path / "loose-check.html").read_text("utf-8")  # which our own chart rewords


def test_a_vague_chart_is_not_checked_and_the_symbol_is_named():
    report = json.loads(flowdeck("check", SAMPLES / "prose.drawio", "--against", "part1", "--format", "json").stdout)
    assert {check["verdict"] for check in report["checks"]} == {"not checked"}
    assert "Start the counters off" in report["checks"][0]["reason"]


def test_a_gap_in_the_flow_stops_a_run_before_it_starts():
    result = flowdeck("run", SAMPLES / "missing-branch.drawio", stdin="1\n2\n3\n")
    assert (result.returncode, result.stdout) == (1, "")
    assert "`Is third > best?` has no arrow for No" in result.stderr


def test_it_can_be_traced_written_as_python_and_handed_in(tmp_path):
    drawing = SAMPLES / "floating.drawio"
    assert "GCD is 4" in flowdeck("trace", drawing, "--format", "csv", stdin="12\n8\n").stdout
    assert "while as_decimal(x) != as_decimal(y):" in flowdeck("python", drawing).stdout
    parts = ["--from", SAMPLES / "loose.drawio"] * 3
    result = flowdeck("submit", "card-sums", *parts, "--name", "Ada", "--out", tmp_path)
    assert result.returncode == 0, result.stderr
    assert len([path for path in tmp_path.rglob("*.*") if not path.name.startswith(".")]) == 6
