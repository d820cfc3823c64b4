"""The state of one run: its input and output, its chance, and its limits."""

import sys
import time
from collections.abc import Callable
from functools import cached_property
from random import Random
from typing import Any, NamedTuple, Protocol, cast

from flowdeck.algorithm import remedies
from flowdeck.algorithm.errors import Place
from flowdeck.algorithm.text_files import Disk
from flowdeck.algorithm.values import Halt

MAX_STEPS = 2_000_000
MAX_SECONDS = 5  # of processor time, at the default step limit; raising that raises this
# In a browser Python is several times slower, often on a slow device, and there is a Stop button.
TIME_ALLOWANCE = 10 if sys.platform == "emscripten" else 1
OUT_OF_TIME = "Either this computer is slow or busy, or the program does not end."
BETWEEN_CHECKS = 0.02  # seconds, between looks at the time and memory used
MAX_CALL_DEPTH = 1000
MAX_OUTPUT = 20_000_000
MAX_MEMORY = 400_000_000

Frame = dict[str, Any]
ArrowKey = tuple[str, str, str, str]  # chart, symbol, label, target


class Site(NamedTuple):
    """A step of the program: a line of pseudocode, or a symbol of a chart."""

    at: Place
    line: int
    chart: str = ""
    symbol: str = ""
    is_marker: bool = False  # a symbol such as End, which carries out nothing of the line that it is numbered with


NOWHERE = Site(Place("", 0), 0)


class Watcher(Protocol):
    def stepped(self, site: Site, frame: Frame) -> None: ...
    def left(self, arrow: ArrowKey, /) -> None: ...
    def called(self) -> None: ...
    def returned(self, frame: Frame) -> None: ...


class OutOfSteps(Halt):
    """With more of them, it might have ended."""


class ConsoleFailure(BaseException):
    """Standard input or output failed. That is no fault of the program's, so no Catch catches it."""


def _peak_memory() -> int:
    try:
        import resource
    except ImportError:  # Windows, or a browser
        return 0
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


class _Draws:
    """Stands in for a machine's random numbers, and keeps what they gave."""

    def __init__(self, chance: Random, values: list[object]) -> None:
        self._chance, self._values = chance, values

    def __getattr__(self, name: str) -> Callable[..., Any]:
        def draw(*arguments: Any, **named: Any) -> Any:
            result = getattr(self._chance, name)(*arguments, **named)
            if name not in ("seed", "getstate"):
                self._values.append(list(arguments[0]) if name == "shuffle" else result)
            return result

        return draw


class Machine:
    def __init__(
        self,
        read: Callable[[], str],
        write: Callable[[str], object],
        seed: int | None = None,
        max_steps: int = MAX_STEPS,
        seconds: float = MAX_SECONDS,
        disk: Disk | None = None,
    ) -> None:
        self._disk = disk  # or none, until the program uses one
        self._seed = seed
        self.draws: list[object] | None = None  # to keep what chance gives
        self.globals: Frame = {}
        self.watcher: Watcher | None = None
        self.site = NOWHERE
        self.frame: Frame = {}  # of the latest step
        self.steps = 0
        self.lines: set[int] = set()
        self.arrows: set[ArrowKey] = set()
        self.reads: list[Site] | None = None  # to keep what asks for each entry
        self.depth = 0
        self.entries_read = 0
        self.failure: tuple[BaseException, Site] | None = None
        self.raised: BaseException | None = None  # by the program's latest Raise
        self._read = read
        self._write = write
        self._max_steps = max_steps
        allowance = max(1, max_steps / MAX_STEPS)
        self._seconds = seconds * allowance * TIME_ALLOWANCE
        self._written, self._max_written = 0, MAX_OUTPUT * allowance
        self._next_check = time.monotonic() + BETWEEN_CHECKS
        self._started = time.process_time()
        self._memory = _peak_memory()

    @property
    def disk(self) -> Disk:
        self._disk = self._disk or Disk()
        return self._disk

    def files(self) -> dict[str, bytes]:
        return self._disk.contents() if self._disk else {}

    def close_files(self) -> None:
        if self._disk:
            self._disk.close_all()

    @cached_property
    def chance(self) -> Random:
        """Made only if it is used, since seeding takes as long as a dozen steps."""
        chance = Random(self._seed)
        return chance if self.draws is None else cast(Random, _Draws(chance, self.draws))

    def step(self, site: Site, frame: Frame) -> None:
        self.site, self.frame = site, frame
        if self.steps >= self._max_steps or time.monotonic() > self._next_check:
            self._check_limits()
        self.steps += 1
        self.lines.add(site.line)
        if self.watcher:
            self.watcher.stepped(site, frame)

    def _check_limits(self) -> None:
        self._next_check = time.monotonic() + BETWEEN_CHECKS
        advice = remedies.RAISE_THE_LIMIT()
        if self.steps >= self._max_steps:
            raise OutOfSteps(
                f"stopped here after {self._max_steps:,} steps", f"Look for a loop that never ends.{advice}"
            )
        if time.process_time() - self._started > self._seconds:
            raise Halt(f"stopped here after {self._seconds:.0f} seconds of work", f"{OUT_OF_TIME}{advice}")
        if _peak_memory() - self._memory > MAX_MEMORY:
            raise Halt(f"the program's values grew too large (over {MAX_MEMORY // 1_000_000} MB)")

    def read(self) -> str:
        """A line without its ending, or an EOFError."""
        if self.reads is not None:
            self.reads.append(self.site)
        try:
            entry = self._read()
        except OSError as error:
            raise ConsoleFailure from error
        self.entries_read += 1
        return entry

    def write(self, text: str) -> None:
        self._written += len(text)
        if self._written > self._max_written:
            raise Halt(f"stopped here after {self._written:,} characters of output", "Look for a loop that never ends.")
        try:
            self._write(text)
        except OSError as error:
            raise ConsoleFailure from error

    def disconnect(self) -> None:
        """From its console, which refers to it, so that a run is freed without the cycle collector."""
        self._read, self._write = str, len

    def note_failure(self, error: BaseException) -> None:
        """Remembers where an error began, since a Finally may run before it is reported."""
        if not self.failure or self.failure[0] is not error:
            self.failure = (error, self.site)
