"""Reads a program's text into a tree, and says all that it finds wrong.

text -> tokens (scanner) -> a piece for each statement (pieces) -> each piece's part (lines)
     -> where each block ends (matching) -> a tree (nesting) -> that tree in the textbook's terms (meaning)
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from flowdeck.algorithm import remedies
from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import FlowdeckError, Note, Place, Problems, in_line_order
from flowdeck.algorithm.node import replace
from flowdeck.algorithm.walk import MAX_STATEMENTS
from flowdeck.languages.language import CPP_NOTE, FROM_CPP
from flowdeck.languages.pseudocode import audit, dialects, positions, remarks, tidying
from flowdeck.languages.pseudocode import parts as p
from flowdeck.languages.pseudocode.bare_headings import with_bare_headings
from flowdeck.languages.pseudocode.branches import with_branches
from flowdeck.languages.pseudocode.findings import Findings
from flowdeck.languages.pseudocode.go_tos import with_arrows
from flowdeck.languages.pseudocode.inferences import mark_inferences
from flowdeck.languages.pseudocode.lines import LineParser, uses_files
from flowdeck.languages.pseudocode.listing import INDENT, Listing
from flowdeck.languages.pseudocode.lists import with_lists
from flowdeck.languages.pseudocode.margins import TAB_WIDTH
from flowdeck.languages.pseudocode.matching.blocks import match_blocks
from flowdeck.languages.pseudocode.meaning import names, passes, variables
from flowdeck.languages.pseudocode.nesting import Nester
from flowdeck.languages.pseudocode.notation import CLASSROOM, FROM_ONE, FROM_PYTHON, NOTATIONS, TEXTBOOK, Notation
from flowdeck.languages.pseudocode.own_routines import with_own_calls
from flowdeck.languages.pseudocode.pieces import pieces
from flowdeck.languages.pseudocode.recognition import Recognised, named_notation, recognise
from flowdeck.languages.pseudocode.scanner import ScannedLine, scan, split_lines
from flowdeck.languages.pseudocode.slashes import with_divisions
from flowdeck.languages.pseudocode.wording import printable

MAX_LINES = 2 * MAX_STATEMENTS


class TypedLines(NamedTuple):
    """What the reader made of the text on its way to the tree, for whatever edits that text."""

    scanned: list[ScannedLine]
    parsed: list[p.Line]  # every piece, titles and braces included
    matched: list[p.Line]  # those that play a part in nesting, well formed
    faults: list[FlowdeckError]  # of the lines that are neither code nor English


class Reading(NamedTuple):
    listing: Listing
    problems: list[FlowdeckError]  # in line order; with any, the program is not run
    warnings: list[FlowdeckError]  # each Note among them only says how the program was read
    blocks_are_clear: bool  # so that its chart can be edited, whatever its problems
    can_be_charted: bool  # perhaps with the end of a block assumed
    ends: dict[Place, Place]  # from the place of each block's first line to that of its last
    left_out: tuple[Place, ...]  # the lines taken as a title or remark
    typed: TypedLines
    has_every_step: bool  # so that what it does right is its author's doing
    is_empty: bool  # of steps and definitions, and of anything faulty
    class_notation: Callable[[], str]  # that it was read with


def read(text: str, file: str) -> Listing:
    """The program, and its own lines indented afresh, so that line numbers stay the author's."""
    reading = examine(text, file)
    if reading.problems:
        raise Problems(reading.problems)
    return reading.listing


def read_as_written(text: str, file: str, notation: Notation = TEXTBOOK) -> t.Program:
    """Text that flowdeck wrote, with nothing added to it."""
    findings = Findings()
    program = _Reader(text, file, findings).nested(notation).program()
    if findings.problems:
        raise Problems(in_line_order(findings.problems))
    return replace(program, notes=(CPP_NOTE,)) if text.startswith(f"// {CPP_NOTE}\n") else program


def examine(
    text: str, file: str, notation: str = "", strict: bool = False, class_notation: Callable[[], str] = str
) -> Reading:
    """Each notation is a key of NOTATIONS. `notation` overrules the file; the class's settles what the file doesn't."""
    findings = Findings()
    reader = _Reader(text, file, findings)
    named = notation or ("" if strict else named_notation(reader.scanned, file, findings))
    recognised = reader.recognised(named, class_notation)
    is_classroom = recognised.notation is TEXTBOOK and reader.strays and named != FROM_CPP
    nester = reader.nested(CLASSROOM if is_classroom else recognised.notation)
    written, taken_as = with_arrows(nester.program(), reader.scanned, reader.lines, findings), nester.notation
    if named == FROM_PYTHON and taken_as is TEXTBOOK:
        program = written
    elif named == FROM_CPP:
        program = written = replace(written, notes=(CPP_NOTE,))
    else:
        if taken_as is TEXTBOOK and not strict and passes.leaves_things_unsaid(written):
            taken_as = CLASSROOM
        program = passes.spelt_out(_with_own_variables(written, taken_as, findings), taken_as, findings, strict)
        remarks.on_expressions(program, taken_as is TEXTBOOK, findings)
    untitled = [*(line.at for line in reader.title), *nester.remarks]
    remarks.on_doubts(reader.doubts, written, nester.ends, not reader.strays or taken_as.is_typed, findings)
    remarks.on_program(program, findings)
    remarks.on_quotes(reader.lines, program, findings)
    audit.of_words(program, nester.ends, findings)
    audit.of_indentation(reader.lines, findings)
    if reader.strays:
        audit.of_titles(reader.lines, reader.scanned, untitled, findings)
    audit.of_starts(reader.tidied, findings)
    audit.of_lines_left_out(untitled, reader.scanned, findings)
    audit.of_comments(reader.scanned, reader.lines, findings)
    mark_inferences(reader.lines, reader.scanned, program, findings)
    positions.report(recognised, written, findings)
    if taken_as.first_subscript and not named:
        findings.warnings.append(Note(f"read as {taken_as.title}; {remedies.CHOOSE_ANOTHER_NOTATION()}"))
    if taken_as in (CLASSROOM, FROM_ONE):
        remarks.on_counting(written, findings)
    if not named and (taken_as is CLASSROOM or not recognised.is_sure):
        dialects.report(written, taken_as, findings)
    if reader.strays and "%" in text:
        dialects.on_per_cents(reader.lines, written, findings)
    if taken_as.fixes_limits:
        remarks.on_counters(program, bool(named), findings)
    notes = remarks.notes(program, untitled, findings)
    if strict:
        remarks.on_deviations(reader.scanned, [*reader.title, *reader.lines], reader.block_deviations, findings, file)
    is_numbered = any(line.marker for line in reader.scanned)
    lines = _as_typed(text) if is_numbered else _indented(reader.scanned, nester.depths)
    origins = {number: Place(file, number) for number in range(1, len(lines) + 1)}
    key = "" if program is written and taken_as is TEXTBOOK else taken_as.key
    listing = Listing(lines, program, origins, key, findings.marks)
    warnings = in_line_order([*notes, *findings.warnings])
    problems = in_line_order(findings.problems)
    typed = TypedLines(reader.scanned, reader.parsed, reader.lines, reader.faults)
    is_empty = not (program.top or program.routines or program.classes or problems)
    return Reading(
        listing,
        problems,
        warnings,
        findings.blocks_are_clear,
        findings.can_be_charted,
        nester.ends,
        tuple(untitled),
        typed,
        findings.has_every_step,
        is_empty,
        class_notation,
    )


def _with_own_variables(program: t.Program, notation: Notation, findings: Findings) -> t.Program:
    if notation is TEXTBOOK or not program.routines:
        return program
    program = names.with_results_by_name(program)
    return variables.with_own_variables(
        names.with_one_spelling(program) if notation.ignores_case else program, notation, findings
    )


class _Reader:
    """The steps up to well-formed lines, which are the same in every notation."""

    def __init__(self, text: str, file: str, findings: Findings) -> None:
        if text.count("\n") > MAX_LINES:
            raise FlowdeckError(f"{file} is too long (over {MAX_LINES:,} lines)")
        self.findings = findings
        self.scanned = with_divisions(scan(text), text, file, findings)
        parser = LineParser(file, uses_files(line.code for line in self.scanned), findings)
        parser.read(pieces(self.scanned))
        markers = {line.number: line.marker for line in self.scanned if line.marker}
        is_loose = any(line.deviation for line in parser.lines)
        lines = with_branches(with_lists(parser.lines, markers)) if is_loose else parser.lines
        self.parsed = with_bare_headings(lines, self.scanned, findings) if is_loose else lines
        self.doubts = parser.doubts
        length = tidying.title_length(self.parsed, markers)
        kept = {id(line.part) for line in self.parsed[length:]}  # a line that was read afresh has no fault
        self.faults = [fault for position, fault in parser.faults.items() if id(parser.lines[position].part) in kept]
        findings.problems += self.faults
        prototypes = tidying.prototypes(self.parsed)
        self.title = self.parsed[:length] + prototypes
        rest = [line for line in self.parsed[length:] if not any(line is own for own in prototypes)]
        self.tidied = tidying.tidied(rest)
        matched, self.block_deviations = match_blocks(self.tidied, findings)
        self.lines = with_own_calls(matched)
        self.strays = bool(self.block_deviations) or any(line.deviation for line in (*parser.lines, *self.lines))

    def recognised(self, named: str, class_notation: Callable[[], str]) -> Recognised:
        if named in NOTATIONS:
            return Recognised(NOTATIONS[named])
        if not self.strays or named == FROM_CPP:
            return Recognised(TEXTBOOK)
        found = recognise(line.tokens for line in self.scanned if line.tokens)
        if not found.is_sure and (key := class_notation()):
            return Recognised(NOTATIONS[key])
        return positions.settled(found, self.lines)

    def nested(self, notation: Notation) -> Nester:
        taken = set(re.findall(r"\w+", " ".join(line.code for line in self.scanned).lower()))
        return Nester(self.lines, notation, taken, self.findings)


def _as_typed(text: str) -> list[str]:
    return [printable(line.expandtabs(TAB_WIDTH)).rstrip() for line in split_lines(text)]


def _indented(scanned: list[ScannedLine], depths: dict[int, int]) -> list[str]:
    """A comment goes with the line below it, and a line that carries a statement on goes one level further in."""
    lines = []
    depth = 0
    last_start = 0
    starts = {}  # for each line, that of the statement that it belongs to
    for line in scanned:
        starts[line.number] = last_start = line.number if line.number in depths else last_start
    for line in reversed(scanned):
        depth = own = depths.get(line.number, depth)
        if line.tokens and line.number not in depths:
            own = _depth_of_extra(line, depths.get(starts[line.number]), depth)
        lines.append((INDENT * own + printable(f"{line.code}  {line.comment}".strip())).rstrip())
    return lines[::-1]


def _depth_of_extra(line: ScannedLine, above: int | None, below: int) -> int:
    first = line.tokens[0].key
    if above is None or first in ("}", "start", "end", "else") or first.startswith("end"):
        return below
    return above if first in ("{", "then", "begin", "declarations") else above + 1
