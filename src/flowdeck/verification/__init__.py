"""Shows that a program's Python, pseudocode and charts agree."""
