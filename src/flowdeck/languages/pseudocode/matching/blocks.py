"""Takes the best guess, and reports what it overlooked."""

from __future__ import annotations

from typing import NamedTuple

from flowdeck.algorithm.errors import Ambiguity, FlowdeckError
from flowdeck.languages.pseudocode import parts as p
from flowdeck.languages.pseudocode.findings import UNSURE, Findings
from flowdeck.languages.pseudocode.matching.assumed import with_ends_assumed
from flowdeck.languages.pseudocode.matching.classroom import ClassroomMatcher
from flowdeck.languages.pseudocode.matching.guesses import Remark, Severity
from flowdeck.languages.pseudocode.matching.textbook import TextbookMatcher
from flowdeck.languages.pseudocode.tidying import is_english


class Matched(NamedTuple):
    lines: list[p.Line]
    deviations: list[Remark]


def match_blocks(lines: list[p.Line], findings: Findings) -> Matched:
    """Lines that are all the textbook's are read by its rules if they can be, so that they never change meaning."""
    best = None if any(line.deviation for line in lines) else TextbookMatcher(lines).best()
    best = best or ClassroomMatcher(lines).best()
    assert best
    if best.tie:
        hint = "Indent the statements inside each loop."
        findings.unclear("this `While` could end the `Do` or start a new loop", lines[best.tie].at, hint)
    items = []
    decided = best.decided
    while decided:
        items.append(decided.item)
        decided = decided.earlier
    items.reverse()
    remarks = [item for item in items if isinstance(item, Remark)]
    for severity, message, at, hint in remarks:
        if severity is Severity.WARNING:
            findings.warn(message, at)
        elif severity is Severity.AMBIGUOUS:
            findings.ambiguous(message, at, hint)
        elif severity is Severity.STRAY:
            has_english = any(map(is_english, lines))  # in code, it is a mistake to put right
            findings.problems.append((Ambiguity if has_english else FlowdeckError)(message, at, hint))
            findings.marks[at.line] = f"{UNSURE} this belongs to no block"
            findings.blocks_are_clear = False
        elif severity in (Severity.PROBLEM, Severity.UNCLEAR):
            (findings.unclear if severity is Severity.UNCLEAR else findings.problem)(message, at, hint)
    deviations = [remark for remark in remarks if remark.severity in (Severity.DEVIATION, Severity.WARNING)]
    matched = [item for item in items if isinstance(item, p.Line)]
    if unended := [remark for remark in remarks if remark.severity is Severity.ASSUMED]:
        matched, clear = with_ends_assumed(matched, unended, findings)
        deviations += clear
    return Matched(matched, deviations)
