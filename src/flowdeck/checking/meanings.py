"""Judges answers in words, such as a grade or a yes or no, without knowing the program's wording.

Runs that mean different things are compared in pairs, so whatever both print cancels out. If nothing is left, the
program is wrong in any wording. Otherwise the words that are left must say which run is which.
"""

import re
from collections import Counter
from collections.abc import Iterator, Set
from itertools import permutations, product
from typing import NamedTuple

from flowdeck.checking.results import Finding, Verdict, unknown
from flowdeck.checking.screens import NUMBER, REFUSAL, STRONG_REFUSAL, joined_entries, lines_of, numbers_in, quoted
from flowdeck.checking.session import Case, Session
from flowdeck.checking.vocabulary import Trial
from flowdeck.checking.words import LITTLE_WORDS, WORD, nearest, singular
from flowdeck.runner.console import Run
from flowdeck.runner.guessing import is_a_number

A_REFUSAL = "an error message"  # as a meaning
NEGATION = re.compile(r"not?|never|cannot|none?|nothing|neither|nor|false|.*n['’]t")
REVERSING = re.compile(r"\b(than|smaller|less|lower|fewer|below|larger|greater|higher|bigger|above|more)\b", re.I)
MAY_BE_A_ZERO = re.compile(r"\b(no|not|none|nothing|free|zero|empty)\b|n't", re.I)
VERDICTS = dict.fromkeys("yes true accepted approved".split(), True) | dict.fromkeys(
    "rejected refused denied".split(), False
)
ALIKE = {
    word: words
    for words in map(str.split, ("normal healthy ideal", "granted welcome success successful logged"))
    for word in words
}
LETTER = re.compile("[A-Z][+-]?")
NO, YES, REFUSES = "<no>", "<yes>", "<refuses>"


def senses(text: str, known: Set[str]) -> Counter[str]:
    """Its telling words, with a minus on those that are denied: `not valid`, `invalid` and `Valid: No` are alike."""
    found: Counter[str] = Counter()
    for line in lines_of(text):
        found[REFUSES] += bool(REFUSAL.search(line))
        denies_all = re.search(r"[:?=]\W*(no|false)\W*$", line, re.I)
        for clause in re.split(r"[,;.!(]| - | but ", line):
            is_denied = bool(denies_all)
            for word in WORD.findall(clause):
                small = word.casefold()
                small = next((own for own in ALIKE.get(small, ()) if own in known and small not in known), small)
                root = re.sub("^(in|un|im|non|dis)(?=....)", "", small)
                if NEGATION.fullmatch(small):
                    found[NO] += 1
                    is_denied = True
                elif small in VERDICTS and singular(small) not in known - {"yes", "true"}:
                    found[YES if VERDICTS[small] != is_denied else NO] += 1
                elif LETTER.fullmatch(word):
                    found[word] += 1
                elif root != small and root in known:
                    found.update([NO, "-" * (not is_denied) + root])
                elif small not in LITTLE_WORDS:
                    found["-" * is_denied + nearest(singular(small), known)] += 1
    return +found


class Saying(NamedTuple):
    """What the program printed, in all the runs of one meaning that have the same words."""

    means: str
    lines: frozenset[str]  # without numbers and echoes
    words: Counter[str]
    cases: list[Case]

    @property
    def trial(self) -> Trial:
        return self.cases[0][0]

    @property
    def run(self) -> Run:
        return self.cases[0][1]


def _own_lines(run: Run, own_words: Set[str]) -> list[str]:
    text = re.sub(r"(?i)\b([ap])\.m\b\.?", r"\1m", run.last_screen)
    typed = [entry for entry in run.entries if not is_a_number(entry) and entry.strip()]
    for entry in typed[-4:]:
        if entry.casefold() not in own_words or not entry[1:]:
            text = re.sub(rf"(?<!\w){re.escape(entry)}(?!\w)", " ", text, count=not entry[1:], flags=re.I)
    letters = set("".join(typed).casefold())

    def is_own(word: str) -> bool:
        """Not the entry reversed, say."""
        return word in own_words or not word[1:] or not letters.issuperset(word)

    text = WORD.sub(lambda word: word[0] * is_own(word[0].casefold()), NUMBER.sub("#", text))
    return [" ".join(re.sub(r"#(\W*#)+", "#", line).split()) for line in lines_of(text)]


def _distance(first: Run, second: Run) -> float:
    pairs = zip(first.entries, second.entries, strict=False)
    gaps = [abs(float(a) - float(b)) if is_a_number(a) and is_a_number(b) else 1000.0 * (a != b) for a, b in pairs]
    return sum(gaps) + 10_000 * abs(len(first.typed) - len(second.typed)) + len(first.typed)


def _wish(means: str) -> str:
    return means if means == A_REFUSAL else f"“{means}”" if means else "no such message"


class _Judge:
    def __init__(self, session: Session, cases: list[Case]) -> None:
        texts = list(dict.fromkeys(trial.means or "" for trial, _ in cases))
        known = {singular(word.casefold()) for word in WORD.findall(" ".join(texts))} - LITTLE_WORDS
        self.keys = {text: senses(NUMBER.sub("#", text).replace(" / ", "\n"), known) for text in texts}
        self.keys[A_REFUSAL] = Counter([REFUSES])
        sayings: dict[object, Saying] = {}
        for trial, run in cases:
            lines = _own_lines(run, session.own_words)
            saying = Saying(trial.means or "", frozenset(lines), senses("\n".join(lines), known), [])
            sayings.setdefault((trial.means, trial.doubtful, *lines), saying).cases.append((trial, run))
        self.sayings = list(sayings.values())
        self.opening = {
            line
            for _, run in cases[:1]
            for line in _own_lines(run._replace(output=run.screens[0], typed=[]), session.own_words)
        }
        self.misnamed: dict[str, tuple[Saying, Saying]] = {}  # by the meaning that one of another was taken for
        self.share = Counter(trial.means for trial, _ in cases)

    def _telling(self, one: Saying, other: Saying) -> Counter[str]:
        """The words that tell the first's meaning from the second's."""
        mine, theirs = self.keys[one.means], self.keys[other.means]
        return mine - theirs + Counter([YES] * (NO in theirs and NO not in mine))

    def findings(self) -> Iterator[tuple[Trial, Finding]]:
        for one, other in permutations(self.sayings, 2):
            are_refusals = self._is_a_refusal(one) and self._is_a_refusal(other)
            if one.means != other.means and not are_refusals and one.trial.doubtful >= other.trial.doubtful:
                yield from self._compare(one, other)
        for one, other in self.misnamed.values():
            # `Below normal` names another group too, so it takes two such to be sure; or a remark in the wrong place.
            is_reversed = REVERSING.search(" ".join(one.lines - other.lines)) and not REVERSING.search(one.means)
            is_sure = len(self.misnamed) > 1 or (not one.means and other.lines < one.lines)
            yield self._fault(one, other) if is_sure and not is_reversed else self._doubt(one, other)
        yield from self._refusals_with_no_message()
        yield from self._refusals_out_of_place()
        yield from ((one.trial, unknown(_unclear(one, None), one.run)) for one in self._unnamed())
        yield from ((one.trial, unknown(_unclear(one, None), one.run)) for one in self._saying_two_things())

    def _compare(self, one: Saying, other: Saying) -> Iterator[tuple[Trial, Finding]]:
        mine, theirs = self._telling(one, other), self._telling(other, one)
        said, unsaid = _beyond(one, other, mine), _beyond(other, one, theirs)
        if one.lines == other.lines and one.words == other.words:
            yield from self._merged(one, other)
        elif one.means and one.lines < other.lines and mine:
            yield from self._silent(one, other)
        elif said & theirs and not said & mine and not unsaid & theirs:
            if other.means not in self.misnamed or self.misnamed[other.means][0].trial.doubtful:
                self.misnamed[other.means] = one, other
        elif not (said | unsaid) & (mine | theirs):
            adds_a_message = not (mine and theirs) and bool(said if mine else unsaid)
            is_an_error = any(self._is_worded_freely(a) and a.lines - b.lines for a, b in permutations((one, other)))
            if not (adds_a_message or is_an_error or other.lines < one.lines):
                yield self._doubt(one, other)
        elif any(map(LETTER.fullmatch, mine)) and not one.words & mine:
            yield self._doubt(one, other)

    def _is_a_refusal(self, saying: Saying) -> bool:
        return REFUSES in self.keys[saying.means]

    def _is_worded_freely(self, saying: Saying) -> bool:
        """An error may be, unless it is the program's whole verdict, as `Invalid` is for a password."""
        return saying.means == A_REFUSAL or (self._is_a_refusal(saying) and (saying.run.is_waiting or "" in self.share))

    def _refusals_with_no_message(self) -> Iterator[tuple[Trial, Finding]]:
        """Showing the menu again is no message."""
        others = [own.lines for own in self.sayings if not self._is_a_refusal(own)]
        for saying in self.sayings:
            usual = self.opening.union(*(own for own in others if own != saying.lines))  # those count as merged
            if self._is_a_refusal(saying) and saying.run.is_waiting and saying.lines <= usual:
                yield self._failure(saying, f"you print {quoted(lines_of(saying.run.last_screen)) or 'nothing'}")

    def _refusals_out_of_place(self) -> Iterator[tuple[Trial, Finding]]:
        """An error message differs from every other answer, so no pair shows that it stands in place of one."""
        for one in self.sayings:
            key = self.keys[one.means]
            others = set().union(*(own.lines for own in self.sayings if own.means == one.means and own is not one))
            is_refused = any(map(STRONG_REFUSAL.search, one.lines - others - self.opening))
            if is_refused and key and not key.keys() & {NO, REFUSES, *one.words}:
                ends_elsewhere = any(own.means == one.means and own.run.is_finished for own in self.sayings)
                if ends_elsewhere and one.run.is_waiting:
                    yield self._fault(one)
                else:
                    yield one.trial, unknown(_unclear(one, None), one.run)

    def _unnamed(self) -> Iterator[Saying]:
        """Of two answers, whichever is not the one must be the other. Of more, `brown` need not be `green`."""
        answers = [own for own in self.sayings if own.means and not self._is_a_refusal(own)]
        keys = {own.means: self.keys[own.means] for own in answers}
        for one in answers if len(keys) > 2 else ():
            telling = keys[one.means].keys() - {word for means in keys.keys() - {one.means} for word in keys[means]}
            if telling and NO not in telling and telling.isdisjoint(one.words):
                yield one

    def _saying_two_things(self) -> Iterator[Saying]:
        """It ends with its usual answer, and with a line that is otherwise another answer's."""
        ended = [own for own in self.sayings if own.run.is_finished]
        for one, usual in permutations(ended, 2):
            if one.means == usual.means and usual.lines < one.lines and WORD.search(" ".join(one.lines - usual.lines)):
                for means in {own.means for own in ended} - {one.means}:
                    if all(one.lines - usual.lines <= own.lines for own in ended if own.means == means):
                        yield one

    def _blame(self, one: Saying, other: Saying) -> tuple[bool, float, bool]:
        """Of two that print the same, the one that lacks its words, is the rarer of its kind, or needs a message."""
        telling = Counter([REFUSES]) if self._is_worded_freely(one) else self._telling(one, other)
        lacks_its_words = not one.words & telling
        return one.trial.doubtful or lacks_its_words, -len(one.cases) / self.share[one.means], bool(one.means)

    def _merged(self, one: Saying, other: Saying) -> Iterator[tuple[Trial, Finding]]:
        if self._blame(one, other) < self._blame(other, one):
            return
        if self._differ_in_numbers(one, other):
            yield self._doubt(one, other)
            return
        pairs = [(case, run) for case, (_, run) in product(one.cases, other.cases) if case[1].entries != run.entries]
        if not pairs:  # it ended before the entry that tells them apart
            yield self._fault(one._replace(cases=sorted(one.cases, key=lambda case: -case[1].unread)))
            return
        case, rival = min(pairs, key=lambda pair: _distance(pair[0][1], pair[1]))
        same = "the same" if case[1].last_screen == rival.last_screen else "the same words"
        # Two answers that it never tells apart both fail, or a fixed answer would be right much of the time.
        are_answers = all(own.means and not self._is_a_refusal(own) for own in (one, other))
        is_fixed = are_answers and all(len(own.cases) == self.share[own.means] for own in (one, other))
        cases = [case, *one.cases, *other.cases * is_fixed]
        yield self._failure(one._replace(cases=cases), f"you print {same} as with {joined_entries(rival.entries)}")

    def _differ_in_numbers(self, one: Saying, other: Saying) -> bool:
        """As `Quadrant 1` and `Quadrant 2` do, or `Shipping: 0` where we look for `Shipping is free`."""

        def fixed(saying: Saying) -> set[tuple[int, float]]:
            runs = [run for own in self.sayings if own.means == saying.means for _, run in own.cases]
            found = set.intersection(*(set(enumerate(numbers_in(run.last_screen))) for run in runs))
            echoes = set(numbers_in(" ".join(runs[0].entries))) if len(runs) < 3 else set()
            return {(place, value) for place, value in found if value not in echoes}

        mine, theirs = fixed(one) - fixed(other), fixed(other) - fixed(one)
        zeros = [own for own, numbers in ((one, mine), (other, theirs)) if 0 in dict(numbers).values()]
        return bool(dict(mine).keys() & dict(theirs)) or any(MAY_BE_A_ZERO.search(own.means) for own in zeros)

    def _silent(self, one: Saying, other: Saying) -> Iterator[tuple[Trial, Finding]]:
        """All that the first prints, the second prints too: so the second says both things, or the first neither."""
        if one.words & self._telling(one, other):
            if one.means != A_REFUSAL:
                yield self._fault(other) if self._telling(other, one) else self._doubt(other, one)
        elif one.trial.refused or not (MAY_BE_A_ZERO.search(one.means) or _has_a_line_instead(one, other)):
            yield self._fault(one)
        else:
            yield self._doubt(one, other)

    def _fault(self, one: Saying, other: Saying | None = None) -> tuple[Trial, Finding]:
        return self._failure(one, f"you print {_printed(one, other)}")

    def _failure(self, saying: Saying, deed: str) -> tuple[Trial, Finding]:
        entries, run, means = joined_entries(saying.run.entries), saying.run, saying.means
        happened = f"with {entries} {deed}, but {entries} calls for {_wish(means)}"
        if means == A_REFUSAL and run.is_waiting:  # no example has the message, so the assignment may not ask for one
            return saying.trial, unknown(f"{happened}, if the assignment asks for one", run)
        expected = f"it says “{means}”, in any words" if means else "it takes these entries as usual"
        expected = "it refuses that, with a message" if means == A_REFUSAL else expected
        failed = frozenset(trial.enter for trial, _ in saying.cases if not trial.doubtful)
        return saying.trial, Finding(Verdict.NOT_MET, expected, happened, run, failed_runs=failed)

    def _doubt(self, one: Saying, other: Saying) -> tuple[Trial, Finding]:
        one, other = (one, other) if one.means else (other, one)
        return one.trial, unknown(_unclear(one, other), one.run)


def _unclear(one: Saying, other: Saying | None) -> str:
    return f"we can't tell whether {_printed(one, other)} means {_wish(one.means)}"


def _has_a_line_instead(one: Saying, other: Saying) -> bool:
    """Such as a bare number, where the other has `not found`."""
    return len(lines_of(one.run.last_screen)) >= len(lines_of(other.run.last_screen))


def _beyond(one: Saying, other: Saying, telling: Counter[str]) -> Counter[str]:
    """The words that only the first has. `Please` or `sorry` shows a refusal only where one is looked for."""
    words = one.words - other.words
    words[REFUSES] *= REFUSES in telling
    return +words


def _printed(one: Saying, other: Saying | None) -> str:
    lines = lines_of(one.run.last_screen)
    return quoted([line for line in lines if not other or line not in other.run.last_screen] or lines) or "nothing"


def judge_meanings(session: Session, cases: list[Case]) -> Iterator[tuple[Trial, Finding]]:
    cases = [(trial, run) for trial, run in cases if trial.means is not None]
    for trial, run in cases:
        if run.unread and not trial.refused and not REFUSAL.search(trial.means or ""):
            yield trial, unknown("it ended before it had read every entry", run)
    yield from _Judge(session, cases).findings() if cases else ()
