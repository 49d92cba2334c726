"""The scene of one table: which page it shows, from the waiting room to the rematch."""

from collections.abc import Callable
from dataclasses import replace

from donka_client.scenes.describe import SeatNames, is_host, is_stood_in_for
from donka_client.scenes.navigation import Navigation
from donka_client.scenes.table import facts, score_page
from donka_client.scenes.table.actions import TableActions
from donka_client.scenes.table.controller import TableController
from donka_client.scenes.table.deal_page import deal_page
from donka_client.scenes.table.hand import moment
from donka_client.text import coach, play
from donka_client.text.cards import cards_like, parse_cards
from donka_client.ui.page import Action, Block, Page, Text
from donka_client.ui.stack import Scene, Ui
from donka_protocol.views import Original, View


class TableScene(Scene):
    def __init__(
        self,
        ui: Ui,
        navigation: Navigation,
        controller: TableController,
        invitation: Callable[[], list[Block]],
    ) -> None:
        super().__init__(ui)
        self._controller, self._solo, self._invitation = controller, navigation.solo, invitation
        self._can = TableActions(ui, navigation, controller)

    @property
    def view(self) -> View:
        return self._controller.view

    def closed(self) -> None:
        self._controller.stop()

    def settings_changed(self) -> None:
        self._controller.advance()

    def call(self) -> str:
        return self._controller.call

    def is_busy(self) -> bool:
        return self._controller.is_busy

    def actions(self) -> list[Action]:
        return self._can.all()

    def understand(self, line: str) -> bool:
        if cards := parse_cards(line):
            self.ui.uncover()
            self._controller.typed(cards)
        elif self.ui.top is self and self.view.hand and (cards := cards_like(line)):
            self._controller.catch_up()
            self._controller.hand.typed_one_of(cards)
        return bool(cards)

    def page(self) -> Page:
        page = replace(self._page_for_phase(), clock=self._controller.countdown.reading(self.view))
        if self.view.stalled:
            cause = play.DISK_FULL if self.view.stalled == "disk_full" else play.CANNOT_SAVE
            return replace(page, status=Text(self.t(cause), "bad"))
        return page

    def _page_for_phase(self) -> Page:
        t, view, beat, offers = (
            self.t,
            self.view,
            self._controller.beat,
            self._controller.attendance.offers(),
        )
        if beat.kind != "live" or view.phase in ("passing", "playing"):
            return deal_page(t, beat, self._controller.hand, offers, self._solo)
        if view.phase == "waiting":
            page = self._waiting_room()
        elif view.retry:
            page = self._after_retry(view.retry)
        else:
            page = self._after_game() if view.phase == "over" else self._after_deal()
        on_page = [option.label for option in page.options]
        return replace(
            page,
            corner="" if self._solo else t(play.TABLE, id=view.table),
            offers=[offer for offer in offers if offer.label not in on_page],
            buttons=True,
            social=not self._solo,
            guarded=view.phase != "waiting",
            chapter=moment(view),
        )

    def _waiting_room(self) -> Page:
        t, view, can = self.t, self.view, self._can
        seats = self._controller.attendance.rearranging()
        page = Page(
            title=t.joined(view.name, t(play.WAITING_ROOM)),
            blocks=[*facts.people_and_rules(t, view), *self._invitation()],
            options=[can.start(), can.change(), *seats, can.leave()],
        )
        if is_host(view):
            return page
        host = "" if view.host is None else SeatNames(t, view).name(view.host)
        status = Text(host and t(play.HOST_STARTS, name=host))
        return replace(page, options=[*seats, can.leave()], default=None, status=status)

    def _after_deal(self) -> Page:
        view, can = self.view, self._can
        onward = []
        if is_stood_in_for(view):
            onward = [*self._controller.attendance.offers(), can.next_deal()]
        elif view.seat in view.waiting_for:
            onward = [can.next_deal()]
        return Page(
            title=self.t(play.AFTER_DEAL, n=view.deal),
            blocks=score_page.after_deal(self.t, view),
            options=[*onward, can.review(), can.last_trick()],
            default=0 if onward else None,
            status=self._others_awaited(),
            from_end=True,
        )

    def _after_game(self) -> Page:
        view, can = self.view, self._can
        undecided = view.seat in view.waiting_for or is_stood_in_for(view)
        return Page(
            title=self.t(play.GAME_OVER),
            blocks=score_page.after_game(self.t, view),
            options=[
                *([can.rematch()] if undecided else []),
                can.review(),
                *([can.change()] if is_host(view) else []),
                can.leave(),
            ],
            default=None,  # a stray Enter must start no rematch
            status=self._others_awaited(),
        )

    def _after_retry(self, original: Original) -> Page:
        return Page(
            title=self.t(coach.RETRY_DONE),
            blocks=score_page.after_retry(self.t, self.view, original),
            options=[self._can.leave(), self._can.retry_again()],
        )

    def _others_awaited(self) -> Text:
        view = self.view
        if view.seat in view.waiting_for or not view.waiting_for:
            return Text("")
        return Text(self.t(play.WAITING_FOR, names=SeatNames(self.t, view).names(view.waiting_for)))
