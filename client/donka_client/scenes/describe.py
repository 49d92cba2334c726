"""Puts a table's people and rules into words."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from donka_client.scenes.table_kind import TableKind
from donka_client.text import commands, forms, menus, play
from donka_client.text.direction import isolated
from donka_client.text.words import Words
from donka_protocol.cards import SEATS, Seat
from donka_protocol.options import TableOptions, TournamentOptions
from donka_protocol.rules import Rules
from donka_protocol.text import name_key
from donka_protocol.views import PASS_OFFSET, Listing, Trick, View

T = TypeVar("T")

MINUTES_A_DEAL = 4
FEWEST_IN_A_CHART = 3
_PEOPLE_NAMED = 12


class SeatNames:
    def __init__(self, t: Words, view: View, is_mine: bool = True) -> None:
        """Unless `is_mine`, the view is of someone else's past play, and nobody is called "You"."""
        self._t, self._view, self.is_mine = t, view, is_mine

    @property
    def clockwise(self) -> list[Seat]:
        """The four seats, starting with the viewer's."""
        return [((self._view.seat or 0) + step) % 4 for step in SEATS]

    def name(self, seat: Seat) -> str:
        is_me = self.is_mine and seat == self._view.seat
        return self._t(play.YOU) if is_me else self.proper_name(seat)

    def proper_name(self, seat: Seat) -> str:
        player = self._view.players[seat]
        return self._t.name(player.name, player.bot) if player else self._t(play.FREE_SEAT)

    def names(self, seats: Iterable[Seat]) -> str:
        return self._t.listed(map(self.name, seats))

    def meant_by(self, typed: str) -> Seat | None:
        """The seat with that number, or whose player has that name."""
        numbered = {str(seat + 1): seat for seat in SEATS}
        return numbered.get(
            typed, meant_by(typed, {seat: self.proper_name(seat) for seat in SEATS})
        )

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
        plays = (f"{isolated(self.name(seat))} {self._t.card(card)}" for seat, card in trick.plays)
        return ", ".join(plays)


def meant_by(typed: str, names: Mapping[T, str]) -> T | None:
    """The start of a name will do, if no other name starts so."""
    exact = [each for each, name in names.items() if name_key(name) == name_key(typed)]
    begun = [each for each, name in names.items() if name_key(name).startswith(name_key(typed))]
    return (exact or begun)[0] if len(exact or begun) == 1 else None


def first_few(names: Sequence[str]) -> str:
    more = ["…"] if len(names) > _PEOPLE_NAMED else []
    return ", ".join([*map(isolated, names[:_PEOPLE_NAMED]), *more])


def describe_rules(t: Words, table: View | Listing, kind: TableKind) -> str:
    deals = table.rules.deals if kind.is_hosted else None
    return t.joined(
        t(forms.OF_DEALS, n=deals) if deals else t(kind.label, n=table.rules.target),
        rated_or_casual(t, table) if kind.is_hosted else "",
        bots_level(t, table),
        *unusual_options(t, table.rules, table.clock),
        t(menus.WITH_HINTS) if table.hints else "",
        t(menus.NO_LATECOMERS) if kind.is_hosted and not table.latecomers else "",
        t(menus.PREPARED) if table.prepared else "",
    )


def rated_or_casual(t: Words, table: View | Listing) -> str:
    return t(menus.RATED if table.rated else menus.CASUAL)


def bots_level(t: Words, options: TableOptions | TournamentOptions) -> str:
    return t(menus.BOTS_AT, level=level_name(t, options.level))


def level_name(t: Words, level: int) -> str:
    return t(forms.LEVEL, n=level, name=t(forms.LEVEL_NAMES[level]))


def unusual_options(t: Words, rules: Rules, clock: int | None) -> list[str]:
    """The clock if there is one, and each house rule that differs from its default."""
    unusual = (
        (clock is not None, menus.WITH_CLOCK),
        (not rules.passing, menus.NO_PASSING),
        (rules.queen_breaks_hearts, commands.QUEEN_BREAKS.label),
        (rules.first_trick_points, menus.FIRST_TRICK_POINTS),
        (rules.jack_of_diamonds, commands.JACK.label),
        (rules.moon == "subtract", menus.MOON_SUBTRACTS),
        (rules.has_safe_moon, forms.WITH_SAFE_MOON),
        (rules.has_halves, forms.WITH_HALVES),
    )
    figures = {"n": clock, "target": rules.target, "half": rules.half}
    return [t(phrase, **figures) for applies, phrase in unusual if applies]


def trick_taken(t: Words, name: str, points: int) -> str:
    return t(play.TOOK_POINTS if points else play.TOOK_TRICK, name=name, n=points)
