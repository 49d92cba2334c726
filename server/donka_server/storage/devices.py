"""The players' devices, and the news that waits for them."""

import hashlib
import secrets
import time
from collections import Counter
from contextlib import suppress
from dataclasses import replace

from donka_protocol.errors import Refusal
from donka_server.storage.change_notices import PEOPLE, Changes
from donka_server.storage.players import SEEN_PRECISION, THEIRS, Players
from donka_server.storage.rows import Row, Rows
from donka_server.table.lookups import Note

MAX_NEWS = 20


class Device(Row, tag="devices"):
    token_hash: str
    id: str
    player: str
    label: str
    seen: int
    is_signed_out: bool = False
    """The row stays, so that no backup can bring the token back."""


class Waiting(Row, tag="news"):
    player: str
    tick: int
    device: str | None
    """Without one, the news is for whichever of the player's devices hears it first."""
    note: Note


class Devices:
    def __init__(self, rows: Rows, players: Players, changes: Changes) -> None:
        self._rows, self._players, self._changes = rows, players, changes

    def with_token(self, token: str) -> Device | None:
        return self._rows.one(Device, "token_hash = ? AND NOT is_signed_out", _hash(token))

    def of(self, player: str) -> list[Device]:
        """The latest to be seen comes first."""
        where = f"{THEIRS} AND NOT is_signed_out ORDER BY seen DESC"
        return self._rows.find(Device, where, self._players.ids_of(player))

    def counts(self) -> Counter[str]:
        owners = self._rows.select(str, "SELECT player FROM devices WHERE NOT is_signed_out")
        return Counter(map(self._players.who, owners))

    def add(self, player: str, label: str) -> tuple[Device, str]:
        """Returns the device and its token, of which only a hash is stored."""
        token = secrets.token_urlsafe(24)
        device = Device(_hash(token), secrets.token_hex(4), player, label, int(time.time()))
        self._put(device)
        return device, token

    def note_seen(self, device: Device, label: str) -> None:
        """A full disk must not keep a known player out, so this cannot fail."""
        if device.seen < (now := int(time.time())) - SEEN_PRECISION:
            with suppress(Refusal):
                self._put(replace(device, seen=now, label=label))

    def sign_out(self, device: Device) -> None:
        self._put(replace(device, label="", is_signed_out=True))

    def add_news(self, player: str, note: Note, device: str | None = None) -> None:
        self._rows.put(Waiting(player, self._rows.tick(), device, note))

    def news(self, player: str, device: str) -> list[Note]:
        where = f"{_FOR_DEVICE} ORDER BY tick DESC LIMIT {MAX_NEWS}"
        found = self._rows.find(Waiting, where, self._players.ids_of(player), device)
        return [each.note for each in reversed(found)]

    def note_news_heard(self, player: str, device: str) -> None:
        """Call this when the device is heard from, since a link can be dead long before we know."""
        if self.news(player, device):
            with suppress(Refusal):
                self._rows.delete(Waiting, _FOR_DEVICE, self._players.ids_of(player), device)

    def _put(self, device: Device) -> None:
        self._rows.put(device)
        self._rows.after_commit(self._changes.note, PEOPLE, self._players.who(device.player))


_FOR_DEVICE = f"{THEIRS} AND coalesce(device = ?, TRUE)"


def _hash(token: str) -> str:
    """A token is 192 random bits, so a slow hash would add nothing."""
    return hashlib.sha256(token.encode()).hexdigest()
