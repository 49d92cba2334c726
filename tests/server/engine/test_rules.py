"""The ten rules, the house rules, and the positions that random deals seldom reach."""

import random
from dataclasses import replace

import pytest

from donka_protocol.cards import DECK, Card
from donka_protocol.errors import Refusal
from donka_protocol.rules import Rules
from donka_protocol.views import TakenTrick, Trick
from donka_server.engine import game as engine
from donka_server.engine.deal import Deal
from donka_server.engine.scoring import deal_scores, winner
from donka_server.engine.view import public_view, view_of
from tests.support.positions import (
    MOON,
    cards,
    dealt,
    hands,
    legal,
    play_out,
    played,
    shuffled,
    suit,
)

HEARTS_BUT_ACE = suit("H").removesuffix(" AH")


def refusal(game, card, seat=None):
    with pytest.raises(Refusal) as refused:
        engine.play(game, game.to_move[0] if seat is None else seat, Card(card))
    return refused.value.code


def later(*held, broken=False, **rules):
    """Seat 0 is on lead, after the first trick."""
    first = TakenTrick(0, cards=cards("AC 2C 3C 4C"), winner=0)
    deal = Deal(1, "none", tuple(map(cards, held)), tricks=(first,), trick=Trick(0))
    return engine.Game(Rules(**rules), replace(deal, hearts_broken=broken))


def scores(*taken, **rules):
    """What is written down when each seat has taken these cards."""
    house = Rules(**rules)
    tricks = tuple(TakenTrick(0, cards=cards(text), winner=seat) for seat, text in enumerate(taken))
    points = tuple(sum(map(house.value, cards(text))) for text in taken)
    return deal_scores(Deal(1, "none", (), tricks=tricks, points=points), house)


def test_1_a_deal_is_the_whole_deck_and_play_goes_clockwise():
    assert sorted(sum(shuffled(random.Random(1)), ())) == sorted(DECK)
    for wrong in [(*MOON[:3], MOON[0]), (*MOON[:3], MOON[3][1:]), MOON[:3]]:
        with pytest.raises(ValueError, match="whole deck"):
            engine.start_deal(engine.Game(), wrong)
    game = dealt(suit("D"), suit("S"), suit("H"), suit("C"))
    assert played(game, "2C").to_move == (0,)
    assert refusal(game, "2D", seat=0) == "not_your_turn"
    assert refusal(game, "2D") == "not_in_hand"


@pytest.mark.parametrize(
    ("number", "direction", "receiver"),
    [(1, "left", 1), (2, "right", 3), (3, "across", 2), (5, "left", 1)],
)
def test_2_the_pass_goes_round_and_is_secret_until_all_have_passed(number, direction, receiver):
    game = engine.start_deal(engine.Game(scores=((0, 0, 0, 0),) * (number - 1)), MOON)
    assert game.deal.direction == direction
    for seat in range(4):
        assert view_of(game, receiver).received == ()
        game = engine.pass_cards(game, seat, MOON[seat][:3])
    assert view_of(game, receiver).received == cards("2C 3C 4C")
    assert game.to_move == (receiver,), "whoever now holds the 2♣ leads"


def test_3_in_deal_four_nobody_passes_and_the_two_of_clubs_leads():
    deal = hands(suit("D"), suit("S"), suit("H"), suit("C"))
    game = engine.start_deal(engine.Game(scores=((0, 0, 0, 0),) * 3), deal)
    assert (game.phase, game.to_move, legal(game)) == ("playing", (3,), {"2C"})
    assert refusal(game, "3C") == "must_lead_two_of_clubs"


def test_4_follow_suit_or_else_play_anything():
    game = later("5D 6S", "9D 2H", "QS 3H", "7S 8S")
    assert legal(played(game, "5D")) == {"9D"}
    assert refusal(played(game, "5D"), "2H") == "must_follow_suit"
    assert legal(played(game, "5D 9D")) == {"QS", "3H"}


def test_5_no_points_on_the_first_trick():
    game = played(dealt(suit("C"), "QS AH 4D"), "2C")
    assert refusal(game, "QS") == refusal(game, "AH") == "no_points_on_first_trick"
    assert "4D" in legal(game)
    assert {"QS", "AH"} <= legal(played(dealt(suit("C"), "QS AH", first_trick_points=True), "2C"))


def test_5_unless_there_is_nothing_else_and_then_a_heart_breaks_hearts():
    game = played(dealt(suit("C"), f"QS {HEARTS_BUT_ACE}"), "2C")
    assert len(legal(game)) == 13
    assert played(game, "2H").deal.hearts_broken
    assert not played(game, "QS").deal.hearts_broken


def test_6_the_highest_of_the_suit_led_takes_the_trick_and_leads():
    game = played(later("5D 2S", "TD 3S", "AS 4S", "9D 5S"), "5D TD AS 9D")
    assert (game.deal.tricks[-1].winner, game.to_move) == (1, (1,))


def test_7_hearts_are_not_led_until_broken():
    others = ("2D 3D", "4D 5D", "6D 7D")
    assert refusal(later("2H 9S", *others), "2H") == "hearts_not_broken"
    assert legal(later("2H 9S", *others, broken=True)) == {"2H", "9S"}
    assert legal(later("2H 3H", *others)) == {"2H", "3H"}
    assert legal(later("2H QS", *others)) == {"QS"}, "a forced lead of the Q♠"


@pytest.mark.parametrize("breaks", [False, True])
def test_7_the_queen_breaks_hearts_only_by_house_rule(breaks):
    game = later("QS 2H 8D", "2D 3D 9S", "4D 5D 2S", "6D 7D 3S", queen_breaks_hearts=breaks)
    assert ("2H" in legal(played(game, "QS 9S 2S 3S"))) == breaks


def test_8_hearts_cost_one_and_only_the_spade_queen_thirteen():
    game = played(later("AS 2D", "QS 3D", "QH 4D", "2H 5D"), "AS QS QH 2H")
    assert game.deal.points == (15, 0, 0, 0)


@pytest.mark.parametrize("jack", [False, True])
def test_9_the_queen_and_three_hearts_are_no_moon(jack):
    taken = ("QS 2H 3H 4H", "5H 6H 7H 8H 9H TH JH QH KH AH", "2C", "3C")
    assert scores(*taken, jack_of_diamonds=jack) == (16, 10, 0, 0)


@pytest.mark.parametrize(
    ("rules", "jack_to", "expected"),
    [
        ({}, 0, (0, 26, 26, 26)),
        ({"moon": "subtract"}, 0, (-26, 0, 0, 0)),
        ({"jack_of_diamonds": True}, 0, (-10, 26, 26, 26)),
        ({"jack_of_diamonds": True}, 2, (0, 26, 16, 26)),
        ({"jack_of_diamonds": True, "moon": "subtract"}, 0, (-36, 0, 0, 0)),
        ({"jack_of_diamonds": True, "moon": "subtract"}, 1, (-26, -10, 0, 0)),
    ],
)
def test_9_a_moon(rules, jack_to, expected):
    taken = [f"QS {suit('H')}", "2C", "3C", "4C"]
    taken[jack_to] += " JD"
    assert scores(*taken, **rules) == expected


@pytest.mark.parametrize(
    ("totals", "last_deal", "expected"),
    [
        ((99, 10, 20, 30), False, None),
        ((100, 20, 10, 30), False, 2),
        ((104, 40, 40, 76), False, None),
        ((104, 104, 40, 76), False, 2),
        ((9, 3, 7, 7), True, 1),
        ((20, 3, 3, 0), True, 3),
        ((20, 3, 3, 9), True, None),
    ],
)
def test_10_the_end(totals, last_deal, expected):
    assert winner(totals, Rules(), last_deal) == expected


def test_10_a_tie_at_the_end_plays_on_in_the_passing_order():
    before = engine.Game(scores=((0, 0, 0, 0),) * 3, totals=(40, 14, 78, 50))
    game = play_out(engine.start_deal(before, MOON))
    assert (game.totals, game.phase) == ((40, 40, 104, 76), "scored")
    assert engine.start_deal(game, MOON).deal.direction == "left"


def test_a_deal_is_decided_once_every_card_that_scores_is_taken():
    def decided(points, jack_taken, **rules):
        game = later("2D 3D", "4D 5D", "6D 7D", "8D 9D", **rules)
        tricks = (TakenTrick(0, cards=cards("JD 2C 3C 4C" if jack_taken else "AC"), winner=0),)
        return public_view(replace(game, deal=replace(game.deal, points=points, tricks=tricks)))

    assert decided((13, 13, 0, 0), False).decided
    assert not decided((13, 12, 0, 0), False).decided
    assert not decided((13, 13, 0, 0), False, jack_of_diamonds=True).decided
    assert not decided((13, 3, 0, 0), False, jack_of_diamonds=True).decided
    assert decided((13, 3, 0, 0), True, jack_of_diamonds=True).decided


def test_a_deal_is_decided_for_a_leader_who_takes_the_rest_and_for_them_alone():
    game = later("AD 2S", "4D 5H", "6D 7H", "8D 9H")
    assert [view_of(game, seat).decided for seat in range(4)] == [True, False, False, False]
    assert not public_view(game).decided
    assert not view_of(later("AD 5D", "4D 5H", "6D 7H", "8H 9H"), 0).decided
