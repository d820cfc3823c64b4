import pytest
from playwright.sync_api import sync_playwright
from support.sites import served
from support.workbench import BROWSERS, FOR_TESTS, built_workbench


@pytest.fixture(scope="module")
def browser(system_program):
    path = system_program(*BROWSERS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FOR_TESTS)


@pytest.fixture(scope="session")
def workbench_site(tmp_path_factory):
    """The full edition's workbench, without the site's other pages."""
    return built_workbench(tmp_path_factory.mktemp("workbench") / "site")


@pytest.fixture(scope="session")
def address(workbench_site):
    """Of the subfolder that it is served from, with a slash at the end."""
    with served(workbench_site) as url:
        yield url
