import random
from collections import Counter
from itertools import permutations
from math import prod

import numpy as np
import pytest

from donka_protocol.cards import DECK, HEARTS, SEATS, of_suit
from donka_protocol.views import PASS_OFFSET
from donka_server.bots.hard.cardsets import NUMBERS, card_set, cards_in, size
from donka_server.bots.hard.network import shipped
from donka_server.bots.hard.worlds import OPEN_MIND, Worlds
from donka_server.engine import game as engine
from tests.support.decisions import HOUSE_RULES, ending, free_choices, on_turn, start, true_hands
from tests.support.positions import dealt, played, random_move, suit


def sample(view, network, count):
    worlds = Worlds(view, network)
    return worlds.with_hands(worlds.deal_unseen(count))


def replayed(view, worlds, row):
    """The engine's game for an imagined world, dealt and played again from the start."""
    plays = [play for trick in (*view.tricks, view.trick) for play in trick.plays]
    passes = [cards_in(int(passed)) for passed in worlds.passed[row]]
    hands = []
    for seat in SEATS:
        held = {*cards_in(int(worlds.hands[row, seat])), *(c for s, c in plays if s == seat)}
        received = passes[(seat - PASS_OFFSET[view.direction]) % 4]
        hands.append(tuple(held.difference(received).union(passes[seat])))
    game = start(hands, view.rules, view.deal)
    moves = [(seat, passes[seat]) for seat in SEATS if passes[seat]]
    for seat, move in moves + [(seat, (card,)) for seat, card in plays]:
        game = engine.move(game, seat, move)
    return game


@pytest.mark.parametrize("seed", range(0, 32, 3))
def test_every_world_would_have_given_the_same_view(seed):
    randomness = random.Random(seed)
    choices = free_choices(seed, HOUSE_RULES[seed], lambda view: random_move(view, randomness))
    for view in map(on_turn, choices[4::5]):
        worlds = sample(view, shipped(), 4)
        for row in range(4):
            assert on_turn(replayed(view, worlds, row)) == view


def test_in_a_pass_the_other_three_have_passed_from_hands_of_thirteen():
    view = on_turn(free_choices(seed=0)[2])
    worlds = sample(view, shipped(), 20)
    assert (worlds.turn == view.seat).all()
    assert (worlds.hands[:, view.seat] == card_set(view.hand)).all()
    assert (size(worlds.passed) == [3, 3, 0, 3]).all()
    assert (size(worlds.hands | worlds.passed) == 13).all()
    assert ((worlds.hands | worlds.passed).sum(axis=1) == card_set(DECK)).all()


def test_whoever_leads_an_unbroken_heart_has_nothing_else():
    game = played(dealt("2C 2H", "AC " + suit("H")[3:], "3C", "4C"), "2C AC 3C 4C  3H")
    for hand in sample(on_turn(game), shipped(), 20).hands[:, 1]:
        assert len(of_suit(cards_in(int(hand)), HEARTS)) == 11


def test_worlds_come_as_often_as_the_guess_says():
    class Opinionated:
        logits = np.random.default_rng(0).normal(size=(1, 3, 52))

        def holder_logits(self, deals):
            return self.logits

    game = played(ending("2D 3D", "4D 5D", "6D 7D", "8D 9D"), "2D 4D 6D")
    odds = np.exp(Opinionated.logits[0])
    odds = (1 - OPEN_MIND) * odds / odds.sum(axis=0) + OPEN_MIND / 3
    weight = {
        order: prod(odds[seat, NUMBERS[card]] for seat, card in enumerate(order))
        for order in permutations(("3D", "5D", "7D"))
    }
    worlds = sample(on_turn(game), Opinionated(), 4000)
    seen = Counter(tuple(cards_in(int(hand))[0] for hand in row[:3]) for row in worlds.hands)
    for order in weight:
        assert seen[order] / 4000 == pytest.approx(weight[order] / sum(weight.values()), abs=0.025)


def test_the_guess_beats_knowing_only_the_voids():
    class Clueless:
        def holder_logits(self, deals):
            return np.zeros((1, 3, 52))

    def cards_placed_rightly(network):
        return sum(
            size(sample(on_turn(game), network, 50).hands & true_hands(game)).sum()
            for game in games
        )

    games = [game for seed in range(8) for game in free_choices(seed)[16:36:4]]
    assert cards_placed_rightly(shipped()) > 1.01 * cards_placed_rightly(Clueless())
