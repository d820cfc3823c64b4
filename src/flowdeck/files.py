"""Lists and zips files, and writes them whole or not at all."""

import io
import os
from collections.abc import Mapping
from pathlib import Path

from flowdeck.algorithm.errors import FlowdeckError

WINDOWS_DEVICES = {"con", "prn", "aux", "nul", *(f"com{n}" for n in range(10)), *(f"lpt{n}" for n in range(10))}
KEPT = ".kept-"  # in the name of a copy of a file that was in the way


def files_in(folder: Path) -> dict[str, Path]:
    """Every file in or below it, by its path from there, but for hidden files and Python's caches."""
    found = {}
    for path in sorted(folder.rglob("*")):
        inside = path.relative_to(folder)
        if path.is_file() and not any(part.startswith(".") or part == "__pycache__" for part in inside.parts):
            found[inside.as_posix()] = path
    return found


def zipped(files: Mapping[str, bytes]) -> bytes:
    import zipfile

    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as opened:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)  # dated 1980, so that the same files make the same zip
            entry.external_attr = 0o100644 << 16
            opened.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return archive.getvalue()


def holds(path: Path, data: bytes) -> bool:
    return os.path.isfile(path) and path.stat().st_size == len(data) and path.read_bytes() == data


def write_all(folder: Path, files: Mapping[str, bytes]) -> list[Path]:
    """Stages every file beside its final name, then moves them all into place.

    A file that already has the right bytes keeps its time, so that make sees no change. It replaces whatever is
    there, so it is for scratch folders; `saving` writes to users' own.
    """
    staged: dict[Path, Path] = {}
    try:
        for name, data in files.items():
            path = folder / name
            if path.is_dir():
                raise FlowdeckError(f"cannot write {path}: a folder has that name")
            if holds(path, data):
                continue
            path.parent.mkdir(parents=True, exist_ok=True)
            staged[path] = path.with_name(f".{os.getpid()}-{len(staged)}.part")
            staged[path].write_bytes(data)
        for path, part in staged.items():
            part.replace(path)
    except OSError as error:
        reason = "a file has that name" if isinstance(error, FileExistsError) else error.strerror
        raise FlowdeckError(f"cannot write to {folder}: {reason}") from None
    finally:
        for part in staged.values():
            if os.path.lexists(part):
                part.unlink()
    return [folder / name for name in files]
