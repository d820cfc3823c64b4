"""Simulates the shuffle, for the page on why 25 swaps are too few."""

import random
from typing import NamedTuple

from .blackjack.cards import DEALER_STANDS, DECK_SIZE, Card
from .blackjack.functions import hand_total, is_bust, make_deck, shuffle

DECKS, SEED = 4000, 1
STOPS = (10, 25, 50, 75, 100, 125, 150, 200, 300, 500)
FAIR_BUST_RATE = 0.283585  # by exact enumeration of one deck
LEFT, TOP, WIDTH, HEIGHT, HIGHEST_RATE = 56, 16, 500, 240, 0.7


class Result(NamedTuple):
    swaps: int
    in_place: float
    ace_on_top: float
    dealer_busts: float


def dealer_busts(deck: list[Card]) -> bool:
    """Against a player who stands at once."""
    hand = [deck[0], deck[2]]
    while hand_total(hand) < DEALER_STANDS:
        hand.append(deck[len(hand) + 2])
    return is_bust(hand)


def simulate(decks: int = DECKS) -> list[Result]:
    """Each deck is shuffled further and further, and looked at along the way."""
    random.seed(SEED)
    new = make_deck()
    totals = [[0, 0, 0] for _ in STOPS]
    for _ in range(decks):
        deck = list(new)
        for total, done, swaps in zip(totals, (0, *STOPS), STOPS, strict=False):
            shuffle(deck, swaps - done)
            total[0] += sum(deck[position] is new[position] for position in range(DECK_SIZE))
            total[1] += deck[0] is new[0]
            total[2] += dealer_busts(deck)
    return [
        Result(swaps, *(count / decks for count in total)) for swaps, total in zip(STOPS, totals, strict=True)
    ]


def plot(results: list[Result]) -> str:
    def x(swaps: float) -> float:
        return LEFT + WIDTH * swaps / STOPS[-1]

    def y(rate: float) -> float:
        return round(TOP + HEIGHT * (1 - rate / HIGHEST_RATE), 1)

    def words(across: float, down: float, text: str, anchor: str = "middle") -> str:
        return f'<text x="{across}" y="{down}" text-anchor="{anchor}" fill="currentColor">{text}</text>'

    def line(points: list[tuple[float, float]], style: str) -> str:
        return f'<polyline fill="none" {style} points="{" ".join(f"{x(a)},{y(b)}" for a, b in points)}"/>'

    parts = [words(x(swaps), y(0) + 18, str(swaps)) for swaps in (25, *range(100, 501, 100))]
    for tenth in range(8):
        parts.append(line([(0, tenth / 10), (500, tenth / 10)], 'stroke="gray" stroke-opacity="0.3"'))
        parts.append(words(LEFT - 8, y(tenth / 10) + 4, f"{tenth * 10}%", "end"))
    parts.append(line([(25, 0), (25, HIGHEST_RATE)], 'stroke="currentColor" stroke-dasharray="2 4"'))
    parts.append(
        line([(0, FAIR_BUST_RATE), (500, FAIR_BUST_RATE)], 'stroke="currentColor" stroke-dasharray="6 4"')
    )
    parts.append(line([(r.swaps, r.dealer_busts) for r in results], 'stroke="#d9730d" stroke-width="3"'))
    parts.append(line([(r.swaps, r.ace_on_top) for r in results], 'stroke="#3f7fd9" stroke-width="3"'))
    parts.append(words(x(500), y(FAIR_BUST_RATE) - 10, "The dealer busts (dashed: with a fair deck)", "end"))
    parts.append(words(x(500), y(0.02) - 8, "The Ace of Diamonds is on top", "end"))
    parts.append(words(x(250), y(0) + 38, "Swaps"))
    label = "Two rates against the number of swaps. Both level off at about 150 swaps. The table below has the figures."
    opening = f'<svg viewBox="0 0 580 304" font-size="13" role="img" aria-label="{label}">'
    return f'<div class="plot">{opening}{"".join(parts)}</svg></div>'


def figures() -> dict[str, str]:
    results = simulate()
    rows = [f"| {r.swaps} | {r.in_place:.1f} | {r.ace_on_top:.1%} | {r.dealer_busts:.1%} |" for r in results]
    heading = [
        "| Swaps | Cards in their first place | Ace of Diamonds on top | Dealer busts |",
        "|--:|--:|--:|--:|",
    ]
    fair = f"| A fair deck | 1.0 | {1 / DECK_SIZE:.1%} | {FAIR_BUST_RATE:.1%} |"
    method = f"Each row is the average of {DECKS:,} decks, shuffled by the solution's own function with seed {SEED}."
    return {"shuffle-plot": plot(results), "shuffle-table": "\n".join([*heading, *rows, fair, "", method])}
