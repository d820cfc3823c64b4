"""What web/player/site/ needs: the program, and a recorded run of each example."""

import json

from flowdeck.course.catalog import CourseProgram
from flowdeck.player.recorder import Json, Recorder
from flowdeck.publishing.site.program_views import ProgramViews


def files(views: ProgramViews) -> dict[str, bytes]:
    program = views.program
    if not program.examples:
        return {}
    recorder = Recorder(program.target, by_pseudocode=True)  # as the page's other charts are numbered
    made = {program_file(program): as_script(recorder.program)}
    for count, example in enumerate(program.examples, 1):
        recording = recorder.record(example.input, example.seed, example.options, input_ends=True, for_table=False)
        if recording.error:
            raise recording.error
        made[run_file(program, count)] = as_script(recording.run)
    return made


def program_file(program: CourseProgram) -> str:
    return f"player/{program.name}.program.js"


def run_file(program: CourseProgram, count: int) -> str:
    return f"player/{program.name}.run{count}.js"


def as_script(data: Json) -> bytes:
    """A page opened from disk may load a script, but may not fetch JSON."""
    return f"document.currentScript.recorded = {json.dumps(data, separators=(',', ':'))};\n".encode()
