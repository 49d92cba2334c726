import random
from statistics import mean

import pytest

from donka_protocol.rules import Rules
from donka_protocol.views import GameView, TakenTrick, Trick
from donka_server.bots import easy, medium
from donka_server.engine import game as engine
from tests.support.positions import cards, play_out, random_move, shuffled


def position(hand, trick, taken=("2C 3C 4C 5C",), winners=(1,), **rules):
    """Seat 0 is to play. The tricks taken so far followed suit."""
    held, down = cards(hand), cards(trick)
    following = tuple(card for card in held if down and card.suit == down[0].suit)
    return GameView(
        phase="playing",
        rules=Rules(**rules),
        seat=0,
        hand=held,
        legal=following or held,
        trick=Trick(-len(down) % 4, down),
        tricks=tuple(
            TakenTrick(0, cards=cards(text), winner=winner)
            for text, winner in zip(taken, winners, strict=True)
        ),
    )


def passing(hand):
    return GameView(phase="passing", rules=Rules(), seat=0, hand=cards(hand))


def margin(ours, theirs, deals):
    """Points a deal, two seats against two, each deal played both ways round."""
    randomness, margins = random.Random(7), []
    for number in range(deals):
        start = engine.Game(scores=((0, 0, 0, 0),) * (number % 4))
        start = engine.start_deal(start, shuffled(randomness))
        for players in [(ours, theirs), (theirs, ours)]:
            row = play_out(start, lambda view, by=players: by[view.seat % 2](view)).scores[-1]
            even_less_odd = (row[0] + row[2] - row[1] - row[3]) / 2
            margins.append(-even_less_odd if players[0] is ours else even_less_odd)
    return mean(margins)


def test_medium_beats_random_play_by_six_points_a_deal():
    randomness = random.Random(1)
    assert margin(medium.choose, lambda view: random_move(view, randomness), 100) >= 6


def test_medium_beats_easy_by_two_points_a_deal():
    assert margin(medium.choose, easy.choose, 200) >= 2


@pytest.mark.parametrize("bot", [easy, medium])
def test_a_bot_plays_legally_under_any_house_rules(bot):
    randomness = random.Random(2)
    for mix in range(16):
        rules = Rules(100, *(bool(mix >> bit & 1) for bit in range(4)))
        game = play_out(engine.start_deal(engine.Game(rules), shuffled(randomness)), bot.choose)
        assert game.phase == "scored"


@pytest.mark.parametrize(
    ("view", "card"),
    [
        (position("KD 6D 2S 3H", "9D QS 4D"), "6D"),
        (position("KD 3D 2S 3H", "5D JD 8D", jack_of_diamonds=True), "KD"),
        (position("QS 3S AH", "9D"), "QS"),
        (position("QS 3S AH", "KS"), "QS"),
        (position("QS 3S AH", "9S"), "3S"),
        (position("AS 3S 4H", "9D"), "AS"),
        (position("AS 3S 4H 2D", "9S 4S 5S"), "AS"),
        (position("9S 4S 8D 9D TC JC", ""), "9S"),
    ],
    ids=[
        "ducks the queen",
        "takes the jack",
        "discards the queen",
        "drops the queen under the king",
        "keeps the queen off its own trick",
        "unloads a high spade",
        "sheds the ace when last and safe",
        "flushes out the queen",
    ],
)
def test_mediums_rules_of_thumb(view, card):
    assert medium.choose(view) == (card,)


@pytest.mark.parametrize(("winners", "card"), [((1, 1, 1), "KH"), ((1, 1, 2), "2H")])
def test_medium_takes_a_heart_only_to_stop_a_moon(winners, card):
    taken = ("2C 3C 4C 5C", "2S AS QS 3S", "3H AH 4H 5H")
    assert medium.choose(position("KH 2H 2D", "8H 6H 7H", taken, winners)) == (card,)


def test_medium_does_not_lead_into_a_known_void():
    hand = "8D 8C"
    void_in = {"D": ("2D 3D 2H 4D", "2C 3C 4C 5C"), "C": ("2D 3D 5D 4D", "2C 3C 2H 4C")}
    assert medium.choose(position(hand, "", void_in["D"], (1, 0))) == ("8C",)
    assert medium.choose(position(hand, "", void_in["C"], (1, 0))) == ("8D",)


def test_medium_passes_a_bare_queen_and_keeps_a_guarded_one():
    assert {"QS", "AS"} <= set(medium.choose(passing("QS AS 2C 3C 4C 5C 2D 3D 4D 5D 2H 3H KH")))
    assert "QS" not in medium.choose(passing("QS 2S 3S 4S 5S 6S AC KC 2D 3D 4D AH KH"))
