"""The client's phrases as a browser says them, and the few that the script needs for itself."""

import re
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from donka_client.text import browser, commands, errors, menus, people, play
from donka_client.text.cards import SUIT_NAMES, card_sign
from donka_client.text.phrase import LANGUAGES, Language, Phrase
from donka_client.text.words import Words
from donka_client.web.limits import MAX_MESSAGE_BYTES
from donka_protocol.cards import DECK, PASS_SIZE
from donka_protocol.limits import MAX_CHAT

_FOR_THE_SCRIPT = browser.OF_THE_SCRIPT | {
    "donka": menus.DONKA,
    "tagline": menus.TAGLINE,
    "connecting": menus.CONNECTING,
    "reconnecting": errors.RECONNECTING,
    "back": commands.BACK.label,
    "ok": commands.OK.label,
    "chat": commands.SAY.label,
    "menu": commands.MENU.label,
    "notSentYet": people.NOT_SENT_YET,
    "yourTurn": play.YOUR_TURN,
    "hand": commands.HAND.label,
    "trick": commands.TRICK.label,
    "total": play.TOTAL,
    "passed": play.PASSED,
    "received": play.RECEIVED,
    "new": play.NEW_CARD,
}
_zones = cache(available_timezones)
_BY_SIGN = {card_sign(card): card for card in DECK}
_SIGNS = re.compile("(?:{0})(?: (?:{0}))*".format("|".join(_BY_SIGN)))


class BrowserWords(Words):
    def __init__(self, language: Language, zone: str = "") -> None:
        """Dates are in the browser's time zone, or in the host's if that one is unknown."""
        super().__init__(language, zone=ZoneInfo(zone) if zone and zone in _zones() else None)

    def __call__(self, phrase: Phrase, /, **values: object) -> str:
        return super().__call__(browser.REWORDED.get(phrase, phrase), **values)

    def aloud(self, line: str) -> str:
        """Names the cards in words. A screen reader would read Q♠ as "Q, black spade suit"."""
        spoken = Words(self.language, spoken=True)
        return _SIGNS.sub(
            lambda run: spoken.cards(tuple(_BY_SIGN[s] for s in run[0].split())), line
        )


def for_the_script(language: Language) -> dict[str, object]:
    t, spoken = BrowserWords(language), Words(language, spoken=True)
    return {
        **{key: t(phrase) for key, phrase in _FOR_THE_SCRIPT.items()},
        "tooBig": t(browser.TOO_BIG, n=MAX_MESSAGE_BYTES // 1024),
        "sayWords": " ".join(commands.SAY.words).split(),
        "longestChat": MAX_CHAT,
        "passSize": PASS_SIZE,
        "suits": {suit: t(name) for suit, name in SUIT_NAMES.items()},
        "cards": {card: spoken.card(card) for card in DECK},
    }


def preferred_language(accepted: str) -> Language:
    """Reads an Accept-Language header, in which browsers list the most wanted language first."""
    tags = (tag.strip().lower()[:2] for tag in accepted.split(","))
    return next((each for tag in tags for each in LANGUAGES if each == tag), LANGUAGES[0])
