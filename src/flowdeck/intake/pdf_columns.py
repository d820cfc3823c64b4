"""The columns of a PDF's page. Text that flows through them is painted one column after another, unlike remarks."""

import re
from itertools import groupby, pairwise
from typing import NamedTuple

from flowdeck.intake.document import COLUMN_INDENT
from flowdeck.intake.pdf_marks import THIN, Box, Glyph, Page

MOST_COLUMNS, MOST_TRIED = 4, 40  # across a page; places where the painting goes back up it
# These lengths are in points.
USUAL_GAP, NARROW_GAP, SAME = 36, 25, 1.5
AT_THE_MARGIN = re.compile(r"(?i)(start|begin|stop|end)(program|main)?\W*$|(end)?(function|module|procedure)")

Piece = tuple[list[Glyph], "Column | None"]


class Column(NamedTuple):
    number: int
    shift: float  # from the first
    right: float  # where its lines wrap, once it is moved under the first
    doubt: str = ""


def in_reading_order(page: Page) -> list[Piece]:
    """Above and below a run of columns, the text may go right across."""
    pieces: list[Piece] = []
    glyphs = page.glyphs
    for _ in range(MOST_COLUMNS):
        if not (found := _side_by_side(glyphs, page)):
            break
        top, bottom, gutter = found
        within = [glyph for glyph in glyphs if bottom <= glyph.baseline <= top]
        columns = [[own for own in within if own.left < gutter], [own for own in within if own.left >= gutter]]
        while len(columns) < MOST_COLUMNS and (more := _side_by_side(columns[-1], page)):
            last, gutter = columns.pop(), more[2]
            columns += [[own for own in last if own.left < gutter], [own for own in last if own.left >= gutter]]
        pieces += [([glyph for glyph in glyphs if glyph.baseline > top], None), *_placed(columns, page.box)]
        glyphs = [glyph for glyph in glyphs if glyph.baseline < bottom]
    return [*pieces, (glyphs, None)]


def _side_by_side(glyphs: list[Glyph], page: Page) -> tuple[float, float, float] | None:
    """The top, the bottom and the gutter of the first two columns."""
    inked = [glyph for glyph in glyphs if glyph.text.strip()]
    rises = [
        n for n, (last, glyph) in enumerate(pairwise(inked), 1) if glyph.baseline - last.baseline > 0.9 * last.size
    ]
    for start in rises[:MOST_TRIED]:
        first, left = inked[start], []
        for glyph in reversed(inked[:start]):
            if glyph.baseline > first.baseline + 1.1 * first.size or glyph.right > first.left:
                break
            left.append(glyph)
        if not left or max(glyph.baseline for glyph in left) < first.baseline - 2 * first.size:
            continue
        gutter = max(glyph.right for glyph in left) + first.size / 2
        end = next((n for n in range(start, len(inked)) if inked[n].left < gutter), len(inked))
        baselines = [glyph.baseline for glyph in left + inked[start:end]]
        top, bottom = max(baselines) + THIN, min(baselines) - THIN
        is_crossed = any(own.left < gutter < own.right + own.space for own in inked if bottom <= own.baseline <= top)
        walls = {round(box.left) for box in page.shapes if box.width < THIN and box.bottom < first.baseline < box.top}
        is_wide = first.left - min(glyph.left for glyph in left) > page.box.width / (MOST_COLUMNS + 1)
        if is_wide and end > start and not is_crossed and len(walls) < 3:  # three are a table's
            return top, bottom, gutter
    return None


def _starts(column: list[Glyph]) -> list[tuple[float, str]]:
    """Where each row starts, and its letters."""
    inked = sorted((own for own in column if own.text.strip()), key=lambda own: (round(own.baseline), own.left))
    rows = [list(row) for _, row in groupby(inked, key=lambda own: round(own.baseline))]
    return [(row[0].left, "".join(glyph.text for glyph in row)) for row in rows]


def _placed(columns: list[list[Glyph]], page: Box) -> list[Piece]:
    """Nothing marks a column's edge, and all its lines may be inside a block. So the gap is tried as the usual one."""
    first, *others = map(_starts, columns)
    margin, edges = min(first)[0], [min(starts)[0] for starts in others]
    width = page.width - 2 * (margin - page.left)
    usual = (width + USUAL_GAP) / len(columns)
    is_usual = any(abs(edges[0] - usual - left) < SAME for left, _ in first)
    pitch = usual if is_usual else min((edge - margin) / number for number, edge in enumerate(edges, 1))
    gap = pitch * len(columns) - width
    is_sure = is_usual or 0 < gap < NARROW_GAP or max(first)[0] - margin < SAME
    is_sure |= any(AT_THE_MARGIN.match(text) for left, text in others[0] if left - edges[0] < SAME)
    right = margin + pitch - (gap if 0 < gap < 2 * USUAL_GAP else NARROW_GAP)
    return [
        (glyphs, Column(number + 1, number * pitch, right, COLUMN_INDENT if number and not is_sure else ""))
        for number, glyphs in enumerate(columns)
    ]
