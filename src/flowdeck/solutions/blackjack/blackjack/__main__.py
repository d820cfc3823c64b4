"""Blackjack with records: one player against the computer as dealer."""

import argparse
import random

from .functions import play_game, say_goodbye, show_rules, wants_another_game


def main() -> None:
    """Plays games until the player has had enough."""
    # Say how to play.
    show_rules()

    # Play once, then as often as the player likes.
    play_game()
    while wants_another_game():
        play_game()

    # Finish.
    say_goodbye()


# Launch code: reads the option, starts the program, and ends it politely on Ctrl-C.
if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="blackjack", description="Play Blackjack against the computer.")
    parser.add_argument("--seed", type=int, help="the same seed gives the same cards")
    options = parser.parse_args()
    if options.seed is not None:
        random.seed(options.seed)
    try:
        main()
    except (EOFError, KeyboardInterrupt, UnicodeError):
        print("\nStopped early. Goodbye!")
