"""Finds the programs in a hand-in, among its name, prose, headings, tables and charts."""
