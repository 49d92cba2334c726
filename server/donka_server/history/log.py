"""The entries of a game's log, and the fold that turns them into the game.

Live play, a restart, a review and the record all go through `apply`, so they cannot disagree.
The entries' fields are the stored format: add to them with defaults, and never rename.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Annotated, TypeAlias

from donka_protocol.bots import Rung
from donka_protocol.cards import QUEEN_OF_SPADES, SEATS, Cards, Seat
from donka_protocol.records import Mark
from donka_protocol.rules import Rules
from donka_protocol.schema import Between, Tagged
from donka_protocol.views import Original, Scores
from donka_server.engine import game as engine
from donka_server.engine.deal import Hands, with_item
from donka_server.engine.game import Game
from donka_server.history import participation
from donka_server.history.outcome import Outcome
from donka_server.history.participation import Shares
from donka_server.history.sitters import Sitter, Sitters, Who

AIDS: frozenset[Mark] = frozenset({"prepared", "hint", "undo", "substitute"})
"""A game with any of these marks says little about who played it."""


class Began(Tagged, tag="began"):
    id: str
    rules: Rules
    level: Rung
    sitters: Sitters
    original: Original | None = None
    """Set if this game is one deal of another, played again for practice."""
    scores: tuple[Scores, ...] = ()
    """The scores of the deals before that one."""
    tournament: str | None = None
    day: str | None = None
    """Set if its cards are those of that day's deals."""
    deals: int | None = None
    """Set if the game ends after so many deals, even in a tie."""
    rated: bool = True
    counts: bool = True
    """False for a game that stays out of the count of games and wins, such as a lesson."""


class Dealt(Tagged, tag="dealt"):
    hands: Hands
    prepared: bool


class Moved(Tagged, tag="moved"):
    seat: Seat
    cards: Annotated[Cards, Between(1, 3)]


class StandInMoved(Moved, tag="stand_in_moved"):
    pass


class Undone(Tagged, tag="undone"):
    moves: Annotated[int, Between(1, 56)]
    """How many of the deal's latest passes and cards are taken back."""


class Substituted(Tagged, tag="substituted"):
    """The medium bot has moved in place of a stronger one, whose worker failed."""


class Disclosed(Tagged, tag="disclosed"):
    """Every table of the tournament has played one more deal, so it may be looked back at."""


class Lapsed(Tagged, tag="lapsed"):
    """Nobody has moved for so long that the game counts as it stands, and goes on as casual."""


class SeatChanged(Tagged, tag="seat_changed"):
    seat: Seat
    sitter: Sitter
    removed: bool = False
    """Whether the host took the seat from its last holder, who did not give it up."""
    by: str | None = None
    """The host, if they removed someone who was connected."""


class HintTaken(Tagged, tag="hint_taken"):
    seat: Seat


class LastDealCalled(Tagged, tag="last_deal_called"):
    player: str | None = None


class Recalled(Tagged, tag="recalled"):
    """In a deal that is tried again: the level of each seat's bot the first time, if it had one."""

    bot_levels: Annotated[tuple[Rung | None, ...], Between(4, 4)]


Entry: TypeAlias = (
    Began
    | Dealt
    | Moved
    | StandInMoved
    | Undone
    | Substituted
    | Disclosed
    | Lapsed
    | SeatChanged
    | HintTaken
    | LastDealCalled
    | Recalled
)


@dataclass(frozen=True)
class DealEnd:
    """What the record needs of a finished deal, beside the score sheet."""

    sitters: Sitters
    queen: Seat


@dataclass(frozen=True)
class Match:
    """A game together with the people in it."""

    began: Began
    game: Game
    sitters: Sitters
    marks: frozenset[Mark] = frozenset()
    hands_seen: frozenset[tuple[str, Seat]] = frozenset()
    """Which players have held which seats in this deal."""
    shares: Shares = ()
    dealt: Game | None = None
    """The game as this deal began."""
    moves: tuple[Moved, ...] = ()
    """The moves of this deal, without any that were taken back."""
    disclosed: int = 0
    recalled: Recalled | None = None
    deal_ends: tuple[DealEnd, ...] = ()
    outcome: Outcome | None = None
    """A game counts once, so this does not change if it is played on afterwards."""
    has_lapsed: bool = False
    part: int = 0
    """The log is stored in parts, and each deal begins a new one."""
    entries_of_part: tuple[Entry, ...] = ()

    @property
    def id(self) -> str:
        return self.began.id

    @property
    def is_practice(self) -> bool:
        return self.began.original is not None

    @property
    def level(self) -> int:
        return self.began.level

    @property
    def bot_levels(self) -> tuple[int | None, ...]:
        """By seat: whom the coach judges against. A retry is judged as its original was."""
        if self.recalled:
            return self.recalled.bot_levels
        return tuple(None if each.player else self.level for each in self.sitters)

    @property
    def is_rated(self) -> bool:
        is_casual = self.has_lapsed or self.began.tournament or self.marks & AIDS
        return self.began.rated and not is_casual


def apply(match: Match | None, entry: Entry) -> Match:
    """Raises a `Refusal` if the rules forbid the entry, or `ValueError` if it is out of place."""
    if isinstance(entry, Began):
        return _begun(entry)
    if match is None:
        raise ValueError("a log starts with the beginning of its game")
    entries = (entry,) if isinstance(entry, Dealt) else (*match.entries_of_part, entry)
    return replace(_after(match, entry), entries_of_part=entries)


def as_now(entry: Entry, who: Who) -> Entry:
    """The entry with the ids that its people have now."""
    if isinstance(entry, Began):
        return replace(entry, sitters=tuple(each.as_now(who) for each in entry.sitters))
    if isinstance(entry, SeatChanged):
        return replace(entry, sitter=entry.sitter.as_now(who))
    return entry


def fold(entries: Iterable[Entry]) -> Match:
    match = None
    for entry in entries:
        match = apply(match, entry)
    if match is None:
        raise ValueError("the log is empty")
    return match


def _begun(began: Began) -> Match:
    earlier = began.scores
    game = Game(
        began.rules,
        earlier,
        totals=tuple(sum(row[seat] for row in earlier) for seat in SEATS),
        shooters=(None,) * len(earlier),
        stops_after=len(earlier) + 1 if began.original else began.deals,
    )
    match = Match(began, game, began.sitters, entries_of_part=(began,))
    return _marked(match, "tournament") if began.tournament else match


def _after(match: Match, entry: Entry) -> Match:
    match entry:
        case StandInMoved():
            return _moved(match, entry, by=None)
        case Moved(seat):
            return _moved(match, entry, by=match.sitters[seat].player)
        case Dealt(hands, prepared):
            game = engine.start_deal(match.game, hands)
            dealt_in = participation.after_deal(match.shares, match.sitters)
            match = replace(match, hands_seen=_holders(match.sitters), shares=dealt_in)
            match = replace(match, game=game, dealt=game, moves=(), part=match.part + 1)
            return _marked(match, "prepared") if prepared else match
        case Undone(moves):
            return _marked(_undone(match, moves), "undo")
        case Substituted():
            return _marked(match, "substitute")
        case Disclosed():
            return replace(match, disclosed=match.disclosed + 1)
        case Lapsed():
            return replace(_broken_off(match), has_lapsed=True)
        case SeatChanged():
            return _reseated(match, entry)
        case HintTaken():
            return _marked(match, "hint")
        case LastDealCalled(player):
            shares = participation.update(match.shares, player, may_gain=False)
            game = engine.call_last_deal(match.game)
            return _marked(replace(match, game=game, shares=shares), "last_deal")
        case Recalled():
            return replace(match, recalled=entry)
    raise ValueError("a game begins only once")


def _moved(match: Match, move: Moved, by: str | None) -> Match:
    game = engine.move(match.game, move.seat, move.cards)
    shared = participation.after_move(match.shares, by, move.seat)
    match = replace(match, game=game, shares=shared, moves=(*match.moves, move))
    if game.deal and game.deal.is_over:
        queen = next(trick.winner for trick in game.deal.tricks if QUEEN_OF_SPADES in trick.cards)
        match = replace(match, deal_ends=(*match.deal_ends, DealEnd(match.sitters, queen)))
    return _counted(match) if game.winners else match


def _reseated(match: Match, change: SeatChanged) -> Match:
    went, came, game = match.sitters[change.seat].player, change.sitter.player, match.game
    shared = participation.after_seat_change(match.shares, change.seat, went, came, change.removed)
    if change.by is not None:
        taken = game.deal.points if game.deal and game.to_move else (0, 0, 0, 0)
        stood = tuple(game.totals[seat] + taken[seat] for seat in SEATS)
        shared = participation.update(shared, change.by, may_gain=False)
        shared = participation.update(shared, went, removed_at=stood)
    sitters = with_item(match.sitters, change.seat, change.sitter)
    seen = match.hands_seen | _holders(sitters)
    match = replace(match, shares=shared, sitters=sitters, hands_seen=seen)
    return match if any(each.player for each in sitters) else _broken_off(match)


def _broken_off(match: Match) -> Match:
    """A game in which nothing has happened yet does not count."""
    has_begun = match.game.scores or any(share.own_moves for share in match.shares)
    return _counted(match) if has_begun else match


def _counted(match: Match) -> Match:
    if match.outcome or match.is_practice or not match.began.counts:
        return match
    return replace(match, outcome=Outcome.of(match.game, match.shares, match.is_rated))


def _undone(match: Match, moves: int) -> Match:
    if match.dealt is None or not match.game.to_move or moves > len(match.moves):
        raise ValueError("only moves of a deal under way can be taken back")
    kept = match.moves[: len(match.moves) - moves]
    game = replace(match.dealt, last_deal=match.game.last_deal)
    for move in kept:
        game = engine.move(game, move.seat, move.cards)
    return replace(match, game=game, moves=kept)


def _marked(match: Match, mark: Mark) -> Match:
    return replace(match, marks=match.marks | {mark})


def _holders(sitters: Sitters) -> frozenset[tuple[str, Seat]]:
    return frozenset((sitter.player, seat) for seat, sitter in enumerate(sitters) if sitter.player)
