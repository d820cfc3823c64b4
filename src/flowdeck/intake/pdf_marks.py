"""What is painted on a PDF's page, and where.

pypdf parses the file and its fonts. Its public visitors give no widths, which columns, wrapped lines and struck words
are told by. pdfminer.six gives them, but imports the compiled `cryptography`, which the workbench lacks.
"""

from collections.abc import Sequence
from itertools import pairwise
from math import hypot
from typing import Any, NamedTuple

from pypdf import PageObject
from pypdf.generic import ContentStream
from pypdf.generic._font import Font

from flowdeck.intake.document import too_large

MOST_BYTES, MOST_GLYPHS, MOST_FONTS, DEEPEST_FORM = 2_000_000, 200_000, 300, 8  # of all pages together
SMALLEST_FORM = 200  # bytes that using a form counts as, so that empty ones are not free
INVISIBLE = 3  # the way of painting the text that is laid over a scan
THIN = 2.5  # points: a shape that is no thicker is a ruled line
SLANT = 1.9  # points, both across and down

Matrix = tuple[float, ...]
Point = tuple[float, float]
IDENTITY: Matrix = (1, 0, 0, 1, 0, 0)
TEXT_SETTINGS = {
    b"Tc": "spacing",
    b"Tw": "word_spacing",
    b"Tz": "scaling",
    b"TL": "leading",
    b"Ts": "rise",
    b"Tr": "mode",
}
PAINTING = (b"S", b"s", b"f", b"F", b"f*", b"B", b"B*", b"b", b"b*")


class Glyph(NamedTuple):
    text: str
    left: float
    right: float
    baseline: float  # from the foot of the page
    size: float
    space: float  # the width of one, in its font
    is_bold: bool = False


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float
    is_slanted: bool = False  # as the side of a diamond or an arrowhead is

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    def holds(self, glyph: Glyph) -> bool:
        return self.left <= glyph.left <= self.right and self.bottom <= glyph.baseline <= self.top


class Page(NamedTuple):
    box: Box
    glyphs: list[Glyph]
    shapes: list[Box]
    pictures: list[Box]


class State(NamedTuple):
    matrix: Matrix
    font: Any = None
    size: float = 0
    spacing: float = 0
    word_spacing: float = 0
    scaling: float = 100
    leading: float = 0
    rise: float = 0
    mode: float = 0


def times(m: Sequence[float], n: Matrix) -> Matrix:
    return (*_turned(m[0], m[1], n), *_turned(m[2], m[3], n), *_moved(m[4], m[5], n))


def _turned(x: float, y: float, m: Matrix) -> Point:
    return x * m[0] + y * m[2], x * m[1] + y * m[3]


def _moved(x: float, y: float, m: Matrix) -> Point:
    return x * m[0] + y * m[2] + m[4], x * m[1] + y * m[3] + m[5]


def _round(points: Sequence[Point], is_slanted: bool = False) -> Box:
    xs, ys = zip(*points, strict=True)
    return Box(min(xs), min(ys), max(xs), max(ys), is_slanted)


class Painter:
    """Follows the drawing operators of one file's pages, within one allowance."""

    def __init__(self, file: str) -> None:
        self.file = file
        self.bytes_left, self.glyphs_left = MOST_BYTES, MOST_GLYPHS
        self.fonts: dict[int, Font] = {}

    def page(self, page: PageObject) -> Page:
        turn = {90: (0, -1, 1, 0), 180: (-1, 0, 0, -1), 270: (0, 1, -1, 0)}.get(page.rotation % 360, (1, 0, 0, 1))
        matrix, (left, bottom, right, top) = (*turn, 0, 0), map(float, page.mediabox)
        marks = Page(_round([_moved(left, bottom, matrix), _moved(right, top, matrix)]), [], [], [])
        if (contents := page.get_contents()) is not None:
            _Stream(self, marks, page.get("/Resources", {}), State(matrix), 0).follow(contents)
        return marks

    def spend(self, size: int = 0, glyphs: int = 0) -> None:
        self.bytes_left -= size
        self.glyphs_left -= glyphs
        if min(self.bytes_left, self.glyphs_left) < 0 or len(self.fonts) > MOST_FONTS:
            raise too_large(self.file, f"{MOST_GLYPHS:,} letters or {MOST_BYTES // 1_000_000} MB of drawing")

    def font(self, described: Any) -> Font:
        if id(described) not in self.fonts:
            self.spend(len(described["/ToUnicode"].get_data()) if hasattr(described.get("/ToUnicode"), "idnum") else 0)
            self.fonts[id(described)] = Font.from_font_resource(described)
        return self.fonts[id(described)]


class _Stream:
    def __init__(self, painter: Painter, marks: Page, resources: Any, state: State, depth: int) -> None:
        self.painter, self.marks, self.depth = painter, marks, depth
        self.resources = resources.get_object() if resources else {}
        self.state = state
        self.saved: list[State] = []
        self.line = self.cursor = IDENTITY
        self.path: list[tuple[list[Point], list[bool]]] = []  # each piece's points, and which end a slanted side
        self.furniture: list[bool] = []  # for each open tag, whether it marks a header or a footer

    def follow(self, contents: ContentStream) -> None:
        self.painter.spend(max(SMALLEST_FORM, len(contents.get_data())))
        for operands, operator in contents.operations:
            if operator[:1] in b"T'\"" or operator == b"BT":
                self.text(operator, operands)
            elif operator in (b"m", b"l", b"c", b"v", b"y", b"re", b"n", *PAINTING):
                self.draw(operator, list(map(float, operands)))
            else:
                self.other(operator, operands)

    def other(self, operator: bytes, operands: Any) -> None:
        if operator == b"q":
            self.saved.append(self.state)
        elif operator == b"Q" and self.saved:
            self.state = self.saved.pop()
        elif operator == b"cm":
            self.state = self.state._replace(matrix=times(list(map(float, operands)), self.state.matrix))
        elif operator in (b"BMC", b"BDC"):
            self.furniture.append(isinstance(operands[-1], dict) and operands[-1].get("/Type") == "/Pagination")
        elif operator == b"EMC":
            del self.furniture[-1:]
        elif operator == b"Do" and (form := self.resources["/XObject"][operands[0]])["/Subtype"] == "/Form":
            if self.depth >= DEEPEST_FORM:
                raise ValueError("a form holds itself")
            matrix = times(list(map(float, form.get("/Matrix", IDENTITY))), self.state.matrix)
            resources = form.get("/Resources", self.resources)
            inner = _Stream(self.painter, self.marks, resources, self.state._replace(matrix=matrix), self.depth + 1)
            inner.follow(ContentStream(form, None))
        elif operator in (b"Do", b"INLINE IMAGE"):
            self.marks.pictures.append(_round([_moved(0, 0, self.state.matrix), _moved(1, 1, self.state.matrix)]))

    def draw(self, operator: bytes, numbers: list[float]) -> None:
        points = [_moved(x, y, self.state.matrix) for x, y in zip(numbers[::2], numbers[1::2], strict=False)]
        if operator == b"re":
            x, y, width, height = numbers
            corners = [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]
            self.path.append(([_moved(*corner, self.state.matrix) for corner in corners], [False, True, True, True]))
        elif operator == b"m" or (points and not self.path):
            self.path.append((points[:1], [False]))
        elif points:
            self.path[-1][0].append(points[-1])
            self.path[-1][1].append(operator == b"l")
        else:
            for corners, straight in self.path if operator in PAINTING else []:
                sides = [side for side, is_line in zip(pairwise(corners), straight[1:], strict=True) if is_line]
                is_slanted = any(min(abs(a[0] - b[0]), abs(a[1] - b[1])) > SLANT for a, b in sides)
                self.marks.shapes.append(_round(corners, is_slanted))
            self.path = []

    def text(self, operator: bytes, operands: Any) -> None:
        if operator in TEXT_SETTINGS:
            self.state = self.state._replace(**{TEXT_SETTINGS[operator]: float(operands[0])})  # type: ignore[arg-type]
        elif operator == b"Tf":
            font = self.painter.font(self.resources["/Font"][operands[0]])
            self.state = self.state._replace(font=font, size=float(operands[1]))
        elif operator in (b"BT", b"Tm"):
            self.line = self.cursor = tuple(map(float, operands)) or IDENTITY
        elif operator in (b"Td", b"TD", b"T*", b"'", b'"'):
            x, y = map(float, operands) if operator in (b"Td", b"TD") else (0, -self.state.leading)
            self.state = self.state._replace(leading=-y) if operator == b"TD" else self.state
            self.line = self.cursor = times((1, 0, 0, 1, x, y), self.line)
        if operator in (b"Tj", b"TJ", b"'", b'"'):
            for item in operands[0] if operator == b"TJ" else operands[-1:]:
                if isinstance(item, (int, float)):
                    self.advance(-item / 1000 * self.state.size * self.state.scaling / 100)
                else:
                    self.show(item.original_bytes)

    def advance(self, distance: float) -> None:
        self.cursor = times((1, 0, 0, 1, distance, 0), self.cursor)

    def show(self, data: bytes) -> None:
        state, font = self.state, self.state.font
        self.painter.spend(glyphs=len(data) // 2)
        matrix = times(self.cursor, state.matrix)
        size, across = abs(state.size * hypot(matrix[2], matrix[3])), 0.0
        is_read = state.mode != INVISIBLE and not any(self.furniture) and abs(matrix[1]) < abs(matrix[0]) / 10
        spacings = {"character_spacing": state.spacing, "word_spacing": state.word_spacing}
        is_bold = "bold" in font.name.lower()
        for code in font.decode(data):
            width = (
                font.get_advance(code, font_size=state.size, horizontal_scaling=state.scaling / 100, **spacings) / 1000
            )
            if is_read:
                text = "".join(font.get_unicode_characters(code)) if font.interpretable else "\ufffd"
                left, baseline = _moved(across, state.rise, matrix)
                space = min(max(font.space_width / 1000, 0.2), 0.61) * size
                self.marks.glyphs.append(Glyph(text, left, left + width * matrix[0], baseline, size, space, is_bold))
            across += width
        self.advance(across)
