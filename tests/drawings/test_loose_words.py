"""Words that are no pseudocode run if they have one sensible reading, and stop a run if they have two."""

import pytest
from support.sketches import SLANTED, Sketch, drawn

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.drawings.borrowed_code import as_pseudocode
from flowdeck.runner.console import Inputs
from flowdeck.runner.runs import of_runnable


def run_of(steps, form="flowchart"):
    """A bar parts the symbols, and a slash in front makes a parallelogram. The entries are 6 and 4."""
    sketch = Sketch()
    shapes = [
        sketch.shape(own.lstrip("/"), SLANTED if own[0] == "/" else None) for own in f"Start|{steps}|End".split("|")
    ]
    sketch.chain(*shapes)
    return of_runnable(drawn(sketch).runnable(form), Inputs(("6", "4")))


@pytest.mark.parametrize(
    ("steps", "output"),
    [
        ('int a, b|/scanf("%d %d", &a, &b);|/printf("%d%%\\t%.2f\\n", max(a, b), b)', "6%\t4.00\n"),
        ('/printf("n: ")\nscanf("%d", &n)|/printf("%d", n + 1); printf("!")', "n: 7!"),
        ('/cin >> a >> b|/cout << "a<<b" << a - b << endl', "a<<b2\n"),
        ('/Console.Write("a")|/System.out.println(1 + 2)', "a3\n"),
        ('/scanf("%f %f", &a, &b)|/printf("%.1f", a / b)', "1.5"),
        ('/cin >> a >> b|/cout << 1.0 * a / b << "/" << a DIV b', "1.5/1"),
        ("Input a, b|Display a / b", "1.5\n"),
        ("a, b, total|/a, b|total = a x b|/total, a", "24 6\n"),
        ("/first\nsecond|Display first - second", "2\n"),
        ("n = 1|n++|/n|Display n * 2", "2\n4\n"),
        ("Enter a number: n|Print out n", "6\n"),
        ('/"Age?", age|Display age + 1', "Age?\n7\n"),
        ('/Leer x|/Imprimir "x: ", x', "x: 6\n"),
        ("Input n|RESULT = n + 1|Display result|return 0", "7\n"),
        ("total = 1|Total = total + 1|Display total", "2\n"),
        ("n = 1|N = 2|Display n - N", "-1\n"),
        ("Max = max(1, 2)|Display max", "2\n"),
    ],
)
def test_one_sensible_reading_is_run(steps, output):
    for form in ("flowchart", "pseudocode"):
        run = run_of(steps, form)
        assert (str(run.error or ""), run.output) == ("", output)


@pytest.mark.parametrize(
    ("steps", "stops_at"),
    [
        ("n = 0|/n|Display n * 2", "n"),
        ("/n|n = 1|Display n", "n"),
        ("/Winner", "Winner"),
        ("/marks|Display marks[0]", "marks"),
        ("Read player choice|Display player, choice", "Read player choice"),
        ("Enter two numbers|Display numbers", "Enter two numbers"),
        ("Enter a number|Display a, number", "Enter a number"),
        ("/Imprimir Aprobado", "Imprimir Aprobado"),
        ("Declare Integer a|A = 1|Display a + A", "a"),
    ],
)
def test_two_readings_are_not_guessed_at(steps, stops_at):
    run = run_of(steps)
    assert f"`{stops_at}" in str(run.error)
    assert not run.output


@pytest.mark.parametrize(
    "code", ['scanf("%d,%d", &a, &b)', 'printf("%5d", 1)', 'printf("%d %d", 1)', 'cout << "\\a"', "cout << (a > 1)"]
)
def test_c_that_has_no_exact_form_is_left_as_it_is(code):
    assert as_pseudocode(code) == code


@pytest.mark.parametrize("steps", ['/scanf("%d %d", &a, &b)|c = a / b|/printf("%d", c)', "/cin >> a|/cout << a / 4"])
def test_a_division_that_c_would_cut_short_is_not_run(steps):
    with pytest.raises(FlowdeckError, match="may drop it"):
        run_of(steps)


def test_a_module_that_is_not_drawn_may_give_a_name_its_value():
    sketch = Sketch()
    sketch.chain("Start", "findMean()", sketch.shape("mean", SLANTED, (0, 500)), "Display mean * 2", "End")
    assert "Input or output step: mean" in drawn(sketch).drawn.text


@pytest.mark.parametrize("form", ["flowchart", "pseudocode"])
def test_a_remainder_has_the_sign_that_c_gives_it(form):
    steps = '/cin >> a >> b|a = -a|c = 2 * a % 5|a %= b|/printf("%d %d %d", a, c, -7 % b)'
    assert run_of(steps, form).output == "-2 -2 -3"
    assert run_of("Input a, b|Display -a % b", form).output == "2\n"
    with pytest.raises(FlowdeckError, match="`%` of a negative number"):
        run_of("/cin >> a|print(a, -a % 4)", form)
