"""A private table at which one finished deal is played again, against bots."""

from dataclasses import dataclass, replace
from typing import Any, Self

from donka_protocol.cards import Seat
from donka_protocol.views import Original, Scores
from donka_server.deals.dealer import Dealer
from donka_server.history import log
from donka_server.history.replay import FinishedDeal
from donka_server.table.kinds.ordinary import Ordinary


@dataclass(frozen=True)
class Practice(Ordinary, tag="practice"):
    original: Original
    trick: int = 0
    earlier_scores: tuple[Scores, ...] = ()
    opening: tuple[log.Entry, ...] = ()
    """The original deal's cards, and its moves up to the one that is tried again."""

    is_private = True
    can_be_rated = False
    after_game = "nothing"
    seat_is_kept = "never"

    @classmethod
    def of(cls, finished: FinishedDeal, seat: Seat, trick: int) -> Self:
        _, *opening = finished.practice_log(finished.end.began, seat, trick)
        return cls(finished.as_original, trick, finished.end.game.scores[:-1], tuple(opening))

    def beginning(self, began: log.Began) -> log.Began:
        return replace(began, original=self.original, scores=self.earlier_scores)

    def next_deal(self, dealt_so_far: int, dealer: Dealer) -> list[log.Entry]:
        return list(self.opening)

    def view_fields(self, match: log.Match | None) -> dict[str, Any]:
        return {"retry": self.original, "retry_trick": self.trick}
