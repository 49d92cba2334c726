"""The line being typed. It is edited by whole characters, such as a flag or 👩‍💻."""

import re

import wcwidth
from prompt_toolkit.data_structures import Point

from donka_client.screen.canvas import Canvas, Field, width_of
from donka_protocol.limits import MAX_CHAT

LONGEST_LINE = MAX_CHAT


class Line:
    def __init__(self, text: str = "") -> None:
        self.text, self.cursor = text, len(text)
        self.is_chat = False
        self.is_revealed = False
        """Whether the player has asked to see it, if it is a password."""

    def character_before(self) -> int:
        return wcwidth.grapheme_boundary_before(self.text, self.cursor)

    def character_after(self) -> int:
        return self.cursor + len(next(wcwidth.iter_graphemes(self.text, self.cursor), ""))

    def word_before(self) -> int:
        return self.text[: self.cursor].rstrip(" ").rfind(" ") + 1

    def word_after(self) -> int:
        return len(self.text) - len(re.sub("^ *[^ ]*", "", self.text[self.cursor :]))

    def erase_to(self, place: int) -> None:
        first, last = sorted((self.cursor, place))
        self.text, self.cursor = self.text[:first] + self.text[last:], first

    def clear(self) -> None:
        self.text, self.cursor, self.is_chat = "", 0, False

    def insert(self, typed: str) -> bool:
        """Inserts as much as there is room for. Returns False if some was left out."""
        before, after = self.text[: self.cursor] + typed, self.text[self.cursor :]
        room = LONGEST_LINE - len(after)
        if not (fits := len(before) <= room):
            before = before[: wcwidth.grapheme_boundary_before(before, room + 1)]
        self.text, self.cursor = before + after, len(before)
        return fits


def draw_line(canvas: Canvas, field: Field, line: Line, secret: bool) -> Point:
    """Scrolls to keep the cursor in sight, and returns where that is."""

    def shown(text: str) -> str:
        is_hidden = secret and not line.is_revealed
        return "*" * len([*wcwidth.iter_graphemes(text)]) if is_hidden else text

    cursor, step = width_of(shown(line.text[: line.cursor])), max(field.width // 2, 1)
    hidden = max(cursor - field.width + step, 0) // step * step
    if line.text:
        window = Canvas(field.width, 1, field.ground)
        window.put(-hidden, 0, shown(line.text))
        canvas.paste(window, field.x, field.y)
    return Point(field.x + cursor - hidden, field.y)
