"""What the author is told: problems, guesses, English, and the notation."""

import csv
import re
from collections import Counter
from pathlib import Path

import pytest
from support.running import flowdeck
from support.typed import every_way, typed

from flowdeck.flowchart import labels
from flowdeck.languages.pseudocode import mistakes, reader
from flowdeck.target import Target, checked_reading

SAMPLES = Path(__file__).with_name("samples")


def drawn(target, name="main"):
    figures = [symbol.figure for symbol in target.charts.chart(name).symbols if symbol.figure.lines]
    return [(figure.kind, figure.line, " / ".join(labels.unwrap(figure.lines))) for figure in figures]


def lines_and_messages(errors):
    return [(error.place.line if error.place else 0, error.message) for error in errors]


def test_a_chart_has_the_authors_words_and_lines(tmp_path):
    source = "START\n\nREAD a,b\nIF a≥b THEN PRINT a\nFOR i=1 TO b\n  sum <- a+i\nNEXT i\nEND\n"
    assert drawn(typed(tmp_path, source)) == [
        ("terminal", 3, "Start"),
        ("io", 3, "READ a,b"),
        ("decision", 4, "a≥b?"),
        ("io", 4, "PRINT a"),
        ("step", 5, "i = 1"),
        ("decision", 5, "i <= b?"),
        ("step", 6, "sum <- a+i"),
        ("step", 5, "i = i + 1"),
        ("terminal", 8, "End"),
    ]


def test_the_printed_pseudocode_is_the_authors(tmp_path):
    source = "# Stairs\nREPEAT UNTIL (n ≥ 4)\n{\nn ← n*2\n}\n"
    assert typed(tmp_path, source).draft.text == source.replace("n ←", "    n ←")


def test_each_statement_knows_its_span():
    text = 'x = 1; If x > 0 Then Print "a",\n   x  // note\n'
    reading = reader.examine(text, "name")
    *_, store, choice = reading.listing.program.top
    [display] = choice.arms[0].body
    lines = text.split("\n")

    def spanned(at):
        whole = "\n".join(
            [*lines[at.line - 1 : at.excerpt.last_line - 1], lines[at.excerpt.last_line - 1][: at.excerpt.end_column]]
        )
        return whole[at.excerpt.column :]

    assert [spanned(node.at) for node in (store, choice, display)] == ["x = 1", "If x > 0 Then", 'Print "a",\n   x']
    assert reading.ends[choice.at].line == 1


@pytest.mark.parametrize("row", list(csv.reader((SAMPLES / "chart" / "shapes.tsv").open(), delimiter="\t"))[1:])
def test_english_gets_its_shapes(row):
    name, decisions, inputs_and_outputs = row
    kinds = Counter(kind for kind, _, _ in drawn(Target(SAMPLES / "chart" / name)))
    assert (kinds["decision"], kinds["io"]) == (int(decisions), int(inputs_and_outputs))


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        *((line, "io") for line in ("Get the first card", "Read two numbers", "Display a welcome message")),
        *((line, "io") for line in ("Print sum and sum", "Ask for the player's name", "Write the result")),
        *((line, "step") for line in ("Work out the average", "Select a card", "Open the door", "Do the dishes")),
        *((line, "step") for line in ("Return the card to the deck", "Start the timer", "End turn", "Paint it")),
    ],
)
def test_a_run_stops_only_on_reaching_english(line, kind, tmp_path):
    target = typed(tmp_path, f'Set sum = 1\nDisplay "before"\n{line}\nDisplay "after"\n')
    result = every_way(target, tmp_path)
    assert drawn(target)[3] == (kind, 3, line)
    assert (result.output, f":3: `{line}` is plain English" in result.error) == ("before\n", True)


@pytest.mark.parametrize(
    "test", ["the card is between 1 and 11", "user input is 1", "n is prime", "n and m is 0", "More items"]
)
def test_a_condition_in_english_is_a_diamond(test, tmp_path):
    target = typed(tmp_path, f"n = 1\nm = 0\nIf {test} Then\n    Print n\nEnd If\n")
    assert drawn(target)[3] == ("decision", 3, f"{test}?")
    assert f":3: `{test}` is plain English" in every_way(target, tmp_path).error


@pytest.mark.parametrize("line", ["If the card is an ace, score eleven", "If the card is an ace then score eleven"])
def test_an_english_if_may_have_its_step_on_its_line(line, tmp_path):
    labels = [label for _, _, label in drawn(typed(tmp_path, f"1. Start.\n2. {line}\n3. Then deal again\n"))]
    assert labels == ["Start", "the card is an ace?", "score eleven", "Then deal again", "End"]


@pytest.mark.parametrize(
    ("top", "is_a_title"),
    [
        *((top, True) for top in ("Ada Lovelace\n", "Card sums, part one\n\n", "Name: Ada\n", "Sum_numbers\n")),
        *((top, False) for top in ("Welcome message\n", "Roll a die\n\n", "Reset everything first\n", "Flip coins\n")),
    ],
)
def test_a_title_is_left_out_and_a_first_step_is_not(top, is_a_title, tmp_path):
    assert len(drawn(typed(tmp_path, f"{top}Print 1\n"))) == (3 if is_a_title else 4)


def test_one_note_lists_the_english(tmp_path):
    result = flowdeck("chart", SAMPLES / "chart" / "english_steps.pseudo", "--out", tmp_path)
    note = "note: lines 2 and 4 are taken as plain English, which can be charted but not run\n"
    assert (result.returncode, result.stderr) == (0, note)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("constant_pieces", [(2, "`ASK` takes one value")]),
        ("display_equals", [(2, "cannot store one with `=`")]),
        ("first_error_late", [(4, "`End While` has no `While`"), (5, "no closing quote")]),
        ("inner_quotes", [(1, "a quote inside a text must be doubled")]),
        ("misspelt_declare", [(2, "did you mean `Declare`?")]),
    ],
)
def test_a_sample_mistake_gets_its_cause(name, expected):
    found = lines_and_messages(Target(SAMPLES / "mistakes" / f"{name}.pseudo").problems)
    assert [line for line, _ in found] == [line for line, _ in expected]
    assert all(cause in message for (_, cause), (_, message) in zip(expected, found, strict=True))


FAULTY = (
    'Declare Integer n = 1\nDispaly n\nWhlie n < 3\n    Set n = m +\nEnd While\nDisplay total\nCall go()\nSet n = "a"\n'
)


def test_all_problems_come_at_once_and_the_chart_is_still_drawn(tmp_path):
    (tmp_path / "p.txt").write_text(FAULTY)
    run, chart = flowdeck("run", "p.txt", cwd=tmp_path), flowdeck("chart", "p.txt", cwd=tmp_path)
    assert (run.returncode, run.stdout, re.findall(r"p.txt:(\d)", run.stderr)) == (1, "", list("234678"))
    assert (chart.returncode, re.findall(r"p.txt:(\d): warning", chart.stderr)) == (0, list("234678"))
    assert "Dispaly n" in (tmp_path / "main.svg").read_text()


def test_no_chart_is_drawn_if_the_textbooks_blocks_are_unclear(tmp_path):
    (tmp_path / "p.txt").write_text("Display 1\nElse\nDisplay 2\n")
    result = flowdeck("chart", "p.txt", cwd=tmp_path)
    assert (result.returncode, "has no `If`" in result.stderr, len(list(tmp_path.iterdir()))) == (1, True, 1)


@pytest.mark.parametrize(
    ("source", "lines"),
    [
        ("Function Integer f(Integer a Integer b)\nReturn a + b\nEnd Function\nDisplay f(1, 2)", [1]),
        ('Make a table of rooms:\n    "A1" → 30\n    1 = January\n2 = 3', [4]),
    ],
)
def test_only_the_line_with_the_mistake_is_blamed(source, lines):
    assert [line for line, _ in lines_and_messages(checked_reading(source, "name").problems)] == lines


@pytest.mark.parametrize("word", mistakes.PATTERNS)
def test_every_suggested_line_parses(word):
    line = mistakes.PATTERNS[word].format(word.title())
    around = {
        "if": "{}\nEnd If",
        "else": "If True Then\n{}\nEnd If",
        "case": "Select 1\n{}\nEnd Select",
        "until": "Do\n{}",
    }
    text = around.get(word, "{}\nEnd" if word in ("while", "for", "module", "function", "procedure") else "{}")
    reading = reader.examine(text.format(line), "name")
    assert (reading.problems, [note for note in reading.warnings if "English" in note.message]) == ([], [])


@pytest.mark.parametrize(
    ("source", "line", "doubt"),
    [
        ("DECLARE A : ARRAY[5] OF INTEGER", 1, "taken to start at 1"),
        ("Declare Integer i\nFor i = 9 To 1\nEnd For", 2, "makes no passes"),
        ("For i = 1 To 2\n    Print i\nNext j", 3, "counts `i`"),
        ("While False\n    If True Then\n        Print 1\nEnd While", 2, "end with its indentation, on line 3"),
        ("If True Then\nPrint 1", 1, "taken to end on line 2"),
        ("Module a()\nModule b()\nEnd Module", 1, "has no `End Module`"),
        ("While False\n    Print 1\nEnd For", 3, "taken to end the `While`"),
        ("Total = 1\ntotal = Total + 2\nPrint Total", 1, "the same variable as `total`"),
        ("Total = 1\ntotal = 2\nPrint Total, total", 2, "a different variable from `Total`"),
        ("n = 1\nModule m()\n    n = 2\n    Print n\nEnd Module", 3, "`m`'s own"),
        ("Module Main()\nEnd Module", 1, "only a module named `main`"),
        ("// notation: aqua\nPrint 1", 1, "not one of the notations"),
    ],
)
def test_an_unusual_line_runs_with_a_warning(source, line, doubt):
    reading = checked_reading(source, "name")
    assert reading.problems == []
    assert [number for number, message in lines_and_messages(reading.warnings) if doubt in message] == [line]


@pytest.mark.parametrize(
    ("source", "line", "problem"),
    [
        ("x = y + 1 = 0", 1, "a second `=`"),
        ("total = 1\nPrint totl", 2, "did you mean `total`?"),
        ("n = 1\nIf n > 0 Than\n    Print n\nEnd If", 2, "did you mean `Then`?"),
        ("While False\nEnd Whlie", 2, "did you mean `While`?"),
        ("Declare Real sales tax", 1, "cannot have a space"),
        ("marks(1, 2) = 5", 1, "square brackets"),
        ("net-pay = 5", 1, "cannot have a hyphen"),
        ("Print 5%", 1, "without `%`"),
        ("a = 1\nprint(++a)", 2, "cannot be part of a longer expression"),
        ("a = 0\nb = a == 0 ? 0 : 1 / a", 2, "only between plain values"),
        ("Print $5", 1, "without `$`"),
        ('DECLARE C : CHAR\nC ← "hello"', 2, "a CHAR holds one character"),
        ("Print a\nPrint a\nPrint a + 1", 1, "`a` is not declared (also on lines 2, 3)"),
        ("Declare Integer a b c\nSet a = 1\nDisplay b", 1, "between `a` and `b`"),
        ("Module main()\nDeclare Real p = 1\nEnd Module\nModule m()\nDisplay p\nEnd Module", 5, "belongs to `main`"),
        ("", 0, "is empty"),
        ("// Nothing yet\n", 0, "is empty"),
    ],
)
def test_a_problem_in_another_notation(source, line, problem):
    [(number, message)] = lines_and_messages(checked_reading(source, "name").problems)
    assert (number, problem in message) == (line, True), message


@pytest.mark.parametrize(
    "source",
    [
        *(
            "Declare Any a = 5\nDisplay a[0]",
            'Display 1 < "a"',
            'Display "a" - 1',
            "Display [1][3]",
            "Display length(5)",
        ),
        *(
            "Display toUpper(5)",
            "Display sqrt(-1)",
            "Record R\nDeclare Any f\nEnd Record\nDeclare R a[1]\nDisplay a[0].f",
        ),
    ],
)
def test_a_failing_run_has_none_of_pythons_wording(source, tmp_path):
    error = every_way(typed(tmp_path, source), tmp_path).error.partition(".pseudo")[2]
    assert error and not re.search(r"Error|'(int|str|NoneType)'|operand|instances|len\(|domain", error)


@pytest.mark.parametrize(
    ("source", "line", "message"),
    [
        ("Declare Integer total\ntotal = 1", 2, "starts with `Set`"),
        ("If 1 = 1 Then\nEnd If", 1, "comparing takes `==`"),
        ("If 1 < 2\nEnd If", 1, "needs `Then`"),
        ("Print 1", 1, "is `Display`"),
        ("Set n = 1", 1, "`n` is not declared"),
        ("If True Then\n    Display 1\nDisplay 2", 1, "has no `End If`"),
        ("Display 1\nWork it out", 2, "no plain English"),
        ("Display 1  # one", 1, "starts a comment with `//`"),
        ("Display 1;", 1, "no semicolon"),
        ("1. Display 1", 1, "no number or bullet"),
        ("Function Integer f()\nReturn 1\nEnd Module", 3, "`End Function`"),
        ("Declare int n", 1, "`int` is not a type"),
    ],
)
def test_strict_takes_only_the_textbooks_notation(source, line, message):
    assert checked_reading(source, "name").problems == []
    [(number, found)] = lines_and_messages(checked_reading(source, "name", strict=True).problems)
    assert (number, message in found) == (line, True), found


def test_the_notation_is_named_and_can_be_chosen(tmp_path):
    (tmp_path / "p.txt").write_text("a ← [10, 20]\nDISPLAY(a[1])\n", "utf-8")
    found, chosen = (
        flowdeck("run", "p.txt", cwd=tmp_path),
        flowdeck("run", "p.txt", "--notation", "classroom", cwd=tmp_path),
    )
    assert (found.stdout, found.stderr.startswith("note: read as AP Computer Science Principles")) == ("10 ", True)
    assert (chosen.stdout, chosen.stderr) == ("20\n", "")


def test_textbook_rewrites_a_file_with_its_comments(tmp_path):
    source = "DECLARE Marks : ARRAY[1:3] OF INTEGER\nFOR I ← 1 TO 3  // each pupil\n  INPUT Marks[I]\nNEXT I\n"
    (tmp_path / "p.txt").write_text(source, "utf-8")
    assert flowdeck("pseudocode", "p.txt", "--textbook", cwd=tmp_path).stdout.splitlines() == [
        *("Declare Integer I", "Declare Integer Marks[3]", "", "// each pupil"),
        *("For I = 1 To 3", "    Input Marks[I - 1]", "End For"),
    ]
