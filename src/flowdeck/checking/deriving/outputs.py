"""Sorts the lines that a solution prints into kinds, and notes which kinds its examples expect."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.walk import statements_in, walk
from flowdeck.checking.deriving.fairness import Probe, values_of
from flowdeck.checking.deriving.solution import ORDERINGS, Observation, Solution
from flowdeck.checking.figures import Figure, figures_in
from flowdeck.checking.screens import NUMBER
from flowdeck.checking.words import WORD
from flowdeck.runner.guessing import is_a_number

BARE_LIST = re.compile(r"^\D*?-?[\d.]+((, *| +| <=? )-?[\d.]+)+\W*$")  # such as `In order: 7 19 42`


class Kind(NamedTuple):
    """The lines of one Display. If it prints several labels on a screen, as a helper does, each is a kind."""

    site: int
    label: str = ""


class Printed(NamedTuple):
    """One line of one run."""

    seen: Observation
    screen: int
    site: int
    text: str
    above: str
    is_prompt: bool

    @property
    def figures(self) -> list[Figure]:
        return figures_in(self.text.strip(), self.above)

    @property
    def entries(self) -> tuple[str, ...]:
        return self.seen.entries[: self.screen]


Shown = list[tuple[Printed, Figure]]  # one number, wherever it is printed


def _lines_of(seen: Observation) -> Iterator[Printed]:
    for screen, lines in enumerate(seen.screens):
        above = ""
        for count, (site, text) in enumerate(lines, 1):
            yield Printed(seen, screen, site, text, above, count == len(lines) and screen < len(seen.entries))
            above = text.strip() if re.search(r"\w", text) else above


def _wording(line: Printed) -> str:
    return " ".join(sorted(line.figures[0].label) if line.figures else WORD.findall(line.text.casefold()))


def _lists_the_entries(line: Printed) -> bool:
    """Then their order is the result. That of two roots, say, is not."""
    entries = sorted(values_of(line.entries))
    return bool(BARE_LIST.search(line.text)) and sorted(figure.value for figure in line.figures) == entries


def is_an_echo(shown: Shown) -> bool:
    """Whether it is always the latest entry for one and the same question."""
    echoed = []
    for line, figure in shown:
        latest = dict(line.seen.answers[: line.screen])
        echoed.append(
            {own for own, entry in latest.items() if is_a_number(entry) and abs(figure.value - float(entry)) < 0.0051}
        )
    return bool(set.intersection(*echoed))


class Outputs:
    def __init__(
        self, solution: Solution, probes: list[Probe], expected: list[tuple[Observation, Sequence[str]]]
    ) -> None:
        self.solution = solution
        self.probes = {probe.seen: probe for probe in probes}
        self.lines = [line for probe in probes for line in _lines_of(probe.seen)]
        self.screens: dict[tuple[Observation, int], list[Printed]] = defaultdict(list)
        for line in self.lines:
            self.screens[line.seen, line.screen].append(line)
        self.listing, self.series, self._shared = self._repeating_sites()
        self.kinds: dict[Kind, list[Printed]] = defaultdict(list)
        for line in self.lines:
            self.kinds[self.kind(line)].append(line)
        self.in_examples: set[Kind] = set()
        self.expected_numbers: dict[Kind, set[int]] = {}  # by their places in the line
        self.expected_words: dict[Kind, set[str]] = defaultdict(set)
        for seen, texts in expected:
            self._note_expected(list(_lines_of(seen)), texts)
        self._expected_sites = {kind.site for kind in self.expected_numbers}
        self.has_rows = not self.series.isdisjoint(self._expected_sites)
        self._siblings: dict[tuple[int, bool], set[int]] = defaultdict(set)
        for node in walk(solution.program):
            if isinstance(node, (t.If, t.Select)):
                self._note_siblings(node)

    def _repeating_sites(self) -> tuple[set[int], set[int], set[int]]:
        """The Displays that list numbers along a line, all that print rows, and those that print several labels."""
        sizes, texts = defaultdict(set), defaultdict(set)
        for line in self.lines:
            sizes[line.site].add(len(line.figures))
            texts[line.site].add(line.text)
        listing = {site for site, counts in sizes.items() if len(counts) > 2}
        counts = [Counter(line.site for line in lines) for lines in self.screens.values()]
        shared = {site for own in counts for site, count in own.items() if count > 1}
        listing |= texts.keys() - shared - {line.site for line in self.lines if not _lists_the_entries(line)}
        series = set(listing)
        unlabelled = {line.site for line in self.lines if not _wording(line)}

        def sort(line: Printed) -> object:
            return line.site, line.site in unlabelled or _wording(line)

        for lines in self.screens.values():
            alike = Counter(map(sort, lines))
            rows = [
                at
                for at, line in enumerate(lines)
                if alike[sort(line)] > 1 and (line.figures or len(texts[line.site]) > 1)
            ]
            series |= {line.site for line in lines[rows[0] : rows[-1] + 1]} if rows else set()
        return listing, series, shared - series

    def kind(self, line: Printed) -> Kind:
        return Kind(line.site, _wording(line) if line.site in self._shared else "")

    def _note_expected(self, lines: list[Printed], texts: Sequence[str]) -> None:
        """Each text is looked for after the one before, as whole words if it can be, and not in the opening prompt."""
        self.in_examples |= set(map(self.kind, lines))
        for text in filter(None, map(str.strip, "\n".join(texts).split("\n"))):
            whole = re.compile(rf"(?<![\w.]){re.escape(text)}(?!\w|\.\d)")
            found = [line for line in lines if text in line.text]
            if line := min(found, key=lambda own: (not whole.search(own.text), not own.screen), default=None):
                lines, start = lines[lines.index(line) :], line.text.rindex(text)
                numbers = enumerate(NUMBER.finditer(line.text))
                within = {place for place, own in numbers if own.end() > start and own.start() < start + len(text)}
                self.expected_numbers.setdefault(self.kind(line), set()).update(within)
                self.expected_words[self.kind(line)].update(WORD.findall(text.casefold()))

    def is_expected(self, kind: Kind) -> bool:
        return kind in self.expected_numbers

    def _note_siblings(self, node: t.If | t.Select) -> None:
        tests = walk(*(arm.test for arm in node.arms))
        by_size = any(isinstance(own, t.Binary) and own.operator in ORDERINGS for own in tests)
        arms = [
            {own.at.line for own in statements_in(block)}
            for block in (*(arm.body for arm in node.arms), node.otherwise)
        ]
        for arm in arms:
            for site in arm:
                for flag in {False, by_size}:
                    self._siblings[site, flag] |= set[int]().union(*arms) - arm

    def siblings(self, site: int, by_size: bool = False) -> set[int]:
        """The lines in the other arms of the decisions that it is in; with `by_size`, of those that are no menu."""
        return self._siblings[site, by_size]

    def stands_in(self, line: Printed) -> bool:
        """Whether no example prints it, and it comes in place of something that one expects."""
        if self.kind(line) in self.in_examples or line.is_prompt:
            return False
        is_alone = self._expected_sites.isdisjoint(own.site for own in self.screens[line.seen, line.screen])
        return is_alone or not self._expected_sites.isdisjoint(self.siblings(line.site))

    def without_echoes(self, line: Printed, gap: str = " ") -> str:
        """Without each text entry that its kind of line always repeats."""
        text, alike = line.text, [own for own in self.kinds[self.kind(line)] if own.screen == line.screen]
        for place, entry in enumerate(line.entries):
            if entry.strip() and not is_a_number(entry):
                if all(own.entries[place].casefold() in own.text.casefold() for own in alike):
                    text = re.sub(rf"(?<!\w){re.escape(entry)}(?!\w)", gap, text, count=1, flags=re.I)
        return text
