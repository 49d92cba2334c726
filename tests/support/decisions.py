"""Decisions to put to the hard bot and the coach: from seeded games, and from set positions."""

import random
from dataclasses import replace
from itertools import count, product

import numpy as np

from donka_protocol.cards import DECK, SEATS, in_order
from donka_protocol.errors import Refusal
from donka_protocol.rules import Rules
from donka_server.bots import medium
from donka_server.bots.hard.cardsets import card_set
from donka_server.engine import game as engine
from donka_server.engine.view import view_of
from tests.support.positions import cards, dealt, played, shuffled

HOUSE_RULES = [
    Rules(100, passing, queen, first_trick, jack, moon)
    for passing, queen, first_trick, jack in product((True, False), repeat=4)
    for moon in ("add", "subtract")
]


def on_turn(game):
    return view_of(game, game.to_move[0])


def start(hands, rules=HOUSE_RULES[0], number=1):
    """Deal `number` of a game, which sets the direction of the pass."""
    return engine.start_deal(engine.Game(rules, scores=((0, 0, 0, 0),) * (number - 1)), hands)


def states(game, choose=medium.choose):
    """The game before each move of the rest of its deal."""
    while game.to_move:
        yield game
        game = engine.move(game, game.to_move[0], choose(on_turn(game)))


def free_choices(seed, rules=HOUSE_RULES[0], choose=medium.choose):
    """The states of one random deal in which the seat on turn has more than one move."""
    game = start(shuffled(random.Random(seed)), rules, seed % 4 + 1)
    return [state for state in states(game, choose) if len(on_turn(state).legal) != 1]


def true_hands(game):
    """By seat, as the simulator's card sets."""
    return np.array([card_set(hand) for hand in game.deal.hands])


def with_hidden_cards_swapped(game):
    """Two seats that are not on turn exchange a card each, of one suit where they can."""
    held = [set(hand) for hand in game.deal.hands]
    first, second = [seat for seat in SEATS if seat != game.to_move[0]][:2]
    pairs = product(sorted(held[first]), sorted(held[second]))
    swapped = set(max(pairs, key=lambda pair: pair[0].suit == pair[1].suit))
    held[first] ^= swapped
    held[second] ^= swapped
    return replace(game, deal=replace(game.deal, hands=tuple(map(in_order, held))))


def ending(*last_cards):
    """A deal in which the seats are down to these cards, 0 is on lead, and no moon is left."""
    kept = [cards(text) for text in last_cards]
    rest = [card for card in DECK if not any(card in hand for hand in kept)]
    for seed in count():
        randomness = random.Random(seed)
        deck = randomness.sample(rest, len(rest))
        game = start(tuple((*kept[s], *deck[s::4]) for s in SEATS), Rules(passing=False))
        try:
            for _ in rest:
                view = on_turn(game)
                spare = [card for card in view.legal if card in rest] or rest[:1]
                game = engine.play(game, view.seat, randomness.choice(spare))
        except Refusal:
            continue
        if game.to_move == (0,) and sum(map(bool, game.deal.points)) > 1:
            return game


def standing_at(game, totals):
    """The game with these totals, the points of the deal so far included."""
    before = tuple(total - points for total, points in zip(totals, game.deal.points, strict=True))
    return replace(game, totals=before)


def queen_on_the_table():
    """9♦, Q♠ and 4♦ are down, and seat 3 has K♦ and 6♦."""
    game = dealt(
        "2C KC 9D",
        "3C 2H 3H 4H 5H 6H 7H 2S 3S 4S 5S 6S QS",
        "4C 6C 4D",
        "AC 5C 7C 8C 9C KD 6D 7S 8S 9S 8H JH AH",
    )
    return played(game, "2C 3C 4C AC  5C KC 2H 6C  9D QS 4D")


def jack_on_the_table():
    """Under the J♦ rule, 5♦, J♦ and 8♦ are down, and seat 0 has K♦ and 3♦."""
    hand = "2C 5C 9C KD 3D 2S 5S 8S JS 3H 6H 9H JH"
    game = dealt(hand, "AC 5D", "3C JD", "4C 8D", jack_of_diamonds=True)
    return played(game, "2C AC 3C 4C  5D JD 8D")


def moon_in_the_balance():
    """Seat 1 has every point, the last club, and the trick with 5♥. Seat 0 has 4♥ and K♥."""
    hands = [
        "2C 2D 3D 4D 5D 6D 7D 8D 9D TD JD 4H KH",
        "3C 4C 5C 6C 7C 8C 9C TC JC QC KC 5H AC",
        "QD 6H 7H 8H 9H 2S 3S 4S 5S 6S 7S 3H 8S",
        "KD TH JH QH AH QS AD 9S TS JS KS 2H AS",
    ]
    first, *tricks = zip(*map(str.split, hands), strict=True)
    history = [*first, *(card for trick in tricks[:10] for card in (*trick[1:], trick[0]))]
    return played(dealt(*hands), " ".join([*history, "5H 3H 2H"]))


def queen_to_give_or_keep():
    """Seat 0 leads K♠ to trick 12. Seat 3, last, can drop the Q♠ on it or be left to take her."""
    return played(ending("KS 5D", "3S 6D", "4S 7D", "QS AS"), "KS 3S 4S")
