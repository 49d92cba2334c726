"""No reason is invented: each is held to the real hands, and each figure to the play-outs."""

from itertools import islice, permutations
from typing import get_args

import pytest

from donka_protocol.coaching import Difference, Outcome, Reason, ReasonCode, RuleCode
from donka_protocol.rules import penalty
from donka_protocol.views import Trick
from donka_server.coach.hints import advise
from donka_server.coach.ideas import ideas
from donka_server.coach.review import judge
from donka_server.coach.thumb import for_moon, for_pass, picks
from tests.support import decisions
from tests.support.decisions import on_turn
from tests.support.positions import cards, hands, played
from tests.support.reasons import Tally, is_true, positions

NOT_IDEAS = {"only_card", "about_equal", "unclear", "shoots_moon"}


def test_every_idea_for_any_move_against_any_other_is_true():
    seen = set()
    for game in positions(range(24)):
        view = on_turn(game)
        rivals = [seat for seat in range(4) if seat != view.seat]
        differences = [
            Difference(each, 0.5, 1) for each in get_args(Outcome) if each != "rival_points"
        ]
        differences += [Difference("rival_points", n, 1, seat) for seat in rivals for n in (0, 2)]
        moves = [(card,) for card in view.legal] or [view.hand[n : n + 3] for n in range(11)]
        for best, other in islice(permutations(moves, 2), 0, None, 1 + len(moves) // 3):
            for idea in {idea for each in differences for idea in ideas(view, best, other, each)}:
                assert is_true(idea, game, best, other), (idea, best, other, view)
                seen.add(idea.code)
    assert seen == set(get_args(ReasonCode)) - NOT_IDEAS


def test_hints_hold_to_the_position_and_to_the_play_outs():
    """Most are late positions, which are cheap. The benchmark takes them as they come."""
    tally = Tally()
    for number, game in enumerate(positions(range(9))):
        if len(game.deal.tricks) >= 9 or number % 24 == 0:
            tally.check_hint(game)
    assert tally["positions"] >= 100 and tally["clear"] >= 25
    assert tally["explained"] >= 0.95 * tally["clear"]
    assert tally["confirmed"] >= 0.95 * tally["differences"]


def test_of_two_cards_that_duck_the_reason_tells_which():
    game = played(decisions.ending("TH 3H 4H", "7H 2H 2D", "5H 6H 3D", "8H 4D 5D"), "TH")
    advice = advise(on_turn(game))
    assert (advice.cards, advice.rather_than) == (cards("7H"), cards("2H"))
    assert advice.reason == Reason("ducks_high", card="2H")


def test_equal_cards_are_called_equal():
    advice = advise(on_turn(decisions.ending("3D 4D", "2D 2S", "5D 4S", "6D 2H")))
    assert (advice.reason, advice.differences) == (Reason("about_equal"), ())


def test_a_moon_that_is_passed_away_is_named():
    view = on_turn(decisions.start(hands("AC KC QC JC AD KD 2D AS KS AH KH QH JH")))
    verdict = judge(view, cards("AH KH QH"))
    assert (verdict.mistake, verdict.differences[0].outcome) == (True, "own_moon")
    assert verdict.differences[0].better > 0.5


@pytest.mark.parametrize(
    ("spades", "best", "other", "reason"),
    [
        ("QS AS 2S 2D 5D 8D", "QS AS 9C", "QS 9C 9H", Reason("passes_spades")),
        ("QS AS 2S 3S 4S 5S", "AS 9C 9H", "QS AS 9C", Reason("keeps_queen")),
        ("2S 3S 4S 5S 6S KD", "KD 9C 9H", "6S 9C 9H", Reason("keeps_guards")),
    ],
)
def test_ideas_for_a_pass(spades, best, other, reason):
    view = on_turn(decisions.start(hands(f"{spades} 3C 5C 9C 2H 4H 6H 9H")))
    assert next(ideas(view, cards(best), cards(other), Difference("queen", 0.1, 0.3))) == reason


def test_each_rule_of_thumb_picks_a_card_of_which_its_words_are_true():
    seen = {"exception", "moon_pass"}
    for game in positions(range(40)):
        view = on_turn(game)
        if view.trick is None:
            seen |= {each.code for n in range(11) for each in for_pass(view, view.hand[n : n + 3])}
            continue
        others = [card for seat in range(4) if seat != view.seat for card in game.deal.hands[seat]]
        moons = [(for_moon(view, (card,)).code, card) for card in view.legal]
        for code, card in [*picks(view), *moons]:
            seen.add(code)
            tops = [c for c in view.legal if Trick(0, (*view.trick.cards, c)).best_card == c]
            ranks = [other.rank for other in others if other.suit == card.suit]
            higher = [c for c in view.legal if c.suit == card.suit and c.rank > card.rank]
            assert card in view.legal
            if code.startswith(("drop", "give", "highest_under")):
                assert card not in tops
            if code.startswith(("drop", "give_heart", "highest_under", "first", "lead_high")):
                assert not [c for c in higher if code != "highest_under" or c not in tops]
            if code in ("lead_lowest", "lead_low", "lead_bottom", "lowest_over"):
                assert (min(ranks) if code == "lead_lowest" else max(ranks)) > card.rank
            if code == "moon_winner":
                assert card in tops and (len(view.trick.cards) == 3 or max([0, *ranks]) < card.rank)
            if code in ("clean_trick", "high_while_clean"):
                assert card in tops and not any(map(penalty, (*view.trick.cards, card)))
    assert seen == set(get_args(RuleCode))
