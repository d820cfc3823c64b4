"""What stands at the top of every page of a document."""

from typing import NamedTuple

from flowdeck.pseudocode.wording import printable

PAPER_SIZES = {"letter": (612, 792), "a4": (595.28, 841.89)}


class Heading(NamedTuple):
    title: str = ""
    name: str = ""
    course: str = ""
    paper: str = "letter"

    @property
    def byline(self) -> str:
        return printable(" · ".join(part for part in (self.name, self.course) if part))

    def titled(self, title: str) -> "Heading":
        return self._replace(title=printable(title))
