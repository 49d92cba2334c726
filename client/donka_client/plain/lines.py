"""Reads a page out as whole lines."""

from collections.abc import Iterator

from donka_client.plain.numbering import Numbering
from donka_client.text import commands, menus, play
from donka_client.text.words import Words
from donka_client.ui.page import (
    Action,
    Bars,
    Block,
    CardRow,
    Chart,
    Glossary,
    Grid,
    Logo,
    Page,
    Text,
)

_NAMED_AT_A_PROMPT = (commands.LANGUAGE, commands.TAKE_OVER)


def page_heading(t: Words, page: Page) -> str:
    heading = t.joined(page.title, "" if page.felt else page.corner)
    return heading[:1].upper() + heading[1:]


def page_lines(t: Words, page: Page, numbering: Numbering | None = None) -> list[str]:
    lines = [line for block in page.blocks for line in block_lines(t, block)]
    if page.status.tone != "faint":
        lines.append(page.status.text)
    for number, option in sorted((numbering or Numbering()).options(page).items()):
        if not page.prompt:
            lines.append(f"{number}. {_option_line(t, option)}")
        elif option.command in _NAMED_AT_A_PROMPT:
            lines.append(_offer_line(t, option))
    lines += [_offer_line(t, offer) for offer in page.offers]
    return [line for line in (*lines, page.footnote) if line]


def _option_line(t: Words, option: Action) -> str:
    word = f" ({t.word(option.command)})" if option.command else ""
    value = f": {option.value}" if option.value else ""
    return ". ".join([f"{option.label}{word}{value}", *option.details])


def _offer_line(t: Words, offer: Action) -> str:
    return t(play.OFFER, label=offer.label, word=t.word(offer.command)) if offer.command else ""


def how_to_answer(t: Words, page: Page, numbering: Numbering | None = None) -> str:
    if page.prompt:
        return t(menus.ENTER_FOR, default=page.prompt.default) if page.prompt.default else ""
    if not page.options:
        return ""
    if (default := (numbering or Numbering()).default(page)) is None:
        return t(menus.TYPE_CHOICE)
    return t(menus.TYPE_OR_ENTER, n=default)


def block_lines(t: Words, block: Block) -> Iterator[str]:
    match block:
        case Text():
            yield block.text
        case Logo():
            yield f"{t(menus.DONKA)}. {block.tagline}."
        case Grid():
            for name, *cells in block.rows:
                labels = block.header[1:] or [""] * len(cells)
                said = (
                    f"{label} {cell}".strip() for label, cell in zip(labels, cells, strict=True)
                )
                yield f"{name}: {'; '.join(said)}."
        case Glossary():
            yield from (f"{word}: {meaning}." for word, meaning in block.entries)
        case Chart():
            yield f"{block.title}:"
            for name, values in block.series:
                numbers = "; ".join(t.format_field(value, "") for value in values)
                yield f"{name}: {numbers}." if name else f"{numbers}."
        case CardRow() | Bars():
            yield block.spoken
