"""Draws a row of cards on a sheet, each with a caption under it."""

from donka_client.screen.canvas import Canvas, clip, width_of, wrap
from donka_client.screen.cards import NARROW, NORMAL, SMALL, Size, draw_card
from donka_client.screen.layout import flowed, paragraph, strip
from donka_client.screen.theme import Look
from donka_client.ui.page import CardRow, ShownCard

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
