"""Makes a new course from the files in starter/."""

from pathlib import Path

import tomlkit

from flowdeck.algorithm.errors import FlowdeckError, UsageError
from flowdeck.course.catalog import bundled_sources
from flowdeck.course.settings import COURSE_FILE
from flowdeck.files import files_in

IGNORED = b"__pycache__/\n/build/\n/site/\n/site-student/\n/kept/\n"


def new_course(folder: Path, name: str) -> dict[str, bytes]:
    """Its files, none of which the folder has yet."""
    name = name.strip() or folder.resolve().name
    if not name or not name.isprintable():
        raise UsageError("a course's name should be one line of text", hint="Give it one with --name.")
    files = {path: source.read_bytes() for path, source in files_in(bundled_sources() / "starter").items()}
    settings = tomlkit.parse(files[COURSE_FILE])
    settings["name"] = name
    files[COURSE_FILE] = tomlkit.dumps(settings).encode()
    for path in sorted(files, key=len):
        if (folder / path).exists():
            raise FlowdeckError(f"{folder / path} is there already, so nothing was written")
    return files if (folder / ".gitignore").exists() else files | {".gitignore": IGNORED}
