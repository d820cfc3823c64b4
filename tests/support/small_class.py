"""A class whose assignment is quick to check, on the default scale of 0 to 5."""

import io
import os

from PIL import Image

from flowdeck.course.assignment import read_assignment
from flowdeck.marking import whole_class
from support.answers import written, zipped
from support.reviewing import blackboard

RIGHT = 'n = int(input("Number: "))\nprint("Twice that is", n * 2)\n'
NO_MINUS = RIGHT.replace("n * 2", "abs(n) * 2")
ASSIGNMENT = """\
title = "Card sums"
programs = [{ name = "part1", source = "twice.py" }, { name = "part2", source = "twice.py" }]
hand_in = [{ kind = "source", programs = ["part1", "part2"] }]
"""
CHECKS = """\
[[checks]]
text = "It doubles"
runs = [{ enter = "21", shows = 42 }]

[[checks]]
text = "It keeps the minus"
runs = [{ enter = "-4", shows = -8 }, { enter = "4", shows = 8 }, { enter = "6", shows = 12 }]
"""
POINTS = """\
[[rubric.points]]
points = 8
text = "It works"
checks = ["all"]

[[rubric.points]]
points = 2
text = "The names are well chosen"
"""


def picture(form="PNG", **options):
    """Red on the left, and white on the right."""
    image = Image.new("RGB", (128, 64), "white")
    image.paste("red", (0, 0, 64, 64))
    image.save(saved := io.BytesIO(), form, **options)
    return saved.getvalue()


STUDENTS = {  # with what each should be proposed
    1: {"part1.py": RIGHT, "part2.py": RIGHT},  # 5
    2: {"part1.py": NO_MINUS, "part2.py": RIGHT},  # 4
    3: {"part1.py": NO_MINUS, "part2.png": picture()},  # at most 4
    4: {"part1.py": NO_MINUS},  # 1
    5: {"part1.py": RIGHT, "part1 final.py": NO_MINUS, "part2.py": RIGHT},  # at most 5
}


def assignment_in(folder, rubric="", checks=CHECKS):
    written(folder / "twice", {"assignment.toml": ASSIGNMENT + rubric, "checks.toml": checks, "twice.py": RIGHT})
    return read_assignment(folder / "twice/assignment.toml")


def dated(folder, day):
    """As if it were unzipped from a download of that day."""
    for path in folder.rglob("*"):
        os.utime(path, (1.7e9 + day * 86400,) * 2)
    return folder


def mark(assignment, source, out, said=None):
    roster = whole_class.find_students(assignment, source, out)
    return whole_class.mark_class(assignment, roster, source, out, False, said=said)


def marked(folder, students=STUDENTS, rubric="", strays=()):
    """Gives the results, which are in the folder's marks/."""
    written(folder, {"download.zip": zipped(blackboard(students) | dict(strays))})
    return mark(assignment_in(folder, rubric), folder / "download.zip", folder / "marks")
