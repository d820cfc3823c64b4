"""Starts the command line."""

import gc
import os
import sys


def main() -> None:
    _import_nothing_from_here()
    # The modules being loaded, and a large tree, hold no garbage, yet the collector would walk them over and over.
    gc.set_threshold(1_000_000)
    from flowdeck import cli

    try:
        cli.main()
    finally:
        gc.freeze()  # the process is ending, so a last collection would only take time


def _import_nothing_from_here() -> None:
    """A student's math.py may be in the current folder, which `python -m`, or PYTHONPATH, puts first on the path."""
    needed = (os.path.dirname(os.__file__), os.path.dirname(os.path.dirname(__file__)))

    def is_safe(entry: str) -> bool:
        return entry in needed or (os.path.exists(entry) and not os.path.samefile(entry, os.curdir))

    sys.path[:] = filter(is_safe, sys.path)
    if inherited := os.environ.get("PYTHONPATH"):  # by the processes that this one starts
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(is_safe, map(os.path.abspath, inherited.split(os.pathsep))))


if __name__ == "__main__":
    main()
