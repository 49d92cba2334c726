"""Teaches a small network to play as a teacher does, for hard to spar with and to reason about."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from donka_server.bots.hard.cardsets import Array, size
from donka_server.bots.hard.features import policy_inputs
from donka_server.bots.hard.network import shipped
from donka_server.bots.hard.simulator import Deals

from ..dealing import HOUSE_RULE_SHARE, random_deals
from . import teachers
from .model import MOST_OPTIONS, Model
from .selfplay import Decisions, sampled

DEALS_AT_ONCE, DECISIONS_A_STEP = 1000, 1024
LEARNING_RATE = 3e-3
# The positions come from hard's network playing loosely, and so hold both moons and mistakes.
TEMPERATURE = 2.0


@dataclass
class Examples(Decisions):
    marks: Array  # [decision, option], and by style if there are several


def _copying_error(log_policy: Tensor, marks: Tensor) -> Tensor:
    return -(log_policy * marks).sum(dim=1) / marks.sum(dim=1)


def _regret(log_policy: Tensor, marks: Tensor) -> Tensor:
    """This loss is least where the logits are the marks' means, however noisy each mark is."""
    return (log_policy.exp() * (log_policy - marks)).sum(dim=1)


@dataclass(frozen=True)
class Course:
    teacher: Callable[[Deals, np.random.Generator], Array]
    loss: Callable[[Tensor, Tensor], Tensor]
    deals: int
    epochs: int
    width: int = 64
    styles: int = 1


COURSES = {
    "medium": Course(teachers.medium, _copying_error, deals=4_000, epochs=12),
    "gambler": Course(teachers.gambler, _regret, deals=30_000, epochs=4),
    "styles": Course(teachers.styles, _copying_error, deals=50_000, epochs=6, width=80, styles=3),
}


def imitate(name: str, file: Path, deals: int | None, seed: int) -> None:
    torch.set_num_threads(1)
    torch.manual_seed(seed)
    course, rng = COURSES[name], np.random.default_rng(seed)
    count = deals or course.deals
    batches = [min(DEALS_AT_ONCE, count - done) for done in range(0, count, DEALS_AT_ONCE)]
    examples = Examples.join([part for batch in batches for part in _examples(course, batch, rng)])
    print(f"{len(examples):,} decisions marked", flush=True)

    model = Model(course.width, course.styles)
    optimizer = torch.optim.AdamW(model.parameters(), LEARNING_RATE, weight_decay=0.05, fused=True)
    steps = max(1, len(examples) // DECISIONS_A_STEP)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, steps * course.epochs)
    for epoch in range(1, course.epochs + 1):
        total = 0.0
        for rows in np.array_split(rng.permutation(len(examples)), steps):
            batch = examples.take(rows)
            logits = model.logits(model.trunk(batch.situations), batch.facts, batch.option_counts)
            loss = course.loss(logits.log_softmax(dim=1), torch.from_numpy(batch.marks)).mean()
            optimizer.zero_grad()
            torch.autograd.backward(loss)
            optimizer.step()
            schedule.step()
            total += loss.item()
        print(f"epoch {epoch} of {course.epochs}: loss {total / steps:.3f}", flush=True)
    with file.open("wb") as output:
        np.savez(output, allow_pickle=False, **model.arrays())


def _examples(course: Course, count: int, rng: np.random.Generator) -> list[Examples]:
    deals = random_deals(rng, count, HOUSE_RULE_SHARE)
    examples = []
    while not deals.over:
        if free := deals.take(np.flatnonzero(size(deals.options()) > 1)):
            inputs, counts = policy_inputs(free, free.options()), size(free.options())
            given = course.teacher(free, rng)
            marks = np.zeros((len(free), MOST_OPTIONS, *given.shape[1:]), np.float32)
            marks[np.arange(MOST_OPTIONS) < counts[:, None]] = given
            situations, facts = inputs.situations.T.copy(), inputs.facts.T.copy()
            examples.append(Examples(situations, facts, counts.astype(np.intp), marks))
        deals.move(sampled(shipped(), deals, rng, TEMPERATURE))
    return examples
