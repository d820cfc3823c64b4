"""What web/player/site/ needs: a place on the page, the program, and a recorded run of each example."""

import json
from html import escape

from flowdeck.course.catalog import CourseProgram
from flowdeck.player.recorder import Json, Recorder
from flowdeck.publishing.site import markup
from flowdeck.publishing.site.program_views import ProgramViews

KEYS = (
    "Click a symbol to see its lines, and twice to run to it. Keys, once you are in the player: ← and → step, "
    "Space or P plays, O steps over a call and U out of it, S skips a long one, I goes to the next input or output, "
    "R runs to the symbol, Home and End jump."
)


def placeholder(program: CourseProgram) -> str:
    options = "".join(
        f'<option value="{_run_file(program, count)}">{escape(example.title)}</option>'
        for count, example in enumerate(program.examples, 1)
    )
    details = markup.attributes(data_program=program.name, data_charts=_program_file(program))
    return (
        f'<div class="player"{details} data-search-exclude>'
        f'<select hidden aria-label="Worked example" autocomplete="off">{options}</select>'
        "<p>Stepping through needs JavaScript. Everything that it shows is also below.</p></div>"
        f'<p class="player-keys" data-search-exclude>{KEYS}</p>'
    )


def files(views: ProgramViews) -> dict[str, bytes]:
    program = views.program
    if not program.examples:
        return {}
    recorder = Recorder(program.target, by_pseudocode=True)  # as the page's other charts are numbered
    made = {_program_file(program): as_script(recorder.program)}
    for count, example in enumerate(program.examples, 1):
        recording = recorder.record(example.input, example.seed, example.options, input_ends=True, for_table=False)
        if recording.error:
            raise recording.error
        made[_run_file(program, count)] = as_script(recording.run)
    return made


def _program_file(program: CourseProgram) -> str:
    return f"player/{program.name}.program.js"


def _run_file(program: CourseProgram, count: int) -> str:
    return f"player/{program.name}.run{count}.js"


def as_script(data: Json) -> bytes:
    """A page opened from disk may load a script, but may not fetch JSON."""
    return f"document.currentScript.recorded = {json.dumps(data, separators=(',', ':'))};\n".encode()
