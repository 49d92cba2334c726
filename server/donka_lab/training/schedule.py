"""What a training run is asked to do, and how its rates and bonuses change from start to end.

It needs no PyTorch, so that the command line can read it.
"""

from dataclasses import dataclass
from pathlib import Path

LEARNING_RATE = 1.2e-3

# A run that starts from weights without their critic trains only a new critic for this share of
# its time, because an untrained critic would harm the policy.
CRITIC_ALONE = 0.15


MOST_RIVALS = 4  # the critic can tell this many apart


@dataclass(frozen=True)
class Settings:
    minutes: float = 60  # of processor time, so that a busy machine learns as much as an idle one
    seed: int = 1
    width: int = 256
    optimizer: str = "muon"
    plain: bool = False  # textbook PPO, as a yardstick for the refinements
    deals: int = 2048  # in a batch
    against: str | None = None  # a weights file to play against; else self-play
    among: tuple[str, ...] = ()  # weights files, which take some seats at random
    start_from: str | None = None  # another run's folder, or a weights file; else from nothing
    critic: str | None = None  # the critic of that weights file; else a new one must learn first
    for_moon: bool = False  # reward nothing but shooting the moon


@dataclass(frozen=True)
class Pace:
    policy_rate: float
    critic_rate: float
    entropy_bonus: float
    curiosity: float
    hindsight: float  # it is lower the more the critic can be trusted


def pace(settings: Settings, progress: float) -> Pace:
    def sliding(first: float, last: float) -> float:
        return first + (last - first) * progress

    # Steady for the first two fifths of the run, then falling to almost nothing.
    rate = LEARNING_RATE * min(1, max(0.02, (1 - progress) / 0.6))
    if settings.start_from:
        # A trained policy knows more than a young critic, and gets worse if it leans on one.
        has_critic = settings.critic or Path(settings.start_from).is_dir()
        policy_rate = rate / 4 if has_critic or progress >= CRITIC_ALONE else 0
        return Pace(policy_rate, rate, sliding(0.01, 0.006), 0.0007, sliding(0.88, 0.84))
    if settings.plain:
        return Pace(rate, rate, sliding(0.04, 0.01), curiosity=0, hindsight=0.9)
    return Pace(rate, rate, sliding(0.04, 0.01), sliding(0.003, 0.001), sliding(0.85, 0.7))
