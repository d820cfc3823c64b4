"""Gives a drawing's graphs to the chart walker. The nodes of one symbol share its name, so that a run lights that."""

from collections.abc import Mapping

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import Excerpt, Place
from flowdeck.drawings import words
from flowdeck.drawings.logic import ERROR, Node, NodeKind
from flowdeck.flowchart import phrases
from flowdeck.flowchart.chart import SymbolKind
from flowdeck.flowchart.charts import DECLARATIONS_FILE
from flowdeck.flowchart.dot_reader import Exit, ReadSymbol
from flowdeck.flowchart.flow import is_input_or_output
from flowdeck.languages.pseudocode.lines import uses_files
from flowdeck.languages.pseudocode.listing import Listing
from flowdeck.runner.chart_walker import ChartProgram

KINDS = {
    NodeKind.START: SymbolKind.TERMINAL,
    NodeKind.END: SymbolKind.TERMINAL,
    NodeKind.TEST: SymbolKind.DECISION,
    NodeKind.PASSAGE: SymbolKind.JUNCTION,
}


def chart_program(
    graphs: Mapping[str, list[Node]], places: Mapping[Node, Place], declarations: list[str], listing: Listing
) -> ChartProgram:
    """`listing` is the drawing's pseudocode as it was read, which gives the notation and each routine's variables."""
    has_files = uses_files(line.strip() for line in listing.lines)
    charts = {}
    for name, nodes in graphs.items():
        keys = {node: f"n{number}" for number, node in enumerate(nodes)}
        symbols = {key: _symbol(node, keys, places[node], has_files) for node, key in keys.items()}
        charts[f"{name}.dot"] = symbols | _with_own_variables(symbols["n0"], listing.program)
    notation = [phrases.NOTATION.write(name=listing.notation)] * bool(listing.notation)
    return ChartProgram({DECLARATIONS_FILE: "\n".join([*notation, *declarations]), **charts})


def _symbol(node: Node, keys: Mapping[Node, str], at: Place, has_files: bool) -> ReadSymbol:
    """It has the shape that it should have had, since a wrong shape doesn't stop a run."""
    is_ours = any(phrase.read(node.words) for phrase in phrases.STEPS)
    said = node.lead_in * words.is_code(node.words) + node.words  # which only looks like code
    text = words.as_a_step(said) if node.kind is NodeKind.STEP and not is_ours else node.words
    meaning = () if node.kind in KINDS else words.meaning_of(text, has_files)
    kind = SymbolKind.IO if meaning and is_input_or_output(meaning[0]) else KINDS.get(node.kind, SymbolKind.STEP)
    exits = [
        Exit(keys[own], node.arrows[way].words if way == ERROR else way, way == ERROR)
        for way, own in node.exits.items()
    ]
    return ReadSymbol(node.symbol.name, kind, [text], at.line, exits, at._replace(excerpt=Excerpt(node.words)))


def _with_own_variables(start: ReadSymbol, program: t.Program) -> dict[str, ReadSymbol]:
    """The reader declares those that the main chart also sets, but that are the routine's own."""
    body = next((routine.body for routine in program.routines if routine.at.line == start.line), ())
    for at in (own.at for own in body if isinstance(own, t.Declare) and own.at.line == start.line):
        if at.excerpt and at.excerpt.words:
            declaring = start._replace(kind=SymbolKind.STEP, lines=[at.excerpt.words])
            return {"n0": start._replace(exits=[Exit("own", "", False)]), "own": declaring}
    return {}
