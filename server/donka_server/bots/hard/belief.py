"""Weighs worlds by how well each explains the way that the others have played.

The network's guess at who holds what treats each card by itself. It cannot say that a seat which
led that card holds either both of these or neither. Replaying the deal in each world can, and it
also shows in which style each seat is playing.
"""

from collections.abc import Sequence

import numpy as np

from .cardsets import NUMBERS, Array, lowest_card, size
from .features import policy_inputs
from .simulator import Deals
from .styles import Style, styles
from .worlds import Worlds, plays

# The guess that dealt a world has read the same play, which must not count twice. The rest of
# the guess is what it knows of the pass.
COUNTED_ALREADY = 0.6
# Taken at its word, the evidence would put nearly all the weight on a few worlds.
TRUST = 0.85


class Belief:
    """Different worlds with weights, in such an order that any first few stand for them all.

    That is priority sampling: worlds are ranked by their weight over a random number, and one
    that got in by luck counts for as much as the best priority that was left out.
    """

    def __init__(self, worlds: Worlds, draws: int) -> None:
        hands, repeats = np.unique(worlds.deal_unseen(draws), axis=0, return_counts=True)
        deals = worlds.with_hands(hands)
        logs = log_likelihoods(worlds, deals)
        # In each world a seat gets a style, as often as that style explains its play there.
        deals.players = (logs + worlds.rng.gumbel(size=logs.shape)).argmax(axis=2)
        evidence = np.logaddexp.reduce(logs, axis=2).sum(axis=1)
        evidence -= COUNTED_ALREADY * worlds.log_odds(hands)
        weights = repeats * np.exp(TRUST * (evidence - evidence.max()))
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


def log_likelihoods(worlds: Worlds, deals: Deals) -> Array:
    """`[world, seat, style]`: the log chance that the seat has that style, and played as it did.

    The viewer has the first style.
    """
    known = styles(worlds.network)
    logs = np.tile(np.log([style.share for style in known]), (len(deals), 4, 1))
    logs[:, worlds.seat, 1:] = -np.inf
    if not deals.passing:
        replay = worlds.rewound(deals)
        for seat, name in plays(worlds.view):
            if seat != worlds.seat:
                logs[:, seat] += np.log(_chances(replay, NUMBERS[name], known))
            replay.move(np.full(len(deals), NUMBERS[name]))
    return logs


def _chances(deals: Deals, card: int, known: Sequence[Style]) -> Array:
    """`[world, style]`: the chance that the seat on turn plays `card`."""
    legal, options, run = deals.legal(), deals.options(), deals.equals_of(card)
    policy = np.ones((len(deals), len(known)))
    if len(free := np.flatnonzero(size(options) > 1)):
        inputs = policy_inputs(deals.take(free), options[free])
        is_chosen = inputs.cards == lowest_card(run[free])[inputs.positions]
        for number, style in enumerate(known):
            logits = style.network.logits(inputs).astype(np.float64) / style.temperature
            odds = np.exp(logits - logits[is_chosen][inputs.positions])
            policy[free, number] = 1 / np.bincount(inputs.positions, odds)
    whims = np.array([style.whim for style in known])
    # A network chooses a run of equal cards, and any card of it is then as likely as another.
    chances: Array = (1 - whims) * policy / size(run)[:, None] + whims / size(legal)[:, None]
    return chances
