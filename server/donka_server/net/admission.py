"""Who may come in at all, and from which address they are counted."""

import hmac
import logging
from collections.abc import Callable
from dataclasses import dataclass

from donka_protocol import requests
from donka_protocol.addresses import is_local, is_this_machine, parse_ip
from donka_protocol.errors import Code, Refusal
from donka_server.net.connection import Connection
from donka_server.net.handshakes import Handshakes
from donka_server.net.password import Password

logger = logging.getLogger(__name__)

UNKNOWN_ADDRESS = "an unknown address"

Request = requests.Hello | requests.Claim


@dataclass
class Admission:
    password: Password
    capacity: int
    handshakes: Handshakes | None
    """None on a server that has no key."""
    encrypted_only: bool
    owner_secret: str | None = None
    """Known only to the client that started this server."""
    on_first_stranger: Callable[[str], object] = lambda address: None
    _has_met_a_stranger = False

    def is_owner(self, request: Request) -> bool:
        if not (self.owner_secret and request.secret):
            return False
        given = request.secret.encode(errors="replace")
        return hmac.compare_digest(given, self.owner_secret.encode())

    async def check(self, connection: Connection, request: Request, player: str | None) -> None:
        """Raises a `Refusal`. `player` is the id that the request's token belongs to, if any.

        `donka-web` names the guest for whom it speaks. From this machine, that address replaces
        the connection's. From another it cannot be believed, and counts only against the guest.
        """
        peer = connection.peer
        guest = None if request.guest is None else str(parse_ip(request.guest) or UNKNOWN_ADDRESS)
        connection.address = guest if guest and is_this_machine(peer) else peer
        if not (connection.is_encrypted or self._may_speak_in_clear(peer)):
            raise Refusal(Code.ENCRYPTION_REQUIRED)
        if self.is_owner(request):
            return
        if self.password.is_needed:
            await self.password.check(request.password, connection.address, player)
            return
        for address in filter(None, (peer, guest)):
            if not is_local(address):
                self._tell_of_stranger(address)
                raise Refusal(Code.PASSWORD_REQUIRED)

    def _may_speak_in_clear(self, peer: str) -> bool:
        return not self.encrypted_only and (not self.password.is_needed or is_this_machine(peer))

    def _tell_of_stranger(self, address: str) -> None:
        if not self._has_met_a_stranger:
            self._has_met_a_stranger = True
            logger.warning(
                "someone outside your networks, at %s, was turned away."
                " To let such people in, set a password with `donka-server password`",
                address,
            )
            self.on_first_stranger(address)
