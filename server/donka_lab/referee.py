"""Takes the luck of the hidden cards out of a match between players close to hard's network.

Were the network to play every seat, a duplicate deal would come to 0. So its margin is exactly the
sum of what each departure from the network changed, if the network finishes the deal both ways.
A departure's luck is that change in the true world, less its mean over the worlds that its maker
could have been in. Luck averages 0 as far as those worlds are weighed rightly.
"""

import numpy as np

from donka_protocol.cards import PASS_SIZE, Cards
from donka_server.bots.hard.belief import Belief
from donka_server.bots.hard.cardsets import BIT, Array, card_set, lowest_card
from donka_server.bots.hard.network import shipped
from donka_server.bots.hard.playouts import endings
from donka_server.bots.hard.simulator import Deals
from donka_server.bots.hard.styles import Styles
from donka_server.bots.hard.worlds import Worlds
from donka_server.engine.game import Game
from donka_server.engine.view import view_of

DRAWS, WORLDS = 800, 160
STREAM = 1000  # far from any in which a player has searched


def luck(game: Game, cards: Cards) -> Array:
    """By seat: how many more points this move brings in this deal than was to be expected."""
    assert game.deal is not None
    worlds = Worlds(view_of(game, game.to_move[0]), shipped(), STREAM)
    alone, usual = worlds.known.take(np.zeros(1, np.intp)), 0
    for _ in cards:
        favourite = shipped().favourites(alone)
        usual |= BIT[favourite[0]]
        alone.move(favourite)
    if card_set(cards) == usual:
        return np.zeros(4)
    truth, moves = worlds.known.take(np.zeros(1, np.intp)), np.array([card_set(cards), usual])
    truth.hands[0] = [card_set(hand) for hand in game.deal.hands]
    truth.passed[0] = [card_set(passed) for passed in game.deal.passes]
    if truth.passing:
        _let_the_others_pass(truth)
    unforeseen: Array = _changes(truth, moves)[0] - _expected_change(worlds, moves)
    return unforeseen


def _expected_change(worlds: Worlds, moves: Array) -> Array:
    if not worlds.known.passing:
        belief = Belief(worlds, DRAWS, Styles(shipped(), (1,), whims=(0.03,), temperature=1.5))
        return belief.average(_changes(belief.worlds(WORLDS), moves).T)[0]
    deals = worlds.known.take(np.zeros(WORLDS, np.intp))
    deals.hands[:, worlds.others] = worlds.deal_unseen(WORLDS)
    _let_the_others_pass(deals)
    mean: Array = _changes(deals, moves).mean(axis=0)
    return mean


def _let_the_others_pass(deals: Deals) -> None:
    """A seat that has chosen its pass already keeps to it, and the network chooses for the rest."""
    chosen, deals.passed = deals.passed, np.zeros_like(deals.passed)
    deals.hands |= chosen
    deals.turn = (deals.turn + 1) % 4
    for _ in range(3 * PASS_SIZE):
        due = chosen[:, deals.turn[0]] & deals.hand_on_turn()
        deals.move(np.where(due != 0, lowest_card(due), shipped().favourites(deals)))


def _changes(deals: Deals, moves: Array) -> Array:
    """`[world, seat]`: the scores after the first of two moves, less those after the second."""
    made, spurned = endings(deals, moves, shipped()).scores
    changes: Array = made - spurned
    return changes
