"""Imports point one way, and the tools know no assignment."""

import ast
import re
import sys

import pytest
from support.running import ROOT

from flowdeck.course import catalog

PACKAGE = ROOT / "src" / "flowdeck"
LAYERS = ["algorithm", "files", "pseudocode", "python", "flowchart", "runner", "documents", "target", "course", "cli"]
TOOLS = [path for path in PACKAGE.rglob("*.py") if path.relative_to(PACKAGE).parts[0].removesuffix(".py") in LAYERS]


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module


def test_imports_point_towards_the_algorithm():
    for path in TOOLS:
        layer = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        used = {name.split(".")[1] for name in imports(path) if name.startswith("flowdeck.")}
        assert used <= set(LAYERS[: LAYERS.index(layer) + 1]), path
        assert layer == "python" or "ast" not in imports(path), path


def test_solutions_use_the_standard_library_only():
    for assignment in ("card_sums", "blackjack", "chicken_foot"):
        for path in (catalog.SOLUTIONS / assignment).rglob("*.py"):
            assert {name.split(".")[0] for name in imports(path)} <= sys.stdlib_module_names, path


def test_the_tools_name_no_assignment():
    for path in [*TOOLS, ROOT / "Makefile"]:
        assert not re.search("blackjack|chicken|card.sums", path.read_text("utf-8"), re.IGNORECASE), path


@pytest.mark.parametrize("name", ["part3", "blackjack", "chicken-foot", "chicken-foot-deal"])
def test_no_python_shows_in_the_pseudocode(name):
    code = re.sub(r'//.*|"[^"]*"', "", catalog.find_program(name).target.listing.text)
    assert re.findall(r"\b(?:self|None|Any|range\(|len\(|__\w+)|`|\[[^\]]*:", code) == []
