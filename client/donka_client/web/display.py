"""The display that is a browser: frames go out over its WebSocket, and taps and lines come in."""

from collections import deque
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import assert_never

import trio

from donka_client.profile.json_file import Document, Storage
from donka_client.profile.settings import Settings
from donka_client.text import commands, connection, errors
from donka_client.ui.dialogs import show_info
from donka_client.ui.page import Action, Block, Page, QrCode, Sense, Text
from donka_client.ui.stack import News, Ui
from donka_client.web.frame import Data, draw_frame
from donka_client.web.handles import Handles
from donka_client.web.messages import Hello, Input, Line, Say, Tap
from donka_client.web.words import BrowserWords
from donka_protocol.limits import PING_INTERVAL

_ANNOUNCEMENTS_KEPT = 20


class BrowserStorage(Storage):
    """A document that came from the browser, and goes back to it at every change."""

    def __init__(self, document: object, keep: Callable[[Document], None]) -> None:
        super().__init__()
        self._in_memory = document if isinstance(document, dict) else {}
        self._keep = keep

    def update(self, change: Callable[[Document], None]) -> None:
        super().update(change)
        self._keep(self.read())


class BrowserDisplay:
    """Nothing queues up for a slow browser: it is sent what is true when it can next be sent
    anything, less the parts that it has already."""

    sense: Sense = "seen"
    is_watched = True

    def __init__(
        self,
        hello: Hello,
        url: str,
        send: Callable[[Data], Awaitable[None]],
        receive: Callable[[], Awaitable[Input]],
    ) -> None:
        self._url, self._send, self._receive = url, send, receive
        self._once: Data = {}
        """What the browser is to do, rather than to show."""
        self._said: deque[str] = deque(maxlen=_ANNOUNCEMENTS_KEPT)
        self._handles = Handles()
        self._frame: Data | None = None
        self._changed = trio.Event()
        self._is_returning = hello.keyring is not None
        self.settings = Settings(self.storage("settings", hello.settings))
        self.t = BrowserWords(self.settings.now.language or hello.language)

    def storage(self, name: str, document: object) -> Storage:
        return BrowserStorage(document, lambda changed: self._have_browser(name, changed))

    def download(self, files: Mapping[str, str]) -> str:
        self._have_browser("download", files)
        return ""

    def refresh(self) -> None:
        self._frame = None
        self._changed.set()

    def announce(self, line: str) -> None:
        if line:
            self._said.append(self.t.aloud(line))
        self.refresh()

    def recite(self, page: Page) -> None:
        self.refresh()

    def ring(self) -> None:
        self._have_browser("ring", True)

    def can_show(self, text: str) -> bool:
        return True

    async def attend(self, ui: Ui) -> None:
        usual = ui.everywhere
        ui.everywhere = lambda: [*self._own_actions(ui), *usual()]
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._keep_showing, ui)
            while True:
                self._obey(ui, await self._receive())
                self.refresh()

    def _own_actions(self, ui: Ui) -> list[Action]:
        """A phone can be passed round for its code, and has no key to start typing with."""
        return [
            ui.action(commands.INVITE, lambda: show_info(ui, self._invitation)),
            ui.action(commands.TYPE, lambda: self._have_browser("openLine", True)),
        ]

    def _invitation(self) -> Page:
        heading, url = self.t(connection.FROM_A_BROWSER), self._url
        blocks: list[Block] = [Text(heading), Text(url, "strong"), QrCode(url)]
        return Page(title=self.t(commands.INVITE.label), blocks=blocks)

    def _have_browser(self, task: str, value: object) -> None:
        self._once[task] = value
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
            case Say(text):
                ui.perform(commands.SAY, text)
            case _:
                assert_never(message)

    async def _keep_showing(self, ui: Ui) -> None:
        shown: Data = {}
        while True:
            # An empty message is how the script tells a quiet table from a dead connection.
            with trio.move_on_after(PING_INTERVAL) as quiet:
                await self._changed.wait()
            self._changed = trio.Event()
            before, shown = shown, self._current_frame(ui)
            news = {key: part for key, part in shown.items() if before.get(key, ...) != part}
            message, self._once = self._once, {}
            if news.get("arrived") and self._is_returning:
                ui.notify(self.t(errors.RECONNECTED), "good")
            for line in (news.get("call"), news.get("advice")):  # which nobody else announces
                if line:
                    self._said.append(self.t.aloud(line))
            if told := _newly_told(before.get("feed", ()), news.get("feed", ())):
                message["told"] = told
            if news:
                message["frame"] = news
            if self._said:
                message["say"] = list(self._said)
                self._said.clear()
            if message or quiet.cancelled_caught:
                await self._send(message)


def _newly_told(before: Sequence[News], now: Sequence[News]) -> list[News]:
    """By identity, since the same words can be said twice. The deal's own news is on the table."""
    old = set(map(id, before))
    return [news for news in now if id(news) not in old and news.kind != "deal"]
