"""Reads the words in a chart's symbols, with the same forms that read typed lines."""

from collections.abc import Callable
from pathlib import PurePath
from typing import TypeVar

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import FlowdeckError, Place, Problems, in_line_order
from flowdeck.algorithm.node import replace
from flowdeck.algorithm.walk import walk
from flowdeck.languages.pseudocode import declarations, expressions, lines, mistakes, reader, steps
from flowdeck.languages.pseudocode import parts as p
from flowdeck.languages.pseudocode.cursor import Cursor, Surroundings
from flowdeck.languages.pseudocode.findings import Findings
from flowdeck.languages.pseudocode.frames.conditions import whole_test
from flowdeck.languages.pseudocode.frames.loops import LOOP_WORDS
from flowdeck.languages.pseudocode.meaning import passes
from flowdeck.languages.pseudocode.notation import NOTATIONS
from flowdeck.languages.pseudocode.recognition import recognise
from flowdeck.languages.pseudocode.scanner import Token, scan_label
from flowdeck.semantics.type_rules import COMPARISONS

T = TypeVar("T")


def _tokens(text: str, at: Place) -> list[Token]:
    tokens = scan_label(text)
    if not tokens:
        raise FlowdeckError("this symbol has no words", at)
    return lines.with_hyphens_joined(tokens)


class LabelParser:
    def __init__(self, notation: str, labels: list[str]) -> None:
        """`notation` is the key that the charts were saved with, if any. `labels` are all that they have."""
        self.notation = NOTATIONS.get(notation)
        self.labels = labels
        self.surroundings = Surroundings(
            lines.uses_files(labels), has_arrows=any("←" in own or "<-" in own for own in labels)
        )
        self.strays = False
        self.counts_from_zero = True  # in every array

    def outline(self, text: str, file: str) -> t.Program:
        return reader.read_as_written(text, file)

    def step(self, text: str, at: Place) -> t.Block:
        tokens = _tokens(text, at)
        if tokens[0].key == "with" and text[5:6] == "`":
            return (t.With(at, t.Foreign(text[6:-1]), ()),)
        parsed = lines.parse(tokens, at, self.surroundings, has_blocks=False)
        is_a_head = parsed.problem or (tokens[0].key != "for" and tokens[1:] and tokens[1].key == "(")
        if is_a_head and self.notation and tokens[0].key in ("for", "case", "switch"):  # typed with no block under it
            return (t.EnglishStep(at, text),)
        if parsed.problem and tokens[0].key in ("if", "while", "for", "else", "until", "select"):
            raise FlowdeckError(f"`{text[:40]}` is not a step", at, "A chart shows decisions and loops with diamonds.")
        if parsed.problem:
            raise parsed.problem
        assert isinstance(parsed.part, p.SimpleSteps)
        self.strays |= bool(parsed.deviation)
        return parsed.part.statements

    def test(self, text: str, at: Place) -> t.Expr:
        try:
            return self._whole(text, at, whole_test)
        except FlowdeckError:
            if self.notation and _tokens(text, at)[0].key in ("for", *LOOP_WORDS, *COMPARISONS):  # a line as typed
                return t.EnglishTest(text)
            raise

    def value(self, text: str, at: Place) -> t.Expr:
        return self._whole(text, at, expressions.bare)

    def error_kinds(self, text: str, at: Place) -> tuple[t.Expr, ...]:
        return self._whole(text, at, expressions.several)

    def is_a_heading(self, text: str) -> bool:
        tokens = scan_label(text)
        return bool(tokens) and (tokens[0].key not in steps.FORMS or tokens[0].key == "define")

    def heading(self, text: str, at: Place) -> t.Routine:
        """A typed heading may name a class that its program lacks. Its chart then has only the routine's name."""
        routine = self._whole(text, at, declarations.heading)
        stands_alone = self.notation and PurePath(at.file).name.removesuffix(".dot") == routine.name
        return replace(routine, owner="") if stands_alone else routine

    def _whole(self, text: str, at: Place, parse: Callable[[Cursor], T]) -> T:
        def parse_all(cursor: Cursor) -> T:
            parsed = parse(cursor)
            cursor.expect_end()
            return parsed

        cursor = Cursor(_tokens(text, at), at, self.surroundings)
        parsed = cursor.attempt(parse_all)
        if parsed is None:
            raise mistakes.explain(cursor.tokens, cursor.furthest, at)
        self.strays |= bool(cursor.deviation)
        return parsed

    def spelt_out(self, program: t.Program) -> t.Program:
        """Once every label is read. Charts that name no notation, and have only the textbook's, need nothing added."""
        if self.notation is None and not self.strays:
            return program
        findings = Findings()
        notation = self.notation or recognise(filter(None, map(scan_label, self.labels))).notation
        program = passes.spelt_out(program, notation, findings)
        has_bounds = any(isinstance(node, t.Variable) and node.firsts for node in walk(program))
        self.counts_from_zero = not (notation.first_subscript or has_bounds)
        if findings.problems:
            raise Problems(in_line_order(findings.problems))
        return program
