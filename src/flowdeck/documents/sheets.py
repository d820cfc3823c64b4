"""Packs pictures onto pages, nearly in order, never so small that their text is under 8 pt."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

from flowdeck.documents.printed_chart import CONTINUED
from flowdeck.flowchart import pages, render
from flowdeck.flowchart.chart import CELL, Bounds, Chart
from flowdeck.flowchart.labels import cells
from flowdeck.flowchart.render import Picture

SCALES = (1.0, 0.9, 0.81)  # of 10 pt text
CAPTION, GUTTER, PADDING = 14, 12, 10
LOOK_BACK = 2  # a picture may fill a gap on this many of the latest pages


class Placed(NamedTuple):
    picture: Picture
    scale: float
    x: float
    y: float

    @property
    def width(self) -> float:
        return max(self.picture.width * self.scale, cells(self.picture.name) * CELL + 1)

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + CAPTION + self.picture.height * self.scale


@dataclass
class Sheet:
    width: float
    height: float
    pictures: list[Placed] = field(default_factory=list)

    def add(self, picture: Picture, scale: float) -> bool:
        """At the highest free corner, if there is one. An empty sheet takes anything, and grows if it must."""
        at_corner = Placed(picture, scale, 0, 0)
        width, height = at_corner.right, at_corner.bottom
        if not self.pictures:
            self.width, self.height = max(self.width, width), max(self.height, height)
        taken = [Bounds(own.x, own.y, own.right + GUTTER, own.bottom + GUTTER) for own in self.pictures]
        tops = sorted(y for y in {0, *(own.bottom for own in taken)} if y + height <= self.height)
        lefts = sorted(x for x in {0, *(own.right for own in taken)} if x + width <= self.width)
        for y, x in product(tops, lefts):
            wanted = Bounds(x, y, x + width + GUTTER, y + height + GUTTER)
            if not any(_overlap(wanted, own) for own in taken):
                self.pictures.append(Placed(picture, scale, x, y))
                return True
        return False

    def spread_out(self) -> list[Placed]:
        """The pictures, with each band of them spread evenly across the page."""
        spread = []
        for band in self._bands():
            columns = sorted({picture.x for picture in band})
            share = (self.width - max(picture.right for picture in band)) / (len(columns) + 1)
            spread += [picture._replace(x=picture.x + share * (columns.index(picture.x) + 1)) for picture in band]
        return spread

    def _bands(self) -> list[list[Placed]]:
        """A new band begins wherever a level line would pass clear between the pictures."""
        bands: list[list[Placed]] = []
        for picture in sorted(self.pictures, key=lambda picture: (picture.y, picture.x)):
            if not bands or picture.y > max(other.bottom for other in bands[-1]):
                bands.append([])
            bands[-1].append(picture)
        return bands


def _overlap(one: Bounds, other: Bounds) -> bool:
    """By more than a point, which rounding can't explain."""
    across = one.left < other.right - 1 and other.left < one.right - 1
    return across and one.top < other.bottom - 1 and other.top < one.bottom - 1


def pack(figures: Sequence[Chart | Picture], width: float, height: float, first_page: int = 1) -> list[Sheet]:
    """As large as they can be without taking more pages. A sheet grows if a picture can't be made to fit."""

    def cost(sheets: list[Sheet]) -> tuple[int, int]:
        oversized = sum(sheet.width * sheet.height > width * height for sheet in sheets)
        return oversized, len(sheets)

    drawn = [_drawn_if_it_fits(figure, _tallest_chart(height)) for figure in figures]
    some_must_be_split = any(isinstance(figure, Chart) for figure in drawn)
    scales = SCALES[-1:] if some_must_be_split else SCALES
    return min((_pack_at(scale, drawn, width, height, first_page) for scale in scales), key=cost)


def _tallest_chart(sheet_height: float) -> float:
    return (sheet_height - CAPTION) / SCALES[-1] - PADDING


def _drawn_if_it_fits(figure: Chart | Picture, tallest: float) -> Chart | Picture:
    """One that must be split can't be drawn yet, since its connectors will name pages."""
    if isinstance(figure, Chart) and figure.bounds.height <= tallest:
        return render.picture_for_print(figure)
    return figure


def _pack_at(
    scale: float, figures: Sequence[Chart | Picture], width: float, height: float, first_page: int
) -> list[Sheet]:
    sheets: list[Sheet] = []

    def add_on_a_new_sheet(picture: Picture) -> None:
        sheets.append(Sheet(width, height))
        sheets[-1].add(picture, scale)

    for figure in figures:
        if isinstance(figure, Chart):
            for count, part in enumerate(pages.split(figure, _tallest_chart(height), len(sheets) + first_page)):
                name = f"{part.name}{CONTINUED}" if count else part.name
                add_on_a_new_sheet(render.picture_for_print(part._replace(name=name)))
        elif not any(sheet.add(figure, scale) for sheet in sheets[-LOOK_BACK:]):
            add_on_a_new_sheet(figure)
    return sheets
