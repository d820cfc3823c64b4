"""The pieces of HTML that show one program's solution."""

import json
from functools import cached_property
from pathlib import Path
from typing import Any

from flowdeck.algorithm import tree as t
from flowdeck.algorithm.walk import called_names
from flowdeck.course.catalog import Example, Program
from flowdeck.course.site import markup
from flowdeck.course.site.markup import Pieces
from flowdeck.flowchart import overviews
from flowdeck.python.source import read_text
from flowdeck.runner.chart_walker import ChartProgram
from flowdeck.runner.trace import Tracer


class ProgramViews:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.name = program.name
        self.listing, self.charts = program.target.listing, program.target.charts
        self.pseudocode = markup.pseudocode_lines(self.listing.lines)
        self.python = {path.name: markup.python_lines(read_text(path)) for path in program.target.translation.files}

    @cached_property
    def svgs(self) -> dict[str, str]:
        return {name: markup.chart_svg(self.charts.chart(name)) for name in self.charts.names}

    @cached_property
    def runnable(self) -> ChartProgram:
        return self.program.target.as_charts()

    def chart(self, name: str) -> str:
        return markup.figure(self.svgs[name], name, markup.in_words(self.charts.chart(name)), self.name)

    def origin(self, line: int) -> str:
        at = self.listing.origins.get(line)
        return f"{Path(at.file).name}:{at.line}" if at else ""

    def pseudocode_of(self, part: t.Routine | t.Class) -> list[tuple[int, Pieces]]:
        first, last = part.at.line - len(part.notes), self._last_line(part) + isinstance(part, t.Class)
        return list(enumerate(self.pseudocode, 1))[first - 1 : last]

    def python_of(self, part: t.Routine | t.Class) -> list[tuple[int, Pieces]]:
        """From its decorators to the last line that is indented under its heading."""
        at = self.listing.origins[part.at.line]
        lines = self.python[Path(at.file).name]
        texts = ["".join(text for _, text in pieces) for pieces in lines]
        margin = len(texts[at.line - 1]) - len(texts[at.line - 1].lstrip())
        first = last = at.line
        while first > 1 and texts[first - 2].lstrip().startswith("@"):
            first -= 1
        for number, text in enumerate(texts[at.line :], at.line + 1):
            if text[: margin + 1].strip(" \t)"):
                break
            last = number if text.strip() else last
        return list(enumerate(lines, 1))[first - 1 : last]

    def _last_line(self, part: t.Routine | t.Class) -> int:
        if isinstance(part, t.Routine):
            return part.end.line
        return max([part.at.line, *(line.at.line for line in part.fields), *(m.end.line for m in part.methods)])

    def pseudocode_listing(self, lines: list[tuple[int, Pieces]], title: str = "") -> str:
        rows = (markup.line(number, pieces, origin=self.origin(number)) for number, pieces in lines)
        return markup.listing(rows, title, program=self.name, form="pseudocode")

    def python_listing(self, file: str, lines: list[tuple[int, Pieces]]) -> str:
        return markup.listing((markup.line(*line) for line in lines), file, program=self.name, form="python", file=file)

    def both_listings(self, part: t.Routine | t.Class) -> tuple[str, str]:
        file = Path(self.listing.origins[part.at.line].file).name
        return self.pseudocode_listing(self.pseudocode_of(part), "Pseudocode"), self.python_listing(
            file, self.python_of(part)
        )

    def function(self, name: str) -> str:
        return markup.beside(self.chart(name), "".join(self.both_listings(self.charts.routines[name])))

    def class_(self, name: str) -> str:
        return markup.beside(*self.both_listings({owner.name: owner for owner in self.listing.program.classes}[name]))

    def overview(self, which: str) -> str:
        program = self.listing.program
        picture = overviews.picture(program, which)
        if which == "classes":
            words = overviews.relations_in_words(program)
        else:
            known = {function.name for function in program.functions}
            calls = {f.name: [name for name in called_names(*f.body) if name in known] for f in program.functions}
            words = [f"{caller} calls {', '.join(called)}." for caller, called in calls.items() if called]
        return markup.figure(markup.inline_svg(picture, picture.name), picture.name, words)

    def trace(self, example: Example) -> bytes:
        """What the player replays: a real run of the charts, with nothing said twice."""
        entries = iter(example.input)

        def read() -> str:
            for entry in entries:
                return entry
            raise EOFError

        tracer = Tracer(read, example.seed)
        self.runnable.run(tracer.machine, example.options)
        steps: list[dict[str, Any]] = []
        chart = ""
        for row in tracer.rows:
            step = {"symbol": row.site.symbol, "line": row.site.line, "depth": row.depth, "resumed": row.resumed}
            step |= {"chart": row.site.chart != chart and row.site.chart, "arrows": ["->".join(a) for a in row.arrows]}
            step |= {
                "locals": row.changed,
                "globals": row.changed_globals,
                "decision": row.decision,
                "output": row.output,
            }
            steps.append(
                {key: value for key, value in step.items() if value}
                | ({} if row.entry is None else {"entry": row.entry})
            )
            chart = row.site.chart
        return json.dumps(steps, ensure_ascii=False, separators=(",", ":")).encode()
