"""How a game has ended for each of its people. Their ratings are worked out from this alone."""

from dataclasses import dataclass

from donka_protocol.cards import HAND_SIZE, Seat
from donka_protocol.rules import DEFAULT_RULES
from donka_protocol.views import Scores
from donka_server.history.log import Match
from donka_server.history.shares import Share

_POINTS_A_DEAL = 10
"""About how fast the highest total climbs, so a game to 100 lasts about ten deals."""


@dataclass(frozen=True)
class Result:
    player: str
    seat: Seat
    won: bool
    counts: bool = True
    """False for someone who was never dealt in, or was removed while connected."""
    gave_up: bool = False
    may_gain: bool = True
    played: tuple[float, ...] = (0, 0, 0, 0)
    """By seat: the fraction of its moves that this person made."""


@dataclass(frozen=True)
class Outcome:
    edition: int
    level: int
    totals: Scores
    winner: Seat | None
    results: tuple[Result, ...]
    planned_length: float = 1.0
    """As a fraction of a full game, and at most 1."""
    length: float = 1.0
    """Less than `planned_length` if the last deal was called early."""

    @property
    def counted(self) -> list[Result]:
        return [result for result in self.results if result.counts]

    @property
    def bot_seats(self) -> list[Seat]:
        held = {result.seat for result in self.counted}
        return [seat for seat in range(4) if seat not in held]


def is_abandoned(match: Match) -> bool:
    """Whether all its people have left it, after one of them had made a move."""
    return (
        match.began.edition > 1
        and not any(sitter.player for sitter in match.sitters)
        and any(share.own_moves for share in match.shares)
    )


def outcome_of(match: Match) -> Outcome:
    """For a game that is over or abandoned."""
    game = match.game
    if match.began.edition == 1:  # such a game counts for those who have a seat at its end
        seats = match.seats_of_people
        results = [Result(player, seat, game.winner == seat) for player, seat in seats.items()]
    else:
        results = [_result(match, share) for share in match.shares]
    full = DEFAULT_RULES.target
    planned = min(max(game.rules.target, _POINTS_A_DEAL) / full, 1.0)
    reached = max(len(game.scores), 1) * _POINTS_A_DEAL / full
    length = min(planned, reached) if game.last_deal else planned
    edition = match.began.edition
    return Outcome(edition, match.level, game.totals, game.winner, tuple(results), planned, length)


def _result(match: Match, share: Share) -> Result:
    game, deals = match.game, len(match.game.scores)
    moves_a_seat = deals * HAND_SIZE + (deals - deals // 4) * game.rules.passing
    took_part = 2 * share.own_moves >= moves_a_seat and not share.gave_up
    counts = share.dealt_in and not share.excused
    return Result(
        share.player,
        share.seat,
        won=counts and took_part and game.winner == share.seat,
        counts=counts,
        gave_up=share.gave_up,
        may_gain=took_part and share.may_gain,
        played=tuple(moves / max(moves_a_seat, moves, 1) for moves in share.moves),
    )
