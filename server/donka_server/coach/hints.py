"""A hint: the best move, what each of the other cards would cost, and why."""

from dataclasses import replace

from donka_protocol.cards import PASS_SIZE, QUEEN_OF_SPADES, Card, Cards, in_order
from donka_protocol.coaching import Advice, Cost, Reason
from donka_protocol.views import GameView
from donka_server.bots import medium
from donka_server.bots.hard import stakes
from donka_server.bots.hard.search import Search
from donka_server.bots.levels import UNKNOWN, BotLevels

from . import thumb
from .comparison import SMALLEST_MISTAKE, Comparison
from .reasons import Why, explain, goes_for_moon, no_clear_choice

# The number is fixed, so that a pass costs the same whichever other passes are tried beside it.
WORLDS_FOR_A_PASS = 256
# A card counts as being as good as the search's if it costs at most this share of a mistake.
AS_GOOD = 1 / 3
MOON_IN_SIGHT = 0.25  # with a better chance than this, a hint explains its card by the moon


def advise(view: GameView, bots: BotLevels = UNKNOWN) -> Advice:
    return weigh(view, bots)[0]


def weigh(view: GameView, bots: BotLevels, chosen: Cards = ()) -> tuple[Advice, Comparison | None]:
    """The hint, and its play-outs if it needed any. They include the move `chosen`."""
    if len(view.legal) == 1:
        return _free_advice(view, view.legal, Reason("only_card")), None
    search = Search(view, bots=bots)
    best = search.move
    if view.decided:
        return _free_advice(view, best, Reason("about_equal")), None
    if view.trick:
        compared = Comparison(view, search, [best, *_other_cards(view, best)])
        best, rules = _by_rule_if_as_good(view, compared, best)
        others = _other_cards(view, best)
    else:
        others, rules = _other_passes(view, best), thumb.for_pass(view, best)
        moves = dict.fromkeys(filter(None, [best, *others, chosen]))
        compared = Comparison(view, search, [*moves], WORLDS_FOR_A_PASS)
    if compared.mean(best, "own_moon") > MOON_IN_SIGHT:
        rules = (thumb.for_moon(view, best),)
    return replace(_advice(view, compared, best, others), rules=rules), compared


def _by_rule_if_as_good(
    view: GameView, compared: Comparison, best: Cards
) -> tuple[Cards, tuple[Reason, ...]]:
    """The card of the most usual rule of thumb that does as well as `best`, and that rule."""
    picks, tolerance = list(thumb.picks(view)), AS_GOOD * SMALLEST_MISTAKE[stakes.measure(view)]
    for code, card in picks:
        if compared.gap(best, (card,)).cost <= tolerance:
            return (card,), (Reason(code, card),)
    return best, tuple(Reason("exception", card) for _, card in picks[:1])


def _advice(view: GameView, compared: Comparison, best: Cards, others: list[Cards]) -> Advice:
    """Where noise puts a card a little ahead of `best`, the two are shown as equal."""
    gaps = {move: compared.gap(best, move) for move in [best, *others]}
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
    return Advice(
        cards=best,
        costs=tuple(Cost(card, gap.cost, gap.error, gap.is_clear) for card, gap in legal),
        measure=stakes.measure(view),
        **why._asdict(),
    )


def _free_advice(view: GameView, best: Cards, reason: Reason) -> Advice:
    costs = tuple(Cost(card, 0.0, 0.0) for card in view.legal)
    return Advice(cards=best, costs=costs, measure=stakes.measure(view), reason=reason)


def _other_cards(view: GameView, best: Cards) -> list[Cards]:
    return [(card,) for card in view.legal if card not in best]


def _other_passes(view: GameView, best: Cards) -> list[Cards]:
    """The passes that people would make: the highest cards, medium's, and the next highest."""

    def highest(cards: list[Card]) -> Cards:
        return in_order(sorted(cards, key=lambda card: card.rank)[-PASS_SIZE:])

    rest = [card for card in view.hand if card not in best]
    passes = (highest(list(view.hand)), in_order(medium.choose(view)), highest(rest))
    return [each for each in dict.fromkeys(passes) if each != best]
