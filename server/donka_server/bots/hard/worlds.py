"""From a seat's view to the simulator: what the seat knows, and worlds that it might be in."""

import hashlib
from collections.abc import Iterator

import numpy as np

from donka_protocol.bots import NO_BOTS, BotLevels
from donka_protocol.cards import PASS_SIZE, Card, Seat, in_order
from donka_protocol.views import PASS_OFFSET, GameView
from donka_server.bots.novice import ATTENTION

from . import beginners
from .cardsets import BIT, DECK, NUMBERS, QUEEN, RANK_OF, Array, card_set, members
from .network import Network
from .simulator import PASS_STEPS, Deals
from .styles import usual_styles

# The network learned to read its own play. People play differently, so this share of each guess is
# spread evenly, and the network alone can rule nothing out.
OPEN_MIND = 0.06

EXCHANGES = 3  # this many rounds of swaps mix two hands almost completely

# Roughly the odds that a card was one of a pass: high cards are, and the top spades above all.
_PASS_APPEAL = np.exp(0.2 * RANK_OF + 1.5 * (np.arange(52) >= QUEEN))
_PASSES_BY_RANK = {**ATTENTION, 4: 1.0}  # by level: how often it passes its highest cards


def known_position(view: GameView) -> Deals:
    """One deal in which the viewer is on turn, and the other three hands are empty."""
    return _timeline(view)[-1]


def _timeline(view: GameView) -> list[Deals]:
    """`known_position` before each card and now, always with the viewer's hand as it is now."""
    seat, distance = seat_of(view), PASS_OFFSET[view.direction]
    deals = Deals(np.zeros((1, 4), np.int64), np.array([distance]), [view.rules])
    deals.hands[0, seat], deals.turn[0] = card_set(view.hand), seat
    if view.trick:
        deals.passed[0, seat] = card_set(view.passed)
        deals.passed[0, (seat - distance) % 4] = card_set(view.received)
        deals.step, deals.turn[0] = PASS_STEPS, (*view.tricks, view.trick)[0].leader
    earlier = []
    for _, card in plays(view):
        earlier.append(deals.take(np.zeros(1, np.intp)))
        deals.move(np.array([NUMBERS[card]]))
    return [*earlier, deals]


def seat_of(view: GameView) -> Seat:
    """The viewer's seat. Raises `ValueError` unless a move is due from it."""
    must_pass = view.phase == "passing" and not view.passed
    if view.seat is None or not (must_pass or view.legal):
        raise ValueError("no move is due in this view")
    return view.seat


class Worlds:
    """Deals the unseen cards in ways that fit a view. One view always gets the same worlds."""

    def __init__(
        self, view: GameView, network: Network, stream: int = 0, bots: BotLevels = NO_BOTS
    ) -> None:
        self.view, self.seat, self.bots = view, seat_of(view), bots
        *self._past, self.known = _timeline(view)
        self.network = network
        self.rng = np.random.default_rng([_fingerprint(view), stream])
        self.others = [(self.seat + offset) % 4 for offset in (1, 2, 3)]
        self._played = [card_set(c for s, c in plays(view) if s == seat) for seat in range(4)]
        unseen = DECK & ~(card_set(view.hand) | sum(self._played))
        self._unseen = np.flatnonzero(unseen & BIT)
        self._odds = self._holder_odds()
        self._ways = _count_ways(self._odds)

    def with_hands(self, hands: Array) -> Deals:
        """The worlds in which the other three seats hold `hands`, as `deal_unseen` gives them.

        The viewer is on turn. In a pass, the others have passed.
        """
        deals = self.known.take(np.zeros(len(hands), np.intp))
        deals.hands[:, self.others] = hands
        if deals.passing:
            deals.turn[:] = self.others[0]
            for _ in range(3 * PASS_SIZE):
                if (level := self.bots[deals.turn[0]] or 0) in _PASSES_BY_RANK:
                    deals.move(beginners.moves(deals, _PASSES_BY_RANK[level]))
                else:
                    deals.move(usual_styles().network.favourites(deals))
        elif self.view.direction != "none":
            self._imagine_passes(deals)
        return deals

    def reshuffled(self, hands: Array) -> Array:
        """`hands` with cards exchanged between the last two seats, as often as their odds allow.

        Hands from `deal_unseen` keep its distribution.
        """
        cards = [members(hands[:, other])[1].reshape(len(hands), -1) for other in (1, 2)]
        odds, pairs = np.zeros((52, 3)), min(each.shape[1] for each in cards)
        odds[self._unseen] = self._odds
        for _ in range(EXCHANGES):
            cards = [self.rng.permuted(each, axis=1) for each in cards]
            second, third = (each[:, :pairs] for each in cards)
            kept, swapped = odds[second, 1] * odds[third, 2], odds[second, 2] * odds[third, 1]
            swaps = self.rng.random(kept.shape) * (kept + swapped) < swapped
            second[swaps], third[swaps] = third[swaps], second[swaps]
        return np.stack([hands[:, 0], *(BIT[each].sum(axis=1) for each in cards)], axis=1)

    def turns_of(self, seat: Seat, deals: Deals) -> Iterator[tuple[Deals, int]]:
        """These worlds as they were at each of the seat's turns, and the card that it then played.

        Only that seat's hand is filled in.
        """
        for position, (player, card) in zip(self._past, plays(self.view), strict=True):
            if player == seat:
                turn = position.take(np.zeros(len(deals), np.intp))
                turn.hands[:, seat] = (deals.hands[:, seat] | self._played[seat]) & ~turn.gone
                turn.passed = deals.passed
                yield turn, NUMBERS[card]

    def log_odds(self, seat: Seat, deals: Deals) -> Array:
        """The seat's part in the logarithm of how often `deal_unseen` gives each of these."""
        rows, cards = members(deals.hands[:, seat])
        odds = self._odds[self._unseen.searchsorted(cards), self.others.index(seat)]
        return np.bincount(rows, np.log(odds), len(deals))

    def _holder_odds(self) -> Array:
        """`[unseen card, other seat]`: the network's guess, and 0 for what cannot be."""
        if self.known.passing:
            return np.ones((len(self._unseen), 3))
        logits = self.network.holder_logits(self.known)[0].astype(np.float64)
        guess = np.exp(logits - logits.max(axis=0))
        guess = (1 - OPEN_MIND) * guess / guess.sum(axis=0) + OPEN_MIND / 3
        for row, seat in enumerate(self.others):
            if attention := ATTENTION.get(self.bots[seat] or 0):  # the network cannot read these
                guess[row] = beginners.holding_odds(self.turns_of(seat, self.known), attention) / 3
            guess[row] *= self._could_hold(seat)
        odds: Array = guess.T[self._unseen]
        return odds

    def _could_hold(self, seat: Seat) -> Array:
        """By card: whether it fits the viewer's pass, and leaves all of the seat's plays legal."""
        is_receiver = seat == (self.seat + PASS_OFFSET[self.view.direction]) % 4
        could: Array = (BIT & card_set(self.view.passed) == 0) | is_receiver
        with_each_card = self.known.take(np.zeros(52, np.intp))
        with_each_card.hands[:, seat] = BIT
        for turn, card in self.turns_of(seat, with_each_card):
            could &= turn.legal() & BIT[card] != 0
        return could

    def deal_unseen(self, count: int) -> Array:
        """Deals hands, as `[world, other seat]`.

        It gives out one card after another, each by the weight of the deals that would remain.
        That samples exactly, and so never runs into a hand that cannot be filled.
        """
        first, second = (
            np.full(count, 13 - self._played[seat].bit_count()) for seat in self.others[:2]
        )
        hands = np.zeros((count, 3), np.int64)
        rows = np.arange(count)
        for card, odds, ways in zip(self._unseen, self._odds, self._ways[1:], strict=True):
            to_first = odds[0] * ways[first - 1, second]
            to_either = to_first + odds[1] * ways[first, second - 1]
            draw = self.rng.random(count) * (to_either + odds[2] * ways[first, second])
            holder = (draw >= to_first).astype(np.intp) + (draw >= to_either)
            hands[rows, holder] |= BIT[card]
            first -= holder == 0
            second -= holder == 1
        return hands

    def _imagine_passes(self, deals: Deals) -> None:
        """Fills in the two passes that the viewer did not see, which their makers remember."""
        for giver in self.others:
            receiver = (giver + PASS_OFFSET[self.view.direction]) % 4
            if receiver != self.seat:
                held = members(deals.hands[:, receiver] | self._played[receiver])[1].reshape(-1, 13)
                # This draws three cards without replacement, each in proportion to its appeal.
                times = self.rng.standard_exponential(held.shape) / _PASS_APPEAL[held]
                picks = np.take_along_axis(held, times.argsort(axis=1)[:, :PASS_SIZE], axis=1)
                deals.passed[:, giver] = BIT[picks].sum(axis=1)


def _count_ways(odds: Array) -> Array:
    """`[k, a, b]`: the weight of all ways to deal the cards from the k-th on.

    The first seat gets `a` of them, the second `b` and the third the rest. A spare row and column
    of zeros at the end answer for an index of -1: a card given to a hand that is full.
    """
    ways = np.zeros((len(odds) + 1, 15, 15))
    ways[-1, 0, 0] = 1
    for k in reversed(range(len(odds))):
        later = ways[k + 1]
        ways[k] = odds[k, 2] * later
        ways[k, 1:14] += odds[k, 0] * later[:13]
        ways[k, :, 1:14] += odds[k, 1] * later[:, :13]
    return ways


def plays(view: GameView) -> list[tuple[Seat, Card]]:
    return [play for trick in (*view.tricks, view.trick) if trick for play in trick.plays]


def _fingerprint(view: GameView) -> int:
    """A seed from the cards and their history, and from nothing about the table or the process."""
    played = [card for _, card in plays(view)]
    parts = (in_order(view.hand), in_order(view.passed), in_order(view.received), played)
    text = "/".join("".join(cards) for cards in parts)
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:8])
