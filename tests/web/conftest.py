import re
import subprocess
import sys
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from bjodds.web.export.site import export
from tests.chromium import chromium
from tests.web.using import PHONE, App

expect.set_options(timeout=60_000)  # Python starts slowly in a browser on a busy machine.


@pytest.fixture(scope="package")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="package")
def server():
    """The address of `bjodds web`."""
    command = [sys.executable, "-m", "bjodds", "web", "--no-open", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        yield re.search(r"http://\S+", process.stdout.readline())[0]
        process.terminate()


@pytest.fixture(scope="package")
def site_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host") / "some" / "folder"
    export(folder, print)
    return folder


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def hosting(folder):
    """The address of a folder, two levels down a plain file server."""
    handler = partial(QuietHandler, directory=folder.parent.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as host:
        threading.Thread(target=host.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{host.server_port}/{folder.parent.name}/{folder.name}/"
        finally:
            host.shutdown()


@pytest.fixture(scope="package")
def site(site_folder):
    with hosting(site_folder) as address:
        yield address


@pytest.fixture
def launch(browser):
    """Opens the app on a new device. It must raise no error, and load nothing from elsewhere."""
    contexts, trouble = [], []

    def launch(root, screen=PHONE, **options):
        size = dict(zip(("width", "height"), screen))
        touch = {"has_touch": True, "is_mobile": True} if screen[0] < 900 else {}
        contexts.append(context := browser.new_context(viewport=size, **touch, **options))
        context.on("weberror", lambda error: trouble.append(error.error))
        context.on("request", lambda sent: sent.url.startswith(root) or trouble.append(sent))
        return App(context.new_page(), root)

    yield launch
    for context in contexts:
        context.close()
    assert trouble == []


@pytest.fixture(params=["server", pytest.param("site", marks=pytest.mark.site)])
def root(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def app(launch, root):
    """Each of the app's two forms, on a small phone."""
    return launch(root)
