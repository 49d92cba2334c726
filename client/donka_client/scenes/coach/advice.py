"""The coach's advice, in words. What this version does not know is left unsaid."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from donka_client.text import coach
from donka_client.text.cards import SUIT_NAMES
from donka_client.text.words import Words
from donka_protocol.cards import Card, Cards, Seat
from donka_protocol.coaching import Advice, Difference, Reason, Verdict

NameOf: TypeAlias = Callable[[Seat], str]


def advise(t: Words, advice: Advice, name_of: NameOf) -> str:
    said = t(coach.HINT_PLAY if len(advice.cards) == 1 else coach.HINT_PASS, cards=advice.cards)
    if advice.reason and advice.rather_than and advice.reason.code in coach.CLOSE_PASSES:
        return sentences(said, t(coach.CLOSE_PASSES[advice.reason.code], cards=advice.rather_than))
    difference = contrast(t, advice.cards, advice.rather_than, advice.differences, name_of)
    return sentences(said, explain(t, advice.reason, name_of), difference)


def explain(t: Words, reason: Reason | None, name_of: NameOf) -> str:
    if reason is None or reason.code not in coach.REASONS:
        return ""
    facts: dict[str, object] = {}
    if reason.card is not None:
        facts |= {"card": reason.card, "suit": t(SUIT_NAMES[reason.card.suit])}
    if reason.seat is not None:
        facts["name"] = name_of(reason.seat)
    try:
        return t(coach.REASONS[reason.code], **facts)
    except KeyError:  # it lacks its facts
        return ""


def contrast(
    t: Words, best: Cards, other: Cards, differences: Sequence[Difference], name_of: NameOf
) -> str:
    """What comes of the other move, and then the same figures for the best."""
    known = [each for each in differences if each.outcome in coach.OUTCOMES][:2]
    if not known or not other:
        return ""
    said: dict[str, object] = {"best": best, "other": other}
    for each, (worse, better) in zip(
        known, [("worse", "better"), ("also", "also_better")], strict=False
    ):
        name = "" if each.seat is None else name_of(each.seat)
        is_spared = each.outcome == "rival_points" and each.worse < each.better
        outcome = coach.RIVAL_SPARED if is_spared else coach.OUTCOMES[each.outcome]
        said[worse] = t(outcome, n=_figure(each, each.worse), name=name)
        said[better] = _figure(each, each.better)
    return t(
        (coach.CARDS_DIFFER if len(best) == 1 else coach.PASSES_DIFFER)[len(known) - 1], **said
    )


def loss(t: Words, verdict: Verdict) -> str:
    size = verdict.lost if verdict.measure == "points" else round(verdict.lost)
    move = verdict.chosen if len(verdict.chosen) == 1 else t(coach.A_PASS, cards=verdict.chosen)
    return t(coach.LOSSES[verdict.measure], move=move, n=size)


def cost_labels(t: Words, advice: Advice) -> dict[Card, tuple[str, ...]]:
    """What each legal card is expected to cost against the best, in ever shorter spellings."""
    sign, unit = ("-", "%") if advice.measure == "chance" else ("+", "")
    labels: dict[Card, tuple[str, ...]] = {}
    for each in sorted(advice.costs, key=lambda each: each.cost):
        whole = f"{each.cost:.0f}"
        number = t.decimal(each.cost) if each.cost < 9.95 else whole
        if each.card in advice.cards:
            labels[each.card] = t(coach.BEST), "✓"
        elif each.cost < 0.05:
            labels[each.card] = t(coach.SAME), "="
        else:
            labels[each.card] = f"{sign}{number}{unit}", number, whole[:2]
    return labels


def sentences(*said: str) -> str:
    return " ".join(filter(None, said))


def _figure(difference: Difference, mean: float) -> float | int:
    """An amount as it is, and a chance as so many times in 100."""
    is_amount = difference.outcome in ("hearts", "points", "rival_points")
    return float(mean) if is_amount else round(100 * min(max(mean, 0.0), 1.0))
