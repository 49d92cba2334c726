"""The scene of one table, from the waiting room to the rematch."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import trio

from donka_client.page import Action, Block, Page, Text
from donka_client.scenes.form import fill_in_setup
from donka_client.scenes.questions import Leaflet, choose
from donka_client.scenes.review import open_review
from donka_client.settings import Settings, Setup
from donka_client.table import facts, sheet
from donka_client.table.felt import felt_page, what_is_due
from donka_client.table.hand import Hand, moment
from donka_client.table.narration import narrate
from donka_client.table.playback import CARD_TIME, SLOWNESS, Beat, Playback
from donka_client.table.roster import Roster, is_running
from donka_client.table.seats import Seats
from donka_client.text import coach, commands, errors, play
from donka_client.text.cards import parse_cards
from donka_client.text.phrase import Command
from donka_client.text.words import Words
from donka_client.travel import Travel
from donka_client.ui import Scene, Ui
from donka_protocol import events, replies, requests
from donka_protocol.cards import PASS_SIZE
from donka_protocol.errors import Code
from donka_protocol.limits import MAX_CHAT
from donka_protocol.views import View


class TableScene(Scene):
    def __init__(
        self,
        ui: Ui,
        travel: Travel,
        settings: Settings,
        view: View,
        invitation: Callable[[], list[Block]],
    ) -> None:
        super().__init__(ui)
        self._travel, self._session, self._settings = travel, travel.session, settings
        self._invitation = invitation
        self._playback = Playback(view)
        self.hand = Hand(ui, self._session, self._playback.shown)
        self._seats = Seats(ui, self._session, view)
        self._timer = trio.CancelScope()
        self._finishers = view.players
        self._played_for_me: object = None
        self._called_for: object = None
        settings.on_change = self._advance
        if view.trick and view.trick.cards:
            ui.tell(facts.trick(self.t, view), "spoken")

    @property
    def view(self) -> View:
        """As far as the display has come."""
        return self._playback.shown.view

    def update(self, update: replies.Table) -> None:
        self._seats.follow(update.view)
        self._playback.add(update)
        self._advance()

    def closed(self) -> None:
        self._timer.cancel()
        self._seats.stop()
        if self._settings.on_change == self._advance:
            self._settings.on_change = lambda: None

    def _advance(self) -> None:
        """Shows the beats that are due, and sets the timer for whatever comes next."""
        self._timer.cancel()
        now, speed = (
            trio.current_time(),
            self._settings.now.speed if self.ui.display.is_watched else "instant",
        )
        while (due := self._playback.due(speed)) is not None:
            if due > now:
                self._timer = self.ui.at(due, self._advance)
                return
            self._show(self._playback.advance(now, speed))
        if self._plays_itself():
            pause = CARD_TIME * SLOWNESS[speed] * (0.4 if self.view.decided else 1)
            self._timer = self.ui.at(now + pause, self._play_for_me)
        elif self.call() and self._called_for != moment(self.view):
            self._called_for = moment(self.view)
            if self._settings.now.bell:
                self.ui.display.ring()

    def _show(self, beat: Beat) -> None:
        if beat.view.phase != "over":
            self._finishers = beat.view.players  # whoever leaves afterwards stays on the sheet
        if any(isinstance(event, _MOVES) for event in beat.events):
            self.ui.notice = None
        if any(isinstance(event, events.Dealt) for event in beat.events):
            self.ui.forget_news()  # "Hearts are broken" would now be untrue
        self.hand.follow(beat)
        for news in narrate(self.t, beat):
            self.ui.tell(*news)

    def _plays_itself(self) -> bool:
        view = self.view
        forced = self._settings.now.play_forced and len(view.legal) == 1
        wanted = (view.decided or forced) and self._played_for_me != moment(view)
        return wanted and self.hand.may_play and self._is_in_person()

    def _play_for_me(self) -> None:
        if self._plays_itself() and self._session.is_online:
            self._played_for_me = moment(self.view)  # once: a refusal must not start a loop
            self.hand.play(self.view.legal[0])

    def _is_in_person(self) -> bool:
        me = Roster(self.t, self.view).me
        return me is not None and not me.stand_in

    def call(self) -> str:
        due = self.hand.may_pass or self.hand.may_play
        if due and self._is_in_person() and not self._plays_itself():
            return what_is_due(self.t, self.view, self.hand)
        return ""

    def is_busy(self) -> bool:
        view = self.view
        if not self._is_in_person():
            return False
        awaited = [player for seat in view.waiting_for if (player := view.players[seat])]
        on_bots = bool(awaited) and all(player.bot or player.stand_in for player in awaited)
        moving = self.hand.is_sending or self._plays_itself() or on_bots
        return moving or not self._playback.is_caught_up

    def understand(self, line: str) -> bool:
        if not (cards := parse_cards(line)):
            return False
        self.ui.uncover()
        if self._session.view and self._session.view.legal:
            while not self._playback.is_caught_up:  # whoever types ahead has seen enough
                self._show(self._playback.advance(trio.current_time(), "instant"))
        self.hand.typed(cards)
        return True

    def page(self) -> Page:
        t, beat, view = self.t, self._playback.shown, self.view
        if beat.stage != "live" or view.phase in ("passing", "playing"):
            return felt_page(t, beat, self.hand, self._seats.offers(), self._travel.solo)
        if view.phase == "waiting":
            page = self._waiting_room()
        elif view.retry:
            blocks = sheet.after_retry(t, view, view.retry)
            page = Page(title=t(coach.RETRY_DONE), blocks=blocks, options=self._retry_options())
        else:
            page = self._score_sheet()
        on_page = [option.label for option in page.options]
        return replace(
            page,
            corner="" if self._travel.solo else t(play.TABLE, id=view.table),
            offers=[each for each in self._seats.offers() if each.label not in on_page],
            buttons=True,
            social=not self._travel.solo,
            guarded=view.phase != "waiting",
            chapter=moment(view),
        )

    def _waiting_room(self) -> Page:
        t, view = self.t, self.view
        options, status = [self._leave()], Text("")
        if self._is_host():
            bots = view.players.count(None)
            label = t(play.START_WITH, n=bots) if bots else ""
            options[:0] = [
                self._request(commands.START, requests.Start(), label=label),
                self._change(),
            ]
        elif view.host is not None:
            status = Text(t(play.HOST_STARTS, name=Roster(t, view).name(view.host)))
        return Page(
            title=t.joined(view.name, t(play.WAITING_ROOM)),
            blocks=[*facts.people_and_rules(t, view), *self._invitation()],
            options=options,
            default=0 if self._is_host() else None,
            status=status,
        )

    def _score_sheet(self) -> Page:
        t, view, roster = self.t, self.view, Roster(self.t, self.view)
        over, asked = view.phase == "over", view.seat in view.waiting_for
        stood_in = roster.me is not None and roster.me.stand_in
        wishes = [*[requests.Resume()] * (over and stood_in), requests.Ready(view.deal)]
        ready = self._request(commands.REMATCH if over else commands.NEXT_DEAL, *wishes)
        options = [*self._seats.offers() * stood_in, *[ready] * (asked or stood_in), self._review()]
        if asked or not view.waiting_for:
            status = Text("")
        else:
            status = Text(t(play.WAITING_FOR, names=roster.names(roster.others_awaited())))
        if over:
            final = replace(view, players=self._finishers)
            return Page(
                title=t(play.GAME_OVER),
                blocks=[sheet.winner_line(t, final), *sheet.after_game(t, final)],
                options=[*options, *[self._change()] * self._is_host(), self._leave()],
                default=None,
                status=status,
            )
        return Page(
            title=t(play.AFTER_DEAL, n=view.deal),
            blocks=sheet.after_deal(t, view),
            options=[*options, self._tell(commands.LAST, facts.last_trick)],
            default=0 if asked or stood_in else None,
            status=status,
            from_end=True,
        )

    def _retry_options(self) -> list[Action]:
        again = self.action(commands.RETRY, partial(self.ui.run, self._travel.retry_again))
        return [self._leave(), again]

    def actions(self) -> list[Action]:
        view, seated = self.view, self.view.seat is not None
        dealt, sociable = view.phase != "waiting", not self._travel.solo and not view.retry
        hint = self.action(commands.HINT, partial(self.ui.run, self.hand.ask_hint))
        last_deal = self.action(commands.LAST_DEAL, partial(self.ui.run, self._call_last_deal))
        lobby = self.action(commands.LOBBY, partial(self.ui.run, self._travel.go))
        chat = self._leaflet(commands.SAY, lambda t, _: facts.conversation(t, self.ui.feed))
        listed = [
            (hint, view.hints and seated and view.phase in ("passing", "playing")),
            (self._leaflet(commands.SCORES, lambda t, v: [sheet.score_sheet(t, v)]), dealt),
            (self._leaflet(commands.GONE, facts.cards_gone), dealt),
            (self._tell(commands.LAST, facts.last_trick), dealt),
            (self._tell(commands.HAND, facts.hand), self.t.spoken and seated and dealt),
            (self._tell(commands.TRICK, facts.trick), self.t.spoken and dealt),
            (self._leaflet(commands.TABLE, facts.people_and_rules), dealt),
            (replace(chat, take=self._say), sociable),
            (self._review(), bool(view.scores) and not view.retry),
            (self.action(commands.PLAY, self._play_unnamed, take=self._play_typed), False),
            (self._request(commands.START, requests.Start()), False),
            (self._change(), self._is_host() and not is_running(view) and not view.retry),
            *((action, action.listed) for action in self._seats.actions()),
            (
                last_deal,
                self._is_host() and is_running(view) and not (view.last_deal or view.retry),
            ),
            (lobby, seated and is_running(view) and not view.retry),
            (self._leave(), True),
        ]
        return [replace(action, listed=shown) for action, shown in listed]

    def _is_host(self) -> bool:
        return self.view.seat is not None and self.view.seat == self.view.host

    def _request(self, command: Command, *wishes: requests.Request, label: str = "") -> Action:
        return self.action(command, partial(self.ui.run, partial(self._session.do, *wishes)), label)

    def _tell(self, command: Command, fact: Callable[[Words, View], str]) -> Action:
        return self.action(command, lambda: self.ui.notify(fact(self.t, self.view)))

    def _leaflet(self, command: Command, facts: Callable[[Words, View], list[Block]]) -> Action:
        def page() -> Page:
            return Page(title=self.t(command.label), blocks=facts(self.t, self.view), from_end=True)

        return self.action(command, lambda: Leaflet(self.ui, page).show())

    def _leave(self) -> Action:
        label = self.t(coach.END_PRACTICE) if self.view.retry else ""
        return self.action(commands.LEAVE, partial(self.ui.run, self._travel.leave_table), label)

    def _change(self) -> Action:
        return self.action(commands.CHANGE, partial(self.ui.run, self._configure))

    def _review(self) -> Action:
        def review(typed: str = "") -> None:
            game, finished = self.view.game, len(self.view.scores)
            if game is None or not finished or self.view.retry:
                self.ui.complain(coach.NOTHING_TO_REVIEW)
            elif typed and typed not in map(str, range(1, finished + 1)):
                self.ui.complain(errors.NUMBER_UP_TO, most=finished)
            else:
                open_review(self.ui, self._travel, game, int(typed or finished))

        return self.action(commands.REVIEW, review, take=review)

    def _play_unnamed(self) -> None:
        if len(self.hand.chosen) == PASS_SIZE:
            self.hand.confirm()
        else:
            self.ui.complain(errors.WHICH_CARD)

    def _play_typed(self, line: str) -> None:
        if not self.understand(line):
            self.ui.complain(errors.NOT_UNDERSTOOD, line=line[:30])

    def _say(self, text: str) -> None:
        if len(text) > MAX_CHAT:
            self.ui.complain(errors.TOO_LONG, most=MAX_CHAT)
        else:
            self.ui.run(partial(self._session.do, requests.Chat(text)))

    async def _configure(self) -> None:
        view = self.view
        if not self._is_host() or is_running(view):
            self.ui.complain(
                errors.REFUSALS[Code.WRONG_PHASE if self._is_host() else Code.NOT_HOST]
            )
            return
        now = Setup(view.name, view.seat or 0, view.bots, view.hints, view.latecomers, view.rules)
        new = await fill_in_setup(self.ui, commands.CHANGE, now, solo=self._travel.solo)
        if new and new != now:
            await self._session.do(requests.Configure(**vars(new)))

    async def _call_last_deal(self) -> None:
        if self._is_host():
            question, yes = [self.t(play.CONFIRM_LAST_DEAL)], commands.LAST_DEAL
            if await choose(self.ui, self.t(yes.label), question, yes, commands.BACK) != yes:
                return
        await self._session.do(requests.LastDeal())


_MOVES = (events.Played, events.Dealt, events.Exchanged)
