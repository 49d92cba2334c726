"""Puts canvases on the terminal. prompt_toolkit's `Output` knows how, on every system."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cache

from prompt_toolkit.data_structures import Point
from prompt_toolkit.output import Output
from prompt_toolkit.output.vt100 import Vt100_Output

from donka_client.screen.canvas import Canvas, Cell, width_of
from donka_client.screen.theme import colour_depth, style_for
from donka_client.ui.glyphs import stand_ins

_SAVE_TITLE, _RESTORE_TITLE = "\x1b[22;0t", "\x1b[23;0t"


class Terminal:
    def __init__(self, output: Output, variables: Mapping[str, str]) -> None:
        self._output = output
        self.depth = colour_depth(output.get_default_color_depth(), variables)
        self.stand_ins = stand_ins(output.encoding(), variables.get("TERM", ""))
        self._attributes = cache(style_for(self.depth).get_attrs_for_style_str)
        self._rows: dict[int, list[Cell]] = {}
        self._title = ""

    def take_over(self) -> None:
        output = self._output
        self._send_to_xterm(_SAVE_TITLE)
        output.enter_alternate_screen()
        output.disable_autowrap()
        output.reset_cursor_key_mode()
        output.enable_bracketed_paste()
        output.enable_mouse_support()

    def give_back(self) -> None:
        output = self._output
        with suppress(OSError):  # the terminal has been closed
            self.clear()
            output.disable_mouse_support()
            output.disable_bracketed_paste()
            output.quit_alternate_screen()
            output.enable_autowrap()
            output.show_cursor()
            output.clear_title()
            self._send_to_xterm(_RESTORE_TITLE)
            output.flush()

    def clear(self) -> None:
        self._rows, self._title = {}, ""
        self._output.reset_attributes()
        self._output.erase_screen()
        self._go_to(0, 0)

    def show(self, canvas: Canvas, cursor: Point | None, title: str) -> None:
        """Writes only the rows that have changed."""
        output = self._output
        output.hide_cursor()
        for y, row in enumerate(canvas.rows):
            if row != self._rows.get(y):
                self._write_row(y, row)
        if title != self._title:
            output.set_title(title)
        self._rows, self._title = dict(enumerate(canvas.rows)), title
        if cursor:
            self._go_to(cursor.x, cursor.y)
            output.show_cursor()
        output.flush()

    def _write_row(self, y: int, row: list[Cell]) -> None:
        """Terminals disagree on the width of a character such as 👩‍💻. So its two cells are blanked
        first, and the cursor is put in its place afterwards."""
        output, last_style = self._output, ""
        self._go_to(0, y)
        for x, (char, style) in enumerate(row):
            if style != last_style:
                output.set_attributes(self._attributes(last_style := style), self.depth)
            if len(char) > 1 and width_of(char) > 1:
                output.write("  \b\b")
            output.write(self.stand_ins.get(char, char))
            if not char:
                self._go_to(x + 1, y)

    def _go_to(self, x: int, y: int) -> None:
        """Starts from the corner, since `cursor_goto` counts from 0 or from 1, by the system."""
        self._output.cursor_goto(0, 0)
        self._output.cursor_down(y)
        self._output.cursor_forward(x)

    def _send_to_xterm(self, sequence: str) -> None:
        if isinstance(self._output, Vt100_Output) and self._output.term != "linux":
            self._output.write_raw(sequence)
