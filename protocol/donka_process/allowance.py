"""A rate limit: a bucket that refills steadily, so that a burst is fine and a flood is not."""

import trio


class Allowance:
    def __init__(self, per_second: float, burst: float) -> None:
        self._per_second, self._burst = per_second, burst
        self._left, self._counted_at = burst, trio.current_time()

    def take(self) -> bool:
        """Spends one, if there is one to spend."""
        if is_short := self.borrow(1) > 0:
            self._left += 1
        return not is_short

    def borrow(self, amount: float) -> float:
        """Spends `amount` regardless, and says how many seconds it takes to earn back any debt."""
        now = trio.current_time()
        earned, self._counted_at = (now - self._counted_at) * self._per_second, now
        self._left = min(self._burst, self._left + earned) - amount
        return max(0.0, -self._left / self._per_second)
