"""Graphviz and its font libraries report trouble only by printing it, from C."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def caught_messages() -> Iterator[list[str]]:
    """Keeps them off standard error. The list holds their lines once the block has ended."""
    messages: list[str] = []
    with tempfile.TemporaryFile() as report:
        standard_error = os.dup(2)
        os.dup2(report.fileno(), 2)
        try:
            yield messages
        finally:
            os.dup2(standard_error, 2)
            os.close(standard_error)
            report.seek(0)
            messages += report.read().decode(errors="replace").splitlines()
