"""A player's reviews. Each is worked out once and kept, and most are made before anyone asks."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import date
from typing import NoReturn, TypeAlias

import trio

from donka_protocol import replies
from donka_protocol.cards import Cards, Seat, in_order
from donka_protocol.coaching import Verdict
from donka_protocol.errors import Code, Refusal
from donka_server.clients.archive import Archive
from donka_server.history.replay import FinishedDeal, Replay, Step
from donka_server.thinking.coach import Coach
from donka_server.thinking.workers import Workers, open_workers

Report: TypeAlias = Callable[[int, int], None]
"""Is told how many of how many steps are done."""

DEALS_A_DAY = 300  # about a quarter of an hour of one core
LOOK_EVERY = 15.0
LOOK_BACK = 7 * 24 * 60 * 60


class Reviews:
    def __init__(self, archive: Archive, coach: Coach) -> None:
        self._archive, self._coach = archive, coach

    async def of_deal(
        self, game: Replay, deal: FinishedDeal, seat: Seat, asker: str, report: Report
    ) -> replies.Review:
        if deal.seat_of(asker) == seat:
            verdicts = await self.own_verdicts(game, deal, asker, report)
        else:
            verdicts = await self._coach.review(deal, deal.decisions(seat, None), report)
        return _reply(deal, seat, verdicts)

    async def of_costliest_deal(self, game: Replay, asker: str, report: Report) -> replies.Review:
        """The deal of the asker's costliest mistake, or their last deal if they made none."""
        played = [deal for deal in game.deals if deal.seat_of(asker) is not None]
        if not played:
            raise Refusal(Code.NO_SUCH_DEAL)
        reviews: list[replies.Review] = []

        def report_part(done: int, total: int) -> None:
            report(100 * len(reviews) + 100 * done // total, 100 * len(played))

        for deal in played:
            verdicts = await self.own_verdicts(game, deal, asker, report_part)
            reviews.append(_reply(deal, deal.seat_for(asker, None), verdicts))
        return max(
            reversed(reviews),
            key=lambda review: max((v.points for v in review.verdicts if v.mistake), default=-1),
        )

    async def own_verdicts(
        self, game: Replay, deal: FinishedDeal, player: str, report: Report = lambda *_: None
    ) -> tuple[Verdict, ...]:
        verdicts = game.verdicts.get((player, deal.deal.number))
        if verdicts is None:
            decisions = deal.decisions(deal.seat_for(player, None), player)
            verdicts = await self._coach.review(deal, decisions, report)
            if verdicts and deal.end.counts:
                self._archive.note_review(player, deal, verdicts)
        return verdicts

    async def of_answer(
        self, game: Replay, deal: FinishedDeal, step: Step, player: str, cards: Cards
    ) -> Verdict:
        """The verdict on an answer to a puzzle. Wherever the review has spoken, its word stands."""
        kept = game.verdicts.get((player, deal.deal.number), ())
        reviewed = next((each for each in kept if each.trick == step.trick), None)
        is_repeated = in_order(cards) == in_order(step.move.cards)
        if reviewed and is_repeated:
            return replace(reviewed, line=None)
        verdict = await self._coach.judge(step, cards)
        if is_repeated:  # the review is from before verdicts were kept, and only its loss is known
            lost = self._archive.loss_in_puzzle(player, deal, step.trick)
            return replace(
                verdict, mistake=True, lost=lost, points=lost, measure="points", costs=()
            )
        costs = reviewed.costs if reviewed else ()
        for each in costs:
            if each.card == cards[0]:
                return replace(
                    verdict, lost=each.cost, error=each.error, mistake=each.clear, costs=costs
                )
        return verdict


async def review_when_idle(archive: Archive, workers: Workers) -> NoReturn:
    """Reviews people's latest deals, so that their puzzles come without being asked for.

    It has a process of its own at the lowest priority, and starts a job only while `workers` have
    none, so that no move or hint waits for it.
    """
    async with open_workers(1, giving_way_to=workers) as spare:
        reviews, day, left = Reviews(archive, Coach(spare)), date.min, 0
        seen: set[tuple[str, str, int]] = set()  # some deals hold no choice of the player's
        while True:
            await trio.sleep(LOOK_EVERY)
            now = time.time()
            if (today := date.fromtimestamp(now)) != day:
                day, left, seen = today, DEALS_A_DAY, set()
            with suppress(Refusal):  # whatever failed has logged it
                for due in await archive.unreviewed(now - LOOK_BACK) if left else ():
                    if left and due not in seen:
                        seen.add(due)
                        left -= await _catch_up(archive, reviews, *due[:2], at_most=left)


async def _catch_up(archive: Archive, reviews: Reviews, player: str, id: str, at_most: int) -> int:
    """Reviews the player's deals of one game that have no review, and returns how many."""
    game, reviewed = await archive.open_game(id, player), archive.reviewed_deals(player, id)
    due = [
        deal
        for deal in game.deals
        if deal.seat_of(player) is not None and deal.deal.number not in reviewed
    ][:at_most]
    return sum([bool(await reviews.own_verdicts(game, deal, player)) for deal in due])


def _reply(finished: FinishedDeal, seat: Seat, verdicts: tuple[Verdict, ...]) -> replies.Review:
    match, deal = finished.end, finished.deal
    return replies.Review(
        game=match.id,
        deal=deal.number,
        seat=seat,
        names=finished.names,
        is_bot=finished.is_bot,
        rules=match.game.rules,
        direction=deal.direction,
        hands=finished.hands,
        passes=deal.passes,
        tricks=deal.tricks,
        totals=finished.totals_before,
        scores=finished.scores,
        verdicts=verdicts,
    )
