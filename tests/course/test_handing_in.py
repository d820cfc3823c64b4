"""`flowdeck submit --from`, and the headings and pages of what a student hands in."""

import io
import re
import subprocess
import sys
import zipfile
from xml.etree import ElementTree

import pdfplumber
import pytest
from support import geometry
from support.answers import IN_ENGLISH, NO_ASTERISK, PART1, PART2, PARTS, PSEUDOCODE, written
from support.running import flowdeck

from flowdeck.documents import formats, one_page
from flowdeck.documents.heading import Heading
from flowdeck.flowchart import render

NAME = "Zoé <b> & O'Neil"
SIX = sorted(f"part{n}-{kind}.pdf" for n in (1, 2, 3) for kind in ("flowchart", "pseudocode"))


def pages_in(data):
    return pdfplumber.open(io.BytesIO(data)).pages


def text_in(data):
    return "\n".join(page.extract_text() for page in pages_in(data))


def submit(folder, files, own, *options, assignment="card-sums"):
    written(folder, files)
    given = [word for name in own for word in ("--from", name)]
    return flowdeck("submit", assignment, *given, "--out", "out", *options, cwd=folder)


def test_six_files_of_the_students_own_work(tmp_path):
    own = {"a.txt": PSEUDOCODE.replace("Cheerio", "Own1"), "b.py": PART2.replace("Cheerio", "Own2")}
    own["c/main.py"] = PARTS["part3.py"].replace("Cheerio", "Own3")
    result = submit(tmp_path, own, ["a.txt", "b.py", "c"], "--name", NAME)
    assert result.returncode == 0 and result.stderr.count("meets every check") == 3
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == SIX
    for name in SIX:
        text, number = text_in((tmp_path / "out" / name).read_bytes()), name[4]
        assert f"Part {number}" in text and f"Own{number}" in text and NAME in text
        assert "is_valid" not in text and "Goodbye" not in text  # the reference has both


def test_failed_checks_are_shown_and_the_files_still_written(tmp_path):
    result = submit(
        tmp_path, PARTS | {"part1.py": NO_ASTERISK, "p2.txt": IN_ENGLISH}, ["part1.py", "p2.txt", "part3.py"]
    )
    assert result.returncode == 0 and re.search(r"NOT MET .*\(S3\)", result.stderr) and "not checked" in result.stderr
    assert "Work out what they come to" in text_in((tmp_path / "out" / "part2-pseudocode.pdf").read_bytes())


def test_a_doubtful_order_gets_a_warning(tmp_path):
    stderr = submit(tmp_path, PARTS, ["part2.py", "part1.py", "part1.py"]).stderr
    assert stderr.count("check the order") == 2 and "more than one part" in stderr


@pytest.mark.parametrize(
    ("assignment", "own", "status", "words"),
    [
        ("card-sums", ["part1.py"], 2, "needs 3 files, for part1, part2, part3 in that order, and you gave 1"),
        ("card-sums", ["part1.py", "part2", "part3.py"], 1, "there is no file part2"),
        ("card-sums", ["part1.py", "part2.py", "broken.py"], 1, "broken.py:1"),
        ("blackjack", ["typed.txt"], 1, "handed in as Python"),
        ("--all", ["part1.py"], 2, "one assignment"),
    ],
)
def test_nothing_is_written_unless_all_is_there(tmp_path, assignment, own, status, words):
    result = submit(tmp_path, PARTS | {"broken.py": "def (", "typed.txt": PSEUDOCODE}, own, assignment=assignment)
    assert result.returncode == status and words in result.stderr and not (tmp_path / "out").exists()


def test_the_students_own_file_is_never_replaced(tmp_path):
    own = "out/part1-pseudocode.txt"
    result = submit(tmp_path, PARTS | {own: PSEUDOCODE}, [own, "part2.py", "part3.py"], "--pseudocode-format", "txt")
    assert result.returncode == 2 and (tmp_path / own).read_text() == PSEUDOCODE


@pytest.mark.parametrize(
    ("own", "held", "start"),
    [
        ("g/main.py", ["cards.py", "main.py"], "main.py"),
        ("g", ["g/cards.py", "g/main.py", "g/unused.py"], "g/main.py"),
    ],
)
def test_a_zip_holds_the_students_source_and_runs(tmp_path, own, held, start):
    files = {"g/main.py": "import cards\nprint(cards.TOP)\n", "g/cards.py": "TOP = 'mine'\n", "g/unused.py": ""}
    assert submit(tmp_path, files | {"g/.venv/x.py": ""}, [own], assignment="blackjack").returncode == 0
    archive = zipfile.ZipFile(tmp_path / "out" / "blackjack.zip")
    assert sorted(archive.namelist()) == ["blackjack-design.pdf", *held]
    assert "shuffle" not in text_in(archive.read("blackjack-design.pdf"))
    archive.extractall(tmp_path / "marker")
    assert subprocess.check_output([sys.executable, start], cwd=tmp_path / "marker", text=True) == "mine\n"


def test_a_data_file_that_the_program_names_goes_with_it(tmp_path):
    files = {"main.py": 'print(open("words.txt").read(), "../up.txt")\n', "words.txt": "ace", "diary.txt": "private"}
    submit(written(tmp_path, {"up.txt": ""}) / "g", files, ["main.py"], assignment="blackjack")
    held = zipfile.ZipFile(tmp_path / "g/out/blackjack.zip").namelist()
    assert sorted(held) == ["blackjack-design.pdf", "main.py", "words.txt"]


def test_parts_with_files_of_one_name_are_kept_apart(tmp_path):
    files = {"a/main.py": "print(1)\n", "b/main.py": "print(2)\n"}
    submit(tmp_path, files, list(files), assignment="chicken-foot")
    archive = zipfile.ZipFile(tmp_path / "out" / "chicken-foot.zip")
    assert [archive.read(f"{part}/main.py") for part in ("chicken-foot-deal", "chicken-foot")] == [
        b"print(1)\n",
        b"print(2)\n",
    ]


@pytest.mark.parametrize(("options", "file"), [([], "main.svg"), (["--overview", "hierarchy"], "hierarchy.svg")])
def test_a_picture_has_a_heading_only_when_asked(tmp_path, options, file):
    def drawn(*more):
        flowdeck("chart", "part1.py", *options, *more, cwd=written(tmp_path, PARTS))
        return set(filter(str.strip, ElementTree.parse(tmp_path / file).getroot().itertext()))

    bare, headed = drawn(), drawn("--name", NAME, "--title", "Lab <1>")
    assert headed - bare == {NAME, "Lab <1>"} and bare <= headed


def test_a_png_shows_the_name(tmp_path):
    def drawn(name):
        flowdeck("chart", "part1.py", "--format", "png", "--name", name, cwd=written(tmp_path, PARTS))
        return (tmp_path / "main.png").read_bytes()

    assert drawn("Ann") != drawn("Bob")


def test_a_title_heads_documents_and_text(tmp_path):
    written(tmp_path, PARTS)
    for command, file in (("chart", "part1-flowchart.pdf"), ("pseudocode", "part1-pseudocode.pdf")):
        flowdeck(command, "part1.py", "--format", "pdf", "--title", "Lab #1", cwd=tmp_path)
        assert text_in((tmp_path / file).read_bytes()).startswith("Lab #1\n")
    assert "// Lab #1" in flowdeck("pseudocode", "part1.py", "--title", "Lab #1", cwd=tmp_path).stdout.split("\n")[0]


def test_it_says_which_files_it_replaced(tmp_path):
    said = [flowdeck("chart", "a.py", cwd=written(tmp_path, {"a.py": f"print({n})\n"})).stderr for n in (1, 1, 2)]
    assert said == ["", "", "note: replaced main.svg\n"]


ONE_LONG_LOOP = """\
print("Welcome")
while True:
    first = int(input("First card: "))
    while first < 0 or first > 11:
        print("That is not a card")
        first = int(input("First card: "))
    second = int(input("Second card: "))
    while second < 0 or second > 11:
        print("That is not a card")
        second = int(input("Second card: "))
    if first == 0 and second == 0:
        break
    total = first + second
    if total == 21:
        print("Sum:", total, "*")
    else:
        print("Sum:", total)
print("Goodbye")
"""
WITH_A_CONSTANT = "LIMIT = 21\ndef main():\n    print(LIMIT)\nmain()\n"


@pytest.mark.parametrize("paper", ["letter", "a4"])
@pytest.mark.parametrize("source", [PART1, PART2, ONE_LONG_LOOP, WITH_A_CONSTANT], ids=["17", "21", "18", "4"])
def test_a_short_program_takes_one_page_and_loses_nothing(target, source, paper):
    charts = target(source).charts
    [page] = pages_in(formats.flowchart(charts, charts.names, "pdf", Heading(paper=paper), pytest.fail))
    assert min(letter["size"] for letter in page.chars) >= 8 and page.width <= 612
    printed = "".join(letter["text"] for letter in page.chars).replace(" ", "")
    labels = ["".join(symbol.figure.lines) for name in charts.names for symbol in charts.chart(name).symbols]
    assert all(label.replace(" ", "") in printed for label in [*labels, *charts.declarations])


def test_every_narrower_layout_is_clean(target):
    for source in (PART2, ONE_LONG_LOOP):
        charts = target(source).charts
        for name in charts.names:
            assert [geometry.faults(render.picture(chart).svg) for chart in charts.layouts(name)] == [[]] * len(
                charts.layouts(name)
            )


def test_two_columns_are_joined_by_pairs_of_circles(target):
    sheet = one_page.arrange([target(ONE_LONG_LOOP).charts.layouts("main")], [], 540, 686)
    left, right = (
        [line.words for line in placed.picture.loose_text if len(line.words) == 1] for placed in sheet.pictures
    )
    assert set(filter(str.isalpha, left)) == set(filter(str.isalpha, right)) != set()
    assert not any(line.words.startswith("p.") for placed in sheet.pictures for line in placed.picture.loose_text)
