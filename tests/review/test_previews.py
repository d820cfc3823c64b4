"""Students' files, as they are shown."""

import io
import os
import re
from base64 import b64decode
from pathlib import Path
from urllib.parse import quote

import pytest
from PIL import Image
from support.flowgorithm import PRIVATE, fprg, output
from support.reviewing import word_file
from support.sketches import Sketch, file_of, png_with
from support.small_class import picture

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.marking.platforms import SentFile, Student
from flowdeck.marking.rows import HandedFile, Holds
from flowdeck.review import previews
from flowdeck.review.helpers import Helpers

TURNED_RIGHT = Image.Exif()
TURNED_RIGHT[0x0112] = 6


@pytest.fixture
def handed(tmp_path):
    def make(name, data):
        (tmp_path / "copy").write_bytes(data if isinstance(data, bytes) else data.encode())
        return Student("s", files=[SentFile([name], str(tmp_path / "copy"))]), HandedFile(name, name, Holds.PYTHON)

    return make


def test_a_drawing_is_shown_as_it_was_read_beside_its_own_picture(handed):
    xml = (Path(__file__).parents[1] / "drawings" / "samples" / "dead-end.drawio").read_text("utf-8")
    for name, data, kind in (("a.drawio", xml, "none"), ("a.png", png_with(quote(xml)), "photo")):
        shown = previews.preview(*handed(name, data))
        assert (shown["kind"], shown["drawing"]["faults"]) == (kind, ["`price = 9` has no arrow out"])
        assert ">price = 9<" in shown["drawing"]["pictures"][0]


def test_a_diagram_that_is_no_flowchart_is_shown_whole(handed):
    sketch = Sketch()
    hub = sketch.shape("<b>Payroll", at=(200, 0))
    for x in (0, 200):
        sketch.line(hub, sketch.shape(f"Part {x}", at=(x, 200)))
    shown = previews.preview(*handed("a.drawio", file_of(sketch)))
    assert shown["note"] == "it is a drawing with no flowchart in it" and "drawing" not in shown
    assert ">&lt;b&gt;Payroll<" in shown["html"] and shown["html"].count('class="shaft"') == 2


def red_corners(jpeg):
    image = Image.open(io.BytesIO(jpeg))
    corners = {"top left": (8, 8), "top right": (-8, 8), "bottom left": (8, -8), "bottom right": (-8, -8)}
    return [name for name, place in corners.items() if image.getpixel(place)[1] < 100]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("IMG_1.HEIC", Path(__file__).with_name("sideways.heic").read_bytes()),  # as `picture` is, and turned right
        ("misnamed.pdf", picture("JPEG", exif=TURNED_RIGHT)),
    ],
    ids=["HEIC", "JPEG"],
)
def test_a_photo_is_the_way_up_that_it_was_taken(handed, name, data):
    assert previews.preview(*handed(name, data)) == {"kind": "photo"}
    assert red_corners(previews.picture_of(*handed(name, data), 0)) == ["top left", "top right"]


def test_a_transparent_picture_is_on_white_and_a_huge_one_is_refused(handed, monkeypatch):
    Image.new("RGBA", (40, 40)).save(clear := io.BytesIO(), "PNG")
    assert red_corners(previews.picture_of(*handed("a.png", clear.getvalue()), 0)) == []  # black would count too
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 100)
    with pytest.raises(FlowdeckError, match="million pixels"):
        previews.preview(*handed("a.png", picture()))


def test_each_page_of_a_pdf_is_a_picture(handed):
    pdf = handed("a.pdf", picture("PDF", save_all=True, append_images=[Image.new("RGB", (50, 70), "white")]))
    assert previews.preview(*pdf)["sizes"] == [(128, 64), (50, 70)]
    assert [red_corners(previews.picture_of(*pdf, page)) for page in (0, 1)] == [["top left", "bottom left"], []]
    with pytest.raises(FlowdeckError, match="damaged"):
        previews.preview(*handed("a.pdf", b"%PDF-1.7 and no more"))


def test_a_word_file_keeps_its_pictures_and_its_indentation(handed):
    html = previews.preview(*handed("a.docx", word_file("If a < b\n    Display a", picture())))["html"]
    assert "<p>If a &lt; b</p><p>    Display a</p>" in html
    assert red_corners(b64decode(re.search('base64,([^"]+)', html)[1])) == ["top left", "bottom left"]


def test_html_keeps_its_words_and_nothing_that_acts(handed):
    page = (
        '<p id="main" onclick="go()">Hi<script>go()</script><img src="api/class" onerror="go()"><a href="data:,">x</a>'
    )
    html = previews.preview(*handed("onlinetext.html", page))["html"]
    assert re.sub(' rel="[^"]*"', "", html) == "<p>Hi<img><a>x</a></p>"


def test_python_with_a_syntax_error_still_shows(handed):
    lines = previews.preview(*handed("a.py", 'print("""\r\nb'.encode("utf-16")))["lines"]
    assert ["".join(text for _, text in line) for line in lines] == ['print("""', "b"]


def test_a_reader_that_crashes_costs_only_its_own_file():
    helpers = Helpers()
    with pytest.raises(FlowdeckError, match="ended abruptly"):
        helpers.call(os._exit, 1)
    assert helpers.call(max, 2, 3) == 3
    helpers.stop()


@pytest.mark.parametrize("name", ["part1.fprg", "part1.xml", "part1.txt"])
def test_a_flowgorithm_file_is_shown_as_pseudocode_and_never_as_its_xml(handed, name):
    shown = str(previews.preview(*handed(name, fprg(output('"Hello" & 1')).encode())))
    assert 'Display "Hello", 1' in shown and PRIVATE not in shown
