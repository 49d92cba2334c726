"""A training run: play, learn, report, save, until its time is used up."""

import time
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import numpy as np
import torch

from donka_process.command import UsageError
from donka_server.bots.hard import network
from donka_server.bots.hard.cardsets import Array
from donka_server.bots.hard.weights import LAYERS

from ..dealing import HOUSE_RULE_SHARE, random_deals
from . import learning, schedule, selfplay
from .model import CRITIC_LAYERS, Model
from .muon import has_bfloat16
from .schedule import Settings

RIVALS_SHARE = 0.5  # of the other three seats, in a run `--among` rivals
SECONDS_BETWEEN_SAVES = 30
DECISIONS_A_STEP = {"muon": 3072, "adam": 2048}  # Muon's steps are slow, so it takes fewer


class Run:
    """A run keeps its files in a folder: `checkpoint.pt`, `weights.npz` and `critic.npz`."""

    def __init__(self, folder: Path, settings: Settings) -> None:
        torch.set_num_threads(1)
        torch.manual_seed(settings.seed)
        self.folder, self.settings = folder, settings
        self.model = Model(settings.width)
        self.optimizers = learning.make_optimizers(self.model, settings.optimizer)
        rivals = [settings.against] if settings.against else settings.among
        self.rivals = [network.load(Path(path)) for path in rivals]
        self.batches, self.seconds = 0, 0.0
        if (folder / "checkpoint.pt").exists():
            self._resume()
        elif settings.start_from:
            self._start_from(Path(settings.start_from))

    @property
    def progress(self) -> float:
        return self.seconds / (60 * self.settings.minutes)

    @property
    def pace(self) -> schedule.Pace:
        return schedule.pace(self.settings, self.progress)

    def train(self, most_batches: int | None = None) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        last_batch = self.batches + most_batches if most_batches else float("inf")
        next_save = 0.0
        while self.progress < 1 and self.batches < last_batch:
            started = time.process_time()
            report = self._train_one_batch()
            self.batches += 1
            self.seconds += time.process_time() - started
            if self.seconds >= next_save:
                next_save = self.seconds + SECONDS_BETWEEN_SAVES
                self._save()
                played = self.batches * self.settings.deals
                print(f"{min(self.progress, 1):4.0%} {played:>10,} deals  {report}", flush=True)
        self._save()

    def _train_one_batch(self) -> str:
        # Seeded by the batch, so that a resumed run needs no saved generator to deal new cards.
        rng = np.random.default_rng([self.settings.seed, self.batches])
        deals = random_deals(rng, self.settings.deals, HOUSE_RULE_SHARE)
        plain, for_moon = self.settings.plain, self.settings.for_moon
        seating = deals.players = self._seating(rng)
        with _fast_arithmetic(), torch.no_grad():
            played = selfplay.play(
                self.model, deals, rng, self.rivals, for_moon, self.pace.hindsight
            )
        if not plain and len(played) > DECISIONS_A_STEP[self.settings.optimizer]:
            played = learning.most_telling(played, rng)
        steps = max(1, round(len(played) / DECISIONS_A_STEP[self.settings.optimizer]))
        for rows in np.array_split(rng.permutation(len(played)), steps):
            report = self._learn(played.take(rows))
        report += f"  moons {deals.shot_the_moon().mean() * 4:.1%}"
        if seating.any():
            scores = deals.scores()
            report += f"  margin {scores[seating > 0].mean() - scores[seating == 0].mean():+.2f}"
        return report

    def _seating(self, rng: np.random.Generator) -> Array:
        """`[deal, seat]`: 0 for the model, which always has seat 0, and n for the nth rival."""
        seating = np.zeros((self.settings.deals, 4), np.intp)
        if self.settings.against:
            seating[:, 1::2] = 1
        elif self.rivals:
            others = seating[:, 1:].shape
            picks = rng.integers(1, len(self.rivals) + 1, size=others)
            seating[:, 1:] = picks * (rng.random(others) < RIVALS_SHARE)
        return seating

    def _learn(self, batch: selfplay.Experience) -> str:
        pace = self.pace
        with _fast_arithmetic():
            loss, report = learning.loss(self.model, batch, pace)
        self.model.zero_grad()
        torch.autograd.backward(loss)
        norm = torch.nn.utils.clip_grad_norm_(self.model.parameters(), 1.0, foreach=True)
        if not norm.isfinite():
            raise UsageError("training has diverged; the last checkpoint is untouched")
        for optimizer in self.optimizers:
            policy, critic = optimizer.param_groups
            policy["lr"], critic["lr"] = pace.policy_rate, pace.critic_rate
            optimizer.step()
        return report

    def _save(self) -> None:
        """Writes beside each file and renames, so that a run killed now can still be resumed."""
        checkpoint = {
            "settings": asdict(self.settings),
            "batches": self.batches,
            "seconds": self.seconds,
            "model": self.model.state_dict(),
            "optimizers": [optimizer.state_dict() for optimizer in self.optimizers],
        }
        torch.save(checkpoint, self.folder / "unfinished.pt")
        (self.folder / "unfinished.pt").replace(self.folder / "checkpoint.pt")
        for name, layers in (("weights.npz", LAYERS), ("critic.npz", CRITIC_LAYERS)):
            arrays = self.model.arrays(layers)
            np.savez(self.folder / "unfinished.npz", allow_pickle=False, **arrays)
            (self.folder / "unfinished.npz").replace(self.folder / name)

    def _start_from(self, source: Path) -> None:
        """Another run's folder, or a file of weights, whose critic is a file of its own."""
        self._adopt(source / "weights.npz" if source.is_dir() else source, LAYERS)
        if self.settings.critic or source.is_dir():
            self._adopt(Path(self.settings.critic or source / "critic.npz"), CRITIC_LAYERS)

    def _adopt(self, path: Path, layers: Sequence[str]) -> None:
        arrays = network.load(path, layers).arrays
        if (width := len(arrays[f"{layers[0]}.bias"])) != self.settings.width:
            raise UsageError(f"{path} has --width {width}")
        self.model.adopt(arrays, layers)

    def _resume(self) -> None:
        path = self.folder / "checkpoint.pt"
        try:
            checkpoint = torch.load(path, weights_only=True)
        except Exception as error:  # PyTorch raises whatever its unpickler or zip reader meets
            raise UsageError(f"{path} is not a checkpoint that can be read") from error
        for name, value in asdict(self.settings).items():
            if name != "minutes" and (before := checkpoint["settings"].get(name)) != value:
                raise UsageError(f"{self.folder} holds a run with {name} {before}, not {value}")
        self.batches, self.seconds = checkpoint["batches"], checkpoint["seconds"]
        self.model.load_state_dict(checkpoint["model"])
        for optimizer, state in zip(self.optimizers, checkpoint["optimizers"], strict=True):
            optimizer.load_state_dict(state)


def _fast_arithmetic() -> torch.autocast:
    """bfloat16 where the processor has it. Elsewhere it is emulated, and far slower."""
    return torch.autocast("cpu", torch.bfloat16, enabled=has_bfloat16())
