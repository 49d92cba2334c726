"""The players, and the names of tables. No other stored row holds a name.

They are all in memory too, because every view looks names up.
"""

import json
import re
import secrets
import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from typing import Any

from donka_protocol.errors import Refusal
from donka_protocol.text import name_key
from donka_server.storage.change_notices import EVERYTHING, PEOPLE, Changes
from donka_server.storage.rows import Row, Rows
from donka_server.table.lookups import Title

FORGOTTEN = "Anonymous"
"""The name that a forgotten person has in the other players' games."""

THEIRS = "player IN (SELECT value FROM json_each(?))"
"""The condition for a player's rows. Its parameter is `Players.ids_of`."""

SEEN_PRECISION = 60
"""A phone reconnects often, and writing the time each time would make it wait for the disk."""


class Player(Row, tag="players"):
    id: str
    name: str
    """Empty once they are forgotten or merged."""
    made: int
    """The tick at which they first came."""
    seen: int = 0
    has_played: bool = False
    is_admin: bool = False
    is_banned: bool = False
    merged_into: str | None = None


class GivenTitle(Row, tag="titles"):
    """A name that someone chose for a table or a tournament."""

    key: str
    name: str
    player: str
    """Who chose it."""


class Players:
    def __init__(self, rows: Rows, changes: Changes) -> None:
        self._rows, self._changes = rows, changes
        self._by_id: dict[str, Player] = {}
        self._by_name: dict[str, set[str]] = defaultdict(set)
        self._merged_into: dict[str, list[str]] = defaultdict(list)
        self._titles = {each.key: each for each in rows.find(GivenTitle)}
        for player in rows.find(Player):
            self._remember(player)

    def who(self, player: str) -> str:
        """The id that a player has now."""
        while (found := self._by_id.get(player)) and found.merged_into:
            player = found.merged_into
        return player

    def ids_of(self, player: str) -> str:
        """All the ids that a player has had, as the parameter of `THEIRS`."""
        ids = [player]
        for each in ids:
            ids += self._merged_into.get(each, ())
        return json.dumps(ids)

    def get(self, player: str) -> Player:
        """Someone whose row has been lost counts as forgotten."""
        return self._by_id.get(self.who(player)) or Player(player, "", 0)

    def knows(self, player: str) -> bool:
        return player in self._by_id

    def name_of(self, player: str) -> str:
        return self.get(player).name or FORGOTTEN

    def is_listed(self, player: str) -> bool:
        """Whether they may be on a board."""
        found = self.get(player)
        return bool(found.name) and not found.is_banned

    def named(self, name: str) -> list[Player]:
        """Everyone who last went by this name or one like it, the latest to be seen first."""
        namesakes = [self._by_id[id] for id in self._by_name.get(name_key(name), ())]
        return sorted(namesakes, key=lambda each: (each.seen, each.made), reverse=True)

    def all(self) -> list[Player]:
        return [player for player in self._by_id.values() if player.name]

    def add(self, name: str) -> str:
        player = Player(secrets.token_hex(8), name, self._rows.tick(), int(time.time()))
        self._put(player)
        return player.id

    def update(self, player: str, **changes: Any) -> None:
        if (changed := replace(self.get(player), **changes)) != self.get(player):
            self._put(changed)

    def note_seen(self, player: str) -> None:
        """A full disk must not keep a known player out, so this cannot fail."""
        if self.get(player).seen < (now := int(time.time())) - SEEN_PRECISION:
            with suppress(Refusal):
                self.update(player, seen=now)

    def merge(self, old: Player, into: Player) -> None:
        with self._rows.transaction():
            self._put(Player(old.id, "", old.made, merged_into=into.id))
            self.update(
                into.id,
                made=min(old.made, into.made),
                seen=max(old.seen, into.seen),
                has_played=old.has_played or into.has_played,
                is_admin=old.is_admin or into.is_admin,
            )

    def forget(self, player: Player) -> None:
        """Their id stays, so that the other players' games and ratings are whole."""
        with self._rows.transaction():
            self.update(player.id, name="", is_admin=False)
            name = re.compile(rf"(?<!\w){re.escape(player.name)}(?!\w)", re.IGNORECASE)
            for title in list(self._titles.values()):  # those they chose may hold an earlier name
                if name.search(title.name) or self.who(title.player) == player.id:
                    self.give_title(Title(title.key, player.id), None, player.id)

    def title_of(self, title: Title) -> str:
        given = self._titles.get(title.key)
        return given.name if given else self.name_of(title.maker)

    def give_title(self, title: Title, name: str | None, by: str) -> None:
        """The maker's own name is the default, which is not stored."""
        if name and name != self.name_of(title.maker):
            self._rows.put(given := GivenTitle(title.key, name, by))
            self._rows.after_commit(self._titles.update, {title.key: given})
        elif title.key in self._titles:
            self._rows.delete(GivenTitle, "key = ?", title.key)
            self._rows.after_commit(self._titles.pop, title.key, None)

    def _put(self, player: Player) -> None:
        self._rows.put(player)
        self._rows.after_commit(self._remember, player)

    def _remember(self, player: Player) -> None:
        was, self._by_id[player.id] = self._by_id.get(player.id), player
        if was:
            self._by_name[name_key(was.name)].discard(player.id)
        if player.name:
            self._by_name[name_key(player.name)].add(player.id)
        if player.merged_into:
            self._merged_into[player.merged_into].append(player.id)
        shows_anywhere = was and (was.name, was.is_banned) != (player.name, player.is_banned)
        self._changes.note(EVERYTHING if shows_anywhere else PEOPLE)
