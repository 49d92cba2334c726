"""The simulator that trains the network is held to the engine that the bot then plays in."""

import random
from itertools import pairwise

import numpy as np
import pytest

from donka_protocol.cards import DECK
from donka_protocol.rules import Rules
from donka_protocol.views import PASS_OFFSET
from donka_server.bots.hard.cardsets import NUMBERS, card_set, cards_in, lowest_card
from donka_server.bots.hard.features import policy_inputs
from donka_server.bots.hard.simulator import Deals
from donka_server.bots.hard.worlds import known_position
from donka_server.engine import game as engine
from tests.support.decisions import HOUSE_RULES, on_turn, start
from tests.support.positions import MOON, hands, random_move, shuffled, suit

ONLY_POINTS = hands("2C", "QS " + suit("H")[3:])


def simulate(games):
    return Deals(
        np.array([[card_set(hand) for hand in game.deal.hands] for game in games]),
        np.array([PASS_OFFSET[game.deal.direction] for game in games]),
        [game.rules for game in games],
    )


def in_lockstep(games, randomness):
    """Plays `games` on at random, and their simulation. Yields it, and the rows due to move."""
    deals = simulate(games)
    while not deals.over:
        moving = [row for row, game in enumerate(games) if game.deal.is_passing == deals.passing]
        yield deals, moving
        moves = {row: random_move(on_turn(games[row]), randomness) for row in moving}
        for row, move in moves.items():
            games[row] = engine.move(games[row], games[row].to_move[0], move)
        for place in range(3 if deals.passing else 1):
            numbers = lowest_card(deals.legal())
            numbers[moving] = [NUMBERS[moves[row][place]] for row in moving]
            deals.move(numbers)
    yield deals, []


def test_turns_legal_cards_and_scores_are_the_engines():
    randomness = random.Random(1)
    games = [
        start(dealt, rules, number)
        for rules in HOUSE_RULES
        for number, dealt in enumerate(
            [*(shuffled(randomness) for _ in range(6)), ONLY_POINTS, MOON], start=1
        )
    ]
    for deals, moving in in_lockstep(games, randomness):
        legal = deals.legal()
        for row in moving:
            view = on_turn(games[row])
            assert (deals.turn[row], legal[row]) == (view.seat, card_set(view.legal or view.hand))
    assert deals.scores().tolist() == [list(game.scores[-1]) for game in games]
    assert deals.shot_the_moon().sum() >= len(HOUSE_RULES)


def test_the_inputs_in_training_are_those_built_from_a_view():
    """A view has no hidden cards, so this also shows that the inputs depend on none."""
    randomness = random.Random(2)
    games = [start(shuffled(randomness), HOUSE_RULES[n * 3], n + 1) for n in range(8)]
    compared = 0
    for deals, moving in in_lockstep(games, randomness):
        if deals.over:
            break
        trained = policy_inputs(deals, deals.options())
        for row in moving:
            position = known_position(on_turn(games[row]))
            played = policy_inputs(position, position.options())
            assert np.array_equal(played.situations[:, 0], trained.situations[:, row])
            assert np.array_equal(played.cards, trained.cards[trained.positions == row])
            assert np.array_equal(played.facts, trained.facts[:, trained.positions == row])
            compared += 1
    assert compared > 8 * 52


@pytest.mark.parametrize("jack_of_diamonds", [False, True])
def test_options_leave_out_only_cards_with_an_equal_just_below(jack_of_diamonds):
    randomness, rules = random.Random(3), Rules(passing=False, jack_of_diamonds=jack_of_diamonds)
    games = [start(shuffled(randomness), rules) for _ in range(12)]
    for deals, moving in in_lockstep(games, randomness):
        for row in moving:
            view = on_turn(games[row])
            live = [card for card in DECK if not any(card in t.cards for t in view.tricks)]
            repeats = {
                card
                for below, card in pairwise(live)
                if below in view.legal
                and below.suit == card.suit
                and rules.value(below) == rules.value(card)
            }
            assert set(cards_in(int(deals.options()[row]))) == set(view.legal) - repeats
