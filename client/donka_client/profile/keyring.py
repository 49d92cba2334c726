"""The servers that this user has played on, with their passwords and the user's tokens."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from donka_client.net.address import Address, parse_address
from donka_client.profile.json_file import Document, Storage
from donka_client.text.trouble import Trouble
from donka_protocol.text import name_key

NAMELESS = ""
"""Holds a token until the player has a name of their own."""

_ADDRESSES_TO_TRY = 20


@dataclass(frozen=True)
class _Login:
    name: str
    token: str


@dataclass(frozen=True)
class _Server:
    id: str
    address: str | None = None
    password: str | None = None
    logins: tuple[_Login, ...] = ()


class Keyring:
    """The file lists the server used last first."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage

    def token(self, server_id: str, name: str) -> str | None:
        tokens = {name_key(each.name): each.token for each in self._server(server_id).logins}
        return tokens.get(name_key(name)) or tokens.get(NAMELESS)

    def password(self, server_id: str) -> str | None:
        return self._server(server_id).password

    def addresses(self) -> list[Address]:
        found = []
        for server in self._servers():
            with suppress(Trouble):
                found.append(parse_address(server.address or ""))
        return found[:_ADDRESSES_TO_TRY]

    def remember(
        self, server_id: str, address: Address | None, password: str | None, name: str, token: str
    ) -> None:
        def change(document: Document) -> None:
            old = self._server(server_id)
            others = [
                login
                for login in old.logins
                if name_key(login.name) != name_key(name) and login.token != token
            ]
            new = replace(
                old,
                address=str(address) if address else old.address,
                password=password,
                logins=(_Login(name, token), *others),
            )
            entries = self._entries(document)
            own = next((entry for entry in entries if entry.get("id") == server_id), {})
            logins = [vars(login) for login in new.logins]
            document["servers"] = [
                {**own, **vars(new), "logins": logins},
                *(entry for entry in entries if entry is not own),
            ]

        self._storage.update(change)

    def claim(self, server_id: str, name: str) -> Callable[[], None] | None:
        """The way to release the name, or None if another running client has it."""
        return self._storage.claim(f"{server_id}\n{name_key(name)}")

    def _entries(self, document: Document) -> list[Document]:
        shape = tuple[dict, ...]  # type: ignore[type-arg]
        return list(self._storage.checked(shape, document.get("servers"), "servers") or ())

    def _servers(self) -> list[_Server]:
        read = (
            self._storage.checked(_Server, e, "servers")
            for e in self._entries(self._storage.read())
        )
        return [server for server in read if server]

    def _server(self, server_id: str) -> _Server:
        return next((each for each in self._servers() if each.id == server_id), _Server(server_id))
