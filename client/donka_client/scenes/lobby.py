"""A server's lobby: who is here, what is waiting for the player, and the ways to start a game."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from donka_client.scenes.context import Context
from donka_client.scenes.describe import describe_rules, first_few, level_name
from donka_client.scenes.kinds.daily import daily_rows
from donka_client.scenes.kinds.lesson import learn_row
from donka_client.scenes.pick_and_send import pick_action
from donka_client.scenes.table_state import is_running, open_seats, seats_player
from donka_client.scenes.tournament import duel, results, waiting_pages
from donka_client.scenes.tournament.form import host_action
from donka_client.text import commands, company, errors, forms, menus, play
from donka_client.text.direction import isolated
from donka_client.ui.dialogs import choose
from donka_client.ui.page import Action, Block, Page, Text
from donka_client.ui.stack import Scene
from donka_protocol import requests
from donka_protocol.errors import Code
from donka_protocol.text import name_key
from donka_protocol.views import Listing


class LobbyScene(Scene):
    def __init__(self, context: Context) -> None:
        super().__init__(context.ui)
        self._context, self._session = context, context.session
        self._navigation = context.navigation
        self._has_company, self._tournament = context.session.has_company, context.tournament

    def page(self) -> Page:
        if (news := self._session.entered) is None:
            return self._tables()
        if news.round:
            return waiting_pages.sitting_out(self.t, news, self._tournament)
        context = self._context
        return waiting_pages.gathering(
            self.t, news, self._tournament, context.notices(), context.invite()
        )

    def actions(self) -> list[Action]:
        """With an id, `join` and `watch` reach any table, even one that is not listed."""
        ui, gone, tables = self.ui, errors.REFUSALS[Code.NO_SUCH_TABLE], self._session.lobby.tables
        others = [(table.table, table.name) for table in tables if not self._is_mine(table)]
        names = dict(others[:1] if ui.is_scripted else others)
        watch = pick_action(ui, commands.WATCH, names, self._watch, gone)
        nowhere = partial(ui.complain, gone)
        return [
            *(self._tournament.actions() if self._session.entered else self._tournament.look_on()),
            *(self._context.chat.actions() if self._has_company else []),
            replace(duel.challenge_action(ui, self._session, self._context.settings), listed=False),
            Action("", nowhere, commands.JOIN, partial(self._go, requests.Join), listed=False),
            replace(
                watch,
                take=partial(self._go, requests.Watch),
                listed=watch.listed and not self._session.entered,
            ),
        ]

    def call(self) -> str:
        return duel.challenged(self.t, self._session)

    def _tables(self) -> Page:
        """Whatever waits for the player comes first. Enter takes that, or else makes a table."""
        t, lobby = self.t, self._session.lobby
        waiting = [table for table in lobby.tables if self._waits_for_me(table)]
        others = [table for table in lobby.tables if table not in waiting]
        seated_in = {table.tournament for table in lobby.tables}  # those are listed as tables
        # A challenge that has not begun is shown only to those whom it awaits.
        public = [each for each in lobby.tournaments if each.round or not each.challenger]
        tournaments = [each for each in public if each.id not in seated_in]
        entering = [each for each in tournaments if each.open and not each.challenger]
        unlisted = lobby.total - len(lobby.tables)
        footnote = t(menus.MORE_TABLES, n=unlisted) if unlisted > 0 else ""
        awaiting = [
            *duel.answers(self.ui, self._session),
            *map(self._row, waiting),
            *map(self._tournament.row, entering),
        ]
        first, *rest = (*awaiting, *self._ways_to_start())
        rows = [replace(first, role="main"), *rest]
        host = host_action(self.ui, self._session, self._context.settings)
        title, new_table = t(menus.MY_GAMES), commands.NEW_GAME
        if self._has_company:
            title = t.joined(self._session.server_name, t(menus.LOBBY))
            new_table = commands.NEW_TABLE
            footnote = footnote if lobby.tables or tournaments else t(menus.NO_TABLES)
        return Page(
            title=title,
            corner=self._session.me.name,
            blocks=[*self._context.notices(), *self._people()],
            options=[
                *rows,
                *map(self._row, others),
                *(self._tournament.row(each) for each in tournaments if each not in entering),
                *([host] if self._has_company else []),
            ],
            default=0 if awaiting else [row.command for row in rows].index(new_table),
            status=Text(self.call(), "strong"),
            social=self._has_company,
            footnote=footnote,
        )

    def _people(self) -> list[Block]:
        people = [name for name in self._session.lobby.people if name != self._session.me.name]
        return [Text(self.t(menus.IN_LOBBY, names=first_few(people)))] if people else []

    def _ways_to_start(self) -> list[Action]:
        """Someone who has never chosen a game is shown the easiest ways first."""
        ui, t, context = self.ui, self.t, self._context
        daily, learn, level = daily_rows(context), learn_row(context), context.forms.usual_level
        if not self._has_company:
            return [ui.action(commands.NEW_GAME, context.forms.new_game), *daily, learn]
        make = ui.action(commands.NEW_TABLE, context.forms.new_table)
        make = replace(make, details=[t(menus.FOR_FRIENDS)])
        deal = ui.action(commands.AGAINST_BOTS, context.forms.deal_at_once)
        is_casual = self._session.lobby.unfinished_rated
        said = forms.UNFINISHED_MAKES_CASUAL if is_casual else menus.DEALT_AT_ONCE
        deal = replace(deal, details=[t(said)])
        challenge = duel.challenge_action(ui, self._session, context.settings)
        duels = [challenge] if challenge.listed else []
        if level is None:
            return [deal, learn, make, *duels, *daily]
        return [make, replace(deal, value=level_name(t, level)), *duels, *daily, learn]

    def _is_mine(self, table: Listing) -> bool:
        return seats_player(table, self._session.me.id)

    def _waits_for_me(self, table: Listing) -> bool:
        """Whether someone there waits for one more player, or keeps this player's seat."""
        me = self._session.me.id
        present = any(p and p.connected and p.id not in (None, me) for p in table.players)
        has_room = table.phase == "waiting" and None in table.players
        return present and (has_room or self._is_mine(table))

    def _row(self, table: Listing) -> Action:
        t, is_mine = self.t, self._is_mine(table)
        way_in: Callable[[str], requests.Request] = requests.Watch
        command, label = commands.WATCH, t(menus.WATCH_ONE, name=table.name)
        if is_mine or open_seats(table):
            way_in, command = requests.Join, commands.JOIN
            label = t(menus.RETURN_TO if is_mine else command.label, name=table.name)
        if is_mine and table.began and not self._has_company:  # all such games have one name
            label = t(menus.GAME_OF, name=t.date(table.began))
        players = self._players(table)
        rules = describe_rules(t, table, self._navigation.kind_of(table))
        run = partial(self._go, way_in, table.table)
        if command == commands.JOIN and is_running(table) and not (is_mine or self.ui.is_scripted):
            run = partial(self.ui.spawn, self._watch_or_sit, table)
        return Action(
            label,
            run,
            command,
            take=partial(self._go, way_in),
            value=t.joined(table.table, self._state(table)),
            details=[rules] if players == isolated(table.name) else [players, rules],
            subject=f"{command.words.en} {table.table}",
            name=table.table,
        )

    def _state(self, table: Listing) -> str:
        t = self.t
        for tournament in self._session.lobby.tournaments:
            if tournament.id == table.tournament:
                return results.this_round(t, tournament)
        if table.phase == "waiting":
            return t(menus.FREE_SEATS, n=table.players.count(None))
        return t(play.DEAL, n=table.deal) if is_running(table) else t(menus.FINISHED)

    def _players(self, table: Listing) -> str:
        """A finished game's totals are left out, because its seats may have changed hands."""
        t, names = self.t, []
        for player, total in zip(table.players, table.totals, strict=True):
            if player is None:
                continue
            tag = t(play.BOT) if player.bot else "" if player.connected else t(play.AWAY)
            tag = "" if player.id == self._session.me.id else tag
            names.append(isolated(t.name(player.name, player.bot)) + (f" ({tag})" if tag else ""))
            names[-1] += f" {total}" if is_running(table) else ""
        return ", ".join(names)

    async def _watch(self, table: str) -> None:
        await self._navigation.go(requests.Watch(table))

    async def _watch_or_sit(self, table: Listing) -> None:
        watch, sit = commands.WATCH._replace(label=company.ONLY_WATCH), commands.SIT
        said = [self.t(company.UNDER_WAY)]
        answer = await choose(self.ui, table.name, said, watch, sit, commands.BACK)
        if answer in (watch, sit):
            self._go(requests.Join if answer == sit else requests.Watch, table.table)

    def _go(self, request: Callable[[str], requests.Request], typed: str) -> None:
        """Goes to the table with that id, or else with that name."""
        tables, key = self._session.lobby.tables, name_key(typed)
        named = [table.table for table in tables if name_key(table.name) == key]
        known = any(name_key(table.table) == key for table in tables)
        table_id = named[0] if named and not known else typed[:64]
        self.ui.spawn(self._navigation.go, request(table_id))
