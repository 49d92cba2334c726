import os
import shutil
from contextlib import ExitStack

import pytest

from tests.support.servers import ServerProcess
from tests.web.guest import PHONE, Guest
from tests.web.site import SiteProcess

QUIET_BROWSER = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="module")
def browser():
    """For a module only: while Playwright runs it keeps an asyncio loop going in this thread."""
    names = ("chromium", "chromium-browser", "google-chrome")
    path = os.environ.get("DONKA_BROWSER") or next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.skip("no Chromium: install it, or name one in DONKA_BROWSER, to test the page")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET_BROWSER)


@pytest.fixture
def site(tmp_path):
    """Starts `donka-server` with those flags, and `donka-web` in front of it."""
    with ExitStack() as running:

        def start(*flags):
            server = running.enter_context(ServerProcess(tmp_path / "data", *flags))
            return running.enter_context(SiteProcess(server, tmp_path / "web.log"))

        yield start


@pytest.fixture
def arrive(browser):
    """Opens a browser of its own at a site. No guest may have met a fault by the test's end."""
    guests = []

    def open_browser(site, device=PHONE, **options):
        guests.append(Guest.at(browser, site, device, **options))
        return guests[-1]

    yield open_browser
    for guest in guests:
        guest.page.context.close()
    assert [fault for guest in guests for fault in guest.faults] == []
