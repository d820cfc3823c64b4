"""The guides, which every student can read, give no answer away."""

import re

from support.running import ROOT

from flowdeck.course import catalog
from flowdeck.publishing.site import guide_snippets

DOCS = ROOT / "docs"
NAME = r"\b(?!(?:AND|OR|NOT)\b)[A-Za-z_][\w.]*"


def shape(text):
    """The same for two conditions that differ only in their variables' names."""
    return re.sub(NAME, "x", text)


def compound_conditions(lines):
    for line in lines:
        found = re.match(r"\s*(?:Else If|If|While|Until) (.*\b(?:AND|OR)\b.*?)(?: Then)?$", line)
        if found:
            yield found[1]


def test_no_guide_has_a_solutions_condition_under_other_names():
    solutions = [program.target.listing.lines for program in catalog.current().programs]
    answers = {shape(condition) for lines in solutions for condition in compound_conditions(lines)}
    assert shape("a != 0 OR b != 0") in answers

    shown = []
    for page in (DOCS / "guides").glob("*.md"):
        shown += re.findall(r"`([^`\n]+)`", page.read_text("utf-8"))
    for file in [*DOCS.glob("examples/*.py"), *DOCS.glob("examples/*.pseudo")]:
        shown += compound_conditions(guide_snippets.example_target(file.parent, file.stem).listing.lines)
    assert [text for text in shown if shape(text) in answers] == []
