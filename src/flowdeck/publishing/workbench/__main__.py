"""Builds the workbench alone, for work on it in a checkout."""

from pathlib import Path

import click

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.course import catalog
from flowdeck.publishing.bundling.stages import CHECKOUT
from flowdeck.publishing.edition import Edition
from flowdeck.publishing.workbench.page import PAGE, site_files
from flowdeck.saving import RECORD, OutputFolder


@click.command()
@click.argument("out", type=click.Path(path_type=Path))
@click.option("--student", is_flag=True, help="The edition that has no solutions.")
def main(out: Path, student: bool) -> None:
    try:
        files = site_files(Edition(catalog.current(), student), CHECKOUT / "docs/examples")
    except FlowdeckError as error:
        raise click.ClickException(f"{error}\n{error.hint}".strip()) from None
    with OutputFolder(out, out / RECORD) as output:
        output.remove(output.entries.keys() - files.keys())
        output.write(files)
    click.echo(out / PAGE)


if __name__ == "__main__":
    main()
