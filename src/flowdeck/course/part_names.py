"""What a file's name says: which part it is, what kind of thing it holds, and what is left for its owner's name."""

import re
from collections.abc import Sequence

from flowdeck.course.assignment import Assignment, CourseProgram
from flowdeck.target import Target

NUMBER_WORDS = [
    ("one", "i", "a"),
    ("two", "ii", "b"),
    ("three", "iii", "c"),
    ("four", "iv", "d"),
    ("five", "v", "e"),
    ("six", "vi", "f"),
]
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
NUMBER = r"\d{1,2}|" + "|".join("|".join(words) for words in NUMBER_WORDS)
JOINED = rf" (?:and|to|through|thru) (?:{NUMBER})"
IN_FIGURES = rf"\d{{1,2}}(?:{JOINED}| [2-6]\b)*"
IN_WORDS = rf"(?:{NUMBER})\b(?:(?:{JOINED}| (?:two|three|four|ii|iii|iv|b|c|d))\b)*"
# From the surest to the least sure: "Program1_part2" is part 2.
LABELS = (
    re.compile(rf"\b(?:parts? ?|pt )({IN_FIGURES}|{IN_WORDS})\b"),
    re.compile(r"(?:part|\b(?:p|q|prog|program|question|problem|task|step|ex|exercise)) (\d{1,2}|one|two|three)\b"),
)
COPY_NUMBER = re.compile(r"\(\d+\)")
AND_MORE = re.compile(r"\b(?:all|rest|etc|onwards?|combined|everything|includes?|including|plus)\b")
LONGEST_TITLE = 80
CHART_WORDS = re.compile(r"\b(?:flow ?charts?|charts?|diagrams?)\b")
PSEUDOCODE_WORDS = re.compile(r"\b(?:pseudo|psuedo|sudo|algorithm)")
KIND_WORDS = re.compile(r"\b(?:flow ?charts?|charts?|diagrams?|ps(?:eu|ue)do ?(?:code)?|code|python|py|main)\b")
PROSE_WORDS = re.compile(r"\b(?:read ?me|notes?|comments?|report|licen[cs]e|requirements|output|reflection)\b")


def words_of(name: str) -> str:
    """`CardsPart_2` is `cards part 2`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=\d)(?=\D)|(?<=\D)(?=\d)", " ", name.replace("&", " and "))
    return " ".join(re.findall(r"[^\W_]+", spaced.lower()))


def run_together(name: str) -> str:
    return words_of(name).replace(" ", "")


def _number(word: str) -> int:
    return int(word) if word.isdigit() else next(n for n, words in enumerate(NUMBER_WORDS, 1) if word in words)


def labelled_numbers(text: str) -> set[int]:
    """The parts that a name or a title mentions. In `part1 (2)` and `part3-2`, the second number is a copy's."""
    words, numbers = words_of(COPY_NUMBER.sub("", text)), set()
    for listed in next(filter(None, (label.findall(words) for label in LABELS)), []):
        first, *more = map(_number, re.findall(rf"\b(?:{NUMBER})\b", listed))
        numbers |= {first, *(number for number in more if number > first)}
    return numbers


def last_number(name: str) -> tuple[str, int] | None:
    """`cards2.py` is the second of the series `cards`. `cards (2).py` is only a copy."""
    found = re.fullmatch(r"(.*?)(?<!\d)(\d{1,2})(\.\w+)", name)
    return (words_of(found[1]), int(found[2])) if found else None


def says_chart(name: str) -> bool:
    return bool(CHART_WORDS.search(words_of(name))) and not says_pseudocode(name)


def says_pseudocode(name: str) -> bool:
    return bool(PSEUDOCODE_WORDS.search(words_of(name)))


def says_more(name: str) -> bool:
    """Than the one part that it names."""
    return bool(AND_MORE.search(words_of(name)))


def says_prose(name: str) -> bool:
    return bool(PROSE_WORDS.search(words_of(name))) and not says_pseudocode(name)


def own_part(target: Target, program: CourseProgram) -> Target:
    """Of a file that has a heading for each of an assignment's parts, the one that answers the program."""
    names = [own.name for own in program.assignment.programs]
    return target.as_part(names.index(program.name) + 1) if len(names) > 1 else target


class PartNames:
    """The parts are the assignment's programs, and count from 1."""

    def __init__(self, assignment: Assignment) -> None:
        self.count = len(assignment.programs)
        self.every = set(range(1, self.count + 1))
        self.title_words = set(words_of(f"{assignment.name} {assignment.title}").split())
        about = " ".join(
            [assignment.name, assignment.title, assignment.summary, *(p.title for p in assignment.programs)]
        )
        self.subject_words = {
            word.removesuffix("s") + ending for word in words_of(about).split() for ending in ("", "s")
        }
        self.subject_words.add(run_together(assignment.name))
        self._title = run_together(assignment.name)
        names = [set(words_of(program.name).split()) for program in assignment.programs]
        self.own_words: dict[str, int] = {}  # those in one program's name only
        for number, words in enumerate(names, 1):
            others = self.title_words.union(*names[: number - 1], *names[number:])
            self.own_words |= {word: number for word in words - others if word.isalpha()}

    def title_in(self, name: str) -> bool:
        return self._title in run_together(name)

    def mentioned(self, text: str) -> set[int]:
        by_own_word = {self.own_words[word] for word in words_of(text).split() if word in self.own_words}
        return labelled_numbers(text) or by_own_word

    def part_in(self, text: str) -> int | None:
        """The one part that the text names."""
        numbers = self.mentioned(text)
        return min(numbers) if len(numbers) == 1 and 1 <= min(numbers) <= self.count else None

    def part_of(self, path: Sequence[str]) -> int | None:
        """By the file's own name, or else by the nearest folder's that says anything."""
        return next((self.part_in(name) for name in reversed(path) if self.mentioned(name)), None)

    def could_hold(self, path: Sequence[str]) -> set[int]:
        """Every part, unless its name is plain about which. `Program 1` may be the whole assignment."""
        every = self.every
        name = next((name for name in reversed(path) if self.mentioned(name)), "")
        numbers, words = self.mentioned(name), words_of(name)
        is_plain = numbers and numbers <= every and (LABELS[0].search(words) or not labelled_numbers(name))
        return set(range(min(numbers), max(numbers) + 1)) if is_plain and not says_more(name) else every

    def headed_in(self, text: str) -> set[int]:
        """The parts that its lines name, as headings do."""
        lines = [line[:LONGEST_TITLE].lower() for line in text.splitlines() if re.search(r"(?i)\bp(ar)?t", line)]
        by_ordinal = {
            number for number, word in enumerate(ORDINALS, 1) if any(f"{word} part" in line for line in lines)
        }
        return by_ordinal.union(*map(labelled_numbers, lines))
