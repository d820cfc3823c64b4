"""The box that every part of a chart is measured as, and the spacing between parts."""

from collections.abc import Callable
from typing import NamedTuple

from flowdeck.flowchart.canvas import Canvas, Wire
from flowdeck.flowchart.flow import LEFT

GAP = 18  # between symbols, down the page
LANE = 22  # between a line and its neighbour
TURN = 14  # below a symbol, before a line turns
EXIT_ROOM = 38  # beside a diamond, for its Yes or No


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
