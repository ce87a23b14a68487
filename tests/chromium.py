"""Starts the browser for the tests of pages and of the app."""

import re
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
# Even with no window, Chromium builds an address bar and a spare process for each new page.
_UNUSED = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,SpareRendererForSitePerProcess"
)


@contextmanager
def chromium():
    if not CHROMIUM:
        pytest.skip("pages need chromium on PATH")
    with sync_playwright() as playwright:
        launch = playwright.chromium.launch
        # Only the last list of disabled features counts, so ours must repeat Playwright's.
        with launch(executable_path=CHROMIUM) as plain:
            command = plain.new_browser_cdp_session().send("SystemInfo.getInfo")["commandLine"]
        theirs = re.search(r"--disable-features=\S+", command)[0]
        yield launch(executable_path=CHROMIUM, args=[f"{theirs},{_UNUSED}"])
