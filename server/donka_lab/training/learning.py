"""One step of learning: PPO for the policy, and plain regression for the critic and the guesser."""

import numpy as np
import torch
from torch import Tensor

from donka_server.bots.hard.cardsets import BIT, Array
from donka_server.bots.hard.weights import LAYERS

from .model import MOST_OPTIONS, POINTS_SCALE, Model
from .muon import Muon
from .schedule import Pace
from .selfplay import Experience

CLIP = 0.2
DRIFT_PENALTY = 1e-5
GUESSED = 512  # this many positions of a step also teach who holds the unseen cards


def make_optimizers(model: Model, name: str) -> list[torch.optim.Optimizer]:
    """Adam for everything, or Muon for the large matrices and Adam for the rest.

    Each has two groups of parameters: the policy's, and the critic's.
    """
    large = ("trunk1", "trunk2", "summary", "facts", "scorer", "critic1", "critic2")
    matrices = {f"{layer}.weight" for layer in large if name == "muon"}
    rest = dict(model.named_parameters()).keys() - matrices
    adam = torch.optim.Adam(_groups(model, rest), fused=True)
    if not matrices:
        return [adam]
    return [Muon(_groups(model, matrices)), adam]


def _groups(model: Model, names: set[str]) -> list[dict[str, list[Tensor]]]:
    policy: list[Tensor] = []
    critic: list[Tensor] = []
    for name, parameter in model.named_parameters():
        if name in names:
            (policy if name.partition(".")[0] in LAYERS else critic).append(parameter)
    return [{"params": policy}, {"params": critic}]


def most_telling(played: Experience, rng: np.random.Generator) -> Experience:
    """About a third of the decisions, weighted to stand for all of them.

    The gradient of a decision is as large as its surprise, times how far from certain the choice
    was. Most have next to none, and learning from them would take most of the time.
    """
    uncertainty = 1 - np.exp(played.log_probabilities)
    interest = np.abs(played.points_saved) * (uncertainty + 0.25)
    chance = np.clip(0.36 * interest / (interest.mean() + 1e-9), 0.08, 1)
    rows = np.flatnonzero(rng.random(len(played)) < chance)
    kept = played.take(rows)
    kept.weights = 1 / chance[rows]
    return kept


def loss(model: Model, batch: Experience, pace: Pace) -> tuple[Tensor, str]:
    """What a step should lessen, and a report on its parts.

    Curiosity lifts even the least likely cards, on which an entropy bonus has no more grip.
    Without it the policy stops trying the odd-looking cards that make or break a moon.
    """
    shares = torch.from_numpy(batch.weights / batch.weights.sum())
    trunk = model.trunk(batch.situations)
    logits = model.logits(trunk, batch.facts, batch.option_counts)
    log_policy = logits.log_softmax(dim=1)
    chosen = log_policy.gather(1, torch.from_numpy(batch.choices)[:, None]).flatten()
    ratio = (chosen - torch.from_numpy(batch.log_probabilities)).exp()
    points_saved = torch.from_numpy(batch.points_saved)
    advantage = points_saved - (shares * points_saved).sum()
    advantage /= (shares * advantage.square()).sum().sqrt() + 1e-6
    gain = torch.minimum(ratio * advantage, ratio.clamp(1 - CLIP, 1 + CLIP) * advantage)
    entropy = -(log_policy.exp() * log_policy).sum(dim=1)
    counts = batch.option_counts[:, None]
    evenly = torch.from_numpy(((np.arange(MOST_OPTIONS) < counts) / counts).astype(np.float32))
    breadth = (evenly * log_policy).sum(dim=1)

    forecasts = model.expected_scores(batch.open_hands)
    critic = (forecasts - torch.from_numpy(batch.outcomes)).square().mean(dim=1)

    guessed = min(len(batch), GUESSED)
    guess = _guess_error(model, trunk[:guessed], batch.hidden_hands[:guessed])

    each = critic / POINTS_SCALE**2 - gain - pace.entropy_bonus * entropy - pace.curiosity * breadth
    # Only differences between logits matter, so nothing else stops them all from drifting off
    # together to where bfloat16 can no longer tell them apart.
    drift = logits.logsumexp(dim=1).square().mean()
    critic_error = (shares * critic).sum().sqrt()  # in points
    report = f"entropy {(shares * entropy).sum():.2f}  critic error {critic_error:.2f}"
    total = (shares * each).sum() + guess + DRIFT_PENALTY * drift
    return total, f"{report}  guess error {guess:.3f}"


def _guess_error(model: Model, trunk: Tensor, hidden_hands: Array) -> Tensor:
    """The cross-entropy a card. Knowing nothing scores ln 3."""
    held = torch.from_numpy(hidden_hands[:, :, None] & BIT != 0)
    log_guess: Tensor = model.holders(trunk).float().view(-1, 3, 52).log_softmax(dim=1)
    return -(log_guess * held).sum() / held.sum().clamp(min=1)
