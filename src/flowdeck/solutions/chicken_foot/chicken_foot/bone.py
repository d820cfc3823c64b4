"""A domino, which this game calls a bone."""

# An end shows from 1 to this many pips.
HIGHEST_END = 9


class Bone:
    """A bone with two ends. It never changes."""

    def __init__(self, left: int, right: int) -> None:
        """Makes a bone with these two ends."""
        self._left = left
        self._right = right

    def ends(self) -> list[int]:
        """Gives the different numbers on the bone: two, or one for a double."""
        if self.is_double():
            return [self._left]
        return [self._left, self._right]

    def is_double(self) -> bool:
        """Says whether both ends are the same."""
        return self._left == self._right

    def points(self) -> int:
        """Gives the number of pips."""
        return self._left + self._right

    def right_end(self) -> int:
        """Gives the number on the right."""
        return self._right

    def turned_to(self, number: int) -> "Bone":
        """Gives the same bone, with that number on the left."""
        return Bone(number, self.points() - number)

    def __str__(self) -> str:
        """Gives the bone as text, like [3|9]."""
        return f"[{self._left}|{self._right}]"
