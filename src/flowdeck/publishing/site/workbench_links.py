"""The links that lead from the pages into the workbench. docs/guides/workbench.md lists their forms."""

import base64
import json
import zlib
from urllib.parse import quote

from flowdeck.course.assignment import Assignment, CourseProgram
from flowdeck.publishing.site.edition_snippets import as_markdown
from flowdeck.publishing.site.markup import attributes

PAGE = "workbench.html"
FROM_AN_ASSIGNMENT = "../../"  # to the top of the site


def _address(top: str, kind: str, name: str) -> str:
    return f"{top}{PAGE}#{kind}={quote(name)}"


def of_example(top: str, name: str) -> str:
    """`top` leads from the page to the top of the site."""
    return _address(top, "example", name)


def of_text(top: str, title: str, file: str, text: str) -> str:
    """A share link, for a text that the workbench doesn't have."""
    work = {"title": title, "part": "", "main": file, "files": {file: text}}
    data = base64.urlsafe_b64encode(zlib.compress(json.dumps(work).encode())).decode().rstrip("=")
    return _address(top, "share", f"1.{data}")


def of_assignment(assignment: Assignment) -> str:
    return _address(FROM_AN_ASSIGNMENT, "assignment", assignment.name)


def of_draft(program: CourseProgram) -> str:
    """It opens the student's own work, and holds only the part's name."""
    return _address(FROM_AN_ASSIGNMENT, "part", program.full_name)


def invitation(assignment: Assignment) -> str:
    """Markdown for an assignment's page."""
    if len(assignment.programs) == 1:
        return f"[Write your answer in the workbench]({of_assignment(assignment)}), which charts, runs and checks it."
    links = [f"[{as_markdown(program.heading)}]({of_draft(program)})" for program in assignment.programs]
    return f"Write your answer in the workbench, which charts, runs and checks it: {' · '.join(links)}."


def running(program: CourseProgram) -> str:
    """Markdown for a solution's page. docs/assets/pages/running.js puts a console in the place of the button."""
    solution = _address(FROM_AN_ASSIGNMENT, "solution", program.full_name)
    details = attributes(
        href=f"{solution}&run", data_embed=f"{solution}&embed", data_title=f"Run: {program.full_title}"
    )
    button = f'<div class="run-here" data-search-exclude><a class="md-button"{details}>Run it here</a></div>'
    others = f"In the workbench you can [change the solution]({solution}), or [write your own]({of_draft(program)})."
    takes_entries = any(example.input for example in program.examples)
    opening = f"The solution runs in your browser{', with your own entries' if takes_entries else ''}."
    return f"{opening} {others}\n\n{button}"
