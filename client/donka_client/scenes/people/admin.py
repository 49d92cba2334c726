"""An admin's pages: renaming, merging or banning a player, and renaming or closing a table."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import TypeAlias

from donka_client.net.followed import Followed
from donka_client.net.session import Session
from donka_client.scenes.people.names import ask_name
from donka_client.scenes.pick_and_send import send
from donka_client.text import commands, people, play, tournament
from donka_client.text.phrase import Command
from donka_client.text.words import Words
from donka_client.ui.dialogs import Question, Sure, ask_text, open_page, relabel
from donka_client.ui.page import Action, Block, Page, Role, Text
from donka_client.ui.stack import News, Ui
from donka_protocol import replies, requests
from donka_protocol.people import KnownPlayer, KnownTable, Problem

_Deed: TypeAlias = Callable[..., Awaitable[None]]

_RENAME = relabel(commands.RENAME, people.RENAME_PLAYER)


class Admin:
    def __init__(self, ui: Ui, session: Session) -> None:
        self._ui, self._t, self._session = ui, ui.t, session
        self._send = partial(send, ui, session)
        self._problems: Sequence[Problem] = ()
        self._warned_of: set[Problem] = set()

    def hear(self, news: replies.Reply) -> None:
        match news:
            case replies.Stranger(address):
                self._ui.warn(said := self._t(people.STRANGER, address=address))
                self._ui.feed.append(News(said))  # the server says it only once
            case replies.Welcome() | replies.Admin(False):  # the server repeats what still holds
                self._problems = ()
            case replies.Problems(problems):
                if not self._warned_of.issuperset(problems):
                    self._ui.warn(self._t(people.SEE_PROBLEMS))
                self._problems, self._warned_of = problems, set(problems)

    def problems(self) -> list[Block]:
        said = ((people.PROBLEMS.get(p.code, people.OTHER_PROBLEM), p) for p in self._problems)
        return [Text(self._t(phrase, message=each.message), "bad") for phrase, each in said]

    def actions(self) -> list[Action]:
        action = self._ui.action(commands.ADMIN, self._manage)
        return [action] if self._session.me.admin else []

    async def _manage(self) -> None:
        t, known = self._t, await self._session.look_up(requests.Players(), replies.Players)

        def page(back: Action) -> Page:
            show = partial(self._show_one, known)
            tables = [
                Action(_label(t, each), partial(show, each), subject=each.id, name=each.name)
                for each in known.now.tables
            ]
            options = [back, *_rows(t, known.now.players, show), *tables]
            return Page(title=t(commands.ADMIN.label), blocks=self.problems(), options=options)

        open_page(self._ui, page, known)

    def _show_one(self, known: Followed[replies.Players], chosen: KnownPlayer | KnownTable) -> None:
        """A player or a table is followed by its id, so that a change of name cannot mislead."""
        t = self._t

        def page(back: Action) -> Page:
            title, facts, deeds = t(commands.ADMIN.label), t(people.GONE), {}
            for player in known.now.players:
                if player.id == chosen.id:
                    title, deeds = player.name, self._deeds(known, player)
                    facts = t.joined(_facts(t, player), t(people.DEVICE_COUNT, n=player.devices))
            for table in known.now.tables:
                if table.id == chosen.id:
                    title = _label(t, table)
                    facts = "" if table.tournament else t(play.TABLE, id=table.id)
                    deeds = {
                        _RENAME: partial(self._rename_table, table),
                        commands.CLOSE: partial(self._close_table, table),
                    }
            actions = [self._action(command, deed, back) for command, deed in deeds.items()]
            return Page(title=title, blocks=[Text(facts)], options=[back, *actions])

        open_page(self._ui, page)

    def _deeds(self, known: Followed[replies.Players], player: KnownPlayer) -> dict[Command, _Deed]:
        deeds: dict[Command, _Deed] = {_RENAME: partial(self._rename, player)}
        if len(known.now.players) > 1:
            deeds[commands.MERGE] = partial(self._merge, known, player)
        if player.banned:
            done = self._t(people.UNBANNED, name=player.name)
            deeds[commands.UNBAN] = partial(self._send, requests.Unban(player=player.id), done=done)
        elif player.id != self._session.me.id:
            deeds[commands.BAN] = partial(self._ban, player)
        return deeds

    def _action(self, command: Command, deed: _Deed, back: Action) -> Action:
        """Whatever is done leads back to the list."""

        async def run(*typed: str) -> None:
            back.run()
            await deed(*typed)

        role: Role = "danger" if command in (commands.BAN, commands.CLOSE) else "plain"
        return self._ui.action(command, run, with_text=command == _RENAME, role=role)

    async def _rename(self, player: KnownPlayer, typed: str = "") -> None:
        if to := typed or await ask_name(self._ui, people.ASK_THEIR_NAME, player.name):
            done = self._t(people.PLAYER_RENAMED, name=player.name, to=to)
            await self._send(requests.RenamePlayer(player=player.id, to=to), None, done)

    async def _merge(self, known: Followed[replies.Players], player: KnownPlayer) -> None:
        def page(back: Action) -> Page:
            others = [each for each in known.now.players if each.id != player.id]
            title = self._t(people.MERGE_INTO_WHOM, name=player.name)
            return Page(title=title, options=[back, *_rows(self._t, others, whom.settle)])

        whom = Question[KnownPlayer](self._ui, page)
        if (into := await whom.ask()) is None:
            return
        t = partial(self._t, name=player.name, into=into.name)
        said = [t(people.WHY_MERGE), *([t(people.MERGE_MAKES_ADMIN)] if into.admin else [])]
        sure = Sure(player.name, said, relabel(commands.MERGE, people.DO_MERGE))
        request = requests.Merge(player=player.id, into_player=into.id)
        await self._send(request, sure, t(people.MERGED))

    async def _ban(self, player: KnownPlayer) -> None:
        sure = Sure(player.name, [people.WHY_BAN], commands.BAN, player.name)
        done = self._t(people.BANNED, name=player.name)
        await self._send(requests.Ban(player=player.id), sure, done)

    async def _rename_table(self, table: KnownTable, typed: str = "") -> None:
        def usual(answer: Callable[[str], None]) -> list[Action]:
            return [Action(self._t(people.USUAL_NAME), partial(answer, ""))]

        ui, asked = self._ui, partial(self._t, people.ASK_TABLE_NAME, name=table.name)
        to = typed or await ask_text(ui, commands.NAME.label, asked, extras=usual, field=table.id)
        if to is not None:
            request = requests.RenameTable(table.id, to or None)
            await self._send(request, None, self._t(people.TABLE_RENAMED))

    async def _close_table(self, table: KnownTable) -> None:
        sure = Sure(table.name, [people.WHY_CLOSE], commands.CLOSE)
        done = self._t(people.CLOSED, name=table.name)
        await self._send(requests.CloseTable(table.id), sure, done)


def _rows(t: Words, players: Sequence[KnownPlayer], pick: Callable[..., None]) -> list[Action]:
    """Those who are connected come first, in an order that stays still while they do."""
    here = sorted((each for each in players if each.connected), key=lambda each: each.name)
    away = sorted((each for each in players if not each.connected), key=lambda each: -each.seen)
    return [
        Action(
            each.name, partial(pick, each), value=_facts(t, each), subject=each.id, name=each.name
        )
        for each in (*here, *away)
    ]


def _facts(t: Words, player: KnownPlayer) -> str:
    if player.banned:
        where = t(people.IS_BANNED)
    elif not player.connected:
        where = t(people.LAST_SEEN, date=t.date(player.seen))
    else:
        where = t(people.AT_TABLE, table=player.table) if player.table else t(people.IS_HERE)
    admin = t(people.IS_ADMIN) if player.admin else ""
    return t.joined(where, admin, t(people.GAME_COUNT, n=player.games))


def _label(t: Words, table: KnownTable) -> str:
    return t(
        tournament.TOURNAMENT_NAMED if table.tournament else people.TABLE_NAMED, name=table.name
    )
