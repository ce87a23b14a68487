"""Times the exported app in Chromium, against the process `chart -o chart.html` at 86c88ed.

It needs the dev extra, chromium, npm and Linux. See docs/performance.md.
"""

import compileall
import gzip
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlencode

import click
from playwright.sync_api import Page, Playwright, sync_playwright
from tabulate import tabulate

from bjodds.rules.presets import PRESETS
from bjodds.web.export.site import export
from bjodds.web.screens import SCREENS

BASELINE = "86c88ed"
FURTHER_CHARTS = ("6D H17", "8D H17 LS", "2D H17 NDAS", "1D H17 6:5", "4D S17 RSA", "european")
# What a person must still give before these screens answer.
COMPLETIONS = {"ev": {"hand": "10,6", "vs": "10"}, "compare": {"second": "6D H17"}}
# Milliseconds from now, or from the page's first request, until the screen has its answer.
TIME_ANSWER = """(address) => new Promise((resolve) => {
    const start = address ? performance.now() : 0;
    if (address) location.hash = address;
    const area = document.querySelector("#outcome-area");
    const check = () => area.ariaBusy || resolve(performance.now() - start);
    new MutationObserver(check).observe(document.querySelector("#working"), { attributes: true });
    if (!address) check();
})"""


def baseline_seconds(scratch: Path) -> float:
    root = Path(__file__).parent.parent
    archive = subprocess.run(
        ["git", "archive", BASELINE], cwd=root, capture_output=True, check=True
    )
    subprocess.run(["tar", "x"], input=archive.stdout, cwd=scratch, check=True)
    compileall.compile_dir(scratch / "bjodds", quiet=1)  # As installing it does.
    command = [sys.executable, "-m", "bjodds", "chart", "-o", "chart.html"]
    seconds = []
    for _ in range(7):
        start = time.perf_counter()
        subprocess.run(command, cwd=scratch, env=os.environ | {"PYTHONPATH": "."}, check=True)
        seconds.append(time.perf_counter() - start)
    return statistics.median(seconds)


class Handler(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def hosting(folder: Path) -> Iterator[str]:
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{host.server_port}/"
        host.shutdown()


@contextmanager
def first_visit(playwright: Playwright) -> Iterator[Page]:
    """A new browser, the size of a phone's, that has cached nothing and will store nothing."""
    with playwright.chromium.launch(executable_path=shutil.which("chromium")) as browser:
        yield browser.new_page(viewport={"width": 390, "height": 844}, service_workers="block")


def seconds_for(page: Page, address: str = "") -> float:
    return page.evaluate(TIME_ANSWER, address) / 1000


def peak_megabytes(page: Page) -> float:
    """Of the process that holds the page and its worker."""
    session = page.context.browser.new_browser_cdp_session()
    processes = session.send("SystemInfo.getProcessInfo")["processInfo"]
    statuses = [Path(f"/proc/{p['id']}/status") for p in processes if p["type"] == "renderer"]
    return max(int(re.search(r"VmHWM:\s*(\d+)", s.read_text())[1]) for s in statuses) / 1024


def charts(playwright: Playwright, site: str, folder: Path) -> tuple[float, float, float]:
    """Median seconds for the first chart and for a further one, and the first's gzipped bytes."""
    firsts, further, fetched = [], [], set()
    for _ in range(5):
        with first_visit(playwright) as page:
            page.context.on("request", lambda sent: fetched.add(sent.url.removeprefix(site)))
            page.goto(f"{site}index.html")
            firsts.append(seconds_for(page))
            further += [
                seconds_for(page, f"chart?{urlencode({'rules': r})}") for r in FURTHER_CHARTS
            ]
    size = sum(len(gzip.compress((folder / path).read_bytes(), 6)) for path in fetched)
    return statistics.median(firsts), statistics.median(further), size


def screen(playwright: Playwright, site: str, preset: str, name: str) -> tuple[float, float, str]:
    """Seconds and megabytes as the screen's tab opens it, and any message in place of an answer."""
    options = {"rules": preset} | dict(SCREENS[name].starter) | COMPLETIONS.get(name, {})
    if preset == "double-exposure" and name == "ev":
        options["vs"] = "10,6"
    if preset == "british-pontoon" and name == "ev":
        del options["vs"]
    with first_visit(playwright) as page:
        page.goto(f"{site}#ev")  # Python starts, and solves nothing.
        seconds_for(page)
        seconds = seconds_for(page, f"{name}?{urlencode(options)}")
        messages = page.locator(".error:visible, #message p:visible").all_inner_texts()
        return seconds, peak_megabytes(page), "".join(messages[:1])[:50]


@click.command()
@click.option("--preset", "presets", multiple=True, help="[default: all]")
@click.option("--screen", "screens", multiple=True, help="[default: all]")
@click.option("--charts-only", is_flag=True, help="Time no screen of any preset.")
def main(presets: tuple[str, ...], screens: tuple[str, ...], charts_only: bool) -> None:
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder = Path(scratch, "site")
        export(folder, lambda _: None)
        baseline = baseline_seconds(Path(scratch))
        with hosting(folder) as site:
            first, further, size = charts(playwright, site, folder)
            times = {"The baseline process": baseline, "First chart": first, "Further": further}
            rows = [(name, seconds, seconds / baseline) for name, seconds in times.items()]
            print(tabulate(rows, ("", "Seconds", "Multiple"), "github", floatfmt=".2f"))
            print(f"\nBefore the first chart: {size / 1e6:.2f} MB gzipped.\n", flush=True)
            if charts_only:
                return
            print("| Preset | Screen | Seconds | Multiple | MB | Message |\n" + "|---" * 6 + "|")
            for preset in presets or PRESETS:
                for name in screens or [name for name in SCREENS if name != "grade"]:
                    seconds, megabytes, message = screen(playwright, site, preset, name)
                    figures = f"{seconds:.2f} | {seconds / baseline:.1f} | {megabytes:.0f}"
                    print(f"| {preset} | {name} | {figures} | {message} |", flush=True)


if __name__ == "__main__":
    main()
