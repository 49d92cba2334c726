"""A private table at which one person has their one try at the deals of the day."""

from dataclasses import replace
from typing import Any

from donka_server.deals.dealer import Dealer
from donka_server.engine.deal import Hands
from donka_server.history import log
from donka_server.history.sitters import NameOf
from donka_server.table.kinds.ordinary import Ordinary

SEAT = 0


class Daily(Ordinary, tag="daily"):
    day: str
    """In the form 2026-12-31."""
    deals: tuple[Hands, ...]

    is_private = True
    has_host = False
    after_game = "nothing"
    seat_is_kept = "never"  # an unfinished try is taken up again from its log

    @property
    def attempt(self) -> str:
        return attempt_on(self.day)

    def beginning(self, began: log.Began) -> log.Began:
        return replace(began, day=self.day, deals=len(self.deals), counts=False)

    def next_deal(self, dealt_so_far: int, dealer: Dealer) -> list[log.Entry]:
        return [log.Dealt(self.deals[dealt_so_far], prepared=False)]

    def result(self, match: log.Match) -> tuple[int, ...] | None:
        is_over = match.game.winner is not None
        return tuple(row[SEAT] for row in match.game.scores) if is_over else None

    def view_fields(self, match: log.Match | None, name_of: NameOf) -> dict[str, Any]:
        return {"day": self.day}


def attempt_on(day: str) -> str:
    return f"daily {day}"
