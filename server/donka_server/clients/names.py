"""Who owns which name."""

import itertools
from contextlib import suppress

from donka_protocol import replies
from donka_protocol.errors import Code, Refusal
from donka_protocol.limits import MAX_NAME
from donka_protocol.text import numbered, tidy_name
from donka_server.clients.session import Services
from donka_server.storage.players import Account, Identity


def valid(given: str) -> str:
    if (name := tidy_name(given)) is None:
        raise Refusal(Code.BAD_NAME, f"A name is 1 to {MAX_NAME} characters, not all blank.")
    return name


def owner(services: Services, name: str, other_than: str | None = None) -> Account | None:
    """A player with nothing to come back to owns their name only while they are connected."""
    namesakes = [each for each in services.store.players.named(name) if each.id != other_than]
    entrants = services.tournaments.entrants() if namesakes else set()
    for each in namesakes:
        if each.has_a_stake or each.id in entrants or each.id in services.roster:
            return each
    return None


def nearest_free(services: Services, name: str, player: str | None = None) -> str:
    """The name itself if nobody else owns it, or else with the lowest number that is free."""
    candidates = itertools.chain([name], (numbered(name, n) for n in itertools.count(2)))
    return next(each for each in candidates if not owner(services, each, other_than=player))


def rename(services: Services, player: str, given: str, ref: object = None) -> str:
    """Returns the name as it is stored."""
    name = valid(given)
    if owner(services, name, other_than=player):
        raise Refusal(Code.NAME_TAKEN, f"Someone else here is called {name}.")
    services.store.players.rename(player, name)
    if session := services.roster.get(player):
        session.player = Identity(player, name)
        session.send(replies.Renamed(name, ref))
        services.lobby.invalidate()
        if session.table and session.seat is None:
            session.table.announce()  # the view names the spectators
    show_everywhere(services, Identity(player, name))
    return name


def show_everywhere(services: Services, player: Identity) -> None:
    """On a full disk, tables and tournaments keep the old name until the player next connects."""
    with suppress(Refusal):
        for table in services.tables.of_player(player.id):
            table.rename(player)
        if tournament := services.tournaments.of_player(player.id):
            tournament.rename(player)
