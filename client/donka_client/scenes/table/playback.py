"""Lets updates through at a pace that the eye can follow. The caller supplies the time."""

import math
from collections import deque
from typing import Literal, NamedTuple, TypeAlias

from donka_client.profile.settings import Speed
from donka_client.scenes.table_state import is_in_person
from donka_protocol import events
from donka_protocol.events import Event
from donka_protocol.pacing import CARD_TIME, MOON_TIME, TRICK_TIME
from donka_protocol.replies import Table
from donka_protocol.views import Trick, View

SHEET_TIME = 4.0
"""Seconds for which a score sheet is shown to someone who is not asked to dismiss it."""

SLOWNESS: dict[Speed, float] = {"slow": 1.7, "normal": 1.0, "fast": 0.5, "instant": 0.0}
_HURRIED = 0.4
"""Pauses shrink to this share in a decided deal, or when the display has fallen behind."""
_BEHIND, _HOPELESS = 12, 200
"""With this many beats waiting, the pauses are shortened, and then skipped."""

BeatKind: TypeAlias = Literal["live", "taken", "moon"]
"""A finished trick and a moon are held in sight, though the view has already moved past them."""


class Beat(NamedTuple):
    view: View
    events: tuple[Event, ...] = ()
    kind: BeatKind = "live"
    lead_in: float = 0.0
    """The least time since the cards on the table last changed."""
    hold: float = 0.0

    @property
    def trick(self) -> Trick | None:
        return self.view.trick if self.kind == "live" else self.view.tricks[-1]


class Playback:
    def __init__(self, view: View) -> None:
        self.shown = Beat(view)
        self._queue: deque[Beat] = deque()
        self._held_until = self._cards_changed = -math.inf

    @property
    def is_caught_up(self) -> bool:
        return not self._queue

    def add(self, update: Table) -> None:
        self._queue.extend(_beats(update))

    def due(self, speed: Speed) -> float | None:
        """When the next beat should be shown."""
        if not self._queue:
            return None
        if len(self._queue) > _HOPELESS:
            return -math.inf
        beat = self._queue[0]
        return max(self._held_until, self._cards_changed + beat.lead_in * self._pace(beat, speed))

    def advance(self, now: float, speed: Speed) -> Beat:
        beat = self.shown = self._queue.popleft()
        self._held_until = now + beat.hold * self._pace(beat, speed)
        if any(isinstance(event, _CHANGE_CARDS) for event in beat.events):
            self._cards_changed = self._held_until
        return beat

    def _pace(self, beat: Beat, speed: Speed) -> float:
        hurry = len(self._queue) > _BEHIND or (beat.view.decided and not _scores(beat))
        return SLOWNESS[speed] * (_HURRIED if hurry and beat.kind != "moon" else 1)


_CHANGE_CARDS = (events.Played, events.Exchanged, events.Moon, events.Scored)


def pause_before_own_card(view: View, speed: Speed) -> float:
    """How long the client waits before it plays a card by itself."""
    return CARD_TIME * SLOWNESS[speed] * (_HURRIED if view.decided else 1)


def _scores(beat: Beat) -> bool:
    """The trick that decides a deal is the one that matters, so it is never hurried."""
    return any(isinstance(event, events.TrickTaken) and event.points for event in beat.events)


def _beats(update: Table) -> list[Beat]:
    view, told = update.view, update.events
    kinds = [type(event) for event in told]
    in_person = is_in_person(view)

    lead_in = 0.0
    if events.Played in kinds:
        played = next(event for event in told if isinstance(event, events.Played))
        lead_in = 0.0 if in_person and played.seat == view.seat else CARD_TIME
    elif events.Dealt in kinds and not in_person:
        lead_in = SHEET_TIME  # nobody asked this viewer whether they had read it
    if events.TrickTaken not in kinds or not view.tricks:
        return [Beat(view, told, "live", lead_in)]

    cut = kinds.index(events.TrickTaken) + 1
    moons = tuple(event for event in told[cut:] if isinstance(event, events.Moon))
    return [
        Beat(view, told[:cut], "taken", lead_in, TRICK_TIME),
        *([Beat(view, moons, "moon", hold=MOON_TIME)] if moons else []),
        Beat(view, tuple(event for event in told[cut:] if event not in moons)),
    ]
