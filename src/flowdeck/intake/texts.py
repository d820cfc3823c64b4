"""A program's files by name, wherever they are kept, and their bytes as text."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cached_property, lru_cache
from pathlib import Path

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.files import write_all

MAX_FILE_BYTES, MAX_ANY_BYTES = 5_000_000, 100_000_000  # of a program, and of anything else
ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


def decode(data: bytes, file: str) -> str:
    with suppress(UnicodeDecodeError):  # a short text with one sign such as ≥ could be taken for another encoding
        if b"\0" not in data:
            return data.decode("utf-8-sig").rstrip("\x1a")
    from charset_normalizer import from_bytes  # a Python file names its own encoding, and charts sooner without this

    best = from_bytes(data, cp_isolation=ENCODINGS, threshold=1.0).best()
    if best is None or "\0" in str(best):
        raise FlowdeckError(f"{file} is not a text file", hint="Save it as plain text (.txt) and try again.")
    return str(best).rstrip("\x1a")


@lru_cache(maxsize=256)
def _normalised(path: Path) -> Path:
    return Path(os.path.normpath(path))


class Files:
    """Files in memory, from a zip or a browser. No name leads outside them."""

    def __init__(self, contents: Mapping[str, bytes | str]) -> None:
        self._contents = {Path(name): data for name, data in contents.items()}
        self._stand_ins: dict[Path, str] = {}

    @cached_property
    def _folders(self) -> set[Path]:
        return {folder for path in self._contents for folder in path.parents}

    def with_text(self, path: Path, text: str) -> "Files":
        """The same files, but with this in place of one: the program that a document holds."""
        other = type(self)({})
        other._contents, other._stand_ins = self._contents, {self.resolved(path): text}
        return other

    def absolute(self, path: Path) -> Path:
        return _normalised(path)

    def resolved(self, path: Path) -> Path:
        """The same for every way of naming one file, even by a link."""
        return self.absolute(path)

    def is_file(self, path: Path) -> bool:
        return self.resolved(path) in self._contents

    def is_ordinary(self, path: Path) -> bool:
        """Whether it can be read twice, as a pipe can't."""
        return self.is_file(path)

    def is_folder(self, path: Path) -> bool:
        return self.resolved(path) in self._folders

    def matching(self, folder: Path, pattern: str, at_any_depth: bool = False) -> list[Path]:
        found = [path for path in self._contents if self.resolved(folder) in path.parents and path.match(pattern)]
        return sorted(path for path in found if at_any_depth or path.parent == self.resolved(folder))

    def stored(self, path: Path, limit: int = MAX_FILE_BYTES) -> bytes | str:
        """A browser's files are texts already."""
        data = (self._stand_ins and self._stand_ins.get(self.resolved(path))) or self._load(path, limit)
        if len(data) > limit:
            raise FlowdeckError(f"{path} is too large (over {limit // 1_000_000} MB)")
        return data

    def _load(self, path: Path, limit: int) -> bytes | str:
        return self._contents[self.resolved(path)]

    def data(self, path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
        data = self.stored(path, limit)
        return data.encode(errors="replace") if isinstance(data, str) else data

    def text(self, path: Path, limit: int = MAX_FILE_BYTES) -> str:
        data = self.stored(path, limit)
        return data.removeprefix("\ufeff") if isinstance(data, str) else decode(data, str(path))

    @contextmanager
    def on_disk(self) -> Iterator[Path]:
        """A folder that has them, for Python itself to run."""
        import tempfile

        with tempfile.TemporaryDirectory(prefix="flowdeck-", ignore_cleanup_errors=True) as folder:
            write_all(Path(folder), {str(path): self.data(path, MAX_ANY_BYTES) for path in self._contents})
            yield Path(folder).resolve()


class _Disk(Files):
    """The machine's own files, each read when it is asked for."""

    def absolute(self, path: Path) -> Path:
        return Path(os.path.abspath(path))

    def resolved(self, path: Path) -> Path:
        return path.resolve()

    def is_file(self, path: Path) -> bool:
        return os.path.exists(path) and not os.path.isdir(path)

    def is_ordinary(self, path: Path) -> bool:
        return os.path.isfile(path)

    def is_folder(self, path: Path) -> bool:
        return os.path.isdir(path)

    def matching(self, folder: Path, pattern: str, at_any_depth: bool = False) -> list[Path]:
        return sorted(folder.rglob(pattern) if at_any_depth else folder.glob(pattern))

    def _load(self, path: Path, limit: int) -> bytes:
        try:
            with path.open("rb") as file:
                return file.read(limit + 1)
        except OSError as error:
            raise FlowdeckError(f"cannot read {path}: {error.strerror}") from None

    @contextmanager
    def on_disk(self) -> Iterator[Path]:
        yield Path()


DISK = _Disk({})


def read_text(path: Path) -> str:
    """Of a page, a chart or a file of settings."""
    return DISK.text(path, MAX_ANY_BYTES)


def copies_of(paths: Iterable[Path]) -> dict[str, bytes]:
    """Each file under its own name, and also under its path if that leads down from the current folder."""
    copies: dict[str, bytes] = {}
    for path in paths:
        data = DISK.data(path)
        copies.setdefault(path.name, data)
        if not path.anchor and ".." not in path.parts:
            copies[path.as_posix()] = data
    return copies
