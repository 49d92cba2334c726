"""The settings page, and the question of the player's name."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from donka_client.page import Action, Page
from donka_client.scenes.fields import YES_OR_NO, choice_field
from donka_client.scenes.questions import Inquiry
from donka_client.settings import Settings, tidy_name
from donka_client.text import commands, errors, places
from donka_client.text.phrase import LANGUAGES, Command, Language, Phrase
from donka_client.ui import Scene, Ui
from donka_protocol.errors import Code

_LANGUAGE_CHOICES = {
    language: Phrase(places.LANGUAGE_NAMES[language], places.LANGUAGE_NAMES[language])
    for language in LANGUAGES
}


def language_field(ui: Ui, settings: Settings) -> Action:
    def put(language: Language) -> None:
        if language == "bg" and not ui.display.can_show(places.DONKA.bg):
            ui.complain(errors.NO_CYRILLIC)
        else:
            ui.t.language = language
            settings.change(language=language)

    return choice_field(ui, commands.LANGUAGE, ui.t.language, _LANGUAGE_CHOICES, put)


def setting_fields(ui: Ui, settings: Settings) -> list[Action]:
    def field(command: Command, key: str, choices: Mapping[Any, Phrase]) -> Action:
        now = getattr(settings.now, key)
        return choice_field(ui, command, now, choices, lambda new: settings.change(**{key: new}))

    return [
        language_field(ui, settings),
        field(commands.SPEED, "speed", places.SPEEDS),
        *([] if ui.t.spoken else [field(commands.DECK, "four_colours", places.DECKS)]),
        field(commands.FORCED, "play_forced", YES_OR_NO),
        field(commands.BELL, "bell", YES_OR_NO),
    ]


def typed_settings(ui: Ui, settings: Settings) -> list[Action]:
    """`speed fast` works anywhere, and says what it did."""

    def change(index: int, typed: str = "") -> None:
        setting_fields(ui, settings)[index].invoke(typed)
        if ui.notice is None:
            changed = setting_fields(ui, settings)[index]
            ui.notify(f"{changed.label}: {changed.value}")

    return [
        replace(field, run=partial(change, index), take=partial(change, index), listed=False)
        for index, field in enumerate(setting_fields(ui, settings))
    ]


class SettingsScene(Scene):
    def __init__(self, ui: Ui, settings: Settings) -> None:
        super().__init__(ui)
        self._settings = settings

    def page(self) -> Page:
        return Page(
            title=self.t(commands.SETTINGS.label),
            options=[self.back(), *setting_fields(self.ui, self._settings)],
        )


async def ask_name(
    ui: Ui, question: Callable[[], str], default: str, extras: Callable[[], list[Action]]
) -> str | None:
    """Asks until the answer is a name that a server will take."""
    inquiry = partial(Inquiry, ui, commands.NAME.label, question, default=default, extras=extras)
    while (typed := await inquiry().ask()) is not None:
        if name := tidy_name(typed):
            return name
        ui.complain(errors.REFUSALS[Code.BAD_NAME])
    return None
