"""Hints and reviews from the workers. The same question is thought about only once."""

import logging
from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import TypeVar, TypeVarTuple, cast

import trio

from donka_protocol import replies
from donka_protocol.cards import Cards, Seat
from donka_protocol.coaching import Advice, Verdict
from donka_protocol.errors import Code, Refusal
from donka_protocol.views import GameView
from donka_server.history.replay import FinishedDeal
from donka_server.thinking import jobs
from donka_server.thinking.workers import Urgency, WorkerFailed, Workers

logger = logging.getLogger(__name__)

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_REMEMBERED_ANSWERS = 2000
_PATIENCE = 120.0


class Coach:
    def __init__(self, workers: Workers | None) -> None:
        """`workers` is None if the hard bot's weights cannot be used."""
        self._workers = workers
        self._answers: OrderedDict[Hashable, object] = OrderedDict()

    def get_ready(self) -> None:
        if self._workers:
            self._workers.warm_up()

    def require_workers(self) -> Workers:
        if self._workers is None:
            raise Refusal(Code.COACH_UNAVAILABLE, "This server's hard bot has no weights.")
        return self._workers

    async def hint(self, view: GameView) -> Advice:
        return await self._think(Urgency.HINT, jobs.hint, view)

    async def judge(self, view: GameView, cards: Cards) -> Verdict:
        """On the answer to a puzzle, for which someone is waiting as for a hint."""
        return await self._think(Urgency.HINT, jobs.verdict, view, cards)

    async def review(
        self,
        finished: FinishedDeal,
        seat: Seat,
        player: str | None,
        report: Callable[[int, int], None],
    ) -> replies.Review:
        """One job for each decision, so that live moves and others' reviews get in between."""
        decisions = finished.decisions(seat, player)
        verdicts = []
        for done, step in enumerate(decisions):
            report(done, len(decisions))
            verdict = await self._think(Urgency.REVIEW, jobs.verdict, step.view, step.move.cards)
            if verdict.mistake:
                better = finished.with_instead(step, verdict.best)
                verdict = replace(
                    verdict, line=await self._think(Urgency.REVIEW, jobs.line, better)
                )
            verdicts.append(verdict)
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
            verdicts=tuple(verdicts),
        )

    async def _think(
        self, urgency: Urgency, work: Callable[[*Arguments], T], *arguments: *Arguments
    ) -> T:
        question = (work, arguments)
        if question not in self._answers:
            workers = self.require_workers()
            try:
                with trio.fail_after(_PATIENCE):
                    self._answers[question] = await workers.run(urgency, work, *arguments)
            except (WorkerFailed, trio.TooSlowError) as failure:
                logger.warning("the coach did not answer: %r", failure)
                raise Refusal(Code.COACH_UNAVAILABLE) from None
            if len(self._answers) > _REMEMBERED_ANSWERS:
                self._answers.popitem(last=False)
        return cast(T, self._answers[question])
