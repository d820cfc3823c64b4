"""The resolver, the effect analysis and the flow walker, each alone."""

import pytest

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import Place
from flowdeck.languages.pseudocode.reader import examine, read_as_written
from flowdeck.semantics.effects import EffectAnalysis
from flowdeck.semantics.flow import FlowWalker
from flowdeck.semantics.resolver import Resolver, Storage


def resolved(text):
    return Resolver(read_as_written(text, "p.pseudo"))


def test_a_name_is_a_local_then_a_field_then_a_global_then_a_class():
    resolver = resolved(
        "Declare Integer a, b, c\nClass Pet\nPublic Real a, b\nPublic Module feed(String a)\nEnd Module\nEnd Class"
    )
    scope = resolver.by_name["Pet.feed"]
    assert [scope.storage(name) for name in ("a", "b", "c", "Pet")] == [
        Storage.LOCAL,
        Storage.FIELD,
        Storage.GLOBAL,
        Storage.CLASS,
    ]
    assert [scope.variable_type(name).name for name in "abc"] == ["String", "Real", "Integer"]
    assert [scope.symbol(name) == resolver.top.symbol(name) for name in "abc"] == [False, False, True]
    assert not scope.is_declared("d")


@pytest.mark.parametrize("order", [1, -1])
def test_a_store_comes_back_through_every_ref_and_no_other_parameter(order):
    modules = [
        "Module inner(Integer Ref x, Integer y)\nSet x = 1\nSet y = 1\nEnd Module",
        "Module middle(Integer Ref x, Integer Ref y)\nCall inner(x, y)\nEnd Module",
        "Module outer(Integer Ref x, Integer Ref y)\nCall middle(y, x)\nEnd Module",
    ]
    resolver = resolved("\n".join(["Declare Integer a, b\nCall outer(a, b)", *modules[::order]]))
    effects = EffectAnalysis(resolver).of(resolver.top, resolver.top.body[1:])
    assert [symbol.name for symbol in effects.stored] == ["b"]


@pytest.mark.parametrize(
    ("around", "is_read"),
    [
        ("{}\nDisplay i", True),
        ("{}\nSet i = 0\nDisplay i", False),
        ("While a\nDisplay i\n{}\nEnd While", True),
        ("While a\nSet i = 0\nDisplay i\n{}\nEnd While", False),
        ("Try\n{}\nSet i = 1 DIV a\nCatch\nDisplay i\nEnd Try", True),
        ("Try\n{}\nFinally\nSet i = 0\nEnd Try\nDisplay i", False),
        ("While True\nTry\nExit While\nFinally\n{}\nEnd Try\nEnd While\nDisplay i", True),
    ],
)
def test_whether_a_counter_is_read_after_its_loop(around, is_read):
    top = resolved(around.format("For i = 1 To 3\nDisplay i\nEnd For")).top
    [loop] = [node for node in top.statements if isinstance(node, t.For)]
    assert FlowWalker().follow(top.body).is_read_after(loop) == is_read


def test_each_statement_is_visited_once_however_loops_and_finally_nest():
    at, visits = Place("", 0), []

    class Counting(FlowWalker):
        def statement(self, node, state):
            visits.append(node)
            return super().statement(node, state)

    body = (t.Pass(at),)
    for _ in range(12):
        body = (t.While(at, t.Name("a"), (t.Try(at, (t.Jump(at, "Continue"),), (), (), body),)),)
    Counting().follow(body)
    assert len(visits) == 12 * 3 + 1


def test_a_method_that_could_take_an_array_either_way_is_refused():
    def method(how):
        return f"PUBLIC PROCEDURE Use({how} A : ARRAY[1:2] OF INTEGER)\nA[1] ← 9\nENDPROCEDURE\nENDCLASS\n"

    text = f"CLASS Base\n{method('BYVAL')}CLASS Child INHERITS Base\n{method('BYREF')}"
    text += "DECLARE B : Base\nDECLARE S : ARRAY[1:2] OF INTEGER\nB ← NEW Child()\nCALL B.Use(S)"
    [problem] = examine(text, "p.pseudo").problems
    assert (problem.place.line, "by reference to another `Use`" in problem.message) == (2, True)


def test_two_routines_of_one_name_do_not_keep_the_analysis_going():
    changing = "Module m(Integer Ref a)\nDeclare Integer b\nSet a = 1\nCall m(b)\nEnd Module\n"
    for text in (changing + changing.replace("Set a", "Set b"), changing.replace("Set a", "Set b") + changing):
        resolver = resolved(text)
        last = resolver.program.functions[-1]
        assert EffectAnalysis(resolver).stores_through(last, last.parameters[0]) == text.endswith(changing)
