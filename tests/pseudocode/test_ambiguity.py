"""One sensible reading is taken. Two that differ are never run, and the chart says where."""

import re

import pytest
from support.running import outputs
from support.typed import typed

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import Ambiguity, FlowdeckError
from flowdeck.algorithm.walk import falls_through
from flowdeck.checking.one_run import cannot_go_on
from flowdeck.checking.results import Verdict
from flowdeck.course import catalog, settings
from flowdeck.course.answers import check_answer
from flowdeck.files import write_all
from flowdeck.languages.pseudocode.notation import TEXTBOOK
from flowdeck.runner.console import Inputs
from flowdeck.runner.runs import of_runnable
from flowdeck.target import Target
from flowdeck.workbench.reading import analyse


def marked(target):
    figures = [symbol.figure for name in target.charts.names for symbol in target.charts.chart(name).symbols]
    return [figure.line for figure in figures if re.search(r"\[(unsure|note):", " ".join(figure.lines))]


@pytest.mark.parametrize(
    ("source", "line", "readings", "choice"),
    [
        ("a = 1\nb = 2\nAssign a to b", 3, "`a` or `b`", "`b = a`"),
        ("// Halves\nn = 9\nhalf = n // 2", 3, "divide, or be a comment", "DIV"),
        ("n = max(2,500, 900)", 1, "one number, or several", "comma"),
        ("n = 2 + 3 // 5", 1, "divide, or be a comment", "DIV"),
        ("Input a, b\nIf a and b != 0 Then Print 1", 2, "share the comparison", "of its own"),
        ('Input a\nWhile a != "y" or "n"\n    Input a', 2, 'a != "y" AND a != "n"', "in full"),
        ("a = 5\nb = 2\nIf 9 > (a and b) Then Print 1", 3, "share the comparison", "of its own"),
        ("n = 10\nIf n % 3 and n % 5 == 0 Then Print 1", 2, "share the comparison", "of its own"),
        ("n = 3\nFor i = n To 1\n    Print i", 2, "count down, or count up", "Step -1"),
        ("If 1 < 2\n    Print 1\n    End\nPrint 2", 1, "end the program, or only this `If`", "Stop"),
        ("rate = 10\nhours = 4 // rate", 2, "divide, or be a comment", "DIV"),
        ("m = 90\nh = m // hour", 2, "divide, or be a comment", "DIV"),
        ("m = 90\nh = 2 * m // HOUR", 2, "divide, or be a comment", "DIV"),
        ("bonus = 2\npay = 10 -- bonus", 2, "a comment, or be two minus", "`#`"),
        ("procedure m(var a, b)\n    b = a\nx = 1\nm(x, x)", 1, "`a` alone, or for `b` too", "var b"),
        ("procedure m(a)\n    a = 2\nx = 1\nm(x)\nPrint x", 2, "caller's variable, or only a copy", "`Ref`"),
        ("int n = 7\nif (n / 2 * 2 == n) print(1)", 2, "keep its fraction, or drop it", "n DIV 2"),
        ("Read n\nWhile n > 0\n    n = n / 2", 3, "keep its fraction, or drop it", "real(n) / 2"),
        ("def f(n)\n    return n % 10 + f(n / 10)\nPrint f(1)", 2, "keep its fraction, or drop it", "n DIV 10"),
        ('ok = "True"\nIf ok = True Then Print 1', 2, "that it spells, or never", "quotes"),
        ("a = [1]\nb = a\na[0] = 2\nPrint b", 2, "a copy of `a`, or another name", "copyOf(a)"),
        ("n = 1\nprocedure m()\n    n = 2\nendprocedure\nm()\nprint(n)", 3, "own variable, or", "Declare n"),
        ("a = 3\nIf !a > 5 Then Print 1", 2, "all of `a > 5`, or only its first", "`!(a > 5)`"),
        ("a = 3\nIf !(a) == (1) Then Print 1", 2, "as in C", "brackets"),
        ("Select 1\nCase 1:\nCase 2:\nDisplay 2\nEnd Select", 2, "share the steps below it, or do", "`Case 1, 2:`"),
        ("p = 80\np = p - 25%", 2, "part of another value, or the number 0.25", "`price - price * 25%`"),
        ("n = 1\nIf n > 5% Then Print 1", 2, "be 5, or 0.05", "the number"),
        ("vat = 15%\nPrint 200 + vat", 1, "be 15, or 0.15", "plain number"),
        ("vat = 15%\nPrint 200 * vat / 100", 1, "be 15, or 0.15", "plain number"),
        ("a = 2\nx = 8 / 2a", 2, "all of `2a`, or only `2`", "`(2a)`"),
        ("b = 1\na = b = 0", 2, "store a value or compare two", "=="),
        ('w = "abcd"\nPrint w[1:3]', 2, "take its end in or leave it out", "part(w, 1, 3)"),
        ("m = 2\nheight = 5m", 2, "a variable that `5` multiplies, or a unit", "`5 * m`"),
        ("n = 2\nx = 6 / n(n + 1)", 2, "part of the divisor, or not", "whole divisor"),
        ("n = 9\nPrint n ^ 1/2", 2, "whole fraction, or only its 1", "brackets"),
        ("n = 20\nIf n > 12 and n < 30 and not 15 Then Print 1", 2, "share the comparison", "of its own"),
        ("a = 5\na =+ 1", 2, "change the variable by this value, or replace it", "`+=`"),
        ("For i = 1 To 4\n    Print i\n    i = i + 1", 3, "skip every other pass", "Remove it"),
        ("For i in (1, 4)\n    Print i", 1, "two values, or the ends of a range", "`To`"),
        ("a = 1\nIf 6 or a = 7 Then Print 1", 2, "share the comparison", "of its own"),
        ("Input a, b\nIf a = 1 or b Then Print 1", 2, "share the comparison", "of its own"),
        ("a = 1\nIf NOT a = 1 OR 2 Then Print 1", 2, "or with nothing", "in full"),
        ('Input a, b\nPrint "Sum: " + a + b', 2, "added up, or shown side by side", "(a + b)"),
        ("a = [1, 2, 3]\nInput n\nPrint a[n]", 3, "from 0, or from 1", "// notation: classroom1"),
        ("a = [5, 6]\nFor i = 1 To 2: Print a[i], a[i MOD 2]", 2, "from 0, or from 1", "// notation: classroom1"),
        ("a = [5, 6, 7]\nFor i = 1 To 2: Print a[i]", 2, "from 0, or from 1", "// notation: classroom1"),
        ("a = [5]\nb = [6]\nFor i = 1 To 1: Print a[i], b[i - 1]", 3, "from 0, or from 1", "classroom1"),
        ("a ← [1, 2, 3]\nOUTPUT a[1]", 2, "from 0, or from 1", "// notation: cambridge"),
        ('w = substring("abcd", 1, 2)', 1, "a position from 1 and a count", "// notation: textbook"),
        ('w = "abcd".substring(1, 2)', 1, "a count, or the position", "// notation: ocr"),
        ("DECLARE I : INTEGER\nFOR I ← 1 TO 3\nNEXT I\nOUTPUT I", 4, "one step past", "the limit"),
        ("n = 0\nDOUNTIL n = 0\n    n = 1\nENDDO", 2, "before its first pass, or after", "While NOT"),
        ("For i = 9 To 1\n    Print i\nNext", 1, "count down, or count up", "Step -1"),
        ("n = 1\nm()\nPrint n\nModule m()\n    n = 2\n    Print n\nEnd Module", 5, "own variable, or", "Declare n"),
        ("switch (1) {\ncase 1:\n  print 1\ncase 2:\n  print 2\n  break\n}", 4, "run on", "break"),
    ],
)
def test_two_readings_are_named_and_marked_and_not_run(source, line, readings, choice, tmp_path):
    target = typed(tmp_path, source)
    [problem] = target.problems
    assert (type(problem), problem.place.line, marked(target)) == (Ambiguity, line, [line])
    assert readings in problem.message and choice in problem.hint
    with pytest.raises(FlowdeckError):
        target.as_pseudocode()


def outline(block):
    """Each statement's line, and after one that holds others, theirs in a list."""
    found = []
    for step in TEXTBOOK.shown(block):
        arms = [*(arm.body for arm in step.arms), step.otherwise] if isinstance(step, t.If) else []
        found.append(step.keyword if isinstance(step, t.Jump) else step.at.line)
        found += [outline(body) for body in arms or [getattr(step, "body", ())] if body]
    return found


@pytest.mark.parametrize(
    ("source", "lines", "mark"),
    [
        ("Input n\nWhile n < 1\nPrint 0\nInput n\nPrint n", [1, 2, [3, 4], 5], 4),
        ("Input n\nIf n < 1\nPrint 0\nElse\nPrint 1\nPrint 2", [1, 2, [3], [5], 6], 5),
        ("Input n\nIf n < 1\nPrint 0\nPrint 1\n\nPrint 2", [1, 2, [3, 4], 6], 4),
        ("If True\n    If True\n    Print 1\n    Print 2\nElse\n    Print 3", [1, [2, [3], 4], [6]], 3),
        ("Repeat\n    Print 1\n    Print 2\nPrint 3", [1, [2, 3], 4], 3),
        ("Start\nIf True Then\nPrint 1\nPrint 2\nEnd", [2, [3], 4], 3),
    ],
)
def test_a_block_with_no_end_is_drawn_with_one_assumed(source, lines, mark, tmp_path):
    target = typed(tmp_path, source)
    assert list(map(type, target.problems)) == [Ambiguity]
    assert (outline(target.draft.program.top), marked(target)) == (lines, [mark])
    write_all(tmp_path / "charts", {name: text.encode() for name, text in target.charts.files().items()})
    with pytest.raises(FlowdeckError, match="marked as unsure"):
        Target(tmp_path / "charts").as_charts()


@pytest.mark.parametrize(
    ("source", "lines"),
    [
        ("1. If the weight > 5,\n    1.1 Pay more\n    1.2 Add a label\n2. Post it", [1, [2, 3], 4]),
        ("If x > 40,\n    y = 1\nPost it", [1, [2], 3]),
        ('If user input is "q"\nShow a goodbye\nEnd If', [1, [2]]),
        ("while state != Door::open\n    push the door\nwalk in", [1, [2], 3]),
        ("Is it raining?\n    Yes: stay in\n    No: go out\nHave a meal", [1, [2], [3], 4]),
        ("For each ticket\n    If torn\n        Skip to the next ticket\n    Stamp it", [1, [2, ["Continue"], 4]]),
        ("Loop until done\n    If torn\n        End loop\n    End If\nEnd loop", [1, [2, ["Exit"]]]),
        ("Take the letters up to the dash\nTake the rest until the end", [1, 2]),
    ],
)
def test_english_has_its_structure(source, lines, tmp_path):
    target = typed(tmp_path, source)
    assert (outline(target.draft.program.top), marked(target)) == (lines, [])


@pytest.mark.parametrize(
    ("heading", "name"),
    [
        ("Define the watering function", "watering"),
        ("Create a method called water(plant)", "water"),
        ("Function to water plants:", "water_plants"),
        ("water function with parameters plant and can", "water"),
        ("Plant water(Map<String, Plant> plants)", "water"),
        ("void water(Plant **plants, 2 cans)", "water"),
    ],
)
def test_a_heading_in_any_words_gets_its_own_chart(heading, name, tmp_path):
    target = typed(tmp_path, f"Open the shed\n{heading}\n    Fill the can\nClose the shed\n")
    assert (target.charts.names, outline(target.draft.program.top)) == (["main", name], [1, 4])


@pytest.mark.parametrize("head", ["Switch (x -> y())", "Switch (*x)", "Select (x ->y())"])
def test_a_switch_on_what_is_no_value_heads_no_routine(head, tmp_path):
    program = typed(tmp_path, head + " {\n    case 1:\n        Print 1\n}").listing.program
    assert (program.functions, type(program.top[-1])) == ((), t.Select)


def test_a_return_in_english_leaves_its_function(tmp_path):
    source = "Function f(a)\n    If a > 1\n        Return the larger one\n    Print a\nPrint f(2)"
    [function] = typed(tmp_path, source).listing.program.functions
    assert (falls_through(function.body[0].arms[0].body), falls_through(function.body)) == (False, True)


@pytest.mark.parametrize(
    "source",
    [
        "Print 1\nGo to step 7",
        "1. Print 1\n2. Go to step 9\n3. Print 2\n4. Print 3",
        "Print 1\nSet up a loop for the cards",
        "Print 1\nBad entry:\n    Print 2",
        "Print 1\nUnless it rains, go out",
        "Print 1\nOption 2 of the menu\n    Print 2",
        "If it rains\n    End the game\nPlay on",
        "Print 1\nIf it rains take a coat\nElse\n    Play on",
        "For each seat\n    Continue with the next theatre",
    ],
)
def test_a_line_like_a_block_or_a_jump_is_never_silently_a_rectangle(source, tmp_path):
    target = typed(tmp_path, source)
    assert ([own.place.line for own in target.warnings if own.place], marked(target)) == ([2], [2])


def test_the_class_notation_settles_only_what_the_file_leaves_open(tmp_path):
    def first(source):
        return outputs(typed(tmp_path, source).read_with(class_notation=lambda: "cambridge")).output.strip()

    assert first("a ← [7, 8, 9]\nOUTPUT a[1]") == "7"
    assert first("// notation: aqa\na ← [7, 8, 9]\nOUTPUT a[1]") == "8"
    assert first("Declare Integer a[] = 7, 8, 9\nPrint a[1]") == "8"


def test_an_integer_takes_no_fraction(tmp_path):
    target = typed(tmp_path, "DECLARE N, Half : INTEGER\nINPUT N\nHalf ← N * 0.1 * 5\nOUTPUT Half")
    assert (outputs(target, "6").output, "drop its fraction or round" in outputs(target, "7").error) == ("3\n", True)


def test_a_char_takes_no_longer_entry(tmp_path):
    target = typed(tmp_path, "DECLARE C : CHAR\nINPUT C\nOUTPUT C")
    assert (outputs(target, "y").output, "one character" in outputs(target, "yes").error) == ("y\n", True)


def test_pseudocode_made_from_python_keeps_its_meaning_when_saved(tmp_path):
    python = typed(tmp_path, "n = 3\nprint(round(84.5))\nif n == 6 or 7:\n    print('always')\n", "p.py")
    assert "round(84.5)" in python.listing.text
    assert outputs(python).output == outputs(typed(tmp_path, python.listing.text)).output == "84\nalways\n"


def test_pseudocode_made_from_python_keeps_its_binary_fractions(tmp_path):
    python = typed(tmp_path, "a = 0.1\nprint(a + 0.2 == 0.3, int(1.15 * 100))\n", "p.py")
    assert outputs(python).output == outputs(typed(tmp_path, python.listing.text)).output == "False 114\n"
    python = typed(tmp_path, "print(40 * 0.07)\n", "p.py")
    assert outputs(python).output == outputs(typed(tmp_path, python.listing.text)).output == f"{40 * 0.07}\n"


def test_a_text_file_is_not_told_to_run_as_python(tmp_path):
    with pytest.raises(FlowdeckError, match="no pseudocode form") as refused:
        typed(tmp_path, "Display `a.b()`").as_pseudocode()
    assert "python" not in refused.value.hint.lower()


def test_a_library_gets_one_warning(tmp_path):
    source = "import turtle\npen = turtle.Turtle()\npen.forward(40)\npen.right(72)\n"
    [warning] = typed(tmp_path, source, "p.py").warnings
    assert "turtle" in warning.message and "2 more lines" in warning.message


def test_no_check_is_decided_on_an_assumed_end(tmp_path):
    answer = typed(tmp_path, "Input a\nIf a > 1\nPrint a\nPrint 2\n")
    report = check_answer(answer, catalog.current().find_program("blackjack"))
    assert {result.verdict for result in report.results} == {Verdict.NOT_CHECKED}


def test_the_workbench_takes_the_class_notation_and_draws_a_doubt(monkeypatch):
    def analysed(text):
        return analyse({"main": "p.pseudo", "files": {"p.pseudo": text}})

    flat = analysed("Input a\nIf a > 1\nPrint a\nPrint 2\n")
    assert "unsure" in flat["charts"][0]["svg"] and "editing" not in flat
    monkeypatch.setattr(settings, "class_notation", lambda: "aqa")
    settled = analysed("a ← [7, 8, 9]\nOUTPUT a[1]\n")
    assert (settled["notation"], settled["problems"]) == ("aqa", [])


def test_a_run_stops_only_at_entries_that_are_equal_as_numbers_and_not_as_texts(tmp_path):
    runnable = typed(tmp_path, 'Input a, b\nIf a = b Then Print "Same"').runnable("pseudocode")
    same, unsure = (of_runnable(runnable, Inputs(("042", second))) for second in ("042", "42"))
    assert (same.output, unsure.output, unsure.at.line) == ("Same\n", "", 2)
    assert "equal as numbers" in unsure.message and cannot_go_on(unsure, "").verdict is not Verdict.NOT_MET


@pytest.mark.parametrize(
    "loop",
    [
        "input n from marks\nwhile not eof\n    output n\n    input n from marks\nendwhile",
        "while not eof\n    input n from marks\n    output n\nendwhile",
    ],
)
def test_a_bare_eof_takes_every_record_of_the_one_file(loop, tmp_path):
    target = typed(tmp_path, f'InputFile marks\nnum n\nopen marks "m.dat"\n{loop}\nclose marks')
    run = of_runnable(target.as_pseudocode(), Inputs(files={"m.dat": b"4\n7\n"}))
    assert (run.output, run.failure, target.warnings) == ("4\n7\n", None, [])
    assert [symbol.figure.kind for symbol in target.charts.chart("main").symbols].count("decision") == 1


@pytest.mark.parametrize(
    ("source", "lines", "marks"),
    [
        ("Pick a card\nCreate loop while guessing\nAsk for one\nSet guessing to no", [1, 2, [3, 4]], [2, 4]),
        ("Check if it rains\n    Stay in\nOtherwise\n    Go out", [1, [2], [4]], [1]),
        ("Keep rolling until it is a six\n    Roll the die\nThen, if it rains:\n    Stay in", [1, [2], 3, [4]], [1]),
        ("Go through the pile\n    If it is torn\n        Leave the loop", [1, [2, ["Exit"]]], [1]),
        ("Create a while true loop:\n    Ask for one\n    Break", [1, [2, "Exit"]], [1]),
        ("Ask for n\nIterate from 1 to n\nDraw a row\nAdd a star", [1, 2, [3, 4]], [4]),
        ("Greet them\n\nAsk for one\nCheck it\nRepeat until it is valid.\n\nPay it", [1, 3, [3, 4], 7], [5]),
        ("1. Boil it\n2. Taste it\n3. If it is weak, go back to step 2.", [1, 2, [2]], []),
        ("1. Boil it\n2. If it is cold\n  2.1 Stir it\n  2.2 Go to step 1", [1, [1, 2, [3, "Continue"], "Exit"]], []),
        ("1. Boil it\n2. Taste it\n3. Add salt\n4. Repeat steps 2 to 3", [1, 2, [2, 3, "Continue"]], [2]),
        ("1. Boil it\n2. Taste it\n3. Add salt\n4. Repeat steps 1 to 2 until it is hot", [1, 2, 3, 4], [4]),
        ("While a is on\n    Continue to the next iteration of the while loop", [1, ["Continue"]], []),
        ("Enter the rate: %\nEnter the years\nPause to wait until a key is hit", [1, 2, 3], []),
        ("WHILE bread not toasted\n    wait\nENDWHILE", [1, [2]], []),
        ("IF a:\n  IF b:\n    x=1\n  END IF\n  ELSE IF c:\n    x=2\n  END IF\nEND IF", [1, [2, [3], [6]]], []),
        ("IF a:\n  IF b:\n    x=1\n  END IF\n  ELSE\n    x=2\nEND IF", [1, [2, [3]], [6]], [2]),
        ("Take a card\n  else if it is red\n    Keep it", [1, 2, [3]], [2]),
    ],
)
def test_loops_and_blocks_in_other_words_are_drawn_or_marked(source, lines, marks, tmp_path):
    target = typed(tmp_path, source)
    assert (outline(target.draft.program.top), marked(target)) == (lines, marks)


@pytest.mark.parametrize(
    ("source", "routines"),
    [
        ("METHOD Load (parameters: vector<Pet> pets, string name)\nBEGIN\n  Open it\nEND", {"Load": "pets name"}),
        ("function pay(hours worked in all, base rate):\n  Work it out", {"pay": "hours_worked_in_all base_rate"}),
        ("Sort (vector list, int start):\n  Swap them", {"Sort": "list start"}),
        ("Open the shed\nwaterPlants\n    Fill the can", {"waterPlants": ""}),
        ("toF(float c)\nScale it\n\nprintAll\nShow them", {"toF": "c", "printAll": ""}),
    ],
)
def test_a_heading_keeps_its_parameters(source, routines, tmp_path):
    functions = typed(tmp_path, source).draft.program.functions
    assert {own.name: " ".join(given.name for given in own.parameters) for own in functions} == routines


@pytest.mark.parametrize(
    ("source", "lines", "marks"),
    [
        ("Print 1\nSTOP clock\nPrint 2", [1, 2, 3], []),
        ("Input n\nPROCESS if n > 1 then\n    Print 1\nPrint 2", [1, 2, [3], 4], []),
        ("TRY to open the box\n    Print 1\nCATCH error\n    Print 2\nPrint 3", [1, [1, 2], 5], []),
        ("Try to:\n    Print 1\nExcept:\n    Print 2\nPrint 3", [1, [2], 5], []),
        ("Print 1\nTry to guess the word\nPrint 2", [1, 2, 3], []),
        ("Print 1\nWhile the pot is cold, continue\nPrint 2", [1, 2, ["Continue"], 3], [2]),
        ("If it is late\n    Return the book\nGo home", [1, [2], 3], [2]),
        ("Plan for the game:\n\n// Deal\n// Play\n// Score", [1], [1]),
    ],
)
def test_a_keyword_in_english_is_drawn_rightly_or_marked(source, lines, marks, tmp_path):
    target = typed(tmp_path, source)
    assert (outline(target.draft.program.top), sorted(set(marked(target)))) == (lines, marks)


@pytest.mark.parametrize(
    ("step", "goes_on"), [("RETURN the first card", False), ("STOP clock", True), ("STOP n", False)]
)
def test_a_step_ends_the_main_flow_only_if_it_means_to(step, goes_on, tmp_path):
    top = typed(tmp_path, f"Input n\nIF n > 1\n    {step}\nPrint n").draft.program.top
    [decision] = [own for own in top if isinstance(own, t.If)]
    assert falls_through(decision.arms[0].body) is goes_on


@pytest.mark.parametrize(
    ("source", "lines"),
    [
        ("Module f(a)\n    Print a\n    Print 2\nEnd f(a)\nCall f(1)", [2, 3]),
        ("FUNCTION f(a)\nStart\n    Print a\nPrint 2\nEnd\nCall f(1)", [3, 4]),
        ("void function f:\n    Print 1\n    Print 2\nCall f()", [2, 3]),
        ("int function f:\n    Print 1\n    Return 2\nCall f()", [2, 3]),
    ],
)
def test_a_routine_has_its_own_steps_and_no_others(source, lines, tmp_path):
    program = typed(tmp_path, source).draft.program
    assert (outline(program.functions[0].body), len(program.top)) == (lines, 1)


def test_a_structure_under_prose_is_a_record(tmp_path):
    source = "This program keeps a pet.\n\nStructure Pet\n    String name\n    Integer age\nPrint 1\nPrint 2\n"
    [record] = typed(tmp_path, source, "pets.txt").draft.program.classes
    assert (record.name, record.is_record, len(record.fields)) == ("Pet", True, 2)


def test_eof_after_an_input_is_whether_that_file_had_run_out(tmp_path):
    source = """start
        OutputFile made
        InputFile one
        InputFile two
        num n
        open made "a.dat"
        output 7 to made
        close made
        open one "a.dat"
        open two "a.dat"
    """
    for number, file in enumerate(("one", "one", "two")):
        source += f"    input n from {file}\n        if eof then\n            output {number}\n        endif\n    "
    run = of_runnable(typed(tmp_path, source + "\nstop").runnable("pseudocode"), Inputs(()))
    assert run.text.split() == ["1"]


def test_an_empty_case_in_the_textbooks_notation_is_marked(tmp_path):
    assert marked(typed(tmp_path, "Select 1\nCase 1:\nCase 2:\n    Display 2\nEnd Select")) == [2]


def test_a_space_that_is_put_in_gets_one_note(tmp_path):
    [note] = typed(tmp_path, 'Print "a", " b"\nOutput 1, 2\nOutput 3, 4').warnings
    assert note.place.line == 2 and "`&`" in note.message


def test_indented_declarations_get_no_warning(tmp_path):
    assert not typed(tmp_path, "start\n   Declarations\n      num n\n   n = 1\n   output n\nstop").warnings


def test_a_word_with_no_value_is_not_told_to_be_an_integer(tmp_path):
    [problem] = typed(tmp_path, "mark = 1\nPrint Pass").problems
    assert '"Pass"' in problem.hint and "Integer" not in problem.hint


def test_a_turtle_program_gets_one_note(tmp_path):
    assert len(typed(tmp_path, "pen down\nforward 100\nturn right 90").warnings) == 1
