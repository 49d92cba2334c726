"""Three clients wander through every kind of page, with drops, reloads and restarts at random.

After each step, what each one shows must be what a client that has just connected shows there.
"""

import itertools
import json
import os
import random

import pytest
import trio
from trio.testing import wait_all_tasks_blocked

from donka_client.app.environment import Arguments
from donka_client.text import commands
from donka_client.web.frame import draw_frame
from donka_client.web.handles import Handles
from donka_client.web.storage import BrowserStorage
from tests.client.phone import Phone
from tests.client.player import SERVER, Player
from tests.support.quick_coach import use_quick_coach

SEEDS = int(os.environ.get("DONKA_SEEDS", "3"))
STEPS = 16

PAGES = [
    *([line] for line in ("who", "devices", "admin", "history", "record", "standings", "results")),
    *([line] for line in ("scores", "gone", "table", "say", "invite", "menu", "learn")),
    *(["leaderboard", period] for period in (commands.TODAY, commands.ALL_TIME, commands.RATINGS)),
    ["admin", 1],
    ["admin", 2],
    ["history", 0],
]
"""A line that opens a page, and then perhaps an option to take: by its command or by its place."""
BUSY_PAGES = [["who"], ["admin"]]

OWN_CHOICE = {"handle", "click", "mark", "step", "confirm", "send_pass", "cursor", "raised"}
"""These parts of a frame come from the client and not from the server."""


def facts(part, path=""):
    """Yields a line for each value in a frame, so that a failure names just what differs."""
    if isinstance(part, dict | list | tuple):
        for key, each in part.items() if isinstance(part, dict) else enumerate(part):
            if key not in OWN_CHOICE:
                yield from facts(each, f"{path} {key}")
    else:
        yield f"{path}: {part}".strip()


class Device:
    """A running client on one of the three displays, and what that display last drew."""

    def __init__(self, walk, display, stored):
        self.walk, self.display, self._frame = walk, display, None
        stored = json.loads(json.dumps(stored, default=vars))
        if display == "browser":
            self.end = Phone()
            walk.nursery.start_soon(self.end.run, "", walk.network, stored)
            return
        self._stored = {key: stored.get(key) or {} for key in ("settings", "keyring")}

        def file(path, _):
            document = self._stored["keyring" if path.stem == "servers" else "settings"]
            return BrowserStorage(document, keep=lambda _: None)

        self.end = Player(walk.folder, walk.network.reach, spoken=display == "plain", file=file)
        walk.nursery.start_soon(
            self.end.run, Arguments(SERVER, is_resuming=True), trio.TASK_STATUS_IGNORED
        )

    @property
    def ui(self):
        return self.end.client.ui

    @property
    def stored(self):
        return self.end.stored if self.display == "browser" else self._stored

    def look(self):
        """A terminal is drawn again only if the client has asked for that."""
        if self.display == "browser":
            self._frame = self.end.frame
        elif self.end._changed.is_set():
            self.end._changed = trio.Event()
            self._frame = draw_frame(self.ui, self.end.settings, Handles())
        frame = self._frame
        chat = [(news["speaker"], news["text"]) for news in frame["feed"] if news["kind"] == "chat"]
        # A client offers a nudge when it has itself waited long, which a fresh one has not.
        offers = [each for each in frame["base"]["offers"] if each["key"] != "nudge"]
        base = frame["base"] | {"offers": offers}
        return {"chat": chat, "base": base, "cover": frame["cover"], "call": frame["call"]}

    async def do(self, *steps):
        """Each is a line to type, or something to call."""
        for step in steps:
            self.ui.enter(step) if isinstance(step, str) else step()
            self.ui.display.refresh()
            await wait_all_tasks_blocked()

    async def choose(self, *identities):
        for identity in identities if len(self.ui.scenes) > 1 else ():
            await self.do(*(o.run for o in self.ui.page().options if o.identity == identity))

    async def stop(self):
        self.end.client.stop()
        await wait_all_tasks_blocked()


class Person:
    def __init__(self, walk, name, display):
        self.walk, self.random, self.name = walk, walk.random, name
        self.device = Device(walk, display, {"settings": {"name": name, "speed": "instant"}})
        self.way, self.opened, self.said = [], None, []

    @property
    def ui(self):
        return self.device.ui

    @property
    def view(self):
        return self.ui.session.view

    async def open_a_page(self, pages):
        self.ui.uncover()
        line, *onward = self.random.choice(pages)
        await self.device.do(line)
        if onward and isinstance(onward[0], int):
            options = self.ui.page().options if len(self.ui.scenes) > 1 else []
            onward = [each.identity for each in options[onward[0] :][:1]]
        await self.device.choose(*onward)
        self.way, self.opened = [line, *onward], self.ui.top

    async def go(self, *lines):
        """Any question on the way is answered at random."""
        await self.device.do(self.ui.uncover, *lines)
        for _ in range(3):
            if self.ui.top.is_question and (options := self.ui.page().options):
                await self.device.do(self.random.choice(options[1:] or options).run)
        await self.device.do(self.ui.uncover)

    async def move_on(self):
        """Does one of the things that the lobby, or the table, has to offer."""
        if self.view or self.ui.session.entered:
            page = self.ui.scenes[0].page()
            offered = [each.command for each in (*page.offers, *page.options) if each.command]
            usual = [each for each in offered if each in ONWARD]
            line = self.random.choice([*usual * 4, *AT_A_TABLE])
            await self.go(self.ui.t.word(line))
            return
        rows = [each for each in self.ui.scenes[0].page().options if each.subject]
        if rows and self.random.random() < 0.75:
            await self.go(self.random.choice(rows).run)
        else:
            await self.go(*self.random.choice(FROM_THE_LOBBY))

    async def say(self):
        text = f"line {next(self.walk.count)}"
        self.said.append((text, self.ui.chat.place))
        await self.device.do(lambda: self.ui.chat.say(text, text, self.ui.chat.place))

    async def rename(self):
        await self.go(f"rename {self.name} {next(self.walk.count)}")

    async def mute(self):
        await self.go("mute")

    async def drop(self):
        """The link dies unnoticed, and may take a line of chat with it."""
        self.walk.network.cut.add(self.device.end)
        if self.random.random() < 0.5:
            await self.say()

    async def reload(self):
        if self.device.display == "browser" and self.random.random() < 0.7:
            self.walk.network.reset(self.device.end)
            self.device.end.reload()
        else:
            await self.device.stop()
            self.walk.network.reset(self.device.end)
            self.device, self.said = Device(self.walk, self.device.display, self.device.stored), []
        await trio.sleep(1)

    async def play(self):
        """Makes a move if one is due, and leaves any open page open."""
        scene = self.ui.scenes[0]
        if self.ui.alert or self.device.end in self.walk.network.cut or not scene.call():
            return False
        cards = " ".join(scene.view.legal[-1:] or scene.view.hand[:3])
        await self.device.do(lambda: scene.typed(cards))
        return True


ONWARD = (
    commands.START,
    commands.NEXT_DEAL,
    commands.REMATCH,
    commands.BEGIN,
    commands.NEXT_ROUND,
    commands.SIT,
    commands.RESUME,
)
AT_A_TABLE = (commands.LEAVE, commands.LOBBY, commands.AWAY)
FROM_THE_LOBBY = [
    *[("new", "bots 1", "target 1", "ok")] * 3,
    *[("tournament", "rounds 2", "deals 1", "bots 1", "clock off", "ok")] * 2,
    ("daily",),
    ("learn 1", "ok"),
]


class Walk:
    def __init__(self, seed, nursery, network, server, folder):
        self.nursery, self.network, self.server, self.folder = nursery, network, server, folder
        self.random, self.count, self.log = random.Random(seed), itertools.count(), []

    async def gather(self):
        self.people = []
        for name, display in (("Ana", "screen"), ("Bo", "browser"), ("Cvet", "plain")):
            self.people.append(Person(self, name, display))
            await trio.sleep(1)
        self.random.shuffle(self.people)
        self.server.server.services.administration.set_admin(self.people[0].name, True)
        await trio.sleep(1)

    async def play_on(self):
        """For a card, a trick or so, or a whole deal."""
        for _ in range(self.random.choice((1, 4, 20, 20))):
            if not any([await person.play() for person in self.people]):
                break

    async def restart(self):
        self.network.unplug()
        await self.server.restart()
        self.network.attach(self.server)

    async def step(self):
        """Pages are opened first, so that the rest happens behind them. One person only reads."""
        reader = self.random.choice(self.people)
        for person in self.people:
            if person is reader or self.random.random() < 0.5:
                await person.open_a_page(PAGES + BUSY_PAGES * 4 if person is reader else PAGES)
        if self.random.random() < 0.3:
            self.network.reset(reader.device.end)
            await trio.sleep(5)
        for _ in range(self.random.randint(2, 5)):
            person = self.random.choice(self.people)
            weights = {self.play_on: 8, self.restart: 0.5, person.say: 3}
            weights |= {person.drop: 2, person.reload: 2}
            if person is not reader:
                weights |= {person.move_on: 18, person.rename: 3, person.mute: 1}
            (act,) = self.random.choices([*weights], [*weights.values()])
            self.log.append(f"{person.name}: {act.__name__}")
            await act()
            for each in self.people:
                each.device.look()
        await trio.sleep(self.random.choice((0, 0, 20, 100)) if self.network.cut else 0)
        for device in self.network.cut:
            self.network.reset(device)
        self.network.cut.clear()
        await self.calm()

    async def calm(self):
        """Waits until everyone is connected, and no page has changed for a while."""
        before = None
        while (now := [[*facts(p.device.look())] for p in self.people]) != before or any(
            person.ui.alert for person in self.people
        ):
            before = now
            await trio.sleep(5)

    async def compare(self):
        """The fresh client takes the seat, so the other is kept from hearing of it meanwhile."""
        for person in self.people:
            if person.ui.top is not person.opened:
                await person.device.do(person.ui.uncover)
        shown = [person.device.look() for person in self.people]
        fresh = []
        for person in self.people:
            self.network.cut.add(person.device.end)
            fresh.append(Device(self, person.device.display, person.device.stored))
            await wait_all_tasks_blocked()
        for person, device, old in zip(self.people, fresh, shown, strict=True):
            await device.do(device.ui.uncover)
            if len(person.ui.scenes) > 1:
                await device.do(person.way[0])
                await device.choose(*person.way[1:])
            new = device.look()
            if device.ui.top.identity != person.ui.top.identity:  # there is no longer a way to it
                old["cover"] = new["cover"] = None
            stale, missing = {*facts(old)} - {*facts(new)}, {*facts(new)} - {*facts(old)}
            where = person.name, old["base"]["title"], person.way[:1], self.log[-8:]
            assert not (stale or missing), f"{sorted(stale)}, not {sorted(missing)}: {where}"
            texts = [text for _, text in old["chat"]]
            assert len(texts) == len(set(texts)) and not person.ui.chat.unsent
            for text, place in person.said:
                is_owned_up = f"Not sent: {text}" in person.device.end.told
                assert place != person.ui.chat.place or text in texts or is_owned_up
        self.network.cut.clear()
        for person in self.people:
            self.network.reset(person.device.end)
        await trio.sleep(5)
        for device in fresh:
            await device.stop()
        await self.calm()


@pytest.mark.parametrize("seed", range(SEEDS))
async def test_every_page_is_what_a_fresh_client_shows(
    autojump_clock, nursery, network, serve, tmp_path, monkeypatch, seed
):
    use_quick_coach(monkeypatch)
    walk = Walk(seed, nursery, network, network.attach(await serve(seed=seed)), tmp_path)
    await walk.gather()
    for _ in range(STEPS):
        await walk.step()
        await walk.compare()
