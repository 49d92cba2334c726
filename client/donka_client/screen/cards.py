"""Draws cards, at each size that a window may have room for, and rows of them on a sheet."""

from typing import NamedTuple

from donka_client.screen.canvas import Canvas, clip, width_of, wrap
from donka_client.screen.layout import flowed, paragraph, strip
from donka_client.screen.theme import Look, suit_ink
from donka_client.text.cards import SUIT_SIGNS, card_sign, rank_sign
from donka_client.ui.page import CardRow, ShownCard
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
SOLID, DOTTED, DOUBLE = "╭╮╰╯─│", "╭╮╰╯╌╎", "╔╗╚╝═║"
# Without colour, the outline tells the faces apart.
_OUTLINES = {"card-dim": DOTTED, "card-best": DOUBLE, "card-hint": DOUBLE}


def draw_card(card: Card, size: Size, look: Look, face: str, mark: str = "") -> Canvas:
    """`mark` is a sign or a short word, left out where there is no room for it."""
    suit, ink, (width, height) = SUIT_SIGNS[card.suit], suit_ink(card.suit, look), size
    if not look.coloured and height >= NORMAL.height:
        canvas = draw_outline(size, face, _OUTLINES.get(face, SOLID))
        canvas.put(1, 1, card_sign(card))
        canvas.put_right(width - 1, height - 2, mark if len(mark) < width - 1 else "+")
        return canvas
    canvas = Canvas(width, height, face if face == "card-dim" else f"{face},chip")
    if size in (NARROW, SMALL):
        canvas.put_right(2, 0, rank_sign(card), ink)
        canvas.put(1, 1, suit, ink)
        canvas.put(0, 1, mark if len(mark) < 2 else "+")
    elif size in (FLAT, NORMAL):
        canvas.put(1, 0, card_sign(card), ink)
        canvas.put(width - 2, NORMAL.height - 1, suit, ink)  # a flat card ends above this
        canvas.put_centred(width // 2, min(height - 1, 1 + (len(mark) > 1)), mark)
    else:
        canvas.put(0, 0, card_sign(card), ink)
        canvas.put_right(width, 0, mark)
        canvas.put_right(width, height - 1, card_sign(card), ink)
        for y, text in enumerate(_picture(card) if size == HUGE else ["", suit], 1):
            canvas.put_centred(width // 2, y, text, ink)
    return canvas


def _picture(card: Card) -> list[str]:
    suit = SUIT_SIGNS[card.suit]
    if card.rank not in _PIPS:
        return ["╭───╮", f"│{suit}  │", f"│ {rank_sign(card)} │", f"│  {suit}│", "╰───╯"]
    return [" ".join(row).replace("x", suit).replace(".", " ") for row in _PIPS[card.rank].split()]


def draw_outline(size: Size, style: str, signs: str = SOLID) -> Canvas:
    top_left, top_right, bottom_left, bottom_right, across, down = list(signs)
    canvas, inside = Canvas(*size, style), size.width - 2
    canvas.put(0, 0, top_left + across * inside + top_right)
    for y in range(1, size.height - 1):
        canvas.put(0, y, down + " " * inside + down)
    canvas.put(0, size.height - 1, bottom_left + across * inside + bottom_right)
    return canvas


_LABEL_WIDTH, _LONGEST_CAPTION = 10, 10
_FACES = {
    "plain": ("card", "", "panel"),
    "dimmed": ("card-dim", "", "panel,faint"),
    "played": ("card-played", "●", "panel,bold"),
    "better": ("card-hint", "✓", "panel,good"),
}
"""Each face has a ground, a mark and a style for its caption."""


def draw_card_row(row: CardRow, room: Size, look: Look) -> Canvas:
    """A row that is too long wraps, since a caption is often a number and must stay whole."""
    size = NARROW if room.width < 52 else SMALL
    if room.width >= 90 and room.height >= 30:
        size = NORMAL
    drawn = [_draw_captioned(shown, size, look) for shown in row.cards]
    widest = max((each.width for each in drawn), default=0)
    if _LABEL_WIDTH + len(drawn) * (widest + 1) <= room.width:  # there is room to space them evenly
        drawn = [_draw_captioned(shown, size, look, widest) for shown in row.cards]
    cards = flowed(drawn, room.width, 1)
    if not row.label:
        return cards
    label = paragraph(wrap(f"{row.label:<{_LABEL_WIDTH}}", room.width), look, "faint")
    return flowed([label, cards], room.width, 1)


def _draw_captioned(shown: ShownCard, size: Size, look: Look, least_width: int = 0) -> Canvas:
    (face, mark, style), caption = _FACES[shown.face], clip(shown.caption, _LONGEST_CAPTION)
    canvas = Canvas(max(size.width, width_of(caption), least_width), 0)
    canvas.append(draw_card(shown.card, size, look, face, mark), centred=True)
    if caption:
        canvas.append(strip(caption, style), centred=True)
    return canvas
