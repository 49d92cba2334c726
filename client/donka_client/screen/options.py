"""Draws a page's options, as the rows of a list or as a row of buttons."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from donka_client.screen.blocks import MANUAL_WIDTH, PROSE_WIDTH
from donka_client.screen.canvas import Canvas, Hotspot, clip, width_of, wrap
from donka_client.screen.layout import flowed, strip
from donka_client.screen.theme import Look
from donka_client.ui.page import Action, Page

Pick: TypeAlias = Callable[[Action, bool], None]
"""Takes a click on an option, and whether it was on a field's backward arrow."""

_INKS = {"main": "strong", "danger": "bad"}
_INDENT = 4
"""A row's label starts here, after the cursor and the number."""


class Options:
    def __init__(self, page: Page, selected: int | None, look: Look, pick: Pick) -> None:
        self._page, self.selected, self._look, self._pick = page, selected, look, pick

    @property
    def width(self) -> int:
        """The width at which no option has to wrap."""
        options = self._page.options
        if self._page.buttons:
            return min(width_of(" ".join(self._button_texts(padding=" "))), MANUAL_WIDTH)
        rows = [width_of(each.label + self._aside(each)) + 6 for each in options]
        details = [width_of(line) + 1 for each in options for line in each.details]
        return min(_INDENT + max([*rows, *details], default=0), PROSE_WIDTH)

    def draw_row(self, index: int, width: int) -> Canvas:
        option, selected, room = self._page.options[index], index == self.selected, width - 5
        aside, notes = self._aside(option), list(option.details)
        if width_of(option.label + aside) + 2 > room and not option.turn:
            aside, notes = "", [option.value, *notes]
        label, *overflow = wrap(option.label, room - bool(aside) - width_of(aside)) or [""]
        lines = [*overflow, *(line for note in notes for line in wrap(note, room))]
        canvas = Canvas(width, 1 + len(lines), "panel")
        ground, faint = ("chosen", "") if selected else ("panel", "faint")
        canvas.fill(0, 0, width, 1, ground)
        if selected:
            canvas.put(0, 0, f"{'►':<{_INDENT}}{label}", ground=ground)
        else:
            canvas.write(_INDENT, 0, label, self._look, _INKS.get(option.role, ""))
        if not self._page.prompt:
            canvas.put_right(_INDENT - 1, 0, str(index + 1), faint, ground)
        canvas.put_right(width - 1, 0, aside, "" if option.turn else faint, ground)
        for y, line in enumerate(lines, 1):
            canvas.write(_INDENT, y, line, self._look, "faint")
        canvas.on_click(partial(self._pick, option, False), option.command)
        if option.turn:
            x, turn_back = width - 2 - width_of(aside), partial(self._pick, option, True)
            canvas.hotspots.append(Hotspot(x, 0, 3, 1, turn_back, option.command))
        return canvas

    def draw_buttons(self, width: int) -> Canvas:
        texts, buttons = self._button_texts(padding=" "), []
        if width_of(" ".join(texts)) > width:
            texts = self._button_texts(padding="")
        for index, (option, text) in enumerate(zip(self._page.options, texts, strict=True)):
            style = "chosen" if index == self.selected else f"button,{_INKS.get(option.role, '')}"
            buttons.append(strip(clip(text, width), style))
            buttons[-1].on_click(partial(self._pick, option, False), option.command)
        return flowed(buttons, width, 1, centred=True)

    def _button_texts(self, padding: str) -> list[str]:
        edges = "  " if self._look.coloured else "[]"
        return [
            padding.join(("►", option.label, "◄"))
            if index == self.selected
            else padding.join((edges[0], option.label, edges[1]))
            for index, option in enumerate(self._page.options)
        ]

    def _aside(self, option: Action) -> str:
        """Returns a field's value, or else the word to type for the option."""
        if option.value and option.turn:
            ends = [] if option.wraps else option.choices
            is_first, is_last = (option.value in end for end in (ends[:1], ends[-1:]))
            return f"{' ' if is_first else '◄'} {option.value} {' ' if is_last else '►'}"
        if option.value:
            return option.value
        is_typed = not option.subject and not self._page.prompt
        return self._look.t.word(option.command) if option.command and is_typed else ""
