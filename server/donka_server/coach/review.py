"""Judges one decision of a finished deal on what its maker could know."""

from donka_protocol.cards import DECK, Card, Cards, in_order, of_suit
from donka_protocol.coaching import Cost, Kind, Verdict
from donka_protocol.views import GameView
from donka_server.bots.hard import stakes
from donka_server.bots.hard.search import Search

from .comparison import Comparison, Gap
from .hints import advice_for, advise
from .reasons import Why, explain, no_clear_choice

WORLDS = 512

_NO_GAP = Gap(0.0, 0.0, 0.0, is_clear=False)
_KINDS_BY_OUTCOME: dict[str, Kind] = {
    "rival_moon": "stopping_moon",
    "own_moon": "own_moon",
    "rival_points": "endgame",
    "game_lost": "endgame",
}


def judge(view: GameView, chosen: Cards) -> Verdict:
    """The move `chosen` in `view`, against the hard bot's."""
    chosen, search = in_order(chosen), Search(view)
    best, gap = search.move, _NO_GAP
    if best != chosen and not view.decided:
        # Other worlds than those in which `best` came out on top, where it may have been lucky.
        compared = Comparison(view, Search(view, stream=1), [best, chosen], WORLDS)
        gap = compared.gap(best, chosen)
    if gap.cost == 0:
        best = chosen
        advice = advise(view) if len(view.legal) == 1 else advice_for(view, search, best)
        costs, why = advice.costs, Why(advice.reason, advice.rather_than, advice.differences)
    else:
        hinted = advice_for(view, search, best).costs if view.trick else ()
        costs = tuple(
            Cost(each.card, gap.cost, gap.error, gap.is_clear)
            if _are_alike(view, each.card, chosen[0])
            else each
            for each in hinted
        )
        if gap.is_clear:
            why = explain(view, compared, best, [chosen])
        else:
            why = Why(no_clear_choice(view, [gap]), chosen)
    return Verdict(
        trick=0 if view.trick is None else len(view.tricks) + 1,
        chosen=chosen,
        best=best,
        lost=gap.cost,
        error=gap.error,
        measure=stakes.measure(view),
        points=gap.points,
        mistake=gap.is_clear,
        costs=costs,
        kind=_kind(view, chosen, why) if gap.is_clear else None,
        **why._asdict(),
    )


def _are_alike(view: GameView, card: Card, other: Card) -> bool:
    """Whether they score the same, and no card that is still in play ranks between them."""
    gone = {each for trick in view.tricks for each in trick.cards}
    low, high = sorted((card.rank, other.rank))
    run = [
        each for each in of_suit(DECK, card.suit) if low <= each.rank <= high and each not in gone
    ]
    return card.suit == other.suit and all(
        each in view.hand and view.rules.value(each) == view.rules.value(card) for each in run
    )


def _kind(view: GameView, chosen: Cards, why: Why) -> Kind:
    if view.trick is None:
        return "passing"
    if why.differences and why.differences[0].outcome in _KINDS_BY_OUTCOME:
        return _KINDS_BY_OUTCOME[why.differences[0].outcome]
    if not view.trick.cards:
        return "leading"
    return "following" if chosen[0].suit == view.trick.cards[0].suit else "discarding"
