"""The ways in which an answer may take its entries, and which of them are worth trying."""

from collections.abc import Callable, Iterator
from itertools import chain, permutations
from typing import NamedTuple

from flowdeck.checking.runners import ANY_ENTRY
from flowdeck.checking.screens import Sought, has, prompt_of, shape_of
from flowdeck.checking.vocabulary import Script
from flowdeck.checking.words import label_words
from flowdeck.runner.console import Run
from flowdeck.runner.guessing import is_a_number

MOST_REORDERED = 4


class EntryStyle(NamedTuple):
    """How the entries are typed."""

    lead_in: tuple[str, ...] = ()  # for a question that comes first, such as the player's name
    joiner: str = ""  # between the entries of one line; with none, each has a line of its own
    order: tuple[int, ...] = ()  # of the first entries, if it asks for them in an order of its own
    extra: str | None = None  # the shape of a prompt that the assignment doesn't have
    has_names: bool = False  # for Inputs whose text the program only shows


PLAIN = EntryStyle()
OTHER_STYLES = [EntryStyle(lead_in, joiner) for lead_in in [(), (ANY_ENTRY,)] for joiner in ["", *" ,:/"]][1:]


class StyleFinder:
    """`run_as` runs the plainest script in a style. `results` are what that run should show."""

    def __init__(
        self, run_as: Callable[[EntryStyle], Run], script: Script, asks: list[str], results: list[Sought | list[Sought]]
    ) -> None:
        self.run_as, self.asks, self.results = run_as, asks, results
        self.entry_count = sum(map(len, script))
        self.plain = [PLAIN, *[EntryStyle(has_names=True)] * (not all(map(is_a_number, chain(*script))))]
        self.usual = max(self.plain, key=lambda style: len(run_as(style).typed))  # for an answer that none suits
        self.may_want_another_order = False

    def styles(self) -> Iterator[EntryStyle]:
        """The likeliest first."""
        yield from self._own_order()
        yield from dict.fromkeys([self.usual, *self.plain, *OTHER_STYLES])
        prompts = dict.fromkeys(shape_of(prompt_of(screen)) for screen in self.run_as(PLAIN).screens[:5])
        yield from (EntryStyle(extra=prompt) for prompt in prompts if self.asks and prompt)

    def _own_order(self) -> list[EntryStyle]:
        """Another order is taken only on the evidence of its prompts, or a program that mixes two up would pass."""
        asks = list(map(label_words, self.asks[: MOST_REORDERED + 1]))
        telling = [words.difference(*asks[:place], *asks[place + 1 :]) for place, words in enumerate(asks)]
        scores: dict[EntryStyle, tuple[int, int]] = {}
        for order in permutations(range(len(asks) if len(asks) <= MOST_REORDERED else 0)):
            run = self.run_as(style := self.usual._replace(order=order if scores else ()))
            prompts = zip(order, map(prompt_of, run.screens), strict=False)
            fit = sum(bool(telling[place] & label_words(prompt)) for place, prompt in prompts)
            scores[style] = fit, sum(has(run.output, result) for result in self.results)
            if fit == len(order):
                break
        best = max(scores, key=lambda style: (sum(scores[style]), scores[style][0]))
        (fit, shown), (usual_fit, usually_shown) = scores[best], scores[self.usual]
        is_whole = self.entry_count <= len(asks)  # or the same questions come again, and are not reordered
        if fit > usual_fit and (fit > usual_fit + 1 or shown > usually_shown) and (is_whole or shown):
            return [best]
        by_prompts = fit > usual_fit + bool(usual_fit) and shown >= usually_shown
        self.may_want_another_order = by_prompts or (not usual_fit and usually_shown < shown == len(self.results))
        return []
