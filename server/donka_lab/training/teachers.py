"""Ways of playing for a small network to imitate.

A teacher marks every option of every deal, in order: the higher, the more it is to be played.
"""

import numpy as np

from donka_protocol.cards import Card, in_order
from donka_protocol.rules import Rules
from donka_protocol.views import PASS_OFFSET, GameView, TakenTrick, Trick
from donka_server.bots import medium as medium_bot
from donka_server.bots.hard import weights
from donka_server.bots.hard.cardsets import (
    BIT,
    NAMES,
    Array,
    card_set,
    cards_in,
    highest_card,
    lowest_card,
    members,
    size,
)
from donka_server.bots.hard.features import policy_inputs
from donka_server.bots.hard.network import shipped
from donka_server.bots.hard.simulator import Deals

# A gambler makes a move e times as often for each this many points that it seems to save.
GAMBLERS_MARGIN = 0.35
GAMBLES = 3  # random play-outs of each option
# By style. A real player only resembles its network, whose logits are divided by this.
TEMPERATURES = {weights.PATH: 2.0, weights.MEDIUM: 1.5, weights.GAMBLER: 1.1}
_DIRECTIONS = {distance: direction for direction, distance in PASS_OFFSET.items()}


def styles(deals: Deals, rng: np.random.Generator) -> Array:
    """Marks each option once for each style: with its odds in that style's own network."""
    inputs, odds = policy_inputs(deals, deals.options()), []
    for path, temperature in TEMPERATURES.items():
        logits = shipped(path).logits(inputs) / temperature
        odds.append(np.exp(logits - inputs.by_card(logits).max(axis=1)[inputs.positions]))
    return np.stack(odds, axis=1)


def gambler(deals: Deals, rng: np.random.Generator) -> Array:
    """Judges a card by how the deal ends if the rest is left to luck: sense, but no plan."""
    positions, cards = members(deals.options())
    trials = deals.take(np.tile(positions, GAMBLES))
    seats = trials.turn
    trials.move(np.tile(cards, GAMBLES))
    while not trials.over:
        trials.move(_any_card(trials.legal(), rng))
    scores = trials.scores()[np.arange(len(trials)), seats]
    marks: Array = -scores.reshape(GAMBLES, -1).mean(axis=0) / GAMBLERS_MARGIN
    return marks


def medium(deals: Deals, rng: np.random.Generator) -> Array:
    """Marks medium's move with 1."""
    views = (_view(deals, row, int(legal)) for row, legal in enumerate(deals.legal()))
    chosen = np.array([card_set(medium_bot.choose(view)) for view in views])
    options = deals.options()
    if not deals.passing:  # a run of equal cards is on offer as its lowest
        chosen = BIT[highest_card(options & (2 * chosen - 1))]
    positions, cards = members(options)
    marks: Array = chosen[positions] & BIT[cards] != 0
    return marks


def _view(deals: Deals, row: int, legal: int) -> GameView:
    """As much of the view of the seat on turn as medium reads."""
    seat = int(deals.turn[row])
    hand, passed = (cards_in(int(sets[row, seat])) for sets in (deals.hands, deals.passed))
    rules = Rules(
        first_trick_points=bool(deals.first_trick_points[row]),
        jack_of_diamonds=bool(deals.jack_counts[row]),
    )
    if deals.passing:
        return GameView(phase="passing", rules=rules, hand=in_order(hand + passed))
    played, tricks = tuple(Card(NAMES[card]) for card in deals.history[row]), []
    for winner in deals.winners[row, : deals.tricks_done].tolist():
        cards, played = played[:4], played[4:]
        leader = (winner - cards.index(Trick(0, cards).best_card)) % 4
        tricks.append(TakenTrick(leader, cards=cards, winner=winner))
    return GameView(
        phase="playing",
        rules=rules,
        seat=seat,
        hand=in_order(hand),
        legal=in_order(cards_in(legal)),
        direction=_DIRECTIONS[deals.pass_distance[row]],
        passed=passed,
        tricks=tuple(tricks),
        trick=Trick((seat - deals.cards_down) % 4, played[: deals.cards_down]),
    )


def _any_card(sets: Array, rng: np.random.Generator) -> Array:
    skips = (rng.random(len(sets)) * size(sets)).astype(np.int8)
    for skipped in range(skips.max()):
        sets = sets & (sets - (skips > skipped))
    return lowest_card(sets)
