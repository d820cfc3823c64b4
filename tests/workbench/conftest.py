import pytest
from support.sites import served
from support.workbench import bare_engine, built_workbench, popup_of
from support.workbench_page import WorkbenchTab, workbench_tabs


@pytest.fixture(scope="session")
def workbench_site(tmp_path_factory):
    """The full edition's workbench, without the site's other pages."""
    return built_workbench(tmp_path_factory.mktemp("workbench") / "site")


@pytest.fixture(scope="session")
def address(workbench_site):
    """Of the subfolder that it is served from, with a slash at the end."""
    with served(workbench_site) as url:
        yield url


@pytest.fixture(scope="session")
def engine(browser, workbench_site, address):
    with bare_engine(browser, workbench_site, address) as engine:
        yield engine


@pytest.fixture(scope="session")
def only_tab(browser, address):
    with workbench_tabs(browser, address) as new_tab:
        yield new_tab()


@pytest.fixture
def tab(only_tab):
    """An empty program, in a page whose engine starts once."""
    return only_tab.reset()


@pytest.fixture(scope="module")
def opener(browser, address):
    with workbench_tabs(browser, address, with_engine=False) as new_tab:
        page = new_tab().page
        page.goto(f"{address}workbench/licences/index.html")
        yield page


@pytest.fixture
def blank_tab(opener, address):
    """With empty storage, and no engine."""
    with popup_of(opener) as page:
        yield WorkbenchTab(page, address)
