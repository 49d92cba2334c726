"""Plans that last for several hints: the viewer's moon, or stopping a rival's."""

from donka_protocol.cards import HEARTS, Card
from donka_protocol.coaching import Reason
from donka_protocol.views import GameView, scorers
from donka_server.bots.counting import Count

from .study import Study

# A plan begins when its moon has this chance, and is given up only when it has much less.
IN_SIGHT, OUT_OF_SIGHT = 0.25, 0.05
STOPPING = ("rival_moon", "hold_stopper")


def plan_for(view: GameView, study: Study, earlier: Reason | None, is_why: bool) -> Reason | None:
    """Carries on the `earlier` hint's plan, calls it off, or begins one.

    `is_why` tells whether the viewer's own moon is what sets the best move apart.
    """
    was, is_studied = earlier and earlier.code, len(view.legal) != 1 and not view.decided
    takers = sorted(scorers(view.tricks))
    rivals = [seat for seat in takers if seat != view.seat]

    def is_on(chance: float, was_on: bool) -> bool:
        return chance >= (OUT_OF_SIGHT if was_on else IN_SIGHT) if is_studied else was_on

    if not rivals and (is_why or is_on(study.own_moon, was == "own_moon")):
        return Reason("own_moon")
    if was == "own_moon":
        return Reason("moon_spoilt", seat=rivals[0]) if rivals else Reason("moon_unlikely")
    was_stopping = was in STOPPING
    if len(takers) == len(rivals) == 1 and is_on(study.rival_moon, was_stopping):
        card = stopper(Count(view), study.best[0])
        return Reason("hold_stopper" if card else "rival_moon", card, rivals[0])
    if was_stopping:
        return Reason("moon_stopped" if len(takers) > 1 else "moon_unlikely")
    return None


def stopper(count: Count, played: Card) -> Card | None:
    """The highest heart that is left after `played`, if it beats a heart that is still out."""
    kept = [heart for heart in count.held_in[HEARTS] if heart != played]
    return kept[-1] if kept and count.lower_out(kept[-1]) else None
