"""The part that each person has had in a game, which decides how the game counts for them."""

from dataclasses import dataclass, replace
from typing import Any, TypeAlias

from donka_protocol.cards import Seat
from donka_protocol.views import Scores
from donka_server.engine.deal import with_item
from donka_server.history.sitters import Sitters, Who


@dataclass(frozen=True)
class Share:
    player: str
    seat: Seat
    """The first seat that they were dealt into, so that moving to a better one does not pay."""
    dealt_in: bool = False
    moves: Scores = (0, 0, 0, 0)
    """By seat: how many passes and cards they made there themselves."""
    gave_up: bool = False
    may_gain: bool = True
    """False once they have called the last deal, or removed someone who was connected."""
    removed_at: Scores | None = None
    """How the game stood, if the host removed them while they were connected."""

    @property
    def own_moves(self) -> int:
        return sum(self.moves)


Shares: TypeAlias = tuple[Share, ...]


def update(shares: Shares, player: str | None, **changes: Any) -> Shares:
    """`player` is None for a bot, which has no share."""
    return tuple(replace(each, **changes) if each.player == player else each for each in shares)


def after_deal(shares: Shares, sitters: Sitters) -> Shares:
    for seat, sitter in enumerate(sitters):
        if sitter.player is not None:
            shares = _with(shares, replace(_of(shares, sitter.player, seat), dealt_in=True))
    return shares


def after_move(shares: Shares, player: str | None, seat: Seat) -> Shares:
    if player is None:
        return shares
    moves = _of(shares, player, seat).moves
    return update(shares, player, moves=with_item(moves, seat, moves[seat] + 1))


def after_seat_change(
    shares: Shares, seat: Seat, went: str | None, came: str | None, removed: bool
) -> Shares:
    """Someone who is `removed` has not given up. Otherwise a host could put a rival last."""
    if went is not None:
        share = _of(shares, went, seat)
        shares = _with(shares, replace(share, gave_up=share.gave_up or not removed))
    if came is not None:
        share = _of(shares, came, seat)
        if share.seat == seat or not share.dealt_in:
            shares = _with(shares, replace(share, seat=seat, gave_up=False))
    return shares


def as_now(shares: Shares, who: Who) -> Shares:
    """Joins the shares of players who have been merged. Their seat is the one that they played."""
    by_player: dict[str, list[Share]] = {}
    for share in shares:
        by_player.setdefault(who(share.player), []).append(share)
    return tuple(_joined(player, own) for player, own in by_player.items())


def _joined(player: str, shares: list[Share]) -> Share:
    first = shares[0]
    if len(shares) == 1 and (first.moves[first.seat] or first.gave_up):
        return first if first.player == player else replace(first, player=player)
    moves = tuple(map(sum, zip(*(each.moves for each in shares), strict=True)))
    seat = moves.index(max(moves)) if any(moves) else shares[-1].seat
    last_there = [each for each in shares if each.seat == seat or each.moves[seat]][-1]
    return replace(
        last_there,
        player=player,
        seat=seat,
        dealt_in=any(each.dealt_in for each in shares),
        moves=moves,
        may_gain=all(each.may_gain for each in shares),
    )


def _of(shares: Shares, player: str, seat: Seat) -> Share:
    return next((share for share in shares if share.player == player), Share(player, seat))


def _with(shares: Shares, changed: Share) -> Shares:
    return (*(share for share in shares if share.player != changed.player), changed)
