"""What a tournament's entrants are told. It holds only deals that every table has played."""

from dataclasses import replace

from donka_protocol import replies
from donka_protocol.tournaments import Placing, TournamentListing
from donka_server.tournament import scoring
from donka_server.tournament.state import TournamentState


class Report:
    """The standings are worked out once for each state, however many people are told."""

    def __init__(self, state: TournamentState) -> None:
        self._remaining, self._played = set(state.remaining), state.played
        self._comparisons = scoring.latest_comparisons(state.played)
        standings = scoring.standings(state.entrants, state.played)
        if state.phase == "over":  # whoever went only after the last deal did not leave early
            standings = tuple(
                replace(rank, left=rank.left and rank.deals < len(state.played))
                for rank in standings
                if rank.deals
            )
        self.listing = TournamentListing(
            **vars(state.options),
            id=state.id,
            phase=state.phase,
            round=state.round,
            entrants=len(self._remaining),
            open=state.is_open,
        )
        self.common = replies.Tournament(
            **vars(self.listing), standings=standings, played=state.deals_played
        )

    def for_player(
        self, player: str, common: replies.Tournament | None = None, round: int | None = None
    ) -> replies.Tournament:
        """It compares the player's hands in that `round`, or by default in their latest."""
        by_player = self._comparisons
        if round is not None:
            by_player = scoring.latest_comparisons(d for d in self._played if d.round == round)
        comparisons = tuple(by_player.get(player, ()))
        return replace(
            common or self.common, entered=player in self._remaining, comparisons=comparisons
        )

    def placings(self, now: int) -> dict[str, Placing]:
        whole = self.common
        return {
            rank.player: Placing(
                tournament=whole.id,
                name=whole.name,
                played=now,
                place=rank.place,
                players=len(whole.standings),
                score=rank.score,
            )
            for rank in whole.standings
        }
