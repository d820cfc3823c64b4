"""PDF, OpenDocument, RTF and Markdown. Each sample shows 9 and then `done`, unless its formatting is misread."""

import io
import zlib
from pathlib import Path

import pypdf
import pytest
import typst
from support.answers import zipped
from support.printing import edited
from support.running import ROOT, outputs

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.course import catalog
from flowdeck.documents import chart_files, formats
from flowdeck.documents.heading import Heading
from flowdeck.intake.pdf import _rows
from flowdeck.intake.pdf_marks import Box, Glyph, Page
from flowdeck.intake.texts import DISK
from flowdeck.target import Target


def pdf(source):
    return typst.compile(source.encode(), ignore_system_fonts=True)


def raw_pdf(stream):
    writer, saved = pypdf.PdfWriter(), io.BytesIO()
    contents = pypdf.generic.StreamObject()
    contents.set_data(zlib.compress(stream))
    contents[pypdf.generic.NameObject("/Filter")] = pypdf.generic.NameObject("/FlateDecode")
    writer.add_blank_page(612, 792).replace_contents(contents)
    writer.write(saved)
    return saved.getvalue()


def odt(body):
    styles = """<style name="in"><paragraph-properties margin-left="1.27cm"/></style>
        <style name="up"><text-properties text-position="super 58%"/></style>
        <style name="out"><text-properties text-line-through-style="solid"/></style>"""
    content = f"<document>{styles}<body><text>{body}</text></body></document>"
    return zipped({"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": content})


LONG = " + 0" * 40
SAMPLES = {
    "a.pdf": pdf(f"""#set page(numbering: "1", header: [Display 5])
        Ada Byron
        = Pseudocode
        n = 3#super(typographic: false)[2]{LONG} #strike[\\* 100] \\ If n > 10 \\ #h(18pt)n = 0 \\ Display n
        #pagebreak()
        #table(columns: 3, [1], [Display "done"], [Say so])
        #v(60pt)
        #polygon(stroke: black, (0pt, 30pt), (60pt, 0pt), (120pt, 30pt), (60pt, 60pt))
        #place(dx: 30pt, dy: -35pt)[Display 7]"""),
    "a.odt": odt("""<h>Ada</h><p>n<s c="2"/>= 3<span style-name="up">2</span><span style-name="out">* 100</span></p>
        <p>If n &gt; 10</p><p style-name="in">n = 0<annotation><p>n = 1</p></annotation></p>
        <p>Display n</p>
        <table><table-row><table-cell><p>1</p></table-cell><table-cell><p>Display "done"</p></table-cell>
        </table-row></table><p><custom-shape><p>Display 7</p></custom-shape></p>"""),
    "a.rtf": rb"""{\rtf1\ansi\ansicpg1252{\fonttbl{\f0\fcharset0 Arial;}}{\header Display 5\par}
\pard n = 3{\super 2}\strike * 100\strike0\par If n > 10\par\pard\li720 n = 0\par\pard Display n\par
\pard\intbl 1\cell Display \'93done\u8221?\cell\row\pard{\shp{\shptxt Display 7\par}}\par}""",
    "fenced.md": b'# Lab\nDisplay is used.\n```\nn = 3*3*1\nDisplay n\nDisplay "done"\n```\n```mermaid\nx = 1\n```\n',
    "plain.md": b"""## Pseudocode
- n = 1*3<sup>2</sup>*1 ~~* 100~~
- **IF** n &gt; 10
  - n = 0
- Display `n`
- Display "done"
---
""",
}
SAMPLES |= {"no suffix": SAMPLES["a.pdf"], "saved by TextEdit.txt": SAMPLES["a.rtf"]}


@pytest.mark.parametrize("name", SAMPLES)
def test_each_format_is_read_with_its_indentation_and_formatting(name, target):
    assert outputs(target(SAMPLES[name], name)).output.split() == ["9", "done"]


def test_a_header_that_starts_on_the_second_page_is_no_step(target):
    header = "#place(top, dy: -30pt)[Week two, sorting]"
    pages = ["n = 1", f"{header} n = n + 1", f"{header} Display n"]
    assert outputs(target(pdf("\n#pagebreak()\n".join(pages)), "a.pdf")).output == "2\n"
    unrepeated = target(pdf(f"n = 1\n#pagebreak()\n{header} Display n"), "b.pdf")
    assert "may be the page's header" in unrepeated.problems[0].message


def test_a_cell_that_wraps_is_one_line(target):
    step = "Work out how much every player still owes after each round"
    cells = f"[1], [n = 9], [Start], [2], [{step}], [This remark wraps in its own cell], [3], [Display n], [Say so]"
    found = target(pdf(f"#table(columns: (30pt, 120pt, 80pt), {cells})"), "a.pdf").extract
    assert [line.strip() for line in found.text.splitlines()] == ["n = 9", step, "Display n"] and not found.doubts


FLOWING = ["n = 1", "If n = 2", "#h(18pt)n = 3", "#h(18pt)Display 7", "n = n + 1", "Display n"]


@pytest.mark.parametrize(
    ("gap", "breaks", "drop"), [("4%", [2], 0), ("4%", [4], 7), ("36pt", [3], 0), ("36pt", [2, 4], 0), ("4%", [5], 0)]
)
def test_columns_are_read_one_after_another(gap, breaks, drop, target):
    """In the fourth, all of the middle column is inside the If."""
    ends = [f"#colbreak() #v({drop}pt)" if number in breaks else "\\" for number in range(1, len(FLOWING) + 1)]
    steps = " ".join(f"{step} {end}" for step, end in zip(FLOWING, ends, strict=True))
    page = f"= Pseudocode\n#block(columns({len(breaks) + 1}, gutter: {gap})[{steps} ])\nDisplay 9"
    assert outputs(target(pdf(page), "a.pdf")).output.split() == ["2", "9"]


def test_a_line_wraps_at_its_columns_edge_and_two_programs_side_by_side_are_two(target):
    page = f"#columns(2)[n = 1{LONG} \\ Display n #colbreak() n = 3{LONG} \\ Display n]"
    assert [outputs(target(pdf(page), "a.pdf").read_with(part=part)).output for part in "12"] == ["1\n", "3\n"]


@pytest.mark.parametrize(
    ("page", "doubt"),
    [
        (
            "#grid(columns: (1fr, 1fr), gutter: 9pt, [total = 1], [Set it up], [Display total], [Show it all])",
            "two columns",
        ),
        ("#columns(2)[n = 1 \\ Display n #colbreak() Set it up \\ Show it all]", "or remarks"),
        ("#columns(2)[n = 1 \\ If n = 2 \\ #h(18pt)n = 3 #colbreak() #h(18pt)Display n]", "how far this one"),
    ],
)
def test_what_may_not_be_flowing_columns_is_not_run(page, doubt, target):
    assert sum(doubt in own.message for own in target(pdf(page), "a.pdf").problems) == 1


def test_words_are_parted_in_a_font_that_has_no_space():
    glyphs = [Glyph(letter, left, left + 6, 700, 11, 6.4) for letter, left in zip("Ifx", (0, 6, 15), strict=True)]
    assert _rows(Page(Box(0, 0, 612, 792), glyphs, [], []), 0)[0].text == "If x"


def test_a_large_blank_between_two_lines_joins_nothing():
    glyphs = [Glyph("a", 0, 6, 700, 11, 6), Glyph(" ", 0, 6, 690, 30, 6), Glyph("b", 0, 6, 680, 11, 6)]
    assert [row.text for row in _rows(Page(Box(0, 0, 612, 792), glyphs, [], []), 0)] == ["a", "b"]


def test_a_wide_right_margin_a_bold_title_and_a_centred_header(target):
    words = "and then some more words " * 8
    page = f"""#set page(margin: (left: 30pt, right: 85pt))
        #set par(justify: true)
        I wrote this at home. #lorem(90)

        *Adding Up* \\ n = 1 \\ Display "{words}so"
        #set page(margin: (x: 30pt))
        #place(top + center, dy: -30pt)[Week two, sorting] Display n"""
    lines = [
        line
        for line in target(
            pdf(page.replace("#set par", "#set text(hyphenate: false)\n#set par")), "a.pdf"
        ).extract.text.splitlines()
        if line
    ]
    assert lines == ["n = 1", f"Display “{words}so”", "Display n"]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.odt", odt('<p>If 1 = 2</p><p><tab/>n = 1</p><p><s c="15"/>Display 1</p><p><s c="15"/>Display 2</p>')),
        (
            "a.rtf",
            rb"{\rtf1{\fonttbl\f0\fmodern\fcharset0 Courier;}\pard\tx576\f0 If 1 = 2\par\tab n = 1\par"
            rb"     Display 1\par     Display 2\par}",
        ),
    ],
)
def test_a_tab_is_level_with_the_spaces_that_look_as_wide(name, data, target):
    assert [len(line) - len(line.lstrip()) for line in target(data, name).extract.text.splitlines()] == [0, 4, 4, 4]


def test_our_own_pdfs_read_back_line_for_line(target):
    long = target(f'Display "{"word  " * 40}"\nDisplay "{"x" * 200}"\n\nDisplay 1\n', "long.pseudo")
    for program in (long, Target(ROOT / "tests/pseudocode/textbook.pseudo")):
        made = formats.pseudocode(program.listing, "pdf", Heading("Part 2", "Ada"), print)
        assert list(filter(None, target(made, "a.pdf").listing.lines)) == list(filter(None, program.listing.lines))


def test_a_released_pdf_reads_back():
    folder = Path(__file__).with_name("released")
    assert Target(folder / "marks-pseudocode.pdf").listing.text == DISK.text(folder / "marks.pseudo")


@pytest.mark.parametrize("name", ["part1", "blackjack"])
@pytest.mark.some(1)
def test_a_flowchart_is_never_read_as_pseudocode(name, target):
    charts = catalog.find_program(name).target.charts
    [made] = chart_files.of_functions(charts, charts.names, name, "pdf", Heading("Mine"), print).values()
    with pytest.raises(FlowdeckError, match="has a drawing, and no pseudocode"):
        _ = target(edited(made, lambda writer: writer.root_object.pop("/Names")), "a.pdf").draft


REFUSED = {
    "scan.pdf": (raw_pdf(b"612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI"), "has a picture, and no"),
    "cut.pdf": (SAMPLES["a.pdf"][:300], "is not a PDF that can be read"),
    "swelling.pdf": (raw_pdf(b" " * 30_000_000), "too large"),
    "long.pdf": (pdf("#for n in range(101) { pagebreak() }"), "too large"),
    "swelling.odt": (odt(" " * 21_000_000), "too large"),
    "text.odt": (b"Display 1", "is not an OpenDocument text"),
    "long.rtf": (b"{\\rtf1 " + b"x\\par " * 200_000 + b"}", "too large"),
    "text.rtf": (b"Display 1", "is not an RTF file"),
    "long.md": (b"> x\n" * 30_000, "too large"),
    "prose.md": (b"# Notes\n\nNothing much is here yet, sorry.\n", "no lines that look like pseudocode"),
    "essay.md": (
        (b"  Ciphers are very old. " + b"They were used in war and in trade. " * 4 + b"\n") * 12 + b"use it",
        "no lines",
    ),
    "binary": (b"\x89PNG\0\0\0\x81", "not a text file"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_what_is_refused(name, target):
    data, message = REFUSED[name]
    with pytest.raises(FlowdeckError, match=message):
        _ = target(data, name).draft


@pytest.mark.parametrize(("painted", "read"), [("Add\0up\0the\0cards", "Add up the cards"), ("If a\0b", "If a\ufffdb")])
def test_glyphs_with_no_name_are_spaces_only_if_they_part_the_words(painted, read):
    glyphs = [Glyph(letter, 6 * count, 6 * count + 6, 700, 10, 6) for count, letter in enumerate(painted)]
    [row] = _rows(Page(Box(0, 0, 612, 792), glyphs, [], []), 0)
    assert row.text == read


def test_markdown_in_a_text_file_is_known_by_its_bold_words_but_not_by_powers_or_quotes(target):
    assert outputs(target("**Set** n = 2\n**IF** n > 1 **THEN**\n    Display n\n**END IF**\n", "a.txt")).output == "2\n"
    plain = '# It is loud\nDisplay "a **big** one"\nn = 2**n**1\n' * 3
    assert target(plain, "b.txt").extract.text == plain
