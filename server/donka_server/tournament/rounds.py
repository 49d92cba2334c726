"""How a round's tables are set up, and what they have scored."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from donka_protocol.cards import SEATS, Seat, in_order
from donka_protocol.options import TableOptions, TournamentOptions
from donka_protocol.rules import MAX_TARGET
from donka_server.history.log import Moved, StandInMoved
from donka_server.storage.games import Games
from donka_server.table.presence import DROPPED
from donka_server.table.seating import Person, Seating
from donka_server.table.state import TableState
from donka_server.tournament.seating import Company
from donka_server.tournament.state import Hand, PlayedDeal, TournamentState


def table_settings(options: TournamentOptions) -> TableOptions:
    """The target is out of reach, so that it ends no game and the bots play for points."""
    rules = replace(
        options.rules, target=MAX_TARGET, safe_moon=False, exact_halves=False, deals=None
    )
    return TableOptions(rules=rules, level=options.level, latecomers=False, clock=options.clock)


def people_for_next_round(
    state: TournamentState, tables: Iterable[TableState], connected_since: Mapping[str, float]
) -> dict[str, Person]:
    """Everyone who has not left, except those who have been absent for this whole round."""
    before, attended = {}, set()
    for table in tables:
        for seat, person in table.seating.people.items():
            before[person.id] = person
            if any(seat in seats for seats in table.attended):
                attended.add(person.id)
    people = {}
    for entrant in state.entrants:
        since, was = connected_since.get(entrant.player), before.get(entrant.player)
        was_seen = entrant.seen_in == state.round or entrant.player in attended
        if entrant.left or (since is None and not was_seen):
            continue
        presence = was.presence if was else DROPPED
        presence = presence.after("drops" if since is None else "arrives").after("round_begins")
        if was and was.ready:
            presence = presence.after("resumes")
        people[entrant.player] = Person(entrant.player, presence, since)
    return people


def seating_of(company: Company, people: Mapping[str, Person], maker: str) -> Seating:
    empty = (None,) * (len(SEATS) - len(company))
    return Seating(maker, (*(people[player] for player in company), *empty))


def played_deal(round: int, deal: int, tables: Sequence[TableState], games: Games) -> PlayedDeal:
    is_duel = all(len(table.seating.people) == 1 for table in tables)

    def hand(table: TableState, seat: Seat) -> Hand:
        sitter, points = table.seating.sitters[seat], table.game.scores[deal - 1][seat]
        was_there = sitter.player is not None and seat in table.attended[deal - 1]
        part = (
            games.part(table.match.id, deal) if is_duel and sitter.player and table.match else None
        )
        if part is None:
            return Hand(sitter, points, was_there)
        moves = [each for each in part.entries if isinstance(each, Moved) and each.seat == seat]
        by_bot = 2 * sum(isinstance(each, StandInMoved) for each in moves) > len(moves)
        cards = tuple(in_order(each.cards) for each in moves)
        return Hand(sitter, points, was_there, part.game, cards, by_bot)

    return PlayedDeal(round, deal, tuple(tuple(hand(t, seat) for t in tables) for seat in SEATS))
