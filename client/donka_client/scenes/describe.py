"""What a view says of a table's people and rules, and how to put it into words."""

from collections.abc import Iterable

from donka_client.scenes.kind import Kind
from donka_client.text import commands, menus, play
from donka_client.text.words import Words
from donka_protocol.cards import SEATS, Seat
from donka_protocol.options import TableOptions
from donka_protocol.views import PASS_OFFSET, Listing, Trick, View


class SeatNames:
    def __init__(self, t: Words, view: View) -> None:
        self._t, self._view = t, view

    @property
    def clockwise(self) -> list[Seat]:
        """The four seats, starting with the viewer's."""
        return [((self._view.seat or 0) + step) % 4 for step in SEATS]

    def name(self, seat: Seat) -> str:
        return self._t(play.YOU) if seat == self._view.seat else self.proper_name(seat)

    def proper_name(self, seat: Seat) -> str:
        player = self._view.players[seat]
        return self._t.name(player.name, player.bot) if player else self._t(play.FREE_SEAT)

    def names(self, seats: Iterable[Seat]) -> str:
        return self._t.listed(map(self.name, seats))

    def tag(self, seat: Seat) -> str:
        player = self._view.players[seat]
        if player is None:
            return ""
        if player.bot:
            return self._t(play.BOT)
        if player.stand_in:
            return self._t(play.STOOD_IN)
        return "" if player.connected else self._t(play.AWAY)

    def others_awaited(self) -> list[Seat]:
        return [seat for seat in self._view.waiting_for if seat != self._view.seat]

    def pass_target(self) -> str:
        return self.name(self.clockwise[PASS_OFFSET[self._view.direction]])

    def pass_source(self) -> str:
        return self.name(self.clockwise[-PASS_OFFSET[self._view.direction]])

    def plays(self, trick: Trick) -> str:
        return ", ".join(f"{self.name(seat)} {self._t.card(card)}" for seat, card in trick.plays)


def describe_rules(t: Words, table: View | Listing, kind: Kind) -> str:
    return t.joined(
        t(kind.label, n=table.rules.target),
        describe_options(t, table),
        t(menus.NO_LATECOMERS) if kind.is_hosted and not table.latecomers else "",
        t(menus.PREPARED) if table.prepared else "",
    )


def describe_options(t: Words, table: TableOptions) -> str:
    """Names the bots' level, and every option that differs from its default."""
    rules = table.rules
    unusual = (
        (not rules.passing, menus.NO_PASSING),
        (rules.queen_breaks_hearts, commands.QUEEN_BREAKS.label),
        (rules.first_trick_points, menus.FIRST_TRICK_POINTS),
        (rules.jack_of_diamonds, commands.JACK.label),
        (rules.moon == "subtract", menus.MOON_SUBTRACTS),
        (table.hints, menus.WITH_HINTS),
    )
    return t.joined(
        t(menus.BOT_LEVEL, level=t(menus.LEVELS[table.bots])),
        t(menus.WITH_CLOCK, n=table.clock) if table.clock else "",
        *(t(phrase) for applies, phrase in unusual if applies),
    )


def trick_taken(t: Words, name: str, points: int) -> str:
    return t(play.TOOK_POINTS if points else play.TOOK_TRICK, name=name, n=points)


def is_running(table: View | Listing) -> bool:
    return table.phase not in ("waiting", "over")


def has_room(table: View | Listing) -> bool:
    bots_give_way = table.latecomers or not is_running(table)
    return any(player is None or (player.bot and bots_give_way) for player in table.players)


def seats_player(table: View | Listing, player_id: str) -> bool:
    return any(player and player.id == player_id for player in table.players)


def is_host(view: View) -> bool:
    return view.seat is not None and view.seat == view.host


def is_stood_in_for(view: View) -> bool:
    me = None if view.seat is None else view.players[view.seat]
    return me is not None and me.stand_in


def is_in_person(view: View) -> bool:
    """Whether the viewer has a seat, and plays it themselves."""
    return view.seat is not None and not is_stood_in_for(view)


def awaits_only_bots(view: View) -> bool:
    awaited = [view.players[seat] for seat in view.waiting_for]
    return bool(awaited) and all(player and (player.bot or player.stand_in) for player in awaited)
