"""The standard streams: entries, messages, and the names of the files written."""

import io
import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import click

from flowdeck.algorithm.errors import FlowdeckError, Note, Problems, in_line_order
from flowdeck.saving import OutputFolder
from flowdeck.target import Target, source_line

MOST_PROBLEMS, MOST_NAMED = 100, 6


def warn(message: object) -> None:
    place, kind = getattr(message, "place", None), "note" if isinstance(message, Note) else "warning"
    words = ". ".join(filter(None, [getattr(message, "message", str(message)), getattr(message, "hint", "")]))
    click.echo(f"{f'{place}: ' if place else ''}{kind}: {words}", err=True)


def warn_about(program: Target) -> None:
    """For a command that goes ahead in spite of any problems."""
    for warning in in_line_order([*program.warnings, *program.problems, *program.advice]):
        warn(warning)


def report(error: FlowdeckError) -> None:
    with suppress(OSError):  # the message matters more than output that nobody is reading
        sys.stdout.flush()
    errors = error.errors if isinstance(error, Problems) else [error]
    for own in errors[:MOST_PROBLEMS]:
        line = source_line(own.place) if own.place else ""
        parts = [str(own), line and f"    {line}", own.hint]
        between = "\n" if own.place else " " if own.message.endswith("?") else ". "
        click.echo(between.join(filter(None, parts)), err=True)
    if len(errors) > MOST_PROBLEMS:
        click.echo(f"There are {len(errors) - MOST_PROBLEMS:,} more problems.", err=True)


def end_with(mistakes: list[FlowdeckError]) -> None:
    """For a command that has done what it could for the other assignments."""
    for mistake in {str(mistake): mistake for mistake in mistakes}.values():
        report(mistake)
    if mistakes:
        sys.exit(1)


def save(folder: Path, files: dict[str, bytes], source: object, earlier: Iterable[str] = ()) -> list[Path]:
    """`source` is what they were made from, or None if that is nobody's own work."""
    with OutputFolder(folder, source=source, earlier=earlier) as output:
        paths = output.write(files)
    tell_replaced(output.replaced)
    return paths


def save_and_list(folder: Path, files: dict[str, bytes], source: object) -> None:
    for path in save(folder, files, source):
        click.echo(path)


def tell_replaced(paths: list[Path]) -> None:
    if paths:
        more = f" and {len(paths) - MOST_NAMED} more" if len(paths) > MOST_NAMED else ""
        click.echo(f"note: replaced {', '.join(map(str, paths[:MOST_NAMED]))}{more}", err=True)


def read_line() -> str:
    sys.stdout.flush()
    line = sys.stdin.readline() if sys.stdin else ""
    if not line:
        raise EOFError("EOF when reading a line")
    return line.removesuffix("\n")


def prepare_streams() -> None:
    """A stream that was closed takes nothing. Pipes on Windows default to a code page that most text doesn't fit."""
    sys.stdout = sys.stdout or open(os.devnull, "w")
    sys.stderr = sys.stderr or open(os.devnull, "w")
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            is_piped_in = stream is sys.stdin and not stream.isatty()
            stream.reconfigure(encoding="utf-8-sig" if is_piped_in else "utf-8", errors="replace")
            if is_piped_in:
                stream.reconfigure(newline=None)


def abandon_output() -> None:
    """Or Python would try again to write what is left, and complain, as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
