"""Launch code for both programs: reads the options, and ends politely on Ctrl-C."""

import argparse
import os
import random
import sys
from collections.abc import Callable


def launch(main: Callable[..., None], name: str, limits: dict[str, tuple[int, int]]) -> None:
    """Calls main with the options that were given. limits has each one's lowest and highest value."""
    parser = argparse.ArgumentParser(prog=name, description=main.__doc__)
    for option, (low, high) in limits.items():
        parser.add_argument(f"--{option}", type=int, default=argparse.SUPPRESS, help=f"{low} to {high}")
    parser.add_argument("--seed", type=int, help="the same seed gives the same game")
    given = vars(parser.parse_args())
    seed = given.pop("seed")
    for option, value in given.items():
        low, high = limits[option]
        if not low <= value <= high:
            parser.error(f"--{option} must be from {low} to {high}")
    if seed is not None:
        random.seed(seed)
    try:
        main(**given)
        sys.stdout.flush()
    except KeyboardInterrupt:
        print("\nStopped.")
    except BrokenPipeError:
        # Whatever was reading the printout has finished, so throw the rest away.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
