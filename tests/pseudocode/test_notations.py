"""Other notations give the right results as text, as saved charts, and rewritten in the textbook's."""

from pathlib import Path

import psei
import pytest
from support.typed import cases, every_way, typed

from flowdeck.target import Target

HERE = Path(__file__).parent
CAMBRIDGE = cases(HERE / "cambridge.txt")
CLASSROOM = cases(HERE / "classroom.txt") | cases(HERE / "by_value.txt")  # psei refuses the second


@pytest.mark.parametrize("path", sorted((HERE / "samples" / "run").glob("*.pseudo")), ids=lambda path: path.stem)
def test_a_sample_gives_its_result(path, tmp_path):
    given = path.with_suffix(".in")
    result = every_way(Target(path), tmp_path, given.read_text().splitlines() if given.exists() else ())
    assert (result.output.split(), result.error) == (path.with_suffix(".out").read_text().split(), "")


@pytest.mark.parametrize("title", CLASSROOM)
def test_a_classroom_program_gives_its_result(title, tmp_path):
    source, entries, printed = CLASSROOM[title]
    result = every_way(typed(tmp_path, source), tmp_path, entries)
    assert (result.output.split(), result.error) == (printed, "")


@pytest.mark.parametrize("title", CAMBRIDGE)
def test_a_cambridge_program_runs_as_it_does_in_psei(title, tmp_path):
    source, entries, _ = CAMBRIDGE[title]
    printed, fails = [], False
    try:
        psei.run_source(source, psei.Runtime(input_provider=iter(entries).__next__, output_writer=printed.append))
    except psei.errors.PseudoRuntimeError:
        fails = True
    result = every_way(typed(tmp_path, source), tmp_path, entries)
    assert printed and (result.output.splitlines(), bool(result.error)) == (printed, fails)
