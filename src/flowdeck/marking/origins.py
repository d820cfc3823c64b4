"""What a download's own times say of its age, where its names have no dates."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from flowdeck.intake.uploads import time_in_zip
from flowdeck.marking.platforms import Origin, SentFile
from flowdeck.saving import checksum

SETTLING_SECONDS = 5  # that may pass between writing a file and the last change to its entry on disk


def origin_of(source: Path, files: Iterable[SentFile]) -> Origin:
    """Of the files as they were found, and not of the marking folder's copies."""
    times, dates = list[float](), list[float]()
    for file in files:
        with suppress(OSError, ValueError, OverflowError):  # then it has no time to go by
            if file.members:
                dates.append(time_in_zip(Path(file.home), file.members[0]))
            else:
                status = Path(file.home).lstat()
                is_brought = status.st_mtime < status.st_ctime - SETTLING_SECONDS
                (dates if is_brought else times).append(status.st_mtime)
    folder = checksum(bytes(source.resolve())) if source.is_dir() else ""
    return Origin(folder, min(times + dates, default=0.0), max(times + dates, default=0.0), max(dates, default=0.0))


def is_dated_after(one: Origin, other: Origin) -> bool:
    """A plain copy of an old folder has new times, so those show only that the work is no later."""
    return one.date > other.last > 0


def is_updated(new: Origin, old: Origin, has_old_work: bool) -> bool:
    """Whether it is the same folder, with some files changed since, and not another that was put in its place."""
    if not (new.folder and old.folder):
        return False
    if new.folder == old.folder:
        return new.first <= old.last or not has_old_work
    return new.first == old.first and new.last > old.last  # it was moved
