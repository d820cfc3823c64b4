"""Saves a command's files, and says which of them took the place of others."""

from collections.abc import Iterable
from pathlib import Path

import click

from flowdeck.saving import OutputFolder

MOST_NAMED = 6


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
