"""An ordinary table: people gather, the host starts a game, and a rematch may follow it."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from donka_client.scenes.coach.review import costliest_action
from donka_client.scenes.describe import SeatNames, level_name, rated_or_casual
from donka_client.scenes.pick_and_send import send
from donka_client.scenes.table import facts, score_page, seating
from donka_client.scenes.table.scene import TableScene
from donka_client.scenes.table_form import may_change
from donka_client.scenes.table_kind import ORDINARY
from donka_client.scenes.table_state import is_host, is_running, is_stood_in_for, other_people
from donka_client.text import commands, forms, play, tournament
from donka_client.text.trouble import Trouble
from donka_client.ui.dialogs import Sure, relabel
from donka_client.ui.page import Action, Block, Page, Text
from donka_protocol import replies, requests
from donka_protocol.views import View


class OrdinaryScene(TableScene):
    kind = ORDINARY
    _advised: tuple[str | None, int | None] = (None, None)
    """The latest finished game, and the level that the player's record suggests after it."""

    def update(self, update: replies.Table) -> None:
        super().update(update)
        view, me = update.view, self.session.me.id
        self.follow_skill(view)
        was_against_bots = {each.id for each in view.finishers} == {me, None}
        if was_against_bots and self._advised[0] != view.game:
            self._advised = view.game, None
            self.ui.spawn(self._ask_for_level, view)

    async def _ask_for_level(self, view: View) -> None:
        with suppress(Trouble):  # the page is whole without an offer
            record = await self.session.ask(requests.Record(), replies.Record)
            if record.next_level not in (None, view.level):
                self._advised = view.game, record.next_level
                self.context.forms.remember_level(record.next_level)

    def actions(self) -> list[Action]:
        return [
            *super().actions(),
            replace(self._start(), listed=False),
            self._change(),
            seating.sit(self),
            seating.rearrange(self),
            seating.remove(self),
            self._last_deal(),
        ]

    def _start(self) -> Action:
        bots = self.view.players.count(None)
        label = self.t(play.START_WITH, n=bots) if bots else ""
        return self.sending(commands.START, requests.Start(), label=label)

    def _change(self) -> Action:
        change = self.context.forms.change
        return self.ui.action(commands.CHANGE, change, listed=may_change(self.view))

    def _last_deal(self) -> Action:
        view, yes = self.view, commands.LAST_DEAL
        said = [play.CONFIRM_LAST_DEAL, *([play.NO_GAIN] if view.rated else [])]
        sure = Sure(yes.label, said, yes, is_grave=False) if is_host(view) else None
        call = partial(send, self.ui, self.session, requests.LastDeal(), sure)
        listed = is_host(view) and is_running(view) and not view.last_deal
        return self.ui.action(yes, call, listed=listed)

    def heading(self) -> str:
        t, view, deals = self.t, self.view, self.view.rules.deals
        if not deals:
            return super().heading()
        is_extra = view.last_deal or view.deal > deals
        deal = t(play.FINAL_DEAL if is_extra else tournament.DEAL, n=view.deal, deals=deals)
        return t.joined(deal, self.place())

    def during_deal(self) -> Page:
        """Says whether the game is rated. A phone has room for that only while cards are passed."""
        page, rated = super().during_deal(), rated_or_casual(self.t, self.view)
        if self.view.phase == "passing":
            return replace(page, corner=self.t.joined(page.corner, rated))
        return replace(page, title=self.t.joined(page.title, rated))

    def before_game(self) -> Page:
        t, view, rearrange = self.t, self.view, seating.rearrange(self)
        for_anyone = [
            *(self.context.invite() if None in view.players else []),
            *([rearrange] if rearrange.listed and other_people(view) else []),
            self.leave(),
        ]
        page = Page(
            title=t.joined(view.name, t(play.WAITING_ROOM)),
            blocks=[
                *self._why_casual(),
                *facts.people_and_rules(t, view, self.kind),
                *score_page.rivalries(t, view),
                *self.context.notices(),
            ],
            options=[self._start(), *self._about_unfinished(), self._change(), *for_anyone],
        )
        if is_host(view):
            return page
        host = "" if view.host is None else SeatNames(t, view).name(view.host)
        status = Text(host and t(play.HOST_STARTS, name=host))
        return replace(page, options=for_anyone, default=None, status=status)

    def after_game(self) -> Page:
        t, view = self.t, self.view
        undecided = view.seat in view.waiting_for or is_stood_in_for(view)
        game, level = self._advised
        is_advised = game == view.game and level != view.level and is_host(view)
        advice, other_level = [], []
        if is_advised and level and not other_people(view):
            advice = [Text(t(forms.LEVEL_UP if level > view.level else forms.LEVEL_DOWN), "good")]
            label = t(commands.NEXT_LEVEL.label, level=level_name(t, level))
            change = requests.Configure(level=level)
            other_level = [self.ready(commands.NEXT_LEVEL, change, label=label)]
        return Page(
            title=t(play.GAME_OVER),
            blocks=score_page.after_game(
                t, view, [*self.skill_lines(), *advice, *self._why_casual()]
            ),
            options=[
                *([replace(self.ready(commands.REMATCH), role="main")] if undecided else []),
                self._look_back(),
                self.leave(),
                *self._about_unfinished(),
                *other_level,  # last, because it comes late and must not renumber the others
            ],
            default=None,  # a stray Enter must start no rematch
            status=self.others_awaited(),
        )

    def _why_casual(self) -> list[Block]:
        said = Text(self.t(forms.UNFINISHED_MAKES_CASUAL), "strong")
        return [said] if self._unfinished else []

    @property
    def _unfinished(self) -> str | None:
        """The table of the player's unfinished rated game, if that makes the next here casual."""
        return None if self.view.seat is None else self.view.unfinished_rated

    def _about_unfinished(self) -> list[Action]:
        if not (table := self._unfinished):
            return []
        ui, t, drop = self.ui, self.t, relabel(commands.GIVE_UP, forms.DROP_UNFINISHED)
        sure = Sure(drop.label, [forms.DROP_MEANS], drop)
        go_back = partial(self.context.navigation.join, table)
        give_up = partial(send, ui, self.session, requests.GiveUp(table), sure)
        return [
            ui.action(commands.RESUME, go_back, t(forms.TO_UNFINISHED)),
            ui.action(drop, give_up, role="danger"),
        ]

    def _look_back(self) -> Action:
        """Someone who played is shown their costliest moment, and a newcomer the last deal."""
        view, context = self.view, self.context
        if view.game and context.session.me.id in (each.id for each in view.finishers):
            return costliest_action(self.ui, context.navigation, view.game)
        return self.review()
