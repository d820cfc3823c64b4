"""What checking an answer finds."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import TYPE_CHECKING, Any, NamedTuple

from flowdeck.algorithm.tree import Program
from flowdeck.flowchart.chart import Chart
from flowdeck.flowchart.charts import Charts
from flowdeck.runner.console import Run
from flowdeck.runner.machine import ArrowKey

if TYPE_CHECKING:
    from flowdeck.languages.pseudocode.reader import Reading

if TYPE_CHECKING:
    from flowdeck.checking.standards import Standards


class Verdict(StrEnum):
    MET = "met"
    NOT_MET = "not met"
    NOT_CHECKED = "not checked"


class Finding(NamedTuple):
    verdict: Verdict
    expected: str = ""
    happened: str = ""
    run: Run | None = None  # the run that shows it
    reason: str = ""  # why it was not checked, or what was left out
    failed_runs: frozenset[str] = frozenset()  # each one that has the fault, by its `enter`
    run_count: int = 0  # of those that were judged right or wrong; 0 if the check didn't get through its runs


ALL_WELL = Finding(Verdict.MET)


def unknown(reason: str, run: Run | None = None) -> Finding:
    return Finding(Verdict.NOT_CHECKED, run=run, reason=reason)


def worst(findings: Iterable[Finding]) -> Finding:
    """The failure with the fewest entries, if there is one, or else the first doubt."""
    found = sorted(findings, key=lambda own: len(own.run.typed) if own.run and own.verdict is Verdict.NOT_MET else 0)
    by_verdict = {finding.verdict: finding for finding in reversed(found)}
    return by_verdict.get(Verdict.NOT_MET) or by_verdict.get(Verdict.NOT_CHECKED) or ALL_WELL


class CheckResult(NamedTuple):
    requirement: str
    text: str
    verdict: Verdict
    expected: str = ""
    happened: str = ""
    run: Run | None = None
    reason: str = ""
    failed_runs: frozenset[str] = frozenset()
    run_count: int = 0
    hint: str = ""
    is_skipped: bool = False  # not checked only because a check that it needs was not met

    @property
    def entries(self) -> tuple[str, ...]:
        return self.run.entries if self.run else ()

    def as_data(self) -> dict[str, Any]:
        passed = None if self.verdict is Verdict.NOT_CHECKED else self.verdict is Verdict.MET
        data: dict[str, Any] = {"requirement": self.requirement, "text": self.text, "verdict": self.verdict.value}
        data |= {"passed": passed, "entries": list(self.entries), "expected": self.expected}
        return data | {"happened": self.happened, "hint": self.hint, "reason": self.reason}


class CheckReport(NamedTuple):
    file: str
    title: str  # of the program that it was checked against
    results: list[CheckResult]
    left_to_marker: list[str] = []
    warnings: list[str] = []
    charts: list[Chart] = []
    arrows_taken: frozenset[ArrowKey] = frozenset()
    arrows_not_taken: list[str] = []  # in words
    program: Program | None = None  # as it was read
    reading: Reading | None = None  # of pseudocode
    all_charts: Charts | None = None  # as they were run
    standards: Standards | None = None  # of a drawing, whose own pictures are shown in place of `charts`
    runs: Mapping[tuple[str, ...], Run] = {}  # by their entries, if those were typed in the usual way

    @property
    def verdict(self) -> Verdict:
        verdicts = {result.verdict for result in self.results}
        if Verdict.NOT_MET in verdicts:
            return Verdict.NOT_MET
        return Verdict.MET if verdicts == {Verdict.MET} else Verdict.NOT_CHECKED

    @property
    def passed(self) -> bool:
        return self.verdict is Verdict.MET

    @property
    def summary(self) -> str:
        verdicts = [result.verdict for result in self.results]
        return ", ".join(f"{verdicts.count(verdict)} {verdict}" for verdict in Verdict if verdict in verdicts)

    def as_data(self) -> dict[str, Any]:
        data: dict[str, Any] = {"file": self.file, "against": self.title, "passed": self.passed}
        data |= {"verdict": self.verdict.value, "checks": [result.as_data() for result in self.results]}
        data |= {"left_to_marker": self.left_to_marker, "warnings": self.warnings}
        drawn = self.standards.as_data() if self.standards else {}
        data |= {key: drawn[key] for key in ("chart", "faults") if drawn}
        return data | {"arrows_not_taken": self.arrows_not_taken}
