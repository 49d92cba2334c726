"""Paints the whole window, and takes the clicks on it."""

import math

import trio
from prompt_toolkit.data_structures import Point

from donka_client.profile.settings import Settings
from donka_client.screen import bars
from donka_client.screen.canvas import Canvas, Hotspot, clip, width_of
from donka_client.screen.controls import Controls
from donka_client.screen.escape_sequences import Mouse
from donka_client.screen.felt import draw_table, has_panel
from donka_client.screen.line_editor import draw_line
from donka_client.screen.page_layout import draw_page
from donka_client.screen.theme import Look
from donka_client.text import commands
from donka_client.ui.page import Page, Text
from donka_client.ui.stack import Ui

DOUBLE_CLICK = 0.3


class Stage:
    def __init__(self, ui: Ui, settings: Settings, coloured: bool, has_blocks: bool) -> None:
        self._ui, self._settings, self.controls = ui, settings, Controls(ui)
        self._look = Look(ui.t, coloured, has_blocks)
        self._canvas = Canvas(0, 0)
        self.cursor: Point | None = None
        self._pressed: Hotspot | None = None
        self._last_click: tuple[Mouse, Hotspot] | None = None
        self._double_until = -math.inf

    def paint(self, page: Page, width: int, height: int) -> Canvas:
        ui, t, controls = self._ui, self._ui.t, self.controls
        canvas = self._canvas = Canvas(width, height)
        self.cursor = None
        if width < bars.MIN_COLUMNS or height < bars.MIN_ROWS:
            bars.draw_too_small(canvas, page, t)
            return canvas
        look = self._look._replace(four_colours=self._settings.now.four_colours)
        room, felt = bars.status_room(page.clock, width), page.felt
        # A hint has the status line, unless it is long and there is a panel for it.
        advice = felt.advice if felt else ""
        if felt and width_of(advice) > room and has_panel(felt, width, height - bars.BAR_ROWS):
            advice = ""
        elif felt:
            felt = felt._replace(advice="")
        status = bars.draw_status(self._status(page, advice, room), page.clock, width, height, look)
        position, extra_rows = controls.position(page), status.height - 1
        if felt:
            body = Canvas(width, height - bars.BAR_ROWS, "felt")
            draw_table(body, felt, ui.feed if page.social else (), look, covered=extra_rows)
        else:
            body = Canvas(width, height - bars.BAR_ROWS - extra_rows, "felt")
            draw_page(body, page, position, ui.feed, look, controls.click_option)
        canvas.paste(body, 0, 1)
        canvas.paste(status, 0, height - 2 - status.height)
        bars.draw_title(canvas, page, look)
        bars.draw_banner(canvas, ui.alert or ui.warning)
        bars.draw_keys(canvas, controls.keys(page))
        label = f"{t(commands.SAY.label)}:" if controls.line.is_chat else ">"
        bars.draw_command_line(canvas, label)
        if field := canvas.field:
            if prompt := page.prompt:
                default = clip(prompt.default, field.width - 1)
                canvas.put(field.x + 1, field.y, default, "faint", field.ground)
            self.cursor = draw_line(canvas, field, controls.line, bool(prompt and prompt.secret))
        return canvas

    def _status(self, page: Page, advice: str, room: int) -> Text:
        """A notice has the line, but shares it with a call to move if both fit."""
        notice, call = self._ui.notice, self._ui.scenes[0].call()
        if notice is None:
            if advice:
                return Text(advice, "good")
            return page.status if page.status.text else Text(call, "strong")
        both = notice._replace(text=f"{notice.text}  {call}")
        return both if notice.tone != "bad" and width_of(both.text) <= room else notice

    def take_mouse(self, mouse: Mouse) -> None:
        spot = self._canvas.hit(mouse.x, mouse.y)
        if mouse.act == "press":
            self._pressed = spot
        elif mouse.act == "release":
            pressed, self._pressed = self._pressed, None
            if spot and spot == pressed and self._is_meant(mouse, spot):
                self._ui.notice = None
                spot.click()
        else:
            self.controls.scroll(-1 if mouse.act == "wheel up" else 1)

    def _is_meant(self, mouse: Mouse, spot: Hotspot) -> bool:
        """The second half of a double click is not meant for whatever has come under the mouse."""
        last, now = self._last_click, trio.current_time()
        is_stray = last and now <= self._double_until and last[0] == mouse and last[1] != spot
        self._last_click, self._double_until = (mouse, spot), now + DOUBLE_CLICK
        return not is_stray
