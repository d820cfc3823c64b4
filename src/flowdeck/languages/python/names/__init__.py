"""Stage 1: what each Python name refers to, and what pseudocode will call it."""
