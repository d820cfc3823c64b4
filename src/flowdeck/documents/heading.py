"""What stands at the top of every page of a document."""

from typing import NamedTuple

from flowdeck.languages.pseudocode.wording import printable

PAPER_SIZES = {"letter": (612, 792), "a4": (595.28, 841.89)}
# Our font puts a Vietnamese name's accents on the wrong letters. This one comes with the typesetter.
VIETNAMESE_LETTERS, VIETNAMESE_FONT = range(0x1EA0, 0x1EFA), "Libertinus Serif"


class Heading(NamedTuple):
    title: str = ""
    name: str = ""
    course: str = ""
    paper: str = "letter"
    has_own_title: bool = False  # the user gave it

    @property
    def byline(self) -> str:
        return printable(" · ".join(part for part in (self.name, self.course) if part))

    @property
    def byline_font(self) -> str:
        """Nothing, if it is the usual one."""
        return VIETNAMESE_FONT if any(ord(letter) in VIETNAMESE_LETTERS for letter in self.byline) else ""

    @property
    def text(self) -> str:
        """What a font has yet to be found for."""
        return f"{self.title} {self.byline.translate(dict.fromkeys(VIETNAMESE_LETTERS))}"

    @property
    def is_asked_for(self) -> bool:
        return self.has_own_title or bool(self.byline)

    def titled(self, title: str, own_title: str = "") -> "Heading":
        return self._replace(title=printable(own_title or title), has_own_title=bool(own_title))
