"""Plays a batch of deals with the model, and works out what each decision should teach it."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Self

import numpy as np

from donka_server.bots.hard.cardsets import BIT, Array, lowest_card, size
from donka_server.bots.hard.features import policy_inputs
from donka_server.bots.hard.network import Network
from donka_server.bots.hard.simulator import SEATS, Deals

from .critic_inputs import critic_inputs
from .model import Model


@dataclass
class Decisions:
    """Free decisions, one a row. Only `facts` has a row for each of a decision's options."""

    situations: Array
    facts: Array
    option_counts: Array

    def __len__(self) -> int:
        return len(self.option_counts)

    @classmethod
    def join(cls, parts: list[Self]) -> Self:
        return cls(*(np.concatenate([getattr(p, f.name) for p in parts]) for f in fields(cls)))

    @cached_property
    def _option_ends(self) -> Array:
        return self.option_counts.cumsum()

    def take(self, rows: Array) -> Self:
        counts = self.option_counts[rows]
        shifts = self._option_ends[rows] - counts.cumsum()
        options = np.arange(counts.sum()) + np.repeat(shifts, counts)
        return type(self)(
            *(
                getattr(self, field.name).take(options if field.name == "facts" else rows, axis=0)
                for field in fields(self)
            )
        )


@dataclass
class Experience(Decisions):
    open_hands: Array
    choices: Array
    log_probabilities: Array
    hidden_hands: Array  # the next three seats' cards, or nothing while passing
    forecasts: Array  # by seat from the one on turn, as are the outcomes
    outcomes: Array
    weights: Array  # how many decisions each stands for

    @property
    def points_saved(self) -> Array:
        """How much better each decision turned out for its maker than the critic had foreseen."""
        saved: Array = self.forecasts[:, 0] - self.outcomes[:, 0]
        return saved


def play(
    model: Model,
    deals: Deals,
    rng: np.random.Generator,
    rivals: Sequence[Network],
    for_moon: bool,
    hindsight: float,
) -> Experience:
    """Plays `deals` to the end. Among their `players`, 0 is the model and n the nth rival.

    `hindsight` is the λ of GAE: how much of a decision's outcome is taken from what followed,
    rather than from the critic's forecast at the next decision, whoever makes that one.
    """
    steps = []
    while not deals.over:
        options = deals.options()
        cards = lowest_card(options)
        on_turn = np.where(size(options) > 1, deals.player_on_turn(), -1)
        for number, rival in enumerate(rivals, start=1):
            if len(rows := np.flatnonzero(on_turn == number)):
                cards[rows] = sampled(rival, deals.take(rows), rng)
        if len(rows := np.flatnonzero(on_turn == 0)):
            cards[rows], decisions = _decide(model, deals.take(rows), options[rows], rng)
            steps.append((rows, (deals.turn[rows, None] + SEATS) & 3, decisions))
        deals.move(cards if deals.passing else _any_equal(deals, cards, rng))

    scores = -26.0 * deals.shot_the_moon() if for_moon else deals.scores()
    ahead = (scores - scores.mean(axis=1, keepdims=True)).astype(np.float32)
    for rows, seats, decisions in reversed(steps):
        decisions.outcomes = ahead[rows[:, None], seats]
        blend = hindsight * decisions.outcomes + (1 - hindsight) * decisions.forecasts
        ahead[rows[:, None], seats] = blend
    return Experience.join([decisions for _, _, decisions in steps])


def sampled(
    network: Network, deals: Deals, rng: np.random.Generator, temperature: float = 1
) -> Array:
    """A card for each deal, drawn from the network's policy."""
    inputs = policy_inputs(deals, deals.options())
    noise = temperature * rng.gumbel(size=len(inputs.cards))
    cards: Array = inputs.by_card(network.logits(inputs) + noise).argmax(axis=1)
    return cards


def _decide(
    model: Model, deals: Deals, options: Array, rng: np.random.Generator
) -> tuple[Array, Experience]:
    inputs = policy_inputs(deals, options)
    situations, facts = inputs.situations.T.copy(), inputs.facts.T.copy()
    open_hands = critic_inputs(deals).T.copy()
    counts = size(options).astype(np.intp)
    log_policy = model.logits(model.trunk(situations), facts, counts).log_softmax(dim=1).numpy()
    below = np.exp(log_policy).cumsum(axis=1) < rng.random((len(deals), 1))
    choices = np.minimum(below.sum(axis=1), counts - 1)
    forecasts = model.expected_scores(open_hands).numpy()
    others = np.take_along_axis(deals.hands, (deals.turn[:, None] + SEATS[1:]) & 3, axis=1)
    decisions = Experience(
        situations=situations,
        facts=facts,
        open_hands=open_hands,
        option_counts=counts,
        choices=choices,
        log_probabilities=log_policy[np.arange(len(deals)), choices],
        hidden_hands=others * (not deals.passing),
        forecasts=forecasts,
        outcomes=forecasts,  # until the deal has been played out
        weights=np.ones(len(deals), np.float32),
    )
    return inputs.cards[counts.cumsum() - counts + choices], decisions


def _any_equal(deals: Deals, cards: Array, rng: np.random.Generator) -> Array:
    """Now and then plays a higher card of a run of equals.

    Were it always the lowest, the model would learn to read that as a signal, which other
    players do not give.
    """
    legal, chosen = deals.legal(), BIT[cards]
    for _ in range(2):
        higher = deals.next_equal(chosen, legal)
        chosen = np.where((higher != 0) & (rng.random(len(deals)) < 0.55), higher, chosen)
    return lowest_card(chosen)
