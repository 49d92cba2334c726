"""Prints what is new, and acts on each line of input once the table is ready for it."""

import re
from typing import TextIO

import trio

from donka_client.plain.console import LineReader, discard_output, is_terminal
from donka_client.plain.lines import how_to_answer, page_heading, page_lines
from donka_client.plain.numbering import Numbering
from donka_client.text import errors
from donka_client.text.direction import with_marks, without_isolates
from donka_client.text.words import Words
from donka_client.ui.glyphs import stand_ins
from donka_client.ui.page import Page, Sense, Sound
from donka_client.ui.stack import REPEAT_DELAY, Display, Ui

_POLL = 0.01
_PERSON_PATIENCE, _SCRIPT_PATIENCE = 5.0, 60.0
"""How long a line waits for what is under way, before it is acted on regardless."""


class PlainDisplay(Display):
    sense: Sense = "heard"

    def __init__(self, t: Words, source: TextIO | None, output: TextIO) -> None:
        super().__init__()
        self._t, self._output, self.encoding = t, output, output.encoding
        self.is_watched = is_terminal(source) and is_terminal(output)
        self._stand_ins = str.maketrans({**stand_ins(self.encoding, ""), "…": "..."})
        self._keyboard = LineReader(source)
        self._attending = trio.CancelScope()
        self._page_shown: object = None
        self._scene_shown: object = None
        self._lines_shown: list[str] = []
        self._answer_shown = ""
        self._numbering = Numbering()

    def announce(self, line: str) -> None:
        if line:
            line = with_marks(line) if self.is_watched else without_isolates(line)
            self._write(line.translate(self._stand_ins) + "\n")

    def ring(self, sound: Sound = "call") -> None:
        if self.is_watched and sound == "call":
            self._write("\a")

    def recite(self, page: Page) -> None:
        """The clock is said only here, when asked for: it changes every second."""
        t, clock = self._t, page.clock.text if page.clock else ""
        for line in (page_heading(t, page), *page_lines(t, page, self._numbering), clock):
            self.announce(line)

    async def attend(self, ui: Ui) -> None:
        with self._attending:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self._keep_telling, ui)
                held_until = 0.0
                while (line := await self._keyboard.read_line()) is not None:
                    is_held = trio.current_time() < held_until
                    early = await self._settle(ui)
                    held_until = 0.0 if line.strip() else trio.current_time() + REPEAT_DELAY
                    # An Enter that is held, or came before a page was printed, is no answer to it.
                    if line.strip() or not ((early or is_held) and self.is_watched):
                        self._act(ui, line)
                    self.refresh()
                await self._settle(ui)
                nursery.cancel_scope.cancel()

    async def _settle(self, ui: Ui) -> bool:
        """Waits for the player's move, so that a script may run ahead. True if it had to wait."""
        was_busy = ui.is_busy()
        with trio.move_on_after(_PERSON_PATIENCE if self.is_watched else _SCRIPT_PATIENCE):
            while ui.is_busy():
                await trio.sleep(_POLL)
        self._tell_changes(ui)
        return was_busy

    async def _keep_telling(self, ui: Ui) -> None:
        try:
            while True:
                # A script picks by number, so the start screen waits until its servers are found.
                while not self.is_watched and ui.top.is_busy() and not ui.page().social:
                    await trio.sleep(_POLL)
                self._tell_changes(ui)
                await self.next_change()
        finally:
            self._keyboard.hide_typing(False)

    def _tell_changes(self, ui: Ui) -> None:
        """Prints a new page whole, and of the same page only the lines that are new."""
        page, t = ui.page(), self._t
        if self._page_shown != (ui.top, page.chapter):
            self._lines_shown, self._answer_shown, self._numbering = [], "", Numbering()
            if page.felt is None or self._scene_shown is not ui.top:
                self.announce(page_heading(t, page))
        lines = page_lines(t, page, self._numbering)
        if len(ui.scenes) > 1:
            lines.append(ui.scenes[0].call())
        self._keyboard.hide_typing(page.prompt is not None and page.prompt.secret)
        for line in lines:
            if line not in self._lines_shown:
                self.announce(line)
        if (answer := how_to_answer(t, page, self._numbering)) != self._answer_shown:
            self.announce(answer)
        self._scene_shown, self._page_shown = ui.top, (ui.top, page.chapter)
        self._lines_shown, self._answer_shown = lines, answer

    def _act(self, ui: Ui, line: str) -> None:
        page = ui.page()
        if not line.strip():
            self._confirm(ui, page)
            return
        word, *rest = line.split(maxsplit=1)
        if re.fullmatch("[1-9][0-9]{0,2}", word) and not page.prompt:
            numbers = list(self._numbering.options(page))
            if self._numbering.is_gone(page, int(word)):
                ui.complain(errors.NO_LONGER_OFFERED, n=int(word))
                return
            if int(word) in numbers:
                line = " ".join([str(numbers.index(int(word)) + 1), *rest])
        ui.enter(line)

    def _confirm(self, ui: Ui, page: Page) -> None:
        if (default := self._numbering.default(page)) is not None:
            self._numbering.options(page)[default].run()
        elif page.felt and page.felt.send_pass:
            page.felt.send_pass()
        elif page.felt or page.prompt:
            self.recite(page)
        elif page.options:
            ui.complain(errors.NO_DEFAULT)

    def _write(self, text: str) -> None:
        try:
            self._output.write(text)
            self._output.flush()
        except OSError:
            discard_output(self._output)
            self._attending.cancel()
