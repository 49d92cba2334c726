"""The one prompt_toolkit container: it paints the whole window, and holds the command line."""

from functools import lru_cache

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.filters import Condition
from prompt_toolkit.layout import BufferControl, Container, Dimension, Window
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.processors import ConditionalProcessor, PasswordProcessor
from prompt_toolkit.layout.screen import Char, Screen, WritePosition
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType

from donka_client.profile.settings import Settings
from donka_client.screen import frame
from donka_client.screen.canvas import Canvas, clip, width_of
from donka_client.screen.controls import Controls
from donka_client.screen.felt import draw_table
from donka_client.screen.sheet import Sheet
from donka_client.screen.theme import Look
from donka_client.text import commands, play
from donka_client.ui.page import Page, Prompt, Text
from donka_client.ui.stack import Ui

_WHEEL = {MouseEventType.SCROLL_UP: -1, MouseEventType.SCROLL_DOWN: 1}


class Stage(Container):
    """Cells go straight onto the screen, several times faster than through formatted text."""

    def __init__(
        self,
        ui: Ui,
        settings: Settings,
        line: Buffer,
        controls: Controls,
        coloured: bool,
        stand_ins: dict[str, str],
    ) -> None:
        self._ui, self._settings, self._controls = ui, settings, controls
        self._line, self._coloured, self._stand_ins = line, coloured, stand_ins
        self._canvas = Canvas(0, 0, "panel")
        self._prompt: Prompt | None = None
        is_secret = Condition(lambda: self._prompt is not None and self._prompt.secret)
        self._line_window = Window(
            BufferControl(line, [ConditionalProcessor(PasswordProcessor(), is_secret)]),
            style=lambda: "class:button" if self._prompt else "class:foot",
        )

    def reset(self) -> None:
        self._line_window.reset()

    def preferred_width(self, max_available_width: int) -> Dimension:
        return Dimension()

    def preferred_height(self, width: int, max_available_height: int) -> Dimension:
        return Dimension()

    def get_children(self) -> list[Container]:
        return [self._line_window]

    def write_to_screen(
        self,
        screen: Screen,
        mouse_handlers: MouseHandlers,
        write_position: WritePosition,
        parent_style: str,
        erase_bg: bool,
        z_index: int | None,
    ) -> None:
        width, height = write_position.width, write_position.height
        page = self._ui.page()
        self._canvas = self.paint(page, width, height)
        for y, row in enumerate(self._canvas.rows):
            if self._stand_ins:
                row = [_replaced(cell, self._stand_ins.get(cell.char, cell.char)) for cell in row]
            screen.data_buffer[y].update(enumerate(row))
        screen.height = height
        mouse_handlers.set_mouse_handler_for_range(0, width, 0, height, self._on_mouse)
        if (field := self._canvas.field) is None:
            screen.show_cursor = False
            return
        self._prompt = page.prompt
        line = WritePosition(field.x, field.y, field.width, 1)
        self._line_window.write_to_screen(
            screen, mouse_handlers, line, parent_style, False, z_index
        )

    def paint(self, page: Page, width: int, height: int) -> Canvas:
        ui, t, controls = self._ui, self._ui.t, self._controls
        canvas = Canvas(width, height, "panel")
        if width < frame.MIN_COLUMNS or height < frame.MIN_ROWS:
            quitting = any(
                o.command and o.command.words == commands.QUIT.words for o in page.options
            )
            frame.draw_too_small(canvas, t, quitting)
            return canvas
        look = Look(self._coloured, self._settings.now.four_colours, t(play.NEW_CARD))
        status, position = self._status(page, width), controls.position(page)
        extra_rows = len(frame.status_lines(status, width)) - 1
        if page.felt:
            body = Canvas(width, height - frame.FRAME_ROWS, "felt")
            draw_table(body, page.felt, ui.feed, t, look, covered=extra_rows)
        else:
            body = Canvas(width, height - frame.FRAME_ROWS - extra_rows, "felt")
            Sheet(page, position, t, look, controls.click_option).draw(body, ui.feed)
        canvas.paste(body, 0, 1)
        frame.draw_title(canvas, page, t, look)
        frame.draw_banner(canvas, ui.alert or ui.warning)
        frame.draw_status(canvas, status, look)
        frame.draw_keys(canvas, controls.keys(page))
        frame.draw_command_line(
            canvas, f"{t(commands.SAY.label)}:" if controls.is_chatting else ">"
        )
        if page.prompt and canvas.field and not self._line.text:
            x, y, room = canvas.field
            canvas.put(x + 1, y, clip(page.prompt.default, room - 1), "faint", "button")
        return canvas

    def _status(self, page: Page, width: int) -> Text:
        """A notice has the line, but shares it with a call to move if both fit."""
        notice, call = self._ui.notice, self._ui.scenes[0].call()
        if notice is None:
            if page.felt and page.felt.advice:
                return Text(page.felt.advice, "good")
            return page.status if page.status.text else Text(call, "strong")
        both = notice._replace(text=f"{notice.text}  {call}")
        return both if notice.tone != "bad" and width_of(both.text) <= width - 2 else notice

    def _on_mouse(self, event: MouseEvent) -> object:
        if event.event_type in _WHEEL:
            self._controls.scroll(_WHEEL[event.event_type])
            return None
        # A click arrives twice, as the button goes down and as it comes up.
        is_click = event.event_type == MouseEventType.MOUSE_UP and event.button != MouseButton.RIGHT
        if is_click and (spot := self._canvas.hit(event.position.x, event.position.y)):
            self._ui.notice = None
            spot.click()
            return None
        return NotImplemented


@lru_cache(maxsize=4096)
def _char(text: str, style: str) -> Char:
    return Char(text, style)


def _replaced(cell: Char, text: str) -> Char:
    return cell if text == cell.char else _char(text, cell.style)
