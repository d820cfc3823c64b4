import io
from pathlib import Path
from xml.etree import ElementTree

import docx
import pdfplumber
import pygraphviz
import pytest
from support import geometry
from support.running import flowdeck, outputs

from flowdeck.course import catalog
from flowdeck.course.hand_ins import hand_in_files
from flowdeck.documents import fonts, formats
from flowdeck.documents.heading import Heading
from flowdeck.flowchart import render
from flowdeck.flowchart.overviews import OVERVIEWS

NAME = 'Zoé #x *O"Neil* <b>&amp; $\\'
PART3 = ["main", "read_card", "is_valid", "card_value", "read_ace", "show_sum"]


def hand_in(paper="letter", **kinds):
    return hand_in_files(catalog.find_assignment("card-sums"), Heading("", NAME, "CS 101", paper), pytest.fail, **kinds)


def pages_of(data):
    return pdfplumber.open(io.BytesIO(data)).pages


def assert_prints_well(page, size=(612, 792)):
    assert (round(page.width), round(page.height)) == size
    assert min(character["size"] for character in page.chars) >= 8
    assert all(30 < character["x0"] and character["x1"] < page.width - 30 for character in page.chars)
    assert all("+" in character["fontname"] for character in page.chars)  # a subset, so it is embedded


@pytest.mark.parametrize(("paper", "size"), [("letter", (612, 792)), ("a4", (595, 842))])
@pytest.mark.some(1)
def test_s7_s8_six_pdfs_that_print_well(paper, size):
    files = hand_in(paper)
    assert sorted(files) == [f"part{n}-{kind}.pdf" for n in (1, 2, 3) for kind in ("flowchart", "pseudocode")]
    for name, data in files.items():
        pages = pages_of(data)
        assert len(pages) <= 3
        for number, page in enumerate(pages, 1):
            assert_prints_well(page, size)
            for words in (f"Part {name[4]}", f"{NAME} · CS 101", f"Page {number} of {len(pages)}"):
                assert words in page.extract_text()
    for kind in ("flowchart", "pseudocode"):
        text = " ".join(page.extract_text() for page in pages_of(files[f"part3-{kind}.pdf"]))
        assert all(name in text for name in [*PART3, "total == 21"])


def test_other_kinds_are_still_six_whole_files(target):
    files = hand_in(flowchart_format="svg", pseudocode_format="docx")
    drawn = list(ElementTree.fromstring(files["part3-flowchart.svg"]).itertext())
    assert len(files) == 6 and {*PART3, f"{NAME} · CS 101"} <= set(drawn)
    word = docx.Document(io.BytesIO(files["part3-pseudocode.docx"]))
    assert [p.text[4:] for p in word.paragraphs] == catalog.find_program("part3").target.listing.lines
    assert NAME in word.sections[0].header.paragraphs[1].text
    files = hand_in(flowchart_format="png", pseudocode_format="txt")
    assert len(files) == 6 and files["part3-flowchart.png"].startswith(b"\x89PNG")
    assert NAME in files["part3-pseudocode.txt"].decode().split("\n")[0]
    assert "Sum: 21 *" in outputs(target(files["part3-pseudocode.txt"], "p.txt"), "A", "11", "K", "0", "0").output


def test_a_long_chart_is_split_and_keeps_every_statement(target):
    charts = target("for i in range(2):\n" + "".join(f" print('step {n}.')\n" for n in range(60))).charts
    pages = pages_of(formats.flowchart(charts, ["main"], "pdf", Heading("Long"), pytest.fail))
    texts = [page.extract_text() for page in pages]
    assert len(pages) > 2 and "p.2" in texts[0] and "p.1" in texts[1] and "p.3" in texts[1]
    assert [sum(f"step {n}." in text for text in texts) for n in range(60)] == [1] * 60
    for page in pages:
        assert_prints_well(page)


def test_a_shortened_label_has_its_full_text_in_the_same_pdf(target):
    mine, other = (" ".join(f"{word}{n}" for n in range(90)) for word in ("mine", "other"))
    charts = target(f"def f():\n    print({other!r})\nprint({mine!r})\n").charts
    pages = pages_of(formats.flowchart(charts, ["main"], "pdf", Heading("T"), pytest.fail))
    text = " ".join(" ".join(page.extract_text() for page in pages).split())
    assert f'[full text 1] Display "{mine}"' in text and "other0" not in text


def test_long_lines_of_pseudocode_wrap_and_stay_text(target):
    text = "#import <x> *a* _b_ $c$ @d \\ " + "w" * 300
    listing = target(f"print({text!r})").listing
    (page,) = pages_of(formats.pseudocode(listing, "pdf", Heading("T"), pytest.fail))
    assert_prints_well(page)
    assert text.replace(" ", "") in "".join(page.extract_text().split())


def test_a_character_that_no_font_has_is_reported(monkeypatch):
    monkeypatch.setattr("typst.Fonts", lambda **options: type("NoFonts", (), {"fonts": list}))
    warnings = []
    fonts.check_fonts(["café Привет €"], warnings.append)
    fonts.check_fonts(["数"], warnings.append)
    assert warnings == ["no font on this machine has 数 (U+6570); install one that does"]


def test_the_overviews_show_calls_members_and_relations(tmp_path):
    def drawn(program, which):
        flowdeck("chart", program, "--overview", which, "--format", "dot", "--out", tmp_path)
        return Path(tmp_path, f"{which}.dot").read_text("utf-8")

    assert "label=announce_winner" in drawn("blackjack", "hierarchy")
    classes = pygraphviz.AGraph(drawn("chicken-foot", "classes"))
    assert classes.get_edge("Hand", "BoneCollection").attr["arrowhead"] == "empty"
    assert classes.get_edge("Player", "Hand").attr["arrowtail"] == "odiamond"
    assert "+draw(): Bone" in classes.get_node("ChickenYard").attr["label"]


def test_classes_may_have_the_names_of_graphvizs_keywords(target):
    source = "class Node:\n def f(self): pass\nclass Graph(Node):\n def g(self): pass\nGraph().g()"
    picture = OVERVIEWS["classes"].picture(target(source).charts.program)
    assert {"Node", "Graph", "Graph->Node"} <= set(ElementTree.fromstring(picture.svg).itertext())


def test_a_printed_charts_words_stand_where_the_picture_has_them(target):
    charts = target("n = int(input())\nif n > 1:\n print('many  of', n)\n" + "n = 0\n" * 11).charts
    (page,) = pages_of(formats.flowchart(charts, ["main"], "pdf", Heading("T"), pytest.fail))
    nodes, _ = geometry.parse(render.picture(charts.chart("main")).svg)
    drawn_outline = geometry.box_of(nodes["start"].outline)
    printed_outline = min(page.curves, key=lambda curve: curve["top"])
    scale = printed_outline["width"] / (drawn_outline[2] - drawn_outline[0])
    assert scale < 1
    printed = {word["text"]: word for word in page.extract_words(keep_blank_chars=True)}
    for name in ("start", "test_n", "display_many", "end"):
        words, (left, top, right, _) = nodes[name].texts[0]
        x, y = left - drawn_outline[0], top - drawn_outline[1]
        expected = (printed_outline["x0"] + x * scale, printed_outline["top"] + y * scale, (right - left) * scale)
        assert (printed[words]["x0"], printed[words]["top"], printed[words]["width"]) == pytest.approx(expected, abs=1)


def test_word_keeps_text_as_text_and_keywords_bold(target):
    listing = target('Display "<w:b/> & \tso" // why\n', "typed.pseudo").listing
    (paragraph,) = docx.Document(io.BytesIO(formats.pseudocode(listing, "docx", Heading("T"), pytest.fail))).paragraphs
    assert paragraph.text == f"1  {listing.lines[0]}" and "<w:b/> & " in paragraph.text
    assert [run.text for run in paragraph.runs if run.bold] == ["Display"]


def test_a_vietnamese_name_keeps_its_letters_whole(target):
    charts = target("print(1)").charts
    [page] = pages_of(formats.flowchart(charts, charts.names, "pdf", Heading("T", "Nguyễn Thị"), pytest.fail))
    assert "Nguyễn Thị" in page.extract_text()
    assert all("Libertinus" in character["fontname"] for character in page.chars if character["text"] in "ễị")
