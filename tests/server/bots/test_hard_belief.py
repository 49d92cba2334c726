from functools import partial

import numpy as np
import pytest

from donka_server.bots import medium
from donka_server.bots.hard import belief, player
from donka_server.bots.hard.belief import Belief, log_likelihoods
from donka_server.bots.hard.cardsets import BIT, NUMBERS, card_set, size
from donka_server.bots.hard.features import policy_inputs
from donka_server.bots.hard.network import shipped
from donka_server.bots.hard.playouts import play_on
from donka_server.bots.hard.styles import usual_styles
from donka_server.bots.hard.worlds import Worlds, known_position
from tests.support.decisions import HOUSE_RULES, ending, free_choices, on_turn, true_hands
from tests.support.positions import dealt, played


@pytest.fixture(scope="module")
def midgames():
    """Played by medium, whose ways are not the network's."""
    return [game for seed in range(6) for game in free_choices(seed)[16:36:5]]


def test_the_true_world_explains_the_networks_play_better_than_most():
    network, ranks = partial(player.choose, effort=0), []
    for game in (game for seed in range(6) for game in free_choices(seed, choose=network)[16:36:5]):
        worlds = Worlds(on_turn(game), shipped())
        truth = np.roll(true_hands(game), -worlds.seat)[1:]
        deals = worlds.with_hands(np.vstack([truth, worlds.deal_unseen(60)]))
        by_seat = [log_likelihoods(worlds, deals, seat, usual_styles()) for seat in worlds.others]
        logs = np.logaddexp.reduce(by_seat, axis=2).sum(axis=0)
        ranks.append((logs[0] > logs[1:]).mean())
    assert np.mean(ranks) > 0.75


def test_tells_an_expert_from_a_player_by_rules_of_thumb():
    def choose(view):
        return medium.choose(view) if view.seat % 2 else player.choose(view, effort=0)

    seen = []
    for seed in range(8):
        view = on_turn(free_choices(seed, choose=choose)[32])
        believed = Belief(Worlds(view, shipped()), 300, usual_styles())
        players = believed.worlds(300).players
        assert not players[:, view.seat].any()
        rightly, _ = believed.average((players == [0, 1, 0, 1]).T)
        seen.extend(np.delete(rightly, view.seat))
    assert np.mean(seen) > 0.6  # with no evidence it would be 0.3


def test_in_a_play_out_each_seat_plays_in_its_own_style():
    deals = Belief(Worlds(on_turn(free_choices(seed=0)[5]), shipped()), 40, usual_styles()).worlds(
        40
    )
    assert set(deals.players.flat) == {0, 1, 2}
    slowly, rows, first = deals.take(np.arange(40)), np.arange(40), shipped().favourites(deals)
    slowly.move(first)
    while not slowly.over:
        inputs = policy_inputs(slowly, slowly.options())
        logits = [shipped().logits(inputs), *usual_styles().network.logits_by_style(inputs).T[1:]]
        wishes = np.array([inputs.by_card(each).argmax(axis=1) for each in logits])
        slowly.move(wishes[slowly.players[rows, slowly.turn], rows])
    play_on(deals, BIT[first], shipped())
    assert np.array_equal(deals.traces, slowly.traces)


def test_weighing_places_more_cards_rightly(midgames):
    guessed = weighed = 0
    for game in midgames:
        worlds = Worlds(on_turn(game), shipped())
        deals = worlds.with_hands(worlds.deal_unseen(300))
        guessed += size(deals.hands & true_hands(game)).sum(axis=1).mean()
        believed = Belief(worlds, 300, usual_styles())
        right = size(believed.worlds(300).hands & true_hands(game)).sum(axis=1)
        weighed += believed.average(right[None])[0][0]
    assert weighed > 1.01 * guessed


def test_the_first_few_worlds_stand_for_all_within_their_error(midgames):
    misses = []
    for game in midgames:
        believed = Belief(Worlds(on_turn(game), shipped()), 300, usual_styles())
        next_hands = believed.worlds(300).hands[:, (on_turn(game).seat + 1) % 4]
        holds = (next_hands >> np.arange(52)[:, None] & 1).astype(float)
        overall, _ = believed.average(holds)
        means, errors = believed.average(holds[:, :40])
        in_doubt = (overall > 0.2) & (overall < 0.8)
        misses.extend((means - overall)[in_doubt] / errors[in_doubt])
    assert 0.3 < np.std(misses) < 1.2


def test_a_world_drawn_many_times_is_played_out_once_and_counts_as_sure():
    game = played(ending("2D 3D", "4D 5D", "6D 7D", "8D 9D"), "2D 4D 6D")
    believed = Belief(Worlds(on_turn(game), shipped()), 1000, usual_styles())
    assert len(believed) == len(believed.worlds(100)) == 6
    _, errors = believed.average(np.array([[0, 1, 0, 1, 0, 1]]))
    assert 0 < errors[0] < 0.03


def test_the_chances_of_a_seats_legal_cards_add_up_to_one(midgames):
    for view in map(on_turn, midgames):
        position = known_position(view)
        known = usual_styles()
        chances = [belief._chances(position, NUMBERS[card], known) for card in view.legal]
        assert np.sum(chances, axis=0) == pytest.approx(1, abs=1e-4)


def test_equal_cards_are_those_with_no_live_card_between_them():
    position = known_position(on_turn(played(dealt("2C", "3C 4C 5C 7C"), "2C")))
    assert position.equals_of(NUMBERS["4C"])[0] == card_set(["3C", "4C", "5C"])


@pytest.mark.parametrize("rules", HOUSE_RULES[::13])
def test_a_seats_past_turns_in_the_true_world_are_as_it_saw_them(rules):
    *earlier, game = free_choices(seed=2, rules=rules)[:-8]
    worlds = Worlds(on_turn(game), shipped())
    truth = worlds.with_hands(true_hands(game)[None, worlds.others])
    truth.passed[0] = [card_set(cards) for cards in game.deal.passes]
    views = [view for view in map(on_turn, earlier) if view.legal and view.seat != worlds.seat]
    assert len(views) > 10
    for view in views:
        turn, _ = [*worlds.turns_of(view.seat, truth)][len(view.tricks)]
        replayed, seen = policy_inputs(turn, turn.legal()), known_position(view)
        expected = policy_inputs(seen, seen.legal())
        assert np.array_equal(replayed.situations, expected.situations)
        assert np.array_equal(replayed.facts, expected.facts)


def test_reshuffled_hands_are_as_likely_as_those_dealt(midgames):
    for game in midgames[:4]:
        worlds = Worlds(on_turn(game), shipped())
        dealt_hands = worlds.deal_unseen(4000)
        reshuffled = worlds.reshuffled(dealt_hands)
        assert np.array_equal(reshuffled[:, 0], dealt_hands[:, 0])
        assert (reshuffled != dealt_hands).any()
        before, after = ((h[..., None] & BIT != 0).mean(axis=0) for h in (dealt_hands, reshuffled))
        assert np.array_equal(before == 0, after == 0)
        assert after == pytest.approx(before, abs=0.04)
