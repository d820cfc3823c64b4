"""The files of one run. They live in memory, so a program reaches only what it was handed.

Only the bytes are ours. Buffering, line endings and errors come from the layers that Python puts on a real file.
"""

import io
import os
import posixpath
import sys
import weakref
from collections.abc import Callable, Mapping
from typing import Any

from flowdeck.algorithm.values import Halt

MAX_BYTES = 20_000_000
MAX_FILES = 1000
BUFFER_BYTES = io.DEFAULT_BUFFER_SIZE if sys.version_info >= (3, 14) else 4096  # as open() chooses on a usual disk


class OpenFile:
    """What a trace needs of a file, or of one of C++'s streams."""

    name: Any
    closed: Any

    @property
    def progress(self) -> tuple[object, ...]:
        """Changes whenever anything is read from it or done to it, other than looking ahead."""
        raise NotImplementedError


class TextFile(io.TextIOWrapper, OpenFile):
    """Python's own, but for looking ahead, which Python does unseen as it loops over a file."""

    _ahead = ""  # a line that has been looked at, and not yet taken
    _uses = 0

    @property
    def progress(self) -> tuple[object, ...]:
        return self._uses, len(self._ahead), self.closed

    def is_at_end(self) -> bool:
        if not self._ahead or self.closed:
            self._ahead = self.readline()
        return not self._ahead

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        if not self._ahead or self.closed:
            line = super().readline(size)
        else:
            line = self._ahead if size < 0 else self._ahead[:size]
            self._ahead = self._ahead[len(line) :]
        self._uses += bool(line)
        return line

    def write(self, text: str, /) -> int:
        self._uses += 1
        return super().write(text)

    def read(self, size: int | None = -1, /) -> str:
        self._uses += 1
        if not self._ahead:
            return super().read(size)
        start = self.readline(-1 if size is None else size)
        return start + super().read(-1 if size is None or size < 0 else size - len(start))

    def seek(self, position: int, whence: int = io.SEEK_SET, /) -> int:
        self._ahead, self._uses = "", self._uses + 1
        return super().seek(position, whence)

    def __next__(self) -> str:  # type: ignore[override]
        if line := self.readline():
            return line
        raise StopIteration


TextFile.__name__ = "_io.TextIOWrapper"  # as Python's error messages name it


# As desktop systems number and word them. Python in a browser has other numbers.
FAILURES = {
    FileNotFoundError: (2, "No such file or directory"),
    FileExistsError: (17, "File exists"),
    IsADirectoryError: (21, "Is a directory"),
}


def _failure(kind: type[OSError], name: str, other: str | None = None) -> OSError:
    return kind(*FAILURES[kind], name, None, other)


class Disk:
    """A folder, and the folders in it that the given files' names mention."""

    def __init__(self, files: Mapping[str, bytes] | None = None) -> None:
        self._given = {posixpath.normpath(name): data for name, data in (files or {}).items()}
        self._files = {name: bytearray(data) for name, data in self._given.items()}
        self._folders = {"", *map(posixpath.dirname, self._files)}
        self._opened: weakref.WeakSet[TextFile] = weakref.WeakSet()
        self._room = MAX_BYTES
        self.missed: set[str] = set()  # the names that were looked for in vain

    def contents(self) -> dict[str, bytes]:
        return {name: bytes(data) for name, data in self._files.items()}

    def written(self) -> dict[str, bytes]:
        return {name: data for name, data in self.contents().items() if data != self._given.get(name)}

    def close_all(self) -> None:
        for file in list(self._opened) if self._opened else ():
            file.close()

    def use_room(self, size: int) -> None:
        if size and self._room >= 0:  # once stopped, closing the files must not stop the run again
            self._room -= size
            if self._room < 0:
                raise Halt(f"stopped here after writing {MAX_BYTES // 1_000_000} MB to files")

    def _key(self, name: Any) -> str:
        if type(name) is int:
            raise Halt("a file's name must be a text, not a number")
        text: str = os.fspath(name)
        if "\0" in text:
            raise ValueError("embedded null byte")
        key = posixpath.normpath(text) if text else ""
        if key and (key == "." or key in self._folders):
            raise _failure(IsADirectoryError, text)
        return key

    def _existing(self, name: Any) -> str:
        key = self._key(name)
        if key not in self._files:
            self.missed.add(name)
            raise _failure(FileNotFoundError, name)
        return key

    def _new(self, name: Any) -> str:
        key = self._key(name)
        is_unsafe = "\\" in key or ":" in key  # on Windows, saving it could leave the folder
        if key in ("", "..") or is_unsafe or posixpath.dirname(key) not in self._folders:
            self.missed.add(name)
            raise _failure(FileNotFoundError, name)
        if len(self._files) >= MAX_FILES or len(self._opened) >= MAX_FILES:
            raise Halt(f"stopped here with {MAX_FILES:,} files")
        return key

    def open(self, name: Any, mode: Any = "r") -> TextFile:
        if type(mode) is not str:
            raise TypeError(f"open() argument 'mode' must be str, not {type(mode).__name__}")
        letters = _mode_letters(mode)
        key = self._existing(name) if "r" in letters else self._new(name)
        if "x" in letters and key in self._files:
            raise _failure(FileExistsError, name)
        data = self._files.setdefault(key, bytearray())
        if "w" in letters:
            data.clear()
        raw = _Bytes(self, name, data, letters)
        buffered: Any = (
            io.BufferedRandom if "+" in letters else io.BufferedReader if "r" in letters else io.BufferedWriter
        )
        file = TextFile(buffered(raw, BUFFER_BYTES), encoding="UTF-8")
        file.mode = mode  # type: ignore[misc]
        self._opened.add(file)
        return file

    def exists(self, name: Any) -> bool:
        found = posixpath.normpath(name) in self._files
        if not found:
            self.missed.add(name)
        return found

    def delete(self, name: Any) -> None:
        del self._files[self._existing(name)]

    def rename(self, name: Any, new: Any) -> None:
        try:
            old_key, new_key = self._existing(name), self._new(new)
        except FileNotFoundError:
            raise _failure(FileNotFoundError, name, new) from None
        self._files[new_key] = self._files.pop(old_key)


def _mode_letters(mode: str) -> set[str]:
    letters = set(mode)
    if letters - set("rwaxbt+") or len(letters) < len(mode):
        raise ValueError(f"invalid mode: {mode!r}")
    if len(letters & set("rwax")) != 1:
        raise ValueError("must have exactly one of create/read/write/append mode")
    if "b" in letters:
        raise Halt("only text files can be opened")
    return letters


class _Bytes(io.RawIOBase):
    """One opening of a file."""

    def __init__(self, disk: Disk, name: str, data: bytearray, mode: set[str]) -> None:
        self.name = name
        self._disk = disk
        self._data = data
        self._mode = mode
        self._position = len(data) if "a" in mode else 0

    def readable(self) -> bool:
        return bool(self._mode & set("r+"))

    def writable(self) -> bool:
        return bool(self._mode & set("wax+"))

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._position = offset + (0, self._position, len(self._data))[whence]
        return self._position

    def readinto(self, target: Any) -> int:
        piece = self._data[self._position : self._position + len(target)]
        target[: len(piece)] = piece
        self._position += len(piece)
        return len(piece)

    def write(self, piece: Any) -> int:
        start = len(self._data) if "a" in self._mode else self._position
        self._position = start + len(piece)
        self._grow(self._position)
        self._data[start : self._position] = piece
        return len(piece)

    def truncate(self, size: int | None = None) -> int:
        size = self._position if size is None else size
        self._grow(size)
        del self._data[size:]
        return size

    def _grow(self, size: int) -> None:
        more = max(0, size - len(self._data))
        self._disk.use_room(more)
        self._data += bytes(min(more, MAX_BYTES))


def opened(file: Any, wanted: str) -> TextFile:
    if type(file) is not TextFile:
        raise AttributeError(f"'{type(file).__name__}' object has no attribute '{wanted}'")
    return file


def file_method(name: str) -> Callable[..., Any]:
    """One fixed method of a file. The running program never chooses the name."""

    def apply(file: Any, *arguments: Any) -> Any:
        return getattr(opened(file, name), name)(*arguments)

    apply.method_name = name  # type: ignore[attr-defined]
    return apply


def is_closed(file: Any) -> bool:
    return opened(file, "closed").closed


def next_line(file: Any) -> str:
    return next(opened(file, "__next__"))


def at_end(file: Any) -> bool:
    return opened(file, "readline").is_at_end()
