"""The ways in which another seat may be playing.

Play-outs in which everyone is an expert give up on moons that most tables would let through, and
fear traps that few would set. So each seat is taken to play in one of a few styles. The hard bot
infers every seat's style. The coach is told which seats are bots, and of what level.
"""

from dataclasses import dataclass

from . import weights
from .network import Network, shipped

EXPERT = 0  # the first style, and the bot's own
IMITATED = 3
"""How many styles the network imitates. Level n from 1 to 3 is style `IMITATED + n - 1`."""

SHARES_AT_LEVEL = {4: (0, 1, 0), 5: (0, 1, 0), 6: (0.5, 0.5, 0), 7: (1, 0, 0), 8: (1, 0, 0)}


@dataclass(frozen=True)
class Styles:
    network: Network  # gives a logit for each style
    shares: tuple[float, ...]  # of all players, before a card has been seen
    whims: tuple[float, ...]  # the share of a player's moves that is at random
    temperature: float = 1.0  # the logits are divided by this


def usual_styles() -> Styles:
    """An expert, a player by rules of thumb, and a gambler."""
    return Styles(shipped(weights.STYLES), (0.4, 0.2, 0.4), whims=(0.02, 0.04, 0.14))
