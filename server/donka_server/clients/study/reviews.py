"""A player's reviews. Each is worked out once and kept, and most are made before anyone asks."""

import time
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from typing import NoReturn

import trio

from donka_protocol.cards import Cards, Seat, in_order
from donka_protocol.coaching import Verdict
from donka_protocol.errors import Code, Refusal
from donka_server.clients.study.game_loader import GameLoader
from donka_server.coach.skill import inaccuracy
from donka_server.engine import game as engine
from donka_server.history.replay import FinishedDeal, MoveMade
from donka_server.storage.attempts import today
from donka_server.storage.change_notices import RESULTS
from donka_server.storage.ledger import Appearance, Ledger
from donka_server.storage.store import Store
from donka_server.thinking.coach import Coach, Report

DEALS_A_DAY = 300  # about a quarter of an hour of one core
LOOK_EVERY = 10 * 60.0
LOOK_BACK = 7 * 24 * 60 * 60


class Reviews:
    def __init__(self, store: Store, loader: GameLoader, coach: Coach) -> None:
        self._store, self._loader, self._coach = store, loader, coach
        self._asked_for: dict[str, str] = {}
        """By player: the game whose reviews they are waiting for."""
        self._has_work = trio.Event()

    async def of_seat(
        self, deal: FinishedDeal, seat: Seat, asker: str, report: Report | None = None
    ) -> tuple[Verdict, ...]:
        """In the asker's own seat, only their own moves are judged, and they go in their record."""
        if deal.seat_of(asker) != seat:
            return await self._coach.review(deal, deal.decisions(seat, None), report)
        store, game, number = self._store, deal.end.id, deal.deal.number
        if (kept := store.reviews.verdicts(asker, game, number)) is not None:
            return kept
        verdicts = await self._coach.review(deal, deal.decisions(seat, asker), report)
        if game in (await store.record.settled()).lines[asker]:
            is_whole = 0 < len(verdicts) == len(deal.decisions(seat, None))
            measure = inaccuracy(verdicts, deal.end.bot_levels) if is_whole else None
            with suppress(Refusal):  # a review that a full disk cannot keep is still worth showing
                store.reviews.add(asker, game, number, verdicts, measure)
        return verdicts

    async def of_cards(
        self, deal: FinishedDeal, seat: Seat, trick: int, cards: Cards
    ) -> tuple[Verdict, ...]:
        """A review whose only verdict is on other cards than the seat chose."""
        for step in deal.steps:
            if (step.trick, step.move.seat) == (trick, seat):
                engine.move(step.before.game, seat, cards)  # refuses an illegal move
                return (await self._coach.judge(step, cards),)
        raise Refusal(Code.WRONG_PHASE, "That deal had no pass.")

    async def of_answer(
        self, deal: FinishedDeal, step: MoveMade, player: str, cards: Cards
    ) -> Verdict:
        """The verdict on an answer to a puzzle. Wherever the review has spoken, its word stands."""
        kept = self._store.reviews.verdicts(player, deal.end.id, deal.deal.number) or ()
        reviewed = next((each for each in kept if each.trick == step.trick), None)
        is_repeated = in_order(cards) == in_order(step.move.cards)
        if reviewed and is_repeated:
            return replace(reviewed, line=None)
        verdict = await self._coach.judge(step, cards)
        mistake = self._store.reviews.mistake(player, deal.end.id, deal.deal.number, step.trick)
        if is_repeated and mistake:  # its verdict is not kept, so only its loss is known
            lost = mistake.lost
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

    def put_first(self, player: str, game: str) -> None:
        """Has `keep_up` review that game before any other, however old it is."""
        if self._asked_for.get(player) != game:
            self._asked_for[player] = game
            self._has_work.set()

    async def keep_up(self) -> NoReturn:
        """Reviews people's latest deals, so that their puzzles and figures come unasked."""
        day, left, done = "", 0, set[tuple[str, Appearance]]()
        with self._store.changes.watching([RESULTS], lambda: self._has_work.set()):
            while True:
                self._has_work = trio.Event()
                if today() != day:
                    day, left, done = today(), DEALS_A_DAY, set()
                ledger = await self._store.record.settled()
                due = self._awaited(ledger) + (_latest(ledger) if left > 0 else [])
                for each in (each for each in due if each not in done):
                    if await self._review_a_deal(*each):
                        left -= 1
                        break  # a later game may have come meanwhile
                    done.add(each)
                    await trio.lowlevel.checkpoint()
                else:
                    with trio.move_on_after(LOOK_EVERY):
                        await self._has_work.wait()

    def _awaited(self, ledger: Ledger) -> list[tuple[str, Appearance]]:
        asked = reversed(self._asked_for.items())
        return [(who, line) for who, game in asked if (line := ledger.lines[who].get(game))]

    async def _review_a_deal(self, player: str, line: Appearance) -> bool:
        """Returns whether one more of the player's deals in that game has a review now."""
        before = self._store.reviews.costs(player, line.game)
        if len(before) < line.deals and self._store.players.get(player).name:
            with suppress(Refusal):  # whatever failed has logged it
                await self._coach.require_workers().until_idle()
                for deal in (await self._loader.open_game(line.game, player)).deals:
                    seat = deal.seat_of(player)
                    if seat is not None and deal.deal.number not in before:
                        await self.of_seat(deal, seat, player)
                        return self._store.reviews.costs(player, line.game) != before
        return False


def _latest(ledger: Ledger) -> list[tuple[str, Appearance]]:
    since = time.time() - LOOK_BACK
    recent = [
        (player, line)
        for player, lines in ledger.lines.items()
        for line in takewhile(lambda line: line.time >= since, reversed(lines.values()))
    ]
    return sorted(recent, key=lambda each: -each[1].tick)
