"""Everything about a table at one moment, and the draft of a change to it."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypeAlias

from donka_protocol.cards import Seat
from donka_protocol.errors import Code, Refusal
from donka_protocol.events import Away, Back, Event, Resumed, StandIn
from donka_protocol.options import TableOptions
from donka_server.deals.dealer import Dealer
from donka_server.engine.game import Game
from donka_server.history import log
from donka_server.history.log import Entry, Match
from donka_server.history.sitters import Sitter
from donka_server.table.kinds import ORDINARY, TableKind
from donka_server.table.lookups import Lookups, Note, Title
from donka_server.table.presence import Cause
from donka_server.table.seating import Absence, Bot, Seating

Pauses: TypeAlias = Literal["when_empty", "never", "always"]
"""When a table's bots and clocks stand still. A table that other tables wait for never pauses."""


@dataclass(frozen=True)
class TableState:
    """Its fields and their parts are stored: add to them with defaults, and never rename."""

    id: str
    made: int
    """A number that grows from one table to the next."""
    settings: TableOptions
    """The host's choices for the next game."""
    seating: Seating
    kind: TableKind = ORDINARY
    match: Match | None = None
    deals_dealt: int = 0
    """This counts through all of the table's games, to keep its place in the prepared deals."""
    attended: tuple[tuple[Seat, ...], ...] = ()
    """For each deal of this game, the seats whose person was there for some of it."""
    winners: tuple[Sitter, ...] = ()
    """Who has won each of the table's games."""
    barred: tuple[str, ...] = ()
    """The players whom the host has sent away from this game."""
    began_at: int | None = None
    """When the game began, in seconds since 1970."""
    pauses: Pauses = "when_empty"

    @property
    def title(self) -> Title:
        return Title(self.kind.title_key or str(self.made), self.seating.maker)

    @property
    def game(self) -> Game:
        return self.match.game if self.match else Game(self.settings.rules)

    @property
    def is_running(self) -> bool:
        return self.match is not None and self.match.game.winner is None

    @property
    def is_paused(self) -> bool:
        return self.pauses == "always" or (self.pauses == "when_empty" and not self.seating.present)

    @property
    def host(self) -> Seat | None:
        return self.seating.host if self.kind.has_host else None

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
                return self.seating.unready()
            case "over" if self.kind.after_game != "nothing":
                return self.seating.unready(only_present=self.kind.after_game == "wait")
            case _:
                return () if self.kind.has_stopped(game) else game.to_move

    @property
    def missed(self) -> set[str]:
        """The absent players for whom those who are here are waiting."""
        present = self.seating.present
        wants_rematch = not self.is_running and any(person.ready for person in present.values())
        return {
            person.id
            for seat, person in self.seating.people.items()
            if present and not person.connected and not person.stand_in
            if seat in self.waiting_for or wants_rematch
        }

    def going_on_with(self, match: Match) -> "TableState":
        """This new table, with a game that its maker once left to the bots."""
        bots = tuple(Bot(each.bot, took_over_from=self.seating.maker) for each in match.sitters)
        dealt = match.game.deal.number if match.game.deal else 0
        return replace(
            self, seating=Seating(self.seating.maker, bots), match=match, deals_dealt=dealt
        )

    def refuse_if_barred(self, player: str) -> None:
        if self.is_running and player in self.barred:
            raise Refusal(Code.TOO_SOON, "The host has removed you from this game.")


@dataclass
class Draft:
    """A change in the making. Nobody hears of it until it is stored, and a refusal discards it."""

    state: TableState
    dealer: Dealer
    lookups: Lookups
    now: float = 0.0
    grace: float = 0.0
    viewers: Mapping[str, float] = field(default_factory=dict)
    """When each of the table's viewers connected."""
    entries: list[tuple[Entry, Match]] = field(default_factory=list)
    """The entries to add to the log, each with the match just after it."""
    events: list[Event] = field(default_factory=list)
    came: list[str] = field(default_factory=list)
    """Players who are now at this table, and should find it again on reconnecting."""
    went: list[str] = field(default_factory=list)
    news: list[tuple[str, Note]] = field(default_factory=list)
    """What these players must be told, even if they are away."""
    title: tuple[str | None, str] | None = None
    """A new name for the table, and the player who gives it."""

    @property
    def names(self) -> list[str]:
        """Those of the table's people, which no new bot should take."""
        return [self.lookups.name_of(each) for each in self.state.seating.expected]

    def absence(self) -> Absence:
        """An absence that begins now."""
        return Absence(self.now, stand_in_at=self.now + self.grace)

    def log(self, entry: Entry) -> Match:
        state = self.state
        match = log.apply(state.match, entry)
        self.state = replace(state, match=match)
        if isinstance(entry, log.Began):
            self.state = replace(self.state, began_at=int(time.time()), attended=(), barred=())
        self.entries.append((entry, match))
        return match

    def reseat(self, seating: Seating, *events: Event) -> None:
        self.state = replace(self.state, seating=seating)
        self.events += events

    def move(self, seat: Seat, cause: Cause, **changes: Any) -> None:
        """Moves a person as `presence` says, and tells the table what that has changed."""
        was = self.state.seating.people[seat]
        now = replace(was, presence=was.presence.after(cause), **changes)
        if now.connected != was.connected:
            self.events.append(Back(seat) if now.connected else Away(seat))
        if now.stand_in and not was.stand_in:
            self.events.append(StandIn(seat))
        elif was.stand_in and not now.stand_in:
            self.events.append(Resumed(seat))
            now = replace(now, time_outs=0)
        self.reseat(self.state.seating.put(seat, now))
