"""Measures `donka-web` under a hundred guests, and then the page on a slow phone.

python -m tests.benchmarks.web [SECONDS]

It ends with status 1 if a target is missed. The hundred send the script's messages without a
browser. The phone is Chromium with its processor slowed four times, behind a relay that adds
100 ms to every round trip.
"""

import itertools
import math
import random
import sys
import tempfile
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from statistics import quantiles
from types import SimpleNamespace

import trio

from donka_process.listeners import port_of
from donka_protocol.cards import PASS_SIZE, SEATS
from tests.benchmarks import limits
from tests.benchmarks.measure import cpu_seconds, peak_megabytes
from tests.support.servers import ServerProcess
from tests.web.guest import CHROMIUM, PHONE, Guest, open_chromium
from tests.web.script import Script, open_stream, version_at
from tests.web.site import SiteProcess

GUESTS = 100
THINKING = (0.2, 0.8)
"""Seconds before each tap."""

SLOWED_TIMES, ADDED_DELAY = 4, 0.100
SIGN_INS = 12
FINGER_DOWN_FOR = 0.080

MOST_KILOBYTES_AT_FIRST = 100
MOST_MEGABYTES_A_GUEST = 1

BYTES_LOADED = (
    """() => performance.getEntries().reduce((sum, e) => sum + (e.transferSize ?? 0), 0)"""
)
# Event Timing runs from a touch until the frame that answers it is on the screen. It rounds to
# 8 ms, and reports nothing under 16 ms.
TIME_TAPS = """() => {
    const [touches, lasted] = [[], new Map()];
    const hand = () => [...document.querySelectorAll(".held")].map((c) => c.style.transform).join();
    for (const type of ["touchstart", "touchend"]) {
        let before;
        addEventListener(type, () => (before = hand()), true);
        addEventListener(type, ({ timeStamp }) => hand() === before || touches.push(timeStamp));
    }
    new PerformanceObserver((list) => {
        for (const { name, startTime, duration } of list.getEntries()) {
            if (name.startsWith("touch")) lasted.set(startTime, duration);
        }
    }).observe({ type: "event", durationThreshold: 16 });
    window.delays = () => touches.map((time) => (lasted.get(time) ?? 16) / 1000);
}"""
# What the browser and the machine need for any tap at all.
BARE_PAGE = """<meta name="viewport" content="width=device-width">
<button class="held" style="width: 80px; height: 80px" ontouchend="event.preventDefault()"
    ontouchstart="style.transform = style.transform ? '' : 'translateY(5px)'"></button>"""
# The script makes a key before it opens the socket. It then reads the answer and seals its hello,
# where without a seal it would say hello as soon as the socket is open.
TIME_SEALING = """
    const times = (window.times = {});
    const random = crypto.getRandomValues.bind(crypto);
    crypto.getRandomValues = (bytes) => ((times.began = performance.now()), random(bytes));
    window.WebSocket = class extends WebSocket {
        constructor(url) {
            times.key = performance.now() - times.began;
            super(url);
            this.addEventListener("open", () => (times.opened = performance.now()));
        }
        send(data) {
            times.hello ??= performance.now() - times.opened;
            super.send(data);
        }
    };
"""


class Player:
    def __init__(self, script, delays):
        self.script, self.delays = script, delays

    @property
    def hand(self):
        felt = self.script.page["felt"]
        return felt["hand"] if felt else {"cards": [], "chosen": [], "clicked": None}

    async def think(self):
        with trio.move_on_after(random.uniform(*THINKING)):
            while True:
                await self.script.hear()

    async def tap(self, kind, handle, has_shown):
        started = time.perf_counter()
        await self.script.send("tap", handle=handle)
        await self.script.until(has_shown)
        self.delays[kind].append(time.perf_counter() - started)

    async def play(self):
        script = self.script
        while True:
            await script.until(lambda: script.frame["call"] or self.onward())
            await self.think()
            if self.onward():
                await self.tap("other", self.onward()["handle"], lambda: not self.onward())
            elif script.frame["call"]:
                await self.move(script.page["felt"], self.hand)

    def onward(self):
        return self.script.option("next") or self.script.option("rematch")

    async def move(self, felt, hand):
        card = next(each for each in hand["cards"] if each not in hand["dimmed"] + hand["chosen"])
        if len(hand["chosen"]) == PASS_SIZE:
            card, handle = hand["chosen"][0], felt["send_pass"]
            await self.tap("move", handle, lambda: card not in self.hand["cards"])
        elif card == hand["clicked"]:
            await self.tap("move", hand["click"][card], lambda: card not in self.hand["cards"])
        else:
            await self.tap(
                "other",
                hand["click"][card],
                lambda: card in (self.hand["clicked"], *self.hand["chosen"]),
            )


async def seat_a_table(nursery, port, names):
    version, scripts, table = await version_at(port), [], None
    for name in itertools.islice(names, len(SEATS)):
        script = await Script.connect(nursery, port, version)
        await script.send("hello", language="en", settings={"name": name}, table=table)
        if table is None:
            await script.tap("new")
            await script.tap("ok")
        await script.until(lambda script=script: script.option("leave"))
        table = script.page["corner"].split()[-1]
        scripts.append(script)
    await scripts[0].send("line", text="start")
    return scripts


async def carry_late(source, sink):
    """Delays every byte by half of the added round trip."""
    arrivals, due = trio.open_memory_channel(math.inf)

    async def deliver():
        async for deadline, data in due:
            await trio.sleep_until(deadline)
            await sink.send_all(data)
        await sink.send_eof()

    async with trio.open_nursery() as nursery, arrivals:
        nursery.start_soon(deliver)
        async for data in source:
            await arrivals.send((trio.current_time() + ADDED_DELAY / 2, data))


async def relay(port, near):
    with suppress(ExceptionGroup):  # either side has hung up
        async with await open_stream(port) as far, trio.open_nursery() as nursery:
            nursery.start_soon(carry_late, near, far)
            nursery.start_soon(carry_late, far, near)


def tap_like_a_person(devtools, x, y):
    """Playwright's own tap lifts the finger in the same instant as it lands."""
    for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        time.sleep(FINGER_DOWN_FOR)


def touch_a_card(guest, devtools, card):
    """Playwright's searches run on the page's own thread, so they are kept apart from the tap."""
    guest.page.wait_for_timeout(1000 * random.uniform(*THINKING))
    box = guest.find(f".held[data-card='{card}']").bounding_box()
    guest.page.wait_for_timeout(100)
    tap_like_a_person(devtools, box["x"] + 20, box["y"] + 20)
    guest.page.wait_for_timeout(200)


def slow_down(page):
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWED_TIMES})
    return devtools


def tap_a_bare_page(chromium, times):
    page = chromium.new_context(**PHONE).new_page()
    page.set_content(BARE_PAGE)
    devtools = slow_down(page)
    page.evaluate(TIME_TAPS)
    for _ in range(times):
        tap_like_a_person(devtools, 40, 40)
        page.wait_for_timeout(1000 * random.uniform(*THINKING))
    return page.evaluate("delays()")


def use_a_slow_phone(url, seconds):
    """Returns the bytes of a first visit, and the seconds that seals, taps and bare taps took."""
    with open_chromium() as chromium:
        site = SimpleNamespace(url=url)
        guest = Guest.at(chromium, site, PHONE, speed="fast", reduced_motion="no-preference")
        page = guest.sign_in("Chromium").page
        loaded, seals = page.evaluate(BYTES_LOADED), []
        devtools = slow_down(page)
        page.add_init_script(TIME_SEALING)
        for _ in range(SIGN_INS):
            page.reload()
            guest.find(".room").wait_for()
            seals.append(page.evaluate("(times.key + times.hello) / 1000"))
        guest.open_table(target=500)
        guest.start().page.evaluate(TIME_TAPS)
        guest.touch_card = partial(touch_a_card, guest, devtools)
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            guest.move()
        taps = page.evaluate("delays()")
        page.context.close()
        return loaded, seals, taps, tap_a_bare_page(chromium, len(taps))


def report(label, delays):
    """Prints the median and the 95th percentile, and returns the latter."""
    cuts = quantiles(delays, n=20, method="inclusive")
    median, slowest = cuts[9] * 1000, cuts[-1] * 1000
    print(f"{label}: median {median:.0f} ms, 95% within {slowest:.0f} ms, of {len(delays)}")
    return cuts[-1]


async def measure_a_crowd(site, seconds):
    pid, names = site.process.pid, (f"Guest {n}" for n in itertools.count())
    delays, empty = {"move": [], "other": []}, peak_megabytes(site.process.pid)
    async with trio.open_nursery() as nursery:
        for _ in range(GUESTS // len(SEATS)):
            for script in await seat_a_table(nursery, site.port, names):
                nursery.start_soon(Player(script, delays).play)
        for each in delays.values():
            each.clear()
        started, cpu = time.monotonic(), cpu_seconds(pid)
        await trio.sleep(seconds)
        share = (cpu_seconds(pid) - cpu) / (time.monotonic() - started)
        nursery.cancel_scope.cancel()

    each_guest = (peak_megabytes(pid) - empty) / GUESTS
    print(f"donka-web: {empty:.0f} MB and {each_guest:.2f} MB a guest, {share:.0%} of a core")
    slowest = max(
        report("a card played or a pass, through the server", delays["move"]),
        report("any other tap", delays["other"]),
    )
    limits.check_time("95% of taps", slowest, 5, limits.plain_python())
    limits.check("memory a guest", each_guest, MOST_MEGABYTES_A_GUEST, "MB")


async def measure_a_phone(site, seconds):
    async with trio.open_nursery() as nursery:
        listen = partial(trio.serve_tcp, partial(relay, site.port), 0, host="127.0.0.1")
        url = f"http://127.0.0.1:{port_of(await nursery.start(listen))}/"
        loaded, seals, taps, bare = await trio.to_thread.run_sync(use_a_slow_phone, url, seconds)
        nursery.cancel_scope.cancel()
    limits.check("first visit", loaded / 1000, MOST_KILOBYTES_AT_FIRST, "KB")
    sealing = report("what the seal adds to signing in", seals)
    tap = report("from the touch that moves a card until that is on the screen", taps)
    floor = report("the same, on a page with nothing but one button", bare)
    limits.check_time("95% of seals", sealing, 20, limits.plain_python())
    limits.check_time("95% of touches", tap, 2.1, limits.Baseline("that page's", floor))


def main(seconds=45):
    if not CHROMIUM:
        sys.exit("This needs Chromium: install it, or name one in DONKA_BROWSER.")
    for measure in (measure_a_crowd, measure_a_phone):
        with (
            tempfile.TemporaryDirectory() as folder,
            ServerProcess(Path(folder, "data")) as server,
            SiteProcess(server, Path(folder, "web.log")) as site,
        ):
            trio.run(measure, site, float(seconds))
    return bool(limits.missed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
