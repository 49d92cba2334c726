"""Draws the table during a deal: the trick, the hand, and the panel beside them."""

from collections.abc import Sequence
from functools import partial

from donka_client.screen.canvas import Canvas, clip, width_of
from donka_client.screen.cards import (
    DOTTED,
    FLAT,
    HUGE,
    LARGE,
    NARROW,
    NORMAL,
    SMALL,
    Size,
    draw_card,
    draw_outline,
)
from donka_client.screen.layout import beside, strip
from donka_client.screen.side_panel import draw_feed, draw_panel, draw_reminders
from donka_client.screen.theme import Look
from donka_client.text import play
from donka_client.ui.page import Felt, HandOfCards, Place
from donka_client.ui.stack import News
from donka_protocol.cards import HAND_SIZE, PASS_SIZE, Card

_COMPACT_TRICK_ROWS = 7
_COMPACT_HAND_ROWS = 4
_MOON = (" ▄▄████▄▄ ", "▄████████▄", "██████████", "▀████████▀", " ▀▀████▀▀ ")
_STARS = ((7, 20), (16, 70), (24, 8), (33, 45), (68, 12), (76, 55), (85, 25), (94, 75))
"""The stars' places, as percentages of the sky's width and height."""


def draw_table(canvas: Canvas, felt: Felt, feed: Sequence[News], look: Look, covered: int) -> None:
    """`covered` is how many rows a long status line will hide. The cards stay where they are."""
    width, height = canvas.width, canvas.height
    if (size := _card_size(felt, width, height)) is None:
        used = _draw_compact(canvas, felt, look, covered)
        canvas.fill(0, used, width, height - used, "panel")
        canvas.paste(draw_feed(width - 2, height - used - covered, feed, look), 1, used)
        return
    hand_rows, panel_width = size.height + 2, min(max(27, width // 4), 44)
    top_rows = height - hand_rows - (height > 3 * size.height + 10)
    if felt.is_watching:
        top_rows = height
    trick = Canvas(width - panel_width, top_rows, "felt")
    _draw_trick(trick, felt, size, look, totals=False)
    canvas.paste(trick, 0, 0)
    canvas.paste(draw_panel(panel_width, top_rows, felt, feed, look), trick.width, 0)
    _draw_hand(canvas, height - hand_rows, felt.hand, size, look)


def has_panel(felt: Felt, width: int, height: int) -> bool:
    return _card_size(felt, width, height) is not None


def _card_size(felt: Felt, width: int, height: int) -> Size | None:
    """Returns the largest card that leaves room for the panel, the trick and the hand."""
    for size in (HUGE, LARGE, NORMAL):
        rows = 2 * size.height + 5 + (0 if felt.is_watching else size.height + 2)
        if HAND_SIZE * (size.width + 1) <= width and rows <= height:
            return size
    return None


def _draw_compact(canvas: Canvas, felt: Felt, look: Look, covered: int) -> int:
    """Draws the trick, the last trick with the pass, and the hand. Returns the rows used.

    A long hint takes the place of the last trick and the pass, and the hand then moves up.
    """
    hand_rows = 0 if felt.is_watching else _COMPACT_HAND_ROWS
    spare = canvas.height - _COMPACT_TRICK_ROWS - hand_rows
    roomy = spare >= max(8 if felt.is_watching else 10, 4 + covered)
    trick = Canvas(canvas.width, _COMPACT_TRICK_ROWS + 4 * roomy, "felt")
    _draw_trick(trick, felt, NORMAL if roomy else FLAT, look, totals=True)
    canvas.paste(trick, 0, 0)
    y = trick.height
    if spare - 4 * roomy - covered >= 2:
        canvas.fill(0, y, canvas.width, 2, "panel")
        canvas.paste(draw_reminders(canvas.width - 1, felt, look), 1, y)
        y += 2
    _draw_hand(canvas, y, felt.hand, NARROW, look)
    return y + hand_rows


def _draw_trick(canvas: Canvas, felt: Felt, size: Size, look: Look, totals: bool) -> None:
    if felt.moon:
        _draw_moon(canvas, felt.moon)
        return
    middle, gap = canvas.width // 2, size.width + size.width // 2 + 1
    top = (canvas.height - 2 * size.height - 1) // 2
    side, bottom = top + (size.height + 1) // 2, top + size.height + 1
    x = middle - size.width // 2
    spots = ((x, bottom), (x - gap, side), (x, top), (x + gap, side))
    for place, (left, y) in zip(felt.places, spots, strict=True):
        if place.card:
            face, mark = ("card-best", "★") if place.winning else ("card", "")
            canvas.paste(draw_card(place.card, size, look, face, mark), left, y)
        elif place.awaited and not felt.passing:
            canvas.paste(draw_outline(size, "felt,faint", DOTTED), left, y)

    me, on_left, across, on_right = felt.places
    for place, y in ((across, top - 1), (me, bottom + size.height)):
        name, points, aside = _draw_label(place, middle - 6, totals)
        start = middle - (name.width + points.width) // 2  # a note that comes must not move it
        canvas.paste(beside([name, points, aside], 0, "felt"), start, y)
    room, y = x - gap - 1, side + (size.height - 2) // 2
    for row, part in enumerate(_draw_label(on_left, room, totals), y):
        canvas.paste(part, max(room - part.width, 0), row)
    for row, part in enumerate(_draw_label(on_right, room, totals), y):
        canvas.paste(part, x + gap + size.width + 1, row)

    if felt.passing and felt.is_my_turn:
        _draw_pass_button(canvas, middle, top + size.height, felt)
    elif felt.passing:
        canvas.put_centred(middle, top + size.height, f" {felt.passing} ", ground="slot")


def _draw_pass_button(canvas: Canvas, middle: int, y: int, felt: Felt) -> None:
    """The button counts the cards chosen, and lights up at the third."""
    label = f"{felt.passing} {len(felt.hand.chosen)}/{PASS_SIZE}"
    button = draw_outline(Size(width_of(label) + 4, 3), "chosen" if felt.send_pass else "button")
    button.put(2, 1, label)
    if felt.send_pass:
        button.on_click(felt.send_pass)
    canvas.paste(button, middle - button.width // 2, y - 1)


def _draw_label(place: Place, room: int, totals: bool) -> list[Canvas]:
    """Draws a player's name, lit if the table waits for them, their points, and any note."""
    name = clip(f"► {place.name}" if place.awaited else place.name, room - 2)
    aside = place.tag if place.absent else place.note or (place.tag if totals else "")
    return [
        strip(f" {name} ", "chosen" if place.awaited else "felt,bold"),
        strip(f" {place.points} ({place.total}) " if totals else f" {place.points} ", "felt"),
        strip(clip(f" {aside} ", room + 1), "felt,bad" if place.absent else "felt,faint"),
    ]


def _draw_moon(canvas: Canvas, lines: Sequence[str]) -> None:
    canvas.fill(0, 0, canvas.width, canvas.height, "night")
    for across, down in _STARS:
        star = "★" if across % 3 == 0 else "·"
        canvas.put(canvas.width * across // 100, canvas.height * down // 100, star, "", "night")
    picture = [*_MOON, "", *lines] if canvas.height > 8 else [*_MOON, *lines]
    for y, line in enumerate(picture, (canvas.height - len(picture)) // 2):
        canvas.put_centred(canvas.width // 2, y, clip(line, canvas.width), "moon", "night")


def _draw_hand(canvas: Canvas, y: int, hand: HandOfCards, size: Size, look: Look) -> None:
    suits = len({card.suit for card in hand.cards})
    if size == NARROW and len(hand.cards) * 4 + suits <= canvas.width:
        size = SMALL
    width = len(hand.cards) * (size.width + 1) - 1
    between_suits = int(width + suits - 1 <= canvas.width - 2)
    x = (canvas.width - width - between_suits * (suits - 1)) // 2
    for index, card in enumerate(hand.cards):
        x += between_suits * (index > 0 and card.suit != hand.cards[index - 1].suit)
        canvas.paste(_draw_held(card, hand, size, look), x, y)
        x += size.width + 1


def _draw_held(card: Card, hand: HandOfCards, size: Size, look: Look) -> Canvas:
    """A card has a row above it to rise into, and one under it for the cursor or its cost."""
    canvas, top = Canvas(size.width + 1, size.height + 2, "felt"), int(card not in hand.raised)
    mark = look.t(play.NEW_CARD) if card in hand.received else ""
    canvas.paste(draw_card(card, size, look, _face(hand, card), mark), 0, top)
    canvas.on_click(partial(hand.click, card), card)
    if spellings := hand.costs.get(card):
        cost = next((each for each in spellings if len(each) <= size.width), spellings[-1])
        ink = "strong" if card in hand.hinted else ""
        canvas.put_centred(size.width // 2, size.height + 1, cost, ink)
    if card == hand.cursor:
        canvas.put(size.width // 2, top + size.height, "▲", "strong")
    return canvas


def _face(hand: HandOfCards, card: Card) -> str:
    if card in hand.dimmed:
        return "card-dim"
    if card in hand.hinted:
        return "card-hint"
    return "card-best" if card in hand.chosen else "card"
