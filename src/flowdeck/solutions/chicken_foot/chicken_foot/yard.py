"""The draw pile."""

import random

from .bone import HIGHEST_END, Bone
from .collection import BoneCollection


class ChickenYard(BoneCollection):
    """The draw pile. It is a stack: shuffled once, then drawn from the top."""

    def refill(self) -> None:
        """Starts again with one of every bone, shuffled."""
        self.remove_all()
        for left in range(1, HIGHEST_END + 1):
            for right in range(left, HIGHEST_END + 1):
                self.insert(Bone(left, right))
        random.shuffle(self._bones)

    def draw(self) -> Bone:
        """Takes the top bone. No other bone moves, so this takes constant time."""
        return self._bones.pop()
