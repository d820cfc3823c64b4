"""A worksheet or its key as part of a page, with its PDF to download."""

import re
from base64 import b64encode
from collections.abc import Iterator, Sequence
from html import escape

from flowdeck.documents.handout import Drawings, Handout
from flowdeck.documents.heading import Heading
from flowdeck.flowchart.in_words import in_words
from flowdeck.flowchart.labels import unwrap
from flowdeck.flowchart.svg import ChartDrawing
from flowdeck.publishing.site import chart_markup, markup
from flowdeck.publishing.site.templating import render
from flowdeck.runner.console import Inputs
from flowdeck.target import Target
from flowdeck.worksheets import kinds
from flowdeck.worksheets.subject import Subject

PART = re.compile(rf"(?P<kind>{'|'.join(kinds.MAKERS)})(-(?P<seed>[0-9]+))?(?P<key>-key)?")


def worksheet(target: Target, examples: Sequence[Inputs], part: str, paper: str) -> str:
    """`part` is like `mistake`, `blanks-2` or `trace-key`. A trace with no number is of the first example."""
    asked = PART.fullmatch(part)
    if not asked:
        raise KeyError(part)
    kind, seed = asked["kind"], int(asked["seed"] or 0)
    given = examples[0] if examples and kind == "trace" and not seed else Inputs(seed=seed)
    if examples:
        given = given._replace(options=examples[0].options)
    made = kinds.MAKERS[kind](Subject(target, given, examples), seed)
    handout = made.key if asked["key"] else made.sheet
    name, pdf = kinds.as_file(handout, target, kind, seed, Heading(paper=paper), print)
    program = "".join(_charts(handout.drawings)) if handout.drawings else _listing_and_table(handout)
    return render("worksheet.html", "whole", handout=handout, program=program, name=name, pdf=b64encode(pdf).decode())


def _listing_and_table(handout: Handout) -> str:
    assert handout.grid
    listing = markup.numbered(markup.pseudocode_lines(line for _, line in handout.listing), "Pseudocode")
    headings, rows = map(escape, handout.grid.headings), [map(escape, row) for row in handout.grid.rows]
    return listing + markup.table(headings, rows, "trace" if handout.is_key else "trace blank")


def _charts(drawings: Drawings) -> Iterator[str]:
    for name in drawings.names:
        chart = drawings.charts.chart(name)
        marked = {(spot.line, spot.words) for spot in drawings.marked}
        classes = {
            symbol.name: "changed"
            for symbol in chart.symbols
            if any((symbol.figure.line, words) in marked for words in unwrap(symbol.figure.lines))
        }
        svg = ChartDrawing(chart).with_classes(f"Flowchart of {name}", classes, {})
        yield chart_markup.figure(svg, name, in_words(chart))
