import random

import pytest

from donka_protocol.cards import JACK_OF_DIAMONDS, QUEEN_OF_SPADES, SPADES, of_suit
from donka_protocol.coaching import Reason
from donka_protocol.rules import Rules, penalty
from donka_server.coach import reasons
from donka_server.coach.reasons import reason_for
from donka_server.engine import game as engine
from tests.support import decisions
from tests.support.decisions import free_choices, on_turn
from tests.support.positions import MOON, cards, hands, play_out, played, random_move


def is_borne_out(reason, game, card):
    """Whether the engine, which sees every hand, agrees once the trick has been played out."""
    seat, deal = game.to_move[0], game.deal
    after = engine.play(game, seat, card)
    trick = play_out(after).deal.tricks[len(deal.tricks)]
    taken, scored = trick.winner == seat, any(map(penalty, trick.cards))
    others = [held for other, hand in enumerate(deal.hands) if other != seat for held in hand]
    scorers = {t.winner for t in deal.tricks if any(map(penalty, t.cards))}
    return {
        "stays_under": not taken and reason.card in trick.cards and reason.card.rank > card.rank,
        "drops_queen": not taken and card == QUEEN_OF_SPADES,
        "unloads": card.suit != trick.cards[0].suit,
        "safe_high": taken and not scored,
        "flushes_queen": card.suit == SPADES and QUEEN_OF_SPADES in others,
        "sure_exit": not taken and trick.leader == seat,
        "voids_suit": not of_suit(after.deal.hands[seat], card.suit),
        "takes_jack": taken and JACK_OF_DIAMONDS in trick.cards,
        "stops_moon": taken and scored and scorers == {reason.seat} != {seat},
    }[reason.code]


def test_every_reason_for_any_card_is_true(monkeypatch):
    monkeypatch.setattr(reasons, "_shoots_the_moon", lambda view, cards: False)
    randomness, seen = random.Random(0), set()
    for seed in range(16):
        rules = Rules(passing=False, jack_of_diamonds=True)
        for game in free_choices(seed, rules, lambda view: random_move(view, randomness)):
            view = on_turn(game)
            for card in view.legal:
                if reason := reason_for(view, (card,)):
                    assert is_borne_out(reason, game, card), (seed, card, reason)
                    seen.add(reason.code)
    assert len(seen) == 9


def test_a_moon_is_named_when_most_play_outs_end_in_it():
    game = played(decisions.start(MOON, Rules(passing=False)), "2C 2D 2S 2H")
    assert reason_for(on_turn(game), cards("AC")) == Reason("shoots_moon")


@pytest.mark.parametrize(
    ("spades", "passed", "reason"),
    [
        ("QS AS 2S 2D 5D 8D", "QS AS 9C", Reason("passes_spades")),
        ("QS AS 2S 3S 4S 5S", "QS AS 9C", None),
        ("2S 3S 4S 5S 6S KD", "KD 9C 9H", Reason("voids_suit", card="KD")),
    ],
)
def test_reasons_for_a_pass(spades, passed, reason):
    view = on_turn(decisions.start(hands(f"{spades} 3C 5C 9C 2H 4H 6H 9H")))
    assert reason_for(view, cards(passed)) == reason


def test_what_is_true_of_both_cards_does_not_speak_for_one():
    view = on_turn(played(decisions.ending("KD 2H", "3D 9D", "3H 4H", "5H 6H"), "KD"))
    assert reason_for(view, cards("9D")) == Reason("stays_under", card="KD")
    assert reason_for(view, cards("9D"), rather_than=cards("3D")) is None
