"""Where a player goes first on a server: to the table that they asked for, or alone to a game."""

import time
from collections.abc import Callable
from functools import partial

import trio

from donka_client.app.environment import Arguments
from donka_client.scenes.context import Context
from donka_client.scenes.describe import SeatNames
from donka_client.scenes.kinds.lesson import open_lessons
from donka_client.scenes.table_state import is_running, other_people, seats_player
from donka_client.text import commands, lessons, menus
from donka_client.text.trouble import Trouble
from donka_client.ui.dialogs import choose, relabel
from donka_protocol.views import Listing, View

_ONE_EVENING = 8 * 3600


class Arrival:
    def __init__(self, context: Context) -> None:
        self._context, self._session = context, context.session
        self._navigation = context.navigation
        self._offer = trio.CancelScope()

    async def run(self, arguments: Arguments, show: Callable[[], None]) -> None:
        """Calls `show` once the player is in the place that they are to see first."""
        ui, forms, table = self._context.ui, self._context.forms, arguments.table
        is_alone = not self._session.has_company
        may_ask = not (ui.is_scripted or arguments.is_resuming or self._session.was_claimed)
        resumed, problem = False, None
        try:
            if is_alone and not arguments.to_learn:
                resumed = await self._open_solo(prepared=bool(arguments.deals))
            elif table is not None:
                await self._open_table(table)
            elif may_ask and self._is_left_over():
                await self._navigation.go()
        except Trouble as trouble:
            problem = trouble
        show()
        if arguments.to_learn:
            ui.spawn(partial(open_lessons, self._context))
        elif resumed:
            ui.tell(ui.t(menus.RESUMED_SOLO))
        elif is_alone and forms.usual_level is None and not ui.is_scripted:
            ui.tell(ui.t(lessons.NEW_HERE), "deal")
        if problem:
            ui.report(problem)
        if may_ask and table is None and not is_alone:
            ui.spawn(self._offer_another_game)

    def notice_company(self, view: View) -> None:
        """The offer of another game is withdrawn as soon as someone else is back at this one."""
        if _has_company(view):
            self._offer.cancel()

    async def _open_solo(self, prepared: bool) -> bool:
        """Returns whether a saved game goes on. With `--deals` it must be a prepared one."""
        session = self._session
        if session.view and not self._navigation.has_game_to_lose:
            await self._navigation.go()
        tables: list[View | Listing] = [*session.lobby.tables]
        for table in [session.view] if session.view else tables:
            is_mine = seats_player(table, session.me.id)
            if is_mine and is_running(table) and (table.prepared or not prepared):
                await self._open_table(table.table)
                return True
        await self._context.forms.deal_at_once()
        return False

    async def _open_table(self, table: str) -> None:
        view = self._session.view
        if view is None or view.seat is None or view.table.casefold() != table.casefold():
            await self._navigation.join(table)

    def _is_left_over(self) -> bool:
        """Whether the player is alone at a game that ended on an earlier evening. The lobby is of
        more use to them, since tonight's table is there."""
        view = self._session.view
        if view is None or view.phase != "over" or self._navigation.has_game_to_lose:
            return False
        return not _has_company(view) and time.time() - (view.began or 0) > _ONE_EVENING

    async def _offer_another_game(self) -> None:
        """Asks before going on with a game that nobody else is at, which is likely yesterday's."""
        t, view, navigation = self._context.ui.t, self._session.view, self._navigation
        is_ordinary = navigation.has_game_to_lose and navigation.kind.is_hosted
        if view is None or not is_ordinary or _has_company(view):
            return
        seats = SeatNames(t, view)
        said = t(menus.UNFINISHED, deal=view.deal, names=seats.names(seats.clockwise[1:]))
        go_on = relabel(commands.OK, menus.GO_ON)
        another = relabel(commands.NEW_GAME, menus.ANOTHER)
        answer = None
        with self._offer:
            answer = await choose(
                self._context.ui, view.name, [said], go_on, another, binding=False
            )
        if answer == another:
            await navigation.go()


def _has_company(view: View) -> bool:
    return any(player.connected for player in other_people(view).values())
