"""Each feature through the protocol, a terminal and a browser, on a new server and on an old one.

python -m tests.benchmarks.features [GAMES]

One person plays a game to 100, and the old server has 10,000 copies of it. The coach has reviewed
that game, as it does by itself when it is idle, and a second person waits in the lobby. A time runs
from the request or the Enter key until the answer is on the screen, the first time that it is asked
for.
"""

import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import trio

from tests.benchmarks import limits
from tests.benchmarks.history import multiply, play_a_game
from tests.client.terminal import Terminal
from tests.support.servers import ServerProcess, command
from tests.web.guest import Guest, device, open_chromium
from tests.web.site import SiteProcess


class Feature(NamedTuple):
    typed: str
    shown: str
    request: dict
    before: tuple = ()
    """Pairs of a line to type first, and the text that it brings."""
    after: tuple = ("back",)
    """The lines that lead back to the lobby."""
    times: int = 15
    """Its limit, as a multiple of the baseline."""


BETWEEN_LINES = 0.5  # a person takes longer, and a page that has just come ignores keys at first
TO_A_GAME = (("history", "Past games"), ("1", "Review of deal 1"))
TO_HOST, LEAVE = {"type": "host_tournament", "rounds": 1, "deals": 4}, ("leave",)
FEATURES = {
    "history": Feature("history", "Past games", {"type": "history"}),
    "record": Feature("record", "Points a deal", {"type": "record"}),
    "leaderboard": Feature("leaderboard", "1. Ana", {"type": "leaderboard", "period": "all"}),
    "who": Feature("who", "Who is here", {"type": "who"}),
    "devices": Feature("devices", "My devices", {"type": "devices"}),
    "a day's results": Feature("results", "Nobody has", {"type": "daily_results"}),
    "a deal's review": Feature(
        "review 2", "The coach finds", {"type": "review", "deal": 2}, TO_A_GAME, after=("back",) * 3
    ),
    "a game's costliest moment": Feature(
        "costliest", "Better:", {"type": "review"}, TO_A_GAME, after=("back",) * 4
    ),
    "export": Feature("export", "donka-", {"type": "export"}, TO_A_GAME, after=("back",) * 2),
    "a puzzle": Feature("puzzle", "Find a better move", {"type": "puzzle"}),
    "a lesson": Feature(
        "ok",
        "Boris",
        {"type": "learn"},
        (("learn 1", "Lesson 1"),),
        LEAVE,
    ),
    "the deals of the day": Feature("daily", "three cards", {"type": "daily"}, after=LEAVE),
    "a tournament": Feature(
        "ok", "Leave the tournament", TO_HOST, (("tournament", "Rounds"),), LEAVE
    ),
    "a duel": Feature(
        "ok",
        "Waiting for an answer",
        TO_HOST | {"invite": []},
        (("duel Bo", "Challenge Bo"),),
        LEAVE,
    ),
    "a game against bots": Feature(
        "solo", "three cards", {"type": "create", "hints": True}, after=()
    ),
    "a hint": Feature("hint", "Hint: pass", {"type": "hint"}, after=(), times=60),
}


async def by_protocol(server, ana):
    times, game = {}, ana.view["game"]
    async with trio.open_nursery() as server.nursery:
        ana = await server.again(ana)
        await ana.answer("record")  # which waits until the ratings are worked out
        bo = (await ana.answer("record", name="Bo"))["player"]
        for name, feature in FEATURES.items():
            about = {"game": game} if feature.before == TO_A_GAME else {}
            about = {"invite": [bo]} if "invite" in feature.request else about
            await trio.sleep(BETWEEN_LINES)
            began = time.perf_counter()
            if feature.request["type"] == "create":
                await ana.do(**feature.request)
                await ana.do("start")
            elif feature.after == LEAVE:
                await ana.do(**feature.request | about)
            else:
                assert (await ana.answer(**feature.request, **about))["type"] != "error"
            times[name] = time.perf_counter() - began
            if feature.after == LEAVE:
                await ana.do("leave")
        server.nursery.cancel_scope.cancel()
    return times


def by_typing(server, type_and_see):
    """`type_and_see` types a line, and waits for a text. The screen asks "Is that you?"."""
    type_and_see("yes", "code")
    code = re.findall(r"allow (\d+)", server.log.read_text())[-1]
    allow = [command("donka-server"), "allow", code, "--data", server.folder]
    subprocess.run(allow, check=True, capture_output=True)
    type_and_see("", "Make a table")
    times = {}
    for name, feature in FEATURES.items():
        for line, text in feature.before:
            type_and_see(line, text)
        times[name] = type_and_see(feature.typed, feature.shown)
        for line in feature.after:
            type_and_see(line, "")
    return times


def in_a_terminal(server, home):
    def type_and_see(line, text):
        terminal.press(line)
        time.sleep(BETWEEN_LINES)
        terminal.read()
        began = time.perf_counter()
        terminal.press("\r" if line else "")
        terminal.until(lambda: text in terminal.screen)
        return time.perf_counter() - began

    with Terminal(home, server.address, "--name", "Ana", size=(100, 40)) as terminal:
        terminal.sees("Is that you?")
        return by_typing(server, type_and_see)


def in_a_browser(server, log):
    def type_and_see(line, text):
        time.sleep(BETWEEN_LINES)
        guest.page.keyboard.type(line)
        began = time.perf_counter()
        if line:
            guest.page.keyboard.press("Enter")
        shown = "text => document.querySelector('#app').innerText.includes(text)"
        guest.page.wait_for_function(shown, arg=text)
        return time.perf_counter() - began

    with SiteProcess(server, log) as site, open_chromium() as chromium:
        guest = Guest.at(chromium, site, device(390, 844))
        guest.answer("Ana")
        guest.sees("Is that you?")
        return by_typing(server, type_and_see)


async def first_game(folder):
    async with trio.open_nursery() as nursery:
        ana = await play_a_game(folder, nursery)
        with ServerProcess(folder, nursery=nursery) as server:
            again = await server.again(ana)
            await again.do("leave")
            began = time.perf_counter()
            await again.answer("review", game=ana.view["game"])
            print(f"reviewing {ana.view['deal']} deals takes {time.perf_counter() - began:.1f} s")
        nursery.cancel_scope.cancel()
    return ana


def main(games=10_000):
    with tempfile.TemporaryDirectory() as scratch:
        new, old = Path(scratch, "new"), Path(scratch, "old")
        ana = trio.run(first_game, new)
        shutil.copytree(new, old)
        multiply(old, ana.view["game"], games - 1)
        baseline = limits.plain_python()
        for folder in (new, old):
            for way, measure, given in (
                ("protocol", lambda *arguments: trio.run(by_protocol, *arguments), ana),
                ("terminal", in_a_terminal, folder.with_suffix(".home")),
                ("browser", in_a_browser, folder.with_suffix(".web")),
            ):
                with (
                    ServerProcess(shutil.copytree(folder, f"{folder}-{way}")) as server,
                    Terminal(
                        Path(f"{folder}-{way}-bo"), server.address, "--name=Bo", "--plain"
                    ) as bo,
                ):
                    bo.sees("Make a table")
                    for name, seconds in measure(server, given).items():
                        label = f"{folder.name} server, {way}, {name}"
                        limits.check_time(label, seconds, FEATURES[name].times, baseline)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
    sys.exit(bool(limits.missed))
