"""Works out which of a student's programs is which part, and keeps the grounds for saying so."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from enum import StrEnum
from fractions import Fraction
from itertools import permutations
from pathlib import PurePosixPath
from typing import NamedTuple

from flowdeck.checking.results import CheckReport, Verdict
from flowdeck.course.assignment import Assignment
from flowdeck.course.part_names import LONGEST_TITLE, PartNames, labelled_numbers, last_number, says_more
from flowdeck.marking.rows import Form
from flowdeck.marking.unpacking import WorkFile

MOST_TRIED, MOST_OPEN_PARTS = 6, 6  # when placing by checks, where every pairing is tried
TITLE_LINES = 6
FEW_CHECKS = 2  # of which one slip may fail all


class Grounds(StrEnum):
    NAME = "its name"
    HEADING = "a heading in it"
    NUMBER = "the number at the end of its name"
    TITLE = "the title in its first lines"
    CHECKS = "which part's checks it meets best"
    MARKER = "the marker's word"


class Placement(NamedTuple):
    part: int
    grounds: Grounds


class Placer:
    def __init__(
        self, assignment: Assignment, text_of: Callable[[WorkFile], str], check: Callable[[WorkFile, int], CheckReport]
    ) -> None:
        self.names = PartNames(assignment)
        self.solutions = [_stem(program.source) for program in assignment.programs]
        self.text_of = text_of
        self.check = check

    def place(self, programs: list[WorkFile], settled: dict[WorkFile, Placement]) -> dict[WorkFile, Placement]:
        """A student may send each part in both forms, and in each attempt. What can't be placed is left out."""
        if self.names.count == 1:
            return dict.fromkeys(programs, Placement(1, Grounds.NAME))
        sets: dict[tuple[object, Form], list[WorkFile]] = defaultdict(list)
        for file in programs:
            sets[file.recency, file.form].append(file)
        placed: dict[WorkFile, Placement] = {}
        for files in sets.values():
            placed |= self._place_set(files, {file: settled[file] for file in files if file in settled})
        return placed

    def _place_set(self, files: list[WorkFile], settled: dict[WorkFile, Placement]) -> dict[WorkFile, Placement]:
        headed = {file: Placement(file.part, Grounds.HEADING) for file in files if file.part in self.names.every}
        files = [file for file in files if not file.part and file not in settled]
        named = {file: self.names.part_of(file.parts) for file in files if not says_more(file.parts[-1])}
        placed = settled | headed | {file: Placement(part, Grounds.NAME) for file, part in named.items() if part}
        # A file that is named for several parts, or for a part that there isn't, answers no one part.
        unnamed = [file for file in files if file not in placed and not labelled_numbers(file.parts[-1])]
        placed |= self._by_title(unnamed)
        placed |= self._by_number(unnamed, placed)
        placed |= self._as_solutions_are_named([file for file in unnamed if file not in placed], placed)
        taken = {placement.part for placement in placed.values()}
        open_parts = [part for part in range(1, self.names.count + 1) if part not in taken]
        return placed | self.by_checks([file for file in unnamed if file not in placed], open_parts)

    def _by_title(self, files: list[WorkFile]) -> dict[WorkFile, Placement]:
        """A title that two files share was probably copied from one to the other."""
        titles = {file: self._titled_part(file) for file in files}
        uses = Counter(titles.values())
        return {file: Placement(part, Grounds.TITLE) for file, part in titles.items() if part and uses[part] == 1}

    def _titled_part(self, file: WorkFile) -> int | None:
        lines = [line for line in self.text_of(file).splitlines() if line.strip()][:TITLE_LINES]
        titles = [line for line in lines if len(line) <= LONGEST_TITLE and re.search(r"(?i)\bpart", line)]
        return self.names.part_in(" ; ".join(titles))

    def _by_number(self, files: list[WorkFile], placed: dict[WorkFile, Placement]) -> dict[WorkFile, Placement]:
        """cards1, cards2 and cards3 are a series. A lone lab1 says nothing."""
        numbered = {file: found for file in files if (found := last_number(file.parts[-1]))}
        by_number = {}
        for file, (stem, number) in numbered.items():
            series = {other for other_stem, other in numbered.values() if other_stem == stem}
            if file not in placed and len(series) > 1 and series <= set(range(1, self.names.count + 1)):
                by_number[file] = Placement(number, Grounds.NUMBER)
        return by_number

    def _as_solutions_are_named(
        self, files: list[WorkFile], placed: dict[WorkFile, Placement]
    ) -> dict[WorkFile, Placement]:
        """Such as `__main__.py`, where every other part has its file."""
        open_parts = self.names.every - {placement.part for placement in placed.values()}
        parts = {self.solutions[part - 1]: part for part in open_parts if len(open_parts) == 1}
        named = [file for file in files if _stem(file.name) in parts]
        return {file: Placement(parts[_stem(file.name)], Grounds.NAME) for file in named if len(named) == 1}

    def by_checks(self, files: list[WorkFile], parts: list[int]) -> dict[WorkFile, Placement]:
        """Pairs files with parts so that most checks are met. A pair stands only if every best pairing has it."""
        if not files or not parts or len(files) > MOST_TRIED or len(parts) > MOST_OPEN_PARTS:
            return {}
        scores = {(file, part): _score(self.check(file, part)) for file in files for part in parts}
        if len(files) <= len(parts):
            pairings = [set(zip(files, order, strict=True)) for order in permutations(parts, len(files))]
        else:
            pairings = [set(zip(order, parts, strict=True)) for order in permutations(files, len(parts))]
        totals = [sum(scores[pair] for pair in pairing) for pairing in pairings]
        best = max(totals)
        agreed = set.intersection(*(pairing for pairing, total in zip(pairings, totals, strict=True) if total == best))
        likely = [(file, part) for file, part in agreed if is_an_attempt(self.check(file, part))]
        return {file: Placement(part, Grounds.CHECKS) for file, part in likely}


def _stem(path: str) -> str:
    """The same for `__main__.py` and `Main.cpp`."""
    return PurePosixPath(path).stem.strip("_").casefold()


def is_an_attempt(report: CheckReport) -> bool:
    score = _score(report)
    return score > 0 or (score == 0 and any(result.verdict is Verdict.MET for result in report.results))


def _score(report: CheckReport) -> Fraction:
    """The checks that are met, less those that are not. Where there are few, each run counts for its share."""
    faults = [result for result in report.results if result.verdict is Verdict.NOT_MET]
    counted = [own for own in faults if own.failed_runs and own.run_count and len(report.results) <= FEW_CHECKS]
    right = sum((1 - Fraction(len(own.failed_runs), own.run_count) for own in counted), Fraction())
    return sum(result.verdict is Verdict.MET for result in report.results) - len(faults) + 2 * right
