"""A hint: the hard bot's move, and what each of the other cards would cost."""

import numpy as np

from donka_protocol.cards import Card
from donka_protocol.coaching import Advice, Cost
from donka_protocol.views import GameView
from donka_server.bots.hard import player, search, stakes
from donka_server.bots.hard.belief import Belief
from donka_server.bots.hard.instinct import as_option
from donka_server.bots.hard.network import shipped
from donka_server.bots.hard.playouts import try_moves
from donka_server.bots.hard.worlds import Worlds

from .reasons import reason_for

# How many cards the play-outs behind a hint's costs may play.
BUDGET = 60_000
MOST_WORLDS = 384


def advise(view: GameView) -> Advice:
    cards = player.choose(view)
    costs = () if view.phase == "passing" else _costs(view, cards[0])
    reason = reason_for(view, cards)
    return Advice(cards=cards, costs=costs, measure=stakes.measure(view), reason=reason)


def _costs(view: GameView, advised: Card) -> tuple[Cost, ...]:
    """Each legal card against the advised one.

    The bot's own search drops poor cards early, so this one starts over and tries them all. Where
    noise puts a card a little ahead of the bot's choice, the two are shown as equal.
    """
    worlds = Worlds(view, shipped())
    stand_ins = [as_option(worlds.known, (card,)) for card in view.legal]
    moves, move_of = np.unique(stand_ins, return_inverse=True)
    if len(moves) == 1 or view.decided:
        return tuple(Cost(card, 0.0, 0.0) for card in view.legal)
    belief = Belief(worlds, search.DRAWS)
    sample = belief.worlds(search.worlds_for(BUDGET, view, moves, MOST_WORLDS))
    costs = stakes.costs(view, try_moves(sample, moves, shipped()))[move_of]
    extra, errors = belief.average(costs - costs[view.legal.index(advised)])
    return tuple(
        Cost(card, round(max(0.0, float(cost)), 2), round(float(error), 2))
        for card, cost, error in zip(view.legal, extra, errors, strict=True)
    )
