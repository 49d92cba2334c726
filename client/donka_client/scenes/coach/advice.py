"""The coach's advice, in words. A code that this version does not know is left unsaid."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TypeAlias

from donka_client.text import coach, hints
from donka_client.text.cards import SUIT_NAMES
from donka_client.text.phrase import Phrase
from donka_client.text.words import Words
from donka_protocol.cards import Card, Cards, Seat
from donka_protocol.coaching import Advice, Difference, Reason, Verdict
from donka_protocol.rules import Rules

NameOf: TypeAlias = Callable[[Seat], str]

_FAIR_CHANCE = 0.1


def advise(t: Words, advice: Advice, name_of: NameOf, in_full: bool = False) -> str:
    """One plain sentence or, `in_full`, the lesson and the figures behind it."""
    move = t(hints.PLAY if len(advice.cards) == 1 else hints.PASS, cards=advice.cards)
    code = advice.reason.code if advice.reason else ""
    if not in_full:
        is_exception = any(rule.code == "exception" for rule in advice.rules)
        as_good = None if is_exception else hints.OTHERS_AS_GOOD.get(code)
        return sentences(plainly(t, advice, name_of), t(as_good) if as_good else "")
    if advice.rather_than and code in coach.CLOSE_PASSES:
        return sentences(f"{move}.", t(coach.CLOSE_PASSES[code], cards=advice.rather_than))
    difference = contrast(t, advice.cards, advice.rather_than, advice.differences, name_of)
    return sentences(f"{move}.", explain(t, advice.reason, name_of), difference)


def plainly(t: Words, advice: Advice, name_of: NameOf, opening: Phrase | None = None) -> str:
    """The move and its first reason, in one sentence that begins as a hint does, or as given."""
    opening = opening or (hints.PLAY if len(advice.cards) == 1 else hints.PASS)
    move, rule = t(opening, cards=advice.cards), next(iter(advice.rules), None)
    lesson = explain(t, advice.reason, name_of) if advice.differences else ""
    if lesson and rule and rule.code == "exception":
        return f"{move}. {lesson}"
    clause = _said(t, hints.PLANS, advice.reason, name_of) or _said(t, hints.RULES, rule, name_of)
    if clause:
        return f"{move}{' ' if clause.startswith('и ') else ', '}{clause}."  # no comma before „и“
    return t(opening, cards=t.listed(_pass_clauses(t, advice.rules)) or advice.cards) + "."


def _pass_clauses(t: Words, rules: Sequence[Reason]) -> Iterator[str]:
    for code, phrase in hints.PASS_RULES.items():
        if cards := tuple(each.card for each in rules if each.code == code):
            yield t(phrase, cards=cards)


def explain(t: Words, reason: Reason | None, name_of: NameOf) -> str:
    return _said(t, coach.REASONS, reason, name_of)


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


def contrast(
    t: Words, best: Cards, other: Cards, differences: Sequence[Difference], name_of: NameOf
) -> str:
    """Says what comes of the other move, and then gives the same figures for the best."""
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


def missed_moon(t: Words, verdict: Verdict, rules: Rules) -> str:
    """Says why a missed moon can cost more than the 26 points of a deal."""
    moon = next((each for each in verdict.differences if each.outcome == "own_moon"), None)
    return t(coach.MISSED_MOON[rules.moon]) if moon and moon.better >= _FAIR_CHANCE else ""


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
    """An amount stays as it is, and a chance becomes so many times in 100."""
    is_amount = difference.outcome in ("hearts", "points", "rival_points")
    return float(mean) if is_amount else round(100 * min(max(mean, 0.0), 1.0))
