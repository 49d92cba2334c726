"""A frame is all that a guest sees, as data for the script, with a handle for each action."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, TypeAlias

import segno

from donka_client.profile.settings import Settings
from donka_client.text import commands, play
from donka_client.text.phrase import Command
from donka_client.ui.dialogs import WaitScene
from donka_client.ui.page import Action, Block, CardText, Felt, Page, Prompt, QrCode
from donka_client.ui.stack import News, Scene, Ui
from donka_client.web.handles import Act, Handles
from donka_client.web.icons import icon_of
from donka_client.web.messages import Data, Tap
from donka_protocol.cards import Card
from donka_protocol.text import clean

Give: TypeAlias = Callable[[Hashable, Act], int]

_NEWS_SHOWN = 60
_SHOWN_OF_AN_ACTION = ("subject", "role", "label", "value", "details", "choices", "wraps")
_TOOLS = {
    "hint": commands.HINT,
    "undo": commands.UNDO,
    "gone": commands.GONE,
    "scores": commands.SCORES,
}
_TOOLS_EVERYWHERE = {"help": commands.HELP, "menu": commands.MENU}


def draw_frame(ui: Ui, settings: Settings, handles: Handles) -> Data:
    """When a scene covers another, it is the `cover`, and the `base` shows dimly under it."""
    page, bottom = ui.page(), ui.scenes[0]
    handles.begin((ui.top, page.chapter))
    base, cover = _page(ui, page, handles.give), None
    scene = ui.top if page.felt else _under_the_cover(ui)
    if scene is not ui.top:
        base, cover = _page(ui, scene.page().as_it_is("seen"), lambda *_: 0), base
    actions = scene.actions()
    on_offer = {action.command for action in actions if action.listed}
    tools = {name: command for name, command in _TOOLS.items() if command in on_offer}
    return {
        "number": handles.page_number,
        "base": base,
        "cover": cover,
        "mayClose": ui.top is not bottom,
        "arrived": has_arrived(ui),
        "tools": {
            name: {
                "label": ui.t(command.label),
                "handle": handles.give(name, partial(_use, ui, command)),
            }
            for name, command in (tools | _TOOLS_EVERYWHERE).items()
        },
        "escape": handles.give("escape", lambda _: ui.escape()),
        "close": handles.give("close", lambda _: ui.top.close() if page.is_menu else ui.escape()),
        "mayChat": commands.SAY in on_offer,
        "feed": [*map(draw_news, list(ui.feed)[-_NEWS_SHOWN:])],
        "notice": as_data(ui.notice),
        "alert": ui.alert,
        "warning": ui.warning,
        "call": bottom.call(),
        "advice": page.felt.advice if page.felt else "",
        "player": ui.player,
        "place": ui.chat.place if ui.chat else "",
        "unsent": [*ui.chat.unsent] if ui.chat else [],
        "name": settings.now.name,
        "language": ui.t.language,
        "fourColours": settings.now.four_colours,
        "speed": settings.now.speed,
    }


def has_arrived(ui: Ui) -> bool:
    """Whether the server has let the guest in."""
    return not isinstance(ui.scenes[0], WaitScene)


def _under_the_cover(ui: Ui) -> Scene:
    """The uppermost scene that has a felt, as a puzzle does, or else the bottom of the stack."""
    return next((each for each in ui.scenes[-2:0:-1] if each.page().felt), ui.scenes[0])


def _use(ui: Ui, command: Command, _: Tap) -> None:
    ui.perform(command)


def _page(ui: Ui, page: Page, give: Give) -> Data:
    """The page's own fields, with those that JSON cannot hold replaced."""
    step, confirm = page.step, page.confirm
    return vars(page) | {
        "chapter": None,
        "clock": as_data(page.clock),
        "blocks": [*map(draw_block, page.blocks)],
        "felt": page.felt and _felt(ui, page.felt, give),
        "options": [
            {**_action(ui, option, give), "default": index == page.default}
            for index, option in enumerate(page.options)
        ],
        "offers": [_action(ui, offer, give) for offer in page.offers],
        "prompt": page.prompt and _prompt(page.prompt, give),
        "status": as_data(page.status),
        "step": step and give("step", lambda tap: step(1 if tap.by > 0 else -1)),
        "confirm": confirm and give("confirm", lambda _: confirm()),
    }


def draw_block(block: Block) -> Data:
    data = {"kind": type(block).__name__, **as_data(block)}
    if isinstance(block, QrCode):
        data["modules"] = [list(row) for row in segno.make_qr(block.url).matrix]
    return data


def draw_news(news: News) -> Data:
    """Chat goes as it was typed, and apart from its speaker's name."""
    if news.kind != "chat":
        return {"kind": news.kind, "text": news.text}
    said = news.text.removeprefix(news.speaker).partition(": ")[2] if news.speaker else news.text
    return {"kind": "chat", "speaker": news.speaker, "text": said, "line": news.line}


def _action(ui: Ui, action: Action, give: Give) -> Data:
    def act(tap: Tap) -> None:
        if action.turn and tap.text in action.choices:
            action.turn(action.choices.index(tap.text) - action.choices.index(action.value))
        elif action.turn and tap.by:
            action.turn(tap.by)
        elif tap.text.strip():  # a line that was typed while this had the focus
            ui.enter(tap.text, at=action)
        else:
            action.run()

    return {
        **{name: getattr(action, name) for name in _SHOWN_OF_AN_ACTION},
        "handle": give((action.identity, action.label), act),
        "key": action.command.words.en.split()[0] if action.command else action.label,
        "icon": icon_of(action),
    }


def _prompt(prompt: Prompt, give: Give) -> Data:
    def answer(tap: Tap) -> None:
        prompt.answer(tap.text if prompt.secret else clean(tap.text))

    return {**as_data(prompt), "handle": give("prompt", answer)}


def _felt(ui: Ui, felt: Felt, give: Give) -> Data:
    hand, send_pass = felt.hand, felt.send_pass

    def click(card: Card, tap: Tap) -> None:
        (hand.put_down if tap.by > 0 else hand.click)(card)

    def mark(tap: Tap) -> None:
        """↑ only takes a card, and ↓ only puts it back."""
        if not tap.by or (hand.cursor in hand.chosen) == (tap.by > 0):
            hand.mark()

    data: Data = as_data(felt)
    data["last_label"] = ui.t(play.LAST_TRICK, name=felt.last_taker)
    # The script may know that three cards are chosen before a frame says so.
    data["send_pass"] = give("pass", lambda _: send_pass and send_pass())
    data["hand"]["click"] = {card: give(card, partial(click, card)) for card in hand.cards}
    data["hand"]["mark"] = give("mark", mark)
    return data


def as_data(value: Any) -> Any:
    """Turns named tuples into maps, where JSON would make lists, and leaves out callbacks."""
    if isinstance(value, CardText):
        return {"cards": value.cards}
    if hasattr(value, "_fields"):
        return {name: as_data(item) for name, item in value._asdict().items() if not callable(item)}
    return [*map(as_data, value)] if isinstance(value, list | tuple) else value
