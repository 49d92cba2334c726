"""The critic's inputs. It judges moves in training only, and so may see every card."""

import numpy as np

from donka_server.bots.hard.cardsets import HIGHEST, QUEEN, Array, close_ranks, holdings, size
from donka_server.bots.hard.features import (
    ABOVE,
    BELOW,
    KEY_CARDS,
    cells_from_turn,
    low_bits,
    public_state,
    stack,
    top_bits,
)
from donka_server.bots.hard.simulator import Deals

from .schedule import MOST_RIVALS


def critic_inputs(deals: Deals) -> Array:
    """All four hands, the state of play, and who sits where.

    Cards being passed count where they will arrive.
    """
    cells = cells_from_turn(deals)
    hands = (deals.hands | deals.incoming() if deals.passing else deals.hands).take(cells)
    by_suit = holdings(hands)
    live = np.bitwise_or.reduce(by_suit)
    lengths = size(by_suit)
    closed = close_ranks(by_suit, live)
    return stack(
        len(deals),
        *public_state(deals),
        low_bits(closed, 8),
        top_bits(closed, live, 3),
        lengths,
        lengths == 0,
        lengths == 1,
        HIGHEST.take(closed),
        hands[:, None] & KEY_CARDS != 0,
        size(hands & BELOW[QUEEN]),
        size(hands & ABOVE[deals.winning_card]) * (deals.cards_down > 0),
        hands & BELOW[deals.winning_card] * (deals.cards_down > 0) != 0,
        size(deals.passed.take(cells)) * deals.passing,
        deals.players.take(cells[1:])[:, None] == np.arange(1, MOST_RIVALS + 1)[:, None],
    )
