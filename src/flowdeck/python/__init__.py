"""Reads Python into the tree, without running it. The only user of `ast`."""
