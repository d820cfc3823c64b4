"""The page of one program's solution, and the files that it offers."""

from collections.abc import Collection
from functools import cached_property

from flowdeck.course.catalog import CourseProgram
from flowdeck.course.hand_ins import source_data
from flowdeck.files import zipped
from flowdeck.publishing.site import markup, player
from flowdeck.publishing.site.changes import changes
from flowdeck.publishing.site.downloads import owner_of, zipped_programs
from flowdeck.publishing.site.program_views import ProgramViews
from flowdeck.publishing.site.templating import as_markdown, render
from flowdeck.verification.reference import reference_run, run_of

LONG_RUN = 30  # lines; the later runs of this length start folded


def worked_examples(program: CourseProgram) -> str:
    parts = []
    for count, example in enumerate(program.examples):
        run = reference_run(program, run_of(example))
        shown = markup.console(run, example.title)
        if count and run.output.count("\n") > LONG_RUN:
            shown = f'<details class="printed" {markup.NOT_SEARCHED}><summary>Show the run</summary>{shown}</details>'
        parts.append(f"### {as_markdown(example.title)}")
        options = [*example.options, f"--seed {example.seed}"] if example.seed else example.options
        if options:
            parts.append(f"With `{' '.join(options)}`:")
        parts.append(shown)
    return "\n\n".join(parts)


class ProgramPage:
    def __init__(self, views: ProgramViews, earlier: ProgramViews | None, hand_in: Collection[str]) -> None:
        self.views = views
        self.program = views.program
        self.earlier = earlier
        self.hand_in = hand_in
        self.sources = source_data(self.program)

    @property
    def archive(self) -> str:
        """The zip that has its source, unless that is one file which runs wherever it is saved."""
        if any(program is self.program for program in zipped_programs(self.program.assignment)):
            return f"{self.program.assignment.name}.zip"
        first, *others = self.sources
        return f"{self.program.name}-source.zip" if others or "/" in first else ""

    def downloads(self) -> dict[str, bytes]:
        """What it offers besides the hand-in."""
        files = {f"{self.program.name}.pseudo": self.views.listing.text.encode()}
        if not self.archive:
            return self.sources | files
        return files if self.archive in self.hand_in else {self.archive: zipped(self.sources)} | files

    @cached_property
    def linked_files(self) -> list[str]:
        own = [file for file in self.hand_in if owner_of(file, self.program.assignment) is self.program]
        return list(dict.fromkeys(filter(None, [*own, self.archive, *self.downloads()])))

    def markdown(self, written: str) -> str:
        """`written` opens the page; its own `## What changed` introduces that section."""
        written = written or f"# {as_markdown(self.program.full_title)}\n\n{self.program.assignment.summary}"
        opening, _, why = written.partition("## What changed")
        changed = f"{why}\n\n{changes(self.earlier, self.views)}" if self.earlier else ""
        parts = {"opening": opening, "what_changed": changed, "worked_examples": worked_examples(self.program)}
        return render("program.md", "whole", page=self, player=player, **parts)
