"""What a client sends. docs/protocol.md gives the meaning of each."""

from dataclasses import dataclass
from typing import Annotated, Self, TypeAlias, Union

from donka_protocol.cards import Card, Cards, Seat
from donka_protocol.coaching import TrickNumber
from donka_protocol.learning import LessonName
from donka_protocol.options import Seconds, TableOptions, options_of
from donka_protocol.records import Period
from donka_protocol.schema import Between, Tagged, all_optional
from donka_protocol.tournaments import DEFAULT_CLOCK, TournamentOptions

Ordinal: TypeAlias = Annotated[int, Between(1, 2**31)]


@dataclass(frozen=True, kw_only=True)
class Request(Tagged, tag=""):
    ref: object = None
    """Any value of the client's. It comes back in an answer meant for the sender alone."""


@dataclass(frozen=True)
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


@dataclass(frozen=True)
class Claim(Request, tag="claim"):
    """Sent in place of `Hello`, by a known player on a new device."""

    protocol: int
    name: str
    password: str | None = None
    secret: str | None = None
    guest: str | None = None
    device: str | None = None


@dataclass(frozen=True)
class Allow(Request, tag="allow"):
    code: str


@dataclass(frozen=True)
class Refuse(Request, tag="refuse"):
    code: str


@dataclass(frozen=True)
class Rename(Request, tag="rename"):
    name: str


@dataclass(frozen=True)
class Devices(Request, tag="devices"):
    pass


@dataclass(frozen=True)
class SignOut(Request, tag="sign_out"):
    device: str


@dataclass(frozen=True)
class Players(Request, tag="players"):
    pass


@dataclass(frozen=True)
class RenamePlayer(Request, tag="rename_player"):
    name: str
    to: str


@dataclass(frozen=True)
class Merge(Request, tag="merge"):
    name: str
    into: str


@dataclass(frozen=True)
class Ban(Request, tag="ban"):
    name: str


@dataclass(frozen=True)
class Unban(Request, tag="unban"):
    name: str


@dataclass(frozen=True)
class StartTls(Request, tag="start_tls"):
    pass


@dataclass(frozen=True)
class Ping(Request, tag="ping"):
    pass


@dataclass(frozen=True)
class Who(Request, tag="who"):
    pass


@dataclass(frozen=True)
class _NameAndSeat:
    name: str | None = None
    seat: Seat | None = None
    """The host's own."""


_ChangedOptions = all_optional(TableOptions)


@dataclass(frozen=True)
class Create(Request, TableOptions, _NameAndSeat, tag="create"):
    seat: Seat = 0


@dataclass(frozen=True)
class Configure(Request, _ChangedOptions, _NameAndSeat, tag="configure"):  # type: ignore[misc, valid-type]
    """What is left out stays as it is; `rules` replaces all the rules."""

    no_clock: bool = False
    """Takes the clock away, which nil cannot do since it counts as left out."""

    @classmethod
    def to(cls, options: TableOptions, name: str | None, seat: Seat | None) -> Self:
        """The request after which a table has exactly these options."""
        return cls(name, seat, **options_of(options), no_clock=options.clock is None)


@dataclass(frozen=True)
class Join(Request, tag="join"):
    table: str
    seat: Seat | None = None


@dataclass(frozen=True)
class Watch(Request, tag="watch"):
    table: str


@dataclass(frozen=True)
class Leave(Request, tag="leave"):
    keep: bool = False


@dataclass(frozen=True)
class ChangeSeat(Request, tag="change_seat"):
    to: Seat
    seat: Seat | None = None
    """Who is to move; by default the asker."""


@dataclass(frozen=True)
class Start(Request, tag="start"):
    pass


@dataclass(frozen=True)
class Pass(Request, tag="pass"):
    cards: Cards
    deal: int | None = None


@dataclass(frozen=True)
class Play(Request, tag="play"):
    card: Card
    deal: int | None = None
    trick: int | None = None


@dataclass(frozen=True)
class Undo(Request, tag="undo"):
    pass


@dataclass(frozen=True)
class Ready(Request, tag="ready"):
    deal: int | None = None


@dataclass(frozen=True)
class LastDeal(Request, tag="last_deal"):
    pass


@dataclass(frozen=True)
class Nudge(Request, tag="nudge"):
    seat: Seat


@dataclass(frozen=True)
class StandIn(Request, tag="stand_in"):
    seat: Seat


@dataclass(frozen=True)
class Resume(Request, tag="resume"):
    pass


@dataclass(frozen=True)
class Remove(Request, tag="remove"):
    seat: Seat


@dataclass(frozen=True)
class Chat(Request, tag="chat"):
    text: str


@dataclass(frozen=True, kw_only=True)
class HostTournament(Request, TournamentOptions, tag="host_tournament"):
    clock: Seconds | None = DEFAULT_CLOCK
    no_clock: bool = False


@dataclass(frozen=True)
class Enter(Request, tag="enter"):
    tournament: str


@dataclass(frozen=True)
class Begin(Request, tag="begin"):
    pass


@dataclass(frozen=True)
class LastRound(Request, tag="last_round"):
    pass


@dataclass(frozen=True)
class Strike(Request, tag="strike"):
    player: str


@dataclass(frozen=True)
class Standings(Request, tag="standings"):
    tournament: str
    round: Ordinal | None = None
    """The round whose hands to compare; by default the asker's latest."""


@dataclass(frozen=True)
class Hint(Request, tag="hint"):
    pass


@dataclass(frozen=True)
class Review(Request, tag="review"):
    game: str
    deal: Ordinal | None = None
    """By default, the deal of the asker's costliest mistake."""
    seat: Seat | None = None
    """Whose decisions to judge; by default the asker's."""


@dataclass(frozen=True)
class Retry(Request, tag="retry"):
    game: str
    deal: Ordinal
    trick: Annotated[int, Between(0, 13)] = 0
    """Play on from the seat's card to this trick; 0 is the start of the deal."""
    seat: Seat | None = None


@dataclass(frozen=True)
class Puzzle(Request, tag="puzzle"):
    pass


@dataclass(frozen=True)
class Solve(Request, tag="solve"):
    game: str
    deal: Ordinal
    trick: TrickNumber
    cards: Cards


@dataclass(frozen=True)
class Learn(Request, tag="learn"):
    lesson: LessonName | None = None
    """By default, the first that the asker has not solved."""


@dataclass(frozen=True)
class Lessons(Request, tag="lessons"):
    pass


@dataclass(frozen=True)
class Daily(Request, tag="daily"):
    pass


@dataclass(frozen=True)
class DailyResults(Request, tag="daily_results"):
    pass


@dataclass(frozen=True)
class History(Request, tag="history"):
    page: Ordinal = 1


@dataclass(frozen=True)
class Record(Request, tag="record"):
    player: str | None = None
    """A player's id; by default the asker's."""


@dataclass(frozen=True)
class Leaderboard(Request, tag="leaderboard"):
    period: Period | None = None
    """Ranks people by their wins in that time. Without it they are ranked by rating."""


@dataclass(frozen=True)
class Export(Request, tag="export"):
    game: str


ANY_REQUEST = Union[*Request.__subclasses__()]  # type: ignore[valid-type]
