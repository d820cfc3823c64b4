"""The files in a folder or a zip, under names that are safe to show and to write. Nothing is read until asked for."""

import io
import os
import re
import stat
import time
import unicodedata
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.files import WINDOWS_DEVICES

MOST_FILES = 50_000
LONGEST_NAME_BYTES, ZIP_BYTES = 150, 100_000_000
CLUTTER = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini", "site-packages", "node_modules"}
ENVIRONMENT = {"bin", "scripts", "lib", "lib64", "include", "share", "etc", "pyvenv.cfg", "cachedir.tag"}
NAME_IS_UTF8, ENCRYPTED = 0x800, 0x1  # a zip member's flags
# Python can unpack only these two a piece at a time, and so stop at a limit.
BOUNDED_COMPRESSION = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


class Upload(NamedTuple):
    parts: tuple[str, ...]  # its folders, then its own name
    home: Path  # the file itself, or the zip that holds it
    members: tuple[int, ...] = ()  # its place in that zip, or in a zip within it
    refusal: str = ""  # why it can't be read, if that is known already

    @property
    def name(self) -> str:
        return self.parts[-1]

    def read(self, limit: int) -> bytes:
        """An error's message is a reason that can follow the file's name."""
        if self.refusal:
            raise FlowdeckError(self.refusal)
        try:
            data = _read_member(self.home, self.members, limit) if self.members else _read_file(self.home, limit)
        except OSError as error:
            raise FlowdeckError(f"it can't be opened: {error.strerror or 'it is damaged'}") from None
        if len(data) > limit:
            size = f"{limit // 1_000_000} MB" if limit >= 1_000_000 else f"{limit // 1000} kB"
            raise FlowdeckError(f"it is too large (over {size})")
        return data

    def contents(self) -> list["Upload"]:
        """Of a zip that can be opened. Why one can't is for its student's row to say."""
        with suppress(FlowdeckError):
            if self.name.lower().endswith(".zip") and (self.members or _is_plain_file(self.home)):
                return _limited(in_zip(self.home, self.members), self.name)
        return []


def _is_plain_file(path: Path) -> bool:
    return path.is_file() and not path.is_symlink()


def _read_file(path: Path, limit: int) -> bytes:
    if not _is_plain_file(path):
        raise FlowdeckError("it is a link or a device, not a file")
    with path.open("rb") as file:
        return file.read(limit + 1)


def _read_member(path: Path, members: tuple[int, ...], limit: int) -> bytes:
    archive = _opened(path, members[:-1])
    entry = archive.infolist()[members[-1]]
    if entry.flag_bits & ENCRYPTED:
        raise FlowdeckError("it has a password")
    if stat.S_ISLNK(entry.external_attr >> 16):
        raise FlowdeckError("it is a link, not a file")
    if entry.compress_type not in BOUNDED_COMPRESSION:
        raise FlowdeckError("it is packed in an unusual way; unzip it yourself")
    try:
        with archive.open(entry) as file:
            return file.read(limit + 1)
    except Exception:  # zipfile and zlib have many ways to report damage
        raise FlowdeckError("it is damaged in the zip") from None


@lru_cache(maxsize=4)  # opening a large download takes as long as checking a program
def _opened(path: Path, members: tuple[int, ...]) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(io.BytesIO(Upload((), path, members).read(ZIP_BYTES)) if members else path)
    except (zipfile.BadZipFile, ValueError, NotImplementedError, OSError):
        raise FlowdeckError("it is not a zip, or is damaged") from None


def close_zips() -> None:
    _opened.cache_clear()


def in_zip(path: Path, members: tuple[int, ...] = ()) -> Iterator[Upload]:
    for member, entry in enumerate(_opened(path, members).infolist()):
        name = _true_name(entry).replace("\\", "/")
        parts = [part for part in name.split("/") if part not in ("", ".", "..")]
        if parts and not name.endswith("/") and not any(map(_is_clutter, parts, ["", *parts])):
            yield Upload(tuple(map(safe_name, parts)), path, (*members, member))


def time_in_zip(path: Path, member: int) -> float:
    """A zip has no time zone, so it is taken to be ours, as by programs that unzip."""
    return time.mktime((*_opened(path, ()).infolist()[member].date_time, 0, 0, -1))


def _true_name(entry: zipfile.ZipInfo) -> str:
    """Many zips have UTF-8 names without saying so, and zipfile then reads them as code page 437."""
    if not entry.flag_bits & NAME_IS_UTF8:
        with suppress(UnicodeError):
            return entry.filename.encode("cp437").decode()
    return entry.filename


def in_folder(root: Path, leave_out: Path) -> Iterator[Upload]:
    """A link to a folder, or a folder that can't be opened, is given as a file that will fail to be read."""
    waiting = [root]
    while waiting:
        path = waiting.pop()
        names = None
        if path == root or (path.is_dir() and not path.is_symlink()):
            with suppress(OSError):
                names = sorted(os.listdir(path), reverse=True)
        if names is not None:
            waiting += [path / name for name in names if not _is_clutter(name, path.name) and path / name != leave_out]
        elif path != root:
            yield Upload(tuple(map(safe_name, path.relative_to(root).parts)), path)


def in_download(source: Path, out: Path) -> list[Upload]:
    """`out` may be inside a folder, and is no part of it."""
    if not source.exists():
        raise FlowdeckError(f"there is no folder or zip {source}")
    found = in_folder(source.resolve(), out.resolve()) if source.is_dir() else in_zip(source.resolve())
    return _limited(found, str(source))


def _limited(found: Iterator[Upload], source: str) -> list[Upload]:
    try:
        uploads = list(islice(found, MOST_FILES + 1))
    except FlowdeckError as error:
        raise FlowdeckError(f"cannot read {source}: {error}", hint="Give a folder, or the class's zip.") from None
    if len(uploads) > MOST_FILES:
        raise FlowdeckError(f"{source} has too many files (over {MOST_FILES:,})")
    return uploads


def _is_clutter(name: str, folder: str) -> bool:
    """Beginners often save their own files in venv/, so only the environment itself is left out."""
    if folder.lower() == "venv" and name.lower() in ENVIRONMENT:
        return True
    return name.startswith((".", "~$")) or name.lower() in CLUTTER or name.endswith(".pyc")


def safe_name(name: str) -> str:
    """One that every system takes as the name of a file in the folder at hand."""
    name = "".join(letter if letter.isprintable() else "_" for letter in unicodedata.normalize("NFC", name))
    name = re.sub(r'[<>:"/\\|?*]', "_", name).rstrip(". ") or "_"
    return f"_{name}" if name.partition(".")[0].strip().lower() in WINDOWS_DEVICES else name


def shortened(name: str) -> str:
    """Keeps the end, which has the part's number and the suffix."""
    return name.encode()[-LONGEST_NAME_BYTES:].decode(errors="ignore")
