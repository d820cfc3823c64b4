"""Stage 2: Python's syntax as a draft tree that does the same things in the same order, however clumsily."""
