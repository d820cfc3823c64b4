"""Matches blocks by the textbook's rules."""

from __future__ import annotations

from collections.abc import Iterator

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.walk import MAX_BLOCK_DEPTH
from flowdeck.languages.pseudocode import parts as p
from flowdeck.languages.pseudocode import tidying
from flowdeck.languages.pseudocode.matching.guesses import (
    Guess,
    OpenBlock,
    cheapest,
)
from flowdeck.languages.pseudocode.parts import SectionKind
from flowdeck.languages.pseudocode.spellings import DEFINITIONS, LOOPS, ROUTINES, BlockKind

HOLDERS = (BlockKind.PROGRAM, BlockKind.CLASS, BlockKind.RECORD)
# A section cannot follow these others of its block.
COMES_BEFORE = {
    SectionKind.ELSE_IF: (SectionKind.ELSE,),
    SectionKind.ELSE: (SectionKind.ELSE, SectionKind.DEFAULT),
    SectionKind.CASE: (SectionKind.ELSE, SectionKind.DEFAULT),
    SectionKind.DEFAULT: (SectionKind.ELSE, SectionKind.DEFAULT),
    SectionKind.CATCH: (SectionKind.SUCCESS, SectionKind.FINALLY),
    SectionKind.SUCCESS: (SectionKind.SUCCESS, SectionKind.FINALLY),
    SectionKind.FINALLY: (SectionKind.FINALLY,),
}


def opens(part: p.Part) -> BlockKind | None:
    if isinstance(part, p.Opening):
        is_abstract = isinstance(part.statement, t.Routine) and part.statement.access == "Abstract"
        return None if is_abstract else part.block
    if isinstance(part, p.Testing):
        return BlockKind.WHILE if part.may_head else None
    return BlockKind.FOR if isinstance(part, p.Repeating) else None


class TextbookMatcher:
    """Every block ends with its own words. The only choice is what a While inside a Do is."""

    def __init__(self, lines: list[p.Line]) -> None:
        self.lines = lines

    def best(self) -> Guess | None:
        guesses = [Guess()]
        for position in range(len(self.lines)):
            after: list[Guess] = []
            for guess in guesses:
                after += self.readings(guess, position)
            guesses = cheapest(after or self.recoveries(guesses, position))
            if not guesses:
                return None
        endings: list[Guess] = []
        for guess in guesses:
            endings += self.endings(guess)
        return next(iter(cheapest(endings)), None)

    def recoveries(self, guesses: list[Guess], position: int) -> list[Guess]:
        return []

    def endings(self, guess: Guess) -> Iterator[Guess]:
        if not guess.blocks:
            yield guess

    def leads_a_block(self, position: int) -> bool:
        return position + 1 < len(self.lines) and self.lines[position + 1].indent > self.lines[position].indent

    def readings(self, guess: Guess, position: int) -> Iterator[Guess]:
        line = self.lines[position]
        match line.part:
            case p.Opening() | p.Repeating():
                yield from self.opening(guess, position, line)
            case p.Testing() as part:
                yield from self.testing(guess, position, part)
            case p.Section() as part:
                yield from self.section(guess, position, part)
            case p.Closing() as part:
                yield from self.closing(guess, position, part)
            case p.Starting():
                yield from self.starting(guess, position)
            case _:
                yield guess.then(line)

    def opening(self, guess: Guess, position: int, line: p.Line) -> Iterator[Guess]:
        kind = opens(line.part)
        if kind not in DEFINITIONS or not guess.top or (guess.top.kind in HOLDERS and kind in ROUTINES):
            yield from self.opened(guess, position, line)

    def opened(self, guess: Guess, position: int, line: p.Line, cost: int = 0) -> Iterator[Guess]:
        kind = opens(line.part)
        if kind is None:
            yield guess.then(line, cost)
        elif len(guess.blocks) <= MAX_BLOCK_DEPTH:
            after = self.lines[position + 1].part if position + 1 < len(self.lines) else None
            has_cases = kind is BlockKind.SELECT and isinstance(after, p.Section)
            is_indented = (self.leads_a_block(position) or has_cases) and not line.is_braced
            indent = min(line.indent, self.lines[position + 1].indent) if has_cases else line.indent
            block = OpenBlock(position, kind, indent, is_indented, line.is_braced)
            yield guess.then(line, cost)._replace(blocks=(*guess.blocks, block))

    def testing(self, guess: Guess, position: int, part: p.Testing) -> Iterator[Guess]:
        line, leads = self.lines[position], self.leads_a_block(position)
        could_end = part.may_end and guess.top is not None and guess.top.kind is BlockKind.DO and not line.is_braced
        if could_end:
            ended = guess.then(line, leads and part.may_head).closed()
            yield ended._replace(spare_ends=LOOPS, feet=guess.feet | {position} if part.may_head else guess.feet)
        if part.may_head and self.may_head(part):
            yield from self.opened(guess, position, tidying.as_head(line, part), could_end and not leads)

    def may_head(self, part: p.Testing) -> bool:
        return not part.is_until

    def owners(self, part: p.Section | p.Closing) -> tuple[BlockKind, ...]:
        return (p.OWNERS[part.kind] if isinstance(part, p.Section) else part.blocks)[:1]

    def section(self, guess: Guess, position: int, part: p.Section) -> Iterator[Guess]:
        top, line = guess.top, self.lines[position]
        if top and top.kind in self.owners(part) and top.section not in COMES_BEFORE[part.kind]:
            is_select = top.kind is BlockKind.SELECT
            if is_select and part.kind is SectionKind.ELSE and not line.deviation:
                line = line._replace(deviation="the last part of a `Select` is `Default`")
            after = self.lines[position + 1] if position + 1 < len(self.lines) else line
            is_indented = top.is_indented if is_select else after.indent > top.indent and not line.is_braced
            is_braced = top.is_braced if is_select else line.is_braced
            else_ifs = top.else_ifs + (part.kind is SectionKind.ELSE_IF)
            block = top._replace(section=part.kind, is_indented=is_indented, is_braced=is_braced, else_ifs=else_ifs)
            yield guess.then(line, 0 if is_select else self.untidiness(top, line)).with_top(block)

    def untidiness(self, block: OpenBlock, line: p.Line) -> int:
        return 0

    def closing(self, guess: Guess, position: int, part: p.Closing) -> Iterator[Guess]:
        if part.is_bare and position == len(self.lines) - 1:
            yield guess  # some books frame a program with Start and End
        elif guess.top and not part.is_bare and guess.top.kind in self.owners(part):
            yield guess.then(self.lines[position]).closed()

    def starting(self, guess: Guess, position: int) -> Iterator[Guess]:
        if position == 0:
            yield guess
