"""Holds what the coach says to the position and to the play-outs."""

import random
from collections import Counter
from dataclasses import replace

import numpy as np

from donka_protocol.bots import NO_BOTS
from donka_protocol.cards import of_suit
from donka_protocol.rules import Rules, penalty
from donka_protocol.views import Trick
from donka_server.bots import medium
from donka_server.bots.hard.cardsets import NUMBERS
from donka_server.bots.hard.search import Search
from donka_server.coach.comparison import study
from donka_server.coach.hints import advise
from tests.support.decisions import free_choices, on_turn
from tests.support.positions import random_move

CLOSE = ("about_equal", "unclear")
HEARTS = {number for name, number in NUMBERS.items() if name[1] == "H"}
PENALTIES = {*HEARTS, NUMBERS["QS"]}


def hint(view, bots=NO_BOTS, in_mind=(), earlier=None):
    return advise(view, study(view, bots, () if view.trick else in_mind), in_mind, earlier)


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
        advice = hint(view)
        best, other, differences = advice.cards, advice.rather_than, advice.differences
        self["positions"] += 1
        self["with no idea"] += advice.rules[0].code == "exception"
        if not other:
            assert advice.reason.code in CLOSE and not differences
            least = 0.75 if advice.measure == "points" else 1.5
            assert advice.reason.code == "unclear" or all(
                cost.cost < least for cost in advice.costs if cost.card != "QS"
            )
            return
        self.check_why(game, best, advice)
        if view.trick:
            assert advice.rules == (advice.reason,), "a hint and its Why? tell one story"
            among = [(card,) for card in view.legal]
            figures = measured(view, best, other, differences, among=among)
            for each, figure in zip(differences, figures, strict=True):
                assert np.allclose((each.better, each.worse), figure, atol=0.0051), (each, figure)

    def check_why(self, game, best, why):
        """For a clear choice: a hint, or the verdict on a mistake."""
        view, other, differences = on_turn(game), why.rather_than, why.differences
        assert is_true(why.reason, game, best, other), (why, view)
        fresh = measured(view, best, other, differences, stream=2) if differences else []
        self["clear"] += 1
        self["with figures"] += bool(differences)
        for each, (better, worse) in zip(differences, fresh, strict=True):
            self["differences"] += 1
            self["confirmed"] += (worse - better) * (each.worse - each.better) > 0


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
    return [tuple(search.belief.average(np.array(table, float))[0]) for table in tables]


def _outcomes(view, played, winners, scores):
    me, piles, winners = view.seat, [[], [], [], []], winners.tolist()
    for numbers, winner in zip(played.tolist(), winners, strict=True):
        piles[winner] += numbers
    moons = [PENALTIES.issubset(pile) for pile in piles]
    totals = [total + score for total, score in zip(view.totals, scores.tolist(), strict=True)]
    is_over = max(totals) >= view.rules.target and totals.count(min(totals)) == 1
    return {
        "queen": NUMBERS["QS"] in piles[me],
        "hearts": len(HEARTS.intersection(piles[me])),
        "points": len(HEARTS.intersection(piles[me])) + 13 * (NUMBERS["QS"] in piles[me]),
        "jack": NUMBERS["JD"] in piles[me],
        "own_moon": moons[me],
        "rival_moon": any(moons) and not moons[me],
        "game_lost": is_over and totals[me] != min(totals),
        **{("rival_points", seat): scores[seat] for seat in range(4)},
    }


def is_true(reason, game, best, other):
    """Whether the client's words for `reason` are so, of `best` rather than `other`.

    The others' cards count only as one heap, so whatever is true here the player can see.
    """
    seat, deal = game.to_move[0], game.deal
    if reason.code in ("hits_leader", "prolongs_game", "ends_game"):
        totals = [total + points for total, points in zip(game.totals, deal.points, strict=True)]
        lowest = min(totals[rival] for rival in range(4) if rival != seat)
        is_near = game.totals[reason.seat] + 26 >= game.rules.target
        return {
            "hits_leader": totals[reason.seat] == lowest,
            "prolongs_game": is_near and totals[seat] >= lowest,
            "ends_game": is_near and totals[seat] < lowest,
        }[reason.code]
    if deal.is_passing:
        return _is_true_of_pass(reason, deal.hands[seat], set(best), set(other))
    return _is_true_of_card(reason, game, seat, best[0], other[0] if other else None)


def _is_low_spade(card):
    return card.suit == "S" and card.rank < 12


def _is_true_of_pass(reason, hand, best, other):
    card, guards = reason.card, set(filter(_is_low_spade, hand))
    return {
        "pass_spade": lambda: card in best and card in ("QS", "KS", "AS"),
        "pass_high": lambda: card in best and card.rank > 7,
        "pass_last": lambda: card in best and set(of_suit(hand, card.suit)) <= best,
        "pass_two": lambda: card == "2C" and set(of_suit(hand, "C")) - best,
        "pass_short": lambda: card in best,
        "keeps_guards": lambda: len(guards - best) > len(guards - other),
        "keeps_for_jack": lambda: card in other - best and card in ("JD", "QD", "KD", "AD"),
        "keeps_stopper": lambda: card in other - best and card.suit == "H" and card.rank > 7,
        "shoots_moon": lambda: True,
    }[reason.code]()


def _is_true_of_card(reason, game, seat, best, other):
    deal, card = game.deal, reason.card
    down, hand, legal = deal.trick.cards, deal.hands[seat], on_turn(game).legal
    later = [(seat + step) % 4 for step in range(1, 4 - len(down))]
    out = [held for rival in range(4) if rival != seat for held in deal.hands[rival]]
    scorers = {trick.winner for trick in deal.tricks if any(map(penalty, trick.cards))}
    suit = of_suit(hand, best.suit)

    def under(played):
        return sum(each.rank < played.rank for each in of_suit(out, played.suit))

    def over(played):
        return len(of_suit(out, played.suit)) - under(played)

    def tops(played):
        return Trick(0, (*down, played)).best_card == played

    def wins(played):
        return tops(played) and not (later and over(played))

    def loses(played):
        return not tops(played) or (not down and over(played) > under(played) == 0)

    def has_points(played):
        return any(map(penalty, (*down, played)))

    def has_shown_void(rival, led):
        plays = [(trick.cards[0].suit, dict(trick.plays)[rival].suit) for trick in deal.tricks]
        return any(asked == led != played for asked, played in plays)

    is_discard, is_kept = (
        not tops(best) and best.suit != down[0].suit,
        card in hand and card != best,
    )
    return {
        "exception": lambda: card in legal and is_kept,
        "lead_lowest": lambda: not down and loses(best),
        "lead_spade": lambda: not down and _is_low_spade(best) and "QS" in out,
        "lead_small": lambda: not down and under(best) <= 2 and over(best),
        "lead_high_early": lambda: (
            not down and best == suit[-1] and not any(has_shown_void(s, best.suit) for s in later)
        ),
        "lead_bottom": lambda: not down and best == suit[0] and over(best),
        "decided": lambda: on_turn(game).decided,
        "highest_under": lambda: not is_discard and best == [c for c in suit if not tops(c)][-1],
        "first_trick": lambda: (
            not deal.tricks and not game.rules.first_trick_points and best == of_suit(hand, "C")[-1]
        ),
        "clean_trick": lambda: not later and tops(best) and not has_points(best),
        "lowest_over": lambda: best == suit[0] and tops(best) and not wins(best),
        "must_win": lambda: all(map(wins, legal)) and best != suit[0],
        "high_while_clean": lambda: tops(best) and not has_points(best) and best != suit[0],
        "give_heart": lambda: is_discard and best == of_suit(hand, "H")[-1],
        "drop_high": lambda: is_discard and best == suit[-1] and under(best),
        "all_safe": lambda: is_discard and not any(map(under, hand)),
        "empty_suit": lambda: suit == (best,) and of_suit(out, best.suit),
        "keeps_exit": lambda: (
            card == other and over(other) and (under(other) < under(best) or not over(best))
        ),
        "give_queen": lambda: best == "QS" and not tops(best),
        "safe_spade": lambda: best == [*filter(_is_low_spade, hand)][-1] and "QS" in out,
        "drop_high_spade": lambda: is_discard and best in ("KS", "AS") and "QS" in out,
        "keeps_for_jack": lambda: (
            card == other in ("JD", "QD", "KD", "AD") and "JD" in (*out, other)
        ),
        "moon_winner": lambda: wins(best),
        "moon_loser": lambda: over(best) and not has_points(best),
        "shoots_moon": lambda: True,
        "guards_stopper": lambda: (
            is_kept
            and card.suit == other.suit == "H" != best.suit
            and under(card)
            and card != other
        ),
        "stops_moon": lambda: (
            scorers == {reason.seat} != {seat} and wins(best) and has_points(best)
        ),
        "keeps_stopper": lambda: is_kept and under(card),
    }[reason.code]()
