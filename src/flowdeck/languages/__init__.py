"""The languages that a program can be written in. Each is a folder here, and a row in registry.py."""
