"""Chat, which goes to whoever is in the same place: at a table, or in the lobby."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from donka_client.net.session import Session
from donka_client.profile.settings import Settings
from donka_client.scenes.describe import meant_by
from donka_client.text import commands, company, errors, play
from donka_client.text.direction import isolated
from donka_client.ui.dialogs import pick, show_info
from donka_client.ui.page import Action, Page, Text
from donka_client.ui.stack import News, Ui
from donka_protocol import replies, requests
from donka_protocol.errors import Code
from donka_protocol.limits import MAX_CHAT
from donka_protocol.people import ChatLine
from donka_protocol.text import name_key

_MISSED_ANNOUNCED = 5
"""Of the lines that a player missed, only the latest few are read out. The rest are in the chat."""
_MOST_MUTED = 40


class Chat:
    def __init__(self, ui: Ui, session: Session, settings: Settings) -> None:
        self._ui, self._session, self._settings = ui, session, settings

    def actions(self) -> list[Action]:
        ui = self._ui
        mute = ui.task_action(commands.MUTE, self._choose_whom_to_mute)
        return [
            ui.action(commands.SAY, partial(show_info, ui, self._page), take=self._say),
            replace(mute, take=partial(self._mute_named, True), listed=bool(self._others())),
            replace(
                mute, command=commands.UNMUTE, take=partial(self._mute_named, False), listed=False
            ),
            ui.task_action(commands.WHO, self._show_who),
        ]

    def hear(self, line: replies.Chat) -> None:
        if not self.is_muted(line.name):
            self._ui.tell(*_as_news(line))

    def catch_up(self, lines: Sequence[ChatLine]) -> None:
        """Adds what is missing from the feed, given all that has been said at this table."""
        said = [_as_news(line) for line in lines if not self.is_muted(line.name)]
        held = [news for news in self._ui.feed if news.kind == "chat"]

        def overlap(count: int) -> int:
            """How many lines end both the feed and the first `count` of those said."""
            size = min(count, len(held))
            return size if said[count - size : count] == held[len(held) - size :] else 0

        missed = said[max(range(len(said) + 1), key=overlap) :]
        self._ui.feed.extend(missed[:-_MISSED_ANNOUNCED])
        for news in missed[-_MISSED_ANNOUNCED:]:
            self._ui.tell(*news)

    def is_muted(self, name: str) -> bool:
        return name_key(name) in map(name_key, self._settings.now.muted)

    def _say(self, text: str) -> None:
        if len(text) > MAX_CHAT:
            self._ui.complain(errors.TOO_LONG, most=MAX_CHAT)
        else:
            self._ui.spawn(partial(self._session.do, requests.Chat(text)))

    def _page(self) -> Page:
        t = self._ui.t
        said = [Text(news.text, bullet=True) for news in self._ui.feed if news.kind == "chat"]
        blocks = said or [Text(t(play.NO_CHAT), "faint")]
        return Page(title=t(commands.SAY.label), blocks=blocks, from_end=True)

    def _others(self) -> list[str]:
        """Whoever is here, has spoken here or is muted."""
        session, view = self._session, self._session.view
        here = session.lobby.people
        if view:
            here = (
                *(each.name for each in view.players if each and not each.bot),
                *view.spectators,
            )
        spoke = (news.speaker for news in reversed(self._ui.feed) if news.speaker)
        names = dict.fromkeys((*spoke, *here, *self._settings.now.muted))
        return [name for name in names if name != session.me.name]

    async def _choose_whom_to_mute(self) -> None:
        t = self._ui.t
        labels = {
            name: t(company.UNMUTE_ONE if self.is_muted(name) else company.MUTE_ONE, name=name)
            for name in self._others()
        }
        if name := await pick(self._ui, t(commands.MUTE.label), labels):
            self._mute(not self.is_muted(name), name)

    def _mute_named(self, is_muted: bool, typed: str) -> None:
        if name := meant_by(typed, {name: name for name in self._others()}):
            self._mute(is_muted, name)
        else:
            self._ui.complain(errors.REFUSALS[Code.NO_SUCH_PLAYER])

    def _mute(self, is_muted: bool, name: str) -> None:
        ui, muted = self._ui, self._settings.now.muted
        others = tuple(each for each in muted if name_key(each) != name_key(name))
        self._settings.change(muted=(*others, name)[-_MOST_MUTED:] if is_muted else others)
        for news in [news for news in ui.feed if is_muted and news.speaker == name]:
            ui.feed.remove(news)
        ui.notify(ui.t(company.MUTED if is_muted else company.UNMUTED, name=name))

    async def _show_who(self) -> None:
        t, who = self._ui.t, await self._session.ask(requests.Who(), replies.Who)
        groups = ((company.PLAYING, who.playing), (company.NOT_PLAYING, who.others))
        said = [t(phrase, names=t.listed(names)) for phrase, names in groups if names]
        page = Page(title=t(commands.WHO.label), blocks=[*map(Text, said or [t(company.NOBODY)])])
        show_info(self._ui, lambda: page)


def _as_news(line: replies.Chat | ChatLine) -> News:
    return News(f"{isolated(line.name)}: {isolated(line.text)}", "chat", line.name)
