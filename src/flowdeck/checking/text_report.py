"""A report for the terminal."""

from __future__ import annotations

from typing import TYPE_CHECKING

from flowdeck.checking.results import CheckReport, CheckResult, Verdict
from flowdeck.checking.screens import joined_entries
from flowdeck.languages.pseudocode.wording import printable

if TYPE_CHECKING:
    from flowdeck.checking.standards import Standards


def details(result: CheckResult) -> list[tuple[str, str]]:
    rows = [("Entries", joined_entries(result.entries))] if result.run else []
    rows += [("Expected", result.expected), ("Happened", result.happened), ("Hint", result.hint)]
    rows.append(("Why" if result.verdict is Verdict.NOT_CHECKED else "Note", result.reason))
    return [(label, words) for label, words in rows if words]


def standards_as_text(standards: Standards) -> str:
    listed = enumerate(zip(standards.faults, standards.sentences, strict=True), 1)
    lines = [f"{standards.file}, checked against the standards alone", ""]
    lines += [f"{number:>2}. {sentence} ({fault.kind})" for number, (fault, sentence) in listed]
    lines += [*[""] * bool(standards.faults), f"{standards.summary.capitalize()}."]
    lines += [f"Note: {note}." for note in standards.notes]
    return "".join(f"{printable(line)}\n" for line in lines)


def as_text(report: CheckReport) -> str:
    lines = [f"{report.file}, checked against {report.title}", ""]
    said = ""
    for result in report.results:
        verdict = result.verdict.upper() if result.verdict is Verdict.NOT_MET else result.verdict
        lines.append(f"{verdict:<12} {result.text}" + (f" ({result.requirement})" if result.requirement else ""))
        if not result.reason or result.reason != said:
            lines += [f"{'':<13}{label + ':':<10}{words}" for label, words in details(result)]
        said = result.reason
    faults = [own.message for own in report.standards.real_faults] if report.standards else []
    for title, items in (
        ("Faults of drawing", faults),
        ("Worth a look", report.warnings),
        ("Left to the marker", report.left_to_marker),
    ):
        lines += ["", f"{title}:", *(f"  {item}" for item in items)] if items else []
    lines += ["", f"Checks: {report.summary}."]
    return "".join(f"{printable(line)}\n" for line in lines)
