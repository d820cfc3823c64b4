"""What a page's `--8<-- "name"` stands for. Only what some page includes is made, so no edition holds any more."""

import re
from collections.abc import Iterator
from pathlib import Path

from flowdeck.algorithm.errors import FlowdeckError, Place
from flowdeck.course.assignment import Assignment, CourseProgram
from flowdeck.intake.texts import read_text
from flowdeck.publishing.edition import Edition
from flowdeck.publishing.site import guide_snippets, worksheet_snippets
from flowdeck.publishing.site.assignment_pages import AssignmentPages
from flowdeck.publishing.site.program_views import ProgramViews
from flowdeck.publishing.site.templating import render
from flowdeck.publishing.site.workbench_links import FROM_AN_ASSIGNMENT
from flowdeck.worksheets.kinds import example_runs

INCLUDE = re.compile(r'^--8<-- "([^"]+)"', re.MULTILINE)


class Includes:
    def __init__(self, edition: Edition, examples: Path) -> None:
        self.edition = edition
        self.examples = examples
        self.wheel = ""  # its path in the site
        self._pages: dict[str, AssignmentPages] = {}

    def pages_of(self, assignment: Assignment) -> AssignmentPages:
        if assignment.name not in self._pages:
            self._pages[assignment.name] = AssignmentPages(assignment, not self.edition.shows_solution(assignment))
        return self._pages[assignment.name]

    def made_for(self, text: str, source: Path, owner: Assignment | None = None) -> Iterator[tuple[str, bytes]]:
        """Each name that a page includes, with its snippet. `source` is the file to blame for a wrong name."""
        for name in dict.fromkeys(INCLUDE.findall(text)):
            try:
                yield name, self._snippet(name, owner, self._top_from(source, owner)).encode()
            except KeyError:
                raise FlowdeckError(f"there is nothing to include as `{name}`", _place_of(name, source)) from None
            except FlowdeckError as error:
                raise FlowdeckError(error.message, error.place or _place_of(name, source), error.hint) from None

    def _top_from(self, source: Path, owner: Assignment | None) -> str:
        """The way from a page to the top of the site."""
        if owner:
            return FROM_AN_ASSIGNMENT
        return "../" * len(source.parent.relative_to(self.examples.parent).parts)

    def _snippet(self, name: str, owner: Assignment | None, top: str) -> str:
        """A name that stands for nothing is a KeyError."""
        match name.split("/"):
            case ["edition", "heading" | "opening" | "installing" | "assignments" as part]:
                return self._about_the_edition(part)
            case ["reference", "assignments"]:
                return self._about_the_edition("assignments")
            case ["example", example, view]:
                return guide_snippets.example(self.examples, example, view, top)
            case ["reference", table]:
                return guide_snippets.reference(self.examples, table)
            case ["assignment", assignment, part]:
                return self.pages_of(self.edition.course.find_assignment(assignment)).snippet(part)
            case ["example" | "program" as source, program, "worksheet", sheet]:
                return self._worksheet(source, program, sheet, owner)
            case ["program", program, "function", function]:
                return self._views_of(program, owner).function(function)
            case ["program", program, "class", class_name]:
                return self._views_of(program, owner).class_(class_name)
            case ["program", program, overview]:
                return self._views_of(program, owner).overview(overview)
        raise KeyError(name)

    def _about_the_edition(self, part: str) -> str:
        solved = [own.name for own in self.edition.assignments if self.edition.shows_solution(own)]
        return render("edition.md", part, edition=self.edition, solved=solved, wheel=self.wheel, read_text=read_text)

    def _worksheet(self, source: str, name: str, part: str, owner: Assignment | None) -> str:
        if source == "example":
            target = guide_snippets.example_target(self.examples, name)
            runs = [guide_snippets.example_run(self.examples, name)]
        else:
            program = self._shown_program(name, owner)
            target, runs = program.target, example_runs(program)
        return worksheet_snippets.worksheet(target, runs, part, self.edition.course.paper.value)

    def _views_of(self, name: str, owner: Assignment | None) -> ProgramViews:
        return self.pages_of(self._shown_program(name, owner).assignment).views[name]

    def _shown_program(self, name: str, owner: Assignment | None) -> CourseProgram:
        """A page's own assignment is the first place to look for a program."""
        course = self.edition.course
        if owner and owner.name in course.assignments_with(name):
            program = owner.program(name)
        else:
            program = course.find_program(name)
        if not self.edition.shows_solution(program.assignment):
            raise FlowdeckError("a public page may not show part of a solution")
        return program


def _place_of(name: str, source: Path) -> Place:
    before, _, _ = (read_text(source) if source.is_file() else "").partition(f'--8<-- "{name}"')
    return Place(str(source), before.count("\n") + 1)


def filed_under(folder: str, text: str) -> str:
    """The page, including its snippets from a folder of their own: two assignments may mean two things by a name."""
    return INCLUDE.sub(lambda include: f'--8<-- "{folder}/{include[1]}"', text)
