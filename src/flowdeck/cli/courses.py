"""The commands that make a course, and build and publish its site."""

from pathlib import Path

import click

from flowdeck.algorithm.errors import FlowdeckError, Problems
from flowdeck.cli.console import end_with, save_and_list, warn
from flowdeck.cli.options import PATH
from flowdeck.course import catalog
from flowdeck.course.starting import new_course
from flowdeck.files import files_in
from flowdeck.publishing import push
from flowdeck.saving import RECORD, read_record
from flowdeck.verification import committed


def course_folder() -> Path:
    folder = catalog.current().folder
    if folder is None:
        hint = "`flowdeck new DIR` makes a course."
        raise FlowdeckError("this command needs a checkout of flowdeck, or a course's folder", hint=hint)
    return folder


@click.command()
@click.argument("folder", metavar="DIR", type=PATH)
@click.option("--name", default="", help="The course's name.  [default: the folder's]")
def new(folder: Path, name: str) -> None:
    """Make a course of your own, with one small assignment."""
    save_and_list(folder, new_course(folder, name), name)
    click.echo("In that folder, try `flowdeck list`, `flowdeck verify` and `flowdeck site`.", err=True)


@click.command()
def diagrams() -> None:
    """Write the course's charts and pseudocode, to keep in git."""
    end_with([*catalog.current().problems, *committed.update(course_folder())])


@click.command()
@click.option("--student", is_flag=True, help="Build site-student/, which has only the released solutions.")
@click.option("--pages-only", is_flag=True, help="Generate the pages, and leave the build to you.")
def site(student: bool, pages_only: bool) -> None:
    """Build the course's site."""
    click.echo(built_site(student, pages_only))


def built_site(student: bool, pages_only: bool = False) -> Path:
    from flowdeck.publishing.site.build import build_site  # or --help would take a third longer

    return build_site(course_folder(), student, pages_only)


@click.command()
@click.argument("repository")
@click.option("--with-solutions", is_flag=True, help="Publish the full edition, with every solution.")
def publish(repository: str, with_solutions: bool) -> None:
    """Build the student edition, and push it to a git repository.

    It replaces the branch gh-pages there, if flowdeck made it. REPOSITORY is an address, a path, or the name of a
    remote.
    """
    with push.branch_of(push.address_of(repository, course_folder())) as branch:
        try:
            built = built_site(student=not with_solutions)
        except Problems as mistakes:
            raise Problems([*mistakes.errors, FlowdeckError("Nothing was published.")]) from None
        present, ours = files_in(built).keys(), {*read_record(built / RECORD), push.DOMAIN}
        branch.replace(built, present & ours)
    if left_out := sorted(present - ours):
        warn(f"only what flowdeck built was published, and not {', '.join(left_out[:5])}")
    others = branch.other_refs
    released = ", ".join(catalog.current().released)
    solutions = "every solution" if with_solutions else f"the solutions of {released}" if released else "no solution"
    click.echo(f"Published {built.name}, with {solutions}, to {push.BRANCH} of {repository}.")
    if others and not with_solutions:
        warn(f"{repository} also has {', '.join(others[:5])}. If solutions are there, keep that repository private")
