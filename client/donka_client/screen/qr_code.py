"""Draws a QR code in half blocks, two of its rows to one of the screen's."""

from functools import lru_cache
from itertools import zip_longest

from donka_client.screen.canvas import Canvas

_QUIET_ZONE = 2
"""The blank border is half of the standard's, which would not fit beside the text at 80×24."""


@lru_cache(maxsize=4)
def draw_qr_code(url: str) -> Canvas:
    import segno  # slow to import, and only an invitation needs it

    rows = [list(row) for row in segno.make_qr(url).matrix_iter(border=_QUIET_ZONE)]
    canvas = Canvas(len(rows), (len(rows) + 1) // 2, "qr-light")
    for y, (upper, lower) in enumerate(zip_longest(rows[::2], rows[1::2], fillvalue=rows[0])):
        for x, (above, below) in enumerate(zip(upper, lower, strict=True)):
            # The ground fills a whole cell, where a font's blocks may leave gaps between lines.
            ground = "qr-dark" if above else "qr-light"
            canvas.put(x, y, " " if above == below else "▄", ground=ground)
    return canvas
