"""What a check can say. docs/manual/checks.md describes each word, as checks.toml spells it."""

import re
import shlex
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache
from operator import eq

PLACEHOLDER = re.compile(r"\{(.+)\}")
Line = tuple[str, ...]  # entries that a program may take on one line
Script = tuple[Line, ...]


class Then(StrEnum):
    WAITS = "waits"
    ENDS = "ends"


class Says(StrEnum):
    WELCOME = "welcome"
    GOODBYE = "goodbye"


class Plays(StrEnum):
    TO_AN_END = "to an end"
    THROUGH_BAD_ENTRIES = "through bad entries"


@dataclass
class Proviso:
    enter: str
    shows: int | float | str


@dataclass
class Trial:
    enter: str = ""
    shows: int | float | str | list[int | float | str] | None = None
    label: str | None = None
    means: str | None = None
    rows: list[str] = field(default_factory=list)
    prints: list[str] = field(default_factory=list)
    never: int | float | str | list[int | float | str] | None = None
    refused: bool = False
    marked: bool | None = None
    then: Then | None = None
    may_refuse: bool = False
    doubtful: bool = False
    only_if: Proviso | None = None
    repeats: bool = False
    passes: int = 0
    programs: list[str] = field(default_factory=list)


@dataclass
class Check:
    text: str
    id: str = ""
    requirement: str = ""
    hint: str = ""
    programs: list[str] = field(default_factory=list)
    needs: list[str] = field(default_factory=list)
    hidden: bool = False
    advice: bool = False
    asks: list[str] = field(default_factory=list)
    choices: dict[str, list[str]] = field(default_factory=dict)
    label: str | None = None
    places: int | None = None
    mark: str = ""
    says: Says | None = None
    plays: Plays | None = None
    functions: int = 0
    loop: bool = False
    array: bool = False
    never_calls: list[str] = field(default_factory=list)
    classes: int = 0
    class_names: list[str] = field(default_factory=list)
    subclass: bool = False
    record: int = 0
    runs: list[Trial] = field(default_factory=list)
    reserve: list[Trial] = field(default_factory=list)

    @property
    def is_about_structure(self) -> bool:
        about_steps = self.functions or self.loop or self.array or self.never_calls
        return bool(about_steps or self.classes or self.class_names or self.subclass or self.record)

    @property
    def is_about_results(self) -> bool:
        """It looks at what every answer must work out, or at whether a game can be played at all."""
        runs = [own for own in self.runs if not (own.only_if or own.refused)]
        has_results = any(own.shows is not None or own.means or own.rows or own.prints for own in runs)
        return has_results or self.plays is Plays.TO_AN_END

    @property
    def is_about_going_on(self) -> bool:
        """All that it looks at is whether the program waits or ends."""
        bare = (
            Trial(own.enter, then=own.then, may_refuse=own.may_refuse, doubtful=own.doubtful, passes=own.passes)
            for own in self.runs
        )
        return any(own.then for own in self.runs) and all(map(eq, bare, self.runs))

    def label_of(self, trial: Trial) -> str | None:
        """The label that the run's `shows` has, if it has one."""
        return None if trial.shows is None else self.label if trial.label is None else trial.label


@dataclass
class ChecksFile:
    derived: bool | list[str] = False  # for all programs or those named, in addition to these
    checks: list[Check] = field(default_factory=list)


@cache
def scripts_of(enter: str) -> tuple[Script, ...]:
    """`7 8, 0 0 | 0 0` is two ways to do it, the first of two lines. Raises ValueError on a stray quote."""
    words = shlex.shlex(enter, posix=False, punctuation_chars=",|")
    words.whitespace_split, words.commenters, words.quotes = True, "", "\"'"
    scripts: list[list[list[str]]] = [[[]]]
    for word in words:
        if word == "|":
            scripts.append([[]])
        elif word == ",":
            scripts[-1].append([])
        else:
            scripts[-1][-1].append(word[1:-1] if word[0] in words.quotes else word)
    return tuple(tuple(map(tuple, filter(None, script))) for script in scripts)


def as_enter(entries: Sequence[str]) -> str:
    """The entries as `enter` spells them."""
    quoted = [f"'{entry}'" if "'" not in entry else f'"{entry}"' for entry in entries]
    return " ".join(
        own if re.fullmatch(r"[\w.+*/%-]+", own) else safe for own, safe in zip(entries, quoted, strict=True)
    )
