"""A Markdown file, line for line. Pseudocode is often typed into one as it is, so only plain markup is undone."""

import html
import re

from markdown_it import MarkdownIt
from markdown_it.token import Token

from flowdeck.intake import document as d
from flowdeck.intake.document import Cell, Document, Line, Look, Run
from flowdeck.intake.texts import decode

MAX_TEXT_BYTES = 500_000  # without its pictures
CHARTS = ("mermaid", "flow", "dot", "graphviz", "plantuml")
NOT_PROGRAMS = (*CHARTS, "console", "output", "json", "csv", "html", "css")
PICTURE = re.compile(r"!\[[^\]\n]{0,200}\][(\[][^)\]\n]{0,500}[)\]]|<img\b[^>\n]{0,500}>")
SPAN = re.compile(r"~~(.{1,300}?)~~|<(s|del|strike|sup|sub)>(.{1,300}?)</\2>")
LOOKS = {"sup": Look.SUPERSCRIPT, "sub": Look.SUBSCRIPT}
# Only round whole words, so that a*b*c and 2**n stay as they are.
EMPHASIS = re.compile(r"(?<![\w*)\]])(\*{1,3}|`)(?=[^\s*])(.{1,300}?)(?<=[^\s*])\1(?![\w*(])")
TAG = re.compile(r"</?(?:br|b|i|u|p|em|strong|pre|code|div|span|details|summary) ?/?>|<!--.{0,300}?-->|\\$")
QUOTED = re.compile(r'("[^"]*")')


def read(data: bytes, file: str) -> Document:
    text = re.sub(r"base64,[\w+/=]+", "", re.sub(r"\r\n?", "\n", decode(data, file)))
    source = text.split("\n")
    if len(text) > MAX_TEXT_BYTES or len(source) > d.MOST_LINES:
        raise d.too_large(file, f"{MAX_TEXT_BYTES // 1000} kB or {d.MOST_LINES:,} lines")
    if text.count("|") > d.MOST_LINES:
        raise d.too_large(file, f"{d.MOST_LINES:,} cells")
    tokens = MarkdownIt("commonmark").enable("table").disable("inline").parse(text)
    lines = [_line(re.sub(r"^(\s*)[-*+] (?:\[[ x]\] )?", r"\1• ", re.sub(r"^(?:> ?)+", "", own))) for own in source]
    for position, token in enumerate(tokens):
        start, end = token.map or (0, 0)
        if token.type == "fence":
            lines[start:end] = _fenced(token, end - start)
        elif token.type == "hr":
            lines[start] = Line("")
        elif token.type == "heading_open" and token.markup.startswith("#"):
            lines[start] = _line(tokens[position + 1].content)._replace(is_heading=True)
        elif token.type == "heading_open":  # a rule under a paragraph makes all of it one
            lines[start], lines[end - 1] = lines[start]._replace(is_heading=end - start == 2), Line("")
    for number, token in reversed(list(enumerate(tokens))):
        if token.type == "table_open" and token.map:
            lines[token.map[0] : token.map[1]] = _table(tokens, number)
    has_a_chart = any(token.type == "fence" and token.info.strip().lower() in CHARTS for token in tokens)
    has_struck_text = any(d.has_struck_text(_runs(own)) for own in source if "~~" in own or "</" in own)
    return Document(lines, has_a_chart, bool(PICTURE.search(text)), has_struck_text)


def _fenced(token: Token, length: int) -> list[Line]:
    code = [] if token.info.strip().lower() in NOT_PROGRAMS else token.content.removesuffix("\n").split("\n")
    return [Line(""), *(Line(own, is_fenced=True) for own in code), *[Line("")] * length][:length]


def _table(tokens: list[Token], start: int) -> list[Line]:
    lines, row, column = [], -1, 0
    for position in range(start, len(tokens)):
        token = tokens[position]
        if token.type == "table_close":
            break
        if token.type == "tr_open":
            row, column = row + 1, 0
        elif token.type == "inline":
            pieces = re.split(r"<br ?/?>", token.content)
            lines += [_line(piece)._replace(cell=Cell(start, row, column)) for piece in pieces]
            column += 1
    return lines


def _line(text: str) -> Line:
    is_bold = bool(re.fullmatch(r"\*\*[^*]+\*\*:?\s*", text)) and not text.isupper()
    line = d.paragraph(_runs(text), is_heading=is_bold)[0]
    has_maths = re.search(r"\$[^$]*[\\^_][^$]*\$", QUOTED.sub("", text[:500]))
    return line._replace(doubt="this line has an equation that can't be read") if has_maths else line


def _runs(text: str) -> list[Run]:
    pieces = SPAN.split(TAG.sub("", PICTURE.sub("", text)))
    runs = [Run(_plain(pieces[0]))]
    for struck, tag, inner, after in zip(*[iter(pieces[1:])] * 4, strict=True):
        runs += [Run(struck or inner, LOOKS.get(tag, Look.STRUCK)), Run(_plain(after))]
    return runs


def _plain(text: str) -> str:
    """Stars between quotes are to be displayed."""
    pieces = QUOTED.split(text)
    text = "".join(own.replace("*", "\0").replace("`", "\1") if n % 2 else own for n, own in enumerate(pieces))
    text = EMPHASIS.sub(r"\2", EMPHASIS.sub(r"\2", text)).replace("\0", "*").replace("\1", "`")
    text = re.sub(r"\\([-*_=<>+.#!()\[\]])", r"\1", text).replace("&emsp;", "    ")
    return re.sub(r"&#?\w{1,8};", lambda found: html.unescape(found[0]).replace("\n", " "), text)
