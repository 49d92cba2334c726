"""The part that each person has had in a game, which decides how the game counts for them."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from donka_protocol.cards import Seat
from donka_server.engine.deal import with_item


class Share(NamedTuple):
    player: str
    seat: Seat
    """The first seat that they were dealt into, so that moving to a better one does not pay."""
    dealt_in: bool = False
    moves: tuple[int, ...] = (0, 0, 0, 0)
    """By seat: how many passes and cards they made there themselves."""
    gave_up: bool = False
    may_gain: bool = True
    """False once they have called the last deal, or removed someone who was connected."""
    excused: bool = False
    """True if the host removed them while they were connected."""

    @property
    def own_moves(self) -> int:
        return sum(self.moves)


Shares: TypeAlias = tuple[Share, ...]


def after_deal(shares: Shares, players: Iterable[str | None]) -> Shares:
    """`players` is by seat, with None for a bot."""
    for seat, player in enumerate(players):
        if player is not None:
            shares = _with(shares, _of(shares, player, seat)._replace(dealt_in=True))
    return shares


def after_move(shares: Shares, player: str | None, seat: Seat) -> Shares:
    for place, share in enumerate(shares):
        if share.player == player:
            moved = share._replace(moves=with_item(share.moves, seat, share.moves[seat] + 1))
            if share.seat != seat and not (share.own_moves or share.gave_up):
                # Two merged players held two seats, and this is the one that a person played.
                moved = moved._replace(seat=seat)
            return (*shares[:place], moved, *shares[place + 1 :])
    return shares


def after_seat_change(
    shares: Shares, seat: Seat, went: str | None, came: str | None, removed: bool
) -> Shares:
    """Someone who is `removed` has not given up. Otherwise a host could put a rival last."""
    if went is not None:
        share = _of(shares, went, seat)
        shares = _with(shares, share._replace(gave_up=share.gave_up or not removed))
    if came is not None:
        share = _of(shares, came, seat)
        if share.seat == seat:
            shares = _with(shares, share._replace(gave_up=False))
        elif not share.dealt_in:
            shares = _with(shares, share._replace(seat=seat, gave_up=False))
    return shares


def barred_from_gain(shares: Shares, player: str | None) -> Shares:
    return tuple(
        each._replace(may_gain=False) if each.player == player else each for each in shares
    )


def excused(shares: Shares, player: str | None) -> Shares:
    return tuple(each._replace(excused=True) if each.player == player else each for each in shares)


def _of(shares: Shares, player: str, seat: Seat) -> Share:
    return next((share for share in shares if share.player == player), Share(player, seat))


def _with(shares: Shares, changed: Share) -> Shares:
    return (*(share for share in shares if share.player != changed.player), changed)
