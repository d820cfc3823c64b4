"""Plays a program that depends on chance and on its own wording, with entries guessed from its text."""

from random import Random

from flowdeck.checking.one_run import cannot_go_on
from flowdeck.checking.results import ALL_WELL, Finding, Verdict, unknown
from flowdeck.checking.screens import in_words
from flowdeck.checking.session import Session
from flowdeck.runner.console import Failure, Run

GAMES = 6
MOST_ENTRIES, MOST_STEPS = 150, 400_000
STOCK_WORDS = ("y", "n", "h", "s", "q", "1", "2", "3", "4")
BAD_WORDS, BAD_NUMBERS = ("zzz", "", "99"), ("99", "-1")


class Player:
    """`is_pseudocode`: there an Input of a number takes only numbers, and the writer can't help that."""

    def __init__(self, session: Session, is_pseudocode: bool) -> None:
        self.runner = session.runner
        self.words = list(dict.fromkeys((*session.words, *STOCK_WORDS)))
        self.is_pseudocode = is_pseudocode
        self._wants_number: set[int] = set()  # the lines that have refused a word

    def to_an_end(self) -> Finding:
        """One finished game will do, since our guesses may be what keeps the others from finishing."""
        games = []
        for seed in range(GAMES):
            games.append(self._game(seed, with_bad_entries=False))
            if games[-1].hit_limit:
                break
        for game in games:
            is_its_own_fault = not game.entries or all(
                other.failure and other.hit_limit == game.hit_limit for other in games
            )
            if is_its_own_fault and (finding := self._breakdown(game, "it plays to its end")):
                return finding
        if any(game.is_finished for game in games):
            return ALL_WELL
        return unknown("no entries that we guessed brought it to an end")

    def through_bad_entries(self) -> Finding:
        games = [self._game(seed, with_bad_entries=True) for seed in range(GAMES)]
        for game in sorted(games, key=lambda game: len(game.entries)):
            if finding := self._breakdown(game, "it has no error, whatever is typed"):
                return finding
        return ALL_WELL

    def _breakdown(self, game: Run, expected: str) -> Finding | None:
        if game.failure in (Failure.OUT_OF_STEPS, Failure.LIMIT_REACHED):
            return unknown(f"a game took too long to follow: {in_words(game)}")
        finding = cannot_go_on(game, expected)
        return finding if finding and finding.verdict is not Verdict.MET else None

    def _game(self, seed: int, with_bad_entries: bool) -> Run:
        """Starts again whenever a line turns out to want a number, unless that is the fault being looked for."""
        while True:
            asked: list[int] = []
            game = self._play(seed, with_bad_entries, asked)
            wants_number = game.failure is Failure.NOT_A_NUMBER and asked
            if not wants_number or asked[-1] in self._wants_number or (with_bad_entries and not self.is_pseudocode):
                return game
            self._wants_number.add(asked[-1])

    def _play(self, seed: int, with_bad_entries: bool, asked: list[int]) -> Run:
        chance = Random(seed)

        def typist(line: int) -> str | None:
            asked.append(line)
            if len(asked) > MOST_ENTRIES:
                return None
            wants_number = line in self._wants_number
            bad = BAD_NUMBERS if wants_number and self.is_pseudocode else BAD_WORDS
            if with_bad_entries and asked.count(line) == 1:
                return bad[seed % len(bad)]
            return chance.choice([word for word in self.words if word.isdigit() or not wants_number])

        return self.runner.run(typist, seed, MOST_STEPS)
