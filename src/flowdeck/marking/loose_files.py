"""Whether files that lie side by side, such as game.py and cards.py, are named for students or are one student's."""

import re
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import PurePosixPath

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.course.part_names import PartNames, run_together, words_of
from flowdeck.intake.uploads import Upload
from flowdeck.marking.owners import WORK_WORDS, is_a_section
from flowdeck.marking.submission import IMPORT
from flowdeck.marking.unpacking import SOURCE, TEXT_BYTES

INCLUDE = re.compile(r'^[ \t]*#[ \t]*include *"([^"./]+)', re.MULTILINE)


class LooseFiles:
    """`owned` has a folder's files by the owner whom their names suggest. That may be the folder's own name."""

    def __init__(self, owned: Mapping[str, Sequence[Upload]], folder: str, names: PartNames) -> None:
        self.owned = owned
        owner_of = {PurePosixPath(file.parts[0]).stem: owner for owner, files in owned.items() for file in files}
        self.uses = {
            owner: {owner_of[name] for file in files for name in _used_by(file) if name in owner_of} - {owner}
            for owner, files in owned.items()
        }
        self.modules: set[str] = set().union(*self.uses.values())
        plain = set() if is_a_section(folder) else WORK_WORDS | names.subject_words
        self.people = [
            owner
            for owner in owned
            if owner not in self.modules
            and run_together(owner) != run_together(folder)
            and not plain.issuperset(words_of(owner).split())
        ]

    @property
    def are_one_students(self) -> bool:
        """None is named for a person, or the only one that may be is the program that the others are modules of."""
        return len(self.owned) > 1 and (not self.people or (len(self.people) == 1 and bool(self.uses[self.people[0]])))

    @property
    def are_mostly_unnamed(self) -> bool:
        """Among many that are named for people, jack.py is a student's, whatever the assignment is about."""
        others = sum(len(files) for owner, files in self.owned.items() if owner not in self.people)
        return len(self.owned) > 1 and others >= len(self.people)


def _used_by(file: Upload) -> set[str]:
    """The names that it imports or includes. A student's initials may be `os`."""
    text = ""
    if len(file.parts) == 1 and file.name.lower().endswith(SOURCE):
        with suppress(FlowdeckError):  # its student's row will say why
            text = file.read(TEXT_BYTES).decode("utf-8-sig", errors="replace")
    lists = [source.lstrip(".") or listed for source, listed in IMPORT.findall(text)]
    imported = {name for listed in lists for name in re.findall(r"(?:^|,) *(\w+)", listed)}
    return imported - sys.stdlib_module_names | set(INCLUDE.findall(text))
