"""Who is winning."""

from .player import Player


class Scoreboard:
    """Shows the scores and names the winners. Fewer points is better."""

    def __init__(self, players: list[Player]) -> None:
        """Keeps track of these players."""
        self._players = players

    def display(self) -> None:
        """Shows each player's points for the round, and in all."""
        print("              Round  Total")
        for player in self._players:
            print(f"    {player}", str(player.points_held()).rjust(6), str(player.total_score()).rjust(6))

    def announce_round(self) -> None:
        """Names whoever holds the fewest points."""
        points = []
        for player in self._players:
            points.append(player.points_held())
        self._announce("round", points)

    def announce_match(self) -> None:
        """Names whoever has the lowest total."""
        points = []
        for player in self._players:
            points.append(player.total_score())
        self._announce("match", points)

    def _announce(self, contest: str, points: list[int]) -> None:
        """Names each player whose entry in points is the lowest."""
        fewest = min(points)
        winners = []
        for seat in range(len(points)):
            if points[seat] == fewest:
                winners.append(str(self._players[seat]))
        if len(winners) == 1:
            print(f"The {contest} goes to {winners[0]}.")
        else:
            print(f"The {contest} is shared by {', '.join(winners)}.")
