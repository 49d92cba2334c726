"""Keeps up with a table: paces its updates, calls the player, and plays forced cards."""

from functools import partial
from typing import ClassVar

import trio

from donka_client.profile.settings import Speed
from donka_client.scenes.context import Context
from donka_client.scenes.countdown import Countdown
from donka_client.scenes.describe import SeatNames
from donka_client.scenes.table.deal_page import what_is_due
from donka_client.scenes.table.hand import Hand, moment
from donka_client.scenes.table.narration import narrate
from donka_client.scenes.table.playback import Beat, Playback, pause_before_own_card
from donka_client.scenes.table_kind import TableKind
from donka_client.scenes.table_state import awaits_only_bots, is_in_person, is_running, other_people
from donka_client.text import play
from donka_client.text.phrase import Command
from donka_client.ui.page import Action
from donka_client.ui.stack import Scene
from donka_protocol import events, replies
from donka_protocol.requests import Request
from donka_protocol.views import View

_NUDGE_AFTER = 45.0
"""Seconds of waiting for a person, after which the table shows the way to nudge them."""
_NEW_SITUATION = {events.Dealt, events.Exchanged, events.TrickTaken, events.Undone, events.TimedOut}


class LiveTable(Scene):
    """The part of a table's scene that does not depend on how its pages look."""

    kind: ClassVar[TableKind]
    may_play_for_player = True
    """Whether the client may play a decided deal, or a forced card, by itself."""
    last_warning = play.CLOCK_SOON
    """What a `warned` means once the game is over. It may use the seconds left, `{n}`."""

    def __init__(self, context: Context, view: View) -> None:
        super().__init__(context.ui)
        self.context, self.session = context, context.session
        self._playback = Playback(view)
        self.hand = Hand(context.ui, context.session, self.beat, context.session.send)
        self.countdown = Countdown(context.ui)
        self._timer = trio.CancelScope()
        self._played_for_me: object = None
        self._rung_for: object = None
        self._patience = trio.CancelScope()
        self._waiting_at: object = None
        self.has_waited = False
        """Whether someone has kept the player waiting for long enough to be nudged."""
        self._deal = view.game, view.deal

    @property
    def beat(self) -> Beat:
        return self._playback.shown

    @property
    def view(self) -> View:
        """The view being shown, which can be behind the session's."""
        return self.beat.view

    @property
    def newest_view(self) -> View:
        return self.session.view or self.view

    @property
    def stands_still(self) -> bool:
        """Whether play has ended in the middle of a deal, as it can in a lesson."""
        return False

    def sending(
        self, command: Command, *batch: Request, label: str = "", listed: bool = True
    ) -> Action:
        """An action that only sends those requests."""
        return self.ui.action(command, partial(self.session.do, *batch), label, listed=listed)

    def call(self) -> str:
        is_due = self.hand.is_due and self._is_playing and self.session.is_online
        return what_is_due(self.t, self.view) if is_due and not self._plays_itself() else ""

    def is_busy(self) -> bool:
        moving = self.hand.is_sending or self._plays_itself() or awaits_only_bots(self.view)
        is_behind = is_in_person(self.view) and not self._playback.is_caught_up
        return is_behind or (self._is_playing and moving)

    @property
    def _is_playing(self) -> bool:
        return is_in_person(self.view) and not self.stands_still

    def update(self, update: replies.Table) -> None:
        if any(isinstance(event, events.Undone) for event in update.events):
            self._playback = Playback(update.view)  # what was still to be shown never happened
            self._played_for_me = moment(update.view)
        self.countdown.follow(update.view.time_left)
        self._time_the_wait(update.view)
        self._playback.add(update)
        self._advance()

    def hear(self, news: replies.Reply) -> None:
        """Handles the table's messages other than updates."""
        ui, t, view = self.ui, self.t, self.view
        name = SeatNames(t, view).name
        match news:
            case replies.Welcome():  # the next view says whether a move that was on its way arrived
                self.hand.is_sending, self._played_for_me = False, None
            case replies.Error():
                self.hand.refused(news)
            case replies.Hinted(seat):
                ui.tell(t(play.HINTED, name=name(seat)), "deal")
            case replies.Nudged(seat, by) if seat == view.seat:
                nudger = view.players[by]
                if not (nudger and self.context.chat.is_muted(nudger.id or "", nudger.name)):
                    self._rouse(t(play.NUDGED_YOU, name=name(by)))
            case replies.Nudged(seat, by) if by == view.seat:
                ui.notify(t(play.NUDGED, name=name(by), other=name(seat)))
            case replies.Nudged(seat, by):
                ui.tell(t(play.NUDGED, name=name(by), other=name(seat)), "deal")
            case replies.Warned(seconds):
                timed = self.last_warning if view.phase == "over" else play.CLOCK_SOON
                warning = play.BOT_SOON if view.clock is None else timed
                self._rouse(t(warning, n=round(seconds)))

    def closed(self) -> None:
        self.countdown.stop()
        self._patience.cancel()
        self._timer.cancel()

    def settings_changed(self) -> None:
        self._advance()

    def _advance(self) -> None:
        """Shows the beats that are due, and sets the timer for whatever comes next."""
        self._timer.cancel()
        now = trio.current_time()
        speed: Speed = "instant" if self.ui.is_scripted else self.context.settings.now.speed
        while (due := self._playback.due(speed)) is not None:
            if due > now:
                self._timer = self.ui.at(due, self._advance)
                return
            self._show(self._playback.advance(now, speed))
        if self._plays_itself():
            pause = pause_before_own_card(self.view, speed)
            self._timer = self.ui.at(now + pause, self._play_for_me)
        elif self.call() and self._rung_for != moment(self.view):
            self._rung_for = moment(self.view)
            self.ui.ring()

    def typed(self, line: str) -> None:
        if self.session.view and self.session.view.legal:
            while not self._playback.is_caught_up:  # a player who types ahead skips the pauses
                self._show(self._playback.advance(trio.current_time(), "instant"))
        self.hand.typed(line)

    def _time_the_wait(self, view: View) -> None:
        def run_out() -> None:
            self.has_waited = view.clock is None and view.seat not in view.waiting_for

        if (wait := (moment(view), view.waiting_for)) != self._waiting_at:
            self._patience.cancel()
            self._waiting_at, self.has_waited = wait, False
            if is_running(view) and other_people(view):
                self._patience = self.ui.at(trio.current_time() + _NUDGE_AFTER, run_out)

    def _rouse(self, text: str) -> None:
        self.ui.notify(text, "bad")
        self.ui.ring()

    def _show(self, beat: Beat) -> None:
        ui, kinds = self.ui, {type(event) for event in beat.events}
        is_complaint = ui.notice is not None and ui.notice.tone == "bad"
        if kinds & _NEW_SITUATION or (is_complaint and events.Played in kinds):
            ui.notice = None
        # After a drop there are no events to go by, so the view says that the news is old.
        deal = beat.view.game, beat.view.deal
        before, self._deal = self._deal, deal
        if events.Undone in kinds:
            ui.forget("deal")
        if deal != before:
            ui.forget("news", "deal")
        self.hand.follow(beat)
        narrate(ui, beat, self.kind)
        if events.Scored in kinds:
            ui.forget("deal")

    def _plays_itself(self) -> bool:
        view = self.view
        forced = self.context.settings.now.play_forced and len(view.legal) == 1
        wanted = (view.decided or forced) and self._played_for_me != moment(view)
        return wanted and self.may_play_for_player and self.hand.may_play and self._is_playing

    def _play_for_me(self) -> None:
        if self._plays_itself() and self.session.is_online:
            self._played_for_me = moment(self.view)  # so a refused card is not sent again
            self.hand.play(self.view.legal[0])
