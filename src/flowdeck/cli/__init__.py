"""The command line: options and messages only. Only one command's module is loaded, to start quickly."""

import sys
from importlib import import_module

import click

from flowdeck.algorithm.errors import FlowdeckError, UsageError
from flowdeck.cli.console import abandon_output, prepare_streams, report

COMMANDS = {  # each one's module and function
    "chart": ("charting", "chart"),
    "check": ("checking", "check"),
    "checks": ("checking", "checks"),
    "cpp": ("writing", "cpp"),
    "diagrams": ("courses", "diagrams"),
    "grades": ("grades", "grades"),
    "list": ("assignments", "list_programs"),
    "mark": ("marking", "mark"),
    "new": ("courses", "new"),
    "pseudocode": ("writing", "pseudocode"),
    "publish": ("courses", "publish"),
    "python": ("writing", "python"),
    "review": ("review", "review"),
    "run": ("running", "run"),
    "site": ("courses", "site"),
    "submit": ("assignments", "submit"),
    "trace": ("tracing", "trace"),
    "verify": ("verifying", "verify"),
    "worksheet": ("worksheets", "worksheet"),
}


class LazyGroup(click.Group):
    """Loads only the command that is asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        for name in [cmd_name] if cmd_name in COMMANDS else COMMANDS:  # click needs them all to suggest one
            module, function = COMMANDS[name]
            self.add_command(getattr(import_module(f"flowdeck.cli.{module}"), function))
        return super().get_command(ctx, cmd_name)


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="flowdeck")
def commands() -> None:
    """Flowcharts and pseudocode, generated from Python and run to show that they agree.

    TARGET is a program from `flowdeck list`, a .py or .cpp file, a folder that holds one program, or a
    .pseudo, .txt, .docx, .drawio or .fprg file. For run and trace it may also be a folder of .dot charts.
    """


def main() -> None:
    prepare_streams()
    try:
        commands.main(prog_name="flowdeck", standalone_mode=False)
        sys.stdout.flush()
    except click.ClickException as error:
        error.show()
        sys.exit(error.exit_code)
    except FlowdeckError as error:
        report(error)
        sys.exit(2 if isinstance(error, UsageError) else 1)
    except (click.Abort, KeyboardInterrupt):
        click.echo("Stopped.", err=True)
        sys.exit(130)
    except BrokenPipeError:
        abandon_output()
    except RecursionError:
        sys.exit("the program is nested too deeply to read; split it into functions")
    except OSError as error:
        abandon_output()
        sys.exit(f"{error.filename or 'flowdeck'}: {error.strerror}")
