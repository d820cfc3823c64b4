"""Gives a course out: its site, the browser's scripts and Python, its wheel, and the push to a host."""
