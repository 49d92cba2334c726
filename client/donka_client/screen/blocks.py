"""Draws each kind of block on a canvas of its own, no wider than it needs or is allowed."""

from donka_client.screen.canvas import Canvas, clip, width_of, wrap
from donka_client.screen.cards import HUGE, NORMAL, Size, draw_card_row, draw_outline
from donka_client.screen.chart import draw_bars, draw_chart
from donka_client.screen.layout import beside, paragraph, strip
from donka_client.screen.theme import Look, suit_ink
from donka_client.text.cards import SUIT_SIGNS
from donka_client.ui.page import Bars, Block, CardRow, Chart, Glossary, Grid, Logo, Text

PROSE_WIDTH, MANUAL_WIDTH = 62, 76
_GUTTER = 2


def draw_block(block: Block, room: Size, look: Look, prose_width: int = PROSE_WIDTH) -> Canvas:
    """`room` is the size of the whole page. A block may be taller, and is then scrolled."""
    wide = min(room.width, MANUAL_WIDTH)
    match block:
        case Text(is_headline=True):
            return _draw_headline(block, min(room.width, prose_width), room.height >= 19)
        case Text(bullet=True):
            text = paragraph(wrap(block.text, wide - 2), look, block.tone)
            return beside([strip("•", "panel,faint"), text], 1)
        case Text():
            return paragraph(wrap(block.text, min(room.width, prose_width)), look, block.tone)
        case Grid():
            return _draw_grid(block, room.width)
        case Glossary():
            return _draw_glossary(block, wide)
        case Chart():
            # It leaves half of the width for a score sheet beside it.
            return draw_chart(block, max(room.width // 2 - 2, 36), look)
        case Logo():
            return _draw_logo(block, room, look)
        case CardRow():
            return draw_card_row(block, room, look)
        case Bars():
            return draw_bars(block, wide, 7 + 3 * (room.height >= 30), look)
    return Canvas(0, 0)  # a QR code stands apart from the sheet


def _draw_headline(text: Text, width: int, is_roomy: bool) -> Canvas:
    lines = wrap(text.text, width - 4)
    canvas = Canvas(max(map(width_of, lines), default=0) + 4, len(lines) + 2 * is_roomy, "chosen")
    for y, line in enumerate(lines, is_roomy):
        canvas.put_centred(canvas.width // 2, y, line)
    return canvas


def _draw_grid(grid: Grid, room: int) -> Canvas:
    rows = [grid.header, *grid.rows] if grid.header else list(grid.rows)
    widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
    if grid.summed and grid.header:  # long names are cut short, to leave room for a chart
        widths[1:] = [min(max(width, 4), max(room // 9, 8)) for width in widths[1:]]
    while widths and sum(widths) + _GUTTER * (len(widths) - 1) > room:
        widths[widths.index(max(widths))] -= 1
    lines = [[_cell_lines(grid, *cell) for cell in zip(row, widths, strict=True)] for row in rows]
    height = sum(max(map(len, row)) for row in lines) + grid.summed
    canvas, y = Canvas(sum(widths) + _GUTTER * (len(widths) - 1), height), 0
    for index, row in enumerate(lines, -bool(grid.header)):
        is_sum = grid.summed and index == len(grid.rows) - 1
        if is_sum:
            canvas.put(0, y, "─" * canvas.width, "faint")
            y += 1
        ink = "strong" if is_sum or index == grid.strong_row else "bold" if index < 0 else ""
        x = 0
        for column, (cell, width) in enumerate(zip(row, widths, strict=True)):
            for down, text in enumerate(cell):
                pad = width - width_of(text) if grid.numbers and column else 0
                canvas.put(x + pad, y + down, text, ink or ("faint" if text == "0" else ""))
            x += width + _GUTTER
        y += max(map(len, row))
    return canvas


def _cell_lines(grid: Grid, text: str, width: int) -> tuple[str, ...]:
    return (clip(text, width),) if grid.numbers else wrap(text, width) or ("",)


def _draw_glossary(glossary: Glossary, room: int) -> Canvas:
    word_width = max(width_of(word) for word, _ in glossary.entries) + 2
    width = word_width + max(width_of(meaning) for _, meaning in glossary.entries) + 3
    columns = 2 if 2 * width <= room + 3 else 1
    height = -(-len(glossary.entries) // columns)
    canvas = Canvas(min(columns * width, room), height)
    for index, (word, meaning) in enumerate(glossary.entries):
        x, y = index // height * width, index % height
        canvas.put(x, y, word, "good")
        canvas.put(x + word_width, y, meaning)
    return canvas


def _draw_logo(logo: Logo, room: Size, look: Look) -> Canvas:
    """Spells the game's name out in five cards."""
    size = HUGE if room.height >= 30 else NORMAL if room.height >= 17 else Size(5, 3)
    cards = []
    for letter, suit in zip(logo.letters, "HCSDH", strict=True):
        ink, face = suit_ink(suit, look), "card-best" if suit == "S" else "card"
        cards.append(card := Canvas(*size, face) if look.coloured else draw_outline(size, face))
        card.put(0, 0, SUIT_SIGNS[suit], ink)
        card.put(size.width // 2, (size.height - 1) // 2, letter, f"{ink},bold")
        card.put(size.width - 1, size.height - 1, SUIT_SIGNS[suit], ink)
    name, tagline = beside(cards, 1), strip(logo.tagline, "panel,faint")
    canvas = Canvas(min(max(name.width, tagline.width), room.width), 0)
    for part in (name, Canvas(0, int(room.height >= 19)), tagline):
        canvas.append(part, centred=True)
    return canvas
