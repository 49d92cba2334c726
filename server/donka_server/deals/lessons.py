"""The lessons' deals and goals. The learner has seat 0, and the client has the words.

Each hand is listed in the order in which its holder likes to play it: a bot always plays its first
legal card, and passes its last three. The first `opening` tricks are played so for all four seats.
"""

from dataclasses import dataclass
from typing import Literal

from donka_protocol.learning import LessonName


@dataclass(frozen=True)
class Script:
    goal: Literal["every trick", "no points", "stop the moon", "moon"]
    opening: int
    last_trick: int
    hands: tuple[str, str, str, str]
    passing: bool = False


SCRIPTS: dict[LessonName, Script] = {
    # Only an ace beats the others' high cards, both in following suit and in leading.
    "tricks": Script(
        "every trick",
        opening=0,
        last_trick=2,
        hands=(
            "AC 8C 4C AD 6D 3D 9S 5S 2S 9H 7H 4H 2H",
            "2C KD AS KC 5C 9D 2D JS 6S AH JH 6H 3H",
            "9C QC 6C 3C 4D QD 8D 3S KS 8S KH TH 5H",
            "JC TC 7C 5D JD TD 7D 4S TS 7S QS QH 8H",
        ),
    ),
    # A heart falls on a trick of diamonds, which the king or the jack would take.
    "points": Script(
        "no points",
        opening=1,
        last_trick=2,
        hands=(
            "4C 8C 6C KD JD 3D 9S 5S 2S 9H 7H 4H 2H",
            "AC 9D KC 5C AD QD 7D 2D AS JS 6S AH JH",
            "2C 6D QC 3C TD 8D 5D 4D KS 8S 3S KH TH",
            "7C 8H JC TC 9C QS TS 7S 4S QH 6H 5H 3H",
        ),
    ),
    # The nine must go under the ten, because only the two goes under the five that follows.
    "ducking": Script(
        "no points",
        opening=1,
        last_trick=3,
        hands=(
            "4C 8C 6C KD 9D 2D 9S 5S 2S 9H 7H 4H 2H",
            "AC TD 5D KC 5C AD QD JD AS JS 6S AH JH",
            "2C 6D 3D QC 3C 8D 7D 4D KS 8S 3S KH TH",
            "7C 8H QH JC TC 9C QS TS 7S 4S 6H 5H 3H",
        ),
    ),
    # The queen falls under the king, and the ace would take her.
    "queen": Script(
        "no points",
        opening=1,
        last_trick=2,
        hands=(
            "4C 8C 6C KD 9D 3D 2D AS 4S 9H 7H 4H 2H",
            "AC 6S KC 5C AD QD JD TD JS 9S 5S AH JH",
            "2C KS QC 3C 8D 7D 6D 8S 3S 2S KH TH 5H",
            "7C QS JC TC 9C 5D 4D TS 7S QH 8H 6H 3H",
        ),
    ),
    # The queen is the learner's only spade, and spades are led to the second trick.
    "passing": Script(
        "no points",
        opening=0,
        last_trick=2,
        passing=True,
        hands=(
            "QS 3C 4C 6C 2D 5D 8D 9D JD 2H 4H 7H 9H",
            "AC 6S KC 5C JS 9S 5S AD QD AH JH TD KD",
            "2C 8S QC 8C KS 3S 2S KH TH 5H 7D 6D 3H",
            "7C TS JC TC 9C AS 7S 4S QH 8H 4D 3D 6H",
        ),
    ),
    # The learner has no clubs as hearts are broken, and must shed the ace before they are led.
    "hearts": Script(
        "no points",
        opening=1,
        last_trick=3,
        hands=(
            "4C AH 2D 3D 5D 8D 9D JD 2S 3S 4S 7S 9S",
            "AC KC 3H QC 5C 3C AD QD AS JS JH 9H 2H",
            "2C 6C 5H JC TC 9C 8C KD TD KS 8S KH TH",
            "7C 8H 6H QH 7H 4H 7D 6D 4D QS TS 6S 5S",
        ),
    ),
    # Seat 1 has taken every point, and leads the queen of hearts to the learner's king and two.
    "stopping": Script(
        "stop the moon",
        opening=11,
        last_trick=13,
        hands=(
            "3C 4C 2D 3D 4D 2S 3S 4S 5S 6S 3H KH 2H",
            "AC KC QC AD KD QD JD AS KS JC AH QH TC",
            "2C 5C 6C 5D 6D 7D QS 7S 8S 4H 5H 6H 7H",
            "7C 8C 9C 8D 9D TD 9S TS JS 8H 9H TH JH",
        ),
    ),
    # The learner has taken every point, and only the ace brings down the lone king of hearts.
    "moon": Script(
        "moon",
        opening=10,
        last_trick=13,
        hands=(
            "AC KC QC AD KD QD AS KS JC JD AH QH JH",
            "2C 3C 4C 2D 3D 4D 2S 3S 4S 5S 6S 7S KH",
            "5C 6C 7C 5D 6D 7D QS 8S 9S 2H 3H 4H 5H",
            "8C 9C TC 8D 9D TD TS JS 6H 7H 8H 9H TH",
        ),
    ),
}
