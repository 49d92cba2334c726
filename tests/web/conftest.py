from contextlib import ExitStack

import pytest

from tests.support.servers import ServerProcess
from tests.web.guest import CHROMIUM, PHONE, Guest, open_chromium
from tests.web.site import SiteProcess


@pytest.fixture(scope="module")
def browser():
    """For a module only: while Playwright runs it keeps an asyncio loop going in this thread."""
    if not CHROMIUM:
        pytest.skip("no Chromium: install it, or name one in DONKA_BROWSER, to test the page")
    with open_chromium() as chromium:
        yield chromium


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
