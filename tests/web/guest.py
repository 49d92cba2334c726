"""Someone with a browser, who finds things by the names that a screen reader would give them."""

import itertools
import json
import os
import shutil
from contextlib import contextmanager

from donka_client.text import commands, people
from donka_client.text.phrase import Command
from donka_client.web.words import BrowserWords

PATIENCE = 60_000
LONGER_THAN_A_BOUNCE = 60
NAMES = (f"Ana {n}" for n in itertools.count())

# The shell comes first, since a whole Chromium spends a second on each window's own controls.
_USUAL = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
_NAMES = (os.environ["DONKA_BROWSER"],) if "DONKA_BROWSER" in os.environ else _USUAL
CHROMIUM = next(filter(None, map(shutil.which, _NAMES)), None)
QUIET_BROWSER = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@contextmanager
def open_chromium():
    from playwright.sync_api import sync_playwright  # with no browser, it need not be installed

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET_BROWSER)


def device(width, height, touch=True):
    return {"viewport": {"width": width, "height": height}, "has_touch": touch, "is_mobile": touch}


PHONE, SMALL_PHONE, TURNED_PHONE = device(360, 640), device(320, 568), device(568, 270)
TABLET, DESKTOP = device(820, 1180), device(1366, 768, touch=False)
SIZES = (SMALL_PHONE, TURNED_PHONE, device(640, 360), TABLET, DESKTOP, PHONE)

DUE = {
    "pass": ".pass",
    "play": ".my-turn .dock .status:not(.faint)",  # faint: the last cards play themselves
    "next": ".desk [data-key=next]",
    "over": ".desk [data-key=rematch]",
}


class Guest:
    def __init__(self, page, language, has_touch):
        self.page, self.t, self._has_touch = page, BrowserWords(language), has_touch
        self.faults, self._last_touched = [], None
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", self._note)

    @classmethod
    def at(
        cls, browser, site, device, language="en", path="", speed="instant", stored=None, **options
    ):
        documents = (stored or {"settings": {"speed": speed}}).items()
        items = [{"name": f"donka.{name}", "value": json.dumps(each)} for name, each in documents]
        state = {"origins": [{"origin": site.url.rstrip("/"), "localStorage": items}]}
        options = {"reduced_motion": "reduce", "storage_state": state, **device, **options}
        context = browser.new_context(locale={"en": "en-GB", "bg": "bg-BG"}[language], **options)
        guest = cls(context.new_page(), language, device["has_touch"])
        guest.page.goto(site.url + path)
        return guest

    def another_tab(self):
        other = Guest(self.page.context.new_page(), self.t.language, self._has_touch)
        other.page.goto(self.page.url)
        return other

    def _note(self, message):
        # A site that a test stops takes the socket with it, and any request for the icon, which
        # the browser repeats whenever it likes.
        url = message.location["url"]
        is_lost_icon = url.endswith("/favicon.svg") and "net::ERR_" in message.text
        is_lost_socket = "WebSocket connection" in message.text
        if message.type == "error" and not (is_lost_icon or is_lost_socket):
            self.faults.append(f"{url}: {message.text}")

    def _said(self, what, **values):
        what = what.label if isinstance(what, Command) else what
        return what if isinstance(what, str) else self.t(what, **values)

    def find(self, selector):
        return self.page.locator(selector)

    def touch(self, locator):
        locator.tap() if self._has_touch else locator.click()

    def button(self, what, **values):
        reachable = self.find(".doorstep, .cover, .line, .room:not([inert])")
        return reachable.get_by_role("button", name=self._said(what, **values)).first

    def tap(self, what, **values):
        self.touch(self.button(what, **values))

    def pick(self, *path):
        """Opens the menu, and taps its entries in turn."""
        self.tap(commands.MENU)
        for command in path:
            self.touch(self.find(".cover").get_by_role("button", name=self._said(command)))

    def choose(self, field, value):
        group = self.page.get_by_role("group", name=self._said(field), exact=True)
        self.touch(group.get_by_role("button", name=self._said(value), exact=True))
        group.get_by_role("button", name=self._said(value), pressed=True).wait_for()

    def sees(self, what, **values):
        self.find("#app").get_by_text(self._said(what, **values)).filter(
            visible=True
        ).first.wait_for()

    def answer(self, text):
        self.find(".prompt input").fill(text)
        self.tap(commands.OK)

    def sign_in(self, name, password=None):
        self.sees(people.ASK_NAME)
        self.answer(name)
        if password:
            self.find("input[type=password]").wait_for()
            self.answer(password)
        self.find(".room").wait_for()
        return self

    def type(self, line):
        self.page.keyboard.type(line[0])
        self.page.keyboard.insert_text(line[1:])
        self.page.keyboard.press("Enter")

    def hand(self):
        return self.find(".held").evaluate_all("cards => cards.map(each => each.dataset.card)")

    def touch_card(self, card):
        """Where a finger would, on the corner that no other card covers."""
        if self._has_touch and card == self._last_touched:
            self.page.wait_for_timeout(LONGER_THAN_A_BOUNCE)
        self._last_touched = card
        box = self.find(f"#app:has(~ #shield[hidden]) .held[data-card='{card}']").bounding_box()
        press = self.page.touchscreen.tap if self._has_touch else self.page.mouse.click
        press(box["x"] + 20, box["y"] + 20)

    def raise_card(self, card):
        self.touch_card(card)
        self.find(f".held.raised[data-card='{card}']").wait_for()

    def pass_three(self):
        self.find(".pass").wait_for()
        for card in self.hand()[-3:]:
            self.raise_card(card)
        self.touch(self.find(".pass"))
        self.find(".pass").wait_for(state="detached")

    def play_a_card(self):
        card = self.find(".my-turn .held:not([aria-disabled])").first.get_attribute("data-card")
        self.raise_card(card)
        self.touch_card(card)
        self.find(f".held[data-card='{card}']").wait_for(state="detached")

    def due(self):
        """What the page asks of the guest just now."""
        return self.page.evaluate(
            "(due) => Object.keys(due).find((key) => document.querySelector(due[key]))", DUE
        )

    def move(self):
        """Does what is due, if anything is, and says what that was."""
        due = self.due()
        if due == "pass":
            self.pass_three()
        elif due == "play":
            self.play_a_card()
        elif due == "next":
            self.touch(self.find(".desk [data-key=next]"))
            self.find(".desk [data-key=next]").wait_for(state="detached")
        return due

    def play_until(self, *goals):
        while True:
            self.find(", ".join(DUE.values())).first.wait_for()
            if self.due() in goals:
                return
            self.move()

    def open_table(self, target=20, clock=None):
        """With hints and easy bots. Returns the table's id."""
        self.tap(commands.NEW_TABLE)
        self.find(".field").first.wait_for()
        for line in ("bots 3", "hints yes", f"clock {clock or 'no'}", f"target {target}"):
            self.type(line)
        self.touch(self.find(".cover [data-key=ok]"))
        self.find(".cover").wait_for(state="detached")
        return self.find(".heading p").inner_text().split()[-1]

    def start(self):
        self.touch(self.find("[data-key=start]"))
        self.find(".pass").wait_for()
        self.find("#shield").wait_for(state="hidden")
        return self

    def close_page(self):
        self.find(".cover").wait_for()
        self.page.go_back()
        self.find(".cover").wait_for(state="detached")
