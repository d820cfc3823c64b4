"""Words the problems of a whole program so that one mistake gets one message."""

import re

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.errors import FlowdeckError, Undeclared, in_line_order
from flowdeck.algorithm.walk import assigned_names, variables_of, walk
from flowdeck.languages.pseudocode.reader import Reading

MOST_OTHER_LINES = 5


def with_those_of_names(reading: Reading, of_names: list[FlowdeckError]) -> list[FlowdeckError]:
    """A faulty line may have been meant to declare any name on it, so no other line is blamed for lacking that."""
    faulty = {problem.place.line for problem in reading.problems if problem.place}
    unread = {fault.place.line for fault in reading.typed.faults if fault.place}
    lost = {token.text for line in reading.typed.scanned if line.number in unread for token in line.tokens}
    kept = []
    for problem in of_names:
        named = re.match(r"(?:`|there is no [\w ]+ `)(\w+)`(?: is not declared| takes \d|,|$)", problem.message)
        if not (problem.place and problem.place.line in faulty) and not (named and named[1] in lost):
            kept.append(_explained(problem, reading) if isinstance(problem, Undeclared) else problem)
    return once_each([*reading.problems, *kept])


def _explained(problem: Undeclared, reading: Reading) -> Undeclared:
    if reading.listing.notation and problem.hint:  # it needs no declaration, and may be no variable
        problem.hint = f'Give it a value first. If it is a word to show, put it in quotes: "{problem.name}"'
    for routine in reading.listing.program.routines:
        lines = [node for node in walk(*routine.body) if isinstance(node, t.Declare)]
        names = [own.name for own in (*routine.parameters, *variables_of(lines))] + assigned_names(routine.body)
        is_elsewhere = problem.place and not routine.at.line <= problem.place.line <= routine.end.line
        if problem.name in names and is_elsewhere:
            problem.message = f"`{problem.name}` belongs to `{routine.name}`, and cannot be seen from here"
            problem.hint = "Pass it as an argument, or return it from a function."
            break
    return problem


def once_each(errors: list[FlowdeckError]) -> list[FlowdeckError]:
    """The first of each that has the same words, which then lists the lines of the others."""
    alike: dict[object, list[FlowdeckError]] = {}
    for error in in_line_order(errors):
        alike.setdefault((error.message, error.hint), []).append(error)
    for first, *others in alike.values():
        if lines := [str(other.place.line) for other in others if other.place]:
            more = f" and {len(lines) - MOST_OTHER_LINES} more" * (len(lines) > MOST_OTHER_LINES)
            first.message += f" (also on line{'s' * (len(lines) > 1)} {', '.join(lines[:MOST_OTHER_LINES])}{more})"
    return [first for first, *_ in alike.values()]
