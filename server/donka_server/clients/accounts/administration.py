"""What the server's owner, and in part an admin, can do to players. Refusals are fit to print."""

import logging
from contextlib import suppress
from dataclasses import dataclass
from typing import NoReturn

from donka_protocol import replies
from donka_protocol.errors import Code, MergeObstacle, Refusal
from donka_protocol.people import KnownPlayer, KnownTable
from donka_server.clients.accounts.names import Names
from donka_server.clients.play.lobby import MAX_LISTED
from donka_server.clients.session import Session, SessionContext
from donka_server.history.sitters import Sitter
from donka_server.live.table import Table
from donka_server.storage.change_notices import EVERYTHING
from donka_server.storage.players import Player
from donka_server.table import attendance, seats
from donka_server.table.lookups import Note

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Administration:
    server: SessionContext
    names: Names
    admin: Session | None = None
    """None for the owner's commands, which no rule about admins restricts."""

    def named(self, name: str) -> Player:
        return self.names.find(name=name)

    async def players(self, at_most: int | None = None) -> tuple[KnownPlayer, ...]:
        """The connected come first, and then the latest to have been here."""
        store, roster = self.server.store, self.server.roster
        ledger, devices = await store.record.settled(), store.devices.counts()

        def seen(player: Player) -> int:  # a server that is killed stores no goodbyes
            lines = ledger.lines.get(player.id)
            return max(player.seen, next(reversed(lines.values())).time if lines else 0)

        def known(player: Player, session: Session | None) -> KnownPlayer:
            return KnownPlayer(
                id=player.id,
                name=player.name,
                connected=session is not None,
                table=session.table.view.name if session and session.table else None,
                seen=seen(player),
                games=ledger.games[player.id],
                devices=devices[player.id],
                admin=session.is_admin if session else player.is_admin,
                banned=player.is_banned,
            )

        everyone = sorted(
            store.players.all(), key=lambda p: (p.id not in roster, -seen(p), -p.made)
        )
        return tuple(known(each, roster.get(each.id)) for each in everyone[:at_most])

    def tables(self) -> tuple[KnownTable, ...]:
        tournaments = [KnownTable(t.id, t.name, True) for t in self.server.tournaments.listings()]
        tables = [KnownTable(t.table, t.name, False) for t in self.server.lobby.listings()]
        return (*tournaments, *tables[:MAX_LISTED])

    def set_admin(self, name: str, is_admin: bool) -> str:
        """Returns the player's name as it is stored."""
        player = self.named(name)
        self.server.store.players.update(player.id, is_admin=is_admin)
        if session := self.server.roster.get(player.id):
            session.send(replies.Admin(session.is_admin))
            session.send_problems()
            self.server.claims.note_change(player.id)
        return player.name

    def rename(self, player: Player, to: str) -> str:
        new = self.names.rename(player, to)
        self._log("renamed %r to %r", player.name, new)
        return new

    def ban(self, player: Player) -> None:
        self._refuse_for_admins(player)
        self.server.store.players.update(player.id, is_banned=True)
        self._send_away(player, Refusal(Code.BANNED))
        self.server.tournaments.refresh(player.id)
        self._log("banned %r", player.name)

    def unban(self, player: Player) -> None:
        self.server.store.players.update(player.id, is_banned=False)
        self.server.tournaments.refresh(player.id)
        self._log("unbanned %r", player.name)

    def forget(self, player: Player) -> None:
        """A banned player's devices are kept, since they are what the ban shuts out."""
        store = self.server.store
        self._send_away(player, Refusal(Code.SIGNED_OUT))
        with store.transaction():
            for device in () if player.is_banned else store.devices.of(player.id):
                store.devices.sign_out(device)
            spoken_at = store.chat.forget(player.id)
            store.players.forget(player)
        store.disk.wipe_write_ahead_log()
        self.server.tournaments.refresh(player.id)
        for session in self.server.roster.values():
            if session.place in spoken_at:
                session.send_earlier_chat(even_if_none=True)

    async def check_merge(self, old: Player, into: Player) -> None:
        """Reads the games that both were in, which takes turns with all other work."""
        self._check_present_state(old, into)
        server, both = self.server, f"{old.name} and {into.name}"
        ledger = await server.store.record.settled()
        for tournament in ledger.endings[old.id].keys() & ledger.endings[into.id].keys():
            state = server.tournaments.stored(tournament)
            for deal in state.played if state else ():
                if {old.id, into.id} <= {hand.player for seat in deal.hands for hand in seat}:
                    _refuse(
                        "same_deals", f"{both} are two people: both played a tournament's deals."
                    )
        tables = [table for each in (old, into) for table in server.tables.of_player(each.id)]
        games = ledger.lines[old.id].keys() & ledger.lines[into.id].keys()
        for game in games.union(table.view.game for table in tables if table.view.game):
            are_rivals = False
            with suppress(Refusal):  # a damaged game proves nothing
                are_rivals = (await server.loader.read_game(game)).played_against(old.id, into.id)
            if are_rivals:
                said = f"{both} are two people: they played against each other in game {game}."
                _refuse("played_together", said)

    async def merge(self, old: Player, into: Player) -> None:
        server, store = self.server, self.server.store
        await self.check_merge(old, into)
        old, into = self.names.find(old.id), self.names.find(into.id)
        self._check_present_state(old, into)  # it may have changed meanwhile
        # Where both have a place, the one who was here last keeps theirs.
        earlier, _ = sorted((old, into), key=lambda each: (each.id in server.roster, each.seen))
        let_in = Note("device_let_in", who=Sitter(self.admin.player.id) if self.admin else None)
        for each in (old, into):
            server.claims.refuse_all_for(each.id)
            if session := server.roster.get(each.id):
                session.disconnect()  # their client signs in again, as the merged player
        if all(server.tournaments.of_player(each.id) for each in (old, into)):
            server.tournaments.withdraw(earlier.id)
        for table in set(server.tables.of_player(old.id)) & set(server.tables.of_player(into.id)):
            table.act(attendance.evict, earlier.id)
        tables = server.tables.of_player(old.id)
        drafts = [table.draft(seats.hand_over, old.id, into.id) for table in tables]
        with store.transaction():
            for table, draft in zip(tables, drafts, strict=True):
                store.commit(table.state, draft)
            for device in (*store.devices.of(old.id), *store.devices.of(into.id)):
                store.devices.add_news(into.id, let_in, device.id)
            store.players.merge(old, into)
        store.record.build_again()
        for table, draft in zip(tables, drafts, strict=True):
            table.tell(table.adopt(draft))
        server.tournaments.refresh(into.id)
        self._log("merged %r into %r", old.name, into.name)

    def rename_table(self, id: str, name: str | None) -> None:
        server, tournament = self.server, self.server.tournaments.under_way(id)
        title = tournament.state.title if tournament else self._table(id).state.title
        server.store.players.give_title(title, name, self.admin.player.id if self.admin else "")
        server.store.changes.note(EVERYTHING)
        if tournament:
            tournament.refresh()
        self._log("renamed table %r", id)

    def close_table(self, id: str) -> None:
        if tournament := self.server.tournaments.under_way(id):
            tournament.finish()
        else:
            table = self._table(id)
            news = table.commit(table.draft(attendance.close))
            table.tell_all(replies.Removed(table.id, table.view.name))
            table.tell(news)
        self._log("closed table %r", id)

    def _table(self, id: str) -> Table:
        table = self.server.tables.find(id)
        if table is None or table.state.kind.is_private:
            raise Refusal(Code.NO_SUCH_TABLE)
        return table

    def _refuse_for_admins(self, player: Player) -> None:
        session = self.server.roster.get(player.id)
        if self.admin and (player.is_admin or (session and session.is_admin)):
            raise Refusal(Code.NOT_ADMIN, "Only the server's owner can do that to an admin.")

    def _check_present_state(self, old: Player, into: Player) -> None:
        both = f"{old.name} and {into.name}"
        if old.id == into.id:
            _refuse("same_player", f"{both} are one player already.")
        for each in (old, into):
            if each.is_banned:
                _refuse("banned", f"{each.name} is banned: unban them first.")
        for each in (old, into) if self.admin else ():
            session = self.server.roster.get(each.id)
            if session is self.admin:
                continue
            # As with a claim, an admin cannot give anyone a connected player's identity or hand.
            if session and (each is into or session.is_playing):
                _refuse("connected", f"{each.name} is connected: merge them when they have gone.")
            self._refuse_for_admins(each)
        begun = (each.state for each in self.server.tournaments if each.state.round)
        if any(state.entrant(old.id) and state.entrant(into.id) for state in begun):
            _refuse("tournament_under_way", f"{both} are both in a tournament under way.")

    def _send_away(self, player: Player, why: Refusal) -> None:
        self.server.claims.refuse_all_for(player.id)
        if session := self.server.roster.get(player.id):
            session.disconnect(why)
        self.server.tournaments.withdraw(player.id)
        for table in self.server.tables.of_player(player.id):
            table.act(attendance.evict, player.id)
            self.server.store.tables.note_went(player.id, table.id)  # a round keeps their seat

    def _log(self, what: str, *values: object) -> None:
        logger.info(
            f"%s {what}", repr(self.admin.player.name) if self.admin else "the owner", *values
        )


def _refuse(cause: MergeObstacle, message: str) -> NoReturn:
    raise Refusal(Code.CANNOT_MERGE, message, cause)
