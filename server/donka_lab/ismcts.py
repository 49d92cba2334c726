"""OpenSpiel's information-set Monte Carlo tree search, as a rival for deals with no pass."""

import zlib
from typing import Any

import pyspiel

from donka_process.command import UsageError
from donka_protocol.cards import RANKS, SEATS, SUITS, Card, Cards
from donka_protocol.views import GameView
from donka_server.bots.hard import network
from donka_server.bots.hard.cardsets import cards_in
from donka_server.bots.hard.worlds import Worlds, plays

RUNS = 1000
EXPLORATION = 10.0
_NO_PASS = 0
_CARDS = [Card(rank + suit) for rank in RANKS for suit in SUITS]  # by OpenSpiel's action number


def choose(view: GameView) -> Cards:
    if view.direction != "none":
        raise UsageError("ismcts cannot search a pass: add --rule passing=false")
    if len(view.legal) == 1:
        return view.legal
    state = _state(view)
    if {_CARDS[action] for action in state.legal_actions()} != set(view.legal):
        raise UsageError("OpenSpiel and the engine disagree about the legal cards")
    seed = zlib.crc32(repr(view).encode()) >> 1
    most_visited = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
    roll_out = pyspiel.RandomRolloutEvaluator(1, seed)
    bot = pyspiel.ISMCTSBot(seed, roll_out, EXPLORATION, RUNS, -1, most_visited, False, False)
    return (_CARDS[bot.step(state)],)


def _state(view: GameView) -> Any:
    """OpenSpiel wants a whole deal. Any that fits the view will do: its search deals afresh."""
    worlds = Worlds(view, network.shipped())
    world = worlds.with_hands(worlds.deal_unseen(1))
    hands = [
        [*cards_in(int(world.hands[0, seat])), *(card for by, card in plays(view) if by == seat)]
        for seat in SEATS
    ]
    rules = {
        "qs_breaks_hearts": view.rules.queen_breaks_hearts,
        "no_pts_on_first_trick": not view.rules.first_trick_points,
        "jd_bonus": view.rules.jack_of_diamonds,
    }
    state = pyspiel.load_game("hearts", rules).new_initial_state()
    state.apply_action(_NO_PASS)
    dealt = [card for round_ in zip(*hands, strict=True) for card in round_]
    for card in dealt + [card for _, card in plays(view)]:
        state.apply_action(_CARDS.index(card))
    return state
