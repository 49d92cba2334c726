"""The leaderboard: who has won most today, this month and ever, and the ratings."""

from collections.abc import Sequence
from functools import partial

from donka_client.net.session import Session
from donka_client.scenes.describe import level_name
from donka_client.text import commands, record
from donka_client.text.phrase import Command
from donka_client.text.words import Words
from donka_client.ui.dialogs import open_page
from donka_client.ui.page import Action, Block, Grid, Page, Text
from donka_client.ui.stack import Ui
from donka_protocol import replies, requests
from donka_protocol.records import Period, Standing

_BOARDS: dict[Period | None, Command] = {
    "today": commands.TODAY,
    "month": commands.THIS_MONTH,
    "all": commands.ALL_TIME,
    None: commands.RATINGS,
}


async def open_leaderboard(ui: Ui, session: Session, *periods: Period | None) -> None:
    """Opens the first of `periods` in which anyone has finished a game, by default the shortest."""
    for period in periods or ("today", "month", "all"):
        board = await session.look_up(requests.Leaderboard(period), replies.Leaderboard)
        if board.now.rows:
            break

    def page(back: Action) -> Page:
        turn = partial(open_leaderboard, ui, session)
        others = [ui.action(_BOARDS[to], partial(turn, to)) for to in _BOARDS if to != period]
        return Page(
            title=ui.t(commands.LEADERBOARD.label),
            corner=ui.t(_BOARDS[period].label),
            blocks=_board(ui.t, period, board.now.rows, session.me.id),
            options=[*others, back],
            buttons=True,
            default=len(others),
        )

    open_page(ui, page, board)


def _board(t: Words, period: Period | None, rows: Sequence[Standing], me: str) -> list[Block]:
    if not rows:
        return [Text(t(record.NO_GAMES))]
    if period:
        header, note = (record.WINS, record.IN_COMPANY, record.GAMES), record.ABOUT_WINS
    else:
        header, note = (record.RATING, record.GAMES, record.WINS), record.ABOUT_RATINGS

    def line(row: Standing) -> list[str]:
        name = t(record.BOTS, level=level_name(t, row.level)) if row.level else row.name
        by_wins = (row.wins, row.wins_in_company, row.games)
        figures = by_wins if period else (row.rating, row.games, row.wins)
        return [f"{row.place}. {name}", *map(str, figures)]

    mine = next((index for index, row in enumerate(rows) if row.player == me), None)
    grid = Grid([*map(t, (record.PLAYER, *header))], [*map(line, rows)], strong_row=mine)
    return [grid, Text(t(note), "faint")]
