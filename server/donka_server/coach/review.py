"""Judges one decision of a finished deal on what its maker could know.

A verdict comes from the same play-outs as the hint for that position, so the two always agree.
"""

from donka_protocol.bots import NO_BOTS, BotLevels
from donka_protocol.cards import Cards, in_order
from donka_protocol.coaching import Advice, MistakeKind, Verdict
from donka_protocol.views import GameView

from .comparison import study
from .hints import advise

_KINDS_BY_OUTCOME: dict[str, MistakeKind] = {
    "rival_moon": "stopping_moon",
    "own_moon": "own_moon",
    "rival_points": "endgame",
    "game_lost": "endgame",
}


def judge(view: GameView, chosen: Cards, bots: BotLevels = NO_BOTS) -> Verdict:
    """Compares the move `chosen` in `view` with the coach's own."""
    chosen = in_order(chosen)
    studied = study(view, bots, chosen)
    advice, gap = advise(view, studied, chosen), studied.gaps[chosen]
    is_as_good = not gap.cost and chosen != advice.cards
    return Verdict(
        trick=0 if view.trick is None else len(view.tricks) + 1,
        chosen=chosen,
        best=chosen if is_as_good else advice.cards,
        lost=gap.cost,
        error=gap.error,
        measure=advice.measure,
        points=gap.points,
        mistake=gap.is_clear,
        reason=advice.reason,
        costs=advice.costs,
        rather_than=() if is_as_good else advice.rather_than,
        differences=advice.differences,
        rules=() if view.trick else advice.rules,
        kind=_kind(view, chosen, advice) if gap.is_clear else None,
    )


def _kind(view: GameView, chosen: Cards, why: Advice) -> MistakeKind:
    if view.trick is None:
        return "passing"
    if why.differences and why.differences[0].outcome in _KINDS_BY_OUTCOME:
        return _KINDS_BY_OUTCOME[why.differences[0].outcome]
    if not view.trick.cards:
        return "leading"
    return "following" if chosen[0].suit == view.trick.cards[0].suit else "discarding"
