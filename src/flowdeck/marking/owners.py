"""What names say about people: whether a folder is a student's, holds several students, or is part of one's work."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations
from pathlib import PurePosixPath

from flowdeck.course.part_names import COPY_NUMBER, KIND_WORDS, LABELS, PartNames, says_prose, words_of
from flowdeck.languages.registry import CPP_HEADERS
from flowdeck.marking.unpacking import ARCHIVES, DRAWINGS, MOST_FILES, PICTURES, PROGRAMS

Parts = tuple[str, ...]

GROUP_WORDS = set(
    """section sec sect group grp class period cohort stream set tutorial tut seminar recitation batch year grade
    late on time ontime early extension extensions resubmissions resubmits students submissions downloads
    day days makeup make up emailed email mwf mw tth tr
    morning afternoon evening monday tuesday wednesday thursday friday mon tue wed thu fri""".split()
)
GROUP_LABELS = {"lab", "am", "pm", "work", "the", "of", "by"}  # which say so only beside one of those, or a letter
FULL_NAME_OR_ID = re.compile(r"[A-ZÀ-Þ][^\W\d_]+[ _,.-]+[A-ZÀ-Þ][^\W\d_]+|\d{5}")
VERSION_WORDS = set(
    """v ver version rev revised revision final old new newer latest copy backup draft attempt try late fixed fix
    updated update corrected redo resubmit resubmission resubmitted original first second third""".split()
)
WORK_WORDS = set(
    """src source sources lib doc docs documents design designs image images img pictures pics photos screenshot
    screenshots scans drawings pdf pdfs test tests testing data files folder work my homework hw lab assignment project
    projects pycharm program programs script scripts submission hand in handin upload archive answer answers solution
    solutions helper helpers util utils functions modules classes algorithm algorithms output notes report and of the
    for untitled desktop repos application app game part parts""".split()
)


def is_work(name: str) -> bool:
    return PurePosixPath(name).suffix.lower() in (*PROGRAMS, *PICTURES, *DRAWINGS, *ARCHIVES) and not says_prose(name)


def is_program(name: str) -> bool:
    return PurePosixPath(name).suffix.lower() in PROGRAMS and not says_prose(name)


def is_archive(name: str) -> bool:
    return PurePosixPath(name).suffix.lower() in ARCHIVES


def is_a_section(name: str) -> bool:
    """Which settles that each name in it is a student's."""
    return words_of(name).split()[:1] == ["section"]


def says_group(name: str) -> bool:
    """`Section Patel`, `late` and `CS101 Tuesday` do. `Ann late` doesn't."""
    words = words_of(re.sub(r"[A-Z]{2,4}[ _-]?\d{3}", "class", name)).split()
    long = [word for word in words if len(word) > 1 and not word.isdigit()]
    return (
        is_a_section(name)
        or set(long) <= GROUP_WORDS | GROUP_LABELS
        and (not GROUP_WORDS.isdisjoint(long) or long == ["lab"])
    )


def says_work(words: str) -> bool:
    """Whether the words only describe work, as `src`, `old` and `attempt 2` do. A long number may be a student's."""
    left = [word for word in words_of(COPY_NUMBER.sub("", words)).split() if word not in WORK_WORDS | VERSION_WORDS]
    return all(word.isdigit() for word in left) and (left != words_of(words).split() or len("".join(left)) < 2)


def without_version(name: str) -> str:
    """`Ann (2)` and `ann_final_v2` are `ann`. `ann2` is someone else."""
    words = words_of(COPY_NUMBER.sub("", name))
    return re.sub(rf"(?: (?:{'|'.join(VERSION_WORDS)})(?: \d\d?)?)+$", "", words)


def name_words(name: str) -> tuple[str, ...]:
    """The same for `Núñez, José` and `jose nunez`."""
    letters = re.sub("[\u0300-\u036f'’`.]", "", unicodedata.normalize("NFKD", name.casefold()))
    return tuple(sorted(re.findall(r"[^\s,_()-]+", letters)))


def core_of(name: str) -> str:
    """What `King, Ada (2)` and `HW3 AdaKing` have in common."""
    return " ".join(sorted(re.sub(r"\b(?:hw|homework|lab|assignment) \d+", "", without_version(name)).split()))


class Owners:
    def __init__(self, names: PartNames) -> None:
        self.names = names

    def in_name(self, stem: str) -> str:
        """What is left of `alice_part1_flowchart_v2`, if anything: `alice`."""
        before, after = self.around_label(stem)
        words = KIND_WORDS.sub(" ", f"{before} {without_version(f'x {after}')[1:]}").split()
        kept = [word for word in words if word not in self.names.title_words and word not in self.names.own_words]
        as_typed = re.search(r"[\W_]*".join(map(re.escape, kept)), stem, re.IGNORECASE)
        return as_typed[0] if as_typed else " ".join(kept)

    def around_label(self, stem: str) -> tuple[str, str]:
        """The words before its `part 2`, and those after."""
        for label in LABELS:
            before, *after = label.sub("\0", words_of(COPY_NUMBER.sub("", stem))).split("\0")
            if after:
                return before.strip(), " ".join(after)
        return words_of(stem), ""

    def person_in(self, stem: str) -> str:
        owner = self.in_name(stem)
        return "" if says_work(owner) else owner

    def of_folder(self, name: str) -> str:
        """`ann_part1` is Ann's, and `Part 1` and `src` are no one's. `p1` may well be a participant."""
        if self.names.mentioned(name):
            return self.person_in(name) or ("" if words_of(name).startswith(("part", "pt")) else name)
        return name if self.person_in(name) or name.isdigit() or says_group(name) else ""

    def people_in(self, paths: Iterable[Parts], known: Sequence[str] = ()) -> dict[str, list[Parts]]:
        """The work in a folder, by the person whom its first name suggests. The rest is under the empty name.

        Those who are `known` already are no one new.
        """
        people: dict[str, list[Parts]] = defaultdict(list)
        known_words = {*words_of(" ".join(known)).split(), *self.names.subject_words, *WORK_WORDS}
        is_a_parts = any(map(self.names.mentioned, known))
        for path in paths:
            if is_work(path[-1]) and path[-1] != "__init__.py":
                is_folder = len(path) > 1 and not is_archive(path[0])
                says_who = len(path) > 1 or is_a_parts or self._may_say_who(path[0])
                stem = path[0] if is_folder else PurePosixPath(path[0]).stem
                person = without_version(self.person_in(stem)) if says_who else ""
                people["" if known_words.issuperset(person.split()) else person].append(path)
        return people

    def has_a_student(self, group: str, paths: Sequence[Parts]) -> bool:
        """In a section, or by itself, a program such as ann.py is a student's too."""
        is_plain = is_a_section(group) or len(paths) == 1
        return bool(self.people_in(paths, [group]).keys() - {""} or (is_plain and self._loose_people(paths)))

    def has_several_students(self, folder: str, paths: Sequence[Parts]) -> bool:
        people = self.people_in(paths, [folder]).keys() - {""} | self._loose_people(paths)
        return len(people) > 1 or bool(self.several_in(paths[:MOST_FILES], [folder]))

    def _loose_people(self, paths: Iterable[Parts]) -> set[str]:
        """Beside a header, or a program that is named only for its part, the others are modules."""
        files = [PurePosixPath(path[0]) for path in paths if is_program(path[0])]
        people = [self.person_in(file.stem) for file in files]
        has_modules = any(
            file.suffix.lower() in CPP_HEADERS or (not person and self.names.mentioned(file.name))
            for file, person in zip(files, people, strict=True)
        )
        return set() if has_modules else set(people) - {""}

    def _may_say_who(self, file: str) -> bool:
        """Unlike deck.py, these may: ann.zip, ann_part1.py, ann_lab2.py, Ann Lee.py and 20231001.py."""
        if is_archive(file) or self.names.mentioned(file):
            return True
        names_the_work = self.names.title_in(file) or "lab" in words_of(file).split() or "hw" in words_of(file).split()
        return is_program(file) and bool(names_the_work or FULL_NAME_OR_ID.search(file))

    def several_in(self, paths: Sequence[Parts], known: Sequence[str]) -> list[str]:
        """The names, anywhere in one student's folder, that may really be different students'."""
        people = self.people_in(paths, known)
        own = people.pop("", [])
        suspects = [
            pair for pair in combinations(people.values(), 2) if self._answers(pair[0]) & self._answers(pair[1])
        ]
        folders = [files for files in people.values() if len(files[0]) > 1 and not is_archive(files[0][0])]
        own_parts = {answer for answer in self._answers(path for path in own if len(path) == 1) if answer[0]}
        suspects += [(files, own) for files in folders if self._answers(files) & own_parts]
        if suspects:
            return sorted({files[0][0] for pair in suspects for files in pair})
        with_programs = [files for files in people.values() if files in folders or any(is_program(p[0]) for p in files)]
        if len(with_programs) > 1 and not any(is_program(path[0]) for path in own):  # or they would be its modules
            return sorted(files[0][0] for files in with_programs)
        inside: dict[str, list[Parts]] = defaultdict(list)
        for path in paths:
            inside[path[0]] += [path[1:]] if path[1:] else []
        found = ((top, self.several_in(below, [*known, top])) for top, below in inside.items() if below)
        return next(([f"{top}/{name}" for name in names] for top, names in found if names), [])

    def _answers(self, paths: Iterable[Parts]) -> set[tuple[int | None, str]]:
        """What each file answers: a part in some form, or else whatever its name does."""
        return {
            (part, PurePosixPath(path[-1]).suffix.lower()) if (part := self.names.part_of(path)) else (None, path[-1])
            for path in paths
        }
