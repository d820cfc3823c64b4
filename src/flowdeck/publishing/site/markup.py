"""The HTML for a listing, a run and a table. Each is one block that Markdown passes through untouched."""

import re
from collections.abc import Iterable
from enum import StrEnum
from html import escape

from flowdeck.languages.language import Pieces
from flowdeck.languages.pseudocode import highlight
from flowdeck.runner.console import Run

Numbered = list[tuple[int, Pieces]]
# The theme's search skips what has this, but only as far as the first end tag of the same name.
NOT_SEARCHED = "data-search-exclude"


class LineChange(StrEnum):
    ADDED = "added"
    CHANGED = "changed"
    REMOVED = "removed"


SIGNS = {LineChange.ADDED: "+", LineChange.CHANGED: "~", LineChange.REMOVED: "−"}


def attributes(**values: object) -> str:
    """Those that have a value, each after a space, with - for the _ in its name."""
    return "".join(f' {key.replace("_", "-")}="{escape(str(value))}"' for key, value in values.items() if value)


def pseudocode_lines(lines: Iterable[str]) -> list[Pieces]:
    return [highlight.pieces(line) for line in lines]


def plain_text(pieces: Pieces) -> str:
    return "".join(text for _, text in pieces)


def indent_of(text: str) -> int:
    return len(text) - len(text.lstrip())


def line(number: int, pieces: Pieces, change: LineChange | None = None, origin: str = "", anchor: str = "") -> str:
    tag, sign = "span", ""
    if change:
        tag, sign = "del" if change is LineChange.REMOVED else "ins", SIGNS[change]
    details = attributes(id=anchor, data_line=number, data_mark=sign, data_origin=origin)
    words = "".join(_styled(style, text) for style, text in pieces)
    return f'<{tag} class="line"{details} style="--indent:{indent_of(plain_text(pieces))}">{words}\n</{tag}>'


def _styled(style: str, text: str) -> str:
    return escape(text) if style == "plain" else f'<span class="{style}">{escape(text)}</span>'


def listing(lines: Iterable[str], title: str = "", workbench: str = "", **data: str) -> str:
    """`workbench` is the address that opens it there."""
    link = f"<a{attributes(href=workbench)}>Open in the workbench</a>" if workbench else ""
    heading = f'<div class="listing-title" {NOT_SEARCHED}>{escape(title)}{link}</div>' if title else ""
    details = attributes(**{f"data_{key}": value for key, value in data.items()})
    return f'<div class="listing"{details}>{heading}<pre {NOT_SEARCHED}>{"".join(lines)}</pre></div>'


def numbered(lines: list[Pieces], title: str = "", workbench: str = "") -> str:
    return listing((line(number, pieces) for number, pieces in enumerate(lines, 1)), title, workbench)


def beside(*columns: str, anchor: str = "") -> str:
    return f'<div class="beside"{attributes(id=anchor)}>{each_in("div", columns)}</div>'


def console(run: Run, title: str) -> str:
    """As a terminal shows it: what was typed stands after its prompt."""
    turns, rest = run.turns
    parts = [escape(re.sub(r" \n\Z", " ", before)) + f"<kbd>{escape(entry)}</kbd>\n" for before, entry in turns]
    details = attributes(tabindex="0", role="group", aria_label=f"Run: {title}")
    return f'<div class="console"{details}><pre {NOT_SEARCHED}>{"".join(parts)}{escape(rest)}</pre></div>'


def table(headings: Iterable[str], rows: Iterable[Iterable[str]], css_class: str = "") -> str:
    """The cells are HTML already."""
    head = each_in("th", headings)
    body = each_in("tr", [each_in("td", row) for row in rows])
    return f'<table class="ruled {css_class}"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'


def each_in(tag: str, contents: Iterable[str]) -> str:
    """With spaces between, or search would run their words together."""
    return " ".join(f"<{tag}>{content}</{tag}>" for content in contents)
