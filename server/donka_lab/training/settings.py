"""What a training run is asked to do. Needs no PyTorch, so that the command line can read it."""

from dataclasses import dataclass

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
