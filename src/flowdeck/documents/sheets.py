"""Packs pictures onto pages, nearly in order, never so small that their text is under 8 pt."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from flowdeck.flowchart import pages, render
from flowdeck.flowchart.chart import CELL, Chart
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

    def crowds(self, other: "Placed") -> bool:
        across = self.x < other.right + GUTTER - 1 and other.x < self.right + GUTTER - 1
        return across and self.y < other.bottom + GUTTER - 1 and other.y < self.bottom + GUTTER - 1


@dataclass
class Sheet:
    width: float
    height: float
    pictures: list[Placed] = field(default_factory=list)

    def add(self, picture: Picture, scale: float) -> bool:
        """At the highest free corner. An empty sheet takes anything, and grows if it must."""
        for y in sorted({0, *(other.bottom + GUTTER for other in self.pictures)}):
            for x in sorted({0, *(other.right + GUTTER for other in self.pictures)}):
                placed = Placed(picture, scale, x, y)
                if not self.pictures:
                    self.width, self.height = max(self.width, placed.right), max(self.height, placed.bottom)
                if placed.right <= self.width and placed.bottom <= self.height:
                    if not any(map(placed.crowds, self.pictures)):
                        self.pictures.append(placed)
                        return True
        return False

    def placed(self) -> list[Placed]:
        """With each band of pictures spread evenly across the page."""
        bands: list[list[Placed]] = []
        for picture in sorted(self.pictures, key=lambda picture: (picture.y, picture.x)):
            if not bands or picture.y > max(other.bottom for other in bands[-1]):
                bands.append([])
            bands[-1].append(picture)
        spread = []
        for band in bands:
            columns = sorted({picture.x for picture in band})
            share = (self.width - max(picture.right for picture in band)) / (len(columns) + 1)
            spread += [picture._replace(x=picture.x + share * (columns.index(picture.x) + 1)) for picture in band]
        return spread


def pack(figures: Sequence[Chart | Picture], width: float, height: float) -> list[Sheet]:
    """As large as they can be without taking more pages. A sheet grows if a picture can't be made to fit."""
    tallest = (height - CAPTION) / SCALES[-1] - PADDING
    whole = [
        figure
        if isinstance(figure, Picture) or figure.bounds[3] - figure.bounds[1] > tallest
        else render.picture(figure)
        for figure in figures
    ]

    def at_scale(scale: float) -> list[Sheet]:
        sheets: list[Sheet] = []
        for figure in whole:
            if isinstance(figure, Chart):
                for count, part in enumerate(pages.split(figure, tallest, len(sheets) + 1)):
                    sheets.append(Sheet(width, height))
                    sheets[-1].add(render.picture(part)._replace(name=part.name + " (continued)" * bool(count)), scale)
            elif not any(sheet.add(figure, scale) for sheet in sheets[-LOOK_BACK:]):
                sheets.append(Sheet(width, height))
                sheets[-1].add(figure, scale)
        return sheets

    options = [at_scale(scale) for scale in (SCALES[-1:] if any(isinstance(f, Chart) for f in whole) else SCALES)]
    return min(options, key=lambda sheets: (sum(s.width * s.height > width * height for s in sheets), len(sheets)))
