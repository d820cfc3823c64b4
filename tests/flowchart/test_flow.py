"""The right symbols and arrows, for Python that is charted and never run."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import geometry

from flowdeck.flowchart import labels, render
from flowdeck.languages.pseudocode.wording import printable


def words(symbol):
    return " ".join(labels.unwrap(symbol.figure.lines))


def steps(chart):
    """Each (label, arrow's label, next label), looking through dots and connectors."""
    onward = {}
    for arrow in chart.arrows:
        onward.setdefault(arrow.source.figure.lines if arrow.source.figure.kind == "connector" else arrow.source, arrow)

    def past(symbol):
        while symbol.figure.kind in ("junction", "connector"):
            symbol = onward[symbol.figure.lines if symbol.figure.kind == "connector" else symbol].target
        return symbol

    visible = [arrow for arrow in chart.arrows if arrow.source.figure.kind not in ("junction", "connector")]
    return {(words(arrow.source), " ".join(arrow.label), words(past(arrow.target))) for arrow in visible}


def test_break_and_continue_need_no_connector_here(target):
    source = "for n in range(3):\n if n == 0: continue\n if n == 2: break\n print(n)\nprint('done')"
    chart = target(source).charts.chart("main")
    assert {("n == 0?", "Yes", "Set n = n + 1"), ("n == 2?", "Yes", 'Display "done"')} <= steps(chart)
    assert "connector" not in [symbol.figure.kind for symbol in chart.symbols]


def test_an_endless_loop_has_no_way_out(target):
    chart = target("while True:\n print(1)").charts.chart("main")
    assert steps(chart) == {("Start", "", "Display 1"), ("Display 1", "", "Display 1")}


def test_unreachable_code_is_drawn_apart(target):
    chart = target("import sys\nsys.exit()\nprint(1)").charts.chart("main")
    assert steps(chart) == {("Start", "", "Stop"), ("(never reached)", "", "Display 1"), ("Display 1", "", "End")}


def test_only_the_way_to_a_handler_is_dashed(target):
    chart = target("try:\n print(1)\nexcept OSError:\n print(2)").charts.chart("main")
    assert [(arrow.label, words(arrow.target)) for arrow in chart.arrows if arrow.dashed] == [
        (("OSError",), "Display 2")
    ]


def test_each_symbol_has_its_shape_and_its_line_of_pseudocode(target):
    program = target("def f(n):\n return n\nx = input()\ny = f(x)\nif y == x:\n x = 'a'")
    kinds = {"Input x": "io", "Set y = f(x)": "call", "y == x?": "decision", 'Set x = "a"': "step"}
    drawn = {words(symbol): symbol.figure for symbol in program.charts.chart("main").symbols}
    for label, kind in kinds.items():
        assert drawn[label].kind == kind
        assert label.rstrip("?") in program.listing.lines[drawn[label].line - 1]


EVERYTHING = """\
import asyncio, nowhere
from . import sibling
class Outer(Base, metaclass=Meta):
    mark(1)
    class Inner:
        @staticmethod
        def method(*args, **kwargs): mark(2)
async def fetch(url):
    async with mark(3) as a, mark(4):
        async for x in mark(5):
            if x: continue
            await mark(6)
        else: mark(7)
    def inner():
        nonlocal url
        yield from mark(8)
    try: mark(9)
    except* (A, B) as group: raise mark(10) from mark(11)
    finally: del url, mark(12).x
    match mark(13):
        case [a, *_] if mark(14): assert mark(15), mark(16)
        case {"k": v} | Point(x=v): x @= mark(17)
    while mark(18): ...
    else: return mark(19)
    mark(20)[mark(21):] = [y async for y in mark(22)]
def empty(): "Only a docstring."
"""


def test_no_statement_is_dropped(target):
    charts = target(EVERYTHING).charts
    text = " ".join(words(symbol) for name in charts.names for symbol in charts.chart(name).symbols)
    assert [number for number in range(1, 23) if f"mark({number})" not in text] == []
    assert [name for name in charts.names if geometry.faults(render.picture(charts.chart(name)).svg)] == []


def test_a_long_ladder_grows_down(target):
    def bounds(arms):
        source = "n = 1\nif n == 100: print(100)\n" + "".join(f"elif n == {k}: print({k})\n" for k in range(101, arms))
        return target(source).charts.chart("main").bounds

    short, long = bounds(103), bounds(400)
    assert long[2] - long[0] == short[2] - short[0]


def test_deep_nesting_still_fits_across_a_page(target):
    def nest(depth):
        inner = [f" {line}" for line in nest(depth - 1)] if depth else []
        return [f"if n > {depth}:", *inner, "else:", *inner] if depth else ["print('a fairly long message', n)"]

    picture = render.picture(target("\n".join(["n = 1", *nest(5)])).charts.chart("main"))
    assert (picture.width <= 645, geometry.faults(picture.svg)) == (True, [])


@pytest.mark.parametrize("text", [r"C:\new\N \G\l", "<b>&amp;</b> &#65; a|b", "{x}  [y]", "Größe 数量"])
@pytest.mark.parametrize("call", ["print", "shown"])
def test_text_is_drawn_as_typed(text, call, target):
    chart = target(f"def shown(text): pass\n{call}({text!r})").charts.chart("main")
    nodes, _ = geometry.parse(render.picture(chart).svg)
    assert any(f'"{text}"' in labels.unwrap([line for line, _ in node.texts])[0] for node in nodes.values())


@given(
    st.lists(st.sampled_from([" ", "  ", '"', "(", ", ", "Declare", "x" * 45, "word", "数量", "↩", " AND "])),
    st.integers(12, 34),
)
def test_wrapping_loses_nothing(pieces, width):
    text = f"Display {printable(''.join(pieces))}."
    assert labels.unwrap(labels.wrap(text, width)[0]) == [text]
