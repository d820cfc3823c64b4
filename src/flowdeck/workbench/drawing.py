"""Editing the chart itself: what the page may point at, and the text that a gesture leaves."""

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.editing import cautions, functions, gestures, palette, variables
from flowdeck.editing.blanks import FormBlank
from flowdeck.editing.habits import Habits
from flowdeck.editing.handles import JUMP_SIZE, ChartHandles, GapHandle, SymbolHandle
from flowdeck.editing.outline import SpotKind, TextOutline
from flowdeck.editing.revision import Edited
from flowdeck.flowchart.chart import Symbol, SymbolKind
from flowdeck.flowchart.charts import Charts
from flowdeck.flowchart.labels import unwrap
from flowdeck.languages.pseudocode.listing import INDENT
from flowdeck.languages.pseudocode.notation import NOTATIONS
from flowdeck.languages.pseudocode.parts import SectionKind
from flowdeck.languages.pseudocode.reader import Reading
from flowdeck.languages.pseudocode.spellings import BlockKind
from flowdeck.workbench.programs import Json, class_notation, problem

BRANCHES = {BlockKind.IF: "Else If", SectionKind.ELSE_IF: "Else If", SectionKind.CASE: "Case"}


def _outline(program: Json, reading: Reading | None = None) -> TextOutline:
    notation = program["notation"] if program.get("notation") in NOTATIONS else ""
    return TextOutline(program["files"][program["main"]], notation, reading, class_notation)


def for_editing(program: Json, reading: Reading, charts: Charts) -> Json:
    outline = _outline(program, reading)
    additions = palette.additions(Habits(outline))
    names = functions.variable_names(outline)
    known = {name.lower() for name in names}
    return {
        "handles": {name: _handles(outline, charts, name, known) for name in charts.names},
        "additions": [
            {"kind": kind, "title": own.title, "purpose": own.purpose, "blanks": _blanks(own.blanks)}
            for kind, own in additions.items()
        ],
        "newFunction": _blanks(functions.NEW_FUNCTION),
        "variables": names,
        "functions": [routine.name for routine in reading.listing.program.functions if routine.name != "main"],
        "isEmpty": not outline.phrases,
    }


def _blanks(blanks: tuple[FormBlank, ...]) -> list[Json]:
    return [
        {"name": name, "label": label, "value": value, "example": example, "isOptional": is_optional}
        | {"signs": signs, "choices": choices}
        for name, label, value, example, is_optional, signs, choices in blanks
    ]


def _handles(outline: TextOutline, charts: Charts, name: str, known: set[str]) -> list[Json]:
    routine = charts.routines.get(name)
    found = ChartHandles(outline, charts.chart(name), routine)
    may_return = routine is not None and routine.name.lower() != "main"
    handles = [_gap(gap) | {"mayReturn": may_return} for gap in found.gaps()]
    handles += [_symbol(symbol, known) for symbol in found.symbols()]
    return sorted(handles, key=lambda handle: (handle["key"], handle.get("shape") != SymbolKind.DECISION))


def _words(symbol: Symbol) -> str:
    return " ".join(unwrap(symbol.figure.lines))


def _gap(handle: GapHandle) -> Json:
    arrow, (x, y) = handle.arrow, handle.point
    if arrow.label:
        where = f"on the {' '.join(arrow.label)} arrow of {_words(arrow.source)}"
    elif arrow.source.figure.kind is not SymbolKind.JUNCTION:
        where = f"after {_words(arrow.source)}"
    elif arrow.comes_out_of and arrow.comes_out_of.excerpt:
        where = f"after the ways of {arrow.comes_out_of.excerpt.words} meet"
    else:
        where = "at the top of the loop"
    return {"is": "gap", "key": handle.spot.key, "x": x, "y": y, "words": where}


def _symbol(handle: SymbolHandle, known: set[str]) -> Json:
    """`known` are the program's variables, in small letters."""
    phrase, (x, y) = handle.phrases[0], handle.point
    entry = phrase.entry
    figure = handle.symbol.figure if handle.symbol else None
    whole = gestures.keys_within(range(entry.head.position, handle.phrases[-1].entry.positions.stop))
    shown: Json = {
        "is": "function" if entry.is_definition else "symbol",
        "key": handle.spot.key,
        "statements": len(handle.phrases),
        "line": phrase.rows.start + 1,
        "x": x,
        "y": y,
        "shape": figure.kind if figure else "jump",
        "width": max(JUMP_SIZE, figure.width if figure else 0),
        "height": max(JUMP_SIZE, figure.height if figure else 0),
        "words": (handle.symbol and _words(handle.symbol)) or phrase.line.words,
        "blanks": _blanks(gestures.blanks_of(handle.phrases)),
        "within": [whole[0], whole[-1]],
        "isAPart": gestures.is_a_further_test(phrase),
    }
    if renaming := variables.blanks_of(handle.phrases, known):
        shown["renaming"] = _blanks(renaming)
    if phrase.role in BRANCHES:
        shown["branch"] = {"title": BRANCHES[phrase.role], "blanks": _blanks((gestures.branch_blank(phrase),))}
        otherwise = gestures.else_gap(entry)
        if otherwise and otherwise.kind is SpotKind.NEW_ELSE:
            shown["newElse"] = otherwise.key
    return shown


def edit(program: Json, gesture: Json) -> Json:
    """It changes nothing, so the page also asks while a form is being filled in, to show what would come of it."""
    outline, asked = _outline(program), gestures.Gesture(**gesture)
    try:
        edited = gestures.perform(outline, asked)
    except FlowdeckError as refusal:
        return {"made": None, "remark": problem(refusal), "inQuotes": cautions.as_a_message(outline, asked) or None}
    caution = cautions.caution_about(edited)
    return {
        "made": {"text": edited.outline.text, "focus": edited.focus.key, "lines": _written(edited)},
        "remark": caution and problem(caution, "warning"),
        "inQuotes": (caution and cautions.as_a_message(outline, asked)) or None,
    }


def _written(edited: Edited) -> list[str]:
    """The lines with new words, indented among themselves."""
    scanned = edited.outline.reading.typed.scanned
    phrases = [edited.outline.phrases[position] for position in edited.written]
    depths = {row: phrase.depth for phrase in phrases for row in phrase.rows}
    base = next(iter(depths.values()), 0)
    return [INDENT * (depth - base) + scanned[row].code for row, depth in depths.items()]
