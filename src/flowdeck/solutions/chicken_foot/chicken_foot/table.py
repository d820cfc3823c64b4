"""The players and the yard: all that dealing and drawing need."""

from .bone import Bone
from .player import Player
from .yard import ChickenYard

HAND_SIZE = 7


class Table:
    """Players seated round a yard. It deals, draws and counts, and knows no rules of play."""

    def __init__(self, seats: int, yard: ChickenYard) -> None:
        """Seats that many players."""
        self._yard = yard
        self._players: list[Player] = []
        for seat in range(1, seats + 1):
            self._players.append(Player(seat))

    def seated(self) -> list[Player]:
        """Gives the players, in order."""
        return self._players.copy()

    def deal(self) -> None:
        """Shuffles all the bones, and gives each player seven."""
        self._yard.refill()
        for player in self._players:
            bones: list[Bone] = []
            while len(bones) < HAND_SIZE:
                bones.append(self._yard.draw())
            player.start_round(bones)
        self.display_yard()

    def draw_for(self, player: Player) -> None:
        """Lets the player draw one bone, if there is one."""
        if self._yard.size() > 0:
            player.take(self._yard.draw())
        else:
            print(f"The yard has nothing for {player}.")

    def display_yard(self) -> None:
        """Shows the bones that are left to draw."""
        self._yard.display("In the yard:")

    def count_points(self) -> None:
        """Scores the bones that each player holds."""
        for player in self._players:
            player.score_round()
