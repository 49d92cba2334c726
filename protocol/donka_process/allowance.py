"""A rate limit: a bucket that refills steadily, so that a burst is fine and a flood is not."""

import trio


class Allowance:
    def __init__(self, per_second: float, burst: float) -> None:
        self._per_second, self._burst = per_second, burst
        self._left, self._counted_at = burst, trio.current_time()

    @property
    def is_full(self) -> bool:
        self._refill()
        return self._left == self._burst

    def take(self) -> bool:
        """Spends one, if there is one to spend."""
        self._refill()
        if self._left < 1:
            return False
        self._left -= 1
        return True

    def borrow(self, amount: float) -> float:
        """Spends `amount` regardless, and says how many seconds it takes to earn back any debt."""
        self._refill()
        self._left -= amount
        return max(0.0, -self._left / self._per_second)

    def _refill(self) -> None:
        now = trio.current_time()
        self._left = min(self._burst, self._left + (now - self._counted_at) * self._per_second)
        self._counted_at = now
