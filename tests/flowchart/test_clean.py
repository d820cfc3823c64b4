"""Charts are clean in our picture and in Graphviz's."""

import re
import subprocess
import sysconfig
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import geometry
from support.random_programs import random_program
from support.running import PROGRAMS, ROOT
from support.sweeping import many

from flowdeck.course import catalog
from flowdeck.flowchart import pages, render
from flowdeck.target import Target

FOLDERS = sorted(path for path in (ROOT / "diagrams").iterdir() if path.is_dir())
LIBRARY = ["calendar", "colorsys", "bisect", "heapq", "textwrap", "shlex", "fnmatch", "statistics", "base64", "quopri"]


def faults(charts):
    found = {name: geometry.faults(render.picture(charts.chart(name)).svg) for name in charts.names}
    return {name: listed for name, listed in found.items() if listed}


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_committed_charts(folder):
    for path in folder.glob("*.dot"):
        picture = render.draw(path.stem, path.read_text("utf-8"))
        assert geometry.faults(picture.svg) == [], path
        assert picture.width <= 645 and picture.height <= 829, f"{path} needs more than a page at 8 pt"


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
@pytest.mark.some(2)
def test_the_systems_dot_draws_the_same(folder, system_program):
    def outlines(svg):
        nodes, _ = geometry.parse(svg)
        x, y, _, _ = geometry.box_of(next(iter(nodes.values())).outline)
        boxes = [geometry.box_of(nodes[name].outline) for name in sorted(nodes)]
        return [edge - origin for box in boxes for edge, origin in zip(box, (x, y, x, y), strict=True)]

    for path in folder.glob("*.dot"):
        drawn = subprocess.run([system_program("dot"), "-Tsvg", path], capture_output=True, encoding="utf-8")
        assert (drawn.stderr, geometry.faults(drawn.stdout)) == ("", []), path
        assert outlines(drawn.stdout) == pytest.approx(outlines(render.draw("", path.read_text("utf-8")).svg), abs=1)


@pytest.mark.parametrize("path", sorted(PROGRAMS.glob("*.py")), ids=lambda path: path.stem)
def test_beginner_programs(path):
    assert faults(Target(path).charts) == {}


@pytest.mark.parametrize("module", LIBRARY)
@pytest.mark.some(3)
def test_the_standard_library(module):
    assert faults(Target(Path(sysconfig.get_path("stdlib"), f"{module}.py")).charts) == {}


@settings(max_examples=many(8, 40))
@given(seed=st.integers(0, 10**6), jumps=st.booleans())
def test_random_nestings_whole_and_split_over_pages(seed, jumps, tmp_path_factory):
    path = tmp_path_factory.mktemp("random") / "program.py"
    path.write_text(random_program(Random(seed), jumps, depth=2 + seed % 2))
    chart = Target(path).charts.chart("work")
    assert geometry.faults(render.picture(chart).svg) == []
    ends = []
    for number, page in enumerate(pages.split(chart, 800, 1), 1):
        picture = render.picture(page)
        assert (geometry.faults(picture.svg, whole=False), picture.height <= 812) == ([], True)
        for symbol in page.symbols:
            if symbol.figure.kind == "offpage":
                other, letter = symbol.figure.lines
                leaves = any(arrow.target == symbol for arrow in page.arrows)
                ends.append((letter, *((number, int(other[2:])) if leaves else (int(other[2:]), number)), leaves))
    assert sorted(end[:3] for end in ends if end[3]) == sorted(end[:3] for end in ends if not end[3])


def test_the_readmes_picture_is_current():
    current = render.picture(catalog.find_program("part1").target.charts.chart("read_card"))
    assert (ROOT / "diagrams/read_card.svg").read_text("utf-8") == current.svg


def moved(name, across, down):
    def spoil(text):
        def shift(match):
            return f'{match[1]}pos="{float(match[2]) + across},{float(match[3]) - down}"'

        return re.sub(rf'(?m)^(    {name} \[.*? )pos="([-\d.]+),([-\d.]+)"', shift, text)

    return spoil


@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        (moved("set_total", 0, 40), "overlaps"),
        (moved("set_total", 300, 0), "does not end at its symbol"),
        (lambda text: text.replace("Set total", "Set the great big grand total"), "is outside"),
        (lambda text: re.sub(r"(?m)^    set_total -> .*\n", "", text), "dead end"),
        (lambda text: re.sub(r"(?m)^    module_show\w* -> .*\n", "", text), "no way into"),
        (lambda text: re.sub(r"(?m)^(    set_total -> .*\n)", r"\1\1", text), "lines meet"),
        (lambda text: re.sub(r'(-> meet \[)pos="[^"]*"', r"\1", text), "slanted"),
        (lambda text: text.replace("arrowsize=0.7", "arrowhead=none"), "no direction"),
        (lambda text: re.sub(r'lp="[^"]*"', 'lp="0,-70"', text), "label of"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_check_fails_on_a_spoiled_chart(spoil, fault):
    text = spoil((ROOT / "diagrams/part1/show_sum.dot").read_text("utf-8"))
    assert any(fault in found for found in geometry.faults(render.draw("", text).svg))
