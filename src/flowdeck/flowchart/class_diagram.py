"""The UML class diagram, which Graphviz lays out."""

import math
import textwrap
from enum import StrEnum
from itertools import pairwise, permutations
from typing import NamedTuple

import graphviz

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.classes import Classes
from flowdeck.algorithm.types import Type
from flowdeck.algorithm.walk import called_names, variables_of
from flowdeck.flowchart import dot
from flowdeck.flowchart.chart import FILLS, FONT, FONT_SIZE, SymbolKind
from flowdeck.flowchart.labels import label_width
from flowdeck.languages.pseudocode.wording import type_name

VISIBILITY = {"Private": "-", "Protected": "#"}
ROW_LENGTH = 3  # classes
MEMBER_WIDTH = 27  # characters
CELL_PADDING = 3


class RelationVerb(StrEnum):
    EXTENDS = "extends"
    HOLDS = "holds"
    MAKES = "makes"


class Relation(NamedTuple):
    owner: str
    verb: RelationVerb
    other: str
    is_to_many: bool = False


def source(program: t.Program) -> str:
    """As .dot text."""
    relations = _relations(program)
    rows = _rows(relations)
    graph = graphviz.Digraph("classes", graph_attr={"pad": "0.06", "nodesep": "0.4", "ranksep": "0.3"})
    graph.node_attr.update(fontname=FONT, fontsize=str(FONT_SIZE), shape="plain")
    graph.edge_attr.update(fontname=FONT, fontsize=str(FONT_SIZE))
    for owner in program.classes:
        graph.node(owner.name, f"<{_table(owner)}>")
        for relation in relations[owner.name]:
            is_level = any(relation.owner in row and relation.other in row for row in rows)
            graph.edge(relation.owner, relation.other, constraint="false" if is_level else None, **_looks(relation))
    for row in rows:
        with graph.subgraph(graph_attr={"rank": "same"}, edge_attr={"style": "invis"}) as level:
            level.edges(pairwise(row))
    return str(graph.source)


def in_words(program: t.Program) -> list[str]:
    return [f"{own.owner} {own.verb} {own.other}." for relations in _relations(program).values() for own in relations]


def _table(owner: t.Class) -> str:
    fields = []
    for line in owner.fields:
        sign = VISIBILITY.get(line.keyword, "+")
        fields += [f"{sign}{variable.name}: {type_name(variable.type)}" for variable in line.variables]
    field_lines, method_lines = _wrapped(fields), _wrapped([_signature(method) for method in owner.methods])
    # Some builds of Graphviz can't be given our font, and would measure the text too narrow.
    width = math.ceil(label_width((owner.name, *field_lines, *method_lines))) + 2 * CELL_PADDING
    title = f'<tr><td width="{width}" bgcolor="{FILLS[SymbolKind.IO]}">{dot.in_html(owner.name)}</td></tr>'
    looks = f'border="0" cellborder="1" cellspacing="0" cellpadding="{CELL_PADDING}" bgcolor="white"'
    return f"<table {looks}>{title}{_compartment(field_lines)}{_compartment(method_lines)}</table>"


def _signature(method: t.Routine) -> str:
    parameters = ", ".join(parameter.name for parameter in method.parameters)
    result = f": {type_name(method.result)}" if method.result else ""
    return f"{VISIBILITY.get(method.access, '+')}{method.name}({parameters}){result}"


def _wrapped(members: list[str]) -> list[str]:
    wrapper = textwrap.TextWrapper(MEMBER_WIDTH, subsequent_indent="  ", break_long_words=False)
    return [line for member in members for line in wrapper.wrap(member)]


def _compartment(lines: list[str]) -> str:
    text = "".join(f'{dot.in_html(line)}<br align="left"/>' for line in lines)
    return f'<tr><td align="left">{text}</td></tr>'


def _looks(relation: Relation) -> dict[str, str]:
    match relation.verb:
        case RelationVerb.EXTENDS:
            return {"arrowhead": "empty", "arrowsize": "1.3"}
        case RelationVerb.HOLDS:
            count = {"headlabel": "*" if relation.is_to_many else "1", "labeldistance": "1.5", "labelangle": "40"}
            return {"dir": "both", "arrowtail": "odiamond", "arrowhead": "vee", "arrowsize": "0.8"} | count
        case RelationVerb.MAKES:
            return {"style": "dashed", "arrowhead": "vee", "arrowsize": "0.8"}


def _relations(program: t.Program) -> dict[str, list[Relation]]:
    classes = Classes(program)
    return {owner.name: _relations_of(owner, classes) for owner in program.classes}


def _relations_of(owner: t.Class, classes: Classes) -> list[Relation]:
    """To each class that this one extends, holds, or only makes. What an ancestor holds isn't drawn again."""
    others = set(classes.by_name)
    for ancestor in classes.lineage(owner.name)[1:]:
        others -= _held_types(ancestor).keys()
    held = _held_types(owner)
    relations = []
    if owner.parent in classes.by_name:
        relations.append(Relation(owner.name, RelationVerb.EXTENDS, owner.parent))
    for name in sorted(others & held.keys()):
        relations.append(Relation(owner.name, RelationVerb.HOLDS, name, is_to_many=held[name]))
    for name in called_names(owner):
        if name in others and name not in held and name != owner.name:
            relations.append(Relation(owner.name, RelationVerb.MAKES, name))
    return relations


def _held_types(owner: t.Class) -> dict[str, bool]:
    """The name of each type in the class's fields, and whether any field holds many of it."""
    held: dict[str, bool] = {}

    def note(kind: Type, is_many: bool) -> None:
        for part in kind.parts:
            note(part, True)
        if not kind.parts:
            held[kind.name] = is_many or held.get(kind.name, False)

    for variable in variables_of(owner.fields):
        note(variable.type, False)
    return held


def _rows(relations: dict[str, list[Relation]]) -> list[list[str]]:
    """Three classes to a row, those that use others first, if Graphviz alone would go taller than a page."""
    lines = [relation for own in relations.values() for relation in own if relation.other != relation.owner]
    depths = dict.fromkeys(relations, 0)
    for _ in relations:  # a chain has no more links than there are classes, but may be a circle
        for line in lines:
            depths[line.other] = max(depths[line.other], depths[line.owner] + 1)
    if max(depths.values()) <= 3:
        return []
    names = sorted(depths, key=lambda name: depths[name])
    rows: list[list[str]] = []
    for start in range(0, len(names), ROW_LENGTH):
        orders = [list(order) for order in permutations(names[start : start + ROW_LENGTH])]
        rows.append(min(orders, key=lambda row: _stretch(row, rows, lines)))
    return rows


def _stretch(row: list[str], rows_above: list[list[str]], lines: list[Relation]) -> int:
    """How far sideways the lines so far would run. Within a row, a long line would pass behind a class."""
    columns = {name: column for placed in (*rows_above, row) for column, name in enumerate(placed)}
    total = 0
    for line in lines:
        if line.owner in columns and line.other in columns:
            weight = 10 if line.owner in row and line.other in row else 1
            total += weight * abs(columns[line.owner] - columns[line.other])
    return total
