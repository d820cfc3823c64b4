"""The command that writes pseudocode as Python."""

from __future__ import annotations

import sys
from pathlib import Path

import click

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.cli.console import warn_about
from flowdeck.cli.options import find, out_option, reading_options
from flowdeck.cli.saving import save_and_list
from flowdeck.languages.registry import CHARTS, PSEUDOCODE


@click.command()
@click.argument("file")
@out_option
@reading_options
def python(file: str, out: Path | None, notation: str | None, strict: bool) -> None:
    """Write pseudocode as Python."""
    target = find(file, notation, strict)
    if target.language is not PSEUDOCODE:
        what = "holds charts" if target.language is CHARTS else f"is {target.language.title} already"
        raise FlowdeckError(f"{file} {what}", hint="Name a .pseudo, .txt or .docx file of pseudocode.")
    text = target.in_python
    warn_about(target)
    if out:
        save_and_list(out, {f"{target.name}-python.py": text.encode()}, target.path.resolve())
    else:
        sys.stdout.write(text)
