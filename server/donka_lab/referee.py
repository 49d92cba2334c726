"""Takes the luck of the hidden cards out of a match between players close to hard's network.

Were the network to play every seat, a duplicate deal would come to 0. So its margin is exactly the
sum of what each departure from the network changed, if the network finishes the deal both ways.
A departure's luck is that change in the true world, less its mean over the worlds that its maker
could have been in. Luck averages 0 as far as those worlds are weighed rightly.
"""

import numpy as np

from donka_protocol.cards import PASS_SIZE, Cards
from donka_protocol.views import PASS_OFFSET
from donka_server.bots.hard.belief import Belief
from donka_server.bots.hard.cardsets import NUMBERS, Array, card_set, lowest_card
from donka_server.bots.hard.network import shipped
from donka_server.bots.hard.simulator import Deals
from donka_server.bots.hard.styles import Styles
from donka_server.bots.hard.worlds import Worlds, known_position
from donka_server.engine.game import Game
from donka_server.engine.view import view_of

DRAWS, WORLDS = 800, 160
STREAM = 1000  # far from any in which a player has searched


def luck(game: Game, cards: Cards) -> Array:
    """By seat: how many more points this move brings in this deal than was to be expected."""
    return _luck_of_pass(game, cards) if len(cards) == PASS_SIZE else _luck_of_card(game, cards)


def _luck_of_card(game: Game, cards: Cards) -> Array:
    assert game.deal is not None
    view, network = view_of(game, game.to_move[0]), shipped()
    card, usual = NUMBERS[cards[0]], network.favourites(known_position(view))[0]
    if card == usual:
        return np.zeros(4)
    worlds = Worlds(view, network, STREAM)
    belief = Belief(worlds, DRAWS, Styles(network, shares=(1,), whims=(0.03,), temperature=1.5))
    truth = worlds.known.take(np.zeros(1, np.intp))
    truth.hands[0] = [card_set(hand) for hand in game.deal.hands]
    truth.passed[0] = [card_set(cards) for cards in game.deal.passes]
    either = Deals.join([truth, belief.worlds(WORLDS)] * 2)
    either.move(np.repeat([card, usual], len(either) // 2))
    changes = _changes(either)
    unforeseen: Array = changes[0] - belief.average(changes[1:].T)[0]
    return unforeseen


def _luck_of_pass(game: Game, cards: Cards) -> Array:
    """The seats pass in order. In the true world those before this one have done so already."""
    assert game.deal is not None
    seat, network = game.to_move[0], shipped()
    worlds = Worlds(view_of(game, seat), network, STREAM)
    alone = worlds.known.take(np.zeros(1, np.intp))
    for _ in range(PASS_SIZE):
        alone.move(network.favourites(alone))
    if card_set(cards) == alone.passed[0, seat]:
        return np.zeros(4)
    passes = np.array([card_set(each) for each in game.deal.passes])
    hands = np.tile([card_set(hand) for hand in game.deal.hands] | passes, (1 + WORLDS, 1))
    hands[1:, worlds.others] = worlds.deal_unseen(WORLDS)
    count, distance = 2 * len(hands), PASS_OFFSET[game.deal.direction]
    either = Deals(np.vstack([hands, hands]), np.full(count, distance), [game.rules] * count)
    given = np.zeros_like(either.hands)
    given[:: len(hands)] = passes
    given[: len(hands), seat] = card_set(cards)
    while either.passing:
        due = given[:, either.turn[0]] & either.hand_on_turn()
        either.move(np.where(due != 0, lowest_card(due), network.favourites(either)))
    changes = _changes(either)
    unforeseen: Array = changes[0] - changes[1:].mean(axis=0)
    return unforeseen


def _changes(either: Deals) -> Array:
    """`[world, seat]`: the scores of the first half of the deals, less those of the second."""
    while not either.over:
        either.move(shipped().favourites(either))
    made, spurned = np.split(either.scores(), 2)
    changes: Array = made - spurned
    return changes
