"""Draws any page but the table's: a sheet on the felt, with its blocks and its options."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from donka_client.screen.blocks import MANUAL_WIDTH, PROSE_WIDTH, draw_block
from donka_client.screen.canvas import Canvas, Field
from donka_client.screen.cards import Size
from donka_client.screen.layout import beside
from donka_client.screen.line_editor import Line
from donka_client.screen.options import Options, Pick
from donka_client.screen.qr_code import draw_qr_code
from donka_client.screen.side_panel import draw_feed
from donka_client.screen.theme import Look
from donka_client.ui.page import Bars, Block, CardRow, Chart, Grid, Logo, Page, QrCode, Text
from donka_client.ui.stack import News

_LEAST_WIDTH, _MOST_WIDTH = 52, 112
_FEED_ROWS = 2
_LEAST_BESIDE_CODE = Size(44, 12)
"""A QR code is drawn only if it leaves this width beside it, or this height under it."""


@dataclass
class Position:
    """Where the player is on a page."""

    chapter: object
    option: object
    """The `Action.identity` under the cursor, once the player has moved it."""
    answer: Line
    """What has been typed at this page's question."""
    scroll: int | None = None
    """None if the page fits, or has not been drawn yet."""
    follows_cursor: bool = True

    def selected(self, page: Page) -> int | None:
        identities = [option.identity for option in page.options]
        if self.option in identities:
            return identities.index(self.option)
        return page.default if page.options else None


class _Body(NamedTuple):
    """The part of a sheet that scrolls."""

    canvas: Canvas
    cursor_rows: range
    grid_rows: range
    """While these rows pass the top, the first of them, a grid's header, stays in sight."""


def draw_page(
    canvas: Canvas, page: Page, position: Position, feed: Sequence[News], look: Look, pick: Pick
) -> None:
    """A QR code is of use only whole, so it stands where nothing scrolls, or not at all."""
    sheet, left, top = Canvas(canvas.width, canvas.height, "felt"), 0, 0
    urls = [block.url for block in page.blocks if isinstance(block, QrCode)]
    if urls and look.has_blocks:
        code = draw_qr_code(urls[0])
        spare = Size(canvas.width - code.width, canvas.height - code.height)
        if spare.height >= 0 and spare.width - 2 >= _LEAST_BESIDE_CODE.width:
            sheet = Canvas(min(spare.width - 2, MANUAL_WIDTH), canvas.height, "felt")
            left = (spare.width - sheet.width - 2) // 2
            canvas.paste(code, left + sheet.width + 1, _top(spare.height, canvas.height))
        elif spare.width >= 0 and spare.height >= _LEAST_BESIDE_CODE.height:
            sheet, top = Canvas(canvas.width, spare.height, "felt"), code.height
            canvas.paste(code, spare.width // 2, 0)
    _draw_sheet(sheet, page, position, feed, look, pick)
    canvas.paste(sheet, left, top)


def _draw_sheet(
    canvas: Canvas, page: Page, position: Position, feed: Sequence[News], look: Look, pick: Pick
) -> None:
    options, margin = Options(page, position.selected(page), look, pick), 1 + (canvas.width >= 60)
    height = canvas.height - (_FEED_ROWS if page.social and feed else 0)
    room = Size(min(canvas.width - 2 * margin, _MOST_WIDTH), height)
    pieces = _pieces(page, room, look)
    width = min(max(options.width, _LEAST_WIDTH, *(each.width for _, each in pieces)), room.width)

    buttons = options.draw_buttons(width) if page.buttons else Canvas(0, 0)
    body = _draw_body(page, pieces, options, width, look, spacing=1)
    if body.canvas.height + bool(buttons.height) + buttons.height > height:
        body = _draw_body(page, pieces, options, width, look, spacing=0)
    inside = _scrolled(body, height - buttons.height, position, page.from_end, margin)
    if buttons.height and inside.height + buttons.height < height:
        inside.append(Canvas(0, 1))
    inside.append(buttons, centred=True)

    padding = int(inside.height + 2 <= height)
    top, ground = _top(height - inside.height - 2 * padding, canvas.height), "felt"
    if inside.width >= canvas.width - 2:  # the felt at the sides would be mere stripes
        top, ground = 0, "panel"
        canvas.fill(0, 0, canvas.width, canvas.height, ground)
    left, below = (canvas.width - inside.width) // 2, top + inside.height + 2 * padding
    canvas.fill(left, top, inside.width, below - top, "panel")
    canvas.paste(inside, left, top + padding)
    if page.social:
        below += canvas.height - below > _FEED_ROWS + 1
        news = draw_feed(width, canvas.height - below, feed, look, ground)
        canvas.paste(news, left + margin, below)


def _pieces(page: Page, room: Size, look: Look) -> list[tuple[Block, Canvas]]:
    """A score sheet's chart stands beside it, or else above it, since it gives the totals."""
    pieces: list[tuple[Block, Canvas]] = []
    is_wide = any(isinstance(block, CardRow | Bars) for block in page.blocks)
    for block in page.blocks:
        drawn = draw_block(block, room, look, MANUAL_WIDTH if is_wide else PROSE_WIDTH)
        last = pieces[-1][0] if pieces else None
        if isinstance(block, Chart) and isinstance(last, Grid) and last.summed:
            both = beside([pieces[-1][1], drawn], 4)
            if both.width <= room.width and both.height <= room.height - 2:
                pieces[-1] = last, both
            else:
                pieces.insert(-1, (block, drawn))
        elif not isinstance(block, QrCode):
            pieces.append((block, drawn))
    return pieces


def _draw_body(
    page: Page,
    pieces: list[tuple[Block, Canvas]],
    options: Options,
    width: int,
    look: Look,
    spacing: int,
) -> _Body:
    body, cursor_rows, grid_rows = Canvas(width, 0), range(0), range(0)

    def add(part: Canvas, apart: bool = True, centred: bool = False) -> int:
        body.append(Canvas(0, spacing if apart and body.height else 0))
        body.append(part, centred)
        return body.height - part.height

    is_scoreboard = page.buttons and any(isinstance(b, Grid) and b.numbers for b in page.blocks)
    bullets = [drawn for block, drawn in pieces if isinstance(block, Text) and block.bullet]
    for index, (block, drawn) in enumerate(pieces):
        if drawn in bullets:  # they are made equally wide, so that they share their left edge
            drawn = beside([drawn, Canvas(max(each.width for each in bullets) - drawn.width, 0)], 0)
        apart = not _belong_together(pieces[index - 1][0], block)
        y = add(drawn, apart, is_scoreboard or _stands_alone(block))
        if isinstance(block, Grid) and block.header:
            grid_rows = range(y, y + len(block.rows))
    if page.prompt:
        add(_draw_field(width))
    is_dangerous = [option.role == "danger" for option in page.options]
    for index in range(0 if page.buttons else len(page.options)):
        apart = index == 0 or is_dangerous[index] != is_dangerous[index - 1]
        y = add(options.draw_row(index, width), apart)
        if index == options.selected:
            cursor_rows = range(y if index else 0, body.height)
    if page.footnote:
        add(draw_block(Text(page.footnote, "faint"), Size(width, 0), look))
    return _Body(body, cursor_rows, grid_rows)


def _scrolled(body: _Body, rows: int, position: Position, from_end: bool, margin: int) -> Canvas:
    """Returns the rows that are in sight, between margins. Arrows there show that there is more."""
    whole, cursor_rows, grid_rows = body
    most, scroll = max(whole.height - rows, 0), position.scroll
    if scroll is None:
        scroll = most if from_end else 0
    if cursor_rows and position.follows_cursor:
        scroll = max(min(scroll, cursor_rows.start), cursor_rows.stop - rows)
    scroll = min(max(scroll, 0), most)
    position.scroll = scroll if most else None
    window = Canvas(whole.width + 2 * margin, min(rows, whole.height))
    window.paste(whole, margin, -scroll)
    if scroll in grid_rows and window.height:
        window.rows[0][margin:-margin] = whole.rows[grid_rows.start]
    if scroll > 0:
        window.put(window.width - 1, 0, "▲", "strong")
    if scroll < most:
        window.put(window.width - 1, window.height - 1, "▼", "strong")
    return window


def _top(free: int, height: int) -> int:
    """A sheet stands near the top, so that a list that grows does not move under the mouse."""
    return min(free // 2, max(1, (height - 16) // 3))


def _draw_field(width: int) -> Canvas:
    canvas = Canvas(width, 1, "button")
    canvas.field = Field(canvas.put(1, 0, "> ", "strong"), 0, width - 4, "button")
    return canvas


def _stands_alone(block: Block) -> bool:
    return isinstance(block, Logo) or (isinstance(block, Text) and block.is_headline)


def _belong_together(before: Block, after: Block) -> bool:
    if not (isinstance(before, Text) and isinstance(after, Text)):
        return False
    return after.bullet or (before.bullet and after.tone == "faint")
