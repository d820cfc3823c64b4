"""Marks a class: finds each student's files, checks them, and writes marks, feedback and a summary."""
