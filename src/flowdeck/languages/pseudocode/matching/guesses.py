"""A guess at where the blocks end, and what it has had to overlook."""

from __future__ import annotations

from enum import Enum, auto
from typing import NamedTuple

from flowdeck.algorithm.errors import Place
from flowdeck.languages.pseudocode import parts as p
from flowdeck.languages.pseudocode.parts import SectionKind
from flowdeck.languages.pseudocode.spellings import BlockKind

MOST_GUESSES = 24
UNTIDY, UNUSUAL, MISTAKEN, UNCLEAR = 1, 3, 6, 100  # what a guess pays for each thing that it overlooks


class Severity(Enum):
    DEVIATION = auto()  # it matters only where the textbook's notation is required
    WARNING = auto()
    PROBLEM = auto()
    AMBIGUOUS = auto()
    ASSUMED = auto()  # where a block ends
    STRAY = auto()  # an Else or an End that is drawn with no block
    UNCLEAR = auto()


class Remark(NamedTuple):
    severity: Severity
    message: str
    at: Place
    hint: str = ""


class OpenBlock(NamedTuple):
    position: int
    kind: BlockKind
    indent: int
    is_indented: bool  # so far, so that the first line that is indented less could end it
    is_braced: bool = False
    section: SectionKind | None = None
    else_ifs: int = 0


class Decided(NamedTuple):
    """What a guess has made of the lines so far, as a chain from the newest back."""

    item: p.Line | Remark
    earlier: Decided | None


class Guess(NamedTuple):
    blocks: tuple[OpenBlock, ...] = ()
    cost: int = 0
    decided: Decided | None = None
    spare_ends: tuple[BlockKind, ...] = ()  # the blocks just closed that a needless End could close again
    feet: frozenset[int] = frozenset()  # the Whiles taken to end a Do
    tie: int = 0  # a While that another guess, just as good, took the other way

    @property
    def top(self) -> OpenBlock | None:
        return self.blocks[-1] if self.blocks else None

    def then(self, item: p.Line | Remark, cost: int = 0) -> Guess:
        return Guess(self.blocks, self.cost + cost, Decided(item, self.decided), (), self.feet, self.tie)

    def closed(self) -> Guess:
        return self._replace(blocks=self.blocks[:-1])

    def with_top(self, block: OpenBlock) -> Guess:
        return self._replace(blocks=(*self.blocks[:-1], block))


def cheapest(guesses: list[Guess]) -> list[Guess]:
    """The best guess for each set of open blocks, the best of all first."""
    if len(guesses) < 2:
        return guesses
    best: dict[object, Guess] = {}
    for guess in sorted(guesses, key=lambda guess: guess.cost):
        key = (tuple(block[1:] for block in guess.blocks), guess.spare_ends)
        rival = best.setdefault(key, guess)
        if rival.cost == guess.cost and rival.feet != guess.feet and guess.cost < UNCLEAR:
            best[key] = rival._replace(tie=min(rival.feet ^ guess.feet))
    return list(best.values())[:MOST_GUESSES]
