"""How fast one address may make things that are stored, so that a loop cannot fill the disk."""

from donka_process.allowance import Allowance
from donka_protocol.errors import Code, Refusal

NEW_PLAYERS = 5000
NEW_TABLES = 2000
"""These may be made at once. They are high because a whole office may share one address."""


class Quota:
    def __init__(self, what: str, burst: int, every: float = 1) -> None:
        """An address may make `burst` at once, and one more each `every` seconds."""
        self._what, self._burst, self._every = what, burst, every
        self._by_address: dict[str, Allowance] = {}

    def charge(self, address: str) -> None:
        """Raises a `Refusal` if `address` has had its share for now."""
        allowance = self._by_address.pop(address, None)
        allowance = allowance or Allowance(1 / self._every, self._burst)
        self._forget_the_rested()
        self._by_address[address] = allowance
        if not allowance.take():
            limit = f"{self._burst} at once, and then one every {self._every:g} s"
            raise Refusal(Code.TOO_FAST, f"The limit on {self._what} from one address is {limit}.")

    def _forget_the_rested(self) -> None:
        """Addresses are kept in the order in which they were last charged."""
        while (oldest := next(iter(self._by_address), None)) and self._by_address[oldest].is_full:
            del self._by_address[oldest]
