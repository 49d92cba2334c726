"""Numbers for the things that can be tapped, so that a late tap never lands on something else."""

import itertools
from collections.abc import Callable, Hashable
from typing import TypeAlias

from donka_client.web.messages import Tap

Act: TypeAlias = Callable[[Tap], object]


class Handles:
    """A thing keeps its number for as long as it stays on the page, whatever changes around it.
    When the thing or the page goes, its number is never used again."""

    def __init__(self) -> None:
        self._numbers = itertools.count(1)
        self._page: object = None
        self._before: dict[Hashable, int] = {}
        self._now: dict[Hashable, int] = {}
        self._acts: dict[int, Act] = {}
        self.page_number = 0

    def begin(self, page: object) -> None:
        """Starts a new drawing. If `page` differs from last time's, all the old numbers die."""
        self._before, self._now, self._acts = self._now, {}, {}
        if page != self._page:
            self._page, self._before, self.page_number = page, {}, next(self._numbers)

    def give(self, thing: Hashable, act: Act) -> int:
        while thing in self._now:  # equal things are told apart by their order
            thing = (thing,)
        number = self._now[thing] = self._before.get(thing) or next(self._numbers)
        self._acts[number] = act
        return number

    def find(self, number: int) -> Act | None:
        return self._acts.get(number)
