"""Plays one player against another through the engine, in duplicate deals or whole games."""

import random
import time
from collections.abc import Sequence
from dataclasses import dataclass, field

from donka_process.command import UsageError
from donka_protocol.cards import DECK, PASS_SIZE, SEATS, Card, Cards
from donka_protocol.errors import Refusal
from donka_protocol.rules import Rules
from donka_server.engine.deal import Hands
from donka_server.engine.game import Game, move, split_deck, start_deal
from donka_server.engine.scoring import moon_shooter
from donka_server.engine.view import view_of

from . import referee
from .players import Player

OURS, THEIRS = 0, 1


@dataclass
class Result:
    """One duplicate deal or one game. Each list has an item for our side, then one for theirs."""

    value: float = 0  # a deal's margin; for a game, 1 if we won it
    moons: list[int] = field(default_factory=lambda: [0, 0])
    seconds: list[list[float]] = field(default_factory=lambda: [[], []])  # of each free decision
    luck: float = 0  # the part of the margin that a referee puts down to the hidden cards


@dataclass(frozen=True)
class Arena:
    players: tuple[Player, Player]
    rules: Rules
    seed: int
    has_referee: bool = False

    def duplicate_deal(self, number: int) -> Result:
        """Two seats against two, twice over with the sides swapped.

        The margin is their points less ours, a player and deal.
        """
        hands, result = _shuffle(self._rng(number)), Result()
        # The engine takes the direction of the pass from how many deals have been scored.
        before = Game(self.rules, scores=((0, 0, 0, 0),) * (number % 4))
        for sides in ((OURS, THEIRS) * 2, (THEIRS, OURS) * 2):
            scores = self._play(start_deal(before, hands), sides, result).scores[-1]
            result.value += _margin(scores, sides)
        return result

    def whole_game(self, number: int) -> Result:
        """One of ours against three of theirs, in each seat by turns."""
        rng, game, result = self._rng(number), Game(self.rules), Result()
        sides = tuple(OURS if seat == number % 4 else THEIRS for seat in SEATS)
        while game.winner is None:
            game = self._play(start_deal(game, _shuffle(rng)), sides, result)
        result.value = int(sides[game.winner] == OURS)
        return result

    def _rng(self, number: int) -> random.Random:
        return random.Random(f"{self.seed}/{number}")

    def _play(self, game: Game, sides: tuple[int, ...], result: Result) -> Game:
        while game.to_move:
            seat = game.to_move[0]
            view = view_of(game, seat)
            started = time.process_time()
            answer = self.players[sides[seat]](view)
            if len(view.legal) != 1:
                result.seconds[sides[seat]].append(round(time.process_time() - started, 4))
            try:
                cards = _as_move(answer)
                before, game = game, move(game, seat, cards)
            except (Refusal, ValueError, TypeError) as error:
                who = ("first", "second")[sides[seat]]
                raise UsageError(
                    f"the {who} player's move {answer!r} is refused: {error}"
                ) from None
            if self.has_referee and len(view.legal) != 1:
                result.luck += _margin(referee.luck(before, cards).tolist(), sides)
        assert game.deal is not None
        if (shooter := moon_shooter(game.deal)) is not None:
            result.moons[sides[shooter]] += 1
        return game


def _margin(points: Sequence[float], sides: tuple[int, ...]) -> float:
    return sum(points[seat] * (1 if sides[seat] == THEIRS else -1) for seat in SEATS) / 4


def _as_move(answer: Cards) -> Cards:
    """A plug-in may answer with plain strings, or with something that is no move at all."""
    if len(answer) not in (1, PASS_SIZE):
        raise ValueError("a move is a tuple of three cards to pass, or of one to play")
    return tuple(Card(name) for name in answer)


def _shuffle(rng: random.Random) -> Hands:
    return split_deck(rng.sample(DECK, len(DECK)))
