"""What a message tells its reader to do, which is not the same in a terminal as in the workbench."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from flowdeck.algorithm.node import Node

_is_for_workbench = ContextVar("is_for_workbench", default=False)


class Remedy(Node):
    in_terminal: str
    in_workbench: str

    def __call__(self, *details: object) -> str:
        return (self.in_workbench if _is_for_workbench.get() else self.in_terminal).format(*details)


CHOOSE_ANOTHER_NOTATION = Remedy("--notation chooses another", "you can choose another notation")
CHOOSE_PART = Remedy(
    "Choose one, as in --part {}, or give --part all if they are one program.", "Keep one part in each draft."
)
RUN_AS_PYTHON = Remedy("run with --as python", "run as real Python")
CHECK_AS_PYTHON = Remedy("With --run-python, it is run as Python", "It can be checked as real Python")
RAISE_THE_LIMIT = Remedy(" If the program needs longer, raise --max-steps.", "")
INSTALL_A_FONT = Remedy("no font on this machine has {}; install one that does", "the workbench has no font with {}")


@contextmanager
def for_workbench() -> Iterator[None]:
    before = _is_for_workbench.set(True)
    try:
        yield
    finally:
        _is_for_workbench.reset(before)
