"""Stops a loop that has come back to a state that it was in before, since it must then go round for ever."""

from typing import Any

from flowdeck.algorithm.text_files import OpenFile
from flowdeck.algorithm.values import CONTAINERS, Halt, Instance
from flowdeck.runner.machine import Frame, Machine, Site
from flowdeck.runner.objects import Reference

FIRST_LOOK = 16  # passes; a shorter loop pays only for a counter
LONGEST_CYCLE = 32
FEW_VALUES, MOST_VALUES = 200, 20_000
PLAIN = (int, float, str, bool, type(None), range, type)
ITEMS = "#items "  # starts a frame's key for a chart's For Each, whose state shows in how many items it has taken


class EndlessLoop(Halt):
    """It is certain never to end."""


class _Unknown(Exception):
    """The state is too large to record, or holds something that we can't see into."""


class LoopWatch:
    """One run of one loop. It looks for a few passes each time that their number has doubled."""

    def __init__(self, machine: Machine, frame: Frame) -> None:
        self.machine = machine
        self.frame = frame
        self.passes = 0
        self._next_look = FIRST_LOOK
        self._last_of_look = 0
        self._outline: object = None
        self._whole: object = None

    def begin_pass(self, test: Site) -> None:
        self.passes += 1
        if self.passes == self._next_look:
            self._last_of_look = self.passes + min(self.passes // 2, 2 * LONGEST_CYCLE)
            self._next_look *= 2
            self._outline, self._whole = self._outline_now(), None
        elif self.passes <= self._last_of_look and self._outline_now() == self._outline:
            self._compare_in_full(test)

    def _outline_now(self) -> object:
        """Quick to make, and the same whenever the whole state is."""
        values = (*self.frame.values(), *self.machine.globals.values())
        own = self.frame["this"].fields.values() if "this" in self.frame else ()
        sizes = [len(value) for value in (*values, *own) if type(value) in CONTAINERS]
        return self.machine.entries_read, sizes, [value for value in (*values, *own) if type(value) in PLAIN]

    def _compare_in_full(self, test: Site) -> None:
        recorder = _StateRecorder()
        try:
            whole = recorder.state(self.machine, self.frame)
        except (_Unknown, RecursionError):
            self._last_of_look = 0
            return
        if whole == self._whole:
            self.machine.site = test
            hint = "Something inside the loop must change what its test looks at."
            raise EndlessLoop(
                "stopped here, since this loop repeats the same steps with the same values for ever", hint
            )
        if self._whole is None:
            self._whole = whole
        elif recorder.is_large:  # one more try is all that it is worth
            self._last_of_look = 0


class _StateRecorder:
    def __init__(self) -> None:
        self._numbers: dict[int, int] = {}  # of the values met so far, since which ones are shared is part of the state
        self._room = MOST_VALUES

    @property
    def is_large(self) -> bool:
        return MOST_VALUES - self._room > FEW_VALUES

    def state(self, machine: Machine, frame: Frame) -> object:
        variables = {name: value for name, value in frame.items() if not name.startswith(ITEMS)}
        return self._record((variables, machine.globals)), machine.chance.getstate(), machine.files()

    def _record(self, value: Any) -> object:
        self._room -= 1
        if self._room < 0:
            raise _Unknown
        if type(value) in PLAIN:
            return type(value), value
        if type(value) is Reference:
            return self._record(value.holder), value.key
        if type(value) is not tuple:
            if id(value) in self._numbers:
                return self._numbers[id(value)]
            self._numbers[id(value)] = len(self._numbers)
        return type(value), [self._record(part) for part in _parts(value)]


def _parts(value: Any) -> list[Any]:
    if isinstance(value, OpenFile):
        return [value.name, value.progress]
    parts = list(value.args) if isinstance(value, BaseException) else []
    if isinstance(value, Instance):
        return [*parts, *value.fields, *value.fields.values()]
    if type(value) in CONTAINERS:
        return [*value, *(value.values() if type(value) is dict else ())]
    if isinstance(value, BaseException) or type(value) is object:
        return parts
    raise _Unknown
