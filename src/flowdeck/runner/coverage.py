"""What runs have done: the lines and arrows that they took, where they read, and what chance gave them."""

from flowdeck.runner.machine import ArrowKey, Machine, Site


class Coverage:
    machine: Machine  # of the latest run

    def __init__(self) -> None:
        self.lines: set[int] = set()
        self.arrows: set[ArrowKey] = set()
        self.reads: list[Site] = []  # that asked for each entry
        self.draws: list[object] = []

    def watch(self, machine: Machine) -> None:
        self.machine = machine
        machine.lines, machine.arrows, machine.reads, machine.draws = self.lines, self.arrows, self.reads, self.draws

    @property
    def steps(self) -> int:
        """Of the latest run, if our own runner ran it."""
        return self.machine.steps if hasattr(self, "machine") else 0
