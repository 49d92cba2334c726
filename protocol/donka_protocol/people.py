"""What a server says about people: their devices, what they missed, and the admins' list."""

from dataclasses import dataclass
from typing import Annotated, TypeAlias

from donka_protocol.schema import Between, Tagged
from donka_protocol.tournaments import Placing

CLAIM_CODE_DIGITS = 6

UnixTime: TypeAlias = Annotated[int, Between(0, 2**34)]


@dataclass(frozen=True)
class Device:
    id: str
    seen: UnixTime
    """When it last connected."""
    this: bool
    label: str = ""


@dataclass(frozen=True, kw_only=True)
class KnownPlayer:
    """A row of the list that admins and the server's owner see."""

    id: str
    name: str
    connected: bool
    table: str | None = None
    """The name of the table that they are at."""
    seen: UnixTime
    """When they were last connected."""
    games: int = 0
    devices: int
    admin: bool
    banned: bool


@dataclass(frozen=True)
class KnownTable:
    """A table or a tournament that an admin can rename or close."""

    id: str
    name: str
    tournament: bool


@dataclass(frozen=True)
class Problem:
    """Something that the server's owner has to see to."""

    code: str
    """Either "damaged" or "backup_failed", or one from a later version."""
    message: str
    """What was hit and what to do, in English."""


@dataclass(frozen=True)
class ChatLine:
    name: str
    text: str
    player: str = ""
    id: str = ""
    """With `player`, this tells one line from another."""


class BotPlayed(Tagged, tag="bot_played"):
    """A bot has made this many passes and plays since the player's own last move."""

    moves: int


class SeatLost(Tagged, tag="seat_lost"):
    name: str
    """The table's name."""
    removed: bool
    """True if the host freed the seat, and false if a rematch began without the player."""
    winner: str | None = None
    """Who won the game, if it was over by then."""


class TournamentEnded(Tagged, tag="tournament_ended"):
    placing: Placing


class StruckOff(Tagged, tag="struck_off"):
    name: str
    """The tournament's name."""


class DeviceLetIn(Tagged, tag="device_let_in"):
    by: str | None = None
    """The admin who let another device play as this player, or None for the server's owner."""


News: TypeAlias = BotPlayed | SeatLost | TournamentEnded | StruckOff | DeviceLetIn
"""Something that happened to a player while they were away."""
