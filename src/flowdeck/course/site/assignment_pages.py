"""An assignment's part of the site: its written pages, a page for each program, and their downloads."""

import json
import re
from functools import cached_property
from html import escape

from flowdeck.course import transcripts
from flowdeck.course.catalog import Assignment, Program
from flowdeck.course.hand_ins import hand_in_files
from flowdeck.course.site import markup
from flowdeck.course.site.changes import changes
from flowdeck.course.site.program_views import ProgramViews
from flowdeck.course.verify import run_of
from flowdeck.documents.heading import Heading
from flowdeck.target import read_text

WIDE_PAGE = "---\nhide: [toc]\n---\n\n"
SECTIONS = ("Step through it", "What changed", "Worked examples", "Flowcharts", "Pseudocode", "Python", "Downloads")
LONG_RUN = 30  # lines; the later runs of this length start folded


def worked_examples(program: Program, level: str) -> str:
    parts = []
    for count, example in enumerate(program.examples):
        transcript = transcripts.of_python(program.target.script, run_of(example))
        shown = markup.console(transcript, example.title)
        if count and transcript.output.count("\n") > LONG_RUN:
            shown = f"<details><summary>Show the run</summary>{shown}</details>"
        options = " ".join([*example.options, *([f"--seed {example.seed}"] if example.seed else [])])
        parts += [f"{level} {example.title}", f"With `{options}`:" if options else "", shown]
    return "\n\n".join(filter(None, parts))


class AssignmentPages:
    """The student edition gets only index.md, the pages listed as public, and sample runs."""

    def __init__(self, assignment: Assignment, student: bool) -> None:
        self.assignment = assignment
        self.student = student
        self.written = {path.name: read_text(path) for path in sorted((assignment.folder / "pages").glob("*.md"))}

    @cached_property
    def views(self) -> dict[str, ProgramViews]:
        return {program.name: ProgramViews(program) for program in self.assignment.programs}

    @cached_property
    def figures(self) -> dict[str, str]:
        made: dict[str, str] = (
            self.assignment.helper(self.assignment.figures).figures() if self.assignment.figures else {}
        )
        return made

    @cached_property
    def hand_in(self) -> dict[str, bytes]:
        return hand_in_files(self.assignment, Heading(), print)

    @cached_property
    def titles(self) -> dict[str, str]:
        """The pages after the first, in order."""
        assignment = self.assignment
        programs = {f"{program.name}.md": program.title or "The solution" for program in assignment.programs}
        others = [
            name for name in dict.fromkeys([*assignment.pages, *self.written]) if name not in (*programs, "index.md")
        ]
        if self.student:
            programs, others = (
                {"samples.md": "Sample runs"},
                [name for name in others if name in assignment.public_pages],
            )
        return programs | {name: (re.findall(r"(?m)^# (.+)", self.written[name]) or [name])[0] for name in others}

    def snippet(self, name: str) -> str:
        if name == "contents":
            return "\n".join(f"- [{title}]({page})" for page, title in self.titles.items())
        if name == "requirements":
            columns = 2 if self.student else 3
            rows = [("#", "Requirement", "Where the solution meets it"), ("---",) * 3]
            rows += [(row.id, row.text.replace("|", "\\|"), row.where) for row in self.assignment.requirements]
            return "\n".join(f"| {' | '.join(row[:columns])} |" for row in rows) if rows[2:] else ""
        return self.figures[name]

    def files(self) -> dict[str, bytes]:
        assignment, include = self.assignment, f'--8<-- "assignment/{self.assignment.name}'
        plain = f'# {assignment.title}\n\n{assignment.summary}\n\n{include}/contents"\n\n{include}/requirements"\n'
        pages = {name: text for name, text in self.written.items() if name in self.titles}
        pages["index.md"] = self.written.get("index.md", plain)
        if self.student:
            runs = (f"## {p.title or assignment.title}\n\n{worked_examples(p, '###')}" for p in assignment.programs)
            pages["samples.md"] = "\n\n".join([f"# {assignment.title}: sample runs", *runs])
            return {name: text.encode() for name, text in pages.items()}
        files = {f"files/{name}": data for name, data in self.hand_in.items()}
        for name, views in self.views.items():
            pages[f"{name}.md"] = self.program_page(views)
            files[f"player/{name}.json"] = json.dumps(views.svgs).encode()
            for count, example in enumerate(views.program.examples, 1):
                files[f"player/{name}-{count}.json"] = views.trace(example)
            if len(views.python) == 1:
                files[f"files/{views.program.target.script.name}"] = views.program.target.script.read_bytes()
        return files | {name: text.encode() for name, text in pages.items()}

    def player(self, program: Program) -> str:
        examples = "".join(
            f'<option value="player/{program.name}-{count}.json">{escape(example.title)}</option>'
            for count, example in enumerate(program.examples, 1)
        )
        details = markup.attributes(data_program=program.name, data_charts=f"player/{program.name}.json")
        return (
            f'<div class="player"{details} data-search-exclude><select hidden>{examples}</select>'
            "<p>Stepping through needs JavaScript. Everything that it shows is also below.</p></div>"
        )

    def downloads(self, views: ProgramViews) -> str:
        name = views.name
        others = tuple(f"{program.name}-" for program in self.assignment.programs if program.name != name)
        own = [file for file in self.hand_in if file.endswith(".zip") or not file.startswith(others)]
        links = {file: f"files/{file}" for file in (*own, *(views.python if len(views.python) == 1 else ()))}
        links[f"{name}.pseudo"] = f"../../pseudocode/{name}.pseudo"
        return "\n".join(f"- [{file}]({link}){{ download }}" for file, link in links.items())

    def program_page(self, views: ProgramViews) -> str:
        """pages/NAME.md, if there is one, opens the page; its own `## What changed` introduces that section."""
        program, charts = views.program, views.charts
        opening, _, why = self.written.get(f"{program.name}.md", f"# {program.target.title}").partition(
            "## What changed"
        )
        left_out = len(charts.names) > len(charts.notable)
        note = "Methods that neither decide nor loop are left to the pseudocode; the player has their charts.\n\n"
        files = (views.python_listing(file, list(enumerate(lines, 1))) for file, lines in views.python.items())
        bodies = (
            self.player(program) if program.examples else "",
            f"{why}\n\n{changes(self.views[program.changes_from], views)}" if program.changes_from else "",
            worked_examples(program, "###"),
            note * left_out + f'<div class="charts">{"".join(map(views.chart, charts.notable))}</div>',
            views.pseudocode_listing(list(enumerate(views.pseudocode, 1))),
            "\n\n".join(files),
            self.downloads(views),
        )
        sections = {title: body for title, body in zip(SECTIONS, bodies, strict=True) if body}
        jumps = " · ".join(f"[{title}](#{title.lower().replace(' ', '-')})" for title in sections)
        parts = [
            WIDE_PAGE + opening,
            jumps + "\n{ .jumps }",
            *(f"## {title}\n\n{body}" for title, body in sections.items()),
        ]
        return "\n\n".join(parts) + "\n"
