"""Three ways to arrange a fork, from the widest to the narrowest."""

from typing import NamedTuple

from flowdeck.flowchart.boxes import EMPTY, EXIT_ROOM, GAP, LANE, TURN, Box, Stub
from flowdeck.flowchart.canvas import CONNECTOR_SIZE, Canvas, Wire, label_width
from flowdeck.flowchart.chart import LINE, Figure
from flowdeck.flowchart.flow import LEFT, RIGHT


class Arm(NamedTuple):
    """A fork's head, and the box that goes off to one side of it."""

    head: Figure
    label: tuple[str, ...]
    box: Box
    side: int

    @property
    def nearest(self) -> float:
        return self.head.width / 2 + max(EXIT_ROOM, 2 * round(label_width(self.label) / 2) + 18)

    @property
    def above(self) -> float:
        return max(self.head.height / 2, len(self.label) * LINE - 1)


def blocked(arms: list[Arm], rest: Box) -> list[Stub]:
    """The jumps that would have to cross the spine, or the line that brings an arm back to it."""
    busy: set[int] = set()
    found = []
    for arm in arms:
        found += [stub for stub in arm.box.stubs if stub.side != arm.side or arm.side in busy]
        busy |= {arm.side} if arm.box.falls else set()
    return [stub for stub in (*found, *(stub for stub in rest.stubs if stub.side in busy)) if not stub.blocked]


def side_by_side(arm: Arm, rest: Box, down: tuple[str, ...]) -> Box:
    head, label, box, side = arm
    column = max(arm.nearest, max(rest.reach(side), 10) + LANE + box.reach(-side))
    top = arm.above + head.height / 2 + GAP
    bottom = top + max(box.height, rest.height)
    meeting = bottom + GAP if box.height or rest.height else top

    def draw(canvas: Canvas, x: float, y: float, wire: Wire | None) -> Wire | None:
        symbol = canvas.place(head, x, y + arm.above, [wire])
        aside = box.draw(canvas, x + side * column, y + top, Wire(symbol, label, side).to(x + side * column))
        onward = rest.draw(canvas, x, y + top, Wire(symbol, down))
        return canvas.meet([onward, aside.to(y=y + meeting)], x, y + meeting) if aside else onward

    reach = {side: column + box.reach(side), -side: max(head.width / 2, rest.reach(-side))}
    height = meeting + 2 if box.falls else bottom
    return Box(reach[LEFT], reach[RIGHT], height, box.falls or rest.falls, draw, box.stubs + rest.stubs)


def ladder(arms: list[Arm], rest: Box, down: tuple[str, ...], narrow: bool) -> Box:
    """Each head is on the spine with its arm beside it, and the arms that go on share one lane down."""
    rows: list[tuple[float, float, float]] = []  # head's middle, arm's top, arm's exit
    columns = {LEFT: 0.0, RIGHT: 0.0}
    y = 0.0
    for arm in arms:
        head, _, box, side = arm
        entry = None if narrow and box.height > CONNECTOR_SIZE else box.side_entry
        middle = y + max(arm.above, entry or 0)
        top = middle + head.height / 2 + GAP if entry is None else middle - entry
        inner = box.reach(-side)
        columns[side] = max(
            columns[side], max(arm.nearest, inner + 10 + LANE) if entry is None else arm.nearest + inner
        )
        leaves = top + (box.height + TURN if box.side_exit is None else box.side_exit)
        rows.append((middle, top, leaves))
        bottom = max(middle + head.height / 2, top + box.height, leaves if box.falls else 0)
        y = bottom + GAP
    rest_top = y
    if rest is not EMPTY:
        bottom = rest_top + rest.height
    reach = {side: max(rest.reach(side), *(arm.head.width / 2 for arm in arms)) for side in (LEFT, RIGHT)}
    for arm in arms:
        reach[arm.side] = max(reach[arm.side], columns[arm.side] + arm.box.reach(arm.side))
    lane_side = next((arm.side for arm in arms if arm.box.falls), 0)
    if lane_side:
        reach[lane_side] += LANE
    meeting = bottom + GAP

    def draw(canvas: Canvas, x: float, y: float, wire: Wire | None) -> Wire | None:
        lane: Wire | None = None
        for (head, label, box, side), (middle, top, leaves) in zip(arms, rows, strict=True):
            symbol = canvas.place(head, x, y + middle, [wire])
            column = x + side * columns[side]
            aside = box.draw(canvas, column, y + top, Wire(symbol, label, side).to(column))
            if aside:
                lane = canvas.meet([lane, aside.to(y=y + leaves)], x + side * reach[side], y + leaves)
            wire = Wire(symbol, down)
        onward = rest.draw(canvas, x, y + rest_top, wire)
        return canvas.meet([onward, lane.to(y=y + meeting)], x, y + meeting) if lane else onward

    stubs = tuple(stub for box in (*(arm.box for arm in arms), rest) for stub in box.stubs)
    height = meeting + 2 if lane_side else bottom
    return Box(reach[LEFT], reach[RIGHT], height, bool(lane_side) or rest.falls, draw, stubs)


def in_line(arms: list[Arm], rest: Box, down: tuple[str, ...]) -> Box:
    """Everything is on the spine. A line skips each body on the left, and the bodies leave by the right."""
    bodies = [arm.box for arm in arms] + [rest]
    ways: list[tuple[tuple[str, ...], tuple[str, ...]]] = [(arm.label, down) for arm in arms]
    if not down:  # a Try's own steps come first, and its dashed exit skips them
        bodies, ways = bodies[::-1], [(down, arms[0].label)]
    skips = [Arm(arm.head, skip, box, LEFT) for arm, (_, skip), box in zip(arms, ways, bodies, strict=False)]
    left = max(bodies[-1].left, *(max(skip.nearest, skip.box.left + LANE) for skip in skips))
    right = max(*(box.right for box in bodies), *(arm.head.width / 2 for arm in arms)) + LANE
    tops = [0.0]
    for skip in skips:
        tops.append(tops[-1] + skip.above + skip.head.height / 2 + skip.box.height + TURN + 3 * GAP)
    meeting = tops[-1] + bodies[-1].height + GAP
    has_lane = False
    for box in bodies:
        for stub in box.stubs:
            stub.blocked |= has_lane if stub.side == RIGHT else box is not bodies[-1]
        has_lane |= box.falls and box is not bodies[-1]

    def draw(canvas: Canvas, x: float, y: float, wire: Wire | None) -> Wire | None:
        lane: Wire | None = None
        for skip, (onto, _), top, next_top in zip(skips, ways, tops, tops[1:], strict=False):
            symbol = canvas.place(skip.head, x, y + top + skip.above, [wire])
            done = skip.box.draw(canvas, x, symbol.y + skip.head.height / 2 + GAP, Wire(symbol, onto))
            if done:
                lane = canvas.meet([lane, done.to(y=y + next_top - 2 * GAP)], x + right, y + next_top - 2 * GAP)
            wire = Wire(symbol, skip.label, LEFT).to(x - left, y + next_top - GAP).to(x)
        onward = bodies[-1].draw(canvas, x, y + tops[-1], wire)
        return canvas.meet([onward, lane.to(y=y + meeting)], x, y + meeting) if lane else onward

    stubs = tuple(stub for box in bodies for stub in box.stubs)
    return Box(left, right, meeting + 2 if has_lane else meeting - GAP, has_lane or bodies[-1].falls, draw, stubs)
