"""A PDF with text. Its lines, indentation, tables and charts are all worked out from where things are painted."""

import io
import logging
import re
import unicodedata
from bisect import bisect_left
from collections import Counter
from itertools import groupby, pairwise
from statistics import median
from typing import Any, NamedTuple

import pypdf

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.intake import document as d
from flowdeck.intake.document import Cell, Document, Font, Line, Look, Run
from flowdeck.intake.pdf_attachments import as_attached, with_warning
from flowdeck.intake.pdf_charts import NEAR, charts_on
from flowdeck.intake.pdf_columns import Column, in_reading_order
from flowdeck.intake.pdf_marks import MOST_BYTES, THIN, Box, Glyph, Page, Painter

MOST_PAGES, FEWEST_CENTRED, FEWEST_IN_A_COLUMN, FEWEST_FULL = 100, 4, 2, 4
GUTTER, NARROWEST_SPACE = 1.5, 0.19  # times the size of the type
LIMITS = ("zlib", "lzw", "run_length", "brotli", "array_based_stream")
# These lengths are in points.
EDGE, WIDEST_MARGIN, SMALLEST_PICTURE, COLUMN, PADDING = 62, 90, 40, 4.5, 6
PAGE_NUMBER = re.compile(r"(?i)(page )?\d+( ?(of|/) ?\d+)?|- ?\d+ ?-|\d+ ?\| ?p ?a ?g ?e")
STARTS_A_LINE = re.compile(
    r"(?i)[^\w+*/=<>&] |\w{1,3}[.)] |//|#|}|[\w.\[\]]+( ?([-+*/:]?=(?!=)|←|<-)|\()"
    r"|(end ?\w*|else|elif|if|while|for|until|return|display|print|output|input|set|call|read|get)\b"
)
GOES_ON = re.compile(r"(?i)([-+*/,(=<>&]|\b(and|or|to|the|of|an?|is|than|by|with))$")


class Row(NamedTuple):
    """Glyphs on one baseline, from left to right, with none blank at the start."""

    glyphs: list[Glyph]
    runs: list[Run]
    baseline: float
    size: float
    page: int
    cell: Cell | None = None
    wall: float = 0  # the right edge of its cell
    rules_above: int = 0  # which two rows of one cell share
    doubt: str = ""
    column: Column | None = None  # of the page, if it has several

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs).strip()

    @property
    def left(self) -> float:
        return self.glyphs[0].left

    @property
    def right(self) -> float:
        return next(glyph.right for glyph in reversed(self.glyphs) if glyph.text.strip())


def read(data: bytes, file: str) -> Document:
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # it would print each flaw that it gets past
    limits: dict[str, Any] = {f"{name}_maximum_output_length": MOST_BYTES for name in LIMITS}
    try:
        with pypdf.apply_configuration(page_tree_maximum_entries=20 * MOST_PAGES, **limits):
            reader = pypdf.PdfReader(io.BytesIO(data))
            if len(reader.pages) > MOST_PAGES:
                raise d.too_large(file, f"{MOST_PAGES} pages")
            if document := as_attached(reader, file):
                return document
            return with_warning(_of_pages(list(map(Painter(file).page, reader.pages))), reader)
    except pypdf.errors.LimitReachedError:
        raise d.too_large(file, f"{MOST_PAGES} pages or {MOST_BYTES // 1_000_000} MB of drawing") from None
    except pypdf.errors.FileNotDecryptedError:
        raise FlowdeckError(f"{file} has a password", hint="Save it again without one.") from None


def _of_pages(pages: list[Page]) -> Document:
    rows: list[Row] = []
    has_a_drawing, has_slants = False, any(box.is_slanted for page in pages for box in page.shapes)
    for number, page in enumerate(pages):
        drawings = charts_on(page, has_slants)
        has_a_drawing |= bool(drawings)
        glyphs = [glyph for glyph in page.glyphs if not any(box.holds(glyph) for box in drawings)]
        for own, column in in_reading_order(page._replace(glyphs=glyphs)):
            found = _with_columns_doubted(_rows(page._replace(glyphs=own), number), page.box)
            rows += [row._replace(column=column) for row in found]
    rows = _without_furniture(rows, pages)
    centred = _centred(rows, pages)
    rows = _with_tables_apart([_moved_left(row) for position, row in enumerate(rows) if position not in centred])
    has_a_picture = any(min(box.width, box.height) > SMALLEST_PICTURE for page in pages for box in page.pictures)
    lines = (_of_listing(rows) or _of_paragraphs(rows, pages[0].box)) if rows else []
    has_struck_text = any(d.has_struck_text(row.runs) for row in rows)
    return Document(lines, has_a_drawing, has_a_picture or not (rows or has_a_drawing), has_struck_text)


def _bands(glyphs: list[Glyph]) -> list[list[Glyph]]:
    """What is on one line, raised or lowered. A large blank between two lines doesn't join them."""
    bands: list[list[Glyph]] = []
    for glyph in sorted((own for own in glyphs if own.text.strip()), key=lambda own: -own.baseline):
        last = bands[-1][-1] if bands else None
        if last and last.baseline - glyph.baseline < 0.55 * max(glyph.size, last.size):
            bands[-1].append(glyph)
        else:
            bands.append([glyph])
    by_baseline = {round(glyph.baseline): band for band in bands for glyph in band}
    for blank in (own for own in glyphs if not own.text.strip()):
        by_baseline.get(round(blank.baseline), []).append(blank)
    return bands


def _rows(page: Page, number: int) -> list[Row]:
    rules = [box for box in page.shapes if box.height < THIN < box.width]
    walls = [box for box in page.shapes if box.width < THIN < box.height]
    rows = []
    for position, band in enumerate(_bands(page.glyphs)):
        band.sort(key=lambda glyph: glyph.left)
        size = max(glyph.size for glyph in band)
        baseline = median(glyph.baseline for glyph in band if glyph.size > 0.85 * size) if size else 0
        through = [box for box in rules if 0.12 * size < (box.top + box.bottom) / 2 - baseline < 0.5 * size]
        edges = sorted({round(box.left / THIN) * THIN for box in walls if box.bottom <= baseline + 1 <= box.top})
        for column, own in groupby(band, key=lambda glyph: bisect_left(edges, glyph.left + THIN / 2)):
            glyphs = list(own)
            if start := next((n + 1 for n, glyph in enumerate(glyphs) if glyph.text.strip()), 0):
                cell = Cell(len(edges), number * d.MOST_LINES + position, column) if len(edges) > 2 else None
                runs = _runs(glyphs[start - 1 :], through[:20])
                wall, left = edges[column] if 0 < column < len(edges) else 0, glyphs[start - 1].left
                above = sum(box.bottom > baseline + size / 2 and box.left < left < box.right for box in rules if wall)
                rows.append(Row(glyphs[start - 1 :], runs, baseline, size, number, cell, wall, above))
    return rows


def _moved_left(row: Row) -> Row:
    """To stand under the first column."""
    if not (shift := row.column and row.column.shift):
        return row
    glyphs = [glyph._replace(left=glyph.left - shift, right=glyph.right - shift) for glyph in row.glyphs]
    return row._replace(glyphs=glyphs, wall=row.wall and row.wall - shift)


def _with_columns_doubted(rows: list[Row], page: Box) -> list[Row]:
    """Words that stand beside others, across a gap, and were painted with them, may be remarks or a table."""
    starts: dict[int, float] = {}  # the baseline of what stands beside each row
    for position, row in enumerate(rows):
        near = [own for own in rows[max(0, position - 1) : position + 2] if abs(own.baseline - row.baseline) < row.size]
        inked = sorted((glyph for own in near for glyph in own.glyphs if glyph.text.strip()), key=lambda own: own.left)
        for count, (before, glyph) in enumerate(pairwise(() if row.cell else inked), 1):
            if glyph.left - before.right > GUTTER * row.size and glyph.left > page.left + page.width / 3:
                left, right = ("".join(own.text for own in side) for side in (inked[:count], inked[count:]))
                is_inside = len(d.QUOTES.findall(left)) % 2 or "//" in left
                if re.search(r"[^\W\d]{2}", left) and re.match(r"[\w•●▪{}]", right) and not is_inside:
                    starts[position] = glyph.baseline
                break
    if len(set(starts.values())) < FEWEST_IN_A_COLUMN:
        return rows
    return [row._replace(doubt=d.IN_COLUMNS) if position in starts else row for position, row in enumerate(rows)]


def _runs(glyphs: list[Glyph], rules: list[Box]) -> list[Run]:
    unnamed = sum(glyph.text == "\0" for glyph in glyphs)
    if unnamed > max(2, sum(glyph.text.isspace() for glyph in glyphs)):  # they part its words, so they are its spaces
        glyphs = [glyph._replace(text=" ") if glyph.text == "\0" else glyph for glyph in glyphs]
    runs, before, level = [], glyphs[0], glyphs[0]
    for glyph in glyphs:
        middle, gap = (glyph.left + glyph.right) / 2, glyph.left - before.right
        if glyph is not before and glyph.text == before.text and glyph.left - before.left < 0.05 * glyph.size:
            continue  # painted twice, to look bold
        if gap > min(0.6 * glyph.space, NARROWEST_SPACE * glyph.size) > 0:  # a font with no space has a guessed width
            runs.append(Run(" " * min(d.MOST_COLUMNS, max(1, round(gap / glyph.space)))))
        rise, look = (glyph.baseline - level.baseline) / (level.size or 1), Look.PLAIN
        if any(rule.left <= middle <= rule.right for rule in rules):
            look = Look.STRUCK if abs(rise) < 0.15 else Look.EQUATION  # the rule is then a fraction's
        elif abs(rise) > 0.08 and glyph.size < 0.85 * level.size:
            look = Look.SUPERSCRIPT if rise > 0 else Look.SUBSCRIPT
        elif re.search("[\U0001d400-\U0001d7ff√∑]", glyph.text) or (abs(rise) > 0.3 and glyph.text.strip()):
            look = Look.EQUATION
        elif glyph.text.strip():
            level = glyph
        font = Font(size=glyph.size, is_stressed=glyph.is_bold)
        is_joined = re.search("[\ufb00-\ufb06\U0001d400-\U0001d7ff]", glyph.text)
        text = unicodedata.normalize("NFKC", glyph.text) if is_joined else glyph.text
        runs.append(Run(re.sub(r"[\0-\x08\n-\x1f]", d.UNREAD, text.replace("\t", " ")), look, font))
        before = glyph
    return runs


def _without_furniture(rows: list[Row], pages: list[Page]) -> list[Row]:
    """Page numbers, and what stands in the margin of every page, or of every page but the first."""

    def key(row: Row) -> tuple[str, int]:
        return re.sub(r"\d+", "", row.text), round(row.baseline)

    def from_edge(row: Row) -> float:
        box = pages[row.page].box
        return min(box.top - row.baseline, row.baseline - box.bottom)

    def is_furniture(row: Row) -> bool:
        box = pages[row.page].box
        if PAGE_NUMBER.fullmatch(row.text):
            return from_edge(row) < (WIDEST_MARGIN if row.left > box.left + box.width / 5 else EDGE)
        is_centred = abs(row.left + row.right - box.left - box.right) < NEAR and row.left > box.left + box.width / 5
        if is_centred and is_above_first_page(row) and from_edge(row) < EDGE and not STARTS_A_LINE.match(row.text):
            return True
        is_running = repeats[key(row)] >= max(2, len(pages) - is_above_first_page(row))
        return from_edge(row) < WIDEST_MARGIN and is_running and not STARTS_A_LINE.match(row.text)

    def is_above_first_page(row: Row) -> bool:
        return row.page > 0 and row.baseline > top + row.size

    def doubted(row: Row) -> Row:
        is_odd = repeats[key(row)] > 1 or (is_above_first_page(row) and not STARTS_A_LINE.match(row.text))
        if is_odd and from_edge(row) < EDGE and (row.page, row.baseline) not in crowded:
            return row._replace(doubt="this line may be the page's header or footer")
        return row

    repeats = Counter(map(key, rows))
    close = [(a, b) for a, b in pairwise(rows) if a.page == b.page and 0 < a.baseline - b.baseline < 2 * a.size]
    crowded = {(row.page, row.baseline) for pair in close for row in pair}
    top = max((row.baseline for row in rows if not row.page), default=0)
    return [doubted(row) for row in rows if not is_furniture(row)]


def _centred(rows: list[Row], pages: list[Page]) -> set[int]:
    """The positions of rows that stand one under another's middle, as on a title page or in a chart with no arrows."""
    found: set[int] = set()
    middles = [round((row.left + row.right) / 2 / THIN) for row in rows]
    for _, same in groupby(range(len(rows)), key=middles.__getitem__):
        positions = list(same)
        boxes = [(rows[position], pages[rows[position].page].box) for position in positions]
        if len({round(row.left) for row, box in boxes if row.left > box.left + box.width / 5}) >= FEWEST_CENTRED:
            found.update(positions)
    return found


def _with_tables_apart(rows: list[Row]) -> list[Row]:
    runs = groupby(rows, key=lambda row: row.cell and row.cell.table)
    return [
        row._replace(cell=row.cell and row.cell._replace(table=number))
        for number, (_, own) in enumerate(runs)
        for row in own
    ]


def _line(row: Row, left: float, column: float) -> Line:
    margin = " " * min(d.MOST_COLUMNS, max(0, round((row.left - left) / column)))
    line = d.paragraph([Run(margin), *row.runs])[0]
    text = re.sub("^( *)[\ue000-\uf8ff]", r"\1•", line.text)  # a symbol font's bullet
    line = line._replace(text=text, cell=row.cell, doubt=row.doubt or line.doubt)
    return line._replace(page_column=row.column.number, doubt=line.doubt or row.column.doubt) if row.column else line


def _of_listing(rows: list[Row]) -> list[Line]:
    """As flowdeck prints one: numbers 10 points before the code, and none on the later rows of a long line."""
    starts = {position: start for position, row in enumerate(rows) if (start := _start_of_code(row))}
    gutters = {round(rows[position].glyphs[start - 1].right) for position, start in starts.items()}
    lines: list[Line] = []
    gutter = 0.0
    for position, row in enumerate(rows):
        if row.text.isdecimal() and round(row.right) in gutters:
            lines.append(Line(""))
        elif start := starts.get(position, 0):
            gutter, space = row.glyphs[start - 1].right, row.glyphs[0].space
            code = row._replace(glyphs=row.glyphs[start:], runs=_runs(row.glyphs[start:], []))
            lines.append(_line(code, gutter + 10, space))
        elif gutter and row.left > gutter + 10 + 7 * row.glyphs[0].space and abs(row.size - 9) < 0.01:
            lines[-1] = lines[-1]._replace(text=lines[-1].text + _line(row, row.left, 1).text)
        elif gutter and abs(row.size - 10) > 0.01:
            return []
        else:
            lines.append(Line(row.text, is_heading=True))
            gutter = 0
    return lines if 0 < len(gutters) <= 4 and len(starts) >= sum(line.is_heading for line in lines) / 3 else []


def _start_of_code(row: Row) -> int:
    digits = next((n for n, glyph in enumerate(row.glyphs[:6]) if not glyph.text.isdecimal()), 6)
    for start in range(1, min(digits + 1, len(row.glyphs))):
        cells = (row.glyphs[start].left - row.glyphs[start - 1].right - 10) / (0.602 * 9)
        if abs(row.size - 9) < 0.01 and cells > -0.05 and abs(cells - round(cells)) < 0.05:
            return start
    return 0


def _of_paragraphs(rows: list[Row], page: Box) -> list[Line]:
    """A wide gap is a blank line, and a row that ran into the margin is joined to the next."""
    left, size = min(row.left for row in rows), median(row.size for row in rows)
    right = _right_margin(rows, page)
    pitches = [a.baseline - b.baseline for a, b in pairwise(rows) if a.page == b.page and a.baseline > b.baseline]
    pitch = sorted(pitches)[len(pitches) // 3] if pitches else 0
    column = max(COLUMN, median(row.glyphs[0].space for row in rows))
    lefts = sorted({row.left for row in rows})
    stops = [own for before, own in pairwise([-1e9, *lefts]) if own - before > THIN / 2]  # so that rounding parts none
    lines: list[Line] = []
    cells: dict[tuple[int, float, int], tuple[Row, int]] = {}  # the last row of each, and the position of its line
    for before, row in zip([None, *rows], rows, strict=False):
        stop = stops[bisect_left(stops, row.left + 1e-6) - 1]
        line = _line(row, left + row.left - stop, column)._replace(is_heading=row.size > 1.15 * size)
        drop = before.baseline - row.baseline if before and before.page == row.page else 0
        cell = (row.page, row.wall, row.rules_above)
        if row.wall:
            above, position = cells.get(cell, (None, 0))
            is_close = above and above.baseline - row.baseline < 2 * row.size
            is_full = above and is_close and _is_full(above, row, row.wall - PADDING)
        else:
            above, position = before, len(lines) - 1
            edge = above.column.right if above and above.column else right
            is_full = above and drop < 1.4 * pitch and not (row.cell or above.cell) and _is_full(above, row, edge)
        if above and is_full and _wraps(above, row, lines[position]):
            so_far = lines[position]
            text = f"{so_far.text.rstrip()} {line.text.strip()}"
            lines[position] = so_far._replace(text=text, doubt=so_far.doubt or line.doubt)
        else:
            if row.wall and is_full and not re.match(r"(?i)[•●▪]|else|end|if\b|while\b|for\b", row.text):
                line = line._replace(doubt="this may be the rest of the line above it in its cell")
            lines += [Line("")] * (drop > 1.6 * pitch and not row.cell) + [line]
            position = len(lines) - 1
        cells[cell] = row, position
    return lines


def _right_margin(rows: list[Row], page: Box) -> float:
    """Where rows of prose end. With none, it is taken to match the left one."""
    ends = sorted((row.right for row in rows), reverse=True)
    matching = page.right - (sorted(row.left for row in rows)[len(rows) // 10] - page.left)
    if len(ends) > FEWEST_FULL and ends[FEWEST_FULL] > ends[0] - THIN and ends[0] > page.right - WIDEST_MARGIN:
        return ends[0]
    return max(matching, ends[0] - NEAR)


def _is_full(before: Row, row: Row, right: float) -> bool:
    """Whether the first word of `row` had no room after `before`."""
    word_end = next((glyph.left for glyph in row.glyphs if glyph.text.isspace()), row.right)
    word_end = min(word_end, row.left + right / 4)
    return before.right + row.glyphs[0].space + word_end - row.left >= right and abs(before.size - row.size) <= 1


def _wraps(before: Row, row: Row, so_far: Line) -> bool:
    text = so_far.text.rstrip()
    if len(d.QUOTES.findall(text)) % 2 or GOES_ON.search(text[-20:]):
        return True
    return not (STARTS_A_LINE.match(row.text) or (row.text[:1].isupper() and row.left > before.left - THIN))
