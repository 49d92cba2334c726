"""The trained network, run on NumPy. `donka_lab.training.model` is the one that trains."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from . import weights
from .cardsets import Array, lowest_card, size
from .features import Inputs, policy_inputs
from .simulator import Deals


class Network:
    """A policy that rates cards, and a guess at who holds the unseen ones."""

    def __init__(self, arrays: Mapping[str, Array]) -> None:
        _keep_freed_memory()
        self.arrays = {name: np.ascontiguousarray(a, np.float32) for name, a in arrays.items()}

    def logits(self, inputs: Inputs) -> Array:
        """By option: the logarithm, up to a constant, of how likely the policy is to choose it."""
        return self.logits_by_style(inputs)[:, 0]

    def logits_by_style(self, inputs: Inputs) -> Array:
        """`[option, style]`: the logits of a network that has learned several ways to play."""
        summary = self._layer("summary", self._trunk(inputs))
        hidden = self._layer("facts", inputs.facts.astype(np.float32).T)
        hidden += summary.take(inputs.positions, axis=0)
        hidden = _relu(self._layer("scorer", _relu(hidden)))
        return self._layer("logit", hidden)

    def card_logits(self, deals: Deals, options: Array) -> Array:
        """`[deal, card]`: the logits of the cards on offer, and minus infinity for the rest."""
        inputs = policy_inputs(deals, options)
        return inputs.by_card(self.logits(inputs))

    def favourites(self, deals: Deals) -> Array:
        """The card that the policy likes best in each deal. Forced moves skip the network."""
        options = deals.options()
        cards = lowest_card(options)
        free = np.flatnonzero(size(options) > 1)
        if len(free):
            cards[free] = self.card_logits(deals.take(free), options[free]).argmax(axis=1)
        return cards

    def holder_logits(self, deals: Deals) -> Array:
        """`[deal, seat, card]`: which of the other three seats holds each unseen card."""
        trunk = self._trunk(policy_inputs(deals, deals.options()))
        return self._layer("holders", trunk).reshape(-1, 3, 52)

    def _trunk(self, inputs: Inputs) -> Array:
        hidden = _relu(self._layer("trunk1", inputs.situations.astype(np.float32).T))
        return _relu(self._layer("trunk2", hidden))

    def _layer(self, name: str, values: Array) -> Array:
        result: Array = values @ self.arrays[f"{name}.weight"]
        result += self.arrays[f"{name}.bias"]
        return result


def load(path: Path, layers: Sequence[str] = weights.LAYERS) -> Network:
    """Raises `WeightsError` unless the file is whole and has these layers."""
    weights.check(path, layers=layers)
    with np.load(path) as arrays:
        return Network(arrays)


@cache
def shipped(path: Path = weights.PATH) -> Network:
    """A network in the package, read once a process."""
    return load(path)


def _keep_freed_memory() -> None:
    """Stops glibc from returning each layer's memory to the system and fetching it again.

    That can take as long as the arithmetic. After glibc frees a block this large, it keeps as much.
    """
    np.empty(16 << 20, np.uint8)


def _relu(values: Array) -> Array:
    # Against a row of zeros NumPy is three times as fast as against the number 0.
    np.maximum(values, np.zeros(values.shape[1], np.float32), out=values)
    return values
