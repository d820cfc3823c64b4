"""A program's statements as they were typed: how they nest, and which rows of the text each one takes."""

from __future__ import annotations

from collections.abc import Callable
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import Place
from flowdeck.algorithm.walk import walk
from flowdeck.editing.rows import TextRows
from flowdeck.languages.pseudocode import parts as p
from flowdeck.languages.pseudocode import reader
from flowdeck.languages.pseudocode.matching.textbook import opens
from flowdeck.languages.pseudocode.parts import SectionKind
from flowdeck.languages.pseudocode.spellings import DEFINITIONS, ROUTINES, BlockKind


class PlainRole(Enum):
    STEP = auto()
    FOOT = auto()  # the test that ends a Do
    END = auto()


Role = PlainRole | BlockKind | SectionKind
STEP, FOOT, END = PlainRole


class TypedPhrase:
    """A step, or one line of a block's frame, with any Then, Begin or brace that goes with it."""

    def __init__(self, position: int, line: p.Line, role: Role, entry: Entry) -> None:
        self.position = position
        self.line = line
        self.role = role
        self.entry = entry
        self.tokens = list(line.tokens)  # none, for an end that nobody wrote
        self.rows = range(0)

    @property
    def keys(self) -> list[str]:
        return [token.key for token in self.tokens]

    @property
    def statement(self) -> t.Statement | None:
        part = self.line.part
        if isinstance(part, p.SimpleSteps):
            return part.statements[-1]
        return part.statement if isinstance(part, p.Opening) else None

    @property
    def depth(self) -> int:
        return self.entry.depth + (self.entry.head.role is BlockKind.SELECT and isinstance(self.role, SectionKind))


class Entry:
    """A whole statement or definition, with all that it encloses."""

    head: TypedPhrase
    end: TypedPhrase

    def __init__(self, suite: Suite) -> None:
        self.suite = suite
        self.suites: list[Suite] = []

    @property
    def positions(self) -> range:
        return range(self.head.position, self.end.position + 1)

    @property
    def depth(self) -> int:
        return self.suite.head.depth + 1 if self.suite.head else 0

    @property
    def is_definition(self) -> bool:
        return self.head.role in DEFINITIONS or isinstance(self.head.statement, t.Routine)


class Suite:
    """The statements under one heading, or those outside every block."""

    def __init__(self, head: TypedPhrase | None) -> None:
        self.head = head
        self.entries: list[Entry] = []
        self.stacked_on: Suite | None = None  # the next case, if this has no steps and was read as one with it

    @property
    def steps(self) -> list[Entry]:
        return [entry for entry in self.entries if not entry.is_definition]

    @property
    def start(self) -> int:
        if self.head:
            return self.head.position + 1
        return self.steps[0].head.position if self.steps else 0

    @property
    def stop(self) -> int:
        return self.entries[-1].positions.stop if self.entries else self.start

    @property
    def is_a_case(self) -> bool:
        return bool(self.head and self.head.role is SectionKind.CASE)

    @property
    def with_the_steps(self) -> Suite:
        """Itself, or the later case whose steps it shares."""
        return self.stacked_on.with_the_steps if self.stacked_on else self


class SpotKind(Enum):
    GAP = 0  # before the phrase
    NEW_ELSE = 1  # in the Else that the decision ending there has yet to be given
    PHRASE = 2


class TextSpot(NamedTuple):
    """What a gesture points at. Its key names it to the page, and keys run in the order of the text."""

    position: int
    kind: SpotKind

    @property
    def key(self) -> int:
        return self.position * len(SpotKind) + self.kind.value

    @staticmethod
    def of(key: int) -> TextSpot:
        position, kind = divmod(key, len(SpotKind))
        return TextSpot(position, SpotKind(kind))


class TextOutline:
    """Start and End round a program are no phrases, since they change nothing."""

    def __init__(
        self,
        text: str,
        notation: str = "",
        reading: reader.Reading | None = None,
        class_notation: Callable[[], str] = str,
    ) -> None:
        """`notation` is one that the user has chosen."""
        self.text = text
        self.notation = notation
        self.reading = reading or reader.examine(text, "", notation, class_notation=class_notation)
        self.top = Suite(None)
        self.suites = [self.top]
        self.phrases: list[TypedPhrase] = []
        self.start_rows: list[int] = []  # of each Start or Begin that heads no block
        self.end_rows: list[int] = []
        if self.reading.blocks_are_clear or self.reading.is_empty:
            self._nest()
            self._attach_loose_words()
            self._find_rows()
            self._find_stacked_cases()

    def with_text(self, text: str) -> TextOutline:
        return TextOutline(text, self.notation, class_notation=self.reading.class_notation)

    @cached_property
    def rows(self) -> TextRows:
        return TextRows(self.text, self.reading.typed.scanned)

    @property
    def routines(self) -> list[TypedPhrase]:
        return [phrase for phrase in self.phrases if phrase.role in ROUTINES]

    def phrase_at(self, at: Place) -> TypedPhrase | None:
        return self._by_start.get((at.line, at.excerpt.column)) if at.excerpt else None

    def suite_at(self, position: int) -> Suite:
        """The one that a step put before that phrase would be in."""
        if position == 0:
            return self.top
        before = self.phrases[position - 1]
        return next((suite for suite in before.entry.suites if suite.head is before), before.entry.suite)

    def rows_of(self, positions: range) -> range:
        return range(self.phrases[positions[0]].rows.start, self.phrases[positions[-1]].rows.stop)

    @cached_property
    def _by_start(self) -> dict[tuple[int, int], TypedPhrase]:
        return {_start(phrase.line): phrase for phrase in self.phrases if phrase.line.tokens}

    def _nest(self) -> None:
        suite = self.top
        for line in self.reading.typed.matched:
            part, head = line.part, suite.head
            if isinstance(part, p.Starting) or (isinstance(part, p.Closing) and not head):
                continue
            if head and isinstance(part, p.Section):
                suite = self._open(self._add(line, part.kind, head.entry))
            elif head and isinstance(part, (p.Closing, p.Testing)):
                head.entry.end = self._add(line, END if isinstance(part, p.Closing) else FOOT, head.entry)
                suite = head.entry.suite
            else:
                entry = Entry(suite)
                suite.entries.append(entry)
                entry.head = entry.end = self._add(line, opens(part) or STEP, entry)
                suite = suite if entry.head.role is STEP else self._open(entry.head)

    def _add(self, line: p.Line, role: Role, entry: Entry) -> TypedPhrase:
        self.phrases.append(TypedPhrase(len(self.phrases), line, role, entry))
        return self.phrases[-1]

    def _open(self, head: TypedPhrase) -> Suite:
        self.suites.append(Suite(head))
        head.entry.suites.append(self.suites[-1])
        return self.suites[-1]

    def _attach_loose_words(self) -> None:
        """Nesting takes no notice of braces, a Then on its own line or a needless End, but they go with a phrase."""
        parsed = self.reading.typed.parsed
        owners = [self._by_start.get(_start(line)) for line in parsed]
        before: TypedPhrase | None = None
        for line, own, after in zip(parsed, owners, [*owners[1:], None], strict=False):
            part, row = line.part, line.tokens[0].line - 1
            if own:
                before = own
            elif isinstance(part, p.Closing):
                if after and (after.role is FOOT or isinstance(after.role, SectionKind)) and _is_unworded(part):
                    after.tokens[:0] = line.tokens
                elif BlockKind.PROGRAM in part.blocks:
                    self.end_rows.append(row)
                elif before:
                    before.tokens += line.tokens
            elif before and not isinstance(before.role, PlainRole):
                before.tokens += line.tokens
            elif isinstance(part, p.Starting):
                self.start_rows.append(row)

    def _find_stacked_cases(self) -> None:
        empty = [own for own in self.suites if own.is_a_case and not own.entries]
        nodes = walk(self.reading.listing.program) if empty else []
        arms = {self.phrase_at(own.at) for own in nodes if isinstance(own, t.Arm)}
        for suite in empty:
            below = self.suite_at(suite.stop + 1)
            if below.is_a_case and below.head is self.phrases[suite.stop] and below.head not in arms:
                suite.stacked_on = below

    def _find_rows(self) -> None:
        stop = 0
        for phrase in self.phrases:
            start = phrase.tokens[0].line - 1 if phrase.tokens else stop
            stop = self.rows.after_comment(phrase.tokens[-1].line) if phrase.tokens else stop
            phrase.rows = range(start, stop)


def _start(line: p.Line) -> tuple[int, int]:
    return line.tokens[0].line, line.tokens[0].column


def _is_unworded(end: p.Closing) -> bool:
    return end.is_brace or end.is_bare
