"""The list of a server's tables."""

from collections.abc import Callable
from functools import partial

from donka_client.profile.settings import Settings
from donka_client.scenes.chat import chat_action
from donka_client.scenes.describe import describe_rules, has_room, is_running
from donka_client.scenes.navigation import Navigation
from donka_client.scenes.table_form import new_solo_game, new_table
from donka_client.text import commands, errors, menus, play
from donka_client.ui.page import Action, Block, Page, Text
from donka_client.ui.stack import Scene, Ui
from donka_protocol import requests
from donka_protocol.errors import Code
from donka_protocol.text import name_key
from donka_protocol.views import Listing

_PEOPLE_NAMED = 12


class LobbyScene(Scene):
    def __init__(
        self,
        ui: Ui,
        navigation: Navigation,
        settings: Settings,
        invitation: Callable[[], list[Block]],
    ) -> None:
        super().__init__(ui)
        self._navigation, self._session, self._settings = navigation, navigation.session, settings
        self._invitation = invitation

    @property
    def _has_chat(self) -> bool:
        return "lobby_chat" in self._session.me.features and not self._navigation.solo

    def page(self) -> Page:
        t, lobby, solo = self.t, self._session.lobby, self._navigation.solo
        blocks = self._invitation()
        if people := [name for name in lobby.people if name != self._session.me.name]:
            more = ["…"] if len(people) > _PEOPLE_NAMED else []
            blocks.append(Text(t(menus.IN_LOBBY, names=", ".join(people[:_PEOPLE_NAMED] + more))))
        make = self.ui.task_action(commands.NEW_GAME if solo else commands.NEW_TABLE, self._make)
        welcoming = [table for table in lobby.tables if self._is_welcoming(table)]
        others = [table for table in lobby.tables if table not in welcoming]
        unlisted = lobby.total - len(lobby.tables)
        footnote = t(menus.MORE_TABLES, n=unlisted) if unlisted > 0 else ""
        return Page(
            title=t(menus.MY_GAMES)
            if solo
            else t.joined(self._session.server_name, t(menus.LOBBY)),
            corner=self._session.me.name,
            blocks=blocks,
            options=[
                *map(self._way_in, welcoming),
                make,
                *(option for table in others for option in self._ways_in(table)),
            ],
            social=self._has_chat,
            footnote=footnote if lobby.tables or solo else t(menus.NO_TABLES),
        )

    def actions(self) -> list[Action]:
        """By id these reach any table, listed or not."""
        nowhere = partial(self.ui.complain, errors.REFUSALS[Code.NO_SUCH_TABLE])
        return [
            *([chat_action(self.ui, self._session)] if self._has_chat else []),
            Action("", nowhere, commands.JOIN, partial(self._go, requests.Join), listed=False),
            Action("", nowhere, commands.WATCH, partial(self._go, requests.Watch), listed=False),
        ]

    def understand(self, line: str) -> bool:
        ids = {name_key(table.table) for table in self._session.lobby.tables}
        if known := name_key(line) in ids and not line.isdigit():
            self._go(requests.Join, line)
        return known

    def _is_mine(self, table: Listing) -> bool:
        return any(player and player.id == self._session.me.id for player in table.players)

    def _is_welcoming(self, table: Listing) -> bool:
        """Whether someone is waiting there for one more."""
        present = any(player and not player.bot and player.connected for player in table.players)
        room = None in table.players or self._is_mine(table)
        return table.phase == "waiting" and present and room

    def _ways_in(self, table: Listing) -> list[Action]:
        if self._is_mine(table):
            return [self._way_in(table)]
        if has_room(table):
            return [self._way_in(table), self._watch(table, described=False)]
        return [self._watch(table, described=True)]

    def _way_in(self, table: Listing) -> Action:
        label = menus.RETURN_TO if self._is_mine(table) else commands.JOIN.label
        name = table.name
        if self._navigation.solo and table.began:  # all of these tables have the one name
            label, name = menus.GAME_OF, self.t.date(table.began)
        return Action(
            self.t(label, name=name),
            partial(self._go, requests.Join, table.table),
            commands.JOIN,
            take=partial(self._go, requests.Join),
            value=self._state(table),
            details=self._details(table),
            subject=f"join {table.table}",
        )

    def _watch(self, table: Listing, described: bool) -> Action:
        return Action(
            self.t(commands.WATCH.label, name=table.name),
            partial(self._go, requests.Watch, table.table),
            commands.WATCH,
            take=partial(self._go, requests.Watch),
            value=self._state(table) if described else "",
            details=self._details(table) if described else (),
            subject=f"watch {table.table}",
        )

    def _state(self, table: Listing) -> str:
        t = self.t
        if table.phase == "waiting":
            state = t(menus.FREE_SEATS, n=table.players.count(None))
        elif not is_running(table):
            state = t(menus.FINISHED)
        else:
            state = t(play.DEAL, n=table.deal) if table.deal else t(menus.UNDER_WAY)
        return t.joined(table.table, state)

    def _details(self, table: Listing) -> list[str]:
        t, names = self.t, []
        for player, total in zip(table.players, table.totals, strict=True):
            if player is None:
                continue
            tag = t(play.BOT) if player.bot else "" if player.connected else t(play.AWAY)
            tag = "" if player.id == self._session.me.id else tag
            names.append(t.name(player.name, player.bot) + (f" ({tag})" if tag else ""))
            names[-1] += f" {total}" if table.deal else ""
        return [", ".join(names), describe_rules(t, table)]

    def _go(self, request: Callable[[str], requests.Request], typed: str) -> None:
        """To the table with that id, or else with that name."""
        tables, key = self._session.lobby.tables, name_key(typed)
        named = [table.table for table in tables if name_key(table.name) == key]
        known = any(name_key(table.table) == key for table in tables)
        table_id = named[0] if named and not known else typed[:64]
        self.ui.spawn(partial(self._navigation.go, request(table_id)))

    async def _make(self) -> None:
        if self._navigation.solo:
            await new_solo_game(self.ui, self._navigation, self._settings)
        else:
            await new_table(self.ui, self._navigation)
