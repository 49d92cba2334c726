"""How fast one address may make things that are stored, so that a loop cannot fill the disk."""

from functools import lru_cache

from donka_process.allowance import Allowance
from donka_protocol.errors import Code, Refusal

NEW_PLAYERS = 5000
NEW_TABLES = 2000
"""These may be made at once. They are high because a whole office may share one address."""
_ADDRESSES_REMEMBERED = 10_000


class Quota:
    def __init__(self, what: str, burst: int, every: float = 1) -> None:
        """An address may make `burst` at once, and one more each `every` seconds."""
        limit = f"{burst} at once, and then one every {every:g} s"
        self._refusal = f"The limit on {what} from one address is {limit}."
        self._allowance_of = lru_cache(_ADDRESSES_REMEMBERED)(
            lambda address: Allowance(1 / every, burst)
        )

    def charge(self, address: str) -> None:
        """Raises a `Refusal` if `address` has had its share for now."""
        if not self._allowance_of(address).take():
            raise Refusal(Code.TOO_FAST, self._refusal)
