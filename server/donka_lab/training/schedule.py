"""How a run's rates and bonuses change from its start to its end."""

from dataclasses import dataclass
from pathlib import Path

from .settings import Settings

LEARNING_RATE = 1.2e-3

# A run that starts from weights without their critic trains only a new critic for this share of
# its time, because an untrained critic would harm the policy.
CRITIC_ALONE = 0.15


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
