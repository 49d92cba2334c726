"""Judges one decision of a finished deal on what its maker could know.

A verdict comes from the same play-outs as the hint for that position, so the two always agree.
"""

from donka_protocol.cards import Cards, in_order
from donka_protocol.coaching import Kind, Reason, Verdict
from donka_protocol.views import GameView
from donka_server.bots.hard import stakes
from donka_server.bots.levels import UNKNOWN, BotLevels

from .comparison import Gap
from .hints import weigh
from .reasons import Why, explain, no_clear_choice

_NO_GAP = Gap(0.0, 0.0, 0.0, is_clear=False)
_KINDS_BY_OUTCOME: dict[str, Kind] = {
    "rival_moon": "stopping_moon",
    "own_moon": "own_moon",
    "rival_points": "endgame",
    "game_lost": "endgame",
}


def judge(view: GameView, chosen: Cards, bots: BotLevels = UNKNOWN) -> Verdict:
    """Compares the move `chosen` in `view` with the coach's own."""
    chosen = in_order(chosen)
    advice, compared = weigh(view, bots, chosen)
    best = advice.cards
    gap = compared.gap(best, chosen) if compared else _NO_GAP
    if chosen == best:
        why = Why(advice.reason, advice.rather_than, advice.differences)
    elif compared and gap.is_clear:
        why = explain(view, compared, best, [chosen])
    elif gap.cost:
        why = Why(no_clear_choice(view, [gap]), chosen)
    else:
        best, why = chosen, Why(Reason("about_equal"))
    return Verdict(
        trick=0 if view.trick is None else len(view.tricks) + 1,
        chosen=chosen,
        best=best,
        lost=gap.cost,
        error=gap.error,
        measure=stakes.measure(view),
        points=gap.points,
        mistake=gap.is_clear,
        costs=advice.costs,
        rules=advice.rules if gap.is_clear else (),
        kind=_kind(view, chosen, why) if gap.is_clear else None,
        **why._asdict(),
    )


def _kind(view: GameView, chosen: Cards, why: Why) -> Kind:
    if view.trick is None:
        return "passing"
    if why.differences and why.differences[0].outcome in _KINDS_BY_OUTCOME:
        return _KINDS_BY_OUTCOME[why.differences[0].outcome]
    if not view.trick.cards:
        return "leading"
    return "following" if chosen[0].suit == view.trick.cards[0].suit else "discarding"
