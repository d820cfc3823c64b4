"""The entries that a user gives `verify`: in files, or piped in."""

import os
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue

from flowdeck.intake.texts import DISK, decode

MOST_PIPED_BYTES = 100_000
IDLE_SECONDS, MOST_SECONDS = 2, 10


def _entries(data: bytes, name: str) -> tuple[str, ...]:
    text = decode(data, name).replace("\r\n", "\n").replace("\r", "\n")
    return tuple(text.removesuffix("\n").split("\n")) if text else ()


def from_file(path: Path) -> tuple[str, ...]:
    return _entries(DISK.data(path), str(path))


def from_pipe(warn: Callable[[str], None]) -> tuple[str, ...]:
    """Nothing from a terminal. An editor or a build tool may leave a pipe open and idle, so the wait is bounded."""
    if not sys.stdin or sys.stdin.isatty():
        return ()
    pieces: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_read_into, args=[pieces], daemon=True).start()  # Windows can't poll a pipe
    data, deadline = b"", time.monotonic() + MOST_SECONDS
    with suppress(Empty):
        while len(data) <= MOST_PIPED_BYTES and time.monotonic() < deadline:
            piece = pieces.get(timeout=IDLE_SECONDS)
            if not piece:
                return _entries(data, "standard input")
            data += piece
    entries = _entries(data[: data.rfind(b"\n") + 1], "standard input")
    warn(f"standard input has not ended; going on with its {len(entries):,} lines so far")
    return entries


def _read_into(pieces: SimpleQueue[bytes]) -> None:
    """Reads below sys.stdin, whose lock would otherwise be held when the process ends."""
    size = 0
    with suppress(OSError):
        while size <= MOST_PIPED_BYTES and (piece := os.read(sys.stdin.fileno(), 8192)):
            pieces.put(piece)
            size += len(piece)
    pieces.put(b"")
