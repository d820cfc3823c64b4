"""Each stage of translation, alone."""

import ast

import pytest

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.walk import walk
from flowdeck.intake.texts import DISK
from flowdeck.languages.language import ReadOptions
from flowdeck.languages.pseudocode.wording import KEYWORDS
from flowdeck.languages.python.analysis.facts import BodyFacts, Facts, Guards
from flowdeck.languages.python.draft import Draft
from flowdeck.languages.python.names.scopes import Project
from flowdeck.languages.python.reader import drafted
from flowdeck.languages.python.tidying.counted_loops import count_loops
from flowdeck.languages.python.unbound import doubtful_reads


@pytest.fixture
def draft_of(tmp_path):
    """Gives the draft's top-level steps, and the facts as they look from there."""

    def make(source):
        (tmp_path / "p.py").write_text(source)
        draft = Draft()
        program = drafted(Project(tmp_path, [tmp_path / "p.py"], DISK, ReadOptions(), KEYWORDS), draft)
        return program.top[1:], BodyFacts(Facts(program, draft, Guards(program)), None)

    return make


@pytest.mark.parametrize(
    ("source", "doubtful"),
    [
        ("a = 1\nif a:\n    b = 2\nelse:\n    b = c = 3\nprint(a, b, c)", {"c"}),
        ("while True:\n    n = 1\n    break\nfor k in []:\n    pass\nprint(n, k)", {"k"}),
        ("def f():\n    return early, late\nearly = 1\nf()\nlate = 2", {"late"}),
        ("def f():\n    g()\nf()\ndef g():\n    pass\ng()", {"f"}),
    ],
)
def test_names_that_might_have_no_value(source, doubtful):
    assert {name.id for name in doubtful_reads(ast.parse(source))} == doubtful


def test_a_draft_keeps_pythons_order_with_temporaries_that_no_program_can_name(draft_of):
    steps, _ = draft_of("entry = len('a') + int(input())")
    assert [type(step) for step in steps] == [t.Set, t.Input, t.Set]
    temporaries = {node.name for node in walk(*steps) if isinstance(node, t.Temporary)}
    assert len(temporaries) == 2 and not any(name.isidentifier() for name in temporaries)


def test_values_follow_a_list_through_its_other_names_but_not_into_a_copy(draft_of):
    _, here = draft_of("a = [1]\nb = {'k': a}\nc = [2]\nd = c[:]\nb['k'].append(0.5)\nd.append('x')\nx, y = a[0], c[0]")
    assert (here.kinds(t.Name("x")), here.kinds(t.Name("y"))) == ({"Integer", "Real"}, {"Integer"})


def test_effects_count_the_routines_that_are_called(draft_of):
    steps, here = draft_of("def g():\n    global n\n    n = 1\ndef f():\n    g()\ndef h():\n    k = 1\nf()\nh()")
    assert ([own.name for own in here.effect(steps[0]).stored], here.effect(steps[1]).is_quiet) == (["n"], True)


@pytest.mark.parametrize(("step", "kinds"), [("print(i)", [t.For]), ("b.append(i)", [t.Set, t.For])])
def test_a_limit_is_kept_only_if_the_loop_could_change_it(step, kinds, draft_of):
    steps, here = draft_of(f"a = [1]\nb = a\nfor i in range(len(a)):\n    {step}")
    assert list(map(type, count_loops(steps, here)[2:])) == kinds
