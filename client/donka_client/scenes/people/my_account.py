"""What players can do about themselves: change their name, and see or sign out their devices."""

from contextlib import nullcontext, suppress
from functools import partial

from donka_client.net.session import Refused, Session
from donka_client.scenes.people.names import ask_name, checked_name
from donka_client.scenes.pick_and_send import send
from donka_client.text import commands, people
from donka_client.text.trouble import Trouble
from donka_client.text.words import Words
from donka_client.ui.dialogs import Sure, open_page
from donka_client.ui.page import Action, Page, Text
from donka_client.ui.stack import Ui
from donka_protocol import replies, requests
from donka_protocol.people import Device


class MyAccount:
    def __init__(self, ui: Ui, session: Session) -> None:
        self._ui, self._session = ui, session

    def hear(self, news: replies.Reply) -> None:
        if isinstance(news, replies.Renamed):
            self._ui.notify(self._ui.t(people.RENAMED, name=news.name), "good", brief=True)

    def actions(self) -> list[Action]:
        return [
            self._ui.action(commands.RENAME, self._ask_new_name, with_text=True),
            self._ui.action(commands.DEVICES, self._show_devices),
        ]

    async def _ask_new_name(self, typed: str = "") -> None:
        if typed:
            return await self._rename(typed)
        ui, name = self._ui, None
        while name := await ask_name(ui, people.ASK_NEW_NAME, draft=name or ""):
            try:
                return await self._rename(name)
            except Refused as refusal:
                ui.report(refusal)

    async def _rename(self, typed: str) -> None:
        self.hear(await self._session.ask(requests.Rename(checked_name(typed)), replies.Renamed))

    async def _show_devices(self) -> None:
        devices = await self._session.look_up(requests.Devices(), replies.Devices)
        t = self._ui.t

        def page(back: Action) -> Page:
            listed = sorted(devices.now.devices, key=lambda each: (not each.this, -each.seen))
            rows = [
                Action(
                    _label(t, device),
                    partial(self._ui.spawn, self._sign_out, device, len(listed) == 1),
                    value="" if device.this else t(people.LAST_SEEN, date=t.date(device.seen)),
                    subject=device.id,
                )
                for device in listed
            ]
            about = Text(t(people.ABOUT_DEVICES, name=self._session.me.name))
            return Page(title=t(commands.DEVICES.label), blocks=[about], options=[back, *rows])

        open_page(self._ui, page, devices)

    async def _sign_out(self, device: Device, is_last: bool) -> None:
        t, session = self._ui.t, self._session
        said = [people.WHY_SIGN_OUT, *([people.LAST_DEVICE] if is_last else [])]
        sure = Sure(_label(t, device), said, commands.SIGN_OUT, session.me.name)
        with suppress(Trouble) if device.this else nullcontext():  # that one ends the link
            await send(self._ui, session, requests.SignOut(device.id), sure, t(people.SIGNED_OUT))


def _label(t: Words, device: Device) -> str:
    other = people.OTHER_DEVICES.get(device.label, people.OTHER_DEVICE)
    return t(people.THIS_DEVICE if device.this else other)
