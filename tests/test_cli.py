import subprocess
import sys
import zipfile

import pdfplumber
import pytest
from support.referee import referee
from support.running import PROGRAMS, flowdeck


def test_list_names_every_assignment_and_program():
    names = {line.split()[0] for line in flowdeck("list").stdout.splitlines()}
    assert {"card-sums", "part1", "part2", "part3", "blackjack", "chicken-foot", "chicken-foot-deal"} <= names


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["run", "prat3"], "did you mean `part3`?"),
        (["submit", "cardsums"], "did you mean `card-sums`?"),
        (["verify", "zzz"], "the programs are part1"),
        (["chart", "part1", "--function", "read_crad"], "did you mean `read_card`?"),
        (["chart", "missing.py"], "there is no file missing.py"),
        (["chart", "taken.doc"], "is not a .py, .cpp, .pseudo, .txt, .docx"),
        (["submit", "card-sums", "--out", "taken.doc/inside"], "cannot write to taken.doc"),
        (["chart", "part1", "--out", "taken.doc"], "cannot write to taken.doc"),
        (["submit", "card-sums", "--out", "out"], "a folder has that name"),
    ],
)
@pytest.mark.some(4)
def test_a_failure_is_one_line_and_leaves_nothing_behind(arguments, reason, tmp_path):
    (tmp_path / "taken.doc").write_text("mine")
    (tmp_path / "out" / "part3-pseudocode.pdf").mkdir(parents=True)
    before = sorted(tmp_path.rglob("*"))
    result = flowdeck(*arguments, cwd=tmp_path)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert reason in result.stderr
    assert sorted(tmp_path.rglob("*")) == before


@pytest.mark.parametrize(
    "arguments", [["chart"], ["chart", "part1", "--format", "gif"], ["trace", "part1", "--x", "1"]]
)
def test_a_wrong_command_exits_with_2(arguments):
    assert flowdeck(*arguments).returncode == 2


@pytest.mark.parametrize("form", ["python", "pseudocode", "flowchart"])
def test_an_error_shows_its_place_and_its_line(form, tmp_path):
    (tmp_path / "oops é.py").write_text("print(1)\nprint(1 // 0)\n")
    result = flowdeck("run", "oops é.py", "--as", form, cwd=tmp_path)
    first, second = result.stderr.splitlines()
    assert (result.returncode, result.stdout, second) == (1, "1\n", "    print(1 // 0)")
    assert first.startswith("oops é.py:2: ") and "by zero" in first


def test_chart_writes_a_file_per_function_or_one_pdf(tmp_path):
    for kind in ("svg", "png", "dot", "pdf"):
        assert flowdeck("chart", PROGRAMS / "early_return.py", "--format", kind, "--out", tmp_path).stderr == ""
    expected = {f"{name}.{kind}" for name in ("main", "find_shelf") for kind in ("svg", "png", "dot")}
    assert {path.name for path in tmp_path.iterdir()} == expected | {"early_return-flowchart.pdf"}


def test_a_plain_chart_loads_no_heavy_library(tmp_path):
    result = flowdeck("chart", PROGRAMS / "early_return.py", "--out", tmp_path, PYTHONPROFILEIMPORTTIME="1")
    loaded = {line.split("|")[-1].strip() for line in result.stderr.splitlines()}
    assert "click" in loaded and not loaded & {"fontTools", "typst", "rich", "docx", "pygraphviz", "graphviz"}


def test_charting_never_runs_the_program(tmp_path):
    (tmp_path / "program.py").write_text("open('touched', 'w')\n")
    result = flowdeck("chart", "program.py", cwd=tmp_path)
    assert (result.returncode, result.stderr) == (0, "")
    assert not (tmp_path / "touched").exists()


def test_submit_leaves_other_files_alone(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    assert flowdeck("submit", "card-sums", "--out", tmp_path).stderr == ""
    assert (len(list(tmp_path.iterdir())), (tmp_path / "notes.txt").read_text()) == (7, "mine")


def unzipped(assignment, folder):
    assert flowdeck("submit", assignment, "--out", folder).stderr == ""
    assert [path.name for path in folder.iterdir()] == [f"{assignment}.zip"]
    with zipfile.ZipFile(folder / f"{assignment}.zip") as archive:
        archive.extractall(folder)
    with pdfplumber.open(folder / f"{assignment}-design.pdf") as design:
        assert all(page.height == 792 and min(c["size"] for c in page.chars) >= 8 for page in design.pages)
        return sorted(archive.namelist()), " ".join(page.extract_text() for page in design.pages)


def bare_python(folder, *arguments, stdin=""):
    command = [sys.executable, "-S", "-E", "-m", *arguments]
    return subprocess.run(command, cwd=folder, input=stdin, capture_output=True, text=True, check=True).stdout


def test_b12_the_zip_plays_on_bare_python_and_a_seed_replays(tmp_path):
    names, design = unzipped("blackjack", tmp_path)
    assert names == [
        "blackjack-design.pdf",
        *(f"blackjack/{n}.py" for n in ("__init__", "__main__", "cards", "functions")),
    ]
    assert "Hierarchy chart" in design and "Record Card" in design and "continued" not in design
    played = bare_python(tmp_path, "blackjack", "--seed", "9", stdin="s\nn\n")
    assert "Your final hand:" in played and played == flowdeck("run", "blackjack", "--seed", 9, stdin="s\nn\n").stdout


@pytest.mark.some(0)
def test_the_chicken_foot_zip_plays_on_bare_python(tmp_path):
    _, design = unzipped("chicken-foot", tmp_path)
    assert "Class diagram" in design and "Class Hand Extends BoneCollection" in design and "continued" not in design
    referee(bare_python(tmp_path, "chicken_foot", "--seed", "2"), 4)
    assert "Player 4 scores" in bare_python(tmp_path, "chicken_foot.deal")


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
@pytest.mark.parametrize(
    "command", ["pseudocode blackjack", "run chicken-foot --as flowchart", "trace chicken-foot-deal"]
)
@pytest.mark.parametrize("closing", [">&-", "| true"])
@pytest.mark.some(2)
def test_a_closed_standard_output_gives_no_traceback(command, closing):
    result = subprocess.run(f'"{sys.executable}" -m flowdeck {command} {closing}', shell=True, capture_output=True)
    assert (result.returncode, result.stderr) == (0, b"")
