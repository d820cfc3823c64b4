"""The bones that one player holds."""

from .bone import HIGHEST_END, Bone
from .collection import BoneCollection


class Hand(BoneCollection):
    """A player's bones, with an index that lists them under each number they show."""

    def __init__(self) -> None:
        """Starts with no bones, and an empty list for each number."""
        super().__init__()
        self._by_number: dict[int, list[Bone]] = {}
        self.remove_all()

    def insert(self, bone: Bone) -> None:
        """Adds the bone, and lists it under its numbers."""
        super().insert(bone)
        for number in bone.ends():
            self._by_number[number].append(bone)

    def remove(self, bone: Bone) -> None:
        """Takes the bone out, and out of the index."""
        super().remove(bone)
        for number in bone.ends():
            self._by_number[number].remove(bone)

    def remove_all(self) -> None:
        """Takes every bone out, and empties the index."""
        super().remove_all()
        for number in range(1, HIGHEST_END + 1):
            self._by_number[number] = []

    def retrieve(self, number: int) -> list[Bone]:
        """Gives the bones that show the number, straight from the index."""
        return self._by_number[number].copy()
