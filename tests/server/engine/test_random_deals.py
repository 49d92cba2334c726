"""Many seeded deals: against OpenSpiel's Hearts, and under every mix of house rules."""

import itertools
import random

import pytest

from donka_protocol.cards import DECK, RANKS
from donka_protocol.errors import Refusal
from donka_protocol.rules import Rules
from donka_server.engine import game as engine
from donka_server.engine.legal import legal_cards, why_not
from donka_server.engine.view import view_of
from tests.support.positions import play_out, random_move, shuffled

SPIEL_DIRECTION = {"none": 0, "left": 1, "across": 2, "right": 3}
SPIEL_CARD = {card: RANKS.index(card[0]) * 4 + "CDHS".index(card.suit) for card in DECK}


def lopsided(randomness):
    """Long suits and voids, which reach the rules' exceptions far more often than a shuffle."""
    spread = randomness.choice([3, 8, 20])
    deck = sorted(DECK, key=lambda card: DECK.index(card) + randomness.gauss(0, spread))
    hands = [tuple(deck[start : start + 13]) for start in range(0, 52, 13)]
    return tuple(randomness.sample(hands, 4))


@pytest.mark.parametrize(
    ("deals", "dealer", "rules"),
    [
        (2000, shuffled, Rules()),
        (400, lopsided, Rules()),
        (200, lopsided, Rules(queen_breaks_hearts=True, first_trick_points=True)),
    ],
)
def test_legal_cards_and_scores_agree_with_openspiel(deals, dealer, rules):
    pyspiel = pytest.importorskip("pyspiel")
    theirs = pyspiel.load_game(
        "hearts",
        {
            "qs_breaks_hearts": rules.queen_breaks_hearts,
            "no_pts_on_first_trick": not rules.first_trick_points,
        },
    )
    randomness, moons = random.Random(deals), 0
    for number in range(deals):
        hands = dealer(randomness)
        game = engine.start_deal(engine.Game(rules, scores=((0, 0, 0, 0),) * (number % 4)), hands)
        state = theirs.new_initial_state()
        state.apply_action(SPIEL_DIRECTION[game.deal.direction])
        for card in itertools.chain(*zip(*hands, strict=True)):
            state.apply_action(SPIEL_CARD[card])
        while game.to_move:
            seat = game.to_move[0]
            passing = game.phase == "passing"
            options = hands[seat] if passing else legal_cards(game.deal, rules, seat)
            assert state.current_player() == seat
            assert state.legal_actions() == sorted(SPIEL_CARD[card] for card in options)
            move = tuple(randomness.sample(options, 3 if passing else 1))
            game = engine.move(game, seat, move)
            for card in move:
                state.apply_action(SPIEL_CARD[card])
        assert state.is_terminal()
        assert [26 - result for result in state.returns()] == list(game.scores[-1])
        moons += sum(game.scores[-1]) == 78
    assert moons > 0


def expected_scores(tricks, rules):
    taken = [[card for t in tricks if t.winner == seat for card in t.cards] for seat in range(4)]
    row = [sum(card[1] == "H" for card in pile) + 13 * ("QS" in pile) for pile in taken]
    if 26 in row:
        row = [26 - each if rules.moon == "add" else -each for each in row]
    jack = [-10 * (rules.jack_of_diamonds and "JD" in pile) for pile in taken]
    return tuple(a + b for a, b in zip(row, jack, strict=True))


def expected_legal(view):
    earlier = [card for trick in view.tricks for card in trick.cards]
    hand, led, rules = set(view.hand), view.trick.cards, view.rules
    hearts = {card for card in hand if card[1] == "H"}
    if not led and not earlier:
        return {"2C"}
    if not led:
        broken = any(c[1] == "H" or (c == "QS" and rules.queen_breaks_hearts) for c in earlier)
        return hand if broken else hand - hearts or hand
    if following := {card for card in hand if card[1] == led[0][1]}:
        return following
    return hand if earlier or rules.first_trick_points else hand - hearts - {"QS"} or hand


@pytest.mark.parametrize("mix", range(32))
def test_whole_games_under_every_mix_of_house_rules(mix):
    randomness = random.Random(mix)
    passing, breaks, first, jack, subtract = (bool(mix >> bit & 1) for bit in range(5))
    target = randomness.choice([1, 30, 60])
    rules = Rules(target, passing, breaks, first, jack, "subtract" if subtract else "add")
    game = engine.Game(rules)

    def checked_move(view):
        if view.phase == "playing":
            assert set(view.legal) == expected_legal(view)
        return random_move(view, randomness)

    while game.phase != "over":
        game = engine.start_deal(game, randomness.choice([shuffled, lopsided])(randomness))
        assert (game.phase == "passing") == (passing and game.deal.number % 4 != 0)
        game = play_out(game, checked_move)
        assert game.scores[-1] == expected_scores(game.deal.tricks, rules)
        low, next_lowest, *_, high = sorted(game.totals)
        assert (game.phase == "over") == (high >= target and low < next_lowest)
    assert game.totals[game.winner] == low


def test_exactly_the_cards_that_are_not_legal_are_refused():
    randomness = random.Random(0)
    for _ in range(10):
        game = engine.start_deal(engine.Game(Rules(passing=False)), lopsided(randomness))
        while game.to_move:
            for seat in range(4):
                allowed = [card for card in DECK if not why_not(game.deal, game.rules, seat, card)]
                assert tuple(allowed) == view_of(game, seat).legal
            seat = game.to_move[0]
            game = engine.move(game, seat, random_move(view_of(game, seat), randomness))
        with pytest.raises(Refusal, match="point of the game"):
            engine.play(game, 0, DECK[0])
