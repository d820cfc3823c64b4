"""Loops that a hexagon or a pair of loop limits heads."""

import pytest
from support.sketches import HEXAGON, OVAL, Sketch, drawn, faults, printed

LIMIT = "shape=loopLimit"


def hexagon_loop(heading, *body, way_out="foot"):
    sketch = Sketch()
    *_, first = sketch.chain("Start", "i = 0")
    head = sketch.shape(heading, HEXAGON)
    *_, foot = sketch.chain(first, head, "Display i", *body)
    sketch.line(foot, head, via=[(-60, 120 * sketch.rows - 90), (-60, 270)])
    if way_out:
        sketch.line(foot if way_out == "foot" else head, sketch.shape("End", at=(300, 120 * sketch.rows)))
    return drawn(sketch)


@pytest.mark.parametrize("way_out", ["foot", "head"])
@pytest.mark.parametrize(
    ("heading", "body", "shown"),
    [
        ("i=1, i<4-1", (), "12"),
        ("i=1, i<=3", ("i = i + 2",), "13"),
        ("i=1, i<4", ("Add 2 to i",), "13"),
        ("i=1, i<=2", ("Set n = i", "Add i to n", 'Set text = "i = "'), "12"),
        ("i = 1 to max(1, 2)", (), "12"),
        ("i=1, i < 5, 2", (), "13"),
        ("i = 1, 4 - 1, 2", (), "13"),
        ("для i от 1 до 4 - 1", (), "123"),
        ("i від 3 до 1 крок -1", (), "321"),
        ("пока i < 2", ("i++",), "01"),
        ("i < 2", ("i++",), "01"),
        ("until i > 1", ("i++",), "01"),
    ],
)
def test_a_hexagon_repeats_its_body(heading, body, shown, way_out):
    target = hexagon_loop(heading, *body, way_out=way_out)
    assert (faults(target), printed(target)) == ([], list(shown))


@pytest.mark.parametrize(
    ("heading", "loops"),
    [
        ("for (int i = 0; i < array 1.length; i++)", True),
        ("cada elemento de la lista", True),
        ("Initialize the counters", False),
        ("pi = 3.14, r", False),
        ("a = 0; b = 0; c = 0;", False),
    ],
)
def test_a_hexagon_with_no_way_out_lacks_a_branch_unless_it_only_prepares(heading, loops):
    assert faults(hexagon_loop(heading, way_out=None)) == ["no-end"] + ["missing-branch"] * loops


def test_a_do_loop_whose_true_arrow_is_backwards_forks_at_its_circle():
    sketch = Sketch()
    circle = sketch.shape("", OVAL, (50, 220), (20, 20))
    sketch.chain("Start", "n = 0", circle)
    test = sketch.shape("n < 3", HEXAGON, (0, 480))
    sketch.chain(circle, sketch.shape("n = n + 1", at=(200, 300)), test)
    sketch.line(circle, test, "true")
    sketch.line(test, sketch.shape("End", at=(0, 600)), "false")
    assert [own.message for own in drawn(sketch).drawn.faults] == [
        "the arrow from `n = 0` forks 2 ways, and no decision says which to take",
        "`n < 3` has no arrow for Yes",
    ]


def between_limits(upper, lower):
    sketch = Sketch()
    steps = [("Start",), ("i = 1",), (upper, LIMIT), ("Display i",), ("i++",), (lower, LIMIT), ("End",)]
    sketch.chain(*(sketch.shape(*own) for own in steps))
    return drawn(sketch)


@pytest.mark.parametrize(
    ("upper", "lower"), [("пока i < 3", "Конец цикла"), ("Цикл А\nпоки i < 3", "Цикл А"), ("Until i = 3", "")]
)
def test_loop_limits_say_while_or_until(upper, lower):
    assert printed(between_limits(upper, lower)) == ["1", "2"]


def test_loop_limits_that_go_through_every_element_are_not_unclear():
    assert faults(between_limits("Цикл А\nПеребор всех элементов", "Цикл А")) == []
