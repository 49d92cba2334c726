"""What a server sends. docs/protocol.md gives the meaning of each."""

from dataclasses import dataclass
from typing import Annotated

from donka_protocol.bots import Rung
from donka_protocol.cards import Cards, Seat
from donka_protocol.coaching import Advice, Move, TrickNumber, Verdict
from donka_protocol.events import Event
from donka_protocol.learning import DailyGame, DailyRow
from donka_protocol.people import ChatLine, Device, KnownPlayer, KnownTable, News, Problem
from donka_protocol.records import (
    BotFlags,
    Month,
    Names,
    PastGame,
    ReviewedDeal,
    Rival,
    Standing,
    Weakness,
)
from donka_protocol.rules import Rules
from donka_protocol.schema import Between, Tagged
from donka_protocol.tournaments import Comparison, Named, Placing, Rank, TournamentListing
from donka_protocol.views import Direction, GameView, Listing, Scores, TakenTrick, View

FEATURES = ("overdue", "clock", "nudge", "lobby_chat", "seats", "undo", "puzzles", "tournaments")
"""Every server since 2.0.0 has all of these. The list is fixed, and `version` tells the rest."""


class Reply(Tagged, tag=""):
    pass


@dataclass(frozen=True, kw_only=True)
class Answer:
    """A reply that can be meant for one request alone, whose `ref` it then gives back."""

    ref: object = None


class Greeting(Reply, tag="greeting"):
    protocol: int
    id: str
    name: str
    password: bool
    tls: bool = False
    version: str | None = None
    """The server's release. Servers before 2.0.0 send none."""


class StartTls(Reply, tag="start_tls"):
    """The last frame in clear."""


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
    addresses: tuple[str, ...] = ()
    """Where terminals find it, the likeliest first. A machine on no network has none."""


class Moved(Reply, tag="moved"):
    """The server's machine has other addresses now. These replace those of `Welcome`."""

    urls: tuple[str, ...] = ()
    addresses: tuple[str, ...] = ()


class Claim(Reply, tag="claim"):
    """The claim is waiting. `Welcome` follows if someone allows it."""

    code: str
    connected: bool = False
    """Whether the player is connected on another device, which alone can then allow it."""
    admins: tuple[str, ...] = ()
    """The connected admins, who can allow it otherwise."""


class Claimed(Reply, tag="claimed"):
    """Goes to whoever may allow a claim."""

    name: str
    code: str


class ClaimEnded(Reply, tag="claim_ended"):
    """Goes to whoever was sent `Claimed`, once they can no longer allow that claim."""

    code: str


class LetIn(Reply, tag="let_in"):
    """Tells a player and their table that someone else let a new device play as them."""

    name: str
    by: str | None = None
    """An admin's name, or None for the server's owner."""


class Renamed(Reply, Answer, tag="renamed"):
    name: str


class NameChanged(Reply, tag="name_changed"):
    """Tells those who share a table, a tournament or the lobby with a player who is renamed."""

    player: str
    name: str
    was: str


class Unfollowed(Reply, Answer, tag="unfollowed"):
    pass


class Devices(Reply, Answer, tag="devices"):
    devices: tuple[Device, ...]


class Admin(Reply, tag="admin"):
    """The server's owner has made this player an admin, or ended that."""

    admin: bool


class Players(Reply, Answer, tag="players"):
    players: tuple[KnownPlayer, ...]
    tables: tuple[KnownTable, ...] = ()


class Problems(Reply, tag="problems"):
    """Tells an admin all that is wrong with the stored data, on connecting and on a change."""

    problems: tuple[Problem, ...]


class Stranger(Reply, tag="stranger"):
    """Tells the admins, once, that someone from outside was turned away for want of a password."""

    address: str


class Error(Reply, Answer, tag="error"):
    code: str
    """An `errors.Code`, or one from a later version."""
    message: str
    fatal: bool
    cause: str | None = None
    """For `cannot_merge`: an `errors.MergeObstacle`, or one from a later version."""


class Stopping(Reply, tag="stopping"):
    by: str | None = None
    """The name of the player who was hosting it from their client."""


class Pong(Reply, Answer, tag="pong"):
    pass


class Who(Reply, Answer, tag="who"):
    """The other people who are connected."""

    playing: tuple[str, ...]
    """The names of those who have a seat in a running game."""
    others: tuple[str, ...]


class Lobby(Reply, tag="lobby"):
    tables: tuple[Listing, ...]
    total: int
    people: tuple[str, ...] = ()
    """The names of everyone in the lobby, including the viewer."""
    tournaments: tuple[TournamentListing, ...] = ()
    played_today: tuple[str, ...] = ()
    """The names of those who have finished today's deals."""
    daily_begun: bool = False
    """Whether the viewer has an unfinished try at them."""
    daily_left_over: str | None = None
    """Yesterday's date, if the viewer can still finish their try of that day."""
    present: tuple[Named, ...] = ()
    """The same as `people`, with their ids."""
    unfinished_rated: str | None = None
    """The table of the viewer's unfinished rated game alone. Another such would be casual."""
    prepared: bool = False
    """Whether a new table would get its deals from a file, which makes its game casual."""


class Table(Reply, tag="table"):
    view: View
    events: tuple[Event, ...]


class Tournament(Reply, Answer, TournamentListing, tag="tournament", kw_only=True):
    host: str | None = None
    """The id of the connected entrant who has been in it longest."""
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
    """The seconds that they have left to say it."""
    stalled: str | None = None
    on_hold: bool = False
    """Whether it stands still after a restart, until most entrants are back or the host begins."""
    declined: tuple[Named, ...] = ()
    """Those who were challenged and said no."""
    table: str | None = None
    """Where the viewer has a seat in this round."""
    comparisons: tuple[Comparison, ...] = ()
    """The viewer's hands in one round, by default the latest in which they have results."""


class Chat(Reply, ChatLine, tag="chat"):
    lobby: bool = False
    """Whether it was said in the lobby, and not at a table."""


class EarlierChat(Reply, tag="earlier_chat"):
    """All that was said to a player at this table so far. It replaces what their client holds."""

    table: str
    """Empty for the lobby."""
    lines: tuple[ChatLine, ...]
    lobby: bool = False


class Warned(Reply, tag="warned"):
    """Tells a player that their clock is running out, or that others may soon put a bot in."""

    seconds: float


class CalledBack(Reply, tag="called_back"):
    """Tells a player who is elsewhere that people wait for them where they keep a seat."""

    table: str
    name: str


class CallEnded(Reply, tag="call_ended"):
    """Nobody there waits for the player any longer."""

    table: str


class Nudged(Reply, tag="nudged"):
    seat: Seat
    by: Seat


class Removed(Reply, tag="removed"):
    """The host has freed this player's seat. The lobby follows."""

    table: str
    name: str
    """The table's name."""


class Hint(Reply, Answer, Advice, tag="hint", kw_only=True):
    seq: int


class Hinted(Reply, tag="hinted"):
    """Tells the rest of the table. It is not an update, so that the hint's `seq` stays current."""

    seat: Seat


class Progress(Reply, Answer, tag="progress"):
    """How far a review has come."""

    done: int
    total: int


class Review(Reply, Answer, tag="review", kw_only=True):
    game: str
    deal: int
    seat: Seat
    names: Names
    is_bot: BotFlags
    rules: Rules
    direction: Direction
    hands: Annotated[tuple[Cards, ...], Between(4, 4)]
    """The hands as they were dealt, before the pass."""
    passes: Annotated[tuple[Cards, ...], Between(4, 4)]
    """What each seat gave away."""
    tricks: Annotated[tuple[TakenTrick, ...], Between(13, 13)]
    totals: Scores
    """The totals before this deal."""
    scores: Scores
    verdicts: tuple[Verdict, ...]
    """One for each of the seat's own free choices, in the order of play."""
    cost: float = 0.0
    """The points that those choices cost, mistakes or not."""
    luck: float = 0.0
    """What the cards gave: `cost` less `luck` is the seat's score less the table's mean."""


class Puzzle(Reply, Answer, tag="puzzle", kw_only=True):
    """The position before one of the asker's own mistakes."""

    game: str
    trick: TrickNumber
    names: Names
    is_bot: BotFlags
    view: GameView
    left: int
    """How many puzzles are unsolved, including this one."""


class Solution(Reply, Answer, tag="solution", kw_only=True):
    verdict: Verdict
    """The verdict on the answer. The puzzle is solved unless it is a mistake."""
    played: Move
    """What the asker chose in the game."""
    left: int


class Lessons(Reply, Answer, tag="lessons"):
    solved: tuple[str, ...]


class DailyResults(Reply, Answer, tag="daily_results"):
    rows: tuple[DailyRow, ...]
    """Everyone who has finished today's deals, best first."""
    par: int | None = None
    """What the best bot scores. Like `games`, it is given only once the asker has finished."""
    streak: int = 0
    day: str = ""
    games: tuple[DailyGame, ...] = ()
    earlier: str | None = None
    later: str | None = None
    """The nearest days, before and after this one, that have results to show."""
    can_play: bool = False
    """Whether the asker can still begin or finish a try at this day."""


class History(Reply, Answer, tag="history", kw_only=True):
    games: tuple[PastGame, ...]
    """Newest first."""
    page: int
    pages: int
    tournaments: tuple[Placing, ...] = ()
    """The latest tournaments that the asker played in, newest first."""


class Record(Reply, Answer, tag="record", kw_only=True):
    player: str
    name: str
    games: int
    """How many games they have finished."""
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
    """The latest reviewed deals, oldest first."""
    weaknesses: tuple[Weakness, ...] = ()
    """Costliest first."""
    puzzles: int = 0
    """How many puzzles are unsolved."""
    best_level: Rung | None = None
    """The highest level that they have beaten."""
    next_level: Rung | None = None
    """The level that their latest games against bots call for."""
    rivals: tuple[Rival, ...] = ()
    """Those most played come first."""
    plays_like: float | None = None
    """The level whose choices cost as much as theirs have in their latest reviewed deals."""
    months: tuple[Month, ...] = ()
    """The same level by month, oldest first."""
    days: int = 0
    """How many days' deals they have finished."""
    streak: int = 0
    against_par: float | None = None
    """Their points less par, as a mean over those days."""


class Leaderboard(Reply, Answer, tag="leaderboard"):
    rows: tuple[Standing, ...]
    """Best first."""


class Export(Reply, Answer, tag="export", kw_only=True):
    game: str
    json: str
    deals: str
    """The game's deals, in the form that `--deals` reads."""
