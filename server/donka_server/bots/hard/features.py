"""The network's inputs: small whole numbers, one row a feature and one column a position.

Seats are counted from the one on turn, which is 0. Hands and passes are read only through
`Sight`, which holds no hidden card. The shipped weights fit exactly these rows in this order, so
any change here means training again.
"""

from dataclasses import dataclass

import numpy as np

from .cardsets import (
    BIT,
    DECK,
    DIAMONDS,
    HIGHEST,
    JACK,
    LOWEST,
    PENALTY_OF,
    QUEEN,
    RANK_OF,
    SPADES,
    SUIT_OF,
    SUIT_SET,
    Array,
    close_ranks,
    holdings,
    members,
    size,
)
from .simulator import LED, SEATS, TRACES, VOID, Deals

_FOUR = SEATS[:, None]
KEY_CARDS = BIT[[QUEEN, QUEEN + 1, QUEEN + 2, JACK]][:, None]
_SAME_SUIT = SUIT_SET[SUIT_OF]
BELOW = _SAME_SUIT & (BIT - 1)
ABOVE = _SAME_SUIT & ~BELOW & ~BIT


@dataclass(frozen=True)
class Inputs:
    """What the policy is given: each position once, and facts about each card on offer in it."""

    situations: Array  # [feature, position]
    facts: Array  # [feature, option]
    positions: Array  # by option: the position that it belongs to
    cards: Array  # by option

    def by_card(self, values: Array) -> Array:
        """`[position, card]`: each option's value, and minus infinity for the other cards."""
        table = np.full((self.situations.shape[1], 52), -np.inf, np.float32)
        table[self.positions, self.cards] = values
        return table

    def part(self, start: int, stop: int) -> "Inputs":
        """The positions from `start` up to `stop`."""
        options = slice(*self.positions.searchsorted([start, stop]))
        situations, positions = self.situations[:, start:stop], self.positions[options] - start
        return Inputs(situations, self.facts[:, options], positions, self.cards[options])


class Sight:
    """What the seat on turn knows in each deal."""

    def __init__(self, deals: Deals) -> None:
        cells = cells_from_turn(deals)
        self.hand = deals.hands.take(cells[0])
        self.passed = deals.passed.take(cells[0])
        self.unseen = DECK & ~(self.hand | deals.gone | deals.trick)
        self.received = np.zeros_like(self.hand)
        if deals.passing:
            self.unseen &= ~self.passed
        else:
            giver = (cells[0] & ~3) + ((deals.turn - deals.pass_distance) & 3)
            self.received = deals.passed.take(giver)
        # Cards that I passed and have not seen since are known to be in one hand.
        self.placed = self.passed if deals.passing else self.passed & self.unseen
        traces = deals.traces.reshape(-1, 4, len(TRACES)).take(cells, axis=0)
        self.traces = np.ascontiguousarray(traces.transpose(3, 0, 2, 1))  # [trace, seat, suit, n]


def policy_inputs(deals: Deals, options: Array) -> Inputs:
    sight = Sight(deals)
    positions, cards = members(options)
    facts = _card_facts(deals, sight, positions, cards)
    return Inputs(_situations(deals, sight), facts, positions, cards)


def _situations(deals: Deals, sight: Sight) -> Array:
    mine, unseen = holdings(sight.hand), holdings(sight.unseen)
    placed, received = holdings(sight.placed), holdings(sight.received)
    closed = close_ranks(mine, mine | unseen)
    lengths = size(mine)
    passed_to = (deals.pass_distance == _FOUR[1:])[:, None]
    return stack(
        len(deals),
        *public_state(deals),
        low_bits(mine, 13),
        low_bits(unseen, 13),
        low_bits(closed, 8),
        top_bits(closed, mine | unseen, 4),
        lengths,
        lengths == 0,
        lengths == 1,
        lengths == 2,
        size(unseen),
        size(sight.hand & BELOW[QUEEN]),
        size(sight.unseen & BELOW[QUEEN]),
        sight.traces[:, 1:],
        sight.traces[VOID, 0],
        passed_to * size(placed),
        passed_to & (sight.placed & KEY_CARDS != 0),
        HIGHEST.take(placed),
        LOWEST.take(placed),
        passed_to[::-1] * size(received),
        HIGHEST.take(received),
        LOWEST.take(received),
        sight.received & KEY_CARDS != 0,
    )


def public_state(deals: Deals) -> list[Array]:
    """The rules, the step, the points and the trick: what anyone at the table can see."""
    cells = cells_from_turn(deals)
    penalties = deals.penalties.take(cells)
    has_points = penalties > 0
    scorers = has_points.sum(axis=0)
    in_trick = deals.trick != 0
    chosen = np.full(len(deals), deals.step % 3 if deals.passing else -1)
    return [
        deals.queen_breaks_hearts,
        deals.first_trick_points,
        deals.jack_counts,
        deals.pass_distance == _FOUR,
        size(deals.gone) // 4,
        deals.gone == 0,
        (size(deals.trick) == _FOUR) & (not deals.passing),
        chosen == _FOUR[:3],
        deals.hearts_broken,
        penalties,
        has_points,
        penalties * (scorers == 1),
        scorers == 0,
        scorers > 1,
        deals.took_jack.take(cells),
        (SUIT_OF[deals.winning_card] == _FOUR) & in_trick,
        ((deals.winning_seat - deals.turn) & 3 == _FOUR[1:]) & in_trick,
        RANK_OF[deals.winning_card] * in_trick,
        deals.trick_penalty,
        deals.trick_penalty > 0,
        deals.trick & KEY_CARDS != 0,
    ]


def _card_facts(deals: Deals, sight: Sight, at: Array, cards: Array) -> Array:
    suit = SUIT_OF[cards]
    hand, unseen, jack_counts = sight.hand[at], sight.unseen[at], deals.jack_counts[at]
    above, below = ABOVE[cards], BELOW[cards]
    mine, theirs = hand & _SAME_SUIT[cards], unseen & _SAME_SUIT[cards]
    higher_out, lower_out = size(unseen & above), size(unseen & below)
    higher_mine, lower_mine = size(hand & above), size(hand & below)

    in_trick = deals.trick[at] != 0
    leading = ~in_trick & (not deals.passing)
    best = deals.winning_card[at]
    follows = (suit == SUIT_OF[best]) & in_trick
    ahead = follows & (cards > best) | leading
    ducks = follows & ~ahead

    # The seats still to play to this trick are the next ones clockwise.
    seats_to_come = 3 - size(deals.trick)
    by_suit = suit * len(deals) + at
    voids = sight.traces[VOID]
    is_to_come = (seats_to_come >= _FOUR)[1:, None]
    voids_to_come = (voids[1:] * is_to_come).sum(axis=0, dtype=np.uint8).take(by_suit)
    placed_to_come = (sight.placed * (deals.pass_distance <= seats_to_come))[at]
    takes = ahead & ((higher_out == 0) | (voids_to_come == seats_to_come[at]))
    at_stake = deals.trick_penalty[at] + PENALTY_OF[cards]
    queen_out = unseen & BIT[QUEEN] != 0
    over_queen = (suit == SPADES) & (cards > QUEEN)
    over_jack = (suit == DIAMONDS) & (cards > JACK) & jack_counts
    return stack(
        len(cards),
        suit == _FOUR,
        RANK_OF[cards],
        cards == QUEEN,
        over_queen & queen_out,
        (suit == SPADES) & queen_out,
        mine & BIT[QUEEN] != 0,
        (cards == JACK) & jack_counts,
        over_jack & (unseen & BIT[JACK] != 0),
        ahead & jack_counts & (deals.trick[at] & BIT[JACK] != 0),
        higher_out,
        higher_out == 0,
        lower_out,
        lower_out == _FOUR[:3],
        higher_mine,
        higher_mine == 0,
        lower_mine,
        lower_mine == 0,
        size(mine) == _FOUR[1:3],
        theirs == 0,
        size(theirs & ((mine & -mine) - 1)),  # how many can get under my lowest of the suit
        ahead,
        takes,
        ahead * at_stake,
        takes & (at_stake > 0),
        ducks,
        ducks & (hand & above & BELOW[best] == 0),  # the highest card that still ducks
        ~follows & in_trick,
        voids_to_come,
        ahead & queen_out & (voids_to_come > 0),
        voids[1:].sum(axis=0, dtype=np.uint8).take(by_suit),
        sight.traces[LED].sum(axis=0, dtype=np.uint8).take(by_suit),
        size(placed_to_come & above),
        size(placed_to_come & below),
        sight.received[at] & BIT[cards] != 0,
    )


def cells_from_turn(deals: Deals) -> Array:
    """`[seat, deal]`: indices into a flattened array by seat, starting at the seat on turn."""
    cells: Array = np.arange(0, 4 * len(deals), 4) + ((deals.turn + _FOUR) & 3)
    return cells


def low_bits(held: Array, count: int) -> Array:
    bits: Array = held[..., None, :] >> np.arange(count, dtype=np.uint16)[:, None] & 1
    return bits


def top_bits(closed: Array, live: Array, count: int) -> Array:
    """Whether each of the `count` highest live cards of a suit is in these closed holdings."""
    return low_bits((closed << count) >> size(live), count)


def stack(width: int, *blocks: Array) -> Array:
    rows = [block.reshape(-1, width) for block in blocks]
    return np.concatenate(rows, dtype=np.uint8, casting="unsafe")
