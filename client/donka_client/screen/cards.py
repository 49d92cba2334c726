"""Draws a card, at each of the sizes that a window may have room for."""

from functools import lru_cache
from typing import NamedTuple

from donka_client.screen.canvas import Canvas
from donka_client.screen.theme import Look, suit_ink
from donka_client.text.cards import SUIT_SIGNS, card_sign, rank_sign
from donka_protocol.cards import Card


class Size(NamedTuple):
    width: int
    height: int


NARROW, SMALL, FLAT = Size(2, 2), Size(3, 2), Size(5, 2)
NORMAL, LARGE, HUGE = Size(5, 4), Size(7, 5), Size(9, 7)

# The suit signs in the middle of a huge card, by rank: five rows of three places.
_PIPS = {
    2: ".x. ... ... ... .x.",
    3: ".x. ... .x. ... .x.",
    4: "x.x ... ... ... x.x",
    5: "x.x ... .x. ... x.x",
    6: "x.x ... x.x ... x.x",
    7: "x.x .x. x.x ... x.x",
    8: "x.x .x. x.x .x. x.x",
    9: "x.x x.x .x. x.x x.x",
    10: "x.x xxx ... xxx x.x",
    14: "... ... .x. ... ...",
}
# Without colour, the outline tells the faces apart.
_OUTLINES = {"card-dim": "╭╮╰╯╌╎", "card-best": "╔╗╚╝═║", "card-hint": "╔╗╚╝═║"}
_PLAIN_OUTLINE = "╭╮╰╯─│"


def draw_card(
    canvas: Canvas, x: int, y: int, card: Card, size: Size, look: Look, face: str, mark: str = ""
) -> None:
    """`mark` is a sign or a short word, left out where there is no room for it."""
    ink = suit_ink(card.suit, look)
    canvas.paste(_drawn(card, size, canvas.ground, face, mark, ink, look.coloured), x, y)


@lru_cache(maxsize=256)
def _drawn(
    card: Card, size: Size, under: str, face: str, mark: str, ink: str, coloured: bool
) -> Canvas:
    canvas, suit, (width, height) = Canvas(*size, under), SUIT_SIGNS[card.suit], size
    if not coloured and height >= NORMAL.height:
        draw_outline(canvas, 0, 0, size, _OUTLINES.get(face, _PLAIN_OUTLINE), face)
        canvas.put(1, 1, card_sign(card), face)
        canvas.put_right(width - 1, height - 2, mark if len(mark) < width - 1 else "+", face)
        return canvas
    ground = face if face == "card-dim" else f"{face},chip"
    canvas.fill(0, 0, width, height, ground)
    if size in (NARROW, SMALL):
        canvas.put_right(2, 0, rank_sign(card), ink, ground)
        canvas.put(1, 1, suit, ink, ground)
        canvas.put(0, 1, mark if len(mark) < 2 else "+", ground=ground)
        return canvas
    margin = int(size in (FLAT, NORMAL))
    canvas.put(margin, 0, card_sign(card), ink, ground)
    if size == NORMAL:
        canvas.put(width - 2, height - 1, suit, ink, ground)
    elif size in (LARGE, HUGE):
        canvas.put_right(width, height - 1, card_sign(card), ink, ground)
        _draw_middle(canvas, card, size, ink, ground)
    if size in (LARGE, HUGE):
        canvas.put_right(width, 0, mark, ground=ground)
    else:
        row = min(height - 1, 1 + (len(mark) > 1))
        canvas.put_centred(width // 2, row, mark, ground=ground)
    return canvas


def _draw_middle(canvas: Canvas, card: Card, size: Size, ink: str, ground: str) -> None:
    if size == LARGE:
        canvas.put(3, 2, SUIT_SIGNS[card.suit], ink, ground)
        return
    for row, text in enumerate(_picture(card), 1):
        canvas.put(2, row, text, ink, ground)


def _picture(card: Card) -> list[str]:
    suit = SUIT_SIGNS[card.suit]
    if card.rank not in _PIPS:
        return ["╭───╮", f"│{suit}  │", f"│ {rank_sign(card)} │", f"│  {suit}│", "╰───╯"]
    return [" ".join(row).replace("x", suit).replace(".", " ") for row in _PIPS[card.rank].split()]


def draw_outline(canvas: Canvas, x: int, y: int, size: Size, signs: str, ink: str) -> None:
    top_left, top_right, bottom_left, bottom_right, across, down = list(signs)
    inside = size.width - 2
    canvas.put(x, y, top_left + across * inside + top_right, ink)
    for row in range(y + 1, y + size.height - 1):
        canvas.put(x, row, down + " " * inside + down, ink)
    canvas.put(x, y + size.height - 1, bottom_left + across * inside + bottom_right, ink)
