"""Where cards come from: the prepared deals in order, and then a shuffle."""

import random
from dataclasses import dataclass, field

from donka_protocol.cards import DECK
from donka_server.engine.deal import Hands
from donka_server.engine.game import split_deck


@dataclass(frozen=True)
class Dealer:
    prepared: tuple[Hands, ...] = ()
    randomness: random.Random = field(default_factory=random.SystemRandom)

    def is_prepared(self, dealt_so_far: int) -> bool:
        return dealt_so_far < len(self.prepared)

    def hands(self, dealt_so_far: int) -> Hands:
        if self.is_prepared(dealt_so_far):
            return self.prepared[dealt_so_far]
        return self.shuffled()

    def shuffled(self) -> Hands:
        return split_deck(self.randomness.sample(DECK, len(DECK)))
