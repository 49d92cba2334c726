"""Draws a row of cards on a sheet, each with a caption under it."""

from donka_client.screen.canvas import Canvas, clip, width_of, wrap
from donka_client.screen.cards import NARROW, NORMAL, SMALL, Size, draw_card
from donka_client.screen.theme import Look
from donka_client.ui.page import CardRow

_LABEL_WIDTH, _LONGEST_CAPTION = 11, 10
_FACES = {
    "plain": ("card", "", ""),
    "dimmed": ("card-dim", "", "faint"),
    "played": ("card-played", "●", "bold"),
    "better": ("card-hint", "✓", "good"),
}
"""Each face has a ground, a mark and an ink for its caption."""


def draw_card_row(row: CardRow, room: Size, look: Look) -> Canvas:
    """A row that is too long wraps, since a caption is often a number and must stay whole."""
    size = NARROW if room.width < 52 else SMALL
    if room.width >= 90 and room.height >= 30:
        size = NORMAL
    captions = [clip(shown.caption, _LONGEST_CAPTION) for shown in row.cards]
    pitches = [max(size.width, width_of(caption)) + 1 for caption in captions]
    label = wrap(row.label, _LABEL_WIDTH - 1)
    beside = (
        bool(label)
        and _LABEL_WIDTH + sum(pitches) - 1 <= room.width
        and len(label) <= size.height + any(captions)
        and " ".join(label) == row.label
    )
    left, top = (_LABEL_WIDTH, 0) if beside else (0, len(label := wrap(row.label, room.width)))
    if left + len(pitches) * max(pitches, default=0) - 1 <= room.width:
        pitches = [max(pitches, default=0)] * len(pitches)

    places, x, y, height = [], left, top, size.height + any(captions)
    for pitch in pitches:
        if x + pitch - 1 > room.width:
            x, y = left, y + size.height + 1
        places.append((x, y, pitch - 1))
        x += pitch
    width = max([*(x + wide for x, _, wide in places), *map(width_of, label), 0])
    canvas = Canvas(width, y + height, "panel")
    for y, line in enumerate(label):
        canvas.put(0, y, line, "faint")
    for shown, caption, (x, y, wide) in zip(row.cards, captions, places, strict=True):
        face, mark, ink = _FACES[shown.face]
        draw_card(canvas, x + (wide - size.width) // 2, y, shown.card, size, look, face, mark)
        canvas.put(x + (wide - width_of(caption)) // 2, y + size.height, caption, ink)
    return canvas
