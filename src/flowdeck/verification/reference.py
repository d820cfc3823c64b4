"""Shows that a course program's reference, pseudocode and charts do the same, and do what the assignment asks."""

import re
from functools import partial
from pathlib import Path
from random import Random
from typing import NamedTuple

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.checking.results import Verdict
from flowdeck.checking.text_report import details
from flowdeck.course.answers import check_answer, require_fair_checks
from flowdeck.course.assignment import CourseProgram, Example
from flowdeck.course.checks_file import checklist_for
from flowdeck.intake.texts import read_text
from flowdeck.languages.pseudocode import reader
from flowdeck.languages.pseudocode.wording import printable
from flowdeck.languages.registry import PYTHON
from flowdeck.runner import runs, tree_walker
from flowdeck.runner.chart_walker import ChartProgram
from flowdeck.runner.console import Inputs, Run
from flowdeck.runner.coverage import Coverage
from flowdeck.target import read_charts
from flowdeck.verification import committed, disagreement
from flowdeck.verification.strength import strength

ENTRIES_PER_RANDOM_RUN, MOST_LINES_SHOWN = 24, 20
OPTION_SPREAD = 5  # random runs take an option's lowest values only, to stay quick


class Report(NamedTuple):
    summary: str
    failures: list[str]
    notes: list[str]


def run_of(example: Example) -> Inputs:
    return Inputs(tuple(example.input), tuple(example.options), example.seed, tuple(example.expect))


def reference_run(program: CourseProgram, inputs: Inputs) -> Run:
    """What the reference solution does, in the form that it was written in."""
    target = program.target
    if target.language is PYTHON:
        return runs.of_python(target.script, inputs)
    return runs.of_runnable(target.as_pseudocode(), inputs)


def runs_of(program: CourseProgram) -> list[Inputs]:
    cases = [run_of(example) for example in program.examples]
    if program.assignment.cases:
        own = program.assignment.call(program.assignment.cases, "cases", program.name)
        cases += [Inputs(tuple(entries), expect=tuple(expect)) for entries, expect in own]
    for seed in range(program.random_runs):
        chance = Random(seed)
        entries = chance.choices(program.entries, k=ENTRIES_PER_RANDOM_RUN) if program.entries else []
        values = {
            name: chance.randint(low, min(high, low + OPTION_SPREAD - 1))
            for name, (low, high) in program.options.items()
        }
        cases.append(Inputs(tuple(entries), tuple(f"--{name}={value}" for name, value in values.items()), seed))
    return cases


def unmet(program: CourseProgram, inputs: Inputs, run: Run) -> str:
    """How the output falls short of what the assignment asks for, or nothing."""
    if run.error:
        return run.error
    if inputs.expect is None:
        return ""
    if len(run.typed) < len(inputs.entries) or run.is_waiting:
        return f"it read {len(run.typed)} of the {len(inputs.entries)} entries, and should end after the last"
    if program.results:
        found = tuple(match[0] for match in re.finditer(program.results, run.output))
        return "" if found == inputs.expect else f"expected {list(inputs.expect)}, but got {list(found)}"
    rest = run.output
    for text in inputs.expect:
        if text not in rest:
            return f"expected {text!r}, which is not in the output at that point"
        rest = rest.partition(text)[2]
    return ""


def require_sound(program: CourseProgram) -> None:
    """The quick part of verifying, for a site: it must have no wrong sample run, and no check that is unfair."""
    hint = f"`flowdeck verify {program.full_name}` has the details."
    _ = program.target.listing  # raises, if it can't be read
    for example in program.examples:
        if problem := unmet(program, run_of(example), reference_run(program, run_of(example))):
            raise FlowdeckError(f"the solution to {program.full_name} fails “{example.title}”: {problem}", hint=hint)
    require_fair_checks(program)


def _what_was_printed(run: Run) -> str:
    lines = [printable(line[:200]) for line in run.text.splitlines()]
    shown = [*["…"] * (len(lines) > MOST_LINES_SHOWN), *lines[-MOST_LINES_SHOWN:]]
    return "\n  it printed:" + "".join(f"\n    {line}" for line in shown) if lines else "\n  it printed nothing"


class Verification:
    """The pseudocode and charts come as text: the committed files if there are any, else fresh ones."""

    def __init__(self, program: CourseProgram, root: Path | None = None) -> None:
        self.program = program
        target = program.target
        self.reference = "Python" if target.language is PYTHON else "reference"
        self.stale = committed.problems(root, program) if root else []
        pseudocode = root / committed.pseudocode_file(program) if root else None
        charts = read_charts(root / committed.charts_folder(program)) if root else {}
        if pseudocode and pseudocode.exists():
            self.pseudocode = tree_walker.prepare(reader.read(read_text(pseudocode), str(pseudocode)).program)
        else:
            self.pseudocode = target.as_pseudocode()
        self.charts = ChartProgram(charts) if charts else target.as_charts()

    def report(self) -> Report:
        cases, lines, arrows = runs_of(self.program) or [Inputs()], Coverage(), Coverage()
        failures = self._failures(cases, {"pseudocode": lines, "flowchart": arrows})
        stale = [f"{problem}; run `flowdeck diagrams`" for problem in self.stale]
        if failures:
            return Report(f"{len(cases)} runs", [*failures, *stale], [])
        taken, missed = self._coverage(lines, arrows)
        checks_met, checks_failed = self._checks()
        summary, failures = f"{len(cases)} runs agree; {taken}; {checks_met}", [*checks_failed, *stale]
        failures, notes = ([*missed, *failures], []) if self.program.all_paths else (failures, missed)
        checks = checklist_for(self.program, with_hidden=True).checks
        if checks_failed or not any(check.runs for check in checks):
            return Report(summary, failures, notes)
        tried = strength(self.program.target, checks, cases)
        return Report(summary, failures, [*notes, tried.summary, *(f"  {fault}" for fault in tried.missed)])

    def _checks(self) -> tuple[str, list[str]]:
        """A check that the reference doesn't meet would fail a student who is right."""
        results = check_answer(self.program.target, self.program, with_hidden=True).results
        short = [result for result in results if result.verdict is not Verdict.MET]
        failures = []
        for result in short:
            rows = "".join(f"\n  {label}: {words}" for label, words in details(result) if label != "Hint")
            failures.append(f"the check “{result.text}” is {result.verdict} by the reference{rows}")
        return f"{len(results) - len(short)} of {len(results)} checks met", failures

    def _failures(self, cases: list[Inputs], coverage: dict[str, Coverage]) -> list[str]:
        """The first of each form."""
        run_reference = partial(reference_run, self.program)
        failures: dict[str, str] = {}
        for inputs in cases:
            expected = run_reference(inputs)
            if problem := unmet(self.program, inputs, expected):
                words = f"the {self.reference} fails on input {disagreement.describe(inputs)}: {problem}"
                failures.setdefault("reference", words + _what_was_printed(expected))
            for form, runnable in (("pseudocode", self.pseudocode), ("flowchart", self.charts)):
                run_form = partial(runs.of_runnable, runnable)
                if form not in failures and not run_form(inputs, coverage[form]).matches(expected):
                    failures[form] = disagreement.explain(
                        form, run_reference, run_form, inputs, self.program.entries, reference=self.reference
                    )
        return list(failures.values())

    def _coverage(self, of_pseudocode: Coverage, of_charts: Coverage) -> tuple[str, list[str]]:
        """How much was taken, and a message for each line and arrow that wasn't."""
        lines, arrows = {site.line for site in self.pseudocode.sites}, self.charts.arrows
        missed_lines = sorted(lines - of_pseudocode.lines)
        missed_arrows = [arrow for arrow in arrows if arrow not in of_charts.arrows]
        missed = [f"never ran line {line} of the pseudocode" for line in missed_lines]
        for chart, source, label, target in missed_arrows:
            missed.append(f"never took {chart}.dot: {source} -> {target} {label}".strip())
        taken = f"{len(arrows) - len(missed_arrows)} of {len(arrows)} arrows"
        taken += f" and {len(lines) - len(missed_lines)} of {len(lines)} lines of pseudocode taken"
        return taken, missed
