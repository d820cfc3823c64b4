"""Arranges a loop round its body, and routes the jumps that belong to it."""

from flowdeck.flowchart import flow as f
from flowdeck.flowchart.boxes import EMPTY, EXIT_ROOM, GAP, LANE, TURN, Box, Stub
from flowdeck.flowchart.canvas import CONNECTOR_SIZE, JUNCTION, Canvas, Wire
from flowdeck.flowchart.chart import Figure
from flowdeck.flowchart.flow import LEFT, RIGHT


def loop_box(loop: f.Loop, body: Box, head: Figure | None, tail: Figure | None, repeats: bool) -> Box:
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
