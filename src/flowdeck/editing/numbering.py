"""Numbers the rows of a numbered text afresh, and keeps words like `Go to step 2` pointing at the same step."""

import re
from collections import Counter
from itertools import pairwise

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.editing.rows import LETTER, NUMBER, TextRow, level_of, number_in

N = NUMBER.pattern
# A text in quotes and the Step of a For are matched only to be passed over.
REFERENCE = re.compile(
    rf"""["“][^"”]*["”] | \bfor\s+\w+\s*(?:[=←<:]|from\b).*
      | \b(?:step|to\s+line|go\s*to) \s*(?P<one>{N}(?:\s*(?:[-–]|to|through)\s*{N})?)
      | \b(?:steps|repeat\s+lines) \s*(?P<several>{N}(?:\s*(?:[-–,]|to|through|and)\s*{N})*)""",
    re.IGNORECASE | re.VERBOSE,
)


def renumbered(rows: list[TextRow], old_rows: list[TextRow]) -> list[TextRow]:
    numbered = [row for row in old_rows if row.number]
    return _renumbered(rows, [row.number for row in numbered], numbered[0].margin) if numbered else rows


def with_references_followed(rows: list[TextRow], old_rows: list[TextRow]) -> list[TextRow]:
    """`rows` have been renumbered."""
    known = Counter(row.number for row in old_rows)
    moved = {row.number: number_in(row.margin) for row in rows if row.number and known[row.number] == 1}

    def followed(reference: re.Match[str]) -> str:
        old = [number for number in NUMBER.findall(reference[0]) if number in known] if reference.lastgroup else []
        new = [moved.get(number, "") for number in old]
        if not all(new) or _order(new) != _order(old):
            raise FlowdeckError(f"`{reference[0]}` could then name the wrong step", hint="Change those words first.")
        return NUMBER.sub(lambda number: moved.get(number[0], number[0]), reference[0]) if old else reference[0]

    return [row._replace(body=REFERENCE.sub(followed, row.body)) for row in rows] if any(known) else rows


def _order(numbers: list[str]) -> list[int]:
    return sorted(range(len(numbers)), key=lambda index: [int(part) for part in numbers[index].split(".")])


def _renumbered(rows: list[TextRow], old_numbers: list[str], first_margin: str) -> list[TextRow]:
    outermost = [int(number) for number in old_numbers if "." not in number] or [1]
    stride = min((later - earlier for earlier, later in pairwise(outermost) if later > earlier), default=1)
    digits = len(old_numbers[0]) if old_numbers[0].startswith("0") else 1
    counts = [outermost[0] - stride]
    numbered = []
    for row in rows:
        if found := NUMBER.search(row.margin) or LETTER.search(row.margin):
            level = level_of(row.margin)
            counts = [*counts, *[0] * level][: level + 1]
            counts[level] += 1 if level else stride
            number = ".".join(map(str, counts)).zfill(digits)
            mark = chr(ord("a") + (counts[level] - 1) % 26) if found[0].isalpha() else number
            row = row._replace(margin=_with_mark(row.margin, found, mark, first_margin))
        numbered.append(row)
    return numbered


def _with_mark(margin: str, old: re.Match[str], mark: str, first_margin: str) -> str:
    """Numbers that are padded to one width stay so."""
    before, after, growth = margin[: old.start()], margin[old.end() :], len(mark) - len(old[0])
    if growth and first_margin.startswith(" ") and len(before) >= growth and not before.strip():
        before = " " * (len(before) - growth)
    elif growth and first_margin.endswith("  ") and after.endswith(" " * (max(growth, 0) + 1)):
        after = after.rstrip().ljust(len(after) - growth)
    return before + mark + after
