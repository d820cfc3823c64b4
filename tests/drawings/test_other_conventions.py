"""Ways of drawing that other books teach, and drawings that are no flowcharts."""

import pytest
from support.sketches import BOX, DIAMOND, OVAL, SLANTED, TEXT, Sketch, decision, drawn, faults, printed

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.checking.html_report import standards_section
from flowdeck.checking.standards import standards_of
from flowdeck.checking.text_report import standards_as_text
from flowdeck.languages.finding.contents import NoProgram

HEADLESS, LIMIT, OFF_PAGE = "endArrow=none", "shape=loopLimit", "shape=offPageConnector"
FORK = "fork-without-decision"


def messages(sketch):
    return [fault.message for fault in drawn(sketch).drawn.faults]


def test_a_yes_before_a_fork_is_one_arrow_that_forks():
    sketch, diamond, below, beside = decision()
    third = sketch.shape("Display 3", at=(240, 120))
    sketch.line(third, beside)
    sketch.line(diamond, below, "No")
    sketch.line(diamond, beside)
    sketch.line(diamond, third, via=[(200, 270), (200, 150)])
    sketch.shape("Yes", TEXT, (135, 250), (30, 20))
    assert messages(sketch) == ["the Yes arrow from `n > 0?` forks 2 ways, and no decision says which to take"]


def test_an_empty_diamond_may_have_its_test_on_an_arrow():
    sketch = Sketch()
    *_, diamond = sketch.chain("Start", "Input n", sketch.shape("", DIAMOND, (40, 250), (40, 40)))
    sketch.rows += 1
    below, end = sketch.chain("Display 1", "End")
    beside, _ = sketch.chain(sketch.shape("Display 2", at=(240, 240)), end)
    sketch.line(diamond, below)
    sketch.line(diamond, beside, "[n > 0]")
    assert (messages(sketch), printed(drawn(sketch), 1), printed(drawn(sketch), 0)) == ([], ["2"], ["1"])


def named_loop(how):
    sketch = Sketch()
    steps = [("Start",), (f"Loop A\n{how}", LIMIT), ("Display i",), ("Loop A", LIMIT), ("End",)]
    sketch.chain(*(sketch.shape(*own) for own in steps))
    return sketch


def test_loop_limits_may_be_paired_by_a_name():
    assert (messages(named_loop("i = 1 to 2")), printed(drawn(named_loop("i = 1 to 2")))) == ([], ["1", "2"])
    with pytest.raises(FlowdeckError, match="means While or Until"):
        printed(drawn(named_loop("i < 2")))


def test_a_connector_leads_to_one_of_its_own_shape():
    first, second = Sketch(), Sketch("Page-2")
    first.chain("Start", first.shape("A", OVAL, (30, 120), (60, 60)))
    first.chain(first.shape("A", OVAL, (230, 0), (60, 60)), first.shape("Display 1", at=(200, 120)))
    first.line("c4", first.shape("A", OFF_PAGE, (230, 240), (60, 60)))
    second.chain(second.shape("A", OFF_PAGE), "Display 2", "End")
    assert (faults(drawn(first, second)), printed(drawn(first, second))) == ([], ["1", "2"])


@pytest.mark.parametrize(
    ("style", "at", "size", "left"),
    [
        ("shape=partialRectangle;top=0;right=0", (60, 180), (240, 90), 300),
        ("shape=partialRectangle;bottom=0;right=0;direction=north", (60, 180), (240, 90), 300),
        ("shape=mxgraph.flowchart.annotation_1;direction=west", (120, 150), (60, 120), 0),
    ],
)
def test_some_sides_of_a_box_are_a_line(style, at, size, left):
    sketch = Sketch()
    sketch.chain("Start", "Display 1")
    sketch.shape("", style, at, size)
    sketch.chain(sketch.shape("Display 2", at=(left, 240)), sketch.shape("End", at=(left, 360)))
    assert (faults(drawn(sketch)), printed(drawn(sketch))) == (["no-arrowhead"], ["1", "2"])


def test_arrows_may_hang_from_a_bar_that_another_crosses():
    sketch = Sketch()
    *_, diamond = sketch.chain("Start", "Input n", sketch.shape("n", DIAMOND, (0, 240)))
    end = sketch.shape("End", at=(0, 600))
    sketch.line((-140, 330), (260, 330), style=HEADLESS)
    for number, x in enumerate((-140, 60, 260), 1):
        shown, _ = sketch.chain(sketch.shape(f"Display {number}0", at=(x - 60, 460)), end)
        sketch.line(diamond if x == 60 else (x, 330), shown)
        sketch.shape(str(number), TEXT, (x + 5, 410), (20, 20))
    assert [printed(drawn(sketch), n) for n in (1, 2, 3)] == [["10"], ["20"], ["30"]]


@pytest.mark.parametrize("has_another", [False, True])
def test_a_line_that_doubles_back_into_its_symbol_leads_on_if_nothing_else_does(has_another):
    sketch = Sketch()
    _, step = sketch.chain("Start", "Display 1")
    sketch.line(step, (60, 170), style="edgeStyle=orthogonalEdgeStyle")
    sketch.chain(sketch.shape("Display 2", at=(0, 215)), end := sketch.shape("End", at=(200, 215)))
    if has_another:
        sketch.line(step, end)
    assert printed(drawn(sketch)) == (["1"] if has_another else ["1", "2"])


def test_boxes_that_plain_lines_tie_to_a_step_are_remarks():
    sketch = Sketch()
    _, step, *_ = sketch.chain("Start", "n = 1", "Display n", "End")
    remark = sketch.shape("n counts", at=(200, 120))
    sketch.line(step, remark, style=HEADLESS)
    sketch.line(remark, sketch.shape("from one", at=(400, 120)), style=HEADLESS)
    assert (messages(sketch), printed(drawn(sketch))) == ([], ["1"])


def test_a_far_part_with_the_only_end_belongs_to_the_chart():
    sketch = Sketch()
    sketch.chain("Start", "Display 1")
    sketch.chain(sketch.shape("tidy up", at=(0, 600)), sketch.shape("End", at=(0, 720)))
    assert faults(drawn(sketch)) == ["dead-end", "unreachable"]


def with_routines(*headings):
    sketch = Sketch()
    sketch.chain("Start", "show(1, 2)", "End")
    for number, heading in enumerate(headings, 1):
        steps = ((heading, OVAL), (f"Display {number}", None), ("Return", OVAL))
        sketch.chain(*(sketch.shape(*own, at=(400 * number, 120 * row)) for row, own in enumerate(steps)))
    return drawn(sketch)


@pytest.mark.parametrize(
    ("headings", "why"),
    [(["show(n - 1, 0)"], "parameters of `show"), (["show(int a, int b)", "show(float a, float b)"], "two charts")],
)
def test_a_heading_that_cannot_be_run_still_begins_a_routine(headings, why):
    target = with_routines(*headings)
    assert [len(own.charts) for own in target.drawing.programs] == [1 + len(headings)]
    with pytest.raises(FlowdeckError, match=why):
        printed(target)


@pytest.mark.parametrize(
    ("hub", "leaves", "line"),
    [("Student", OVAL, HEADLESS), ("Start", BOX, ""), ("Shape", BOX, "startArrow=block;endArrow=none")],
    ids=["entity", "structure", "classes"],
)
def test_a_chart_that_only_fans_out_is_no_flowchart(hub, leaves, line):
    sketch = Sketch()
    middle = sketch.shape(hub, BOX, (200, 0))
    for number, name in enumerate(("Alpha", "Beta", "Gamma")):
        sketch.line(middle, sketch.shape(name, leaves, (200 * number, 200)), style=line)
    with pytest.raises(NoProgram, match="no flowchart"):
        faults(drawn(sketch))
    sketch.line(middle, sketch.shape("Display 1", at=(500, 0)))
    assert faults(drawn(sketch))  # with a parallelogram, it is judged


def test_words_on_a_line_join_its_two_parts_though_only_one_is_glued():
    sketch, diamond, below, beside = decision()
    sketch.line(diamond, beside, "No")
    sketch.line(diamond, sketch.shape("Yes", TEXT, (30, 322), (60, 16)), style=HEADLESS)
    sketch.line((60, 339), below)
    assert (messages(sketch), printed(drawn(sketch), 1)) == ([], ["1"])


def test_a_case_on_a_line_is_no_symbol_though_it_could_be_code():
    sketch, diamond, below, beside = decision()
    sketch.line(diamond, below, "fail")
    sketch.chain(diamond, sketch.shape("pass", TEXT, (160, 260), (40, 20)), beside)
    assert messages(sketch) == []


def test_lines_that_outline_a_symbol_are_not_followed():
    sketch = Sketch()
    sketch.shape("", "group", (-40, 110), (200, 80))
    sketch.chain(sketch.shape("Display 1", at=(0, 120)), sketch.shape("End", at=(0, 300)))
    sketch.line((-40, 110), (-40, 190), style=HEADLESS, via=[(160, 110), (160, 190)])
    sketch.line((-40, 110), (-40, 190), style=HEADLESS)
    sketch.line(sketch.shape("Start", at=(300, 120)), (160, 150))
    assert (messages(sketch), printed(drawn(sketch))) == ([], ["1"])


def test_a_stack_of_cases_is_unclear_and_no_fault():
    sketch = Sketch()
    sketch.chain("Start", "case")
    sketch.chain(sketch.shape("first", at=(0, 180)), sketch.shape("End", at=(200, 180)))
    assert set(faults(drawn(sketch))) == {"unclear"}


@pytest.mark.parametrize(("later", "found"), [("the blame is shared", []), ("n = blame + 1", ["wrong-shape"])])
def test_an_everyday_verb_is_input_only_of_a_variable(later, found):
    sketch = Sketch()
    sketch.chain("Start", "Accept blame", later, "End")
    assert faults(drawn(sketch)) == found


def test_a_name_in_a_rounded_box_begins_a_chart_whose_steps_are_rounded_too():
    sketch = Sketch()
    sketch.chain(sketch.shape("Totals", "rounded=1"), sketch.shape("n = 1", "rounded=1"), "End")
    assert messages(sketch) == []


def test_a_line_that_several_arrows_join_and_that_then_forks_has_one_fault():
    sketch, diamond, below, beside = decision()
    dot = sketch.shape("", OVAL, (400, 100), (20, 20))
    for label, y in (("Yes", 0), ("No", 160)):
        sketch.line(diamond, step := sketch.shape(f"n = {y}", at=(200, y)), label)
        sketch.line(step, dot)
    sketch.line(dot, beside, via=[(500, 110), (500, 270)])
    sketch.line(dot, below, via=[(600, 60), (600, 390)])
    assert messages(sketch) == ["the line that 2 arrows join forks 2 ways, and no decision says which to take"]


def test_a_line_that_only_turns_back_at_a_dot_does_not_join_it():
    sketch = Sketch()
    dot = sketch.shape("", OVAL, (50, 100), (20, 20))
    *_, step = sketch.chain("Start", dot, sketch.shape("Display 1", at=(0, 200)))
    sketch.line(step, sketch.shape("End", at=(0, 400)), via=[(60, 110)])
    assert (messages(sketch), printed(drawn(sketch))) == ([], ["1"])


def test_a_document_that_a_step_points_at_is_never_left_out():
    sketch = Sketch()
    _, step, *_ = sketch.chain("Start", "n = 1", "Display n", "End")
    sketch.line(step, sketch.shape("The sales", "shape=document", (240, 120)))
    assert faults(drawn(sketch)) == [FORK, "dead-end"]


@pytest.mark.parametrize(("aside", "found"), [("", ["missing-branch", "no-arrowhead"]), ("No", [])])
def test_an_arrow_back_along_a_diamonds_entry_is_a_branch_only_if_it_is_marked(aside, found):
    sketch = Sketch()
    _, step, diamond = sketch.chain("Start", "Input n", "n > 0?")
    sketch.line(diamond, sketch.shape("End"), "Yes")
    sketch.line(diamond, step)
    sketch.shape(aside, TEXT, (65, 200), (30, 20))
    assert faults(drawn(sketch)) == found


def test_a_step_whose_arrows_all_have_cases_is_a_decision():
    sketch = Sketch()
    *_, step = sketch.chain("Start", "Input n", "n")
    end = sketch.shape("End", at=(0, 480))
    for case, x in ((1, -300), (2, 300)):
        sketch.chain(step, sketch.shape(f"Display {case}0", at=(x, 240)), end)
        sketch.shape(str(case), TEXT, (50 + x / 2, 245), (20, 20))
    assert (messages(sketch), printed(drawn(sketch), 2)) == (["`n` belongs in a diamond"], ["20"])


def test_the_letter_of_a_row_is_no_answer():
    sketch, diamond, below, beside = decision()
    sketch.line(diamond, below)
    sketch.line(diamond, beside)
    for letter, y in (("A", 20), ("F", 320)):
        sketch.shape(letter, TEXT, (-25, y), (20, 20))
    assert messages(sketch) == ["the arrows from `n > 0?` are not marked Yes and No"]


def test_a_step_that_adds_to_n_is_no_answer():
    sketch, diamond, below, beside = decision()
    sketch.line(diamond, below, "Yes")
    sketch.chain(diamond, sketch.shape("++n", BOX, (160, 260), (40, 20)), beside)
    assert messages(sketch) == ["the arrow from `n > 0?` to `++n` has no label"]


@pytest.mark.parametrize(("words", "found"), [("How to show a number", []), ("n = 1", ["unreachable"])])
def test_a_title_may_point_at_the_start(words, found):
    sketch = Sketch()
    sketch.chain(words, "Start", "Display 1", "End")
    assert faults(drawn(sketch)) == found


def test_a_chart_may_begin_with_its_parameters():
    sketch = Sketch()
    sketch.chain(sketch.shape("int a, int b", OVAL), "Return a + b")
    assert messages(sketch) == []


@pytest.mark.parametrize("steps", [("Input n", "n = 0"), ("limit = 0, n", "Display limit")])
def test_a_parallelogram_with_an_equals_sign_may_show_a_result_or_ask_for_more(steps):
    sketch = Sketch()
    sketch.chain(*(sketch.shape(own, SLANTED if own in steps else None) for own in ("Start", *steps, "End")))
    assert messages(sketch) == []


def test_a_diamond_with_two_arrows_out_marks_a_flowchart():
    sketch = Sketch()
    *_, diamond, step = sketch.chain("Switch on", sketch.shape("Check", DIAMOND, (0, 300)), "Choose")
    for source, words, y in ((diamond, "Wait", 300), (step, "Add", 0), (step, "Clear", 120)):
        sketch.line(source, sketch.shape(words, at=(240, y)))
    assert FORK in faults(drawn(sketch))


def test_a_diagram_that_is_left_out_is_mentioned_but_is_no_fault():
    flowchart, tree = Sketch(), Sketch("second")
    flowchart.chain("Start", "Display 1", "End")
    hub = tree.shape("Payroll", OVAL)
    for x, name in ((0, "Hours"), (200, "Tax")):
        tree.line(hub, leaf := tree.shape(name, at=(x, 200)))
    tree.line(leaf, tree.shape("Rate", at=(200, 400)))
    tree.line(leaf, tree.shape("Band", at=(400, 400)))
    target, note = drawn(flowchart, tree), "the diagram with `Payroll` in it was left out, since it is no flowchart"
    standards = standards_of(target)
    assert standards.passed and note in standards_as_text(standards) and note in standards_section(standards)
    assert [own.message for own in target.warnings] == standards.as_data()["notes"] == [note]


@pytest.mark.parametrize(("first", "last", "are_ends"), [("Н", "K", True), ("I", "F", True), ("A", "F", False)])
def test_the_ends_may_have_only_their_initials(first, last, are_ends):
    sketch = Sketch()
    sketch.chain(
        sketch.shape(first, OVAL, size=(60, 60)), sketch.shape("Display 1"), sketch.shape(last, OVAL, size=(60, 60))
    )
    assert (faults(drawn(sketch)) == []) == are_ends


def test_arrows_may_come_back_to_a_misspelt_start():
    sketch = Sketch()
    start, _, diamond = sketch.chain(sketch.shape("ÍNICIO", OVAL), "Input n", "n > 0?")
    sketch.line(diamond, sketch.shape("End"), "Yes")
    sketch.line(diamond, start, "No", via=[(200, 270), (200, 30)])
    assert messages(sketch) == []


@pytest.mark.parametrize(
    ("first", "last", "is_a_start"),
    [("Make an empty list", "n = 2", False), ("Enter a year to test", "Leap", False), ("Leap year", "Leap", True)],
)
def test_a_first_step_with_rounded_corners_is_no_start(first, last, is_a_start):
    sketch = Sketch()
    sketch.chain(sketch.shape(first, "rounded=1"), sketch.shape("n = 1"), sketch.shape(last, "rounded=1"))
    assert ("no-start" not in faults(drawn(sketch))) == is_a_start


@pytest.mark.parametrize(("first", "found"), [("int twice(int n)", []), ("Call twice(n)", ["no-start"])])
def test_a_heading_with_a_type_may_have_double_sides(first, found):
    sketch = Sketch()
    sketch.chain(sketch.shape(first, "shape=process"), "Return 2 * n")
    assert faults(drawn(sketch)) == found


def test_an_arrow_may_leave_a_box_of_code_inside_a_step():
    sketch = Sketch()
    sketch.chain("Start", sketch.shape("", BOX, (-40, 120), (200, 160)))
    sketch.shape("n = 1", TEXT, (-30, 125), (100, 20))
    inner = sketch.shape("n = n * 5", "shape=internalStorage", (-20, 170), (160, 80))
    sketch.chain(inner, sketch.shape("Display n", at=(0, 360)), sketch.shape("End", at=(0, 480)))
    assert (messages(sketch), printed(drawn(sketch))) == ([], ["5"])


def test_a_list_that_points_at_a_step_is_a_note():
    sketch = Sketch()
    _, step, _ = sketch.chain("Start", "Input a, b", "End")
    sketch.line(sketch.shape("Values", "swimlane", (-240, 90), (140, 90)), step)
    for words, y in (("a = 10", 120), ("b = 25", 150)):
        sketch.shape(words, BOX, (-240, y), (140, 30))
    assert messages(sketch) == [] and "Values a = 10 b = 25" in drawn(sketch).extract.text


@pytest.mark.parametrize("values", ["[4, 6]", "(4, 6)"])
def test_given_values_may_stand_for_the_input(values):
    sketch = Sketch()
    sketch.chain(
        *(sketch.shape(*own) for own in [("Start",), (f"ages = {values}", SLANTED), ("Display ages",), ("End",)])
    )
    assert messages(sketch) == []


@pytest.mark.parametrize(("at", "labels"), [((-70, 230), ("Yes", "No")), ((130, 260), ("", "No"))])
def test_words_beside_an_empty_diamond_are_its_test_unless_they_are_on_an_arrow(at, labels):
    sketch, diamond, below, beside = decision("")
    is_a_guard = not labels[0]
    sketch.line(diamond, beside, labels[0])
    sketch.line(diamond, below, labels[1])
    sketch.shape("n > 0", TEXT, at, (50, 20))
    (chart,) = drawn(sketch).drawing.charts
    assert any(own.has_guards for own in chart.symbols) == is_a_guard
    assert (messages(sketch), printed(drawn(sketch), 1), printed(drawn(sketch), 0)) == ([], ["2"], ["1"])


@pytest.mark.parametrize(("answer", "found"), [("Yes", []), ("No", ["unlabelled-branch"])])
def test_the_answer_that_is_lacking_may_stand_beyond_its_step(answer, found):
    sketch, diamond, below, beside = decision()
    sketch.line(diamond, below, "No")
    sketch.line(diamond, beside)
    sketch.shape(answer, TEXT, (365, 260), (30, 20))
    assert faults(drawn(sketch)) == found


def test_an_empty_diamond_that_nothing_leaves_is_a_decision():
    sketch = Sketch()
    sketch.chain(sketch.shape("Start"), sketch.shape("Input n"), sketch.shape("", DIAMOND))
    assert standards_of(drawn(sketch)).as_data()["chart"]["decisions"] == 1
