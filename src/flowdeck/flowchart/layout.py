"""Lays a flow out. Each part is a box, entered at the top of its spine and left at the bottom.

Boxes are measured from the inside out, then drawn from the outside in. Lines stay within their own
box, so none can cross. A jump is the exception: it leaves its box sideways for a lane of its loop,
and becomes a connector if some enclosing fork has a line in the way.
"""

from collections.abc import Callable
from typing import NamedTuple

from flowdeck.flowchart import flow as f
from flowdeck.flowchart import labels
from flowdeck.flowchart.canvas import CONNECTOR_SIZE, JUNCTION, Canvas, Wire, label_width
from flowdeck.flowchart.chart import LINE, Chart, Figure
from flowdeck.flowchart.flow import LEFT, RIGHT

GAP = 18  # between symbols, down the page
LANE = 22  # between a line and its neighbour
TURN = 14  # below a symbol, before a line turns
EXIT_ROOM = 38  # beside a diamond, for its Yes or No
PAGE_WIDTH = 625  # what fits across A4 with the text at 8 pt


class Style(NamedTuple):
    label_cells: int
    stacked: bool  # the two sides of a fork go one above the other


STYLES = (Style(34, False), Style(28, False), Style(22, False), Style(30, True), Style(20, True))


class Stub:
    """Where a jump waits for its loop to route it."""

    def __init__(self, side: int) -> None:
        self.side = side
        self.blocked = False
        self.wire: Wire | None = None
        self.x = self.y = 0.0


Draw = Callable[[Canvas, float, float, Wire | None], Wire | None]


class Box(NamedTuple):
    left: float
    right: float
    height: float
    falls: bool
    draw: Draw
    stubs: tuple[Stub, ...] = ()
    side_entry: float | None = None  # how far down a line may come in from the side
    side_exit: float | None = None

    def reach(self, side: int) -> float:
        return self.left if side == LEFT else self.right


EMPTY = Box(0, 0, 0, True, lambda canvas, x, y, wire: wire, (), 0, 0)


def lay_out(name: str, flow: f.Flow) -> Chart:
    """In the roomiest style that fits across a page."""
    narrowest: Box | None = None
    for style in STYLES:
        box = _Measure(style).sequence(flow)
        if narrowest is None or box.left + box.right < narrowest.left + narrowest.right:
            narrowest = box
        if box.left + box.right <= PAGE_WIDTH:
            break
    assert narrowest
    canvas = Canvas()
    narrowest.draw(canvas, 0, 0, None)
    return Chart(name, canvas.symbols, canvas.arrows)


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


def _blocked(arms: list[Arm], rest: Box) -> list[Stub]:
    """The jumps that would have to cross the spine, or the line that brings an arm back to it."""
    busy: set[int] = set()
    found = []
    for arm in arms:
        found += [stub for stub in arm.box.stubs if stub.side != arm.side or arm.side in busy]
        busy |= {arm.side} if arm.box.falls else set()
    return [stub for stub in (*found, *(stub for stub in rest.stubs if stub.side in busy)) if not stub.blocked]


def _is_short(flow: f.Flow) -> bool:
    return len(flow) <= 4 and all(isinstance(part, f.Step | f.Jump) for part in flow)


class _Measure:
    def __init__(self, style: Style) -> None:
        self.style = style

    def figure(self, step: f.Step) -> Figure:
        return labels.figure(step.kind, step.statements, step.line, self.style.label_cells)

    def part(self, part: f.Step | f.Jump | f.Fork | f.Loop) -> Box:
        if isinstance(part, f.Step):
            return self.step(part)
        if isinstance(part, f.Jump):
            return self.jump(part)
        return self.fork(part) if isinstance(part, f.Fork) else self.loop(part)

    def step(self, step: f.Step) -> Box:
        figure = self.figure(step)
        half, middle = figure.width / 2, figure.height / 2

        def draw(canvas: Canvas, x: float, y: float, wire: Wire | None) -> Wire | None:
            symbol = canvas.place(figure, x, y + middle, [wire])
            return Wire(symbol) if step.falls else None

        return Box(half, half, figure.height, step.falls, draw, (), middle, middle)

    def jump(self, jump: f.Jump) -> Box:
        stub, half = Stub(jump.side), CONNECTOR_SIZE / 2

        def draw(canvas: Canvas, x: float, y: float, wire: Wire | None) -> None:
            stub.wire, stub.x, stub.y = canvas.meet([wire], x, y + half), x, y + half

        return Box(half, half, CONNECTOR_SIZE, False, draw, (stub,), half)

    def sequence(self, flow: f.Flow) -> Box:
        boxes = [self.part(part) for part in flow]
        if len(boxes) < 2:
            return boxes[0] if boxes else EMPTY
        tops = [0.0]
        for box in boxes[:-1]:
            tops.append(tops[-1] + box.height + GAP)

        def draw(canvas: Canvas, x: float, y: float, wire: Wire | None) -> Wire | None:
            for box, top in zip(boxes, tops, strict=True):
                wire = box.draw(canvas, x, y + top, wire)
            return wire

        last = boxes[-1]
        stubs = tuple(stub for box in boxes for stub in box.stubs)
        left, right = max(box.left for box in boxes), max(box.right for box in boxes)
        side_exit = None if last.side_exit is None else tops[-1] + last.side_exit
        return Box(left, right, tops[-1] + last.height, last.falls, draw, stubs, boxes[0].side_entry, side_exit)

    def fork(self, fork: f.Fork) -> Box:
        """Chooses which way goes down the spine and which to the side, so that jumps stay clear."""
        heads = [self.figure(branch.head) for branch in fork.branches]
        boxes = [self.sequence(branch.body) for branch in fork.branches]
        rest = self.sequence(fork.rest)
        is_decision = heads[0].kind == "decision"

        def arm(head: Figure, label: tuple[str, ...], box: Box, side: int) -> Arm:
            open_sides = [stub.side for stub in box.stubs if not stub.blocked]
            return Arm(head, label, box, open_sides[-1] if open_sides and not box.falls else side)

        parts = list(zip(heads, (branch.label for branch in fork.branches), boxes, strict=True))
        down: tuple[str, ...] = ("No",) if is_decision else ()
        options = [([arm(*part, side) for part in parts], rest, down) for side in (RIGHT, LEFT)]
        if is_decision and len(heads) == 1:
            yes = boxes[0]
            swapped = [([arm(heads[0], down, rest, side)], yes, ("Yes",)) for side in (RIGHT, LEFT)]
            is_larger = not _is_short(fork.branches[0].body) and yes.left + yes.right > rest.left + rest.right
            yes_is_main = is_larger or (yes.falls and not rest.falls and _is_short(fork.rest))
            options = (
                swapped + options
                if yes_is_main or (self.style.stacked and yes.falls and not fork.rest)
                else options + swapped
            )
        arms, rest, down = min(options, key=lambda option: len(_blocked(*option[:2])))
        for stub in _blocked(arms, rest):
            stub.blocked = True
        only = arms[0]
        in_the_way = any(stub.side == only.side for stub in rest.stubs)
        has_room = only.box is EMPTY or not self.style.stacked
        if len(arms) == 1 and has_room and (only.box.falls or (rest is not EMPTY and not in_the_way)):
            return _side_by_side(only, rest, down)
        return _ladder(arms, rest, down, self.style.stacked)

    def loop(self, loop: f.Loop) -> Box:
        body = self.sequence(loop.body)
        repeats = body.falls or any(stub.side == LEFT for stub in body.stubs)
        if loop.foot and not repeats:
            body, repeats = self.sequence([*loop.body, f.Step("note", (f.NEVER_REACHED,), 0)]), True
        head, advance, foot = (step and self.figure(step) for step in (loop.head, loop.advance, loop.foot))
        return _loop(loop, body, head, (advance or foot) if repeats else None, repeats)


def _side_by_side(arm: Arm, rest: Box, down: tuple[str, ...]) -> Box:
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


def _ladder(arms: list[Arm], rest: Box, down: tuple[str, ...], narrow: bool) -> Box:
    """Each head is on the spine with its arm beside it, and the arms that go on share one lane down."""
    rows: list[tuple[float, float, bool, float]] = []  # head's middle, arm's top, entered sideways, arm's exit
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
        rows.append((middle, top, entry is not None, leaves))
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
        for (head, label, box, side), (middle, top, _, leaves) in zip(arms, rows, strict=True):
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


def _loop(loop: f.Loop, body: Box, head: Figure | None, tail: Figure | None, repeats: bool) -> Box:
    """The way back is up the left side, and the way out is down the right. `tail` is the step or foot test."""
    exits, continues = ([stub for stub in body.stubs if stub.side == side] for side in (RIGHT, LEFT))
    has_foot = loop.foot is not None
    has_inner_lane = tail is not None and any(not stub.blocked for stub in continues)
    gathers = has_inner_lane or any(stub.blocked for stub in continues)
    connector_reach = 1.5 * CONNECTOR_SIZE + GAP if any(stub.blocked for stub in body.stubs) else 0

    head_top = GAP if repeats else 0
    body_top = head_top + (head.height + GAP if head else 0)
    gathering = body_top + body.height + (GAP if gathers else 0)
    tail_top = gathering + GAP
    bottom = tail_top + tail.height if tail else gathering
    turning = (
        bottom if has_foot or not (body.falls or gathers or tail) else bottom + TURN + 4 * (body is EMPTY or gathers)
    )
    has_exit_lane = head is not None or bool(exits)
    leaving = turning + GAP if has_exit_lane else turning

    widest = max(connector_reach, *(figure.width / 2 for figure in (head, tail) if figure), 0)
    inner_lane = max(body.left, widest) + LANE
    back_lane = max(inner_lane + LANE * has_inner_lane, tail.width / 2 + EXIT_ROOM if tail and has_foot else 0)
    exit_lane = max(max(body.right, widest) + LANE, head.width / 2 + EXIT_ROOM if head else 0)

    def draw(canvas: Canvas, x: float, y: float, wire: Wire | None) -> Wire | None:
        def along(lane: Wire | None, stubs: list[Stub], lane_x: float, upward: bool = False) -> Wire | None:
            for stub in sorted((stub for stub in stubs if not stub.blocked), key=lambda s: s.y, reverse=upward):
                lane = canvas.meet([lane, stub.wire], lane_x, stub.y)
            return lane

        def landing(stubs: list[Stub], at_x: float, at_y: float) -> Wire | None:
            if not any(stub.blocked for stub in stubs):
                return None
            connector = canvas.new_connector()
            for stub in stubs:
                if stub.blocked:
                    canvas.place(connector, stub.x, stub.y, [stub.wire])
            return Wire(canvas.place(connector, at_x, at_y))

        start = canvas.place(JUNCTION, x, y, [wire]) if repeats else None
        wire = Wire(start) if start else wire
        out = onward = None
        if head:
            test = canvas.place(head, x, y + head_top + head.height / 2, [wire])
            wire, out = Wire(test, ("Yes",)), Wire(test, ("No",), RIGHT).to(x + exit_lane)
        wire = body.draw(canvas, x, y + body_top, wire)
        if gathers:
            lane = along(None, continues, x - inner_lane) if has_inner_lane else None
            landed = landing(continues, x + CONNECTOR_SIZE + GAP, y + gathering)
            wire = canvas.meet([wire, lane and lane.to(y=y + gathering), landed], x, y + gathering)
        if tail:
            last = canvas.place(tail, x, y + tail_top + tail.height / 2, [wire])
            wire = Wire(last, (loop.foot_repeats_on,), LEFT) if has_foot else Wire(last)
            onward = Wire(last, ("Yes" if loop.foot_repeats_on == "No" else "No",)) if has_foot else None
        if start:
            back = wire and (wire if has_foot else wire.to(y=y + turning)).to(x - back_lane)
            back = back if tail else along(back, continues, x - back_lane, upward=True)
            canvas.connect(back and back.to(y=y), start)
        if not has_exit_lane:
            return onward
        out = along(out, exits, x + exit_lane)
        landed = landing(exits, x - CONNECTOR_SIZE - GAP, y + leaving)
        return canvas.meet([onward, out and out.to(y=y + leaving), landed], x, y + leaving)

    height = leaving + (CONNECTOR_SIZE / 2 if any(stub.blocked for stub in exits) else 0)
    left = back_lane if repeats else inner_lane - LANE
    return Box(left, exit_lane if has_exit_lane else max(body.right, widest), height, loop.falls, draw)
