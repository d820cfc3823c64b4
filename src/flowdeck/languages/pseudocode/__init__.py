"""The pseudocode notation: its grammar, reader, writer and built-in functions."""
