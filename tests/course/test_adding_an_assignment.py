import re
import shutil

import pytest
from support.running import ROOT, flowdeck

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.course import catalog

HOW_TO = (ROOT / "docs/manual/adding-an-assignment.md").read_text("utf-8")
FILES = dict(re.findall(r'```\w+ title="(.+?)"\n(.*?)```', HOW_TO, re.DOTALL))


def write_files(root):
    for name, text in FILES.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return root / "src/flowdeck/solutions/times_table/assignment.toml"


def test_following_the_how_to_in_a_scratch_copy(tmp_path):
    for folder in ("src", "docs", "diagrams"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("assignments"))
    shutil.copy(ROOT / "mkdocs.yml", tmp_path)
    write_files(tmp_path)
    printed = ""
    for command in re.findall(r"(?m)^flowdeck (.*)", HOW_TO):
        result = flowdeck(*command.split(), cwd=tmp_path, PYTHONPATH=str(tmp_path / "src"))
        assert (result.returncode, result.stderr) == (0, ""), command
        printed += result.stdout
    assert "times-table: ok" in printed
    assert "For row = 1 To 3" in (tmp_path / "docs/pseudocode/times-table.pseudo").read_text()
    assert (tmp_path / "diagrams/times-table/main.dot").exists()
    assert [path.name for path in (tmp_path / "submission/times-table").iterdir()] == ["times-table-flowchart.pdf"]
    assert "assignments/times-table/index.html" in (tmp_path / "site/index.html").read_text("utf-8")
    assert "3 x 7 = 21" in (tmp_path / "site/assignments/times-table/times-table.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('title = "Times table"\n', "", ":1: `title` is missing"),
        ("source =", "sorce =", ":6: `programs[1].sorce` is not a known key, did you mean `source`?"),
        ('"table.py"', '"tabel.py"', ":6: `programs[1].source` names tabel.py"),
        ('["7"]', "[7]", ":10: `programs[1].examples[1].input[1]` should be text in quotes"),
        ('"flowchart"', '"chart"', ":14: `hand_in[1].kind` should be one of"),
        ('["times-table"]', '["times"]', ":15: `hand_in[1].programs` names `times`"),
        ('name = "times-table"', 'name = "part1"', ":5: `programs[1].name` is `part1`, which is taken"),
        ('name = "times-table"', 'name = "../x"', ":5: `programs[1].name` may have only"),
        ('"Sevens"', "Sevens", ":9: this is not valid TOML"),
    ],
)
def test_a_mistake_names_its_key_and_line(old, new, message, tmp_path):
    file = write_files(tmp_path)
    file.write_text(file.read_text().replace(old, new))
    with pytest.raises(FlowdeckError, match=re.escape(message)):
        catalog.read_assignment(file, {"part1"})
