"""The text as rows, each with its margin: the indentation, and any number or bullet."""

import re
from collections import Counter
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from flowdeck.languages.pseudocode.listing import INDENT
from flowdeck.languages.pseudocode.margins import SPACES, TAB_WIDTH
from flowdeck.languages.pseudocode.scanner import ScannedLine
from flowdeck.languages.pseudocode.spellings import VERBS
from flowdeck.languages.pseudocode.tidying import TITLE_NOUNS, TITLE_WORDS

NUMBER = re.compile(r"\d+(?:\.\d+)*")
LETTER = re.compile(r"\b[a-z](?=[.)])")


class TextRow(NamedTuple):
    margin: str
    body: str
    ending: str = ""  # by default, the text's usual one
    number: str = ""  # the one that it had before the edit

    @property
    def text(self) -> str:
        return self.margin + self.body


class TextRows:
    def __init__(self, text: str, scanned: list[ScannedLine]) -> None:
        kept = text.rstrip("\r\n")
        pieces = re.split(r"(\r*\n|[\r\v])", kept)
        self.newline = "\r\n" if "\r\n" in text else "\n"
        self.tail = text[len(kept) :] if kept else self.newline
        self.scanned = scanned
        endings = [*pieces[1::2], ""]
        self.all = list(map(_split, pieces[::2], scanned, endings)) if kept.strip() else []

    def joined(self, rows: list[TextRow]) -> str:
        if not rows:
            return ""
        *others, last = rows
        return "".join(row.text + (row.ending or self.newline) for row in others) + last.text + self.tail

    # Comments

    def after_comment(self, stop: int) -> int:
        """The row before `stop` may begin a comment that goes on below."""
        comment = self.scanned[stop - 1].comment
        if comment.startswith("/*") and comment.rfind("/*") > comment.rfind("*/"):
            ends = (line.number for line in self.scanned[stop:] if "*/" in line.comment)
            return next(ends, len(self.scanned))
        return stop

    def with_comments_above(self, start: int, least: int) -> int:
        """Comments straight above a statement go with it, but for any that are the whole text's heading."""
        row = start
        while row > least and self.scanned[row - 1].comment and not self.scanned[row - 1].tokens:
            row -= 1
        if row:
            return row
        comments = [line.comment for line in self.scanned[:start]]
        last = max((row for row, comment in enumerate(comments) if _is_a_heading(comment)), default=None)
        if last is None:
            return 0
        return start if any("*/" in comment for comment in comments[last:]) else last + 1

    def comments_in(self, rows: range) -> list[TextRow]:
        """What is left of those rows without their code."""
        margin = re.sub(r"\S", " ", self.all[rows.start].margin) if rows else ""
        left = []
        for row in rows:
            line = self.scanned[row]
            if line.comment:
                left.append(TextRow(margin, line.comment) if line.tokens else self.all[row])
        return left

    # Margins

    @cached_property
    def _is_marked(self) -> bool:
        return any(line.marker for line in self.scanned)

    @cached_property
    def _steps_in(self) -> list[tuple[str, str]]:
        """The margins of each row of code that is followed by one further in, and of that one."""
        coded = [line for line in self.scanned if line.tokens]
        pairs = [(outer, inner) for outer, inner in pairwise(coded) if inner.indent > outer.indent]
        return [(self.all[outer.number - 1].margin, self.all[inner.number - 1].margin) for outer, inner in pairs]

    @cached_property
    def _unit(self) -> str:
        if any("\t" in inner[-1:] + inner[:1] for _, inner in self._steps_in):
            return "\t"
        widths = Counter(_width(inner) - _width(outer) for outer, inner in self._steps_in)
        return next((" " * width for width, _ in widths.most_common() if width > 1), INDENT)

    def deeper(self, margin: str, levels: int = 1) -> str:
        for _ in range(levels):
            margin = self._one_deeper(margin)
        return margin

    def _one_deeper(self, margin: str) -> str:
        if not margin.strip():
            return margin + self._unit
        outer, inner = next((pair for pair in self._steps_in if pair[0].strip()), ("", margin))
        if not inner.strip():
            return " " * _width(margin) + self._unit
        lead = self._unit if _lead(inner) > _lead(outer) and outer else ""
        if not (outer or NUMBER.search(margin)):  # a bullet goes in with its words
            lead = self._unit
        if level_of(inner) > level_of(outer) and NUMBER.search(margin):
            return lead + (inner.lstrip() if not level_of(margin) else NUMBER.sub(r"\g<0>.1", margin))
        return lead + margin if lead else margin + self._unit

    def shifted(self, rows: range, first_code: int, margin: str) -> list[TextRow]:
        """Those rows, as they would stand if the row `first_code` had that margin."""
        old, indent = self.all[first_code].margin, self.scanned[first_code].indent
        indents = sorted({line.indent for line in self.scanned[rows.start : rows.stop] if line.indent > indent})
        moved = []
        for row, line in zip(self.all[rows.start : rows.stop], self.scanned[rows.start : rows.stop], strict=True):
            if not row.body:
                moved.append(row)
            elif self._is_marked:
                own = self.deeper(margin, indents.index(line.indent) + 1 if line.indent > indent else 0)
                moved.append(row._replace(margin=own if line.tokens or line.marker else " " * _width(own)))
            else:
                further = row.margin[len(old) :] if row.margin.startswith(old) else " " * (line.indent - indent)
                moved.append(row._replace(margin=margin + further))
        return moved


def _is_a_heading(comment: str) -> bool:
    """Like `Name: Ada`, `By Ada`, `Pay Slip` or `This program adds`, and not like `Ask for the age`."""
    text = comment.strip("/*#'-=_ ")
    words = re.findall(r"[^\W\d]+", text)
    if not words or words[0].lower() in VERBS:
        return not words  # a ruled line
    is_capitalised = len(words) > 1 and not any(word.islower() for word in words)
    has_a_noun = any(word.lower() in (*TITLE_NOUNS, "title") for word in words)
    return is_capitalised or has_a_noun or words[0].lower() == "by" or bool(TITLE_WORDS.match(text))


def _split(text: str, line: ScannedLine, ending: str) -> TextRow:
    body = text[len(line.marker) :].lstrip(SPACES)
    margin = text[: len(text) - len(body)]
    return TextRow(margin, body, ending, number_in(margin))


def number_in(margin: str) -> str:
    return found[0] if (found := NUMBER.search(margin)) else ""


def _width(margin: str) -> int:
    return len(margin.expandtabs(TAB_WIDTH))


def _lead(margin: str) -> int:
    return _width(margin) - _width(margin.lstrip())


def level_of(margin: str) -> int:
    number = NUMBER.search(margin)
    return number[0].count(".") if number else int(bool(LETTER.search(margin)))
