"""A grid of cells to draw on, with the places that can be clicked. Widths are in cells."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

import wcwidth
from prompt_toolkit.utils import get_cwidth

from donka_client.screen.theme import Look, suit_ink
from donka_client.text.cards import SUIT_SIGNS
from donka_client.text.direction import LEFT_TO_RIGHT_MARK, with_marks

_CARD_SIGN = re.compile(r"((?:10|[2-9JQKA])[♣♦♥♠])")
_SUIT_OF = {sign: suit for suit, sign in SUIT_SIGNS.items()}


class Cell(NamedTuple):
    char: str
    """It is empty in the second cell of a wide character."""
    style: str


@dataclass
class Hotspot:
    x: int
    y: int
    width: int
    height: int
    click: Callable[[], object] = field(compare=False)  # each frame makes new functions
    subject: object = None
    """The card or the command that it stands for, if any."""


class Field(NamedTuple):
    """Where the player types."""

    x: int
    y: int
    width: int
    ground: str


class Canvas:
    """Whatever falls outside a canvas is cut off, so no text or window size can break a drawing."""

    def __init__(self, width: int, height: int, ground: str = "panel") -> None:
        self.width, self.height, self.ground = max(width, 0), max(height, 0), ground
        blank = list(_cells(" ", ground)) * self.width
        self.rows = [blank.copy() for _ in range(self.height)]
        self.hotspots: list[Hotspot] = []
        self.field: Field | None = None

    def put(self, x: int, y: int, text: str, ink: str = "", ground: str = "") -> int:
        """Draws `text`, and returns the column after it."""
        cells = _cells(text, f"{ground or self.ground},{ink}" if ink else ground or self.ground)
        end = x + len(cells)
        if not 0 <= y < self.height:
            return end
        if x >= 0 and end <= self.width:
            self.rows[y][x:end] = cells
        elif x < self.width and end > 0:
            start = max(x, 0)
            self.rows[y][start:end] = cells[start - x : self.width - x]
        return end

    def put_right(self, end: int, y: int, text: str, ink: str = "", ground: str = "") -> None:
        self.put(end - width_of(text), y, text, ink, ground)

    def put_centred(self, middle: int, y: int, text: str, ink: str = "", ground: str = "") -> None:
        self.put(middle - width_of(text) // 2, y, text, ink, ground)

    def write(self, x: int, y: int, text: str, look: Look, ink: str = "", ground: str = "") -> int:
        """Like `put`, with each card that the text names in its suit's colour."""
        for index, part in enumerate(_CARD_SIGN.split(text)):
            is_card = index % 2 and look.coloured
            part_ink = f"named,{suit_ink(_SUIT_OF[part[-1]], look)}" if is_card else ink
            x = self.put(x, y, part, part_ink, ground)
        return x

    def fill(self, x: int, y: int, width: int, height: int, ground: str) -> None:
        start, end = max(x, 0), min(x + width, self.width)
        if start < end:
            cells = _cells(" ", ground or self.ground) * (end - start)
            for row in self.rows[max(y, 0) : max(y + height, 0)]:
                row[start:end] = cells

    def on_click(self, do: Callable[[], object], subject: object = None) -> None:
        self.hotspots.append(Hotspot(0, 0, self.width, self.height, do, subject))

    def paste(self, other: "Canvas", x: int, y: int) -> None:
        for row, cells in enumerate(other.rows, y):
            if 0 <= row < self.height and 0 <= x < self.width:
                visible = cells[: self.width - x]
                self.rows[row][x : x + len(visible)] = visible
        if other.field and 0 <= other.field.y + y < self.height:
            self.field = other.field._replace(x=other.field.x + x, y=other.field.y + y)
        for spot in other.hotspots:
            top, bottom = max(spot.y + y, 0), min(spot.y + y + spot.height, self.height)
            self.hotspots.append(replace(spot, x=spot.x + x, y=top, height=bottom - top))

    def append(self, other: "Canvas", centred: bool = False) -> None:
        """Grows downward, to take `other` under all that is there."""
        self.rows += Canvas(self.width, other.height, self.ground).rows
        top, self.height = self.height, len(self.rows)
        self.paste(other, max(self.width - other.width, 0) // 2 if centred else 0, top)

    def hit(self, x: int, y: int) -> Hotspot | None:
        for spot in reversed(self.hotspots):
            if spot.x <= x < spot.x + spot.width and spot.y <= y < spot.y + spot.height:
                return spot
        return None


@lru_cache(maxsize=2048)
def _cells(text: str, classes: str) -> tuple[Cell, ...]:
    """A character with no width, such as a control character, is left out."""
    cells: list[Cell] = []
    style = f"class:{classes}"
    for letter in wcwidth.iter_graphemes(text if text.isascii() else with_marks(text)):
        if letter == LEFT_TO_RIGHT_MARK and cells:  # it has no cell of its own
            letter = cells.pop().char + letter
        width = max(wcwidth.wcswidth(letter), get_cwidth(letter))
        cells += (Cell(letter, style), Cell("", style))[:width]
    return tuple(cells)


def width_of(text: str) -> int:
    return len(_cells(text, ""))


def clip(text: str, width: int) -> str:
    if width_of(text) <= width:
        return text
    return _head(text, width - 1).rstrip() + "…" if width > 0 else ""


def _head(text: str, width: int) -> str:
    """The longest start of `text` that fits."""
    if text.isascii():
        return text[:width]
    end = 0
    for letter in wcwidth.iter_graphemes(text):
        if (width := width - width_of(letter)) < 0:
            break
        end += len(letter)
    return text[:end]


@lru_cache(maxsize=256)
def wrap(text: str, width: int) -> tuple[str, ...]:
    lines, width = [], max(width, 2)
    while len(head := _head(text, width)) < len(text):
        breaks = (text.rfind(" ·", 1, len(head) + 2), text.rfind(" ", 1, len(head) + 1), len(head))
        cut = next(place for place in breaks if place > 0)
        lines.append(text[:cut].rstrip(" ·"))
        text = text[cut:].lstrip(" ·")
    return (*lines, text) if text else tuple(lines)


def wrap_within(text: str, width: int, height: int) -> tuple[str, ...]:
    """Wraps `text`, and drops sentences from its end until it fits in `height` lines."""
    while len(wrap(text, width)) > height and ". " in text:
        text = text[: text.rindex(". ") + 1]
    return wrap(text, width)[:height]
