"""A written draw.io file has real, glued symbols at our positions, and runs from them alone."""

import html
from random import Random
from xml.etree import ElementTree

import pytest
from support.flowgorithm import in_memory, run_read_back, written
from support.random_programs import random_program
from support.running import PROGRAMS, ROOT, flowdeck
from support.sketches import printed

from flowdeck.course import catalog
from flowdeck.documents.drawio import SCALE
from flowdeck.runner import runs
from flowdeck.runner.console import Inputs
from flowdeck.target import Target
from flowdeck.verification.reference import run_of

SOLUTIONS = [program for assignment in catalog.built_in().assignments for program in assignment.programs]
LOOP = """
Constant Integer LAST = 3
Module main()
    Declare Integer n
    For n = 1 To LAST
        Call show(n)
    End For
End Module
Module show(Integer n)
    Display "<b onclick='x'>  &amp;</b>", n
End Module
"""


def assert_runs_as_python_does(target, inputs):
    expected = runs.of_python(target.script, inputs)
    run = runs.of_runnable(in_memory(*written(target, "drawio")).runnable("flowchart"), inputs)
    assert (run.text, bool(run.error)) == (expected.text, bool(expected.error))


@pytest.mark.some(2)
@pytest.mark.parametrize("program", SOLUTIONS, ids=lambda program: program.full_name)
def test_a_solution_reads_back_with_no_fault(program):
    assert_runs_as_python_does(program.target, run_of(program.examples[0]))
    assert in_memory(*written(program.target, "drawio")).drawn.faults == []


@pytest.mark.some(4)
@pytest.mark.parametrize(
    "path", sorted({*PROGRAMS.glob("*.py")} - {PROGRAMS / "with_block.py"}), ids=lambda path: path.stem
)
def test_a_sample_program(path):
    target, entries = Target(path), path.with_suffix(".in").read_text("utf-8").splitlines()
    assert_runs_as_python_does(target, Inputs(tuple(entries)))


@pytest.mark.some(3)
@pytest.mark.parametrize("seed", range(60))
def test_a_random_program(seed, tmp_path):
    (path := tmp_path / "program.py").write_text(random_program(Random(seed), depth=2))
    assert_runs_as_python_does(Target(path), Inputs(("4", "-3", "0") * 100))


def test_files_and_a_label_that_was_shortened():
    assert run_read_back(Target(ROOT / "docs/examples/files.pseudo"), "drawio").text == "Total: 19\n"
    story = "so  it goes " * 500
    assert run_read_back(in_memory("mine.pseudo", f'Display "{story}"'), "drawio").text == f"{story}\n"


def test_each_function_has_a_page_of_glued_symbols_at_our_positions():
    target = in_memory("mine.pseudo", LOOP)
    pages = ElementTree.fromstring(written(target, "drawio")[1])
    assert [page.get("name") for page in pages] == ["main", "show"]
    chart, cells = target.charts.chart("main"), {cell.get("id"): cell for cell in pages[0].iter("mxCell")}

    def middle(name):
        x, y, width, height = (float(cells[name][0].get(key)) for key in ("x", "y", "width", "height"))
        return complex(x + width / 2, y + height / 2) / SCALE

    shift = middle(chart.symbols[0].name) - complex(chart.symbols[0].x, chart.symbols[0].y)
    assert all(abs(middle(own.name) - shift - complex(own.x, own.y)) < 0.2 for own in chart.symbols)
    edges = [cell for cell in cells.values() if cell.get("edge")]
    for edge, arrow in zip(edges, chart.arrows, strict=True):
        assert (edge.get("source"), edge.get("target")) == (arrow.source.name, arrow.target.name)
        bends = [complex(float(own.get("x")), float(own.get("y"))) / SCALE for own in edge.iterfind("*/Array/*")]
        assert bends == pytest.approx([complex(*point) + shift for point in arrow.points[1:-1]], abs=0.2)
    assert {edge.get("value") for edge in edges} == {"", "Yes", "No"}
    shapes = {html.unescape(cell.get("value", "")): cell.get("style", "").partition(";")[0] for cell in cells.values()}
    assert [shapes[words] for words in ("Start", "n <= LAST?", "Call show(n)", "Constant Integer LAST = 3")] == [
        *("shape=mxgraph.flowchart.terminator", "rhombus", "shape=process", "shape=note")
    ]


def test_words_stay_text_and_an_edited_symbol_changes_the_run():
    name, data = written(in_memory("mine.pseudo", LOOP), "drawio")
    assert not any("<b " in cell.get("value", "") for cell in ElementTree.fromstring(data).iter("mxCell"))
    edited = in_memory(name, data.replace(b"Set n = 1", b"Set n = 3"))
    assert runs.of_runnable(edited.runnable("flowchart"), Inputs()).text == "<b onclick='x'>  &amp;</b>3\n"


def test_the_commands(tmp_path):
    flowdeck("submit", "card-sums", "--flowchart-format", "drawio", "--pseudocode-format", "txt", "--out", tmp_path)
    [chart] = tmp_path.rglob("part1-flowchart.drawio")
    assert "Sum: 21 *" in flowdeck("run", chart, stdin="10\n11\n0\n0\n").stdout
    flowdeck("chart", "card-sums/part1", "--format", "drawio", "--function", "show_sum", "--name", "Ada", cwd=tmp_path)
    [page] = ElementTree.parse(tmp_path / "part1-flowchart.drawio").getroot()
    assert "Ada" in page.find(".//*[@id='Heading']").get("value")
    refused = flowdeck("chart", "card-sums/part1", "--format", "fprg", "--function", "show_sum", cwd=tmp_path)
    assert "can't be used with --function" in refused.stderr


def test_its_pseudocode_has_methods_in_their_classes_and_labels_in_full():
    story = "so it goes " * 500
    classes = "".join(
        f'Class {name}\nPublic Module speak()\nDisplay "{said}"\nEnd Module\nEnd Class\n'
        for name, said in (("Cat", story), ("Dog", "woof"))
    )
    main = "Module main()\nDeclare Cat cat\nSet cat = New Cat()\nCall cat.speak()\nEnd Module\n"
    text = in_memory(*written(in_memory("mine.pseudo", classes + main), "drawio")).listing.text
    assert printed(in_memory("again.pseudo", text), form="pseudocode") == story.split()


def test_a_note_on_a_symbol_is_no_part_of_its_step(target):
    noted = target("Set n = 4\nPrint n + 1 if n > 3", "plan.txt")
    assert len(noted.draft.marks) == 1
    run = runs.of_runnable(in_memory(*written(noted, "drawio")).runnable("flowchart"), Inputs())
    assert run.text.split() == ["5"]
