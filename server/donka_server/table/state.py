"""Everything about a table at one moment, and the draft of a change to it."""

import time
from dataclasses import dataclass, field, replace

from donka_protocol.cards import Seat
from donka_protocol.events import Event
from donka_protocol.options import TableOptions
from donka_server.dealer import Dealer
from donka_server.engine.deal import Hands
from donka_server.engine.game import Game
from donka_server.history import log
from donka_server.history.log import Entry, Match
from donka_server.table.seating import Seating


@dataclass(frozen=True, kw_only=True)
class Settings(TableOptions):
    """The host's choices. They apply to the next game, and are part of the stored format."""

    name: str


@dataclass(frozen=True)
class Round:
    """What makes a table's one game a round of a tournament. Part of the stored format."""

    tournament: str
    deals: tuple[Hands, ...]
    attended: tuple[tuple[Seat, ...], ...] = ()
    """For each deal so far, the seats whose person was there for some of it."""


@dataclass(frozen=True)
class TableState:
    id: str
    made: int
    """Grows from one table to the next."""
    settings: Settings
    seating: Seating
    match: Match | None = None
    deals_dealt: int = 0
    """Through all of the table's games: its place among the prepared deals."""
    began_at: int | None = None
    """When its game did, in seconds since 1970."""
    round: Round | None = None
    is_awaited: bool = False
    """Whether people elsewhere are waiting for it, in which case it never pauses."""

    @property
    def game(self) -> Game:
        return self.match.game if self.match else Game(self.settings.rules)

    @property
    def is_running(self) -> bool:
        return self.match is not None and self.match.game.winner is None

    @property
    def is_practice(self) -> bool:
        return self.match is not None and self.match.is_practice

    @property
    def is_paused(self) -> bool:
        return not self.seating.present and not self.is_awaited

    @property
    def is_private(self) -> bool:
        """Whether it is closed and unknown to all who have no seat at it."""
        return self.is_practice or self.round is not None

    @property
    def host(self) -> Seat | None:
        return None if self.round else self.seating.host

    @property
    def moves_to_undo(self) -> int:
        """How many moves go if the table's only person takes their latest back; 0 if they can't."""
        if not (self.settings.hints and self.match and self.match.game.to_move):
            return 0
        alone = self.seating.people.keys()
        backwards = enumerate(reversed(self.match.moves), 1)
        return next((count for count, move in backwards if alone == {move.seat}), 0)

    @property
    def waiting_for(self) -> tuple[Seat, ...]:
        game = self.game
        match game.phase:
            case "scored":
                return self.seating.unready(only_present=False)
            case "over" if not self.is_practice:
                return self.seating.unready(only_present=True)
            case _:
                return game.to_move


@dataclass
class Draft:
    """A change in the making. Nobody hears of it until it is stored, and a refusal discards it."""

    state: TableState
    dealer: Dealer
    entries: list[tuple[Entry, Match]] = field(default_factory=list)
    """What to add to the log, each with the match just after it."""
    events: list[Event] = field(default_factory=list)
    came: list[str] = field(default_factory=list)
    """Players who are now at this table, and should find it again on reconnecting."""
    went: list[str] = field(default_factory=list)

    def log(self, entry: Entry) -> Match:
        state = self.state
        match = log.apply(state.match, entry)
        self.state = replace(state, match=match)
        if isinstance(entry, log.Began):
            self.state = replace(self.state, began_at=int(time.time()))
        self.entries.append((entry, match))
        return match

    def reseat(self, seating: Seating, *events: Event) -> None:
        self.state = replace(self.state, seating=seating)
        self.events += events
