"""Ways of playing for a small network to imitate. A teacher marks every option of a position."""

from typing import Protocol

import numpy as np

from donka_protocol.cards import PASS_SIZE
from donka_protocol.rules import Rules
from donka_server.bots import medium
from donka_server.bots.hard import weights
from donka_server.bots.hard.cardsets import (
    BIT,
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
from donka_server.bots.hard.simulator import PASS_DISTANCE, Deals
from donka_server.engine import game as engine
from donka_server.engine.view import view_of

# A gambler makes a move e times as often for each this many points that it seems to save.
GAMBLERS_MARGIN = 0.35
GAMBLES = 3  # random play-outs of each option
# By style. A real player only resembles its network, whose logits are divided by this.
TEMPERATURES = {weights.PATH: 2.0, weights.MEDIUM: 1.5, weights.GAMBLER: 1.1}


class Teacher(Protocol):
    def marks(self, deals: Deals, rows: Array) -> Array:
        """For each option of these rows, in order: the higher, the more it is to be played."""

    def watch(self, deals: Deals, cards: Array) -> None:
        """Tells the teacher which cards are about to be passed or played."""


class Styles:
    """Marks each option once for each style: with its odds in that style's own network."""

    def __init__(self, deals: Deals, rng: np.random.Generator) -> None:
        pass

    def marks(self, deals: Deals, rows: Array) -> Array:
        inputs, odds = policy_inputs(deals.take(rows), deals.options()[rows]), []
        for path, temperature in TEMPERATURES.items():
            logits = shipped(path).logits(inputs) / temperature
            odds.append(np.exp(logits - inputs.by_card(logits).max(axis=1)[inputs.positions]))
        return np.stack(odds, axis=1)

    def watch(self, deals: Deals, cards: Array) -> None:
        pass


class Gambler:
    """Judges a card by how the deal ends if the rest is left to luck: sense, but no plan."""

    def __init__(self, deals: Deals, rng: np.random.Generator) -> None:
        self._rng = rng

    def marks(self, deals: Deals, rows: Array) -> Array:
        positions, cards = members(deals.options()[rows])
        trials = deals.take(np.tile(rows[positions], GAMBLES))
        seats = trials.turn
        trials.move(np.tile(cards, GAMBLES))
        while not trials.over:
            trials.move(_any_card(trials.legal(), self._rng))
        scores = trials.scores()[np.arange(len(trials)), seats]
        marks: Array = -scores.reshape(GAMBLES, -1).mean(axis=0) / GAMBLERS_MARGIN
        return marks

    def watch(self, deals: Deals, cards: Array) -> None:
        pass


class Medium:
    """Marks medium's move with 1. Medium needs views, so the engine plays each deal alongside."""

    def __init__(self, deals: Deals, rng: np.random.Generator) -> None:
        self._games = [_engine_game(deals, row) for row in range(len(deals))]

    def marks(self, deals: Deals, rows: Array) -> Array:
        views = (view_of(self._games[row], int(deals.turn[row])) for row in rows)
        chosen = np.array([card_set(medium.choose(view)) for view in views])
        options = deals.options()[rows]
        if not deals.passing:  # a run of equal cards is on offer as its lowest
            chosen = BIT[highest_card(options & (2 * chosen - 1))]
        positions, cards = members(options)
        marks: Array = chosen[positions] & BIT[cards] != 0
        return marks

    def watch(self, deals: Deals, cards: Array) -> None:
        if deals.passing and deals.step % PASS_SIZE < PASS_SIZE - 1:
            return
        for row, (seat, card) in enumerate(zip(deals.turn.tolist(), cards, strict=True)):
            if deals.pass_distance[row] or not deals.passing:
                move = cards_in(int(BIT[card] | deals.passed[row, seat] * deals.passing))
                self._games[row] = engine.move(self._games[row], seat, move)


def _engine_game(deals: Deals, row: int) -> engine.Game:
    rules = Rules(
        queen_breaks_hearts=bool(deals.queen_breaks_hearts[row]),
        first_trick_points=bool(deals.first_trick_points[row]),
        jack_of_diamonds=bool(deals.jack_counts[row]),
    )
    # The engine takes the direction of the pass from how many deals have been scored.
    distances = [PASS_DISTANCE[direction] for direction in ("left", "right", "across", "none")]
    before = engine.Game(rules, scores=((0, 0, 0, 0),) * distances.index(deals.pass_distance[row]))
    first, second, third, fourth = (cards_in(int(hand)) for hand in deals.hands[row])
    return engine.start_deal(before, (first, second, third, fourth))


def _any_card(sets: Array, rng: np.random.Generator) -> Array:
    skips = (rng.random(len(sets)) * size(sets)).astype(np.int8)
    for skipped in range(skips.max()):
        sets = sets & (sets - (skips > skipped))
    return lowest_card(sets)
