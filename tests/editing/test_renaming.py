"""Renaming a variable. In each text, `@` marks the mentions that must change, and no others may."""

import re
from pathlib import Path
from random import Random

import pytest
from support.gestures import Drawing, Refused
from support.typed import cases, typed

from flowdeck.runner.console import Inputs
from flowdeck.runner.runs import of_runnable

SCOPES = """Declare Integer {g}n = 1  // n
Call show({g}n)
Call bump()
Display "n", {g}n
Module show(Integer {p}n)
    Display {p}n
End Module
Module bump()
    Set {g}n = {g}n + 1
End Module
Module other()
    Declare Integer {l}n
    If True Then
        Input {l}n
    End If
End Module
"""
FIELDS = """Class Dog
    Private String {f}name
    Public Module Dog(String {p}name)
        Set this.{f}name = {p}name
    End Module
    Public Module speak()
        Display {f}name
    End Module
End Class
Declare String {g}name = "Rex"
Declare Dog pet = New Dog({g}name)
Call pet.speak()
"""


def marking(text, letter):
    return re.sub(r"\{(\w)\}", lambda found: "@" * (found[1] == letter), text)


RENAMINGS = {
    "a global": (marking(SCOPES, "g"), "Set n = n + 1", "n"),
    "a parameter": (marking(SCOPES, "p"), "Module show", "n"),
    "a local": (marking(SCOPES, "l"), "Input n", "n"),
    "a field, after a dot": (marking(FIELDS, "f"), "Set this.name", ".name"),
    "a field, in a method": (marking(FIELDS, "f"), "Display name", "name"),
    "a parameter named like a field": (marking(FIELDS, "p"), "Set this.name", "name"),
    "a global named like a field": (marking(FIELDS, "g"), "Declare String name", "name"),
    "undeclared, in two functions": (
        "print f() + g()\ndef f():\n  @t = 1\n  return @t\ndef g():\n  t = 2\n  return t\n",
        "t = 1",
        "t",
    ),
    "capitals that don't count": (
        "DECLARE @Row : INTEGER\nFOR @ROW ← 1 TO 3\n  OUTPUT @row\nNEXT @Row\n",
        "OUT",
        "row",
    ),
    "capitals that do": ("Declare Integer @a = 1\nDeclare Integer A = 2\nDisplay @a, A\n", "Display", "a"),
    "the name of a counter that reading adds": ("@count ← 1\nREPEAT @count TIMES\n{\n  DISPLAY(1)\n}\n", "←", "count"),
    "the name of a function": ("Input @length\nDisplay length(@length)\n", "Input", "length"),
    "the name of a keyword": ("Input @output\nOutput @output\n@output = 1\n", "Input", "output"),
    "the name of its class": ("Record Pet\nEnd Record\nDeclare Pet @pet\nPrint 1\n", "Declare", "pet"),
    "a word in English": ("Input @mark\nThen mark the test\nIf @mark > 1 Then Print @mark\n", "Input", "mark"),
    "no word in English": ("Input @topMark\nThen tell them the @topMark\n", "Input", "topMark"),
    "a Select's subject": ("Input @n\nSelect @n\n  Case 1:\n    Display 1\nEnd Select\n", "n == 1", "n"),
    "a line that goes on": ("Input @a\nDisplay @a,  // first\n    @a\n", "Input", "a"),
}


@pytest.mark.parametrize("title", RENAMINGS)
def test_a_variable_is_renamed_where_it_is_meant_and_nowhere_else(title):
    marked, symbol, variable = RENAMINGS[title]
    renamed = Drawing(marked.replace("@", "")).make("rename", symbol_with(marked, symbol), variable=variable, name="z")
    assert renamed.text == re.sub(r"@\w+", "z", marked)


def symbol_with(marked, words):
    return next(own for own in Drawing(marked.replace("@", "")).handles if own["is"] != "gap" and words in own["words"])


@pytest.mark.parametrize(
    ("text", "name", "reason"),
    [
        ("Input a\nInput b\n", "B", "`b` is already"),
        ("Input a\nModule f()\nEnd Module\n", "f", "`f` is already"),
        ("Input a\nModule f(b)\n  Display a\nEnd Module\n", "b", "`b` is already"),
        ("Input a\nDisplay b\n", "b", "changing something else"),
        ("Input a\nModule f()\n  Set b = b + 1\nEnd Module\n", "b", "changing something else"),
        ("Module f(a)\n  Input a\nEnd Module\nCall f(a: 1)\n", "b", "changing something else"),
        ("Input a\n", "While", "meaning of its own"),
        ("Input a\n", "first card", "`firstCard`"),
    ],
)
def test_a_name_that_would_clash_is_refused(text, name, reason):
    with pytest.raises(Refused, match=reason):
        Drawing(text).make("rename", "Input a", name=name)


def test_a_name_that_only_another_function_has_is_free():
    text = "Module f(a)\n  Input a\nEnd Module\nModule g(b)\nEnd Module\n"
    assert Drawing(text).make("rename", "Input a", name="b").text == re.sub(r"\ba\b", "b", text)


def test_a_sample_prints_the_same_after_a_renaming(tmp_path):
    chance = Random(1)
    samples = [case for case in cases(Path(__file__).parents[1] / "pseudocode/classroom.txt").values() if case[2]]
    renamings = 0
    for text, entries, printed in chance.sample(samples, 12):
        chart = Drawing(text)
        if symbols := [own for own in chart.handles if "renaming" in own]:
            renamed = chart.make("rename", chance.choice(symbols), name="zebra").text
            assert "zebra" in renamed
            assert (
                of_runnable(typed(tmp_path, renamed).runnable("pseudocode"), Inputs(tuple(entries))).output.split()
                == printed
            )
            renamings += 1
    assert renamings > 6
