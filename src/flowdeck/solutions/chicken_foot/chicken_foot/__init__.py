"""Chicken Foot: a game of dominoes that the computer plays against itself."""
