"""A drawing is read as it looks, whatever slips of the mouse its file holds."""

import pytest
from support.sketches import BOX, DIAMOND, HEXAGON, OVAL, SLANTED, TEXT, Sketch, decision, drawn, faults, printed

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.intake import drawio
from flowdeck.intake.drawing import Outline, Shape
from flowdeck.intake.drawio_routes import End, route

HEADLESS, WORD = "endArrow=none", (30, 20)


def outcome(sketch, *entries):
    target = drawn(sketch)
    return printed(target, *entries), faults(target)


def answers(sketch):
    """What a decision() shows for Yes and for No."""
    return [printed(drawn(sketch), n)[0] for n in (5, 0)]


@pytest.mark.parametrize(
    "label",
    [
        'Display 1<span style="font-size: 0px;">%3CmxGraphModel%3E%3Croot%3E</span><b style="font-size: 0px">2</b>',
        '<span style="font-size:11pt;\nline-height:1">Display 1</span>',
    ],
)
def test_only_the_words_that_show_are_read(label):
    sketch = Sketch()
    sketch.chain("Start", sketch.shape(label, f"{SLANTED};html=1", (0, 300)), "End")
    assert outcome(sketch) == (["1"], [])


def test_a_line_with_one_fixed_end_sets_out_sideways():
    left, right = (Shape("", Outline.RECTANGLE, (), x, y, 100, 100) for x, y in ((0, 300), (200, 0)))
    points, _ = route(End(left, None), [], End(right, (200, 50)), "orthogonalEdgeStyle", False)
    assert points == ((100, 350), (150, 350), (150, 50), (200, 50))


def test_a_line_that_doubles_back_begins_where_it_turns():
    sketch = Sketch()
    sketch.shape("Start")
    shown, _ = sketch.chain(sketch.shape("Display 1", at=(0, 300)), sketch.shape("End", at=(0, 420)))
    sketch.line((60, 260), shown, via=[(60, 60)])
    assert outcome(sketch) == (["1"], [])


def test_a_spare_arrow_behind_a_step_is_no_fork():
    sketch = Sketch()
    start, _, shown, _ = sketch.chain("Start", "n = 1", "Display n", "End")
    sketch.line(start, shown)
    assert outcome(sketch) == (["1"], [])


def test_a_spare_arrow_back_is_a_second_head():
    sketch = Sketch()
    _, step, shown, _ = sketch.chain("Start", "n = 1", "Display n", "End")
    sketch.line(shown, step)
    assert outcome(sketch) == (["1"], ["no-arrowhead"])


def test_a_diamond_and_a_dot_may_be_dropped_on_a_line():
    sketch = Sketch()
    _, first = sketch.chain("Start", "Input n")
    diamond = sketch.shape("n > 0?")
    sketch.shape("Yes", TEXT, (70, 310), WORD)
    shown = sketch.shape("Display 1")
    sketch.line(first, shown)
    sketch.line(shown, sketch.shape("End", at=(0, 600)))
    sketch.line(diamond, sketch.shape("", OVAL, (40, 490), (40, 40)), "No", via=[(200, 270), (200, 510)])
    assert (outcome(sketch, 5), printed(drawn(sketch), 0)) == ((["1"], []), [])


def test_a_line_through_a_joined_step_is_neither_a_dead_end_nor_a_guess():
    sketch, diamond, below, beside = decision()
    sketch.line(diamond, below, "Yes")
    sketch.line(diamond, step := sketch.shape("n = 1", at=(240, 120)), "No")
    passed = sketch.shape("n = 2", at=(500, 120))
    sketch.line(diamond, passed, "0", via=[(560, 330)])
    sketch.line(step, beside, via=[(700, 150), (700, 270)])
    assert faults(drawn(sketch)) == ["unclear"]


def test_a_dot_on_an_outline_is_part_of_its_symbol():
    sketch = Sketch()
    _, shown = sketch.chain("Start", "Display 1")
    sketch.shape("End")
    sketch.line(shown, sketch.shape("", "shape=waypoint", (50, 230), (20, 20)))
    assert outcome(sketch) == (["1"], [])


def test_a_headless_line_may_run_into_an_arrow_just_above_a_symbol():
    sketch = Sketch()
    _, _, diamond, _, _ = sketch.chain("Start", "Input n", "n > 0?", "Display 1", "End")
    sketch.shape("Yes", TEXT, (70, 310), WORD)
    sketch.line(diamond, beside := sketch.shape("Display 2", at=(240, 240)), "No")
    sketch.line((60, 460), beside, style=HEADLESS, via=[(300, 460)])
    assert outcome(sketch, 0) == (["2"], [])


def test_headless_lines_flow_down_to_a_last_step():
    sketch = Sketch()
    *_, diamond = sketch.chain("Start", "Input n", "n > 0?")
    below, last, beside = sketch.shape("Display 1"), sketch.shape("Display 3"), sketch.shape("Display 2", at=(240, 360))
    for source, target, label in ((diamond, below, "Yes"), (diamond, beside, "No"), (beside, last, "")):
        sketch.line(source, target, label)
    sketch.line(below, last, style=HEADLESS)
    assert outcome(sketch, 5) == (["1", "3"], ["no-end", "no-arrowhead"])


def test_a_line_shape_is_a_line():
    sketch = Sketch()
    sketch.shape("Start")
    sketch.shape("", "line;direction=south", (55, 60), (10, 60))
    sketch.chain("Display 1", "End")
    assert outcome(sketch) == (["1"], ["no-arrowhead"])


def test_boxes_that_say_yes_and_no_are_labels_after_any_question():
    sketch = Sketch()
    *_, question = sketch.chain("Start", "Input n", sketch.shape("n > 0?", BOX, (-200, 240)))
    *_, end = sketch.chain(question, "Yes", "Display 1", "End")
    sketch.chain(question, sketch.shape("No", BOX, (-200, 360)), sketch.shape("Display 2", at=(-200, 480)), end)
    assert (answers(sketch), faults(drawn(sketch))) == (["1", "2"], ["wrong-shape"])


def test_a_box_that_says_no_is_a_step_if_its_arrow_has_a_label():
    sketch, diamond, below, beside = decision()
    sketch.line(diamond, below, "True")
    sketch.chain(diamond, sketch.shape("No", BOX, (240, 100)), beside)
    sketch.shape("False", TEXT, (140, 180), WORD)
    assert "No" in [own.shape.words for own in drawn(sketch).drawn.charts["main"].symbols]


def test_a_label_belongs_to_the_arrow_that_it_is_beside_once_two_have_parted():
    sketch = Sketch()
    *_, diamond = sketch.chain("Start", "Input n", "n > 0?")
    end = sketch.shape("End", at=(500, 240))
    for number, y in ((2, 400), (1, 80)):
        shown, _ = sketch.chain(sketch.shape(f"Display {number}", at=(240, y)), end)
        sketch.line(diamond, shown, via=[(300, 270)])
    sketch.shape("Yes", TEXT, (235, 205), WORD)
    assert answers(sketch) == ["1", "2"]


@pytest.mark.parametrize(
    ("style", "at", "size"), [(TEXT, (-60, 330), WORD), ("text;align=right;verticalAlign=top", (-350, 320), (400, 300))]
)
def test_a_label_is_found_far_off_or_in_the_corner_of_its_box(style, at, size):
    sketch, diamond, below, beside = decision()
    sketch.line(diamond, below)
    sketch.line(diamond, beside, "No")
    sketch.shape("Yes", style, at, size)
    assert faults(drawn(sketch)) == []


def test_a_label_stands_to_the_left_of_its_line_by_its_y():
    sketch = Sketch()
    sketch.line((0, 0), (100, 0), "Yes")
    xml = sketch.model.replace('relative="1"', 'relative="1" x="-0.5" y="20"')
    assert drawio.read(xml.encode(), "")[0].lines[0].labels[0].middle == (25, -20)


def test_a_long_case_may_stand_on_its_arrow():
    sketch, diamond, below, beside = decision("compare")
    sketch.line(diamond, below)
    sketch.line(diamond, beside, "less")
    sketch.shape("the sum of the cards is over twenty-one", "text;align=center", (-200, 320), (260, 20))
    assert faults(drawn(sketch)) == []


def test_a_second_no_does_not_mean_yes():
    sketch, diamond, below, beside = decision()
    sketch.line(diamond, below)
    sketch.line(diamond, beside, "No")
    sketch.shape("No", TEXT, (65, 320), WORD)
    with pytest.raises(FlowdeckError, match="two arrows from `n > 0[?]` are marked No"):
        drawn(sketch).as_charts()


@pytest.mark.parametrize(("label", "aside"), [("Yes, n = n + 1", ""), ("Yes", "n = 2")])
def test_a_statement_on_an_arrow_is_neither_run_nor_skipped(label, aside):
    sketch, diamond, below, beside = decision()
    sketch.line(diamond, below, label)
    sketch.line(diamond, beside, "No")
    sketch.shape(aside, TEXT, (65, 200), WORD)
    assert faults(drawn(sketch)) == ["unclear"]
    with pytest.raises(FlowdeckError, match="whether `n = "):
        drawn(sketch).as_charts()


@pytest.mark.parametrize(
    ("first", "last"),
    [
        (("", OVAL), ("", OVAL)),
        (("", "shape=startState"), ("", "shape=endState")),
        (("Start", "rounded=1"), ("GAME OVER", "rounded=1")),
        (("Inicio", OVAL), ("Final", "rounded=1")),
    ],
)
def test_ends_that_do_not_say_start_and_end(first, last):
    sketch = Sketch()
    shapes = (first, ("n = 1", "rounded=1;arcSize=40"), ("Display n", SLANTED), last)
    sketch.chain(*(sketch.shape(*own, size=(60, 60)) for own in shapes))
    assert outcome(sketch) == (["1"], [])


@pytest.mark.parametrize(
    "steps",
    [
        (("Start\nn = 1", OVAL), ("Display n", SLANTED)),
        (("Start\nDisplay 1", OVAL), ("n = 2", BOX)),
        (("Start", OVAL), ("n = 1", BOX), ("Print = n", SLANTED)),
        (("Start", OVAL), ("Loop", OVAL), ("Display 1", "shape=process")),
        (("Start", OVAL), ("n = 1", "shape=note"), ("Display n", SLANTED)),
    ],
)
def test_words_in_unusual_symbols(steps):
    sketch = Sketch()
    sketch.chain(*(sketch.shape(*own) for own in steps), "End")
    assert outcome(sketch) == (["1"], [])


def test_a_step_drawn_as_stored_data_is_no_database():
    sketch = Sketch()
    _, step, *_ = sketch.chain("Start", "n = 1", "Display n", "End")
    sketch.line(step, sketch.shape("n = n + 1", "shape=dataStorage", (240, 120)))
    assert "fork-without-decision" in faults(drawn(sketch))


def test_user_input_is_not_two_inputs():
    sketch = Sketch()
    sketch.chain("Start", "get user\ninput n", "End")
    assert "get user input n" in drawn(sketch).extract.text


@pytest.mark.parametrize("heading", ["i = 0\ni < 2\ni++", "int i=0, i<2, i=i+1", "i=0;\ni<2;\ni++;"])
def test_the_three_parts_of_a_loop_however_they_are_parted(heading):
    sketch = Sketch()
    _, loop, shown = sketch.chain(sketch.shape("Start"), sketch.shape(heading, HEXAGON), "Display i")
    sketch.line(shown, loop, via=[(-60, 270), (-60, 150)])
    sketch.line(loop, sketch.shape("End", at=(240, 120)))
    assert outcome(sketch) == (["0", "1"], [])


def test_a_frame_round_one_symbol_and_a_framed_key_are_left_out():
    sketch = Sketch()
    sketch.shape("", "dashed=1", (-20, 70), (160, 130))
    sketch.chain("Start", "Display 1", "End")
    sketch.shape("Symbols", "swimlane", (200, 0), (600, 300))
    sketch.chain(sketch.shape("Start", at=(220, 40)), sketch.shape("Process", at=(220, 160)))
    for x, style in ((400, DIAMOND), (600, SLANTED)):
        sketch.line(sketch.shape("Some other symbol", style, (x, 40)), (x + 60, 200))
    assert outcome(sketch) == (["1"], [])


def test_a_framed_key_is_left_out_beside_a_chart_that_goes_on_at_a_connector():
    sketch = Sketch()
    sketch.chain(sketch.shape("Start"), sketch.shape("A", OVAL, size=(40, 40)))
    sketch.chain(sketch.shape("A", OVAL, size=(40, 40)), "Display 1", "End")
    sketch.shape("Symbols", "swimlane", (200, 0), (600, 300))
    for x, style in ((220, SLANTED), (400, DIAMOND), (600, SLANTED)):
        sketch.line(sketch.shape("Some other symbol", style, (x, 40)), (x + 60, 200))
    assert outcome(sketch) == (["1"], [])


def test_a_chart_with_no_start_beside_a_whole_one_is_a_second_chart():
    sketch = Sketch()
    sketch.chain("Start", "Display 1", "End")
    steps = ("Input n", "n = n + 1", "Display n", "End")
    sketch.chain(*(sketch.shape(own, at=(200, 120 * row)) for row, own in enumerate(steps)))
    assert [fault.kind for own in drawn(sketch).drawing.programs for fault in own.faults] == ["no-start"]


def test_a_column_of_symbols_with_no_arrows_is_all_read():
    sketch = Sketch()
    for words in ("Start", "Shuffle", "Deal", "Count", "End"):
        sketch.shape(words)
    assert len(drawn(sketch).drawn.charts["main"].symbols) == 5


@pytest.mark.parametrize("heading", ["char *pick(const char *s)", "void pick(int **rows)"])
def test_headings_with_pointers(heading):
    main, routine = Sketch(), Sketch("second")
    main.chain("Start", "pick(items)", "End")
    routine.chain(routine.shape(heading, OVAL), "Display 1", "End")
    assert list(drawn(main, routine).drawn.charts) == ["main", "pick"]


def test_a_step_that_names_another_chart_is_no_input():
    main, routine = Sketch(), Sketch("second")
    main.chain("Start", main.shape("Get numbers", "shape=process", (0, 300)), "End")
    routine.chain(routine.shape("Get numbers", OVAL), "Input a, b", "Return")
    programs = drawn(main, routine).drawing.programs
    assert [own.faults for own in programs] == [[], []]
    assert "\n(Get numbers)\n" in programs[0].text


def test_a_connector_does_not_head_a_chart_that_a_step_names():
    sketch = Sketch()
    sketch.chain(sketch.shape("Start"), sketch.shape("1", "shape=document"), sketch.shape("1", OVAL, size=(40, 40)))
    sketch.chain(sketch.shape("1", OVAL, size=(40, 40)), "End")
    assert outcome(sketch) == (["1"], [])


def test_ends_and_diamonds_from_other_shape_libraries():
    sketch, end = Sketch(), "shape=mxgraph.dfd.start"
    sketch.chain(sketch.shape("start count", end), diamond := sketch.shape("n > 0", "shape=isoRectangle"))
    sketch.line(diamond, sketch.shape("end count", end))
    assert faults(drawn(sketch)) == ["missing-branch"]


def test_words_behind_an_empty_shape_are_not_its_words():
    sketch = Sketch()
    start = sketch.shape("Start")
    sketch.shape("Text", TEXT, (40, 140), WORD)
    sketch.chain(start, sketch.shape("", SLANTED), "End")
    sketch.shape("Display 1", TEXT, (30, 130), (60, 20))
    assert outcome(sketch) == (["1"], [])


def test_an_arrow_that_stops_short_of_a_line_does_not_join_the_symbol_beside_it():
    sketch = Sketch()
    *_, diamond = sketch.chain("Start", "n = 0", "n = n + 1", "Display n", "n < 2?")
    sketch.line(diamond, sketch.shape("End"), "No")
    sketch.line(diamond, (40, 188), "Yes", via=[(-60, 510), (-60, 188)])
    assert outcome(sketch) == (["1", "2"], [])


def test_an_arrow_between_symbols_that_touch():
    sketch = Sketch()
    _, step = sketch.chain("Start", "n = 1")
    sketch.chain(step, sketch.shape("Display n", at=(0, 180)), sketch.shape("End", at=(0, 300)))
    assert outcome(sketch) == (["1"], [])


def test_a_second_yes_may_stand_well_off_a_third_arrow():
    sketch, diamond, below, beside = decision()
    sketch.line(diamond, below, "Yes")
    sketch.line(diamond, beside, "No")
    sketch.line(diamond, sketch.shape("End", at=(-400, 240)))
    sketch.shape("Yes", TEXT, (-200, 205), WORD)
    assert [own.message for own in drawn(sketch).drawn.faults] == ["two arrows from `n > 0?` are marked Yes"]


def test_a_hexagon_that_nothing_comes_back_to_needs_its_labels():
    sketch = Sketch()
    _, hexagon, *_ = sketch.chain(sketch.shape("Start"), sketch.shape("n > 0", HEXAGON), "Display 1", "End")
    sketch.line(hexagon, sketch.shape("End", at=(240, 120)))
    assert faults(drawn(sketch)) == ["unlabelled-branch"]


@pytest.mark.parametrize(
    ("words", "style", "found"),
    [
        ("Enter classroom", BOX, []),
        ("Enter age", BOX, ["wrong-shape"]),
        ("output = true", SLANTED, []),
        ("course = form.course", "shape=manualInput", []),
    ],
)
def test_a_shape_is_wrong_only_if_its_words_leave_no_doubt(words, style, found):
    sketch = Sketch()
    sketch.chain(sketch.shape("Start"), sketch.shape(words, style), "Display age", "End")
    assert faults(drawn(sketch)) == found


def test_an_arrow_from_a_call_to_its_function_is_no_fork():
    sketch = Sketch()
    _, call, *_ = sketch.chain("Start", "n = double(4)", "Display n", "End")
    sketch.chain(call, sketch.shape("double(x)", OVAL, (240, 120)), sketch.shape("Return 2 * x", at=(240, 240)))
    assert outcome(sketch) == (["8"], [])


@pytest.mark.parametrize(("words", "found"), [("count(n, 0)", []), ("greet(0)", ["no-start", "wrong-shape"])])
def test_an_oval_with_arguments_heads_a_chart_unless_it_calls_one(words, found):
    main, routine, other = Sketch(), Sketch("second"), Sketch("third")
    main.chain("Start", "greet(1)", "End")
    routine.chain(routine.shape("greet(n)", OVAL), "Display n", "Return")
    other.chain(other.shape(words, OVAL), "Display 1", "Display 2", "End")
    assert [fault.kind for own in drawn(main, routine, other).drawing.programs for fault in own.faults] == found


@pytest.mark.parametrize(("words", "is_shared"), [("n = 9", True), ("n += 9", False)])
def test_a_small_step_on_a_branch_is_not_skipped(words, is_shared):
    sketch = Sketch()
    *_, diamond = sketch.chain("Start", "Input n", "n > 0?")
    step = sketch.shape("n = 1")
    shown, _ = sketch.chain(sketch.shape("Display n", at=(0, 600)), sketch.shape("End", at=(0, 720)))
    sketch.line(diamond, step, "Yes")
    sketch.line(diamond, shown, "No", via=[(240, 270), (240, 630)])
    sketch.line(step, (240, 390) if is_shared else shown)
    sketch.shape(words, BOX, (220, 500), (40, 20))
    assert outcome(sketch, 0) == (["9"], [])


def test_two_plain_lines_that_meet_on_an_arrow_run_into_it():
    sketch = Sketch()
    *_, diamond = sketch.chain("Start", "Input n", "n?")
    end = sketch.shape("End", at=(0, 600))
    for case, x in enumerate((-240, 0, 240)):
        sketch.line(diamond, shown := sketch.shape(f"Display {case}", at=(x, 360)), str(case))
        sketch.line(shown, (62, 500) if x else end, style=HEADLESS if x else "", via=[(x + 60, 500)])
    assert [printed(drawn(sketch), case) for case in range(3)] == [["0"], ["1"], ["2"]]


def test_a_short_question_amid_a_chart_is_no_note():
    sketch, diamond, below, beside = decision()
    sketch.line(diamond, below, "Yes")
    sketch.line(diamond, beside, "No")
    sketch.shape("Again?", at=(240, 60))
    assert faults(drawn(sketch)) == ["unreachable"]


def test_a_short_spare_arrow_back_is_a_second_head():
    sketch = Sketch()
    _, step, _, _ = sketch.chain("Start", "n = 1", "Display n", "End")
    sketch.line((60, 220), step)
    assert outcome(sketch) == (["1"], ["no-arrowhead"])


def test_a_bracket_on_its_side_may_stand_for_arrows():
    sketch = Sketch()
    *_, diamond = sketch.chain("Start", "Input n", "n > 0?")
    for label, shown, x in (("Yes", "Display 1", -150), ("No", "Display 2", 150)):
        sketch.line(diamond, sketch.shape(shown, at=(x, 360)), label)
    sketch.shape("", "shape=mxgraph.flowchart.annotation_2;rotation=-90", (10, 320), (100, 300))
    sketch.shape("End", at=(0, 520))
    assert (answers(sketch), faults(drawn(sketch))) == (["1", "2"], ["no-arrowhead"] * 2)


def test_a_frame_with_a_loops_heading_is_not_run_once():
    sketch = Sketch()
    sketch.shape("", BOX, (-100, 90), (320, 230))
    sketch.shape("i = 1 to 3", TEXT, (-95, 95), (70, 20))
    sketch.chain("Start", "Input n", "Display n", "End")
    assert faults(drawn(sketch)) == ["unclear"]


def test_a_pair_of_hexagons_lacks_no_branch():
    sketch = Sketch()
    sketch.chain(
        *(
            sketch.shape(own, HEXAGON if own[0] == "i" else None)
            for own in ("Start", "i = 1 to 3", "Display i", "i", "End")
        )
    )
    assert faults(drawn(sketch)) == ["unclear"]


def test_a_chart_that_begins_at_a_connector_is_unclear():
    sketch = Sketch()
    first, last = (sketch.shape(own, OVAL, (40, y), (40, 40)) for own, y in (("A", -100), ("B", 120)))
    sketch.chain(first, "Display 1", last)
    assert faults(drawn(sketch)) == ["no-end", "dead-end", "unclear"]


def test_no_fault_rests_on_a_guess_at_a_direction():
    sketch = Sketch()
    _, step = sketch.chain("Start", "n = 1")
    for x in (-240, 240):
        sketch.line(step, sketch.shape("Display n", at=(x, 120)), style=HEADLESS)
    assert set(faults(drawn(sketch))) == {"no-arrowhead", "unclear"}


def test_code_that_is_tied_on_with_dashes_is_a_remark():
    sketch = Sketch()
    _, shown, _ = sketch.chain("Start", "Display 1", "End")
    sketch.line(shown, sketch.shape("cout << 1", at=(200, 120)), style=f"{HEADLESS};dashed=1")
    assert outcome(sketch) == (["1"], [])


def test_an_array_named_output_is_no_output():
    sketch = Sketch()
    sketch.chain("Start", "output[i] == 1", "End")
    assert faults(drawn(sketch)) == []


@pytest.mark.parametrize(("port", "is_sure"), [((100, 50), True), ((100, 100), False)])
def test_a_route_from_a_corner_is_not_sure(port, is_sure):
    upper, lower = (Shape("", Outline.RECTANGLE, (), at, at, 100, 100) for at in (0, 200))
    assert route(End(upper, port), [], End(lower, (250, 200)), "orthogonalEdgeStyle", False)[1] is is_sure


@pytest.mark.parametrize(("last", "found"), [("Display 1", []), ("Display x", ["wrong-shape"])])
def test_a_formula_in_a_parallelogram_may_be_output_if_nothing_uses_it(last, found):
    sketch = Sketch()
    sketch.chain(*(sketch.shape(own, SLANTED if "=" in own else None) for own in ("Start", "x = 1 / 2", last, "End")))
    assert faults(drawn(sketch)) == found


def test_a_stub_of_a_line_has_no_sure_direction():
    sketch = Sketch()
    sketch.chain("Start", "n = 1")
    shown, _ = sketch.chain(sketch.shape("Display n", at=(0, 200)), sketch.shape("End", at=(0, 320)))
    sketch.line(shown, (60, 199))
    assert set(faults(drawn(sketch))) == {"unclear"}


def test_a_heading_with_no_chart_under_it_is_not_left_out():
    sketch = Sketch()
    sketch.chain("Start", "sort(marks)", "End")
    sketch.shape("sort", OVAL, (600, 0))
    assert faults(drawn(sketch)) == ["unreachable"]


def test_a_heading_in_the_shape_of_its_call_is_a_start():
    sketch = Sketch()
    call, heading = (sketch.shape("Greet", "shape=process", at) for at in ((0, 500), (600, 0)))
    sketch.chain("Start", call, sketch.shape("End", at=(0, 620)))
    sketch.chain(heading, sketch.shape("Display 1", at=(600, 120)), sketch.shape("End", at=(600, 240)))
    assert [own.kind for program in drawn(sketch).drawing.programs for own in program.faults] == []


def test_a_spare_arrow_that_hardly_leaves_its_diamond_is_no_branch():
    sketch, diamond, below, beside = decision()
    sketch.line(diamond, below, "Yes")
    sketch.line(diamond, beside, "No")
    sketch.line(diamond, diamond, via=[(-15, 270), (60, 225), (135, 270)])
    assert faults(drawn(sketch)) == []


@pytest.mark.parametrize(
    ("words", "style", "found"),
    [("Is it over?", BOX, ["wrong-shape", "missing-branch"]), ("n = 1 && m > 1", DIAMOND, ["missing-branch"])],
)
def test_a_question_with_only_its_yes_is_no_step(words, style, found):
    sketch = Sketch()
    _, question = sketch.chain(sketch.shape("Start"), sketch.shape(words, style))
    sketch.line(question, sketch.shape("End"), "Yes")
    assert faults(drawn(sketch)) == found


def test_start_may_be_one_line_of_the_first_symbol():
    sketch = Sketch()
    sketch.chain(*(sketch.shape(own, "rounded=1") for own in ("Introduction\n+ Start", "n = 1", "End")))
    assert faults(drawn(sketch)) == []


def test_an_arrow_that_meets_an_unglued_one_near_its_tail_goes_on_with_it():
    sketch = Sketch()
    sketch.chain("Start", "n = 0")
    diamond = sketch.shape("n < 2?")
    sketch.line((60, 180), (60, 240))
    shown, _ = sketch.chain("Display n", "End")
    step = sketch.shape("n = n + 1", at=(240, 240))
    sketch.line(diamond, step, "Yes")
    sketch.line(diamond, shown, "No")
    sketch.line(step, (60, 190), via=[(300, 190)])
    assert outcome(sketch) == (["2"], [])


def test_a_step_that_hides_a_glued_arrow_is_on_its_path():
    sketch = Sketch()
    _, first = sketch.chain("Start", "n = 1")
    shown, _ = sketch.chain(sketch.shape("Display n", at=(0, 360)), sketch.shape("End", at=(0, 480)))
    sketch.line(first, shown)
    sketch.chain("n = n + 1", shown)
    assert outcome(sketch) == (["2"], [])


def test_a_spare_line_under_the_first_piece_of_an_arrow_is_no_fork():
    sketch = Sketch()
    _, step = sketch.chain("Start", "n = 1")
    sketch.chain(sketch.shape("Display n", at=(240, 240)), sketch.shape("End", at=(240, 360)))
    sketch.line(step, (60, 270))
    sketch.line(step, (60, 262), style=HEADLESS)
    sketch.line((60, 270), (240, 270))
    assert outcome(sketch) == (["1"], [])


def test_the_only_arrow_to_a_branch_is_not_the_spare_one():
    sketch, diamond, below, beside = decision()
    sketch.line(diamond, below, "Yes")
    sketch.line(diamond, sketch.shape("Stop", at=(-240, 240)), "Maybe")
    sketch.line(diamond, beside)
    sketch.line(beside, diamond)
    assert faults(drawn(sketch)) == ["unlabelled-branch", "no-arrowhead"]


def test_a_block_arrow_may_be_turned_by_any_angle():
    sketch = Sketch()
    sketch.shape("Start", BOX + ";rounded=1")
    sketch.shape("", "shape=singleArrow;rotation=45", (100, 120), (200, 20))
    sketch.chain(sketch.shape("Display 1", at=(240, 205)), sketch.shape("End", at=(240, 360)))
    assert outcome(sketch) == (["1"], [])


def test_a_chart_with_an_arrow_missing_is_one_chart_though_another_is_nearer():
    sketch = Sketch()
    sketch.chain("Start", "Input n")
    sketch.chain("n = n + 1", "n = n * 2", "Display n", sketch.shape("End", at=(400, 480)))
    sketch.chain(*(sketch.shape(words, at=(400, y)) for words, y in (("Start", 0), ("Display 1", 120), ("End", 240))))
    assert faults(drawn(sketch, part="1")) == ["dead-end", "unreachable"]


def test_a_box_that_begins_with_start_is_the_start_even_under_a_title():
    sketch = Sketch()
    sketch.chain(sketch.shape("My first program"), sketch.shape("START\nn = 1", BOX), "Display n", "End")
    assert outcome(sketch) == (["1"], ["wrong-shape"])


def test_a_pictured_array_is_no_part_of_the_chart():
    sketch = Sketch()
    sketch.chain("Start", "Display 1", "End")
    cells = [sketch.shape(str(value), BOX, (160 + 40 * at, 130), (40, 40)) for at, value in enumerate((5, 3, 8))]
    sketch.line(cells[0], cells[2], via=[(180, 100), (260, 100)])
    assert outcome(sketch) == (["1"], [])


def test_a_list_of_values_in_a_parallelogram_may_be_the_input():
    sketch = Sketch()
    sketch.chain("Start", sketch.shape("marks = [4, 7]", SLANTED), "Display marks[0]", "End")
    assert outcome(sketch) == (["4"], [])


def test_arrows_along_one_line_cross_another_once():
    sketch, diamond, below, beside = decision()
    sketch.line(diamond, below, "Yes")
    sketch.line(diamond, beside, "No", "")
    end = sketch.shape("Stop", at=(120, 600))
    for x in (160, 300):
        sketch.line(sketch.shape("n = 0", at=(x, 100)), end, style="", via=[(x + 60, 200), (180, 200)])
    assert faults(drawn(sketch)).count("crossing-lines") == 1


def test_tests_on_the_arrows_of_a_fork_are_its_cases_and_no_steps():
    sketch = Sketch()
    *_, step, _, end = sketch.chain("Start", "Input n", "Display 1", "End")
    beside, _ = sketch.chain(sketch.shape("Display 2", at=(240, 120)), end)
    sketch.line(step, beside)
    sketch.shape("n = 0", TEXT, (70, 200), WORD)
    sketch.line(step, end, via=[(-100, 150), (-100, 390)])
    sketch.shape("n = 0", TEXT, (70, 222), WORD)
    assert faults(drawn(sketch)) == ["fork-without-decision"]


def test_a_yes_that_was_left_on_the_way_into_a_diamond_marks_no_branch():
    sketch, diamond, below, beside = decision()
    sketch.line(diamond, below)
    sketch.line(diamond, beside)
    sketch.shape("Yes", TEXT, (70, 215), WORD)
    assert [own.words for own in drawn(sketch).drawing.charts[0].arrows if own.label] == []


def test_thin_boxes_beside_a_chart_are_captions():
    sketch = Sketch()
    sketch.chain("Start", "n = 1", "Display n", "End")
    sketch.shape("n = 1", BOX, (160, 140), (100, 20))
    assert outcome(sketch) == (["1"], [])


def test_a_call_to_exit_ends_the_flow():
    sketch, diamond, below, _ = decision()
    sketch.line(diamond, below, "Yes")
    sketch.line(diamond, sketch.shape("exit(0)", BOX, (-240, 240)), "No")
    assert outcome(sketch, 0) == ([], ["unreachable"])  # `Display 2` is left with no way in


def test_a_line_from_the_slanting_side_of_a_diamond_may_go_straight_down():
    upper, lower = (Shape("", Outline.DIAMOND, (), 0, y, 100, 100) for y in (0, 200))
    points, _ = route(End(upper, (75, 75)), [], End(lower, (75, 225)), "orthogonalEdgeStyle", False)
    assert {x for x, _ in points} == {75}


def test_a_step_that_a_loop_comes_back_to_may_hide_the_arrow_through_it():
    sketch = Sketch()
    _, first = sketch.chain("Start", "n = 0")
    diamond = sketch.shape("n < 2?", at=(0, 360))
    sketch.line(first, diamond)
    step = sketch.shape("n = n + 1")
    sketch.line(diamond, step, "Yes", via=[(-60, 390), (-60, 270)])
    shown, _ = sketch.chain(sketch.shape("Display n", at=(0, 480)), sketch.shape("End", at=(0, 600)))
    sketch.line(diamond, shown, "No")
    assert outcome(sketch) == (["2"], [])


def test_a_branch_that_was_drawn_again_to_a_step_on_its_way_goes_through_that():
    sketch, diamond, below, beside = decision()
    sketch.line(diamond, below, "Yes")
    sketch.line(diamond, beside, "No", via=[(-240, 270), (-240, 600), (450, 600), (450, 270)])
    sketch.line(diamond, sketch.shape("Display 3", at=(-180, 240)))
    assert outcome(sketch, 0) == (["3", "2"], [])


def test_the_label_of_a_spare_arrow_back_is_its_branchs():
    sketch, diamond, below, beside = decision()
    sketch.line(diamond, beside, "No")
    sketch.line(diamond, below)
    sketch.line(below, diamond, "Yes")
    assert outcome(sketch, 5) == (["1"], ["no-arrowhead"])


def test_a_branch_may_set_out_from_its_label():
    sketch, diamond, below, beside = decision()
    sketch.line(diamond, below, "Yes")
    sketch.line(sketch.shape("No", TEXT, (125, 260), (80, 20)), beside)
    assert outcome(sketch, 0) == (["2"], [])


def test_game_over_is_an_end_unless_the_flow_goes_on():
    sketch = Sketch()
    sketch.chain(sketch.shape("Start"), sketch.shape("Game over", "rounded=1"), "Display 1", "GAME OVER")
    assert [own.role.name for own in drawn(sketch).drawing.charts[0].symbols] == ["START", "STEP", "STEP", "END"]
    assert faults(drawn(sketch)) == ["wrong-shape"]


def test_a_no_that_two_diamonds_want_goes_to_the_nearer_arrow():
    sketch, diamond, below, beside = decision()
    sketch.line(diamond, below)
    sketch.line(diamond, beside)
    other = sketch.shape("n > 9?", at=(130, 100))
    sketch.line(other, sketch.shape("Stop", at=(400, 100)), via=[(190, 215), (460, 215)])
    sketch.line(other, sketch.shape("Stop", at=(130, -60)))
    for words, at in (("Yes", (-30, 330)), ("No", (165, 240)), ("Yes", (180, 75))):
        sketch.shape(words, TEXT, at, WORD)
    assert "the No arrow from `n > 0?` to `Display 2`" in map(str, drawn(sketch).drawing.charts[0].arrows)


def test_boxes_whose_arrows_go_round_are_a_flowchart():
    sketch = Sketch()
    first, second, _ = sketch.chain("Check the name", "Check the address", "Send the form")
    sketch.line(second, first, via=[(-60, 150), (-60, 30)])
    assert "fork-without-decision" in faults(drawn(sketch))


def test_a_fork_at_the_first_symbol_is_reported_as_well_as_the_missing_start():
    sketch = Sketch()
    first, *_, end = sketch.chain("n = 1", "Display 1", "End")
    sketch.chain(first, sketch.shape("Display 2", at=(240, 120)), end)
    assert faults(drawn(sketch)) == ["no-start", "fork-without-decision"]


def test_a_loop_of_three_loose_lines_back_to_one_symbol_is_an_arrow():
    sketch = Sketch()
    sketch.chain("Start", "n = 1", "End")
    sketch.line((120, 135), (180, 135), style=HEADLESS)
    sketch.line((180, 135), (180, 165), style=HEADLESS)
    sketch.line((180, 165), (120, 165))
    assert faults(drawn(sketch)) == ["fork-without-decision"]


def test_two_separate_arrows_to_one_symbol_are_a_fork_that_can_be_run():
    sketch = Sketch()
    sketch.chain("Start", "Display 1", "End")
    sketch.line((120, 150), (120, 270), via=[(200, 150), (200, 270)])
    assert outcome(sketch) == (["1"], ["fork-without-decision"])


def test_a_parallelogram_beside_a_diamond_that_lacks_a_branch_is_a_symbol():
    sketch, diamond, below, beside = decision()
    sketch.line(diamond, below, "Yes")
    sketch.shape("total", SLANTED, (-160, 240))
    assert "no path from the start reaches `total`" in [own.message for own in drawn(sketch).drawn.faults]


@pytest.mark.parametrize(("size", "found"), [((50, 30), []), ((120, 60), ["unlabelled-branch"])])
def test_small_boxes_on_all_the_ways_out_of_a_diamond_are_their_labels(size, found):
    sketch = Sketch()
    _, diamond = sketch.chain("Start", "known?")
    end = sketch.shape("End", at=(0, 600))
    for x, tag in ((-200, "found"), (200, "not found")):
        sketch.chain(diamond, sketch.shape(tag, BOX, (x, 240), size), sketch.shape("Display 1", at=(x, 400)), end)
    assert faults(drawn(sketch)) == found


def test_an_arrow_that_stops_at_a_caption_leads_to_the_symbol_behind_it():
    sketch = Sketch()
    _, shown = sketch.chain("Start", "Display 1")
    sketch.line(shown, (60, 240))
    sketch.shape("all is shown", TEXT, (20, 285), (80, 30))
    sketch.shape("End", at=(0, 320))
    assert outcome(sketch) == (["1"], [])


def test_a_line_with_two_heads_that_is_fed_between_them_forks():
    sketch = Sketch()
    start, end = sketch.shape("Start"), sketch.shape("End", at=(0, 360))
    left, right = (sketch.chain(sketch.shape("Display 1", at=(x, 120)), end)[0] for x in (-200, 200))
    sketch.line(left, right, style="startArrow=classic")
    sketch.line(start, (60, 150))
    assert faults(drawn(sketch)) == ["fork-without-decision"]


def test_a_question_that_is_stored_in_a_parallelogram_is_input():
    sketch = Sketch()
    sketch.chain("Start", sketch.shape('n = "How many?"', SLANTED), "Display n + 1", sketch.shape("FINALIZAR", OVAL))
    shown, found = outcome(sketch, 4)
    assert (shown[-1], found) == ("5", [])


def test_an_arrow_that_lies_wholly_inside_a_symbol_is_no_loop():
    sketch = Sketch()
    sketch.chain("Start", "Display 1")
    sketch.line((30, 130), (90, 170), via=[(100, 130)])
    assert [own.message for own in drawn(sketch).drawn.faults] == ["there is no End after `Display 1`"]


def test_arrows_may_land_on_a_bar_that_another_crosses():
    sketch = Sketch()
    *_, diamond = sketch.chain("Start", "Input n", sketch.shape("n", DIAMOND))
    for case, x in enumerate((-400, -200, 0, 200), 1):
        shown = sketch.shape(f"Display {case}", at=(x, 400))
        sketch.line(diamond, shown, str(case))
        sketch.line(shown, (x + 60, 560) if x else sketch.shape("End", at=(0, 660)), style=HEADLESS * (case == 1))
    sketch.line((-340, 560), (260, 562), style=HEADLESS)
    assert [outcome(sketch, n) for n in (1, 2, 3, 4)] == [([own], []) for own in "1234"]


def test_arrows_that_meet_just_above_a_symbol_do_not_follow_a_stray_one_back():
    sketch = Sketch()
    *_, diamond = sketch.chain("Start", "Input n", "n > 0?")
    sketch.line(diamond, step := sketch.shape("n = 9", at=(240, 240)), "Yes")
    shown, _ = sketch.chain(sketch.shape("Display n", at=(0, 420)), sketch.shape("End", at=(0, 540)))
    sketch.line(diamond, (60, 410), "No")
    sketch.line(step, (60, 410), via=[(300, 410)])
    sketch.line(shown, diamond)
    assert [outcome(sketch, n) for n in (5, 0)] == [(["9"], ["no-arrowhead"]), (["0"], ["no-arrowhead"])]


def test_an_arrow_from_a_functions_frame_to_its_call_is_no_flow():
    sketch = Sketch()
    _, call, _ = sketch.chain(sketch.shape("Start"), sketch.shape("greet()", "shape=process"), "End")
    frame = sketch.shape("", BOX, (300, -40), (400, 400))
    sketch.chain(*(sketch.shape(own, at=(440, 120 * row)) for row, own in enumerate(("Start", "Display 1", "End"))))
    sketch.line(frame, call)
    assert [own.faults for own in drawn(sketch).drawing.programs] == [[], []]


def test_the_answer_that_a_diamond_lacks_may_stand_beside_the_diamond():
    sketch, diamond, below, beside = decision()
    sketch.line(diamond, below, "No")
    sketch.line(diamond, beside, via=[(150, 270), (150, 150), (300, 150)])
    sketch.shape("Yes", TEXT, (-10, 335), WORD)
    assert (answers(sketch), faults(drawn(sketch))) == (["2", "1"], [])
