"""How often one connection may ask for things. Each limit has an allowance of its own."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from donka_process.allowance import Allowance
from donka_protocol.errors import Code, Refusal


class Limit(NamedTuple):
    what: str
    per_second: int
    burst: int


REQUESTS = Limit("requests", 50, 200)
PINGS = Limit("pings", 50, 200)
CHAT = Limit("chat messages", 2, 20)
ACCOUNTS = Limit("changes to names and devices", 1, 20)
LOOK_UPS = Limit("look-ups of past games", 5, 50)


class RateLimits:
    def __init__(self) -> None:
        self._allowances: dict[Limit, Allowance] = {}
        self._has_charged = False

    @contextmanager
    def one_request(self) -> Iterator[None]:
        """No refusal is free: not that of a malformed request, nor of a due one that fails."""
        self._has_charged = False
        try:
            yield
        except Refusal:
            if not self._has_charged:
                self.charge(REQUESTS)
            raise

    def charge(self, limit: Limit) -> None:
        self._has_charged = True
        if limit not in self._allowances:
            self._allowances[limit] = Allowance(limit.per_second, limit.burst)
        if not self._allowances[limit].take():
            raise Refusal(Code.TOO_FAST, f"The limit is {limit.per_second} {limit.what} a second.")
