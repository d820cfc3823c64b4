"""The hierarchy chart: which function calls which, as a tree from left to right.

    main ─┬─ read_card ─── is_valid
          └─ play ──────── read_card …

What a function calls is shown once. Wherever else it is called, its name ends with …
"""

from typing import NamedTuple

import graphviz

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.walk import called_names, entry_routine
from flowdeck.flowchart import dot
from flowdeck.flowchart.chart import CELL, FONT, FONT_SIZE
from flowdeck.flowchart.labels import cells

ROW, BOX_HEIGHT, GUTTER = 22, 17, 12


class CallBox(NamedTuple):
    label: str
    column: int
    row: int
    caller: int | None  # its place in the list of boxes


def source(program: t.Program) -> str:
    """As .dot text, with every position pinned."""
    boxes = CallTree(program).boxes
    widths = _column_widths(boxes)
    graph = graphviz.Digraph("hierarchy", graph_attr={"layout": "nop2", "pad": "0.06"})
    graph.node_attr.update(fontname=FONT, fontsize=str(FONT_SIZE), margin="0", style="filled", fillcolor="white")
    graph.node_attr.update(shape="box", fixedsize="shape", height=dot.inches(BOX_HEIGHT))
    graph.edge_attr.update(dir="none")
    for count, box in enumerate(boxes):
        left, width, y = sum(widths[: box.column]) + GUTTER * box.column, widths[box.column], box.row * ROW
        graph.node(f"box{count}", box.label, width=dot.inches(width), pos=dot.position((left + width / 2, y)))
        if box.caller is not None:
            callers_y, turn = boxes[box.caller].row * ROW, left - GUTTER / 2
            path = [(left - GUTTER, callers_y), (turn, callers_y), (turn, y), (left, y)]
            graph.edge(f"box{box.caller}", f"box{count}", pos=dot.spline(path))
    return str(graph.source)


def in_words(program: t.Program) -> list[str]:
    return [f"{caller} calls {', '.join(called)}." for caller, called in _calls(program).items() if called]


def _calls(program: t.Program) -> dict[str, list[str]]:
    names = {function.name for function in program.functions}
    return {function.name: _called_among(names, function.body) for function in program.functions}


def _called_among(names: set[str], block: t.Block) -> list[str]:
    return [name for name in called_names(*block) if name in names]


def _column_widths(boxes: list[CallBox]) -> list[int]:
    widths = [0] * (max(box.column for box in boxes) + 1)
    for box in boxes:
        widths[box.column] = max(widths[box.column], round(cells(box.label) * CELL + 6))
    return widths


class CallTree:
    """Gives each call a box, in a column and a row."""

    def __init__(self, program: t.Program) -> None:
        self.calls = _calls(program)
        has_main = entry_routine(program) is not None
        root = "main" if has_main and not program.is_script else "program"
        if root not in self.calls:
            called_from_top = _called_among(set(self.calls), program.top)
            self.calls[root] = [*called_from_top, "main"] if has_main else called_from_top
        self.opened_under = self._nearest_callers(root)
        self.boxes: list[CallBox] = []
        self._add(root, "", column=0, row=0, callers_box=None)

    def _nearest_callers(self, root: str) -> dict[str, str]:
        """Each function is opened where it is nearest the root, which keeps the picture narrow."""
        nearest, waiting = {root: ""}, [root]
        for caller in waiting:
            for name in self.calls[caller]:
                if name not in nearest:
                    nearest[name] = caller
                    waiting.append(name)
        return nearest

    def _add(self, name: str, caller: str, column: int, row: int, callers_box: int | None) -> int:
        """Adds a box, and those that hang from it. Gives the next free row."""
        if self.calls[name] and self.opened_under[name] != caller:
            self.boxes.append(CallBox(f"{name} …", column, row, callers_box))
            return row + 1
        own_box, free_row = len(self.boxes), row
        self.boxes.append(CallBox(name, column, row, callers_box))
        for callee in self.calls[name]:
            free_row = self._add(callee, name, column + 1, free_row, own_box)
        return max(free_row, row + 1)
