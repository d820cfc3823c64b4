"""A program as numbered lines of pseudocode."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import Place
from flowdeck.algorithm.walk import walk

INDENT = "    "


class Listing(NamedTuple):
    lines: list[str]
    program: t.Program  # its places are lines of this listing
    origins: dict[int, Place]  # where in the user's source each line came from
    notation: str = ""  # its key, unless the program is the textbook's with nothing left unsaid
    marks: Mapping[int, str] = {}  # for each line that may have been misread, a few words that say so

    @property
    def text(self) -> str:
        return "".join(f"{line}\n" for line in self.lines)

    def counterparts(self) -> dict[int, Place]:
        """The origins of the lines that Python has a line for.

        It has none for an End line, a bare declaration, or the test that stands for a loop's `else`. Their origins
        only say where to report a fault.
        """
        added = {routine.end.line for routine in self.program.routines if routine.access != "Abstract"}
        added |= {node.at.line for node in walk(self.program) if isinstance(node, t.Statement) and _is_added(node)}
        added |= self._tests_for_loop_else()
        return {line: origin for line, origin in self.origins.items() if line not in added}

    def _tests_for_loop_else(self) -> set[int]:
        """Each is an If that comes from a loop's heading, but is written after lines that come from its body."""
        found = set()
        loops: dict[Place | None, t.Statement] = {}
        for node in walk(self.program):
            if isinstance(node, t.Loop):
                origin = self.origins.get(node.at.line)
                steps = [step for step in walk(*node.body) if isinstance(step, t.Statement)]
                if any(self.origins.get(step.at.line, origin) != origin for step in steps):
                    loops[origin] = steps[-1]
            elif isinstance(node, t.If) and (last_step := loops.get(self.origins.get(node.at.line))):
                if node.at.line > last_step.at.line:
                    found.add(node.at.line)
        return found

    def paragraphs(self) -> Iterator[list[tuple[int, str]]]:
        """Numbered lines, in runs that end with a routine, so that a page need not break inside one."""
        ends = {routine.end.line for routine in self.program.routines}
        run: list[tuple[int, str]] = []
        for number, line in enumerate(self.lines, 1):
            run.append((number, line))
            if number in ends:
                yield run
                run = []
        if run:
            yield run


def _is_added(statement: t.Statement) -> bool:
    if isinstance(statement, t.Declare):
        return not any(variable.value or variable.sizes for variable in statement.variables)
    return isinstance(statement, t.Leave) and statement.is_implied
