"""A whole client in this process, less the terminal: what it draws, says and is told."""

import trio
from prompt_toolkit.buffer import Buffer

from donka_client.journey import Journey, Surroundings, Wishes
from donka_client.keyring import Keyring
from donka_client.net.address import Address
from donka_client.plain.lines import page_lines
from donka_client.screen.controls import GUARD_TIME, Controls
from donka_client.screen.stage import Stage
from donka_client.settings import Settings
from donka_client.storage import JsonFile
from donka_client.text.words import Words
from donka_client.ui import Ui
from tests.client.network import machine

SERVER = Address("10.0.0.1")


class Player:
    is_watched = True

    def __init__(self, home, browse, language="en", spoken=False, coloured=True, **preferences):
        self.home, self.size, self.coloured = home, (80, 24), coloured
        self.settings = Settings(JsonFile(home / "settings.json"))
        self.settings.change(**{"speed": "instant", **preferences})
        keyring = Keyring(JsonFile(home / "servers.json"))
        self.surroundings = Surroundings(self.settings, keyring, [home / "exports"], browse)
        self.t = Words(language, spoken=spoken)
        self.told, self.bells, self.ending = [], 0, None
        self._changed = trio.Event()

    async def run(self, wishes: Wishes, task_status):
        machine.set(self)
        async with trio.open_nursery() as nursery:
            self.ui, self.line = Ui(self.t, self, nursery), Buffer()
            self.controls = Controls(self.ui, self.line)
            self.stage = Stage(self.ui, self.settings, self.line, self.controls, self.coloured, {})
            self.journey = Journey(self.ui, wishes, self.surroundings)
            task_status.started(self)
            self.ending = await self.journey.run()
            nursery.cancel_scope.cancel()
        self.refresh()

    # The display that the client sees

    def refresh(self):
        self._changed.set()

    def announce(self, line):
        self.told.append(line)
        self.refresh()

    def recite(self, page):
        self.told += page_lines(self.t, page)
        self.refresh()

    def ring(self):
        self.bells += 1

    def can_show(self, text):
        return True

    # Eyes

    @property
    def page(self):
        return self.ui.top.page()

    @property
    def view(self):
        """The table as far as it has been shown."""
        return getattr(self.ui.scenes[0], "view", None)

    @property
    def hand(self):
        return self.page.felt.hand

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
        self.line.insert_text(line)
        self.controls.enter()

    async def do(self, *lines):
        for line in lines:
            self.type(line)
            await self.settled()

    async def enter(self):
        """As a person would, having looked at the page."""
        self.controls.position(self.page)
        await trio.sleep(GUARD_TIME)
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
