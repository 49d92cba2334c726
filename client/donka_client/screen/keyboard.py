"""Reads keys through prompt_toolkit, and has `escape_sequences` read their sequences again."""

import math
import sys
import time
from collections.abc import Iterable, Iterator
from typing import cast

import trio
from prompt_toolkit.input import Input
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from donka_client.screen.escape_sequences import ESC, Event, events_in, split

if sys.platform == "win32":
    from prompt_toolkit.input.win32 import Win32Input

_ESCAPE_TIME = 0.05
"""How long Esc waits to see if it begins an arrow key."""
_PATIENCE = 1.0
"""How long the rest of a sequence may take, over a slow link."""


class Keyboard:
    def __init__(self, source: Input) -> None:
        self._source = source
        self._begun, self._last_heard = "", 0.0
        self._is_silent = True

    async def receive(self) -> list[Event]:
        """Waits for input, or for the silence after it."""
        with trio.move_on_after(math.inf if self._is_silent else _ESCAPE_TIME) as wait:
            if sys.platform == "win32":
                console = cast(Win32Input, self._source)
                await trio.lowlevel.WaitForSingleObject(console.handle.value)
            else:
                await trio.lowlevel.wait_readable(self._source.fileno())
        # If the client was busy, the rest of a sequence may be there although the time has passed.
        presses = self._source.read_keys()
        self._is_silent = wait.cancelled_caught and not presses
        return self._after_silence() if self._is_silent else self._heard(presses)

    def _heard(self, presses: Iterable[KeyPress]) -> list[Event]:
        if time.monotonic() > self._last_heard + _PATIENCE and self._begun.strip(ESC):
            self._begun = ""
        self._last_heard = time.monotonic()
        return list(self._read_again(presses))

    def _after_silence(self) -> list[Event]:
        """An Esc that is still alone began no sequence."""
        events = list(self._read_again(self._source.flush_keys()))
        after_escape = self._begun.lstrip(ESC)
        if not after_escape:
            events += [KeyPress(Keys.Escape)] * len(self._begun)
        if len(after_escape) < 2 and after_escape != "[":
            self._begun = ""
        return events

    def _read_again(self, presses: Iterable[KeyPress]) -> Iterator[Event]:
        text, follows_alt = self._begun, False
        for press in presses:
            # An old Windows console gives keys that never were text.
            is_text = press.data or follows_alt
            if is_text and press.key not in (Keys.BracketedPaste, Keys.WindowsMouseEvent):
                text += press.data
            else:
                yield from self._events_in(text)
                yield press
                text = ""
            follows_alt = press.key == Keys.Escape and len(press.data) > 1
        yield from self._events_in(text)

    def _events_in(self, text: str) -> Iterator[Event]:
        pieces, self._begun = split(text)
        for piece in pieces:
            yield from events_in(piece)
