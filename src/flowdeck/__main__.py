"""Lets `python -m flowdeck` stand in for the `flowdeck` command."""

from flowdeck.cli import main

main()
