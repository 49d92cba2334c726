from itertools import count, islice

import pytest

from donka_protocol.cards import QUEEN_OF_SPADES, Card, in_order
from donka_protocol.coaching import Cost, Difference, Verdict
from donka_protocol.rules import Rules
from donka_protocol.views import Trick
from donka_server.bots import easy
from donka_server.bots.hard import player, search
from donka_server.bots.hard.cardsets import NAMES
from donka_server.coach.charges import charged_once
from donka_server.coach.review import judge
from donka_server.engine import game as engine
from tests.support import decisions
from tests.support.decisions import free_choices, on_turn, standing_at
from tests.support.positions import cards, dealt, hands
from tests.support.reasons import hint


def planted_blunders():
    """From random deals: the last to play could duck the Q♠, has no moon, and takes her."""
    for seed in count():
        for view in map(on_turn, free_choices(seed)):
            if (
                not view.trick
                or len(view.trick.cards) < 3
                or sum(view.points) == view.points[view.seat]
            ):
                continue
            takers = [
                card for card in view.legal if Trick(0, (*view.trick.cards, card)).best_card == card
            ]
            ducks = set(view.legal) - set(takers)
            if QUEEN_OF_SPADES in view.trick.cards and takers and ducks:
                yield view, (takers[0],)


def test_flags_nine_in_ten_planted_blunders():
    verdicts = [judge(view, blunder) for view, blunder in islice(planted_blunders(), 10)]
    assert sum(verdict.mistake for verdict in verdicts) >= 9


def test_flags_at_most_one_in_twenty_of_the_hard_bots_own_choices():
    views = [on_turn(game) for game in free_choices(seed=5)[-20:]]
    verdicts = [judge(view, player.choose(view)) for view in views]
    assert sum(verdict.mistake for verdict in verdicts) <= len(verdicts) / 20


def test_a_verdict_names_the_better_card_the_loss_and_why():
    verdict = judge(on_turn(decisions.moon_in_the_balance()), cards("4H"))
    assert (verdict.trick, verdict.chosen, verdict.best) == (12, cards("4H"), cards("KH"))
    assert verdict.mistake
    # 26 is 6.5 over the table's mean after a moon, and 5 is 1.5 under it without.
    assert (verdict.lost, verdict.points, verdict.error) == (8, 8, 0)
    assert (verdict.reason.code, verdict.reason.seat) == ("stops_moon", 1)
    assert verdict.differences == (Difference("rival_moon", better=0, worse=1),)
    assert verdict.costs == (Cost("4H", 8, 0, clear=True), Cost("KH", 0, 0))
    assert verdict.kind == "stopping_moon"


def test_a_verdict_has_the_costs_of_a_hint():
    view = on_turn(free_choices(seed=4)[25])
    advice = hint(view)
    assert judge(view, advice.cards).costs == advice.costs


def test_taking_the_queen_to_keep_the_game_going_is_no_mistake():
    game = decisions.queen_to_give_or_keep()
    assert judge(on_turn(game), cards("AS")).mistake
    behind = on_turn(standing_at(game, (90, 40, 60, 45)))
    assert not judge(behind, cards("AS")).mistake
    verdict = judge(behind, cards("QS"))
    assert (verdict.mistake, verdict.measure, verdict.points) == (True, "chance", 0)
    assert (verdict.kind, verdict.reason.code) == ("endgame", "prolongs_game")


def test_a_loss_within_the_noise_is_no_mistake(monkeypatch):
    monkeypatch.setattr(search, "MOST_COMPARED", 6)
    views = (on_turn(game) for seed in range(20) for game in free_choices(seed)[-16:])
    verdicts = (judge(view, view.legal[-1:]) for view in views)
    assert not next(each for each in verdicts if 1 < each.lost < 2 * each.error).mistake


def test_an_equal_card_loses_nothing():
    view = on_turn(decisions.ending("3D 4D AD", "2D 2S 3S", "5D 4S 5S", "6D 2H 3H"))
    for card in cards("3D 4D"):
        verdict = judge(view, (card,))
        assert (verdict.best, verdict.lost, verdict.mistake) == ((card,), 0, False)


def test_passing_away_the_queens_guards_is_a_mistake():
    view = on_turn(decisions.start(hands("QS 2S 3S 4S 3C 7C 9C 4D 8D JD 2H 6H 9H")))
    verdict = judge(view, cards("4S 2S 3S"))
    assert (verdict.trick, verdict.chosen, verdict.mistake) == (0, cards("2S 3S 4S"), True)
    assert len(verdict.best) == 3


def test_a_forced_card_is_never_a_mistake():
    verdict = judge(on_turn(dealt()), cards("2C"))
    assert (verdict.trick, verdict.lost, verdict.mistake) == (1, 0, False)


@pytest.mark.parametrize("bots", [(None,) * 4, (2,) * 4, (5,) * 4])
def test_every_cards_verdict_is_what_the_hint_says_of_it(bots):
    view = next(each for each in map(on_turn, free_choices(seed=4)[28:]) if len(each.legal) > 2)
    advice = hint(view, bots)
    for cost in advice.costs[:3]:
        verdict = judge(view, (cost.card,), bots)
        assert (verdict.lost, verdict.mistake) == (cost.cost, cost.clear)
        assert verdict.costs == advice.costs


def test_a_card_is_judged_against_the_bots_that_are_at_the_table():
    """Against easy bots, the play-outs make easy's moves and no others."""
    game = free_choices(seed=2, choose=easy.choose)[-14]
    view = on_turn(game)
    ends = search.Search(view, bots=(3,) * 4).endings([view.legal[:1]], worlds=8)
    for played in ends.cards[0].reshape(-1, 52).tolist():
        history = [Card(NAMES[number]) for number in played]
        held, leader = [[], [], [], []], view.tricks[0].leader
        for start in range(0, 52, 4):
            trick = Trick(leader, tuple(history[start : start + 4]))
            for seat, card in trick.plays:
                held[seat].append(card)
            leader = trick.best_seat
        world = decisions.start(tuple(map(in_order, held)), Rules(passing=False))
        for card in history:
            turn = on_turn(world)
            if turn.seat != view.seat and len(turn.tricks) > len(view.tricks):
                assert easy.choose(turn) == (card,)
            world = engine.move(world, turn.seat, (card,))
    assert hint(view, (3,) * 4) != hint(view, (8,) * 4)


def test_one_error_is_charged_once_at_its_costliest_card():
    def mistake(trick, lost, best, outcome):
        move = {"trick": trick, "chosen": cards("2C"), "best": cards(best), "kind": "leading"}
        loss = {"lost": lost, "points": lost, "error": 0, "measure": "points", "mistake": True}
        return Verdict(**move, **loss, differences=(Difference(outcome, 0, 1),))

    charged = charged_once(
        [
            mistake(2, 3, "QS", "queen"),
            mistake(4, 9, "AH", "own_moon"),
            mistake(5, 2, "QS", "queen"),
            mistake(6, 30, "KH", "own_moon"),
            mistake(7, 2, "5D", "queen"),
            mistake(9, 12, "AD", "own_moon"),
        ]
    )
    assert [each.trick for each in charged if each.mistake] == [2, 6, 7]
    assert [each.same_as for each in charged] == [None, 6, 2, None, None, 6]
