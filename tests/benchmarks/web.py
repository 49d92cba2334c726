"""A hundred guests play through `donka-web`, at the usual speed, and one more in Chromium.

python -m tests.benchmarks.web [SECONDS]

It ends with status 1 if a target is missed. The hundred speak the script's messages without a
browser, and are timed before Chromium starts, which would not share a real host's processor. The
one in Chromium adds the time that the page takes to draw.
"""

import itertools
import random
import sys
import tempfile
import time
from pathlib import Path
from statistics import quantiles

import trio

from donka_protocol.cards import PASS_SIZE, SEATS
from tests.benchmarks.measure import cpu_seconds, peak_megabytes
from tests.support.servers import ServerProcess
from tests.web.guest import CHROMIUM, PHONE, Guest, open_chromium
from tests.web.script import Script, version_at
from tests.web.site import SiteProcess

GUESTS = 100
THINKING = (0.2, 0.8)
"""Seconds before each tap."""

MOST_KILOBYTES_AT_FIRST = 150
SLOWEST_TWENTIETH_WITHIN = 0.050
MOST_MEGABYTES_A_GUEST = 1

BYTES_LOADED = (
    """() => performance.getEntries().reduce((sum, e) => sum + (e.transferSize ?? 0), 0)"""
)
TIME_TAPS = """() => {
    window.delays = [];
    const hand = () => [...document.querySelectorAll(".held")].map((c) => c.className).join();
    addEventListener("click", ({ target, timeStamp }) => {
        if (!target.matches(".held")) return;
        const before = hand();
        new MutationObserver((_, observer) => {
            if (hand() === before) return;
            observer.disconnect();
            delays.push((performance.now() - timeStamp) / 1000);
        }).observe(document.body, { subtree: true, childList: true, attributes: true });
    }, true);
}"""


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
        table = script.page["corner"][-1].split()[-1]
        scripts.append(script)
    await scripts[0].send("line", text="start")
    return scripts


def play_in_chromium(site, seconds, delays):
    """Returns how many bytes its first visit loaded."""
    with open_chromium() as chromium:
        guest = Guest.at(chromium, site, PHONE, speed="fast", reduced_motion="no-preference")
        guest.sign_in("Chromium")
        loaded = guest.page.evaluate(BYTES_LOADED)
        guest.open_table(target=500)
        guest.start().page.evaluate(TIME_TAPS)
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            guest.page.wait_for_timeout(1000 * random.uniform(*THINKING))
            guest.move()
        delays["chromium"] = guest.page.evaluate("delays")
    return loaded


async def measure(site, seconds):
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
        delays = {kind: each.copy() for kind, each in delays.items()}
        loaded = await trio.to_thread.run_sync(play_in_chromium, site, seconds, delays)
        nursery.cancel_scope.cancel()

    each_guest = (peak_megabytes(pid) - empty) / GUESTS
    print(f"first visit: {loaded / 1000:.0f} KB")
    print(f"donka-web: {empty:.0f} MB and {each_guest:.2f} MB a guest, {share:.0%} of a core")
    slowest = 0
    for kind, label in (
        ("move", "a card played or a pass, through the server"),
        ("other", "any other tap"),
        ("chromium", "a tap on a card in Chromium, until the page has changed"),
    ):
        cuts = quantiles(delays[kind], n=20, method="inclusive")
        slowest = max(slowest, cuts[-1])
        print(
            f"{label}: median {cuts[9] * 1000:.1f} ms, "
            f"95% within {cuts[-1] * 1000:.1f} ms, of {len(delays[kind])}"
        )
    return (
        loaded < 1000 * MOST_KILOBYTES_AT_FIRST
        and slowest <= SLOWEST_TWENTIETH_WITHIN
        and each_guest < MOST_MEGABYTES_A_GUEST
    )


def main(seconds=45):
    if not CHROMIUM:
        sys.exit("This needs Chromium: install it, or name one in DONKA_BROWSER.")
    with (
        tempfile.TemporaryDirectory() as folder,
        ServerProcess(Path(folder, "data")) as server,
        SiteProcess(server, Path(folder, "web.log")) as site,
    ):
        return 0 if trio.run(measure, site, float(seconds)) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
