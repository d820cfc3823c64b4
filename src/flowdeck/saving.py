"""The rule for users' folders: flowdeck replaces or removes only what it wrote, and nobody has changed since.

A record has a line for each file that it wrote: a checksum, what it was made from, and its name. Any other file that
is in the way is kept as a numbered copy, and a note says where.
"""

import io
import os
import zlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple, Self

import click

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.files import KEPT, holds, write_all

RECORD = ".flowdeck-record"
HEADING = "# The files that flowdeck wrote, and so may replace. Format 1"
ANYONES = "-"  # the source of a file that anything may replace


class Written(NamedTuple):
    checksum: str
    source: str


def checksum(data: bytes) -> str:
    """Git may change the ends of lines. This guards against accidents only, and hashlib is slow to load."""
    data = data.replace(b"\r\n", b"\n")
    return f"{zlib.crc32(data):08x}{len(data):x}"


def _private(kind: str, folder: Path) -> Path:
    """A place for this folder among the user's own settings."""
    return Path(click.get_app_dir("flowdeck"), kind, checksum(bytes(folder.resolve())))


def read_record(record: Path) -> dict[str, Written]:
    """A record may come from anywhere, so a name that leads out of its folder is ignored."""
    entries = {}
    with suppress(OSError):
        for line in record.read_text("utf-8", "replace").splitlines()[1:]:
            match line.split(" ", 2):
                case [check, source, name] if not Path(name).anchor and ".." not in Path(name).parts:
                    entries[name] = Written(check, source)
    return entries


class OutputFolder:
    """Use it in a `with`, which saves the record."""

    def __init__(
        self,
        folder: Path,
        record: Path | None = None,
        source: object = None,
        kept_in: Path | None = None,
        earlier: Iterable[str] = (),
    ) -> None:
        """Without a `record` of its own, such as a hand-in's folder must not have, it has one in the user's settings.

        Files made from one `source`, such as a program and a seed, don't replace those made from another.
        Copies go in `kept_in`, or else beside their files. The first release kept no record, so where there is none,
        `earlier` names the files that seem to be its. They may have been changed, so they are kept, out of the way.
        """
        self.folder, self.kept_in = folder, kept_in or folder
        self.record = record or _private("records", folder)
        self.source = ANYONES if source is None else checksum(ascii(source).encode())
        self.earlier = set() if os.path.exists(self.record) else set(earlier)
        self.entries = read_record(self.record)
        self.replaced: list[Path] = []  # of its own, by different ones
        self._put_away = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        lines = [f"{check} {source} {name}" for name, (check, source) in sorted(self.entries.items())]
        with suppress(FlowdeckError):  # with no record, the next run only keeps more than it needs to
            if lines:
                write_all(self.record.parent, {self.record.name: "\n".join([HEADING, *lines, ""]).encode()})
            elif os.path.exists(self.record):
                self.record.unlink()
        if self._put_away:
            where = _private("earlier", self.folder)
            click.echo(f"note: what an earlier flowdeck wrote in {self.folder} is kept in {where}", err=True)

    def write(self, files: Mapping[str, bytes]) -> list[Path]:
        in_the_way = [name for name, data in files.items() if self._has(name) and _differs(self.folder / name, data)]
        self.replaced += self._keep_others(in_the_way)
        paths = write_all(self.folder, files)
        self.entries |= {
            name: Written(checksum(data), self.source) for name, data in files.items() if name.isprintable()
        }
        return paths

    def remove(self, names: Iterable[str]) -> None:
        """Clears those names, and any folder that this leaves empty."""
        names = sorted(set(names))
        self._keep_others(list(filter(self._has, names)))
        for name in names:
            self.entries.pop(name, None)
            if self._has(name):
                (self.folder / name).unlink()
                with suppress(OSError):
                    for parent in Path(name).parents[:-1]:
                        (self.folder / parent).rmdir()

    def is_ours(self, name: str) -> bool:
        entry = self.entries.get(name)
        return entry is not None and entry.source in (ANYONES, self.source) and self._is_unchanged(name)

    def _has(self, name: str) -> bool:
        return os.path.isfile(self.folder / name)

    def _is_unchanged(self, name: str) -> bool:
        return self._has(name) and checksum((self.folder / name).read_bytes()) == self.entries[name].checksum

    def _keep_others(self, names: list[str]) -> list[Path]:
        """Copies the files that may not simply go. Gives those that may."""
        others = {name: (self.folder / name).read_bytes() for name in names if not self.is_ours(name)}
        ours = [self.folder / name for name in names if name not in others]
        earlier = {name: others.pop(name) for name in list(others) if name in self.earlier}
        self._put_away += len(_keep(earlier, _private("earlier", self.folder)))
        for name, copy in zip(others, _keep(others, self.kept_in), strict=True):
            click.echo(f"note: {self.folder / name} {self._why_kept(name)}, so it is kept as {copy}", err=True)
        return ours

    def _why_kept(self, name: str) -> str:
        if name not in self.entries:
            return "may be your own"
        return "was made from something else" if self._is_unchanged(name) else "has been changed"


def _differs(path: Path, data: bytes) -> bool:
    """A Word file is a zip, whose dates say only when it was saved."""
    if path.suffix != ".docx":
        return not holds(path, data)
    from zipfile import BadZipFile, ZipFile

    with suppress(BadZipFile), ZipFile(path) as old, ZipFile(io.BytesIO(data)) as new:
        return [(own.filename, own.CRC) for own in old.filelist] != [(own.filename, own.CRC) for own in new.filelist]
    return True


def _keep(files: dict[str, bytes], folder: Path) -> list[Path]:
    """They share one number, so that a worksheet stays with its key. The same copy is never made twice."""
    for number in count(1):
        copies = {str(Path(name).with_stem(f"{Path(name).stem}{KEPT}{number}")): data for name, data in files.items()}
        if all(holds(folder / name, data) or not os.path.lexists(folder / name) for name, data in copies.items()):
            break
    return write_all(folder, copies)


def clean(folder: Path, record: Path | None = None) -> None:
    """Removes what flowdeck wrote there from no source of a user's, and leaves all else in place."""
    with OutputFolder(folder, record) as output:
        output.remove(filter(output.is_ours, output.entries))
    with suppress(OSError):
        folder.rmdir()
