"""The solutions, as they are handed in, run on the Python that Macs come with, and keep to first-year Python."""

import ast
import io
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from support.running import ROOT

from flowdeck.course.catalog import current
from flowdeck.course.hand_ins import hand_in_files, source_files
from flowdeck.documents.heading import Heading

ASSIGNMENTS = {assignment.name: assignment for assignment in current().assignments}
FIRST_YEAR_IMPORTS = {"argparse", "random", "dataclasses.dataclass", "typing.Optional"}
LATER_SYNTAX = (ast.Lambda, ast.Starred, ast.comprehension, ast.NamedExpr, ast.Yield, ast.Global, ast.Nonlocal)


def is_python39(name):
    return shutil.which(name) and subprocess.run([name, "-V"], capture_output=True).stdout.startswith(b"Python 3.9.")


@pytest.fixture(scope="module")
def python39(system_program):
    """pyenv puts a python3.9 on the PATH even when it can't start one."""
    names = [str(ROOT / "build" / "python3.9" / "bin" / "python"), "python3.9", "/usr/bin/python3"]
    return system_program(next(filter(is_python39, names), names[0]))


def unpack(assignment, folder):
    """The zip that is handed in or, if there is none, the files that the site offers."""
    if any(hand_in.kind == "zip" for hand_in in assignment.hand_in):
        archive = hand_in_files(assignment, Heading(), pytest.fail)[f"{assignment.name}.zip"]
        zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)
        return
    for program in assignment.programs:
        for name, path in source_files(program).items():
            (folder / name).write_bytes(path.read_bytes())


@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_every_example_runs_on_python_3_9_as_it_does_today(name, python39, tmp_path):
    unpack(ASSIGNMENTS[name], tmp_path)
    for program in ASSIGNMENTS[name].programs:
        module = ".".join(Path(program.source).with_suffix("").parts).removesuffix(".__main__")
        for example in program.examples:
            options = [*example.options, *(["--seed", str(example.seed)] if example.seed else [])]
            entries = "".join(f"{entry}\n" for entry in example.input)
            old, new = (
                subprocess.check_output([python, "-E", "-m", module, *options], input=entries, text=True, cwd=tmp_path)
                for python in (python39, sys.executable)
            )
            assert old == new
            assert [words for words in example.expect if words not in old] == []


@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_nothing_is_beyond_first_year(name):
    files = {path for program in ASSIGNMENTS[name].programs for path in source_files(program).values()}
    for path in files:
        for node in ast.walk(ast.parse(path.read_text("utf-8"), feature_version=(3, 9))):
            assert not isinstance(node, LATER_SYNTAX), (path, ast.unparse(node))
            if isinstance(node, ast.Import):
                assert {alias.name for alias in node.names} <= FIRST_YEAR_IMPORTS, path
            elif isinstance(node, ast.ImportFrom) and not node.level:
                assert {f"{node.module}.{alias.name}" for alias in node.names} <= FIRST_YEAR_IMPORTS, path
