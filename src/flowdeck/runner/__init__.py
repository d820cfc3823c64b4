"""Runs pseudocode and charts, and records traces."""
