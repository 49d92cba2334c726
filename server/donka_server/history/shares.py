"""The share that each person has had in a game, which says how the game counts for them."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from donka_protocol.cards import Seat


class Share(NamedTuple):
    player: str
    seat: Seat
    """The first that they were dealt into: moving to a better one must not pay."""
    dealt_in: bool = False
    own_moves: int = 0
    """Passes and cards that no bot made for them."""
    gave_up: bool = False


Shares: TypeAlias = tuple[Share, ...]


def after_deal(shares: Shares, players: Iterable[str | None]) -> Shares:
    """`players` is by seat, with None for a bot."""
    for seat, player in enumerate(players):
        if player is not None:
            shares = _with(shares, _of(shares, player, seat)._replace(dealt_in=True))
    return shares


def after_move(shares: Shares, player: str | None) -> Shares:
    for place, share in enumerate(shares):
        if share.player == player:
            moved = share._replace(own_moves=share.own_moves + 1)
            return (*shares[:place], moved, *shares[place + 1 :])
    return shares


def after_seat_change(
    shares: Shares, seat: Seat, went: str | None, came: str | None, removed: bool
) -> Shares:
    """Whoever is `removed` has not given up, or a host could put a rival last."""
    if went is not None:
        share = _of(shares, went, seat)
        shares = _with(shares, share._replace(gave_up=share.gave_up or not removed))
    if came is not None:
        share = _of(shares, came, seat)
        if share.seat == seat:
            shares = _with(shares, share._replace(gave_up=False))
        elif not share.dealt_in:
            shares = _with(shares, Share(came, seat))
    return shares


def _of(shares: Shares, player: str, seat: Seat) -> Share:
    return next((share for share in shares if share.player == player), Share(player, seat))


def _with(shares: Shares, changed: Share) -> Shares:
    return (*(share for share in shares if share.player != changed.player), changed)
