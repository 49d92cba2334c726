"""Makes canvases of text, and puts canvases together."""

from collections.abc import Collection, Sequence

from donka_client.screen.canvas import Canvas, width_of
from donka_client.screen.theme import Look


def strip(text: str, style: str) -> Canvas:
    """One line in one style, which is a ground and then any inks, as in "panel,faint"."""
    canvas = Canvas(width_of(text), 1, style)
    canvas.put(0, 0, text)
    return canvas


def paragraph(lines: Sequence[str], look: Look, ink: str = "", ground: str = "panel") -> Canvas:
    canvas = Canvas(max(map(width_of, lines), default=0), len(lines), ground)
    for y, line in enumerate(lines):
        canvas.write(0, y, line, look, ink)
    return canvas


def beside(parts: Collection[Canvas], gap: int, ground: str = "panel") -> Canvas:
    width = sum(part.width + gap for part in parts) - gap
    canvas, x = Canvas(width, max((part.height for part in parts), default=0), ground), 0
    for part in parts:
        canvas.paste(part, x, 0)
        x += part.width + gap
    return canvas


def flowed(parts: Sequence[Canvas], width: int, gap: int, centred: bool = False) -> Canvas:
    """Sets the parts beside one another, in as many rows as it takes to stay within `width`."""
    rows: list[list[Canvas]] = []
    for part in parts:
        if not rows or sum(each.width + gap for each in rows[-1]) + part.width > width:
            rows.append([])
        rows[-1].append(part)
    drawn = [beside(row, gap) for row in rows]
    canvas = Canvas(min(max((row.width for row in drawn), default=0), width), 0)
    for row in drawn:
        canvas.append(row, centred)
    return canvas
