"""Who owns which name."""

import itertools

from donka_protocol import replies
from donka_protocol.errors import Code, Refusal
from donka_protocol.limits import MAX_NAME
from donka_protocol.text import numbered, tidy_name
from donka_server.clients.session import SessionContext
from donka_server.storage.players import Player


def valid_name(given: str) -> str:
    if (name := tidy_name(given)) is None:
        raise Refusal(Code.BAD_NAME, f"A name is 1 to {MAX_NAME} characters, not all blank.")
    return name


class Names:
    def __init__(self, server: SessionContext) -> None:
        self.store, self.roster = server.store, server.roster
        self.tables, self.tournaments = server.tables, server.tournaments

    def owner(self, name: str, other_than: str | None = None) -> Player | None:
        """A player with nothing to come back to owns their name only while they are connected."""
        namesakes = [each for each in self.store.players.named(name) if each.id != other_than]
        for each in sorted(namesakes, key=lambda each: each.is_banned):
            has_a_stake = each.has_played or each.is_admin or each.is_banned
            is_here = each.id in self.roster or self.tournaments.of_player(each.id)
            if has_a_stake or is_here or self.store.tables.of_player(each.id):
                return each
        return None

    def find(self, player: str | None = None, name: str | None = None) -> Player:
        """The player with that id, or else whoever has that name or last went by it."""
        if player is not None:
            if not (found := self.store.players.get(player)).name:
                raise Refusal(Code.NO_SUCH_PLAYER)
            return found
        if name is None:
            raise Refusal(Code.BAD_REQUEST, "Bad request: player is missing.")
        if named := self.owner(name) or next(iter(self.store.players.named(name)), None):
            return named
        raise Refusal(Code.NO_SUCH_PLAYER, f"Nobody here is called {name!r}.")

    def nearest_free(self, name: str, player: str | None = None) -> str:
        """The name itself if nobody else owns it, or else with the lowest number that is free."""
        candidates = itertools.chain([name], (numbered(name, n) for n in itertools.count(2)))
        return next(each for each in candidates if not self.owner(each, other_than=player))

    def rename(self, player: Player, given: str, ref: object = None) -> str:
        """Returns the name as it is stored."""
        name = valid_name(given)
        if self.owner(name, other_than=player.id):
            raise Refusal(Code.NAME_TAKEN, f"Someone else here is called {name}.")
        self.store.players.update(player.id, name=name)
        if session := self.roster.get(player.id):
            session.send(replies.Renamed(name, ref=ref))
        self.tell_of_change(player)
        return name

    def tell_of_change(self, was: Player) -> None:
        """Those who are with the player hear of it at once. Other pages follow by themselves."""
        name, session = self.store.players.name_of(was.id), self.roster.get(was.id)
        if name == was.name:
            return
        places = {*self.store.tables.of_player(was.id), *self.store.chat.places_of(was.id)}
        places.update([session.place] if session else [])
        tournament = self.tournaments.of_player(was.id)
        for player, other in self.roster.items():
            if other.place in places or (tournament and player in tournament.state.remaining):
                other.send(replies.NameChanged(was.id, name, was.name))
        for table in filter(None, map(self.tables.loaded.get, places)):
            table.refresh()
        self.tournaments.refresh(was.id)
