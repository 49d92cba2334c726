"""The coach's advice, in words. A code that this version does not know is left unsaid."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TypeAlias

from donka_client.text import coach, hints, review
from donka_client.text.cards import SUIT_NAMES
from donka_client.text.phrase import Phrase
from donka_client.text.words import Words
from donka_protocol.bots import LADDER
from donka_protocol.cards import Card, Cards, Seat
from donka_protocol.coaching import FAIR_CHANCE, Advice, Difference, Reason, Verdict

NameOf: TypeAlias = Callable[[Seat], str]


def advise(t: Words, advice: Advice, name_of: NameOf, in_full: bool = False) -> str:
    """One sentence and, `in_full`, its figures. A plan comes first, unless the sentence has it."""
    reason, close = _reason(advice), advice.reason.code if advice.reason else ""
    if in_full and close in coach.CLOSE and advice.rather_than:
        return figures(t, advice, name_of)
    is_said = reason is not None and reason.code in hints.FOR_MOONS
    return sentences(
        "" if is_said else _said(t, hints.PLANS, advice.plan, name_of),
        plainly(t, advice, name_of, hints.PLAY if len(advice.cards) == 1 else hints.PASS),
        figures(t, advice, name_of) if in_full else "",
    )


def plainly(
    t: Words, advice: Advice | Verdict, name_of: NameOf, opening: Phrase = hints.BETTER
) -> str:
    """The coach's move and its one reason, in a sentence that begins as given."""
    cards = _best(advice)
    if clause := _said(t, hints.REASONS, _reason(advice), name_of):
        joint = " " if clause.startswith("и ") else ", "  # Bulgarian has no comma before „и“
        return f"{t(opening, cards=cards)}{joint}{clause}."
    return t(opening, cards=t.listed(_pass_clauses(t, advice.rules)) or cards) + "."


def figures(t: Words, advice: Advice | Verdict, name_of: NameOf) -> str:
    """How the move `rather_than` compares with the coach's."""
    code = advice.reason.code if advice.reason else ""
    if not advice.rather_than:
        return t(coach.ALL_CLOSE[code]) if code in coach.ALL_CLOSE else ""
    if said := sentences(*_contrasts(t, advice, name_of)):
        return said
    if code in coach.CLOSE:
        return weighed(t, coach.CLOSE[code], advice, advice.rather_than)
    return weighed(t, coach.LOSSES[advice.measure], advice, advice.rather_than) + "."


def weighed(t: Words, phrase: Phrase, advice: Advice | Verdict, move: Cards) -> str:
    """Fills in a phrase that sets `move` against the coach's."""
    named = t.cards(move) if len(move) == 1 else t(coach.A_PASS, cards=move)
    lost = advice.lost if advice.measure == "points" else round(advice.lost)
    said = t(phrase, move=named, best=_best(advice), n=lost)
    return said[:1].upper() + said[1:]


def _best(advice: Advice | Verdict) -> Cards:
    return advice.best if isinstance(advice, Verdict) else advice.cards


def _reason(advice: Advice | Verdict) -> Reason | None:
    known = (each for each in (advice.reason, *advice.rules) if each and each.code in hints.REASONS)
    return next(known, None)


def _pass_clauses(t: Words, rules: Sequence[Reason]) -> Iterator[str]:
    for code, phrase in hints.PASS_REASONS.items():
        if cards := tuple(each.card for each in rules if each.code == code):
            yield t(phrase, cards=cards)


def _said(t: Words, phrases: Mapping[str, Phrase], reason: Reason | None, name_of: NameOf) -> str:
    if reason is None or reason.code not in phrases:
        return ""
    facts: dict[str, object] = {}
    if reason.card is not None:
        facts |= {"card": reason.card, "suit": t(SUIT_NAMES[reason.card.suit])}
    if reason.seat is not None:
        facts["name"] = name_of(reason.seat)
    try:
        return t(phrases[reason.code], **facts)
    except KeyError:  # the reason lacks a fact that its phrase needs
        return ""


def _contrasts(t: Words, advice: Advice | Verdict, name_of: NameOf) -> Iterator[str]:
    """Says what comes of the other move, with the same figure for the best, in two outcomes."""
    best, other = _best(advice), advice.rather_than
    known = (each for each in advice.differences if each.outcome in coach.OUTCOMES)
    phrases = (coach.CARDS_DIFFER if len(best) == 1 else coach.PASSES_DIFFER, coach.ALSO_DIFFER)
    for phrase, each in zip(phrases, known, strict=False):
        name = "" if each.seat is None else name_of(each.seat)
        is_spared = each.outcome == "rival_points" and each.worse < each.better
        outcome = coach.RIVAL_SPARED if is_spared else coach.OUTCOMES[each.outcome]
        worse = t(outcome, n=_figure(each, each.worse), name=name)
        yield t(phrase, best=best, other=other, worse=worse, better=_figure(each, each.better))


def loss(t: Words, verdict: Verdict) -> str:
    return weighed(t, coach.LOSSES[verdict.measure], verdict, verdict.chosen)


def missed_moon(t: Words, verdict: Verdict) -> str:
    """Says why a missed moon can cost more than the 26 points of a deal."""
    moons = (each for each in verdict.differences[:1] if each.outcome == "own_moon")
    return t(coach.MISSED_MOON) if any(each.better >= FAIR_CHANCE for each in moons) else ""


def cost_labels(t: Words, advice: Advice | Verdict) -> dict[Card, tuple[str, ...]]:
    """What each legal card is expected to cost against the best, in ever shorter spellings."""
    sign, unit = ("-", "%") if advice.measure == "chance" else ("+", "")
    labels: dict[Card, tuple[str, ...]] = {}
    for each in sorted(advice.costs, key=lambda each: each.cost):
        whole = f"{each.cost:.0f}"
        number = t.decimal(each.cost) if each.cost < 9.95 else whole
        if each.card in _best(advice):
            labels[each.card] = t(coach.BEST), "✓"
        elif each.cost < 0.05:
            labels[each.card] = t(coach.SAME), "="
        else:
            labels[each.card] = f"{sign}{number}{unit}", number, whole[:2]
    return labels


def skill_and_luck(
    t: Words, cost: float | None, luck: float | None, plays_like: float | None = None
) -> str:
    """For a deal or a game. It is empty until the coach has reviewed it."""
    if cost is None or luck is None:
        return ""
    given = round(luck)
    phrase = review.BAD_LUCK if given < 0 else review.GOOD_LUCK
    level = t(review.PLAYED_LIKE, level=about_level(t, plays_like)) if plays_like else ""
    return sentences(t(phrase, cost=round(cost), luck=abs(given)), level)


def about_level(t: Words, plays_like: float) -> str:
    """Such as "level 5 or 6". A few deals cannot tell a level from the next, so it names two."""
    lower = min(int(plays_like), LADDER[-2])
    return t(review.LEVEL_OR, lower=lower, higher=lower + 1)


def sentences(*said: str) -> str:
    return " ".join(filter(None, said))


def _figure(difference: Difference, mean: float) -> float | int:
    """An amount stays as it is, and a chance becomes so many times in 100."""
    is_amount = difference.outcome in ("hearts", "points", "rival_points")
    return float(mean) if is_amount else round(100 * min(max(mean, 0.0), 1.0))
