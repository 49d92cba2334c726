"""What a server sends. docs/protocol.md gives the meaning of each."""

from dataclasses import dataclass
from typing import Annotated, Union

from donka_protocol.bots import Rung
from donka_protocol.cards import Cards, Seat
from donka_protocol.coaching import Advice, Move, TrickNumber, Verdict
from donka_protocol.events import Event
from donka_protocol.learning import DailyGame, DailyRow
from donka_protocol.people import ChatLine, Device, KnownPlayer, News
from donka_protocol.records import BotFlags, Names, PastGame, ReviewedDeal, Standing, Weakness
from donka_protocol.rules import Rules
from donka_protocol.schema import Between, Tagged
from donka_protocol.tournaments import Comparison, Placing, Rank, TournamentListing
from donka_protocol.views import Direction, GameView, Listing, Scores, TakenTrick, View

FEATURES = ("overdue", "clock", "nudge", "lobby_chat", "seats", "undo", "puzzles", "tournaments")
"""Every server since 2.0.0 has all of these. The list is fixed, and `version` tells the rest."""


class Reply(Tagged, tag=""):
    pass


@dataclass(frozen=True)
class Greeting(Reply, tag="greeting"):
    protocol: int
    id: str
    name: str
    password: bool
    tls: bool = False
    version: str | None = None
    """The server's release. Servers before 2.0.0 send none."""


@dataclass(frozen=True)
class StartTls(Reply, tag="start_tls"):
    """The last frame in clear."""


@dataclass(frozen=True)
class Welcome(Reply, tag="welcome"):
    id: str
    name: str
    token: str
    grace: float = 60.0
    """Seconds that a table waits for someone before a bot may stand in."""
    features: tuple[str, ...] = ()
    admin: bool = False
    meanwhile: tuple[News, ...] = ()
    urls: tuple[str, ...] = ()
    """Where guests find this server's page for browsers, the likeliest first."""


@dataclass(frozen=True)
class Claim(Reply, tag="claim"):
    """The claim is waiting. `Welcome` follows if someone allows it."""

    code: str
    connected: bool = False
    """Whether the player is connected on another device, which alone can then allow it."""
    admins: tuple[str, ...] = ()
    """The connected admins, who can allow it otherwise."""


@dataclass(frozen=True)
class Claimed(Reply, tag="claimed"):
    """Goes to whoever may allow a claim."""

    name: str
    code: str


@dataclass(frozen=True)
class ClaimEnded(Reply, tag="claim_ended"):
    """Goes to whoever was sent `Claimed`, once they can no longer allow that claim."""

    code: str


@dataclass(frozen=True)
class LetIn(Reply, tag="let_in"):
    """Tells a player and their table that someone else let a new device play as them."""

    name: str
    by: str | None = None
    """An admin's name, or None for the server's owner."""


@dataclass(frozen=True)
class Renamed(Reply, tag="renamed"):
    name: str
    ref: object = None


@dataclass(frozen=True)
class Devices(Reply, tag="devices"):
    devices: tuple[Device, ...]
    ref: object = None


@dataclass(frozen=True)
class Admin(Reply, tag="admin"):
    """The server's owner has made this player an admin, or ended that."""

    admin: bool


@dataclass(frozen=True)
class Players(Reply, tag="players"):
    players: tuple[KnownPlayer, ...]
    ref: object = None


@dataclass(frozen=True)
class Stranger(Reply, tag="stranger"):
    """Tells the admins, once, that someone from outside was turned away for want of a password."""

    address: str


@dataclass(frozen=True)
class Error(Reply, tag="error"):
    code: str
    """An `errors.Code`, or one from a later version."""
    message: str
    fatal: bool
    ref: object = None


@dataclass(frozen=True)
class Stopping(Reply, tag="stopping"):
    by: str | None = None
    """The name of the player who was hosting it from their client."""


@dataclass(frozen=True)
class Pong(Reply, tag="pong"):
    ref: object = None


@dataclass(frozen=True)
class Who(Reply, tag="who"):
    """The other people who are connected."""

    playing: tuple[str, ...]
    """Those seated in a running game."""
    others: tuple[str, ...]
    ref: object = None


@dataclass(frozen=True)
class Lobby(Reply, tag="lobby"):
    tables: tuple[Listing, ...]
    total: int
    people: tuple[str, ...] = ()
    """Who is in the lobby, the viewer too."""
    tournaments: tuple[TournamentListing, ...] = ()
    played_today: tuple[str, ...] = ()
    """The names of those who have finished today's deals."""


@dataclass(frozen=True)
class Table(Reply, tag="table"):
    view: View
    events: tuple[Event, ...]


@dataclass(frozen=True, kw_only=True)
class Tournament(Reply, TournamentListing, tag="tournament"):
    host: str | None = None
    """A player's id."""
    entered: bool = False
    """Whether the viewer is in it, and has not left."""
    standings: tuple[Rank, ...]
    """Best first."""
    played: int = 0
    """How many of this round's deals every table has finished."""
    tables_playing: int = 0
    waiting_for: tuple[str, ...] = ()
    """Between rounds, the players whose `ready` is due."""
    time_left: float | None = None
    """For that."""
    stalled: str | None = None
    on_hold: bool = False
    """Whether it stands still after a restart, until most entrants are back or the host begins."""
    table: str | None = None
    """Where the viewer has a seat in this round."""
    comparisons: tuple[Comparison, ...] = ()
    """From the latest round in which the viewer has results."""
    ref: object = None


@dataclass(frozen=True)
class Chat(Reply, tag="chat"):
    name: str
    text: str
    lobby: bool = False
    """Whether it was said in the lobby, and not at a table."""


@dataclass(frozen=True)
class EarlierChat(Reply, tag="earlier_chat"):
    """All that was said to a player at this table so far. It replaces what their client holds."""

    table: str
    lines: tuple[ChatLine, ...]


@dataclass(frozen=True)
class Warned(Reply, tag="warned"):
    """To an awaited player: their clock is running out, or others may soon put a bot in."""

    seconds: float


@dataclass(frozen=True)
class CalledBack(Reply, tag="called_back"):
    """To someone who is elsewhere on the server: people wait for them where they keep a seat."""

    table: str
    name: str


@dataclass(frozen=True)
class Nudged(Reply, tag="nudged"):
    seat: Seat
    by: Seat


@dataclass(frozen=True)
class Removed(Reply, tag="removed"):
    """The host has freed this player's seat. The lobby follows."""

    table: str
    name: str
    """The table's."""


@dataclass(frozen=True, kw_only=True)
class Hint(Reply, Advice, tag="hint"):
    seq: int
    ref: object = None


@dataclass(frozen=True)
class Hinted(Reply, tag="hinted"):
    """To the rest of the table. It is not an update, so that the hint's `seq` stays current."""

    seat: Seat


@dataclass(frozen=True)
class Progress(Reply, tag="progress"):
    """How far a review has come."""

    done: int
    total: int
    ref: object = None


@dataclass(frozen=True, kw_only=True)
class Review(Reply, tag="review"):
    game: str
    deal: int
    seat: Seat
    names: Names
    is_bot: BotFlags
    rules: Rules
    direction: Direction
    hands: Annotated[tuple[Cards, ...], Between(4, 4)]
    """As dealt, before the pass."""
    passes: Annotated[tuple[Cards, ...], Between(4, 4)]
    """What each seat gave away."""
    tricks: Annotated[tuple[TakenTrick, ...], Between(13, 13)]
    totals: Scores
    """Before the deal."""
    scores: Scores
    verdicts: tuple[Verdict, ...]
    """In the order of play, without forced cards or moves that a stand-in made."""
    ref: object = None


@dataclass(frozen=True, kw_only=True)
class Puzzle(Reply, tag="puzzle"):
    """The position before one of the asker's own mistakes."""

    game: str
    trick: TrickNumber
    names: Names
    is_bot: BotFlags
    view: GameView
    left: int
    """How many are unsolved, this one too."""
    ref: object = None


@dataclass(frozen=True, kw_only=True)
class Solution(Reply, tag="solution"):
    verdict: Verdict
    """On the answer. The puzzle is solved unless that is a mistake."""
    played: Move
    """What the asker chose in the game."""
    left: int
    ref: object = None


@dataclass(frozen=True)
class Lessons(Reply, tag="lessons"):
    solved: tuple[str, ...]
    ref: object = None


@dataclass(frozen=True)
class DailyResults(Reply, tag="daily_results"):
    rows: tuple[DailyRow, ...]
    """Everyone who has finished today's deals, best first."""
    par: int | None = None
    """What the best bot scores. Like `games`, it is given only once the asker has finished."""
    streak: int = 0
    day: str = ""
    games: tuple[DailyGame, ...] = ()
    ref: object = None


@dataclass(frozen=True, kw_only=True)
class History(Reply, tag="history"):
    games: tuple[PastGame, ...]
    """Newest first."""
    page: int
    pages: int
    tournaments: tuple[Placing, ...] = ()
    """The latest that the asker played in, newest first."""
    ref: object = None


@dataclass(frozen=True, kw_only=True)
class Record(Reply, tag="record"):
    player: str
    name: str
    games: int
    """Finished ones."""
    wins: int
    deals: int
    points: int
    moons: int
    queens: int
    reviewed: int
    """How many deals have been reviewed."""
    lost: float
    """Points lost to mistakes in those deals."""
    rating: int | None
    trend: tuple[float, ...]
    """Points a deal in the latest finished games, oldest first."""
    reviews: tuple[ReviewedDeal, ...] = ()
    """The latest, oldest first."""
    weaknesses: tuple[Weakness, ...] = ()
    """Costliest first."""
    puzzles: int = 0
    """How many are unsolved."""
    best_level: Rung | None = None
    """The highest level that they have beaten."""
    next_level: Rung | None = None
    """The level that their latest games against bots call for."""
    ref: object = None


@dataclass(frozen=True)
class Leaderboard(Reply, tag="leaderboard"):
    rows: tuple[Standing, ...]
    """Best first."""
    ref: object = None


@dataclass(frozen=True, kw_only=True)
class Export(Reply, tag="export"):
    game: str
    json: str
    deals: str
    """In the form that `--deals` reads."""
    ref: object = None


ANY_REPLY = Union[*Reply.__subclasses__()]  # type: ignore[valid-type]
