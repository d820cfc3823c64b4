"""Where on a PDF's page there are charts, whose words would read as pseudocode in the wrong order."""

from flowdeck.intake.pdf_marks import Box, Page

MOST_SHAPES, MOST_SYMBOLS = 1500, 100  # a page with more is all one drawing
NEAR, REACH, SMALLEST_SYMBOL = 14, 40, 21  # points
WIDEST_SYMBOL = 0.7  # of the page; a wider box is a border or the shading of code


def charts_on(page: Page, has_slants: bool) -> list[Box]:
    """A diamond or an arrowhead has a slanted side, which text, tables and borders never do.

    `has_slants` says that the file has one somewhere, so that a box with centred words is a symbol too.
    """
    loose = [box for box in page.shapes + page.pictures if box.width < WIDEST_SYMBOL * page.box.width or box.is_slanted]
    symbols = list(filter(_is_large, set(loose)))
    if has_slants and (len(loose) > MOST_SHAPES or len(symbols) > MOST_SYMBOLS):
        return [page.box]
    seeds = [box for box in loose if box.is_slanted]
    seeds += [box for box in symbols if has_slants and _has_centred_words(box, page)]
    charts = []
    while seeds:
        grown = seeds[0]
        while near := {box for box in loose if _touches(box, grown)}:
            loose = [box for box in loose if box not in near]
            lefts, bottoms, rights, tops, _ = zip(grown, *near, strict=True)
            grown = Box(min(lefts), min(bottoms), max(rights), max(tops))
        seeds = [seed for seed in seeds[1:] if not _touches(seed, grown)]
        if _is_large(grown):  # or it is a bullet, or the sign of a root
            charts.append(grown._replace(left=grown.left - NEAR, right=grown.right + NEAR))
    return charts if len(charts) <= MOST_SYMBOLS else [page.box]


def _is_large(box: Box) -> bool:
    return min(box.width, box.height) > SMALLEST_SYMBOL


def _touches(box: Box, chart: Box) -> bool:
    apart = max(box.left - chart.right, chart.left - box.right, box.bottom - chart.top, chart.bottom - box.top)
    return apart < (REACH if _is_large(box) else NEAR)


def _has_centred_words(box: Box, page: Page) -> bool:
    inside = [glyph for glyph in page.glyphs if box.holds(glyph) and glyph.text.strip()]
    if not inside or len({round(glyph.baseline) for glyph in inside}) > 6:
        return False
    return abs(min(own.left for own in inside) + max(own.right for own in inside) - box.left - box.right) < NEAR / 2
