import pytest
from hypothesis import settings

from firefox import open_firefox
from support import AXE, open_browser, wcag_faults

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--corpus", help="a folder of outside puzzles with checked answers")
    parser.addoption("--windows", help="a folder that .ci/install-windows has filled")
    parser.addoption("--slow", action="store_true", help="run the tests marked slow too")


def pytest_runtest_setup(item):
    if item.get_closest_marker("slow") and not item.config.getoption("--slow", None):
        pytest.skip("no --slow was given")


@pytest.fixture
def corpus(request):
    """A function from a file pattern to the tab-separated rows of the corpus."""
    folder = request.config.getoption("--corpus", None)
    if not folder:
        pytest.skip("no --corpus=FOLDER was given")

    def rows(pattern):
        files = sorted((request.config.invocation_params.dir / folder).glob(pattern))
        assert files
        return [line.split("\t") for f in files for line in f.read_text("utf-8").splitlines()]

    return rows


@pytest.fixture(scope="session")
def browser():
    with open_browser() as opened:
        if opened is None:
            pytest.skip("there is no chromium or google-chrome on PATH")
        yield opened


@pytest.fixture(scope="session")
def tab(browser):
    """One page for test after test, since a new one takes longer than most tests do."""
    return browser.new_page()


@pytest.fixture
def visit(tab):
    """A function that opens a file. The test fails if the page errs or asks for anything else."""
    trouble, visited = [], set()
    listeners = {
        "pageerror": lambda error: trouble.append(error),
        "dialog": lambda dialog: trouble.append(dialog),
        "request": lambda request: request.url in visited or trouble.append(request.url),
    }
    for event, listener in listeners.items():
        tab.on(event, listener)
    tab.set_viewport_size({"width": 1280, "height": 720})

    def open_file(path):
        visited.add(path.as_uri())
        tab.goto(path.as_uri())
        return tab

    yield open_file
    if visited:
        tab.evaluate("addEventListener('pagehide', () => sessionStorage.clear())")
        tab.goto("about:blank")
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert trouble == []


@pytest.fixture(scope="session")
def firefox():
    with open_firefox() as tab:
        if tab is None:
            pytest.skip("there is no firefox-esr or firefox on PATH")
        yield tab


@pytest.fixture(params=["chromium", pytest.param("firefox", marks=pytest.mark.slow)])
def visit_in_both(request):
    """As `visit`, once in each browser. The page has only the methods of `firefox.Tab`."""
    if request.param == "chromium":
        yield request.getfixturevalue("visit")
        return
    tab = request.getfixturevalue("firefox")
    tab.set_viewport_size({"width": 1280, "height": 720})
    tab.errors.clear()

    def open_file(path):
        tab.goto(path.as_uri())
        return tab

    yield open_file
    assert tab.errors == []


@pytest.fixture
def accessible():
    """A function that holds an open page to WCAG 2.2 AA: as it is, then dark at a phone's width."""
    if not AXE.exists():
        pytest.skip("axe-core is not here. Run: npm install --prefix .venv axe-core")

    def check(page):
        assert wcag_faults(page) == []

    return check
