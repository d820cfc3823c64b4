"""Lays a flow out. Each part is a box, entered at the top of its spine and left at the bottom.

Boxes are measured from the inside out, then drawn from the outside in. Lines stay within their own
box, so none can cross. A jump is the exception: it leaves its box sideways for a lane of its loop,
and becomes a connector if some enclosing fork has a line in the way.

This file chooses the boxes. Read boxes.py first, then fork_boxes.py and loop_box.py.
"""

from collections.abc import Sequence

from flowdeck.algorithm.node import Node
from flowdeck.flowchart import flow as f
from flowdeck.flowchart import labels
from flowdeck.flowchart.boxes import EMPTY, Box, ConnectorBox, JumpBox, SequenceBox, StepBox, Stub
from flowdeck.flowchart.canvas import CONNECTOR_SIZE, Canvas
from flowdeck.flowchart.chart import Chart, Figure, SymbolKind
from flowdeck.flowchart.flow import LEFT, RIGHT
from flowdeck.flowchart.fork_boxes import ForkArm, ForkPlan, InLineBox, LadderBox, SideBySideBox
from flowdeck.flowchart.loop_box import LoopBox, repeats
from flowdeck.flowchart.phrases import NEVER_REACHED

PAGE_WIDTH, PAGE_HEIGHT = 625, 805  # what fits both Letter and A4 with the text at 8 pt


class Style(Node):
    label_cells: int  # the width that labels are wrapped to
    stacked: bool = False  # the two sides of a fork go one above the other
    widest_fork: float = float("inf")  # a wider one goes in line
    squat: bool = False  # an arm starts level with its diamond


STYLES = (  # from the roomiest to the narrowest
    Style(34),
    Style(28),
    Style(22),
    Style(30, stacked=True),
    Style(22, stacked=True),
    Style(24, stacked=True, widest_fork=520),
    Style(24, stacked=True, widest_fork=380),
    Style(24, stacked=True, widest_fork=0),
)
SQUAT_STYLES = (Style(34, squat=True), Style(44, squat=True))
SLIM_STYLES = (Style(18, stacked=True), Style(18, stacked=True, widest_fork=0))  # to share a page


def lay_out(name: str, flow: f.Flow) -> Chart:
    """In the roomiest style that fits across a page, or a squat one if that saves a second page."""
    box = _fitted_across(flow)
    if PAGE_HEIGHT < box.height < 1.3 * PAGE_HEIGHT:
        squat = (BoxMaker(style).sequence(flow) for style in SQUAT_STYLES)
        box = next((other for other in squat if other.width <= PAGE_WIDTH and other.height <= PAGE_HEIGHT), box)
    return _drawn(name, box)


def every_layout(name: str, flow: f.Flow) -> list[Chart]:
    """The usual one, then one of each other size that some style gives."""
    by_size: dict[tuple[float, ...], Chart] = {}
    others = [_drawn(name, BoxMaker(style).sequence(flow)) for style in (*STYLES, *SQUAT_STYLES, *SLIM_STYLES)]
    for chart in (lay_out(name, flow), *others):
        by_size.setdefault(chart.bounds, chart)
    return list(by_size.values())


def _drawn(name: str, box: Box) -> Chart:
    canvas = Canvas()
    box.draw(canvas, 0, 0, None)
    return Chart(name, canvas.symbols, canvas.arrows)


def _fitted_across(flow: f.Flow) -> Box:
    too_wide = []
    for style in STYLES:
        box = BoxMaker(style).sequence(flow)
        if box.width <= PAGE_WIDTH:
            return box
        too_wide.append(box)
    return min(too_wide, key=lambda box: box.width)


class BoxMaker:
    """Turns each part of a flow into a measured box, in one style."""

    def __init__(self, style: Style) -> None:
        self.style = style

    def figure(self, step: f.Step) -> Figure:
        if step.kind is SymbolKind.CONNECTOR:
            return Figure(step.kind, step.statements, CONNECTOR_SIZE, CONNECTOR_SIZE)
        kind, lines, width, height, *_ = labels.figure(step.kind, step.statements, self.style.label_cells)
        return Figure(kind, lines, width, height, step.line, step.places)

    def sequence(self, flow: Sequence[f.Part]) -> Box:
        places = [None if isinstance(part, f.Step) else part.at for part in flow]
        return SequenceBox(list(map(self.part, flow)), places) if flow else EMPTY

    def part(self, part: f.Part) -> Box:
        if isinstance(part, f.Step):
            return StepBox(self.figure(part), part.falls)
        if isinstance(part, f.Fork):
            return self.fork(part)
        if isinstance(part, f.Loop):
            return self.loop(part)
        if isinstance(part, f.Connector):
            return ConnectorBox(part.goal, part.falls)
        return JumpBox(part.side, part.at)

    def loop(self, loop: f.Loop) -> Box:
        body = self.sequence(loop.body)
        if loop.foot and not repeats(body):  # the test is still drawn, under a note that says why nothing leads to it
            body = self.sequence([*loop.body, f.Step(SymbolKind.NOTE, (NEVER_REACHED,), 0)])
        last_step = loop.advance or loop.foot
        head = self.figure(loop.head) if loop.head else None
        tail = self.figure(last_step) if last_step else None
        return LoopBox(head, body, tail, loop.foot_repeats_on, loop.falls, loop.at)

    def fork(self, fork: f.Fork) -> Box:
        """Takes the plan that blocks fewest jumps, and the widest box for it that the style allows."""
        arms = [ForkArm(self.figure(way.head), way.label, self.sequence(way.body), RIGHT) for way in fork.branches]
        is_decision = arms[0].head.kind is SymbolKind.DECISION
        as_written = ForkPlan(arms, self.sequence(fork.rest), ("No",) if is_decision else ())
        plan = min(self._plans(fork, as_written), key=lambda plan: len(plan.would_block()))
        box = SideBySideBox(plan) if self._suits_side_by_side(plan) else LadderBox(plan, narrow=self.style.stacked)
        has_more_than_jumps = any(arm.box.height > CONNECTOR_SIZE for arm in plan.arms)
        if box.width > self.style.widest_fork and has_more_than_jumps:
            in_line = InLineBox(as_written)
            _block(in_line.would_block())
            return in_line
        _block(plan.would_block())
        return box

    def _plans(self, fork: f.Fork, as_written: ForkPlan) -> list[ForkPlan]:
        """The best-looking first. A lone diamond may also send No to the side, and Yes down the spine."""
        first = as_written.arms[0]
        if len(as_written.arms) > 1 or first.head.kind is not SymbolKind.DECISION:
            return _to_either_side(as_written)
        no_arm = ForkArm(first.head, as_written.rest_label, as_written.rest, RIGHT)
        swapped = ForkPlan([no_arm], first.box, ("Yes",))
        if self._yes_is_the_main_way(fork, yes=first.box, no=as_written.rest):
            return _to_either_side(swapped) + _to_either_side(as_written)
        return _to_either_side(as_written) + _to_either_side(swapped)

    def _yes_is_the_main_way(self, fork: f.Fork, yes: Box, no: Box) -> bool:
        yes_is_larger = not _is_short(fork.branches[0].body) and yes.width > no.width
        no_soon_leaves = yes.falls and not no.falls and _is_short(fork.rest)
        saves_width = self.style.stacked and yes.falls and not fork.rest
        return yes_is_larger or no_soon_leaves or saves_width

    def _suits_side_by_side(self, plan: ForkPlan) -> bool:
        if len(plan.arms) > 1:
            return False
        arm = plan.arms[0]
        style_wants_a_ladder = self.style.stacked or (self.style.squat and plan.rest is EMPTY)
        if style_wants_a_ladder and arm.box is not EMPTY:
            return False
        if arm.box.falls:
            return True
        is_in_a_jumps_way = any(stub.side == arm.side for stub in plan.rest.stubs)
        return plan.rest is not EMPTY and not is_in_a_jumps_way


def _is_short(flow: f.Parts) -> bool:
    return len(flow) <= 4 and not any(isinstance(part, (f.Fork, f.Loop)) for part in flow)


def _to_either_side(plan: ForkPlan) -> list[ForkPlan]:
    def arms_on(side: int) -> list[ForkArm]:
        return [ForkArm(arm.head, arm.label, arm.box, _side_for(arm.box, side)) for arm in plan.arms]

    return [ForkPlan(arms_on(side), plan.rest, plan.rest_label) for side in (RIGHT, LEFT)]


def _side_for(arm: Box, usual_side: int) -> int:
    """An arm that never comes back to the spine goes on the side that its last free jump leaves by."""
    free_jumps = [stub for stub in arm.stubs if not stub.blocked]
    return free_jumps[-1].side if free_jumps and not arm.falls else usual_side


def _block(stubs: list[Stub]) -> None:
    for stub in stubs:
        stub.blocked = True
