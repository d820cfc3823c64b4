import pickle

import pytest

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import Place
from flowdeck.algorithm.node import children, replace
from flowdeck.algorithm.walk import map_blocks

AT, ONE, TWO = Place("", 1), t.Literal(1), t.Literal(2)


def test_a_class_has_its_parents_fields_and_defaults_whichever_is_made_first():
    class Parent(t.Node):
        name: str
        size: int = 1

    class Child(Parent):
        depth: int = 2

    assert vars(Parent("a")) == {"name": "a", "size": 1}
    assert vars(Child("b", depth=3)) == {"name": "b", "size": 1, "depth": 3}
    for wrong in (Child, lambda: Parent("a", 1, 2), lambda: replace(Parent("a"), depth=3)):
        with pytest.raises(TypeError):
            wrong()


def test_a_changed_copy_forgets_the_children_of_the_original():
    total = t.Binary("+", ONE, ONE)
    assert children(total) == [ONE, ONE]
    assert children(pickle.loads(pickle.dumps(replace(total, right=TWO)))) == [ONE, TWO]


def test_a_statement_is_made_anew_only_if_one_of_its_blocks_changes():
    loop = t.While(AT, ONE, (t.Pass(AT), t.Jump(AT, "Exit")))
    assert map_blocks(loop, lambda block: (*block,)) is loop
    assert map_blocks(loop, lambda block: block[:1]).body == (t.Pass(AT),)
    assert map_blocks(loop, lambda block: block[::-1]).body == (t.Jump(AT, "Exit"), t.Pass(AT))
