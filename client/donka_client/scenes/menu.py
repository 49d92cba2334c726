"""The menu and the help page."""

from dataclasses import replace
from functools import partial

from donka_client.scenes.kind import Kind
from donka_client.text import commands, manual
from donka_client.text.words import Words
from donka_client.ui.page import Action, Block, Glossary, Page, Text
from donka_client.ui.stack import Scene
from donka_protocol.rules import Rules


class MenuScene(Scene):
    """Lists all that can be done in the scene at the bottom of the stack."""

    def page(self) -> Page:
        actions = [*self.ui.scenes[0].actions(), *self.ui.everywhere()]
        options = [replace(each, run=partial(self._pick, each)) for each in actions if each.listed]
        return Page(title=self.t(commands.MENU.label), options=[self.back(), *options])

    def _pick(self, action: Action) -> None:
        self.close()
        action.run()


def help_page(t: Words, rules: Rules, kind: Kind) -> Page:
    first_trick = "" if rules.first_trick_points else t(manual.CLEAN_FIRST_TRICK)
    said = (
        t(
            kind.aim,
            target=rules.target,
            jack=t(manual.JACK) if rules.jack_of_diamonds else "",
        ),
        t(manual.PASSING[rules.passing]),
        t(manual.TRICKS),
        f"{first_trick} {t(manual.BREAKING[rules.queen_breaks_hearts])}".strip(),
        t(manual.MOON[rules.moon]),
    )
    blocks: list[Block] = [Text(rule, bullet=True) for rule in said]
    blocks += [
        Text(t(manual.KEYS), "strong", bullet=True, only="seen"),
        Text(t(manual.TYPING), "strong", bullet=True, only="heard"),
        Glossary([(t.word(command), t(command.label)) for command in _FOR_LISTENERS], "heard"),
        Glossary([(t.word(command), t(meaning)) for command, meaning in _COMMANDS]),
    ]
    return Page(title=t(commands.HELP.label), blocks=blocks)


_FOR_LISTENERS = (commands.HAND, commands.TRICK, commands.TABLE, commands.LOOK)
_COMMANDS = [
    (commands.HINT, manual.HINT),
    (commands.SCORES, manual.SCORES),
    (commands.GONE, manual.GONE),
    (commands.LAST, manual.LAST),
    (commands.SAY, manual.SAY),
    (commands.REVIEW, manual.REVIEW),
    (commands.AWAY, manual.AWAY),
    (commands.SETTINGS, manual.SETTINGS),
    (commands.MENU, manual.MENU),
    (commands.QUIT, manual.QUIT),
]
