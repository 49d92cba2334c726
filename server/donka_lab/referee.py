"""Takes the luck of the hidden cards out of a match between players close to hard's network.

Were the network to play every seat, a duplicate deal would come to 0. So its margin is exactly the
sum of what each departure from the network changed, if the network finishes the deal both ways.
A departure's luck is that change in the true world, less its mean over the worlds that its maker
could have been in. Luck averages 0 as far as those worlds are weighed rightly.
"""

import numpy as np

from donka_protocol.cards import Card
from donka_server.bots.hard.belief import Belief
from donka_server.bots.hard.cardsets import NUMBERS, Array, card_set
from donka_server.bots.hard.network import shipped
from donka_server.bots.hard.simulator import Deals
from donka_server.bots.hard.styles import Styles
from donka_server.bots.hard.worlds import Worlds, known_position
from donka_server.engine.game import Game
from donka_server.engine.view import view_of

DRAWS, WORLDS = 800, 96
STREAM = 1000  # far from any in which a player has searched


def luck(game: Game, card: Card) -> Array:
    """By seat: how many more points playing `card` brings in this deal than was to be expected."""
    assert game.deal is not None
    view, network = view_of(game, game.to_move[0]), shipped()
    usual = network.favourites(known_position(view))[0]
    if NUMBERS[card] == usual:
        return np.zeros(4)
    worlds = Worlds(view, network, STREAM)
    belief = Belief(worlds, DRAWS, Styles(network, shares=(1,), whims=(0.03,), temperature=1.5))
    truth = worlds.known.take(np.zeros(1, np.intp))
    truth.hands[0] = [card_set(hand) for hand in game.deal.hands]
    truth.passed[0] = [card_set(cards) for cards in game.deal.passes]
    either = Deals.join([truth, belief.worlds(WORLDS)] * 2)
    either.move(np.repeat([NUMBERS[card], usual], len(either) // 2))
    while not either.over:
        either.move(network.favourites(either))
    played, spurned = np.split(either.scores(), 2)
    changes = played - spurned
    unforeseen: Array = changes[0] - belief.average(changes[1:].T)[0]
    return unforeseen
