"""Everything about a tournament that outlives a restart. These fields are the stored format."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from donka_protocol.cards import Cards
from donka_protocol.options import TournamentOptions
from donka_protocol.tournaments import MAX_ENTRANTS, TournamentPhase
from donka_server.history.sitters import Sitter, Who
from donka_server.table.lookups import Title
from donka_server.tournament.seating import Company


@dataclass(frozen=True)
class Entrant:
    player: str
    left: bool = False
    seen_in: int = 0
    """The latest round in which they connected or entered. It earns a seat in the next."""


@dataclass(frozen=True)
class Hand:
    """One seat's cards, as they were played at one table."""

    sitter: Sitter
    points: int
    was_there: bool = False
    """Whether a person was at the table for any of the deal, so that it counts for them."""
    game: str | None = None
    moves: tuple[Cards, ...] = ()
    """In a duel, the game and the person's moves are kept, to show where their play parted."""
    by_bot: bool = False
    """In a duel: whether a stand-in made most of those moves."""

    @property
    def player(self) -> str | None:
        return self.sitter.player if self.was_there else None


@dataclass(frozen=True)
class PlayedDeal:
    """A deal that every table has finished."""

    round: int
    deal: int
    hands: tuple[tuple[Hand, ...], ...]
    """By seat, and then by table."""


@dataclass(frozen=True)
class TournamentState:
    id: str
    maker: str
    options: TournamentOptions
    entrants: tuple[Entrant, ...]
    """The entrants are in the order in which they entered."""
    phase: TournamentPhase = "waiting"
    round: int = 0
    tables: tuple[str, ...] = ()
    """The ids of this round's tables. They are stored in the same transaction as this list."""
    companies: tuple[Company, ...] = ()
    """Who has sat with whom, in every round so far."""
    played: tuple[PlayedDeal, ...] = ()
    invited: tuple[str, ...] = ()
    """Set if its maker has challenged these people, and nobody else may enter."""
    declined: tuple[str, ...] = ()

    @property
    def title(self) -> Title:
        return Title(self.id, self.maker)

    @property
    def unanswered(self) -> list[str]:
        answered = {*self.declined, *(each.player for each in self.entrants)}
        return [each for each in self.invited if each not in answered and self.phase == "waiting"]

    @property
    def remaining(self) -> list[str]:
        return [entrant.player for entrant in self.entrants if not entrant.left]

    @property
    def deals_played(self) -> int:
        """This counts the present round alone."""
        return sum(deal.round == self.round for deal in self.played)

    @property
    def is_round_over(self) -> bool:
        return self.deals_played == self.options.deals

    @property
    def is_open(self) -> bool:
        has_room = len(self.entrants) < MAX_ENTRANTS and not self.invited
        return has_room and self.phase != "over" and self.round < self.options.rounds

    @property
    def given_up(self) -> set[str]:
        """Those who have left a duel for a bot to finish."""
        last = self.played[-1].hands[0] if self.played else ()
        return {
            e.player
            for e in self.entrants
            for h in last
            if e.left and h.by_bot and h.sitter.player == e.player
        }

    def entrant(self, player: str) -> Entrant | None:
        return next((each for each in self.entrants if each.player == player), None)

    def with_entrant(self, player: str, **changes: Any) -> "TournamentState":
        entrants = (replace(e, **changes) if e.player == player else e for e in self.entrants)
        return replace(self, entrants=tuple(entrants))

    def in_next_round(self, tables: list[str], companies: list[Company]) -> "TournamentState":
        return replace(
            self,
            phase="playing",
            round=self.round + 1,
            tables=tuple(tables),
            companies=(*self.companies, *companies),
        )

    def without(self, player: str) -> "TournamentState":
        """Whoever has had a seat stays in the standings."""
        if any(player in company for company in self.companies):
            return self.with_entrant(player, left=True)
        entrants = tuple(each for each in self.entrants if each.player != player)
        declined = (*self.declined, player) if player in self.invited else self.declined
        return replace(self, entrants=entrants, declined=declined)

    def as_now(self, who: Who) -> "TournamentState":
        """The same tournament, with the ids that its people have now."""

        def now(players: Iterable[str]) -> tuple[str, ...]:
            return tuple(map(who, players))

        def deal_now(deal: PlayedDeal) -> PlayedDeal:
            hands = ([replace(h, sitter=h.sitter.as_now(who)) for h in seat] for seat in deal.hands)
            return replace(deal, hands=tuple(map(tuple, hands)))

        entrants = {who(each.player): each for each in self.entrants}
        return replace(
            self,
            maker=who(self.maker),
            entrants=tuple(replace(each, player=player) for player, each in entrants.items()),
            companies=tuple(map(now, self.companies)),
            played=tuple(map(deal_now, self.played)),
            invited=now(self.invited),
            declined=now(self.declined),
        )
