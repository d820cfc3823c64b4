"""No part of a solution is anywhere in the student edition."""

import html
import json
import re

import pytest
from support.running import ROOT
from support.sites import built_site

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.course import catalog
from flowdeck.course.site.build import generate


def squeezed(text):
    return re.sub(r"\s", "", html.unescape(re.sub(r"<[^>]*>", "", text)))


def telling_lines():
    """Lines of the solutions that are long enough to belong to them alone, and their functions' names."""
    for program in catalog.programs().values():
        python = [line for path in program.target.translation.files for line in path.read_text("utf-8").split("\n")]
        yield from (squeezed(line) for line in python + program.target.listing.lines if len(squeezed(line)) > 32)
        yield from (routine.name for routine in program.target.listing.program.routines if "_" in routine.name)


def leaks(folder):
    files = [path for path in folder.rglob("*") if path.is_file() and "assets" not in path.parts]
    texts = {path.name: path.read_text("utf-8", "replace") for path in files}
    if "search_index.json" in texts:
        texts["search_index.json"] = " ".join(
            d["title"] + d["text"] for d in json.loads(texts["search_index.json"])["docs"]
        )
    everything = " ".join(map(squeezed, texts.values()))
    return {line for line in telling_lines() if line in everything}


def test_it_has_the_course_and_no_solution(tmp_path):
    site = built_site(tmp_path, student=True)
    assert leaks(site) == set()
    others = {path.name for path in site.rglob("*.*") if "assets" not in path.parts and path.suffix != ".html"}
    assert others == {"search_index.json", "sitemap.xml", "sitemap.xml.gz", "DejaVuSansMono.ttf", "LICENSE.txt"}
    assert not [page for page in (site / "assignments").rglob("*.html") if 'class="node' in page.read_text("utf-8")]
    for assignment in ("card-sums", "blackjack", "chicken-foot"):
        assert "Rulings" in (site / "assignments" / assignment / "index.html").read_text("utf-8")
    assert "Sum: 21 *" in (site / "assignments/card-sums/samples.html").read_text("utf-8")


def test_the_search_for_leaks_can_find_one():
    assert "read_card" in leaks(ROOT / "docs" / "pseudocode")


def test_a_public_page_cannot_include_a_solution(tmp_path):
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs" / "a.md").write_text('--8<-- "program/part1/function/main"\n')
    with pytest.raises(FlowdeckError, match="a.md:1: a public page may not"):
        generate(tmp_path, student=True)
