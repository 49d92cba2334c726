import os
import pickle
import random
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from donka_protocol.rules import Rules
from donka_server.bots.hard import player, search, stakes
from donka_server.bots.hard.cardsets import NAMES
from donka_server.bots.hard.worlds import known_position
from donka_server.engine.scoring import deal_scores
from donka_server.engine.view import view_of
from tests.support import decisions
from tests.support.decisions import HOUSE_RULES, free_choices, on_turn, standing_at
from tests.support.positions import MOON, cards, dealt, play_out, played, shuffled


def move_in(game):
    return " ".join(player.choose(on_turn(game)))


def test_ducks_the_queen():
    assert move_in(decisions.queen_on_the_table()) == "6D"


def test_takes_a_heart_when_ducking_lets_the_moon_through():
    assert move_in(decisions.moon_in_the_balance()) == "KH"


def test_takes_the_jack_of_diamonds_where_it_counts():
    assert move_in(decisions.jack_on_the_table()) == "KD"


@pytest.mark.parametrize("moon", ["add", "subtract"])
def test_shoots_the_moon_when_it_is_there(moon):
    game = dealt(
        "2C 3C 4C 5C 6C 7C 8C 9D 2D 3D 2S 3S 4S",
        "9C 2H 3H 4H 5H 6H 7H 5S 6S 7S 8S 9S QS",
        "TC JC QC KC 4D 5D 7D 8D TD JD QD TS JS",
        "AC AD KD 6D AS KS 8H 9H TH JH QH KH AH",
        moon=moon,
    )
    game = played(game, "2C 9C KC AC  6D 9D 5S 4D  2D QS 5D")
    game = play_out(game, lambda view: player.choose(view) if view.seat == 3 else view.legal[:1])
    assert game.scores[-1] == {"add": (26, 26, 26, 0), "subtract": (0, 0, 0, -26)}[moon]


@pytest.mark.parametrize(
    ("totals", "card"),
    [
        ((30, 20, 40, 25), "QS"),  # the end is far off
        ((90, 40, 60, 45), "AS"),  # the queen would end the game with seat 1 ahead
        ((90, 50, 60, 45), "QS"),  # the queen wins the game
    ],
)
def test_ends_the_game_only_when_ahead(totals, card):
    assert move_in(standing_at(decisions.queen_to_give_or_keep(), totals)) == card


def test_plays_for_the_game_once_the_deal_could_be_the_last():
    view = on_turn(dealt())
    assert stakes.measure(replace(view, totals=(73, 0, 0, 0))) == "points"
    assert stakes.measure(replace(view, totals=(74, 0, 0, 0))) == "chance"
    assert stakes.measure(replace(view, last_deal=True)) == "chance"
    assert stakes.measure(replace(view, rules=Rules(target=1))) == "chance"


def test_a_finished_game_is_certain_and_a_tie_plays_on():
    totals = np.array([[104, 40, 41, 76], [104, 40, 40, 76], [60, 40, 41, 56]])
    view = on_turn(dealt())
    finished, tied, going = stakes.winning_chances(view, totals)
    assert finished.tolist() == [0, 1, 0, 0]
    assert 0.45 < tied[1] == tied[2] <= 0.5
    assert 0.5 > going[1] > going[2] > going[3] > going[0] > 0
    for last in (replace(view, last_deal=True), replace(view, rules=Rules(deals=1))):
        assert stakes.winning_chances(last, totals[2]).tolist() == [0, 1, 0, 0]


def test_the_stakes_follow_the_score_sheet_under_every_house_rule():
    randomness, rulings = random.Random(0), set()
    ends = [play_out(dealt(*map(" ".join, MOON))).deal]
    ends += [play_out(decisions.start(shuffled(randomness), Rules())).deal for _ in range(2)]
    for _ in range(1500):
        rules = Rules(
            target=40,
            moon=randomness.choice(["add", "add", "subtract"]),
            safe_moon=randomness.random() < 0.5,
            exact_halves=randomness.random() < 0.5,
            deals=randomness.choice([None, None, 1, 2]),
        )
        totals = tuple(randomness.choice([2, 13, 14, 30, 39, 41]) for _ in range(4))
        game = replace(dealt(), rules=rules, totals=totals, last_deal=randomness.random() < 0.2)
        view, deal = on_turn(game), randomness.choice(ends)
        sheet, after = (
            game.scored(deal),
            stakes.totals_after(view, np.array(deal_scores(deal, rules))),
        )
        assert tuple(after) == sheet.totals
        assert tuple(np.flatnonzero(stakes.winners(view, after))) == sheet.winners
        assert stakes.measure(view) == "chance" or not sheet.winners
        rulings |= {each.rule for each in sheet.rulings}
    assert rulings == {"safe_moon", "exact_halves"}


def test_a_game_of_so_many_deals_is_played_for_points_until_its_last():
    view = replace(on_turn(dealt(deals=3)), totals=(90, 99, 120, 80))
    measures = [stakes.measure(replace(view, deal=number)) for number in (2, 3, 4)]
    assert measures == ["points", "chance", "chance"]


@pytest.mark.parametrize(("seed", "rules"), list(enumerate(HOUSE_RULES)))
def test_moves_legally_under_every_combination_of_rules(seed, rules, monkeypatch):
    monkeypatch.setattr(search, "BUDGET", 1)
    monkeypatch.setattr(search, "FEWEST_WORLDS", 4)
    choices = free_choices(seed, replace(rules, target=(100, 20)[seed % 3 == 0]))
    for game in (choices[seed % 5], choices[-1 - seed % 20]):
        view = on_turn(game)
        move = player.choose(view)
        assert len(move) == (3 if view.phase == "passing" else 1)
        assert set(move) <= set(view.legal or view.hand)


def test_the_same_move_when_hidden_cards_change_places():
    for game in free_choices(seed=1)[:-4:7]:
        swapped = decisions.with_hidden_cards_swapped(game)
        assert swapped.deal.hands != game.deal.hands
        assert move_in(swapped) == move_in(game)


def test_the_same_view_gives_the_same_move_in_another_process():
    views = [on_turn(game) for game in free_choices(seed=2)[::8]]
    program = (
        "import pickle, sys; from donka_server.bots.hard.player import choose;"
        "print([choose(view) for view in reversed(pickle.load(sys.stdin.buffer))][::-1])"
    )
    other = subprocess.run(
        [sys.executable, "-c", program],
        input=pickle.dumps(views),
        env={**os.environ, "PYTHONHASHSEED": "7"},
        capture_output=True,
        check=True,
    )
    assert other.stdout.decode().strip() == str([player.choose(view) for view in views])


def test_a_forced_card_needs_no_network(monkeypatch):
    monkeypatch.delattr(search, "shipped")
    assert player.choose(on_turn(dealt())) == cards("2C")


def test_refuses_a_view_in_which_no_move_is_due():
    with pytest.raises(ValueError, match="no move is due"):
        player.choose(view_of(dealt(), 1))


def test_with_no_effort_to_spare_it_plays_as_its_network_does(monkeypatch):
    monkeypatch.delattr(search, "Belief")
    for view in map(on_turn, free_choices(seed=3)[::6]):
        position = known_position(view)
        favourite = NAMES[search.shipped().favourites(position)[0]]
        assert position.passing or player.choose(view, effort=0) == (favourite,)
        assert player.choose(view, effort=0.29) == player.choose(view, effort=0)
