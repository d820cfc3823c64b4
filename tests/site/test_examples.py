"""Every example on the site runs."""

import re
import tomllib

import pytest
from support.running import ROOT, assert_runs_as_python_does, outputs

from flowdeck.course.settings import SOLUTIONS
from flowdeck.publishing.site import guide_snippets
from flowdeck.runner.console import Inputs
from flowdeck.runner.runs import of_runnable

FOLDER = ROOT / "docs" / "examples"
EXPECTED = tomllib.loads((FOLDER / "examples.toml").read_text("utf-8"))
TRANSLATIONS = guide_snippets.translations(FOLDER)


@pytest.mark.parametrize("name", sorted(path.stem for path in [*FOLDER.glob("*.py"), *FOLDER.glob("*.pseudo")]))
def test_a_guides_example(name):
    example, expected = guide_snippets.example_target(FOLDER, name), EXPECTED[name]
    entries = expected.get("input", [])
    if "error" in expected:
        for form in ("pseudocode", "flowchart"):
            assert expected["error"] in of_runnable(example.runnable(form), Inputs(tuple(entries)), max_steps=999).error
    else:
        run = assert_runs_as_python_does if example.language.is_translated else outputs
        assert run(example, *entries).output == expected["output"]


@pytest.mark.parametrize("title", TRANSLATIONS)
def test_a_row_of_the_translation_table(title, target, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert not assert_runs_as_python_does(target(TRANSLATIONS[title]), "2", "y").error


def test_no_page_pastes_pseudocode():
    for page in [*(ROOT / "docs").rglob("*.md"), *SOLUTIONS.rglob("*.md")]:
        # A block that names its file is written out and run by a test of its own.
        text = re.sub(r'(?s)```\w+ title="assignments/.*?```', "", page.read_text("utf-8"))
        assert not re.search(r"(?m)^\s*(Set \w+ =|Display \"|Declare [A-Z]|End (If|While))", text), page
