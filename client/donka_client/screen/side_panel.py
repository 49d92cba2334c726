"""What is always in sight beside the trick: scores, the last trick, the pass, and the feed."""

from collections.abc import Sequence

from donka_client.screen.canvas import Canvas, clip, width_of, wrap, wrap_within
from donka_client.screen.layout import flowed, paragraph, strip
from donka_client.screen.theme import Look
from donka_client.text import play
from donka_client.ui.page import Felt
from donka_client.ui.stack import News
from donka_protocol.cards import Cards

_LEAST_FEED_ROWS = 2
_LONGEST_LABEL = 28
"""A longer one would leave no room beside it for a trick, in the narrowest window."""


def draw_panel(width: int, height: int, felt: Felt, feed: Sequence[News], look: Look) -> Canvas:
    margin = int(height >= 18)
    inside, rows = Canvas(width - 2 - 2 * margin, 0), height - 2 * margin
    advice = paragraph(wrap_within(felt.advice, inside.width, rows), look, "good")
    memory = paragraph([row for line in felt.memory for row in wrap(line, inside.width)], look)
    parts = [_draw_scores(inside.width, felt, look), draw_reminders(inside.width, felt, look)]
    # The hint takes the feed's place. If it needs more, it covers what is above too.
    while advice.height and sum(part.height + 1 for part in parts) + advice.height > rows:
        parts.pop()
    for part in (*parts, advice, memory):
        crowds_feed = inside.height + part.height >= rows - _LEAST_FEED_ROWS
        if part.height and not (part is memory and crowds_feed):
            inside.append(part)
            inside.append(Canvas(0, 1))
    inside.append(draw_feed(inside.width, rows - inside.height, feed, look))

    canvas = Canvas(width, height)
    canvas.paste(inside, 1 + margin, margin)
    if not look.coloured:
        canvas.paste(paragraph(["│"] * height, look), 0, 0)
    return canvas


def _draw_scores(width: int, felt: Felt, look: Look) -> Canvas:
    canvas, t, room = Canvas(width, 1 + len(felt.places)), look.t, width - 10
    canvas.put(0, 0, t(play.SCORE), "faint")
    canvas.put_right(width - 6, 0, t(play.THIS_DEAL), "faint")
    canvas.put_right(width, 0, t(play.TOTAL), "faint")
    for y, place in enumerate(felt.places, 1):
        end = canvas.put(0, y, clip(place.name, room), "strong" if place.awaited else "")
        if end + 1 + width_of(place.tag) <= room:
            canvas.put(end + 1, y, place.tag, "bad" if place.absent else "faint")
        canvas.put_right(width - 6, y, str(place.points), "" if place.points else "faint")
        canvas.put_right(width, y, str(place.total), "bold")
    return canvas


def draw_reminders(width: int, felt: Felt, look: Look) -> Canvas:
    """Draws the last trick and the pass, which take two rows at the width of a compact table."""
    canvas, t = Canvas(width, 0), look.t

    def labelled(label: str, cards: Cards) -> Canvas:
        faint = strip(clip(label, min(width, _LONGEST_LABEL)), "panel,faint")
        return flowed([faint, paragraph([t.cards(cards)], look)], width, 1)

    if felt.last_trick:
        canvas.append(labelled(t(play.LAST_TRICK, name=felt.last_taker), felt.last_trick))
    passes = ((play.PASSED, felt.passed), (play.RECEIVED, felt.received))
    canvas.append(flowed([labelled(t(label), cards) for label, cards in passes if cards], width, 2))
    return canvas


def draw_feed(
    width: int, height: int, feed: Sequence[News], look: Look, ground: str = "panel"
) -> Canvas:
    """Draws the latest news, newest last. If even the newest is too long, it is cut short."""
    canvas = Canvas(width, height, ground)
    lines: list[tuple[str, str]] = []
    for news in reversed(feed):
        wrapped = list(wrap(news.text, width))
        if len(lines) + len(wrapped) > height:
            if lines or height <= 0:
                break
            wrapped[height - 1 :] = [clip(" ".join(wrapped[height - 1 :]), width)]
        lines[:0] = [(line, "bold" if news.kind == "chat" else "faint") for line in wrapped]
    for y, (line, ink) in enumerate(lines):
        canvas.write(0, y, line, look, ink)
    return canvas
