"""Rewrites a program that was read from any notation in the textbook's, and finds its comments for any writer."""

from typing import Any

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import FlowdeckError, Place, Problems, in_line_order
from flowdeck.algorithm.node import replace
from flowdeck.algorithm.walk import map_blocks, rewrite, walk
from flowdeck.languages.pseudocode import remarks, wording, writer
from flowdeck.languages.pseudocode.findings import Findings
from flowdeck.languages.pseudocode.listing import Listing
from flowdeck.languages.pseudocode.meaning import decimals
from flowdeck.languages.pseudocode.reader import Reading
from flowdeck.languages.pseudocode.recognition import NAMING
from flowdeck.languages.pseudocode.scanner import scan
from flowdeck.languages.pseudocode.slashes import with_divisions

NOT_NAMES = ("as", "and", "array", "each", "case")
COMMENT_MARKS = "/#*'`~▷ "


def in_textbook_notation(listing: Listing, file: str) -> Listing:
    program = listing.program
    if english := remarks.english_places(program):
        errors = [
            FlowdeckError("this is plain English, which the textbook notation has no form for", at) for at in english
        ]
        raise Problems(in_line_order(errors))
    program = _Comments(listing).put_into(_without_keywords_as_names(decimals.as_typed(program)))
    return writer.write(program, file)


def with_comments(listing: Listing) -> t.Program:
    """A translation's tree has them already."""
    program = listing.program
    has_them = any(isinstance(node, t.Comment) or getattr(node, "notes", ()) for node in walk(program))
    return program if has_them else _Comments(listing).put_into(program)


def comments_of(reading: Reading) -> dict[int, str]:
    """The words of each comment, title and remark by its line, and "" for each blank line."""
    left_out = {at.line for at in reading.left_out}
    comments = {}
    for line, text in zip(reading.typed.scanned, reading.listing.lines, strict=False):
        words = text.strip() if line.number in left_out else _without_marks(line.comment)
        if (words and not NAMING.match(line.comment)) or not text.strip():
            comments[line.number] = words
    return comments


def _without_marks(comment: str) -> str:
    inner = comment[1:-1] if comment.startswith("{") else comment.removeprefix("REM ").removeprefix("-- ")
    return inner.lstrip(COMMENT_MARKS).removesuffix("*/").strip()


def _without_keywords_as_names(program: t.Program) -> t.Program:
    """Only a few words can't be a variable's name, and those only in some places."""
    taken = {node.name for node in walk(program) if isinstance(node, (t.Variable, t.Name))}

    def renamed(node: Any) -> Any:
        if not isinstance(node, (t.Variable, t.Name, t.Field)) or node.name.lower() not in NOT_NAMES:
            return node
        name = node.name + "_"
        while name in taken:
            name += "_"
        return replace(node, name=name)

    return rewrite(program, renamed)


class _Comments:
    """Each comment goes above the first statement that is on its line or after it."""

    def __init__(self, listing: Listing) -> None:
        lines = with_divisions(scan(listing.text), listing.text, "", Findings())
        scanned = [line for line in lines if line.comment.strip(COMMENT_MARKS) and not NAMING.match(line.comment)]
        self.texts = {line.number: wording.printable(line.comment.strip(COMMENT_MARKS)) for line in scanned}
        self.by_line: dict[int, list[str]] = {}

    def put_into(self, program: t.Program) -> t.Program:
        holders = [
            node for node in walk(program) if isinstance(node, t.Statement) and not isinstance(node, (t.Arm, t.Catch))
        ]
        fields = {id(field) for field in walk(*program.classes) if isinstance(field, t.Declare)}
        lines = sorted({node.at.line for node in holders if id(node) not in fields}, reverse=True)
        for number, text in self.texts.items():
            while len(lines) > 1 and lines[-1] < number:
                lines.pop()
            self.by_line.setdefault(lines[-1] if lines else 0, []).append(text)
        classes = tuple(
            replace(self.noted(own), methods=tuple(map(self.routine, own.methods))) for own in program.classes
        )
        functions = tuple(map(self.routine, program.functions))
        return t.Program(self.block(program.top), classes, functions)

    def noted(self, definition: Any) -> Any:
        return replace(definition, notes=tuple(self.by_line.pop(definition.at.line, ())))

    def routine(self, routine: t.Routine) -> t.Routine:
        noted: t.Routine = self.noted(routine)
        return replace(noted, body=self.block(routine.body))

    def block(self, block: t.Block) -> t.Block:
        statements: list[t.Statement] = []
        for statement in block:
            at = Place(statement.at.file, statement.at.line)
            if not (isinstance(statement, t.Pass) and statement.at.is_unwritten):
                statements += [t.Comment(at, text) for text in self.by_line.pop(at.line, ())]
                statements.append(map_blocks(statement, self.block))
        return tuple(statements)
