"""What reading a program has to tell its author."""

from flowdeck.algorithm.errors import FlowdeckError, Place


class Findings:
    def __init__(self) -> None:
        self.problems: list[FlowdeckError] = []  # with any of these, the program is not run
        self.warnings: list[FlowdeckError] = []
        self.blocks_are_clear = True  # so that a chart can be drawn

    def problem(self, message: str, at: Place | None, hint: str = "") -> None:
        self.problems.append(FlowdeckError(message, at, hint))

    def unclear(self, message: str, at: Place | None, hint: str = "") -> None:
        self.blocks_are_clear = False
        self.problem(message, at, hint)

    def warn(self, message: str, at: Place | None) -> None:
        self.warnings.append(FlowdeckError(message, at))
