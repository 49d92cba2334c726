"""The line that tells a player's skill from their luck."""

from donka_client.scenes.coach.advice import sentences
from donka_client.text import review
from donka_client.text.words import Words
from donka_protocol.bots import LADDER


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
