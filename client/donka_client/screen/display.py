"""Runs the full screen: it acts on each key, and draws the page whenever that may have changed."""

import os
import signal
import sys
from collections.abc import Mapping
from contextlib import suppress

import trio
from prompt_toolkit.input import create_input
from prompt_toolkit.keys import Keys
from prompt_toolkit.output import ColorDepth, create_output

from donka_client.profile.settings import Settings
from donka_client.screen.escape_sequences import Mouse
from donka_client.screen.key_bindings import press
from donka_client.screen.keyboard import Keyboard
from donka_client.screen.stage import Stage
from donka_client.screen.terminal import Terminal
from donka_client.text import menus, play
from donka_client.ui.page import Sound
from donka_client.ui.stack import Display, Ui

_SIZE_POLL = 0.5


class FullScreen(Display):
    def __init__(self, settings: Settings, variables: Mapping[str, str]) -> None:
        super().__init__()
        self._settings, self._input, self._output = settings, create_input(), create_output()
        self._terminal = Terminal(self._output, variables)
        self.encoding = self._output.encoding()

    def ring(self, sound: Sound = "call") -> None:
        if sound == "call":
            with suppress(OSError):
                self._output.bell()

    async def attend(self, ui: Ui) -> None:
        """Leaves the terminal as it was found, however it ends."""
        terminal = self._terminal
        coloured = terminal.depth != ColorDepth.MONOCHROME
        stage = Stage(ui, self._settings, coloured, has_blocks="▄" not in terminal.stand_ins)
        with self._input.raw_mode():
            try:
                terminal.take_over()
                async with trio.open_nursery() as nursery:
                    nursery.start_soon(self._keep_drawing, ui, stage)
                    nursery.start_soon(self._follow_size)
                    await self._take_keys(stage)
                    nursery.cancel_scope.cancel()
            except* OSError:
                pass  # the terminal has been closed
            finally:
                terminal.give_back()

    async def _take_keys(self, stage: Stage) -> None:
        keyboard = Keyboard(self._input)
        while not self._input.closed:
            for event in await keyboard.receive():
                if isinstance(event, Mouse):
                    stage.take_mouse(event)
                elif event.key == Keys.ControlL:
                    self._terminal.clear()
                elif event.key == Keys.ControlZ:
                    self._suspend()
                else:
                    press(stage.controls, event)
                self.refresh()

    async def _keep_drawing(self, ui: Ui, stage: Stage) -> None:
        while True:
            size, title = self._output.get_size(), ui.t(menus.DONKA)
            if ui.scenes[0].call():
                title = f"{ui.t(play.YOUR_TURN)} - {title}"
            canvas = stage.paint(ui.page(), size.columns, size.rows)
            self._terminal.show(canvas, stage.cursor, title)
            await self.next_change()

    async def _follow_size(self) -> None:
        if sys.platform == "win32":  # it has no signal for a new size
            while True:
                size = self._output.get_size()
                await trio.sleep(_SIZE_POLL)
                if size != self._output.get_size():
                    self._terminal.clear()
                    self.refresh()
        else:
            with trio.open_signal_receiver(signal.SIGWINCH) as resizes:
                async for _ in resizes:
                    self._terminal.clear()
                    self.refresh()

    def _suspend(self) -> None:
        """Returns when the shell brings the client back to the foreground."""
        if sys.platform != "win32":
            self._terminal.give_back()
            with self._input.cooked_mode():
                os.kill(0, signal.SIGTSTP)
            self._terminal.take_over()
