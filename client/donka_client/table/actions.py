"""What can be done at a table besides moving. All can be typed; those that apply are listed."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from donka_client.page import Action, Block, Page
from donka_client.scenes.form import fill_in_setup
from donka_client.scenes.questions import Leaflet, choose
from donka_client.scenes.review import open_review
from donka_client.settings import Setup
from donka_client.table import facts, sheet
from donka_client.table.roster import is_host, is_in_person, is_running
from donka_client.table.sitting import Sitting
from donka_client.text import coach, commands, errors, play
from donka_client.text.cards import parse_cards
from donka_client.text.phrase import Command
from donka_client.text.words import Words
from donka_client.travel import Travel
from donka_client.ui import Ui
from donka_protocol import requests
from donka_protocol.cards import PASS_SIZE
from donka_protocol.errors import Code
from donka_protocol.limits import MAX_CHAT
from donka_protocol.views import View


class TableActions:
    def __init__(self, ui: Ui, travel: Travel, sitting: Sitting) -> None:
        self._ui, self._travel, self._sitting = ui, travel, sitting

    @property
    def _view(self) -> View:
        return self._sitting.view

    def all(self) -> list[Action]:
        ui, view = self._ui, self._view
        dealt, seated = view.phase != "waiting", view.seat is not None
        real_game = is_running(view) and not view.retry
        may_hint = view.hints and seated and view.phase in ("passing", "playing")
        chat = self._leaflet(commands.SAY, lambda t, _: facts.conversation(t, ui.feed))
        applying = [
            (ui.errand(commands.HINT, self._sitting.hand.ask_hint), may_hint),
            (self._leaflet(commands.SCORES, lambda t, v: [sheet.score_sheet(t, v)]), dealt),
            (self._leaflet(commands.GONE, facts.cards_gone), dealt),
            (self.last_trick(), dealt),
            (self._fact(commands.HAND, facts.hand), ui.t.spoken and seated and dealt),
            (self._fact(commands.TRICK, facts.trick), ui.t.spoken and dealt),
            (self._leaflet(commands.TABLE, facts.people_and_rules), dealt),
            (replace(chat, take=self._say), not self._travel.solo and not view.retry),
            (self.review(), bool(view.scores) and not view.retry),
            (ui.action(commands.PLAY, self._play, take=self._play), False),
            (self.start(), False),
            (self.change(), is_host(view) and not is_running(view) and not view.retry),
            *((action, action.listed) for action in self._sitting.seats.actions()),
            (self._last_deal(), is_host(view) and real_game and not view.last_deal),
            (ui.errand(commands.LOBBY, self._travel.go), seated and real_game),
            (self.leave(), True),
        ]
        return [replace(action, listed=applies) for action, applies in applying]

    def start(self) -> Action:
        bots = self._view.players.count(None)
        label = self._ui.t(play.START_WITH, n=bots) if bots else ""
        return self._ui.errand(commands.START, self._doing(requests.Start()), label)

    def next_deal(self) -> Action:
        return self._ui.errand(commands.NEXT_DEAL, self._doing(requests.Ready(self._view.deal)))

    def rematch(self) -> Action:
        in_person = [] if is_in_person(self._view) else [requests.Resume()]
        ready = requests.Ready(self._view.deal)
        return self._ui.errand(commands.REMATCH, self._doing(*in_person, ready))

    def last_trick(self) -> Action:
        return self._fact(commands.LAST, facts.last_trick)

    def review(self) -> Action:
        return self._ui.action(commands.REVIEW, self._review, take=self._review)

    def retry_again(self) -> Action:
        return self._ui.errand(commands.RETRY, self._travel.retry_again)

    def change(self) -> Action:
        return self._ui.errand(commands.CHANGE, self._configure)

    def leave(self) -> Action:
        label = self._ui.t(coach.END_PRACTICE) if self._view.retry else ""
        return self._ui.errand(commands.LEAVE, self._travel.leave_table, label)

    def _doing(self, *wishes: requests.Request) -> Callable[[], Awaitable[None]]:
        return partial(self._travel.session.do, *wishes)

    def _fact(self, command: Command, fact: Callable[[Words, View], str]) -> Action:
        return self._ui.action(command, lambda: self._ui.notify(fact(self._ui.t, self._view)))

    def _leaflet(self, command: Command, blocks: Callable[[Words, View], list[Block]]) -> Action:
        t = self._ui.t

        def page() -> Page:
            return Page(title=t(command.label), blocks=blocks(t, self._view), from_end=True)

        return self._ui.action(command, Leaflet(self._ui, page).show)

    def _review(self, typed: str = "") -> None:
        game, finished = self._view.game, len(self._view.scores)
        if game is None or not finished or self._view.retry:
            self._ui.complain(coach.NOTHING_TO_REVIEW)
        elif typed and typed not in map(str, range(1, finished + 1)):
            self._ui.complain(errors.NUMBER_UP_TO, most=finished)
        else:
            open_review(self._ui, self._travel, game, int(typed or finished))

    def _play(self, typed: str = "") -> None:
        if cards := parse_cards(typed):
            self._sitting.typed(cards)
        elif not typed and len(self._sitting.hand.chosen) == PASS_SIZE:
            self._sitting.hand.confirm()
        else:
            self._ui.complain(errors.WHICH_CARD)

    def _say(self, text: str) -> None:
        if len(text) > MAX_CHAT:
            self._ui.complain(errors.TOO_LONG, most=MAX_CHAT)
        else:
            self._ui.run(self._doing(requests.Chat(text)))

    async def _configure(self) -> None:
        view = self._view
        if not is_host(view) or is_running(view):
            self._ui.complain(errors.REFUSALS[Code.WRONG_PHASE if is_host(view) else Code.NOT_HOST])
            return
        now = Setup(view.name, view.seat or 0, view.bots, view.hints, view.latecomers, view.rules)
        new = await fill_in_setup(self._ui, commands.CHANGE, now, solo=self._travel.solo)
        if new and new != now:
            await self._travel.session.do(requests.Configure(**vars(new)))

    def _last_deal(self) -> Action:
        t, yes = self._ui.t, commands.LAST_DEAL

        async def confirm() -> None:
            ask = partial(choose, self._ui, t(yes.label), [t(play.CONFIRM_LAST_DEAL)])
            if not is_host(self._view) or await ask(yes, commands.BACK) == yes:
                await self._travel.session.do(requests.LastDeal())

        return self._ui.errand(yes, confirm)
