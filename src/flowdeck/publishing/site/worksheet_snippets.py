"""A worksheet or its key as part of a page, with its PDF to download."""

import re
from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from html import escape

from flowdeck.documents.handout import Drawings, Grid, Handout, SampleRun
from flowdeck.documents.heading import Heading
from flowdeck.flowchart.in_words import in_words
from flowdeck.flowchart.labels import unwrap
from flowdeck.flowchart.svg import ChartDrawing
from flowdeck.publishing.site import chart_markup, markup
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
    link = markup.attributes(download=name, href=f"data:application/pdf;base64,{b64encode(pdf).decode()}")
    html = f"{_as_html(handout)}<p><a{link}>Download {'the key' if handout.is_key else 'this worksheet'} (PDF)</a></p>"
    if handout.is_key:
        return f'<details class="printed new-page" data-search-exclude><summary>The key</summary>{html}</details>'
    return f"<div>{html}</div>"


def _as_html(handout: Handout) -> str:
    panels = [_panel(title, map(escape, lines)) for title, lines in handout.exhibits]
    panels += map(_sample_run, handout.runs)
    for question, answer in handout.queries:
        panels.append(f"<p>{escape(question)}{answer and f'<br><code>{escape(answer)}</code>'}</p>")
    task = markup.each_in("p", map(escape, handout.task))
    if handout.drawings:
        return task + markup.beside("".join(panels), "".join(_charts(handout.drawings)))
    assert handout.grid
    listing = markup.numbered(markup.pseudocode_lines(line for _, line in handout.listing), "Pseudocode")
    return task + "".join(panels) + listing + _table(handout.grid, handout.is_key)


def _panel(title: str, lines: Iterable[str]) -> str:
    text = "\n".join(lines)
    details = markup.attributes(tabindex="0", role="group", aria_label=title)
    return f'<b>{escape(title)}</b><div class="console"{details}><pre>{text}</pre></div>'


def _sample_run(run: SampleRun) -> str:
    lines = [escape(shown) + (f"<kbd><u>{escape(typed)}</u></kbd>" if typed else "") for shown, typed in run.lines]
    return _panel(run.title, lines) + (run.remark and f"<p>{escape(run.remark)}</p>")


def _table(grid: Grid, is_key: bool) -> str:
    rows = [map(escape, row) for row in grid.rows]
    return markup.table(map(escape, grid.headings), rows, "trace" if is_key else "trace blank")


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
