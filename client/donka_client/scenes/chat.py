"""Chat, which goes to whoever is in the same place: at a table, or in the lobby."""

import secrets
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from itertools import starmap

import trio

from donka_client.net.session import Refused, Session
from donka_client.profile.settings import Muted, Settings
from donka_client.scenes.muting import is_muted, muted_people, set_muted
from donka_client.scenes.pick_and_send import pick_action
from donka_client.text import commands, company, errors, people, play
from donka_client.text.direction import isolated
from donka_client.text.phrase import Command, Phrase
from donka_client.text.trouble import Trouble
from donka_client.ui.dialogs import show_info
from donka_client.ui.page import Action, Page, Text
from donka_client.ui.stack import News, Ui
from donka_protocol import replies, requests
from donka_protocol.errors import Code
from donka_protocol.limits import MAX_CHAT
from donka_protocol.people import ChatLine

_MISSED_ANNOUNCED = 5
"""Of the lines that a player missed, only the latest few are read out. The rest are in the chat."""
_LINES_KEPT = 200
_SLOW = 1.0
"""A line that the server has not taken in this many seconds is shown as unsent."""


class Chat:
    """Holds what was said in the player's place, and copies it into the feed of news."""

    def __init__(self, ui: Ui, session: Session, settings: Settings) -> None:
        self._ui, self._session, self._settings = ui, session, settings
        self.place = ""
        """A table's id, or nothing for the lobby."""
        self._said: dict[str, ChatLine] = {}
        self.unsent: dict[str, str] = {}
        """The player's own lines by id, until the server has taken them."""
        self._overdue: set[str] = set()

    def actions(self) -> list[Action]:
        ui = self._ui
        return [
            ui.action(commands.SAY, partial(show_info, ui, self._page), take=self._say_here),
            self._mute_action(commands.MUTE, company.MUTE_ONE, self._others()),
            self._mute_action(commands.UNMUTE, company.UNMUTE_ONE, muted_people(self._settings)),
            ui.action(commands.WHO, self._show_who),
        ]

    def move_to(self, place: str) -> None:
        """Begins the feed afresh. A line that was meant for the last place is not said here."""
        unsent, self.place, self._said, self.unsent = self.unsent, place, {}, {}
        self._ui.feed.clear()
        for text in unsent.values():
            self._give_up(text)

    def hear(self, news: replies.Reply) -> None:
        match news:
            case replies.Welcome():
                for id in self.unsent:
                    self._ui.spawn(self._send, id)
            case replies.Chat() if news.lobby == (not self.place):
                self._add([ChatLine(news.name, news.text, news.player, news.id)])
            case replies.EarlierChat(table, lines) if table == self.place:
                self._add(lines, is_all=True)
            case replies.NameChanged(player, name, was):
                self._rename(player, name, was)

    def is_muted(self, player: str, name: str) -> bool:
        return is_muted(self._settings, Muted(player, name))

    def say(self, text: str, id: str, place: str) -> None:
        """Sends a line that was typed at `place`. One with the same id is said once."""

        def show_if_unsent() -> None:
            if id in self.unsent:
                self._overdue.add(id)
                self._ui.display.announce(self._unsent_news(id).text)
                self._redraw()

        if len(text) > MAX_CHAT:
            self._ui.complain(errors.TOO_LONG, most=MAX_CHAT)
        elif id in self.unsent or self._key(id) in self._said:
            pass
        elif place != self.place:
            self._give_up(text)
        else:
            self.unsent[id] = text
            self._ui.spawn(self._send, id)
            self._ui.at(trio.current_time() + _SLOW, show_if_unsent)

    def _say_here(self, text: str) -> None:
        self.say(text, secrets.token_hex(8), self.place)

    async def _send(self, id: str) -> None:
        if (text := self.unsent.get(id)) is None:
            return
        try:
            await self._session.do(requests.Chat(text, id))
        except Refused as refusal:
            self._give_up(text)
            self._ui.report(refusal)
        except Trouble:
            return  # it is sent again when the link is back
        self.unsent.pop(id, None)
        self._redraw()

    def _give_up(self, text: str) -> None:
        self._ui.tell(self._ui.t(people.NOT_SENT, text=text))

    def _key(self, id: str) -> str:
        return f"{self._session.me.id} {id}"

    def _add(self, lines: Iterable[ChatLine], is_all: bool = False) -> None:
        given = {f"{line.player} {line.id}": line for line in lines}
        new = [key for key in given if key not in self._said]
        self._said = dict([*(given if is_all else self._said | given).items()][-_LINES_KEPT:])
        self.unsent = {id: text for id, text in self.unsent.items() if self._key(id) not in given}
        for person in {Muted(line.player, line.name) for line in given.values()}:
            if person not in muted_people(self._settings) and is_muted(self._settings, person):
                set_muted(self._settings, person, True)  # with their id, and their name as it is
        shown = self._redraw()
        for key in [key for key in new if key in shown][-_MISSED_ANNOUNCED:]:
            self._ui.display.announce(shown[key].text)

    def _rename(self, player: str, name: str, was: str) -> None:
        self._said = {
            key: replace(line, name=name) if line.player == player else line
            for key, line in self._said.items()
        }
        if self.is_muted(player, was):
            set_muted(self._settings, Muted(player, was), False)
            set_muted(self._settings, Muted(player, name), True)
        elif player != self._session.me.id:
            self._ui.tell(self._ui.t(people.PLAYER_RENAMED, name=was, to=name))
        self._redraw()

    def _redraw(self) -> dict[str, News]:
        """Rewrites the feed's lines of chat, and leaves other news where it stands between them."""
        self._overdue.intersection_update(self.unsent)
        speakers = {(line.player, line.name) for line in self._said.values()}
        muted = {speaker for speaker in speakers if self.is_muted(*speaker)}
        shown = {
            key: _as_news(line.name, line.text, key)
            for key, line in self._said.items()
            if (line.player, line.name) not in muted
        }
        shown |= {self._key(id): self._unsent_news(id) for id in self.unsent if id in self._overdue}
        feed, before, rest = self._ui.feed, [*self._ui.feed], dict(shown)
        feed.clear()
        for news in before:
            if news.kind != "chat":
                feed.append(news)
            while news.line in rest:
                feed.append(rest.pop(next(iter(rest))))
        feed.extend(rest.values())
        self._ui.display.refresh()
        return shown

    def _unsent_news(self, id: str) -> News:
        text = f"{isolated(self.unsent[id])} ({self._ui.t(people.NOT_SENT_YET)})"
        return _as_news(self._session.me.name, text, self._key(id))

    def _page(self) -> Page:
        t = self._ui.t
        said = [Text(news.text, bullet=True) for news in self._ui.feed if news.kind == "chat"]
        blocks = said or [Text(t(play.NO_CHAT), "faint")]
        return Page(title=t(commands.SAY.label), blocks=blocks, from_end=True)

    def _others(self) -> list[Muted]:
        """Whoever has spoken here, or is here. A view gives spectators no ids."""
        session, view = self._session, self._session.view
        known = [(line.player, line.name) for line in self._said.values()]
        if view:
            known += [(each.id, each.name) for each in view.players if each and each.id]
        else:
            known += [(each.player, each.name) for each in session.lobby.present]
        names = {id: name for id, name in known if id != session.me.id}
        watching = set(view.spectators if view else ()) - {session.me.name, *names.values()}
        return [*starmap(Muted, names.items()), *(Muted("", name) for name in sorted(watching))]

    def _mute_action(self, command: Command, row: Phrase, people: list[Muted]) -> Action:
        ui, mutes = self._ui, command == commands.MUTE

        async def change(person: Muted) -> None:
            set_muted(self._settings, person, mutes)
            self._redraw()
            ui.notify(ui.t(company.MUTED if mutes else company.UNMUTED, name=person.name))

        names, nobody = {each: each.name for each in people}, errors.REFUSALS[Code.NO_SUCH_PLAYER]
        return pick_action(
            ui, command, names, change, nobody, label=lambda p: ui.t(row, name=p.name)
        )

    async def _show_who(self) -> None:
        t, who = self._ui.t, await self._session.look_up(requests.Who(), replies.Who)

        def page() -> Page:
            groups = ((company.PLAYING, who.now.playing), (company.NOT_PLAYING, who.now.others))
            said = [t(phrase, names=t.listed(names)) for phrase, names in groups if names]
            return Page(
                title=t(commands.WHO.label), blocks=[*map(Text, said or [t(company.NOBODY)])]
            )

        show_info(self._ui, page, who)


def _as_news(name: str, text: str, key: str) -> News:
    return News(f"{isolated(name)}: {isolated(text)}", "chat", name, key)
