"""Two pictures of a whole program: which function calls which, and its classes."""

import textwrap
from itertools import permutations
from typing import NamedTuple

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.classes import Classes
from flowdeck.algorithm.types import Type
from flowdeck.algorithm.walk import called_names, entry_routine
from flowdeck.flowchart import dot, render
from flowdeck.flowchart.chart import CELL
from flowdeck.flowchart.labels import cells
from flowdeck.pseudocode import wording

ROW, BOX_HEIGHT, GUTTER = 22, 17, 12
VISIBILITY = {"Private": "-", "Protected": "#"}


class _Box(NamedTuple):
    label: str
    depth: int
    row: int
    parent: int


def hierarchy(program: t.Program) -> str:
    """A tree from left to right. What a function calls is shown once; after that, its name ends with …"""
    functions = {function.name: function for function in program.functions}
    calls = {name: [c for c in called_names(*function.body) if c in functions] for name, function in functions.items()}
    main = entry_routine(program)
    root = "main" if main and not program.is_script else "program"
    calls.setdefault(root, [name for name in called_names(*program.top) if name in functions] + ["main"] * bool(main))
    # Each function is opened where it is nearest the root, which keeps the picture narrow.
    opened_under, queue = {root: ""}, [root]
    for caller in queue:
        queue += [
            name for name in calls[caller] if opened_under.setdefault(name, caller) == caller and name not in queue
        ]
    boxes: list[_Box] = []

    def add(name: str, caller: str, depth: int, row: int, parent: int) -> int:
        is_opened = opened_under[name] == caller
        boxes.append(_Box(name if is_opened or not calls[name] else f"{name} …", depth, row, parent))
        own, next_row = len(boxes) - 1, row
        for callee in calls[name] if is_opened else ():
            next_row = add(callee, name, depth + 1, next_row, own)
        return max(next_row, row + 1)

    add(root, "", 0, 0, -1)
    depths = range(max(box.depth for box in boxes) + 1)
    widths = [round(max(cells(box.label) for box in boxes if box.depth == depth) * CELL + 6) for depth in depths]
    lefts = [sum(widths[:depth]) + GUTTER * depth for depth in depths]
    lines = dot.opening("hierarchy")
    for count, (label, depth, row, parent) in enumerate(boxes):
        size = f"width={widths[depth] / 72:.4f} height={BOX_HEIGHT / 72:.4f}"
        middle = dot.position((lefts[depth] + widths[depth] / 2, row * ROW))
        lines.append(f'    box{count} [label={dot.quoted(label)} shape=box {size} pos="{middle}"]')
        if parent >= 0:
            x, top, y = lefts[depth] - GUTTER / 2, boxes[parent].row * ROW, row * ROW
            path = dot.spline([(x - GUTTER / 2, top), (x, top), (x, y), (lefts[depth], y)])
            lines.append(f'    box{parent} -> box{count} [dir=none pos="{path}"]')
    return "\n".join([*lines, "}\n"])


def _held(kind: Type, many: bool = False) -> list[tuple[str, bool]]:
    return [found for part in kind.parts for found in _held(part, True)] if kind.parts else [(kind.name, many)]


def _compartment(members: list[str]) -> str:
    rows = [
        row for member in members for row in textwrap.wrap(member, 27, subsequent_indent="  ", break_long_words=False)
    ]
    text = "".join(f'{dot.in_html(row)}<br align="left"/>' for row in rows)
    return f'<tr><td align="left">{text}</td></tr>'


def _signature(method: t.Routine) -> str:
    result = f": {wording.type_name(method.result)}" if method.result else ""
    return f"{VISIBILITY.get(method.access, '+')}{method.name}({', '.join(p.name for p in method.parameters)}){result}"


def _holdings(owner: t.Class) -> dict[str, bool]:
    return dict(sorted(found for line in owner.fields for variable in line.variables for found in _held(variable.type)))


def _relations(owner: t.Class, classes: Classes) -> dict[tuple[str, str], str]:
    """How to draw the line to each class that this one extends, holds, or only makes."""
    inherited = {name for ancestor in classes.lineage(owner.name)[1:] for name in _holdings(ancestor)}
    names, held = set(classes.by_name) - inherited, _holdings(owner)
    relations = {(owner.parent, "extends"): "arrowhead=empty arrowsize=1.3"} if owner.parent in classes.by_name else {}
    for name in sorted(held.keys() & names):
        count = f'headlabel="{"*" if held[name] else "1"}" labeldistance=1.5 labelangle=40'
        relations[name, "holds"] = f"dir=both arrowtail=odiamond arrowhead=vee arrowsize=0.8 {count}"
    for name in called_names(owner):
        if name in names and name not in held and name != owner.name:
            relations[name, "makes"] = "style=dashed arrowhead=vee arrowsize=0.8"
    return relations


def _rows(lines_from: dict[str, list[str]]) -> list[list[str]]:
    """Three classes to a row, the ones that use others first. Left alone, Graphviz goes taller than a page."""
    depths = dict.fromkeys(lines_from, 0)
    for _ in depths:
        for name, others in lines_from.items():
            depths |= {other: max(depths[other], depths[name] + 1) for other in others if other != name}
    order = sorted(depths, key=depths.__getitem__)
    rows: list[list[str]] = []

    def stretch(row: tuple[str, ...]) -> int:
        column = {name: count for placed in (*rows, row) for count, name in enumerate(placed)}
        pairs = [(name, other) for name in column for other in lines_from[name] if other in column]
        return sum(abs(column[a] - column[b]) * (10 if a in row and b in row else 1) for a, b in pairs)

    for start in range(0, len(order) if max(depths.values()) > 3 else 0, 3):
        rows.append(list(min(permutations(order[start : start + 3]), key=stretch)))
    return rows


def class_diagram(program: t.Program) -> str:
    """UML, for Graphviz's own layout."""
    relations = {owner.name: _relations(owner, Classes(program)) for owner in program.classes}
    levels = _rows({name: [other for other, _ in found] for name, found in relations.items()})
    font = f'fontname="{dot.FONT}" fontsize=10'
    lines = [
        "digraph classes {",
        "    pad=0.06 nodesep=0.4 ranksep=0.3",
        f"    node [{font} shape=plain] edge [{font}]",
    ]
    for owner in program.classes:
        fields = [(line.keyword, variable) for line in owner.fields for variable in line.variables]
        members = [f"{VISIBILITY.get(access, '+')}{v.name}: {wording.type_name(v.type)}" for access, v in fields]
        rows = f'<tr><td bgcolor="#e4eefa">{owner.name}</td></tr>'
        rows += _compartment(members) + _compartment([_signature(method) for method in owner.methods])
        table = f'<table border="0" cellborder="1" cellspacing="0" cellpadding="3" bgcolor="white">{rows}</table>'
        lines.append(f'    "{owner.name}" [label=<{table}>]')
        for (name, _), looks in relations[owner.name].items():
            is_level = any(owner.name in level and name in level for level in levels)
            lines.append(f'    "{owner.name}" -> "{name}" [{looks}{" constraint=false" * is_level}]')
    for level in levels:
        lines.append(f"    {{rank=same edge [style=invis] {' -> '.join(map(dot.quoted, level))}}}")
    return "\n".join([*lines, "}\n"])


SOURCES = {"hierarchy": hierarchy, "classes": class_diagram}


def picture(program: t.Program, which: str) -> render.Picture:
    if which == "classes":
        return render.draw("Class diagram", class_diagram(program), "dot")
    return render.draw("Hierarchy chart", hierarchy(program))


def relations_in_words(program: t.Program) -> list[str]:
    relations = ((owner.name, _relations(owner, Classes(program))) for owner in program.classes)
    return [f"{name} {verb} {other}." for name, found in relations for other, verb in found]
