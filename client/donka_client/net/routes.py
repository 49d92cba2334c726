"""The two ways to a server. Each can be taken again after the connection is lost."""

import json
import subprocess
import sys
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from typing import NamedTuple

import trio

from donka_client.net.address import Address
from donka_client.net.discovery import Network, find_by_id
from donka_client.net.link import CONNECT_TIMEOUT, Link, open_encrypted, open_link
from donka_client.text import errors
from donka_client.text.trouble import Trouble
from donka_protocol import schema
from donka_protocol.text import clean

_RETRY_TIMEOUT = 3.0
_SEARCH_TIME = 2.5
_CHILD_START_TIMEOUT = 60.0
_CHILD_END_TIMEOUT = 5.0


class Identity(NamedTuple):
    """Which server it is. Anyone can claim its id, but not its key."""

    id: str
    key: str | None

    def fits(self, link: Link) -> bool:
        return link.greeting.id == self.id and self.key in (None, link.key)


class Remote:
    """Someone else's server, which is found again by its id if its address changes."""

    def __init__(self, address: Address, network: Network) -> None:
        self.address, self.network = address, network
        self.is_own = address.is_loopback and not network.encrypts_loopback
        self.password_turn = network.password_turn
        self._impostors: set[Address] = set()

    async def open(self, expected: Identity | None) -> Link:
        """If the server expected is nowhere to be found, it is whichever has its old address."""
        if expected is None:
            return await self._open_at(self.address, CONNECT_TIMEOUT)
        if link := await self._open_if_it_is(expected, self.address):
            return link
        if not self.address.is_loopback:
            found = await find_by_id(self.network, expected.id, _SEARCH_TIME, self._impostors)
            if found is None:
                self._impostors.clear()  # an address can change hands
            elif link := await self._open_if_it_is(expected, found):
                self.address = found
                return link
            else:
                self._impostors.add(found)
        return await self._open_at(self.address, _RETRY_TIMEOUT)

    async def _open_if_it_is(self, expected: Identity, address: Address) -> Link | None:
        with suppress(Trouble):
            link = await self._open_at(address, _RETRY_TIMEOUT)
            if expected.fits(link):
                return link
            await link.close()
        return None

    async def _open_at(self, address: Address, timeout: float) -> Link:
        way = open_link if self.is_own else open_encrypted
        return await way(self.network.dial, address, timeout)

    async def close(self) -> None:
        """There is nothing of it on this machine to end."""


@dataclass(frozen=True)
class ChildReport:
    """The one line that the child prints."""

    port: int = 0
    private_port: int = 0
    """For this client. Another program can have `port` on 127.0.0.1, and leave the rest to it."""
    addresses: tuple[str, ...] = ()
    web_urls: tuple[str, ...] = ()
    web_error: str | None = None
    temporary: bool = False
    error: str | None = None


class Child:
    """The client's own server, for playing alone or hosting. It is restarted if it dies."""

    def __init__(self, flags: Sequence[str], network: Network) -> None:
        self.report = ChildReport()
        self.is_own, self.password_turn = True, nullcontext
        self._flags, self.network = flags, network
        self._process: trio.Process | None = None

    async def open(self, expected: Identity | None) -> Link:
        if self._process is None or self._process.poll() is not None:
            await self.close()
            await self._start()
        return await open_encrypted(self.network.dial, Address("127.0.0.1", self.report.private_port))

    async def close(self) -> None:
        process, self._process = self._process, None
        if process is None:
            return
        assert process.stdin and process.stdout
        with trio.move_on_after(_CHILD_END_TIMEOUT, shield=True):
            await process.stdin.aclose()  # which is its sign to end
            await process.wait()
        process.kill()
        await trio.aclose_forcefully(process.stdout)

    async def _start(self) -> None:
        try:
            self._process = await _spawn(
                # -P keeps a stray random.py in the current folder from being imported.
                [sys.executable, "-P", "-m", "donka_server.process.child", *self._flags]
            )
        except OSError as error:
            raise Trouble(errors.CHILD_FAILED, cause=error.strerror) from None
        assert self._process.stdout
        line = b""
        with trio.move_on_after(_CHILD_START_TIMEOUT):
            while b"\n" not in line and (data := await self._process.stdout.receive_some()):
                line += data
        try:
            self.report = schema.reader(ChildReport)(json.loads(line))
        except ValueError:
            raise Trouble(errors.CHILD_SILENT) from None
        if self.report.error:
            raise Trouble(errors.CHILD_FAILED, cause=clean(self.report.error))


async def _spawn(command: list[str]) -> trio.Process:
    """In a process group of its own, where the terminal's Ctrl-C does not reach it."""
    pipe, nowhere = subprocess.PIPE, subprocess.DEVNULL
    if sys.platform == "win32":
        group = subprocess.CREATE_NEW_PROCESS_GROUP
        return await trio.lowlevel.open_process(
            command, stdin=pipe, stdout=pipe, stderr=nowhere, creationflags=group
        )
    return await trio.lowlevel.open_process(
        command, stdin=pipe, stdout=pipe, stderr=nowhere, start_new_session=True
    )


Route = Remote | Child
