"""The links that lead from the pages into the workbench. docs/guides/workbench.md lists their forms."""

import base64
import json
import zlib
from urllib.parse import quote

from flowdeck.course.assignment import Assignment, CourseProgram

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


def of_solution(program: CourseProgram) -> str:
    return _address(FROM_AN_ASSIGNMENT, "solution", program.full_name)
