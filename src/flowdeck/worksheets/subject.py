"""The program that a worksheet is about, and its runs as a student would see them."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.documents.handout import Exhibit, Handout, SampleRun, ScreenLine
from flowdeck.languages.pseudocode.wording import printable
from flowdeck.runner.chart_walker import ChartProgram
from flowdeck.runner.console import Inputs, Run
from flowdeck.runner.coverage import Coverage
from flowdeck.runner.guessing import Guesser
from flowdeck.runner.runs import of_runnable
from flowdeck.runner.shown_values import ShownValue
from flowdeck.target import Target
from flowdeck.worksheets.decimals import by_hand

MOST_SCREEN_LINES, LONGEST_SCREEN_LINE = 20, 160
MOST_DRAWS, LONGEST_DRAWS_IN_A_SAMPLE = 300, 120
MOST_FILE_LINES = 20
NOTHING_TYPED = "(just Enter)"


class Worksheet(NamedTuple):
    sheet: Handout
    key: Handout


def draws_in_words(run: Run) -> str:
    draws = run.coverage.draws
    texts = [ShownValue("", value, by_element=False).texts[""] for value in draws[:MOST_DRAWS]]
    return printable(", ".join(texts)) + ("…" if len(draws) > MOST_DRAWS else "")


def luck_of(run: Run) -> str:
    """Without its random numbers, no student could follow a run."""
    return f"The random {'values are, in order:' if run.coverage.draws[1:] else 'value is'} {draws_in_words(run)}."


def again_with(run: Run, other: ChartProgram) -> Run:
    return of_runnable(other, run.inputs, Coverage(), 10 * run.coverage.steps + 1000)


def look_alike(run: Run, other: Run) -> bool:
    """Whether the two could be taken for each other on paper, where spaces don't show."""
    return _as_seen(screen_of(run)) == _as_seen(screen_of(other))


def screen_of(run: Run) -> list[ScreenLine]:
    lines = _screen(run)
    if not run.is_finished:
        lines.append(ScreenLine("(It waits for another entry.)" if run.is_waiting else "(It stops with an error.)"))
    visible = [position for position, line in enumerate(lines) if squeezed(line)]
    if len(visible) > MOST_SCREEN_LINES:
        lines[visible[MOST_SCREEN_LINES - 1] :] = [ScreenLine("(and so on)")]
    return lines or [ScreenLine("(It displays nothing.)")]


def sample(run: Run, title: str) -> SampleRun:
    is_told = 0 < len(draws_in_words(run)) <= LONGEST_DRAWS_IN_A_SAMPLE
    return SampleRun(title, screen_of(run), luck_of(run) if is_told else "")


def oddness(run: Run) -> int:
    """Repeated entries, and those that are easily mistaken for a counter, make a run harder to follow."""
    entries = run.entries
    return len(entries) - len(set(entries)) + sum(entry in ("", "0", "1") or entry[0] == "-" for entry in entries)


def squeezed(line: ScreenLine) -> str:
    return "".join(f"{line.shown}{line.typed or ''}".split())


def _as_seen(screen: list[ScreenLine]) -> list[str]:
    return list(filter(None, map(squeezed, screen)))


def _screen(run: Run) -> list[ScreenLine]:
    """What was typed stands after its prompt, as in a terminal. Several empty lines are shown as one."""
    lines = []
    turns, rest = run.turns
    for before, entry in turns:
        *whole, prompt = (before.removesuffix("\n") if before.endswith(" \n") else before).split("\n")
        lines += [*map(_displayed, whole), _displayed(prompt)._replace(typed=as_typed(entry))]
    if rest:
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


class Subject:
    """`given` has the teacher's entries, if any, and the options and files of every run."""

    def __init__(self, target: Target, given: Inputs, examples: Sequence[Inputs] = (), function: str = "") -> None:
        self.target = target
        self.charts = target.charts
        self.program = target.laid_out_charts
        self.program.options(given.options)
        self.given = given
        self.examples = examples
        self.chosen_names = self.charts.named(function) if function else []

    def given_run(self) -> Run:
        """The run on the teacher's entries, which must get to its end."""
        run = self._run(self.given)
        count = len(self.given.entries)
        if run.is_waiting:
            hint = "Give every entry of one whole run, each on a line of its own."
            raise FlowdeckError(
                f"the program asks for more than the {count} {'entry' if count == 1 else 'entries'} given", hint=hint
            )
        if run.error:
            raise FlowdeckError(run.error, hint="A worksheet needs a run that ends with no error.")
        return run

    def finished_runs(self) -> list[Run]:
        """The teacher's, the assignment's examples, and then made-up ones, plainest first."""
        given = [self.given_run()] if self.given.entries else []
        examples = [own._replace(files=self.given.files) for own in self.examples if own.options == self.given.options]
        known = [*given, *(run for run in map(self._run, examples) if run.is_finished)]
        guesser = Guesser(self.program, self.charts.program, self.given, known)
        *_, last = guesser.trials()
        if not guesser.kept:
            hint = "Pipe in the entries of one whole run." if last.typed else "A worksheet needs a run that ends."
            raise FlowdeckError(last.error or "no entries were found that take the program to its end", hint=hint)
        made_up = [run for run in guesser.kept if run not in known]
        return [*known, *sorted(made_up, key=lambda run: len(run.typed) + oddness(run))]

    def _run(self, inputs: Inputs) -> Run:
        return of_runnable(self.program, inputs, Coverage(), Guesser.steps_per_trial)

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
