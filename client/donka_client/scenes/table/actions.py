"""What every kind of table offers about the deal. All can be typed; those that apply are listed."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from donka_client.scenes.table import facts, score_page
from donka_client.scenes.table.live_table import LiveTable
from donka_client.text import commands, play
from donka_client.text.phrase import Command
from donka_client.text.trouble import Trouble
from donka_client.text.words import Words
from donka_client.ui.dialogs import show_info
from donka_client.ui.page import Action, Block, Page
from donka_protocol import requests
from donka_protocol.cards import PASS_SIZE
from donka_protocol.views import View


def about_the_deal(table: LiveTable) -> list[Action]:
    ui, t, view, hand = table.ui, table.t, table.view, table.hand

    def info(command: Command, blocks: Callable[[Words, View], list[Block]]) -> Action:
        def page() -> Page:
            return Page(title=t(command.label), blocks=blocks(t, table.view), from_end=True)

        return ui.action(command, partial(show_info, ui, page))

    def tell_hand() -> None:
        ui.notify(facts.hand(t, table.view))
        if table.view.hand:
            ui.notify(facts.exchange(t, table.view), only="heard")

    def play_typed(typed: str = "") -> None:
        if not typed and len(hand.chosen) == PASS_SIZE:
            hand.confirm()
        else:
            table.typed(typed)

    async def undo() -> None:
        if not table.newest_view.undo:
            raise Trouble(play.NO_UNDO)
        await table.session.do(requests.Undo())

    dealt, in_play = view.phase != "waiting", view.phase == "playing"
    applying = [
        (view.hints and hand.is_due, ui.action(commands.HINT, hand.ask_hint)),
        (hand.has_question, why(table)),
        (view.undo, ui.action(commands.UNDO, undo)),
        (dealt, info(commands.SCORES, score_page.whole_sheet)),
        (in_play, info(commands.GONE, facts.cards_gone)),
        (bool(view.tricks), telling(table, commands.LAST, facts.last_trick)),
        (bool(view.hand), replace(ui.action(commands.HAND, tell_hand), only="heard")),
        (in_play, replace(telling(table, commands.TRICK, facts.trick), only="heard")),
        (dealt, info(commands.TABLE, partial(facts.people_and_rules, kind=table.kind))),
        (False, ui.action(commands.PLAY, play_typed, take=play_typed)),
    ]
    return [replace(action, listed=applies) for applies, action in applying]


def why(table: LiveTable) -> Action:
    """Cards that are typed after the word are the ones asked about."""
    ask = partial(table.hand.ask_hint, True)
    return table.ui.action(commands.WHY, ask, with_text=True, role="aid")


def telling(table: LiveTable, command: Command, fact: Callable[[Words, View], str]) -> Action:
    return table.ui.action(command, lambda: table.ui.notify(fact(table.t, table.view)))
