"""Weighs worlds by how well each explains the way that the others have played.

The network's guess at who holds what treats each card by itself. It cannot say that a seat which
led that card holds either both of these or neither. Replaying the deal in each world can, and it
also shows in which style each seat is playing.
"""

import numpy as np

from donka_protocol.cards import Seat
from donka_server.bots.novice import ATTENTION

from . import beginners
from .cardsets import Array, lowest_card, size
from .features import policy_inputs
from .simulator import Deals
from .styles import IMITATED, SHARES_AT_LEVEL, Styles
from .worlds import Worlds

# Worlds are dealt by the network's guess, which rests on both the pass and the others' play. The
# play is weighed again here, so this share of the guess is taken out, or it would count twice.
COUNTED_ALREADY = 0.6
# The evidence is softened by this power, or nearly all the weight would fall on a few worlds.
TRUST = 0.85
# How many hands are drawn for the first rival, as a share of the worlds. Likely ones are reused.
FIRST_DRAWS = 0.6
_NEVER = 1e-30  # stands for a chance of 0, which has no logarithm


class Belief:
    """Distinct worlds with weights, ordered so that the first few are a fair sample of them all.

    That is priority sampling: worlds are ranked by their weight over a random number, and each
    that is used weighs at least as much as the best rank that was left out.
    """

    def __init__(self, worlds: Worlds, draws: int, styles: Styles) -> None:
        hands, players = _deal_promising(worlds, draws, styles)
        hands, first, repeats = np.unique(hands, axis=0, return_index=True, return_counts=True)
        deals, weights = worlds.with_hands(hands), repeats.astype(np.float64)
        deals.players = players[first]
        for seat in worlds.others[1:]:
            weights *= _weigh(worlds, deals, seat, styles)
        priorities = weights / (1 - worlds.rng.random(len(weights)))
        order = np.argsort(-priorities, kind="stable")
        self._worlds = deals.take(order)
        self._weights, self._repeats = weights[order], repeats[order]
        self._priorities = np.append(priorities[order], 0)

    def __len__(self) -> int:
        return len(self._worlds)

    def worlds(self, count: int) -> Deals:
        """The first `count` worlds, or as many as there are."""
        return self._worlds.take(np.arange(min(count, len(self))))

    def average(self, values: Array) -> tuple[Array, Array]:
        """For `[row, world]` over the first worlds: each row's mean, and its standard error."""
        count = values.shape[1]
        weights, cut = self._weights[:count], self._priorities[count]
        shares = np.maximum(weights, cut) / np.maximum(weights, cut).sum()
        # Late in a deal few worlds are left, and each was drawn so often that its weight is sure.
        noise = shares**2 / np.where(weights > cut, self._repeats[:count], 1)
        means = values @ shares
        squares = (values - means[:, None]) ** 2
        variances = squares @ noise / max(1 - noise.sum(), 1e-9)
        # A few heavy worlds may agree by chance, so the light ones have a say in the error too.
        return means, np.sqrt(np.maximum(variances, squares.mean(axis=1) * noise.sum()))


def _deal_promising(worlds: Worlds, draws: int, styles: Styles) -> tuple[Array, Array]:
    """Deals hands and styles, having weighed the first of the other seats.

    Its hopeless hands are dropped before the other seats cost anything. A likely one comes many
    times, with the rest of the cards shared out afresh.
    """
    hands = worlds.deal_unseen(round(FIRST_DRAWS * draws))
    deals = worlds.with_hands(hands)
    totals = _weigh(worlds, deals, worlds.others[0], styles).cumsum()
    picks = totals.searchsorted((np.arange(draws) + worlds.rng.random()) / draws * totals[-1])
    return worlds.reshuffled(hands[picks]), deals.players[picks]


def _weigh(worlds: Worlds, deals: Deals, seat: Seat, styles: Styles) -> Array:
    """By world: the seat's part in its weight. Also gives the seat a style in each."""
    logs = log_likelihoods(worlds, deals, seat, styles)
    # A style is drawn as often as it explains the seat's play in that world.
    deals.players[:, seat] = (logs + worlds.rng.gumbel(size=logs.shape)).argmax(axis=1)
    counted = COUNTED_ALREADY
    if (level := worlds.bots[seat]) in ATTENTION:  # its guess came from its play alone
        deals.players[:, seat], counted = IMITATED + level - 1, 1.0
    evidence = np.logaddexp.reduce(logs, axis=1) - counted * worlds.log_odds(seat, deals)
    weights: Array = np.exp(TRUST * (evidence - evidence.max()))
    return weights


def log_likelihoods(worlds: Worlds, deals: Deals, seat: Seat, styles: Styles) -> Array:
    """`[world, style]`: the log chance that the seat has that style, and played as it did."""
    # Late in a deal, many worlds give a seat the same hand.
    _, first, same = np.unique(deals.hands[:, seat], return_index=True, return_inverse=True)
    deals, level = deals.take(first), worlds.bots[seat] or 0
    shares = SHARES_AT_LEVEL.get(level, styles.shares)
    logs: Array = np.tile(np.log(np.maximum(shares, _NEVER)), (len(deals), 1))
    for turn, card in worlds.turns_of(seat, deals):
        if level in ATTENTION:
            logs += np.log(beginners.chances(turn, card, ATTENTION[level]))[:, None]
        else:
            logs += np.log(_chances(turn, card, styles))
    return logs.take(same, axis=0)


def _chances(deals: Deals, card: int, styles: Styles) -> Array:
    """`[deal, style]`: the chance that the seat on turn plays `card`."""
    legal, options, run = deals.legal(), deals.options(), deals.equals_of(card)
    policy = np.ones((len(deals), len(styles.shares)))
    if len(free := np.flatnonzero(size(options) > 1)):
        inputs = policy_inputs(deals.take(free), options[free])
        is_chosen = inputs.cards == lowest_card(run[free])[inputs.positions]
        logits = styles.network.logits_by_style(inputs).astype(np.float64) / styles.temperature
        odds = np.exp(logits - logits[is_chosen][inputs.positions])
        first_options = inputs.positions.searchsorted(np.arange(len(free)))
        policy[free] = 1 / np.add.reduceat(odds, first_options)
    whims = np.array(styles.whims)
    # A network chooses a run of equal cards, and any card of it is then as likely as another.
    chances: Array = (1 - whims) * policy / size(run)[:, None] + whims / size(legal)[:, None]
    return chances
