"""Whether a server is shared with other people, or is the player's own for playing alone."""

from donka_client.text import commands, menus, play
from donka_client.text.words import Words
from donka_protocol.views import Listing


class Venue:
    """A server that other people can come to."""

    has_company = True
    """Whether to offer what only makes sense among people, such as chat, clocks and tournaments."""
    new_table = commands.NEW_TABLE
    keep_seat, give_seat = menus.KEEP_SEAT, menus.GIVE_SEAT

    def lobby_title(self, t: Words, server_name: str) -> str:
        return t.joined(server_name, t(menus.LOBBY))

    def empty_lobby(self, t: Words) -> str:
        return t(menus.NO_TABLES)

    def table_label(self, t: Words, table_id: str) -> str:
        """The id that a friend needs in order to join."""
        return t(play.TABLE, id=table_id)

    def way_back(self, t: Words, table: Listing) -> str:
        """The lobby's label for a table at which the player has a seat."""
        return t(menus.RETURN_TO, name=table.name)


class _Alone(Venue):
    """A server that the client started for one player, who sees games rather than tables."""

    has_company = False
    new_table = commands.NEW_GAME
    keep_seat, give_seat = menus.KEEP_GAME, menus.DROP_GAME

    def lobby_title(self, t: Words, server_name: str) -> str:
        return t(menus.MY_GAMES)

    def empty_lobby(self, t: Words) -> str:
        return ""

    def table_label(self, t: Words, table_id: str) -> str:
        return ""

    def way_back(self, t: Words, table: Listing) -> str:
        """All of these tables have the same name, so the date tells them apart."""
        if not table.began:
            return super().way_back(t, table)
        return t(menus.GAME_OF, name=t.date(table.began))


SHARED, ALONE = Venue(), _Alone()
