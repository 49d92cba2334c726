"""Allowing a new device to play as someone.

A claim never opens a page by itself: it is offered on whatever page the player is at. They must
then pick its code among decoys, so only someone who sees the new device's screen can allow it.
"""

import re
import secrets
from functools import partial

from donka_client.net.session import Session
from donka_client.text import commands, people
from donka_client.ui.page import Action, Page, Text
from donka_client.ui.stack import Scene, Ui
from donka_protocol import replies, requests
from donka_protocol.people import CLAIM_CODE_DIGITS
from donka_protocol.text import name_key

_DECOYS = 4


class Claims(Scene):
    """The claims that this player may allow. As a scene, it shows the codes for one name."""

    def __init__(self, ui: Ui, session: Session) -> None:
        super().__init__(ui)
        self._session = session
        self._names: dict[str, str] = {}
        """The claimed names by code, oldest first."""
        self._decoys: dict[str, set[str]] = {}
        """By name. Fresh decoys at each look would give the true code away."""
        self._shown = ""
        """The name whose codes the page shows."""
        self._openings = 0
        """The page is new at each opening, so that the cursor is on no code."""

    def hear(self, news: replies.Reply) -> None:
        ui = self.ui
        match news:
            case replies.Welcome():  # the server repeats the claims that still wait
                for code in list(self._names):
                    self._drop(code)
            case replies.Claimed(name, code):
                if name not in self._names.values():
                    ui.warn(ui.t(people.CLAIMED, name=name))
                    ui.ring()
                self._names[code] = name
            case replies.ClaimEnded(code):
                self._drop(code)
            case replies.LetIn(name, by):
                ui.warn(ui.t(people.LET_IN, name=name, by=by or ui.t(people.THE_OWNER)))

    def offers(self) -> list[Action]:
        if self.ui.top is self or not self._session.is_online:
            return []
        return [
            Action(
                self.t(commands.ALLOW.label, name=name),
                partial(self._open, name),
                commands.ALLOW,
                self._typed,
                subject=f"allow {name}",
            )
            for name in dict.fromkeys(self._names.values())
        ]

    def actions(self) -> list[Action]:
        nobody = partial(self.ui.complain, people.NO_CLAIMS)
        return [Action("", nobody, commands.ALLOW, self._typed, listed=False)]

    def _drop(self, code: str) -> None:
        name = self._names.pop(code, None)
        if name is None or name in self._names.values():
            return
        self._decoys.pop(name, None)
        self.ui.withdraw_warning(self.t(people.CLAIMED, name=name))
        if name == self._shown:
            self.close()

    def _codes(self, name: str) -> list[str]:
        return [code for code, claimed in self._names.items() if claimed == name]

    def _open(self, name: str) -> None:
        decoys = self._decoys.setdefault(name, set())
        while len(decoys) < _DECOYS:
            decoys.add(f"{secrets.randbelow(10**CLAIM_CODE_DIGITS):0{CLAIM_CODE_DIGITS}}")
        self.ui.withdraw_warning(self.t(people.CLAIMED, name=name))
        self._shown, self._openings = name, self._openings + 1
        self.ui.open(self)

    @property
    def _codes_shown(self) -> list[str]:
        return sorted({*self._decoys.get(self._shown, ()), *self._codes(self._shown)})

    def page(self) -> Page:
        t, name = self.t, self._shown
        how = people.WHICH_CODE_OF_MINE if name == self._session.me.name else people.WHICH_CODE
        return Page(
            title=t(people.NEW_DEVICE),
            blocks=[Text(t(people.CLAIMED, name=name), "strong"), Text(t(how, name=name))],
            options=[
                *(Action(code, partial(self._choose, code)) for code in self._codes_shown),
                self.ui.action(commands.REFUSE, partial(self._choose, None)),
                self.back(),
            ],
            default=None,
            guarded=True,
            chapter=(self._openings, *self._codes_shown),
        )

    def understand(self, line: str) -> bool:
        if is_code := (code := _digits(line)) in self._codes_shown:
            self._choose(code)
        return is_code

    def _choose(self, code: str | None) -> None:
        self.close()
        self.ui.spawn(self._answer, self._shown, code)

    def _typed(self, typed: str) -> None:
        """`allow` may be followed by a name, or by the code itself."""
        if named := [name for name in self._names.values() if name_key(name) == name_key(typed)]:
            self._open(named[0])
        else:
            self.ui.spawn(self._allow, _digits(typed))

    async def _answer(self, name: str, code: str | None) -> None:
        """A decoy refuses the claim, so that nobody can try each code in turn."""
        if code in self._codes(name):
            await self._allow(code)
            return
        await self._session.do(*map(requests.Refuse, self._codes(name)))
        if code:
            self.ui.complain(people.WRONG_CODE)
        else:
            self.ui.notify(self.t(people.REFUSED))

    async def _allow(self, code: str) -> None:
        name = self._names.get(code)
        if name == self._session.me.name:  # the new device takes over, so no answer may come
            self._session.send(requests.Allow(code))
        else:
            await self._session.do(requests.Allow(code))
            self.ui.notify(self.t(people.ALLOWED, name=name), "good")


def _digits(typed: str) -> str:
    """A code may be typed in groups, with spaces or dashes between them."""
    return re.sub(r"\W", "", typed)
