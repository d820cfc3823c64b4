"""Passes that spell out, in the textbook's own terms, what a program in another notation leaves unsaid."""
