"""course.toml: what it says, and where it is."""

import re
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache
from pathlib import Path

from flowdeck.course.schema import Mistake, read_toml
from flowdeck.languages.pseudocode.notation import NOTATIONS

COURSE_FILE = "course.toml"
FORMAT = 1
SOLUTIONS = Path(__file__).parents[1] / "solutions"
# Under another name, so that a command run in solutions/ doesn't take that folder for a course of its own.
BUILT_IN_FILE = SOLUTIONS / "built_in_course.toml"


class PaperSize(StrEnum):
    LETTER = "letter"
    A4 = "a4"


@dataclass
class CourseSettings:
    name: str
    format: int = FORMAT
    site_url: str = ""
    paper: PaperSize = PaperSize.LETTER
    notation: str = ""  # of pseudocode, where a file leaves its own open
    include: list[str] = field(default_factory=list)
    released: list[str] = field(default_factory=list)


def find_course_file() -> Path:
    """The nearest in or above the current folder, or else the built-in course's."""
    try:
        here = Path.cwd()
        files = [folder / COURSE_FILE for folder in (here, *here.parents)]
        return next((file for file in files if file.is_file()), BUILT_IN_FILE)
    except OSError:  # the folder is gone, or one above it is closed to this user
        return BUILT_IN_FILE


def read_settings(file: Path) -> CourseSettings:
    return read_toml(file, CourseSettings, check_settings, newest_format=FORMAT)


def class_notation() -> str:
    return _notation_in(find_course_file())


@cache
def _notation_in(file: Path) -> str:
    return read_settings(file).notation


def check_settings(settings: CourseSettings) -> None:
    if not settings.name.strip() or not re.sub(r"[\u00a0\u2000-\u200a\u202f\u3000]", " ", settings.name).isprintable():
        raise Mistake("name", "should be one line of text")
    if settings.notation not in ("", *NOTATIONS):
        raise Mistake("notation", f"should be one of {', '.join(NOTATIONS)}")
    if settings.site_url and not re.fullmatch(r"https?://[^\s/]+\S*", settings.site_url):
        raise Mistake("site_url", "should be an address that starts with https://, and has no spaces")
