"""The files that an assignment asks for."""

import io
import zipfile
from pathlib import Path

from flowdeck.course.catalog import Assignment, Program
from flowdeck.documents import formats
from flowdeck.documents.fonts import Warn
from flowdeck.documents.heading import Heading


def source_files(program: Program) -> dict[str, Path]:
    """The files that the program needs, by their paths from the assignment's folder. A package goes whole."""
    path, folder = program.target.path, program.assignment.folder
    package = path if path.is_dir() else path.parent
    files = program.target.translation.files if package == folder else sorted(package.rglob("*.py"))
    return {file.resolve().relative_to(folder.resolve()).as_posix(): file for file in files}


def _zip(files: dict[str, bytes]) -> bytes:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as opened:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)  # dated 1980, so that the same files make the same zip
            entry.external_attr = 0o100644 << 16
            opened.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return archive.getvalue()


def hand_in_files(
    assignment: Assignment, heading: Heading, warn: Warn, flowchart_format: str = "pdf", pseudocode_format: str = "pdf"
) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    for hand_in in assignment.hand_in:
        programs = [assignment.program(name) for name in hand_in.programs]
        sources = {name: path.read_bytes() for program in programs for name, path in source_files(program).items()}
        if hand_in.kind == "source":
            files |= sources
        elif hand_in.kind == "zip":
            parts = [(program.name, program.target.listing, program.target.charts) for program in programs]
            design = formats.design(parts, heading.titled(f"{assignment.title}: design"), warn)
            files[f"{assignment.name}.zip"] = _zip(sources | {f"{assignment.name}-design.pdf": design})
        else:
            for target in (program.target for program in programs):
                titled, stem = (heading.titled(f"{target.title} — {hand_in.kind}"), f"{target.name}-{hand_in.kind}")
                if hand_in.kind == "flowchart":
                    made = formats.flowchart(target.charts, target.charts.names, flowchart_format, titled, warn)
                    files[f"{stem}.{flowchart_format}"] = made
                else:
                    made = formats.pseudocode(target.listing, pseudocode_format, titled, warn)
                    files[f"{stem}.{pseudocode_format}"] = made
    return files
