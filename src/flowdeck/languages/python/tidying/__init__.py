"""Stage 4: passes from tree to tree that make a draft read as a teacher would write it.

Each rewrite states the condition under which it keeps the meaning, and is made only where that is sure to hold.
"""
