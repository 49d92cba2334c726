"""What a new device shows while it waits to be let in as a player whom the server knows."""

from donka_client.net.link import Link
from donka_client.text import commands, people
from donka_client.ui.dialogs import Question, relabel
from donka_client.ui.page import Action, Page, Text
from donka_client.ui.stack import Ui
from donka_protocol.replies import Claim, Welcome


async def show_code(ui: Ui, link: Link, name: str, claim: Claim) -> Welcome | None:
    """Shows the code, and whom to ask, until someone allows it. None if the player gives up."""

    def page(back: Action) -> Page:
        whom = people.ASK_ADMINS if claim.admins else people.ASK_OWNER
        whom = people.ASK_YOURSELF if claim.connected else whom
        return Page(
            title=ui.t(people.YOUR_CODE),
            blocks=[
                Text(ui.t(whom, name=name, names=ui.t.either(claim.admins))),
                Text(claim.code, "strong", is_headline=True),
                Text(ui.t(people.GOES_ON_BY_ITSELF), "faint"),
            ],
            options=[ui.action(relabel(commands.OTHER_NAME, people.UNDER_ANOTHER_NAME), back.run)],
            buttons=True,
            is_question=True,
            default=None,
        )

    async def hear() -> Welcome:
        nonlocal claim
        while not isinstance(reply := await link.receive(), Welcome):
            if isinstance(reply, Claim):
                claim = reply
                ui.display.refresh()
        return reply

    ui.set_alert("")
    return await Question[Welcome](ui, page).ask(hear)
