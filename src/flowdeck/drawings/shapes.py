"""Sorts a page's shapes by their looks: symbols, dots where lines meet, loose words, and frames."""

import math
import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from flowdeck.drawings import words
from flowdeck.drawings.geometry import NEAR, Grid, corners, distance_to, grid_of, nearest_on
from flowdeck.intake.drawing import Line, Outline, Page, Shape

LABEL_BOXES = (Outline.RECTANGLE, Outline.ROUNDED, Outline.OVAL)
FRAMES = (Outline.RECTANGLE, Outline.ROUNDED)
CONNECTORS_NAME = re.compile(r"[A-Za-z]?\d{0,2}|(?!NO)[A-Z]{2}")
VALUE = re.compile(r"\S{0,4}")
SMALLEST_END, LARGEST_DOT, LARGEST_CIRCLE = 25, 45, 90  # pixels
SMALLEST_SYMBOL = 80 * 40
NEARLY_ALL = 0.6  # of a shape's area
SLACK = 6  # pixels, by which a hidden shape may stick out or an arrow fall short


class SortedShapes(NamedTuple):
    symbols: list[Shape]  # from the top down
    dots: list[Shape]
    texts: list[Shape]
    stand_ins: dict[str, str]  # for the id of a text or a group that is part of a symbol, that symbol's
    frames: list[Shape]
    outlines: set[Line]  # that are grouped with a symbol, to give it a shape of its author's own


def with_boxes_as_branches(page: Page) -> Page:
    """Some draw both ways out of a diamond as one empty box behind it, whose top runs through the diamond."""
    diamonds = grid_of(own for own in page.shapes if own.outline is Outline.DIAMOND)
    boxes, lines = set(), list(page.lines)
    for box in (own for own in page.shapes if own.outline is Outline.RECTANGLE and not own.lines):
        for diamond in diamonds.near([box.at(0.5, 0)]):
            is_astride = (
                abs(diamond.middle[1] - box.top) <= SLACK and box.left < diamond.left < diamond.right < box.right
            )
            if is_astride and box.layer < diamond.layer and box not in boxes:
                boxes.add(box)
                for side in (0, 1):
                    points = (diamond.at(side, 0.5), box.at(side, 0), box.at(side, 1), box.at(0.5, 1))
                    lines.append(Line(f"{box.id} {side}", points, (diamond.id, ""), (False, False), layer=box.layer))
    return Page(page.name, [own for own in page.shapes if own not in boxes], lines)


def sorted_shapes(page: Page) -> SortedShapes:
    headed = [line for line in page.lines if line.heads == (False, True)]
    on_a_path = {line.glued[0] for line in headed} & {line.glued[1] for line in headed}
    cells = _cells_of_arrays([own for own in page.shapes if own.id not in on_a_path])
    shapes = [own for own in page.shapes if own.outline is not Outline.ARROW and own not in cells]
    glued = {name for line in page.lines for name in line.glued}
    pile = _Pile(_with_notes_settled(shapes, headed), on_a_path, glued)
    glued = {pile.stand_ins.get(name, name) for name in glued}
    may_decide = {"", *(shape.id for shape in page.shapes if shape.outline is Outline.DIAMOND)}
    stepped_to = {line.glued[1] for line in page.lines if line.labels or line.glued[0] not in may_decide}
    found = SortedShapes([], [], [], pile.stand_ins, pile.frames, set())
    lines = Grid((line, part) for line in page.lines for part in pairwise(line.points))
    for group in (own for own in shapes if own.id in pile.stand_ins and own.outline is Outline.NONE and not own.lines):
        found.outlines.update(_ring_in(group, lines))
    for shape in sorted(pile.shapes.values(), key=lambda own: (own.middle[1], own.left)):
        if _is_a_dot(shape) and not _is_a_terminus(shape, lines):
            found.dots.append(shape)
        elif _is_a_symbol(shape, shape.id in glued, shape.id in stepped_to, shape.id in on_a_path):
            found.symbols.append(shape)
        elif shape.lines:
            found.texts.append(shape)
    return _with_dots_merged(found)


def _cells_of_arrays(shapes: list[Shape]) -> set[Shape]:
    """Three or more that touch in a row, with a value in each, picture a program's data."""
    cells = [own for own in shapes if own.outline is not Outline.NONE and own.width > 1 and VALUE.fullmatch(own.words)]
    by_corner = {(round(own.left), round(own.top)): own for own in cells}
    after = {own: by_corner.get((round(own.right), round(own.top))) for own in cells}
    rows = ((own, second, after.get(second)) for own, second in after.items() if second)
    return {cell for row in rows if row[2] for cell in row if cell}


def _ring_in(group: Shape, lines: Grid[Line]) -> list[Line]:
    """The plain lines in it, if they leave no end open."""
    plain = (own for own in lines.near(corners(group)) if not any(own.heads + own.glued))
    inside = [own for own in plain if all(distance_to(group, point) <= 1 for point in own.points)]
    ends = Counter((round(x), round(y)) for own in inside for x, y in (own.points[0], own.points[-1]))
    return [] if 1 in ends.values() else inside


def _with_dots_merged(shapes: SortedShapes) -> SortedShapes:
    """One on a symbol's outline is part of that symbol."""
    symbols, stand_ins = grid_of(shapes.symbols), dict(shapes.stand_ins)
    for dot in shapes.dots:
        touched = [own for own in symbols.near(corners(dot), SLACK) if distance_to(own, dot.middle) <= SLACK]
        if len(touched) == 1:
            stand_ins[dot.id] = touched[0].id
    return shapes._replace(dots=[dot for dot in shapes.dots if dot.id not in stand_ins], stand_ins=stand_ins)


def _with_notes_settled(shapes: list[Shape], arrows: list[Line]) -> list[Shape]:
    """One that an arrow comes to and another leaves is a step. So is a database whose words are a statement."""
    solid = [line for line in arrows if not line.is_dashed]
    left, tips = {line.glued[0] for line in solid}, [line.points[-1] for line in solid]
    notes = grid_of(own for own in shapes if own.outline is Outline.NOTE and own.id in left)
    steps = {own for tip in tips for own in notes.near([tip], SLACK) if distance_to(own, tip) <= SLACK}
    steps |= {own for own in shapes if own.outline is Outline.STORE and words.states_a_step(own.words)}
    return [own._replace(outline=Outline.OTHER) if own in steps else own for own in shapes]


def is_a_connector(shape: Shape) -> bool:
    return shape.outline is Outline.PENTAGON or (_is_a_circle(shape) and bool(CONNECTORS_NAME.fullmatch(shape.words)))


def _is_a_circle(shape: Shape) -> bool:
    return shape.outline in (Outline.OVAL, Outline.DOT) and shape.width < 1.5 * shape.height


def _is_a_dot(shape: Shape) -> bool:
    is_small = max(shape.width, shape.height) <= (LARGEST_CIRCLE if _is_a_circle(shape) else LARGEST_DOT)
    may_be_one = is_small and shape.outline not in (Outline.NONE, Outline.DIAMOND)  # an empty diamond may decide
    return not shape.lines and (shape.outline is Outline.DOT or may_be_one)


def _is_a_terminus(dot: Shape, lines: Grid[Line]) -> bool:
    """Lines don't meet at a circle that only one comes near."""
    reach = dot.width / 2 + NEAR
    near = (nearest_on(own.points, dot.middle)[0] <= reach for own in lines.near([dot.middle], reach))
    return dot.outline is Outline.OVAL and dot.width >= SMALLEST_END and sum(near) == 1


def _is_a_symbol(shape: Shape, is_glued: bool, is_stepped_to: bool, is_on_a_path: bool) -> bool:
    """A small box that says Yes is only a label, unless arrows go through it, or come from a step or with a label."""
    is_an_answer = bool(words.answer_of(shape.words))
    if shape.outline is Outline.NONE:
        is_an_end = words.START.fullmatch(shape.words) or words.END.fullmatch(shape.words)
        is_a_step = is_stepped_to and not is_an_answer and (is_on_a_path or words.begins_with_code(shape))
        return is_glued and bool(shape.lines and (is_an_end or is_a_step))
    if shape.outline in LABEL_BOXES and is_an_answer:
        return is_stepped_to or is_on_a_path or shape.area >= SMALLEST_SYMBOL or is_a_connector(shape)
    return shape.outline is not Outline.NOTE


def _hides(cover: Shape, shape: Shape) -> bool:
    """As a symbol may hide the one that it replaced. Loose words seldom fill their box."""
    if not (cover.is_filled and shape.lines) or cover.outline is Outline.NOTE:
        return False
    if shape.outline is Outline.NONE:
        return cover.holds(shape.middle) and not words.answer_of(shape.words)
    return bool(cover.lines) and all(distance_to(cover, point) <= SLACK for point in shape.border)


def _fills(text: Shape, shape: Shape) -> bool:
    """Even an `n` or a `y` is no label in the middle of a symbol that has no other words."""
    is_central = math.dist(text.middle, shape.middle) < min(shape.width, shape.height) / 4
    return is_central and not (shape.lines or _is_a_dot(shape))


def _is_a_patch(box: Shape, shape: Shape, glued: set[str]) -> bool:
    """Some write in a symbol by laying a smaller box on it."""
    is_a_symbol = shape.id in glued if shape.outline in FRAMES else shape.outline not in (Outline.NONE, Outline.NOTE)
    is_on_it = box.layer > shape.layer and all(map(shape.box_holds, corners(box)))
    is_a_box = box.outline in (*FRAMES, Outline.OTHER) and (box.id not in glued or shape.outline in FRAMES)
    return is_a_symbol and is_on_it and is_a_box and bool(box.lines)


def _is_a_row(box: Shape, shape: Shape) -> bool:
    """Of a list with a heading."""
    is_as_wide = (box.left, box.width) == (shape.left, shape.width)
    return (
        shape.outline in (Outline.NOTE, Outline.OTHER)
        and box.outline is Outline.RECTANGLE
        and is_as_wide
        and box.top > shape.top
    )


class _Pile:
    """Shapes that lie on one another, as the eye takes them."""

    def __init__(self, shapes: list[Shape], on_a_path: set[str], glued: set[str]) -> None:
        """`shapes` are from the back to the front. Those `on_a_path` have arrows glued in and out."""
        self.shapes = {shape.id: shape for shape in shapes}
        self.stand_ins: dict[str, str] = {}
        self.frames: list[Shape] = []
        self.outlined = grid_of(shape for shape in shapes if shape.outline is not Outline.NONE)
        self._leave_out_the_hidden(on_a_path)
        for shape in shapes:
            if shape.id in self.shapes:
                self._take_what_it_holds(shape, glued)
        self.worded = {shape.id for shape in self.shapes.values() if shape.lines}
        for shape in sorted(self.shapes.values(), key=lambda own: own.top):
            if shape.outline is Outline.NONE and shape.lines:
                self._put_in_the_shape_below(shape)

    def _merge(self, part: Shape, whole: Shape) -> None:
        del self.shapes[part.id]
        self.stand_ins[part.id] = whole.id

    def _leave_out_the_hidden(self, on_a_path: set[str]) -> None:
        in_front: set[str] = set()
        for shape in reversed(list(self.shapes.values())):
            covers = (own for own in self.outlined.near([shape.middle]) if own.id in in_front and _hides(own, shape))
            if cover := next((own for own in covers if not {shape.id, own.id} <= on_a_path), None):
                self._merge(shape, cover)
            else:
                in_front.add(shape.id)

    def _take_what_it_holds(self, shape: Shape, glued: set[str]) -> None:
        """It may be a frame, a group, or a shape that was pasted over another."""
        near = [own for own in self.outlined.near(corners(shape)) if own is not shape and own.id in self.shapes]
        held = [own for own in near if shape.box_holds(own.middle) and own.area <= shape.area]
        twins = [own for own in held if own.area > NEARLY_ALL * shape.area and shape.outline is not Outline.NONE]
        is_a_group = shape.outline is Outline.NONE and not shape.lines
        worded = [own for own in held if own.lines]
        rings_one = bool(worded) and not (twins or is_a_group or shape.id in glued) and shape.outline in FRAMES
        if worded and all(_is_a_row(own, shape) and own.id not in glued for own in held):
            rows = sorted(held, key=lambda own: own.top)
            self.shapes[shape.id] = shape._replace(lines=tuple(line for own in (shape, *rows) for line in own.lines))
            for row in rows:
                self._merge(row, shape)
        elif len(held) == 1 and _is_a_patch(held[0], shape, glued):
            patch, whole = self.shapes[held[0].id], self.shapes[shape.id]
            is_covered = patch.is_filled and patch.holds(shape.middle)
            self.shapes[shape.id] = whole._replace(lines=(() if is_covered else whole.lines) + patch.lines)
            self._merge(patch, shape)
        elif worded[1:] or (rings_one and worded[0].id in glued):
            del self.shapes[shape.id]
            self.frames += [shape] * (shape.outline is not Outline.NONE)
        elif (is_a_group and held) or (twins and shape.lines in ((), twins[0].lines)):
            self._merge(shape, (twins or held)[0])

    def _put_in_the_shape_below(self, text: Shape) -> None:
        below = [own for own in self.outlined.near([text.middle]) if own.id in self.shapes and own.holds(text.middle)]
        if below and (not words.answer_of(text.words) or _fills(text, below[-1])):
            owner = self.shapes[below[-1].id]
            is_above = owner.id in self.worded and text.middle[1] < owner.middle[1]
            lines = text.lines + owner.lines if is_above else owner.lines + text.lines
            self.shapes[owner.id] = owner._replace(lines=lines)
            self._merge(text, owner)
