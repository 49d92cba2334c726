import importlib
import pkgutil
import re
import string
from pathlib import Path
from typing import get_args

import pytest

import donka_client
from donka_client import text
from donka_client.text import cards, coach, commands, errors, menus, play, record
from donka_client.text.cards import parse_cards
from donka_client.text.phrase import LANGUAGES, Command, Phrase
from donka_client.text.words import Words, system_language
from donka_protocol.cards import DECK, Card
from donka_protocol.coaching import Measure
from donka_protocol.errors import Code
from donka_protocol.records import Mark
from donka_protocol.rules import LEVELS

CATALOGUES = [
    importlib.import_module(f"{text.__name__}.{module.name}")
    for module in pkgutil.iter_modules(text.__path__)
    if module.name != "words"
]


def phrases_in(value):
    if isinstance(value, Phrase):
        yield value
    elif isinstance(value, dict | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from phrases_in(item)


PHRASES = {
    phrase
    for module in CATALOGUES
    for name, value in vars(module).items()
    if name.isupper()
    for phrase in phrases_in(value)
}


def fields(template):
    return {name for _, name, _, _ in string.Formatter().parse(template) if name}


def test_every_phrase_is_translated_with_the_same_blanks():
    assert len(PHRASES) > 400
    for phrase in PHRASES:
        assert fields(phrase.en) == fields(phrase.bg), phrase
        if re.search("[a-z]{3}", re.sub(r"\{\w*\}|\{\w+:", "", phrase.en)):
            assert re.search("[а-яА-Я]", phrase.bg), phrase


def test_no_bulgarian_word_has_a_latin_look_alike_in_it():
    for phrase in PHRASES:
        assert not re.search("[а-я][a-z]|[a-z][а-я]", phrase.bg, re.IGNORECASE), phrase


def test_everything_that_a_server_names_has_a_phrase():
    only_for_other_clients = {Code.BAD_FRAME, Code.ENCRYPTION_REQUIRED}
    assert set(errors.REFUSALS) == set(Code) - only_for_other_clients
    assert set(record.MARKS) == set(get_args(Mark))
    assert set(coach.LOSSES) == set(coach.COSTS) == set(get_args(Measure))
    assert set(menus.LEVELS) == set(LEVELS)


def test_every_phrase_is_used():
    source = "".join(p.read_text("utf-8") for p in Path(donka_client.__file__).parent.rglob("*.py"))
    unused = [
        f"{module.__name__}.{name}"
        for module in CATALOGUES
        if module is not cards
        for name, value in vars(module).items()
        if name.isupper() and not name.startswith("_") and list(phrases_in(value))
        if not re.search(rf"{module.__name__.split('.')[-1]}\.{name}\b", source)
    ]
    assert unused == []


def test_bulgarian_keeps_to_the_terms_of_the_game():
    for phrase in PHRASES:
        assert not re.search(r"\b(пас|взел|взела|вие|вашия)\b", phrase.bg, re.IGNORECASE), phrase


def test_no_command_word_is_also_a_card():
    for command in commands.ALL:
        assert isinstance(command, Command)
        assert not any(parse_cards(word) for words in command.words for word in words.split())


@pytest.mark.parametrize(
    ("points", "english", "bulgarian"),
    [(1, "1 point", "1 точка"), (2, "2 points", "2 точки"), (21, "21 points", "21 точки")],
)
def test_plurals(points, english, bulgarian):
    assert Words("en")(record.POINTS, n=points) == english
    assert Words("bg")(record.POINTS, n=points) == bulgarian


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((typed, "QS") for typed in ("qs", "QS", "Qs", "q♠", "Q ♠️", "queen of spades", "дпи")),
        *((typed, "QS") for typed in ("дама пика", "ДАМА ПИКА", "„дама пика“", "д♠", "q пика")),
        *((typed, "TH") for typed in ("10h", "th", "10♥", "10ку", "десетка купа", "ten hearts")),
        ("qs ah kh", "QS AH KH"),
        ("qs,ah, kh", "QS AH KH"),
        ("дама пика, асо купа и поп каро", "QS AH KD"),
        ("ппи аку всп 2ка", "KS AH JC 2D"),
        *((typed, "") for typed in ("", "q", "1s", "11h", "qs please", "дк", "hint", "10")),
    ],
)
def test_typed_cards(typed, meant):
    assert parse_cards(typed) == tuple(meant.split())


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("spoken", [True, False])
def test_any_card_can_be_typed_as_it_is_shown(language, spoken):
    assert parse_cards(Words(language, spoken=spoken).cards(DECK)) == DECK


@pytest.mark.parametrize(
    ("phrase", "values", "said"),
    [
        (play.TURN_FOLLOW, {"suit": "спатия"}, "отговори със спатия."),
        (play.TURN_FOLLOW, {"suit": "каро"}, "отговори с каро."),
        *((play.TOOK_POINTS, {"name": "Ани", "n": n}, f"със {n} т") for n in (7, 17, 70, 104)),
        *((play.TOOK_POINTS, {"name": "Ани", "n": n}, f" с {n} т") for n in (1, 10, 27, 1000)),
        (play.LED_CARD, {"name": "с Сашо", "card": Card("7S")}, "с Сашо започна със 7♠."),
        (menus.CONNECTING, {"address": "server"}, "се със server"),
        (errors.UNSAVED_FILE, {"path": "файл"}, "Във файл не може"),
    ],
)
def test_bulgarian_prepositions_suit_what_follows_them(phrase, values, said):
    assert said in Words("bg")(phrase, **values)


def test_no_bulgarian_phrase_has_a_short_preposition_where_a_long_one_is_due():
    for phrase in PHRASES:
        assert not re.search(r"\b(с [сз]|в [вф])", phrase.bg, re.IGNORECASE), phrase


def test_only_a_bots_name_is_translated():
    assert Words("bg").name("Mira", is_bot=True) == "Мира"
    assert Words("bg").name("Mira", is_bot=False) == "Mira"


@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ({"LANG": "bg_BG.UTF-8"}, "bg"),
        ({"LANG": "bg_BG.UTF-8", "LC_ALL": "en_GB.UTF-8"}, "en"),
        ({"LANG": "en_US.UTF-8", "LANGUAGE": "bg:en"}, "bg"),
        ({"LANG": "de_DE.UTF-8"}, "en"),
        ({"LANG": "mk_MK.UTF-8", "LANGUAGE": "mk:bg:en"}, "bg"),
        ({"LANG": "bg_BG.UTF-8", "LANGUAGE": "mk:en_GB:bg"}, "en"),
        ({"LANG": "bgc_IN"}, "en"),
        ({"LANG": "bg-BG"}, "bg"),
    ],
)
def test_the_locale_picks_the_language(variables, language):
    assert system_language(variables) == language


def test_every_command_is_in_the_one_list():
    """Or typed out of its place, it would be called no command at all."""
    found = [value for module in CATALOGUES for value in vars(module).values()]
    assert {value for value in found if isinstance(value, Command)} == set(commands.ALL)
