"""Hints and reviews from the workers. Recent answers are remembered."""

import logging
from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import TypeVar, TypeVarTuple, cast

import trio

from donka_process.command import first_of
from donka_protocol.bots import BotLevels
from donka_protocol.cards import Cards, in_order
from donka_protocol.coaching import Advice, Reason, Verdict
from donka_protocol.errors import Code, Refusal
from donka_protocol.views import GameView
from donka_server.coach.charges import charged_once
from donka_server.coach.hints import advise
from donka_server.history.replay import FinishedDeal, MoveMade
from donka_server.thinking import jobs
from donka_server.thinking.workers import WORKERS, Urgency, WorkerFailed, Workers

logger = logging.getLogger(__name__)

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")
Report = Callable[[int, int], None]
"""Is told the number of each decision, from 0, and how many there are, as work on it begins."""

_REMEMBERED_ANSWERS = 2000
_PATIENCE = 120.0


class Coach:
    def __init__(self, workers: Workers | None) -> None:
        """`workers` is None if the hard bot's weights cannot be used."""
        self._workers = workers
        self._answers: OrderedDict[Hashable, object] = OrderedDict()
        self._plans: OrderedDict[Hashable, dict[int, Reason | None]] = OrderedDict()
        """By game, deal and seat: the plan that each decision's hint gave."""

    def get_ready(self) -> None:
        if self._workers:
            self._workers.warm_up()

    def require_workers(self) -> Workers:
        if self._workers is None:
            raise Refusal(Code.COACH_UNAVAILABLE, "This server's hard bot has no weights.")
        return self._workers

    async def hint(self, game: str, view: GameView, bots: BotLevels, in_mind: Cards) -> Advice:
        """All the cards are played out at once, so a second question needs no search."""
        in_mind = in_order(in_mind)
        own_pass = () if view.trick else in_mind
        studied = await self._think(Urgency.HINT, jobs.study, view, bots, own_pass)
        # The pass is decision 0, and each card played makes the next.
        deal, decision = (game, view.deal, view.seat), len(view.tricks) + bool(view.trick)
        plans = self._plans.setdefault(deal, {})
        earlier = plans.get(max((each for each in plans if each < decision), default=-1))
        advice = advise(view, studied, in_mind, earlier)
        plans[decision] = advice.plan
        if len(self._plans) > _REMEMBERED_ANSWERS:
            self._plans.popitem(last=False)
        return advice

    async def judge(self, step: MoveMade, cards: Cards, urgency: Urgency = Urgency.HINT) -> Verdict:
        """Judges `cards` as the move of that step. On its own, that is as urgent as a hint."""
        return await self._think(urgency, jobs.verdict, step.view, cards, step.before.bot_levels)

    async def review(
        self, finished: FinishedDeal, decisions: list[MoveMade], report: Report | None
    ) -> tuple[Verdict, ...]:
        """Each decision is a job of its own, so that moves and others' reviews get in between.

        It uses every worker if someone waits for its `report`, and otherwise one.
        """
        to_judge, judged = enumerate(decisions), dict[int, Verdict]()

        async def keep_judging() -> None:
            for begun, step in to_judge:
                if report:
                    report(begun, len(decisions))
                judged[step.trick] = await self.judge(step, step.move.cards, Urgency.REVIEW)

        try:
            async with trio.open_nursery() as nursery:
                for _ in range(WORKERS if report else 1):
                    nursery.start_soon(keep_judging)
        except ExceptionGroup as failures:
            raise first_of(failures) from None
        verdicts, charged = [], charged_once([judged[step.trick] for step in decisions])
        for step, verdict in zip(decisions, charged, strict=True):
            line = None
            if verdict.mistake:
                better = finished.with_instead(step, verdict.best)
                line = await self._think(Urgency.REVIEW, jobs.line, better, step.before.bot_levels)
            verdicts.append(replace(verdict, line=line))
        return tuple(verdicts)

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
