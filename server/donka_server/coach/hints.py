"""A hint: the hard bot's move, what each of the other cards would cost, and why."""

from donka_protocol.cards import PASS_SIZE, QUEEN_OF_SPADES, Card, Cards, in_order
from donka_protocol.coaching import Advice, Cost, Reason
from donka_protocol.views import GameView
from donka_server.bots import medium
from donka_server.bots.hard import stakes
from donka_server.bots.hard.search import Search

from .comparison import Comparison
from .reasons import Why, explain, goes_for_moon, no_clear_choice


def advise(view: GameView) -> Advice:
    if len(view.legal) == 1:
        return _free_advice(view, view.legal, Reason("only_card"))
    search = Search(view)
    return advice_for(view, search, search.move)


def advice_for(view: GameView, search: Search, best: Cards) -> Advice:
    """Where noise puts a card a little ahead of `best`, the two are shown as equal."""
    if view.decided:
        return _free_advice(view, best, Reason("about_equal"))
    others = _other_passes(view, best) if view.trick is None else _other_cards(view, best)
    compared = Comparison(view, search, [best, *others])
    gaps = {move: compared.gap(best, move) for move in compared.moves}
    worse = [move for move in others if gaps[move].is_clear]
    if worse and view.trick:
        # First the card that a club player would try, then the worst. The Q♠ needs no warning.
        tempting, queen = medium.choose(view), (QUEEN_OF_SPADES,)
        worse.sort(key=lambda move: (move != tempting, move == queen, -gaps[move].cost))
    if worse:
        why = explain(view, compared, best, worse)
    elif goes_for_moon(compared, best):
        why = Why(Reason("shoots_moon"))
    elif view.trick:
        why = Why(no_clear_choice(view, list(gaps.values())))
    else:
        why = Why(no_clear_choice(view, [gaps[others[0]]]), rather_than=others[0])
    legal = [(card, gaps[card,]) for card in view.legal if view.trick]
    costs = tuple(Cost(card, gap.cost, gap.error, gap.is_clear) for card, gap in legal)
    return Advice(cards=best, costs=costs, measure=stakes.measure(view), **why._asdict())


def _free_advice(view: GameView, best: Cards, reason: Reason) -> Advice:
    costs = tuple(Cost(card, 0.0, 0.0) for card in view.legal)
    return Advice(cards=best, costs=costs, measure=stakes.measure(view), reason=reason)


def _other_cards(view: GameView, best: Cards) -> list[Cards]:
    return [(card,) for card in view.legal if card not in best]


def _other_passes(view: GameView, best: Cards) -> list[Cards]:
    """Of the 286, those that people make: the highest cards, a club player's, the next highest."""

    def highest(cards: list[Card]) -> Cards:
        return in_order(sorted(cards, key=lambda card: card.rank)[-PASS_SIZE:])

    rest = [card for card in view.hand if card not in best]
    passes = (highest(list(view.hand)), in_order(medium.choose(view)), highest(rest))
    return [each for each in dict.fromkeys(passes) if each != best]
