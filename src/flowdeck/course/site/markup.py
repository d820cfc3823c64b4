"""The HTML for a chart, a listing and a run. Each is one block that Markdown passes through untouched."""

import re
from collections.abc import Iterable, Mapping
from html import escape, unescape

from pygments.lexers.python import PythonLexer
from pygments.token import Token, is_token_subtype

from flowdeck.course.transcripts import Transcript
from flowdeck.flowchart import render
from flowdeck.flowchart.chart import Arrow, Chart, Symbol
from flowdeck.flowchart.labels import unwrap
from flowdeck.flowchart.render import Picture
from flowdeck.pseudocode import highlight

Pieces = list[tuple[str, str]]
PYTHON_STYLES = {Token.Keyword: "keyword", Token.Operator.Word: "keyword", Token.Comment: "comment"}
PYTHON_STYLES |= {Token.String.Doc: "comment", Token.String: "string"}
MARKS = {"added": "+", "changed": "~", "removed": "−"}


def attributes(**values: object) -> str:
    return "".join(f' {key.replace("_", "-")}="{escape(str(value))}"' for key, value in values.items() if value)


def python_lines(text: str) -> list[Pieces]:
    lines: list[Pieces] = [[]]
    for token, words in PythonLexer(stripnl=False).get_tokens(text):
        style = next((style for kind, style in PYTHON_STYLES.items() if is_token_subtype(token, kind)), "plain")
        for count, part in enumerate(words.split("\n")):
            lines += [[]] if count else []
            lines[-1].append((style, part))
    return lines[:-1]


def pseudocode_lines(lines: Iterable[str]) -> list[Pieces]:
    return [highlight.pieces(line) for line in lines]


def line(number: int, pieces: Pieces, mark: str = "", origin: str = "") -> str:
    plain = "".join(text for _, text in pieces)
    words = "".join(
        escape(t) if style == "plain" else f'<span class="{style}">{escape(t)}</span>' for style, t in pieces
    )
    tag = {"": "span", "removed": "del"}.get(mark, "ins")
    details = attributes(data_line=number, data_mark=MARKS.get(mark), data_origin=origin)
    return f'<{tag} class="line"{details} style="--indent:{len(plain) - len(plain.lstrip())}">{words}\n</{tag}>'


def listing(lines: Iterable[str], title: str = "", **data: str) -> str:
    heading = f'<div class="listing-title">{escape(title)}</div>' if title else ""
    details = attributes(**{f"data_{key}": value for key, value in data.items()})
    return f'<div class="listing"{details}>{heading}<pre>{"".join(lines)}</pre></div>'


def numbered(lines: list[Pieces], title: str = "") -> str:
    return listing((line(number, pieces) for number, pieces in enumerate(lines, 1)), title)


def beside(*columns: str) -> str:
    return f'<div class="beside">{"".join(f"<div>{column}</div>" for column in columns)}</div>'


def console(transcript: Transcript, title: str) -> str:
    """As a terminal shows it: what was typed stands after its prompt."""
    parts, done = [], 0
    for position, entry in transcript.typed:
        before = re.sub(r" \n\Z", " ", transcript.output[done:position])
        parts.append(f"{escape(before)}<kbd>{escape(entry)}</kbd>\n")
        done = position
    details = attributes(tabindex="0", role="group", aria_label=f"Run: {title}")
    return f'<div class="console"{details}><pre>{"".join(parts)}{escape(transcript.output[done:])}</pre></div>'


def inline_svg(picture: Picture, label: str, lines: Mapping[str, int] = {}, marks: Mapping[int, str] = {}) -> str:
    """Graphviz's ids would clash on a page, so symbols and arrows are named by data attributes."""

    def rename(group: re.Match[str]) -> str:
        kind, name, inside = group[1], unescape(group[2]), group[3]
        number = lines.get(name, 0)
        mark = marks.get(number, "")
        if number:
            sign = MARKS.get(mark, "")
            inside = re.sub(r"<text([^>]*)>(\d+</text>\s*)$", rf'<text class="number"\1>{sign}\2', inside)
        return f'<g class="{kind} {mark}"{attributes(data_name=name, data_line=number)}>{inside}</g>'

    svg = re.sub(r'<g id="\w+" class="(node|edge)">\s*<title>(.*?)</title>(.*?)</g>', rename, picture.svg, flags=re.S)
    svg = re.sub(r'<title>.*?</title>|<polygon fill="white" stroke="none"[^>]*>| id="graph0"', "", svg)
    svg = re.sub(r' font-family="[^"]*"| xml:space="preserve"| xmlns(:xlink)?="[^"]*"|\n', "", svg)
    opening = f'<svg{attributes(role="img", aria_label=label)} style="--width:{picture.width}px"'
    return re.sub(r'<svg width="\w+" height="\w+"', lambda _: opening, svg)


def chart_svg(chart: Chart, marks: Mapping[int, str] = {}) -> str:
    lines = {symbol.name: symbol.figure.line for symbol in chart.symbols}
    return inline_svg(render.picture(chart), f"Flowchart of {chart.name}", lines, marks)


def in_words(chart: Chart) -> list[str]:
    """A numbered walk through the chart, for someone who can't see it."""
    shown = [symbol for symbol in chart.symbols if symbol.figure.kind not in ("junction", "connector")]
    numbers = {symbol.name: count for count, symbol in enumerate(shown, 1)}
    exits: dict[object, list[Arrow]] = {}

    def key(symbol: Symbol) -> object:
        return symbol.figure.lines if symbol.figure.kind == "connector" else symbol.name

    def lands_on(symbol: Symbol) -> int:
        for _ in chart.symbols:
            if symbol.name not in numbers:
                symbol = exits[key(symbol)][0].target
        return numbers.get(symbol.name, 0)

    for arrow in chart.arrows:
        exits.setdefault(key(arrow.source), []).append(arrow)
    sentences = []
    for count, symbol in enumerate(shown, 1):
        text = "; ".join(unwrap(symbol.figure.lines))
        text += "" if text.endswith("?") else "."
        for arrow in sorted(exits.get(symbol.name, []), key=lambda arrow: arrow.label, reverse=True):
            if arrow.label or lands_on(arrow.target) != count + 1:
                way = f"{'On' if arrow.dashed else 'If'} {' '.join(arrow.label)}, go" if arrow.label else "Go"
                text += f" {way} to step {lands_on(arrow.target)}."
        sentences.append(text)
    return sentences


def figure(svg: str, caption: str, words: Iterable[str], program: str = "") -> str:
    steps = "".join(f"<li>{escape(sentence)}</li>" for sentence in words)
    view = f'<div class="chart-view"{attributes(tabindex="0", role="group", aria_label=caption)}>{svg}</div>'
    return (
        f'<div class="chart"{attributes(data_program=program)}><div class="chart-bar"><b>{escape(caption)}</b></div>'
        f"{view}<details><summary>In words</summary><ol>{steps}</ol></details></div>"
    )


def chart_figure(chart: Chart, program: str = "", marks: Mapping[int, str] = {}) -> str:
    return figure(chart_svg(chart, marks), chart.name, in_words(chart), program)


def table(headings: Iterable[str], rows: Iterable[Iterable[str]], kind: str = "") -> str:
    """The cells are HTML already."""
    head = "".join(f"<th>{heading}</th>" for heading in headings)
    body = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    return f'<table class="ruled {kind}"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'
