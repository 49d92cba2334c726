"""The servers that this user has played on: their keys and passwords, and the user's tokens."""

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
class KnownServer:
    id: str
    address: str | None = None
    password: str | None = None
    logins: tuple[_Login, ...] = ()
    key: str | None = None
    """The fingerprint of the only key that the password and the tokens may go to."""

    def token(self, name: str) -> str | None:
        tokens = {name_key(each.name): each.token for each in self.logins}
        return tokens.get(name_key(name)) or tokens.get(NAMELESS)


class Keyring:
    """The file lists the server used last first.

    A change may be decided on while the file cannot be read, and made later. So each says what it
    means to replace, and replaces nothing else.
    """

    def __init__(self, storage: Storage) -> None:
        self._storage = storage

    def server(self, server_id: str) -> KnownServer:
        """From one reading of the file, so that secrets never come without their key."""
        return self._find(self._storage.read(), server_id)

    def servers_at(self, address: Address) -> list[KnownServer]:
        servers = self._servers(self._storage.read())
        return [server for server in servers if server.address == str(address)]

    def addresses(self) -> list[Address]:
        found = []
        for server in self._servers(self._storage.read()):
            with suppress(Trouble):
                found.append(parse_address(server.address or ""))
        return found[:_ADDRESSES_TO_TRY]

    def pin(self, server_id: str, key: str, instead_of: str | None = None) -> None:
        self._change(server_id, lambda old: replace(old, key=key) if old.key == instead_of else old)

    def remember(
        self,
        server_id: str,
        address: Address | None,
        password: str | None,
        name: str,
        token: str,
        instead_of: str | None = None,
    ) -> None:
        def change(old: KnownServer) -> KnownServer:
            logins, login = old.logins, _Login(name, token)
            if login not in logins:
                is_renamed = any(each.token == token for each in logins)
                others = (
                    each
                    for each in logins
                    if each.token not in (token, instead_of)
                    and not (is_renamed and name_key(each.name) == name_key(name))
                )
                logins = (login, *others)  # of two tokens under one name, the later here is used
            at = str(address) if address else old.address
            return replace(old, address=at, password=password, logins=logins)

        self._change(server_id, change)

    def save_again(self) -> bool:
        """Tries once more to save what could not be saved. True if nothing is left."""
        return self._storage.save_again()

    def claim(self, server_id: str, name: str) -> Callable[[], None] | None:
        """The way to release the name, or None if another running client has it."""
        return self._storage.claim(f"{server_id}\n{name_key(name)}")

    def _change(self, server_id: str, change: Callable[[KnownServer], KnownServer]) -> None:
        def rewrite(document: Document) -> None:
            new, entries = change(self._find(document, server_id)), self._entries(document)
            own = next((entry for entry in entries if entry.get("id") == server_id), {})
            logins = [vars(login) for login in new.logins]
            document["servers"] = [
                {**own, **vars(new), "logins": logins},
                *(entry for entry in entries if entry is not own),
            ]

        self._storage.update(rewrite)

    def _entries(self, document: Document) -> list[Document]:
        shape = tuple[dict, ...]  # type: ignore[type-arg]
        return list(self._storage.checked(shape, document.get("servers"), "servers") or ())

    def _servers(self, document: Document) -> list[KnownServer]:
        read = (self._storage.checked(KnownServer, e, "servers") for e in self._entries(document))
        return [server for server in read if server]

    def _find(self, document: Document, server_id: str) -> KnownServer:
        found = (each for each in self._servers(document) if each.id == server_id)
        return next(found, KnownServer(server_id))
