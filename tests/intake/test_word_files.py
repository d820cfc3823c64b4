import io
import re
import zipfile

import docx
import pytest
from docx.oxml import parse_xml
from docx.shared import Inches
from support import answers
from support.running import ROOT, flowdeck, outputs

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.intake import office

W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def saved(document):
    data = io.BytesIO()
    document.save(data)
    return data.getvalue()


def zipped(**parts):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(f"word/{name}.xml", text)
    return data.getvalue()


def test_a_paragraphs_indentation_marks_its_block(target):
    document = docx.Document()
    document.add_heading("Ada’s homework")
    for inches, line in [(0, "n = 1"), (0, "if n = 2"), (0.5, "print “two”"), (0, "print “it’s done”")]:
        document.add_paragraph(line).paragraph_format.left_indent = Inches(inches)
    assert outputs(target(saved(document), "work.docx")).output == "it's done\n"


def test_automatic_numbers_are_kept_and_their_levels_nest(target):
    levels = "".join(
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{form}"/><w:lvlText w:val="%{depth + 1}."/>'
        f'<w:pPr><w:ind w:left="{720 * (depth + 1)}" w:hanging="360"/></w:pPr></w:lvl>'
        for depth, form in enumerate(("decimal", "lowerLetter", "lowerRoman"))
    )
    numbering = f'<w:numbering {W}><w:abstractNum w:abstractNumId="7">{levels}</w:abstractNum>'
    numbering += '<w:num w:numId="1"><w:abstractNumId w:val="7"/></w:num></w:numbering>'
    lines = [(0, "For i = 1 to 2"), (1, "Print i"), (1, "If i = 2"), (2, "Print 9"), (0, "Print 0")]
    body = "".join(
        f'<w:p><w:pPr><w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="1"/></w:numPr></w:pPr>'
        f"<w:r><w:t>{line}</w:t></w:r></w:p>"
        for depth, line in lines
    )
    program = target(
        zipped(document=f"<w:document {W}><w:body>{body}</w:body></w:document>", numbering=numbering), "a.docx"
    )
    assert [line.split()[0] for line in program.listing.lines] == ["1.", "a.", "b.", "i.", "2."]
    assert outputs(program).output.split() == ["1", "2", "9", "0"]


def test_list_styles_tables_breaks_symbols_and_tracked_changes(target):
    document = docx.Document()
    first = document.add_paragraph("n ", style="List Number")
    first._p.append(parse_xml(f'<w:r {W}><w:sym w:font="Wingdings" w:char="F0DF"/><w:t> 4</w:t></w:r>'))
    first._p.append(parse_xml(f"<w:del {W}><w:r><w:delText>99</w:delText></w:r></w:del>"))
    document.add_table(1, 1).cell(0, 0).text = "Print n\nPrint n + 1"
    program = target(saved(document), "work.docx")
    assert (program.listing.lines[0].strip(), outputs(program).output) == ("1. n ← 4", "4\n5\n")


def body(*paragraphs):
    """Each is a text, or XML to go inside a paragraph."""
    inner = "".join(f"<w:p>{own if own.startswith('<') else run(own)}</w:p>" for own in paragraphs)
    return zipped(document=f"<w:document {W}><w:body>{inner}</w:body></w:document>")


def run(text, looks=""):
    return f'<w:r><w:rPr>{looks}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def maths(xml):
    return "<w:oMath>" + re.sub(r"<(/?)", r"<\1w:", re.sub(r"\{(.*?)\}", r"<r><t>\1</t></r>", xml)) + "</w:oMath>"


def shape(kind, *lines):
    words = "".join(f"<w:p>{run(line)}</w:p>" for line in lines)
    return f'<w:r><w:drawing><w:prstGeom prst="{kind}"/><w:txbxContent>{words}</w:txbxContent></w:drawing></w:r>'


UP, DOWN = '<w:vertAlign w:val="superscript"/>', '<w:vertAlign w:val="subscript"/>'


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        (run("Display n") + run(" * 100", "<w:strike/>") + run(" + 1", '<w:strike w:val="0"/>'), "4"),
        (run("Display 2") + run("n+1", UP), "16"),
        (run("Display n² + 1"), "10"),
        (run("Display “m") + run("2", UP) + run("”"), "m²"),
        (run("Display 12 / ") + maths("<f><num>{n+1}</num><den>{2}</den></f>"), "6"),
        (run("Display ") + maths("<rad><deg/><e><sSup><e>{n}</e><sup>{2}</sup></sSup>{+16}</e></rad>"), "5"),
        (run("Display ") + maths('<d><dPr><begChr w:val="|"/></dPr><e>{1−n}</e></d>'), "2"),
    ],
)
def test_formatting_that_changes_the_meaning(line, shown, target):
    assert outputs(target(body("n = 3", line), "a.docx")).output.removesuffix("\n").removesuffix(".0") == shown


@pytest.mark.parametrize(
    ("line", "doubt"),
    [
        (run("x") + run("n", DOWN) + run(" = 2"), "the lowered `n`"),
        (run("Display n") + run("†", UP), "a power or a footnote"),
        (run("Display ") + maths("<nary><sub>{i=1}</sub><e>{i}</e></nary>"), "an equation"),
    ],
)
def test_formatting_that_cannot_be_read_stops_the_run(line, doubt, target):
    with pytest.raises(FlowdeckError, match=f"a.docx:2: .*{doubt}"):
        _ = target(body("n = 3", line), "a.docx").listing


def test_an_equation_that_cannot_be_read_is_one_mistake(target):
    line = run("n = ") + maths("<nary><sub>{i=1}</sub><e>{i}</e></nary>")
    assert ["an equation" in own.message for own in target(body("n = 3", line), "a.docx").problems] == [True]


def test_a_stray_space_is_no_indentation_unless_blocks_are_indented_by_one(target):
    ragged = body("n = 1", "If n = 1", "     If n = 2", "         Print 2", "    Else", "         Print 3", " Print 4")
    assert outputs(target(ragged, "a.docx")).output.split() == ["3", "4"]
    assert outputs(target(body("n = 1", "If n = 2", " Print 2", "Print 3"), "b.docx")).output == "3\n"


def test_the_words_in_shapes_are_left_out_but_a_box_of_code_is_read(target):
    steps = ["n = 1", "n = n + 1", "Display n"]
    program = target(body(*steps, shape("diamond", "n = 5"), shape("rect", "Input n", "n = 7", "Display n")), "a.docx")
    assert outputs(program).output == "2\n" and "the words in a drawing" in program.warnings[0].message
    assert outputs(target(body("Ada Byron", shape("rect", *steps)), "b.docx")).output == "2\n"


def test_a_small_box_with_a_step_is_never_dropped_in_silence(target):
    steps = ["n = n + 1", "n = n * 2", "Display n"]
    boxed = target(body(shape("rect", "n = 1"), shape("rect", "The start"), shape("rect", *steps)), "a.docx")
    assert boxed.extract.text.split() == " ".join(["n = 1", *steps]).split()
    assert "small text box" in boxed.problems[0].message
    beside = target(body("n = 2", *steps, shape("rect", "n = 1")), "b.docx")
    assert "a text box with `n = 1` was left out" in beside.warnings[1].message and not beside.extract.is_sure


@pytest.mark.parametrize(
    "rows",
    [
        [("1", "n = 2"), ("2", "If n > 5"), ("3", "    n = 0"), ("4", "Display n")],
        [("No.", "Step", "Remark"), ("1", "n = 2", "Set n to 9"), ("2", "Display n", "Display n + 1")],
        [("n = 2", ""), ("Display n", "Add 1 to n")],
        [("n = 2", ""), ("If n > 5", ""), ("", "n = 0"), ("Display n", "")],
        [("Python", "Pseudocode"), ("n = 7", "n = 2"), ("print(n)", "Display n")],
    ],
)
def test_only_one_column_of_a_table_is_the_program(rows, target):
    document = docx.Document()
    for own in (rows, [("Input", "Expected"), ("n = 4", "Display 4")]):
        table = document.add_table(0, len(own[0]))
        for row in own:
            for cell, text in zip(table.add_row().cells, row, strict=True):
                cell.text = text
    assert outputs(target(saved(document), "a.docx")).output == "2\n"


def test_a_row_across_all_the_columns_is_kept(target):
    def row(*cells):
        return "<w:tr>" + "".join(f"<w:tc><w:p>{run(cell)}</w:p></w:tc>" for cell in cells) + "</w:tr>"

    table = row("n = 1") + row("1", "n = n + 1") + row("2", "Display n")
    assert outputs(target(zipped(document=f"<w:body {W}><w:tbl>{table}</w:tbl></w:body>"), "a.docx")).output == "2\n"


def test_the_text_is_found_under_whatever_name_word_gave_it(target):
    link = '<Relationships><Relationship Type="x/officeDocument" Target="/word/document2.xml"/></Relationships>'
    parts = {"_rels/.rels": link, "word/document2.xml": f"<w:body {W}><w:p>{run('Display 1')}</w:p></w:body>"}
    assert outputs(target(answers.zipped(parts), "a.docx")).output == "1\n"


def test_our_own_word_file_reads_back(tmp_path):
    textbook = ROOT / "tests/pseudocode/textbook.pseudo"
    flowdeck("pseudocode", textbook, "--format", "docx", "--name", "Ada", "--out", tmp_path)
    before, after = (
        flowdeck("run", path, stdin="2\nhello\n8\n") for path in (textbook, tmp_path / "textbook-pseudocode.docx")
    )
    assert (after.returncode, after.stdout) == (0, before.stdout)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "is not a Word file"),
        (b"Display 1", "is not a Word file"),
        (zipped(styles="<a/>"), "is not a Word file"),
        (zipped(document="<a>"), "is not a Word file"),
        (zipped(document='<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'), "is not a Word file"),
        (zipped(document="<a>" + " " * office.MAX_PART_BYTES + "</a>"), "is too large"),
        (zipped(document="<a>" + "<b/>" * office.MOST_TAGS + "</a>"), "is too large"),
        (zipped(document="<a>" * 5000 + "</a>" * 5000), "is not a Word file"),
        (saved(docx.Document()), "is empty"),
    ],
    ids=["no bytes", "text", "no document", "broken XML", "entities", "huge", "many tags", "deep", "no words"],
)
def test_a_file_that_cannot_be_read(data, message, target):
    with pytest.raises(FlowdeckError, match=message):
        _ = target(data, "work.docx").listing
