"""What the server's owner, and in part an admin, can do to players. Refusals are fit to print."""

import logging
from contextlib import suppress
from dataclasses import dataclass

from donka_protocol import replies
from donka_protocol.errors import Code, Refusal
from donka_protocol.people import DeviceLetIn, KnownPlayer
from donka_server.clients import names
from donka_server.clients.session import Services, Session
from donka_server.history.replay import played_against
from donka_server.storage.players import Account
from donka_server.storage.store import UNREADABLE

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Administration:
    services: Services
    admin: Session | None = None
    """None for the owner's commands, which no rule about admins restricts."""

    def players(self) -> list[KnownPlayer]:
        """Everyone who owns a name: the connected first, and then the latest to be seen."""
        roster, entrants = self.services.roster, self.services.tournaments.entrants()
        found = []
        for each in self.services.store.players.all():
            session = roster.get(each.id)
            if session or each.has_a_stake or each.id in entrants:
                known = KnownPlayer(
                    id=each.id,
                    name=each.name,
                    connected=session is not None,
                    table=session.table.view.name if session and session.table else None,
                    seen=each.seen,
                    devices=each.devices,
                    admin=session.is_admin if session else each.is_admin,
                    banned=each.is_banned,
                )
                found.append(known)
        return sorted(found, key=lambda player: not player.connected)

    def allow(self, code: str) -> str:
        """Returns the name of the player whom the device now plays as."""
        return self.services.claims.allow(code, self.admin).name

    def set_admin(self, name: str, is_admin: bool) -> str:
        """Like the methods below, this returns the player's name as it is stored."""
        player = self._find(name)
        self.services.store.players.set_admin(player.id, is_admin)
        if session := self.services.roster.get(player.id):
            session.is_named_admin = is_admin
            session.send(replies.Admin(session.is_admin))
            self.services.claims.note_change(player.id)
        return player.name

    def rename(self, name: str, to: str) -> str:
        player = self._find(name)
        new = names.rename(self.services, player.id, to)
        self._log("renamed %r to %r", player.name, new)
        return new

    def ban(self, name: str) -> str:
        player = self._find(name)
        self._refuse_for_admins(player)
        self.services.store.players.set_banned(player.id, True)
        self._send_away(player, Refusal(Code.BANNED))
        self._log("banned %r", player.name)
        return player.name

    def unban(self, name: str) -> str:
        player = self._find(name)
        self.services.store.players.set_banned(player.id, False)
        self._log("unbanned %r", player.name)
        return player.name

    def forget(self, name: str) -> str:
        player = self._find(name)
        self._send_away(player, Refusal(Code.SIGNED_OUT))
        self.services.store.identities.forget(player)
        self._reload(player)
        self._log("forgot player %s", player.id)
        return player.name

    def merge(self, name: str, into_name: str) -> str:
        """Returns the name that stays."""
        services, old, into = self.services, self._find(name), self._find(into_name)
        self._check_merge(old, into)
        # Where both have a place, the one who was here last keeps theirs.
        earlier, _ = sorted((old, into), key=lambda each: (each.id in services.roster, each.seen))
        for each in (old, into):
            services.claims.refuse_all_for(each.id)
            if session := services.roster.get(each.id):
                session.disconnect()  # their client signs in again, as the merged player
        if all(services.tournaments.of_player(each.id) for each in (old, into)):
            services.tournaments.withdraw(earlier.id)
        for table in services.tables.of_player(old.id):
            if table in services.tables.of_player(into.id):
                table.evict(earlier.id)
        by = self.admin.player.name if self.admin else None
        with services.store.transaction():
            services.store.identities.merge(old, into)
            services.store.players.set_admin(into.id, old.is_admin or into.is_admin)
            for device in services.store.players.devices(into.id, ""):
                services.store.players.add_news(into.id, DeviceLetIn(by), device.id)
        self._reload(old)
        self._log("merged %r into %r", old.name, into.name)
        return into.name

    def _find(self, name: str) -> Account:
        players = self.services.store.players
        found = names.owner(self.services, name) or next(iter(players.named(name)), None)
        if found is None:
            raise Refusal(Code.NO_SUCH_PLAYER, f"Nobody here is called {name!r}.")
        return found

    def _refuse_for_admins(self, player: Account) -> None:
        session = self.services.roster.get(player.id)
        if self.admin and (player.is_admin or (session and session.is_admin)):
            raise Refusal(Code.NOT_ADMIN, "Only the server's owner can do that to an admin.")

    def _check_merge(self, old: Account, into: Account) -> None:
        roster, tournaments = self.services.roster, self.services.tournaments
        both = f"{old.name} and {into.name}"
        if old.id == into.id:
            raise Refusal(Code.CANNOT_MERGE, f"{both} are one player already.")
        for each in (old, into):
            if each.is_banned:
                raise Refusal(Code.CANNOT_MERGE, f"{each.name} is banned: unban them first.")
        for each in (old, into) if self.admin else ():
            session = roster.get(each.id)
            if session is self.admin:
                continue
            # As with a claim, an admin cannot give anyone a connected player's identity or hand.
            if session and (each is into or session.is_playing):
                message = f"{each.name} is connected: merge them when they have gone."
                raise Refusal(Code.CANNOT_MERGE, message)
            self._refuse_for_admins(each)
        if tournaments.have_both_played(old.id, into.id):
            message = f"{both} are both in a tournament under way: merge them after it."
            raise Refusal(Code.CANNOT_MERGE, message)
        games_of = self.services.store.identities.games_of
        for game in set(games_of(old.id)).intersection(games_of(into.id)):
            are_rivals = False
            with suppress(*UNREADABLE):
                are_rivals = played_against(self.services.store.entries(game), old.id, into.id)
            if are_rivals:
                message = f"{both} are two people: they played against each other in game {game}."
                raise Refusal(Code.CANNOT_MERGE, message)

    def _send_away(self, player: Account, why: Refusal) -> None:
        self.services.claims.refuse_all_for(player.id)
        if session := self.services.roster.get(player.id):
            session.disconnect(why)
        self.services.tournaments.withdraw(player.id)
        for table in self.services.tables.of_player(player.id):
            table.evict(player.id)

    def _reload(self, player: Account) -> None:
        """What is stored about the player has been rewritten, so memory must follow."""
        for table in list(self.services.tables.loaded.values()):
            if table.state.mentions(player.id) or table.state.settings.name == player.name:
                table.reload()
        self.services.tournaments.reload(player.id, player.name)

    def _log(self, what: str, *values: object) -> None:
        logger.info(
            f"%s {what}", repr(self.admin.player.name) if self.admin else "the owner", *values
        )
