"""What the shared pages say of the course and the edition that they are in."""

import re
from html import escape
from urllib.parse import quote

from flowdeck.course.catalog import Assignment
from flowdeck.intake.texts import read_text
from flowdeck.publishing.edition import Edition

HOME_FILE = "home.md"


def as_markdown(text: str) -> str:
    """A name or a title, with no character that Markdown or HTML would act on."""
    return re.sub(r"[\\`*_{}\[\]#|]", lambda mark: f"&#{ord(mark[0])};", escape(text, quote=False))


def heading(edition: Edition) -> str:
    course = edition.course
    return f"# {as_markdown(course.own_name) or 'Learn to design a program'}\n"


def opening(edition: Edition) -> str:
    own_words = edition.course.file.with_name(HOME_FILE)
    if own_words.is_file():
        return f"{read_text(own_words)}\n"
    return "A flowchart, pseudocode and Python are three ways to say one algorithm.\n"


def assignments(edition: Edition) -> str:
    solved = list(map(edition.shows_solution, edition.assignments))
    if not solved:
        return "There are no assignments yet.\n"
    contents = "Each one says what to do and what to hand in, and has sample runs."
    if all(solved):
        contents += " Its solution is here too, to step through as a flowchart and as code, side by side."
    elif any(solved):
        contents += " A solution appears when it is released."
    else:
        contents += " The solutions are not here: the answers are yours to write."
    is_marked = [has_solution and not all(solved) for has_solution in solved]
    return "\n".join([contents, "", *map(_listed, edition.assignments, is_marked)]) + "\n"


def _listed(assignment: Assignment, is_marked: bool) -> str:
    link = f"[{as_markdown(assignment.title)}](assignments/{quote(assignment.name)}/index.md)"
    return f"- **{link}**{' (with its solution)' if is_marked else ''}  \n  {assignment.summary}"


def installing(wheel: str) -> str:
    """For a page in guides/."""
    name = wheel.rpartition("/")[2]
    return INSTALLING.format(link=f"../{quote(wheel)}", wheel=name)


INSTALLING = r"""
Download [{wheel}]({link}){{ download }} to your Downloads folder, and keep its name as it is.

## On Windows

Install Python from python.org or the Microsoft Store. Then open **Command Prompt**, and type:

```bat
py -m venv "%USERPROFILE%\flowdeck-env"
"%USERPROFILE%\flowdeck-env\Scripts\activate.bat"
python -m pip install "%USERPROFILE%\Downloads\{wheel}"
```

If there is no `py`, write `python` in its place.

## On a Mac, Linux or a Chromebook

A Mac's own Python is too old, so install one from python.org. On Debian, Ubuntu or a Chromebook's Linux, first run
`sudo apt install python3-venv`. Then, in a terminal:

```sh
python3 -m venv ~/flowdeck-env
. ~/flowdeck-env/bin/activate
python -m pip install ~/Downloads/{wheel}
```
"""
