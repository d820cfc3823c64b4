"""`flowdeck mark`, from a download to what it writes."""

import csv
import io
import json
import zipfile

import docx
import pytest
from axe_playwright_python.sync_playwright import Axe
from docx.oxml import OxmlElement
from support import jobs
from support.answers import IN_ENGLISH, NO_ASTERISK, PART1, PART2, PART3, PARTS, PSEUDOCODE, written, zipped
from support.fragile_marker import FragileMarker
from support.running import ROOT, flowdeck
from support.small_class import RIGHT, assignment_in

from flowdeck.course import catalog
from flowdeck.course.answers import check_answer
from flowdeck.course.schema import as_plain, build
from flowdeck.marking import unpacking, whole_class, workers
from flowdeck.marking.marker import Marker
from flowdeck.runner.runs import of_runnable

MARKUP = "<img src=x onerror=alert(1)>"
DATE, LATER = "2026-09-14-21-05-33", "2026-09-15-08-00-01"


def word_file(text, shape="", picture=False):
    document, saved = docx.Document(), io.BytesIO()
    for line in text.splitlines():
        document.add_paragraph(line)
    if shape:
        document.add_paragraph().add_run()._r.append(OxmlElement("a:prstGeom", {"prst": shape}))
    if picture:
        document.add_picture(str(ROOT / "docs/guides/drawing/add.png"))
    document.save(saved)
    return saved.getvalue()


def rows_in(out):
    with (out / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def mark(folder, files, *options, assignment="card-sums", **environment):
    written(folder, {"class.zip": zipped(files)})
    result = flowdeck("mark", assignment, "class.zip", "--out", "out", *options, cwd=folder, **environment)
    assert result.returncode == 0, result.stderr
    return rows_in(folder / "out"), result


def results(row):
    return [row[f"part{number} result"] for number in (1, 2, 3)]


def files(row):
    return [row[f"part{number} file"] for number in (1, 2, 3)]


HELPER, USES_HELPER = PART1.split("\n\n")
STUDENTS = {
    "right": PARTS,
    "wrong": PARTS | {"part1.py": NO_ASTERISK},
    "wrong too": {"part1.py": NO_ASTERISK.replace("Total", MARKUP)},
    "wrong also": {"part1.py": NO_ASTERISK},
    "zipped": {"work.zip": zipped({"inner.zip": zipped(PARTS), "__MACOSX/._inner.zip": "x"})},
    "unnamed": {"b.py": PART1, "c.py": PART2, "a.py": PART3},
    "series": {"cards1.py": PART1, "cards2.py": PART1, "cards3.py": PART3},
    "titled": {"x.py": f"# Part 2\n{PART1}", "lab1.py": "print('hi')\n"},
    "twins": {"part2.py": PART2, "part3.py": PART3, "x.py": PART1, "y.py": PART1 + "\n"},
    "drawn": {"Part1 flowchart.jpg": b"\xff\xd8", "part2.pdf": b"%PDF", "part1 flow chart.docx": word_file("Start")},
    "shapes": {"part1.docx": word_file("Yes\nStop", shape="flowChartDecision")},
    "both forms": {"part1.py": NO_ASTERISK, "part1.docx": word_file(PSEUDOCODE)},
    "two versions": {"part1.py": NO_ASTERISK, "part1 (1).py": PART1},
    "encodings": {
        "p1.txt": PSEUDOCODE.encode("utf-16"),
        "p2.py": f"# café\n{PART2}".encode("cp1252"),
        "p3.py.txt": PART3,
    },
    "english": {"part1.txt": IN_ENGLISH},
    "has helper": {"part1/main.py": f"from helper import read_card\n{USES_HELPER}", "part1/helper.py": HELPER},
    "lacks helper": {"part1/main.py": f"from helper import read_card\n{USES_HELPER}"},
    "shadows": PARTS | {"difflib.py": "raise SystemExit", "part1.py": PART1.replace("int(card)", "int(crad)")},
    "bad": {"part1.py": "while True:\n    pass\n", "part2.py": "#" * 300_000, "part3.txt": b"\x89PNG\0\0\0"},
    "worse": {"part1.py": "def (", "part2.docx": "no", "part3.py": "", "all.zip": "no", "all.rar": "no"},
    "escapes": {"w.zip": zipped({"../../../../up.py": PART1, "/abs.py": PART2, "..\\..\\win.py": PART3})},
    "=1+1;@x": {"-2+3.java": "x"},
}


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("marking") / "a" / "b"
    everything = {f"{who}/{name}": data for who, own in STUDENTS.items() for name, data in own.items()}
    rows, result = mark(folder, everything, NO_COLOR="1")  # any environment gives it a real start, and workers
    return rows, result, folder


@pytest.fixture
def rows(marked):
    return marked[0]


def test_a_row_and_a_page_for_each_student_and_nothing_else(marked):
    rows, result, folder = marked
    assert len(rows) == len(STUDENTS) and f"Marked {len(rows)} of {len(rows)}" in result.stderr
    pages = {f"a/b/out/{row['feedback']}" for row in rows.values()}
    top = folder.parents[1]
    made = {path.relative_to(top).as_posix() for path in top.rglob("*") if path.is_file()}
    assert len(pages) == len(rows)
    made = {name for name in made if not name.startswith(("a/b/out/copies/", "a/b/out/marking.sqlite"))}
    assert made == {"a/b/class.zip", "a/b/out/marks.csv", "a/b/out/summary.html", "a/b/out/.flowdeck-record", *pages}


@pytest.mark.parametrize("who", ["right", "zipped", "encodings", "escapes"])
def test_right_answers_get_full_marks(rows, who):
    assert (results(rows[who]), rows[who]["logic %"]) == (["met"] * 3, "100")


def test_a_fault_costs_its_share_and_is_named(rows):
    row = rows["wrong"]
    assert results(row) == ["not met", "met", "met"] and row["part1 faults"].startswith("S3")
    met = int(row["part1 met"])
    assert (row["part1 not met"], int(row["part1 logic %"])) == ("1", round(100 * met / (met + 1)))


def test_a_part_is_missing_only_if_nothing_could_be_it(rows):
    assert results(rows["wrong too"]) == ["not met", "missing", "missing"]
    assert results(rows["drawn"]) == ["not seen"] * 3  # either chart of Part 1 may be Part 3's
    assert [rows["drawn"][f"{what}logic %"] for what in ("", "part1 ", "part2 ", "part3 ")] == [""] * 4
    assert rows["wrong too"]["part3 logic %"] == "0"
    assert all(name in rows["drawn"]["not seen"] for name in STUDENTS["drawn"])


UNCLEAR = {
    "a range": {"Blackjack Part 1-3.pdf": b"%PDF"},
    "more": {"Part 3 (includes 1 and 2).txt": PSEUDOCODE},
    "damaged": {"part1.zip": "no"},
    "a list": {"Part 1, 2 and 3.txt": PSEUDOCODE},
    "headings": {"part1.txt": f"// Part 1\n{PSEUDOCODE}// Now for the second part\n{PSEUDOCODE}"},
    "one file": {"hw.docx": word_file(f"Ada Byron\nPart 1\n{PSEUDOCODE}Part 2\n{PART2}", shape="diamond")},
    "stages": {"hw.md": "# Part 1\nInput a\nInput b\n# Part 2\nDisplay a + b\n"},
    "no suffix": {"part1": PSEUDOCODE, "part2": "all: build\n"},
    "greets first": {"part1.txt": f'// Part 1\nDisplay "Hello"\n// Part 2\n{PSEUDOCODE}'},
    "either language": {"part1.txt": "a = input()\nb = input()\nprint(a + b)\n"},
    "pasted": {"part1.docx": word_file(PSEUDOCODE, picture=True), "part2.docx": word_file("Display 2", picture=True)},
}


@pytest.fixture(scope="module")
def unclear(tmp_path_factory):
    everything = {f"{who}/{name}": data for who, own in UNCLEAR.items() for name, data in own.items()}
    return mark(tmp_path_factory.mktemp("unclear"), everything | {"pasted.pdf": b"%PDF"})[0]


def test_a_file_that_may_hold_several_parts_gives_no_zero(unclear):
    rows = unclear
    assert all(results(rows[who]) == ["not seen"] * 3 for who in ("a range", "a list", "more", "damaged"))
    assert results(rows["headings"])[1:] == ["not seen", "missing"] and rows["headings"]["part1 logic %"] == ""


def test_one_document_may_hold_all_the_parts(unclear):
    row = unclear["one file"]
    assert (results(row), row["not seen"]) == (["met", "met", "not seen"], "hw.docx") and "a heading" in row["notes"]
    assert results(unclear["stages"]) == ["not checked", "not checked", "not seen"]
    assert results(unclear["no suffix"]) == ["met", "not seen", "missing"]


def test_a_text_with_two_readings_loses_nothing_that_depends_on_which(unclear, target):
    assert results(unclear["greets first"])[:2] == ["not checked"] * 2
    answer = target(UNCLEAR["either language"]["part1.txt"], "a.txt")
    checked = check_answer(answer, catalog.find_program("part1"), with_hidden=True)
    assert checked.results[0].verdict == "not checked"  # Python would join the cards as text
    for verdict in ("met", "not met", "not checked"):
        count = sum(own.verdict == verdict for own in checked.results)
        assert unclear["either language"][f"part1 {verdict}"] == str(count)


def test_a_picture_in_a_word_file_is_listed_and_may_be_the_answer(unclear):
    row = unclear["pasted"]
    assert set(row["not seen"].split(" | ")) == {"part1.docx", "part2.docx", "pasted.pdf"}
    assert (row["part1 logic %"], row["part2 logic %"]) == ("100", "")


def test_the_words_in_a_drawn_chart_are_not_run(rows):
    assert (rows["shapes"]["part1 result"], rows["shapes"]["not seen"]) == ("not seen", "part1.docx")


def test_plain_english_gets_no_mark(rows):
    assert (rows["english"]["part1 result"], rows["english"]["part1 logic %"]) == ("not checked", "")


def test_placing_without_a_name_is_always_noted(rows):
    assert files(rows["unnamed"]) == ["b.py", "c.py", "a.py"] and rows["unnamed"]["notes"].count("checks") == 3
    assert results(rows["series"]) == ["met", "not met", "met"] and rows["series"]["notes"].count("number") == 3
    assert files(rows["titled"]) == ["", "x.py", ""] and "title" in rows["titled"]["notes"]
    assert rows["right"]["notes"] == ""


def test_what_cannot_be_placed_is_listed(marked):
    rows, result, _ = marked
    assert (rows["titled"]["not placed"], rows["twins"]["not placed"]) == ("lab1.py", "x.py | y.py")
    assert rows["twins"]["logic %"] == "" and "twins: x.py: not placed" in result.stderr


def test_several_files_for_a_part(rows):
    assert (rows["both forms"]["part1 file"], rows["both forms"]["part1 logic %"]) == ("part1.docx", "100")
    assert "part1.py is also part1" in rows["both forms"]["notes"]
    assert rows["two versions"]["part1 logic %"] == "" and "come out differently" in rows["two versions"]["notes"]


def test_imports_reach_only_the_students_own_files(rows):
    assert (rows["has helper"]["part1 result"], rows["has helper"]["notes"]) == ("met", "")
    assert rows["lacks helper"]["part1 result"] == "not checked"
    assert results(rows["shadows"]) == ["not met", "met", "met"]


def test_an_import_that_climbs_out_reaches_nothing(tmp_path):
    rows, _ = mark(
        tmp_path, {"ann/part1.py": f"from ..bo.helper import read_card\n{USES_HELPER}", "bo/helper.py": HELPER}
    )
    assert (rows["ann"]["part1 result"], rows["ann"]["part1 logic %"]) == ("not checked", "")


def test_bad_files_say_what_is_wrong(rows):
    assert results(rows["bad"]) == results(rows["worse"]) == ["not met", "not seen", "not seen"]
    for words in ("part2.py (it is too large (over 200 kB))", "part3.txt (it is not a text file)"):
        assert words in rows["bad"]["not read"]
    for words in ("part2.docx", "part3.py (it is empty)", "all.zip (it is not a zip", "all.rar (only"):
        assert words in rows["worse"]["not read"]


def test_no_cell_is_a_formula(rows):
    assert rows["'=1+1;'@x"]["not read"].startswith("'-2+3.java")


def test_the_summary_puts_the_commonest_fault_first(marked):
    summary = (marked[2] / "out" / "summary.html").read_text("utf-8")
    missing, _, rest = summary.partition("The commonest faults")[2].partition("did not meet")
    first = rest.partition("</details>")[0]
    assert "flowchart is missing" in missing  # which nearly all of this class's are
    assert "S3" in first and ">wrong<" in first and ">wrong too<" in first and ">right<" not in first
    assert ">two versions<" not in first  # whose fault is in doubt


def test_the_pages_in_a_browser(marked, browser):
    rows, _, folder = marked
    with browser.new_page(viewport={"width": 375, "height": 700}, offline=True) as page:
        for name in ("summary.html", rows["wrong too"]["feedback"]):
            page.set_content((folder / "out" / name).read_text("utf-8"))
            assert page.locator("img, script, link").count() == 0
            assert page.evaluate("document.documentElement.scrollWidth") <= 375
            assert [fault["id"] for fault in Axe().run(page).response["violations"]] == []
        assert MARKUP in page.inner_text("main") and page.locator("svg .path").count() > 0


def test_attempts_and_receipts(tmp_path):
    receipt = f"Name: {MARKUP} (ann)\nComments:\n{MARKUP}\nFiles:\n"
    download = {f"Lab_ann_attempt_{DATE}_{name}": text for name, text in (PARTS | {"part1.py": NO_ASTERISK}).items()}
    download |= {f"Lab_ann_attempt_{LATER}_part1.py": PART1, f"Lab_ann_attempt_{LATER}.txt": receipt}
    row = mark(tmp_path, download)[0]["ann"]
    assert (row["attempts"], row["logic %"], row["name"], row["student's comments"]) == ("2", "100", MARKUP, MARKUP)
    assert files(row) == ["attempt 2/part1.py", "attempt 1/part2.py", "attempt 1/part3.py"]
    assert "lacks the source of part2 and part3, so an earlier attempt" in row["notes"]
    assert not any("<img" in page.read_text("utf-8") for page in tmp_path.rglob("*.html"))


def test_a_name_twice_in_a_zip_keeps_both_files(tmp_path):
    rows, _ = mark(tmp_path, [("ann/part1.py", PART1), ("ann/part1.py", NO_ASTERISK), ("Ann/part1.py", PART1)])
    assert "part1 (2).py is also part1" in rows["ann"]["notes"]
    assert rows["ann"]["feedback"].casefold() != rows["Ann"]["feedback"].casefold()


def test_python_runs_only_when_asked(tmp_path):
    ran = tmp_path / "ran"
    answer = {"ann/part1.py": f"import pathlib\npathlib.Path({str(ran)!r}).touch()\n{RIGHT}"}
    twice = assignment_in(written(tmp_path, {"course.toml": 'name = "Mine"'}) / "assignments").name
    assert mark(tmp_path, answer, assignment=twice)[0]["ann"]["part1 result"] == "not checked" and not ran.exists()
    rows, result = mark(tmp_path, answer, "--run-python", assignment=twice)
    assert rows["ann"]["part1 result"] == "met" and ran.exists() and "note: replaced" in result.stderr


@pytest.mark.parametrize("assignment", ["blackjack", "chicken-foot"])
@pytest.mark.some(1)
def test_a_program_of_several_files_in_a_zip(tmp_path, assignment):
    assert flowdeck("submit", assignment, "--out", tmp_path).returncode == 0
    handed_in = (tmp_path / f"{assignment}.zip").read_bytes()
    row = mark(tmp_path, {"ann_1_2_mine.zip": handed_in}, assignment=assignment)[0]["1"]
    assert (row["logic %"], row["not placed"]) == ("100", "") and "design.pdf" in row["not seen"]


@pytest.mark.parametrize("kind", ["docx", "pdf", "txt"])
@pytest.mark.some(1)
def test_what_submit_writes_can_be_marked(tmp_path, kind):
    written(tmp_path, PARTS)
    own = [word for name in PARTS for word in ("--from", name)]
    flowdeck("submit", "card-sums", *own, "--pseudocode-format", kind, "--name", "A", "--out", "c/ann", cwd=tmp_path)
    for _ in range(2):  # the second time, its own results are inside the class's folder
        assert flowdeck("mark", "card-sums", "c", "--out", "c/out", cwd=tmp_path).returncode == 0
        assert {who: row["logic %"] for who, row in rows_in(tmp_path / "c" / "out").items()} == {"ann": "100"}


@pytest.mark.parametrize(
    ("source", "out", "status", "words"),
    [
        ("nowhere", "out", 1, "there is no folder or zip"),
        ("class/ann/part1.py", "out", 1, "not a zip"),
        ("empty", "out", 1, "no student's work"),
        ("class", "class", 2, "a folder of their own"),
        ("class", "class/ann/part1.py", 1, "cannot write"),
    ],
)
def test_a_wrong_command_says_why(tmp_path, source, out, status, words):
    written(tmp_path, {"class/ann/part1.py": PART1, "class/bo/part1.py": PART1, "empty/.keep": ""})
    result = flowdeck("mark", "card-sums", source, "--out", out, cwd=tmp_path)
    assert result.returncode == status and words in result.stderr and "Traceback" not in result.stderr


def test_what_is_found_can_be_stored_and_its_files_had_again(tmp_path):
    written(tmp_path, {"c/ann/w.zip": zipped({"part1.py": NO_ASTERISK}), "c/bo/p1.py": ""})
    assignment = catalog.find_assignment("card-sums")
    student = whole_class.find_students(assignment, tmp_path / "c", tmp_path / "out").students[0]
    result = Marker(assignment, False)(student, {}, lambda step: None).result
    for own in (student, result):
        assert build(type(own), json.loads(json.dumps(as_plain(own)))) == own
    assert [unpacking.data_of(student, file).decode() for file in result.files] == [NO_ASTERISK]
    form = next(form for form in result.parts[0].forms if form.faults)
    again = of_runnable(unpacking.target_of(student, form).as_pseudocode(), form.faults[0].inputs)
    assert "21" in again.output and "*" not in again.output


def reasons_unread(tmp_path, data):
    written(tmp_path, {"class/ann.zip": data, "class/bo/p1.py": ""})
    student = whole_class.find_students(catalog.find_assignment("card-sums"), tmp_path / "class", tmp_path).students[0]
    return [file.reason for file in unpacking.Unpacker().unpack(student) if file.reason]


def test_the_limits_on_a_students_zip(tmp_path, monkeypatch):
    deep = zipped(PARTS)
    for _ in range(3):
        deep = zipped({"more.zip": deep})
    assert reasons_unread(tmp_path, deep) == ["there are too many zips inside zips"]
    assert reasons_unread(tmp_path, zipped({f"{n}.png": "" for n in range(600)})) == ["there are over 500 files"]
    monkeypatch.setattr(unpacking, "ALL_BYTES", 1_000_000)
    reasons = reasons_unread(tmp_path, zipped({f"{n}.py": "#" * 150_000 for n in range(9)}))
    assert reasons == ["the student's files come to over 1 MB"] * 2


def test_links_and_damage_in_a_zip(tmp_path):
    link = zipfile.ZipInfo("part1.py")
    link.external_attr = 0o120777 << 16
    data = zipped([(link, "elsewhere"), (zipfile.ZipInfo("part2.py"), "intact")]).replace(b"intact", b"spoilt")
    assert reasons_unread(tmp_path, data) == ["it is a link, not a file", "it is damaged in the zip"]


def test_a_step_that_goes_wrong_is_left_out_and_the_rest_go_on(real_workers):
    work = [("a", "hang", "b"), ("die", "c"), ("raise", "d"), ("e",), ("die1", "die2", "die3", "die4", "f")]
    outcomes = dict(workers.run_all(jobs.take_steps, work, seconds_a_step=2))
    assert [outcomes[job][0] for job in work[:4]] == [["a", "b"], ["c"], ["d"], ["e"]]
    assert "after 2 s" in outcomes[work[0]][1]["hang"] and "KeyError" in outcomes[work[2]][1]["raise"]
    assert outcomes[work[4]] == workers.GivenUp("the process that was checking it ended abruptly")


@pytest.mark.some(1)
@pytest.mark.parametrize("is_by_signal", [False, True])
def test_a_worker_that_is_ending_is_not_interrupted(capfd, is_by_signal):
    worker = workers.Worker(jobs.be_stopped_while_ending)
    worker.give(workers.PendingJob("once"))
    while worker.news(30) is None:
        worker.channel.poll(1)
    (worker.process.terminate if is_by_signal else worker.channel.close)()
    worker.process.join(30)
    worker.stop()
    assert capfd.readouterr() == ("ended\n", "")


def test_a_file_that_kills_its_worker_costs_only_its_own_part(tmp_path, monkeypatch, real_workers):
    monkeypatch.setattr(whole_class, "Marker", FragileMarker)
    written(tmp_path, {"c/ann/part1 die.py": PART1, "c/ann/part2.py": PART2, "c/bo/part1.py": PART1})
    assignment = catalog.find_assignment("card-sums")
    roster = whole_class.find_students(assignment, tmp_path / "c", tmp_path / "out")
    whole_class.mark_class(assignment, roster, tmp_path / "c", tmp_path / "out", False)
    rows = rows_in(tmp_path / "out")
    assert results(rows["ann"]) == ["not seen", "met", "missing"] and "ended abruptly" in rows["ann"]["not read"]
    assert rows["bo"]["part1 result"] == "met"
