"""Takes out what is typed beside a document's steps, or between them: each line's cost, and ruled lines."""

from flowdeck.intake.document import Line
from flowdeck.languages.finding.kinds import LONGEST_READ, pattern

FEWEST_COSTS = 3  # lines that cost n, to show that the numbers at the ends of others are costs too
TERM = r"(?:\d{0,3}n(?:\^\d)?|\d{1,3})"
COST = rf"(?:{TERM}(?:\ ?[+*]\ ?{TERM}){{0,5}}|O\([^()]{{1,12}}\))"
COST_BESIDE = pattern(rf"(?<=[^\s.…=+*<>-])(?:\ {{0,40}}\t\s{{0,40}}|\ ?…\.?\ ?|\ ?\.{{3,4}}\ ?)({COST})\s*$")
COST_ALONE = pattern(rf"\s*(?:(?:total|run\ ?time)\W{{1,3}})?{COST}\s*")
RULE = pattern(r"\s*([<>~+=*_-]{2})\1{3,}\S?\s*")


def without_annotations(lines: list[Line]) -> list[Line]:
    costs = [COST_BESIDE.search(line.text, max(0, len(line.text) - LONGEST_READ)) for line in lines]
    if sum("n" in cost[1].lower() for cost in costs if cost) >= FEWEST_COSTS:
        lines = [
            line._replace(text=line.text[: cost.start()]) if cost else line
            for line, cost in zip(lines, costs, strict=True)
        ]
        lines = [
            line._replace(text="") if COST_ALONE.fullmatch(line.text) and not line.cell else line for line in lines
        ]
    return [line._replace(text="") if RULE.fullmatch(line.text) else line for line in lines]
