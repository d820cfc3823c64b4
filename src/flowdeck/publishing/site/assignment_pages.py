"""An assignment's part of the site: its written pages, a page for each program, and their downloads."""

import re
from functools import cached_property

from flowdeck.course import catalog
from flowdeck.course.catalog import Assignment
from flowdeck.course.hand_ins import hand_in_files
from flowdeck.documents.heading import Heading
from flowdeck.intake.texts import read_text
from flowdeck.publishing.site import hand_in_text, name_links, player, workbench_links
from flowdeck.publishing.site.edition_snippets import as_markdown
from flowdeck.publishing.site.program_page import ProgramPage, worked_examples
from flowdeck.publishing.site.program_views import ProgramViews


def _title_of(page: str) -> str:
    heading = re.search(r"(?m)^# (.+)", page)
    return heading[1].replace("`", "") if heading else ""


def _encoded(texts: dict[str, str]) -> dict[str, bytes]:
    return {name: text.encode() for name, text in texts.items()}


class AssignmentPages:
    """The student edition gets only index.md, the pages listed as public, and sample runs."""

    def __init__(self, assignment: Assignment, student: bool) -> None:
        self.assignment = assignment
        self.student = student
        self.written = {path.name: read_text(path) for path in sorted((assignment.folder / "pages").glob("*.md"))}

    @cached_property
    def views(self) -> dict[str, ProgramViews]:
        return {program.name: ProgramViews(program, self.written) for program in self.assignment.programs}

    @cached_property
    def figures(self) -> dict[str, str]:
        if not self.assignment.figures:
            return {}
        made: dict[str, str] = self.assignment.call(self.assignment.figures, "figures")
        return made

    @cached_property
    def hand_in(self) -> dict[str, bytes]:
        return hand_in_files(self.assignment, Heading(), print)

    @cached_property
    def titles(self) -> dict[str, str]:
        """The pages after the first, in order."""
        programs = {f"{program.name}.md": program.heading or "The solution" for program in self.assignment.programs}
        titles = {"samples.md": "Sample runs"} if self.student else dict(programs)
        for name in [*self.assignment.pages, *self.written]:
            is_shown = name in self.assignment.public_pages or not self.student
            if is_shown and name not in programs and name != "index.md":
                titles[name] = _title_of(self.written[name]) or name
        return titles

    def snippet(self, name: str) -> str:
        if name == "contents":
            pages = "\n".join(f"- [{as_markdown(title)}](<{page}>)" for page, title in self.titles.items())
            return f"{pages}\n\n{workbench_links.invitation(self.assignment)} {self._checking()}"
        if name == "requirements":
            return self._requirements_table()
        if name == "hand-in":
            return self._hand_in_section()
        return self.figures[name]

    def _checking(self) -> str:
        command = f"flowdeck check FILE --against {catalog.current().short_name(self.assignment.programs[0])}"
        others = ", and so on" if self.assignment.programs[1:] else ""
        return f"With flowdeck [installed](../../guides/installing.md), check it with `{command}`{others}."

    def _hand_in_section(self) -> str:
        parts = ["## What to hand in", hand_in_text.what_to_hand_in(self.assignment)]
        if not self.student and self.hand_in:
            parts.append(hand_in_text.solutions_files(self.assignment, self.hand_in))
        return "\n\n".join(parts)

    def _requirements_table(self) -> str:
        if not self.assignment.requirements:
            return ""
        rows = [("#", "Requirement", "Where the solution meets it"), ("---", "---", "---")]
        for row in self.assignment.requirements:
            where = "" if self.student else name_links.linked(row.where, self.views.values())
            rows.append((row.id, row.text.replace("|", "\\|"), where.replace("|", "\\|")))
        columns = 2 if self.student else 3
        return "\n".join(f"| {' | '.join(row[:columns])} |" for row in rows)

    def files(self) -> dict[str, bytes]:
        """Everything in the assignment's folder of the site, by its path from there."""
        pages = {name: text for name, text in self.written.items() if name in self.titles}
        pages["index.md"] = self._index()
        if self.student:
            return _encoded(pages | {"samples.md": self._samples_page()})
        files = {f"files/{name}": data for name, data in self.hand_in.items()}
        for name, views in self.views.items():
            page = ProgramPage(views, self.views.get(views.program.changes_from), self.hand_in)
            pages[f"{name}.md"] = page.markdown(self.written.get(f"{name}.md", ""))
            files = {f"files/{file}": data for file, data in page.downloads().items()} | files
            files |= player.files(views)
        return files | _encoded(pages)

    def _index(self) -> str:
        """It ends with its links and what to hand in, unless its author has put those elsewhere."""
        assignment = self.assignment
        contents, requirements, hand_in = (
            f'--8<-- "assignment/{assignment.name}/{part}"' for part in ("contents", "requirements", "hand-in")
        )
        plain = "\n\n".join([f"# {as_markdown(assignment.title)}", assignment.summary, contents, requirements])
        page = self.written.get("index.md", plain)
        return "\n\n".join([page, *(part for part in (contents, hand_in) if part not in page)]) + "\n"

    def _samples_page(self) -> str:
        parts = [f"# {as_markdown(self.assignment.title)}: sample runs"]
        for program in self.assignment.programs:
            parts += [f"## {as_markdown(program.heading or self.assignment.title)}", worked_examples(program, "###")]
        return "\n\n".join(parts)
