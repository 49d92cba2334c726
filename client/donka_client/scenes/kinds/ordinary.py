"""An ordinary table: people gather, the host starts a game, and a rematch may follow it."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from donka_client.scenes.coach.review import costliest_action
from donka_client.scenes.describe import (
    SeatNames,
    is_host,
    is_running,
    is_stood_in_for,
    other_people,
    rated_or_casual,
)
from donka_client.scenes.kind import ORDINARY
from donka_client.scenes.table import facts, score_page
from donka_client.scenes.table.actions import listed_if
from donka_client.scenes.table.scene import TableScene
from donka_client.scenes.table_form import may_change
from donka_client.text import forms, play
from donka_client.text.trouble import Trouble
from donka_client.ui.page import Action, Page, Text
from donka_protocol import replies, requests
from donka_protocol.views import View


class OrdinaryScene(TableScene):
    kind = ORDINARY
    _advised: tuple[str | None, int | None] = (None, None)
    """The latest finished game, and the level that the player's record suggests after it."""

    def update(self, update: replies.Table) -> None:
        super().update(update)
        view, me = update.view, self.visit.session.me.id
        was_against_bots = {each.id for each in view.finishers} == {me, None}
        if was_against_bots and self._advised[0] != view.game:
            self._advised = view.game, None
            self.ui.spawn(partial(self._ask_for_level, view))

    async def _ask_for_level(self, view: View) -> None:
        with suppress(Trouble):  # the page is whole without an offer
            record = await self.visit.session.ask(requests.Record(), replies.Record)
            if record.next_level not in (None, view.level):
                self._advised = view.game, record.next_level
                self.visit.forms.remember_level(record.next_level)

    def actions(self) -> list[Action]:
        view, can, seating = self.view, self.can, self.controller.seating
        return [
            *super().actions(),
            listed_if(False, can.start()),
            listed_if(may_change(view), can.change()),
            seating.sit(),
            seating.rearrange(),
            seating.remove(),
            listed_if(is_host(view) and is_running(view) and not view.last_deal, can.last_deal()),
        ]

    def during_deal(self) -> Page:
        """Says whether the game is rated. A phone has room for that only while cards are passed."""
        page, rated = super().during_deal(), rated_or_casual(self.t, self.view)
        if self.view.phase == "passing":
            return replace(page, corner=self.t.joined(page.corner, rated))
        return replace(page, title=self.t.joined(page.title, rated))

    def before_game(self) -> Page:
        t, view, can = self.t, self.view, self.can
        rearrange = self.controller.seating.rearrange()
        for_anyone = [
            *(self.visit.invite() if None in view.players else []),
            *([rearrange] if rearrange.listed and other_people(view) else []),
            self.leave(),
        ]
        page = Page(
            title=t.joined(view.name, t(play.WAITING_ROOM)),
            blocks=[*facts.people_and_rules(t, view, self.kind), *self.visit.invitation()],
            options=[can.start(), can.change(), *for_anyone],
        )
        if is_host(view):
            return page
        host = "" if view.host is None else SeatNames(t, view).name(view.host)
        status = Text(host and t(play.HOST_STARTS, name=host))
        return replace(page, options=for_anyone, default=None, status=status)

    def after_game(self) -> Page:
        view, can = self.view, self.can
        undecided = view.seat in view.waiting_for or is_stood_in_for(view)
        game, level = self._advised
        is_advised = game == view.game and level != view.level and is_host(view)
        advice, other_level = [], []
        if is_advised and level and not other_people(view):
            advice = [
                Text(self.t(forms.LEVEL_UP if level > view.level else forms.LEVEL_DOWN), "good")
            ]
            other_level = [can.rematch_at(level)]
        return Page(
            title=self.t(play.GAME_OVER),
            blocks=score_page.after_game(self.t, view, advice),
            options=[
                *([can.rematch()] if undecided else []),
                self._look_back(),
                self.leave(),
                *other_level,  # last, because it comes late and must not renumber the others
            ],
            default=None,  # a stray Enter must start no rematch
            status=self.others_awaited(),
        )

    def _look_back(self) -> Action:
        """Someone who played is shown their costliest moment, and a newcomer the last deal."""
        view, visit = self.view, self.visit
        if view.game and visit.session.me.id in (each.id for each in view.finishers):
            return costliest_action(self.ui, visit.navigation, view.game)
        return self.review()
