"""Holds what the coach says to the position and to the play-outs."""

import random
from collections import Counter
from dataclasses import replace
from itertools import islice

import numpy as np

from donka_protocol.cards import of_suit
from donka_protocol.coaching import Difference
from donka_protocol.rules import Rules, penalty
from donka_protocol.views import Trick
from donka_server.bots import medium
from donka_server.bots.hard.cardsets import NUMBERS
from donka_server.bots.hard.search import Search
from donka_server.coach.hints import advise
from donka_server.coach.ideas import ideas
from tests.support.decisions import free_choices, on_turn
from tests.support.positions import cards, random_move

CATCHERS = ("KS", "AS")
HEARTS = {number for name, number in NUMBERS.items() if name[1] == "H"}
PENALTIES = {*HEARTS, NUMBERS["QS"]}


def club_player(randomness):
    """The medium bot, but one move in five is random."""
    return lambda view: (
        random_move(view, randomness) if randomness.random() < 0.2 else medium.choose(view)
    )


def positions(seeds):
    """Free choices among club players. A third are near the game's end."""
    for seed in seeds:
        randomness = random.Random(seed)
        totals = randomness.sample((88, 70, 62, 55), 4) if seed % 3 == 2 else (0, 0, 0, 0)
        for game in free_choices(
            seed, Rules(jack_of_diamonds=seed % 5 == 4), club_player(randomness)
        ):
            yield replace(game, totals=tuple(totals))


class Tally(Counter):
    """Asserts what must always hold, and counts what must hold nearly always."""

    def check_hint(self, game):
        view = on_turn(game)
        advice = advise(view)
        best, other, differences = advice.cards, advice.rather_than, advice.differences
        code = advice.reason and advice.reason.code
        worse = [(cost.card,) for cost in advice.costs if cost.clear]
        self["positions"] += 1
        if not (worse or (other and code not in ("about_equal", "unclear"))):
            assert code in ("about_equal", "unclear", "shoots_moon") and not differences
            least = 0.75 if advice.measure == "points" else 1.5
            assert code != "about_equal" or all(cost.cost < least for cost in advice.costs)
            return
        self.check_why(game, best, advice)
        if view.trick:
            assert other in worse
            among = [best, *((card,) for card in view.legal)]
            figures = measured(view, best, other, differences, among=among)
            for each, figure in zip(differences, figures, strict=True):
                assert np.allclose((each.better, each.worse), figure, atol=0.0051), (each, figure)
        if code and code != "shoots_moon" and advice.reason.seat is None:
            for poor in set(worse) - {other}:
                said = [
                    idea
                    for each in differences
                    for idea in islice(ideas(view, poor, other, each), 1)
                ]
                assert advice.reason not in said, "it could as well be said for a poor card"

    def check_why(self, game, best, why):
        """For a clear choice: a hint, or the verdict on a mistake."""
        view, other, differences = on_turn(game), why.rather_than, why.differences
        if why.reason and why.reason.code == "shoots_moon":
            moon = [Difference("own_moon", 0, 0)]
            assert measured(view, best, other, moon, stream=2)[0][0] > 0.35
        elif why.reason:
            assert differences and is_true(why.reason, game, best, other), (why, view)
        fresh = measured(view, best, other, differences, stream=2) if differences else []
        confirmed = [
            (worse - better) * (each.worse - each.better) > 0
            for each, (better, worse) in zip(differences, fresh, strict=True)
        ]
        for suffix in {"", "" if view.trick else " (passes)"}:
            self["clear" + suffix] += 1
            self["explained" + suffix] += bool(differences or why.reason)
            self["with an idea" + suffix] += bool(why.reason)
            self["differences" + suffix] += len(confirmed)
            self["confirmed" + suffix] += sum(confirmed)


def measured(view, best, other, differences, stream=0, among=None):
    """For each difference, its two figures, counted trick by trick from the play-outs."""
    search, moves = Search(view, stream=stream), among or [best, other]
    ends = search.endings(moves)
    outcomes = [
        [
            _outcomes(view, *deal)
            for deal in zip(ends.cards[row], ends.winners[row], ends.scores[row], strict=True)
        ]
        for row in (moves.index(best), moves.index(other))
    ]
    keys = [
        (each.outcome, each.seat) if each.seat is not None else each.outcome for each in differences
    ]
    tables = [[[deal[key] for deal in row] for row in outcomes] for key in keys]
    return [tuple(search.average(np.array(table, float))[0]) for table in tables]


def _outcomes(view, played, winners, scores):
    me, piles, winners = view.seat, [[], [], [], []], winners.tolist()
    for numbers, winner in zip(played.tolist(), winners, strict=True):
        piles[winner] += numbers
    moons = [PENALTIES.issubset(pile) for pile in piles]
    totals = [total + score for total, score in zip(view.totals, scores.tolist(), strict=True)]
    is_over = max(totals) >= view.rules.target and totals.count(min(totals)) == 1
    takes_the_end = winners[-3:] == [me] * 3 and not PENALTIES.isdisjoint(piles[me][-8:])
    return {
        "queen": NUMBERS["QS"] in piles[me],
        "hearts": len(HEARTS.intersection(piles[me])),
        "points": len(HEARTS.intersection(piles[me])) + 13 * (NUMBERS["QS"] in piles[me]),
        "jack": NUMBERS["JD"] in piles[me],
        "own_moon": moons[me],
        "rival_moon": any(moons) and not moons[me],
        "stuck": takes_the_end and not moons[me],
        "game_lost": is_over and totals[me] != min(totals),
        **{("rival_points", seat): scores[seat] for seat in range(4)},
    }


def is_true(reason, game, best, other):
    """Whether the words for `reason` are so, by the real hands, of `best` rather than `other`."""
    seat, deal = game.to_move[0], game.deal
    if reason.code in ("hits_leader", "wastes_points", "prolongs_game", "ends_game"):
        totals = [total + points for total, points in zip(game.totals, deal.points, strict=True)]
        lowest = min(totals[rival] for rival in range(4) if rival != seat)
        is_near = game.totals[reason.seat] + 26 >= game.rules.target
        return {
            "hits_leader": totals[reason.seat] == lowest,
            "wastes_points": totals[reason.seat] > lowest,
            "prolongs_game": is_near and totals[seat] >= lowest,
            "ends_game": is_near and totals[seat] < lowest,
        }[reason.code]
    if deal.is_passing:
        return _is_true_of_pass(reason, deal.hands[seat], set(best), set(other))
    return _is_true_of_card(reason, game, seat, best[0], other[0])


def _is_true_of_pass(reason, hand, best, other):
    card, spades = reason.card, set(of_suit(hand, "S"))
    guards = {each for each in spades if each.rank < 12}
    is_kept, is_passed = card in other - best, card in best - other
    left = [{each.suit for each in set(hand) - passed} for passed in (best, other)]
    return {
        "passes_spades": lambda: (
            len(guards) < 4 and spades - guards <= best and spades - guards - other
        ),
        "keeps_guards": lambda: len(guards - best) > len(guards - other),
        "keeps_queen": lambda: "QS" in other - best and len(guards - best) >= 3,
        "passes_high": lambda: is_kept and card.rank <= 6 < max(c.rank for c in best - other),
        "passes_bare": lambda: is_passed and card.rank > 6,
        "voids_suit": lambda: (
            is_passed and card.suit not in left[0] and len(left[0]) < len(left[1])
        ),
        "keeps_for_jack": lambda: is_kept and card in ("JD", "QD", "KD", "AD"),
        "keeps_winner": lambda: is_kept and card.rank > 10,
        "passes_hearts": lambda: (
            is_passed
            and card in (high := set(cards("7H 8H 9H TH JH QH KH AH")))
            and len(high & best) > len(high & other)
        ),
        "passes_loser": lambda: is_passed and card.suit == "H" and not of_suit(other - best, "H"),
        "keeps_stopper": lambda: is_kept and card.suit == "H",
    }[reason.code]()


def _is_true_of_card(reason, game, seat, best, other):
    deal, card = game.deal, reason.card
    down, hand = deal.trick.cards, deal.hands[seat]
    later = [deal.hands[(seat + step) % 4] for step in range(1, 4 - len(down))]
    out = [held for rival in range(4) if rival != seat for held in deal.hands[rival]]
    scorers = {trick.winner for trick in deal.tricks if any(map(penalty, trick.cards))}
    follows = bool(down) and best.suit == down[0].suit

    def under(played, among=out):
        return sum(each.rank < played.rank for each in of_suit(among, played.suit))

    def over(played, among=out):
        return len(of_suit(among, played.suit)) - under(played, among)

    def tops(played):
        return Trick(0, (*down, played)).best_card == played

    def wins(played):
        return tops(played) and not any(over(played, held) for held in later)

    def has_points(played):
        return any(map(penalty, (*down, played)))

    def is_guard(played):
        return played.suit == "S" and played.rank < 12

    keeps_lower = card == other and other.suit == best.suit and other.rank < best.rank
    return {
        "drops_queen": lambda: best == "QS" and not tops(best),
        "own_queen": lambda: other == "QS" and tops(other),
        "invites_queen": lambda: (
            card == other in CATCHERS and tops(other) and "QS" in (*out, *down)
        ),
        "sheds_catcher": lambda: (
            card == best in CATCHERS
            and "QS" in out
            and not (tops(best) and any("QS" in held for held in later))
        ),
        "guards_spades": lambda: (
            is_guard(other) and card in hand and card.rank >= 12 and card != best
        ),
        "flushes_queen": lambda: (
            not down and is_guard(best) and not is_guard(other) and "QS" in out
        ),
        "stays_under": lambda: follows and card in down and card.rank > best.rank and tops(other),
        "ducks_high": lambda: (
            keeps_lower
            and not tops(best)
            and all(
                under(c) <= under(best)
                for c in of_suit(hand, best.suit)
                if not tops(c) and c != "QS"
            )
        ),
        "leaves_room": lambda: (
            card == other and follows and best.rank < other.rank and later and over(best)
        ),
        "wins_anyway": lambda: keeps_lower and wins(other),
        "wins_early": lambda: keeps_lower and tops(best) and not has_points(best),
        "pays_early": lambda: keeps_lower and tops(best) and has_points(best) and "QS" not in down,
        "free_trick": lambda: (
            not deal.tricks and not game.rules.first_trick_points and best.rank > other.rank
        ),
        "safe_high": lambda: not later and tops(best) and not tops(other) and not has_points(best),
        "unloads": lambda: down and not follows and under(best) > max(over(best), under(other)),
        "sheds_winner": lambda: card == best and not tops(best) and over(other) > over(best) == 0,
        "sheds_higher": lambda: card == best and not tops(best) and under(best) > under(other),
        "keeps_exit": lambda: (
            card == other
            and over(other) >= max(under(other), 1)
            and (under(other) < under(best) or not over(best))
        ),
        "sheds_heart": lambda: card == best and not tops(best) and best.suit == "H" != other.suit,
        "voids_suit": lambda: (
            of_suit(hand, card.suit) == (best,) and len(of_suit(hand, other.suit)) > 1
        ),
        "guards_suit": lambda: (
            card in hand and card.suit == other.suit and over(other) > over(card)
        ),
        "sure_exit": lambda: (
            card == best
            and over(best) > under(best) == len(down) == 0
            and (under(other) or not over(other))
        ),
        "sure_winner": lambda: not down and card == other and wins(other) and over(best),
        "avoids_void": lambda: (
            not down and card == other and not of_suit(deal.hands[reason.seat], other.suit)
        ),
        "leads_low": lambda: not down and card == other and under(other) > under(best),
        "fuller_suit": lambda: (
            card == best and len(of_suit(out, best.suit)) > len(of_suit(out, other.suit))
        ),
        "stops_moon": lambda: (
            scorers == {reason.seat} != {seat} and wins(best) and has_points(best)
        ),
        "splits_points": lambda: (
            scorers == {reason.seat} != {deal.trick.best_seat}
            and penalty(best) > penalty(other) == 0
            and not tops(best)
        ),
        "contests_moon": lambda: tops(best) and not tops(other),
        "keeps_stopper": lambda: card == other and under(other) and other.rank > best.rank,
        "guards_stopper": lambda: (
            card in hand and card.suit == other.suit == "H" != best.suit and card.rank > other.rank
        ),
        "holds_points": lambda: (
            card == other and has_points(other) and (over(other) or not tops(other))
        ),
        "loses_early": lambda: (
            card == best and not has_points(best) and over(best) > max(under(best), over(other))
        ),
        "keeps_winner": lambda: card == other and over(other) < over(best),
        "keeps_control": lambda: card == best and tops(best) and over(best) < over(other),
        "takes_jack": lambda: "JD" in (*down, best) and wins(best),
        "keeps_for_jack": lambda: card == other and other in ("JD", "QD", "KD", "AD"),
    }[reason.code]()
