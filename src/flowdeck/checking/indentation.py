"""Whether pseudocode's indentation shows its blocks. Any width will do, and so will any place for the End words."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from flowdeck.algorithm import tree as t
from flowdeck.languages.pseudocode import parts as p
from flowdeck.languages.pseudocode.reader import Reading
from flowdeck.languages.pseudocode.spellings import DEFINITIONS, BlockKind
from flowdeck.languages.pseudocode.tidying import is_english

SLIP = 1  # column, by which lines of one block may differ unremarked


class Misindented(NamedTuple):
    text: str
    line: int
    needs_eyes: bool  # it may be as its author meant


@dataclass
class _Block:
    opening: p.Line
    head: p.Line  # the opening, or its latest Else or Case
    first: p.Line | None = None  # of the steps under that head
    has_english: bool = False  # which may have its details indented under it


def indentation_faults(reading: Reading, is_exact: bool) -> list[Misindented]:
    """The first, with a count of the rest. Unless its text `is_exact`, the author may have seen other margins."""
    if not reading.blocks_are_clear:
        return []
    found = sorted(_faults(reading.typed.matched), key=lambda fault: fault.needs_eyes)
    if not found:
        return []
    is_sure = is_exact and not any(line.marker for line in reading.typed.scanned)
    more = f" (and {len(found) - 1} more)" if found[1:] else ""
    return [Misindented(found[0].text + more, found[0].line, found[0].needs_eyes or not is_sure)]


def has_mixed_margins(text: str) -> bool:
    """Tabs and spaces, so that how it looks depends on the editor."""
    return {"\t", " "} <= {sign for line in text.splitlines() if line.strip() for sign in line[: -len(line.lstrip())]}


def _faults(lines: list[p.Line]) -> Iterator[Misindented]:
    blocks = [_Block(line, line) for line in lines[:1]]  # the first is the whole program
    last_number = 0
    for line in lines:
        part, block = line.part, blocks[-1]
        starts_a_line = bool(line.tokens) and not line.is_inline and line.at.line > last_number
        last_number = max(last_number, line.tokens[-1].line if line.tokens else 0)
        if isinstance(part, (p.Closing, p.Testing)):
            del blocks[max(1, len(blocks) - 1) :]
        elif isinstance(part, p.Section):
            block.head, block.first = line if starts_a_line else block.opening, None
        elif starts_a_line:
            yield from _of_step(line, block, is_inside=len(blocks) > 1)
        if isinstance(part, (p.Opening, p.Repeating)) and not _is_abstract(part):
            opening = line if starts_a_line else line._replace(indent=block.head.indent)
            blocks.append(_Block(opening, opening))


def _of_step(line: p.Line, block: _Block, is_inside: bool) -> Iterator[Misindented]:
    kind = getattr(block.opening.part, "block", None)
    margin = block.head.indent if kind is BlockKind.SELECT else min(block.head.indent, block.opening.indent)
    if is_inside and kind is not BlockKind.PROGRAM and line.indent <= margin:
        head = block.head.tokens[0].text if block.head.tokens else "block"
        text = f"line {line.at.line} is inside the {head} on line {block.head.at.line}, but is not indented further"
        yield Misindented(text, line.at.line, needs_eyes=kind in DEFINITIONS)
    elif _is_exempt(line):
        block.first = None
    elif block.first and abs(line.indent - block.first.indent) > SLIP and not block.has_english:
        text = f"line {line.at.line} is not level with line {block.first.at.line}, though they are in one block"
        yield Misindented(text, line.at.line, needs_eyes=True)
    else:
        block.first = line
    block.has_english |= is_english(line)


def _is_abstract(part: p.Part) -> bool:
    return isinstance(part, p.Opening) and isinstance(part.statement, t.Routine) and part.statement.access == "Abstract"


def _is_exempt(line: p.Line) -> bool:
    """Declarations may stand further in, under a heading; and a definition, Start, Return or Stop further out."""
    if isinstance(line.part, p.SimpleSteps):
        first = line.part.statements[0]
        return isinstance(first, t.Declare) or (isinstance(first, t.Leave) and first.keyword in ("Return", "Stop"))
    return isinstance(line.part, p.Starting) or getattr(line.part, "block", None) in DEFINITIONS
