"""Writes a tree as plain Python that does what the runner does. `program.write` is the way in."""
