"""The scene of one table. Each kind of table is a subclass, which says how it begins and ends."""

from dataclasses import replace

from donka_client.scenes.coach.review import open_review
from donka_client.scenes.describe import SeatNames
from donka_client.scenes.record.past_game import followed_game, skill_line
from donka_client.scenes.table import attendance, facts, score_page, seating
from donka_client.scenes.table.actions import about_the_deal, telling, why
from donka_client.scenes.table.deal_page import deal_page
from donka_client.scenes.table.hand import moment
from donka_client.scenes.table.live_table import LiveTable
from donka_client.scenes.table_state import is_in_person, is_joining, is_running, is_stood_in_for
from donka_client.text import coach, commands, play
from donka_client.text.cards import cards_like, parse_cards
from donka_client.text.phrase import Command
from donka_client.text.trouble import Trouble
from donka_client.ui.fields import number_up_to
from donka_client.ui.page import Action, Block, Page, Text
from donka_protocol import requests
from donka_protocol.views import Phase, View


class TableScene(LiveTable):
    @property
    def has_company(self) -> bool:
        return self.session.has_company and self.kind.is_game

    def understand(self, line: str) -> bool:
        """Over another page only whole cards count, since a lone number may be its option."""
        is_in_sight = self.ui.top is self and self.view.hand
        if cards := parse_cards(line) or (cards_like(line) if is_in_sight else ()):
            self.ui.uncover()
            self.typed(line)
        return bool(cards)

    def page(self) -> Page:
        view, beat = self.view, self.beat
        phase = "over" if self.stands_still else view.phase
        is_in_play = beat.kind != "live" or phase in ("passing", "playing")
        page = self.during_deal() if is_in_play else self._sheet(phase)
        if is_joining(view, self.session.me.id):
            page = replace(page, status=Text(self.t(play.FROM_NEXT_DEAL)))
        if view.stalled:
            page = replace(page, status=Text(self.t(play.CANNOT_SAVE), "bad"))
        return replace(page, clock=page.clock or self.countdown.reading(view))

    def _sheet(self, phase: Phase) -> Page:
        """Frames any page that is not the felt."""
        view = self.view
        pages = {"waiting": self.before_game, "scored": self.after_deal, "over": self.after_game}
        page = pages[phase]()
        on_page = [option.label for option in page.options]
        return replace(
            page,
            corner=self.place(),
            offers=[each for each in self.offers() if each.label not in on_page],
            buttons=True,
            social=self.has_company,
            guarded=view.phase != "waiting",
            chapter=(moment(view), page.chapter),
        )

    def ready(self, command: Command, *first: requests.Request, label: str = "") -> Action:
        """Says yes to another game or round, and takes the seat back from any stand-in."""
        resume = [] if is_in_person(self.view) else [requests.Resume()]
        return self.sending(command, *first, *resume, requests.Ready(self.view.deal), label=label)

    def follow_skill(self, view: View) -> None:
        """Follows the player's finished game in their history, until the next game is dealt."""
        has_played = self.session.me.id in (each.id for each in view.finishers)
        known = requests.History.tag in self.followed
        if view.phase == "over" and view.game and has_played and not known:
            self.follow(followed_game(view.game))
        elif view.phase != "over" and known:
            del self.followed[requests.History.tag]
            self.ui.restack()

    def skill_lines(self) -> list[Block]:
        """The line on skill and luck of a game's last page, once the coach has it ready."""
        known = self.followed.get(requests.History.tag)
        games = known.now.games if known else ()
        return [line for game in games for line in skill_line(self.t, game)]

    # A kind of table overrides whichever of these it does differently.

    def actions(self) -> list[Action]:
        view, chat = self.view, self.context.chat.actions()
        has_seat_to_keep = view.seat is not None and is_running(view) and self.kind.is_game
        return [
            *about_the_deal(self),
            *(chat if self.has_company else [replace(each, listed=False) for each in chat]),
            self.review(),
            *(attendance.actions(self) if self.kind.is_game else []),
            self.ui.action(commands.LOBBY, self.context.navigation.go, listed=has_seat_to_keep),
            self.leave(),
        ]

    def offers(self) -> list[Action]:
        sit = seating.sit(self)
        own = [sit] if sit.listed else attendance.offers(self)
        return [*self.context.navigation.offers(), *(own if self.session.is_online else [])]

    def review(self) -> Action:
        game, finished = self.view.game, len(self.view.scores) if self.kind.is_game else 0

        async def review(typed: str = "") -> None:
            if game is None or not finished:
                raise Trouble(coach.NOTHING_TO_REVIEW)
            deal = number_up_to(finished, typed) if typed else finished
            open_review(self.ui, self.context.navigation, game, deal)

        return self.ui.action(commands.REVIEW, review, with_text=True, listed=finished > 0)

    def leave(self) -> Action:
        navigation = self.context.navigation
        if self.kind.is_game:
            return self.ui.action(commands.LEAVE, navigation.leave_table, role="danger")
        return self.ui.action(commands.LEAVE, navigation.come_back)

    def place(self) -> str:
        """Says where the player is, in the title bar. A friend needs the table's id to join."""
        return self.t(play.TABLE, id=self.view.table) if self.has_company else ""

    def heading(self) -> str:
        """Says which deal this is, and of what."""
        t, view = self.t, self.view
        deal = t(play.FINAL_DEAL) if view.last_deal else t(play.DEAL, n=view.deal)
        return t.joined(deal, t(self.kind.label, n=view.rules.target), self.place())

    def before_game(self) -> Page:
        """Only an ordinary table waits for people. The others are dealt as they open."""
        return Page(title=self.view.name)

    def during_deal(self) -> Page:
        page = deal_page(self.t, self.beat, self.hand, self.heading())
        more = [why(self)] if self.hand.has_question else []
        return replace(page, offers=[*self.offers(), *more])

    def after_deal(self) -> Page:
        view, review = self.view, self.review()
        next_deal = self.sending(commands.NEXT_DEAL, requests.Ready(view.deal))
        onward = [next_deal] if view.seat in view.waiting_for else []
        if is_stood_in_for(view):
            onward = [self.sending(commands.RESUME, requests.Resume()), next_deal]
        last_trick = telling(self, commands.LAST, facts.last_trick)
        return Page(
            title=self.t(play.AFTER_DEAL, n=view.deal),
            blocks=score_page.after_deal(self.t, view),
            options=[*onward, *([review] if review.listed else []), last_trick],
            default=0 if onward else None,
            status=self.others_awaited(),
            from_end=True,
        )

    def after_game(self) -> Page:
        raise NotImplementedError

    def others_awaited(self) -> Text:
        view = self.view
        if view.seat in view.waiting_for or not view.waiting_for:
            return Text("")
        return Text(self.t(play.WAITING_FOR, names=SeatNames(self.t, view).names(view.waiting_for)))
