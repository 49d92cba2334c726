"""A private table at which one finished deal is played again, against bots."""

from dataclasses import replace
from typing import Any, Self

from donka_protocol.cards import Seat
from donka_protocol.views import Original, Scores
from donka_server.deals.dealer import Dealer
from donka_server.history import log
from donka_server.history.replay import FinishedDeal
from donka_server.history.sitters import NameOf, Sitter, names_of
from donka_server.table.kinds.ordinary import Ordinary


class Practice(Ordinary, tag="practice"):
    original: Original
    trick: int = 0
    earlier_scores: tuple[Scores, ...] = ()
    opening: tuple[log.Entry, ...] = ()
    """The original deal's cards, and its moves up to the one that is tried again."""
    day: str | None = None
    bots: tuple[str, ...] = ("",) * 4
    retry_of: Sitter | None = None
    """Who played the seat the first time, if that was someone else."""

    is_private = True
    after_game = "nothing"
    seat_is_kept = "never"

    @classmethod
    def of(cls, finished: FinishedDeal, seat: Seat, trick: int, player: str) -> Self:
        end = finished.end
        return cls(
            Original(end.id, finished.deal.number, finished.scores),
            trick,
            end.game.scores[:-1],
            tuple(finished.practice_log(seat, trick)),
            end.began.day,
            tuple(each.bot for each in end.sitters),
            retry_of=None if finished.seat_of(player) == seat else end.sitters[seat],
        )

    def bot_names(self) -> tuple[str, ...]:
        return self.bots

    def beginning(self, began: log.Began) -> log.Began:
        return replace(began, original=self.original, scores=self.earlier_scores, day=self.day)

    def next_deal(self, dealt_so_far: int, dealer: Dealer) -> list[log.Entry]:
        return list(self.opening)

    def view_fields(self, match: log.Match | None, name_of: NameOf) -> dict[str, Any]:
        name = names_of([self.retry_of], name_of)[0] if self.retry_of else None
        return {"retry": self.original, "retry_trick": self.trick, "retry_of": name}
