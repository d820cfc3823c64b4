"""Watches a run: the lines and arrows that it takes, where it reads, and what chance gives it."""

from collections.abc import Callable
from random import Random
from typing import Any, cast

from flowdeck.runner.machine import Frame, Machine, Site

ArrowKey = tuple[str, str, str, str]  # chart, symbol, label, target


class Draws:
    """Stands in for a machine's random numbers, and keeps what they gave."""

    def __init__(self, machine: Machine, values: list[object]) -> None:
        self._chance, self._values = machine.chance, values
        machine.chance = cast(Random, self)

    def __getattr__(self, name: str) -> Callable[..., Any]:
        def draw(*arguments: Any, **named: Any) -> Any:
            result = getattr(self._chance, name)(*arguments, **named)
            if name not in ("seed", "getstate"):
                self._values.append(list(arguments[0]) if name == "shuffle" else result)
            return result

        return draw


class Coverage:
    machine: Machine

    def __init__(self) -> None:
        self.lines: set[int] = set()
        self.arrows: set[ArrowKey] = set()
        self.steps = 0
        self.frame: Frame = {}  # of the latest step
        self.reads: list[Site] = []  # that asked for each entry
        self.draws: list[object] = []

    def watch(self, machine: Machine) -> None:
        self.machine, machine.watcher = machine, self
        Draws(machine, self.draws)

    def stepped(self, site: Site, frame: Frame) -> None:
        self.lines.add(site.line)
        self.steps += 1
        self.frame = frame

    def left(self, site: Site, target: str, label: str) -> None:
        self.arrows.add((site.chart, site.symbol, label, target))

    def called(self) -> None:
        pass

    def returned(self, frame: Frame) -> None:
        pass
