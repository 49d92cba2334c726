"""Players, their devices, and the news that waits for them."""

import hashlib
import secrets
import time
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from donka_protocol.errors import Refusal
from donka_protocol.people import Device, News
from donka_protocol.text import name_key
from donka_server.storage import forms
from donka_server.storage.transactions import Transactions

MAX_LISTED_DEVICES = 100
MAX_NEWS = 20

_SEEN_PRECISION = 60
"""A phone reconnects often, and writing the time each time would make it wait for the disk."""

_ACCOUNTS = """
    SELECT id, name, is_admin, is_banned,
        EXISTS (SELECT 1 FROM sat WHERE player = players.id)
        OR EXISTS (SELECT 1 FROM seats WHERE player = players.id),
        (SELECT coalesce(max(seen), 0) FROM devices WHERE player = players.id) AS seen,
        (SELECT count(*) FROM devices WHERE player = players.id)
    FROM players"""


@dataclass(frozen=True)
class Identity:
    id: str
    name: str


class Account(NamedTuple):
    """Everything that is stored about a player, apart from their games."""

    id: str
    name: str
    is_admin: bool
    is_banned: bool
    has_game_or_seat: bool
    seen: int
    devices: int

    @property
    def has_a_stake(self) -> bool:
        """Whether they have something to come back to, and so own their name while away."""
        return self.has_game_or_seat or self.is_admin or self.is_banned


class Credentials(NamedTuple):
    device: str
    token: str


class Players:
    def __init__(self, sql: Transactions) -> None:
        self._sql = sql
        self._with_news = set(sql.column("SELECT DISTINCT player FROM news"))

    def get(self, player: str) -> Account | None:
        return next(iter(self._accounts("WHERE id = ?", player)), None)

    def named(self, name: str) -> list[Account]:
        """Everyone who last went by this name or one like it, the latest to be seen first."""
        return self._accounts("WHERE name_key = ? ORDER BY seen DESC", name_key(name))

    def all(self) -> list[Account]:
        return self._accounts("ORDER BY seen DESC")

    def add(self, name: str) -> Identity:
        player = Identity(secrets.token_hex(8), name)
        query = "INSERT INTO players (id, name, name_key) VALUES (?, ?, ?)"
        self._sql.write(query, player.id, name, name_key(name))
        return player

    def rename(self, player: str, name: str) -> None:
        query = "UPDATE players SET name = ?, name_key = ? WHERE id = ?"
        self._sql.write(query, name, name_key(name), player)

    def set_admin(self, player: str, is_admin: bool) -> None:
        self._sql.write("UPDATE players SET is_admin = ? WHERE id = ?", is_admin, player)

    def set_banned(self, player: str, is_banned: bool) -> None:
        self._sql.write("UPDATE players SET is_banned = ? WHERE id = ?", is_banned, player)

    def last_table_of(self, player: str) -> str | None:
        tables: list[str] = self._sql.column("SELECT at_table FROM players WHERE id = ?", player)
        return tables[0]

    # Devices

    def with_token(self, token: str) -> tuple[Account, Credentials] | None:
        query = "SELECT id, player FROM devices WHERE token_hash = ?"
        for device, player in self._sql.rows(query, _hash(token)):
            if account := self.get(player):
                return account, Credentials(device, token)
        return None

    def add_device(self, player: str, label: str) -> Credentials:
        """Only a hash of the token is stored."""
        new = Credentials(secrets.token_hex(4), secrets.token_urlsafe(24))
        row = (_hash(new.token), new.device, player, label, int(time.time()))
        self._sql.write("INSERT INTO devices VALUES (?, ?, ?, ?, ?)", *row)
        return new

    def note_seen(self, credentials: Credentials, label: str) -> None:
        """A full disk must not keep a known player out, so this cannot fail."""
        now = int(time.time())
        with suppress(Refusal):
            self._sql.write(
                "UPDATE devices SET seen = ?, label = ? WHERE token_hash = ? AND seen < ?",
                *(now, label, _hash(credentials.token), now - _SEEN_PRECISION),
            )

    def devices(self, player: str, this: str) -> tuple[Device, ...]:
        query = """SELECT id, seen, label FROM devices WHERE player = ?
                   ORDER BY id = ? DESC, seen DESC LIMIT ?"""
        rows = self._sql.rows(query, player, this, MAX_LISTED_DEVICES)
        return tuple(Device(id, seen, id == this, label) for id, seen, label in rows)

    def remove_device(self, player: str, device: str) -> bool:
        """Returns whether they had such a device."""
        return (
            self._sql.write("DELETE FROM devices WHERE (player, id) = (?, ?)", player, device) > 0
        )

    # News

    def add_news(self, player: str, news: News, device: str | None = None) -> None:
        """With no `device`, the news is for whichever of the player's devices hears it first."""
        row = (player, self._sql.tick(), device, forms.write(news))
        self._sql.write("INSERT INTO news VALUES (?, ?, ?, ?)", *row)
        self._with_news.add(player)

    def news(self, player: str, device: str) -> list[News]:
        query = """SELECT news FROM news WHERE player = ? AND coalesce(device = ?, TRUE)
                   ORDER BY tick DESC LIMIT ?"""
        texts = self._sql.column(query, player, device, MAX_NEWS)
        return [forms.read_news(text) for text in reversed(texts)]

    def note_news_heard(self, player: str, device: str) -> None:
        """Call this when the device is heard from, since a link can be dead long before we know."""
        if player in self._with_news:
            with suppress(Refusal):
                query = "DELETE FROM news WHERE player = ? AND coalesce(device = ?, TRUE)"
                self._sql.write(query, player, device)
                if not self._sql.column("SELECT tick FROM news WHERE player = ? LIMIT 1", player):
                    self._with_news.remove(player)

    def _accounts(self, condition: str, *parameters: object) -> list[Account]:
        return [
            Account(id, name, bool(is_admin), bool(is_banned), bool(has_played), seen, devices)
            for id, name, is_admin, is_banned, has_played, seen, devices in self._sql.rows(
                f"{_ACCOUNTS} {condition}", *parameters
            )
        ]


def _hash(token: str) -> bytes:
    """A token is 192 random bits, so a slow hash would add nothing."""
    return hashlib.sha256(token.encode()).digest()
