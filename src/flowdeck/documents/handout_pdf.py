"""Offers Typst several ways to set out a worksheet, the roomiest first, in the hope that one fits on a page."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.documents import one_page, pdf, sheets
from flowdeck.documents.fonts import Warn, check_fonts
from flowdeck.documents.handout import Drawings, Exhibit, Grid, Handout, SampleRun
from flowdeck.documents.heading import PAPER_SIZES, Heading
from flowdeck.documents.typesetter import typeset
from flowdeck.flowchart import pages, render
from flowdeck.flowchart.labels import cells
from flowdeck.flowchart.render import Picture
from flowdeck.flowchart.svg import PITCH

GUTTER = 16
NARROWEST_TEXT = 180  # of a column beside a chart or a table
PANEL_CELL, PANEL_MARGIN = 8.5 * PITCH, 12
WIDEST_PANEL = 250  # two fit across either paper
CELL_MARGIN = 4.5
NARROWEST_COLUMN, WIDEST_VALUE, WIDEST_OUTPUT = 4, 30, 46  # in characters
LEAST_VALUE, LEAST_OUTPUT = 7, 13  # below which a column's cells are not wrapped
SHARES_OF_A_PAGE = (0.8, 0.7, 0.6)  # that the words may leave for a chart
MOST_TRIED = 3  # ways to cut a chart, since Typst sets each one out to measure it
WORDS_HEIGHT = 40  # at the very least, of the words and the table's headings

Block = dict[str, Any]  # as handout.typ reads it


class TraceSize(NamedTuple):
    text: float
    line_height: float  # of the listing
    row_height: float  # of the table


ROOMY, SNUG, TIGHT = TraceSize(9, 12, 22), TraceSize(9, 11.5, 18), TraceSize(8, 9.4, 13)


def handout_pdf(handout: Handout, heading: Heading, warn: Warn) -> bytes:
    if not handout.drawings:
        return _typeset(list(_with_table(handout, heading)), heading, warn)
    layouts = list(_charts_with_the_words(handout, handout.drawings, heading))
    overleaf = _charts_overleaf(handout, handout.drawings, heading, first_page=2)
    pages_of_charts = len(overleaf["parts"][-1]["sheets"])
    first, *others = map(handout.drawings.charts.chart, handout.drawings.names)
    if not others and one_page.may_fit([first]):
        layouts += _chart_in_two_parts(handout, handout.drawings, heading, with_overleaf=pages_of_charts > 1)
    made = _typeset([*layouts, overleaf], heading, warn)
    pages_of_words = page_count(made) - pages_of_charts
    if pages_of_words > 1:  # so the connectors name the wrong pages
        return _typeset([_charts_overleaf(handout, handout.drawings, heading, pages_of_words + 1)], heading, warn)
    return made


def _typeset(layouts: list[Block], heading: Heading, warn: Warn) -> bytes:
    data = pdf.document_data(heading, [], [], warn) | {"layouts": layouts, "gutter": GUTTER}
    check_fonts([heading.text, str(layouts[-1])], warn)
    source = pdf.TEMPLATE.read_bytes() + Path(__file__).with_name("handout.typ").read_bytes()
    return typeset(source, data, format="pdf")


def page_count(made: bytes) -> int:
    return len(re.findall(rb"/Type ?/Page\b", made))


def _layout(size: Sequence[float], parts: list[Block]) -> Block:
    return {"width": size[0], "height": size[1], "parts": parts}


def _columns(widths: Sequence[float], columns: Sequence[list[Block]]) -> Block:
    return {"kind": "columns", "widths": widths, "columns": columns}


# Words


def _words(handout: Handout, width: float) -> list[Block]:
    """All but the program and the table."""
    parts: list[Block] = [] if handout.is_key else [{"kind": "name", "has_date": width > 1.5 * NARROWEST_TEXT}]
    parts += [{"kind": "paragraph", "words": words} for words in handout.task]
    parts += _side_by_side([*handout.exhibits, *handout.runs], width)
    return parts + [{"kind": "question", **question._asdict()} for question in handout.questions]


def _side_by_side(panels: Sequence[Exhibit | SampleRun], width: float) -> Iterator[Block]:
    """In rows, each with as many as fit. Those with long lines may wrap, to stand two abreast on a page."""
    rows: list[list[Exhibit | SampleRun]] = []
    for panel in panels:
        if rows and sum(_needed_width(own) + GUTTER for own in rows[-1]) + _needed_width(panel) <= width:
            rows[-1].append(panel)
        else:
            rows.append([panel])
    for row in rows:
        needs = list(map(_needed_width, row))
        widths = [need * (width - GUTTER * (len(row) - 1)) / sum(needs) for need in needs]
        yield _columns(widths, [[_panel(panel, own)] for panel, own in zip(row, widths, strict=True)])


def _needed_width(panel: Exhibit | SampleRun) -> float:
    texts = [line if isinstance(line, str) else line.shown + (line.typed or "") for line in panel.lines]
    return min(max(16, *map(cells, [panel.title, *texts])) * PANEL_CELL + PANEL_MARGIN, WIDEST_PANEL)


def _panel(panel: Exhibit | SampleRun, width: float) -> Block:
    if isinstance(panel, SampleRun):
        return _run(panel, width)
    return {"kind": "exhibit", "title": panel.title, "lines": [_breakable(line, width) for line in panel.lines]}


def _run(run: SampleRun, width: float) -> Block:
    lines = [(_breakable(shown, width), typed and _breakable(typed, width)) for shown, typed in run.lines]
    return {"kind": "run", "title": run.title, "lines": lines, "remark": run.remark}


def _breakable(text: str, width: float) -> str:
    """Typst breaks no word, so one that is wider than its panel is given places to break."""
    most = int((width - PANEL_MARGIN) / PANEL_CELL) - 4
    return re.sub(rf"\S{{{most}}}(?=\S)", lambda found: f"{found[0]}\u200b", text)


# Charts


def _charts_with_the_words(handout: Handout, drawings: Drawings, heading: Heading) -> Iterator[Block]:
    """Under them or beside them; failing that, under them in two columns."""
    paper, (across, down) = PAPER_SIZES[heading.paper], pdf.room(heading)
    layouts = [drawings.charts.layouts(name) for name in drawings.names]
    pictures = [list(map(render.picture_for_print, ways)) for ways in layouts]
    for scale in sheets.SCALES:
        if sheet := _packed(pictures, scale, across, down):
            yield _layout(paper, [*_words(handout, across), _charts(sheet, drawings)])
        for text_width in (NARROWEST_TEXT, WIDEST_PANEL):
            if sheet := _packed(pictures, scale, across - GUTTER - text_width, down):
                sheet.width = max(picture.right for picture in sheet.pictures)
                rest = across - GUTTER - sheet.width
                columns = [_words(handout, rest), [_charts(sheet, drawings)]]
                yield _layout(paper, [_columns([rest, sheet.width], columns)])
    if one_page.may_fit([ways[0] for ways in layouts]):
        for share in SHARES_OF_A_PAGE:
            if sheet := one_page.arrange(layouts, [], across, down * share):
                yield _layout(paper, [*_words(handout, across), _charts(sheet, drawings)])


def _chart_in_two_parts(handout: Handout, drawings: Drawings, heading: Heading, with_overleaf: bool) -> Iterator[Block]:
    """The first stands beside the words. The second goes under them, or else on the back of the sheet."""
    paper, (across, down) = PAPER_SIZES[heading.paper], pdf.room(heading)
    ways, scale = drawings.charts.layouts(drawings.names[0]), sheets.SCALES[-1]

    def beside(first: Picture, second: Picture, is_overleaf: bool) -> Block | None:
        front = _packed([[first]], scale, across - GUTTER - NARROWEST_TEXT, down)
        if not front:
            return None
        width = front.pictures[0].right
        rest = across - GUTTER - width
        back = _packed([[second]], scale, *((across, down) if is_overleaf else (rest, down / 2)))
        if not back:
            return None
        under = [] if is_overleaf else [_charts(back, drawings)]
        overleaf = [{"kind": "pages", "sheets": [_sheet(back, drawings)]}] if is_overleaf else []
        columns = _columns([width, rest], [[_charts(front, drawings)], [*_words(handout, rest), *under]])
        return _layout(paper, [columns, *overleaf])

    pairs = sorted(one_page.in_two_columns(ways, down), key=lambda pair: pair[1].height)
    yield from islice(filter(None, (beside(first, second, False) for first, second in pairs)), MOST_TRIED)
    splits = (pages.split(chart, (down - sheets.CAPTION) / scale, 1) for chart in ways if with_overleaf)
    halves = ([parts[0], parts[1]._replace(name=f"{parts[1].name} (continued)")] for parts in splits if len(parts) == 2)
    pairs = [list(map(render.picture_for_print, parts)) for parts in halves]
    yield from islice(filter(None, (beside(first, second, True) for first, second in pairs)), MOST_TRIED)


def _charts_overleaf(handout: Handout, drawings: Drawings, heading: Heading, first_page: int) -> Block:
    across, down = pdf.room(heading)
    packed = one_page.packed(drawings.charts, drawings.names, [], across, down, first_page)
    overleaf = {"kind": "pages", "sheets": [_sheet(sheet, drawings) for sheet in packed]}
    return _layout(PAPER_SIZES[heading.paper], [*_words(handout, across), overleaf])


def _charts(sheet: sheets.Sheet, drawings: Drawings) -> Block:
    return _sheet(sheet, drawings) | {"kind": "charts", "height": max(own.bottom for own in sheet.pictures)}


def _sheet(sheet: sheets.Sheet, drawings: Drawings) -> Block:
    return pdf.sheet_data(sheet, [(spot.line, spot.words) for spot in drawings.marked])


def _packed(pictures: list[list[Picture]], scale: float, width: float, height: float) -> sheets.Sheet | None:
    """Each chart in the first of its ways that there is room for."""
    sheet = sheets.Sheet(width, height)
    for ways in pictures:
        placings = [sheets.Placed(way, scale, 0, 0) for way in ways]
        if not any(own.right <= width and own.bottom <= height and sheet.add(own.picture, scale) for own in placings):
            return None
    return sheet


# Trace tables


def _with_table(handout: Handout, heading: Heading) -> Iterator[Block]:
    """Comments are left out before the text is made smaller. The last layout may go on over pages."""
    upright = PAPER_SIZES[heading.paper]
    whole = _TracePage(handout, handout.listing, upright, ROOMY)
    code = [(number, line) for number, line in handout.listing if line.strip()[:2] not in ("", "//")]
    roomy, snug, tight = (_TracePage(handout, code, upright, size) for size in (ROOMY, SNUG, TIGHT))
    turned = [page._replace(paper=upright[::-1]) for page in (snug, tight)]
    for page in (whole, whole._replace(size=SNUG), roomy, snug):
        yield from page.on_one_page(in_two_columns=False)
    for page in (snug, turned[0], tight, turned[1]):
        yield from page.on_one_page(in_two_columns=True)
        yield from page.on_one_page(in_two_columns=False)
    fits_two_sides = snug.table_height + len(code) * SNUG.line_height < 1.5 * upright[1]
    for page in (snug, tight, *turned) if fits_two_sides else (tight, turned[1]):
        if layout := page.stacked(in_two_columns=len(code) > 30):
            yield layout
            return
    hint = "Choose a program with fewer variables."
    raise FlowdeckError("the trace table has too many columns for a page", hint=hint)


class _TracePage(NamedTuple):
    handout: Handout
    lines: Sequence[pdf.NumberedLine]
    paper: Sequence[float]
    size: TraceSize

    @property
    def width(self) -> float:
        return self.paper[0] - 2 * pdf.SIDE

    @property
    def table_height(self) -> float:
        assert self.handout.grid
        return len(self.handout.grid.rows) * self.size.row_height

    def on_one_page(self, in_two_columns: bool) -> Iterator[Block]:
        """Those that are not plainly too tall."""
        room = self.paper[1] - pdf.TOP - pdf.BOTTOM - WORDS_HEIGHT
        listing_height = len(self.lines) * self.size.line_height / (2 if in_two_columns else 1)
        if listing_height + self.table_height <= room and (layout := self.stacked(in_two_columns)):
            yield layout
        if max(listing_height, self.table_height) <= room and not in_two_columns:
            yield from self._beside()

    def stacked(self, in_two_columns: bool) -> Block | None:
        listing = self._listing(self.lines, self.width)
        if in_two_columns and len(self.lines) > 1:
            half, middle = (self.width - GUTTER) / 2, (len(self.lines) + 1) // 2
            halves = self.lines[:middle], self.lines[middle:]
            listing = _columns([half, half], [[self._listing(lines, half)] for lines in halves])
        table = self._table(self.width)
        return table and _layout(self.paper, [*_words(self.handout, self.width), listing, table])

    def _beside(self) -> Iterator[Block]:
        unwrapped = (max(cells(line) for _, line in self.lines) + 7) * self.size.text * PITCH
        for left in dict.fromkeys(min(unwrapped, self.width * share) for share in (0.55, 0.42)):
            right = self.width - GUTTER - left
            if table := self._table(right):
                both = _columns([left, right], [[self._listing(self.lines, left)], [table]])
                yield _layout(self.paper, [*_words(self.handout, self.width), both])

    def _listing(self, lines: Sequence[pdf.NumberedLine], width: float) -> Block:
        rows = pdf.listing_data(pdf.TextSection("", [list(lines)]), width * pdf.CELL / (self.size.text * PITCH))
        return rows | {"kind": "listing", "size": self.size.text, "pitch": self.size.line_height}

    def _table(self, width: float) -> Block | None:
        grid, cell = self.handout.grid, self.size.text * PITCH
        assert grid
        counts = _column_widths(grid, (width - CELL_MARGIN * len(grid.headings)) / cell)
        if not counts:
            return None
        return {
            "kind": "table",
            "size": self.size.text,
            "row_height": self.size.row_height,
            "widths": [count * cell + CELL_MARGIN for count in counts],
            "left_aligned": len(counts) - 1 if grid.has_output else -1,
            "headings": list(map(_wrapped_name, grid.headings, counts)),
            "rows": [list(map(_wrapped, row, counts)) for row in grid.rows],
        }


def _column_widths(grid: Grid, room: float) -> list[float] | None:
    """In characters, or None if they can't be made to fit. Those with most to spare are narrowed first."""
    wanted, least = [], []
    for column, (name, needed) in enumerate(zip(grid.headings, grid.widths, strict=True), 1):
        is_output = grid.has_output and column == len(grid.headings)
        most, fewest = (WIDEST_OUTPUT, LEAST_OUTPUT) if is_output else (WIDEST_VALUE, LEAST_VALUE)
        wanted.append(max(NARROWEST_COLUMN, cells(name), min(needed, most)))
        least.append(max(NARROWEST_COLUMN, _longest_piece(name), min(needed, fewest)))
    if sum(least) > room:
        return None
    while sum(wanted) > room:
        wanted[max(range(len(wanted)), key=lambda column: wanted[column] - least[column])] -= 1
    stretch = min(2.2, room / sum(wanted))  # handwriting is wider than type
    return [count * stretch for count in wanted]


def _name_pieces(name: str) -> list[str]:
    return re.split(r"(?<=[_ ])(?!\))|(?<=[a-z])(?=[A-Z])", name)


def _longest_piece(name: str) -> int:
    return max(map(cells, _name_pieces(name)))


def _wrapped_name(name: str, width: float) -> str:
    lines = [""]
    for piece in _name_pieces(name):
        if lines[-1] and cells(lines[-1] + piece) > width:
            lines.append("")
        lines[-1] += piece
    return "\n".join(line.strip() for line in lines)


def _wrapped(text: str, width: float) -> str:
    return "\n".join(textwrap.wrap(text, max(1, int(width * len(text) / max(1, cells(text))))))
