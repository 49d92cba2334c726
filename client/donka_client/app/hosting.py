"""What someone who hosts from their client needs to know: how others get in, and who has."""

from contextlib import suppress

import trio

from donka_client.net.routes import Child
from donka_client.scenes.context import Context
from donka_client.scenes.invitation import Invitation
from donka_client.scenes.table_state import is_running, other_people
from donka_client.text import connection
from donka_client.text.phrase import Command
from donka_client.text.trouble import Trouble
from donka_client.ui.dialogs import Sure, confirm, relabel
from donka_client.ui.page import Block, Text
from donka_protocol import replies, requests
from donka_protocol.text import clean

_POLL = 1.0
_ANSWER_TIMEOUT = 2.0


class Hosting:
    def __init__(self, context: Context, child: Child) -> None:
        self._ui, self._session, self._settings = context.ui, context.session, context.settings
        self._child = child
        self._is_alone = True

    async def await_guests(self) -> None:
        while not await self.guests():
            await trio.sleep(_POLL)
        self._is_alone = False
        self._ui.display.refresh()

    def hear(self, news: replies.Reply) -> None:
        """Notes whether a game is under way, so that the start screen can offer to go on."""
        if isinstance(news, replies.Table | replies.Lobby) and self._child.is_lasting:
            view, listed = self._session.view, self._session.lobby.tables
            others = [table for table in listed if not view or table.table != view.table]
            has_game = bool(view and is_running(view)) or any(map(is_running, others))
            self._settings.change(hosted_game=int(has_game))

    @property
    def misses_guests(self) -> bool:
        """Whether the host is back at a game whose other people must still be told the address."""
        view = self._session.view
        return bool(view and is_running(view) and other_people(view))

    def notice(self, invitation: Invitation) -> list[Block]:
        """Tells the host how others get in, in the lobby and the waiting room.

        The part for browsers stays after the first guest has come, because a phone cannot find the
        server by itself.
        """
        t, report = self._ui.t, self._child.report
        if not self._session.me.addresses:
            return [Text(t(connection.NO_NETWORK), "bad")]
        blocks = invitation.for_browsers()
        if report.web_error:
            blocks.append(Text(t(connection.NO_BROWSERS, cause=clean(report.web_error)), "faint"))
        if self._is_alone:
            has_more = len(self._session.me.addresses) > 1
            tips = [connection.FIREWALL, *([connection.MORE_ADDRESSES] if has_more else [])]
            blocks += [*invitation.for_terminals(most=1), Text(" ".join(map(t, tips)), "faint")]
        return blocks

    async def guests(self) -> str:
        """Returns a sentence that names everyone else on the server, or "" if there is nobody."""
        with trio.move_on_after(_ANSWER_TIMEOUT), suppress(Trouble):
            who, t = await self._session.ask(requests.Who(), replies.Who), self._ui.t
            groups = ((connection.STILL_PLAYING, who.playing), (connection.STILL_HERE, who.others))
            return " ".join(t(what, names=t.listed(names)) for what, names in groups if names)
        return ""

    async def may_stop(self, leaving: Command, guests: str) -> bool:
        stop = relabel(leaving, connection.STOP_HOSTING)
        return await confirm(self._ui, Sure(leaving.label, [guests, connection.HOST_QUITS], stop))
