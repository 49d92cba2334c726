"""A private table that plays the same few deals as some other tables, as one round of theirs."""

from dataclasses import replace
from typing import Any

from donka_server.deals.dealer import Dealer
from donka_server.engine.deal import Hands
from donka_server.history import log
from donka_server.history.sitters import NameOf
from donka_server.table.kinds.ordinary import Ordinary


class Round(Ordinary, tag="round"):
    tournament: str
    deals: tuple[Hands, ...]

    is_private = True
    has_host = False
    after_game = "wait"
    seat_is_kept = "always"  # someone else who sat there could see cards that they will get

    @property
    def title_key(self) -> str:
        return self.tournament

    def beginning(self, began: log.Began) -> log.Began:
        return replace(began, tournament=self.tournament, deals=len(self.deals))

    def next_deal(self, dealt_so_far: int, dealer: Dealer) -> list[log.Entry]:
        return [log.Dealt(self.deals[dealt_so_far], prepared=False)]

    def view_fields(self, match: log.Match | None, name_of: NameOf) -> dict[str, Any]:
        return {"tournament": self.tournament}
