"""Sees that the chart which is redrawn from a drawing's pseudocode keeps its author's words, shapes and paths."""

import re
from collections.abc import Iterator

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.algorithm.operations import BY_LOWER_CASE
from flowdeck.algorithm.walk import variables_of
from flowdeck.drawings import words
from flowdeck.drawings.chart import Role, Symbol
from flowdeck.drawings.logic import Node, NodeKind
from flowdeck.drawings.pseudocode import LEAD_INS, Row, Writer
from flowdeck.drawings.structuring import Block
from flowdeck.flowchart import phrases
from flowdeck.flowchart.chart import SymbolKind
from flowdeck.flowchart.charts import Charts, Spot
from flowdeck.flowchart.flow import is_input_or_output
from flowdeck.languages.pseudocode import reader
from flowdeck.languages.pseudocode.lines import uses_files

MOST_WRITINGS = 5
KINDS = {NodeKind.TEST: SymbolKind.DECISION, NodeKind.END: SymbolKind.TERMINAL}


def give_lead_ins(nodes: list[Node], routines: set[str]) -> None:
    """To the steps that only their shape shows to be input or output, and that could not be run as they stand."""
    arrays = set(re.findall(r"(\w+)\[\w", " ".join(own.words for own in nodes)))
    has_files = uses_files(own.words for own in nodes)
    for node in nodes:
        lead_in = LEAD_INS.get(node.symbol.shape.outline)
        if not lead_in or node.kind is not NodeKind.STEP or node.is_ours or _reads_or_shows(node, has_files):
            continue
        match words.meaning_of(node.words) if words.is_code(node.words) else ():
            case [t.Perform(call=t.Call(name))]:
                is_english = name not in routines and name.lower() not in BY_LOWER_CASE
            case [t.Declare(), *_] as steps:  # `array` may be a variable, and not the type of the name under it
                first, *_ = node.words.split()
                is_english = first in arrays and all(own.name in node.symbol.shape.lines for own in variables_of(steps))
            case steps:
                is_english = not steps
        node.lead_in = lead_in * is_english


def _reads_or_shows(node: Node, has_files: bool) -> bool:
    texts = (node.words, words.as_a_step(node.words))
    return bool(node.lead_in) or all(any(map(is_input_or_output, words.meaning_of(own, has_files))) for own in texts)


def reshaped(nodes: list[Node]) -> list[Symbol]:
    """Those that are drawn as input or output, but whose words are code that is neither."""
    slanted = [own for own in nodes if own.symbol.shape.outline in LEAD_INS and own.symbol.role is Role.STEP]
    has_files = uses_files(own.words for own in nodes)
    kept = {own.symbol for own in slanted if _reads_or_shows(own, has_files)}
    return list(dict.fromkeys(own.symbol for own in slanted if own.symbol not in kept))


def written(
    declarations: list[str], routines: list[tuple[Node, Block, list[Block]]], nodes: list[Node]
) -> tuple[Writer, list[Node]]:
    """Prose is quoted if it would be read as a comment, a title or a block. Also gives what is still misread."""
    quoted: set[Node] = set()
    for _ in range(MOST_WRITINGS):
        writer = Writer(declarations, quoted)
        for routine in routines:
            writer.add(*routine)
        misread = [] if all(map(_is_code, nodes)) else _misread(writer.rows)
        if not (bare := set(misread) - quoted):
            break
        quoted = quoted | ({own for own in bare if not _is_code(own)} or bare)  # prose may spoil the code beside it
    return writer, misread


def _is_code(node: Node) -> bool:
    if node.kind is NodeKind.TEST:
        return bool(words.test_of(node.words))
    return node.kind is not NodeKind.STEP or (words.is_code(node.words) and not node.lead_in)


def _misread(rows: list[Row]) -> list[Node]:
    """The steps and tests that the pseudocode reader takes for more, less or other than one symbol with their words."""
    spots: dict[int, list[Spot]] = {}
    try:
        charts = Charts(reader.examine("".join(f"{row.text}\n" for row in rows), "").listing._replace(marks={}))
    except FlowdeckError:  # at a limit, which charting it will report
        return []
    for name in charts.names:
        for spot in charts.spots(name)[1:]:
            spots.setdefault(spot.line, []).append(spot)
    return [row.node for line, row in enumerate(rows, 1) if row.node and row.words and not _shows(spots.get(line), row)]


def _shows(spots: list[Spot] | None, row: Row) -> bool:
    assert row.node
    if any(isinstance(own, t.Declare) for own in words.meaning_of(row.words)):
        return True  # several share a rectangle, and one of a parameter has none
    if not spots or spots[1:]:
        return not spots and _letters(row.words) == "true"  # an endless loop has no diamond
    spot, node, wanted = spots[0], row.node, _letters(row.words)
    if kind := KINDS.get(node.kind) or (node.lead_in and SymbolKind.IO):
        is_shaped = spot.kind == kind
    else:
        is_shaped = spot.kind not in KINDS.values()
    if short := phrases.SHORTENED.read(spot.words):
        return is_shaped and wanted.startswith(_letters(short["start"])) and wanted.endswith(_letters(short["end"]))
    return is_shaped and _letters(spot.words) == wanted


def _letters(text: str) -> str:
    return re.sub(r"\W", "", text.casefold())


def with_remarks(charts: Charts, writer: Writer) -> Charts:
    """Each goes in its symbol as a note, since a chart shows no comments."""
    noted = {spot: writer.remarks[node] for spot, node in _nodes_of(charts, writer.rows) if node in writer.remarks}
    texts = {spot: "; ".join(own).translate(str.maketrans("[]", "()")) for spot, own in noted.items()}
    return charts.relabelled({own: phrases.MARKED_WITH_NOTE.write(text=own.words, why=texts[own]) for own in texts})


def _nodes_of(charts: Charts, rows: list[Row]) -> Iterator[tuple[Spot, Node | None]]:
    """A Start has the line of its first step, and so is found by its own row."""
    start = next((row.node for row in rows if row.text == phrases.START.write()), None)
    for name in charts.names:
        first, *others = charts.spots(name)
        yield first, rows[first.line - 1].node if name in charts.routines else start
        yield from ((own, rows[own.line - 1].node) for own in others if own.line)
