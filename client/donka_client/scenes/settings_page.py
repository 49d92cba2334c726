"""The settings page."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from donka_client.profile.settings import Settings
from donka_client.text import commands, errors, menus
from donka_client.text.phrase import LANGUAGES, Command, Language, Phrase
from donka_client.ui.dialogs import open_page
from donka_client.ui.fields import YES_OR_NO, choice_field, verbatim
from donka_client.ui.glyphs import can_encode
from donka_client.ui.page import Action, Page
from donka_client.ui.stack import Ui

_LANGUAGE_CHOICES = {language: verbatim(menus.LANGUAGE_NAMES[language]) for language in LANGUAGES}


def language_field(ui: Ui, settings: Settings) -> Action:
    def put(language: Language) -> None:
        if language == "bg" and not can_encode(menus.DONKA.bg, ui.display.encoding):
            ui.complain(errors.NO_CYRILLIC)
        else:
            ui.t.language = language
            settings.change(language=language)

    return choice_field(ui, commands.LANGUAGE, ui.t.language, _LANGUAGE_CHOICES, put)


def _fields(ui: Ui, settings: Settings) -> list[Action]:
    def field(command: Command, key: str, choices: Mapping[Any, Phrase]) -> Action:
        def put(value: object) -> None:
            settings.change(**{key: value})
            for scene in ui.scenes:
                scene.settings_changed()

        return choice_field(ui, command, getattr(settings.now, key), choices, put)

    return [
        language_field(ui, settings),
        field(commands.SPEED, "speed", menus.SPEEDS),
        replace(field(commands.DECK, "four_colours", menus.DECKS), only="seen"),
        field(commands.FORCED, "play_forced", YES_OR_NO),
        field(commands.BELL, "bell", YES_OR_NO),
    ]


def typed_settings(ui: Ui, settings: Settings) -> list[Action]:
    """Lets a setting be typed anywhere, as in `speed fast`, and then says its new value."""

    def change(index: int, typed: str = "") -> None:
        _fields(ui, settings)[index].invoke(typed)
        if ui.notice is None:
            changed = _fields(ui, settings)[index]
            ui.notify(f"{changed.label}: {changed.value}")

    return [
        replace(field, run=partial(change, index), take=partial(change, index), listed=False)
        for index, field in enumerate(_fields(ui, settings))
    ]


def open_settings(ui: Ui, settings: Settings) -> None:
    title = commands.SETTINGS.label
    open_page(ui, lambda back: Page(title=ui.t(title), options=[back, *_fields(ui, settings)]))
