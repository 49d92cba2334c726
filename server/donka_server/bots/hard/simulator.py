"""Many deals played in lockstep as arrays: a second, fast copy of the rules.

The search plays its imagined worlds out here, and the lab trains here. Every deal of a batch is
at the same step, though a different seat may be on turn in each. A pass is three steps of one
card. Tests hold this module to the engine, move by move.
"""

from collections.abc import Sequence
from copy import copy
from typing import Self

import numpy as np

from donka_protocol.rules import Rules

from .cardsets import (
    BIT,
    DECK,
    HEARTS,
    JACK,
    PENALTY_OF,
    PENALTY_SET,
    QUEEN,
    RANK_OF,
    SUIT_OF,
    SUIT_SET,
    TWO_OF_CLUBS,
    Array,
    highest_card,
)

PASS_STEPS = 12
LAST_STEP = PASS_STEPS + 52
SEATS = np.arange(4)
_NOT_ACES = ~BIT[12::13].sum()

# What the whole table has seen a seat do in a suit. Ranks count from 1, and 0 is "never".
TRACES = VOID, PLAYED, LED, DISCARDED, HIGHEST, LATEST, DUCKED_WITH = range(7)


class Deals:
    """A batch of deals, changed in place by `move`. Every array has one row a deal."""

    def __init__(self, hands: Array, pass_distance: Array, rules: Sequence[Rules]) -> None:
        count = len(hands)
        self.step = 0
        self.hands = hands.copy()
        self.pass_distance = pass_distance
        self.queen_breaks_hearts = np.array([r.queen_breaks_hearts for r in rules])
        self.first_trick_points = np.array([r.first_trick_points for r in rules])
        self.jack_counts = np.array([r.jack_of_diamonds for r in rules])
        self.moon_subtracts = np.array([r.moon == "subtract" for r in rules])
        # Which of its networks or styles the caller has put in each seat. The rules take no notice.
        self.players: Array = np.zeros((count, 4), np.intp)

        self.turn: Array = np.zeros(count, np.intp)
        self.passed: Array = np.zeros((count, 4), np.int64)
        self.gone: Array = np.zeros(count, np.int64)  # the cards of finished tricks
        self.hearts_broken: Array = np.zeros(count, np.bool_)
        self.penalties: Array = np.zeros((count, 4), np.uint8)
        self.took_jack: Array = np.zeros((count, 4), np.bool_)
        self.traces: Array = np.zeros((count, 4, 4, len(TRACES)), np.uint8)  # by seat and suit
        self.history: Array = np.zeros((count, 52), np.int8)  # the cards, in the order played
        self.winners: Array = np.zeros((count, 13), np.int8)  # by trick

        self.trick: Array = np.zeros(count, np.int64)
        self.trick_penalty: Array = np.zeros(count, np.uint8)
        self.winning_card: Array = np.zeros(count, np.intp)
        self.winning_seat: Array = np.zeros(count, np.intp)

    def __len__(self) -> int:
        return len(self.hands)

    def take(self, rows: Array) -> Self:
        """A copy of these rows, which may repeat."""
        taken = copy(self)
        for name, value in vars(self).items():
            if isinstance(value, np.ndarray):
                setattr(taken, name, value.take(rows, axis=0))
        return taken

    @property
    def passing(self) -> bool:
        return self.step < PASS_STEPS

    @property
    def over(self) -> bool:
        return self.step == LAST_STEP

    @property
    def tricks_done(self) -> int:
        return max(self.step - PASS_STEPS, 0) // 4

    @property
    def cards_down(self) -> int:
        """How many cards the trick under way has."""
        return 0 if self.passing else self.step % 4

    def hand_on_turn(self) -> Array:
        return self.hands.take(self._cells(self.turn))

    def player_on_turn(self) -> Array:
        return self.players.take(self._cells(self.turn))

    def legal(self) -> Array:
        """The cards that the seat on turn may pass or play."""
        hand = self.hand_on_turn()
        if self.passing:
            # A deal with no pass keeps in step by passing its lowest cards to itself.
            return np.where(self.pass_distance == 0, hand & -hand, hand)
        may_lead = np.where(self.hearts_broken, DECK, ~SUIT_SET[HEARTS])
        called_for = np.where(self.trick == 0, may_lead, SUIT_SET[SUIT_OF[self.winning_card]])
        legal = _if_any(hand & called_for, hand)
        if self.tricks_done:
            return legal
        if self.cards_down == 0:
            return np.full(len(self), BIT[TWO_OF_CLUBS])
        return _if_any(legal & ~(PENALTY_SET * ~self.first_trick_points), legal)

    def options(self) -> Array:
        """The legal cards, with only the lowest of each run of cards that are as good as equal."""
        legal = self.legal()
        return legal if self.passing else legal & ~self.next_equal(legal, legal)

    def equals_of(self, card: int) -> Array:
        """The run of legal cards that are as good as `card`, which must be legal in its deal."""
        options = self.options()
        at_or_below = options & (2 * BIT[card] - 1)
        above = options & ~at_or_below
        run: Array = self.legal() & -BIT[highest_card(at_or_below)] & ((above & -above) - 1)
        return run

    def next_equal(self, cards: Array, within: Array) -> Array:
        """The next higher unplayed card of each of `cards`, if it is `within` and scores alike."""
        ordinary = ~(BIT[QUEEN] | BIT[JACK] * self.jack_counts)
        # An addition carries across a run of gone cards. Aces stop it short of the next suit.
        gaps = self.gone & _NOT_ACES
        above: Array = ((cards & ordinary & _NOT_ACES) << 1) + gaps
        equal: Array = above & within & ordinary
        return equal

    def move(self, cards: Array) -> None:
        """The seat on turn passes or plays one card in each deal. Legality is not checked."""
        cells = self._cells(self.turn)
        self.hands.reshape(-1)[cells] &= ~BIT[cards]
        if self.passing:
            self._pass(cells, cards)
        else:
            self._play(cells, cards)

    def incoming(self) -> Array:
        """By seat: the cards passed to it so far."""
        givers = (SEATS - self.pass_distance[:, None]) & 3
        return np.take_along_axis(self.passed, givers, axis=1)

    def shot_the_moon(self) -> Array:
        shot: Array = self.penalties == 26
        return shot

    def scores(self) -> Array:
        """By seat: what is written down for a finished deal."""
        shot = self.shot_the_moon()
        moon = np.where(shot, 0, 26) - 26 * self.moon_subtracts[:, None]
        penalties = np.where(shot.any(axis=1, keepdims=True), moon, self.penalties)
        scores: Array = penalties - 10 * self.took_jack
        return scores

    def _cells(self, seats: Array) -> Array:
        """Where each deal's seat is in a flattened array by seat: the fastest way to index."""
        cells: Array = np.arange(0, 4 * len(self), 4) + seats
        return cells

    def _pass(self, cells: Array, cards: Array) -> None:
        self.passed.reshape(-1)[cells] |= BIT[cards]
        self.step += 1
        if self.step % 3 == 0:
            self.turn = (self.turn + 1) & 3
        if not self.passing:
            self.hands |= self.incoming()
            self.passed[self.pass_distance == 0] = 0
            self.turn = (self.hands & BIT[TWO_OF_CLUBS]).argmax(axis=1)

    def _play(self, cells: Array, cards: Array) -> None:
        if self.cards_down == 0:
            self.winning_card, self.winning_seat = cards, self.turn
        follows = SUIT_OF[cards] == SUIT_OF[self.winning_card]
        self._leave_traces(cells, cards, follows)
        wins = follows & (cards > self.winning_card)
        self.winning_card = np.where(wins, cards, self.winning_card)
        self.winning_seat = np.where(wins, self.turn, self.winning_seat)
        self.history[:, self.step - PASS_STEPS] = cards
        self.trick |= BIT[cards]
        self.trick_penalty += PENALTY_OF[cards]
        self.turn = (self.turn + 1) & 3
        self.step += 1
        if self.cards_down == 0:
            self._collect_trick()

    def _leave_traces(self, cells: Array, cards: Array, follows: Array) -> None:
        traces = self.traces.reshape(-1)
        at = (cells * 4 + SUIT_OF[cards]) * len(TRACES)
        rank = RANK_OF[cards] + 1
        traces[at + PLAYED] += 1
        traces[at + LATEST] = rank
        traces[at + HIGHEST] = np.maximum(traces[at + HIGHEST], rank)
        if self.cards_down == 0:
            traces[at + LED] += 1
            return
        ducks = follows & (cards < self.winning_card)
        traces[at[ducks] + DUCKED_WITH] = rank[ducks]
        traces[at[~follows] + DISCARDED] += 1
        suit_led = (cells * 4 + SUIT_OF[self.winning_card]) * len(TRACES)
        traces[suit_led[~follows] + VOID] = 1

    def _collect_trick(self) -> None:
        winners = self._cells(self.winning_seat)
        self.penalties.reshape(-1)[winners] += self.trick_penalty
        self.took_jack.reshape(-1)[winners] |= self.jack_counts & (self.trick & BIT[JACK] != 0)
        breaking = SUIT_SET[HEARTS] | BIT[QUEEN] * self.queen_breaks_hearts
        self.hearts_broken |= self.trick & breaking != 0
        self.winners[:, self.tricks_done - 1] = self.winning_seat
        self.gone |= self.trick
        self.trick = np.zeros_like(self.trick)
        self.trick_penalty = np.zeros_like(self.trick_penalty)
        self.turn = self.winning_seat


def _if_any(preferred: Array, otherwise: Array) -> Array:
    return np.where(preferred != 0, preferred, otherwise)
