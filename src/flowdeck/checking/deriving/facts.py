"""What an answer must print: results, messages and rows. Each is found among the solution's kinds of line."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from typing import NamedTuple

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.walk import walk
from flowdeck.checking.deriving.outputs import Kind, Outputs, Printed, Shown, is_an_echo
from flowdeck.checking.deriving.solution import Question
from flowdeck.checking.figures import Figure, figures_in
from flowdeck.checking.runners import ANY_ENTRY
from flowdeck.checking.screens import NUMBER, REFUSAL, has, numbers_in
from flowdeck.checking.words import WORD, label_words

COURTESY = re.compile(r"bye|thank|see you|welcome", re.I)
TIME = re.compile(r"\b\d{1,2}:\d\d\b")
GAP = "…"
WORD_OR_STAR = re.compile(r"[^\W\d]+|\*")


class Result(NamedTuple):
    label: str
    values: Sequence[tuple[Printed, Figure | str]]
    is_doubtful: bool = False  # the assignment may not ask for it


class Message(NamedTuple):
    text: str = ""
    is_doubtful: bool = False


@dataclass
class _Group:
    """A number that several Displays print under like labels, but never two of them on one screen."""

    label: frozenset[str]
    shown: Shown
    kinds: set[Kind]


def _asked_before(line: Printed) -> Question | None:
    return line.seen.questions[line.screen - 1] if line.screen else None


def _in_common(texts: list[str]) -> str:
    """`Units must be from 0 to 500, not …`"""
    values = iter(zip_longest(*map(numbers_in, texts)))
    text = NUMBER.sub(lambda number: number[0] if len(set(next(values))) == 1 else GAP, texts[0])
    return " ".join(text.split()).lstrip(f" :,{GAP}").rstrip(f" :,${GAP}")


def _is_fixed(shown: Shown) -> bool:
    return len({figure.value for _, figure in shown}) == 1


class Facts:
    def __init__(self, outputs: Outputs) -> None:
        self.outputs = outputs
        texts = [own.value for own in walk(outputs.solution.program) if isinstance(own, t.Literal)]
        self._written = numbers_in(" ".join(own for own in texts if isinstance(own, str)))
        self.number_kinds: set[Kind] = set()
        self.text_kinds: set[Kind] = set()
        self._messages: dict[object, Message] = {}
        self._columns: dict[int, tuple[list[int], set[str]]] = {}
        self.results = [*self._numbers(), *self._times(), *self._picks(), *self._texts()]

    def _numbers(self) -> Iterator[Result]:
        groups: list[_Group] = []
        for kind in sorted(self.outputs.kinds, key=lambda own: not self.outputs.is_expected(own)):
            for shown in self._numbers_in(kind):
                self._add(groups, kind, shown)
        for group in groups:
            if (not _is_fixed(group.shown) or self._is_an_outcome(group.shown)) and not is_an_echo(group.shown):
                self.number_kinds |= group.kinds
                line = group.shown[0][0]
                words = WORD.findall(line.text) or WORD.findall(line.above)
                label = " ".join(dict.fromkeys(word for word in words if label_words(word) & group.label))
                is_alone = sum(bool(other.kinds & group.kinds) for other in groups) == 1
                yield Result(label, group.shown, not is_alone and not any(map(self.outputs.is_expected, group.kinds)))

    def _numbers_in(self, kind: Kind) -> Iterator[Shown]:
        """Those that an example expects; or, of a line that no example has, all."""
        lines, expected = self.outputs.kinds[kind], self.outputs.expected_numbers.get(kind)
        is_left_out = kind in self.outputs.in_examples or lines[0].is_prompt or REFUSAL.search(lines[0].text)
        if kind.site in self.outputs.series or (expected is None and is_left_out):
            return
        for place in range(min(len(line.figures) for line in lines)):
            shown = [(line, line.figures[place]) for line in lines]
            if (expected is None or place in expected) and not (self._is_written(shown) and lines[0].figures[1:]):
                yield shown

    def _is_written(self, shown: Shown) -> bool:
        """Whether it is part of a text, as the 18 of `Under 18` is."""
        return _is_fixed(shown) and shown[0][1].value in self._written

    def _add(self, groups: list[_Group], kind: Kind, shown: Shown) -> None:
        label, line = frozenset.intersection(*(figure.label for _, figure in shown)), shown[0][0]
        screens, is_expected = {(own.seen, own.screen) for own, _ in shown}, self.outputs.is_expected(kind)

        def fits(group: _Group) -> bool:
            if any((own.seen, own.screen) in screens for own, _ in group.shown):
                return False
            is_a_sibling = any(own.site in self.outputs.siblings(kind.site) for own in group.kinds)
            return group.label == label or bool(group.label & label) and (is_a_sibling or not is_expected)

        fitting = (
            [] if self._is_written(shown) and re.search(r"(?i)\bnot?\b", line.text) else list(filter(fits, groups))
        )
        if best := max(fitting, key=lambda own: len(own.label & label) / (len(own.label | label) or 1), default=None):
            best.label, best.shown, best.kinds = best.label & label, best.shown + shown, best.kinds | {kind}
        elif is_expected or (not self._is_written(shown) and self.outputs.stands_in(line)):
            groups.append(_Group(label, shown, {kind}))

    def _is_an_outcome(self, shown: Shown) -> bool:
        """A fixed amount that only some runs get, as in `Bonus: 500`."""
        text, runs = shown[0][0].text, {line.seen for line, _ in shown}
        is_an_amount = re.search(r"([:=] *|[$£€])[\d,.]+\W*$", text) and not REFUSAL.search(text)
        return bool(is_an_amount) and any(
            own.seen not in runs and not own.refusals for own in self.outputs.probes.values()
        )

    def _times(self) -> Iterator[Result]:
        """Such as `2:05`, whose minutes would be no result if they were entered. It may be written in other ways."""
        for kind, lines in self.outputs.kinds.items():
            times = [(line, found[0]) for line in lines if (found := TIME.search(line.text))]
            if kind in self.number_kinds and len(times) == len(lines):
                minutes = [(line, figures_in(time.rpartition(":")[2])[0]) for line, time in times]
                if is_an_echo(minutes):
                    yield Result("hours and minutes", times, is_doubtful=True)

    def _picks(self) -> Iterator[Result]:
        """One of several texts that were entered, such as the best student's name."""
        for kind, lines in self.outputs.kinds.items():
            names = [{own for own in line.entries if own.isalpha() and has(line.text, own)} for line in lines]
            picks = [(line, min(own)) for line, own in zip(lines, names, strict=True) if len(own) == 1]
            is_picked = any(has(self.outputs.without_echoes(line), name) for line, name in picks)
            is_entered = all(own.casefold() not in self.outputs.solution.words for _, own in picks)
            is_a_result = self.outputs.is_expected(kind) and kind.site not in self.outputs.series
            if is_a_result and is_picked and is_entered and 2 * len(picks) > len(lines):
                self.text_kinds.add(kind)
                line, name = picks[0]
                yield Result(" ".join(WORD.findall(line.text.partition(name)[0])), picks)

    def _texts(self) -> Iterator[Result]:
        """Those that it works out, such as a word reversed: they have words that are not the program's own."""
        own_words = self.outputs.solution.words | {ANY_ENTRY.casefold()}
        for kind, lines in self.outputs.kinds.items():
            if not self.outputs.is_expected(kind) or kind.site in self.outputs.series or kind in self.text_kinds:
                continue
            texts = list(map(self.outputs.without_echoes, lines))
            if own_words.issuperset(WORD.findall(" ".join(texts).casefold())):
                continue
            pieces = [text.replace(":", ": ").split() for text in texts]
            start, end = _alike_at_first(pieces), _alike_at_first([own[::-1] for own in pieces])
            found = [" ".join(own[start : len(own) - end]).strip("\"'.,!") for own in pieces]
            if len(set(found)) > 1 and not (kind in self.number_kinds and any(map(NUMBER.search, found))):
                self.text_kinds.add(kind)
                label = " ".join(WORD.findall(" ".join(pieces[0][:start])))
                yield Result(label, [(line, text) for line, text in zip(lines, found, strict=True) if text])

    def message(self, line: Printed) -> Message:
        """What the line says in words, if that is something to check."""
        outputs, kind = self.outputs, self.outputs.kind(line)
        if (
            kind.site in outputs.series
            or kind in self.text_kinds
            or not (outputs.is_expected(kind) or outputs.stands_in(line))
        ):
            return Message()
        text = self._wordings[_asked_before(line), self._bare(line)]
        if kind in self.number_kinds:
            if (kind, text) not in self._messages:
                self._messages[kind, text] = self._beside_a_result(kind, text)
            return self._messages[kind, text]
        is_a_number_only = outputs.expected_numbers.get(kind) and not outputs.expected_words[kind]
        return Message() if is_a_number_only else Message(text, bool(COURTESY.search(text)))

    def _bare(self, line: Printed) -> str:
        text = NUMBER.sub("", self.outputs.without_echoes(line)).replace(ANY_ENTRY, "")
        return " ".join(text.split()).strip(" :,$%")

    @cached_property
    def _wordings(self) -> dict[tuple[Question | None, str], str]:
        """One for all the lines that have the same words after a question. Where they differ, it has a gap."""
        alike = defaultdict(list)
        for line in self.outputs.lines:
            if line.site not in self.outputs.series:
                text = self.outputs.without_echoes(line, GAP).replace(ANY_ENTRY, GAP)
                alike[_asked_before(line), self._bare(line)].append(text)
        return {key: _in_common(texts) if key[1] else "" for key, texts in alike.items()}

    def _beside_a_result(self, kind: Kind, text: str) -> Message:
        """The words that vary, as in `BMI 22.9 (normal)`; or the label, if it is `Profit` here and `Loss` there."""
        outputs = self.outputs
        wordings = [set(WORD_OR_STAR.findall(outputs.without_echoes(line))) for line in outputs.kinds[kind]]
        common, every = set.intersection(*wordings), set.union(*wordings)
        are_plurals = len({label_words(" ".join(words)) for words in wordings}) == 1
        if every != common and (not are_plurals or any(len(word) == 1 for word in every - common)):
            is_asked_for = not outputs.is_expected(kind) or outputs.expected_words[kind] - set(
                map(str.casefold, common)
            )
            return Message(" ".join(word for word in WORD_OR_STAR.findall(text) if word not in common and is_asked_for))
        siblings, mine = outputs.siblings(kind.site, by_size=True), label_words(text)
        rivals = [label_words(outputs.kinds[own][0].text) for own in self.number_kinds if own.site in siblings]
        return Message(text, True) if any(mine - other and other - mine for other in rivals) else Message()

    def rows(self, screen: list[Printed]) -> list[str]:
        """With only the numbers that an example expects and that vary, and only the words that vary."""
        lines = [line for line in screen if line.site in self.outputs.series and self.outputs.has_rows]
        if not any(re.search(r"\w", line.text) for line in lines):
            return [line.text for line in lines]
        rows, has_a_shape = [], len(lines) > 1 and all(line.site in self.outputs.listing for line in lines)
        for line in lines:
            numbers = [re.sub("[,$£€]", "", number[0]) for number in NUMBER.finditer(line.text)]
            if line.site in self.outputs.listing:
                listed = numbers[len(numbers_in(line.text.rpartition(":")[0])) :]
                rows += [" ".join(listed)] if has_a_shape else listed
                continue
            if line.site not in self._columns:
                self._columns[line.site] = self._columns_of(line.site), self._fixed_words(line.site)
            places, fixed = self._columns[line.site]
            words = [word for word in WORD.findall(line.text) if word not in fixed]
            rows.append(" ".join([*(numbers[place] for place in places if place < len(numbers)), *words]))
        return list(filter(None, rows))

    def _columns_of(self, site: int) -> list[int]:
        lines, expected = self.outputs.kinds[Kind(site)], self.outputs.expected_numbers.get(Kind(site))
        places = []
        for place in range(max(len(line.figures) for line in lines)):
            shown = [(line, line.figures[place]) for line in lines if line.figures[place:]]
            if (expected is None or place in expected) and not _is_fixed(shown) and not is_an_echo(shown):
                places.append(place)
        return places

    def _fixed_words(self, site: int) -> set[str]:
        sites = {site} | self.outputs.siblings(site) & self.outputs.series
        wordings = [set(WORD.findall(line.text)) for line in self.outputs.lines if line.site in sites]
        are_plurals = len({label_words(" ".join(words)) for words in wordings}) == 1
        return set.union(*wordings) if are_plurals else set.intersection(*wordings)


def _alike_at_first(lists: list[list[str]]) -> int:
    return next((place for place, own in enumerate(zip(*lists, strict=False)) if len(set(own)) > 1), 0)
