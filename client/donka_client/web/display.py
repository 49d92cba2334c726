"""The display that is a browser: frames go out over its WebSocket, and taps and lines come in."""

from collections import Counter, deque
from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import partial
from typing import assert_never

import trio

from donka_client.plain.lines import block_lines
from donka_client.profile.settings import Settings
from donka_client.text import commands, errors
from donka_client.ui.page import Sound
from donka_client.ui.stack import Display, News, Ui
from donka_client.web.frame import draw_frame, draw_news, has_arrived
from donka_client.web.handles import Handles
from donka_client.web.messages import Data, Hello, Input, Line, Say, Stored, Tap
from donka_client.web.storage import BrowserStorage
from donka_client.web.tab import Tab
from donka_client.web.words import BrowserWords
from donka_process.signals import until_first_ends
from donka_protocol.limits import PING_INTERVAL
from donka_protocol.text import clean, clean_chat

_ANNOUNCEMENTS_KEPT = 20
_CHANGES_ANNOUNCED = 5
_LONGEST_ID = 32


class BrowserDisplay(Display):
    """Nothing queues up for a slow browser. When it can next be sent anything, it gets those parts
    of the latest frame that it does not have yet."""

    def __init__(
        self, hello: Hello, ticket: str, next_tab: Callable[[], Awaitable[Tab | None]]
    ) -> None:
        super().__init__()
        self._ticket, self._next_tab = ticket, next_tab
        self._ui: Ui | None = None
        self._orders: Data = {}
        """What the browser is to do once, such as to ring or to store something."""
        self._said: deque[str] = deque(maxlen=_ANNOUNCEMENTS_KEPT)
        self._handles = Handles()
        self._frame: Data | None = None
        self._inputs_obeyed = 0
        """The script shows a tap at once, and this count tells it when the frame has caught up."""
        self._is_returning = hello.resuming and hello.keyring is not None
        self._settings = BrowserStorage(hello.settings, partial(self._order, "settings"))
        self.keyring = BrowserStorage(hello.keyring, partial(self._order, "keyring"))
        self.settings = Settings(self._settings)
        self.t = BrowserWords(self.settings.now.language or hello.language, hello.zone)

    @property
    def has_arrived(self) -> bool:
        return self._ui is not None and has_arrived(self._ui)

    def compare_storage(self, stored: Hello | Stored) -> None:
        self._settings.compare(stored.settings)
        self.keyring.compare(stored.keyring)

    def download(self, files: Mapping[str, str]) -> str:
        self._order("download", files)
        return ""

    def refresh(self) -> None:
        self._frame = None
        super().refresh()

    def announce(self, line: str) -> None:
        if line:
            self._said.append(self.t.aloud(line))
        self.refresh()

    def ring(self, sound: Sound = "call") -> None:
        self._order("ring", [*dict.fromkeys([*self._orders.get("ring", ()), sound])])

    async def attend(self, ui: Ui) -> None:
        self._ui, usual = ui, ui.everywhere
        # A phone has no key with which to start typing a command.
        open_line = partial(self._order, "openLine", True)
        ui.everywhere = lambda: [*usual(), ui.action(commands.TYPE, open_line)]
        while tab := await self._next_tab():
            self._inputs_obeyed = 0
            self._order("ticket", self._ticket)
            show, obey = partial(self._keep_showing, ui, tab), partial(self._keep_obeying, ui, tab)
            await until_first_ends(tab.closed.wait, show, obey)
            self._is_returning = False

    async def _keep_obeying(self, ui: Ui, tab: Tab) -> None:
        async for message in tab.inputs:
            self._obey(ui, message)
            self._inputs_obeyed += 1
            self.refresh()

    def _order(self, name: str, value: object) -> None:
        self._orders[name] = value
        self.refresh()

    def _current_frame(self, ui: Ui) -> Data:
        self._frame = self._frame or draw_frame(ui, self.settings, self._handles)
        return self._frame

    def _obey(self, ui: Ui, message: Input) -> None:
        match message:
            case Tap():
                self._current_frame(ui)  # the page may have changed since it was last sent
                if act := self._handles.find(message.handle):
                    ui.notice = None
                    act(message)
            case Line(text):
                if text.strip():
                    ui.enter(text)
            case Say(text, id, place):
                ui.notice = None
                if ui.chat:
                    ui.chat.say(clean_chat(text).strip(), clean(id)[:_LONGEST_ID], place)
            case Stored():
                self.compare_storage(message)
            case _:
                assert_never(message)

    async def _keep_showing(self, ui: Ui, tab: Tab) -> None:
        shown: Data = {}
        feed, lines = list(ui.feed), list[str]()
        while True:
            # An empty message is how the script tells a quiet table from a dead connection.
            with trio.move_on_after(PING_INTERVAL) as quiet:
                await self.next_change()
            # One dialog often follows another, and the page between them must not flash by.
            await trio.lowlevel.checkpoint()
            before, shown = shown, {**self._current_frame(ui), "obeyed": self._inputs_obeyed}
            changes = {key: part for key, part in shown.items() if before.get(key, ...) != part}
            old_feed, feed = feed, list(ui.feed)
            for line in (changes.get("call"), changes.get("advice")):  # no scene announces these
                if line:
                    self._said.append(self.t.aloud(line))
            is_felt = (shown["cover"] or shown["base"])["felt"]
            old_lines, lines = set(lines), [] if is_felt else _lines(ui)
            if not (self._said or "number" in changes or "obeyed" in changes):
                new_lines = [line for line in lines if line not in old_lines]
                self._said += map(self.t.aloud, new_lines[:_CHANGES_ANNOUNCED])
            if changes.get("arrived") and self._is_returning and ui.notice is None:
                ui.notify(self.t(errors.RECONNECTED), "good", brief=True)
            parts = {"frame": changes, "told": _newly_told(old_feed, feed), "say": [*self._said]}
            message = self._orders | {name: part for name, part in parts.items() if part}
            self._orders = {}
            self._said.clear()
            if message or quiet.cancelled_caught:
                await tab.send(message)


def _lines(ui: Ui) -> list[str]:
    """The page in words, so that a screen reader can be told what has changed on it by itself."""
    t, page = ui.t, ui.top.page().as_it_is("heard")
    options = (t.joined(each.label, each.value) for each in page.options)
    return [*(line for block in page.blocks for line in block_lines(t, block)), *options]


def _newly_told(before: Sequence[News], now: Sequence[News]) -> list[Data]:
    """The news that was added, for the bubble. That of the deal is left out: the felt shows it."""
    added = Counter(each.line or each for each in now)
    added -= Counter(each.line or each for each in before)
    return [draw_news(news) for news in now if added[news.line or news] and news.kind != "deal"]
