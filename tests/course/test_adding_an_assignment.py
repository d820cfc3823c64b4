import re
import shutil
import tomllib

import pytest
from support.courses import follow_the_manual
from support.running import ROOT, flowdeck

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.course.assignment import read_assignment
from flowdeck.course.settings import SOLUTIONS


def test_a_folder_under_solutions_joins_the_built_in_course(tmp_path):
    for folder in ("src", "diagrams", "docs/pseudocode"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "mkdocs.yml", tmp_path)
    shutil.move(follow_the_manual(tmp_path), tmp_path / "src/flowdeck/solutions")
    printed = ""
    for command in ("diagrams", "verify times-table", "list"):
        result = flowdeck(*command.split(), cwd=tmp_path, PYTHONPATH=str(tmp_path / "src"))
        assert (result.returncode, result.stderr) == (0, ""), command
        printed += result.stdout
    assert "times-table/part1: ok" in printed and "  card-sums/part1 " in printed and "  part3 " in printed
    assert "For row = 1 To 3" in (tmp_path / "docs/pseudocode/times-table/part1.pseudo").read_text()
    assert (tmp_path / "diagrams/times-table/part2/main.dot").exists()
    assert (tmp_path / "diagrams/part1/main.dot").read_bytes() == (ROOT / "diagrams/part1/main.dot").read_bytes()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('title = "Times table"\n', "", ":1: `title` is missing"),
        ("source =", "sorce =", ":6: `programs[1].sorce` is not a known key, did you mean `source`?"),
        ('"first_rows.py"', '"tabel.py"', ":6: `programs[1].source` names tabel.py"),
        ('["7"]', "[7]", ":10: `programs[1].examples[1].input[1]` should be text in quotes"),
        ('"flowchart"', '"chart"', ":23: `hand_in[1].kind` should be one of"),
        ('["part1", "part2"]', '["times"]', ":24: `hand_in[1].programs` names `times`"),
        ('name = "part2"', 'name = "part1"', ":14: `programs[2].name` is `part1`, which is taken"),
        ('name = "part1"', 'name = "../x"', ":5: `programs[1].name` may have only"),
        ('"Sevens"', "Sevens", ":9: this is not valid TOML"),
    ],
)
def test_a_mistake_names_its_key_and_line(old, new, message, tmp_path):
    file = follow_the_manual(tmp_path) / "assignment.toml"
    file.write_text(file.read_text().replace(old, new))
    with pytest.raises(FlowdeckError, match=re.escape(message)):
        read_assignment(file)


@pytest.mark.parametrize("name", ["blackjack", "card_sums", "chicken_foot"])
def test_an_assignment_file_of_the_first_release_opens_whole(name, tmp_path):
    folder = shutil.copytree(SOLUTIONS / name, tmp_path / name)
    kept = shutil.copy(ROOT / f"tests/course/format1/{name}.toml", folder / "assignment.toml")

    def assert_has(read, written):
        if isinstance(written, dict) and not isinstance(read, dict):
            for key, value in written.items():
                assert_has(getattr(read, key), value)
        elif isinstance(written, list):
            for own, value in zip(read, written, strict=True):
                assert_has(own, value)
        else:
            assert read == written

    assert_has(read_assignment(kept), tomllib.loads(kept.read_text("utf-8")))
