"""What can truly be said for a move. Each reason is a fact of the position, or none is given."""

from collections.abc import Iterator

import numpy as np

from donka_protocol.cards import (
    DECK,
    HEARTS,
    JACK_OF_DIAMONDS,
    QUEEN_OF_SPADES,
    SPADES,
    Card,
    Cards,
    of_suit,
)
from donka_protocol.coaching import Reason
from donka_protocol.rules import penalty
from donka_protocol.views import GameView, Trick
from donka_server.bots.hard.belief import Belief
from donka_server.bots.hard.cardsets import card_set
from donka_server.bots.hard.network import shipped
from donka_server.bots.hard.playouts import play_on
from donka_server.bots.hard.worlds import Worlds, seat_of

HIGH_RANK = 11  # the jack
ENOUGH_GUARDS = 4  # low spades, to outlast the leads that hunt for the Q♠
MOON_THREAT = 4  # points; fewer in one pair of hands are no sign of a moon
MOON_DRAWS, MOON_WORLDS = 192, 48


def reason_for(view: GameView, cards: Cards, rather_than: Cards | None = None) -> Reason | None:
    """The weightiest fact about the move `cards`, passing over those true of `rather_than` too."""
    shared = {reason.code for reason in _facts(view, rather_than)} if rather_than else set()
    return next((reason for reason in _facts(view, cards) if reason.code not in shared), None)


def _facts(view: GameView, cards: Cards) -> Iterator[Reason]:
    if len(view.legal) == 1:
        yield Reason("only_card")
    elif _shoots_the_moon(view, cards):
        yield Reason("shoots_moon")
    elif view.decided:
        return
    elif view.trick is None:
        yield from _about_pass(view, cards)
    elif view.trick.cards:
        yield from _about_answer(view, view.trick, cards[0])
    else:
        yield from _about_lead(view, cards[0])


def _about_pass(view: GameView, cards: Cards) -> Iterator[Reason]:
    spades = of_suit(view.hand, SPADES)
    high = [card for card in spades if card.rank >= QUEEN_OF_SPADES.rank]
    if high and set(high) <= set(cards) and len(spades) - len(high) < ENOUGH_GUARDS:
        yield Reason("passes_spades")
    yield from _voids(view, cards)


def _about_lead(view: GameView, card: Card) -> Iterator[Reason]:
    unseen = _unseen(view)
    if card.suit == SPADES and card.rank < QUEEN_OF_SPADES.rank and QUEEN_OF_SPADES in unseen:
        yield Reason("flushes_queen")
    rivals = of_suit(unseen, card.suit)
    if rivals and all(rival.rank > card.rank for rival in rivals):
        yield Reason("sure_exit")
    yield from _voids(view, (card,))


def _about_answer(view: GameView, trick: Trick, card: Card) -> Iterator[Reason]:
    best = trick.best_card
    if card.suit == best.suit and card.rank > best.rank:
        yield from _about_overtaking(view, trick, card)
    elif card == QUEEN_OF_SPADES:
        yield Reason("drops_queen")
    elif card.suit == best.suit:
        yield Reason("stays_under", card=best)
    elif (card.suit == HEARTS or card.rank >= HIGH_RANK) and view.rules.value(card) >= 0:
        yield Reason("unloads")
    yield from _voids(view, (card,))


def _about_overtaking(view: GameView, trick: Trick, card: Card) -> Iterator[Reason]:
    is_last = len(trick.cards) == 3
    if not is_last and any(rival.rank > card.rank for rival in of_suit(_unseen(view), card.suit)):
        return
    taken = (*trick.cards, card)
    penalties = _penalties(view)
    scorers = [seat for seat, points in enumerate(penalties) if points]
    if any(map(penalty, taken)) and len(scorers) == 1:
        shooter = scorers[0]
        if shooter != view.seat and penalties[shooter] >= MOON_THREAT:
            yield Reason("stops_moon", seat=shooter)
    if view.rules.jack_of_diamonds and JACK_OF_DIAMONDS in taken:
        yield Reason("takes_jack")
    is_my_highest = card.rank == max(mine.rank for mine in view.legal)
    if is_last and not any(map(penalty, taken)) and (card.rank >= HIGH_RANK or is_my_highest):
        yield Reason("safe_high")


def _voids(view: GameView, cards: Cards) -> Iterator[Reason]:
    for card in cards:
        if set(of_suit(view.hand, card.suit)) <= set(cards):
            yield Reason("voids_suit", card=card)


def _shoots_the_moon(view: GameView, cards: Cards) -> bool:
    if any(points for seat, points in enumerate(_penalties(view)) if seat != view.seat):
        return False
    belief = Belief(Worlds(view, shipped()), MOON_DRAWS)
    deals = belief.worlds(MOON_WORLDS)
    play_on(deals, np.full(len(deals), card_set(cards)), shipped())
    chances, _ = belief.average(deals.shot_the_moon().T)
    return bool(chances[seat_of(view)] > 0.5)


def _penalties(view: GameView) -> list[int]:
    """By seat: the points that count towards a moon, which the J♦'s do not."""
    penalties = [0, 0, 0, 0]
    for trick in view.tricks:
        penalties[trick.winner] += sum(map(penalty, trick.cards))
    return penalties


def _unseen(view: GameView) -> set[Card]:
    down = view.trick.cards if view.trick else ()
    return set(DECK).difference(view.hand, down, *(trick.cards for trick in view.tricks))
