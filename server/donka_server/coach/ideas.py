"""The ideas of the game that speak for one move rather than another.

An idea is a fact of the position, true of the better move and not of the other. It is named only
where the play-outs differ in the outcome that it is about, so a fact that is true but beside the
point stays unsaid.
"""

from collections.abc import Iterator

from donka_protocol.cards import (
    HEARTS,
    JACK_OF_DIAMONDS,
    QUEEN_OF_SPADES,
    SEATS,
    SPADES,
    Card,
    Cards,
    Seat,
    of_suit,
)
from donka_protocol.coaching import Difference, Reason
from donka_protocol.rules import MOON_POINTS, penalty
from donka_protocol.views import GameView
from donka_server.bots.counting import Count

HIGH_RANK = 11  # the jack
LOW_RANK = 6
ENOUGH_GUARDS = 4  # this many low spades outlast the leads that hunt for the Q♠
FAIR_CHANCE = 0.05  # a moon that is less likely than this is luck rather than a plan

_WITH_QUEEN = ("queen", "points")


def ideas(view: GameView, best: Cards, other: Cards, difference: Difference) -> Iterator[Reason]:
    """The ideas that would explain `difference`, the most telling first."""
    outcome = difference.outcome
    if outcome == "own_moon" and difference.better < FAIR_CHANCE:
        return
    if outcome == "rival_points":
        yield from _about_rival(view, difference)
    elif view.trick is None:
        yield from _about_pass(view, best, other, outcome)
    else:
        choice = _Choice(view, best[0], other[0])
        if outcome == "rival_moon":
            yield from choice.against_moon()
        elif outcome == "own_moon":
            yield from choice.for_moon()
        elif outcome == "jack":
            yield from choice.for_jack()
        elif outcome != "game_lost":
            if outcome in _WITH_QUEEN:
                yield from choice.about_queen()
            yield from choice.about_tricks()


class _Choice:
    """A choice between two cards to play."""

    def __init__(self, view: GameView, best: Card, other: Card) -> None:
        self.view, self.best, self.other = view, best, other
        self.count = Count(view)
        self.down = self.count.trick.cards

    def about_queen(self) -> Iterator[Reason]:
        best, other, count = self.best, self.other, self.count
        if best == QUEEN_OF_SPADES and not self._is_on_top(best):
            yield Reason("drops_queen")
        if other == QUEEN_OF_SPADES and self._is_on_top(other):
            yield Reason("own_queen")
        if self._invites_queen(other) and not self._invites_queen(best):
            yield Reason("invites_queen", other)
        is_safe = count.queen_is_out and not self._invites_queen(best)
        if is_safe and _catches(best) and not _catches(other):
            yield Reason("sheds_catcher", best)
        if _is_guard(other) and not _is_guard(best):
            high = [c for c in count.held_in[SPADES] if not _is_guard(c) and c != best]
            if high and (count.queen_is_out or QUEEN_OF_SPADES in high):
                yield Reason("guards_spades", high[0])
        if not self.down:
            yield from self._against_lead()
            if count.queen_is_out and _is_guard(best) and not _is_guard(other):
                yield Reason("flushes_queen")

    def about_tricks(self) -> Iterator[Reason]:
        best, other, count = self.best, self.other, self.count
        is_higher = count.lower_out(best) > count.lower_out(other)
        if not self.down:
            yield from self._about_lead()
        elif best.suit == self.down[0].suit:
            yield from self._about_following()
        elif is_higher and self._is_dangerous(best) and _looks_lower(other, best):
            yield Reason("unloads", best)
        elif count.higher_out(other) and not count.higher_out(best):
            yield Reason("sheds_winner", best)
        if self._empties(best) and not self._empties(other) and count.out_in[best.suit]:
            yield Reason("voids_suit", best)
        is_exit = count.higher_out(other) >= max(count.lower_out(other), 1)
        if is_exit and (is_higher or not count.higher_out(best)):
            yield Reason("keeps_exit", other)
        if self.down and not self._is_on_top(best) and is_higher:
            yield Reason("sheds_higher", best)
        if other.suit != HEARTS and self._is_discard(best) and _high_hearts([best]):
            yield Reason("sheds_heart", best)
        if self._guards_higher(other) and not self._guards_higher(best):
            yield Reason("guards_suit", count.held_in[other.suit][-1])

    def _about_lead(self) -> Iterator[Reason]:
        best, other, count = self.best, self.other, self.count
        if self._is_sure_exit(best) and not self._is_sure_exit(other):
            yield Reason("sure_exit", best)
        yield from self._against_lead()
        if count.lower_out(best) < count.lower_out(other) and count.higher_out(best):
            yield Reason("leads_low", other)
        if self._is_safer_suit(best, other):
            yield Reason("fuller_suit", best)

    def _against_lead(self) -> Iterator[Reason]:
        best, other = self.best, self.other
        if self.count.lower_out(other) and not self._void_in(best):
            yield from (Reason("avoids_void", other, seat) for seat in self._void_in(other))
        if self._is_sure_to_win(other) and not self._is_sure_to_win(best):
            yield Reason("sure_winner", other)

    def _about_following(self) -> Iterator[Reason]:
        best, other, count = self.best, self.other, self.count
        if best.rank < other.rank:
            if not self._is_on_top(other):
                return
            if not self._is_on_top(best):
                yield Reason("stays_under", count.trick.best_card)
            elif not self._is_sure_to_win(best):
                yield Reason("leaves_room", other)
        elif not self._is_on_top(best):
            ducks = [c for c in self.view.legal if not self._is_on_top(c) and c != QUEEN_OF_SPADES]
            if all(count.lower_out(card) <= count.lower_out(best) for card in ducks):
                yield Reason("ducks_high", other)
        elif self._is_sure_to_win(other):
            yield Reason("wins_anyway", other)
        elif best == QUEEN_OF_SPADES:
            return
        elif not self.view.tricks and not self.view.rules.first_trick_points:
            yield Reason("free_trick")
        elif not any(map(penalty, self.down)):
            yield Reason("wins_early", other) if count.to_follow else Reason("safe_high")
        elif QUEEN_OF_SPADES not in self.down:
            yield Reason("pays_early", other)

    def against_moon(self) -> Iterator[Reason]:
        best, other, count = self.best, self.other, self.count
        shooter = taker[0] if (taker := count.sole_taker()) else None
        if shooter is not None and shooter != count.seat:
            if self._takes_a_point(best) and not self._takes_a_point(other):
                yield Reason("stops_moon", seat=shooter)
            if self._gives_a_point(best, past=shooter) and not penalty(other):
                yield Reason("splits_points", seat=shooter)
        is_stronger = count.lower_out(other) > count.lower_out(best) or other.suit == HEARTS
        if count.lower_out(other) and is_stronger and other.rank > best.rank:
            yield Reason("keeps_stopper", other)
        if self.down and self._is_on_top(best) and not self._is_on_top(other):
            yield Reason("contests_moon")
        hearts = count.held_in[HEARTS]
        if other in hearts[:-1] and best not in hearts and count.lower_out(hearts[-1]):
            yield Reason("guards_stopper", hearts[-1])

    def for_moon(self) -> Iterator[Reason]:
        best, other, count = self.best, self.other, self.count
        if self._risks_a_point(other) and not self._risks_a_point(best):
            yield Reason("holds_points", other)
        if count.higher_out(other) < count.higher_out(best):
            is_weak = count.higher_out(best) > count.lower_out(best)
            if is_weak and not any(map(penalty, (*self.down, best))):
                yield Reason("loses_early", best)
            if count.higher_out(other) < max(count.lower_out(other), 1):
                yield Reason("keeps_winner", other)
        if self._is_on_top(best) and count.higher_out(best) < count.higher_out(other):
            yield Reason("keeps_control", best)

    def for_jack(self) -> Iterator[Reason]:
        best, other = self.best, self.other
        if self._takes_jack(best) and not self._takes_jack(other):
            yield Reason("takes_jack")
        if _wins_jack(other) and not _wins_jack(best):
            yield Reason("keeps_for_jack", other)

    def _is_on_top(self, card: Card) -> bool:
        if not self.down:
            return True
        top = self.count.trick.best_card
        return card.suit == top.suit and card.rank > top.rank

    def _is_discard(self, card: Card) -> bool:
        return bool(self.down) and card.suit != self.down[0].suit

    def _is_sure_to_win(self, card: Card) -> bool:
        return self._is_on_top(card) and not any(
            self.count.chance_holds(seat, higher)
            for seat in self.count.to_follow
            for higher in self.count.out_in[card.suit]
            if higher.rank > card.rank
        )

    def _is_sure_exit(self, card: Card) -> bool:
        return bool(self.count.higher_out(card)) and not self.count.lower_out(card)

    def _is_safer_suit(self, card: Card, than: Card) -> bool:
        out = self.count.out_in
        is_fuller = len(out[card.suit]) >= max(len(out[than.suit]) + 2, 3)
        return is_fuller and card.suit != HEARTS and not self._void_in(card)

    def _invites_queen(self, card: Card) -> bool:
        may_come = any(self.count.chance_holds(s, QUEEN_OF_SPADES) for s in self.count.to_follow)
        return (
            _catches(card) and self._is_on_top(card) and (may_come or QUEEN_OF_SPADES in self.down)
        )

    def _takes_a_point(self, card: Card) -> bool:
        return self._is_sure_to_win(card) and any(map(penalty, (*self.down, card)))

    def _takes_jack(self, card: Card) -> bool:
        return self._is_sure_to_win(card) and JACK_OF_DIAMONDS in (*self.down, card)

    def _gives_a_point(self, card: Card, past: Seat) -> bool:
        is_anothers = not self._is_on_top(card) and self.count.trick.best_seat != past
        return is_anothers and bool(penalty(card))

    def _is_dangerous(self, card: Card) -> bool:
        is_high = card.rank > LOW_RANK if card.suit == HEARTS else card.rank >= HIGH_RANK
        return is_high and self.count.lower_out(card) > self.count.higher_out(card)

    def _guards_higher(self, card: Card) -> bool:
        highest = self.count.held_in[card.suit][-1]
        return self.count.higher_out(card) > self.count.higher_out(highest)

    def _risks_a_point(self, card: Card) -> bool:
        return not self._is_sure_to_win(card) and any(map(penalty, (*self.down, card)))

    def _empties(self, card: Card) -> bool:
        return len(self.count.held_in[card.suit]) == 1

    def _void_in(self, card: Card) -> list[Seat]:
        return [seat for seat in self.count.to_follow if (seat, card.suit) in self.count.voids]


def _about_pass(view: GameView, best: Cards, other: Cards, outcome: str) -> Iterator[Reason]:
    # What only the one pass gives away, from the lowest rank up.
    shed = sorted(set(best) - set(other), key=lambda card: (card.rank, card))
    kept = sorted(set(other) - set(best), key=lambda card: (card.rank, card))
    if not kept:
        return
    if outcome == "jack":
        yield from (Reason("keeps_for_jack", card) for card in kept if _wins_jack(card))
    elif outcome == "own_moon":
        if kept[-1].rank >= HIGH_RANK:
            yield Reason("keeps_winner", kept[-1])
        if not of_suit(kept, HEARTS):
            losers = [card for card in of_suit(shed, HEARTS) if card.rank < HIGH_RANK]
            yield from (Reason("passes_loser", card) for card in losers[:1])
    elif outcome == "rival_moon":
        yield from (Reason("keeps_stopper", card) for card in _high_hearts(kept)[-1:])
    elif outcome != "game_lost":
        if outcome in _WITH_QUEEN:
            yield from _about_passing_spades(view, best, other)
        if kept[0].rank <= LOW_RANK < shed[-1].rank:
            yield Reason("passes_high", kept[0])
        if len(emptied := _emptied(view, best)) > len(_emptied(view, other)):
            yield from (Reason("voids_suit", card) for card in shed if card.suit in emptied)
        for card in reversed(shed):
            if card.rank > LOW_RANK and _below(view, card) < min(_below(view, k) for k in kept):
                yield Reason("passes_bare", card)
        if len(hearts := _high_hearts(shed)) > len(_high_hearts(kept)):
            yield Reason("passes_hearts", hearts[-1])


def _about_passing_spades(view: GameView, best: Cards, other: Cards) -> Iterator[Reason]:
    guards = set(filter(_is_guard, view.hand))
    high = set(of_suit(view.hand, SPADES)) - guards
    if len(guards) < ENOUGH_GUARDS and high <= set(best) and not high <= set(other):
        yield Reason("passes_spades")
    if len(guards & set(other)) > len(guards & set(best)):
        yield Reason("keeps_guards")
    if len(guards - set(best)) >= ENOUGH_GUARDS - 1 and QUEEN_OF_SPADES in set(other) - set(best):
        yield Reason("keeps_queen")


def _about_rival(view: GameView, difference: Difference) -> Iterator[Reason]:
    seat, totals = difference.seat, [view.totals[s] + view.points[s] for s in SEATS]
    assert seat is not None and view.seat is not None
    rivals = [totals[s] for s in SEATS if s != view.seat]
    could_end_it = not view.last_deal and view.totals[seat] + MOON_POINTS >= view.rules.target
    is_ahead = totals[view.seat] < min(rivals)
    if difference.better < difference.worse:
        if could_end_it and not is_ahead:
            yield Reason("prolongs_game", seat=seat)
        elif totals[seat] > min(rivals):
            yield Reason("wastes_points", seat=seat)
    elif totals[seat] == min(rivals):
        yield Reason("hits_leader", seat=seat)
    elif could_end_it and is_ahead:
        yield Reason("ends_game", seat=seat)


def _high_hearts(cards: list[Card]) -> list[Card]:
    return [card for card in of_suit(cards, HEARTS) if card.rank > LOW_RANK]


def _emptied(view: GameView, passed: Cards) -> set[str]:
    return {card.suit for card in passed} - {card.suit for card in view.hand if card not in passed}


def _looks_lower(card: Card, than: Card) -> bool:
    return card.rank < than.rank and (card.suit == than.suit or card.rank < HIGH_RANK)


def _is_guard(card: Card) -> bool:
    return card.suit == SPADES and card.rank < QUEEN_OF_SPADES.rank


def _catches(card: Card) -> bool:
    return card.suit == SPADES and card.rank > QUEEN_OF_SPADES.rank


def _wins_jack(card: Card) -> bool:
    return card.suit == JACK_OF_DIAMONDS.suit and card.rank >= JACK_OF_DIAMONDS.rank


def _below(view: GameView, card: Card) -> int:
    """How many low cards of its suit the hand has to play before it."""
    return sum(mine.rank <= LOW_RANK for mine in of_suit(view.hand, card.suit))
