"""Three boxes for a fork, from the widest to the narrowest. The drawings show arms on the right."""

from flowdeck.algorithm.node import Node
from flowdeck.flowchart.boxes import EMPTY, EXIT_ROOM, GAP, LANE, TURN, Box, Stub, stubs_of
from flowdeck.flowchart.canvas import CONNECTOR_SIZE, Canvas, Wire
from flowdeck.flowchart.chart import LINE, Figure, Label
from flowdeck.flowchart.flow import LEFT, RIGHT
from flowdeck.flowchart.labels import label_width

DOT_ROOM = 2  # below the middle of the dot where the ways meet
LINE_REACH = 10  # the room that a bare spine takes on each side


def _side_room(head: Figure, label: Label) -> float:
    """How far from the spine a line that leaves a head's side must go, to be clear of its label."""
    even_label_width = 2 * round(label_width(label) / 2)
    return head.width / 2 + max(EXIT_ROOM, even_label_width + 18)


def _headroom(head: Figure, label: Label) -> float:
    """How far a head, or the label of the line that leaves its side, reaches above the head's middle."""
    return max(head.height / 2, len(label) * LINE - 1)


class ForkArm(Node):
    """A head (a diamond or a Try), and the box that its labelled way leads to."""

    head: Figure
    label: Label
    box: Box
    side: int

    @property
    def side_room(self) -> float:
        return _side_room(self.head, self.label)

    @property
    def headroom(self) -> float:
        return _headroom(self.head, self.label)


class ForkPlan(Node):
    """Which ways of a fork go off to a side, and which goes on down the spine."""

    arms: list[ForkArm]
    rest: Box
    rest_label: Label  # a Try's way down has none

    @property
    def stubs(self) -> tuple[Stub, ...]:
        return stubs_of(arm.box for arm in self.arms) + self.rest.stubs

    def would_block(self) -> list[Stub]:
        """The jumps, free so far, that would cross the spine or the line that brings an arm back to it."""
        sides_with_a_line: set[int] = set()
        crossing: list[Stub] = []
        for arm in self.arms:
            crossing += [stub for stub in arm.box.stubs if stub.side != arm.side or stub.side in sides_with_a_line]
            if arm.box.falls:
                sides_with_a_line.add(arm.side)
        crossing += [stub for stub in self.rest.stubs if stub.side in sides_with_a_line]
        return [stub for stub in crossing if not stub.blocked]


class SideBySideBox(Box):
    """One head, with its two ways level with each other.

      spine       column
        │           :
    < head? >──Yes──┐
        │No         │
    [ rest  ]    [ arm ]     top
        │           │
        ●<──────────┘        meeting
        ▼
    """

    def __init__(self, plan: ForkPlan) -> None:
        self.plan = plan
        (arm,), rest = plan.arms, plan.rest
        clear_of_rest = max(rest.reach(arm.side), LINE_REACH) + LANE + arm.box.reach(-arm.side)
        self.column = max(arm.side_room, clear_of_rest)
        arm_side = self.column + arm.box.reach(arm.side)
        other_side = max(arm.head.width / 2, rest.reach(-arm.side))
        self.left, self.right = (arm_side, other_side) if arm.side == LEFT else (other_side, arm_side)

        self.top = arm.headroom + arm.head.height / 2 + GAP
        bottom = self.top + max(arm.box.height, rest.height)
        self.meeting = bottom + GAP if bottom > self.top else self.top
        self.height = self.meeting + DOT_ROOM if arm.box.falls else bottom
        self.falls = arm.box.falls or rest.falls
        self.stubs = plan.stubs

    def draw(self, canvas: Canvas, x: float, y: float, wire: Wire | None) -> Wire | None:
        (arm,) = self.plan.arms
        head = canvas.place(arm.head, x, y + arm.headroom, [wire])
        column = x + arm.side * self.column
        from_arm = arm.box.draw(canvas, column, y + self.top, Wire(head, arm.label, arm.side).across(column))
        from_rest = self.plan.rest.draw(canvas, x, y + self.top, Wire(head, self.plan.rest_label))
        return _rejoin(canvas, from_rest, from_arm, x, y + self.meeting)


class LadderRung(Node):
    """One arm of a ladder, and how far down the ladder its parts are."""

    arm: ForkArm
    head_middle: float
    arm_top: float
    arm_exit: float  # where its line turns towards the lane
    bottom: float
    least_column: float


def _rung(arm: ForkArm, top: float, narrow: bool) -> LadderRung:
    """The arm starts level with its head if it can. Starting below it saves width, and costs height."""
    head, box = arm.head, arm.box
    inward = box.reach(-arm.side)
    if box.side_entry is None or (narrow and box.height > CONNECTOR_SIZE):
        head_middle = top + arm.headroom
        arm_top = head_middle + head.height / 2 + GAP
        least_column = max(arm.side_room, inward + LINE_REACH + LANE)
    else:
        head_middle = top + max(arm.headroom, box.side_entry)
        arm_top = head_middle - box.side_entry
        least_column = arm.side_room + inward
    arm_exit = arm_top + (box.height + TURN if box.side_exit is None else box.side_exit)
    bottom = max(head_middle + head.height / 2, arm_top + box.height, arm_exit if box.falls else 0)
    return LadderRung(arm, head_middle, arm_top, arm_exit, bottom, least_column)


class LadderBox(Box):
    """Each head is on the spine with its arm beside it. The arms that go on share one lane down.

      spine          column    lane
        │               :       :
    < head? >──Yes──>[ arm ]────┐     a rung
        │No                     │
    < head? >──Yes──>[ arm ]───>●     a rung
        │No                     │
    [ rest  ]                   │     rest_top
        │                       │
        ●<──────────────────────┘     meeting
        ▼
    """

    def __init__(self, plan: ForkPlan, narrow: bool) -> None:
        self.plan = plan
        self.rungs: list[LadderRung] = []
        self.rest_top = 0.0
        for arm in plan.arms:
            self.rungs.append(_rung(arm, self.rest_top, narrow))
            self.rest_top = self.rungs[-1].bottom + GAP
        bottom = self.rungs[-1].bottom if plan.rest is EMPTY else self.rest_top + plan.rest.height
        self.meeting = bottom + GAP

        self.columns = {side: self._column(side) for side in (LEFT, RIGHT)}
        lane_side = next((arm.side for arm in plan.arms if arm.box.falls), None)
        self.left = self._widest(LEFT) + (LANE if lane_side == LEFT else 0)
        self.right = self._widest(RIGHT) + (LANE if lane_side == RIGHT else 0)
        self.height = self.meeting + DOT_ROOM if lane_side else bottom
        self.falls = lane_side is not None or plan.rest.falls
        self.stubs = plan.stubs

    def _column(self, side: int) -> float:
        return max((rung.least_column for rung in self.rungs if rung.arm.side == side), default=0)

    def _widest(self, side: int) -> float:
        heads = [arm.head.width / 2 for arm in self.plan.arms]
        arms = [self.columns[side] + arm.box.reach(side) for arm in self.plan.arms if arm.side == side]
        return max(self.plan.rest.reach(side), *heads, *arms)

    def draw(self, canvas: Canvas, x: float, y: float, wire: Wire | None) -> Wire | None:
        lane: Wire | None = None
        for rung in self.rungs:
            arm = rung.arm
            head = canvas.place(arm.head, x, y + rung.head_middle, [wire])
            column = x + arm.side * self.columns[arm.side]
            from_arm = arm.box.draw(canvas, column, y + rung.arm_top, Wire(head, arm.label, arm.side).across(column))
            lane = _rejoin(canvas, lane, from_arm, x + arm.side * self.reach(arm.side), y + rung.arm_exit)
            wire = Wire(head, self.plan.rest_label)
        from_rest = self.plan.rest.draw(canvas, x, y + self.rest_top, wire)
        return _rejoin(canvas, from_rest, lane, x, y + self.meeting)


class Stage(Node):
    """A head on the spine, with a body straight under it that its other way skips."""

    head: Figure
    body: Box
    body_label: Label
    skip_label: Label

    @property
    def headroom(self) -> float:
        return _headroom(self.head, self.skip_label)

    @property
    def height(self) -> float:
        return self.headroom + self.head.height / 2 + self.body.height + TURN + 3 * GAP


class InLineBox(Box):
    """Everything is on the spine. A line skips each body on the left, and the bodies leave by the right.

    skip lane   spine    done lane
        :         │         :
        ┌──No─< head? >     :     ┐
        │         │Yes      :     │
        │     [ body  ]     :     │ a stage, for each head
        │         └─────────┐     │
        └─────────┐         │     ┘
              [ last  ]     │
                  │         │
                  ●<────────┘     meeting
                  ▼
    """

    def __init__(self, plan: ForkPlan) -> None:
        if plan.rest_label:
            self.stages = [Stage(arm.head, arm.box, arm.label, plan.rest_label) for arm in plan.arms]
            self.last = plan.rest
        else:  # a Try's own steps come first, and its dashed way skips them
            (handler,) = plan.arms
            self.stages = [Stage(handler.head, plan.rest, (), handler.label)]
            self.last = handler.box
        skip_lanes = [max(_side_room(stage.head, stage.skip_label), stage.body.left + LANE) for stage in self.stages]
        rights = [max(stage.head.width / 2, stage.body.right) for stage in self.stages]
        self.left = max(self.last.left, *skip_lanes)
        self.right = max(self.last.right, *rights) + LANE

        bottom = sum(stage.height for stage in self.stages) + self.last.height
        has_done_lane = any(stage.body.falls for stage in self.stages)
        self.meeting = bottom + GAP
        self.height = self.meeting + DOT_ROOM if has_done_lane else bottom
        self.falls = has_done_lane or self.last.falls
        self.stubs = stubs_of(stage.body for stage in self.stages) + self.last.stubs

    def would_block(self) -> list[Stub]:
        """The jumps that would cross a skip lane, or the done lane once that has begun."""
        crossing: list[Stub] = []
        done_lane_has_begun = False
        for stage in self.stages:
            crossing += [stub for stub in stage.body.stubs if stub.side == LEFT or done_lane_has_begun]
            done_lane_has_begun = done_lane_has_begun or stage.body.falls
        return crossing + [stub for stub in self.last.stubs if stub.side == RIGHT and done_lane_has_begun]

    def draw(self, canvas: Canvas, x: float, y: float, wire: Wire | None) -> Wire | None:
        done_lane: Wire | None = None
        top = y
        for stage in self.stages:
            bottom = top + stage.height
            head = canvas.place(stage.head, x, top + stage.headroom, [wire])
            done = stage.body.draw(canvas, x, head.y + stage.head.height / 2 + GAP, Wire(head, stage.body_label))
            done_lane = _rejoin(canvas, done_lane, done, x + self.right, bottom - 2 * GAP)
            wire = Wire(head, stage.skip_label, LEFT).across(x - self.left).down(bottom - GAP).across(x)
            top = bottom
        from_last = self.last.draw(canvas, x, top, wire)
        return _rejoin(canvas, from_last, done_lane, x, y + self.meeting)


def _rejoin(canvas: Canvas, line: Wire | None, joining: Wire | None, x: float, y: float) -> Wire | None:
    """Brings `joining` down and across to meet, at the point, a line that runs down the page."""
    if joining is None:
        return line
    return canvas.meet([line, joining.down(y)], x, y)
