"""Which download is the latest, where the names don't say. Ann's work changes, and her classmates' doesn't."""

import zipfile

import pytest
from support.answers import written
from support.small_class import NO_MINUS, RIGHT, assignment_in, dated, mark

from flowdeck.marking import whole_class, workers
from flowdeck.marking.identities import Identities
from flowdeck.marking.merging import roster_of
from flowdeck.marking.records import Decision
from flowdeck.marking.store import Store
from flowdeck.marking.versions import is_superseded

ANN = "Ann Lee_71_assignsubmission_file/part1.py"
CLASSMATES = {f"Al Wu{n}_8{n}_assignsubmission_file/part1.py": "" for n in range(2)}


@pytest.fixture
def take(tmp_path, monkeypatch):
    """Gives the text of Ann's that counts, with a ? if the marker is asked. Nothing is checked."""
    assignment = assignment_in(tmp_path)
    monkeypatch.setattr(whole_class, "_mark_outdated", lambda *_, **__: [])
    monkeypatch.setattr(whole_class, "write_pages", lambda *_: [])

    def take(name, files, day=0, said=None):
        source = tmp_path / name
        if name.endswith(".zip"):
            with zipfile.ZipFile(source, "w") as archive:
                for path, text in files.items():
                    archive.writestr(zipfile.ZipInfo(path, (2026, 3, day, 9, 0, 0)), text)
        else:
            written(source, files)
        mark(assignment, dated(source, day) if day else source, tmp_path / "marks", said)
        ann = next(own for own in roster_of(Store.open(tmp_path / "marks")).students if own.id in ("71", "ann"))
        return "".join(file.upload.read(99).decode() for file in ann.current_files) + "?" * bool(ann.rivals)

    return take


@pytest.mark.some(6)
@pytest.mark.parametrize(
    ("downloads", "expected"),
    [
        pytest.param("a.zip 1 x, b.zip 2 y", "y", id="a later zip"),
        pytest.param("b.zip 2 y, a.zip 1 x", "y", id="an older zip"),
        pytest.param("a.zip 2 y, a.zip 1 x", "y", id="an older zip by the same name"),
        pytest.param("a.zip 1 x, b.zip 1 y", "y?", id="zips of one date"),
        pytest.param("a 1 x, b 2 y", "y", id="unzipped in order"),
        pytest.param("b 2 y, a 1 x", "y", id="unzipped out of order"),
        pytest.param("b 2 y, a 0 x", "x?", id="a copy has lost its dates"),
        pytest.param("a 0 x, b 2 y", "y?", id="the first had lost its dates"),
        pytest.param("a 2 y, a 1 x", "x?", id="older work is put into the folder"),
        pytest.param("a.zip 1 x, b.zip 2 y, c 0 x", "y", id="a copy of what was replaced"),
        pytest.param("a.zip 1 x, b.zip 2 y, c.zip 3 x, c.zip 3 x", "x?", id="the date and the contents disagree"),
        pytest.param("a.zip 3 x, b.zip 1 x, c.zip 2 y", "x", id="the same work keeps its latest date"),
        pytest.param("a 0 x, b 0 y, a 0 x, b 0 y", "y?", id="marking again settles nothing"),
        pytest.param("a.zip 1 x, b.zip 1 y, c.zip 2 x", "x", id="a later download settles it"),
    ],
)
def test_the_latest_counts_or_the_marker_is_asked(take, downloads, expected):
    for name, day, text in map(str.split, downloads.split(", ")):
        found = take(name, CLASSMATES | {ANN: text}, int(day))
    assert found == expected


@pytest.mark.parametrize(("day", "is_older"), [(1, True), (2, False), (3, False)])
def test_a_download_that_is_shown_to_be_older_is_said_to_be(take, tmp_path, day, is_older):
    take("a", CLASSMATES | {ANN: "x"}, 2)
    source = dated(written(tmp_path / "b", CLASSMATES | {ANN: "y"}), day)
    results = mark(assignment_in(tmp_path), source, tmp_path / "marks")
    known = {own.id: own for own in roster_of(Store.open(tmp_path / "marks")).students}
    assert [own.id for own in results.arrived if is_superseded(own, known[own.id])] == ["71"] * is_older


def test_a_folder_of_ones_own_can_be_updated_and_moved_and_added_to(take, tmp_path):
    take("class", {"ann/p1.py": "x", "bo/p1.py": "b", "cy/p1.py": "c", "al/p1.py": "a"})
    assert take("class", {"ann/p1.py": "y"}) == "y"
    (tmp_path / "class").rename(tmp_path / "moved")
    assert take("moved", {"ann/p1.py": "z"}) == "z"
    assert take("copy", {"ann/p1.py": "z", "ann/p2.py": "w", "bo/p1.py": "b", "cy/p1.py": "c", "al/p1.py": "a"}) == "zw"


@pytest.mark.some(2)
@pytest.mark.parametrize(("day", "expected"), [(3, "y"), (1, "y?"), (0, "y?")])
def test_a_folder_that_joins_another_replaces_its_files_only_if_it_is_later(take, day, expected):
    take("one", {"ann/p1.py": "x", "bo/p1.py": "b"}, 2)
    assert take("two", {"ann/p1.py": "y", "di/p1.py": "d"}, day, Identities(are_same=True)) == expected


@pytest.mark.some(2)
@pytest.mark.parametrize(("day", "expected"), [(0, "y"), (3, "y"), (1, "y?")])
def test_a_file_by_email_is_late_work_unless_it_is_older_than_the_download(take, day, expected):
    take("class", CLASSMATES | {ANN: "x"}, 2)
    assert take("late", {"71/part1.py": "y"}, day, Identities(are_same=True)) == expected
    assert take("again", CLASSMATES | {ANN: "x"}, 4) == expected


def test_the_marker_sees_both_and_their_answer_brings_back_the_mark(tmp_path, monkeypatch):
    monkeypatch.setattr(workers, "run_all", lambda job, due, _: ((own, job(own, {}, lambda _: None)) for own in due))
    assignment, work = assignment_in(tmp_path), CLASSMATES | {ANN.replace("part1", "part2"): RIGHT}
    mark(assignment, written(tmp_path / "new", work | {ANN: RIGHT + "# mended"}), tmp_path / "marks")
    store = Store.open(tmp_path / "marks")
    store.decide({"71": Decision(5, "Good", out_of=5, work=store.records("71")[0].work)})
    results = mark(assignment, written(tmp_path / "old", work | {ANN: NO_MINUS}), tmp_path / "marks")
    [ann] = store.records("71")
    [question] = ann.row.result.questions
    assert (results.marked, ann.mark, ann.found.shown) == (["71"], None, "at most 5")
    assert [own.name for own in ann.row.result.files] == ["part1.py", "part2.py", "the earlier part1.py"]
    assert [own.label for own in question.choices] == ["The one with part1.py", "The one with the earlier part1.py"]
    for choice, proposal, confirmed in zip(question.choices, ("4", "5"), (None, 5), strict=True):
        store.answer(question, choice.value)
        whole_class.update(store)
        [ann] = store.records("71")
        assert (ann.found.shown, ann.mark) == (proposal, confirmed)
    assert ann.decision.comment == "Good"
