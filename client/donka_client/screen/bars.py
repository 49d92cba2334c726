"""Draws what is around every page: title bar, status line, command line and key bar."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from donka_client.screen.canvas import Canvas, Field, clip, width_of, wrap, wrap_within
from donka_client.screen.layout import beside, paragraph, strip
from donka_client.screen.theme import Look
from donka_client.text import commands, errors, menus
from donka_client.text.phrase import Command
from donka_client.text.words import Words
from donka_client.ui.page import Page, Text

MIN_COLUMNS, MIN_ROWS = 46, 19
BAR_ROWS = 4
_MOST_BANNER_ROWS = 5
_ROWS_KEPT_FROM_STATUS = 14
"""A long status leaves this many rows for the frame, the trick and the hand."""


class Key(NamedTuple):
    name: str
    meaning: str
    press: Callable[[], object] | None = None
    rank: int = 0
    """A key with a higher rank is left out sooner in a narrow window."""
    command: Command | None = None
    urgent: bool = False


def draw_title(canvas: Canvas, page: Page, look: Look) -> None:
    canvas.fill(0, 0, canvas.width, 1, "bar")
    corner = clip(page.corner, canvas.width - 16)
    canvas.write(canvas.width - 1 - width_of(corner), 0, corner, look, ground="bar")
    room, brand, x = canvas.width - 4 - width_of(corner), look.t(menus.DONKA), 1
    if width_of(brand + page.title) + 3 <= room:
        x = canvas.put(x, 0, brand, "strong", "bar")
        x = canvas.put(x, 0, " · " * bool(page.title), "faint", "bar")
    title = page.title
    while width_of(title) > room and " · " in title:
        title = title.rpartition(" · ")[0]
    canvas.put(x, 0, clip(title, room), ground="bar")


def status_room(clock: Text | None, width: int) -> int:
    return width - 2 - width_of(_clock_face(clock, width))


def _clock_face(clock: Text | None, width: int) -> str:
    return f" {clip(clock.text, width // 2)} " if clock else ""


def draw_banner(canvas: Canvas, text: str) -> None:
    """Draws an alert under the title bar, over whatever is there."""
    for y, line in enumerate(wrap(text, canvas.width - 2)[:_MOST_BANNER_ROWS], 1):
        canvas.fill(0, y, canvas.width, 1, "alarm")
        canvas.put(1, y, line, ground="alarm")


def draw_status(status: Text, clock: Text | None, width: int, height: int, look: Look) -> Canvas:
    """Draws the clock and the status, for a window of that size. A long status takes more rows."""
    lines = wrap_within(status.text, status_room(clock, width), height - _ROWS_KEPT_FROM_STATUS)
    canvas, face = Canvas(width, max(len(lines), 1), "foot"), _clock_face(clock, width)
    canvas.paste(paragraph(lines, look, status.tone, "foot"), 1 + width_of(face), 0)
    if clock:
        canvas.put(0, 0, face, ground={"bad": "alarm", "faint": "button"}.get(clock.tone, "chosen"))
    return canvas


def draw_command_line(canvas: Canvas, label: str) -> None:
    """The command line stays blank when the page has a field of its own."""
    y = canvas.height - 2
    canvas.fill(0, y, canvas.width, 1, "foot")
    if canvas.field is None:
        x = canvas.put(1, y, f"{label} ", "strong", "foot")
        canvas.field = Field(x, y, canvas.width - x - 1, "foot")


def draw_keys(canvas: Canvas, keys: Sequence[Key]) -> None:
    shown = {key: _draw_key(key) for key in keys}
    while len(shown) > 1 and sum(each.width + 2 for each in shown.values()) > canvas.width:
        del shown[max(reversed(shown), key=lambda key: key.rank)]
    gap = 3 if sum(each.width + 3 for each in shown.values()) <= canvas.width + 1 else 2
    canvas.fill(0, canvas.height - 1, canvas.width, 1, "bar")
    canvas.paste(beside(shown.values(), gap, "bar"), 1, canvas.height - 1)


def _draw_key(key: Key) -> Canvas:
    if key.urgent:
        canvas = strip(_offer_text(key), "chosen")
    else:
        canvas = strip(f"{key.name} {key.meaning}", "bar")
        canvas.put(0, 0, key.name, "strong")
    if key.press:
        canvas.on_click(key.press, key.command)
    return canvas


def _offer_text(key: Key) -> str:
    """Gives the word to type after the label, unless the label is that word."""
    if key.meaning.rstrip("?").casefold() == key.name:
        return f" {key.meaning} "
    return f" {key.meaning}{'' if key.meaning.endswith('?') else ':'} {key.name} "


def draw_too_small(canvas: Canvas, page: Page, t: Words) -> None:
    quitting = any(o.command and o.command.words == commands.QUIT.words for o in page.options)
    note = t(errors.TOO_SMALL, columns=MIN_COLUMNS, rows=MIN_ROWS)
    way_out = t(errors.TOO_SMALL_CONFIRM if quitting else errors.TOO_SMALL_QUIT)
    lines = [*wrap(note, canvas.width), *wrap(way_out, canvas.width)]
    for y, line in enumerate(lines, max((canvas.height - len(lines)) // 2, 0)):
        canvas.put_centred(canvas.width // 2, y, line)
