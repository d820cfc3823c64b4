"""The program that a worksheet is about, and its runs as a student would see them."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import pairwise
from random import Random
from typing import Any, NamedTuple, cast

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.algorithm.text_files import Disk
from flowdeck.checking.coverage import Coverage
from flowdeck.documents.handout import Exhibit, Handout, SampleRun, ScreenLine
from flowdeck.flowchart.charts import Charts
from flowdeck.flowchart.dot_reader import read_chart
from flowdeck.languages.pseudocode.wording import printable
from flowdeck.runner.chart_walker import ChartProgram
from flowdeck.runner.console import Console, Run, Transcript
from flowdeck.runner.machine import Machine
from flowdeck.runner.shown_values import ShownValue
from flowdeck.target import Target
from flowdeck.worksheets.decimals import by_hand

MOST_STEPS = 200_000
MOST_SCREEN_LINES, LONGEST_SCREEN_LINE = 20, 160
MOST_DRAWS, LONGEST_DRAWS_IN_A_SAMPLE = 300, 120
MOST_FILE_LINES = 20
NOTHING_TYPED = "(just Enter)"


class Worksheet(NamedTuple):
    sheet: Handout
    key: Handout


class Draws:
    """Stands in for a run's random numbers, and keeps what they gave, without which no student could follow it."""

    def __init__(self, seed: int) -> None:
        self._chance = Random(seed)
        self.values: list[object] = []

    def __getattr__(self, name: str) -> Callable[..., Any]:
        def draw(*arguments: Any, **named: Any) -> Any:
            result = getattr(self._chance, name)(*arguments, **named)
            if name not in ("seed", "getstate"):
                self.values.append(list(arguments[0]) if name == "shuffle" else result)
            return result

        return draw

    def supply(self, machine: Machine) -> None:
        machine.chance = cast(Random, self)

    @property
    def sentence(self) -> str:
        return f"The random {'values are, in order:' if self.values[1:] else 'value is'} {self.in_words}."

    @property
    def in_words(self) -> str:
        texts = [ShownValue("", value, by_element=False).texts[""] for value in self.values[:MOST_DRAWS]]
        return printable(", ".join(texts)) + ("…" if len(self.values) > MOST_DRAWS else "")


class Performance:
    """One run of some charts. `entries`, if given, chooses each entry as the machine asks for it."""

    def __init__(
        self,
        program: ChartProgram,
        run: Run,
        max_steps: int = MOST_STEPS,
        entries: Callable[["Performance"], Iterable[str]] | None = None,
    ) -> None:
        self.coverage, self.draws = Coverage(), Draws(run.seed)
        self.input_lines: list[int] = []  # that read each entry
        console = Console(entries(self) if entries else run.entries)

        def read() -> str:
            self.input_lines.append(self.machine.site.line)
            return console.next_entry()

        self.machine = Machine(read, console.write, max_steps=max_steps, disk=Disk(run.files))
        self.machine.watcher = self.coverage
        self.draws.supply(self.machine)
        self.transcript = console.record(lambda: program.run(self.machine, run.options))
        self.run = run._replace(entries=tuple(entry for _, entry in self.transcript.typed))

    @property
    def is_finished(self) -> bool:
        return not self.transcript.error and not self.transcript.is_waiting

    def again_with(self, other: ChartProgram) -> "Performance":
        return Performance(other, self.run, 10 * self.coverage.steps + 1000)

    def looks_like(self, other: "Performance") -> bool:
        """Whether the two could be taken for each other on paper, where spaces don't show."""
        return _as_seen(self.screen) == _as_seen(other.screen)

    @cached_property
    def screen(self) -> list[ScreenLine]:
        lines = _screen(self.transcript)
        if self.transcript.is_waiting:
            lines.append(ScreenLine("(It waits for another entry.)"))
        elif self.transcript.error:
            lines.append(ScreenLine("(It stops with an error.)"))
        visible = [position for position, line in enumerate(lines) if squeezed(line)]
        if len(visible) > MOST_SCREEN_LINES:
            lines[visible[MOST_SCREEN_LINES - 1] :] = [ScreenLine("(and so on)")]
        return lines or [ScreenLine("(It displays nothing.)")]

    def sample(self, title: str) -> SampleRun:
        is_told = 0 < len(self.draws.in_words) <= LONGEST_DRAWS_IN_A_SAMPLE
        remark = self.draws.sentence if is_told else ""
        return SampleRun(title, self.screen, remark)


def squeezed(line: ScreenLine) -> str:
    return "".join(f"{line.shown}{line.typed or ''}".split())


def _as_seen(screen: list[ScreenLine]) -> list[str]:
    return list(filter(None, map(squeezed, screen)))


def _screen(transcript: Transcript) -> list[ScreenLine]:
    """What was typed stands after its prompt, as in a terminal. Several empty lines are shown as one."""
    lines, start = [], 0
    for position, entry in transcript.typed:
        before = transcript.output[start:position]
        *whole, prompt = (before.removesuffix("\n") if before.endswith(" \n") else before).split("\n")
        lines += [*map(_displayed, whole), _displayed(prompt)._replace(typed=as_typed(entry))]
        start = position
    if rest := transcript.output[start:]:
        lines += map(_displayed, rest.removesuffix("\n").split("\n"))
    return [line for before, line in pairwise([ScreenLine(""), *lines]) if squeezed(line) or squeezed(before)]


def _displayed(line: str) -> ScreenLine:
    return ScreenLine(_fitted(by_hand(line)))


def _fitted(line: str) -> str:
    line = printable(line.expandtabs())
    return line if len(line) <= LONGEST_SCREEN_LINE else f"{line[:LONGEST_SCREEN_LINE]}…"


def as_typed(entry: str) -> str:
    return _fitted(entry) if entry.strip() else f'"{printable(entry)}"' if entry else NOTHING_TYPED


def entries_in_words(entries: Sequence[str]) -> str:
    needs_quotes = any(" " in entry or "," in entry for entry in entries)
    return ", ".join(f'"{_fitted(entry)}"' if needs_quotes and entry else as_typed(entry) for entry in entries)


def runnable(charts: Charts) -> ChartProgram:
    """From the symbols and arrows alone, as they will be printed."""
    symbols = {f"{name}.dot": read_chart(charts.chart(name), f"{name}.dot") for name in charts.names}
    return ChartProgram({**symbols, **charts.file_beside()})


class Subject:
    """`given` has the teacher's entries, if any, and the options and files of every run."""

    def __init__(self, target: Target, given: Run, examples: Sequence[Run] = (), function: str = "") -> None:
        self.target = target
        self.charts = target.charts
        self.program = target.as_laid_out_charts()
        self.program.options(given.options)
        self.given = given
        self.examples = examples
        self.chosen_names = self.charts.named(function) if function else []

    def given_performance(self) -> Performance:
        """The run on the teacher's entries, which must get to its end."""
        performance = Performance(self.program, self.given)
        count = len(self.given.entries)
        if performance.transcript.is_waiting:
            hint = "Give every entry of one whole run, each on a line of its own."
            raise FlowdeckError(
                f"the program asks for more than the {count} {'entry' if count == 1 else 'entries'} given", hint=hint
            )
        if performance.transcript.error:
            raise FlowdeckError(performance.transcript.error, hint="A worksheet needs a run that ends with no error.")
        return performance

    @property
    def files(self) -> list[Exhibit]:
        exhibits = []
        for name, data in self.given.files.items():
            lines = [_fitted(line) for line in data.decode(errors="replace").splitlines()]
            if len(lines) > MOST_FILE_LINES:
                raise FlowdeckError(f"{name} is too long to print on a worksheet (over {MOST_FILE_LINES} lines)")
            if "/" not in name:  # each is there under its path too
                exhibits.append(Exhibit(f"The file {printable(name)}", lines))
        return exhibits
