"""What several commands take. The course is imported only when it is needed, so that a file is charted sooner."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.cli.console import warn
from flowdeck.languages.pseudocode.notation import NOTATIONS
from flowdeck.languages.registry import PSEUDOCODE
from flowdeck.target import Target, is_path

Command = Callable[..., Any]
PATH = click.Path(path_type=Path)


def find(word: str, notation: str | None = None, strict: bool = False, part: str = "") -> Target:
    if is_path(word) and (Path(word).suffix or Path(word).exists()):  # then no course need be read
        target = Target(Path(word))
    else:
        from flowdeck.course import catalog

        target = catalog.current().find_target(word)
    target = target.read_with(
        notation=notation or "",
        strict=strict,
        part=part.lower(),
        is_solution=is_solution,
        class_notation=class_notation,
    )
    if target.language is not PSEUDOCODE and notation:
        raise click.UsageError("--notation is for a file of pseudocode.")
    if strict and notation not in (None, "textbook"):
        raise click.UsageError("--strict takes only the textbook's notation, so leave --notation out.")
    return target


def find_to_run(word: str, arguments: tuple[str, ...], notation: str | None, strict: bool, part: str) -> Target:
    """It says how pseudocode was read, unless there are problems to report in place of the run."""
    program = find(word, notation, strict, part)
    program.check_options(arguments)
    if (program.language is PSEUDOCODE or program.is_pasted_python) and not program.problems:
        for warning in program.warnings:
            warn(warning)
    return program


def is_solution(text: str) -> bool:
    from flowdeck.course import catalog

    return catalog.is_solution(text)


def class_notation() -> str:
    from flowdeck.course import settings

    return settings.class_notation()


def options(*decorators: Callable[[Command], Command]) -> Callable[[Command], Command]:
    def apply(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


def choice(flag: str, name: str, kinds: str, text: str) -> Callable[[Command], Command]:
    listed = kinds.split()
    kind = click.Choice(listed, case_sensitive=False)
    return click.option(flag, name, type=kind, default=listed[0], show_default=True, help=text)


def files_option(flag: str, name: str, text: str) -> Callable[[Command], Command]:
    return click.option(flag, name, multiple=True, type=PATH, metavar="FILE", help=text)


def course_paper() -> str:
    """A mistake in course.toml is for the course's own commands to report."""
    if click.get_current_context().params.get("kind") in ("svg", "dot", "txt"):
        return "letter"  # these have no paper, and so need not wait for the course to be read
    from flowdeck.course.settings import PaperSize, find_course_file, read_settings

    try:
        return read_settings(find_course_file()).paper.value
    except FlowdeckError:
        return PaperSize.LETTER.value


out_option = click.option("--out", type=PATH, metavar="DIR", help="The folder to write to.")
title_option = click.option("--title", default="", help="The title, for the heading.")
heading_options = options(
    click.option("--name", default="", help="Your name, for the heading."),
    click.option("--course", default="", help="Your course, for the heading."),
    click.option(
        "--paper",
        type=click.Choice(["letter", "a4"], case_sensitive=False),
        default=course_paper,
        help="The paper size.  [default: the course's, or letter]",
    ),
)
reading_options = options(
    click.option(
        "--notation",
        type=click.Choice(list(NOTATIONS), case_sensitive=False),
        help="Read pseudocode as this, whatever it looks like.",
    ),
    click.option("--strict", is_flag=True, help="Accept only the textbook's notation."),
    click.option("--part", default="", metavar="N", help="Of a file with several programs, the one to read, or all."),
)
with_file_option = files_option("--with-file", "handed_in", "Give the run a copy of this file. Repeat it for more.")
