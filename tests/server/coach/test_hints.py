from dataclasses import replace

import pytest

from donka_protocol.coaching import Advice, Cost, Difference, Reason
from donka_server.bots.hard import player
from donka_server.coach.hints import advise
from tests.support import decisions
from tests.support.decisions import free_choices, on_turn, standing_at
from tests.support.positions import cards, dealt


def costs_in(advice):
    return {cost.card: cost.cost for cost in advice.costs}


@pytest.mark.parametrize("choice", [1, 12, 25, 33])
def test_a_hint_is_as_good_as_the_hard_bots_move_whatever_the_hidden_cards(choice):
    game = free_choices(seed=4)[choice]
    view, advice = on_turn(game), advise(on_turn(game))
    hards = player.choose(view)
    assert advice.cards == hards or costs_in(advice)[hards[0]] < 0.75
    assert tuple(costs_in(advice)) == view.legal
    assert all(cost.cost >= 0 and cost.error >= 0 for cost in advice.costs)
    assert all(cost.cost == 0 for cost in advice.costs if cost.card in advice.cards)
    elsewhere = on_turn(decisions.with_hidden_cards_swapped(game))
    assert advise(replace(elsewhere, deal=view.deal + 4)) == advice


def test_shows_what_taking_the_queen_would_cost():
    advice = advise(on_turn(decisions.queen_on_the_table()))
    assert (advice.cards, advice.measure) == (cards("6D"), "points")
    assert advice.reason == Reason("stays_under", card="9D")
    assert 7 < costs_in(advice)["KD"] < 16


def test_a_certain_cost_is_exact():
    advice = advise(on_turn(decisions.queen_to_give_or_keep()))
    assert advice.costs == (Cost("QS", 0, 0), Cost("AS", 13, 0, clear=True))
    assert advice.differences == (Difference("queen", better=0, worse=1),)


def test_near_the_end_costs_are_chances_of_winning():
    advice = advise(on_turn(standing_at(decisions.queen_to_give_or_keep(), (90, 50, 60, 45))))
    assert (advice.cards, advice.measure) == (cards("QS"), "chance")
    assert 60 < costs_in(advice)["AS"] <= 100


def test_equal_cards_cost_the_same():
    advice = advise(on_turn(decisions.ending("3D 4D AD", "2D 2S 3S", "5D 4S 5S", "6D 2H 3H")))
    assert costs_in(advice)["3D"] == costs_in(advice)["4D"] != costs_in(advice)["AD"]


def test_a_forced_card_is_free():
    assert advise(on_turn(dealt())) == Advice(
        cards=cards("2C"), costs=(Cost("2C", 0, 0),), reason=Reason("only_card")
    )
