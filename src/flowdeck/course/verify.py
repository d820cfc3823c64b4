"""Shows that a program's Python, pseudocode and charts do the same, and do what the assignment asks."""

import re
import time
from collections.abc import Callable, Iterator
from itertools import islice, product, zip_longest
from pathlib import Path
from random import Random
from typing import NamedTuple

from flowdeck.course import committed, transcripts
from flowdeck.course.catalog import Example, Program
from flowdeck.course.transcripts import Run, Transcript
from flowdeck.pseudocode import reader
from flowdeck.runner import tree_walker
from flowdeck.runner.chart_walker import ChartProgram
from flowdeck.runner.machine import Frame, Site
from flowdeck.runner.runnable import Runnable
from flowdeck.target import read_charts, read_text

ENTRIES_PER_RANDOM_RUN = 24
SHORTER_INPUTS_TRIED, SECONDS_TO_SHORTEN = 3000, 20
OPTION_SPREAD = 5  # random runs take an option's lowest values only, to stay quick


class Report(NamedTuple):
    summary: str
    failures: list[str]
    notes: list[str]


class Coverage:
    def __init__(self) -> None:
        self.lines: set[int] = set()
        self.arrows: set[tuple[str, str, str, str]] = set()

    def stepped(self, site: Site, frame: Frame) -> None:
        self.lines.add(site.line)

    def left(self, site: Site, target: str, label: str) -> None:
        self.arrows.add((site.chart, site.symbol, label, target))

    def called(self) -> None:
        pass

    def returned(self, frame: Frame) -> None:
        pass


def run_of(example: Example) -> Run:
    return Run(tuple(example.input), tuple(example.options), example.seed, tuple(example.expect))


def runs_of(program: Program) -> list[Run]:
    runs = [run_of(example) for example in program.examples]
    if program.assignment.cases:
        cases = program.assignment.helper(program.assignment.cases).cases(program.name)
        runs += [Run(tuple(entries), expect=tuple(expect)) for entries, expect in cases]
    for seed in range(program.random_runs):
        chance = Random(seed)
        entries = chance.choices(program.entries, k=ENTRIES_PER_RANDOM_RUN) if program.entries else []
        values = {
            name: chance.randint(low, min(high, low + OPTION_SPREAD - 1))
            for name, (low, high) in program.options.items()
        }
        runs.append(Run(tuple(entries), tuple(f"--{name}={value}" for name, value in values.items()), seed))
    return runs


def unmet(program: Program, run: Run, transcript: Transcript) -> str:
    """How the output falls short of what the assignment asks for, or nothing."""
    if transcript.error:
        return transcript.error
    if run.expect is None:
        return ""
    if run.entries and transcript.entries_used < len(run.entries) or transcript.text.endswith(transcripts.WAITING):
        return f"it read {transcript.entries_used} of the {len(run.entries)} entries, and should end after the last"
    if program.results:
        found = tuple(match[0] for match in re.finditer(program.results, transcript.output))
        return "" if found == run.expect else f"expected {list(run.expect)}, but got {list(found)}"
    rest = transcript.output
    for text in run.expect:
        if text not in rest:
            return f"expected {text!r}, which is not in the output at that point"
        rest = rest.partition(text)[2]
    return ""


def shortest(run: Run, vocabulary: list[str], fails: Callable[[Run], bool]) -> Run:
    """Drops entries while the run still fails, then tries every shorter input that it has time for."""
    entries = run.entries

    def smaller() -> Iterator[tuple[str, ...]]:
        yield from (entries[:length] for length in range(len(entries)))
        yield from (entries[:at] + entries[at + width :] for width in (2, 1) for at in range(len(entries)))
        words = list(dict.fromkeys([*entries, *vocabulary]))
        everything = (choice for length in range(len(entries)) for choice in product(words, repeat=length))
        yield from islice(everything, SHORTER_INPUTS_TRIED)

    while (found := next((e for e in smaller() if fails(run._replace(entries=e))), None)) is not None:
        entries = found
    return run._replace(entries=entries)


def describe(run: Run) -> str:
    entries = ", ".join(repr(entry if len(entry) < 30 else entry[:27] + "...") for entry in run.entries)
    return f"{entries or '(none)'}  with {' '.join([*run.options, f'--seed {run.seed}'])}"


class Verification:
    """The pseudocode and charts come as text: the committed files if there are any, else fresh ones."""

    def __init__(self, program: Program, root: Path | None = None) -> None:
        self.program = program
        target = program.target
        self.script = target.script
        self.stale = committed.problems(root, program) if root else []
        pseudocode = root / committed.PSEUDOCODE / f"{program.name}.pseudo" if root else None
        charts = read_charts(root / committed.DIAGRAMS / program.name) if root else {}
        if pseudocode and pseudocode.exists():
            self.pseudocode = tree_walker.prepare(reader.read(read_text(pseudocode), str(pseudocode)).program)
        else:
            self.pseudocode = target.as_pseudocode()
        self.charts = ChartProgram(charts) if charts else target.as_charts()

    def disagreement(self, form: str, runnable: Runnable, failing: Run) -> str:
        def both(run: Run) -> tuple[Transcript, Transcript]:
            return transcripts.of_python(self.script, run), transcripts.of_runnable(runnable, run)

        deadline = time.monotonic() + SECONDS_TO_SHORTEN

        def differs(run: Run) -> bool:
            return time.monotonic() < deadline and len({made.text for made in both(run)}) > 1

        run = shortest(failing, self.program.entries, differs)
        expected, actual = both(run)
        pairs = zip_longest(expected.text.split("\n"), actual.text.split("\n"), fillvalue="(nothing more)")
        number, (wanted, got) = next(
            ((n, pair) for n, pair in enumerate(pairs, 1) if pair[0] != pair[1]), (0, ("", ""))
        )
        return "\n".join(
            [
                f"the {form} and the Python disagree",
                f"  shortest input: {describe(run)}",
                f"  first difference, at line {number} of the transcript:",
                f"    {'Python:':<12}{wanted}",
                f"    {form + ':':<12}{got}",
                *([f"  {actual.error}"] if actual.error else []),
            ]
        )

    def report(self) -> Report:
        program, runs = self.program, runs_of(self.program) or [Run()]
        forms = {"pseudocode": (self.pseudocode, Coverage()), "flowchart": (self.charts, Coverage())}
        failures: dict[str, str] = {}
        for run in runs:
            expected = transcripts.of_python(self.script, run)
            if problem := unmet(program, run, expected):
                failures.setdefault("python", f"the Python fails on input {describe(run)}: {problem}")
            for form, (runnable, coverage) in forms.items():
                if form not in failures and transcripts.of_runnable(runnable, run, coverage).text != expected.text:
                    failures[form] = self.disagreement(form, runnable, run)
        lines = {site.line for site in self.pseudocode.sites}
        missed_lines = sorted(lines - forms["pseudocode"][1].lines)
        missed_arrows = [arrow for arrow in self.charts.arrows if arrow not in forms["flowchart"][1].arrows]
        missed = [f"never ran line {line} of the pseudocode" for line in missed_lines]
        missed += [
            f"never took {chart}.dot: {source} -> {to} {label}".strip() for chart, source, label, to in missed_arrows
        ]
        arrows = len(self.charts.arrows)
        summary = f"{len(runs)} runs agree; {arrows - len(missed_arrows)} of {arrows} arrows"
        summary += f" and {len(lines) - len(missed_lines)} of {len(lines)} lines of pseudocode taken"
        if failures:
            summary, missed = f"{len(runs)} runs", []
        stale = [f"{problem}; run `flowdeck diagrams`" for problem in self.stale]
        if program.all_paths:
            return Report(summary, [*failures.values(), *missed, *stale], [])
        return Report(summary, [*failures.values(), *stale], missed)
