"""The list of a server's tables and tournaments."""

from collections.abc import Callable
from functools import partial

from donka_client.scenes.chat import chat_action
from donka_client.scenes.describe import describe_rules, has_room, is_running, seats_player
from donka_client.scenes.table_form import new_solo_game, new_table
from donka_client.scenes.tournament.entrant import entrant_page
from donka_client.scenes.tournament.form import host_tournament
from donka_client.scenes.visit import Visit
from donka_client.text import commands, errors, menus, play
from donka_client.ui.page import Action, Page, Text
from donka_client.ui.stack import Scene
from donka_protocol import requests
from donka_protocol.errors import Code
from donka_protocol.text import name_key
from donka_protocol.views import Listing

_PEOPLE_NAMED = 12


class LobbyScene(Scene):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit.ui)
        self._visit, self._session, self._navigation = visit, visit.session, visit.navigation
        self._venue = visit.session.venue

    def page(self) -> Page:
        t, lobby, venue = self.t, self._session.lobby, self._venue
        blocks = self._visit.invitation()
        if news := self._session.entered:
            return entrant_page(t, news, self._visit.tournament, blocks)
        if people := [name for name in lobby.people if name != self._session.me.name]:
            more = ["…"] if len(people) > _PEOPLE_NAMED else []
            blocks.append(Text(t(menus.IN_LOBBY, names=", ".join(people[:_PEOPLE_NAMED] + more))))
        make = self.ui.task_action(venue.new_table, self._make)
        host = partial(host_tournament, self.ui, self._session)
        seated_in = {table.tournament for table in lobby.tables}  # those are listed as tables
        tournaments = [each for each in lobby.tournaments if each.open and each.id not in seated_in]
        welcoming = [table for table in lobby.tables if self._is_welcoming(table)]
        others = [table for table in lobby.tables if table not in welcoming]
        unlisted = lobby.total - len(lobby.tables)
        footnote = t(menus.MORE_TABLES, n=unlisted) if unlisted > 0 else ""
        return Page(
            title=venue.lobby_title(t, self._session.server_name),
            corner=self._session.me.name,
            blocks=blocks,
            options=[
                *map(self._visit.tournament.way_in, tournaments),
                *map(self._way_in, welcoming),
                make,
                *([self.ui.task_action(commands.NEW_TOURNAMENT, host)] * venue.has_company),
                *(option for table in others for option in self._ways_in(table)),
            ],
            social=self._venue.has_company,
            footnote=footnote if lobby.tables or tournaments else venue.empty_lobby(t),
        )

    def actions(self) -> list[Action]:
        """With an id, `join` and `watch` reach any table, even one that is not listed."""
        nowhere = partial(self.ui.complain, errors.REFUSALS[Code.NO_SUCH_TABLE])
        return [
            *(self._visit.tournament.actions() if self._session.entered else []),
            *([chat_action(self.ui, self._session)] if self._venue.has_company else []),
            Action("", nowhere, commands.JOIN, partial(self._go, requests.Join), listed=False),
            Action("", nowhere, commands.WATCH, partial(self._go, requests.Watch), listed=False),
        ]

    def understand(self, line: str) -> bool:
        ids = {name_key(table.table) for table in self._session.lobby.tables}
        if known := name_key(line) in ids and not line.isdigit():
            self._go(requests.Join, line)
        return known

    def _is_mine(self, table: Listing) -> bool:
        return seats_player(table, self._session.me.id)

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
        join = self.t(commands.JOIN.label, name=table.name)
        return Action(
            self._venue.way_back(self.t, table) if self._is_mine(table) else join,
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
        return [", ".join(names), describe_rules(t, table, self._navigation.kind_of(table))]

    def _go(self, request: Callable[[str], requests.Request], typed: str) -> None:
        """Goes to the table with that id, or else with that name."""
        tables, key = self._session.lobby.tables, name_key(typed)
        named = [table.table for table in tables if name_key(table.name) == key]
        known = any(name_key(table.table) == key for table in tables)
        table_id = named[0] if named and not known else typed[:64]
        self.ui.spawn(partial(self._navigation.go, request(table_id)))

    async def _make(self) -> None:
        if self._venue.has_company:
            await new_table(self.ui, self._navigation)
        else:
            await new_solo_game(self.ui, self._navigation, self._visit.settings)
