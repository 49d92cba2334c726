"""Someone with a browser, who finds things by the names that a screen reader would give them."""

import itertools
import json
import os
import shutil
import time
from contextlib import contextmanager

from donka_client.text import commands, people
from donka_client.text.phrase import Command
from donka_client.web.words import BrowserWords

PATIENCE = 60_000
LONGER_THAN_A_BOUNCE = 0.06
PASSWORD = "kupa-i-pika"
NAMES = (f"Ana {n}" for n in itertools.count())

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
    # Each window would load two pages for its address bar, and keep a spare process. That takes
    # longer than most tests. This list replaces Playwright's, of which the last two matter here.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess,"
    "PaintHolding,HttpsUpgrades",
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
LARGE_TURNED_PHONE, TURNED_TABLET = device(844, 390), device(1024, 768)
SIZES = (
    SMALL_PHONE,
    TURNED_PHONE,
    device(640, 360),
    LARGE_TURNED_PHONE,
    TABLET,
    TURNED_TABLET,
    DESKTOP,
    PHONE,
)

DUE = {
    "pass": ".pass",
    "play": ".my-turn .dock .status:not(.faint)",  # faint: the last cards play themselves
    "next": ".desk [data-key=next]",
    "over": ".desk [data-key=rematch]",
}

# Playwright looks again after pauses that grow to half a second. These look all the time.
CAN_BE_HIT = """async (target) => {
    for (let tries = 0; tries < 50 && target.isConnected; tries++) {
        const { x, y, width, height } = target.getBoundingClientRect();
        const top = document.elementFromPoint(x + width / 2, y + height / 2);
        if (top?.id !== "shield" && getComputedStyle(target).pointerEvents !== "none") return;
        await new Promise((resolve) => setTimeout(resolve, 10));
    }
}"""
IS_THERE = "([selector, wanted]) => Boolean(document.querySelector(selector)) === wanted"
PLAY_UNAIDED = """(due) => setInterval(() => {
    const find = (selector) => document.querySelector(selector);
    const card = find(".my-turn .held:not([aria-disabled], .raised)");
    if (find(due.pass)) (find(".pass:enabled") ?? card).click();
    else if (find(due.play)) (find(".my-turn .raised:not([aria-disabled])") ?? card)?.click();
    else find(due.next)?.click();
}, 60)"""


class Guest:
    def __init__(self, page, language, has_touch):
        self.page, self.t, self._has_touch = page, BrowserWords(language), has_touch
        self.faults, self._touched_at = [], {}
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

    def until(self, selector, is_there=True):
        self.page.wait_for_function(IS_THERE, arg=[selector, is_there], polling=10)

    def touch(self, locator):
        locator.evaluate(CAN_BE_HIT)
        locator.tap() if self._has_touch else locator.click()

    def button(self, what, **values):
        reachable = self.find(".sign-in, .cover, .banner, .room:not([inert])")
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
            self.until("input[type=password]")
            self.answer(password)
        self.until(".room")
        return self

    def type(self, line):
        self.page.keyboard.type(line[0])
        self.page.keyboard.insert_text(line[1:])
        self.page.keyboard.press("Enter")

    def hand(self):
        return self.find(".held").evaluate_all("cards => cards.map(each => each.dataset.card)")

    def touch_card(self, card):
        """Where a finger would, on the corner that no other card covers."""
        since = time.monotonic() - self._touched_at.get(card, 0)
        time.sleep(max(LONGER_THAN_A_BOUNCE - since, 0))
        self.until("#shield[hidden]")
        box = self.find(f".held[data-card='{card}']").evaluate("it => it.getBoundingClientRect()")
        press = self.page.touchscreen.tap if self._has_touch else self.page.mouse.click
        press(box["x"] + 20, box["y"] + 20)
        self._touched_at[card] = time.monotonic()

    def raise_card(self, card):
        self.touch_card(card)
        self.until(f".held.raised[data-card='{card}']")

    def pass_three(self):
        self.until(".pass")
        for card in self.hand()[-3:]:
            self.raise_card(card)
        self.touch(self.find(".pass"))
        self.until(".pass", is_there=False)

    def play_a_card(self):
        card = self.find(".my-turn .held:not([aria-disabled])").first.get_attribute("data-card")
        self.raise_card(card)
        self.touch_card(card)
        self.until(f".held[data-card='{card}']", is_there=False)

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
            self.until(".desk [data-key=next]", is_there=False)
        return due

    def play_until(self, *goals):
        while True:
            self.until(", ".join(DUE.values()))
            if self.due() in goals:
                return
            self.move()

    def play_unaided(self):
        """From now on the page clicks through each move by itself, faster than a test can tap."""
        self.page.evaluate(PLAY_UNAIDED, DUE)

    def _give_commands(self, *lines):
        """Keys need not wait for a page to settle, as taps must. The page is then told that the
        guest has gone back to tapping."""
        for line in lines:
            self.type(line)
        self.page.evaluate("document.body.dispatchEvent(new Event('pointerdown', {bubbles: true}))")

    def open_table(self, target=20, clock=None):
        """With hints and easy bots. Returns the table's id."""
        self.type("new")
        self.until(".field")
        self._give_commands(
            "bots 3", "hints yes", f"clock {clock or 'no'}", f"target {target}", "ok"
        )
        self.until(".room:not([inert]) [data-key=start]")
        return self.find(".heading p").inner_text().split()[-1]

    def start(self):
        self._give_commands("start")
        self.until(".pass")
        return self

    def close_page(self):
        self.until(".cover")
        self.page.go_back()
        self.until(".cover", is_there=False)
