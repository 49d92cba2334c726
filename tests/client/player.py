"""A whole client in this process, less the terminal: what it draws, says and is told."""

import math
from functools import partial

import trio

from donka_client.app.environment import Environment
from donka_client.app.main import open_client
from donka_client.net.address import Address
from donka_client.plain.lines import page_lines
from donka_client.profile.exports import save_in
from donka_client.profile.json_file import JsonFile
from donka_client.profile.keyring import Keyring
from donka_client.profile.settings import Settings
from donka_client.screen.controls import GUARD_TIME, REPEAT_DELAY
from donka_client.screen.stage import Stage
from donka_client.text.words import Words

SERVER = Address("10.0.0.1")


class Player:
    is_watched = True

    encoding = "utf-8"

    def __init__(
        self,
        home,
        reach,
        language="en",
        spoken=False,
        coloured=True,
        login="vesi",
        file=JsonFile,
        **preferences,
    ):
        self.home, self.size, self.coloured = home, (80, 24), coloured
        self.sense = "heard" if spoken else "seen"
        report, troubles = trio.open_memory_channel(math.inf)
        self.settings = Settings(file(home / "settings.json", report.send_nowait))
        self.settings.change(**{"speed": "instant", **preferences})
        keyring = Keyring(file(home / "servers.json", report.send_nowait))
        save = partial(save_in, [home / "exports"])
        self.environment = Environment(self.settings, keyring, troubles, save, reach(self), login)
        self.t = Words(language, spoken=spoken)
        self.told, self.bells, self.ending = [], 0, None
        self._changed, self.input_ended = trio.Event(), trio.Event()

    async def run(self, arguments, task_status):
        async with open_client(self, self.t, arguments, self.environment) as self.client:
            self.ui = self.client.ui
            self.stage = Stage(self.ui, self.settings, self.coloured, has_blocks=True)
            self.controls = self.stage.controls
            task_status.started(self)
            self.ending = await self.client.run()
        self.refresh()

    # The display that the client sees

    async def attend(self, ui):
        await self.input_ended.wait()

    def refresh(self):
        self._changed.set()

    def announce(self, line):
        self.told.append(line)
        self.refresh()

    def recite(self, page):
        self.told += page_lines(self.t, page)
        self.refresh()

    def ring(self, sound="call"):
        self.bells += sound == "call"

    # Eyes

    @property
    def page(self):
        return self.ui.page()

    @property
    def view(self):
        """The table as far as it has been shown."""
        return getattr(self.ui.scenes[0], "view", None)

    @property
    def hand(self):
        return self.page.felt.hand

    @property
    def line(self):
        return self.controls.line

    @property
    def canvas(self):
        return self.stage.paint(self.page, *self.size)

    @property
    def screen(self):
        if self.t.spoken:
            return "\n".join([self.page.title, *page_lines(self.t, self.page), *self.told[-3:]])
        return "\n".join("".join(cell.char for cell in row) for row in self.canvas.rows)

    async def until(self, condition, patience=120):
        with trio.move_on_after(patience):
            while not condition():
                await self._changed.wait()
                self._changed = trio.Event()
            return
        raise AssertionError(f"waited in vain at:\n{self.screen}")

    async def sees(self, text, patience=120):
        await self.until(lambda: text in " ".join(self.screen.split()), patience)

    async def on_turn(self):
        await self.until(lambda: self.ui.scenes[0].call())

    async def settled(self):
        await self.until(lambda: not self.ui.is_busy())

    async def has_quit(self):
        await self.until(lambda: self.ending is not None)

    # Hands

    def type(self, line):
        self.controls.position(self.page)  # as drawing the page would
        self.line.insert(line)
        self.controls.enter()

    async def do(self, *lines):
        for line in lines:
            self.type(line)
            await self.settled()
            self.controls.position(self.page)

    async def enter(self):
        """As a person would, having looked at the page."""
        self.controls.position(self.page)
        await trio.sleep(max(GUARD_TIME, REPEAT_DELAY))
        self.controls.enter()

    def click(self, text):
        canvas = self.canvas
        for y, row in reversed(list(enumerate(canvas.rows))):
            line = "".join(cell.char or " " for cell in row)
            if text in line and (spot := canvas.hit(line.index(text), y)):
                spot.click()
                return
        raise AssertionError(f"{text} cannot be clicked at:\n{self.screen}")

    async def play_until(self, condition):
        """Types the first cards that will do, by their names in the player's language."""
        names = Words(self.t.language, spoken=True)

        def is_due():
            at_sheet = self.view and self.view.phase == "scored" and not self.page.felt
            asked = at_sheet and self.view.seat in self.view.waiting_for
            return (asked or self.ui.scenes[0].call()) and not self.ui.is_busy()

        while True:
            await self.until(lambda: condition() or is_due())
            if condition():
                return
            view = self.view
            if view.phase == "scored":
                self.type("next")
            else:
                self.type(names.cards(view.legal[:1] or view.hand[:3]))

    async def play_to(self, phase):
        await self.play_until(lambda: self.view.phase == phase and not self.page.felt)


def cell_at(player, text, row=None):
    """The place and style of the last cell where `text` begins."""
    for y, cells in reversed(list(enumerate(player.canvas.rows))):
        line = "".join(cell.char or " " for cell in cells)
        if text in line and row in (None, y):
            return line.index(text), y, cells[line.index(text)].style
    raise AssertionError(f"no {text} in:\n{player.screen}")
