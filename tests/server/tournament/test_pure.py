"""Seating and scoring."""

from itertools import combinations
from random import Random

import pytest

from donka_protocol.tournaments import MAX_ENTRANTS, Holder
from donka_server.tournament.scoring import latest_comparisons, standings
from donka_server.tournament.seating import spread, table_sizes
from donka_server.tournament.state import Entrant, PlayedDeal


def test_people_are_spread_evenly_over_as_few_tables_as_will_do():
    assert [table_sizes(n) for n in (2, 5, 6, 7, 9)] == [[1, 1], [3, 2], [3, 3], [4, 3], [3, 3, 3]]
    for people in range(5, MAX_ENTRANTS + 1):
        sizes = table_sizes(people)
        assert sum(sizes) == people > 4 * (len(sizes) - 1)
        assert max(sizes) <= min(4, min(sizes) + 1)


@pytest.mark.parametrize(
    ("people", "rounds", "fewest_repeats"),
    [(6, 2, 2), (8, 2, 4), (9, 4, 0), (16, 3, 0), (64, 8, 0), (MAX_ENTRANTS, 4, 0)],
)
def test_no_more_people_meet_again_than_must(people, rounds, fewest_repeats):
    players, companies, randomness = [str(n) for n in range(people)], [], Random(people)
    for _ in range(rounds):
        tables = spread(players, companies, randomness)
        assert sorted(player for table in tables for player in table) == sorted(players)
        companies += tables
    pairs = [frozenset(pair) for company in companies for pair in combinations(company, 2)]
    assert len(pairs) - len(set(pairs)) == fewest_repeats


def deal(round, number, *hands):
    """Each hand maps its holders to their points. A capital letter is a bot."""
    holders = [
        [
            Holder(player=who if who.islower() else None, name=who, points=n)
            for who, n in hand.items()
        ]
        for hand in hands
    ]
    return PlayedDeal(round, number, holders)


PLAYED = [
    deal(1, 1, {"a": 3, "b": 5, "X": 16}, {"c": 0, "d": 0, "Y": 1}),
    deal(1, 2, {"a": 4, "b": 2, "X": 0}, {"c": 13, "d": 13, "Y": 0}),
    deal(2, 1, {"late": 0, "a": 26}, {"b": 26, "X": 0}),
]


def test_a_score_is_the_mean_of_ones_points_less_the_mean_for_the_same_hand():
    entrants = [Entrant(name, name) for name in ("a", "b", "c", "d", "late", "later")]
    assert [(r.player, r.score, r.deals, r.place) for r in standings(entrants, PLAYED)] == [
        ("late", -13, 1, None),
        ("later", 0, 0, None),
        ("c", 2, 2, 1),
        ("d", 2, 2, 1),
        ("a", 10 / 3, 3, 3),
        ("b", 10 / 3, 3, 3),
    ]


def test_each_player_is_shown_their_latest_round():
    found = latest_comparisons(PLAYED)
    assert [(c.round, c.deal, c.seat, c.mean, c.result) for c in found["a"]] == [(2, 1, 0, 13, 13)]
    assert [[holder.name for holder in c.holders] for c in found["c"]] == [list("cdY"), list("Ycd")]
