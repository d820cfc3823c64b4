"""The declarations: the Card record, and the constants of the game."""

from dataclasses import dataclass


@dataclass
class Card:
    """A playing card. Its value is its rank, from 1 for an Ace to 13 for a King."""

    suit: str
    name: str
    value: int


# The cards of a new deck, in order.
SUITS = ["Diamonds", "Clubs", "Hearts", "Spades"]
NAMES = ["Ace", "Two", "Three", "Four", "Five", "Six", "Seven",
         "Eight", "Nine", "Ten", "Jack", "Queen", "King"]
DECK_SIZE = 52

# The assignment asks for at least 25 swaps, but so few leave many cards in place.
SWAPS = 500

# The numbers in the rules.
ACE = 1
BLACKJACK = 21
DEALER_STANDS = 17

# What the player can choose.
HIT = "hit"
STAND = "stand"
QUIT = "quit"
