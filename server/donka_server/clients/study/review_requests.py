"""The requests for reviews and puzzles. Whatever needs the coach is answered later."""

from contextlib import suppress

from donka_protocol import replies, requests
from donka_protocol.cards import Seat
from donka_protocol.coaching import Verdict
from donka_protocol.errors import Code, Refusal
from donka_server.clients.session import Session
from donka_server.clients.study.game_loader import GameLoader
from donka_server.clients.study.reviews import Reviews
from donka_server.coach.skill import cost_of, luck_of
from donka_server.engine import game as engine
from donka_server.history.replay import FinishedDeal
from donka_server.storage.store import Store


async def review(
    session: Session, request: requests.Review, loader: GameLoader, reviews: Reviews, store: Store
) -> None:
    """With no deal named, it is of the asker's costliest mistake, or else of their last deal."""
    player = session.player.id
    game = await loader.open_game(request.game, player)
    if request.deal is not None:
        deals = [game.deal(request.deal)]
    elif request.cards:
        raise Refusal(Code.NO_SUCH_DEAL, "A question about cards needs its deal.")
    elif not (deals := [deal for deal in game.deals if deal.seat_of(player) is not None]):
        raise Refusal(Code.NO_SUCH_DEAL)
    made: list[replies.Review] = []

    def report(done: int, total: int) -> None:
        session.send(
            replies.Progress(len(made) * total + done, len(deals) * total, ref=request.ref)
        )

    async def answer() -> replies.Review:
        for deal in deals:
            seat = deal.seat_for(player, request.seat if request.deal else None)
            if request.cards:
                verdicts = await reviews.of_cards(deal, seat, request.trick, request.cards)
            else:
                verdicts = await reviews.of_seat(deal, seat, player, report)
            made.append(_reply(deal, seat, verdicts, store))
        return max(reversed(made), key=_costliest_mistake)

    session.coaching.judge_instead(answer, request)


async def puzzle(
    session: Session, request: requests.Puzzle, loader: GameLoader, store: Store
) -> replies.Puzzle:
    player = session.player.id
    for mistake in store.reviews.puzzles(player):
        with suppress(Refusal):  # a damaged game must not stand in the way of the rest
            deal = (await loader.open_game(mistake.game, player)).deal(mistake.deal)
            return replies.Puzzle(
                game=mistake.game,
                trick=mistake.trick,
                names=deal.names(store.players.name_of),
                is_bot=deal.is_bot,
                view=deal.decision(player, mistake.trick).view,
                left=store.reviews.unsolved(player),
            )
    raise Refusal(Code.NO_SUCH_PUZZLE)


async def solve(
    session: Session, request: requests.Solve, loader: GameLoader, reviews: Reviews, store: Store
) -> None:
    player = session.player.id
    if not store.reviews.mistake(player, request.game, request.deal, request.trick):
        raise Refusal(Code.NO_SUCH_PUZZLE)
    deal = (await loader.open_game(request.game, player)).deal(request.deal)
    step = deal.decision(player, request.trick)
    engine.move(step.before.game, step.move.seat, request.cards)  # refuses an illegal answer

    async def answer() -> replies.Solution:
        verdict = await reviews.of_answer(deal, step, player, request.cards)
        if mistake := store.reviews.mistake(player, request.game, request.deal, request.trick):
            with suppress(Refusal):  # the verdict is worth showing even if the disk is full
                store.reviews.note_answer(player, mistake, is_solved=not verdict.mistake)
        left = store.reviews.unsolved(player)
        return replies.Solution(verdict=verdict, played=step.move.cards, left=left)

    session.coaching.judge_instead(answer, request)


def _costliest_mistake(review: replies.Review) -> float:
    return max((each.points for each in review.verdicts if each.mistake), default=-1)


def _reply(
    finished: FinishedDeal, seat: Seat, verdicts: tuple[Verdict, ...], store: Store
) -> replies.Review:
    match, deal, cost = finished.end, finished.deal, cost_of(verdicts)
    return replies.Review(
        game=match.id,
        deal=deal.number,
        seat=seat,
        names=finished.names(store.players.name_of),
        is_bot=finished.is_bot,
        rules=match.game.rules,
        direction=deal.direction,
        hands=finished.hands,
        passes=deal.passes,
        tricks=deal.tricks,
        totals=finished.start.game.totals,
        scores=finished.scores,
        verdicts=verdicts,
        cost=cost,
        luck=luck_of(cost, [finished.scores], seat),
    )
