"""The help page: the rules of the table that the player is at, and the keys."""

from donka_client.scenes.table_kind import TableKind
from donka_client.text import commands, help_text
from donka_client.text.words import Words
from donka_client.ui.page import Block, Glossary, Page, Text
from donka_protocol.rules import Rules

_FOR_LISTENERS = (commands.HAND, commands.TRICK, commands.TABLE, commands.LOOK)


def help_page(t: Words, rules: Rules, kind: TableKind) -> Page:
    first_trick = "" if rules.first_trick_points else t(help_text.CLEAN_FIRST_TRICK)
    jack = t(help_text.JACK) if rules.jack_of_diamonds else ""
    or_queen = t(help_text.OR_QUEEN) if rules.queen_breaks_hearts else ""
    own, others = (0, 26) if rules.moon == "add" else (-26, 0)
    aim = help_text.AIM_IN_DEALS if rules.deals else kind.aim
    said = (
        f"{t(help_text.POINTS, jack=jack)} {t(aim, target=rules.target, n=rules.deals)}",
        t(help_text.PASSING[rules.passing]),
        t(help_text.TRICKS),
        f"{first_trick} {t(help_text.BREAKING, or_queen=or_queen)}".strip(),
        t(help_text.MOON, own=own, others=others),
        t(help_text.SAFE_MOON) if rules.has_safe_moon else "",
        t(help_text.HALVES, target=rules.target, half=rules.half) if rules.has_halves else "",
    )
    blocks: list[Block] = [Text(rule, bullet=True) for rule in said if rule]
    blocks += [
        Text(t(help_text.KEYS), "strong", bullet=True, only="seen"),
        Text(t(help_text.TYPING), "strong", bullet=True, only="heard"),
        Glossary([(t.word(command), t(command.label)) for command in _FOR_LISTENERS], "heard"),
        Glossary(
            [(t.word(command), t(meaning)) for command, meaning in help_text.COMMANDS.items()]
        ),
    ]
    return Page(title=t(commands.HELP.label), blocks=blocks)
