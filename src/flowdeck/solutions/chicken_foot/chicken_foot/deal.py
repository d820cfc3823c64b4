"""Chicken Foot, the first program: shuffles, deals, draws and counts, with no play."""

from .table import Table
from .yard import ChickenYard


def main(players: int = 4) -> None:
    """Deals a round of Chicken Foot, and counts the points that each player holds."""
    # Shuffle and deal.
    table = Table(players, ChickenYard())
    table.deal()

    # Let each player draw a bone.
    print()
    for player in table.seated():
        table.draw_for(player)
        player.display_hand()
    table.display_yard()

    # Count the points.
    print()
    table.count_points()


# Launch code: reads the options and starts the program.
if __name__ == "__main__":
    from .launch import launch

    launch(main, "chicken-foot-deal", {"players": (2, 6)})
