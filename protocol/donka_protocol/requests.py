"""What a client sends. docs/protocol.md gives the meaning of each."""

from dataclasses import dataclass
from typing import Annotated, Self, TypeAlias

from donka_protocol.cards import Card, Cards, Seat
from donka_protocol.coaching import TrickNumber
from donka_protocol.learning import LessonName
from donka_protocol.options import (
    DEFAULT_CLOCK,
    Seconds,
    TableOptions,
    TournamentOptions,
    options_of,
)
from donka_protocol.records import Period
from donka_protocol.schema import Between, Tagged, all_optional
from donka_protocol.tournaments import DUEL_ENTRANTS

Ordinal: TypeAlias = Annotated[int, Between(1, 2**31)]


class Request(Tagged, tag="", kw_only=True):
    ref: object = None
    """Any value of the client's. It comes back in an answer meant for the sender alone."""


@dataclass(frozen=True, kw_only=True)
class Followable:
    """A request for a page that can change while it is open."""

    follow: bool = False
    """Asks for the answer again at each change, and ends any earlier following of this type."""


class Unfollow(Request, tag="unfollow"):
    request: str | None = None
    """The type of the request that is no longer followed; by default all."""


class Hello(Request, tag="hello"):
    protocol: int
    name: str | None = None
    token: str | None = None
    password: str | None = None
    exact: bool = False
    """Refuses to be let in under any name but the one given."""
    secret: str | None = None
    """Proves that the sender is the client that started this server."""
    guest: str | None = None
    """The address of the browser for which a `donka-web` speaks."""
    device: str | None = None
    """A word for the list of devices, such as "terminal" or "browser"."""
    known: bool = False
    """Refuses to be let in as a new player, as a device that was signed out would be."""


class Claim(Request, tag="claim"):
    """Sent in place of `Hello`, by a known player on a new device."""

    protocol: int
    name: str
    password: str | None = None
    secret: str | None = None
    guest: str | None = None
    device: str | None = None


class Allow(Request, tag="allow"):
    code: str


class Refuse(Request, tag="refuse"):
    code: str


class Rename(Request, tag="rename"):
    name: str


class Devices(Request, Followable, tag="devices"):
    pass


class SignOut(Request, tag="sign_out"):
    device: str


class Players(Request, Followable, tag="players"):
    pass


@dataclass(frozen=True, kw_only=True)
class AboutPlayer:
    """An admin's request is about the player with this id, or else whoever has this name now."""

    player: str | None = None
    name: str | None = None


class RenamePlayer(Request, AboutPlayer, tag="rename_player", kw_only=True):
    to: str


class Merge(Request, AboutPlayer, tag="merge", kw_only=True):
    into_player: str | None = None
    into: str | None = None


class Ban(Request, AboutPlayer, tag="ban"):
    pass


class Unban(Request, AboutPlayer, tag="unban"):
    pass


class RenameTable(Request, tag="rename_table"):
    table: str
    """The id of a table or of a tournament."""
    to: str | None = None
    """Without a name it is shown by its maker's."""


class CloseTable(Request, tag="close_table"):
    table: str


class StartTls(Request, tag="start_tls"):
    pass


class Ping(Request, tag="ping"):
    pass


class Who(Request, Followable, tag="who"):
    pass


@dataclass(frozen=True)
class _NameAndSeat:
    name: str | None = None
    seat: Seat | None = None
    """The seat that the host wants for themselves."""


_ChangedOptions = all_optional(TableOptions)


class Create(Request, TableOptions, _NameAndSeat, tag="create"):
    seat: Seat = 0


class Configure(Request, _ChangedOptions, _NameAndSeat, tag="configure"):  # type: ignore[misc, valid-type]
    """What is left out stays as it is; `rules` replaces all the rules."""

    no_clock: bool = False
    """Takes the clock away, which nil cannot do since it counts as left out."""

    @classmethod
    def to(cls, options: TableOptions, name: str | None, seat: Seat | None) -> Self:
        """The request after which a table has exactly these options."""
        return cls(name, seat, **options_of(options), no_clock=options.clock is None)


class Join(Request, tag="join"):
    table: str
    seat: Seat | None = None


class Watch(Request, tag="watch"):
    table: str


class Leave(Request, tag="leave"):
    keep: bool = False


class GiveUp(Request, tag="give_up"):
    """Gives up a seat that is kept at another table, without going there."""

    table: str


class ChangeSeat(Request, tag="change_seat"):
    to: Seat
    seat: Seat | None = None
    """The seat of the person who is to change seats, by default the asker's."""


class Start(Request, tag="start"):
    pass


class Pass(Request, tag="pass"):
    cards: Cards
    deal: int | None = None


class Play(Request, tag="play"):
    card: Card
    deal: int | None = None
    trick: int | None = None


class Undo(Request, tag="undo"):
    pass


class Ready(Request, tag="ready"):
    deal: int | None = None


class LastDeal(Request, tag="last_deal"):
    pass


class Nudge(Request, tag="nudge"):
    seat: Seat


class StandIn(Request, tag="stand_in"):
    seat: Seat


class Resume(Request, tag="resume"):
    pass


class Remove(Request, tag="remove"):
    seat: Seat


class Chat(Request, tag="chat"):
    text: str
    id: str | None = None
    """The sender's own name for the line. A line that is sent twice with one id is said once."""


class HostTournament(Request, TournamentOptions, tag="host_tournament", kw_only=True):
    clock: Seconds | None = DEFAULT_CLOCK
    no_clock: bool = False
    invite: Annotated[tuple[str, ...], Between(0, DUEL_ENTRANTS - 1)] = ()
    """The ids of those who are challenged. It is theirs alone, and begins when all have replied."""


class Decline(Request, tag="decline"):
    tournament: str


class Enter(Request, tag="enter"):
    tournament: str


class Begin(Request, tag="begin"):
    pass


class LastRound(Request, tag="last_round"):
    pass


class Strike(Request, tag="strike"):
    player: str


class Standings(Request, Followable, tag="standings"):
    tournament: str
    round: Ordinal | None = None
    """The round whose hands to compare; by default the asker's latest."""


class Hint(Request, tag="hint"):
    cards: Cards = ()
    """The card, or the three of a pass, that the asker has in mind."""


class Review(Request, tag="review"):
    game: str
    deal: Ordinal | None = None
    """By default, the deal of the asker's costliest mistake."""
    seat: Seat | None = None
    """Whose decisions to judge; by default the asker's."""
    trick: TrickNumber = 0
    cards: Cards = ()
    """Asks for one verdict alone: on these cards, in place of the seat's move in `trick`."""


class Retry(Request, tag="retry"):
    game: str
    deal: Ordinal
    trick: Annotated[int, Between(0, 13)] = 0
    """Play on from the seat's card to this trick; 0 is the start of the deal."""
    seat: Seat | None = None


class Puzzle(Request, tag="puzzle"):
    pass


class Solve(Request, tag="solve"):
    game: str
    deal: Ordinal
    trick: TrickNumber
    cards: Cards


class Learn(Request, tag="learn"):
    lesson: LessonName | None = None
    """By default, the first that the asker has not solved."""


class Lessons(Request, Followable, tag="lessons"):
    pass


class Daily(Request, tag="daily"):
    day: str | None = None
    """By default today. Yesterday's is open to whoever has begun it."""


class DailyResults(Request, Followable, tag="daily_results"):
    day: str | None = None


class History(Request, Followable, tag="history"):
    page: Ordinal = 1
    game: str | None = None
    """Asks for this game alone, and has it reviewed before any other."""


class Record(Request, Followable, tag="record"):
    player: str | None = None
    """A player's id; by default the asker's."""
    name: str | None = None
    """In place of `player`: whoever has this name."""


class Leaderboard(Request, Followable, tag="leaderboard"):
    period: Period | None = None
    """Ranks people by their wins in that time. Without it they are ranked by rating."""


class Export(Request, tag="export"):
    game: str
