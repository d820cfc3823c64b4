"""Chicken Foot: the computer plays every hand of a whole game."""

from .game import Game
from .yard import ChickenYard


def main(players: int = 4, rounds: int = 1) -> None:
    """Plays a match of Chicken Foot."""
    # Seat the players round a yard.
    game = Game(players, ChickenYard())

    # Play.
    game.play_match(rounds)


# Launch code: reads the options and starts the program.
if __name__ == "__main__":
    from .launch import launch

    launch(main, "chicken-foot", {"players": (2, 6), "rounds": (1, 100)})
