"""Reads files with a plain reason on failure, and writes them whole or not at all."""

import codecs
import io
import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from flowdeck.algorithm.errors import FlowdeckError

MAX_FILE_BYTES = 5_000_000
KEPT = ".kept-"  # in the name of a copy of a file that was in the way


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise FlowdeckError(f"cannot read {path}: {error.strerror}") from None
    if len(data) > limit:
        raise FlowdeckError(f"{path} is too large (over {limit // 1_000_000} MB)")
    return data


def decode(data: bytes, file: str) -> str:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encoding = "utf-32"
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif b"\0" in data[:2]:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    else:
        encoding = "utf-8-sig"
    for attempt in (encoding, "cp1252"):
        try:
            text = data.decode(attempt)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.rstrip("\x1a")
    raise FlowdeckError(f"{file} is not a text file", hint="Save it as plain text (.txt) and try again.")


def copies_of(paths: Iterable[Path]) -> dict[str, bytes]:
    """Each file under its own name, and also under its path if that leads down from the current folder."""
    copies: dict[str, bytes] = {}
    for path in paths:
        data = read_bytes(path)
        copies.setdefault(path.name, data)
        if not path.anchor and ".." not in path.parts:
            copies[path.as_posix()] = data
    return copies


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
