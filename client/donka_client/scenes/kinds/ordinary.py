"""An ordinary table: people gather, the host starts a game, and a rematch may follow it."""

from dataclasses import replace

from donka_client.scenes.describe import SeatNames, is_host, is_running, is_stood_in_for
from donka_client.scenes.kind import ORDINARY
from donka_client.scenes.table import facts, score_page
from donka_client.scenes.table.actions import listed_if
from donka_client.scenes.table.scene import TableScene
from donka_client.text import play
from donka_client.ui.page import Action, Page, Text


class OrdinaryScene(TableScene):
    kind = ORDINARY

    def actions(self) -> list[Action]:
        view, can = self.view, self.can
        return [
            *super().actions(),
            listed_if(False, can.start()),
            listed_if(is_host(view) and not is_running(view), can.change()),
            listed_if(is_host(view) and is_running(view) and not view.last_deal, can.last_deal()),
        ]

    def before_game(self) -> Page:
        t, view, can = self.t, self.view, self.can
        seats = self.controller.attendance.rearranging()
        page = Page(
            title=t.joined(view.name, t(play.WAITING_ROOM)),
            blocks=[*facts.people_and_rules(t, view, self.kind), *self.visit.invitation()],
            options=[can.start(), can.change(), *seats, self.leave()],
        )
        if is_host(view):
            return page
        host = "" if view.host is None else SeatNames(t, view).name(view.host)
        status = Text(host and t(play.HOST_STARTS, name=host))
        return replace(page, options=[*seats, self.leave()], default=None, status=status)

    def after_game(self) -> Page:
        view, can = self.view, self.can
        undecided = view.seat in view.waiting_for or is_stood_in_for(view)
        return Page(
            title=self.t(play.GAME_OVER),
            blocks=score_page.after_game(self.t, view),
            options=[
                *([can.rematch()] if undecided else []),
                can.review(),
                *([can.change()] if is_host(view) else []),
                self.leave(),
            ],
            default=None,  # a stray Enter must start no rematch
            status=self.others_awaited(),
        )
