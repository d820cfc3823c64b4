"""The page of one program's solution, and the files that it offers."""

from collections.abc import Collection, Iterable

from flowdeck.course.catalog import CourseProgram
from flowdeck.course.hand_ins import source_files
from flowdeck.files import zipped
from flowdeck.publishing.site import hand_in_text, markup, player, workbench_links
from flowdeck.publishing.site.changes import changes
from flowdeck.publishing.site.edition_snippets import as_markdown
from flowdeck.publishing.site.program_views import ProgramViews
from flowdeck.verification.reference import reference_run, run_of

LONG_RUN = 30  # lines; the later runs of this length start folded


def worked_examples(program: CourseProgram, level: str) -> str:
    parts = []
    for count, example in enumerate(program.examples):
        run = reference_run(program, run_of(example))
        shown = markup.console(run, example.title)
        if count and run.output.count("\n") > LONG_RUN:
            shown = f'<details class="printed" {markup.NOT_SEARCHED}><summary>Show the run</summary>{shown}</details>'
        parts.append(f"{level} {as_markdown(example.title)}")
        options = [*example.options, f"--seed {example.seed}"] if example.seed else example.options
        if options:
            parts.append(f"With `{' '.join(options)}`:")
        parts.append(shown)
    return "\n\n".join(parts)


def _in_a_row(links: Iterable[str], css_class: str) -> str:
    return f"{' · '.join(links)}\n{{ .{css_class} }}"


class ProgramPage:
    def __init__(self, views: ProgramViews, earlier: ProgramViews | None, hand_in: Collection[str]) -> None:
        self.views = views
        self.program = views.program
        self.earlier = earlier
        self.hand_in = hand_in
        self.sources = {name: path.read_bytes() for name, path in source_files(self.program).items()}

    @property
    def archive(self) -> str:
        """The zip that has its source, unless that is one file which runs wherever it is saved."""
        if hand_in_text.is_zipped(self.program):
            return f"{self.program.assignment.name}.zip"
        first, *others = self.sources
        return f"{self.program.name}-source.zip" if others or "/" in first else ""

    def downloads(self) -> dict[str, bytes]:
        """What it offers besides the hand-in."""
        files = {f"{self.program.name}.pseudo": self.views.listing.text.encode()}
        if not self.archive:
            return self.sources | files
        return files if self.archive in self.hand_in else {self.archive: zipped(self.sources)} | files

    def markdown(self, written: str) -> str:
        """`written` opens the page; its own `## What changed` introduces that section."""
        program, views = self.program, self.views
        written = written or f"# {as_markdown(program.full_title)}\n\n{program.assignment.summary}"
        opening, _, why_it_changed = written.partition("## What changed")
        bodies = {
            "Run it yourself": workbench_links.running(program),
            "Step through it": player.placeholder(program) if program.examples else "",
            "What changed": f"{why_it_changed}\n\n{changes(self.earlier, views)}" if self.earlier else "",
            "Worked examples": worked_examples(program, "###"),
            "Flowcharts": self._flowcharts(),
            "Pseudocode": self._pseudocode(),
            "Python": self._python(),
            "Downloads": self._downloads(),
        }
        titles = [title for title, body in bodies.items() if body]
        whole = (
            "[The assignment](index.md) says in full what is asked, and [what to hand in](index.md#what-to-hand-in)."
        )
        jumps = _in_a_row((f"[{title}](#{title.lower().replace(' ', '-')})" for title in titles), "jumps")
        sections = [f"## {title}\n\n{bodies[title]}" for title in titles]
        return "\n\n".join([opening, whole, jumps, *sections]) + "\n"

    def _index_of(self, names: list[str]) -> list[str]:
        links = [f"[`{name}`](#{self.views.anchor(name)})" for name in names]
        return [_in_a_row(links, "names")] if len(links) > 1 else []

    def _flowcharts(self) -> str:
        shown = self.views.charts.notable
        parts = self._index_of(shown)
        if len(shown) < len(self.views.charts.names):
            parts.append(
                "Methods that neither decide nor loop are left to the pseudocode; the player has their charts."
            )
        figures = (self.views.chart(name, self.views.anchor(name)) for name in shown)
        charts = "".join(f'<div class="chart-place">{figure}</div>' for figure in figures)
        return "\n\n".join([*parts, f'<div class="charts">{charts}</div>'])

    def _pseudocode(self) -> str:
        views = self.views
        charted = views.charts.notable
        anchors = {part.at.line: views.anchor(name) for name, part in views.parts.items() if name not in charted}
        listing = views.pseudocode_listing(list(enumerate(views.pseudocode, 1)), anchors=anchors)
        return "\n\n".join([*self._index_of([owner.name for owner in views.listing.program.classes]), listing])

    def _python(self) -> str:
        parts = []
        for file, lines in self.views.python.items():
            heading = f"### `{file}` {{ #{self.views.anchor(file)} }}"
            parts += [heading, self.views.python_listing(file, list(enumerate(lines, 1)))]
        return "\n\n".join(parts)

    def _downloads(self) -> str:
        assignment = self.program.assignment
        own = [file for file in self.hand_in if hand_in_text.owner_of(file, assignment) is self.program]
        files = dict.fromkeys(filter(None, [*own, self.archive, *self.downloads()]))
        parts = ["\n".join(f"- {hand_in_text.download(file)}" for file in files)]
        if not files.keys() >= set(self.hand_in):
            parts.append("The assignment's page has [all the files to hand in](index.md#what-to-hand-in) together.")
        return "\n\n".join([*parts, hand_in_text.how_to_run([self.program], self.archive)])
