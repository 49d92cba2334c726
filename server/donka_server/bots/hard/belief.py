"""Weighs worlds by how well each explains the way that the others have played.

The network's guess at who holds what treats each card by itself. It cannot say that a seat which
led that card holds either both of these or neither. Replaying the deal in each world can.
"""

import numpy as np

from .cardsets import NUMBERS, Array, lowest_card, size
from .features import policy_inputs
from .network import Network
from .simulator import Deals
from .worlds import Worlds, plays

# A seat is taken to play either much like the network or only loosely so, whichever explains its
# cards better. For each style: what the logits are divided by, and the share of random moves.
TEMPERATURES = np.array([1.5, 4.0])[:, None]
WHIMS = np.array([0.04, 0.15])[:, None]

# The guess that dealt a world has read the same play, which must not count twice. The rest of
# the guess is what it knows of the pass.
COUNTED_ALREADY = 0.6


class Belief:
    """Different worlds with weights, in such an order that any first few stand for them all.

    That is priority sampling: worlds are ranked by their weight over a random number, and one
    that got in by luck counts for as much as the best priority that was left out.
    """

    def __init__(self, worlds: Worlds, draws: int) -> None:
        hands, repeats = np.unique(worlds.deal_unseen(draws), axis=0, return_counts=True)
        deals = worlds.with_hands(hands)
        evidence = -COUNTED_ALREADY * worlds.log_odds(hands)
        if not deals.passing:
            evidence += log_likelihood(worlds, deals)
        weights = repeats * np.exp(evidence - evidence.max())
        priorities = weights / (1 - worlds.rng.random(len(weights)))
        order = np.argsort(-priorities, kind="stable")
        self._worlds = deals.take(order)
        self._weights, self._repeats = weights[order], repeats[order]
        self._priorities = np.append(priorities[order], 0)

    def __len__(self) -> int:
        return len(self._worlds)

    def worlds(self, count: int, skip: int = 0) -> Deals:
        """The first `count` after `skip`, or as many as there are."""
        return self._worlds.take(np.arange(len(self))[skip : skip + count])

    def average(self, values: Array) -> tuple[Array, Array]:
        """For `[row, world]` over the first worlds: each row's mean, and its standard error."""
        count = values.shape[1]
        weights, cut = self._weights[:count], self._priorities[count]
        shares = np.maximum(weights, cut) / np.maximum(weights, cut).sum()
        # Late in a deal few worlds are left, and each was drawn so often that its weight is sure.
        noise = shares**2 / np.where(weights > cut, self._repeats[:count], 1)
        means = values @ shares
        variances = (values - means[:, None]) ** 2 @ noise / max(1 - noise.sum(), 1e-9)
        return means, np.sqrt(variances)


def log_likelihood(worlds: Worlds, deals: Deals) -> Array:
    """By world: the logarithm of the chance that the others would have played as they did."""
    replay = worlds.rewound(deals)
    logs = np.zeros((4, len(WHIMS), len(deals)))
    for seat, name in plays(worlds.view):
        if seat != worlds.seat:
            logs[seat] += np.log(_chances(replay, NUMBERS[name], worlds.network))
        replay.move(np.full(len(deals), NUMBERS[name]))
    total: Array = np.logaddexp.reduce(logs, axis=1).sum(axis=0)
    return total


def _chances(deals: Deals, card: int, network: Network) -> Array:
    """`[style, world]`: the chance that the seat on turn plays `card`."""
    legal, options, run = deals.legal(), deals.options(), deals.equals_of(card)
    policy = np.ones((len(TEMPERATURES), len(deals)))
    if len(free := np.flatnonzero(size(options) > 1)):
        inputs = policy_inputs(deals.take(free), options[free])
        logits = network.logits(inputs)
        chosen = logits[inputs.cards == lowest_card(run[free])[inputs.positions]]
        odds = np.exp((logits - chosen[inputs.positions]) / TEMPERATURES)
        policy[:, free] = [1 / np.bincount(inputs.positions, row) for row in odds]
    # The network chooses a run of equal cards, and any card of it is then as likely as another.
    chances: Array = (1 - WHIMS) * policy / size(run) + WHIMS / size(legal)
    return chances
