"""What a symbol is for, where its words, its shape and its arrows disagree."""

import pytest
from support.sketches import BOX, DIAMOND, HEXAGON, OVAL, SLANTED, TEXT, Sketch, decision, drawn, faults, printed

from flowdeck.drawings.chart import Role
from flowdeck.languages.finding.contents import NoProgram

ROUNDED, HEADLESS, WORD = "rounded=1", "endArrow=none", (30, 20)


def roles(sketch):
    return {own.shape.words: own.role for chart in drawn(sketch).drawing.charts for own in chart.symbols}


def branching(question, *labels):
    sketch, diamond, *targets = decision(question)
    for target, label in zip(targets, labels, strict=True):
        sketch.line(diamond, target, label)
    return sketch


@pytest.mark.parametrize("question", ["Done?", "Start?", "Exit"])
def test_a_diamond_may_ask_whether_to_start_or_end(question):
    assert faults(drawn(branching(question, "Yes", ""))) == ["unlabelled-branch"]


@pytest.mark.parametrize(("words", "role"), [("n / 2", Role.STEP), ("[i]n <= 3", Role.DECISION)])
def test_a_box_with_two_arrows_out_decides_only_if_it_compares(words, role):
    sketch = Sketch()
    _, box, _ = sketch.chain("Start", words, "End")
    sketch.line(box, sketch.shape("Stop", at=(240, 120)))
    assert roles(sketch)[words] is role


def test_a_misspelt_start_in_a_diamond_is_a_start():
    sketch = Sketch()
    sketch.chain(sketch.shape("strat", DIAMOND), "Display 1", "End")
    assert (printed(drawn(sketch)), faults(drawn(sketch))) == (["1"], ["wrong-shape"])


@pytest.mark.parametrize(
    ("first", "last"), [("Start", "You fell. Game over."), ("Start", "Retourne n"), ("Fonction lire un mot", "Fin")]
)
def test_words_may_say_which_rounded_boxes_are_ends(first, last):
    sketch = Sketch()
    sketch.chain(*(sketch.shape(own, ROUNDED) for own in (first, "Walk on", last)))
    assert faults(drawn(sketch)) == []


@pytest.mark.parametrize("name", ["bucle", "Iteration Start"])
def test_a_circle_may_name_where_a_loop_begins(name):
    sketch = Sketch()
    _, circle, _, diamond = sketch.chain(
        sketch.shape("Start"), sketch.shape(name, OVAL, size=(120, 90)), "Input n", "n > 0?"
    )
    sketch.line(diamond, circle, "Yes", via=[(200, 390), (200, 165)])
    sketch.line(diamond, sketch.shape("End"), "No")
    assert faults(drawn(sketch)) == []
    assert name in drawn(sketch).drawn.text


def test_a_hexagon_whose_loop_arrow_is_turned_round_lacks_a_branch():
    sketch = Sketch()
    _, head, _ = sketch.chain(sketch.shape("Start"), sketch.shape("n, 1, step -1", HEXAGON), "End")
    sketch.line(sketch.shape("f = f * n", at=(240, 120)), head)
    assert faults(drawn(sketch)) == ["missing-branch", "unreachable"]


@pytest.mark.parametrize(("words", "style", "size"), [("n", TEXT, WORD), ("Input n", BOX, (60, 20))])
def test_words_that_are_laid_on_an_empty_symbol_are_its_own(words, style, size):
    sketch = Sketch()
    sketch.chain(sketch.shape("Start"), sketch.shape("", SLANTED), "Display n * 2", "End")
    sketch.shape(words, f"{style};align=center;verticalAlign=middle", (60 - size[0] / 2, 140), size)
    assert (printed(drawn(sketch), 4), faults(drawn(sketch))) == (["8"], [])


def test_a_first_box_is_no_remark_though_its_line_has_no_head():
    sketch = Sketch()
    first, (step, diamond) = sketch.shape("n = 0"), sketch.chain("n = n + 1", "n < 3?")
    sketch.line(first, step, style=HEADLESS)
    sketch.line(diamond, step, "Yes", via=[(200, 270), (200, 150)])
    sketch.line(diamond, sketch.chain("Display n", "End")[0], "No")
    assert printed(drawn(sketch)) == ["3"]


@pytest.mark.parametrize(("question", "is_a_remark"), [("n > 0?", True), ("colour", False)])
def test_a_remark_may_be_tied_to_a_test_that_has_both_branches(question, is_a_remark):
    sketch, diamond, below, beside = decision(question)
    sketch.line(diamond, below, "Yes")
    sketch.line(diamond, beside, "No")
    sketch.line(diamond, sketch.shape("the loop's test", ROUNDED, (-240, 240)), style=HEADLESS)
    assert ("the loop's test" not in roles(sketch)) == is_a_remark


def test_a_chain_of_steps_beside_a_chart_is_another():
    sketch = Sketch()
    sketch.chain("Start", "Display 1", "End")
    sketch.chain(*(sketch.shape(f"Stir pot {row}", at=(600, 120 * row)) for row in range(4)))
    assert drawn(sketch).drawing.parts == [1, 2]


def test_boxes_with_no_arrows_are_no_chain():
    sketch = Sketch()
    for value in range(5):
        sketch.shape(f"a = {value}")
    with pytest.raises(NoProgram):
        roles(sketch)


def test_boxes_that_ask_for_y_or_n_are_a_flowchart():
    sketch = Sketch()
    box, _ = sketch.chain("Go on Y/N", "Camp")
    sketch.line(box, sketch.shape("Swim", at=(240, 0)))
    assert set(roles(sketch)) == {"Go on Y/N", "Camp", "Swim"}


@pytest.mark.parametrize("labels", [("+", "-"), ("1", "0")])
def test_signs_and_digits_answer_a_test(labels):
    target = drawn(branching("n > 0?", *labels))
    assert [printed(target, n) for n in (5, 0)] == [["1"], ["2"]]


def test_digits_are_cases_of_a_value():
    assert drawn(branching("n", "1", "0")).drawn.text.count("If n == 1 Then") == 1


def test_small_steps_are_no_tags_where_the_arrows_have_labels():
    sketch = Sketch()
    _, diamond = sketch.chain("Start", "Size?")
    end = sketch.shape("End", at=(0, 360))
    for label, step, x in (("S", "Bill + 15", -160), ("L", "Bill + 25", 220)):
        sketch.chain(diamond, sketch.shape(step, at=(x, 125), size=(50, 50)), end)
        sketch.shape(label, TEXT, (x / 2 + 30, 125), WORD)
    assert {"Bill + 15", "Bill + 25"} <= set(roles(sketch))


def test_a_yes_on_one_arrow_is_not_given_to_the_other():
    sketch = branching("n > 0?", "", "")
    sketch.shape("Yes", TEXT, (138, 252), WORD)
    sketch.shape("No", TEXT, (200, 320), WORD)
    assert printed(drawn(sketch), 5) == ["2"]


def test_a_long_arrow_gives_up_the_no_that_it_only_passes():
    sketch = Sketch()
    _, upper = sketch.chain("Start", "1 > 2?")
    lower, end = sketch.shape("2 > 3?"), sketch.shape("End", at=(0, 345))
    sketch.line(upper, lower, "Yes")
    sketch.line(lower, sketch.shape("Stop", at=(-240, 240)), "Yes")
    sketch.line(lower, end)
    sketch.line(upper, sketch.shape("Exit", OVAL, (-340, 290)), via=[(300, 150), (300, 320)])
    sketch.shape("No", TEXT, (100, 313), WORD)
    sketch.shape("No", TEXT, (280, 345), WORD)
    assert "unlabelled-branch" not in faults(drawn(sketch))


def test_a_lone_no_counts_beside_other_labels():
    sketch = Sketch()
    _, box, _ = sketch.chain("Start", "Look at the cards", "End")
    sketch.line(box, sketch.shape("Stop", at=(340, 120)))
    sketch.shape("No", TEXT, (70, 200), WORD)
    sketch.shape("Blackjack", TEXT, (200, 125), (60, 20))
    assert faults(drawn(sketch)) == ["wrong-shape"]
