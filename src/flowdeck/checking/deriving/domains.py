"""Which entries are fair for one of a solution's questions, and which are worth trying."""

import math
import re
from collections.abc import Iterator, Sequence, Set
from enum import IntEnum
from itertools import pairwise
from random import Random

from flowdeck.checking.screens import places_in
from flowdeck.runner.guessing import is_a_number

STOCK_TEXTS = (
    *"level education rhythm banana noon abca a Level AEIOU Secret42 Abc123!xyz".split(),
    *("the quick brown fox jumps", "never odd or even", "Our Old Union Is At Ease", "go on"),
)
FOR_FACTORS = (1, 2, 3, 4, 6, 9, 15, 25, 27, 28, 49, 121)  # small primes, squares and perfect numbers
JUNK = "zq"
FEW = 12  # so few whole numbers that each is tried


class Fairness(IntEnum):
    PLAIN = 0
    UNUSUAL = 1  # outside what the examples show, so an answer may refuse it
    DOUBTFUL = 2  # the assignment may rule it out, so an answer that gets it wrong is not checked
    ODD = 3  # tried only if the solution has a branch for it


class Numbers:
    """An entry is plain if it lies between the examples and the constants that it is compared with."""

    def __init__(self, examples: Sequence[str], endings: Set[float], is_real: bool, span: Sequence[float]) -> None:
        """`endings` came last in a list of entries. `span` is the range, if the instructor has given one."""
        self.known, self.endings, self.is_real, self.span = set(map(float, examples)), endings, is_real, span
        self.places = max(map(places_in, examples), default=0) or int(is_real and float in map(type, span))
        self.step = 10.0**-self.places
        self.is_factored = False  # whether the solution looks for its factors
        self.learn(set(), set())

    def learn(self, limits: Set[tuple[str, float]], refused: Set[float]) -> None:
        """`limits` are the comparisons of the entry itself with a constant, like `(">=", 90)`."""
        self.edges = sorted({*self.span, *(value for _, value in limits)})
        self.orderings = {value for sign, value in limits if sign not in ("==", "!=")}
        self.sentinels = {value for _, value in limits if value in self.endings} - self.orderings
        accepted = self.known - self.sentinels - refused
        marks = accepted | {value for _, value in limits} - self.sentinels
        if min(accepted, default=1) > 0 and min(self.orderings, default=0) >= 0:
            takes_zero = ("<", 0) in limits or (">=", 0) in limits
            marks = {value for value in marks if value > 0 or (takes_zero and value == 0)}
        self.is_a_guess = not marks and not self.span
        self.marks = sorted(marks) or [2.0, 9.0]
        self.low, self.high = self.span or (self.marks[0], self.marks[-1])
        self.just_beyond = {value + self.step for sign, value in limits if sign in (">", "<=")}
        self.just_beyond |= {value - self.step for sign, value in limits if sign in ("<", ">=") and value > self.step}
        self.usual = (self.low, self.high) if self.span else (self._usual_low(), self._usual_high())
        if not self.span:  # as far as an entry that an example refuses, the assignment must say what happens
            self.low, self.high = min([self.low, *refused]), max([self.high, *refused])

    def _usual_low(self) -> float:
        """The plain entries are widened where they would hardly vary, or would stop at a boundary."""
        if self.low <= 0 or (1000 < self.low <= self.high < 2500 and not self.places):  # the second are years
            return self.low
        if min(self.sentinels, default=1) <= 0 or (self.low <= 30 and not self.places and not self.is_real):
            return min(self.low, 0.5 if self.places else 1)
        return self.low * 0.6 if self.low in self.orderings or self.low > self.high * 0.7 else self.low

    def _usual_high(self) -> float:
        if self.high in self.orderings:
            return min(self.high * 1.25 + 1, 100 if self.high <= 100 else math.inf)  # a score or a percentage
        return self.high + 3 if self.low == self.high <= 8 and not self.places else self.high

    def text(self, value: float, places: int | None = None) -> str:
        shown = f"{value:.{self.places if places is None else places}f}"
        return "0" if not float(shown) else shown.rstrip("0").rstrip(".") if "." in shown else shown

    def fairness(self, entry: str, is_refused: bool) -> tuple[Fairness, float]:
        """And how far it is outside the plain entries, as a share of their size."""
        if not is_a_number(entry):
            return Fairness.ODD, 1
        value = float(entry)
        if value in self.known:
            return Fairness.PLAIN, 0
        gap = max(self.low - value, value - self.high, 0) / (abs(self.high if value > self.high else self.low) or 1)
        if "." in entry and not self.places:
            return Fairness.ODD if self.span or gap > 0.1 else Fairness.DOUBTFUL, gap
        if not gap or is_refused or (not self.span and any(math.isclose(value, own) for own in self.just_beyond)):
            return Fairness.UNUSUAL if self.is_a_guess else Fairness.PLAIN, gap / 100
        if not self.span and ((value == 0 and -1 in self.sentinels) or (value == 1 and self.is_factored)):
            return Fairness.DOUBTFUL, 0
        if self.span or value <= 0 <= self.low:
            return Fairness.ODD, gap + abs(value) / 1000
        return Fairness.UNUSUAL, gap + (50 < self.high <= 100 < value)

    def is_usual(self, value: float) -> bool:
        return self.usual[0] <= value <= self.usual[1] or (self.is_factored and value in FOR_FACTORS)

    def each(self) -> Sequence[int]:
        """Those that are all worth a run."""
        if self.is_factored:
            return FOR_FACTORS
        spans = (range(int(low), int(high) + 1) for low, high in (self.usual, (self.low, self.high)))
        return next((span for span in spans if len(span) <= FEW + 1 and not self.places), ())

    def any(self, chance: Random, part: tuple[float, float] = (0, 1)) -> str:
        low, high = self.usual
        return self.text(low + (high - low) * chance.uniform(*part))

    def candidates(self, entry: str, others: Sequence[str], divisors: Set[float], chance: Random) -> Iterator[str]:
        value, edges, steps = float(entry) if is_a_number(entry) else self.low, self.edges, (0, -self.step, self.step)
        near = [edge + step for edge in edges for step in steps]
        near += [*self.usual, *((a + b) / 2 for a, b in pairwise(self.marks)), *sorted(self.known), *self.each()]
        near += [edge - 5 for edge in edges[:1]] + [edge + 5 for edge in edges[-1:]]
        near += [float(other) for other in others if is_a_number(other)][:4]
        for size in sorted(divisors):
            near += [(value // size + count) * size + step for count in (0, 1) for step in steps]
            near += [value // size * size - size, size - self.step, size, size / 2]
        yield from map(self.text, [*near, value * 2, value / 2, round(value), round(value * 2) / 2])
        yield from (self.any(chance), self.any(chance), JUNK)
        if self.is_real and not self.places:
            yield from (self.text(own + half, 1) for own in (value, *edges) for half in (0.5, -0.5))


def _kinds_of_character(text: str) -> set[str]:
    return {
        "A" if own.isupper() else "a" if own.isalpha() else "0" if own.isdigit() else own.strip() and "!"
        for own in text
    }


def _outline(text: str) -> str:
    return re.sub(r"\w+", "w", text)


class Texts:
    """Either one of a few choices that the solution knows, or free text."""

    def __init__(self, examples: Sequence[str], constants: Sequence[object], prompt: str, folds_case: bool) -> None:
        texts = [own for own in constants if isinstance(own, str)]
        small = set(map(str.casefold, texts))
        self.examples, self.folds_case = list(examples), folds_case
        self.known = set(examples)  # and the choices that the solution is seen to know
        self.is_a_choice = sum(own.casefold() in small for own in self.known) * 2 >= len(self.known)
        self.in_any_case = any(own not in texts and own.casefold() in small for own in examples)
        self.words = [own for own in texts if re.fullmatch(r"\S{1,15}", own)]
        self.offered = re.findall(r"\b(?!or\b)\w+", " ".join(re.findall(r"\((.*?)\)", prompt)))
        self.lengths = [own for own in constants if isinstance(own, int) and 2 < own < 30]
        numbers = [int(own) for own in self.words if own.isdecimal()]
        self.junk = str(max(numbers) + 1) if numbers and all(map(str.isdecimal, examples)) else JUNK

    def fairness(self, entry: str, is_refused: bool) -> tuple[Fairness, float]:
        if entry in self.known or (is_refused and entry == self.junk):
            return Fairness.PLAIN, 0
        if not self.is_a_choice:
            is_plain = _kinds_of_character(entry) <= _kinds_of_character("".join(self.examples))
            return (
                (Fairness.PLAIN if is_plain else Fairness.DOUBTFUL, 0) if self._is_alike(entry) else (Fairness.ODD, 1)
            )
        if self.folds_case and entry.swapcase() in self.known and not is_refused:
            return Fairness.PLAIN if self.in_any_case else Fairness.DOUBTFUL, 0
        return Fairness.UNUSUAL if entry in self.offered and not is_refused else Fairness.ODD, 1

    def _is_alike(self, entry: str) -> bool:
        """A word for a word, a letter for a letter. A date or a list of numbers has rules that we don't know."""
        if not entry or entry != " ".join(entry.split()) or (max(map(len, self.examples)) == 1 < len(entry)):
            return False
        if not self.lengths and any(re.search(r"\d\W|\W\d", own) for own in self.examples):
            return False
        outlines = set(map(_outline, self.examples))
        is_free = any(own.count(" ") > 1 for own in self.examples) or (len(outlines) > 1 and "w" in outlines)
        return is_free or _outline(entry) in outlines

    def any(self, chance: Random, part: tuple[float, float] = (0, 1)) -> str:
        return chance.choice(sorted(self.known) or self.words or [JUNK])

    def candidates(self, entry: str, others: Sequence[str], divisors: Set[float], chance: Random) -> Iterator[str]:
        if self.is_a_choice:
            yield from (self.junk, *self.examples, *self.words, *self.offered, entry.swapcase())
            return
        texts = [own for own in others if not is_a_number(own)]
        yield from (*self.examples, *texts[:2], entry.lower(), entry.upper(), entry.capitalize())
        yield from (entry[:-1], entry[1:], entry[::-1], entry + entry[::-1], entry + entry[:1], *STOCK_TEXTS)
        yield from (re.sub(kind, "x", entry) for kind in (r"\d", "[A-Z]", r"[^\w\s]"))
        for size in (length + more for length in self.lengths for more in (-1, 0, 1)):
            yield from (entry.ljust(size, "x")[:size], (entry * size)[-size:])
        if len(entry) == 1:
            yield from "by" + "".join(word for word in self.words if word.isalpha())
