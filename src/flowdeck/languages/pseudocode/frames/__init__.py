"""Parses the lines that open, divide and close blocks."""
