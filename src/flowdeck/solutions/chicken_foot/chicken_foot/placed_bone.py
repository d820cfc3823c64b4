"""A bone on the field."""

from .bone import Bone

# A chain goes on to a new line once its line is longer than this.
LONGEST_LINE = 52


class PlacedBone:
    """A bone that has been played, and those played on it: one node of a tree."""

    def __init__(self, bone: Bone, room: int) -> None:
        """Lays the bone with its right end outward, and room for that many bones on it."""
        self._bone = bone
        self._room = room
        self._attached: list[PlacedBone] = []

    def number(self) -> int:
        """Gives the number that a bone must match to be played here."""
        return self._bone.right_end()

    def room_left(self) -> int:
        """Gives how many more bones can be played here."""
        return self._room - len(self._attached)

    def attach(self, placed: "PlacedBone") -> None:
        """Joins another bone to this one."""
        self._attached.append(placed)

    def display(self, start: str, margin: str) -> None:
        """Shows the tree from here on. A chain runs across, and a double branches down."""
        line = f"{start}{self._bone}"
        if self._bone.is_double() or len(self._attached) == 0:
            print(line)
            self._display_branches(margin)
        elif len(line) > LONGEST_LINE:
            print(line + "...")
            self._attached[0].display(margin + "...", margin)
        else:
            self._attached[0].display(line + "-", margin)

    def _display_branches(self, margin: str) -> None:
        """Shows each bone on this one as a branch of its own."""
        last = len(self._attached) - 1
        for position in range(last + 1):
            branch = self._attached[position]
            if position < last:
                branch.display(margin + "+-- ", margin + "|   ")
            else:
                branch.display(margin + "\\-- ", margin + "    ")
