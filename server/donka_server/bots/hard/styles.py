"""The ways in which another seat may be playing.

Play-outs in which everyone is an expert give up on moons that most tables would let through, and
fear traps that few would set. So each seat is taken to play in one of a few styles.
"""

from dataclasses import dataclass

from . import weights
from .network import Network, shipped

EXPERT = 0  # the first style, and the bot's own


@dataclass(frozen=True)
class Styles:
    network: Network  # gives a logit for each style
    shares: tuple[float, ...]  # of all players, before a card has been seen
    whims: tuple[float, ...]  # the share of a player's moves that is at random
    temperature: float = 1.0  # the logits are divided by this


def usual_styles() -> Styles:
    """An expert, a player by rules of thumb, and a gambler."""
    return Styles(shipped(weights.STYLES), shares=(0.4, 0.2, 0.4), whims=(0.02, 0.04, 0.14))
