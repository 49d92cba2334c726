"""The trainable copy of `donka_server.bots.hard.network`, and the critic that teaches it."""

from collections.abc import Mapping, Sequence

import numpy as np
import torch
from torch import Tensor, nn

from donka_server.bots.hard.cardsets import Array
from donka_server.bots.hard.features import policy_inputs
from donka_server.bots.hard.weights import LAYERS

from ..dealing import random_deals
from .critic_inputs import critic_inputs

# The critic's last layer works in units of this many points, to keep its outputs near 1.
POINTS_SCALE = 8.0
MOST_OPTIONS = 13
CRITIC_LAYERS = ("critic1", "critic2", "forecast")


class Standardised(nn.Linear):
    """A first layer that centres and scales its raw inputs, folded into its own weights."""

    mean: Tensor
    scale: Tensor

    def __init__(self, sample: Array, outputs: int) -> None:
        super().__init__(len(sample), outputs)
        # The floor keeps a rare feature from being blown up into a huge one.
        spread = np.maximum(sample.std(axis=1), 0.35)
        self.register_buffer("mean", torch.tensor(sample.mean(axis=1), dtype=torch.float32))
        self.register_buffer("scale", torch.tensor(1 / spread, dtype=torch.float32))

    def folded(self) -> tuple[Tensor, Tensor]:
        weight = self.weight * self.scale
        return weight, self.bias - (weight * self.mean).sum(dim=1)

    def forward(self, input: Tensor) -> Tensor:
        kind = torch.bfloat16 if torch.is_autocast_enabled("cpu") else torch.float32
        return nn.functional.linear(input.to(kind), *self.folded())


class Model(nn.Module):
    def __init__(self, width: int, styles: int = 1) -> None:
        super().__init__()
        situations, facts, open_hands = _sample_inputs()
        self.trunk1 = Standardised(situations, width)
        self.trunk2 = nn.Linear(width, width)
        scorer_width = max(32, width * 3 // 16)
        self.summary = nn.Linear(width, 2 * scorer_width)
        self.facts = Standardised(facts, 2 * scorer_width)
        self.scorer = nn.Linear(2 * scorer_width, scorer_width)
        self.logit = nn.Linear(scorer_width, styles)
        self.holders = nn.Linear(width, 3 * 52)
        self.critic1 = Standardised(open_hands, width)
        self.critic2 = nn.Linear(width, width // 2)
        self.forecast = nn.Linear(width // 2, 4)

    def trunk(self, situations: Array) -> Tensor:
        """The result may have spare rows at its end."""
        hidden: Tensor = self.trunk2(self.trunk1(_padded(situations)).relu_())
        return hidden.relu_()

    def logits(self, trunk: Tensor, facts: Array, counts: Array) -> Tensor:
        """`[position, option]`: the logits, given how many options each position has.

        A model of several styles adds an axis for them.
        """
        positions = np.repeat(np.arange(len(counts)), counts)
        hidden = self.summary(trunk).index_select(0, _padded(positions))
        hidden += self.facts(_padded(facts))
        logits = self.logit(self.scorer(hidden.relu_()).relu_())[: len(facts)].float()
        slots = torch.from_numpy(np.flatnonzero(np.arange(MOST_OPTIONS) < counts[:, None]))
        # Not minus infinity, which would turn the entropy's 0 * log 0 into NaN.
        table = torch.full((len(counts) * MOST_OPTIONS, logits.shape[1]), -1e9)
        return table.index_copy(0, slots, logits).view(len(counts), MOST_OPTIONS, -1).squeeze(2)

    def expected_scores(self, open_hands: Array) -> Tensor:
        """`[position, seat from the one on turn]`, in points above the table's mean."""
        hidden = self.critic2(self.critic1(_padded(open_hands)).relu_()).relu_()
        forecast: Tensor = self.forecast(hidden)
        return forecast[: len(open_hands)].float() * POINTS_SCALE

    def arrays(self, layers: Sequence[str] = LAYERS) -> dict[str, Array]:
        """The weights as the bot reads them. It has no use for the critic's."""
        arrays = {}
        for name in layers:
            layer = getattr(self, name)
            weight, bias = (
                layer.folded() if isinstance(layer, Standardised) else (layer.weight, layer.bias)
            )
            arrays[f"{name}.weight"] = weight.detach().T.numpy().astype(np.float16)
            arrays[f"{name}.bias"] = bias.detach().numpy().astype(np.float16)
        return arrays

    def adopt(self, arrays: Mapping[str, Array], layers: Sequence[str] = LAYERS) -> None:
        """The reverse of `arrays`. The other layers stay as they are."""
        for name in layers:
            layer = getattr(self, name)
            layer.weight.data[:] = torch.from_numpy(arrays[f"{name}.weight"]).T
            layer.bias.data[:] = torch.from_numpy(arrays[f"{name}.bias"])
            if isinstance(layer, Standardised):  # the weights were written for raw inputs
                layer.bias.data += (layer.weight.data * layer.mean).sum(dim=1)
                layer.weight.data /= layer.scale


def _padded(rows: Array) -> Tensor:
    """Rounds the number of rows up to one of a few sizes.

    PyTorch compiles a bfloat16 kernel for each new shape, which costs more than running it.
    """
    step = max(16, 1 << max(len(rows).bit_length() - 5, 0))
    spare = np.zeros((-len(rows) % step, *rows.shape[1:]), rows.dtype)
    return torch.from_numpy(np.concatenate([rows, spare]))


def _sample_inputs() -> tuple[Array, Array, Array]:
    """The three kinds of input as they occur in random play, to size and standardise them by."""
    rng = np.random.default_rng(0)
    deals = random_deals(rng, 128, house_rule_share=0.3)
    situations, facts, open_hands = [], [], []
    while not deals.over:
        inputs = policy_inputs(deals, deals.options())
        situations.append(inputs.situations)
        facts.append(inputs.facts)
        open_hands.append(critic_inputs(deals))
        draws = np.zeros((len(deals), 52))
        draws[inputs.positions, inputs.cards] = 1 + rng.random(len(inputs.cards))
        deals.move(draws.argmax(axis=1))
    return np.hstack(situations), np.hstack(facts), np.hstack(open_hands)
