"""The coach's advice, in words."""

from collections.abc import Callable

from donka_client.text import coach
from donka_client.text.cards import SUIT_NAMES
from donka_client.text.words import Words
from donka_protocol.cards import Card, Seat
from donka_protocol.coaching import Advice, Reason


def explain(t: Words, reason: Reason | None, name_of: Callable[[Seat], str]) -> str:
    """Nothing, for a reason that this version does not know or that lacks its facts."""
    if reason is None or reason.code not in coach.REASONS:
        return ""
    facts: dict[str, object] = {}
    if reason.card is not None:
        facts |= {"card": reason.card, "suit": t(SUIT_NAMES[reason.card.suit])}
    if reason.seat is not None:
        facts["name"] = name_of(reason.seat)
    try:
        return t(coach.REASONS[reason.code], **facts)
    except KeyError:
        return ""


def advise(t: Words, advice: Advice, name_of: Callable[[Seat], str]) -> str:
    phrase = coach.HINT_PLAY if len(advice.cards) == 1 else coach.HINT_PASS
    return f"{t(phrase, cards=advice.cards)} {explain(t, advice.reason, name_of)}".strip()


def cost_labels(t: Words, advice: Advice) -> dict[Card, tuple[str, ...]]:
    """What each legal card is expected to cost against the best, in ever shorter spellings."""
    unit = "%" if advice.measure == "chance" else ""
    labels: dict[Card, tuple[str, ...]] = {}
    for each in sorted(advice.costs, key=lambda each: each.cost):
        whole = f"{each.cost:.0f}"
        number = t.decimal(each.cost) if each.cost < 9.95 else whole
        if each.card in advice.cards:
            labels[each.card] = t(coach.BEST), "★"
        elif each.cost < 0.05:
            labels[each.card] = t(coach.SAME), "="
        else:
            labels[each.card] = f"+{number}{unit}", number, whole[:2]
    return labels
