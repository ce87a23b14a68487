import pytest

from tests.chromium import chromium
from tests.output.browsing import chart_page, settle


@pytest.fixture(scope="package")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a page from a file. It must raise no error, and load nothing."""
    opened, trouble = [], []

    def visit(html=None, screen=None, **options):
        path = tmp_path / f"{len(opened)}.html"
        path.write_text(html or chart_page(), "utf-8")
        if screen:
            size = dict(zip(("width", "height"), screen))
            options |= {"viewport": size, "has_touch": True, "is_mobile": True}
        opened.append(page := browser.new_page(**options))
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("request", lambda sent: sent.is_navigation_request() or trouble.append(sent))
        page.goto(path.as_uri())
        if options.get("java_script_enabled", True):
            settle(page)
        return page

    yield visit
    for page in opened:
        page.close()
    assert trouble == []
