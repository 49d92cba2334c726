"""The ladder's levels. docs/bots.md has the matches that show their strength."""

import pytest

from donka_protocol.bots import LADDER, LEVEL_OF, RATINGS, bots_for, level_for
from donka_protocol.cards import QUEEN_OF_SPADES
from donka_protocol.rules import Rules, penalty
from donka_server.bots import easy, levels, medium, novice
from donka_server.bots.hard import beginners, player
from donka_server.bots.hard.cardsets import NUMBERS, card_set
from donka_server.bots.hard.worlds import known_position
from donka_server.deals.pbn import read_deals
from donka_server.engine import game as engine
from tests.support.decisions import HOUSE_RULES, free_choices, on_turn, start
from tests.support.positions import play_out, played


def positions(level, seeds):
    return [
        game
        for seed in seeds
        for game in free_choices(seed, HOUSE_RULES[seed % 32], lambda v: levels.choose(level, v))
    ]


@pytest.mark.parametrize("level", range(1, 8))
def test_every_level_plays_legally_and_always_answers_a_view_the_same_way(level):
    for game in positions(level, [0, 7, 13, 30]):
        view = on_turn(game)
        cards = levels.choose(level, view)
        engine.move(game, view.seat, cards)
        assert levels.choose(level, view) == cards


def test_levels_3_5_and_8_are_easy_medium_and_hard():
    views = [on_turn(game) for game in free_choices(4)]
    for word, choose, step in [("easy", easy, 1), ("medium", medium, 1), ("hard", player, 9)]:
        assert bots_for(LEVEL_OF[word]) == word
        for view in views[::step]:
            assert levels.choose(LEVEL_OF[word], view) == choose.choose(view)


@pytest.mark.parametrize("level", [1, 2])
def test_a_weak_bot_never_asks_for_points_that_it_can_see(level):
    for view in map(on_turn, positions(level, range(60))):
        if view.trick is None:
            continue
        (card,), down = levels.choose(level, view), view.trick.cards

        def tops(played, view=view, down=down):
            best = view.trick.best_card if down else played
            return played.suit == best.suit and played.rank >= best.rank

        assert not (card == QUEEN_OF_SPADES and tops(card))
        if any(map(penalty, down)) and tops(card):
            assert all(tops(other) or other == QUEEN_OF_SPADES for other in view.legal)


@pytest.mark.parametrize("level", range(1, 8))
def test_no_level_risks_its_own_queen_or_keeps_her_back_from_the_king(level):
    (hands,) = read_deals(b"N:KT4.Q64.AQ432.Q9 QJ653.987.86.T85 A87.T532.KT97.A4 92.AKJ.J5.KJ7632")
    game = played(start(hands, Rules(passing=False)), "2C 9C 8C AC 7S 9S 4S 6S 2S TS")
    assert levels.choose(level, on_turn(game)) != ("QS",)
    (hands,) = read_deals(b"N:J962.J74.T8.A853 KT73.952.K6.K974 854.KT3.QJ7.QJ62 AQ.AQ86.A95432.T")
    game = played(start(hands, Rules(passing=False)), "2C TC AC KC 2S KS 5S")
    assert levels.choose(level, on_turn(game)) == ("QS",)


@pytest.mark.parametrize("level", range(1, 6))
def test_a_bot_that_plays_by_rules_takes_its_own_queen_only_if_forced_or_to_stop_a_moon(level):
    for game in positions(level, range(40)):
        view = on_turn(game)
        if "QS" in view.legal:
            down, plays_her = view.trick.cards, levels.choose(level, view) == ("QS",)
            higher_spades = [card for card in down if card in ("KS", "AS") and down[0].suit == "S"]
            assert plays_her or not higher_spades
            if plays_her and sum(points > 0 for points in view.points) != 1:
                tricks = play_out(played(game, "QS")).deal.tricks
                assert tricks[len(view.tricks)].winner != view.seat


def test_a_rating_reads_as_the_nearest_level():
    assert [level_for(RATINGS[level] + 40) for level in LADDER] == list(LADDER)
    assert (level_for(0), level_for(9000)) == (1, 8)
    assert [bots_for(level) for level in LADDER] == ["easy"] * 4 + ["medium"] * 2 + ["hard"] * 2


@pytest.mark.parametrize("level", [1, 3])
def test_the_coachs_copy_of_the_weak_bots_agrees_with_them(level):
    for view in map(on_turn, positions(level, range(4))):
        deals = known_position(view)
        by_easy = easy.choose(view)
        assert beginners.easy_card(deals)[0] == NUMBERS[by_easy[-1]]
        if view.trick:
            careless = card_set(novice._plausible(view) or by_easy)
            assert beginners.plausible(deals)[0] == careless
            assert 1 << beginners.moves(deals, attention=0)[0] & careless


@pytest.mark.parametrize("level", [0, 9])
def test_a_level_that_is_not_on_the_ladder_is_refused(level):
    with pytest.raises(ValueError, match=f"there is no level {level}"):
        levels.choose(level, on_turn(positions(3, [0])[0]))
