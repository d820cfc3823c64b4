import gc
import os
import shutil
import sys
from collections import defaultdict

import pytest
from hypothesis import HealthCheck, settings
from support import jobs
from support.compiler import Compiler
from support.courses import ODD_NAME, edit, new_course
from support.running import flowdeck
from support.sweeping import IS_SWEEP, some

from flowdeck.files import write_all
from flowdeck.marking import workers
from flowdeck.target import Target

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# Containers often switch bytecode off. Every process that a test starts would then compile whatever has been edited.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

gc.set_threshold(20_000)  # or the collector goes through each program's tree many times while it is in use


# Fixtures whose tests all go to one worker.
SLOW_TO_MAKE = {"site", "student_site", "built_course", "engine", "only_tab", "gxx"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    leave_out_like_cases(config, items)
    share_among_workers(items)


def leave_out_like_cases(config, items):
    """`@pytest.mark.some(3)` keeps three of a test's cases, unless this is a sweep.

    `some(0)` is for a long journey whose steps other tests take too, or that repeats one in another browser.
    """
    cases = defaultdict(list)
    for item in items:
        if marker := item.get_closest_marker("some"):
            cases[item.path, item.originalname, marker.args[0]].append(item)
    left_out = {item for (*_, count), alike in cases.items() for item in set(alike) - set(some(alike, count))}
    config.hook.pytest_deselected(items=list(left_out))
    items[:] = [item for item in items if item not in left_out]


def share_among_workers(items):
    """A worker takes a file at a time. Those that need a browser are the longest, so go first, and all end together."""
    groups = defaultdict(list)
    for item in items:
        group = min(SLOW_TO_MAKE.intersection(item.fixturenames), default=f"{item.path.parent.name}.{item.path.stem}")
        item.add_marker(pytest.mark.xdist_group(group))
        groups[group].append(item)
    in_order = sorted(groups.values(), key=lambda group: not any("browser" in item.fixturenames for item in group))
    items[:] = [item for group in in_order for item in group]


@pytest.fixture(scope="session", autouse=True)
def own_settings(tmp_path_factory):
    """So that the records of what the tests write stay out of the developer's own."""
    os.environ["XDG_CONFIG_HOME"] = os.environ["APPDATA"] = str(tmp_path_factory.mktemp("settings"))


@pytest.fixture(scope="session", autouse=True)
def marking_in_this_process():
    """Gives the real `run_all`, for the tests that are about workers."""
    real = workers.run_all
    if not IS_SWEEP:
        workers.run_all = jobs.run_all_here
    return real


@pytest.fixture
def real_workers(marking_in_this_process, monkeypatch):
    monkeypatch.setattr(workers, "run_all", marking_in_this_process)


@pytest.fixture
def target(tmp_path):
    """Makes a target out of source text."""

    def make(text, name="program.py"):
        path = tmp_path / name
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return Target(path)

    return make


@pytest.fixture(scope="session")
def built_course(tmp_path_factory):
    """Its student site has the solution of its one assignment, and a page of the instructor's. Copy it to change it."""
    course = new_course(tmp_path_factory.mktemp("built") / "cs101", "--name", ODD_NAME)
    shutil.rmtree(course / "assignments/times_table")
    edit(course / "course.toml", "released = []", 'released = ["parking"]')
    write_all(course, {"home.md": b"We meet on **Mondays**.", "site-student/syllabus.html": b"Mine"})
    result = flowdeck("site", "--student", cwd=course)
    assert (result.returncode, result.stderr) == (0, "")
    return course


@pytest.fixture(scope="session")
def system_program():
    """Finds a program that is optional on a developer's machine, but not in CI."""

    def find(*names):
        path = next(filter(None, map(shutil.which, names)), None)
        if not path:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not installed")
        return path

    return find


@pytest.fixture(scope="session")
def gxx(system_program, tmp_path_factory):
    return Compiler(system_program("g++"), tmp_path_factory.mktemp("g++"))


@pytest.fixture(scope="session")
def browser(system_program):
    """Tests start no Playwright of their own, since a thread can hold only one."""
    from playwright.sync_api import sync_playwright  # here, since CI's newest Python has none
    from support.workbench import BROWSERS, FOR_TESTS

    path = system_program(*BROWSERS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FOR_TESTS)
