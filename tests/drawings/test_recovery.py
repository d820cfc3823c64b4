"""What a drawing is taken to show, and its faults."""

import pytest
from support.sketches import BOX, DIAMOND, OVAL, SLANTED, TEXT, Sketch, decision, drawn, faults, printed

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.checking.standards import standards_of


@pytest.mark.parametrize(
    ("question", "yes", "no"),
    [("Is n > 0?", "True", "False"), ("if (n > 0) then", "Y", "N"), ("n > = 1", "Sí", "No"), ("while n>0:", "T", "F")],
)
def test_wordings_of_a_decision(question, yes, no):
    sketch, diamond, below, beside = decision(question)
    sketch.line(diamond, below, yes)
    sketch.line(diamond, beside, no)
    assert [printed(drawn(sketch), n) for n in (5, 0)] == [["1"], ["2"]]


def test_floating_labels_are_matched_together():
    """Yes is nearer to the level line than No is, but No is near no other."""
    sketch, diamond, below, beside = decision()
    sketch.line(diamond, below)
    sketch.line(diamond, beside)
    sketch.shape("Yes", TEXT, (105, 285), (30, 20))
    sketch.shape("No", TEXT, (190, 215), (30, 20))
    assert (printed(drawn(sketch), 5), faults(drawn(sketch))) == (["1"], [])


def test_a_box_that_says_yes_is_a_label_only_straight_after_a_diamond():
    sketch, diamond, below, beside = decision()
    sketch.chain(diamond, sketch.shape("Yes", BOX, (45, 320), (30, 20)), below)
    sketch.line(diamond, beside, "No")
    assert printed(drawn(sketch), 5) == ["1"]
    sketch = Sketch()
    sketch.chain("Start", "n", "End")
    assert "\nn\n" in drawn(sketch).extract.text


def test_one_label_implies_the_other_but_is_a_fault():
    sketch, diamond, below, beside = decision()
    sketch.line(diamond, below)
    sketch.line(diamond, beside, "No")
    assert (printed(drawn(sketch), 5), faults(drawn(sketch))) == (["1"], ["unlabelled-branch"])


def test_an_arrow_that_could_join_two_symbols_is_not_guessed():
    sketch = Sketch()
    start, end = sketch.shape("Start"), sketch.shape("End", at=(0, 240))
    for x in (-80, 80):
        sketch.chain(sketch.shape(f"Display {x}", f"{SLANTED};size=0", (x, 120)), end)
    sketch.line(start, (60, 130))
    assert faults(drawn(sketch)) == ["ambiguous-arrow"]
    with pytest.raises(FlowdeckError, match="could go to `Display -80` or `Display 80`"):
        drawn(sketch).as_charts()


@pytest.mark.parametrize(
    ("tip", "found"), [((60, 100), []), ((60, 70), []), ((200, 70), ["loose-arrow", "unreachable"])]
)
def test_a_loose_end_reaches_only_so_far(tip, found):
    sketch = Sketch()
    sketch.line(sketch.shape("Start", size=(120, 30)), tip)
    sketch.chain("Display 1", "End")
    assert faults(drawn(sketch)) == found


@pytest.mark.parametrize(
    ("steps", "found"),
    [
        (["Input n", "Display n", "End"], ["no-start"]),
        (["Start", "Input n", "Display n"], ["no-end"]),
        ([("Alku", "rounded=1"), "Display 1", ("Loppu", "rounded=1")], []),
        (["Start", ("merge", DIAMOND), ("End If", BOX), "End"], []),
        (["Start", ";"], ["no-end"]),
        (["Start", "", "End"], ["empty-symbol"]),
        (["Start", ("Sum = a + b", DIAMOND), "End"], ["wrong-shape"]),
        (["Start", ("n = n + 1", SLANTED), "End"], ["wrong-shape"]),
        ([("START", BOX), "Display 1", "End"], ["wrong-shape"]),
        (["Start", ("n = input()", SLANTED), ("Work out the sum", SLANTED), "End"], []),
    ],
)
def test_faults_of_a_straight_chart(steps, found):
    sketch = Sketch()
    sketch.chain(*(sketch.shape(*step) if isinstance(step, tuple) else sketch.shape(step) for step in steps))
    assert faults(drawn(sketch)) == found


def test_forks_strays_and_crossings():
    sketch, diamond, below, beside = decision()
    sketch.line(diamond, below, "Yes", style="")
    sketch.line(diamond, beside, "No")
    stray = sketch.shape("n = 0", at=(-200, 300))
    sketch.line(stray, beside, style="", via=[(300, 330)])
    sketch.line(below, beside)
    assert sorted(faults(drawn(sketch))) == ["crossing-lines", "fork-without-decision", "unreachable"]


def test_a_shape_that_looks_like_an_arrow_is_one():
    sketch = Sketch()
    sketch.shape("Start")
    sketch.shape("", "shape=singleArrow;direction=south", (45, 65), (30, 50))
    sketch.chain("Display 1", "End")
    assert (printed(drawn(sketch)), faults(drawn(sketch))) == (["1"], [])


def test_a_symbol_that_was_dropped_on_an_arrow_is_a_step():
    sketch = Sketch()
    start, _, end = sketch.shape("Start"), sketch.shape("Display 1"), sketch.shape("End")
    sketch.line(start, end)
    assert (printed(drawn(sketch)), faults(drawn(sketch))) == (["1"], [])


def test_words_in_the_last_symbol_are_not_lost():
    sketch = Sketch()
    sketch.chain("Start", sketch.shape("Thanks for playing", OVAL, (0, 200)))
    assert "Thanks for playing" in drawn(sketch).extract.text


def test_lines_with_no_heads_take_their_direction_from_the_ends():
    sketch = Sketch()
    shapes = [sketch.shape(words) for words in ("Start", "Display 1", "Display 2", "End")]
    for upper, lower in zip(shapes, shapes[1:], strict=False):
        sketch.line(lower, upper, style="endArrow=none")
    assert (printed(drawn(sketch)), faults(drawn(sketch))) == (["1", "2"], ["no-arrowhead"] * 3)


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("a = 1\nb = a\n+ 1\nDisplay\nb", ["2"]),
        ('Display "a"\nDisplay "b"', ["a", "b"]),
        ("a = 1; b = 2; Display a + b", ["3"]),
        ('Display "a;\nb"', ["a;", "b"]),
        ('Prompt "n?" and read n\nDisplay n * 2', ["n?", "14"]),
        ('Input "n?", n\nDisplay n // 2', ["n?", "3"]),
        ("Prompt for n\nDisplay n", ["7"]),
    ],
)
def test_a_line_break_may_wrap_a_statement_or_part_two(words, expected):
    sketch = Sketch()
    sketch.chain("BEGIN", words, "STOP")
    assert printed(drawn(sketch), 7) == printed(drawn(sketch), 7, form="pseudocode") == expected


def test_connectors_lead_across_pages_and_a_templates_pages_are_left_out():
    first, second, key = Sketch(), Sketch("More"), Sketch("Symbols")
    first.chain("Start", "Display 1", first.shape("A", OVAL, (45, 300), (30, 30)))
    second.chain(second.shape("A", OVAL, (45, -60), (30, 30)), "Display 2", "End")
    key.chain("Start", "Process", "End")
    first.shape("", BOX, (-50, -50), (400, 500))  # a frame
    first.shape("My first chart", BOX, (200, 0))
    assert (printed(drawn(first, second, key)), faults(drawn(first, second, key))) == (["1", "2"], [])


def test_pages_may_be_parts_or_functions_which_have_their_own_variables():
    one, two, fact = Sketch("Part 2"), Sketch("Part 3"), Sketch("fact")
    one.chain("Start", "Display 1", "End")
    two.chain("Start", "n = 4", "Display fact(n)", "End")
    *_, test = fact.chain(fact.shape("fact(k)", OVAL), "n = k", "k < 2?")
    fact.line(test, fact.shape("Return 1"), "Yes")
    fact.line(test, fact.chain("rest = fact(k - 1)", "Return n * rest")[0], "No")
    with pytest.raises(FlowdeckError, match=r"holds 2 programs: 2 \(Part 2\), 3 \(Part 3\)"):
        drawn(one, two, fact).as_charts()
    assert "fact" not in drawn(one, two, fact, part="2").extract.text
    for form in ("flowchart", "pseudocode"):
        assert printed(drawn(one, two, fact, part="3"), form=form) == ["24"]


def test_words_stay_text_in_the_picture():
    sketch = Sketch("<b>")
    sketch.chain("Start", sketch.shape('Display "</svg><script>"', BOX, (0, 300), (400, 60)), "End")
    picture = drawn(sketch).drawn.pictures[0].svg()
    assert "&lt;script&gt;" in picture and "<script" not in picture


LIMIT, BENT = "shape=loopLimit", "shape=mxgraph.arrows2.bendArrow;dy=10;arrowHead=40"


def test_loop_limits_are_paired_from_the_inside_out():
    sketch = Sketch()
    steps = [("Start",), ("i = 1 to 2", LIMIT), ("n = i",), ("while n > 0", LIMIT), ("Display n",), ("n = n - 1",)]
    sketch.chain(*(sketch.shape(*own) for own in [*steps, ("", LIMIT), ("Next i", LIMIT), ("Display 0",), ("End",)]))
    assert faults(drawn(sketch)) == []
    assert [printed(drawn(sketch), form=form) for form in ("flowchart", "pseudocode")] == [["1", "2", "1", "0"]] * 2


def test_a_loop_limit_that_could_mean_while_or_until_is_unclear_and_no_fault():
    sketch = Sketch()
    sketch.chain(*(sketch.shape(*own) for own in [("Start",), ("n = 0", LIMIT), ("Display n",), ("", LIMIT), ("End",)]))
    report = standards_of(drawn(sketch)).as_data()
    assert (report["passed"], report["faults"], len(report["unclear"])) == (False, [], 1)
    with pytest.raises(FlowdeckError, match="loop limit `n = 0`"):
        printed(drawn(sketch))


@pytest.mark.parametrize(
    ("style", "found"), [(f"{BENT};flipV=1", set()), ("shape=mxgraph.arrows.u_turn_arrow", {"unclear"})]
)
def test_a_bent_block_arrow_is_followed_or_unclear(style, found):
    sketch = Sketch()
    sketch.chain("Start", "Display 1")
    sketch.shape("", style, (50, 185), (145, 105))
    sketch.chain(sketch.shape("Display 2", at=(200, 240)), sketch.shape("End", at=(200, 360)))
    assert set(faults(drawn(sketch))) == found
    assert found or printed(drawn(sketch)) == ["1", "2"]


@pytest.mark.parametrize(("style", "size"), [(BOX, (120, 60)), (BOX, (70, 30)), (TEXT, (70, 30))])
def test_a_leftover_under_a_symbol_is_left_out(style, size):
    sketch = Sketch()
    start = sketch.shape("Start")
    sketch.shape("Display 9", style, (0, 120), size)
    sketch.chain(start, "n = 1", "Display n", "End")
    assert (printed(drawn(sketch)), faults(drawn(sketch))) == (["1"], [])


def test_a_step_that_the_flow_goes_through_counts_even_when_hidden():
    sketch = Sketch()
    sketch.chain(
        "Start", "n = 1", sketch.shape("n = n + 1", at=(0, 240), size=(60, 20)), "n = n * 5", "Display n", "End"
    )
    assert printed(drawn(sketch)) == ["10"]


def test_arrows_to_a_database_are_no_fork_and_a_bubble_on_the_path_is_a_step():
    sketch = Sketch()
    _, step = sketch.chain("Start", "n = 1")
    _, shown, _ = sketch.chain(step, sketch.shape("Display n", "shape=callout"), "End")
    sketch.chain(step, sketch.shape("Sales", "shape=cylinder3", (200, 120)), shown)
    assert (printed(drawn(sketch)), faults(drawn(sketch))) == (["1"], [])


def test_an_arrow_that_overshoots_a_step_ends_at_it():
    sketch = Sketch()
    _, first = sketch.chain("Start", "n = 1")
    sketch.chain("n = n + 1", "Display n", "End")
    sketch.line(first, (60, 330))
    assert (printed(drawn(sketch)), faults(drawn(sketch))) == (["2"], [])


def test_a_glued_arrow_that_passes_over_a_step_skips_it():
    sketch = Sketch()
    _, first = sketch.chain("Start", "n = 1")
    sketch.line(first, sketch.chain("n = n + 1", "Display n", "End")[1])
    assert (printed(drawn(sketch)), faults(drawn(sketch))) == (["1"], ["unreachable"])


def test_loose_parts_on_a_page_that_is_named_for_its_routine_are_no_second_chart():
    sketch = Sketch("main")
    for part in (("Start", "Display 1", "End"), ("n = 2", "Stop"), ("n = 3", "n = 4", "n = 5", "Stop")):
        sketch.chain(*part)
    assert faults(drawn(sketch)) == ["unreachable"] * 2


def test_a_heading_with_a_pointer_begins_a_function():
    main, routine = Sketch(), Sketch("sort")
    main.chain("Start", "sort(2, items)", "End")
    routine.chain(routine.shape("sort(int size, int *items)", OVAL), "Display size", "End")
    assert list(drawn(main, routine).drawn.charts) == ["main", "sort"]


def test_an_unjoined_box_in_a_gap_is_no_note():
    sketch = Sketch()
    sketch.chain("Start", "n = 1")
    sketch.shape("Count the cards")
    sketch.chain("Display n", "End")
    assert any("`Count the cards`" in own.message for own in drawn(sketch).drawn.faults)


def test_t_beside_y_is_no_and_an_arrow_under_a_labelled_one_is_that_one():
    sketch, diamond, below, beside = decision()
    for target, label in ((below, ""), (below, "Y"), (beside, "T")):
        sketch.line(diamond, target, label)
    assert (printed(drawn(sketch), 0), faults(drawn(sketch))) == (["2"], [])


def test_a_list_named_output_is_no_output():
    sketch = Sketch()
    sketch.chain("Start", "output[i] == the letter", "End")
    assert faults(drawn(sketch)) == []
