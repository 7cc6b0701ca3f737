"""A real server in a process of its own, and a real browser at its seats."""

import os
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Error, expect, sync_playwright

from tests.forking import CAN_FORK, Fork

PHONE, LAPTOP = 360, 1280
AXE = Axe().axe_script
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
# With no graphics card, Chromium would imitate one in a process of its own.
_QUIET += ["--disable-gpu", "--disable-software-rasterizer"]
# Each further process costs time to start, and no page here is from another site.
_QUIET += [
    "--disable-site-isolation-trials",
    # The second keeps a tab's frame from one page to the next.
    "--enable-features=NetworkServiceInProcess2,RenderDocument:level/crashed-frame",
    "--in-process-gpu",
]
# The headless shell comes first because it takes a third less time.
_CHROMIUMS = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "chrome",
    "msedge",
)
# Only an experimental rule, which is not run, needs axe's slow copy of the stylesheets.
_VIOLATIONS = """axe.run({
    resultTypes: ["violations"], selectors: false, preload: {assets: ["media"]}}).then(
    found => found.violations.map(each => `${each.id}: ${each.nodes[0].html.slice(0, 200)}`))"""

expect.set_options(timeout=15_000)


def missing(what, how):
    """On a user's machine a missing program skips its tests. In CI it fails them."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} was not found. {how}")


def launch(playwright):
    found = filter(None, map(shutil.which, _CHROMIUMS))
    path = os.environ.get("KOLVIR_CHROMIUM") or next(found, None)
    return playwright.chromium.launch(executable_path=path, args=_QUIET)


def barriers(page):
    """What axe finds wrong with a page, and whether it is too wide for its window."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE)
    found = page.evaluate(_VIOLATIONS)
    fits = page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    return found if fits else [*found, "scrolls sideways"]


def assert_usable(page):
    found = barriers(page)
    assert not found, found


def show_moves(page):
    """On a phone, brings out a player's sheet and the screens that ask nothing."""
    if page.viewport_size["width"] < LAPTOP:
        page.locator("#show-moves").check()
    return page


def open_draft(page, words=""):
    """The GM's draft that has these words, which she opens if it is only listed."""
    draft = page.locator("#rulings .draft", has_text=words)
    if draft.locator("> details").get_attribute("open") is None:
        draft.locator("summary.asked").click()
    return draft


def _spawn(arguments, log):
    with log.open("a") as stderr:
        return subprocess.Popen(
            [sys.executable, "-m", "kolvir", *arguments],
            stdout=subprocess.PIPE,
            stderr=stderr,
            encoding="utf-8",
            env={**os.environ, "PYTHONUTF8": "1"},
        )


class Site:
    """`kolvir demo` or `kolvir serve`. The browser may be None."""

    def __init__(self, browser, folder, *arguments, forked=False):
        """With no browser and unless `forked`, it starts as a user's does."""
        self.browser = browser
        self.run = Fork if CAN_FORK and (browser or forked) else _spawn
        self.folder = Path(folder)
        self.arguments = arguments
        self.port = 0
        self.links = {}
        self.faults = []
        self._contexts = []
        self._process = None

    def start(self):
        arguments = [*self.arguments, "--no-browser"]
        arguments += ["--data", str(self.folder / "data"), "--port", str(self.port)]
        self._process = self.run(arguments, self.folder / "server.log")
        last = "Projector" if "demo" in self.arguments else "New campaign"
        for line in self._process.stdout:
            name, _, url = line.strip().rpartition(": ")
            if name:
                self.links[name] = url
            if name == last:
                self.port = int(url.split("/")[2].rpartition(":")[2])
                return self
        raise AssertionError(f"The server stopped:\n{self.log}")

    @property
    def pid(self):
        return self._process.pid

    @property
    def log(self):
        return (self.folder / "server.log").read_text(encoding="utf-8")

    def stop(self):
        self._process.terminate()
        self._process.communicate(timeout=20)

    def kill(self):
        self._process.kill()
        self._process.communicate()

    def restart(self):
        self.stop()
        self.start()

    def open(self, seat, width=LAPTOP, **options):
        """A seat's first page, by its name or its link, in a browser of its own."""
        context = self.browser.new_context(viewport={"width": width, "height": 800}, **options)
        context.set_default_timeout(15_000)
        self._contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", self._note_blocked)
        page.goto(self.links.get(seat, seat))
        return page

    def close(self):
        self.close_pages()
        self.stop()

    def close_pages(self):
        while self._contexts:
            context = self._contexts.pop()
            # Chromium can hang on closing a page that is on its way to another.
            for page in context.pages:
                with suppress(Error):
                    page.goto("about:blank")
            context.close()

    def _note_blocked(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        try:
            chromium = launch(playwright)
        except Error:
            missing(
                "Chromium", "Install it, run `playwright install chromium`, or set KOLVIR_CHROMIUM."
            )
        yield chromium
        chromium.close()


@pytest.fixture
def live(browser, tmp_path_factory):
    """Serves a rulebook's demo or, with no rulebook, no campaign."""
    sites = []

    def serve(book=None):
        arguments = ("demo", "--rulebook", book) if book else ("serve",)
        sites.append(Site(browser, tmp_path_factory.mktemp("site"), *arguments).start())
        return sites[-1]

    yield serve
    for site in sites:
        site.close()
        assert not site.faults
        assert "Traceback" not in site.log, site.log
