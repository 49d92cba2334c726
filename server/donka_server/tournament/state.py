"""Everything about a tournament that outlives a restart. These fields are the stored format."""

from dataclasses import dataclass, replace
from typing import Any

from donka_protocol.tournaments import MAX_ENTRANTS, Holder, TournamentOptions, TournamentPhase
from donka_server.tournament.seating import Company


@dataclass(frozen=True)
class Entrant:
    player: str
    name: str
    left: bool = False
    seen_in: int = 0
    """The latest round in which they connected or entered. It earns a seat in the next."""


@dataclass(frozen=True)
class PlayedDeal:
    """A deal that every table has finished."""

    round: int
    deal: int
    hands: tuple[tuple[Holder, ...], ...]
    """For each seat, who held its cards at each table."""


@dataclass(frozen=True)
class TournamentState:
    id: str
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
        has_room = len(self.entrants) < MAX_ENTRANTS
        return has_room and self.phase != "over" and self.round < self.options.rounds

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
        return replace(self, entrants=tuple(e for e in self.entrants if e.player != player))
