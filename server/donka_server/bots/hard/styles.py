"""The ways in which another seat may be playing.

Play-outs in which everyone is an expert give up on moons that most tables would let through, and
fear traps that few would set. So each seat is taken to play in one of a few styles.
"""

from dataclasses import dataclass

from . import weights
from .network import Network, shipped


@dataclass(frozen=True)
class Style:
    network: Network
    share: float  # of all players, before a card has been seen
    temperature: float  # a player only resembles the network: its logits are divided by this
    whim: float  # and this share of the moves is at random


def styles(own: Network) -> tuple[Style, ...]:
    """The first is the bot's own: an expert. Then a player by rules of thumb, and a gambler."""
    return (
        Style(own, share=0.4, temperature=2.0, whim=0.02),
        Style(shipped(weights.MEDIUM), share=0.2, temperature=1.5, whim=0.04),
        Style(shipped(weights.GAMBLER), share=0.4, temperature=1.1, whim=0.14),
    )
