"""Assignments that have only a solution and examples."""

from functools import cache
from pathlib import Path

from flowdeck.course.assignment import read_assignment

SAMPLES = Path(__file__).parents[1] / "checking/answers/derived"  # model-labelled


def program_in(folder):
    return read_assignment(folder / "assignment.toml").programs[0]


sample = cache(lambda name: program_in(SAMPLES / name))


def with_solution(tmp_path, source, *examples):
    (tmp_path / "solution.py").write_text(source)
    tables = ", ".join(f'{{ title = "It", input = {typed.split()}, expect = {expect} }}' for typed, expect in examples)
    programs = f'[{{ name = "it", source = "solution.py", examples = [{tables}] }}]'
    (tmp_path / "assignment.toml").write_text(f'title = "It"\nhand_in = []\nprograms = {programs}\n')
    return program_in(tmp_path)
