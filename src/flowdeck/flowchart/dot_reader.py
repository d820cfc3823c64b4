"""Reads from a .dot file what someone looking at the picture would see: shapes, labels and arrows."""

import html
import re
from contextlib import suppress
from typing import Any, NamedTuple

import pygraphviz

from flowdeck.algorithm.errors import FlowdeckError, Place
from flowdeck.flowchart.graphviz_messages import caught_messages

KINDS = {"diamond": "decision", "point": "junction", "circle": "connector", "invhouse": "offpage"}
KINDS |= {"parallelogram": "io", "plaintext": "note", "ellipse": "terminal", "oval": "terminal", "": "terminal"}
KINDS |= dict.fromkeys(("box", "rect", "rectangle"), "step")


class Exit(NamedTuple):
    target: str
    label: str
    dashed: bool


class Seen(NamedTuple):
    name: str
    kind: str
    lines: list[str]
    line: int  # the number beside it, or 0
    exits: list[Exit]
    at: Place


def read(text: str, file: str) -> dict[str, Seen]:
    graph = _parse(text, file)
    places: dict[str, int] = {}
    for number, line in enumerate(text.split("\n"), 1):
        if defined := re.match(r'\s*"?(\w+)"?\s*\[', line):
            places.setdefault(defined[1], number)
    symbols = {}
    for node in graph.nodes():
        name, at = str(node), Place(file, places.get(str(node), 1))
        label = _attribute(node, "label")
        kind = _kind(node, label, at)
        number_text = _attribute(node, "xlabel")
        lines = _lines(name if label == "\\N" else label, is_html=kind == "call")
        symbols[name] = Seen(name, kind, lines, int(number_text) if number_text.isdecimal() else 0, [], at)
    for edge in graph.edges():
        style, direction = _attribute(edge, "style"), _attribute(edge, "dir")
        source, target = map(str, edge[::-1] if direction == "back" else edge)
        if direction in ("none", "both") or not graph.is_directed():
            raise FlowdeckError("a line from this symbol does not show its direction", symbols[source].at)
        if "invis" not in style:
            label = " ".join(_lines(_attribute(edge, "label"), is_html=False))
            symbols[source].exits.append(Exit(target, label, "dashed" in style))
    return symbols


def _parse(text: str, file: str) -> Any:
    with caught_messages() as messages, suppress(pygraphviz.DotError, ValueError):
        return pygraphviz.AGraph().from_string(text)
    line = re.search(r"line (\d+)", " ".join(messages))
    at = Place(file, min(int(line[1]), text.count("\n") + 1) if line else 1)
    raise FlowdeckError("this is not a chart that Graphviz can read", at, "Chart the program again.")


def _attribute(item: Any, name: str) -> str:
    return str(item.attr.get(name) or "")


def _kind(node: Any, label: str, at: Place) -> str:
    shape = _attribute(node, "shape")
    if shape == "polygon" and re.search("[1-9]", _attribute(node, "skew")):
        return "io"
    if shape == "plain" and label.count("<td") == 3:
        return "call"
    if shape not in KINDS:
        raise FlowdeckError(f"`{shape}` is not a flowchart symbol", at)
    return "terminal" if KINDS[shape] == "step" and "rounded" in _attribute(node, "style") else KINDS[shape]


def _lines(label: str, is_html: bool) -> list[str]:
    if is_html:
        label = re.sub(r"<[^>]*>", "", re.sub(r"<br\s*/>", r"\\n", label))
    label = re.sub(r"\\(.)", lambda escape: "\n" if escape[1] in "nlr" else escape[1], label)
    return re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), label).removesuffix("\n").split("\n")
