"""Who is connected, by id and by name."""

from collections.abc import Iterator
from typing import Generic, Protocol, TypeVar

from donka_protocol.text import name_key
from donka_server.storage.store import Identity


class _Identified(Protocol):
    player: Identity


Member = TypeVar("Member", bound=_Identified)


class Roster(Generic[Member]):
    def __init__(self) -> None:
        self._by_id: dict[str, Member] = {}
        self._by_name: dict[str, Member] = {}

    def __iter__(self) -> Iterator[Member]:
        return iter(self._by_id.values())

    def __contains__(self, player: str) -> bool:
        return player in self._by_id

    def get(self, player: str) -> Member | None:
        return self._by_id.get(player)

    def named(self, name: str) -> Member | None:
        return self._by_name.get(name_key(name))

    def add(self, member: Member) -> None:
        self._by_id[member.player.id] = self._by_name[name_key(member.player.name)] = member

    def remove(self, member: Member) -> None:
        del self._by_id[member.player.id], self._by_name[name_key(member.player.name)]
